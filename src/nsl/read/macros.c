// Defines and expands macros as C11 6.10.3 does, less strings and variable argument lists.
#include "nsl/read/read.h"

#include <string.h>

enum {
    MAX_MACRO_WORK = 500000, // Tokens handled by all expansions together.
    TOKEN_PASTE = '#' | TOKEN_TWICE,
};

// ---- Defining

static int find_parameter(const Macro* macro, const Name* name)
{
    for (size_t i = 0; name && i < macro->parameters.count; i++) {
        if (macro->parameters.items[i] == name)
            return (int)i;
    }
    return -1;
}

static void read_parameters(Compiler* compiler, File* file, Macro* macro)
{
    Token token = nsl_lex(compiler, file);
    if (token.kind == ')')
        return;
    for (;; token = nsl_lex(compiler, file)) {
        if (!token.name)
            nsl_fail_found(compiler, &token, "the name of a parameter");
        if (find_parameter(macro, token.name) >= 0)
            nsl_fail(compiler, token.where, "'%s' is already a parameter", token.name->text);
        if (macro->parameters.count == MAX_LIST_LENGTH)
            nsl_fail(compiler, token.where, "there are more than %d parameters", MAX_LIST_LENGTH);
        nsl_push(compiler, &macro->parameters, token.name);

        token = nsl_lex(compiler, file);
        if (token.kind == ')')
            return;
        if (token.kind != ',')
            nsl_fail_found(compiler, &token, "',' or ')'");
    }
}

static bool are_same_macro(const Macro* a, const Macro* b)
{
    if (a->takes_arguments != b->takes_arguments || a->parameters.count != b->parameters.count ||
        a->body.count != b->body.count)
        return false;
    for (size_t i = 0; i < a->body.count; i++) {
        const Token *x = &a->body.items[i], *y = &b->body.items[i];
        if (x->length != y->length || memcmp(x->text, y->text, x->length) != 0 ||
            find_parameter(a, x->name) != find_parameter(b, y->name))
            return false;
    }
    return true;
}

void nsl_define_macro(Compiler* compiler, const Token* name)
{
    File* file = compiler->preprocessor->file;
    Macro* macro = nsl_alloc(compiler, sizeof *macro);
    if (*file->cursor == '(') {
        file->cursor++;
        macro->takes_arguments = true;
        read_parameters(compiler, file, macro);
    }

    Token token = nsl_lex(compiler, file);
    for (; token.kind != TOKEN_NEWLINE && token.kind != TOKEN_END; token = nsl_lex(compiler, file))
        nsl_push(compiler, &macro->body, token);
    if (macro->body.count &&
        (macro->body.items[0].kind == TOKEN_PASTE || array_last(&macro->body)->kind == TOKEN_PASTE))
        nsl_fail(compiler, name->where, "'##' needs something on both sides");

    if (name->name->macro && !are_same_macro(name->name->macro, macro)) {
        nsl_fail(compiler, name->where, "the macro '%s' is already defined; #undef it first",
                 name->name->text);
    }
    name->name->macro = macro;
}

// ---- Expanding

static void count_work(Compiler* compiler, size_t tokens, Location where)
{
    compiler->preprocessor->macro_work += (uint32_t)tokens;
    if (compiler->preprocessor->macro_work > MAX_MACRO_WORK)
        nsl_fail(compiler, where, "macros expand to more than %d tokens", MAX_MACRO_WORK);
}

static void push_expansion(Compiler* compiler, TokenList tokens, Macro* macro, bool is_barrier)
{
    const Token* end = tokens.count ? tokens.items + tokens.count : tokens.items;
    nsl_push(compiler, &compiler->preprocessor->expansions,
             (Expansion){tokens.items, end, macro, is_barrier});
}

static void next_unexpanded(Compiler* compiler, Token* token)
{
    Preprocessor* state = compiler->preprocessor;
    for (; state->expansions.count; state->expansions.count--) {
        Expansion* expansion = array_last(&state->expansions);
        if (expansion->next != expansion->end) {
            *token = *expansion->next++;
            token->is_final |=
                token->name && token->name->macro && token->name->macro->is_expanding;
            return;
        }
        if (expansion->is_barrier) {
            *token = (Token){.kind = TOKEN_END};
            return;
        }
        if (expansion->macro)
            expansion->macro->is_expanding = false;
    }
    nsl_read_token(compiler, token);
}

TokenList nsl_expand_tokens(Compiler* compiler, TokenList tokens, Location where)
{
    nsl_enter(compiler, where);
    push_expansion(compiler, tokens, NULL, true);
    TokenList expanded = {0};
    Token token;
    for (nsl_next_token(compiler, &token); token.kind != TOKEN_END;
         nsl_next_token(compiler, &token))
        nsl_push(compiler, &expanded, token);
    compiler->preprocessor->expansions.count--;
    nsl_leave(compiler);
    return expanded;
}

typedef struct {
    TokenList written;
    TokenList expanded;
    bool is_expanded;
} Argument;

// Reads from after the '(', and stretches `use` over the ')'.
static Argument* read_arguments(Compiler* compiler, const Macro* macro, Token* use)
{
    size_t expected = macro->parameters.count;
    Argument* arguments = nsl_alloc(compiler, MAX(expected, 1) * sizeof *arguments);
    size_t count = 1;
    for (int depth = 0;;) {
        Token token;
        next_unexpanded(compiler, &token);
        count_work(compiler, 1, use->where);
        if (token.kind == TOKEN_END)
            nsl_fail(compiler, use->where, "the arguments of '%s' have no ')'", use->name->text);
        depth += (token.kind == '(') - (token.kind == ')');
        if (depth < 0) {
            use->end = token.end;
            break;
        }
        if (token.kind == ',' && depth == 0)
            count++;
        else if (count <= MAX(expected, 1))
            nsl_push(compiler, &arguments[count - 1].written, token);
    }
    if (expected == 0 && count == 1 && !arguments[0].written.count)
        count = 0;
    if (count != expected) {
        nsl_fail(compiler, use->where, "the macro '%s' takes %zu argument%s, not %zu",
                 use->name->text, expected, expected == 1 ? "" : "s", count);
    }
    return arguments;
}

static Token paste(Compiler* compiler, const Token* left, const Token* right)
{
    const char* text = nsl_format(compiler, "%.*s%.*s", (int)left->length, left->text,
                                  (int)right->length, right->text);
    File file = {.text = text, .cursor = text, .start = left->where};
    file.size = left->length + right->length;
    Token token = nsl_lex(compiler, &file);
    if (token.length != file.size)
        nsl_fail(compiler, left->where, "'##' makes '%.80s', which is not one token", text);
    token.end = left->end;
    return token;
}

static TokenList argument_tokens(Compiler* compiler, Argument* argument, bool is_pasted,
                                 Location where)
{
    if (is_pasted)
        return argument->written;
    if (!argument->is_expanded)
        argument->expanded = nsl_expand_tokens(compiler, argument->written, where);
    argument->is_expanded = true;
    return argument->expanded;
}

static TokenList substitute(Compiler* compiler, const Macro* macro, Argument* arguments,
                            const Token* use)
{
    const TokenList* body = &macro->body;
    TokenList result = {0};
    size_t chain_start = 0; // Where in `result` the operands of the current run of ## begin.
    for (size_t i = 0; i < body->count; i++) {
        Token token = body->items[i];
        if (token.kind == TOKEN_PASTE)
            continue;
        token.where = use->where;
        token.end = use->end;
        bool joins_left = i > 0 && body->items[i - 1].kind == TOKEN_PASTE;
        bool joins_right = i + 1 < body->count && body->items[i + 1].kind == TOKEN_PASTE;
        chain_start = joins_left ? chain_start : result.count;

        TokenList piece = {&token, 1};
        int parameter = arguments ? find_parameter(macro, token.name) : -1;
        if (parameter >= 0) {
            piece = argument_tokens(compiler, &arguments[parameter], joins_left || joins_right,
                                    use->where);
        }
        count_work(compiler, piece.count + 1, use->where);
        for (size_t j = 0; j < piece.count; j++) {
            if (j == 0 && result.count > chain_start)
                *array_last(&result) = paste(compiler, array_last(&result), &piece.items[0]);
            else
                nsl_push(compiler, &result, piece.items[j]);
        }
    }
    return result;
}

// False if it is a macro with parameters that is not being called.
static bool expand(Compiler* compiler, Token use)
{
    Macro* macro = use.name->macro;
    Argument* arguments = NULL;
    if (macro->takes_arguments) {
        Token next;
        next_unexpanded(compiler, &next);
        if (next.kind != '(') {
            TokenList unread = {0};
            if (next.kind != TOKEN_END)
                nsl_push(compiler, &unread, next);
            push_expansion(compiler, unread, NULL, false);
            return false;
        }
        arguments = read_arguments(compiler, macro, &use);
    }
    push_expansion(compiler, substitute(compiler, macro, arguments, &use), macro, false);
    macro->is_expanding = true;
    return true;
}

void nsl_next_token(Compiler* compiler, Token* token)
{
    do {
        next_unexpanded(compiler, token);
    } while (token->name && token->name->macro && !token->is_final && expand(compiler, *token));
}
