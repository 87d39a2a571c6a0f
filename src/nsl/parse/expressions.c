// Parses expressions, the binary operators by precedence climbing.
#include "nsl/parse/parse.h"

#include <string.h>

enum { INCREMENT = '+' | TOKEN_TWICE, DECREMENT = '-' | TOKEN_TWICE };

static ExprList parse_arguments(Compiler* compiler)
{
    ExprList arguments = {0};
    nsl_expect(compiler, '(');
    if (token_type(&compiler->token) == compiler->program->void_type)
        nsl_advance(compiler);
    else if (compiler->token.kind != ')') {
        do {
            Expr* argument = nsl_parse_assignment(compiler);
            nsl_push(compiler, &arguments, argument);
        } while (nsl_accept(compiler, ','));
    }
    nsl_expect(compiler, ')');
    return arguments;
}

static Expr* parse_constructor(Compiler* compiler)
{
    TypeSyntax syntax = nsl_parse_type(compiler);
    ExprList arguments = parse_arguments(compiler);
    if (syntax.is_unsized) {
        uint32_t length = (uint32_t)MAX(arguments.count, 1);
        syntax.type = nsl_array_type(compiler, syntax.type, length, syntax.where);
    }
    return nsl_check_constructor(compiler, syntax.type, arguments, syntax.where);
}

static Expr* parse_name(Compiler* compiler)
{
    Token token = nsl_advance(compiler);
    const Name* name = token.name;
    Variable* variable = name->symbol ? name->symbol->variable : NULL;
    bool is_function = name->builtin || (name->symbol && name->symbol->function);

    if (compiler->token.kind == '(') {
        if (is_function)
            return nsl_check_call(compiler, &token, parse_arguments(compiler));
        if (variable)
            nsl_fail(compiler, token.where, "'%s' is a variable, not a function", name->text);
        nsl_fail_unknown(compiler, &token, WANT_FUNCTION);
    }
    if (variable)
        return nsl_check_variable(compiler, variable, token.where);
    if (is_function)
        nsl_fail(compiler, token.where, "'%s' is a function; expected '(' after it", name->text);
    nsl_fail_unknown(compiler, &token, WANT_VARIABLE);
}

static Expr* parse_primary(Compiler* compiler)
{
    const Token* token = &compiler->token;
    if (token->kind == TOKEN_NAME)
        return token_type(token) ? parse_constructor(compiler) : parse_name(compiler);
    if (nsl_accept(compiler, '(')) {
        Expr* inner = nsl_parse_expression(compiler);
        nsl_expect(compiler, ')');
        return inner;
    }

    Number number = {NSL_SCALAR_BOOL, {.u = token->kind == TOKEN_TRUE}};
    if (token->kind == TOKEN_NUMBER)
        number = nsl_decode_number(compiler, token);
    else if (token->kind != TOKEN_TRUE && token->kind != TOKEN_FALSE)
        nsl_fail_expected(compiler, "an expression");
    return nsl_check_number(compiler, number.scalar, number.value, nsl_advance(compiler).where);
}

static Expr* parse_member(Compiler* compiler, Expr* base)
{
    Token member = nsl_expect_name(compiler, "a field or a swizzle");
    if (!base->type->element || strcmp(member.name->text, "length") != 0)
        return nsl_check_member(compiler, base, &member);

    nsl_expect(compiler, '(');
    nsl_expect(compiler, ')');
    Type* type = nsl_scalar_type(compiler, NSL_SCALAR_INT);
    Expr* operands[] = {base,
                        nsl_filled(compiler, type, (Scalar){.u = base->type->length}, base->where)};
    return base->has_effects ? nsl_new_expr(compiler, EXPR_COMMA, type, base->where, operands, 2)
                             : operands[1];
}

static Expr* parse_postfix(Compiler* compiler, Expr* expr)
{
    for (;;) {
        if (nsl_accept(compiler, '.')) {
            expr = parse_member(compiler, expr);
        } else if (nsl_accept(compiler, '[')) {
            expr = nsl_check_index(compiler, expr, nsl_parse_expression(compiler));
            nsl_expect(compiler, ']');
        } else if (compiler->token.kind == INCREMENT || compiler->token.kind == DECREMENT) {
            Token symbol = nsl_advance(compiler);
            expr = nsl_check_increment(compiler, &symbol, expr, true);
        } else {
            return expr;
        }
    }
}

static Expr* parse_unary(Compiler* compiler)
{
    unsigned kind = compiler->token.kind;
    bool steps = kind == INCREMENT || kind == DECREMENT;
    if (!steps && kind != '-' && kind != '+' && kind != '!' && kind != '~')
        return parse_postfix(compiler, parse_primary(compiler));

    Token symbol = nsl_advance(compiler);
    nsl_enter(compiler, symbol.where);
    Expr* operand = parse_unary(compiler);
    nsl_leave(compiler);
    return steps ? nsl_check_increment(compiler, &symbol, operand, false)
                 : nsl_check_unary(compiler, &symbol, operand);
}

static Expr* parse_binary(Compiler* compiler, int least)
{
    Expr* left = parse_unary(compiler);
    for (int precedence; (precedence = nsl_precedence(compiler->token.kind)) >= least;) {
        Token symbol = nsl_advance(compiler);
        nsl_enter(compiler, symbol.where);
        left = nsl_check_binary(compiler, &symbol, left, parse_binary(compiler, precedence + 1));
        nsl_leave(compiler);
    }
    return left;
}

Expr* nsl_parse_assignment(Compiler* compiler)
{
    nsl_enter(compiler, compiler->token.where);
    Expr* expr = parse_binary(compiler, 1);
    if (nsl_accept(compiler, '?')) {
        Expr* yes = nsl_parse_expression(compiler);
        nsl_expect(compiler, ':');
        expr = nsl_check_ternary(compiler, expr, yes, nsl_parse_assignment(compiler));
    } else if (compiler->token.kind == '=' || (compiler->token.kind & TOKEN_EQUALS)) {
        Token symbol = nsl_advance(compiler); // The comparisons were taken above.
        expr = nsl_check_assignment(compiler, &symbol, expr, nsl_parse_assignment(compiler));
    }
    nsl_leave(compiler);
    return expr;
}

Expr* nsl_parse_expression(Compiler* compiler)
{
    Expr* expr = nsl_parse_assignment(compiler);
    while (nsl_accept(compiler, ',')) {
        Expr* operands[] = {expr, nsl_parse_assignment(compiler)};
        if (operands[1]->type->kind != TYPE_VOID)
            nsl_require_value(compiler, operands[1]);
        expr = nsl_new_expr(compiler, EXPR_COMMA, operands[1]->type, expr->where, operands, 2);
    }
    return expr;
}
