// Splits text into tokens, and reads numbers without the C library's locale.
#include "nsl/read/read.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { PUNCTUATION = 1, DOUBLES = 2, TAKES_EQUALS = 4 };

static const uint8_t punctuation[128] = {
    ['('] = PUNCTUATION,
    [')'] = PUNCTUATION,
    ['['] = PUNCTUATION,
    [']'] = PUNCTUATION,
    ['{'] = PUNCTUATION,
    ['}'] = PUNCTUATION,
    [','] = PUNCTUATION,
    [';'] = PUNCTUATION,
    ['.'] = PUNCTUATION,
    ['?'] = PUNCTUATION,
    [':'] = PUNCTUATION,
    ['~'] = PUNCTUATION,
    ['#'] = DOUBLES,
    ['*'] = TAKES_EQUALS,
    ['/'] = TAKES_EQUALS,
    ['%'] = TAKES_EQUALS,
    ['='] = TAKES_EQUALS,
    ['!'] = TAKES_EQUALS,
    ['+'] = DOUBLES | TAKES_EQUALS,
    ['-'] = DOUBLES | TAKES_EQUALS,
    ['&'] = DOUBLES | TAKES_EQUALS,
    ['|'] = DOUBLES | TAKES_EQUALS,
    ['^'] = DOUBLES | TAKES_EQUALS,
    ['<'] = DOUBLES | TAKES_EQUALS,
    ['>'] = DOUBLES | TAKES_EQUALS,
};

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static bool is_letter(char c)
{
    return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_';
}

static size_t newline_length(const char* at)
{
    return *at == '\n' ? 1 : *at == '\r' ? 1 + (at[1] == '\n') : 0;
}

static Location location_in(const File* file, const char* at)
{
    return file->start + (Location)(at - file->text);
}

static const char* skip_block_comment(Compiler* compiler, const File* file, const char* start)
{
    for (const char* at = start + 2; at < file->text + file->size; at++) {
        if (at[0] == '*' && at[1] == '/')
            return at + 2;
    }
    nsl_fail(compiler, location_in(file, start), "this comment has no closing '*/'");
}

static const char* skip_space(Compiler* compiler, const File* file, const char* at)
{
    for (;;) {
        if (*at == ' ' || *at == '\t' || *at == '\f' || *at == '\v') {
            at++;
        } else if (at[0] == '\\' && newline_length(at + 1)) {
            at += 1 + newline_length(at + 1);
        } else if (at[0] == '/' && at[1] == '*') {
            at = skip_block_comment(compiler, file, at);
        } else if (at[0] == '/' && at[1] == '/') {
            return at + strcspn(at, "\r\n");
        } else {
            return at;
        }
    }
}

// Takes everything that could belong to a number; nsl_decode_number judges it.
static const char* skip_number(const char* at)
{
    bool is_hexadecimal = at[0] == '0' && (at[1] | 0x20) == 'x';
    while (is_digit(*at) || is_letter(*at) || *at == '.' ||
           ((*at == '+' || *at == '-') && (at[-1] | 0x20) == 'e' && !is_hexadecimal))
        at++;
    return at;
}

static const char* read_punctuation(const char* at, Token* token)
{
    char first = *at++;
    unsigned traits = punctuation[(uint8_t)first];
    token->kind = (uint8_t)first;
    if ((traits & DOUBLES) && *at == first) {
        token->kind |= TOKEN_TWICE;
        at++;
        if (first != '<' && first != '>')
            return at;
    }
    if ((traits & TAKES_EQUALS) && *at == '=') {
        token->kind |= TOKEN_EQUALS;
        at++;
    }
    return at;
}

void nsl_lex_into(Compiler* compiler, File* file, Token* token)
{
    const char* at = skip_space(compiler, file, file->cursor);
    *token = (Token){.text = at, .where = location_in(file, at)};

    if (is_letter(*at)) {
        while (is_letter(*at) || is_digit(*at))
            at++;
        if (at - token->text > MAX_NAME_LENGTH)
            nsl_fail(compiler, token->where, "a name can have at most %d letters", MAX_NAME_LENGTH);
        token->name = nsl_intern(compiler, token->text, (size_t)(at - token->text));
        token->kind = (uint16_t)token->name->token;
    } else if (is_digit(at[0]) || (at[0] == '.' && is_digit(at[1]))) {
        token->kind = TOKEN_NUMBER;
        at = skip_number(at);
        if (at - token->text > MAX_NAME_LENGTH) // Each use of a macro reads its numbers again.
            nsl_fail(compiler, token->where, "a number can have at most %d characters",
                     MAX_NAME_LENGTH);
    } else if ((uint8_t)*at < COUNT_OF(punctuation) && punctuation[(uint8_t)*at]) {
        at = read_punctuation(at, token);
    } else if (newline_length(at)) {
        token->kind = TOKEN_NEWLINE;
        at += newline_length(at);
    } else if (at < file->text + file->size) {
        token->kind = TOKEN_INVALID;
        at++;
    }

    file->cursor = at;
    token->length = (uint32_t)(at - token->text);
    token->end = token->where + token->length;
}

const char* nsl_describe_token(Compiler* compiler, const Token* token)
{
    if (token->kind == TOKEN_END)
        return "the end of the file";
    if (token->kind == TOKEN_NEWLINE)
        return "the end of the line";
    uint8_t first = (uint8_t)token->text[0];
    if (first >= 0x80)
        return "a character that is not ASCII";
    if (first < ' ' || first == 0x7F)
        return nsl_format(compiler, "the control character 0x%02X", first);
    return nsl_format(compiler, "'%.*s'", (int)token->length, token->text);
}

void nsl_fail_found(Compiler* compiler, const Token* found, const char* expected)
{
    nsl_fail(compiler, found->where, "expected %s, found %s", expected,
             nsl_describe_token(compiler, found));
}

int nsl_precedence(unsigned kind)
{
    // clang-format off
    switch (kind) {
    case '*': case '/': case '%':                                         return 11;
    case '+': case '-':                                                   return 10;
    case '<' | TOKEN_TWICE: case '>' | TOKEN_TWICE:                       return 9;
    case '<': case '>': case '<' | TOKEN_EQUALS: case '>' | TOKEN_EQUALS: return 8;
    case '=' | TOKEN_EQUALS: case '!' | TOKEN_EQUALS:                     return 7;
    case '&':                                                             return 6;
    case '^':                                                             return 5;
    case '|':                                                             return 4;
    case '&' | TOKEN_TWICE:                                               return 3;
    case '^' | TOKEN_TWICE:                                               return 2;
    case '|' | TOKEN_TWICE:                                               return 1;
    default:                                                              return 0;
    }
    // clang-format on
}

static _Noreturn void fail_number(Compiler* compiler, const Token* token, const char* problem)
{
    nsl_fail(compiler, token->where, "%s %s", nsl_describe_token(compiler, token), problem);
}

static unsigned digit_value(char c)
{
    if (is_digit(c))
        return (unsigned)(c - '0');
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'f' ? (unsigned)((c | 0x20) - 'a' + 10) : 16;
}

static Number decode_integer(Compiler* compiler, const Token* token, unsigned base)
{
    const char* at = token->text + (base == 16 ? 2 : 0);
    const char* end = token->text + token->length;
    bool is_unsigned = (end[-1] | 0x20) == 'u';
    end -= is_unsigned;
    if (at == end)
        fail_number(compiler, token, "is not a number");

    uint64_t value = 0;
    for (; at < end; at++) {
        if (digit_value(*at) >= base) {
            fail_number(compiler, token,
                        is_digit(*at) ? "is not a number: a leading 0 means octal"
                                      : "is not a number");
        }
        value = value * base + digit_value(*at);
        if (value > UINT32_MAX)
            fail_number(compiler, token, "does not fit in 32 bits");
    }
    return (Number){is_unsigned ? NSL_SCALAR_UINT : NSL_SCALAR_INT, {.u = (uint32_t)value}};
}

// Reads "e-12" and the like, if that comes next.
static int read_exponent(const char** cursor)
{
    enum { BEYOND_ANY_FLOAT = 10 * MAX_NAME_LENGTH }; // However many zeros come before it.
    const char* at = *cursor;
    if ((*at | 0x20) != 'e')
        return 0;
    int sign = at[1] == '-' ? -1 : 1;
    at += 1 + (at[1] == '-' || at[1] == '+');
    int exponent = 0;
    for (; is_digit(*at); *cursor = ++at)
        exponent = MIN(exponent * 10 + (*at - '0'), BEYOND_ANY_FLOAT);
    return sign * exponent;
}

// Works in doubles, whose 29 spare bits absorb the error of the scaling.
static Number decode_float(Compiler* compiler, const Token* token)
{
    const char* at = token->text;
    double digits = 0;
    int exponent = 0;
    for (bool after_point = false; is_digit(*at) || (*at == '.' && !after_point); at++) {
        if (*at == '.') {
            after_point = true;
        } else if (digits < 1e18) {
            digits = digits * 10 + (*at - '0');
            exponent -= after_point;
        } else {
            exponent += !after_point;
        }
    }
    exponent += read_exponent(&at);
    at += (*at | 0x20) == 'f';
    if (at != token->text + token->length)
        fail_number(compiler, token, "is not a number");

    exponent = CLAMP(exponent, -100, 100);
    double value = exponent < 0 ? digits / pow(10, -exponent) : digits * pow(10, exponent);
    if (value >= 0x1.ffffffp127) // Halfway from the largest float to the next power of two.
        fail_number(compiler, token, "is too large for a float");
    return (Number){NSL_SCALAR_FLOAT, {.f = (float)MIN(value, FLT_MAX)}};
}

Number nsl_decode_number(Compiler* compiler, const Token* token)
{
    const char* text = token->text;
    if (text[0] == '0' && (text[1] | 0x20) == 'x')
        return decode_integer(compiler, token, 16);
    char after_digits = text[strspn(text, "0123456789")];
    if (after_digits == '.' || (after_digits | 0x20) == 'e' || (after_digits | 0x20) == 'f')
        return decode_float(compiler, token);
    return decode_integer(compiler, token, text[0] == '0' ? 8 : 10);
}
