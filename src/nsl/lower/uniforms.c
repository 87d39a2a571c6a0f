// Lays out the uniforms and lowers the reading of them.
//
// Each target packs arrays, small matrices, bools and structs in its own way, but all agree on
// vectors of four and arrays of those. So a uniform is stored as such rows, one for each scalar,
// vector or column in it, and its value is put together where it is read.
#include "nsl/lower/lower.h"

#include <string.h>

enum { BLOCK_ROWS = NSL_BLOCK_SIZE / ROW_SIZE };

typedef ARRAY(NslUniform) UniformList;

// ---- Layout

// Bools and mixtures are stored as uints, whose bits nothing will tamper with.
static NslScalar stored_scalar(const Type* type)
{
    if (type->kind == TYPE_ARRAY)
        return stored_scalar(type->element);
    if (!type->fields)
        return type->scalar == NSL_SCALAR_BOOL ? NSL_SCALAR_UINT : type->scalar;

    NslScalar scalar = stored_scalar(type->fields[0].type);
    for (uint32_t i = 1; i < type->length; i++)
        scalar = stored_scalar(type->fields[i].type) == scalar ? scalar : NSL_SCALAR_UINT;
    return scalar;
}

static void describe(Compiler* compiler, UniformList* list, const char* name, const Type* type,
                     uint32_t offset)
{
    const Type* item = type->kind == TYPE_ARRAY ? type->element : type;
    if (type_is_basic(item)) {
        nsl_push(compiler, list,
                 (NslUniform){name, item->scalar, item->scalars / item->rows, item->rows,
                              item == type ? 0 : type->length, item->rows * ROW_SIZE, offset});
        return;
    }
    for (uint32_t i = 0; i < type->length; i++) {
        const char* part = type->fields ? nsl_format(compiler, "%s.%s", name, type->fields[i].name)
                                        : nsl_format(compiler, "%s[%u]", name, i);
        describe(compiler, list, part, type_of_part(type, i),
                 offset + type_first_row(type, i) * ROW_SIZE);
    }
}

static void write_value(uint8_t* data, const Type* type, const Scalar* values)
{
    if (type_is_scalar_or_vector(type)) {
        memcpy(data, values, type->length * sizeof *values);
        return;
    }
    for (uint32_t i = 0; i < type->length; i++) {
        write_value(data + (size_t)type_first_row(type, i) * ROW_SIZE, type_of_part(type, i),
                    values + type_first_scalar(type, i));
    }
}

// Puts a uniform in the first block that has room, and returns its offset.
static uint32_t place(Compiler* compiler, Variable* uniform)
{
    NslProgram* program = compiler->program;
    uint32_t* sizes = program->interface.block_sizes;
    uint32_t size = uniform->type->rows * ROW_SIZE;
    if (size > NSL_BLOCK_SIZE) {
        nsl_fail(compiler, uniform->where,
                 "'%s' takes %u vectors, and a uniform can take at most %d", uniform->name,
                 uniform->type->rows, BLOCK_ROWS);
    }
    uint32_t block = 0;
    while (sizes[block] + size > NSL_BLOCK_SIZE) {
        if (++block == NSL_MAX_BLOCKS) {
            nsl_fail(compiler, uniform->where,
                     "there is no room for '%s': uniforms have %d blocks of %d vectors",
                     uniform->name, NSL_MAX_BLOCKS, BLOCK_ROWS);
        }
    }

    Type* type = nsl_vector_type(compiler, stored_scalar(uniform->type), 4);
    if (uniform->type->rows > 1)
        type = nsl_array_type(compiler, type, uniform->type->rows, uniform->where);
    uniform->rows = nsl_new_variable(compiler, uniform->name, type, STORAGE_ROWS, uniform->where);
    uniform->rows->slot = block;
    nsl_push(compiler, &program->blocks[block], uniform->rows);

    uint32_t offset = block * NSL_BLOCK_SIZE + sizes[block];
    sizes[block] += size;
    program->interface.data_size = MAX(program->interface.data_size, offset + size);
    return offset;
}

void nsl_lay_out_uniforms(Compiler* compiler)
{
    NslInterface* interface = &compiler->program->interface;
    const VariableList* uniforms = &compiler->uniforms;
    UniformList list = {0};
    for (size_t i = 0; i < uniforms->count; i++) {
        Variable* uniform = uniforms->items[i];
        uniform->slot = place(compiler, uniform);
        describe(compiler, &list, uniform->name, uniform->type, uniform->slot);
    }
    interface->uniforms = list.items;
    interface->uniform_count = (uint32_t)list.count;

    uint8_t* data = nsl_alloc(compiler, interface->data_size);
    for (size_t i = 0; i < uniforms->count; i++) {
        const Variable* uniform = uniforms->items[i];
        if (uniform->constant)
            write_value(data + uniform->slot, uniform->type, uniform->constant->constant->values);
    }
    interface->initial_data = data;

    NslSampler* samplers = nsl_alloc(compiler, interface->sampler_count * sizeof *samplers);
    for (uint32_t i = 0; i < interface->sampler_count; i++) {
        const Variable* sampler = compiler->program->samplers[i];
        samplers[i] = (NslSampler){sampler->name, sampler->type->cube};
    }
    interface->samplers = samplers;
}

// ---- Reading

typedef struct {
    Expr* rows;
    uint32_t row;
    Expr* more_rows; // What indices add at run time, or NULL.
} Address;

static Address find_address(Lowering* lowering, Expr* expr)
{
    Compiler* compiler = lowering->compiler;
    if (expr->kind == EXPR_VARIABLE)
        return (Address){nsl_reference(compiler, expr->variable->rows, expr->where)};

    const Type* whole = expr->operands[0]->type;
    Address address = find_address(lowering, expr->operands[0]);
    if (expr->kind == EXPR_PART) {
        address.row += type_first_row(whole, expr->part);
        return address;
    }
    Expr* rows = nsl_lower_index(lowering, expr->operands[1], whole->length);
    Type* type = rows->type;
    if (expr->type->rows > 1)
        rows = nsl_apply2(lowering, OP_MULTIPLY, type, rows,
                          nsl_integer(lowering, type, expr->type->rows));
    if (address.more_rows)
        rows = nsl_apply2(lowering, OP_ADD, type, address.more_rows, rows);
    address.more_rows = nsl_share(lowering, rows);
    return address;
}

static Expr* read_row(Lowering* lowering, Address address)
{
    const Type* type = address.rows->type;
    if (type->kind != TYPE_ARRAY)
        return address.rows;
    if (!address.more_rows)
        return nsl_part(lowering->compiler, address.rows, address.row);

    Expr* index = address.more_rows;
    if (address.row > 0)
        index = nsl_apply2(lowering, OP_ADD, index->type, index,
                           nsl_integer(lowering, index->type, address.row));
    return nsl_new_expr(lowering->compiler, EXPR_INDEX, type->element, lowering->where,
                        (Expr*[]){address.rows, index}, 2);
}

static Expr* read_value(Lowering* lowering, Address address, Type* type)
{
    Compiler* compiler = lowering->compiler;
    if (type_is_scalar_or_vector(type)) {
        Expr* stored = nsl_swizzle(compiler, read_row(lowering, address),
                                   (const uint8_t[]){0, 1, 2, 3}, type->length);
        return stored->type != type && type->scalar == NSL_SCALAR_FLOAT
                   ? nsl_apply1(lowering, OP_BITCAST, type, stored)
                   : nsl_convert(lowering, stored, type->scalar);
    }

    Expr** parts = (Expr**)nsl_alloc(compiler, type->length * sizeof(Expr*));
    for (uint32_t i = 0; i < type->length; i++) {
        Address part = {address.rows, address.row + type_first_row(type, i), address.more_rows};
        parts[i] = read_value(lowering, part, type_of_part(type, i));
    }
    return nsl_compose(lowering, type, parts, type->length);
}

Expr* nsl_lower_uniform(Lowering* lowering, Expr* expr)
{
    return read_value(lowering, find_address(lowering, expr), expr->type);
}
