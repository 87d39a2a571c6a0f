// Works out operations on constants, with the meaning that they have at run time.
#include "nsl/compiler.h"

#include <float.h>
#include <math.h>
#include <string.h>

static const double pi = 3.14159265358979323846;

static double (*const unary_functions[OP_NONE + 1])(double) = {
    [OP_SIN] = sin,     [OP_COS] = cos,     [OP_TAN] = tan,    [OP_ASIN] = asin, [OP_ACOS] = acos,
    [OP_ATAN] = atan,   [OP_SINH] = sinh,   [OP_COSH] = cosh,  [OP_TANH] = tanh, [OP_EXP] = exp,
    [OP_LOG] = log,     [OP_EXP2] = exp2,   [OP_LOG2] = log2,  [OP_SQRT] = sqrt, [OP_ABS] = fabs,
    [OP_FLOOR] = floor, [OP_TRUNC] = trunc, [OP_ROUND] = rint, [OP_CEIL] = ceil,
};

// A double holds every float, int and uint exactly.
static double widen(Scalar value, NslScalar scalar)
{
    if (scalar == NSL_SCALAR_FLOAT)
        return value.f;
    return scalar == NSL_SCALAR_INT ? (double)value.i : (double)value.u;
}

// False if `value` does not fit; NaN stands for "cannot be worked out".
static bool narrow(double value, NslScalar scalar, Scalar* result)
{
    if (scalar == NSL_SCALAR_FLOAT && fabs(value) <= FLT_MAX)
        result->f = (float)value;
    else if (scalar == NSL_SCALAR_INT && value > INT32_MIN - 1.0 && value < INT32_MAX + 1.0)
        result->i = (int32_t)value;
    else if (scalar == NSL_SCALAR_UINT && value > -1 && value < UINT32_MAX + 1.0)
        result->u = (uint32_t)value;
    else if (scalar == NSL_SCALAR_BOOL && !isnan(value))
        result->u = value != 0;
    else
        return false;
    return true;
}

static bool convert(Scalar value, NslScalar from, NslScalar to, Scalar* result)
{
    if (from == NSL_SCALAR_FLOAT || to == NSL_SCALAR_FLOAT || to == NSL_SCALAR_BOOL)
        return narrow(widen(value, from), to, result);
    *result = value;
    return true;
}

// Returns a component as a number. A scalar stands for all components.
static double component(const Expr* expr, uint32_t index)
{
    const Type* type = expr->type;
    return widen(expr->constant->values[type->scalars == 1 ? 0 : index], type->scalar);
}

static double smoothstep(double low, double high, double x)
{
    double t = (x - low) / (high - low);
    t = CLAMP(t, 0, 1);
    return low == high ? NAN : t * t * (3 - 2 * t);
}

static double real_result(Op op, double a, double b, double c)
{
    // clang-format off
    switch (op) {
    case OP_ADD:           return a + b;
    case OP_SUBTRACT:      return a - b;
    case OP_MULTIPLY:      return a * b;
    case OP_DIVIDE:        return b != 0 ? a / b : NAN;
    case OP_NEGATE:        return -a;
    case OP_LESS:          return a < b;
    case OP_LESS_EQUAL:    return a <= b;
    case OP_GREATER:       return a > b;
    case OP_GREATER_EQUAL: return a >= b;
    case OP_EQUAL:         return a == b;
    case OP_NOT_EQUAL:     return a != b;
    case OP_AND:           return a != 0 && b != 0;
    case OP_OR:            return a != 0 || b != 0;
    case OP_NOT:           return a == 0;
    case OP_RADIANS:       return a * pi / 180;
    case OP_DEGREES:       return a * 180 / pi;
    case OP_ATAN2:         return atan2(a, b);
    case OP_POW:           return pow(a, b);
    case OP_INVERSE_SQRT:  return a > 0 ? 1 / sqrt(a) : NAN;
    case OP_SIGN:          return (a > 0) - (a < 0);
    case OP_FRACT:         return a - floor(a);
    case OP_MOD:           return b != 0 ? a - b * floor(a / b) : NAN;
    case OP_MIN:           return MIN(a, b);
    case OP_MAX:           return MAX(a, b);
    case OP_CLAMP:         return CLAMP(a, b, c);
    case OP_MIX:           return a * (1 - c) + b * c;
    case OP_MIX_BOOL:      return c != 0 ? b : a;
    case OP_STEP:          return b >= a;
    case OP_SMOOTHSTEP:    return smoothstep(a, b, c);
    default:               return unary_functions[op] ? unary_functions[op](a) : NAN;
    }
    // clang-format on
}

// The operations in which integers differ from real numbers. False for any other.
static bool integer_result(Op op, int64_t a, int64_t b, Scalar* result)
{
    uint32_t x = (uint32_t)a, y = (uint32_t)b;
    // clang-format off
    switch (op) {
    case OP_ADD:         result->u = x + y; break;
    case OP_SUBTRACT:    result->u = x - y; break;
    case OP_MULTIPLY:    result->u = x * y; break;
    case OP_DIVIDE:      result->u = b ? (uint32_t)(a / b) : x; break;
    case OP_REMAINDER:   result->u = b ? (uint32_t)(a % b) : 0; break;
    case OP_SHIFT_LEFT:  result->u = x << (y & 31); break;
    case OP_SHIFT_RIGHT: result->u = a < 0 ? ~(~x >> (y & 31)) : x >> (y & 31); break;
    case OP_BIT_AND:     result->u = x & y; break;
    case OP_BIT_OR:      result->u = x | y; break;
    case OP_BIT_XOR:     result->u = x ^ y; break;
    case OP_BIT_NOT:     result->u = ~x; break;
    case OP_NEGATE:      result->u = 0 - x; break;
    case OP_ABS:         result->u = a < 0 ? 0 - x : x; break;
    default:             return false;
    }
    // clang-format on
    return true;
}

static bool fold_each(Op op, const Type* type, Expr* const* operands, uint32_t count, Scalar* out)
{
    bool is_integer = type->scalar == NSL_SCALAR_INT || type->scalar == NSL_SCALAR_UINT;
    for (uint32_t i = 0; i < type->scalars; i++) {
        double a = component(operands[0], i);
        double b = count > 1 ? component(operands[1], i) : 0;
        double c = count > 2 ? component(operands[2], i) : 0;
        if (is_integer && integer_result(op, (int64_t)a, (int64_t)b, &out[i]))
            continue;
        if (!narrow(real_result(op, a, b, c), type->scalar, &out[i]))
            return false;
    }
    return true;
}

static bool fold_constructor(const Type* type, Expr* const* operands, uint32_t count, Scalar* out)
{
    const Type* from = operands[0]->type;
    bool resizes = type->kind == TYPE_MATRIX && from->kind == TYPE_MATRIX;
    if (type->kind == TYPE_MATRIX && count == 1 && (resizes || from->kind == TYPE_SCALAR)) {
        uint32_t height = type->element->length;
        for (uint32_t i = 0; i < type->scalars; i++) {
            uint32_t column = i / height, row = i % height;
            if (resizes && column < from->length && row < from->element->length)
                out[i] = operands[0]->constant->values[column * from->element->length + row];
            else if (column == row)
                out[i].f = resizes ? 1 : (float)component(operands[0], 0);
        }
        return true;
    }

    uint32_t filled = 0;
    for (uint32_t i = 0; i < count; i++) {
        const Expr* operand = operands[i];
        for (uint32_t j = 0; j < operand->type->scalars && filled < type->scalars; j++) {
            if (!convert(operand->constant->values[j], operand->type->scalar, type->scalar,
                         &out[filled++]))
                return false;
        }
    }
    while (filled < type->scalars)
        out[filled++] = out[0];
    return true;
}

// A vector on the left is one row, and on the right one column.
static bool fold_product(const Type* type, const Expr* left, const Expr* right, Scalar* out)
{
    uint32_t inner = left->type->length;
    uint32_t height = left->type->scalars / inner;
    for (uint32_t i = 0; i < type->scalars; i++) {
        double sum = 0;
        for (uint32_t k = 0; k < inner; k++)
            sum +=
                component(left, k * height + i % height) * component(right, i / height * inner + k);
        if (!narrow(sum, NSL_SCALAR_FLOAT, &out[i]))
            return false;
    }
    return true;
}

// Returns component `i` of an operation on whole vectors.
static double geometric_result(Op op, const Expr* a, const Expr* b, uint32_t i)
{
    if (op == OP_CROSS) {
        uint32_t j = (i + 1) % 3, k = (i + 2) % 3;
        return component(a, j) * component(b, k) - component(a, k) * component(b, j);
    }
    double sum = 0;
    for (uint32_t k = 0; k < a->type->length; k++) {
        double x = component(a, k), y = component(b, k);
        sum += op == OP_DISTANCE ? (x - y) * (x - y) : x * y;
    }
    if (op == OP_NORMALIZE)
        return sum > 0 ? component(a, i) / sqrt(sum) : NAN;
    if (op == OP_ANY || op == OP_ALL)
        return sum >= (op == OP_ANY ? 1 : a->type->length);
    return op == OP_DOT ? sum : sqrt(sum);
}

static bool are_same(const Type* type, const Scalar* a, const Scalar* b)
{
    if (type->kind == TYPE_SCALAR)
        return widen(*a, type->scalar) == widen(*b, type->scalar);
    for (uint32_t i = 0; i < type->length; i++) {
        uint32_t first = type_first_scalar(type, i);
        if (!are_same(type_of_part(type, i), a + first, b + first))
            return false;
    }
    return true;
}

static bool fold(Op op, const Type* type, Expr* const* operands, uint32_t count, Scalar* out)
{
    const Expr* first = operands[0];
    const Expr* last = operands[count - 1];
    switch (op) {
    case OP_COMPOSE:
        for (uint32_t i = 0; i < count; out += operands[i++]->type->scalars)
            memcpy(out, operands[i]->constant->values, operands[i]->type->scalars * sizeof *out);
        return true;
    case OP_SELECT:
        memcpy(out, operands[first->constant->values->u ? 1 : 2]->constant->values,
               type->scalars * sizeof *out);
        return true;
    case OP_BITCAST:
        for (uint32_t i = 0; i < type->scalars; i++) {
            out[i] = first->constant->values[i];
            if (type->scalar == NSL_SCALAR_FLOAT && !isfinite(out[i].f))
                return false;
        }
        return true;
    case OP_CONSTRUCT:
    case OP_CONVERT:
    case OP_SPLAT:
        return fold_constructor(type, operands, count, out);
    case OP_PRODUCT:
        return fold_product(type, first, last, out);
    case OP_TRANSPOSE:
        for (uint32_t i = 0, height = first->type->length; i < type->scalars; i++)
            out[i] = first->constant->values[i % height * type->length + i / height];
        return true;
    case OP_SAME:
        out->u = are_same(first->type, first->constant->values, last->constant->values);
        return true;
    case OP_LENGTH:
    case OP_DISTANCE:
    case OP_DOT:
    case OP_CROSS:
    case OP_NORMALIZE:
    case OP_ANY:
    case OP_ALL:
        for (uint32_t i = 0; i < type->scalars; i++) {
            if (!narrow(geometric_result(op, first, last, i), type->scalar, &out[i]))
                return false;
        }
        return true;
    case OP_OUTER_PRODUCT:
    case OP_NONE:
        return false;
    default:
        return fold_each(op, type, operands, count, out);
    }
}

Expr* nsl_fold(Compiler* compiler, Op op, Type* type, Location where, Expr* const* operands,
               uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (operands[i]->kind != EXPR_CONSTANT)
            return NULL;
    }
    // Comparing makes little out of much, so its work is counted as if it were memory.
    if (op == OP_SAME)
        nsl_count_memory(compiler, operands[0]->type->scalars * sizeof(Scalar));
    Scalar* values = nsl_alloc(compiler, type->scalars * sizeof *values);
    return fold(op, type, operands, count, values) ? nsl_constant(compiler, type, values, where)
                                                   : NULL;
}
