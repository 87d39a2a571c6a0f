// Parses the statements of a function.
#include "nsl/parse/parse.h"

enum { MAX_CASES = 1024 };

static Stmt* parse_statement(Compiler* compiler);

// Statements come in lists, which may be empty. Returns the new end of the list.
static Stmt** append(Stmt** end, Stmt* list)
{
    for (*end = list; *end;)
        end = &(*end)->next;
    return end;
}

static Stmt* begin(Compiler* compiler, StmtKind kind)
{
    return nsl_new_stmt(compiler, kind, nsl_advance(compiler).where);
}

static Stmt* parse_scoped(Compiler* compiler)
{
    nsl_open_scope(compiler);
    Stmt* list = parse_statement(compiler);
    nsl_close_scope(compiler);
    return list;
}

// Reads up to and including the '}'.
static Stmt* parse_block_contents(Compiler* compiler, Location opening)
{
    Stmt* list = NULL;
    for (Stmt** end = &list; !nsl_accept(compiler, '}');) {
        if (compiler->token.kind == TOKEN_END)
            nsl_fail(compiler, opening, "this '{' has no '}'");
        end = append(end, parse_statement(compiler));
    }
    return list;
}

static Stmt* parse_block(Compiler* compiler)
{
    Stmt* block = begin(compiler, STMT_BLOCK);
    nsl_open_scope(compiler);
    block->body = parse_block_contents(compiler, block->where);
    nsl_close_scope(compiler);
    return block;
}

static Stmt* parse_declaration(Compiler* compiler)
{
    bool is_const = nsl_accept(compiler, TOKEN_CONST);
    TypeSyntax syntax = nsl_parse_type(compiler);
    if (syntax.type->kind == TYPE_STRUCT && nsl_accept(compiler, ';'))
        return NULL;

    Stmt* list = NULL;
    Stmt** end = &list;
    do {
        Token name = nsl_expect_name(compiler, "the name of a variable");
        if (compiler->token.kind == '(') {
            nsl_fail(compiler, name.where,
                     "a function cannot be defined inside '%s'; is a '}' missing?",
                     compiler->function->name);
        }
        Declarator declarator = nsl_parse_declarator(compiler, syntax, name);
        Stmt* stmt = nsl_new_stmt(compiler, STMT_DECLARE, name.where);
        stmt->variable = nsl_declare_variable(compiler, &declarator, STORAGE_LOCAL, is_const);
        stmt->value = declarator.value;
        end = append(end, stmt->variable->constant ? NULL : stmt);
    } while (nsl_accept(compiler, ','));
    nsl_expect(compiler, ';');
    return list;
}

static Stmt* parse_expression_statement(Compiler* compiler)
{
    Stmt* stmt = nsl_new_stmt(compiler, STMT_EXPRESSION, compiler->token.where);
    stmt->value = nsl_parse_expression(compiler);
    return stmt;
}

static bool at_declaration(Compiler* compiler)
{
    const Token* token = &compiler->token;
    if (token->kind != TOKEN_NAME)
        return token->kind == TOKEN_CONST || token->kind == TOKEN_STRUCT;
    if (token_type(token))
        return nsl_peek(compiler)->kind != '(';
    return !token->name->symbol && nsl_peek(compiler)->kind == TOKEN_NAME; // Precision, or a typo.
}

// A declaration, an expression or nothing, with its ';'.
static Stmt* parse_simple(Compiler* compiler)
{
    if (nsl_accept(compiler, ';') || nsl_skip_precision_statement(compiler))
        return NULL;
    if (at_declaration(compiler))
        return parse_declaration(compiler);
    Stmt* stmt = parse_expression_statement(compiler);
    nsl_expect(compiler, ';');
    return stmt;
}

static Expr* parse_condition(Compiler* compiler)
{
    return nsl_require(compiler, nsl_parse_expression(compiler),
                       nsl_scalar_type(compiler, NSL_SCALAR_BOOL), "a condition", NULL);
}

static Expr* parse_bracketed_condition(Compiler* compiler)
{
    nsl_expect(compiler, '(');
    Expr* condition = parse_condition(compiler);
    nsl_expect(compiler, ')');
    return condition;
}

static Stmt* parse_if(Compiler* compiler)
{
    Stmt* stmt = begin(compiler, STMT_IF);
    stmt->value = parse_bracketed_condition(compiler);
    stmt->body = parse_scoped(compiler);
    if (nsl_accept(compiler, TOKEN_ELSE))
        stmt->other = parse_scoped(compiler);
    return stmt;
}

static void parse_loop_body(Compiler* compiler, Stmt* loop)
{
    Stmt *outer_loop = compiler->loop, *outer_breakable = compiler->breakable;
    compiler->loop = compiler->breakable = loop;
    loop->body = parse_scoped(compiler);
    compiler->loop = outer_loop;
    compiler->breakable = outer_breakable;
}

static Stmt* parse_while(Compiler* compiler)
{
    Stmt* loop = begin(compiler, STMT_LOOP);
    loop->value = parse_bracketed_condition(compiler);
    parse_loop_body(compiler, loop);
    return loop;
}

static Stmt* parse_do(Compiler* compiler)
{
    Stmt* loop = begin(compiler, STMT_DO);
    parse_loop_body(compiler, loop);
    if (!nsl_accept(compiler, TOKEN_WHILE))
        nsl_fail_expected(compiler, "'while'");
    loop->value = parse_bracketed_condition(compiler);
    nsl_expect(compiler, ';');
    return loop;
}

static Stmt* parse_for(Compiler* compiler)
{
    Stmt* block = begin(compiler, STMT_BLOCK);
    Stmt* loop = nsl_new_stmt(compiler, STMT_LOOP, block->where);
    nsl_expect(compiler, '(');
    nsl_open_scope(compiler);
    append(append(&block->body, parse_simple(compiler)), loop);

    loop->value = compiler->token.kind == ';'
                      ? nsl_check_number(compiler, NSL_SCALAR_BOOL, (Scalar){.u = 1}, loop->where)
                      : parse_condition(compiler);
    nsl_expect(compiler, ';');
    if (compiler->token.kind != ')')
        loop->other = parse_expression_statement(compiler);
    nsl_expect(compiler, ')');
    parse_loop_body(compiler, loop);
    nsl_close_scope(compiler);
    return block;
}

static Stmt* parse_label(Compiler* compiler, const Stmt* owner)
{
    bool is_default = compiler->token.kind == TOKEN_DEFAULT;
    Stmt* label = begin(compiler, STMT_CASE);
    if (!is_default) {
        Expr* value = nsl_parse_assignment(compiler);
        if (value->kind != EXPR_CONSTANT)
            nsl_fail(compiler, value->where, "a case must be a constant");
        label->value = nsl_require(compiler, value, owner->value->type, "a case", NULL);
    }
    nsl_expect(compiler, ':');

    int count = 0;
    for (const Stmt* old = owner->body; old; old = old->next) {
        if (++count == MAX_CASES)
            nsl_fail(compiler, label->where, "a switch can have at most %d cases", MAX_CASES);
        if (old->value && label->value
                ? old->value->constant->values->u == label->value->constant->values->u
                : old->value == label->value) {
            nsl_fail(compiler, label->where, "this switch already has that case, on line %u",
                     nsl_line_of(compiler, old->where));
        }
    }
    return label;
}

static Stmt* parse_switch(Compiler* compiler)
{
    Stmt* stmt = begin(compiler, STMT_SWITCH);
    nsl_expect(compiler, '(');
    stmt->value = nsl_parse_expression(compiler);
    if (stmt->value->type != nsl_scalar_type(compiler, NSL_SCALAR_UINT)) {
        nsl_require(compiler, stmt->value, nsl_scalar_type(compiler, NSL_SCALAR_INT),
                    "the value of a switch", NULL);
    }
    nsl_expect(compiler, ')');
    Location opening = compiler->token.where;
    nsl_expect(compiler, '{');

    Stmt* outer = compiler->breakable;
    compiler->breakable = stmt;
    nsl_open_scope(compiler);
    for (Stmt **labels = &stmt->body, **end = NULL; !nsl_accept(compiler, '}');) {
        if (compiler->token.kind == TOKEN_CASE || compiler->token.kind == TOKEN_DEFAULT) {
            Stmt* label = parse_label(compiler, stmt);
            labels = append(labels, label);
            end = &label->body;
        } else if (compiler->token.kind == TOKEN_END) {
            nsl_fail(compiler, opening, "this '{' has no '}'");
        } else if (end) {
            end = append(end, parse_statement(compiler));
        } else {
            nsl_fail_expected(compiler, "'case' or 'default'");
        }
    }
    nsl_close_scope(compiler);
    compiler->breakable = outer;
    return stmt;
}

static void parse_return_value(Compiler* compiler, Stmt* stmt)
{
    Function* function = compiler->function;
    bool is_void = function->result->kind == TYPE_VOID;
    compiler->has_return = true;
    if (compiler->token.kind == ';' && !is_void)
        nsl_fail(compiler, stmt->where, "'%s' must return %s", function->name,
                 function->result->name);
    if (compiler->token.kind == ';')
        return;
    if (is_void)
        nsl_fail(compiler, compiler->token.where, "'%s' is void and returns no value",
                 function->name);
    stmt->value = nsl_require(compiler, nsl_parse_expression(compiler), function->result,
                              "the result of", function->name);
}

static Stmt* parse_jump(Compiler* compiler, StmtKind kind)
{
    Stmt* stmt = begin(compiler, kind);
    if (kind == STMT_RETURN)
        parse_return_value(compiler, stmt);
    else if (kind == STMT_DISCARD)
        compiler->function->has_effects = true;
    else if (kind == STMT_CONTINUE && !compiler->loop)
        nsl_fail(compiler, stmt->where, "'continue' must be inside a loop");
    else if (!compiler->breakable)
        nsl_fail(compiler, stmt->where, "'break' must be inside a loop or a switch");
    else if (kind == STMT_BREAK)
        compiler->breakable->jumps++;
    nsl_expect(compiler, ';');
    return stmt;
}

static Stmt* parse_by_keyword(Compiler* compiler)
{
    const Token* token = &compiler->token;
    // clang-format off
    switch (token->kind) {
    case '{':            return parse_block(compiler);
    case TOKEN_IF:       return parse_if(compiler);
    case TOKEN_FOR:      return parse_for(compiler);
    case TOKEN_WHILE:    return parse_while(compiler);
    case TOKEN_DO:       return parse_do(compiler);
    case TOKEN_SWITCH:   return parse_switch(compiler);
    case TOKEN_BREAK:    return parse_jump(compiler, STMT_BREAK);
    case TOKEN_CONTINUE: return parse_jump(compiler, STMT_CONTINUE);
    case TOKEN_RETURN:   return parse_jump(compiler, STMT_RETURN);
    case TOKEN_DISCARD:  return parse_jump(compiler, STMT_DISCARD);
    // clang-format on
    case TOKEN_ELSE:
        nsl_fail(compiler, token->where, "this 'else' has no 'if'");
    case TOKEN_CASE:
    case TOKEN_DEFAULT:
        nsl_fail(compiler, token->where, "'%s' must be directly inside a switch",
                 token->name->text);
    case TOKEN_ATTRIBUTE:
    case TOKEN_UNIFORM:
    case TOKEN_VARYING:
        nsl_fail(compiler, token->where, "'%s' must be outside any function", token->name->text);
    default:
        return parse_simple(compiler);
    }
}

static Stmt* parse_statement(Compiler* compiler)
{
    nsl_enter(compiler, compiler->token.where);
    Stmt* list = parse_by_keyword(compiler);
    nsl_leave(compiler);
    return list;
}

void nsl_parse_body(Compiler* compiler, Function* function)
{
    uint64_t first_token = compiler->token_count;
    Location opening = compiler->token.where;
    nsl_expect(compiler, '{');

    compiler->function = function;
    compiler->has_return = false;
    function->checked = parse_block_contents(compiler, opening);
    function->size += compiler->token_count - first_token;
    compiler->function = NULL;

    if (!compiler->has_return && function->result->kind != TYPE_VOID) {
        nsl_fail(compiler, function->where, "'%s' must return %s, but has no return statement",
                 function->name, function->result->name);
    }
}
