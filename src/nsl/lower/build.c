// Builds the statements and expressions of the lowered form.
#include "nsl/lower/lower.h"

Stmt* nsl_append(Lowering* lowering, StmtKind kind, Expr* value)
{
    Stmt* stmt = *lowering->end = nsl_new_stmt(lowering->compiler, kind, lowering->where);
    stmt->value = value;
    lowering->end = &stmt->next;
    lowering->has_left = kind >= STMT_BREAK && kind <= STMT_DISCARD;
    return stmt;
}

Lowering nsl_nested(const Lowering* lowering, Stmt** list)
{
    return (Lowering){lowering->compiler, list, false, lowering->where, lowering->within};
}

Expr* nsl_temporary(Lowering* lowering, Expr* value)
{
    Compiler* compiler = lowering->compiler;
    Variable* variable =
        nsl_new_variable(compiler, NULL, value->type, STORAGE_LOCAL, lowering->where);
    nsl_append(lowering, STMT_DECLARE, value)->variable = variable;
    return nsl_reference(compiler, variable, lowering->where);
}

Expr* nsl_lower_constant(Lowering* lowering, Expr* constant)
{
    if (!type_is_aggregate(constant->type))
        return constant;

    Constant* shared = constant->constant;
    if (!shared->table) {
        const char* name = shared->origin ? shared->origin->name : NULL;
        shared->table = nsl_new_variable(lowering->compiler, name, constant->type, STORAGE_TABLE,
                                         lowering->where);
        shared->table->constant = constant;
    }
    return nsl_reference(lowering->compiler, shared->table, lowering->where);
}

Expr* nsl_lower_zero(Lowering* lowering, Type* type)
{
    return nsl_lower_constant(lowering, nsl_zero(lowering->compiler, type));
}

Expr* nsl_integer(Lowering* lowering, Type* type, uint32_t value)
{
    return nsl_filled(lowering->compiler, type, (Scalar){.u = value}, lowering->where);
}

Expr* nsl_share(Lowering* lowering, Expr* value)
{
    ExprKind root = expr_root(value)->kind;
    return root == EXPR_CONSTANT || root == EXPR_VARIABLE ? value : nsl_temporary(lowering, value);
}

Expr* nsl_freeze(Lowering* lowering, Expr* value)
{
    // Nothing assigns to a temporary once its value has been handed on, and indices are frozen.
    const Expr* root = expr_root(value);
    const Variable* variable = root->kind == EXPR_VARIABLE ? root->variable : NULL;
    bool is_fixed =
        variable && (!variable->name || variable->storage == STORAGE_TABLE ||
                     variable->storage == STORAGE_ROWS || variable->type->kind == TYPE_SAMPLER);
    return root->kind == EXPR_CONSTANT || is_fixed ? value : nsl_temporary(lowering, value);
}

void nsl_assign(Lowering* lowering, Expr* target, Expr* value)
{
    expr_root(target)->variable->addressed = true;
    nsl_append(lowering, STMT_ASSIGN, value)->target = target;
}

Expr* nsl_apply(Lowering* lowering, Op op, Type* type, Expr** operands, uint32_t count)
{
    Expr* expr = nsl_operation(lowering->compiler, op, type, lowering->where, operands, count);
    if (expr->kind == EXPR_CONSTANT)
        return expr;

    // What is constant and yet did not fold, such as 1.0 / 0.0, is an error in WGSL unless it is
    // left until run time.
    bool is_constant = true;
    for (uint32_t i = 0; i < count; i++)
        is_constant &= operands[i]->kind == EXPR_CONSTANT;
    if (is_constant)
        expr->operands[0] = nsl_temporary(lowering, operands[0]);
    return expr->height > MAX_LOWERED_HEIGHT ? nsl_temporary(lowering, expr) : expr;
}

Expr* nsl_apply1(Lowering* lowering, Op op, Type* type, Expr* operand)
{
    return nsl_apply(lowering, op, type, &operand, 1);
}

Expr* nsl_apply2(Lowering* lowering, Op op, Type* type, Expr* left, Expr* right)
{
    return nsl_apply(lowering, op, type, (Expr*[]){left, right}, 2);
}

Expr* nsl_compare(Lowering* lowering, Op op, Expr* left, Expr* right)
{
    Type* type = nsl_vector_type(lowering->compiler, NSL_SCALAR_BOOL, left->type->length);
    return nsl_apply2(lowering, op, type, left, right);
}

Expr* nsl_convert(Lowering* lowering, Expr* value, NslScalar scalar)
{
    Type* type = nsl_vector_type(lowering->compiler, scalar, value->type->length);
    if (type == value->type)
        return value;
    if (scalar == NSL_SCALAR_BOOL)
        return nsl_compare(lowering, OP_NOT_EQUAL, value,
                           nsl_zero(lowering->compiler, value->type));
    return nsl_apply1(lowering, OP_CONVERT, type, value);
}

Expr* nsl_compose(Lowering* lowering, Type* type, Expr** parts, uint32_t count)
{
    if (!type_is_aggregate(type))
        return count == 1 ? parts[0] : nsl_apply(lowering, OP_COMPOSE, type, parts, count);

    // HLSL has no expression for an array or a struct.
    Expr* whole = nsl_temporary(lowering, nsl_lower_zero(lowering, type));
    for (uint32_t i = 0; i < count; i++)
        nsl_assign(lowering, nsl_part(lowering->compiler, whole, i), parts[i]);
    return whole;
}
