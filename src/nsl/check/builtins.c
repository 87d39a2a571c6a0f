// The built-in functions (GLSL ES 3.00, chapter 8).
//
// A signature is the result and then the parameters, each as two letters and a space. The first is
// the scalar: f, i, u or b; n for any number; a for any of the four; s for a sampler; o for a float
// that is written; m for a square matrix of the size that follows. The second is the shape:
//
//   1 to 4  that many components          N  1 to 4, the same throughout
//   V, W    2 to 4, each the same         S  like N, but a scalar will do
//   M       W columns of V rows           T  V columns of W rows
//   Q       a square matrix               D, C  a sampler's 2D or cube
//
// The first overload that fits is taken. One with a body is compiled like the user's functions,
// where T is its result type; that is how a function comes to mean the same on every target. A body
// may call only overloads that have none, and those whose names begin with '_' are for bodies
// alone.
#include "nsl/check/check.h"

#include <string.h>

// The rows of the inverse are cross products of columns (Lengyel, "Foundations of Game Engine
// Development", volume 1, section 1.7.5).
static const char inverse3[] = "vec3 r = cross(a[0], a[1]);"
                               "return transpose(T(cross(a[1], a[2]), cross(a[2], a[0]), r))"
                               "    / dot(r, a[2]);";
static const char inverse4[] =
    "vec3 p = a[0].xyz, q = a[1].xyz, r = a[2].xyz, s = a[3].xyz;"
    "vec3 pq = cross(p, q), rs = cross(r, s);"
    "vec3 u = p * a[1].w - q * a[0].w, v = r * a[3].w - s * a[2].w;"
    "return transpose(T(cross(q, v) + rs * a[1].w, -dot(q, rs),"
    "                   cross(v, p) - rs * a[0].w, dot(p, rs),"
    "                   cross(s, u) + pq * a[3].w, -dot(s, pq),"
    "                   cross(u, r) - pq * a[2].w, dot(r, pq))) / (dot(pq, v) + dot(rs, u));";

static const char pack_half[] =
    "uvec2 bits = floatBitsToUint(a);"
    "vec2 size = min(abs(a), 65536.0);"
    "uvec2 wide = floatBitsToUint(size) - 0x38000000u;"
    "vec2 normal = vec2((wide + 0xFFFu + (wide >> 13 & 1u)) >> 13);"
    "vec2 tiny = roundEven(size * 16777216.0);"
    "uvec2 h = uvec2(mix(normal, tiny, lessThan(size, vec2(1.0 / 16384.0))));"
    "h |= uvec2(greaterThan(bits & 0x7FFFFFFFu, uvec2(0x7F800000u))) * 0x7E00u;"
    "h |= bits >> 16 & 0x8000u;"
    "return h.x | h.y << 16;";
static const char unpack_half[] =
    "uvec2 h = uvec2(a & 0x7FFFu, a >> 16 & 0x7FFFu);"
    "uvec2 bias = (1u + uvec2(greaterThanEqual(h, uvec2(0x7C00u)))) * 0x38000000u;"
    "vec2 size = mix(uintBitsToFloat((h << 13) + bias), vec2(h) / 16777216.0,"
    "                lessThan(h, uvec2(0x400u)));"
    "return uintBitsToFloat(floatBitsToUint(size) | uvec2(a << 16, a) & 0x80000000u);";

static const Builtin builtins[] = {
    {"radians", "fN fN", OP_RADIANS},
    {"degrees", "fN fN", OP_DEGREES},
    {"sin", "fN fN", OP_SIN},
    {"cos", "fN fN", OP_COS},
    {"tan", "fN fN", OP_TAN},
    {"asin", "fN fN", OP_ASIN},
    {"acos", "fN fN", OP_ACOS},
    {"atan", "fN fN", OP_ATAN},
    {"atan", "fN fN fN", OP_ATAN2},
    {"sinh", "fN fN", OP_SINH},
    {"cosh", "fN fN", OP_COSH},
    // Some drivers divide one exponential by another, which gives NaN once they overflow.
    {"tanh", "fN fN", OP_TANH, "return _tanh(clamp(a, -10.0, 10.0));"},
    {"_tanh", "fN fN", OP_TANH},
    {"asinh", "fN fN", OP_NONE, "return sign(a) * log(abs(a) + sqrt(a * a + 1.0));"},
    {"acosh", "fN fN", OP_NONE, "return log(a + sqrt(a * a - 1.0));"},
    {"atanh", "fN fN", OP_NONE, "return 0.5 * log((1.0 + a) / (1.0 - a));"},

    {"pow", "fN fN fN", OP_POW},
    {"exp", "fN fN", OP_EXP},
    {"log", "fN fN", OP_LOG},
    {"exp2", "fN fN", OP_EXP2},
    {"log2", "fN fN", OP_LOG2},
    {"sqrt", "fN fN", OP_SQRT},
    {"inversesqrt", "fN fN", OP_INVERSE_SQRT},

    {"abs", "iN iN", OP_ABS},
    {"abs", "fN fN", OP_ABS},
    {"sign", "iN iN", OP_SIGN, "return clamp(a, -1, 1);"},
    {"sign", "fN fN", OP_SIGN},
    {"floor", "fN fN", OP_FLOOR},
    {"trunc", "fN fN", OP_TRUNC},
    {"round", "fN fN", OP_ROUND},
    {"roundEven", "fN fN", OP_ROUND},
    {"ceil", "fN fN", OP_CEIL},
    {"fract", "fN fN", OP_FRACT},
    {"mod", "fN fN fS", OP_MOD, "return a - b * floor(a / b);"},
    {"modf", "fN fN oN", OP_NONE, "b = trunc(a); return a - b;"},
    {"min", "nN nN nS", OP_MIN},
    {"max", "nN nN nS", OP_MAX},
    {"clamp", "nN nN nS nS", OP_CLAMP},
    {"mix", "fN fN fN fS", OP_MIX},
    {"mix", "f1 f1 f1 b1", OP_MIX_BOOL, "return c ? b : a;"},
    {"mix", "fV fV fV bV", OP_MIX_BOOL},
    {"step", "fN fS fN", OP_STEP},
    // Falling edges are common, and undefined or refused by the targets' own functions.
    {"smoothstep", "fN fS fS fN", OP_SMOOTHSTEP,
     "T t = clamp((c - a) / (b - a), 0.0, 1.0); return t * t * (3.0 - 2.0 * t);"},
    // Optimisers assume that there are no such numbers, so look at the bits.
    {"isnan", "b1 f1", OP_NONE, "return (floatBitsToInt(a) & 0x7FFFFFFF) > 0x7F800000;"},
    {"isnan", "bV fV", OP_NONE,
     "return T(max(floatBitsToInt(a) & 0x7FFFFFFF, 0x7F800000) - 0x7F800000);"},
    {"isinf", "b1 f1", OP_NONE, "return (floatBitsToInt(a) & 0x7FFFFFFF) == 0x7F800000;"},
    {"isinf", "bV fV", OP_NONE, "return not(T((floatBitsToInt(a) & 0x7FFFFFFF) - 0x7F800000));"},
    {"floatBitsToInt", "iN fN", OP_BITCAST},
    {"floatBitsToUint", "uN fN", OP_BITCAST},
    {"intBitsToFloat", "fN iN", OP_BITCAST},
    {"uintBitsToFloat", "fN uN", OP_BITCAST},

    {"packSnorm2x16", "u1 f2", OP_NONE,
     "ivec2 n = ivec2(round(clamp(a, -1.0, 1.0) * 32767.0));"
     "return uint(n.x) & 0xFFFFu | uint(n.y) << 16;"},
    {"unpackSnorm2x16", "f2 u1", OP_NONE,
     "return max(T(ivec2(a << 16, a) >> 16) / 32767.0, -1.0);"},
    {"packUnorm2x16", "u1 f2", OP_NONE,
     "uvec2 n = uvec2(round(clamp(a, 0.0, 1.0) * 65535.0)); return n.x | n.y << 16;"},
    {"unpackUnorm2x16", "f2 u1", OP_NONE, "return T(a & 0xFFFFu, a >> 16) / 65535.0;"},
    {"packHalf2x16", "u1 f2", OP_NONE, pack_half},
    {"unpackHalf2x16", "f2 u1", OP_NONE, unpack_half},

    {"length", "f1 f1", OP_ABS},
    {"length", "f1 fV", OP_LENGTH},
    {"distance", "f1 f1 f1", OP_DISTANCE, "return abs(a - b);"},
    {"distance", "f1 fV fV", OP_DISTANCE},
    {"dot", "f1 f1 f1", OP_MULTIPLY},
    {"dot", "f1 fV fV", OP_DOT},
    {"cross", "f3 f3 f3", OP_CROSS},
    {"normalize", "f1 f1", OP_SIGN},
    {"normalize", "fV fV", OP_NORMALIZE},
    {"faceforward", "fN fN fN fN", OP_NONE, "return dot(c, b) < 0.0 ? a : -a;"},
    {"reflect", "f1 f1 f1", OP_NONE, "return a - 2.0 * b * a * b;"},
    {"reflect", "fV fV fV", OP_REFLECT},
    {"refract", "f1 f1 f1 f1", OP_NONE, "return refract(vec2(a, 0.0), vec2(b, 0.0), c).x;"},
    {"refract", "fV fV fV f1", OP_REFRACT},

    {"matrixCompMult", "fM fM fM", OP_MULTIPLY},
    {"outerProduct", "fM fV fW", OP_OUTER_PRODUCT},
    {"transpose", "fT fM", OP_TRANSPOSE},
    {"determinant", "f1 fQ", OP_DETERMINANT},
    {"inverse", "m2 m2", OP_NONE, "return T(a[1].y, -a[0].y, -a[1].x, a[0].x) / determinant(a);"},
    {"inverse", "m3 m3", OP_NONE, inverse3},
    {"inverse", "m4 m4", OP_NONE, inverse4},

    {"lessThan", "bV nV nV", OP_LESS},
    {"lessThanEqual", "bV nV nV", OP_LESS_EQUAL},
    {"greaterThan", "bV nV nV", OP_GREATER},
    {"greaterThanEqual", "bV nV nV", OP_GREATER_EQUAL},
    {"equal", "bV aV aV", OP_EQUAL},
    {"notEqual", "bV aV aV", OP_NOT_EQUAL},
    {"any", "b1 bV", OP_ANY},
    {"all", "b1 bV", OP_ALL},
    {"not", "bV bV", OP_NOT},

    {"dFdx", "fN fN", OP_DFDX},
    {"dFdy", "fN fN", OP_DFDY},
    {"fwidth", "fN fN", OP_FWIDTH},

    {"texture", "f4 sD f2", OP_TEXTURE},
    {"texture", "f4 sC f3", OP_TEXTURE},
    {"texture", "f4 sD f2 f1", OP_TEXTURE_BIAS},
    {"texture", "f4 sC f3 f1", OP_TEXTURE_BIAS},
    {"texture2D", "f4 sD f2", OP_TEXTURE},
    {"texture2D", "f4 sD f2 f1", OP_TEXTURE_BIAS},
    {"textureCube", "f4 sC f3", OP_TEXTURE},
    {"textureCube", "f4 sC f3 f1", OP_TEXTURE_BIAS},
    {"textureLod", "f4 sD f2 f1", OP_TEXTURE_LOD},
    {"textureLod", "f4 sC f3 f1", OP_TEXTURE_LOD},
    {"textureGrad", "f4 sD f2 f2 f2", OP_TEXTURE_GRAD},
    {"textureGrad", "f4 sC f3 f3 f3", OP_TEXTURE_GRAD},
    {"textureSize", "i2 sD i1", OP_TEXTURE_SIZE},
    {"textureSize", "i2 sC i1", OP_TEXTURE_SIZE},
    {"textureProj", "f4 sD f3", OP_NONE, "return texture(a, b.xy / b.z);"},
    {"textureProj", "f4 sD f4", OP_NONE, "return texture(a, b.xy / b.w);"},
    {"textureOffset", "f4 sD f2 i2", OP_NONE,
     "return texture(a, b + vec2(c) / vec2(textureSize(a, 0)));"},
    {"textureLodOffset", "f4 sD f2 f1 i2", OP_NONE,
     "return textureLod(a, b + vec2(d) / vec2(textureSize(a, int(c))), c);"},
    {"texelFetch", "f4 sD i2 i1", OP_NONE,
     "return _fetch(a, clamp(b, ivec2(0), textureSize(a, c) - 1), c);"},
    {"texelFetchOffset", "f4 sD i2 i1 i2", OP_NONE,
     "return _fetch(a, clamp(b + d, ivec2(0), textureSize(a, c) - 1), c);"},
    {"_fetch", "f4 sD i2 i1", OP_TEXEL_FETCH},

    // The sRGB curve of IEC 61966-2-1. A variant needs it whether or not <color.nsl> is included.
    {"nsl_to_linear", "f3 f3", OP_NONE,
     "T curve = pow(max(a + 0.055, 0.0) / 1.055, T(2.4));"
     "return mix(a / 12.92, curve, step(0.04045, a));"},
};

void nsl_declare_builtins(Compiler* compiler)
{
    for (size_t i = COUNT_OF(builtins); i-- > 0;) {
        if (builtins[i].name[0] != '_' || compiler->in_library)
            nsl_name(compiler, builtins[i].name)->builtin = &builtins[i];
    }
}

const Builtin* nsl_next_overload(const Builtin* builtin)
{
    const Builtin* next = builtin + 1;
    return next < builtins + COUNT_OF(builtins) && !strcmp(next->name, builtin->name) ? next : NULL;
}
