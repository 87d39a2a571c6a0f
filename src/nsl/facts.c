// Finds what the engine may take for granted about a program: where it puts vertices, whether it is
// opaque, and what can vary by instance. Only plain cases are recognised; the rest count as
// unknown.
#include "nsl/compiler.h"

#include <string.h>

enum { MAX_STEPS = 16 }; ///< From variable to variable, which also ends a cycle.

// ---- Variables that have one value

static void count_writes(const Expr* expr)
{
    for (uint32_t i = 0; expr->has_effects && i < expr->count; i++) {
        bool written =
            expr->kind == EXPR_CALL
                ? expr->function->parameters[i]->storage == STORAGE_REFERENCE
                : i == 0 && (expr->kind == EXPR_ASSIGN || expr->kind == EXPR_POST_ASSIGN);
        if (written)
            expr_root(expr->operands[i])->variable->write_count++;
        count_writes(expr->operands[i]);
    }
}

/// Returns whether any of the statements returns.
static bool survey(const Stmt* stmt, bool certain)
{
    bool returns = false;
    for (; stmt; stmt = stmt->next) {
        const Expr* value = stmt->value;
        if (value)
            count_writes(value);
        if (stmt->kind == STMT_DECLARE && value) {
            stmt->variable->write_count++;
            stmt->variable->outright = value;
        } else if (certain && !returns && stmt->kind == STMT_EXPRESSION && value &&
                   value->kind == EXPR_ASSIGN && value->op == OP_NONE &&
                   value->operands[0]->kind == EXPR_VARIABLE) {
            Variable* variable = value->operands[0]->variable;
            if (!variable->constant || variable->role != ROLE_NONE) // Or it had a value before.
                variable->outright = value->operands[1];
        }
        returns |= stmt->kind == STMT_RETURN;
        returns |= survey(stmt->body, certain && !returns && stmt->kind == STMT_BLOCK);
        returns |= survey(stmt->other, false);
    }
    return returns;
}

static const Expr* only_value(const Variable* variable)
{
    return variable->write_count == 1 ? variable->outright : NULL;
}

/// Looks through variables that are written once.
static const Expr* see_through(const Expr* expr)
{
    for (int step = 0;
         step < MAX_STEPS && expr->kind == EXPR_VARIABLE && only_value(expr->variable); step++)
        expr = only_value(expr->variable);
    return expr;
}

static bool is_operation(const Expr* expr, Op op)
{
    return expr->kind == EXPR_OPERATION && expr->op == op;
}

/// Whether a vec4's last component is written as the constant 1.
static bool ends_in_one(const Expr* expr)
{
    if (is_operation(expr, OP_CONSTRUCT) && expr->count > 1)
        expr = expr->operands[expr->count - 1];
    if (expr->kind != EXPR_CONSTANT)
        return false;
    Scalar last = expr->constant->values[expr->type->scalars - 1];
    return expr->type->scalar == NSL_SCALAR_FLOAT ? last.f == 1 : last.u == 1;
}

// ---- POSITION

/// Appends the uniforms that a matrix is the product of, in the order that they act.
static bool add_matrices(NslInterface* interface, const Expr* expr, int depth)
{
    expr = see_through(expr);
    if (is_operation(expr, OP_PRODUCT))
        return depth < MAX_STEPS && add_matrices(interface, expr->operands[1], depth + 1) &&
               add_matrices(interface, expr->operands[0], depth + 1);
    if (expr->kind != EXPR_VARIABLE || expr->variable->storage != STORAGE_UNIFORM ||
        interface->position_matrix_count == COUNT_OF(interface->position_matrices))
        return false;

    for (uint32_t i = 0; i < interface->uniform_count; i++)
        if (interface->uniforms[i].offset == expr->variable->slot)
            interface->position_matrices[interface->position_matrix_count++] = i;
    return true;
}

/// Whether a vec4 is some matrices times vec4(position, 1.0). Between two of them, it may be cut to
/// its xyz and given a 1 again.
static bool trace_position(NslInterface* interface, const Expr* expr, int depth)
{
    expr = see_through(expr);
    if (depth == MAX_STEPS)
        return false;
    if (is_operation(expr, OP_PRODUCT))
        return trace_position(interface, expr->operands[1], depth + 1) &&
               add_matrices(interface, expr->operands[0], 0);
    if (depth == 0 || !is_operation(expr, OP_CONSTRUCT) || expr->count != 2 || !ends_in_one(expr))
        return false;

    const Expr* xyz = see_through(expr->operands[0]);
    if (xyz->kind == EXPR_SWIZZLE && xyz->type->length == 3 &&
        memcmp(xyz->swizzle, "\0\1\2", 3) == 0)
        return trace_position(interface, xyz->operands[0], depth + 1);
    return xyz->kind == EXPR_VARIABLE && xyz->variable->role == ROLE_ATTRIBUTE &&
           xyz->variable->slot == NSL_ATTRIBUTE_POSITION;
}

// ---- All together

static void find_what_can_vary(const Compiler* compiler)
{
    // Both lists are in the order of declaration, but the interface's has a struct's every field.
    const NslInterface* interface = &compiler->program->interface;
    NslUniform* described = (NslUniform*)interface->uniforms;
    for (size_t i = 0; i < compiler->uniforms.count; i++) {
        const Variable* uniform = compiler->uniforms.items[i];
        while (described->offset != uniform->slot)
            described++;
        described->can_vary = uniform->type->kind == TYPE_MATRIX &&
                              !stage_reaches(NSL_STAGE_FRAGMENT, uniform->rows->stages);
    }
}

void nsl_find_facts(Compiler* compiler, Function* const entries[NSL_STAGE_COUNT])
{
    NslProgram* program = compiler->program;
    NslInterface* interface = &program->interface;
    for (size_t i = 0; i < program->functions.count; i++) {
        const Function* function = program->functions.items[i];
        survey(function->checked,
               function == entries[NSL_STAGE_VERTEX] || function == entries[NSL_STAGE_FRAGMENT]);
    }

    const Expr* position = only_value(compiler->stage_values[ROLE_POSITION]);
    if (!position || !trace_position(interface, position, 0))
        interface->position_matrix_count = 0;

    interface->opaque = true;
    for (size_t i = 0; i < program->globals.count; i++) {
        const Variable* global = program->globals.items[i];
        const Expr* color = only_value(global);
        if (global->role == ROLE_TARGET && global->writers)
            interface->opaque &= color && ends_in_one(see_through(color));
    }
    interface->writes_depth = compiler->stage_values[ROLE_DEPTH]->writers != 0;
    interface->decides_depth |= interface->writes_depth;
    interface->reads_instance_index = compiler->stage_values[ROLE_INSTANCE_INDEX]->stages != 0;
    find_what_can_vary(compiler);
}
