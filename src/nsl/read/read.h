// From text to tokens: the lexer, and a preprocessor like C's that works on its tokens.
#pragma once

#include "nsl/compiler.h"

struct Macro {
    bool takes_arguments;
    bool is_expanding;
    ARRAY(Name*) parameters;
    TokenList body;
};

/// Tokens that are read before the file's.
typedef struct {
    const Token* next;
    const Token* end;
    Macro* macro;
    bool is_barrier; ///< It ends with TOKEN_END, and not with whatever is below it.
} Expansion;

typedef struct {
    Location where;
    bool is_reading;
    bool was_taken; ///< No later branch can be.
    bool has_else;
} Condition;

struct Preprocessor {
    File* file;
    ARRAY(Expansion) expansions;
    ARRAY(Condition) conditions;
    uint32_t source_size;
    uint32_t include_count;
    uint32_t macro_work;
};

// ---- For the parser

/// Starts reading the prelude and the source.
void nsl_open_source(Compiler* compiler);

/// Goes on with `text`, after the source has ended.
void nsl_open_text(Compiler* compiler, const char* name, const char* text);

/// Reads the next token with directives obeyed and macros expanded. The path that every token takes
/// writes it in place, because copying one that was just written field by field stalls the
/// processor.
void nsl_next_token(Compiler* compiler, Token* token);

typedef struct {
    NslScalar scalar;
    Scalar value;
} Number;

Number nsl_decode_number(Compiler* compiler, const Token* token);

/// Returns words for a message, such as "'}'" or "the end of the file".
const char* nsl_describe_token(Compiler* compiler, const Token* token);

_Noreturn void nsl_fail_found(Compiler* compiler, const Token* found, const char* expected);

/// Returns how tightly a binary operator binds, from 1 up, or 0 for any other token.
int nsl_precedence(unsigned kind);

// ---- Among themselves

/// Reads the next token of a file, which may be TOKEN_NEWLINE.
void nsl_lex_into(Compiler* compiler, File* file, Token* token);

static inline Token nsl_lex(Compiler* compiler, File* file)
{
    Token token;
    nsl_lex_into(compiler, file, &token);
    return token;
}

/// Reads the next token of the files with directives obeyed.
void nsl_read_token(Compiler* compiler, Token* token);

/// Reads the rest of a #define line.
void nsl_define_macro(Compiler* compiler, const Token* name);

TokenList nsl_expand_tokens(Compiler* compiler, TokenList tokens, Location where);

/// Reads and evaluates the rest of an #if line.
bool nsl_read_condition(Compiler* compiler);
