// Interned names and their scopes. A name points straight at its innermost symbol, so that looking
// one up costs nothing.
#include "nsl/check/check.h"

#include <string.h>

enum { FIRST_CAPACITY = 1024 };

// In the order of TokenKind.
static const char* const keywords[] = {
    "attribute", "break",  "case", "const",   "continue", "default", "discard", "do",
    "else",      "false",  "for",  "if",      "in",       "inout",   "out",     "return",
    "struct",    "switch", "true", "uniform", "varying",  "while",
};

// What other shading languages call things.
static const struct {
    const char *foreign, *ours;
} translations[] = {
    {"gl_Position", "POSITION"},
    {"gl_FragColor", "COLOR"},
    {"gl_FragData", "TARGET0"},
    {"gl_FragCoord", "FRAGCOORD"},
    {"gl_FragDepth", "DEPTH"},
    {"gl_FrontFacing", "FRONT_FACING"},
    {"gl_VertexID", "VERTEX_INDEX"},
    {"gl_VertexIndex", "VERTEX_INDEX"},
    {"gl_InstanceID", "INSTANCE_INDEX"},
    {"gl_InstanceIndex", "INSTANCE_INDEX"},
    {"double", "float"},
    {"float2", "vec2"},
    {"float3", "vec3"},
    {"float4", "vec4"},
    {"float4x4", "mat4"},
    {"lerp", "mix"},
    {"frac", "fract"},
    {"fmod", "mod"},
    {"atan2", "atan"},
    {"rsqrt", "inversesqrt"},
    {"saturate", "clamp"},
    {"ddx", "dFdx"},
    {"ddy", "dFdy"},
};

static void resize_table(Compiler* compiler, uint32_t capacity)
{
    Name** names = (Name**)nsl_alloc(compiler, capacity * sizeof(Name*));
    for (uint32_t i = 0; i < compiler->name_capacity; i++) {
        Name* name = compiler->names[i];
        if (!name)
            continue;
        uint32_t slot = name->hash & (capacity - 1);
        while (names[slot])
            slot = (slot + 1) & (capacity - 1);
        names[slot] = name;
    }
    compiler->names = names;
    compiler->name_capacity = capacity;
}

Name* nsl_intern(Compiler* compiler, const char* text, size_t length)
{
    uint64_t wide_hash = hash_bytes(text, length);
    uint32_t hash = (uint32_t)(wide_hash ^ wide_hash >> 32);
    uint32_t mask = compiler->name_capacity - 1;
    uint32_t slot = hash & mask;
    for (; compiler->names[slot]; slot = (slot + 1) & mask) {
        Name* name = compiler->names[slot];
        if (name->hash == hash && name->length == length && !memcmp(name->text, text, length))
            return name;
    }

    Name* name = compiler->names[slot] = nsl_alloc(compiler, sizeof *name + length + 1);
    *name = (Name){memcpy(name + 1, text, length), (uint32_t)length, hash, TOKEN_NAME};
    if (++compiler->name_count * 2 > compiler->name_capacity)
        resize_table(compiler, compiler->name_capacity * 2);
    return name;
}

Name* nsl_name(Compiler* compiler, const char* text)
{
    return nsl_intern(compiler, text, strlen(text));
}

static void declare_type(Compiler* compiler, const char* name, Type* type)
{
    nsl_declare(compiler, nsl_name(compiler, name), 0)->type = type;
}

void nsl_reset_names(Compiler* compiler)
{
    compiler->name_count = compiler->name_capacity = compiler->scope = 0;
    compiler->symbols = NULL;
    resize_table(compiler, FIRST_CAPACITY);

    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        nsl_name(compiler, keywords[i])->token = (TokenKind)(TOKEN_ATTRIBUTE + i);

    const NslProgram* program = compiler->program;
    for (size_t i = 0; i < program->types.count && !type_is_aggregate(program->types.items[i]); i++)
        declare_type(compiler, program->types.items[i]->name, program->types.items[i]);
    declare_type(compiler, "mat2x2", program->matrices[2][2]);
    declare_type(compiler, "mat3x3", program->matrices[3][3]);
    declare_type(compiler, "mat4x4", program->matrices[4][4]);
    nsl_declare_builtins(compiler);
}

void nsl_open_scope(Compiler* compiler)
{
    compiler->scope++;
}

void nsl_close_scope(Compiler* compiler)
{
    for (; compiler->symbols->scope == compiler->scope;
         compiler->symbols = compiler->symbols->older)
        compiler->symbols->name->symbol = compiler->symbols->shadowed;
    compiler->scope--;
}

Symbol* nsl_declare(Compiler* compiler, Name* name, Location where)
{
    Symbol* old = name->symbol;
    if (old && old->type && old->scope == 0)
        nsl_fail(compiler, where, "'%s' is a type and cannot be used as a name", name->text);
    if (old && old->scope == compiler->scope) {
        nsl_fail(compiler, where, "'%s' is already declared, on line %u", name->text,
                 nsl_line_of(compiler, old->where));
    }

    Symbol* symbol = nsl_alloc(compiler, sizeof *symbol);
    *symbol = (Symbol){.name = name, .where = where, .scope = compiler->scope, .shadowed = old};
    symbol->older = compiler->symbols;
    return compiler->symbols = name->symbol = symbol;
}

static unsigned kinds_of(const Name* name)
{
    const Symbol* symbol = name->symbol;
    unsigned kinds = name->builtin ? WANT_FUNCTION : 0;
    if (name->macro || name->token != TOKEN_NAME)
        return WANT_VARIABLE | WANT_FUNCTION | WANT_TYPE;
    if (symbol && symbol->variable)
        return kinds | WANT_VARIABLE;
    if (symbol)
        return kinds | WANT_FUNCTION | (symbol->type ? WANT_TYPE : 0);
    return kinds;
}

void nsl_fail_unknown(Compiler* compiler, const Token* token, unsigned wanted)
{
    Suggestion suggestion = {token->name->text};
    for (uint32_t i = 0; i < compiler->name_capacity; i++) {
        const Name* name = compiler->names[i];
        if (name && name != token->name && (kinds_of(name) & wanted))
            nsl_suggest(&suggestion, name->text);
    }
    for (size_t i = 0; i < COUNT_OF(translations); i++) {
        if (!strcmp(translations[i].foreign, suggestion.wrong))
            suggestion.best = translations[i].ours;
    }

    const char* hint = nsl_suggestion_text(compiler, &suggestion);
    if (wanted == WANT_FUNCTION && !suggestion.best)
        hint = "; a function must be defined above its first call";
    const char* kind = wanted == WANT_TYPE ? "type" : wanted == WANT_FUNCTION ? "function" : "name";
    nsl_fail(compiler, token->where, "unknown %s '%s'%s", kind, suggestion.wrong, hint);
}
