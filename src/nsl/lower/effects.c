// Lowers expressions: their side effects become statements, in order from left to right.
#include "nsl/lower/lower.h"

// ---- Places: the things that can be assigned

Expr* nsl_lower_index(Lowering* lowering, Expr* index, uint32_t length)
{
    Type* type = index->type;
    Expr* operands[] = {nsl_lower_value(lowering, index), nsl_zero(lowering->compiler, type),
                        nsl_integer(lowering, type, length - 1)};
    Expr* clamped = nsl_apply(lowering, OP_CLAMP, type, operands, 3);
    return nsl_freeze(lowering, nsl_convert(lowering, clamped, NSL_SCALAR_INT));
}

// Takes from `base` what `access` takes from its own, once the index is lowered.
static Expr* repeat_access(Lowering* lowering, const Expr* access, Expr* base)
{
    Compiler* compiler = lowering->compiler;
    if (access->kind == EXPR_PART)
        return nsl_part(compiler, base, access->part);
    if (access->kind == EXPR_SWIZZLE)
        return nsl_swizzle(compiler, base, access->swizzle, access->type->length);

    Expr* operands[] = {base, nsl_lower_index(lowering, access->operands[1], base->type->length)};
    if (base->type->kind != TYPE_VECTOR)
        expr_root(base)->variable->addressed = true;
    return nsl_new_expr(compiler, EXPR_INDEX, access->type, access->where, operands, 2);
}

static Expr* lower_place(Lowering* lowering, Expr* expr)
{
    if (expr->kind == EXPR_VARIABLE)
        return expr;
    return repeat_access(lowering, expr, lower_place(lowering, expr->operands[0]));
}

// Returns `chosen` if `index` is `number`, and `other` if not.
static Expr* choose(Lowering* lowering, Expr* index, uint32_t number, Expr* chosen, Expr* other)
{
    Expr* condition =
        nsl_compare(lowering, OP_EQUAL, index, nsl_integer(lowering, index->type, number));
    return nsl_apply(lowering, OP_SELECT, chosen->type, (Expr*[]){condition, chosen, other}, 3);
}

// A vector is not indexed at run time, because Mesa 22 then forgets a swizzle that made it.
static Expr* load(Lowering* lowering, Expr* place)
{
    if (place->kind != EXPR_INDEX || place->operands[0]->type->kind != TYPE_VECTOR)
        return place;
    Expr* vector = place->operands[0];
    Expr* value = nsl_part(lowering->compiler, vector, 0);
    for (uint32_t i = 1; i < vector->type->length; i++)
        value =
            choose(lowering, place->operands[1], i, nsl_part(lowering->compiler, vector, i), value);
    return value;
}

// Direct3D cannot write a component or a column that is chosen at run time.
static bool is_chosen_component(const Expr* place)
{
    return place->kind == EXPR_INDEX && place->operands[0]->type->kind != TYPE_ARRAY;
}

static void store(Lowering* lowering, Expr* place, Expr* value)
{
    Compiler* compiler = lowering->compiler;
    Expr* base = expr_is_access(place) ? place->operands[0] : NULL;
    if (base && place->kind == EXPR_SWIZZLE) { // WGSL cannot assign to one.
        value = nsl_freeze(lowering, value);
        for (uint32_t i = 0; i < place->type->length; i++)
            store(lowering, nsl_part(compiler, place, i), nsl_part(compiler, value, i));
    } else if (base && is_chosen_component(place)) {
        value = nsl_freeze(lowering, value);
        for (uint32_t i = 0; i < base->type->length; i++) {
            Expr* part = nsl_part(compiler, base, i);
            store(lowering, part, choose(lowering, place->operands[1], i, value, part));
        }
    } else if (base && is_chosen_component(base)) {
        Expr* column = nsl_temporary(lowering, base);
        nsl_assign(lowering, nsl_part(compiler, column, place->part), value);
        store(lowering, base, column);
    } else {
        nsl_assign(lowering, place, value);
    }
}

static Expr* lower_assignment(Lowering* lowering, Expr* expr, bool is_used)
{
    Expr* place = lower_place(lowering, expr->operands[0]);
    bool yields_old = is_used && expr->kind == EXPR_POST_ASSIGN;
    Expr* old = expr->op == OP_NONE ? place : load(lowering, place);
    if (yields_old || (expr->op != OP_NONE && expr->operands[1]->has_effects))
        old = nsl_freeze(lowering, old);

    Expr* value = nsl_lower_value(lowering, expr->operands[1]);
    if (expr->op != OP_NONE)
        value = nsl_lower_operation(lowering, expr->op, expr->type, (Expr*[]){old, value}, 2);
    if (is_used && !yields_old)
        value = nsl_freeze(lowering, value);
    store(lowering, place, value);
    return yields_old ? old : value;
}

// ---- Operands and calls

// Returns how many operands come before the last one that has effects, and so must be frozen.
static uint32_t count_before_effects(const Expr* expr)
{
    uint32_t count = expr->count;
    while (count > 0 && !expr->operands[--count]->has_effects)
        continue;
    return count;
}

// Outputs go through temporaries and are copied back, as GLSL says, so that no two can alias.
static Expr* lower_call(Lowering* lowering, Expr* expr, bool is_used)
{
    Compiler* compiler = lowering->compiler;
    Function* function = expr->function;
    Expr** arguments = (Expr**)nsl_alloc(compiler, (size_t)expr->count * 2 * sizeof(Expr*));
    Expr** places = arguments + expr->count;
    uint32_t frozen = count_before_effects(expr);
    for (uint32_t i = 0; i < expr->count; i++) {
        const Variable* parameter = function->parameters[i];
        if (parameter->storage == STORAGE_REFERENCE) {
            places[i] = lower_place(lowering, expr->operands[i]);
            arguments[i] = nsl_temporary(lowering, parameter->copies_in
                                                       ? load(lowering, places[i])
                                                       : nsl_lower_zero(lowering, parameter->type));
            arguments[i]->variable->addressed = true;
        } else {
            arguments[i] = nsl_lower_value(lowering, expr->operands[i]);
            arguments[i] = i < frozen ? nsl_freeze(lowering, arguments[i]) : arguments[i];
        }
    }

    Expr* call = nsl_new_expr(compiler, EXPR_CALL, expr->type, expr->where, arguments, expr->count);
    call->function = function;
    if (!is_used)
        nsl_append(lowering, STMT_EXPRESSION, call);
    else if (expr->has_effects || call->height > MAX_LOWERED_HEIGHT)
        call = nsl_temporary(lowering, call);
    for (uint32_t i = 0; i < expr->count; i++) {
        if (places[i])
            store(lowering, places[i], arguments[i]);
    }
    return call;
}

static Expr* lower_eagerly(Lowering* lowering, Expr* expr)
{
    Expr* few[4];
    Expr** operands = expr->count <= COUNT_OF(few)
                          ? few
                          : (Expr**)nsl_alloc(lowering->compiler, expr->count * sizeof(Expr*));
    uint32_t frozen = count_before_effects(expr);
    for (uint32_t i = 0; i < expr->count; i++) {
        operands[i] = nsl_lower_value(lowering, expr->operands[i]);
        operands[i] = i < frozen ? nsl_freeze(lowering, operands[i]) : operands[i];
    }
    lowering->where = expr->where;
    if (expr->op == OP_SELECT)
        return nsl_apply(lowering, OP_SELECT, expr->type, operands, expr->count);
    return nsl_lower_operation(lowering, expr->op, expr->type, operands, expr->count);
}

// ---- ?:, && and ||

// HLSL and WGSL evaluate both sides, which is harmless, and fastest, unless this says otherwise.
static bool needs_branch(const Expr* expr)
{
    if (expr->op != OP_SELECT && expr->op != OP_AND && expr->op != OP_OR)
        return false;
    bool needed = !type_is_scalar_or_vector(expr->type);
    for (uint32_t i = 1; i < expr->count; i++)
        needed |= expr->operands[i]->has_effects || expr->operands[i]->is_costly;
    return needed;
}

static void lower_branch(const Lowering* outer, Stmt** list, Expr* expr, Expr* result)
{
    Lowering lowering = nsl_nested(outer, list);
    if (result)
        nsl_assign(&lowering, result, nsl_lower_value(&lowering, expr));
    else
        nsl_lower_effects(&lowering, expr);
}

static Expr* lower_lazily(Lowering* lowering, Expr* expr)
{
    Expr* condition = nsl_lower_value(lowering, expr->operands[0]);
    Expr* result = NULL;
    if (expr->op != OP_SELECT)
        condition = result = nsl_temporary(lowering, condition);
    else if (expr->type->kind != TYPE_VOID)
        result = nsl_temporary(lowering, nsl_lower_zero(lowering, expr->type));
    if (expr->op == OP_OR)
        condition = nsl_apply1(lowering, OP_NOT, expr->type, condition);

    Stmt* branch = nsl_append(lowering, STMT_IF, condition);
    lower_branch(lowering, &branch->body, expr->operands[1], result);
    if (expr->op == OP_SELECT)
        lower_branch(lowering, &branch->other, expr->operands[2], result);
    return result;
}

// ---- Any expression

static Expr* lower_access(Lowering* lowering, Expr* expr)
{
    Expr* base = nsl_lower_value(lowering, expr->operands[0]);
    if (expr->kind == EXPR_INDEX && expr_root(base)->kind != EXPR_VARIABLE)
        base = nsl_temporary(lowering, base);
    return load(lowering, repeat_access(lowering, expr, base));
}

Expr* nsl_lower_value(Lowering* lowering, Expr* expr)
{
    if (expr->in_uniform)
        return nsl_lower_uniform(lowering, expr);

    switch (expr->kind) {
    case EXPR_CONSTANT:
        return nsl_lower_constant(lowering, expr);
    case EXPR_VARIABLE:
        return expr;
    case EXPR_OPERATION:
        return needs_branch(expr) ? lower_lazily(lowering, expr) : lower_eagerly(lowering, expr);
    case EXPR_CALL:
        return lower_call(lowering, expr, true);
    case EXPR_ASSIGN:
    case EXPR_POST_ASSIGN:
        return lower_assignment(lowering, expr, true);
    case EXPR_COMMA:
        nsl_lower_effects(lowering, expr->operands[0]);
        return nsl_lower_value(lowering, expr->operands[1]);
    default:
        return lower_access(lowering, expr);
    }
}

void nsl_lower_effects(Lowering* lowering, Expr* expr)
{
    if (!expr->has_effects)
        return;
    if (expr->kind == EXPR_ASSIGN || expr->kind == EXPR_POST_ASSIGN) {
        lower_assignment(lowering, expr, false);
    } else if (expr->kind == EXPR_CALL) {
        lower_call(lowering, expr, false);
    } else if (expr->kind == EXPR_OPERATION && needs_branch(expr)) {
        lower_lazily(lowering, expr);
    } else {
        for (uint32_t i = 0; i < expr->count; i++)
            nsl_lower_effects(lowering, expr->operands[i]);
    }
}
