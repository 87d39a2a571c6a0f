// The parser's view of the token stream.
#include "nsl/parse/parse.h"

#include <string.h>

void nsl_skip_token(Compiler* compiler)
{
    compiler->previous_end = compiler->token.end;
    if (compiler->has_lookahead)
        compiler->token = compiler->lookahead;
    else
        nsl_next_token(compiler, &compiler->token);
    compiler->has_lookahead = false;
    compiler->token_count++;
}

const Token* nsl_peek(Compiler* compiler)
{
    if (!compiler->has_lookahead)
        nsl_next_token(compiler, &compiler->lookahead);
    compiler->has_lookahead = true;
    return &compiler->lookahead;
}

void nsl_fail_expected(Compiler* compiler, const char* expected)
{
    nsl_fail_found(compiler, &compiler->token, expected);
}

void nsl_expect(Compiler* compiler, char punctuation)
{
    if (nsl_accept(compiler, (unsigned)punctuation))
        return;

    // What is missing at the end of a line belongs there, and not where the next one starts.
    const Token* found = &compiler->token;
    Location where = found->where;
    if (nsl_line_of(compiler, where) != nsl_line_of(compiler, compiler->previous_end))
        where = compiler->previous_end;
    nsl_fail(compiler, where, "expected '%c' before %s", punctuation,
             nsl_describe_token(compiler, found));
}

Token nsl_expect_name(Compiler* compiler, const char* expected)
{
    const Token* token = &compiler->token;
    if (token->name && token->kind != TOKEN_NAME) {
        nsl_fail(compiler, token->where, "expected %s, found the keyword '%s'", expected,
                 token->name->text);
    }
    if (!token->name)
        nsl_fail_expected(compiler, expected);
    return nsl_advance(compiler);
}

bool nsl_at_word(const Compiler* compiler, const char* word)
{
    const Name* name = compiler->token.name;
    return name && !name->symbol && !strcmp(name->text, word);
}
