// Makes types, each only once.
#include "nsl/compiler.h"

static const char* const vector_names[4][4] = {
    [NSL_SCALAR_FLOAT] = {"float", "vec2", "vec3", "vec4"},
    [NSL_SCALAR_INT] = {"int", "ivec2", "ivec3", "ivec4"},
    [NSL_SCALAR_UINT] = {"uint", "uvec2", "uvec3", "uvec4"},
    [NSL_SCALAR_BOOL] = {"bool", "bvec2", "bvec3", "bvec4"},
};

static const char* const matrix_names[3][3] = {
    {"mat2", "mat2x3", "mat2x4"},
    {"mat3x2", "mat3", "mat3x4"},
    {"mat4x2", "mat4x3", "mat4"},
};

static Type* add_type(Compiler* compiler, TypeKind kind, const char* name)
{
    Type* type = nsl_alloc(compiler, sizeof *type);
    type->kind = kind;
    type->name = name;
    type->id = (uint32_t)compiler->program->types.count;
    nsl_push(compiler, &compiler->program->types, type);
    return type;
}

static Type* add_sequence(Compiler* compiler, TypeKind kind, const char* name, Type* element,
                          uint32_t length)
{
    Type* type = add_type(compiler, kind, name);
    type->scalar = element->scalar;
    type->element = element;
    type->length = length;
    type->scalars = element->scalars * length;
    type->rows = kind == TYPE_VECTOR ? 1 : element->rows * length;
    return type;
}

void nsl_create_basic_types(Compiler* compiler)
{
    NslProgram* program = compiler->program;
    program->void_type = add_type(compiler, TYPE_VOID, "void");
    program->sampler_types[false] = add_type(compiler, TYPE_SAMPLER, "sampler2D");
    program->sampler_types[true] = add_type(compiler, TYPE_SAMPLER, "samplerCube");
    program->sampler_types[true]->cube = true;

    for (NslScalar scalar = 0; scalar <= NSL_SCALAR_BOOL; scalar++) {
        const char* const* names = vector_names[scalar];
        Type* type = program->vectors[scalar][1] = add_type(compiler, TYPE_SCALAR, names[0]);
        type->scalar = scalar;
        type->length = type->scalars = type->rows = 1;
        for (uint32_t n = 2; n <= 4; n++)
            program->vectors[scalar][n] =
                add_sequence(compiler, TYPE_VECTOR, names[n - 1], type, n);
    }
    for (uint32_t columns = 2; columns <= 4; columns++) {
        for (uint32_t rows = 2; rows <= 4; rows++) {
            program->matrices[columns][rows] =
                add_sequence(compiler, TYPE_MATRIX, matrix_names[columns - 2][rows - 2],
                             program->vectors[NSL_SCALAR_FLOAT][rows], columns);
        }
    }
}

static void check_size(Compiler* compiler, uint64_t scalars, uint32_t depth, Location where)
{
    if (scalars > MAX_TYPE_SCALARS) {
        nsl_fail(compiler, where, "this type is too large: the limit is %d components",
                 MAX_TYPE_SCALARS);
    }
    if (depth > MAX_TYPE_DEPTH) {
        nsl_fail(compiler, where, "structs and arrays are nested more than %d levels deep",
                 MAX_TYPE_DEPTH);
    }
}

Type* nsl_array_type(Compiler* compiler, Type* element, uint32_t length, Location where)
{
    if (element->kind == TYPE_ARRAY)
        nsl_fail(compiler, where, "an array cannot hold arrays; put the inner one in a struct");
    if (element->kind == TYPE_VOID || element->kind == TYPE_SAMPLER)
        nsl_fail(compiler, where, "an array cannot hold %s", element->name);
    check_size(compiler, (uint64_t)element->scalars * length, element->depth + 1, where);

    Type** bucket =
        &compiler->array_types[(element->id * 31 + length) % COUNT_OF(compiler->array_types)];
    for (Type* type = *bucket; type; type = type->next_in_bucket) {
        if (type->element == element && type->length == length)
            return type;
    }
    const char* name = nsl_format(compiler, "%s[%u]", element->name, length);
    Type* type = add_sequence(compiler, TYPE_ARRAY, name, element, length);
    type->depth = element->depth + 1;
    type->next_in_bucket = *bucket;
    return *bucket = type;
}

Type* nsl_struct_type(Compiler* compiler, const char* name, Field* fields, uint32_t count,
                      Location where)
{
    Type* type = add_type(compiler, TYPE_STRUCT, name);
    type->fields = fields;
    type->length = count;
    for (uint32_t i = 0; i < count; i++) {
        fields[i].first_scalar = type->scalars;
        fields[i].first_row = type->rows;
        type->scalars += fields[i].type->scalars;
        type->rows += fields[i].type->rows;
        type->depth = MAX(type->depth, fields[i].type->depth + 1);
    }
    check_size(compiler, type->scalars, type->depth, where);
    return type;
}
