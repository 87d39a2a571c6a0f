// The types that each operator takes and gives (GLSL ES 3.00, section 5.9).
#include "nsl/check/check.h"

enum {
    FLOATS = 1 << NSL_SCALAR_FLOAT,
    INTEGERS = 1 << NSL_SCALAR_INT | 1 << NSL_SCALAR_UINT,
    NUMBERS = FLOATS | INTEGERS,
    BOOLS = 1 << NSL_SCALAR_BOOL,
};

typedef enum { EACH_COMPONENT, SHIFT, SCALARS_ONLY, WHOLE_VALUES } Shape;

typedef struct {
    unsigned token;
    Op op;
    unsigned scalars;
    Shape shape;
    const char* for_vectors; // The function that does this to vectors.
} Operator;

static const Operator binary_operators[] = {
    {'*', OP_MULTIPLY, NUMBERS},
    {'+', OP_ADD, NUMBERS},
    {'-', OP_SUBTRACT, NUMBERS},
    {'/', OP_DIVIDE, NUMBERS},
    {'%', OP_REMAINDER, INTEGERS},
    {'&', OP_BIT_AND, INTEGERS},
    {'|', OP_BIT_OR, INTEGERS},
    {'^', OP_BIT_XOR, INTEGERS},
    {'<' | TOKEN_TWICE, OP_SHIFT_LEFT, INTEGERS, SHIFT},
    {'>' | TOKEN_TWICE, OP_SHIFT_RIGHT, INTEGERS, SHIFT},
    {'<', OP_LESS, NUMBERS, SCALARS_ONLY, "lessThan"},
    {'>', OP_GREATER, NUMBERS, SCALARS_ONLY, "greaterThan"},
    {'<' | TOKEN_EQUALS, OP_LESS_EQUAL, NUMBERS, SCALARS_ONLY, "lessThanEqual"},
    {'>' | TOKEN_EQUALS, OP_GREATER_EQUAL, NUMBERS, SCALARS_ONLY, "greaterThanEqual"},
    {'&' | TOKEN_TWICE, OP_AND, BOOLS, SCALARS_ONLY, "all"},
    {'|' | TOKEN_TWICE, OP_OR, BOOLS, SCALARS_ONLY, "any"},
    {'^' | TOKEN_TWICE, OP_NOT_EQUAL, BOOLS, SCALARS_ONLY, "notEqual"},
    {'=' | TOKEN_EQUALS, OP_EQUAL, NUMBERS | BOOLS, WHOLE_VALUES},
    {'!' | TOKEN_EQUALS, OP_NOT_EQUAL, NUMBERS | BOOLS, WHOLE_VALUES},
};

// The parser passes no other token.
static const Operator* find_operator(unsigned token)
{
    size_t i = 0;
    while (i + 1 < COUNT_OF(binary_operators) && binary_operators[i].token != token)
        i++;
    return &binary_operators[i];
}

static bool is_made_of(const Type* type, unsigned scalars)
{
    return type_is_basic(type) && (scalars >> type->scalar & 1);
}

static bool is_product(const Operator* rule, const Type* left, const Type* right)
{
    return rule->op == OP_MULTIPLY && left->kind != TYPE_SCALAR && right->kind != TYPE_SCALAR &&
           (left->kind == TYPE_MATRIX || right->kind == TYPE_MATRIX);
}

static Type* product_type(const Compiler* compiler, const Type* left, const Type* right)
{
    if (left->length != (right->kind == TYPE_MATRIX ? right->element : right)->length)
        return NULL;
    if (left->kind == TYPE_VECTOR)
        return nsl_vector_type(compiler, NSL_SCALAR_FLOAT, right->length);
    if (right->kind == TYPE_VECTOR)
        return left->element;
    return compiler->program->matrices[right->length][left->element->length];
}

// NULL if the operator does not take these types.
static Type* result_type(const Compiler* compiler, const Operator* rule, Type* left, Type* right)
{
    Type* boolean = nsl_scalar_type(compiler, NSL_SCALAR_BOOL);
    if (rule->shape == WHOLE_VALUES)
        return left == right ? boolean : NULL;
    if (!is_made_of(left, rule->scalars) || !is_made_of(right, rule->scalars))
        return NULL;
    if (rule->shape == SHIFT)
        return right->length == 1 || right->length == left->length ? left : NULL;
    if (left->scalar != right->scalar)
        return NULL;
    if (rule->shape == SCALARS_ONLY)
        return left == right && left->kind == TYPE_SCALAR ? boolean : NULL;
    if (is_product(rule, left, right))
        return product_type(compiler, left, right);
    if (left == right || right->kind == TYPE_SCALAR)
        return left;
    return left->kind == TYPE_SCALAR ? right : NULL;
}

static const char* binary_hint(Compiler* compiler, const Operator* rule, Type* left, Type* right)
{
    if (!type_is_basic(left) || !type_is_basic(right))
        return "";
    if (rule->op == OP_REMAINDER && is_made_of(left, FLOATS))
        return "; use mod() for floats";
    if (!is_made_of(left, rule->scalars) || !is_made_of(right, rule->scalars)) {
        return rule->scalars == BOOLS     ? "; it takes bools"
               : rule->scalars == NUMBERS ? "; it takes numbers"
                                          : "; it takes integers";
    }
    if (left->scalar != right->scalar && rule->shape != SHIFT) {
        const Type* odd = left->scalar > right->scalar ? left : right;
        const Type* wanted =
            nsl_vector_type(compiler, MIN(left->scalar, right->scalar), odd->length);
        return nsl_format(compiler, "; convert the %s with %s()", odd->name, wanted->name);
    }
    if (rule->for_vectors)
        return nsl_format(compiler, "; use %s() for vectors", rule->for_vectors);
    return "; their sizes do not match";
}

// Adapts the operands in place and returns the type of the result.
static Type* check_operands(Compiler* compiler, const Token* symbol, const Operator* rule,
                            Expr* operands[2])
{
    for (int i = 0; i < 2; i++) {
        const Type* other = operands[!i]->type;
        nsl_require_value(compiler, operands[i]);
        if (rule->shape != SHIFT && is_made_of(other, rule->scalars))
            operands[i] = nsl_adapt(compiler, operands[i], other->scalar);
    }

    Type *left = operands[0]->type, *right = operands[1]->type;
    Type* type = result_type(compiler, rule, left, right);
    if (!type) {
        nsl_fail(compiler, symbol->where, "cannot apply '%.*s' to %s and %s%s", (int)symbol->length,
                 symbol->text, left->name, right->name, binary_hint(compiler, rule, left, right));
    }

    bool divides = rule->op == OP_DIVIDE || rule->op == OP_REMAINDER;
    if (divides && operands[1]->kind == EXPR_CONSTANT && is_made_of(right, INTEGERS)) {
        for (uint32_t i = 0; i < right->scalars; i++) {
            if (operands[1]->constant->values[i].u == 0)
                nsl_fail(compiler, operands[1]->where, "division by zero");
        }
    }
    return type;
}

static Expr* keep_adapting(Expr* result, bool operands_adapt)
{
    result->adapts = operands_adapt && result->type->scalar == NSL_SCALAR_INT;
    if (result->adapts && result->kind == EXPR_CONSTANT)
        result->constant->literal = result->constant->values->i;
    return result;
}

Expr* nsl_check_binary(Compiler* compiler, const Token* symbol, Expr* left, Expr* right)
{
    const Operator* rule = find_operator(symbol->kind);
    Expr* operands[] = {left, right};
    Type* type = check_operands(compiler, symbol, rule, operands);

    if (rule->shape == WHOLE_VALUES && operands[0]->type->kind != TYPE_SCALAR) {
        Expr* same = nsl_operation(compiler, OP_SAME, type, left->where, operands, 2);
        return rule->op == OP_EQUAL ? same
                                    : nsl_operation(compiler, OP_NOT, type, left->where, &same, 1);
    }
    Op op = is_product(rule, left->type, right->type) ? OP_PRODUCT : rule->op;
    return keep_adapting(nsl_operation(compiler, op, type, left->where, operands, 2),
                         left->adapts && right->adapts);
}

static _Noreturn void fail_unary(Compiler* compiler, const Token* symbol, const Type* type)
{
    bool wants_not = symbol->kind == '!' && is_made_of(type, BOOLS);
    nsl_fail(compiler, symbol->where, "cannot apply '%.*s' to %s%s", (int)symbol->length,
             symbol->text, type->name, wants_not ? "; use not() for vectors" : "");
}

Expr* nsl_check_unary(Compiler* compiler, const Token* symbol, Expr* operand)
{
    Type* type = operand->type;
    Op op = symbol->kind == '!' ? OP_NOT : symbol->kind == '~' ? OP_BIT_NOT : OP_NEGATE;
    if (op == OP_NOT ? type != nsl_scalar_type(compiler, NSL_SCALAR_BOOL)
                     : !is_made_of(type, op == OP_NEGATE ? NUMBERS : INTEGERS))
        fail_unary(compiler, symbol, type);
    if (symbol->kind == '+')
        return operand;

    Expr* result = nsl_operation(compiler, op, type, symbol->where, &operand, 1);
    keep_adapting(result, operand->adapts);
    if (op == OP_NEGATE && operand->adapts && operand->kind == EXPR_CONSTANT)
        result->constant->literal = -operand->constant->literal;
    return result;
}

Expr* nsl_check_ternary(Compiler* compiler, Expr* condition, Expr* yes, Expr* no)
{
    Type* boolean = nsl_scalar_type(compiler, NSL_SCALAR_BOOL);
    nsl_require(compiler, condition, boolean, "a condition", NULL);
    if (yes->type->kind != TYPE_VOID)
        nsl_require_value(compiler, yes);

    Type* type = yes->adapts ? no->type : yes->type;
    if (!nsl_fits(yes, type) || !nsl_fits(no, type)) {
        nsl_fail(compiler, no->where, "both results of '?' must have one type, not %s and %s",
                 yes->type->name, no->type->name);
    }
    Expr* operands[] = {condition, nsl_adapt(compiler, yes, type->scalar),
                        nsl_adapt(compiler, no, type->scalar)};
    return keep_adapting(nsl_operation(compiler, OP_SELECT, type, condition->where, operands, 3),
                         yes->adapts && no->adapts);
}

static Expr* new_assignment(Compiler* compiler, ExprKind kind, Op op, Expr* operands[2])
{
    Expr* expr = nsl_new_expr(compiler, kind, operands[0]->type, operands[0]->where, operands, 2);
    expr->op = op;
    expr->has_effects = true;
    return expr;
}

Expr* nsl_check_assignment(Compiler* compiler, const Token* symbol, Expr* target, Expr* value)
{
    nsl_require_writable(compiler, target);
    Expr* operands[] = {target, value};
    if (symbol->kind == '=') {
        operands[1] = nsl_require(compiler, value, target->type, "the value assigned", NULL);
        return new_assignment(compiler, EXPR_ASSIGN, OP_NONE, operands);
    }

    const Operator* rule = find_operator(symbol->kind & ~(unsigned)TOKEN_EQUALS);
    const Type* type = check_operands(compiler, symbol, rule, operands);
    if (type != target->type) {
        nsl_fail(compiler, symbol->where, "'%.*s' gives %s here, which cannot be assigned to %s",
                 (int)symbol->length, symbol->text, type->name, target->type->name);
    }
    Op op = is_product(rule, target->type, value->type) ? OP_PRODUCT : rule->op;
    return new_assignment(compiler, EXPR_ASSIGN, op, operands);
}

Expr* nsl_check_increment(Compiler* compiler, const Token* symbol, Expr* target, bool is_postfix)
{
    nsl_require_writable(compiler, target);
    if (!is_made_of(target->type, NUMBERS))
        fail_unary(compiler, symbol, target->type);

    Expr* one = nsl_check_number(compiler, NSL_SCALAR_INT, (Scalar){.i = 1}, symbol->where);
    Expr* operands[] = {target, nsl_adapt(compiler, one, target->type->scalar)};
    return new_assignment(compiler, is_postfix ? EXPR_POST_ASSIGN : EXPR_ASSIGN,
                          symbol->text[0] == '+' ? OP_ADD : OP_SUBTRACT, operands);
}
