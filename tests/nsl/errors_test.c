// Wrong programs, each with the message that it must get and an @ where the caret must point.
#include "nsl/nsl.h"
#include "support/test.h"

typedef struct {
    const char* source;
    const char* message;
} Wrong;

#define VERTEX "void vertex() { POSITION = vec4(0); }\n"
#define FRAGMENT "void fragment() { COLOR = vec4(0); }\n"
#define TOP(declarations) declarations "\n" VERTEX FRAGMENT
#define BODY(statements)                                                                           \
    "uniform sampler2D image; uniform float time; varying vec2 uv; attribute vec3 "                \
    "position;\n" VERTEX "void fragment() {\n    int i; float f; vec2 v2; vec3 v3; vec4 v4; mat3 " \
    "m; float a[3];\n    " statements "\n    COLOR = vec4(0);\n}\n"

// clang-format off
static const Wrong syntax[] = {
    {BODY("f = 1.0@"), "expected ';' before 'COLOR'"},
    {BODY("f = (1.0 + 2.0@;"), "expected ')' before ';'"},
    {BODY("f = 1.0 + @;"), "expected an expression, found ';'"},
    {BODY("f = a[0@;"), "expected ']' before ';'"},
    {BODY("f = @$;"), "expected an expression, found '$'"},
    {BODY("/* é */ f = @é;"), "expected an expression, found a character that is not ASCII"},
    {BODY("f = @1.2.3;"), "'1.2.3' is not a number"},
    {BODY("i = @0x;"), "'0x' is not a number"},
    {BODY("i = @09;"), "'09' is not a number: a leading 0 means octal"},
    {BODY("i = @4294967296;"), "'4294967296' does not fit in 32 bits"},
    {BODY("f = @1e39;"), "'1e39' is too large for a float"},
    {BODY("@/* f = 1.0;"), "this comment has no closing '*/'"},
    {BODY("float @in;"), "expected the name of a variable, found the keyword 'in'"},
    {BODY("float @vec3;"), "'vec3' is a type and cannot be used as a name"},
    {BODY("if @f > 0.0 {}"), "expected '(' before 'f'"},
    {BODY("@else {}"), "this 'else' has no 'if'"},
    {BODY("do {} @until (true);"), "expected 'while', found 'until'"},
    {BODY("float @g() {}"), "a function cannot be defined inside 'fragment'; is a '}' missing?"},
    {BODY("@uniform float g;"), "'uniform' must be outside any function"},
    {VERTEX "void fragment() @{ COLOR = vec4(0);", "this '{' has no '}'"},
    {VERTEX "void fragment() { switch (1) @{ case 1:", "this '{' has no '}'"},
    {TOP("@}"), "expected a type, found '}'"},
    {TOP("float @g(float x);"), "NSL has no forward declarations; define 'g' above its first call"},
    {TOP("@layout(location = 0) out vec4 c;"), "NSL has no layout(); the compiler places everything"},
    {TOP("@in vec2 uv;"), "'in' is only for parameters; use attribute, varying or COLOR"},
    {TOP("@uniform Block { float x; };"), "NSL has no uniform blocks; declare each uniform alone"},
};

static const Wrong names[] = {
    {BODY("f = @tiem;"), "unknown name 'tiem'; did you mean 'time'?"},
    {BODY("@color = v4;"), "unknown name 'color'; did you mean 'COLOR'?"},
    {BODY("@gl_FragColor = v4;"), "unknown name 'gl_FragColor'; did you mean 'COLOR'?"},
    {BODY("f = @nothing_like_it;"), "unknown name 'nothing_like_it'"},
    {BODY("{ float inner; } f = @inner;"), "unknown name 'inner'"},
    {BODY("v3 = @normalise(v3);"), "unknown function 'normalise'; did you mean 'normalize'?"},
    {BODY("f = @lerp(f, f, f);"), "unknown function 'lerp'; did you mean 'mix'?"},
    {BODY("@later();") "void later() {}", "unknown function 'later'; a function must be defined above its first call"},
    {BODY("@flaot g;"), "unknown type 'flaot'; did you mean 'float'?"},
    {TOP("@unifrom float g;"), "unknown type 'unifrom'; did you mean 'uniform'?"},
    {BODY("f = @time(1.0);"), "'time' is a variable, not a function"},
    {BODY("f = @sin;"), "'sin' is a function; expected '(' after it"},
    {BODY("int @f;"), "'f' is already declared, on line 4"},
    {TOP("void g(int p) { int @p; }"), "'p' is already declared, on line 1"},
    {TOP("void g(int p) {}\nint @g(int q) { return q; }"), "'g' is already defined with these parameters, on line 1"},
    {TOP("struct S { float x; int @x; };"), "'x' is already a field"},
    {TOP("struct S { vec3 color; }; S s; vec3 c = s.@colour;"), "S has no field 'colour'; did you mean 'color'?"},
};

static const Wrong types[] = {
    {BODY("mat4 w = mat4(@m, v4);"), "a matrix made from a matrix takes nothing else"},
    {BODY("bool b; b@++;"), "cannot apply '++' to bool"},
    {BODY("float t[] = @1.0;"), "the value of 't' must be an array, not float"},
    {BODY("float t[]@[2];"), "an array cannot hold arrays; put the inner one in a struct"},
    {TOP("void g(out @sampler2D s) {}"), "a const or a sampler cannot be out or inout"},
    {BODY("f = f @* i;"), "cannot apply '*' to float and int; convert the int with float()"},
    {BODY("f = f @* 2u;"), "cannot apply '*' to float and uint; convert the uint with float()"},
    {BODY("const int n = 2; f = @n;"), "the value assigned must be float, not int; convert it with float()"},
    {BODY("int n = @2.0;"), "the value of 'n' must be int, not float; convert it with int()"},
    {BODY("v3 = @v4;"), "the value assigned must be vec3, not vec4; pick components with .xyz"},
    {BODY("v4 = @v3;"), "the value assigned must be vec4, not vec3"},
    {BODY("v3 = v3 @+ v2;"), "cannot apply '+' to vec3 and vec2; their sizes do not match"},
    {BODY("v4 = m @* v4;"), "cannot apply '*' to mat3 and vec4; their sizes do not match"},
    {BODY("f = f @% 2.0;"), "cannot apply '%' to float and float; use mod() for floats"},
    {BODY("f = f @& f;"), "cannot apply '&' to float and float; it takes integers"},
    {BODY("if (v2 @< v2) {}"), "cannot apply '<' to vec2 and vec2; use lessThan() for vectors"},
    {BODY("if (i @&& true) {}"), "cannot apply '&&' to int and bool; it takes bools"},
    {BODY("if (@!f) {}"), "cannot apply '!' to float"},
    {BODY("if (@i) {}"), "a condition must be bool, not int; convert it with bool()"},
    {BODY("f @*= v2;"), "'*=' gives vec2 here, which cannot be assigned to float"},
    {BODY("v2 = true ? v2 : @v3;"), "both results of '?' must have one type, not vec2 and vec3"},
    {BODY("i = i / @0;"), "division by zero"},
    {BODY("f = v2.@z;"), "vec2 has no component 'z'"},
    {BODY("v2 = v4.@xg;"), "'xg' mixes letters of xyzw, rgba and stpq"},
    {BODY("f = v4.@u;"), "vec4 has no 'u'; expected letters of xyzw, rgba or stpq"},
    {BODY("v4 = v4.@xyzwx;"), "a swizzle has at most 4 components"},
    {BODY("f = f.@x;"), "float has no 'x'; only vectors and structs have members"},
    {BODY("f = a[@3];"), "index 3 is out of range: float[3] has indices 0 to 2"},
    {BODY("f = v2[@-1];"), "index -1 is out of range: vec2 has indices 0 to 1"},
    {BODY("f = a[@f];"), "an index must be int, not float; convert it with int()"},
    {BODY("f = @f[0];"), "float cannot be indexed"},
    {BODY("float b[@i];"), "an array's length must be a constant integer"},
    {BODY("float b[@0];"), "an array's length must be at least 1"},
    {BODY("@float b[];"), "this array needs a length between its brackets"},
    {BODY("float b[2]@[2];"), "an array cannot hold arrays; put the inner one in a struct"},
    {BODY("a = @float[3](1, 2);"), "float[3] needs 3 values, not 2"},
    {BODY("v4 = @vec4(v3);"), "vec4 needs 4 components, not 3"},
    {BODY("v2 = vec2(f, f, @f);"), "too many arguments: vec2 already has its 2 components"},
    {BODY("v3 = vec3(@a);"), "cannot make vec3 from float[3]"},
    {BODY("@void nothing;"), "only a function's result can be void"},
    {BODY("@sampler2D copy;"), "a sampler can only be a uniform or a parameter"},
    {BODY("if (@image == image) {}"), "a sampler can only be passed to a function"},
    {TOP("struct S { int n; }; S s = S(@1.5);"), "the field 'n' must be int, not float; convert it with int()"},
};

static const Wrong assignments_and_calls[] = {
    {BODY("@time = 1.0;"), "cannot assign to 'time': it is a uniform"},
    {BODY("const vec2 c = vec2(1); @c.x++;"), "cannot assign to 'c': it is const"},
    {BODY("@FRAGCOORD.x = 1.0;"), "cannot assign to 'FRAGCOORD': it is an input"},
    {BODY("@position.x = 1.0;"), "cannot assign to 'position': it is an attribute"},
    {BODY("@uv *= 2.0;"), "cannot assign to 'uv': a varying is read-only in fragment()"},
    {BODY("@v4.xx = v2;"), "cannot assign to a swizzle that repeats a component"},
    {BODY("@f + 1.0 = 2.0;"), "expected a variable to assign to"},
    {BODY("const float @c;"), "the constant 'c' needs a value"},
    {BODY("v3 = @cross(v2, v2);"), "cannot call cross(vec2, vec2); expected cross(vec3, vec3)"},
    {BODY("f = @sin(i);"), "cannot call sin(int); expected sin(float|vecN)"},
    {BODY("v4 = @textureLod(image, v2);"), "cannot call textureLod(sampler2D, vec2); expected textureLod(sampler2D, vec2, float) or textureLod(samplerCube, vec3, float)"},
    {TOP("void g(float p) {} void h() { @g(); }"), "cannot call g(); expected g(float)"},
    {TOP("void g(float p) {} void h(int n) { g(@n); }"), "the argument for 'p' must be float, not int; convert it with float()"},
    {TOP("void g(out float p) {} void h() { g(@1.0); }"), "expected a variable to assign to"},
    {TOP("void g(int p, float q) {} void g(float p, int q) {} void h() { @g(1, 1); }"), "this call fits more than one 'g'; write its numbers as 1.0 or 1u"},
    {TOP("void g() {} float h() { return 1.0 + @g(); }"), "expected a value, but this function returns void"},
    {TOP("int g(int n) { return @g(n - 1); }"), "'g' calls itself, and a GPU cannot recurse"},
    {TOP("float @g() {}"), "'g' must return float, but has no return statement"},
    {TOP("float g() { @return; }"), "'g' must return float"},
    {TOP("vec3 g() { return @1.0; }"), "the result of 'g' must be vec3, not float; convert it with vec3()"},
    {BODY("return @v4;"), "'fragment' is void and returns no value"},
    {BODY("@break;"), "'break' must be inside a loop or a switch"},
    {BODY("switch (i) { case 0: @continue; }"), "'continue' must be inside a loop"},
    {BODY("switch (@f) {}"), "the value of a switch must be int, not float; convert it with int()"},
    {BODY("switch (i) { case @i: }"), "a case must be a constant"},
    {BODY("switch (i) { case 1: @case 2 - 1: }"), "this switch already has that case, on line 5"},
    {BODY("switch (i) { @i++; }"), "expected 'case' or 'default', found 'i'"},
    {BODY("@case 1:"), "'case' must be directly inside a switch"},
};

static const Wrong stages[] = {
    {"@", "there is no 'void vertex()'"},
    {VERTEX "@", "there is no 'void fragment()'"},
    {VERTEX "void @main() {}", "there is no 'void fragment()'; did you mean this to be it?"},
    {VERTEX "vec4 @fragment() { return vec4(0); }", "'fragment' must be defined as 'void fragment()'"},
    {"void @vertex() {}\n" FRAGMENT, "vertex() must write POSITION"},
    {VERTEX "void @fragment() { vec4 c = COLOR; }", "fragment() must write COLOR, a TARGET or DEPTH"},
    {"void vertex() { POSITION = @FRAGCOORD; }\n" FRAGMENT, "'FRAGCOORD' is only available in fragment()"},
    {"void vertex() { POSITION = vec4(0); @TARGET0 = POSITION; }\n" FRAGMENT, "'COLOR' is only available in fragment()"},
    {"void g() { @discard; } void vertex() { POSITION = vec4(0); g(); }\n" FRAGMENT, "'discard' is only available in fragment()"},
    {"void vertex() { POSITION = @dFdx(POSITION); }\n" FRAGMENT, "derivatives are only available in fragment()"},
    {BODY("i = @VERTEX_INDEX;"), "'VERTEX_INDEX' is only available in vertex()"},
    {BODY("v3 = @position;"), "'position' is only available in vertex(); pass it on through a varying"},
    {TOP("attribute vec3 @vertex_position;"), "unknown attribute 'vertex_position'; expected position, texcoord0, texcoord1, color0, normal or instance_value"},
    {TOP("attribute vec2 @texcoord;"), "unknown attribute 'texcoord'; did you mean 'texcoord0'?"},
    {TOP("attribute @vec4 position;"), "the attribute 'position' must be vec3, not vec4"},
    {TOP("varying @int n;"), "integers cannot be interpolated; write 'flat varying'"},
    {TOP("flat varying @bool b;"), "a varying cannot hold bool; use a flat int"},
    {TOP("@flat uniform float f;"), "only a varying can be flat"},
    {TOP("varying float f = @1.0;"), "an attribute or a varying cannot have an initial value"},
    {TOP("varying mat4 p, q, r, @s;"), "there are too many varyings: the limit is 15 vectors"},
    {TOP("uniform float f, g = @f;"), "the initial value of a uniform must be a constant"},
    {TOP("int n; int m = @n++;"), "the value of a global cannot change other variables"},
    {TOP("uniform mat4 @bones[65];"), "'bones' takes 260 vectors, and a uniform can take at most 256"},
    {TOP("uniform vec4 p[200], q[200], r[200], s[200], @t[57];"), "there is no room for 't': uniforms have 4 blocks of 256 vectors"},
    {TOP("uniform sampler2D a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, @q;"), "there are too many samplers: the limit is 16"},
    {TOP("uniform sampler2D layers@[2];"), "an array cannot hold sampler2D"},
};

static const Wrong directives[] = {
    {TOP("#@version 330"), "NSL has no #version; remove this line"},
    {TOP("#@defnie A 1"), "unknown directive 'defnie'; did you mean 'define'?"},
    {TOP("#@if 1"), "this #if has no #endif"},
    {TOP("#@endif"), "#endif has no #if"},
    {TOP("#if 0\n#else\n#@elif 1\n#endif"), "#elif cannot follow #else"},
    {TOP("#if 1 +@\n#endif"), "expected a condition, found the end of the line"},
    {TOP("#if @1.5\n#endif"), "expected an integer, found '1.5'"},
    {TOP("#if 1 @/ 0\n#endif"), "division by zero"},
    {TOP("#if defined(@1)\n#endif"), "expected the name of a macro, found '1'"},
    {TOP("#if defined(A @B)\n#endif"), "expected ')', found 'B'"},
    {TOP("#if (1 @2)\n#endif"), "expected ')', found '2'"},
    {TOP("#ifdef A @B\n#endif"), "expected the end of the line, found 'B'"},
    {TOP("#define F(@1) 1"), "expected the name of a parameter, found '1'"},
    {TOP("#define F(p, @p) p"), "'p' is already a parameter"},
    {TOP("#define @F(p) p ##"), "'##' needs something on both sides"},
    {TOP("#define F(p, q) p\n#define @F(q, p) p"), "the macro 'F' is already defined; #undef it first"},
    {TOP("#ifdef @1\n#endif"), "expected the name of a macro, found '1'"},
    {TOP("#@error needs two lights"), "#error needs two lights"},
    {TOP("#define A 1\n#define @A 2"), "the macro 'A' is already defined; #undef it first"},
    {TOP("#define F(p, q) p\nint n = @F(1);"), "the macro 'F' takes 2 arguments, not 1"},
    {VERTEX "#define F(p) p\nint n = @F(1;", "the arguments of 'F' have no ')'"},
    {TOP("#define F(p) p ## +\nint n = F(@1);"), "'##' makes '1+', which is not one token"},
    {TOP("#define BAD missing\nint n = 1 + @BAD;"), "unknown name 'missing'"},
    {TOP("#include @common.nsl"), "expected a file name in double quotes"},
    {TOP("#include @\"common.nsl\""), "cannot include \"common.nsl\": this shader has no files to read"},
};
// clang-format on

// Makes the source without its @, and the whole diagnostic that is expected for it.
static void prepare(const Wrong* wrong, const char* line_end, Buffer* source, Buffer* expected)
{
    const char* mark = strchr(wrong->source, '@');
    const char* line_start = wrong->source;
    int line = 1, column = 1;
    for (const char* at = wrong->source; *at; at++) {
        if (at != mark)
            buffer_append(source, *at == '\n' ? line_end : at, *at == '\n' ? strlen(line_end) : 1);
        if (at < mark && *at == '\n') {
            line++;
            column = 1;
            line_start = at + 1;
        } else if (at < mark) {
            column += (*at & 0xC0) != 0x80;
        }
    }
    buffer_printf(expected, "wrong.nsl:%d:%d: error: %s\n%.*s%.*s\n%*s\n", line, column,
                  wrong->message, (int)(mark - line_start), line_start,
                  (int)strcspn(mark + 1, "\n"), mark + 1, column, "^");
}

// Each is tried as Unix saves it, and with a byte order mark and CRLF.
static void check(const Wrong* table, size_t count)
{
    int failures = 0;
    for (size_t i = 0; i < 2 * count; i++) {
        Buffer source = {0}, expected = {0}, got = {0};
        buffer_print(&source, i % 2 ? "\xEF\xBB\xBF" : "");
        prepare(&table[i / 2], i % 2 ? "\r\n" : "\n", &source, &expected);
        NslProgram* program =
            nsl_compile(&(NslSource){"wrong.nsl", source.data, source.size}, &got);
        if (program || strcmp(buffer_text(&got), expected.data) != 0) {
            print_error("expected\n%sbut got\n%s\n", expected.data, buffer_text(&got));
            failures++;
        }
        nsl_free(program);
        buffer_free(&source);
        buffer_free(&expected);
        buffer_free(&got);
    }
    assert_int_equal(failures, 0);
}

TEST(wrong_syntax)
{
    check(syntax, COUNT_OF(syntax));
}

TEST(wrong_names)
{
    check(names, COUNT_OF(names));
}

TEST(wrong_types)
{
    check(types, COUNT_OF(types));
}

TEST(wrong_assignments_and_calls)
{
    check(assignments_and_calls, COUNT_OF(assignments_and_calls));
}

TEST(wrong_stages)
{
    check(stages, COUNT_OF(stages));
}

TEST(wrong_directives)
{
    check(directives, COUNT_OF(directives));
}

TEST(the_caret_follows_tabs_and_the_prelude_has_no_lines)
{
    const char text[] = "\n\tint n =\tMORE + oops;";
    Buffer got = {0};
    assert_null(
        nsl_compile(&(NslSource){"a b.nsl", text, sizeof text - 1, "\n\n#define MORE 1"}, &got));
    assert_string_equal(got.data, "a b.nsl:2:17: error: unknown name 'oops'\n"
                                  "\tint n =\tMORE + oops;\n"
                                  "\t       \t       ^\n");
    buffer_free(&got);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wrong_syntax),
        cmocka_unit_test(wrong_names),
        cmocka_unit_test(wrong_types),
        cmocka_unit_test(wrong_assignments_and_calls),
        cmocka_unit_test(wrong_stages),
        cmocka_unit_test(wrong_directives),
        cmocka_unit_test(the_caret_follows_tabs_and_the_prelude_has_no_lines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
