// Taking vectors, matrices, arrays and structs apart, and putting them together.
#include "nsl/check/check.h"

#include <string.h>

static Expr* check_field(Compiler* compiler, Expr* base, const Token* member)
{
    const Type* type = base->type;
    for (uint32_t i = 0; i < type->length; i++) {
        if (type->fields[i].name == member->name->text)
            return nsl_part(compiler, base, i);
    }
    Suggestion suggestion = {member->name->text};
    for (uint32_t i = 0; i < type->length; i++)
        nsl_suggest(&suggestion, type->fields[i].name);
    nsl_fail(compiler, member->where, "%s has no field '%s'%s", type->name, suggestion.wrong,
             nsl_suggestion_text(compiler, &suggestion));
}

static Expr* check_swizzle(Compiler* compiler, Expr* base, const Token* member)
{
    static const char letters[] = "xyzwrgbastpq";
    const char* text = member->name->text;
    const char* type_name = base->type->name;
    if (strspn(text, letters) != member->length) {
        nsl_fail(compiler, member->where, "%s has no '%s'; expected letters of xyzw, rgba or stpq",
                 type_name, text);
    }
    if (member->length > 4)
        nsl_fail(compiler, member->where, "a swizzle has at most 4 components");

    uint8_t components[4] = {0};
    for (uint32_t i = 0; i < member->length; i++) {
        ptrdiff_t index = strchr(letters, text[i]) - letters;
        if (index / 4 != (strchr(letters, text[0]) - letters) / 4)
            nsl_fail(compiler, member->where, "'%s' mixes letters of xyzw, rgba and stpq", text);
        components[i] = (uint8_t)(index % 4);
        if (components[i] >= base->type->length)
            nsl_fail(compiler, member->where, "%s has no component '%c'", type_name, text[i]);
    }
    return nsl_swizzle(compiler, base, components, member->length);
}

Expr* nsl_check_member(Compiler* compiler, Expr* base, const Token* member)
{
    if (base->type->kind == TYPE_STRUCT)
        return check_field(compiler, base, member);
    if (base->type->kind == TYPE_VECTOR)
        return check_swizzle(compiler, base, member);
    nsl_fail(compiler, member->where, "%s has no '%s'; only vectors and structs have members",
             base->type->name, member->name->text);
}

Expr* nsl_check_index(Compiler* compiler, Expr* base, Expr* index)
{
    const Type* type = base->type;
    if (!type->element)
        nsl_fail(compiler, base->where, "%s cannot be indexed", type->name);
    if (index->type != nsl_scalar_type(compiler, NSL_SCALAR_UINT))
        nsl_require(compiler, index, nsl_scalar_type(compiler, NSL_SCALAR_INT), "an index", NULL);

    if (index->kind == EXPR_CONSTANT) {
        Scalar value = index->constant->values[0];
        if (value.u >= type->length) {
            nsl_fail(compiler, index->where, "index %lld is out of range: %s has indices 0 to %u",
                     index->type->scalar == NSL_SCALAR_INT ? (long long)value.i
                                                           : (long long)value.u,
                     type->name, type->length - 1);
        }
        return nsl_part(compiler, base, value.u);
    }
    Expr* operands[] = {base, index};
    Expr* expr = nsl_new_expr(compiler, EXPR_INDEX, type->element, base->where, operands, 2);
    expr->in_uniform = base->in_uniform && type->kind != TYPE_VECTOR;
    return expr;
}

static void check_parts(Compiler* compiler, const Type* type, ExprList arguments, Location where)
{
    if (arguments.count != type->length) {
        nsl_fail(compiler, where, "%s needs %u value%s, not %zu", type->name, type->length,
                 type->length == 1 ? "" : "s", arguments.count);
    }
    for (uint32_t i = 0; i < type->length; i++) {
        arguments.items[i] =
            type->fields
                ? nsl_require(compiler, arguments.items[i], type->fields[i].type, "the field",
                              type->fields[i].name)
                : nsl_require(compiler, arguments.items[i], type->element, "an element", NULL);
    }
}

// GLSL ES 3.00, section 5.4.2.
static void check_components(Compiler* compiler, const Type* type, ExprList arguments,
                             Location where)
{
    uint32_t given = 0;
    for (size_t i = 0; i < arguments.count; i++) {
        Expr* argument = arguments.items[i] = nsl_adapt(compiler, arguments.items[i], type->scalar);
        if (!type_is_basic(argument->type)) {
            nsl_fail(compiler, argument->where, "cannot make %s from %s", type->name,
                     argument->type->name);
        }
        if (given >= type->scalars) {
            nsl_fail(compiler, argument->where,
                     "too many arguments: %s already has its %u component%s", type->name,
                     type->scalars, type->scalars == 1 ? "" : "s");
        }
        if (type->kind == TYPE_MATRIX && argument->type->kind == TYPE_MATRIX) {
            if (arguments.count == 1)
                return;
            nsl_fail(compiler, argument->where, "a matrix made from a matrix takes nothing else");
        }
        given += argument->type->scalars;
    }
    if (given < type->scalars && given != 1) {
        nsl_fail(compiler, where, "%s needs %u component%s, not %u", type->name, type->scalars,
                 type->scalars == 1 ? "" : "s", given);
    }
}

Expr* nsl_check_constructor(Compiler* compiler, Type* type, ExprList arguments, Location where)
{
    if (type_is_aggregate(type))
        check_parts(compiler, type, arguments, where);
    else if (type_is_basic(type))
        check_components(compiler, type, arguments, where);
    else
        nsl_fail(compiler, where, "%s has no constructor", type->name);
    return nsl_operation(compiler, type_is_aggregate(type) ? OP_COMPOSE : OP_CONSTRUCT, type, where,
                         arguments.items, (uint32_t)arguments.count);
}
