// Encodes SPIR-V instructions, and declares each type and constant once.
#include "nsl/spirv/spirv.h"

#include <string.h>

// Writes `head`, whose first word is the opcode, and then `words`.
static void encode(Buffer* section, uint32_t* head, size_t head_count, const uint32_t* words,
                   size_t count)
{
    char* bytes = buffer_extend(section, (head_count + count) * sizeof *words);
    if (!bytes)
        return;
    head[0] |= (uint32_t)(head_count + count) << 16;
    memcpy(bytes, head, head_count * sizeof *head);
    if (count)
        memcpy(bytes + head_count * sizeof *head, words, count * sizeof *words);
}

void nsl_spirv_write(Buffer* section, unsigned opcode, const uint32_t* words, size_t count)
{
    encode(section, (uint32_t[]){opcode}, 1, words, count);
}

Id nsl_spirv_result(Writer* writer, Buffer* section, unsigned opcode, Id type,
                    const uint32_t* words, size_t count)
{
    Id result = nsl_spirv_id(writer);
    if (type)
        encode(section, (uint32_t[]){opcode, type, result}, 3, words, count);
    else
        encode(section, (uint32_t[]){opcode, result}, 2, words, count);
    return result;
}

void nsl_spirv_push(Writer* writer, Id operand)
{
    writer->failed |= !array_push(&writer->stack, operand);
}

Id nsl_spirv_pop(Writer* writer, unsigned opcode, Id type, size_t mark)
{
    size_t count = writer->stack.count - mark;
    writer->stack.count = mark;
    return nsl_spirv_result(writer, &writer->body, opcode, type, writer->stack.items + mark, count);
}

// ---- Sharing

// An instruction without its result.
typedef struct {
    unsigned opcode;
    Id type;
    const uint32_t* words;
    size_t count;
    Id result;
} Declaration;

static Declaration decode(const Writer* writer, uint32_t entry)
{
    const uint32_t* at = (const uint32_t*)(const void*)writer->declarations.data + entry - 1;
    unsigned opcode = at[0] & 0xFFFF;
    size_t head = opcode >= SPV_CONSTANT_TRUE ? 3 : 2;
    return (Declaration){opcode, head == 3 ? at[1] : 0, at + head, (at[0] >> 16) - head,
                         at[head - 1]};
}

// Returns the slot that holds the declaration, or the empty one where it belongs.
static uint32_t* find_slot(const Writer* writer, Declaration wanted)
{
    uint64_t hash = wanted.opcode ^ (uint64_t)wanted.type << 8;
    for (size_t i = 0; i <= wanted.count; i++)
        hash = (hash ^ hash >> 29 ^ (i < wanted.count ? wanted.words[i] : 0)) * 0x9e3779b97f4a7c15;

    for (size_t i = hash >> 32;; i++) {
        uint32_t* slot = &writer->shared[i & (writer->shared_capacity - 1)];
        if (!*slot)
            return slot;
        Declaration old = decode(writer, *slot);
        if (old.opcode == wanted.opcode && old.type == wanted.type && old.count == wanted.count &&
            (!old.count || !memcmp(old.words, wanted.words, old.count * sizeof *old.words)))
            return slot;
    }
}

static bool grow_table(Writer* writer)
{
    uint32_t* old = writer->shared;
    uint32_t old_capacity = writer->shared_capacity;
    uint32_t capacity = MAX(old_capacity * 2, 256);
    uint32_t* table = memory_zeroed(capacity, sizeof *table);
    if (!table)
        return false;
    writer->shared = table;
    writer->shared_capacity = capacity;
    for (uint32_t i = 0; i < old_capacity; i++) {
        if (old[i])
            *find_slot(writer, decode(writer, old[i])) = old[i];
    }
    memory_free(old);
    return true;
}

Id nsl_spirv_shared(Writer* writer, unsigned opcode, Id type, const uint32_t* words, size_t count)
{
    writer->failed |= writer->declarations.failed;
    if (!writer->failed && writer->shared_count * 2 >= writer->shared_capacity)
        writer->failed = !grow_table(writer);
    if (writer->failed)
        return GLSL_STD_450_ID; // Any id will do.

    uint32_t* slot = find_slot(writer, (Declaration){opcode, type, words, count});
    if (*slot)
        return decode(writer, *slot).result;
    *slot = (uint32_t)(writer->declarations.size / sizeof *words) + 1;
    writer->shared_count++;
    return nsl_spirv_result(writer, &writer->declarations, opcode, type, words, count);
}

Id nsl_spirv_pop_shared(Writer* writer, unsigned opcode, Id type, size_t mark)
{
    size_t count = writer->stack.count - mark;
    writer->stack.count = mark;
    return nsl_spirv_shared(writer, opcode, type, writer->stack.items + mark, count);
}

// ---- Types and constants

Id nsl_spirv_image_type(Writer* writer, const Type* sampler)
{
    enum { DIMENSION_2D = 1, DIMENSION_CUBE = 3, SAMPLED = 1 };
    Id texel = nsl_spirv_type(writer, writer->program->vectors[NSL_SCALAR_FLOAT][1]);
    return nsl_spirv_shared(
        writer, SPV_TYPE_IMAGE, 0,
        WORDS(texel, sampler->cube ? DIMENSION_CUBE : DIMENSION_2D, 0, 0, 0, SAMPLED, 0));
}

static Id declare_type(Writer* writer, const Type* type)
{
    Id element = type->element ? nsl_spirv_type(writer, type->element) : 0;
    switch (type->kind) {
    case TYPE_VOID:
        return nsl_spirv_shared(writer, SPV_TYPE_VOID, 0, NULL, 0);
    case TYPE_SAMPLER:
        return nsl_spirv_shared(writer, SPV_TYPE_SAMPLED_IMAGE, 0,
                                WORDS(nsl_spirv_image_type(writer, type)));
    case TYPE_SCALAR:
        if (type->scalar == NSL_SCALAR_BOOL)
            return nsl_spirv_shared(writer, SPV_TYPE_BOOL, 0, NULL, 0);
        if (type->scalar == NSL_SCALAR_FLOAT)
            return nsl_spirv_shared(writer, SPV_TYPE_FLOAT, 0, WORDS(32));
        return nsl_spirv_shared(writer, SPV_TYPE_INT, 0, WORDS(32, type->scalar == NSL_SCALAR_INT));
    case TYPE_VECTOR:
        return nsl_spirv_shared(writer, SPV_TYPE_VECTOR, 0, WORDS(element, type->length));
    case TYPE_MATRIX:
        return nsl_spirv_shared(writer, SPV_TYPE_MATRIX, 0, WORDS(element, type->length));
    case TYPE_ARRAY:
        return nsl_spirv_shared(writer, SPV_TYPE_ARRAY, 0,
                                WORDS(element, nsl_spirv_integer(writer, type->length)));
    default: {
        size_t mark = writer->stack.count;
        for (uint32_t i = 0; i < type->length; i++)
            nsl_spirv_push(writer, nsl_spirv_type(writer, type->fields[i].type));
        return nsl_spirv_pop_shared(writer, SPV_TYPE_STRUCT, 0, mark);
    }
    }
}

Id nsl_spirv_type(Writer* writer, const Type* type)
{
    if (!writer->type_ids[type->id])
        writer->type_ids[type->id] = declare_type(writer, type);
    return writer->type_ids[type->id];
}

Id nsl_spirv_pointer_type(Writer* writer, StorageClass storage, Id type)
{
    return nsl_spirv_shared(writer, SPV_TYPE_POINTER, 0, WORDS(storage, type));
}

Id nsl_spirv_constant(Writer* writer, const Type* type, const Scalar* values)
{
    Id type_id = nsl_spirv_type(writer, type);
    if (type->kind == TYPE_SCALAR && type->scalar == NSL_SCALAR_BOOL)
        return nsl_spirv_shared(writer, values->u ? SPV_CONSTANT_TRUE : SPV_CONSTANT_FALSE, type_id,
                                NULL, 0);
    if (type->kind == TYPE_SCALAR)
        return nsl_spirv_shared(writer, SPV_CONSTANT, type_id, WORDS(values->u));

    size_t mark = writer->stack.count;
    for (uint32_t i = 0; i < type->length; i++)
        nsl_spirv_push(writer, nsl_spirv_constant(writer, type_of_part(type, i),
                                                  values + type_first_scalar(type, i)));
    return nsl_spirv_pop_shared(writer, SPV_CONSTANT_COMPOSITE, type_id, mark);
}

Id nsl_spirv_integer(Writer* writer, uint32_t value)
{
    return nsl_spirv_constant(writer, writer->program->vectors[NSL_SCALAR_INT][1],
                              &(Scalar){.u = value});
}
