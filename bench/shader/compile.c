// Times compiling both stages of lit.nsl to SPIR-V, with NSL and with glslang, in turns in one
// process.
//
// glslang gets the same lines as GLSL, less the other stage's entry function and with no optimiser.
// The last line printed is the two medians in milliseconds: NSL's, then glslang's.
#include "nsl/nsl.h"

#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { ROUNDS = 201 };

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

static void compile_with_nsl(const char* text, size_t size)
{
    Buffer out = {0};
    NslProgram* program = nsl_compile(&(NslSource){"lit.nsl", text, size}, &out);
    require(program, buffer_text(&out));
    for (NslStage stage = 0; stage < NSL_STAGE_COUNT; stage++)
        require(nsl_emit(program, NSL_TARGET_SPIRV, stage, &out), "out of memory");
    nsl_free(program);
    buffer_free(&out);
}

static void compile_with_glslang(const char* text, glslang_stage_t stage)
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
    require(glslang_program_SPIRV_get_size(program) > 0, "glslang made no SPIR-V");
    glslang_program_delete(program);
    glslang_shader_delete(shader);
}

static int compare(const void* a, const void* b)
{
    return (*(const double*)a > *(const double*)b) - (*(const double*)a < *(const double*)b);
}

static double report(const char* name, double times[ROUNDS])
{
    double first = times[0];
    qsort(times, ROUNDS, sizeof *times, compare);
    printf("%-8s median %7.3f ms, tenths %.3f to %.3f, first call %.3f\n", name, times[ROUNDS / 2],
           times[ROUNDS / 10], times[ROUNDS * 9 / 10], first);
    return times[ROUNDS / 2];
}

int main(void)
{
    static char text[1 << 16];
    FILE* file = fopen(SHADER_PATH, "rb");
    require(file, "cannot open " SHADER_PATH);
    size_t size = fread(text, 1, sizeof text - 1, file);
    fclose(file);
    Buffer vertex = translate(text, NSL_STAGE_VERTEX),
           fragment = translate(text, NSL_STAGE_FRAGMENT);

    glslang_initialize_process();
    double ours[ROUNDS], theirs[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        double start = now_ms();
        compile_with_nsl(text, size);
        ours[round] = now_ms() - start;
        start = now_ms();
        compile_with_glslang(vertex.data, GLSLANG_STAGE_VERTEX);
        compile_with_glslang(fragment.data, GLSLANG_STAGE_FRAGMENT);
        theirs[round] = now_ms() - start;
    }
    glslang_finalize_process();
    buffer_free(&vertex);
    buffer_free(&fragment);

    double our_median = report("NSL", ours), their_median = report("glslang", theirs);
    printf("%.1f times as fast\n%.4f %.4f\n", their_median / our_median, our_median, their_median);
    return 0;
}
