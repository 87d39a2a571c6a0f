// Parses types, structs, and the part of a declaration that is the same in every scope.
#include "nsl/parse/parse.h"

typedef ARRAY(Field) FieldList;

// Everything is computed at full precision, so these words are allowed and mean nothing.
static bool at_precision(const Compiler* compiler)
{
    return nsl_at_word(compiler, "highp") || nsl_at_word(compiler, "mediump") ||
           nsl_at_word(compiler, "lowp");
}

bool nsl_skip_precision_statement(Compiler* compiler)
{
    if (!nsl_at_word(compiler, "precision"))
        return false;
    nsl_advance(compiler);
    nsl_parse_type(compiler);
    nsl_expect(compiler, ';');
    return true;
}

TypeSyntax nsl_parse_array_suffix(Compiler* compiler, TypeSyntax syntax)
{
    while (compiler->token.kind == '[') {
        Location bracket = nsl_advance(compiler).where;
        if (syntax.is_unsized)
            syntax.type = nsl_array_type(compiler, syntax.type, 1, bracket);
        if (nsl_accept(compiler, ']')) {
            nsl_array_type(compiler, syntax.type, 1, bracket); // Refuses what no array can hold.
            syntax.is_unsized = true;
            continue;
        }

        const Expr* length = nsl_parse_assignment(compiler);
        NslScalar scalar = length->type->scalar;
        if (length->kind != EXPR_CONSTANT || length->type->kind != TYPE_SCALAR ||
            (scalar != NSL_SCALAR_INT && scalar != NSL_SCALAR_UINT))
            nsl_fail(compiler, length->where, "an array's length must be a constant integer");
        Scalar value = length->constant->values[0];
        if (value.u == 0 || (scalar == NSL_SCALAR_INT && value.i < 0))
            nsl_fail(compiler, length->where, "an array's length must be at least 1");
        syntax.type = nsl_array_type(compiler, syntax.type, value.u, bracket);
        nsl_expect(compiler, ']');
    }
    return syntax;
}

Type* nsl_require_storable(Compiler* compiler, TypeSyntax syntax)
{
    if (syntax.is_unsized)
        nsl_fail(compiler, syntax.where, "this array needs a length between its brackets");
    if (syntax.type->kind == TYPE_VOID)
        nsl_fail(compiler, syntax.where, "only a function's result can be void");
    if (syntax.type->kind == TYPE_SAMPLER)
        nsl_fail(compiler, syntax.where, "a sampler can only be a uniform or a parameter");
    return syntax.type;
}

static void parse_fields(Compiler* compiler, FieldList* fields)
{
    TypeSyntax syntax = nsl_parse_type(compiler);
    do {
        Token name = nsl_expect_name(compiler, "the name of a field");
        for (size_t i = 0; i < fields->count; i++) {
            if (fields->items[i].name == name.name->text)
                nsl_fail(compiler, name.where, "'%s' is already a field", name.name->text);
        }
        if (fields->count == MAX_FIELDS)
            nsl_fail(compiler, name.where, "a struct can have at most %d fields", MAX_FIELDS);
        Type* type = nsl_require_storable(compiler, nsl_parse_array_suffix(compiler, syntax));
        nsl_push(compiler, fields, (Field){name.name->text, type});
    } while (nsl_accept(compiler, ','));
    nsl_expect(compiler, ';');
}

static Type* parse_struct(Compiler* compiler)
{
    Token name = {.where = compiler->token.where};
    if (compiler->token.kind != '{')
        name = nsl_expect_name(compiler, "the name of the struct");
    nsl_expect(compiler, '{');
    nsl_enter(compiler, name.where);
    FieldList fields = {0};
    do {
        parse_fields(compiler, &fields);
    } while (!nsl_accept(compiler, '}'));
    nsl_leave(compiler);

    Type* type = nsl_struct_type(compiler, name.name ? name.name->text : "struct", fields.items,
                                 (uint32_t)fields.count, name.where);
    if (name.name)
        nsl_declare(compiler, name.name, name.where)->type = type;
    return type;
}

TypeSyntax nsl_parse_type(Compiler* compiler)
{
    if (at_precision(compiler))
        nsl_advance(compiler);

    TypeSyntax syntax = {token_type(&compiler->token), false, compiler->token.where};
    if (syntax.type)
        nsl_advance(compiler);
    else if (nsl_accept(compiler, TOKEN_STRUCT))
        syntax.type = parse_struct(compiler);
    else if (compiler->token.kind == TOKEN_NAME)
        nsl_fail_unknown(compiler, &compiler->token, WANT_TYPE);
    else
        nsl_fail_expected(compiler, "a type");
    return nsl_parse_array_suffix(compiler, syntax);
}

// Takes the lists in braces of GLSL 4.20 too, for arrays and structs.
static Expr* parse_initialiser(Compiler* compiler, TypeSyntax syntax)
{
    Type* type = syntax.type;
    if (compiler->token.kind != '{' || !(syntax.is_unsized || type_is_aggregate(type)))
        return nsl_parse_assignment(compiler);

    Location where = nsl_advance(compiler).where;
    ExprList parts = {0};
    do {
        uint32_t index = (uint32_t)MIN(parts.count, type->length - 1);
        TypeSyntax part_syntax = {syntax.is_unsized ? type : type_of_part(type, index)};
        Expr* part = parse_initialiser(compiler, part_syntax);
        nsl_push(compiler, &parts, part);
    } while (nsl_accept(compiler, ',') && compiler->token.kind != '}');
    nsl_expect(compiler, '}');

    if (syntax.is_unsized)
        type = nsl_array_type(compiler, type, (uint32_t)parts.count, where);
    return nsl_check_constructor(compiler, type, parts, where);
}

Declarator nsl_parse_declarator(Compiler* compiler, TypeSyntax syntax, Token name)
{
    syntax = nsl_parse_array_suffix(compiler, syntax);
    Expr* value = nsl_accept(compiler, '=') ? parse_initialiser(compiler, syntax) : NULL;
    if (value && syntax.is_unsized) {
        if (value->type->kind != TYPE_ARRAY) {
            nsl_fail(compiler, value->where, "the value of '%s' must be an array, not %s",
                     name.name->text, value->type->name);
        }
        syntax.type = nsl_array_type(compiler, syntax.type, value->type->length, name.where);
        syntax.is_unsized = false;
    }

    Type* type = nsl_require_storable(compiler, syntax);
    if (value)
        value = nsl_require(compiler, value, type, "the value of", name.name->text);
    return (Declarator){name, type, value};
}

Variable* nsl_declare_variable(Compiler* compiler, const Declarator* declarator, Storage storage,
                               bool is_const)
{
    const Token* name = &declarator->name;
    const Expr* value = declarator->value;
    if (is_const && !value)
        nsl_fail(compiler, name->where, "the constant '%s' needs a value", name->name->text);

    // A const with a known value is replaced by it everywhere, so it needs no storage.
    bool is_known = is_const && value->kind == EXPR_CONSTANT;
    Variable* variable = nsl_new_variable(compiler, name->name->text, declarator->type,
                                          is_known ? STORAGE_LOCAL : storage, name->where);
    variable->is_const = is_const;
    if (is_known) {
        variable->constant =
            nsl_constant(compiler, value->type, value->constant->values, name->where);
        variable->constant->constant->origin = variable;
    }
    return nsl_declare(compiler, name->name, name->where)->variable = variable;
}
