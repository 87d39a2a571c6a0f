// The corpus: the built-in functions. corpus.c has the inputs.
#include "corpus.h"

#include <math.h>

// The four results of a C function on b, and on the other inputs that suit a function's range.
#define ON_B(function) function(-0.5), function(0.25), function(2.0), function(-3.0)
#define ON_A(function) function(1), function(2), function(3), function(4)
#define ON_SMALL_B(function) function(-0.125), function(0.0625), function(0.5), function(-0.75)

static const double pi = 3.14159265358979323846;

static double smooth(double low, double high, double x)
{
    double t = fmin(fmax((x - low) / (high - low), 0), 1);
    return t * t * (3 - 2 * t);
}

static void add_transcendentals(Corpus* corpus)
{
    VALUE("radians(a.xy * 90), degrees(x), radians(180)", pi / 2, pi, X * 180 / pi, pi);
    VALUE("sin(b)", ON_B(sin));
    VALUE("cos(b)", ON_B(cos));
    VALUE("tan(b / 4)", ON_SMALL_B(tan));
    VALUE("asin(b / 4)", ON_SMALL_B(asin));
    VALUE("acos(b / 4)", ON_SMALL_B(acos));
    VALUE("atan(b)", ON_B(atan));
    VALUE("atan(b, b.wxyx)", atan2(-0.5, -3), atan2(0.25, -0.5), atan2(2, 0.25), atan2(-3, -0.5));
    VALUE("sinh(b)", ON_B(sinh));
    VALUE("cosh(b)", ON_B(cosh));
    VALUE("tanh(b)", ON_B(tanh));
    VALUE("tanh(z * 100), tanh(y * 100), sin(1), atan(x, 1)", 1, -1, sin(1), atan(X));
    VALUE("asinh(b)", ON_B(asinh));
    VALUE("acosh(a + 1)", acosh(2), acosh(3), acosh(4), acosh(5));
    VALUE("atanh(b / 4)", ON_SMALL_B(atanh));
    VALUE("pow(a, b)", 1, pow(2, 0.25), 9, pow(4, -3));
    VALUE("exp(b)", ON_B(exp));
    VALUE("log(a)", ON_A(log));
    VALUE("exp2(b)", ON_B(exp2));
    VALUE("log2(a)", ON_A(log2));
    VALUE("sqrt(a)", ON_A(sqrt));
    VALUE("inversesqrt(a.yzw), pow(z, 2)", 1 / sqrt(2), 1 / sqrt(3), 0.5, Z * Z);
}

static void add_common(Corpus* corpus)
{
    VALUE("abs(b)", ON_B(fabs));
    VALUE("abs(n)", 7, 7, 12, 1);
    VALUE("sign(b.xy), sign(nought), sign(y) / 2", -1, 1, 0, -0.5);
    VALUE("sign(n - 7)", 0, -1, 1, -1);
    VALUE("floor(b)", ON_B(floor));
    VALUE("ceil(b)", ON_B(ceil));
    VALUE("trunc(b * 1.3)", 0, 0, 2, -3);
    VALUE("round(a - 0.5)", 0, 2, 2, 4);
    VALUE("roundEven(z), roundEven(-z), roundEven(y), round(x)", 2, -2, -2, 0);
    VALUE("fract(b.xy), fract(y), fract(z)", 0.5, 0.25, Y + 2, 0.5);
    VALUE("mod(z, 1), mod(y, 1.0), mod(z, -1.0), mod(y, -1.0)", 0.5, Y + 2, -0.5, Y + 1);
    VALUE("mod(b, 0.75)", 0.25, 0.25, 0.5, 0);
    VALUE("mod(b - 4, a)", 0.5, 0.25, 1, 1);
    RUN("vec4 v; v.xy = modf(vec2(y, z), v.zw); return v;", Y + 1, 0.5, -1, 2);
    VALUE("min(a, b)", -0.5, 0.25, 2, -3);
    VALUE("max(b, 0)", 0, 0.25, 2, 0);
    VALUE("min(i, j), max(n.xy, 0), min(u, uint(j))", -3, 7, 0, 13);
    VALUE("clamp(b, 0, 1)", 0, 0.25, 1, 0);
    VALUE("clamp(n, ivec4(0, -2, 0, 0), ivec4(5))", 5, -2, 5, 0);
    VALUE("clamp(u, 1, 9), clamp(2, x, 1), max(1, x), max(uvec2(u), 20).x", 9, 1, 1, 20);
    VALUE("mix(a, b, 0.25)", 0.625, 1.5625, 2.75, 2.25);
    VALUE("mix(a, a * 3, b)", 0, 3, 15, -20);
    VALUE("mix(a, b, bvec4(yes, no, no, yes))", -0.5, 2, 3, -3);
    VALUE("mix(x, y, yes), mix(x, y, no), mix(0, 10, x), step(0, x)", Y, X, 3, 1);
    VALUE("step(2.0, a)", 0, 1, 1, 1);
    VALUE("step(b, vec4(0.25))", 1, 1, 0, 1);
    VALUE("smoothstep(0, 3, a)", smooth(0, 3, 1), smooth(0, 3, 2), 1, 1);
    VALUE("smoothstep(1.0, 0.0, x), smoothstep(b.xy, a.xy, vec2(x)), smoothstep(0, 1, y)",
          smooth(1, 0, X), smooth(-0.5, 1, X), smooth(0.25, 2, X), 0);
}

static void add_bits(Corpus* corpus)
{
    VALUE("floatBitsToInt(z) >> 20, floatBitsToUint(-z) >> 20, floatBitsToInt(a.xy) >> 23", 0x402,
          0xC02, 127, 128);
    VALUE("intBitsToFloat(0x40200000 + zero), uintBitsToFloat(uvec3(127, 128, 129 + zero) << 23)",
          Z, 1, 2, 4);
    RUN("vec4 v = uintBitsToFloat(uvec4(0x7FC00000, 0x7F800000, 0xFF800000, 0) + uint(zero));"
        "return vec4(isnan(v)) + 2 * vec4(isinf(v)) + 4 * float(isnan(v.x)) + 8 * float(isnan(x));",
        5, 6, 6, 4);
    RUN("uint p = packUnorm2x16(vec2(0.25, z)); return vec4(p & 0xFFFFu, p >> 16, "
        "unpackUnorm2x16(p));",
        16384, 65535, 0.25, 1);
    RUN("uint p = packSnorm2x16(vec2(y, 0.25)); return vec4(p & 0xFFFFu, p >> 16, "
        "unpackSnorm2x16(p));",
        0x8001, 8192, -1, 0.25);
    RUN("uint p = packHalf2x16(vec2(z, y)); return vec4(p & 0xFFFFu, p >> 16, unpackHalf2x16(p));",
        0x4100, 0xBECD, Z, Y);
    RUN("uint p = packHalf2x16(vec2(3.0 / 16777216.0, z * 1e6)); vec2 v = unpackHalf2x16(p);"
        "return vec4(p & 0xFFFFu, p >> 16, v.x * 16777216.0, isinf(v.y));",
        3, 0x7C00, 3, 1);
}

static void add_geometry(Corpus* corpus)
{
    VALUE("length(a), length(a.zw), length(y), distance(x, y)", sqrt(30), 5, -Y, X - Y);
    VALUE("distance(a.xy, b.zw), dot(a, b), dot(x, y), normalize(y)", sqrt(26), -6, X * Y, -1);
    VALUE("cross(a.xyz, b.xyz), 0", 2 * 2 - 3 * 0.25, 3 * -0.5 - 2, 0.25 + 1, 0);
    VALUE("normalize(a)", 1 / sqrt(30), 2 / sqrt(30), 3 / sqrt(30), 4 / sqrt(30));
    VALUE("faceforward(a.xy, a.zw, b.zw), faceforward(a.xy, a.zw, a.xy)", 1, 2, -1, -2);
    VALUE("reflect(a.xyz, vec3(0, 1, 0)), reflect(x, 1.0)", 1, -2, 3, -X);
    VALUE("refract(vec2(0.6, -0.8), vec2(0, 1), x), refract(vec2(0.6, -0.8), vec2(0, 1), z)",
          0.6 * X, -sqrt(1 - 0.36 * X * X), 0, 0);
    VALUE("refract(-1.0, 1.0, x), faceforward(x, y, z), 0, 0", -1, X, 0, 0);
    VALUE("matrixCompMult(m2, mat2(a))", 1, 4, 9, 20);
    VALUE("outerProduct(a.xy, b.zw)", 2, 4, -3, -6);
    VALUE("outerProduct(a.xyz, b.zw)[1], outerProduct(a.xyz, b.zw).length()", -3, -6, -9, 2);
    VALUE("transpose(m4)[1]", 2, 3, 0, 6);
    VALUE("transpose(mat3x2(a, b.xy))[1], 0", 2, 4, 0.25, 0);
    VALUE("determinant(m2), determinant(m3), determinant(mat4(m3) * 2), 0", -1, 13, 13 * 16, 0);
    VALUE("inverse(m2)", -5, 2, 3, -1);
    VALUE("inverse(m3) * (m3 * a.xyz), 0", 1, 2, 3, 0);
    VALUE("inverse(m4) * (m4 * b)", -0.5, 0.25, 2, -3);
    VALUE("lessThan(a, a.wzzx)", 1, 1, 0, 0);
    VALUE("lessThanEqual(n, ivec4(7, -8, 13, -1))", 1, 0, 1, 1);
    VALUE("greaterThan(uvec4(n), uvec4(u))", 0, 1, 0, 1);
    VALUE("greaterThanEqual(b, vec4(0.25))", 0, 1, 1, 0);
    VALUE("equal(a.xy, b.zz), equal(bvec2(yes, no), bvec2(no))", 0, 1, 0, 1);
    VALUE("notEqual(n.xy, ivec2(i)), not(bvec2(yes, no))", 0, 1, 0, 1);
    VALUE("any(bvec3(no, no, yes)), any(bvec2(no)), all(bvec4(yes)), all(bvec2(yes, no))", 1, 0, 1,
          0);
}

// A texel times 25.5 is its column, row, level and face. Sampling is nearest.
static void add_textures(Corpus* corpus)
{
    VALUE("dFdx(FRAGCOORD.x * z), dFdy(FRAGCOORD.y * z), dFdx(FRAGCOORD.yx)", Z, Z, 0, 1);
    VALUE("fwidth(FRAGCOORD.x * y + FRAGCOORD.y), fwidth(x), dFdy(FRAGCOORD.xy)", 1 - Y, 0, 0, 1);
    VALUE("texture(image, vec2(0.625, 0.75)) * 25.5", 2, 1, 0, 0);
    VALUE("texture2D(image, vec2(0.375, 0.25)) * 25.5 + texture(white, a.xy)", 2, 1, 1, 1);
    VALUE(
        "texture(image, FRAGCOORD.xy).z * 25.5, texture(image, FRAGCOORD.xy, -8.0).z * 25.5, 0, 0",
        2, 0, 0, 0);
    VALUE("textureLod(image, vec2(0.75, 0.5), 1) * 25.5", 1, 0, 1, 0);
    VALUE("textureGrad(image, vec2(0.5), vec2(1, 0), vec2(0, 2)) * 25.5", 0, 0, 2, 0);
    VALUE("textureProj(image, vec3(1.75, 1.5, 2)) * 25.5", 3, 1, 0, 0);
    VALUE("textureProj(image, vec4(0.75, 1.5, 9, 2)) * 25.5", 1, 1, 0, 0);
    VALUE("textureOffset(image, vec2(0.125, 0.25), ivec2(2, 1)) * 25.5", 2, 1, 0, 0);
    VALUE("textureLodOffset(image, vec2(0.25, 0.5), 1.0, ivec2(1, 0)) * 25.5", 1, 0, 1, 0);
    VALUE("textureSize(image, 0), textureSize(image, k - 1)", 4, 2, 2, 1);
    VALUE("texelFetch(image, ivec2(3, 1), 0) * 25.5", 3, 1, 0, 0);
    VALUE("texelFetch(image, ivec2(big, -big), 1) * 25.5", 1, 0, 1, 0);
    VALUE("texelFetchOffset(image, ivec2(3, 0), 0, ivec2(-1, 1)) * 25.5", 2, 1, 0, 0);
    VALUE("vec4(texture(sky, vec3(-1, 0, 0)).w, textureCube(sky, vec3(0, 1, 0)).w,"
          "textureLod(sky, vec3(0, -1, 0), 0).w, texture(sky, vec3(0, 0, -1), 1.0).w) * 25.5",
          1, 2, 3, 5);
    VALUE("textureGrad(sky, vec3(0, 0, 1), vec3(0), vec3(0)).w * 25.5, textureSize(sky, 0), 0", 4,
          1, 1, 0);
    RUN("vec4 sum = vec4(0);"
        "for (int c = 0; c < int(FRAGCOORD.y) + k; c++)"
        "    if (FRAGCOORD.x > 0.0) sum += texture(white, a.xy); else break;"
        "return sum;",
        2, 2, 2, 2);
    WITH("vec4 corner(sampler2D t) { return texture(t, vec2(0.875, 0.75)); }"
         "vec4 corner(samplerCube t) { return texture(t, vec3(0, 0, 1)); }"
         "vec4 both(sampler2D s, sampler2D t) { return corner(s) * 25.5 + corner(t); }",
         "return both(image, white) + corner(sky) * 25.5;", 4, 2, 1, 5);
}

void corpus_add_builtins(Corpus* corpus)
{
    add_transcendentals(corpus);
    add_common(corpus);
    add_bits(corpus);
    add_geometry(corpus);
    add_textures(corpus);
}
