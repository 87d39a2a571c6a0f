// Lowers statements. What is left is `if`, one form of loop, and jumps with nothing after them.
#include "nsl/lower/lower.h"

static void lower_list(Lowering* lowering, const Stmt* list);

static Type* bool_type(const Lowering* lowering)
{
    return nsl_scalar_type(lowering->compiler, NSL_SCALAR_BOOL);
}

static Expr* boolean(Lowering* lowering, bool value)
{
    return nsl_integer(lowering, bool_type(lowering), value);
}

// Appends an `if` and returns the Lowering of its body.
static Lowering open_if(Lowering* lowering, Expr* condition)
{
    return nsl_nested(lowering, &nsl_append(lowering, STMT_IF, condition)->body);
}

static void lower_if(Lowering* lowering, const Stmt* stmt)
{
    Stmt* branch = nsl_append(lowering, STMT_IF, nsl_lower_value(lowering, stmt->value));
    Lowering body = nsl_nested(lowering, &branch->body);
    Lowering other = nsl_nested(lowering, &branch->other);
    lower_list(&body, stmt->body);
    lower_list(&other, stmt->other);
}

// ---- Loops

static void break_unless(Lowering* lowering, Expr* condition)
{
    Lowering body = open_if(lowering, nsl_apply1(lowering, OP_NOT, condition->type, condition));
    nsl_append(&body, STMT_BREAK, NULL);
}

// A `for` can end each round with one assignment. Anything more is done at the start of the next
// round, where a `continue` gets to as well.
static void lower_loop(Lowering* lowering, const Stmt* stmt)
{
    Stmt* step = NULL;
    Lowering stepping = nsl_nested(lowering, &step);
    if (stmt->kind == STMT_DO)
        break_unless(&stepping, nsl_lower_value(&stepping, stmt->value));
    else
        lower_list(&stepping, stmt->other);

    bool is_simple = !step || (step->kind == STMT_ASSIGN && !step->next);
    Expr* is_repeat = is_simple ? NULL : nsl_temporary(lowering, boolean(lowering, false));
    Stmt* loop = nsl_append(lowering, STMT_LOOP, boolean(lowering, true));
    Lowering body = nsl_nested(lowering, &loop->body);
    body.within = NULL;
    if (is_repeat) {
        nsl_append(&body, STMT_IF, is_repeat)->body = step;
        nsl_assign(&body, is_repeat, boolean(lowering, true));
    } else {
        loop->other = step;
    }

    if (stmt->kind == STMT_LOOP) {
        Expr* condition = nsl_lower_value(&body, stmt->value);
        if (loop->body)
            break_unless(&body, condition);
        else
            loop->value = condition;
    }
    lower_list(&body, stmt->body);
}

static void lower_continue(Lowering* lowering)
{
    Switch* within = lowering->within;
    while (within && !within->is_loop)
        within = within->outer;
    if (!within) {
        nsl_append(lowering, STMT_CONTINUE, NULL);
        return;
    }
    Expr* flag = nsl_reference(lowering->compiler, within->continues, lowering->where);
    nsl_assign(lowering, flag, boolean(lowering, true));
    nsl_append(lowering, STMT_BREAK, NULL);
}

// ---- Switches
//
// HLSL and WGSL cannot fall through, and HLSL cannot `continue` from a switch. So the labels are
// numbered, and the statements under each run if the one chosen is it or falls through to it.

// Returns the statement that ends a list, looking inside braces.
static const Stmt* last_of(const Stmt* list)
{
    while (list && (list->next || list->kind == STMT_BLOCK))
        list = list->next ? list->next : list->body;
    return list;
}

static bool has_inner_breaks(const Stmt* stmt)
{
    uint32_t final_breaks = 0;
    for (const Stmt* label = stmt->body; label; label = label->next) {
        const Stmt* last = last_of(label->body);
        final_breaks += last && last->kind == STMT_BREAK;
    }
    return stmt->jumps > final_breaks;
}

// Returns the number of the label that the value chooses, or -1.
static Expr* choose_label(Lowering* lowering, const Stmt* stmt)
{
    Type* type = nsl_scalar_type(lowering->compiler, NSL_SCALAR_INT);
    Expr* value = nsl_share(lowering, nsl_lower_value(lowering, stmt->value));
    Expr* chosen = nsl_integer(lowering, type, UINT32_MAX);
    uint32_t number = 0;
    for (const Stmt* label = stmt->body; label; label = label->next, number++)
        chosen = label->value ? chosen : nsl_integer(lowering, type, number);

    number = 0;
    for (const Stmt* label = stmt->body; label; label = label->next, number++) {
        if (!label->value)
            continue;
        Expr* choice[] = {nsl_compare(lowering, OP_EQUAL, value, label->value),
                          nsl_integer(lowering, type, number), chosen};
        chosen = nsl_apply(lowering, OP_SELECT, type, choice, 3);
    }
    return nsl_freeze(lowering, chosen);
}

static Expr* is_between(Lowering* lowering, Expr* value, uint32_t first, uint32_t last)
{
    Expr* low = nsl_integer(lowering, value->type, first);
    if (first == last)
        return nsl_compare(lowering, OP_EQUAL, value, low);
    Expr* above = nsl_compare(lowering, OP_GREATER_EQUAL, value, low);
    Expr* below =
        nsl_compare(lowering, OP_LESS_EQUAL, value, nsl_integer(lowering, value->type, last));
    return nsl_apply2(lowering, OP_AND, above->type, above, below);
}

// A variable that is declared under one label is in scope under the later ones.
static void hoist_declarations(Lowering* lowering, const Stmt* label)
{
    for (const Stmt* stmt = label->body; stmt; stmt = stmt->next) {
        if (stmt->kind == STMT_DECLARE) {
            Expr* zero = nsl_lower_zero(lowering, stmt->variable->type);
            nsl_append(lowering, STMT_DECLARE, zero)->variable = stmt->variable;
            stmt->variable->is_hoisted = true;
        }
    }
}

static void lower_cases(Lowering* lowering, const Stmt* labels, Expr* chosen)
{
    uint32_t first = 0, number = 0;
    for (const Stmt* label = labels; label; label = label->next, number++) {
        if (!label->body)
            continue;
        hoist_declarations(lowering, label);
        Lowering body = open_if(lowering, is_between(lowering, chosen, first, number));
        lower_list(&body, label->body);
        first = body.has_left ? number + 1 : first;
    }
}

static void lower_switch(Lowering* lowering, const Stmt* stmt)
{
    Expr* chosen = choose_label(lowering, stmt);
    Switch state = {has_inner_breaks(stmt), NULL, lowering->within};
    if (!state.is_loop) {
        lowering->within = &state;
        lower_cases(lowering, stmt->body, chosen);
        lowering->within = state.outer;
        return;
    }

    Expr* continues = nsl_temporary(lowering, boolean(lowering, false));
    state.continues = continues->variable;
    Lowering once =
        nsl_nested(lowering, &nsl_append(lowering, STMT_LOOP, boolean(lowering, true))->body);
    once.within = &state;
    lower_cases(&once, stmt->body, chosen);
    nsl_append(&once, STMT_BREAK, NULL);
    if (state.continues->addressed) {
        Lowering body = open_if(lowering, continues);
        lower_continue(&body);
    }
}

// ---- Any statement

static void lower_declaration(Lowering* lowering, const Stmt* stmt)
{
    Variable* variable = stmt->variable;
    Expr* value = stmt->value ? nsl_lower_value(lowering, stmt->value)
                              : nsl_lower_zero(lowering, variable->type);
    if (variable->is_hoisted)
        nsl_assign(lowering, nsl_reference(lowering->compiler, variable, stmt->where), value);
    else
        nsl_append(lowering, STMT_DECLARE, value)->variable = variable;
}

static void lower_statement(Lowering* lowering, const Stmt* stmt)
{
    lowering->where = stmt->where;
    switch (stmt->kind) {
    case STMT_DECLARE:
        lower_declaration(lowering, stmt);
        break;
    case STMT_EXPRESSION:
        nsl_lower_effects(lowering, stmt->value);
        break;
    case STMT_BLOCK: // Every variable has its own name, so no braces are needed.
        lower_list(lowering, stmt->body);
        break;
    case STMT_IF:
        lower_if(lowering, stmt);
        break;
    case STMT_LOOP:
    case STMT_DO:
        lower_loop(lowering, stmt);
        break;
    case STMT_SWITCH:
        lower_switch(lowering, stmt);
        break;
    case STMT_CONTINUE:
        lower_continue(lowering);
        break;
    case STMT_BREAK:
        if (!lowering->within || lowering->within->is_loop)
            nsl_append(lowering, STMT_BREAK, NULL);
        lowering->has_left = true;
        break;
    default:
        nsl_append(lowering, stmt->kind,
                   stmt->value ? nsl_lower_value(lowering, stmt->value) : NULL);
    }
}

static void lower_list(Lowering* lowering, const Stmt* list)
{
    for (; list && !lowering->has_left; list = list->next)
        lower_statement(lowering, list);
}

void nsl_lower_function(Compiler* compiler, Function* function)
{
    compiler->function = function;
    Lowering lowering = {compiler, &function->lowered, false, function->where};
    lower_list(&lowering, function->checked);

    // Targets want a return at the very end, even where it cannot be reached.
    const Stmt* last = last_of(function->lowered);
    if (function->result->kind != TYPE_VOID && (!last || last->kind != STMT_RETURN))
        nsl_append(&lowering, STMT_RETURN, nsl_lower_zero(&lowering, function->result));
    compiler->function = NULL;
}
