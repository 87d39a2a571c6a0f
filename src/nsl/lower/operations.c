// Rewrites operations into those that every target has, and defines the ones that some leave open.
#include "nsl/lower/lower.h"

static Expr* spread(Lowering* lowering, Expr* value, uint32_t length)
{
    if (value->type->length == length)
        return value;
    Type* type = nsl_vector_type(lowering->compiler, value->type->scalar, length);
    return nsl_apply1(lowering, OP_SPLAT, type, value);
}

// Returns 1 in each component of `value` that is `number`, and 0 in the others.
static Expr* count_equal(Lowering* lowering, Expr* value, uint32_t number)
{
    Expr* equal =
        nsl_compare(lowering, OP_EQUAL, value, nsl_integer(lowering, value->type, number));
    return nsl_convert(lowering, equal, value->type->scalar);
}

static bool is_safe_divisor(const Expr* divisor)
{
    bool is_safe = divisor->kind == EXPR_CONSTANT;
    for (uint32_t i = 0; is_safe && i < divisor->type->length; i++)
        is_safe = divisor->constant->values[i].i != 0 && divisor->constant->values[i].i != -1;
    return is_safe;
}

// Follows WGSL, the one target that defines it all: where the quotient does not exist the divisor
// becomes 1, and a remainder has the sign of the dividend.
static Expr* divide_integers(Lowering* lowering, Op op, Expr* dividend, Expr* divisor)
{
    Type* type = dividend->type;
    bool is_signed = type->scalar == NSL_SCALAR_INT;
    dividend = nsl_share(lowering, dividend);
    if (!is_safe_divisor(divisor)) {
        divisor = nsl_share(lowering, divisor);
        Expr* correction = count_equal(lowering, divisor, 0);
        if (is_signed) {
            Expr* is_least = count_equal(lowering, dividend, 0x80000000);
            Expr* overflows = nsl_apply2(lowering, OP_BIT_AND, type, is_least,
                                         count_equal(lowering, divisor, UINT32_MAX));
            Expr* two = nsl_integer(lowering, type, 2);
            correction = nsl_apply2(lowering, OP_ADD, type, correction,
                                    nsl_apply2(lowering, OP_MULTIPLY, type, overflows, two));
        }
        divisor = nsl_share(lowering, nsl_apply2(lowering, OP_ADD, type, divisor, correction));
    }
    if (op == OP_DIVIDE || !is_signed)
        return nsl_apply2(lowering, op, type, dividend, divisor);

    Expr* quotient = nsl_apply2(lowering, OP_DIVIDE, type, dividend, divisor);
    return nsl_apply2(lowering, OP_SUBTRACT, type, dividend,
                      nsl_apply2(lowering, OP_MULTIPLY, type, quotient, divisor));
}

static Expr* shift(Lowering* lowering, Op op, Expr* value, Expr* bits)
{
    bits = nsl_convert(lowering, bits, NSL_SCALAR_UINT);
    bits =
        nsl_apply2(lowering, OP_BIT_AND, bits->type, bits, nsl_integer(lowering, bits->type, 31));
    return nsl_apply2(lowering, op, value->type, value,
                      spread(lowering, bits, value->type->length));
}

static Expr* each_column(Lowering* lowering, Op op, Type* type, Expr** operands, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        operands[i] = nsl_share(lowering, operands[i]);

    Expr* columns[4];
    for (uint32_t column = 0; column < type->length; column++) {
        Expr* parts[] = {operands[0], operands[count - 1]};
        for (uint32_t i = 0; i < COUNT_OF(parts); i++) {
            if (parts[i]->type == type || (op == OP_OUTER_PRODUCT && i == 1))
                parts[i] = nsl_part(lowering->compiler, parts[i], column);
            parts[i] = spread(lowering, parts[i], type->element->length);
        }
        columns[column] = nsl_apply(lowering, op == OP_OUTER_PRODUCT ? OP_MULTIPLY : op,
                                    type->element, parts, count);
    }
    return nsl_compose(lowering, type, columns, type->length);
}

static Expr* are_same(Lowering* lowering, Expr* left, Expr* right)
{
    Compiler* compiler = lowering->compiler;
    Type* boolean = nsl_scalar_type(compiler, NSL_SCALAR_BOOL);
    if (type_is_scalar_or_vector(left->type)) {
        Expr* equal = nsl_compare(lowering, OP_EQUAL, left, right);
        return equal->type == boolean ? equal : nsl_apply1(lowering, OP_ALL, boolean, equal);
    }

    left = nsl_share(lowering, left);
    right = nsl_share(lowering, right);
    Expr* all = NULL;
    for (uint32_t i = 0; i < left->type->length; i++) {
        Expr* same = are_same(lowering, nsl_part(compiler, left, i), nsl_part(compiler, right, i));
        all = all ? nsl_apply2(lowering, OP_AND, boolean, all, same) : same;
    }
    return all;
}

// A matrix from a scalar, which is its diagonal, or from another matrix, laid over the identity.
static Expr* construct_from_one(Lowering* lowering, Type* type, Expr* source)
{
    Compiler* compiler = lowering->compiler;
    Type* scalar = type->element->element;
    const Type* from = source->type;
    bool resizes = from->kind == TYPE_MATRIX;
    source =
        nsl_share(lowering, resizes ? source : nsl_convert(lowering, source, NSL_SCALAR_FLOAT));
    Expr* diagonal =
        resizes ? nsl_filled(compiler, scalar, (Scalar){.f = 1}, lowering->where) : source;

    Expr* columns[4];
    uint32_t height = type->element->length;
    for (uint32_t column = 0; column < type->length; column++) {
        Expr* parts[4];
        uint32_t count = 0;
        uint32_t row = resizes && column < from->length ? MIN(height, from->element->length) : 0;
        if (row > 0) {
            parts[count++] = nsl_swizzle(compiler, nsl_part(compiler, source, column),
                                         (const uint8_t[]){0, 1, 2, 3}, row);
        }
        for (; row < height; row++)
            parts[count++] = row == column ? diagonal : nsl_zero(compiler, scalar);
        columns[column] = nsl_compose(lowering, type->element, parts, count);
    }
    return nsl_compose(lowering, type, columns, type->length);
}

// Deals the components of the operands, in order, into the vectors of the result.
static Expr* construct_from_components(Lowering* lowering, Type* type, Expr** operands)
{
    Compiler* compiler = lowering->compiler;
    Type* vector = type->kind == TYPE_MATRIX ? type->element : type;
    Expr* columns[4];
    uint32_t used = 0; // Components of the current operand.
    for (uint32_t column = 0; column < type->rows; column++) {
        Expr* parts[4];
        uint32_t count = 0;
        for (uint32_t missing = vector->length; missing > 0;) {
            const Type* from = (*operands)->type;
            uint32_t height = from->scalars / from->rows;
            uint32_t first = used % height, taken = MIN(missing, height - first);
            if (taken < from->scalars)
                *operands = nsl_share(lowering, *operands);

            Expr* part = from->kind == TYPE_MATRIX ? nsl_part(compiler, *operands, used / height)
                                                   : *operands;
            if (taken < height)
                part = nsl_swizzle(compiler, part, (const uint8_t[]){0, 1, 2, 3} + first, taken);
            parts[count++] = nsl_convert(lowering, part, type->scalar);
            missing -= taken;
            used = (used + taken) % from->scalars;
            operands += used == 0;
        }
        columns[column] = nsl_compose(lowering, vector, parts, count);
    }
    return nsl_compose(lowering, type, columns, type->rows);
}

static Expr* construct(Lowering* lowering, Type* type, Expr** operands, uint32_t count)
{
    Expr* first = operands[0];
    if (count == 1 && first->type == type)
        return first;
    if (count == 1 && type->kind == TYPE_MATRIX && first->type->kind != TYPE_VECTOR)
        return construct_from_one(lowering, type, first);
    if (count == 1 && first->type->kind == TYPE_SCALAR)
        return spread(lowering, nsl_convert(lowering, first, type->scalar), type->length);
    return construct_from_components(lowering, type, operands);
}

Expr* nsl_lower_operation(Lowering* lowering, Op op, Type* type, Expr** operands, uint32_t count)
{
    if (op == OP_CONSTRUCT)
        return construct(lowering, type, operands, count);
    if (op == OP_COMPOSE)
        return nsl_compose(lowering, type, operands, count);
    if (op == OP_SAME)
        return are_same(lowering, operands[0], operands[1]);
    if (op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT)
        return shift(lowering, op, operands[0], operands[1]);
    if (type->kind == TYPE_MATRIX && op != OP_PRODUCT && op != OP_TRANSPOSE)
        return each_column(lowering, op, type, operands, count);
    if (op == OP_NEGATE && type->scalar == NSL_SCALAR_UINT) // WGSL has no such operator.
        return nsl_apply2(lowering, OP_SUBTRACT, type, nsl_integer(lowering, type, 0), operands[0]);

    if (op <= OP_BIT_XOR) {
        operands[0] = spread(lowering, operands[0], type->length);
        operands[1] = spread(lowering, operands[1], type->length);
    }
    if ((op == OP_DIVIDE || op == OP_REMAINDER) && type->scalar != NSL_SCALAR_FLOAT)
        return divide_integers(lowering, op, operands[0], operands[1]);
    return nsl_apply(lowering, op, type, operands, count);
}
