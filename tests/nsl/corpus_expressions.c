// The corpus: literals, operators, constructors, swizzles and indexing. corpus.c has the inputs.
#include "corpus.h"

#include <math.h>

static void add_literals(Corpus* corpus)
{
    VALUE("1., .5, 1e2, 2.5E-1f", 1, 0.5, 100, 0.25);
    VALUE("0x1F, 017, 0, 0xAu", 31, 15, 0, 10);
    VALUE("x * 2, 2 * x, x + -1, 1 - x", X * 2, 2 * X, X - 1, 1 - X);
    VALUE("u + 2, u * 3 / 2, u & ~1, u > 12", 15, 19, 12, 1);
    VALUE("x + 1 / 2, x * (1 + 2), x * (yes ? 1 : 2), x * max(2, 3)", X, X * 3, X, X * 3);
    VALUE("a * 2 - 1", 1, 3, 5, 7);
    RUN("float f = 4000000000, g = -3000000000; uint w = 4000000000; int s = 0xFFFFFFFF;"
        "return vec4(f / 1e9, g / 1e9, w / 1000000000u, s);",
        4, -3, 4, -1);
    VALUE("(1e30 + nought) / 1e29, (1.5e-30 + nought) * 1e30, log2(3.4028235e38 + nought), "

          "(0.000123 + nought) * 1e4",
          10, 1.5, 128, 1.23);
    VALUE("(-2147483648 + zero) >> 28, (2147483647 + zero) >> 28, (4294967295u + uint(zero)) >> "
          "28, 0",
          -8, 7, 15, 0);
}

static void add_operators(Corpus* corpus)
{
    VALUE("x + y, x - y, x * y, x / y", X + Y, X - Y, X * Y, X / Y);
    VALUE("i + j, i - j, i * j, i / k", 4, 10, -21, 3);
    VALUE("i / j, -i / k, i % j, -i % k", -2, -3, 7 % -3, -7 % 2);
    VALUE("n / j", -2, 2, -4, 0);
    VALUE("n % 5", 2, -2, 2, -1);
    VALUE("100 % n", 2, 2, 4, 0);
    VALUE("u / 4u, u % 4u, u - 3u, (-u) >> 28", 3, 1, 10, 15);
    VALUE("i / zero, i % zero, u / uint(zero), u % uint(zero)", 7, 0, 13, 0);
    RUN("int least = -2147483648 + zero;"
        "return vec4(least / (zero - 1) >> 28, least % (zero - 1), least / -1 >> 28, -least >> "
        "28);",
        -8, 0, -8, -8);
    VALUE("(2147483647 + i) >> 28, (i * 1103515245) >> 20, (u * 2654435761u) >> 20, 0u - u > u", -8,
          (int32_t)(7U * 1103515245U) >> 20, (13U * 2654435761U) >> 20, 1);
    VALUE("i & 5, i | 8, i ^ 2, ~i", 5, 15, 5, -8);
    VALUE("i << k, j >> 1, u << 1u, u >> k", 28, -2, 26, 3);
    VALUE("i << 33, i << big, u >> (zero - 31), 1 << u", 14, 7 << (1000 % 32), 6, 8192);
    VALUE("n >> 1", 3, -4, 6, -1);
    VALUE("uvec4(u) << ivec4(0, 1, 2, 3)", 13, 26, 52, 104);
    VALUE("n & 6 | 1 ^ ivec4(0, 0, 8, 1)", 7, 1, 13, 6);
    VALUE("~n", -8, 6, -13, 0);
    VALUE("x < y, x > y, x <= x, y >= x", 0, 1, 1, 0);
    VALUE("j < i, uint(j) < u, i == 7, u != 13", 1, 0, 1, 0);
    VALUE("yes && no, yes || no, yes ^^ yes, !no", 0, 1, 0, 1);
    VALUE("yes == no, yes != no, no || yes && no, no ^^ yes", 0, 1, 0, 1);
    VALUE("a == a, a == b, a != b, n.xy == ivec2(7, 7)", 1, 0, 1, 0);
    VALUE("m2 == m2, m3 != m3, m2 == mat2(1, 2, 3, 4), bvec2(yes) == bvec2(true)", 1, 0, 0, 1);
    VALUE("1 + i * k, (1 + i) * k, i - k - 1, 24 / k / 3", 15, 16, 4, 4);
    VALUE("1 << k + 1, i & 3 | 8, i > k == yes, - - -x", 8, 11, 1, -X);
    VALUE("a + b", 0.5, 2.25, 5, 1);
    VALUE("a * b", -0.5, 0.5, 6, -12);
    VALUE("z / a", 2.5, 1.25, 2.5 / 3, 0.625);
    VALUE("-b + +x", 0.5 + X, -0.25 + X, -2 + X, 3 + X);
    VALUE("yes ? a : b", 1, 2, 3, 4);
    VALUE("no ? ivec4(0) : n", 7, -7, 12, -1);
    VALUE("no ? 1.0 : yes ? 2.0 : 3.0, yes ? x : 1, no ? 1 : u, (no ? no : yes)", 2, X, 13, 1);
    VALUE("no ? mat2(0) : m2", 1, 2, 3, 5);
    VALUE("(x, y), (i, j, k), 0, 0", Y, 2, 0, 0);
    VALUE("isinf(1.0 / 0.0), isinf(1e30 * 1e30), isinf(x / nought), isinf(x)", 1, 1, 1, 0);
}

static void add_assignments(Corpus* corpus)
{
    RUN("vec4 v = a; v.x += x; v.y -= x; v.z *= x; v.w /= x; return v;", 1 + X, 2 - X, 3 * X,
        4 / X);
    RUN("ivec4 v = ivec4(i); v.x %= 4; v.y <<= 2; v.z >>= 1; v.w ^= 5; return vec4(v);", 3, 28, 3,
        2);
    RUN("uvec4 v = uvec4(u); v &= 6; v |= uvec4(0, 1, 2, 8); v /= 2u; return vec4(v);", 2, 2, 3, 6);
    RUN("int c = i; int d = c++; int e = ++c; return vec4(c--, d, e, --c);", 9, 7, 9, 7);
    RUN("vec4 v = a; v++; v.xy--; vec4 w = v--; return w + v * 10;", 1, 12, 34, 45);
    RUN("float p, q, r; p = q = r = x; p += q *= 2; return vec4(p, q, r, r = 5);", 3 * X, 2 * X, X,
        5);
    RUN("int c = 1; int d = c + c++ * 10 + c * 100; c += c++; return vec4(d, c, 0, 0);", 211, 4, 0,
        0);
    RUN("vec4 v = a; v.xy = v.yx; v.wz = v.zw; return v;", 2, 1, 4, 3);
    RUN("vec4 v = a; v.zx += v.xz; v.wy *= 2; return v;", 4, 4, 4, 8);
    RUN("vec4 v = a; v.wzy.xz = vec2(8, 9); v.rg.r = 7; return v;", 7, 9, 3, 8);
    RUN("vec4 v = a; vec2 w = (v.yz = b.xy); return vec4(w, v.zw);", -0.5, 0.25, 0.25, 4);
    RUN("vec4 v = a; v[k] = 9; v[k - 2] += 5; v.wy[zero] = 0; return v;", 6, 2, 9, 0);
    RUN("ivec4 v = n; v[big] = 5; v[-big]++; v.zy[zero + 1] *= 2; return vec4(v);", 8, -14, 12, 5);
    RUN("mat2 m = m2; m[zero] = vec2(7, 8); m[zero + 1][zero] = 9; return vec4(m);", 7, 8, 9, 5);
    RUN("mat3 m = m3; m[k].yx = vec2(7, 8); m[k].z++; return vec4(m[2], m[1].x);", 8, 7, 6, -1);
    RUN("int c = 0; float t[3]; t[c++] = 4; t[c++] += 5; return vec4(t[0], t[1], t[2], c);", 4, 5,
        0, 2);
    RUN("int c = 0; bool p = no && ++c > 0, q = yes || ++c > 0, r = yes && ++c > 0; return vec4(p, "
        "q, r, c);",
        0, 1, 1, 1);
    RUN("int c = 0, d = 0; int e = yes ? c++ : d++; no ? c++ : d--; return vec4(c, d, e, 0);", 1,
        -1, 0, 0);
    RUN("float f; vec2 v; int c; bool p; mat2 m; return vec4(f, v.y, c, p) + vec4(m);", 0, 0, 0, 0);
}

static void add_constructors(Corpus* corpus)
{
    VALUE("x", X, X, X, X);
    VALUE("a.zw, b.x, i", 3, 4, -0.5, 7);
    VALUE("yes, n.xy, b", 1, 7, -7, -0.5);
    VALUE("vec3(a), float(b)", 1, 2, 3, -0.5);
    VALUE("int(y), int(z), uint(z), int(yes)", -1, 2, 2, 1);
    VALUE("bool(x), bool(zero), bool(u), bool(nought)", 1, 0, 1, 0);
    VALUE("int(uint(j)), uint(j) >> 30, float(uint(j)) / 1e9, uint(no)", -3, 3, 4.294967, 0);
    VALUE("ivec4(b * 1.5)", 0, 0, 3, -4);
    VALUE("bvec4(n - 7)", 0, 1, 1, 1);
    VALUE("uvec4(bvec2(yes, no), a.zw)", 1, 0, 3, 4);
    VALUE("ivec3(z), bvec2(x).y", 2, 2, 2, 1);
    VALUE("mat2(z)", Z, 0, 0, Z);
    VALUE("mat3(i)[1], mat4(1)[3].w", 0, 7, 0, 1);
    VALUE("mat2(a)", 1, 2, 3, 4);
    VALUE("mat2(b.xyz, i)", -0.5, 0.25, 2, 7);
    VALUE("mat3(a, b, x)[1], mat3(a, b, x)[2].z", 4, -0.5, 0.25, X);
    VALUE("mat2(m4)", 1, 2, 0, 3);
    VALUE("mat4(m2)[1] + mat4(m2)[2] * 10", 3, 5, 10, 0);
    VALUE("mat3(m4)[2], mat4(m3)[3].w", 4, 0, 2, 1);
    VALUE("m3", 2, 0, 1, -1);
    VALUE("mat3x2(m3)[2], mat2x4(m3)[1].zw", 4, 1, 2, 0);
    VALUE("mat2(ivec2(i, j), bvec2(yes, no))", 7, -3, 1, 0);
}

static void add_access(Corpus* corpus)
{
    VALUE("a.wzyx", 4, 3, 2, 1);
    VALUE("a.bg, b.qs", 3, 2, -3, -0.5);
    VALUE("a.xy.yyxy", 2, 2, 1, 2);
    VALUE("(a + b).zx, (n * 2).w, a.wzy.y", 5, 0.5, -2, 3);
    VALUE("a[0], a[k], a[big], a[-big]", 1, 3, 4, 1);
    VALUE("a.wzy[k], (a * b)[k], n[u / 13u], bvec3(no, no, yes)[k]", 2, 6, -7, 1);
    VALUE("m4[k]", 4, 0, 2, 1);
    VALUE("m3[1][2], m3[k][zero], m2[big].y, (m2 * 2)[zero][1]", 2, 4, 5, 4);
    VALUE("a.length(), m3.length(), m3[0].xy.length(), float[5](1, 2, 3, 4, x).length()", 4, 3, 2,
          5);
}

static void add_matrices(Corpus* corpus)
{
    VALUE("m2 * a.xy, a.xy * m2", 1 * 1 + 3 * 2, 2 * 1 + 5 * 2, 1 * 1 + 2 * 2, 1 * 3 + 2 * 5);
    VALUE("m3 * a.xyz, 0", 2 - 2 + 12, 0 + 6 + 3, 1 + 4 + 15, 0);
    VALUE("m4 * a", 1 + 0 + 12 + 20, 2 + 6 + 0 + 24, 0 + 2 + 6 + 28, 1 + 4 + 3 + 4);
    VALUE("a * m4", 1 + 4 + 0 + 4, 0 + 6 + 3 + 8, 4 + 0 + 6 + 4, 5 + 12 + 21 + 4);
    VALUE("m2 * mat2(a)", 1 + 6, 2 + 10, 3 + 12, 6 + 20);
    VALUE("mat2(a) * m2", 1 + 6, 2 + 8, 3 + 15, 6 + 20);
    VALUE("m2 + mat2(a) - 1", 1, 3, 5, 8);
    VALUE("z * m2 * 2", 5, 10, 15, 25);
    VALUE("-m2 / mat2(a)", -1, -1, -1, -1.25);
    VALUE("30 / m2", 30, 15, 10, 6);
    VALUE("mat3x2(a, b.xy) * a.xyz, a.xy * mat2x2(b)", 1 + 6 - 1.5, 2 + 8 + 0.75, 0, -4);
    VALUE("a.xy * mat3x2(a, b.xy), 0", 5, 11, 0, 0);
    VALUE("mat3x2(a, b.xy) * mat2x3(a, b.xy)", 5.5, 10.75, 4 - 1.5 - 0.125, 8 - 2 + 0.0625);
    RUN("vec2 v = a.xy; v *= m2; mat2 m = m2; m *= mat2(a); return vec4(v, m[1]);", 5, 13, 15, 26);
    RUN("mat2 m = m2; m++; m -= 2.0; m *= 3; return vec4(m);", 0, 3, 6, 12);
    RUN("float c = cos(x), s = sin(x); vec4 v = a; v.zx *= mat2(c, s, -s, c); return v;",
        -3 * sin(X) + cos(X), 2, 3 * cos(X) + sin(X), 4);
}

void corpus_add_expressions(Corpus* corpus)
{
    add_literals(corpus);
    add_operators(corpus);
    add_assignments(corpus);
    add_constructors(corpus);
    add_access(corpus);
    add_matrices(corpus);
}
