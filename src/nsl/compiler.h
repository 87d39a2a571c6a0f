// The state of one compilation and what all of its phases share.
//
// Compilation stops at the first error, with a longjmp. Nothing can leak, as everything is in the
// program's arena, and no caller has a result to check.
#pragma once

#include "nsl/tree.h"

#include <setjmp.h>

enum {
    MAX_SOURCE_SIZE = 1 << 20, ///< Bytes, with every inclusion counted.
    MAX_MEMORY = 64 << 20,
    MAX_NAME_LENGTH = 255, ///< Of a number too.
    MAX_NESTING = 256,     ///< Of statements, brackets and macro arguments together; and of #if.
    MAX_EXPRESSION_HEIGHT = 512,
    MAX_TYPE_SCALARS = 16384,
    MAX_TYPE_DEPTH = 12,  ///< WGSL allows 15, and counts vectors and matrices.
    MAX_LIST_LENGTH = 64, ///< Parameters of a function or macro, or overloads of a name.
    MAX_FIELDS = 256,
    MAX_VARYING_ROWS = 15, ///< The least that OpenGL ES 3.0 promises.
};

typedef struct Builtin Builtin;
typedef struct File File;
typedef struct Macro Macro;
typedef struct Name Name;
typedef struct Preprocessor Preprocessor;
typedef struct Symbol Symbol;

/// One character of punctuation is its own kind. "<<=" is '<' | TOKEN_TWICE | TOKEN_EQUALS.
typedef enum {
    TOKEN_END,
    TOKEN_NEWLINE = '\n',
    TOKEN_NAME = 128,
    TOKEN_NUMBER,
    TOKEN_INVALID,

    TOKEN_ATTRIBUTE,
    TOKEN_BREAK,
    TOKEN_CASE,
    TOKEN_CONST,
    TOKEN_CONTINUE,
    TOKEN_DEFAULT,
    TOKEN_DISCARD,
    TOKEN_DO,
    TOKEN_ELSE,
    TOKEN_FALSE,
    TOKEN_FOR,
    TOKEN_IF,
    TOKEN_IN,
    TOKEN_INOUT,
    TOKEN_OUT,
    TOKEN_RETURN,
    TOKEN_STRUCT,
    TOKEN_SWITCH,
    TOKEN_TRUE,
    TOKEN_UNIFORM,
    TOKEN_VARYING,
    TOKEN_WHILE,

    TOKEN_TWICE = 0x100,
    TOKEN_EQUALS = 0x200,
} TokenKind;

typedef struct {
    uint16_t kind;
    bool is_final; ///< It named a macro inside that macro's own expansion, and never expands.
    uint32_t length;
    Location where, end; ///< For a token from a macro's body, those of the macro's use.
    const char* text;
    Name* name; ///< For names and keywords.
} Token;

typedef ARRAY(Token) TokenList;

/// An interned identifier, with all that it means at this point of the source.
struct Name {
    const char* text;
    uint32_t length;
    uint32_t hash;
    TokenKind token;
    Macro* macro;
    Symbol* symbol;
    const Builtin* builtin; ///< The first of its overloads.
};

/// Exactly one of `type`, `variable` and `function` is set.
struct Symbol {
    Name* name;
    Type* type;
    Variable* variable;
    Function* function;
    Location where;
    uint32_t scope;
    Symbol* shadowed;
    Symbol* older;
};

struct File {
    const char* name;
    const char* text; ///< Followed by a zero byte.
    uint32_t size;
    Location start;
    const char* cursor;
    bool mid_line;
    bool once;
    size_t conditions; ///< How many #ifs were open when it began.
    File* includer;
    File* older;
};

/// A built-in function that is written in NSL, for one list of argument types.
typedef struct {
    const Builtin* builtin;
    Function* function;
} LibraryFunction;

typedef struct {
    NslProgram* program;
    const NslSource* source;
    const NslProgram* original; ///< With `variant`, when one is being compiled.
    const NslVariant* variant;
    Buffer* diagnostics;
    jmp_buf* failure;
    Buffer scratch; ///< The only memory outside the arena.
    char* spare;    ///< Zeroed bytes of the arena that are not yet handed out.
    size_t spare_size;
    size_t memory_used;
    uint32_t nesting;

    File* files; ///< The newest.
    Preprocessor* preprocessor;

    Name** names; ///< A hash table with open addressing.
    uint32_t name_count, name_capacity;
    Symbol* symbols; ///< The newest that is in scope.
    uint32_t scope;
    Type* array_types[256];

    Token token, lookahead;
    bool has_lookahead;
    Location previous_end;
    uint64_t token_count;

    Function* function; ///< The one being parsed.
    bool has_return;
    Stmt* loop;      ///< The innermost loop.
    Stmt* breakable; ///< The innermost loop or switch.
    ARRAY(LibraryFunction) library;
    bool in_library;

    VariableList uniforms;
    uint32_t global_scalars;
    uint32_t varying_rows;
    Variable* stage_values[ROLE_COUNT];
} Compiler;

// ---- Failing (diagnostic.c)

_Noreturn void nsl_fail(Compiler* compiler, Location where, const char* format, ...)
    PRINTF_LIKE(3, 4);

_Noreturn void nsl_fail_out_of_memory(Compiler* compiler);

/// Returns text that lasts as long as the program.
const char* nsl_format(Compiler* compiler, const char* format, ...) PRINTF_LIKE(2, 3);

/// Returns the line that `where` is on, from 1. It takes time in proportion to the file's size.
uint32_t nsl_line_of(const Compiler* compiler, Location where);

/// Finds the name that a misspelt one was most likely meant to be.
typedef struct {
    const char* wrong;
    const char* best;
    uint32_t distance;
} Suggestion;

void nsl_suggest(Suggestion* suggestion, const char* candidate);

/// Returns "; did you mean 'best'?", or "" if nothing was near.
const char* nsl_suggestion_text(Compiler* compiler, const Suggestion* suggestion);

/// Counts one level of recursion against MAX_NESTING.
void nsl_enter(Compiler* compiler, Location where);

static inline void nsl_leave(Compiler* compiler)
{
    compiler->nesting--;
}

// ---- Memory (nsl.c)

/// Fails once the total passes MAX_MEMORY.
void nsl_count_memory(Compiler* compiler, size_t size);

/// The slow half of nsl_alloc.
void nsl_take_chunk(Compiler* compiler, size_t least);

/// Returns zeroed memory that lasts as long as the program.
static inline void* nsl_alloc(Compiler* compiler, size_t size)
{
    size = align_up(size, _Alignof(int64_t));
    if (UNLIKELY(size >= compiler->spare_size))
        nsl_take_chunk(compiler, size);
    compiler->spare += size;
    compiler->spare_size -= size;
    return compiler->spare - size;
}

char* nsl_copy(Compiler* compiler, const void* bytes, size_t size);

/// The slow half of nsl_push. `items` is the address of the array's pointer.
void nsl_grow(Compiler* compiler, void* items, size_t* capacity, size_t item_size);

/// Appends to an ARRAY in the arena. The item must not itself append to that array.
#define nsl_push(compiler, array, ...)                                     \
    do {                                                                   \
        if ((array)->count == (array)->capacity)                           \
            nsl_grow(compiler, (void*)&(array)->items, &(array)->capacity, \
                     sizeof *(array)->items);                              \
        (array)->items[(array)->count] = (__VA_ARGS__);                    \
        (array)->count++;                                                  \
    } while (0)

// ---- Names and scopes (names.c)

/// Forgets every name, macro and symbol, and declares the keywords, types and built-in functions.
void nsl_reset_names(Compiler* compiler);

Name* nsl_intern(Compiler* compiler, const char* text, size_t length);
Name* nsl_name(Compiler* compiler, const char* text);

void nsl_open_scope(Compiler* compiler);
void nsl_close_scope(Compiler* compiler);

/// Returns a symbol in the current scope for the caller to fill.
Symbol* nsl_declare(Compiler* compiler, Name* name, Location where);

typedef enum { WANT_VARIABLE = 1, WANT_FUNCTION = 2, WANT_TYPE = 4 } Wanted;

/// Reports a name that is not declared, with the nearest one of the kinds in `wanted`.
_Noreturn void nsl_fail_unknown(Compiler* compiler, const Token* token, unsigned wanted);

// ---- Types (types.c)

void nsl_create_basic_types(Compiler* compiler);

static inline Type* nsl_vector_type(const Compiler* compiler, NslScalar scalar, uint32_t length)
{
    return compiler->program->vectors[scalar][length];
}

static inline Type* nsl_scalar_type(const Compiler* compiler, NslScalar scalar)
{
    return nsl_vector_type(compiler, scalar, 1);
}

Type* nsl_array_type(Compiler* compiler, Type* element, uint32_t length, Location where);

/// Takes over `fields`, of which only the names and types need be set.
Type* nsl_struct_type(Compiler* compiler, const char* name, Field* fields, uint32_t count,
                      Location where);

// ---- Nodes (nodes.c). These check nothing but size, and serve both forms of the tree.

Variable* nsl_new_variable(Compiler* compiler, const char* name, Type* type, Storage storage,
                           Location where);
Function* nsl_new_function(Compiler* compiler, const char* name, Type* result, Location where);
Stmt* nsl_new_stmt(Compiler* compiler, StmtKind kind, Location where);

Expr* nsl_new_expr(Compiler* compiler, ExprKind kind, Type* type, Location where,
                   Expr* const* operands, uint32_t count);

/// Keeps `values`.
Expr* nsl_constant(Compiler* compiler, Type* type, const Scalar* values, Location where);

/// Returns a scalar or vector with `value` in every component.
Expr* nsl_filled(Compiler* compiler, Type* type, Scalar value, Location where);

Expr* nsl_zero(Compiler* compiler, Type* type);
Expr* nsl_reference(Compiler* compiler, Variable* variable, Location where);
Expr* nsl_part(Compiler* compiler, Expr* base, uint32_t part);
Expr* nsl_swizzle(Compiler* compiler, Expr* base, const uint8_t* components, uint32_t count);

/// Returns the operation, or its value if that is known.
Expr* nsl_operation(Compiler* compiler, Op op, Type* type, Location where, Expr* const* operands,
                    uint32_t count);

/// Returns the value of an operation, or NULL if it is not constant or not finite (fold.c).
Expr* nsl_fold(Compiler* compiler, Op op, Type* type, Location where, Expr* const* operands,
               uint32_t count);

// ---- Phases

/// Parses and checks the source, and then the built-in functions that it needs.
void nsl_parse(Compiler* compiler, Function* entries[NSL_STAGE_COUNT]);

/// Places the uniforms in blocks and describes them and the samplers in the interface.
void nsl_lay_out_uniforms(Compiler* compiler);

void nsl_lower_function(Compiler* compiler, Function* function);

/// Fills in the interface's plain facts about what the linked stages do (facts.c).
void nsl_find_facts(Compiler* compiler, Function* const entries[NSL_STAGE_COUNT]);

/// Lets the program be compiled again as a variant (variant.c).
void nsl_keep_source(Compiler* compiler);

/// The name of a variant's fragment stage, which wraps the original's.
#define NSL_VARIANT_FRAGMENT "nsl_fragment"

/// Returns what a newly declared global stands for in a variant, or NULL for itself (variant.c).
Expr* nsl_vary(Compiler* compiler, Variable* variable);

/// Runs every phase, and returns the program or NULL.
NslProgram* nsl_run(Compiler* compiler);

/// Finds what `function` reaches, checks that the stage may use it, and fills in the Stage.
void nsl_link_stage(Compiler* compiler, NslStage stage, Function* function);
