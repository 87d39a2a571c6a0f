// Sources that are too much, memory that runs out, and damaged sources: none may crash or leak.
#include "corpus.h"

#include "support/test.h"

#include <pthread.h>

static const char stages[] = "\nvoid vertex() { POSITION = vec4(0); }\n"
                             "void fragment() { COLOR = vec4(0); }\n";

static bool emit_everything(const NslProgram* program)
{
    bool emitted = true;
    for (int i = 0; i < NSL_TARGET_COUNT * NSL_STAGE_COUNT; i++) {
        Buffer code = {0};
        emitted &= nsl_emit(program, i / NSL_STAGE_COUNT, i % NSL_STAGE_COUNT, &code);
        buffer_free(&code);
    }
    return emitted;
}

typedef struct {
    const Buffer* source;
    Buffer diagnostics;
} Job;

static void* compile_job(void* argument)
{
    Job* job = argument;
    NslProgram* program = nsl_compile(&(NslSource){"big.nsl", job->source->data, job->source->size},
                                      &job->diagnostics);
    if (program && !emit_everything(program))
        buffer_print(&job->diagnostics, "could not emit");
    nsl_free(program);
    return NULL;
}

// Compiles on a stack of 1 MiB, as Windows gives, and frees the source. A NULL message means
// success.
static void expect(Buffer* source, const char* message)
{
    Job job = {source};
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 1 << 20);
    assert_int_equal(pthread_create(&thread, &attributes, compile_job, &job), 0);
    pthread_join(thread, NULL);
    pthread_attr_destroy(&attributes);

    if (message)
        assert_contains(buffer_text(&job.diagnostics), message);
    else
        assert_string_equal(buffer_text(&job.diagnostics), "");
    assert_in_range(job.diagnostics.size, 0, 1000);
    buffer_free(&job.diagnostics);
    buffer_free(source);
}

static void repeat(Buffer* source, const char* text, int times)
{
    for (int i = 0; i < times; i++)
        buffer_print(source, text);
}

// In each line, @ is its number and $ the number before.
static void number_lines(Buffer* source, const char* line, int count)
{
    for (int i = 1; i <= count; i++) {
        for (const char* at = line; *at; at++) {
            if (*at == '@' || *at == '$')
                buffer_printf(source, "%d", i - (*at == '$'));
            else
                buffer_append(source, at, 1);
        }
    }
}

TEST(nesting_is_generous_and_then_refused)
{
    static const char* const shapes[][5] = {
        {"x = ", "(", "x", ")", ";"},
        {"x = ", "- ", "x", "", ";"},
        {"x = ", "sin(", "x", ")", ";"},
        {"x = ", "x + ", "x", "", ";"},
        {"x = ", "x > 0.0 ? x++ : ", "x", "", ";"},
        {"", "x = ", "x", "", ";"},
        {"", "x++, ", "x", "", ";"},
        {"n = ", "t[", "n", "]", ";"},
        {"", "{", "x++;", "}", ""},
        {"", "if (x > 0.0) x++; else ", "x--;", "", ""},
        {"", "while (x < 1.0) ", "x++;", "", ""},
        {"", "switch (n) { case 0: ", "x++;", "}", ""},
        {"\n", "#if 1\n", "x++;\n", "#endif\n", ""},
        {"\n#if ", "(", "1", ")", "\n#endif\n"},
        {"\n#define F(p) p\nx = ", "F(", "x", ")", ";"},
    };
    for (size_t i = 0; i < 2 * COUNT_OF(shapes); i++) {
        const char* const* shape = shapes[i / 2];
        int depth = i % 2 ? 600 : 240;
        Buffer source = {0};
        buffer_printf(&source, "void vertex() { float x; int n, t[2]; %s", shape[0]);
        repeat(&source, shape[1], depth);
        buffer_print(&source, shape[2]);
        repeat(&source, shape[3], depth);
        buffer_printf(&source, "%s POSITION = vec4(x); } void fragment() { COLOR = vec4(0); }",
                      shape[4]);
        expect(&source, i % 2 ? " deep" : NULL);
    }
}

TEST(what_multiplies_is_refused)
{
    static const struct {
        const char *first, *line;
        int count;
        const char *last, *message;
    } bombs[] = {
        {"#define A0 ;\n", "#define A@ A$ A$\n", 40, "A40",
         "macros expand to more than 500000 tokens"},
        {"#define A0\n", "#define A@ A$ A$\n", 40, "A40",
         "macros expand to more than 500000 tokens"},
        {"#define A0(p) p p\n", "#define A@(p) A$(A$(p))\n", 20, "A20(;)",
         "macros expand to more than"},
        {"#define A0(p) p ## p\n", "#define A@(p) A$(p ## p)\n", 40, "A40(x)",
         "a name can have at most 255 letters"},
        {"#define A0(p) p ## p\n", "#define A@(p) A$(p ## p)\n", 40, "A40(1)",
         "a number can have at most 255 characters"},
        {"float f0() { return 1.0; }\n", "float f@() { return f$() + f$(); }\n", 40, "",
         "with its calls inlined"},
        {"float f0() { return 1.0; }\n", "float f@() { return f$(); }\n", 5000, "",
         "calls are nested more than 64"},
        {"struct S0 { mat4 m; };\n", "struct S@ { S$ p, q; };\n", 40, "", "this type is too large"},
        {"struct S0 { float m; };\n", "struct S@ { S$ p; };\n", 40, "",
         "nested more than 12 levels deep"},
        {"", "struct S@ { ", 5000, "", "nested more than 256 levels deep"},
        {"float t[2147483647];", "", 0, "", "this type is too large"},
        {"", "float t@[16384];\n", 1000, "", "globals and constants hold more than"},
        {"void f() { float p[16384]; bool b;", "b = p == p;", 1000, "}",
         "the shader is too complex"},
        {"void f(int n) { switch (n) {", "case @:", 5000, "}}", "at most 1024 cases"},
        {"struct S {", "int m@;", 5000, "};", "at most 256 fields"},
        {"void f(int p0", ", int p@", 5000, ") {}", "more than 64 parameters"},
        {"", "void f(int p[@]) {}", 5000, "", "more than 64 overloads"},
    };
    for (size_t i = 0; i < COUNT_OF(bombs); i++) {
        Buffer source = {0};
        buffer_print(&source, bombs[i].first);
        number_lines(&source, bombs[i].line, bombs[i].count);
        buffer_printf(&source, "%s%s", bombs[i].last, stages);
        expect(&source, bombs[i].message);
    }
}

TEST(a_source_may_be_a_mebibyte)
{
    Buffer source = {0};
    buffer_print(&source, "void vertex() { float v0 = 1.0;");
    number_lines(&source, "float v@ = sin(v$) * @.5;\n", 25000);
    buffer_print(&source, "POSITION = vec4(v25000); } void fragment() { COLOR = vec4(0); }");
    repeat(&source, " ", (1 << 20) - (int)source.size);
    Buffer larger = {0};
    buffer_printf(&larger, "%s ", source.data);
    expect(&source, NULL);
    expect(&larger, "big.nsl:1:1: error: the source is too large: the limit is 1 MiB");
}

TEST(other_encodings_are_named)
{
    Buffer source = {0};
    buffer_append(&source, "\xFF\xFEv\0o\0", 6);
    expect(&source, "this file is UTF-16; save it as UTF-8");
    buffer_append(&source, "int n;\0", 7);
    expect(&source, "big.nsl:1:7: error: expected a type, found the control character 0x00");
}

static bool read_header(const char* path, Buffer* contents, void* userdata, Error* error)
{
    (void)userdata;
    (void)error;
    buffer_printf(contents, "// %s\n#pragma once\n#define JOIN2(p, q) p ## q\n", path);
    return true;
}

TEST(every_allocation_may_fail)
{
    Corpus corpus = corpus_create(60);
    Buffer* text = &corpus.programs.items[corpus.programs.count - 12].source;
    NslSource source = {"case.nsl", text->data, text->size, "#include \"a.nsl\"", read_header};
    Buffer diagnostics = {0};
    buffer_extend(&diagnostics, 1000);
    size_t live = memory_get_stats().live_blocks;

    size_t failures = 0;
    for (bool whole = false; !whole; failures++) {
        buffer_clear(&diagnostics);
        size_t calls = memory_get_stats().calls;
        memory_fail_after(failures);
        NslProgram* program = nsl_compile(&source, &diagnostics);
        whole = program && emit_everything(program);
        memory_fail_after(SIZE_MAX);
        assert_int_equal(whole, memory_get_stats().calls - calls <= failures);
        assert_string_equal(diagnostics.data, program ? "" : "case.nsl: error: out of memory\n");
        nsl_free(program);
        assert_int_equal(memory_get_stats().live_blocks, live);
    }
    assert_true(failures > 50);
    buffer_free(&diagnostics);
    corpus_free(&corpus);
}

TEST(damaged_sources_compile_or_say_why_not)
{
    size_t rounds = corpus_mutant_count(4000), compiled = 0;
    uint64_t seed = 1;
    Corpus corpus = corpus_create(1);
    for (size_t round = 0; round < rounds; round++) {
        Buffer source = corpus_mutate(&corpus, &seed), diagnostics = {0};
        NslProgram* program =
            nsl_compile(&(NslSource){"case.nsl", source.data, source.size}, &diagnostics);
        if (program)
            assert_true(emit_everything(program));
        else if (strncmp(buffer_text(&diagnostics), "case.nsl:", 9) != 0)
            fail_msg("%s\ngave\n%s", source.data, buffer_text(&diagnostics));
        compiled += program != NULL;
        nsl_free(program);
        buffer_free(&source);
        buffer_free(&diagnostics);
    }
    assert_in_range(compiled, rounds / 20, rounds / 2);
    corpus_free(&corpus);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nesting_is_generous_and_then_refused),
        cmocka_unit_test(what_multiplies_is_refused),
        cmocka_unit_test(a_source_may_be_a_mebibyte),
        cmocka_unit_test(other_encodings_are_named),
        cmocka_unit_test(every_allocation_may_fail),
        cmocka_unit_test(damaged_sources_compile_or_say_why_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
