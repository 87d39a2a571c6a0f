// What a program tells the engine: its uniforms, samplers and bindings, and the files that it
// includes.
#include "corpus.h"

#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>

#define STAGES_WRITING(position, color) \
    "void vertex() { POSITION = " position "; } void fragment() { COLOR = " color "; }"

static void assert_uniform(const NslUniform* got, NslUniform expected)
{
    assert_string_equal(got->name, expected.name);
    assert_int_equal(got->scalar, expected.scalar);
    assert_int_equal(got->rows, expected.rows);
    assert_int_equal(got->columns, expected.columns);
    assert_int_equal(got->count, expected.count);
    assert_int_equal(got->offset, expected.offset);
    if (expected.count)
        assert_int_equal(got->stride, expected.stride);
}

TEST(unused_uniforms_are_described_with_their_values)
{
    NslProgram* program =
        corpus_compile("struct Light { vec3 color; bool on; int taps[2]; };"
                       "uniform float speed = 2; uniform mat3 turn = mat3(5); uniform Light "
                       "lights[2]; uniform uvec2 cells[3];" STAGES_WRITING("vec4(0)", "vec4(0)"));
    const NslUniform expected[] = {
        {"speed", NSL_SCALAR_FLOAT, 1, 1, 0, 0, 0},
        {"turn", NSL_SCALAR_FLOAT, 3, 3, 0, 0, 16},
        {"lights[0].color", NSL_SCALAR_FLOAT, 3, 1, 0, 0, 64},
        {"lights[0].on", NSL_SCALAR_BOOL, 1, 1, 0, 0, 80},
        {"lights[0].taps", NSL_SCALAR_INT, 1, 1, 2, 16, 96},
        {"lights[1].color", NSL_SCALAR_FLOAT, 3, 1, 0, 0, 128},
        {"lights[1].on", NSL_SCALAR_BOOL, 1, 1, 0, 0, 144},
        {"lights[1].taps", NSL_SCALAR_INT, 1, 1, 2, 16, 160},
        {"cells", NSL_SCALAR_UINT, 2, 1, 3, 16, 192},
    };
    const NslInterface* interface = nsl_get_interface(program);
    assert_int_equal(interface->uniform_count, COUNT_OF(expected));
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        assert_uniform(&interface->uniforms[i], expected[i]);

    const float data[60] = {[0] = 2, [4] = 5, [9] = 5, [14] = 5};
    assert_int_equal(interface->data_size, sizeof data);
    assert_int_equal(interface->block_sizes[0], sizeof data);
    assert_memory_equal(interface->initial_data, data, sizeof data);
    assert_int_equal(interface->stages[NSL_STAGE_VERTEX].block_count, 0);
    nsl_free(program);
}

static void assert_emits(const NslProgram* program, NslTarget target, NslStage stage,
                         const char* part, bool is_there)
{
    Buffer code = {0};
    assert_true(nsl_emit(program, target, stage, &code));
    if ((strstr(code.data, part) != NULL) != is_there)
        fail_msg("expected %s\"%s\" in\n%s", is_there ? "" : "no ", part, code.data);
    buffer_free(&code);
}

TEST(a_stage_has_only_what_it_reaches_where_sdl_expects_it)
{
    NslProgram* program = corpus_compile(
        "attribute vec3 position, normal; uniform vec4 full[256], spilt;"
        "uniform sampler2D unused, height; uniform samplerCube sky;"
        "vec4 orphan() { return texture(unused, normal.xy); }"
        "vec4 shade() { TARGET2 = spilt; return texture(sky, vec3(1)); }" STAGES_WRITING(
            "texture(height, position.xy) + full[1]", "shade()"));
    const NslInterface* interface = nsl_get_interface(program);
    assert_int_equal(interface->attributes, 1 << NSL_ATTRIBUTE_POSITION);
    assert_int_equal(interface->targets, 1 | 4);
    assert_int_equal(interface->uniforms[1].offset, NSL_BLOCK_SIZE);
    assert_int_equal(interface->sampler_count, 3);
    assert_true(interface->samplers[2].cube);
    for (NslStage stage = 0; stage < NSL_STAGE_COUNT; stage++) {
        assert_int_equal(interface->stages[stage].block_count, stage + 1);
        assert_int_equal(interface->stages[stage].sampler_count, 1);
        assert_int_equal(interface->stages[stage].samplers[0], stage + 1);
        assert_emits(program, NSL_TARGET_GLSL, stage, "orphan", false);
        assert_emits(program, NSL_TARGET_GLSL, stage, "shade", stage == NSL_STAGE_FRAGMENT);
    }
    assert_emits(program, NSL_TARGET_HLSL, NSL_STAGE_VERTEX, "register(t0, space0)", true);
    assert_emits(program, NSL_TARGET_HLSL, NSL_STAGE_VERTEX, "register(b0, space1)", true);
    assert_emits(program, NSL_TARGET_HLSL, NSL_STAGE_FRAGMENT, "register(s0, space2)", true);
    assert_emits(program, NSL_TARGET_HLSL, NSL_STAGE_FRAGMENT, "register(b1, space3)", true);
    assert_emits(program, NSL_TARGET_MSL, NSL_STAGE_FRAGMENT, "nsl_block1 [[buffer(1)]]", true);
    assert_emits(program, NSL_TARGET_MSL, NSL_STAGE_FRAGMENT, "sky [[texture(0)]]", true);
    assert_emits(program, NSL_TARGET_MSL, NSL_STAGE_FRAGMENT, "sky_sampler [[sampler(0)]]", true);
    nsl_free(program);
}

TEST(both_hlsl_stages_list_the_same_varyings)
{
    NslProgram* program = corpus_compile(
        "varying vec2 first; flat varying int second; varying vec4 third;" STAGES_WRITING("vec4(0)",
                                                                                          "third"));
    for (NslStage stage = 0; stage < NSL_STAGE_COUNT; stage++) {
        assert_emits(program, NSL_TARGET_HLSL, stage,
                     "{\n"
                     "    float4 nsl_position : SV_Position;\n"
                     "    float2 nsl_varying0 : TEXCOORD0;\n"
                     "    nointerpolation int nsl_varying1 : TEXCOORD1;\n"
                     "    float4 nsl_varying2 : TEXCOORD2;\n"
                     "}",
                     true);
    }
    nsl_free(program);
}

// Any float that the C library prints must come out of the compiler as text that it reads the same.
TEST(floats_survive_reading_and_printing)
{
    uint64_t seed = 7;
    for (int round = 0; round < 3000; round++) {
        const uint32_t edges[] = {1, 0x007FFFFF, 0x00800000, 0x7F7FFFFF, 0x3F7FFFFF, 0x4E6E6B28};
        uint32_t bits =
            round < (int)COUNT_OF(edges) ? edges[round] : random_below(&seed, 0x7F800000);
        float value;
        memcpy(&value, &bits, sizeof value);
        Buffer text = {0};
        buffer_printf(&text, STAGES_WRITING("vec4(0)", "vec4(0); DEPTH = %.8e"), value);
        NslProgram* program = corpus_compile(text.data);

        buffer_clear(&text);
        assert_true(nsl_emit(program, NSL_TARGET_GLSL, NSL_STAGE_FRAGMENT, &text));
        const char* printed =
            strstr(strstr(text.data, "_fragment()"), "DEPTH = ") + strlen("DEPTH = ");
        if (strtof(printed, NULL) != value)
            fail_msg("%.8e came out as %.20s", value, printed);
        buffer_free(&text);
        nsl_free(program);
    }
}

static bool read_file(const char* path, Buffer* contents, void* userdata, Error* error)
{
    static const char* const files[][2] = {
        {"fx/lib/noise.nsl", "\xEF\xBB\xBF#pragma once\r\n#include \"../../common "
                             "stuff.nsl\"\r\nfloat noise() { return TWO; }"},
        {"common stuff.nsl",
         "#ifndef TWO\n#define TWO 2.0\n#include \"common stuff.nsl\"\n#endif\n"},
        {"fx/ping.nsl", "#include \"pong.nsl\""},
        {"fx/pong.nsl", "#include \"./ping.nsl\""},
        {"fx/broken.nsl", "\n  int n = oops;"},
        {"fx/open.nsl", "#if 1\n"},
        {"fx/empty.nsl", ""},
    };
    (void)userdata;
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        if (!strcmp(files[i][0], path)) {
            buffer_print(contents, files[i][1]);
            return true;
        }
    }
    return error_set(error, "cannot read \"%s\"", path);
}

static void assert_includes(const char* text, int times, const char* message)
{
    Buffer source = {0}, got = {0};
    for (int i = 0; i < times; i++)
        buffer_print(&source, text);
    buffer_print(&source, STAGES_WRITING("vec4(0)", "vec4(0)"));
    nsl_free(
        nsl_compile(&(NslSource){"fx/main.nsl", source.data, source.size, NULL, read_file}, &got));
    if (got.size)
        *strchr(got.data, '\n') = '\0';
    assert_string_equal(buffer_text(&got), message);
    buffer_free(&source);
    buffer_free(&got);
}

TEST(includes_are_relative_and_their_faults_are_placed)
{
    assert_includes("#include \"lib/noise.nsl\"\n#include \"lib\\..\\lib/noise.nsl\" // "
                    "again\nfloat n = noise();\n",
                    1, "");
    assert_includes("#include \"ping.nsl\"\n", 1,
                    "fx/pong.nsl:1:10: error: include cycle: \"fx/ping.nsl\" includes itself");
    assert_includes("#include \"broken.nsl\"\n", 1,
                    "fx/broken.nsl:2:11: error: unknown name 'oops'");
    assert_includes("#include \"open.nsl\"\n#endif\n", 1,
                    "fx/open.nsl:1:2: error: this #if has no #endif");
    assert_includes("\n#include \"gone.nsl\"\n", 1,
                    "fx/main.nsl:2:10: error: cannot read \"fx/gone.nsl\"");
    assert_includes("#include \"empty.nsl\"\n", 1024, "");
    assert_includes("#include \"empty.nsl\"\n", 1025,
                    "fx/main.nsl:1025:10: error: there are more than 1024 includes");
}

/// The C compiler works out what each condition should give.
TEST(conditions_are_evaluated_as_c_does)
{
#define CONDITION(expression)   \
    {                           \
#expression, expression \
    }
    static const struct {
        const char* text;
        int value;
    } conditions[] = {
        CONDITION(2 + 3 * 4 - 7 / 2),
        CONDITION(-7 / 2),
        CONDITION(7 / -1),
        CONDITION(-7 % 3),
        CONDITION(3 << 4),
        CONDITION(-48 >> 3),
        CONDITION(6 & 3),
        CONDITION(6 ^ 3),
        CONDITION(6 | 3),
        CONDITION(~5),
        CONDITION(+5),
        CONDITION(!5),
        CONDITION(2 < 2),
        CONDITION(2 <= 2),
        CONDITION(3 > 2),
        CONDITION(1 >= 2),
        CONDITION(1 != 2),
        CONDITION(2 && 0),
        CONDITION(0 || 3),
        CONDITION((1 + 2) * 3),
        CONDITION(010 + 0x10),
        {"1 ^^ 2", 0},
        {"0 ^^ 2", 1},
        {"0 && 1 / 0", 0},
    };
    for (size_t i = 0; i < COUNT_OF(conditions); i++) {
        char text[128];
        snprintf(text, sizeof text, "#if (%s) == %d\n#error %zu holds\n#endif\n",
                 conditions[i].text, conditions[i].value, i);
        char message[64];
        snprintf(message, sizeof message, "fx/main.nsl:2:2: error: #error %zu holds", i);
        assert_includes(text, 1, message);
    }
    assert_includes("#if 1 == 2\n#error\n#endif\n", 1, "");
}

TEST(a_posed_variant_needs_two_samplers_of_its_own)
{
    for (int count = 14; count <= 15; count++) {
        Buffer text = {0}, got = {0};
        for (int i = 0; i < count; i++)
            buffer_printf(&text, "uniform sampler2D s%d;", i);
        buffer_print(&text, STAGES_WRITING("vec4(0)", "vec4(0)"));
        NslProgram* original = corpus_compile(text.data);
        NslProgram* variant = nsl_compile_variant(original, &(NslVariant){.morphs = 1}, &got);
        if (count == 14)
            assert_int_equal(nsl_get_interface(variant)->sampler_count, NSL_MAX_SAMPLERS);
        else
            assert_contains(buffer_text(&got), "has at most 14 samplers");
        nsl_free(variant);
        nsl_free(original);
        buffer_free(&text);
        buffer_free(&got);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(unused_uniforms_are_described_with_their_values),
        cmocka_unit_test(a_stage_has_only_what_it_reaches_where_sdl_expects_it),
        cmocka_unit_test(both_hlsl_stages_list_the_same_varyings),
        cmocka_unit_test(floats_survive_reading_and_printing),
        cmocka_unit_test(includes_are_relative_and_their_faults_are_placed),
        cmocka_unit_test(conditions_are_evaluated_as_c_does),
        cmocka_unit_test(a_posed_variant_needs_two_samplers_of_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
