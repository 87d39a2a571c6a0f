// Times compiling both stages of lit.nsl to SPIR-V. Usage: bench_shader nsl|glslang
//
// glslang gets the same lines as GLSL, less the other stage's entry function and with no optimiser.
// It prints the median in milliseconds, and the words of SPIR-V.
#include "../settings.h"
#include "nsl/nsl.h"

#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { ROUNDS = 101 };

static void require(bool condition, const char* message)
{
    if (!condition) {
        fprintf(stderr, "%s\n", message);
        exit(1);
    }
}

static double now_ms(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

static bool starts_with(const char* text, const char* start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

// Relies on lit.nsl's layout: one declaration a line, and vertex() and then fragment() at the end.
static Buffer translate(const char* nsl, NslStage stage)
{
    bool is_vertex = stage == NSL_STAGE_VERTEX;
    Buffer glsl = {0};
    buffer_print(
        &glsl, is_vertex
                   ? "#version 450\n#define vertex main\n#define POSITION gl_Position\n"
                   : "#version 450\n#define fragment main\nlayout(location = 0) out vec4 COLOR;\n");
    int attributes = 0, varyings = 0, bindings = 1;
    bool in_block = false, is_skipping = false;
    for (const char* line = nsl; *line; line += strcspn(line, "\n") + 1) {
        const char* rest = line + strcspn(line, " \n");
        bool is_member = starts_with(line, "uniform ") && !starts_with(rest, " sampler");
        if (is_member != in_block)
            buffer_print(&glsl, is_member ? "layout(binding = 0) uniform Block {\n" : "};\n");
        in_block = is_member;
        if (starts_with(line, "void vertex") || starts_with(line, "void fragment"))
            is_skipping = starts_with(line, "void vertex") != is_vertex;

        if (is_skipping || (starts_with(line, "attribute ") && !is_vertex))
            continue;
        if (starts_with(line, "attribute "))
            buffer_printf(&glsl, "layout(location = %d) in", attributes++);
        else if (starts_with(line, "varying "))
            buffer_printf(&glsl, "layout(location = %d) %s", varyings++, is_vertex ? "out" : "in");
        else if (starts_with(line, "uniform sampler"))
            buffer_printf(&glsl, "layout(binding = %d) uniform", bindings++);
        else if (!is_member)
            rest = line;
        buffer_append(&glsl, rest, strcspn(rest, "\n") + 1);
    }
    return glsl;
}

/// Whether a name, given with its opening bracket, is a function that `functions` defines.
static bool is_defined(const char* functions, const char* name, size_t length)
{
    for (const char* line = functions; *line; line += strcspn(line, "\n") + 1)
        if (!strchr(" /\n{}", *line) && strncmp(line + strcspn(line, " ") + 1, name, length) == 0)
            return true;
    return false;
}

/// Repeats all of the shader's functions under new names, and has each stage call every copy.
static Buffer enlarge(const char* nsl, int copies)
{
    const char* functions = strstr(nsl, "vec3 to_linear");
    Buffer large = {0};
    buffer_append(&large, nsl, (size_t)(functions - nsl));
    for (int copy = 0; copy < copies; copy++) {
        for (const char* word = functions; *word;) {
            size_t length = MAX(strspn(word, "abcdefghijklmnopqrstuvwxyz_"), 1);
            buffer_append(&large, word, length);
            if (word[length] == '(' && is_defined(functions, word, length + 1))
                buffer_printf(&large, "%d", copy);
            word += length;
        }
    }
    static const char* const stages[] = {"vertex", "fragment"};
    for (size_t i = 0; i < COUNT_OF(stages); i++) {
        buffer_printf(&large, "void %s() {", stages[i]);
        for (int copy = 0; copy < copies; copy++)
            buffer_printf(&large, " %s%d();", stages[i], copy);
        buffer_print(&large, " }\n");
    }
    return large;
}

static size_t compile_with_nsl(const char* text, size_t size)
{
    Buffer out = {0};
    NslProgram* program = nsl_compile(&(NslSource){"lit.nsl", text, size}, &out);
    require(program, buffer_text(&out));
    size_t words = 0;
    for (NslStage stage = 0; stage < NSL_STAGE_COUNT; stage++) {
        out.size = 0;
        require(nsl_emit(program, NSL_TARGET_SPIRV, stage, &out), "out of memory");
        words += out.size / sizeof(uint32_t);
    }
    nsl_free(program);
    buffer_free(&out);
    return words;
}

static size_t compile_with_glslang(const char* text, glslang_stage_t stage)
{
    const glslang_input_t input = {
        .language = GLSLANG_SOURCE_GLSL,
        .stage = stage,
        .client = GLSLANG_CLIENT_VULKAN,
        .client_version = GLSLANG_TARGET_VULKAN_1_0,
        .target_language = GLSLANG_TARGET_SPV,
        .target_language_version = GLSLANG_TARGET_SPV_1_0,
        .code = text,
        .default_version = 450,
        .default_profile = GLSLANG_NO_PROFILE,
        .resource = glslang_default_resource(),
    };
    glslang_shader_t* shader = glslang_shader_create(&input);
    bool parsed = glslang_shader_preprocess(shader, &input) && glslang_shader_parse(shader, &input);
    require(parsed, glslang_shader_get_info_log(shader));

    glslang_program_t* program = glslang_program_create();
    glslang_program_add_shader(program, shader);
    require(glslang_program_link(program, GLSLANG_MSG_SPV_RULES_BIT | GLSLANG_MSG_VULKAN_RULES_BIT),
            "glslang could not link");
    glslang_program_SPIRV_generate_with_options(
        program, stage, &(glslang_spv_options_t){.disable_optimizer = true});
    size_t words = glslang_program_SPIRV_get_size(program);
    glslang_program_delete(program);
    glslang_shader_delete(shader);
    return words;
}

static int compare(const void* a, const void* b)
{
    return (*(const double*)a > *(const double*)b) - (*(const double*)a < *(const double*)b);
}

int main(int argc, char** argv)
{
    bool is_peer = argc > 1 && strcmp(argv[1], "glslang") == 0;
    static char text[1 << 16];
    FILE* file = fopen(SHADER_PATH, "rb");
    require(file, "cannot open " SHADER_PATH);
    size_t size = fread(text, 1, sizeof text - 1, file);
    fclose(file);
    Buffer vertex = translate(text, NSL_STAGE_VERTEX),
           fragment = translate(text, NSL_STAGE_FRAGMENT);

    Buffer large = enlarge(text, get_scale());

    if (is_peer)
        glslang_initialize_process();
    double times[ROUNDS];
    size_t words = 0;
    for (int round = 0; round < ROUNDS; round++) {
        double start = now_ms();
        if (is_peer)
            words = compile_with_glslang(vertex.data, GLSLANG_STAGE_VERTEX) +
                    compile_with_glslang(fragment.data, GLSLANG_STAGE_FRAGMENT);
        else if (get_scale() > 1)
            words = compile_with_nsl(large.data, large.size);
        else
            words = compile_with_nsl(text, size);
        times[round] = now_ms() - start;
    }
    buffer_free(&vertex);
    buffer_free(&fragment);
    buffer_free(&large);

    qsort(times, ROUNDS, sizeof *times, compare);
    printf("%.4f %zu\n", times[ROUNDS / 2], words);
    return 0;
}
