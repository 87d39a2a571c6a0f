// What an expression may be used as: which types it fits, and whether it can be assigned.
#include "nsl/check/check.h"

Expr* nsl_check_number(Compiler* compiler, NslScalar scalar, Scalar value, Location where)
{
    Expr* expr = nsl_filled(compiler, nsl_scalar_type(compiler, scalar), value, where);
    expr->adapts = scalar == NSL_SCALAR_INT;
    expr->constant->literal = value.u;
    return expr;
}

Expr* nsl_check_variable(Compiler* compiler, Variable* variable, Location where)
{
    if (!variable->is_const || !variable->constant)
        return nsl_reference(compiler, variable, where);

    // Every use shares one Constant, and so one table.
    Expr* expr = nsl_new_expr(compiler, EXPR_CONSTANT, variable->type, where, NULL, 0);
    expr->constant = variable->constant->constant;
    return expr;
}

bool nsl_fits(const Expr* expr, const Type* type)
{
    return expr->type == type ||
           (expr->adapts && type->kind == TYPE_SCALAR && type->scalar != NSL_SCALAR_BOOL);
}

Expr* nsl_adapt(Compiler* compiler, Expr* expr, NslScalar scalar)
{
    if (!expr->adapts || scalar == NSL_SCALAR_INT || scalar == NSL_SCALAR_BOOL)
        return expr;

    Type* type = nsl_scalar_type(compiler, scalar);
    if (expr->kind != EXPR_CONSTANT)
        return nsl_operation(compiler, OP_CONVERT, type, expr->where, &expr, 1);
    Scalar value = expr->constant->values[0];
    if (scalar == NSL_SCALAR_FLOAT)
        value.f = (float)expr->constant->literal;
    return nsl_filled(compiler, type, value, expr->where);
}

const char* nsl_conversion_hint(Compiler* compiler, const Type* from, const Type* to)
{
    if (!type_is_basic(from) || !type_is_basic(to))
        return "";
    if (from->kind == TYPE_VECTOR && to->kind != TYPE_MATRIX && from->scalar == to->scalar &&
        from->length > to->length)
        return nsl_format(compiler, "; pick components with .%.*s", (int)to->length, "xyz");
    if (from->kind == TYPE_SCALAR || (from->kind == to->kind && from->length >= to->length))
        return nsl_format(compiler, "; convert it with %s()", to->name);
    return "";
}

Expr* nsl_require(Compiler* compiler, Expr* expr, Type* type, const char* what, const char* name)
{
    if (nsl_fits(expr, type))
        return nsl_adapt(compiler, expr, type->scalar);
    if (name)
        what = nsl_format(compiler, "%s '%s'", what, name);
    nsl_fail(compiler, expr->where, "%s must be %s, not %s%s", what, type->name, expr->type->name,
             nsl_conversion_hint(compiler, expr->type, type));
}

void nsl_require_value(Compiler* compiler, const Expr* expr)
{
    if (expr->type->kind == TYPE_VOID)
        nsl_fail(compiler, expr->where, "expected a value, but this function returns void");
    if (expr->type->kind == TYPE_SAMPLER)
        nsl_fail(compiler, expr->where, "a sampler can only be passed to a function");
}

// Returns what makes a variable read-only, or NULL.
static const char* why_read_only(const Variable* variable)
{
    if (variable->is_const)
        return "const";
    if (variable->storage == STORAGE_UNIFORM)
        return "a uniform";
    if (variable->role == ROLE_ATTRIBUTE)
        return "an attribute";
    return variable->role >= ROLE_FRAGCOORD ? "an input" : NULL;
}

static bool repeats_a_component(const Expr* swizzle)
{
    unsigned seen = 0;
    for (uint32_t i = 0; i < swizzle->type->length; i++) {
        if (seen >> swizzle->swizzle[i] & 1)
            return true;
        seen |= 1U << swizzle->swizzle[i];
    }
    return false;
}

void nsl_require_writable(Compiler* compiler, const Expr* target)
{
    nsl_require_value(compiler, target);
    const Expr* root = target;
    for (; expr_is_access(root); root = root->operands[0]) {
        if (root->kind == EXPR_SWIZZLE && repeats_a_component(root))
            nsl_fail(compiler, target->where,
                     "cannot assign to a swizzle that repeats a component");
    }

    const Variable* variable = root->kind == EXPR_VARIABLE   ? root->variable
                               : root->kind == EXPR_CONSTANT ? root->constant->origin
                                                             : NULL;
    if (!variable)
        nsl_fail(compiler, target->where, "expected a variable to assign to");
    const char* reason = why_read_only(variable);
    if (reason)
        nsl_fail(compiler, target->where, "cannot assign to '%s': it is %s", variable->name,
                 reason);
    if (variable->storage == STORAGE_GLOBAL && compiler->function)
        compiler->function->has_effects = true;
}
