// Prints expressions, from a table of how each dialect writes each operation.
#include "nsl/text/text.h"

// In a formula $0 to $3 are the operands, $* all of them, $T the result's type, $U that type in
// uints, and $S the sampler that goes with the texture $0. A dialect with no formula uses GLSL's.
typedef const char* Formulas[DIALECT_COUNT];

static const Formulas formulas[OP_LOWERED_COUNT] = {
    [OP_ADD] = {"$0 + $1"},
    [OP_SUBTRACT] = {"$0 - $1"},
    [OP_MULTIPLY] = {"$0 * $1"},
    [OP_DIVIDE] = {"$0 / $1"},
    [OP_REMAINDER] = {"$0 % $1"},
    [OP_SHIFT_LEFT] = {"$0 << $1", "$0 << $T($1)"},
    [OP_SHIFT_RIGHT] = {"$0 >> $1", "$0 >> $T($1)", "$0 >> $T($1)"},
    [OP_BIT_AND] = {"$0 & $1"},
    [OP_BIT_OR] = {"$0 | $1"},
    [OP_BIT_XOR] = {"$0 ^ $1"},
    [OP_LESS] = {"$0 < $1"},
    [OP_LESS_EQUAL] = {"$0 <= $1"},
    [OP_GREATER] = {"$0 > $1"},
    [OP_GREATER_EQUAL] = {"$0 >= $1"},
    [OP_EQUAL] = {"$0 == $1"},
    [OP_NOT_EQUAL] = {"$0 != $1"},
    [OP_AND] = {"$0 && $1"},
    [OP_OR] = {"$0 || $1"},
    [OP_NEGATE] = {"-$0"},
    [OP_NOT] = {"!$0"},
    [OP_BIT_NOT] = {"~$0"},
    [OP_SELECT] = {"$0 ? $1 : $2", [DIALECT_WGSL] = "select($2, $1, $0)"},
    [OP_PRODUCT] = {"$0 * $1", "mul($1, $0)"},
    [OP_CONVERT] = {"$T($0)"},
    [OP_BITCAST] = {NULL, NULL, "as_type<$T>($0)", "bitcast<$T>($0)"},
    [OP_SPLAT] = {"$T($0)", "($T)$0"},
    [OP_COMPOSE] = {"$T($*)"},
    [OP_RADIANS] = {"radians($0)", [DIALECT_MSL] = "$0 * 0.017453292f"},
    [OP_DEGREES] = {"degrees($0)", [DIALECT_MSL] = "$0 * 57.29578f"},
    [OP_SIN] = {"sin($0)"},
    [OP_COS] = {"cos($0)"},
    [OP_TAN] = {"tan($0)"},
    [OP_ASIN] = {"asin($0)"},
    [OP_ACOS] = {"acos($0)"},
    [OP_ATAN] = {"atan($0)"},
    [OP_ATAN2] = {"atan($*)", "atan2($*)", "atan2($*)", "atan2($*)"},
    [OP_SINH] = {"sinh($0)"},
    [OP_COSH] = {"cosh($0)"},
    [OP_TANH] = {"tanh($0)"},
    [OP_POW] = {"pow($*)"},
    [OP_EXP] = {"exp($0)"},
    [OP_LOG] = {"log($0)"},
    [OP_EXP2] = {"exp2($0)"},
    [OP_LOG2] = {"log2($0)"},
    [OP_SQRT] = {"sqrt($0)"},
    [OP_INVERSE_SQRT] = {"inversesqrt($0)", "rsqrt($0)", "rsqrt($0)", "inverseSqrt($0)"},
    [OP_ABS] = {"abs($0)"},
    [OP_SIGN] = {"sign($0)", "$T(sign($0))"},
    [OP_FLOOR] = {"floor($0)"},
    [OP_TRUNC] = {"trunc($0)"},
    [OP_ROUND] = {"roundEven($0)", "round($0)", "rint($0)", "round($0)"},
    [OP_CEIL] = {"ceil($0)"},
    [OP_FRACT] = {"fract($0)", "frac($0)"},
    [OP_MIN] = {"min($*)"},
    [OP_MAX] = {"max($*)"},
    // WGSL refuses constant bounds in the wrong order.
    [OP_CLAMP] = {"clamp($*)", [DIALECT_WGSL] = "min(max($0, $1), $2)"},
    [OP_MIX] = {"mix($*)", "lerp($*)"},
    [OP_MIX_BOOL] = {"mix($*)", "$2 ? $1 : $0", "select($*)", "select($*)"},
    [OP_STEP] = {"step($*)"},
    [OP_DFDX] = {"dFdx($0)", "ddx($0)", "dfdx($0)", "dpdx($0)"},
    [OP_DFDY] = {"dFdy($0)", "ddy($0)", "dfdy($0)", "dpdy($0)"},
    [OP_FWIDTH] = {"fwidth($0)"},
    [OP_LENGTH] = {"length($0)"},
    [OP_DISTANCE] = {"distance($*)"},
    [OP_DOT] = {"dot($*)"},
    [OP_CROSS] = {"cross($*)"},
    [OP_NORMALIZE] = {"normalize($0)"},
    [OP_REFLECT] = {"reflect($*)"},
    [OP_REFRACT] = {"refract($*)"},
    [OP_TRANSPOSE] = {"transpose($0)"},
    [OP_DETERMINANT] = {"determinant($0)"},
    [OP_ANY] = {"any($0)"},
    [OP_ALL] = {"all($0)"},
    [OP_TEXTURE] = {"texture($*)", "$0.Sample($S, $1)", "$0.sample($S, $1)",
                    "textureSample($0, $S, $1)"},
    [OP_TEXTURE_BIAS] = {"texture($*)", "$0.SampleBias($S, $1, $2)", "$0.sample($S, $1, bias($2))",
                         "textureSampleBias($0, $S, $1, $2)"},
    [OP_TEXTURE_LOD] = {"textureLod($*)", "$0.SampleLevel($S, $1, $2)",
                        "$0.sample($S, $1, level($2))", "textureSampleLevel($0, $S, $1, $2)"},
    [OP_TEXTURE_GRAD] = {"textureGrad($*)", "$0.SampleGrad($S, $1, $2, $3)",
                         "$0.sample($S, $1, gradient2d($2, $3))",
                         "textureSampleGrad($0, $S, $1, $2, $3)"},
    [OP_TEXTURE_SIZE] = {"textureSize($*)", "nsl_size($*)", "nsl_size($*)",
                         "$T(textureDimensions($0, u32($1)))"},
    [OP_TEXEL_FETCH] = {"texelFetch($*)", "$0.Load(int3($1, $2))", "$0.read(uint2($1), uint($2))",
                        "textureLoad($0, $1, u32($2))"},
};

// A vertex has no neighbours to choose a mipmap level by.
static const Formulas first_level = {"textureLod($*, 0.0)", "$0.SampleLevel($S, $1, 0.0f)",
                                     "$0.sample($S, $1, level(0.0f))",
                                     "textureSampleLevel($0, $S, $1, 0.0f)"};

static const char* const glsl_on_vectors[OP_LOWERED_COUNT] = {
    [OP_LESS] = "lessThan($*)",
    [OP_LESS_EQUAL] = "lessThanEqual($*)",
    [OP_GREATER] = "greaterThan($*)",
    [OP_GREATER_EQUAL] = "greaterThanEqual($*)",
    [OP_EQUAL] = "equal($*)",
    [OP_NOT_EQUAL] = "notEqual($*)",
    [OP_NOT] = "not($0)",
};

// In C++ a signed overflow is undefined, and everywhere else it wraps.
static const char* const msl_on_ints[OP_LOWERED_COUNT] = {
    [OP_ADD] = "$T($U($0) + $U($1))",      [OP_SUBTRACT] = "$T($U($0) - $U($1))",
    [OP_MULTIPLY] = "$T($U($0) * $U($1))", [OP_SHIFT_LEFT] = "$T($U($0) << $1)",
    [OP_NEGATE] = "$T($U(0u) - $U($0))",
};

static const char* bitcast_formula(Dialect dialect, NslScalar from, NslScalar to)
{
    static const char* const hlsl[] = {"asfloat($0)", "asint($0)", "asuint($0)"};
    if (dialect == DIALECT_HLSL)
        return hlsl[to];
    if (to == NSL_SCALAR_FLOAT)
        return from == NSL_SCALAR_INT ? "intBitsToFloat($0)" : "uintBitsToFloat($0)";
    return to == NSL_SCALAR_INT ? "floatBitsToInt($0)" : "floatBitsToUint($0)";
}

static const char* formula_for(const Printer* printer, const Expr* expr)
{
    Dialect dialect = printer->dialect;
    const Type* first = expr->operands[0]->type;
    Op op = expr->op;
    if (printer->stage_index == NSL_STAGE_VERTEX && op == OP_TEXTURE)
        return first_level[dialect];
    if (printer->stage_index == NSL_STAGE_VERTEX && op == OP_TEXTURE_BIAS)
        op = OP_TEXTURE_LOD;

    if (op == OP_BITCAST && !formulas[op][dialect])
        return bitcast_formula(dialect, first->scalar, expr->type->scalar);
    if (dialect == DIALECT_GLSL && first->kind == TYPE_VECTOR && glsl_on_vectors[op])
        return glsl_on_vectors[op];
    if (dialect == DIALECT_MSL && first->scalar == NSL_SCALAR_INT && msl_on_ints[op])
        return msl_on_ints[op];
    if (dialect == DIALECT_MSL && op == OP_TEXTURE_GRAD && first->cube)
        return "$0.sample($S, $1, gradientcube($2, $3))";
    return formulas[op][formulas[op][dialect] ? dialect : DIALECT_GLSL];
}

// Whether a formula is a call, which binds tighter than any operator around it.
static bool is_call(const char* formula)
{
    return (formula[0] >= 'a' && formula[0] <= 'z') || formula[1] == 'T' || formula[2] == '.';
}

// Operators get brackets everywhere, even as arguments, where WGSL could take < and > for a
// template.
static void print_operand(Printer* printer, const Expr* expr)
{
    bool needs_brackets = expr->kind == EXPR_OPERATION && !is_call(formula_for(printer, expr));
    if (needs_brackets)
        buffer_append(printer->out, "(", 1);
    nsl_print_expression(printer, expr);
    if (needs_brackets)
        buffer_append(printer->out, ")", 1);
}

static void print_operation(Printer* printer, const Expr* expr)
{
    for (const char* formula = formula_for(printer, expr);; formula += 2) {
        const char* dollar = formula;
        while (*dollar && *dollar != '$')
            dollar++;
        buffer_append(printer->out, formula, (size_t)(dollar - formula));
        if (!*dollar)
            return;

        formula = dollar;
        if (dollar[1] == 'T') {
            nsl_print(printer, "%T", expr->type);
        } else if (dollar[1] == 'U') {
            nsl_print(printer, "%T",
                      printer->program->vectors[NSL_SCALAR_UINT][expr->type->length]);
        } else if (dollar[1] == 'S') {
            nsl_print(printer, "%E_sampler", expr->operands[0]);
        } else if (dollar[1] == '*') {
            for (uint32_t i = 0; i < expr->count; i++) {
                buffer_print(printer->out, i ? ", " : "");
                print_operand(printer, expr->operands[i]);
            }
        } else {
            print_operand(printer, expr->operands[dollar[1] - '0']);
        }
    }
}

static void print_call(Printer* printer, const Expr* expr)
{
    nsl_print(printer, "%F(", expr->function);
    for (uint32_t i = 0; i < expr->count; i++) {
        const Variable* parameter = expr->function->parameters[i];
        buffer_print(printer->out, i ? ", " : "");
        if (parameter->storage == STORAGE_REFERENCE && printer->dialect == DIALECT_WGSL)
            buffer_print(printer->out, "&");
        print_operand(printer, expr->operands[i]);
        if (parameter->type->kind == TYPE_SAMPLER && printer->dialect != DIALECT_GLSL)
            nsl_print(printer, ", %E_sampler", expr->operands[i]);
    }
    buffer_print(printer->out, ")");
}

static void print_access(Printer* printer, const Expr* expr)
{
    const Expr* base = expr->operands[0];
    print_operand(printer, base);
    bool is_rows = base->kind == EXPR_VARIABLE && base->variable->storage == STORAGE_ROWS;
    if (base->type->kind == TYPE_ARRAY && printer_wraps_arrays(printer) && !is_rows)
        buffer_print(printer->out, ".e");

    if (expr->kind == EXPR_INDEX) {
        nsl_print(printer, "[%E]", expr->operands[1]);
    } else if (base->type->kind == TYPE_STRUCT) {
        buffer_print(printer->out, ".");
        nsl_print_field(printer, base->type, expr->part);
    } else if (base->type->kind != TYPE_VECTOR) {
        nsl_print(printer, "[%u]", expr->part);
    } else {
        char letters[5] = {'.'};
        for (uint32_t i = 0; i < expr->type->length; i++)
            letters[i + 1] = "xyzw"[expr->kind == EXPR_PART ? expr->part : expr->swizzle[i]];
        buffer_append(printer->out, letters, 1 + expr->type->length);
    }
}

static void print_reference(Printer* printer, const Variable* variable)
{
    if (variable->storage == STORAGE_ROWS && printer->dialect >= DIALECT_MSL)
        nsl_print(printer, "nsl_block%u.%V", variable->slot, variable);
    else if (variable->storage == STORAGE_REFERENCE && printer->dialect == DIALECT_WGSL)
        nsl_print(printer, "(*%V)", variable);
    else
        nsl_print(printer, "%V", variable);
}

void nsl_print_expression(Printer* printer, const Expr* expr)
{
    if (expr->kind == EXPR_CONSTANT)
        nsl_print_constant(printer, expr->type, expr->constant->values);
    else if (expr->kind == EXPR_VARIABLE)
        print_reference(printer, expr->variable);
    else if (expr->kind == EXPR_OPERATION)
        print_operation(printer, expr);
    else if (expr->kind == EXPR_CALL)
        print_call(printer, expr);
    else
        print_access(printer, expr);
}
