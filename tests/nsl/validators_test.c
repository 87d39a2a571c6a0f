// Has independent tools check what each case of the corpus compiles to, on its own. HLSL and WGSL
// are checked where they are run, in gpu_test.c and webgpu_test.c.
#include "corpus.h"
#include "tools.h"

#include "support/scratch.h"

static void write_file(const Buffer* code, NslStage stage, size_t number)
{
    char path[32];
    snprintf(path, sizeof path, "%zu.%s", number, stage == NSL_STAGE_VERTEX ? "vert" : "frag");
    tools_write_file(path, code);
}

static void write_program(const char* source, NslTarget target, bool both_stages, size_t number)
{
    NslProgram* program = corpus_compile(source);
    for (NslStage stage = both_stages ? 0 : NSL_STAGE_FRAGMENT; stage < NSL_STAGE_COUNT; stage++) {
        Buffer code = {0};
        assert_true(nsl_emit(program, target, stage, &code));
        write_file(&code, stage, number);
        buffer_free(&code);
    }
    nsl_free(program);
}

static void write_variant(NslTarget target)
{
    NslProgram* original = corpus_compile("attribute vec3 position; attribute vec4 color0, "
                                          "instance_value; uniform mat4 world, normals;"
                                          "void vertex() { POSITION = world * vec4(position, 1) + "
                                          "normals * color0 + instance_value; }"
                                          "void fragment() { COLOR = vec4(1); }");
    Buffer code = {0};
    NslProgram* variant =
        nsl_compile_variant(original, &(NslVariant){2, {{0, 0}, {1, 1}}, true}, &code);
    assert_non_null(variant);
    assert_true(nsl_emit(variant, target, NSL_STAGE_VERTEX, &code));
    tools_write_file("variant.vert", &code);
    buffer_free(&code);
    nsl_free(variant);
    nsl_free(original);
}

static bool read_shader(const char* path, Buffer* contents, void* userdata, Error* error)
{
    (void)userdata;
    (void)error;
    char whole[4096];
    snprintf(whole, sizeof whole, NSL_TEST_FOLDER "/../../shaders/%s", path + strlen(NSL_LIBRARY));
    FILE* file = fopen(whole, "rb");
    assert_non_null(file);
    for (int byte; (byte = fgetc(file)) != EOF;)
        buffer_append(contents, &(char){(char)byte}, 1);
    fclose(file);
    return true;
}

/// The engine's lit shader with every feature, in each variant that a skinned mesh can need.
static void write_lit_variants(NslTarget target, size_t first_number)
{
    static const char text[] = "#include <lit.nsl>";
    NslSource source = {
        "lit", text, sizeof text - 1,
        "#define PBR 1\n#define NORMAL_MAP 1\n#define CUTOUT 1\n#define MOVED_MAPS 1\n",
        read_shader};
    Buffer code = {0};
    NslProgram* original = nsl_compile(&source, &code);
    assert_string_equal(buffer_text(&code), "");
    for (uint32_t output = 0; output <= NSL_OUTPUT_LINEAR; output++) {
        NslProgram* variant = nsl_compile_variant(
            original, &(NslVariant){.output = output, .joint_sets = output, .morphs = 1}, &code);
        assert_string_equal(buffer_text(&code), "");
        for (NslStage stage = 0; stage < NSL_STAGE_COUNT; stage++) {
            assert_true(nsl_emit(variant, target, stage, &code));
            write_file(&code, stage, first_number + output);
            buffer_free(&code);
        }
        nsl_free(variant);
    }
    nsl_free(original);
}

// Most cases have the same vertex stage, which is written only when it is a case's own.
static void write_corpus(NslTarget target)
{
    Corpus corpus = corpus_create(1);
    for (size_t i = 0; i < corpus.programs.count; i++) {
        const Program* program = &corpus.programs.items[i];
        write_program(program->source.data, target, program->cases->vertex, i);
    }
    write_program(corpus_outputs_shader, target, true, corpus.programs.count);
    write_variant(target);
    write_lit_variants(target, SIZE_MAX - 3);

    // Whatever else the compiler accepts must be valid too.
    uint64_t seed = 2;
    for (size_t i = corpus_mutant_count(150); i > 0; i--) {
        Buffer source = corpus_mutate_validly(&corpus, &seed);
        write_program(source.data, target, false, corpus.programs.count + i);
        buffer_free(&source);
    }
    corpus_free(&corpus);
}

TEST(spirv_val_accepts_the_spirv)
{
    write_corpus(NSL_TARGET_SPIRV);
    tools_run("for file in *; do spirv-val --target-env vulkan1.0 $file || exit; done");
}

TEST(glslang_accepts_the_glsl)
{
    write_corpus(NSL_TARGET_GLSL);
    tools_run("glslangValidator --quiet *");
}

TEST(glslang_accepts_the_glsl_es)
{
    write_corpus(NSL_TARGET_GLSL_ES);
    tools_run("glslangValidator --quiet *");
}

TEST(glslang_accepts_the_lit_shaders_hlsl)
{
    write_lit_variants(NSL_TARGET_HLSL, 0);
    tools_run("for file in *; do glslangValidator --quiet -D -V -e main $file || exit; done");
}

// The header is read once, and each shader goes in a namespace of its own.
TEST(clang_accepts_the_msl)
{
    write_corpus(NSL_TARGET_MSL);
    tools_run("(echo '#include <metal_stdlib>'; for file in *.vert *.frag; do"
              " echo \"namespace ${file#*.}${file%%.*} {\"; echo \"#include \\\"$file\\\"\"; echo "
              "'}'; done) >all.cpp"
              " && clang++ -std=c++14 -fsyntax-only -fdeclspec -Werror -Wno-unknown-attributes"
              " -Wno-parentheses-equality -Wno-constant-logical-operand -I '%s' all.cpp",
              NSL_TEST_FOLDER "/metal");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(spirv_val_accepts_the_spirv),
        SCRATCH_TEST(glslang_accepts_the_glsl),
        SCRATCH_TEST(glslang_accepts_the_glsl_es),
        SCRATCH_TEST(glslang_accepts_the_lit_shaders_hlsl),
        SCRATCH_TEST(clang_accepts_the_msl),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
