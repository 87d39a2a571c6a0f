// Builds the nodes of the tree, and simplifies those that need not be built.
#include "nsl/compiler.h"

#include <string.h>

Variable* nsl_new_variable(Compiler* compiler, const char* name, Type* type, Storage storage,
                           Location where)
{
    NslProgram* program = compiler->program;
    Variable* variable = nsl_alloc(compiler, sizeof *variable);
    *variable = (Variable){name, type, where, program->id_count++, storage};
    if (storage == STORAGE_GLOBAL || storage == STORAGE_TABLE) {
        // Every scalar of these is written out, however little source it took.
        enum { MAX_GLOBAL_SCALARS = 16 * MAX_TYPE_SCALARS };
        compiler->global_scalars += type->scalars;
        if (compiler->global_scalars > MAX_GLOBAL_SCALARS) {
            nsl_fail(compiler, where, "globals and constants hold more than %d components",
                     MAX_GLOBAL_SCALARS);
        }
        nsl_push(compiler, &program->globals, variable);
    }
    return variable;
}

Function* nsl_new_function(Compiler* compiler, const char* name, Type* result, Location where)
{
    Function* function = nsl_alloc(compiler, sizeof *function);
    *function = (Function){name, result, .where = where, .id = compiler->program->id_count++};
    return function;
}

Stmt* nsl_new_stmt(Compiler* compiler, StmtKind kind, Location where)
{
    Stmt* stmt = nsl_alloc(compiler, sizeof *stmt);
    stmt->kind = kind;
    stmt->where = where;
    return stmt;
}

Expr* nsl_new_expr(Compiler* compiler, ExprKind kind, Type* type, Location where,
                   Expr* const* operands, uint32_t count)
{
    Expr* expr = nsl_alloc(compiler, sizeof *expr + count * sizeof(Expr*));
    expr->kind = kind;
    expr->type = type;
    expr->where = where;
    expr->count = count;
    for (uint32_t i = 0; i < count; i++) {
        expr->operands[i] = operands[i];
        expr->has_effects |= operands[i]->has_effects;
        expr->is_costly |= operands[i]->is_costly;
        expr->height = (uint16_t)MAX(expr->height, operands[i]->height + 1);
    }
    if (expr->height > MAX_EXPRESSION_HEIGHT) {
        nsl_fail(compiler, where, "this expression is more than %d operations deep; split it up",
                 MAX_EXPRESSION_HEIGHT);
    }
    return expr;
}

Expr* nsl_constant(Compiler* compiler, Type* type, const Scalar* values, Location where)
{
    Expr* expr = nsl_new_expr(compiler, EXPR_CONSTANT, type, where, NULL, 0);
    expr->constant = nsl_alloc(compiler, sizeof *expr->constant);
    expr->constant->values = values;
    return expr;
}

Expr* nsl_filled(Compiler* compiler, Type* type, Scalar value, Location where)
{
    Scalar* values = nsl_alloc(compiler, type->scalars * sizeof *values);
    for (uint32_t i = 0; i < type->scalars; i++)
        values[i] = value;
    return nsl_constant(compiler, type, values, where);
}

Expr* nsl_zero(Compiler* compiler, Type* type)
{
    if (!type->zero)
        type->zero = nsl_filled(compiler, type, (Scalar){.u = 0}, 0);
    return type->zero;
}

Expr* nsl_reference(Compiler* compiler, Variable* variable, Location where)
{
    Expr* expr = nsl_new_expr(compiler, EXPR_VARIABLE, variable->type, where, NULL, 0);
    expr->variable = variable;
    expr->in_uniform = variable->storage == STORAGE_UNIFORM;
    return expr;
}

Expr* nsl_part(Compiler* compiler, Expr* base, uint32_t part)
{
    if (base->kind == EXPR_SWIZZLE)
        return nsl_part(compiler, base->operands[0], base->swizzle[part]);

    Type* type = type_of_part(base->type, part);
    if (base->kind == EXPR_CONSTANT) {
        const Scalar* values = base->constant->values + type_first_scalar(base->type, part);
        Expr* expr = nsl_constant(compiler, type, values, base->where);
        expr->constant->origin = base->constant->origin;
        return expr;
    }
    Expr* expr = nsl_new_expr(compiler, EXPR_PART, type, base->where, &base, 1);
    expr->part = part;
    expr->in_uniform = base->in_uniform && base->type->kind != TYPE_VECTOR;
    return expr;
}

Expr* nsl_swizzle(Compiler* compiler, Expr* base, const uint8_t* components, uint32_t count)
{
    if (count == 1)
        return nsl_part(compiler, base, components[0]);

    uint8_t picks[4] = {0};
    for (uint32_t i = 0; i < count; i++)
        picks[i] = base->kind == EXPR_SWIZZLE ? base->swizzle[components[i]] : components[i];
    if (base->kind == EXPR_SWIZZLE)
        base = base->operands[0];
    if (count == base->type->length && !memcmp(picks, "\0\1\2\3", count))
        return base;

    Type* type = nsl_vector_type(compiler, base->type->scalar, count);
    if (base->kind == EXPR_CONSTANT) {
        Scalar* values = nsl_alloc(compiler, count * sizeof *values);
        for (uint32_t i = 0; i < count; i++)
            values[i] = base->constant->values[picks[i]];
        Expr* expr = nsl_constant(compiler, type, values, base->where);
        expr->constant->origin = base->constant->origin;
        return expr;
    }
    Expr* expr = nsl_new_expr(compiler, EXPR_SWIZZLE, type, base->where, &base, 1);
    memcpy(expr->swizzle, picks, sizeof picks);
    return expr;
}

Expr* nsl_operation(Compiler* compiler, Op op, Type* type, Location where, Expr* const* operands,
                    uint32_t count)
{
    Expr* expr = nsl_fold(compiler, op, type, where, operands, count);
    if (expr)
        return expr;
    expr = nsl_new_expr(compiler, EXPR_OPERATION, type, where, operands, count);
    expr->op = op;
    expr->is_costly |= operands[0]->type->kind == TYPE_SAMPLER;
    return expr;
}
