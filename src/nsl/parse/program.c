// Parses the top level of a source, and then the built-in functions that it has called for.
#include "nsl/parse/parse.h"

#include <string.h>

static const char* const entry_names[NSL_STAGE_COUNT] = {"vertex", "fragment"};

static Variable* parse_parameter(Compiler* compiler)
{
    bool is_const = nsl_accept(compiler, TOKEN_CONST);
    TokenKind direction = compiler->token.kind;
    bool is_written = direction == TOKEN_OUT || direction == TOKEN_INOUT;
    if (is_written || direction == TOKEN_IN)
        nsl_advance(compiler);
    is_const |= nsl_accept(compiler, TOKEN_CONST);

    TypeSyntax syntax = nsl_parse_type(compiler);
    Token name = {.where = syntax.where};
    if (compiler->token.kind != ',' && compiler->token.kind != ')')
        name = nsl_expect_name(compiler, "the name of a parameter");
    syntax = nsl_parse_array_suffix(compiler, syntax);
    if (is_written && (is_const || syntax.type->kind == TYPE_SAMPLER))
        nsl_fail(compiler, syntax.where, "a const or a sampler cannot be out or inout");
    if (syntax.type->kind != TYPE_SAMPLER)
        nsl_require_storable(compiler, syntax);

    Variable* parameter =
        nsl_new_variable(compiler, name.name ? name.name->text : "unnamed", syntax.type,
                         is_written ? STORAGE_REFERENCE : STORAGE_PARAMETER, name.where);
    parameter->is_const = is_const;
    parameter->copies_in = direction == TOKEN_INOUT;
    if (name.name)
        nsl_declare(compiler, name.name, name.where)->variable = parameter;
    return parameter;
}

static void parse_parameters(Compiler* compiler, Function* function)
{
    VariableList parameters = {0};
    nsl_expect(compiler, '(');
    if (token_type(&compiler->token) == compiler->program->void_type &&
        nsl_peek(compiler)->kind == ')')
        nsl_advance(compiler);
    else if (compiler->token.kind != ')') {
        do {
            if (parameters.count == MAX_LIST_LENGTH)
                nsl_fail(compiler, compiler->token.where, "there are more than %d parameters",
                         MAX_LIST_LENGTH);
            Variable* parameter = parse_parameter(compiler);
            nsl_push(compiler, &parameters, parameter);
        } while (nsl_accept(compiler, ','));
    }
    nsl_expect(compiler, ')');
    function->parameters = parameters.items;
    function->parameter_count = (uint32_t)parameters.count;
}

static bool have_same_parameters(const Function* a, const Function* b)
{
    bool same = a->parameter_count == b->parameter_count;
    for (uint32_t i = 0; same && i < a->parameter_count; i++)
        same = a->parameters[i]->type == b->parameters[i]->type;
    return same;
}

static void add_overload(Compiler* compiler, Symbol* symbol, Function* function)
{
    Function** end = &symbol->function;
    for (int count = 1; *end; end = &(*end)->next_overload) {
        if (have_same_parameters(*end, function)) {
            nsl_fail(compiler, function->where,
                     "'%s' is already defined with these parameters, on line %u", function->name,
                     nsl_line_of(compiler, (*end)->where));
        }
        if (++count > MAX_LIST_LENGTH) {
            nsl_fail(compiler, function->where, "'%s' has more than %d overloads", function->name,
                     MAX_LIST_LENGTH);
        }
    }
    *end = function;
}

static void parse_function(Compiler* compiler, TypeSyntax result, Token name)
{
    if (result.type->kind != TYPE_VOID)
        nsl_require_storable(compiler, result);
    Function* function = nsl_new_function(compiler, name.name->text, result.type, name.where);
    Symbol* symbol = name.name->symbol;
    if (!symbol || !symbol->function)
        symbol = nsl_declare(compiler, name.name, name.where);

    nsl_open_scope(compiler);
    parse_parameters(compiler, function);
    if (compiler->token.kind == ';') {
        nsl_fail(compiler, name.where,
                 "NSL has no forward declarations; define '%s' above its first call",
                 function->name);
    }
    add_overload(compiler, symbol, function);
    nsl_parse_body(compiler, function);
    nsl_close_scope(compiler);
    nsl_push(compiler, &compiler->program->functions, function);
}

static bool is_storage(unsigned kind)
{
    return kind == TOKEN_ATTRIBUTE || kind == TOKEN_VARYING || kind == TOKEN_UNIFORM ||
           kind == TOKEN_CONST;
}

static Qualifiers parse_qualifiers(Compiler* compiler)
{
    Qualifiers qualifiers = {TOKEN_END, false, compiler->token.where};
    for (;; nsl_advance(compiler)) {
        const Token* token = &compiler->token;
        const char* word = token->name ? token->name->text : "";
        bool may_qualify = token->kind == TOKEN_NAME && !token_type(token);
        if (is_storage(token->kind) && qualifiers.storage == TOKEN_END) {
            qualifiers.storage = token->kind;
        } else if (token->kind == TOKEN_IN || token->kind == TOKEN_OUT) {
            nsl_fail(compiler, token->where,
                     "'%s' is only for parameters; use attribute, varying or COLOR", word);
        } else if (may_qualify && !strcmp(word, "layout")) {
            nsl_fail(compiler, token->where, "NSL has no layout(); the compiler places everything");
        } else if (may_qualify && !strcmp(word, "flat")) {
            qualifiers.is_flat = true;
        } else if (!may_qualify || strcmp(word, "smooth") != 0) {
            break;
        }
    }
    if (qualifiers.is_flat && qualifiers.storage != TOKEN_VARYING)
        nsl_fail(compiler, qualifiers.where, "only a varying can be flat");
    return qualifiers;
}

static void parse_top_level(Compiler* compiler)
{
    if (nsl_accept(compiler, ';') || nsl_skip_precision_statement(compiler))
        return;
    Qualifiers qualifiers = parse_qualifiers(compiler);
    if (qualifiers.storage == TOKEN_UNIFORM && compiler->token.kind == TOKEN_NAME &&
        nsl_peek(compiler)->kind == '{')
        nsl_fail(compiler, qualifiers.where,
                 "NSL has no uniform blocks; declare each uniform alone");

    TypeSyntax syntax = nsl_parse_type(compiler);
    if (syntax.type->kind == TYPE_STRUCT && nsl_accept(compiler, ';'))
        return;
    Token name = nsl_expect_name(compiler, "a name");
    if (compiler->token.kind == '(' && qualifiers.storage == TOKEN_END) {
        parse_function(compiler, syntax, name);
        return;
    }
    nsl_parse_global(compiler, qualifiers, syntax, name);
    while (nsl_accept(compiler, ','))
        nsl_parse_global(compiler, qualifiers, syntax, nsl_expect_name(compiler, "a name"));
    nsl_expect(compiler, ';');
}

static Function* find_entry(Compiler* compiler, const char* name)
{
    const Symbol* symbol = nsl_name(compiler, name)->symbol;
    for (Function* function = symbol ? symbol->function : NULL; function;
         function = function->next_overload) {
        if (function->result->kind == TYPE_VOID && function->parameter_count == 0)
            return function;
    }
    if (symbol)
        nsl_fail(compiler, symbol->where, "'%s' must be defined as 'void %s()'", name, name);

    const NslProgram* program = compiler->program;
    for (size_t i = 0; i < program->functions.count; i++) {
        const Function* function = program->functions.items[i];
        Suggestion suggestion = {function->name};
        nsl_suggest(&suggestion, name);
        if (suggestion.best || !strcmp(function->name, "main")) {
            nsl_fail(compiler, function->where,
                     "there is no 'void %s()'; did you mean this to be it?", name);
        }
    }
    nsl_fail(compiler, compiler->token.where, "there is no 'void %s()'", name);
}

// Compiles the bodies out of reach of the user's names and macros, and puts them first.
static void parse_library(Compiler* compiler)
{
    size_t count = compiler->library.count;
    if (count == 0)
        return;
    compiler->in_library = true;
    nsl_reset_names(compiler);

    NslProgram* program = compiler->program;
    size_t total = count + program->functions.count;
    Function** functions = (Function**)nsl_alloc(compiler, total * sizeof(Function*));
    for (size_t i = 0; i < total; i++)
        functions[i] =
            i < count ? compiler->library.items[i].function : program->functions.items[i - count];
    program->functions.items = functions;
    program->functions.count = program->functions.capacity = total;

    for (size_t i = 0; i < count; i++) {
        Function* function = functions[i];
        nsl_open_scope(compiler);
        nsl_declare(compiler, nsl_name(compiler, "T"), 0)->type = function->result;
        for (uint32_t j = 0; j < function->parameter_count; j++) {
            Variable* parameter = function->parameters[j];
            nsl_declare(compiler, nsl_name(compiler, parameter->name), 0)->variable = parameter;
        }
        const char* body = compiler->library.items[i].builtin->body;
        nsl_open_text(compiler, "<built-in>", nsl_format(compiler, "{%s}", body));
        nsl_advance(compiler);
        nsl_parse_body(compiler, function);
        nsl_close_scope(compiler);
    }
}

void nsl_parse(Compiler* compiler, Function* entries[NSL_STAGE_COUNT])
{
    nsl_reset_names(compiler);
    nsl_declare_stage_values(compiler);
    nsl_open_scope(compiler);
    nsl_open_source(compiler);
    for (nsl_advance(compiler); compiler->token.kind != TOKEN_END;)
        parse_top_level(compiler);

    for (NslStage stage = 0; stage < NSL_STAGE_COUNT; stage++)
        entries[stage] = find_entry(compiler, entry_names[stage]);
    if (compiler->variant)
        entries[NSL_STAGE_FRAGMENT] = find_entry(compiler, NSL_VARIANT_FRAGMENT);
    parse_library(compiler);
}
