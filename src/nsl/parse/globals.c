// Variables outside functions: stage values, attributes, varyings, uniforms and plain globals.
#include "nsl/parse/parse.h"

#include <string.h>

static const struct {
    const char* name;
    Role role;
    NslScalar scalar;
    uint32_t length;
    uint32_t slot;
} stage_values[] = {
    {"POSITION", ROLE_POSITION, NSL_SCALAR_FLOAT, 4},
    {"nsl_point_size", ROLE_POINT_SIZE, NSL_SCALAR_FLOAT, 1}, // For variants.
    {"VERTEX_INDEX", ROLE_VERTEX_INDEX, NSL_SCALAR_INT, 1},
    {"INSTANCE_INDEX", ROLE_INSTANCE_INDEX, NSL_SCALAR_INT, 1},
    {"FRAGCOORD", ROLE_FRAGCOORD, NSL_SCALAR_FLOAT, 4},
    {"FRONT_FACING", ROLE_FRONT_FACING, NSL_SCALAR_BOOL, 1},
    {"DEPTH", ROLE_DEPTH, NSL_SCALAR_FLOAT, 1},
    {"COLOR", ROLE_TARGET, NSL_SCALAR_FLOAT, 4, 0},
    {"TARGET1", ROLE_TARGET, NSL_SCALAR_FLOAT, 4, 1},
    {"TARGET2", ROLE_TARGET, NSL_SCALAR_FLOAT, 4, 2},
    {"TARGET3", ROLE_TARGET, NSL_SCALAR_FLOAT, 4, 3},
};

static const struct {
    const char* name;
    uint32_t length;
} attributes[NSL_ATTRIBUTE_COUNT] = {
    [NSL_ATTRIBUTE_POSITION] = {"position", 3},
    [NSL_ATTRIBUTE_TEXCOORD0] = {"texcoord0", 2},
    [NSL_ATTRIBUTE_COLOR0] = {"color0", 4},
    [NSL_ATTRIBUTE_NORMAL] = {"normal", 3},
    [NSL_ATTRIBUTE_INSTANCE_VALUE] = {"instance_value", 4},
    [NSL_ATTRIBUTE_TEXCOORD1] = {"texcoord1", 2},
    [NSL_ATTRIBUTE_INSTANCE_COLOR] = {"nsl_instance_color", 4},
    [NSL_ATTRIBUTE_INSTANCE_ROW0] = {"nsl_instance_row0", 4},
    [NSL_ATTRIBUTE_INSTANCE_ROW1] = {"nsl_instance_row1", 4},
    [NSL_ATTRIBUTE_INSTANCE_ROW2] = {"nsl_instance_row2", 4},
};

void nsl_declare_stage_values(Compiler* compiler)
{
    for (size_t i = 0; i < COUNT_OF(stage_values); i++) {
        Type* type = nsl_vector_type(compiler, stage_values[i].scalar, stage_values[i].length);
        Variable* variable =
            nsl_new_variable(compiler, stage_values[i].name, type, STORAGE_GLOBAL, 0);
        variable->role = stage_values[i].role;
        variable->slot = stage_values[i].slot;
        compiler->stage_values[variable->role] = variable;
        if (variable->role != ROLE_POINT_SIZE)
            nsl_declare(compiler, nsl_name(compiler, variable->name), 0)->variable = variable;
    }
    Variable* color = nsl_name(compiler, "COLOR")->symbol->variable;
    nsl_declare(compiler, nsl_name(compiler, "TARGET0"), 0)->variable = color;
}

static void make_attribute(Compiler* compiler, Variable* variable, Location type_where)
{
    variable->role = ROLE_ATTRIBUTE;
    Suggestion suggestion = {variable->name};
    uint32_t count = compiler->variant ? NSL_ATTRIBUTE_COUNT : NSL_ATTRIBUTE_INSTANCE_COLOR;
    for (; variable->slot < count; variable->slot++) {
        const Type* type =
            nsl_vector_type(compiler, NSL_SCALAR_FLOAT, attributes[variable->slot].length);
        if (strcmp(attributes[variable->slot].name, variable->name) != 0) {
            nsl_suggest(&suggestion, attributes[variable->slot].name);
        } else if (variable->type == type) {
            return;
        } else {
            nsl_fail(compiler, type_where, "the attribute '%s' must be %s, not %s", variable->name,
                     type->name, variable->type->name);
        }
    }
    nsl_fail(compiler, variable->where, "unknown attribute '%s'%s", variable->name,
             suggestion.best
                 ? nsl_suggestion_text(compiler, &suggestion)
                 : "; expected position, texcoord0, texcoord1, color0, normal or instance_value");
}

static bool holds(const Type* type, NslScalar scalar)
{
    for (uint32_t i = 0; type->fields && i < type->length; i++) {
        if (holds(type->fields[i].type, scalar))
            return true;
    }
    if (type->kind == TYPE_ARRAY)
        return holds(type->element, scalar);
    return type_is_basic(type) && type->scalar == scalar;
}

static void make_varying(Compiler* compiler, Variable* variable, bool is_flat, Location type_where)
{
    const Type* type = variable->type;
    if (holds(type, NSL_SCALAR_BOOL))
        nsl_fail(compiler, type_where, "a varying cannot hold bool; use a flat int");
    if (!is_flat && (holds(type, NSL_SCALAR_INT) || holds(type, NSL_SCALAR_UINT)))
        nsl_fail(compiler, type_where, "integers cannot be interpolated; write 'flat varying'");

    variable->role = ROLE_VARYING;
    variable->is_flat = is_flat;
    variable->slot = compiler->varying_rows;
    compiler->varying_rows += type->rows;
    if (compiler->varying_rows > MAX_VARYING_ROWS) {
        nsl_fail(compiler, variable->where, "there are too many varyings: the limit is %d vectors",
                 MAX_VARYING_ROWS);
    }
}

static void declare_sampler(Compiler* compiler, Type* type, Token name)
{
    NslProgram* program = compiler->program;
    if (program->interface.sampler_count == NSL_MAX_SAMPLERS)
        nsl_fail(compiler, name.where, "there are too many samplers: the limit is %d",
                 NSL_MAX_SAMPLERS);
    nsl_parse_array_suffix(compiler, (TypeSyntax){type}); // Refuses an array.

    Variable* variable =
        nsl_declare_variable(compiler, &(Declarator){name, type}, STORAGE_SAMPLER, false);
    variable->slot = program->interface.sampler_count++;
    program->samplers[variable->slot] = variable;
}

// A stage runs only the initialisers of the globals that it reaches, so they can have no effects.
static void add_initialiser(Compiler* compiler, Variable* variable, Expr* value)
{
    if (value->has_effects)
        nsl_fail(compiler, value->where, "the value of a global cannot change other variables");

    Stmt* stmt = nsl_new_stmt(compiler, STMT_EXPRESSION, variable->where);
    Expr* operands[] = {nsl_reference(compiler, variable, variable->where), value};
    stmt->value = nsl_new_expr(compiler, EXPR_ASSIGN, variable->type, variable->where, operands, 2);
    stmt->value->op = OP_NONE;
    stmt->value->has_effects = true;

    Function* function =
        nsl_new_function(compiler, variable->name, compiler->program->void_type, variable->where);
    function->checked = stmt;
    function->is_initialiser = true;
    variable->initialiser = function;
    nsl_push(compiler, &compiler->program->functions, function);
}

// From here on, the name means a global with this value, and not the variable that was declared.
static void stand_in(Compiler* compiler, Name* name, const Variable* declared, Expr* value)
{
    Variable* variable =
        nsl_new_variable(compiler, declared->name, declared->type, STORAGE_GLOBAL, declared->where);
    add_initialiser(compiler, variable, value);
    name->symbol->variable = variable;
}

void nsl_parse_global(Compiler* compiler, Qualifiers qualifiers, TypeSyntax syntax, Token name)
{
    bool is_uniform = qualifiers.storage == TOKEN_UNIFORM;
    if (is_uniform && syntax.type->kind == TYPE_SAMPLER) {
        declare_sampler(compiler, syntax.type, name);
        return;
    }

    Declarator declarator = nsl_parse_declarator(compiler, syntax, name);
    Variable* variable =
        nsl_declare_variable(compiler, &declarator, is_uniform ? STORAGE_UNIFORM : STORAGE_GLOBAL,
                             qualifiers.storage == TOKEN_CONST);
    if (qualifiers.storage == TOKEN_ATTRIBUTE)
        make_attribute(compiler, variable, syntax.where);
    else if (qualifiers.storage == TOKEN_VARYING)
        make_varying(compiler, variable, qualifiers.is_flat, syntax.where);
    else if (is_uniform)
        nsl_push(compiler, &compiler->uniforms, variable);

    Expr* varied = nsl_vary(compiler, variable);
    if (varied)
        stand_in(compiler, name.name, variable, varied);

    Expr* value = declarator.value;
    if (!value || variable->constant)
        return;
    if (variable->role != ROLE_NONE)
        nsl_fail(compiler, value->where, "an attribute or a varying cannot have an initial value");
    if (value->kind == EXPR_CONSTANT)
        variable->constant = value;
    else if (is_uniform)
        nsl_fail(compiler, value->where, "the initial value of a uniform must be a constant");
    else
        add_initialiser(compiler, variable, value);
}
