// Writes expressions as SPIR-V. A variable that is never assigned is simply the id of its value.
#include "nsl/spirv/spirv.h"

enum { STD = 0x8000 }; // Marks the number of an instruction of GLSL.std.450.

// By the first operand's NslScalar: float, int, uint, bool.
static const uint16_t opcodes[OP_LOWERED_COUNT][4] = {
    [OP_ADD] = {SPV_F_ADD, SPV_I_ADD, SPV_I_ADD},
    [OP_SUBTRACT] = {SPV_F_SUB, SPV_I_SUB, SPV_I_SUB},
    [OP_MULTIPLY] = {SPV_F_MUL, SPV_I_MUL, SPV_I_MUL},
    [OP_DIVIDE] = {SPV_F_DIV, SPV_S_DIV, SPV_U_DIV},
    [OP_REMAINDER] = {0, 0, SPV_U_MOD},
    [OP_SHIFT_LEFT] = {0, SPV_SHIFT_LEFT_LOGICAL, SPV_SHIFT_LEFT_LOGICAL},
    [OP_SHIFT_RIGHT] = {0, SPV_SHIFT_RIGHT_ARITHMETIC, SPV_SHIFT_RIGHT_LOGICAL},
    [OP_BIT_AND] = {0, SPV_BITWISE_AND, SPV_BITWISE_AND},
    [OP_BIT_OR] = {0, SPV_BITWISE_OR, SPV_BITWISE_OR},
    [OP_BIT_XOR] = {0, SPV_BITWISE_XOR, SPV_BITWISE_XOR},
    [OP_LESS] = {SPV_F_ORD_LESS, SPV_S_LESS, SPV_U_LESS},
    [OP_LESS_EQUAL] = {SPV_F_ORD_LESS_EQUAL, SPV_S_LESS_EQUAL, SPV_U_LESS_EQUAL},
    [OP_GREATER] = {SPV_F_ORD_GREATER, SPV_S_GREATER, SPV_U_GREATER},
    [OP_GREATER_EQUAL] = {SPV_F_ORD_GREATER_EQUAL, SPV_S_GREATER_EQUAL, SPV_U_GREATER_EQUAL},
    [OP_EQUAL] = {SPV_F_ORD_EQUAL, SPV_I_EQUAL, SPV_I_EQUAL, SPV_LOGICAL_EQUAL},
    [OP_NOT_EQUAL] = {SPV_F_UNORD_NOT_EQUAL, SPV_I_NOT_EQUAL, SPV_I_NOT_EQUAL,
                      SPV_LOGICAL_NOT_EQUAL},
    [OP_AND] = {0, 0, 0, SPV_LOGICAL_AND},
    [OP_OR] = {0, 0, 0, SPV_LOGICAL_OR},
    [OP_NEGATE] = {SPV_F_NEGATE, SPV_S_NEGATE},
    [OP_NOT] = {0, 0, 0, SPV_LOGICAL_NOT},
    [OP_BIT_NOT] = {0, SPV_NOT, SPV_NOT},
    [OP_BITCAST] = {SPV_BITCAST, SPV_BITCAST, SPV_BITCAST},
    [OP_RADIANS] = {STD | 11},
    [OP_DEGREES] = {STD | 12},
    [OP_SIN] = {STD | 13},
    [OP_COS] = {STD | 14},
    [OP_TAN] = {STD | 15},
    [OP_ASIN] = {STD | 16},
    [OP_ACOS] = {STD | 17},
    [OP_ATAN] = {STD | 18},
    [OP_ATAN2] = {STD | 25},
    [OP_SINH] = {STD | 19},
    [OP_COSH] = {STD | 20},
    [OP_TANH] = {STD | 21},
    [OP_POW] = {STD | 26},
    [OP_EXP] = {STD | 27},
    [OP_LOG] = {STD | 28},
    [OP_EXP2] = {STD | 29},
    [OP_LOG2] = {STD | 30},
    [OP_SQRT] = {STD | 31},
    [OP_INVERSE_SQRT] = {STD | 32},
    [OP_ABS] = {STD | 4, STD | 5},
    [OP_SIGN] = {STD | 6},
    [OP_FLOOR] = {STD | 8},
    [OP_TRUNC] = {STD | 3},
    [OP_ROUND] = {STD | 2},
    [OP_CEIL] = {STD | 9},
    [OP_FRACT] = {STD | 10},
    [OP_MIN] = {STD | 37, STD | 39, STD | 38},
    [OP_MAX] = {STD | 40, STD | 42, STD | 41},
    [OP_CLAMP] = {STD | 43, STD | 45, STD | 44},
    [OP_MIX] = {STD | 46},
    [OP_STEP] = {STD | 48},
    [OP_DFDX] = {SPV_DPDX},
    [OP_DFDY] = {SPV_DPDY},
    [OP_FWIDTH] = {SPV_FWIDTH},
    [OP_LENGTH] = {STD | 66},
    [OP_DISTANCE] = {STD | 67},
    [OP_DOT] = {SPV_DOT},
    [OP_CROSS] = {STD | 68},
    [OP_NORMALIZE] = {STD | 69},
    [OP_REFLECT] = {STD | 71},
    [OP_REFRACT] = {STD | 72},
    [OP_TRANSPOSE] = {SPV_TRANSPOSE},
    [OP_DETERMINANT] = {STD | 33},
    [OP_ANY] = {0, 0, 0, SPV_ANY},
    [OP_ALL] = {0, 0, 0, SPV_ALL},
};

// By the NslScalar converted from, and then to.
static const uint16_t conversions[3][3] = {
    {0, SPV_CONVERT_F_TO_S, SPV_CONVERT_F_TO_U},
    {SPV_CONVERT_S_TO_F, 0, SPV_BITCAST},
    {SPV_CONVERT_U_TO_F, SPV_BITCAST, 0},
};

static const StorageClass storage_classes[] = {
    [STORAGE_LOCAL] = CLASS_FUNCTION,
    [STORAGE_PARAMETER] = CLASS_FUNCTION,
    [STORAGE_REFERENCE] = CLASS_FUNCTION,
    [STORAGE_GLOBAL] = CLASS_PRIVATE,
    [STORAGE_TABLE] = CLASS_PRIVATE,
    [STORAGE_ROWS] = CLASS_UNIFORM,
    [STORAGE_SAMPLER] = CLASS_UNIFORM_CONSTANT,
};

static Id compute(Writer* writer, unsigned opcode, const Type* type, const uint32_t* words,
                  size_t count)
{
    return nsl_spirv_result(writer, &writer->body, opcode, nsl_spirv_type(writer, type), words,
                            count);
}

// ---- Memory

static bool is_in_memory(const Expr* expr)
{
    while (expr->kind == EXPR_PART || expr->kind == EXPR_INDEX)
        expr = expr->operands[0];
    return expr->kind == EXPR_VARIABLE &&
           (expr->variable->addressed || expr->variable->storage > STORAGE_PARAMETER ||
            expr->type->kind == TYPE_SAMPLER);
}

static void push_chain(Writer* writer, const Expr* expr)
{
    if (expr->kind != EXPR_VARIABLE) {
        push_chain(writer, expr->operands[0]);
        nsl_spirv_push(writer, expr->kind == EXPR_PART
                                   ? nsl_spirv_integer(writer, expr->part)
                                   : nsl_spirv_value(writer, expr->operands[1]));
    } else if (expr->variable->storage == STORAGE_ROWS) {
        nsl_spirv_push(writer, writer->blocks[expr->variable->slot]);
        nsl_spirv_push(writer, nsl_spirv_integer(writer, writer->ids[expr->variable->id]));
    } else {
        nsl_spirv_push(writer, writer->ids[expr->variable->id]);
    }
}

Id nsl_spirv_address(Writer* writer, const Expr* expr)
{
    const Variable* variable = expr_root(expr)->variable;
    if (expr->kind == EXPR_VARIABLE && variable->storage != STORAGE_ROWS)
        return writer->ids[variable->id];

    Id pointer = nsl_spirv_pointer_type(writer, storage_classes[variable->storage],
                                        nsl_spirv_type(writer, expr->type));
    size_t mark = writer->stack.count;
    push_chain(writer, expr);
    return nsl_spirv_pop(writer, SPV_ACCESS_CHAIN, pointer, mark);
}

// ---- Operations

static Id splat(Writer* writer, const Type* type, Id scalar)
{
    if (type->length == 1)
        return scalar;
    return compute(writer, SPV_COMPOSITE_CONSTRUCT, type,
                   (const Id[]){scalar, scalar, scalar, scalar}, type->length);
}

static Id convert(Writer* writer, const Type* from, const Type* to, Id value)
{
    if (from->scalar != NSL_SCALAR_BOOL)
        return compute(writer, conversions[from->scalar][to->scalar], to, WORDS(value));

    Scalar one = to->scalar == NSL_SCALAR_FLOAT ? (Scalar){.f = 1} : (Scalar){.u = 1};
    Id ones = nsl_spirv_constant(writer, to, (const Scalar[]){one, one, one, one});
    Id zeros = nsl_spirv_constant(writer, to, (const Scalar[4]){{0}});
    return compute(writer, SPV_SELECT, to, WORDS(value, ones, zeros));
}

static Id sample(Writer* writer, const Expr* expr, const Id operands[4])
{
    enum { BIAS = 1, LOD = 2, GRAD = 4 };
    const Type* type = expr->type;
    Id sampler = operands[0], place = operands[1];
    if (expr->op == OP_TEXTURE_SIZE || expr->op == OP_TEXEL_FETCH) {
        Id image_type = nsl_spirv_image_type(writer, expr->operands[0]->type);
        Id image = nsl_spirv_result(writer, &writer->body, SPV_IMAGE, image_type, WORDS(sampler));
        return expr->op == OP_TEXTURE_SIZE
                   ? compute(writer, SPV_IMAGE_QUERY_SIZE_LOD, type, WORDS(image, operands[1]))
                   : compute(writer, SPV_IMAGE_FETCH, type, WORDS(image, place, LOD, operands[2]));
    }
    if (expr->op == OP_TEXTURE_GRAD)
        return compute(writer, SPV_IMAGE_SAMPLE_EXPLICIT_LOD, type,
                       WORDS(sampler, place, GRAD, operands[2], operands[3]));
    if (expr->op == OP_TEXTURE_LOD || writer->stage == NSL_STAGE_VERTEX) {
        Id level = expr->count == 3 ? operands[2]
                                    : nsl_spirv_constant(writer, type->element, &(Scalar){0});
        return compute(writer, SPV_IMAGE_SAMPLE_EXPLICIT_LOD, type,
                       WORDS(sampler, place, LOD, level));
    }
    return compute(writer, SPV_IMAGE_SAMPLE_IMPLICIT_LOD, type,
                   (const uint32_t[]){sampler, place, BIAS, operands[2]}, expr->count == 3 ? 4 : 2);
}

static unsigned product_opcode(const Expr* expr)
{
    if (expr->type->kind == TYPE_MATRIX)
        return SPV_MATRIX_TIMES_MATRIX;
    return expr->operands[0]->type->kind == TYPE_MATRIX ? SPV_MATRIX_TIMES_VECTOR
                                                        : SPV_VECTOR_TIMES_MATRIX;
}

static Id write_operation(Writer* writer, const Expr* expr)
{
    Id words[6] = {GLSL_STD_450_ID};
    Id* operands = words + 2;
    for (uint32_t i = 0; i < expr->count; i++)
        operands[i] = nsl_spirv_value(writer, expr->operands[i]);

    const Type* type = expr->type;
    const Type* first = expr->operands[0]->type;
    switch (expr->op) {
    case OP_SELECT:
        operands[0] =
            splat(writer, writer->program->vectors[NSL_SCALAR_BOOL][type->length], operands[0]);
        return compute(writer, SPV_SELECT, type, operands, 3);
    case OP_MIX_BOOL:
        return compute(writer, SPV_SELECT, type, WORDS(operands[2], operands[1], operands[0]));
    case OP_PRODUCT:
        return compute(writer, product_opcode(expr), type, operands, 2);
    case OP_CONVERT:
        return convert(writer, first, type, operands[0]);
    case OP_SPLAT:
        return splat(writer, type, operands[0]);
    case OP_COMPOSE:
        return compute(writer, SPV_COMPOSITE_CONSTRUCT, type, operands, expr->count);
    default:
        break;
    }
    if (first->kind == TYPE_SAMPLER)
        return sample(writer, expr, operands);

    unsigned opcode = opcodes[expr->op][first->scalar];
    words[1] = opcode & ~(unsigned)STD;
    return opcode & STD ? compute(writer, SPV_EXT_INST, type, words, 2 + expr->count)
                        : compute(writer, opcode, type, operands, expr->count);
}

static Id write_call(Writer* writer, const Expr* expr)
{
    size_t mark = writer->stack.count;
    nsl_spirv_push(writer, writer->ids[expr->function->id]);
    for (uint32_t i = 0; i < expr->count; i++) {
        const Variable* parameter = expr->function->parameters[i];
        bool is_pointer =
            parameter->storage == STORAGE_REFERENCE || parameter->type->kind == TYPE_SAMPLER;
        nsl_spirv_push(writer, is_pointer ? nsl_spirv_address(writer, expr->operands[i])
                                          : nsl_spirv_value(writer, expr->operands[i]));
    }
    return nsl_spirv_pop(writer, SPV_FUNCTION_CALL, nsl_spirv_type(writer, expr->type), mark);
}

Id nsl_spirv_value(Writer* writer, const Expr* expr)
{
    if (is_in_memory(expr))
        return compute(writer, SPV_LOAD, expr->type, WORDS(nsl_spirv_address(writer, expr)));

    switch (expr->kind) {
    case EXPR_CONSTANT:
        return nsl_spirv_constant(writer, expr->type, expr->constant->values);
    case EXPR_VARIABLE:
        return writer->ids[expr->variable->id];
    case EXPR_PART:
        return compute(writer, SPV_COMPOSITE_EXTRACT, expr->type,
                       WORDS(nsl_spirv_value(writer, expr->operands[0]), expr->part));
    case EXPR_SWIZZLE: {
        Id vector = nsl_spirv_value(writer, expr->operands[0]);
        const uint8_t* picks = expr->swizzle;
        const uint32_t words[] = {vector, vector, picks[0], picks[1], picks[2], picks[3]};
        return compute(writer, SPV_VECTOR_SHUFFLE, expr->type, words, 2 + expr->type->length);
    }
    case EXPR_CALL:
        return write_call(writer, expr);
    default:
        return write_operation(writer, expr);
    }
}
