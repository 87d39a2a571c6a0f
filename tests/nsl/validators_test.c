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
        SCRATCH_TEST(clang_accepts_the_msl),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
