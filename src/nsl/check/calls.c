// Chooses among the overloads of a function, the user's first and then the built-in ones.
#include "nsl/check/check.h"

enum {
    MAX_CALL_DEPTH = 64,
    MAX_INLINED_SIZE = 1 << 22, // Tokens. Drivers inline all calls, so each level can double it.
    NO_MATCH = 1 << 20,
};

// Lower is better: an exact match is free, and a literal would rather be a float than a uint.
static unsigned match_cost(const Function* function, ExprList arguments)
{
    if (function->parameter_count != arguments.count)
        return NO_MATCH;
    unsigned cost = 0;
    for (size_t i = 0; i < arguments.count; i++) {
        const Type* type = function->parameters[i]->type;
        if (!nsl_fits(arguments.items[i], type))
            return NO_MATCH;
        if (arguments.items[i]->type != type)
            cost += type->scalar == NSL_SCALAR_FLOAT ? 2 : 3;
    }
    return cost;
}

static Function* choose_overload(Compiler* compiler, Function* first, ExprList arguments,
                                 Location where)
{
    Function* best = NULL;
    unsigned best_cost = NO_MATCH;
    bool is_tied = false;
    for (Function* function = first; function; function = function->next_overload) {
        unsigned cost = match_cost(function, arguments);
        is_tied = cost == best_cost || (is_tied && cost > best_cost);
        if (cost < best_cost) {
            best = function;
            best_cost = cost;
        }
    }
    if (best && is_tied) {
        nsl_fail(compiler, where,
                 "this call fits more than one '%s'; write its numbers as 1.0 or 1u", best->name);
    }
    return best;
}

static void note_call(Compiler* compiler, const Function* callee, Location where)
{
    Function* caller = compiler->function;
    if (!caller)
        return;
    if (caller == callee)
        nsl_fail(compiler, where, "'%s' calls itself, and a GPU cannot recurse", callee->name);
    caller->has_effects |= callee->has_effects;
    caller->depth = MAX(caller->depth, callee->depth + 1);
    caller->size += callee->size;
    if (caller->depth > MAX_CALL_DEPTH)
        nsl_fail(compiler, where, "calls are nested more than %d levels deep", MAX_CALL_DEPTH);
    if (caller->size > MAX_INLINED_SIZE) {
        nsl_fail(compiler, where, "'%s' is too large: with its calls inlined it passes %d tokens",
                 caller->name, MAX_INLINED_SIZE);
    }
}

static Expr* call_function(Compiler* compiler, Function* function, ExprList arguments,
                           Location where)
{
    bool writes_arguments = false;
    for (size_t i = 0; i < arguments.count; i++) {
        const Variable* parameter = function->parameters[i];
        arguments.items[i] = nsl_require(compiler, arguments.items[i], parameter->type,
                                         "the argument for", parameter->name);
        if (parameter->storage == STORAGE_REFERENCE) {
            nsl_require_writable(compiler, arguments.items[i]);
            writes_arguments = true;
        }
    }
    note_call(compiler, function, where);

    Expr* call = nsl_new_expr(compiler, EXPR_CALL, function->result, where, arguments.items,
                              (uint32_t)arguments.count);
    call->function = function;
    call->has_effects |= function->has_effects || writes_arguments;
    call->is_costly = true;
    return call;
}

static _Noreturn void fail_no_match(Compiler* compiler, const Token* name, const Function* first,
                                    ExprList arguments)
{
    Buffer* text = &compiler->scratch;
    buffer_clear(text);
    buffer_printf(text, "cannot call %s(", name->name->text);
    for (size_t i = 0; i < MIN(arguments.count, MAX_LIST_LENGTH); i++)
        buffer_printf(text, "%s%s", i ? ", " : "", arguments.items[i]->type->name);

    const char* separator = "); expected ";
    for (const Function* function = first; function; function = function->next_overload) {
        buffer_printf(text, "%s%s(", separator, function->name);
        for (uint32_t i = 0; i < function->parameter_count; i++)
            buffer_printf(text, "%s%s", i ? ", " : "", function->parameters[i]->type->name);
        buffer_print(text, ")");
        separator = " or ";
    }
    for (const Builtin* builtin = name->name->builtin; builtin;
         builtin = nsl_next_overload(builtin)) {
        buffer_print(text, separator);
        nsl_print_signature(text, builtin);
        separator = " or ";
    }
    if (text->failed)
        nsl_fail_out_of_memory(compiler);
    nsl_fail(compiler, name->where, "%s", text->data);
}

Expr* nsl_check_call(Compiler* compiler, const Token* name, ExprList arguments)
{
    const Builtin* builtin = name->name->builtin;
    Function* first = name->name->symbol ? name->name->symbol->function : NULL;
    Function* function = choose_overload(compiler, first, arguments, name->where);

    // With only one candidate, the argument that does not fit it makes the better message.
    if (first && !first->next_overload && !builtin && first->parameter_count == arguments.count)
        function = first;
    if (function)
        return call_function(compiler, function, arguments, name->where);

    Expr* call = builtin ? nsl_check_builtin(compiler, builtin, arguments, name->where) : NULL;
    if (!call)
        fail_no_match(compiler, name, first, arguments);
    return call;
}
