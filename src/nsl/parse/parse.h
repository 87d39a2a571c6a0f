// The parser: recursive descent, with one token of lookahead, that calls the checker as it goes.
#pragma once

#include "nsl/check/check.h"
#include "nsl/read/read.h"

// ---- Tokens

void nsl_skip_token(Compiler* compiler);

/// Moves on by one token and returns the one that was passed.
static inline Token nsl_advance(Compiler* compiler)
{
    Token passed = compiler->token;
    nsl_skip_token(compiler);
    return passed;
}

/// Returns the token after the current one.
const Token* nsl_peek(Compiler* compiler);

static inline bool nsl_accept(Compiler* compiler, unsigned kind)
{
    if (compiler->token.kind != kind)
        return false;
    nsl_advance(compiler);
    return true;
}

/// Passes one character of punctuation, or fails.
void nsl_expect(Compiler* compiler, char punctuation);

Token nsl_expect_name(Compiler* compiler, const char* expected);

_Noreturn void nsl_fail_expected(Compiler* compiler, const char* expected);

/// Whether the current token is `word`, which is a keyword only where the user has not declared it.
bool nsl_at_word(const Compiler* compiler, const char* word);

// ---- Expressions

Expr* nsl_parse_expression(Compiler* compiler);

/// An expression with no comma operator.
Expr* nsl_parse_assignment(Compiler* compiler);

// ---- Types and variables

/// A type as written. An array's length may be left to its initialiser.
typedef struct {
    Type* type;
    bool is_unsized; ///< `type` is then the element.
    Location where;
} TypeSyntax;

static inline Type* token_type(const Token* token)
{
    return token->name && token->name->symbol ? token->name->symbol->type : NULL;
}

/// Passes "precision highp float;" if that comes next.
bool nsl_skip_precision_statement(Compiler* compiler);

/// Reads a type's name or a struct's definition, and any [length] after it.
TypeSyntax nsl_parse_type(Compiler* compiler);

/// Reads the [length] that may follow a name or a type.
TypeSyntax nsl_parse_array_suffix(Compiler* compiler, TypeSyntax syntax);

/// Returns the type, or fails if it has no length or cannot be stored in a variable.
Type* nsl_require_storable(Compiler* compiler, TypeSyntax syntax);

/// One name in a declaration, not yet in scope.
typedef struct {
    Token name;
    Type* type;
    Expr* value; ///< NULL if it has no initialiser.
} Declarator;

/// Reads what follows `name`.
Declarator nsl_parse_declarator(Compiler* compiler, TypeSyntax syntax, Token name);

/// Brings it into scope.
Variable* nsl_declare_variable(Compiler* compiler, const Declarator* declarator, Storage storage,
                               bool is_const);

// ---- Statements

/// Reads the braces and body of a function whose parameters are in the current scope.
void nsl_parse_body(Compiler* compiler, Function* function);

// ---- Globals

typedef struct {
    TokenKind storage; ///< TOKEN_ATTRIBUTE, TOKEN_VARYING, TOKEN_UNIFORM, TOKEN_CONST or TOKEN_END.
    bool is_flat;
    Location where;
} Qualifiers;

void nsl_declare_stage_values(Compiler* compiler);

/// Reads what follows `name`, up to the ',' or ';'.
void nsl_parse_global(Compiler* compiler, Qualifiers qualifiers, TypeSyntax syntax, Token name);
