// Puts the cases of the corpus together into programs, and judges what those draw.
#include "corpus.h"

#include "support/test.h"

#include <math.h>

// Vulkan lets a sine be wrong by 2^-11, and cases keep their numbers small enough for this to
// serve.
static const double tolerance = 1e-3;

static const char inputs[] =
    "INPUT float x = 0.3, y = -1.7, z = 2.5;\n"
    "INPUT int i = 7, j = -3, k = 2;\n"
    "INPUT uint u = 13u;\n"
    "INPUT bool yes = true, no = false;\n"
    "INPUT vec4 a = vec4(1, 2, 3, 4), b = vec4(-0.5, 0.25, 2, -3);\n"
    "INPUT ivec4 n = ivec4(7, -7, 12, -1);\n"
    "INPUT mat2 m2 = mat2(1, 2, 3, 5);\n"
    "INPUT mat3 m3 = mat3(2, 0, 1, -1, 3, 2, 4, 1, 5);\n"
    "INPUT mat4 m4 = mat4(1, 2, 0, 1, 0, 3, 1, 2, 4, 0, 2, 1, 5, 6, 7, 1);\n"
    "uniform int zero, big = 1000;\n"
    "uniform float nought;\n"
    "uniform sampler2D white, image;\n"
    "uniform samplerCube sky;\n"
    "attribute vec3 position;\n";

const char corpus_outputs_shader[] =
    "attribute vec3 position;\n"
    "void vertex() { POSITION = vec4(position.xy * 2.0, 0.5, 2.0); }\n"
    "void drop(int column) { if (column == 1) discard; }\n"
    "void fragment() {\n"
    "    int column = int(FRAGCOORD.x);\n"
    "    drop(column);\n"
    "    if (column == 2) DEPTH = 0.75;\n"
    "    if (column == 3) DEPTH = -4.0;\n"
    "    TARGET0 = vec4(1); TARGET1 = COLOR * 2; TARGET2.x = 3; TARGET3 = vec4(4);\n"
    "}\n";

void corpus_add(Corpus* corpus, Case item)
{
    assert_true(array_push(&corpus->cases, item));
}

static void add_program(Corpus* corpus, const Case* cases, size_t count, const char* input_kind)
{
    Program program = {{0}, cases, count};
    Buffer* source = &program.source;
    buffer_printf(source, "#define INPUT %s\n%s", input_kind, inputs);
    for (size_t i = 0; i < count; i++)
        buffer_printf(source, "%s\nvec4 case%zu() {\n%s\n}\n", cases[i].declarations, i,
                      cases[i].body);
    buffer_printf(source, "void vertex() {\nPOSITION = vec4(position.xy, 0.25, 1.0);\n%s\n}\n",
                  cases->vertex ? cases->vertex : "");
    buffer_print(source, "void fragment() {\n");
    for (size_t i = 0; i < count; i++)
        buffer_printf(source, "if (int(FRAGCOORD.x) >> 1 == %zu) COLOR = case%zu();\n", i, i);
    buffer_print(source, "}\n");
    assert_true(array_push(&corpus->programs, program));
}

Corpus corpus_create(size_t group)
{
    Corpus corpus = {0};
    corpus_add_expressions(&corpus);
    corpus_add_builtins(&corpus);
    corpus_add_programs(&corpus);

    const Case* end = corpus.cases.items + corpus.cases.count;
    for (const Case* first = corpus.cases.items; first < end;) {
        size_t count = 1;
        while (count < group && first + count < end && !first->vertex && !first[count].vertex)
            count++;
        add_program(&corpus, first, count, "uniform");
        if (!first->vertex)
            add_program(&corpus, first, count, "const");
        first += count;
    }
    return corpus;
}

void corpus_free(Corpus* corpus)
{
    for (size_t i = 0; i < corpus->programs.count; i++)
        buffer_free(&corpus->programs.items[i].source);
    array_free(&corpus->programs);
    array_free(&corpus->cases);
}

NslProgram* corpus_compile(const char* source)
{
    Buffer diagnostics = {0};
    NslProgram* program =
        nsl_compile(&(NslSource){"case.nsl", source, strlen(source)}, &diagnostics);
    if (!program)
        fail_msg("%s", buffer_text(&diagnostics));
    return program;
}

int corpus_count_wrong(const Program* program, const float* pixels)
{
    int wrong = 0;
    for (size_t i = 0; i < program->count; i++) {
        const double* expected = program->cases[i].expected;
        const float* got = pixels + (2 * i + 1) * 4;
        bool is_right = true;
        for (int channel = 0; channel < 4; channel++)
            is_right &= fabs(got[channel] - expected[channel]) <= tolerance;
        if (!is_right) {
            print_error("%s\n    with %.19s gave %g %g %g %g, not %g %g %g %g\n",
                        program->cases[i].body, program->source.data, got[0], got[1], got[2],
                        got[3], expected[0], expected[1], expected[2], expected[3]);
        }
        wrong += !is_right;
    }
    return wrong;
}

void corpus_fill_level(uint8_t* texels, uint32_t width, uint32_t height, uint32_t level,
                       uint32_t face)
{
    for (uint32_t i = 0; i < width * height; i++) {
        const uint32_t channels[] = {i % width, i / width, level, face};
        for (uint32_t channel = 0; channel < 4; channel++)
            texels[4 * i + channel] = (uint8_t)(10 * channels[channel]);
    }
}
