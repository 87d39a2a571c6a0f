// Evaluates the integer expression of an #if or #elif.
#include "nsl/read/read.h"

#include <string.h>

typedef struct {
    Compiler* compiler;
    const Token* next; // The last one is the end of the line, and is never passed.
} Reader;

// Reads what follows "defined" and returns its answer as a number.
static Token read_defined(Compiler* compiler, File* file)
{
    Token token = nsl_lex(compiler, file);
    bool has_brackets = token.kind == '(';
    if (has_brackets)
        token = nsl_lex(compiler, file);
    if (!token.name)
        nsl_fail_found(compiler, &token, "the name of a macro");
    if (has_brackets) {
        Token closing = nsl_lex(compiler, file);
        if (closing.kind != ')')
            nsl_fail_found(compiler, &closing, "')'");
    }
    return (Token){TOKEN_NUMBER, false, 1, token.where, token.end, token.name->macro ? "1" : "0"};
}

static int64_t apply(unsigned kind, int64_t a, int64_t b)
{
    uint64_t x = (uint64_t)a, y = (uint64_t)b;
    // clang-format off
    switch (kind) {
    case '*':                return (int64_t)(x * y);
    case '/':                return b == 0 ? 0 : b == -1 ? (int64_t)(0 - x) : a / b;
    case '%':                return b == 0 || b == -1 ? 0 : a % b;
    case '+':                return (int64_t)(x + y);
    case '-':                return (int64_t)(x - y);
    case '<' | TOKEN_TWICE:  return (int64_t)(x << (y & 63));
    case '>' | TOKEN_TWICE:  return a >> (y & 63);
    case '<':                return a < b;
    case '>':                return a > b;
    case '<' | TOKEN_EQUALS: return a <= b;
    case '>' | TOKEN_EQUALS: return a >= b;
    case '=' | TOKEN_EQUALS: return a == b;
    case '!' | TOKEN_EQUALS: return a != b;
    case '&':                return a & b;
    case '^':                return a ^ b;
    case '|':                return a | b;
    case '&' | TOKEN_TWICE:  return a && b;
    case '^' | TOKEN_TWICE:  return !a != !b;
    default:                 return a || b;
    }
    // clang-format on
}

static int64_t read_binary(Reader* reader, int least, bool matters);

static int64_t read_operand(Reader* reader, bool matters)
{
    Compiler* compiler = reader->compiler;
    const Token* token = reader->next++;
    if (token->name) // As in C, a name that is not a macro is 0.
        return token->kind == TOKEN_TRUE;
    if (token->kind == TOKEN_NUMBER) {
        Number number = nsl_decode_number(compiler, token);
        if (number.scalar == NSL_SCALAR_FLOAT)
            nsl_fail_found(compiler, token, "an integer");
        return number.value.u;
    }

    int64_t value;
    nsl_enter(compiler, token->where);
    if (token->kind == '(') {
        value = read_binary(reader, 1, matters);
        if (reader->next->kind != ')')
            nsl_fail_found(compiler, reader->next, "')'");
        reader->next++;
    } else if (token->kind == '-' || token->kind == '+') {
        value = apply(token->kind, 0, read_operand(reader, matters));
    } else if (token->kind == '!') {
        value = !read_operand(reader, matters);
    } else if (token->kind == '~') {
        value = ~read_operand(reader, matters);
    } else {
        nsl_fail_found(compiler, token, "a condition");
    }
    nsl_leave(compiler);
    return value;
}

// `matters` is false on the side of && or || that is not evaluated.
static int64_t read_binary(Reader* reader, int least, bool matters)
{
    int64_t left = read_operand(reader, matters);
    while (nsl_precedence(reader->next->kind) >= least) {
        const Token* token = reader->next++;
        bool is_decided = token->kind == ((left ? '|' : '&') | TOKEN_TWICE);
        int64_t right =
            read_binary(reader, nsl_precedence(token->kind) + 1, matters && !is_decided);
        if ((token->kind == '/' || token->kind == '%') && right == 0 && matters)
            nsl_fail(reader->compiler, token->where, "division by zero");
        left = apply(token->kind, left, right);
    }
    return left;
}

bool nsl_read_condition(Compiler* compiler)
{
    File* file = compiler->preprocessor->file;
    TokenList line = {0};
    Token token = nsl_lex(compiler, file);
    for (; token.kind != TOKEN_NEWLINE && token.kind != TOKEN_END;
         token = nsl_lex(compiler, file)) {
        if (token.name && !strcmp(token.name->text, "defined"))
            token = read_defined(compiler, file);
        nsl_push(compiler, &line, token);
    }
    line = nsl_expand_tokens(compiler, line, token.where);
    nsl_push(compiler, &line, token);

    Reader reader = {compiler, line.items};
    int64_t value = read_binary(&reader, 1, true);
    if (reader.next != array_last(&line))
        nsl_fail_found(compiler, reader.next, "an operator or the end of the line");
    return value != 0;
}
