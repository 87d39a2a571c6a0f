// The corpus: control flow, functions, data, the preprocessor and the stages. corpus.c has the
// inputs. Cases share programs, so no two may declare the same name.
#include "corpus.h"

#include <math.h>

static void add_control_flow(Corpus* corpus)
{
    RUN("if (x > 1) return a; else if (x > 0) return b; else return vec4(0);", -0.5, 0.25, 2, -3);
    RUN("vec4 v = a; if (yes) if (no) v.x = 0; else v.y = 0; return v;", 1, 0, 3, 4);
    RUN("int c = 0; if (c++ > 0) c = 10; else if (c++ > 0) c += 20; return vec4(c);", 22, 22, 22,
        22);
    RUN("int s = 0; for (int c = 0; c < i; c++) s += c; return vec4(s);", 21, 21, 21, 21);
    RUN("int s = 0; for (int c = 0; c < 99; ++c) { if (c % 2 == 0) continue; if (c > i) break; s "
        "+= c; }"
        "return vec4(s);",
        16, 16, 16, 16);
    RUN("int p, q; for (p = 0, q = i; p < q; p++, q--) { if (p == 1) continue; } return vec4(p, q, "
        "0, 0);",
        4, 3, 0, 0);
    RUN("float s = 0; for (float t = 0; t < z; t += 0.5) s += t; return vec4(s);", 5, 5, 5, 5);
    RUN("int c = 0; for (;;) { if (++c == i) break; } return vec4(c);", 7, 7, 7, 7);
    RUN("int s = 0; for (int p = 0; p < 3; p++) for (int q = 0; q < i; q++) { if (q > p) break; "
        "s++; }"
        "return vec4(s);",
        6, 6, 6, 6);
    RUN("int c = i, s = 0; while (c-- > 0) { if (c == 3) continue; s += c; } return vec4(c, s, 0, "
        "0);",
        -1, 18, 0, 0);
    RUN("int c = 0; do c++; while (no); int d = 0; do { if (++d < 3) continue; c += 10; } while (d "
        "< 5);"
        "return vec4(c, d, 0, 0);",
        31, 5, 0, 0);
    RUN("int c = 0; while (true) { if (c++ == k) return vec4(c); }", 3, 3, 3, 3);
    RUN("float s = 0; for (int c = 0; c < i; c++) { float t; t += 1; s += t; } return vec4(s);", 7,
        7, 7, 7);
    RUN("vec4 v = a; for (; v.x < z; v.xy += 1) ; return v;", 3, 4, 3, 4);
    RUN("vec4 v; for (int c = 0; c < 4; c++) switch (c) { case 0: v[c] = 5; break; case 2: v[c] = "
        "6; break;"
        "default: v[c] = 7; } return v;",
        5, 7, 6, 7);
    RUN("vec4 v; for (int c = 0; c < 4; c++) switch (c + zero) { case 3: v[c] += 1; default: v[c] "
        "+= 10;"
        "case 0: v[c] += 100; break; case 1: ; } return v;",
        100, 0, 110, 111);
    RUN("vec4 v; for (int c = 0; c < 4; c++) { switch (c) { case 0: case 1: if (c == k - 1) break; "
        "v[c] = 1;"
        "case 2: { v[c] += 2; continue; } } v[c] += 10; } return v;",
        3, 10, 2, 10);
    RUN("vec4 v; for (int c = 0; c < 4; c++) { switch (c / k) { case 0: switch (c) { case 0: if "
        "(yes) break;"
        "case 1: continue; } v[c] += 1; if (yes) break; default: v[c] += 2; } v[c] += 10; } return "
        "v;",
        11, 0, 12, 12);
    RUN("vec4 v; for (int c = 0; c < 4; c++) { switch (c + zero) { case 1: continue;"
        "case 2: v[c] = 5; break; } v[c] += 1; } return v;",
        1, 0, 6, 1);
    RUN("int c = zero; vec3 t[2]; int n = t[c++].length(); return vec4(n, c, 0, 0);", 3, 1, 0, 0);
    RUN("switch (u) { case 12: return a; case 13u: return b; } return vec4(0);", -0.5, 0.25, 2, -3);
    RUN("switch (j) { case 1: float t = 4; case -3: t += 1; return vec4(t); } return vec4(0);", 1,
        1, 1, 1);
    RUN("int s = 0; switch (k) { case 2: for (int c = 0; c < i; c++) { if (c == 1) continue; if (c "
        "== 4) break;"
        "s += c; } s *= 2; break; default: s = -1; } switch (k) { } return vec4(s);",
        10, 10, 10, 10);
    RUN("float t = 1; { float t = t + 1; { int t = 5; } x; return vec4(t); } return vec4(9);", 2, 2,
        2, 2);
}

static void add_functions(Corpus* corpus)
{
    WITH("float twice(float t) { t *= 2; return t; }",
         "float t = x; return vec4(twice(t), t, twice(2), twice(twice(z)));", 2 * X, X, 4, 10);
    WITH("int pick(float t) { return 1; } int pick(int t) { return 2; } int pick(vec2 t) { return "
         "3; }"
         "int pick(uint s, float t) { return 4; }",
         "return vec4(pick(x), pick(1), pick(a.xy), pick(1, 1));", 1, 2, 3, 4);
    WITH("void split(in vec4 v, out vec2 low, out vec2 high) { low = v.xy; high = v.zw; }",
         "vec4 v; split(a, v.wx, v.yz); return v;", 2, 3, 4, 1);
    WITH("void swap(inout float p, inout float q) { float t = p; p = q; q = t; }",
         "vec4 v = a; swap(v.x, v[k]); float t[2] = float[](x, y); swap(t[zero], v.w); return "
         "vec4(v.xzw, t[0]);",
         3, 1, X, 4);
    WITH("void alias(inout int p, inout int q) { p += 1; q += 10; }",
         "int c = 0; alias(c, c); return vec4(c);", 10, 10, 10, 10);
    WITH("void forget(out float p) { }", "float t = 5; forget(t); return vec4(t);", 0, 0, 0, 0);
    WITH("void inner(inout vec2 p) { p.y++; } void outer(inout vec4 p) { inner(p.zw); p[zero] = 9; "
         "}",
         "vec4 v = a; outer(v); return v;", 9, 2, 3, 5);
    WITH("int counter; int next(void) { return ++counter; }",
         "return vec4(counter, next(), next() * 10 + next(), counter);", 0, 1, 23, 3);
    WITH("int hits; bool hit() { hits++; return true; } void knock() { hits += 10; }",
         "bool p = no && hit(), q = yes || hit(), r = no || hit(); hit(); yes ? knock() : knock(); "
         "return vec4(p, q, r, hits);",
         0, 1, 1, 12);
    WITH("float shared_value = 1; void bump(inout float p) { p = 5; shared_value = 7; }",
         "bump(shared_value); return vec4(shared_value);", 5, 5, 5, 5);
    WITH("float partial(float t) { if (t > 0) return t; }",
         "return vec4(partial(x), partial(y), 0, 0);", X, 0, 0, 0);
    WITH("bool endless(int c) { while (c == 0) c *= 2; return true; }",
         "return vec4(zero != 0 && endless(zero));", 0, 0, 0, 0);
    WITH("float inverse(float t) { return 1 / t; }", "return vec4(inverse(z), inverse(m2)[0], 0);",
         0.4, -5, 2, 0);
    RUN("float length = length(a.zw), step = step(1.0, length); return vec4(length, step, "
        "length(y), 0);",
        5, 1, -Y, 0);
    WITH("float main(float half, const int input) { float float4 = half, let = 1, fn = 2, sample = "
         "3, gl_x = 4, __y__ = 5, _ = 6;"
         "return float4 + let + fn + sample + gl_x + __y__ + _ + float(input); }"
         "struct class { float kernel, flat; }; uniform float constant = 2, layout = 3;",
         "class smooth = class(constant, layout); float precision = 1; precision *= 2;"
         "return vec4(main(x, 1), smooth.kernel, smooth.flat, precision);",
         X + 22, 2, 3, 2);
    WITH("precision mediump float; highp float fine(lowp float t, int) { mediump float s = t; "
         "return s; }",
         "return vec4(fine(x, 0));", X, X, X, X);
}

static void add_arrays_and_structs(Corpus* corpus)
{
    RUN("float t[4]; for (int c = 0; c < t.length(); c++) t[c] = float(c * c); return vec4(t[0], "
        "t[k], t[big], t[-big]);",
        0, 4, 9, 0);
    RUN("int t[3] = int[](1, 2, 3); t[big] = 9; t[uint(j + zero)]++; return vec4(t[0], t[1], t[2], "
        "0);",
        1, 2, 10, 0);
    RUN("vec2[2] s = vec2[2](a.xy, a.zw), t = s; t[0].x = 9; return vec4(s[0].x, t[0].x, s == t, s "
        "!= t);",
        1, 9, 0, 1);
    RUN("float t[] = {1, x, 3,}; return vec4(t[1], t.length(), float[](x, y, z)[k], (yes ? t : "
        "t)[k]);",
        X, 3, Z, 3);
    WITH("const int TAPS = 2 * 2 - 1; const float weights[TAPS] = float[](0.25, 0.5, 0.125);",
         "return vec4(weights[0], weights[k], weights[zero + 1], TAPS);", 0.25, 0.125, 0.5, 3);
    WITH(
        "float[3] reversed(float t[3]) { float first = t[0]; t[0] = t[2]; t[2] = first; return t; }"
        "void fill(out float t[3]) { t[k] = 8; }",
        "float t[3] = float[](x, y, z), s[3]; fill(s); return vec4(reversed(t)[0], reversed(t)[k], "
        "t[0], s[2]);",
        Z, X, X, 8);
    WITH("float at(float t[2], mat2 m, int c) { return t[c] + m[c][c]; }",
         "return vec4(at(float[](x, y), m2, zero + 1));", Y + 5, Y + 5, Y + 5, Y + 5);
    RUN("mat2 t[2]; t[k - 1] = m2; t[zero + 1][zero].y = 9; return vec4(t[1]) + vec4(t[0]);", 1, 9,
        3, 5);
    WITH("struct Ray { vec3 origin, direction; float reach; };"
         "Ray moved(Ray r) { r.origin += r.direction * r.reach; return r; }",
         "Ray r = Ray(a.xyz, b.xyz, 2); return vec4(moved(r).origin, r.origin.x);", 0, 2.5, 7, 1);
    WITH("struct Leaf { int count; bool alive; }; struct Tree { Leaf leaves[2]; mat2 turn; };",
         "Tree s, t; t.leaves[zero + 1].count += i; t.turn[1].yx = a.xy; Tree r = t;"
         "return vec4(r.leaves[1].count, r.turn[1].x, r == t, s == t);",
         7, 2, 1, 0);
    WITH("struct Key { float time; ivec2 cell[2]; }; const Key keys[2] = {{1, {ivec2(2), ivec2(3, "
         "4)}}, {5, {ivec2(6), ivec2(7, 8)}}};",
         "return vec4(keys[zero].time, keys[1].cell[zero + 1], keys[0] == keys[0]);", 1, 7, 8, 1);
    RUN("struct Pair { float p, q; } t = Pair(x, y); struct { int c; } s; s.c = i;"
        "Pair r = no ? Pair(0, 0) : t; return vec4(r.p, r.q, s.c, 0);",
        X, Y, 7, 0);
    WITH("float doubled = x * 2; const float more = sin(doubled) + 1; vec2 plain = vec2(1, 2);",
         "plain.x++; const float t = more; return vec4(doubled, t, plain);", 2 * X, sin(2 * X) + 1,
         2, 2);
}

static void add_uniforms(Corpus* corpus)
{
    WITH("uniform float u_steps[3] = float[](4, 5, 6); uniform float u_after = 7;",
         "return vec4(u_steps[0], u_steps[k], u_steps[big], u_after);", 4, 6, 6, 7);
    WITH("uniform vec3 u_three = vec3(1, 2, 3); uniform float u_one = 4; uniform vec2 u_unset;",
         "return vec4(u_three, u_one) + u_unset.xyxy;", 1, 2, 3, 4);
    WITH("uniform bvec3 u_flags = bvec3(true, false, true); uniform uvec2 u_pair = uvec2(3, "
         "4000000000);",
         "return vec4(u_flags[k], u_flags.y, u_pair.x, u_pair.y / 1000000000u);", 1, 0, 3, 4);
    WITH("uniform mat3 u_turns[2] = mat3[](mat3(1), mat3(1, 2, 3, 4, 5, 6, 7, 8, 9));",
         "return vec4(u_turns[zero + 1][k], u_turns[zero][1][1]);", 7, 8, 9, 1);
    WITH("struct Lamp { vec3 color; int kind; bool on; float gains[2]; };"
         "uniform Lamp u_lamps[2] = {{vec3(1), 1, false, {2, 3}}, {vec3(4, 5, 6), -7, true, {8, "
         "9}}};"
         "float gain(Lamp lamp) { return lamp.on ? lamp.gains[1] : 0; }",
         "int c = zero + 1; return vec4(u_lamps[c].color.y, u_lamps[c].kind, "
         "u_lamps[c].gains[zero], gain(u_lamps[c]));",
         5, -7, 8, 9);
    WITH("uniform ivec2 u_cells[2] = ivec2[](ivec2(1, 2), ivec2(3, -4));",
         "ivec2 t[2] = u_cells; return vec4(t[1], t == u_cells, u_cells.length());", 3, -4, 1, 2);
    WITH("uniform vec3 u_sun = normalize(vec3(0, 3, 4)) * cos(radians(60.0)); uniform float "
         "u_wrapped = mod(-1.0, 3.0);",
         "return vec4(u_sun, u_wrapped);", 0, 0.3, 0.4, 2);
    STAGES("uniform vec4 u_bank1[256], u_bank2[256], u_bank3[250]; uniform vec4 u_fits_first = "
           "vec4(1);"
           "uniform vec4 u_last[2] = vec4[](vec4(2), vec4(3)); varying vec4 v_last;",
           "v_last = u_last[1] + u_bank3[big];", "return v_last + u_bank2[big] + u_fits_first;", 4,
           4, 4, 4);
}

static void add_preprocessor(Corpus* corpus)
{
    WITH("#define HALF 0.5\n#define SQUARE(t) ((t) * (t))",
         "return vec4(HALF, SQUARE(z), SQUARE(SQUARE(2)), SQUARE(max(x, HALF)));", 0.5, 6.25, 16,
         0.25);
    WITH("#define JOIN(p, q) p ## q\n#define NOTHING()\n#define LONG 1 + \\\n 2",
         "float t1 = 4; NOTHING() return vec4(JOIN(t, 1), JOIN(1, 2), JOIN(, x), LONG);", 4, 12, X,
         3);
    WITH("#define CALL(f, t) f(t)\n#define NEGATED(t) -t\nfloat loop = 2;\n#define loop loop * 3",
         "float NEGATED = 5; return vec4(CALL(NEGATED, x), CALL(abs, y), loop, NEGATED);\n#undef "
         "loop",
         -X, -Y, 6, 5);
    WITH("#define LEVEL 2\n#if LEVEL > 2\n$ skipped\n#if 1\n#else\n#endif\n#elif defined(LEVEL) && "
         "!defined OTHER && (LEVEL << 1) % 3 == 1\n"
         "#define CHOSEN 5\n#else\n#error no\n#endif",
         "#ifndef CHOSEN\nreturn a;\n#else /* comment */\nreturn vec4(CHOSEN); // comment\n#endif",
         5, 5, 5, 5);
}

// The quad fills the target counter-clockwise from the top left, where texcoord0 is (0, 0).
static void add_stages(Corpus* corpus)
{
    STAGES("", "POSITION *= 2;", "return FRAGCOORD;", 1.5, 0.5, 0.25, 0.5);
    STAGES("attribute vec2 texcoord0; varying vec2 uv, clip;",
           "uv = texcoord0; clip = position.xy;", "return vec4(uv, clip);", 0.75, 0.25, 0.5, 0.5);
    STAGES("attribute vec4 color0; attribute vec3 normal; varying vec4 tint;",
           "tint = color0 + vec4(normal, 0);", "return tint;", 1, 0.2, 1, 1);
    STAGES("", "", "return vec4(FRONT_FACING);", 1, 1, 1, 1);
    STAGES("", "POSITION.x *= -1;", "return vec4(FRONT_FACING);", 0, 0, 0, 0);
    STAGES(
        "varying float first; varying vec3 second; smooth varying vec2 third; varying float unset;",
        "first = 1; second = vec3(2); third = vec2(3, 4);", "return vec4(third, unset, 0);", 3, 4,
        0, 0);
    STAGES("flat varying ivec2 indices; varying float corner; flat varying uint mask;",
           "indices = ivec2(VERTEX_INDEX % 4, INSTANCE_INDEX); corner = float(VERTEX_INDEX % 4); "
           "mask = ~u;",
           "return vec4(indices, corner, ~mask);", 0, 0, 2 * 0.25 + 3 * 0.5, 13);
    STAGES(
        "struct Surface { vec2 st; float height; }; varying mat3 frame; varying float taps[3]; "
        "varying Surface surface;",
        "frame = m3; for (int c = 0; c < 3; c++) taps[c] = float(c); surface = Surface(a.xy, z);",
        "return vec4(frame[k].xz, taps[k], surface.height);", 4, 5, 2, Z);
    STAGES("varying vec4 sampled; vec4 look() { return texture(image, vec2(0.625, 0.75)) * 25.5; }",
           "sampled = look() + texture(image, vec2(0.1), 1.0) * 25.5 + texture(sky, vec3(0, 1, 0)) "
           "* 25.5;",
           "return sampled + look() + texture(white, a.xy);", 5, 3, 2, 3);
    STAGES("varying float visits; float calls = 1; float where = FRAGCOORD.x * 2;",
           "visits = ++calls;", "return vec4(visits, calls, where, 0);", 2, 1, 3, 0);
}

void corpus_add_programs(Corpus* corpus)
{
    add_control_flow(corpus);
    add_functions(corpus);
    add_arrays_and_structs(corpus);
    add_preprocessor(corpus);
    add_uniforms(corpus);
    add_stages(corpus);
}
