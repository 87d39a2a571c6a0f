// Files and commands for the tests that call on other compilers.
#include "tools.h"

#include "support/test.h"

#include <stdio.h>

void tools_write_file(const char* path, const Buffer* contents)
{
    FILE* file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(buffer_text(contents), 1, contents->size, file), contents->size);
    assert_int_equal(fclose(file), 0);
}

static void read_all(FILE* file, Buffer* contents)
{
    char chunk[4096];
    assert_non_null(file);
    for (size_t size; (size = fread(chunk, 1, sizeof chunk, file)) > 0;)
        buffer_append(contents, chunk, size);
}

void tools_run(const char* format, ...)
{
    Buffer command = {0}, output = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_print(&command, "exec 2>&1; ");
    buffer_vprintf(&command, format, arguments);
    va_end(arguments);

    FILE* pipe = popen(command.data, "r");
    read_all(pipe, &output);
    if (pclose(pipe) != 0) {
        fputs(buffer_text(&output), stderr);
        fail_msg("this failed: %s", command.data);
    }
    buffer_free(&command);
    buffer_free(&output);
}

void tools_hlsl_to_spirv(const Buffer* hlsl, const char* stage, Buffer* spirv)
{
    tools_write_file("ours.hlsl", hlsl);
    // SDL takes an attribute's location from its semantic, but glslang numbers them in order.
    tools_run("sed 's/.*nsl_attribute\\(.\\) : /[[vk::location(\\1)]] &/' ours.hlsl >shader.hlsl");
    // A texture and its sampler get one binding, through which Vulkan lets both read a combined
    // one.
    tools_run("glslangValidator -D -V -S %s -e main --hlsl-dx-position-w -o shader.spv shader.hlsl"
              " && spirv-val --target-env vulkan1.0 shader.spv",
              stage);
    FILE* file = fopen("shader.spv", "rb");
    read_all(file, spirv);
    fclose(file);
}
