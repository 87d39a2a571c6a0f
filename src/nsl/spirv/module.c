// Writes a stage as a SPIR-V module: its resources, its functions and its entry point.
#include "nsl/spirv/spirv.h"

#include <string.h>

enum {
    DECORATION_BLOCK = 2,
    DECORATION_ARRAY_STRIDE = 6,
    DECORATION_BUILT_IN = 11,
    DECORATION_FLAT = 14,
    DECORATION_LOCATION = 30,
    DECORATION_BINDING = 33,
    DECORATION_DESCRIPTOR_SET = 34,
    DECORATION_OFFSET = 35,
};

static const uint32_t built_ins[ROLE_COUNT] = {
    [ROLE_POSITION] = 0,   [ROLE_FRAGCOORD] = 15,    [ROLE_FRONT_FACING] = 17,
    [ROLE_DEPTH] = 22,     [ROLE_VERTEX_INDEX] = 42, [ROLE_INSTANCE_INDEX] = 43,
    [ROLE_POINT_SIZE] = 1,
};

static void decorate(Writer* writer, const uint32_t* words, size_t count)
{
    nsl_spirv_write(&writer->decorations, SPV_DECORATE, words, count);
}

// ---- Globals

static Id declare_variable(Writer* writer, StorageClass storage, Id type, Id initial)
{
    Buffer* section = storage == CLASS_FUNCTION ? &writer->functions : &writer->declarations;
    return nsl_spirv_result(writer, section, SPV_VARIABLE,
                            nsl_spirv_pointer_type(writer, storage, type),
                            (const uint32_t[]){storage, initial}, initial ? 2 : 1);
}

// SDL_GPU gives each stage two sets: its samplers, and then its uniform blocks.
static Id declare_resource(Writer* writer, StorageClass storage, Id type, uint32_t binding)
{
    Id variable = declare_variable(writer, storage, type, 0);
    uint32_t set = writer->stage * 2 + (storage == CLASS_UNIFORM);
    decorate(writer, WORDS(variable, DECORATION_DESCRIPTOR_SET, set));
    decorate(writer, WORDS(variable, DECORATION_BINDING, binding));
    return variable;
}

// A type with a layout may not be used elsewhere, so it is not shared.
static Id declare_rows_type(Writer* writer, const Type* type)
{
    if (type->kind != TYPE_ARRAY)
        return nsl_spirv_type(writer, type);
    Id element = nsl_spirv_type(writer, type->element);
    Id length = nsl_spirv_integer(writer, type->length);
    Id array =
        nsl_spirv_result(writer, &writer->declarations, SPV_TYPE_ARRAY, 0, WORDS(element, length));
    decorate(writer, WORDS(array, DECORATION_ARRAY_STRIDE, ROW_SIZE));
    return array;
}

static void declare_block(Writer* writer, uint32_t block)
{
    const VariableList* members = &writer->program->blocks[block];
    Id types[NSL_BLOCK_SIZE / ROW_SIZE];
    for (size_t i = 0; i < members->count; i++)
        types[i] = declare_rows_type(writer, members->items[i]->type);
    Id type =
        nsl_spirv_result(writer, &writer->declarations, SPV_TYPE_STRUCT, 0, types, members->count);
    decorate(writer, WORDS(type, DECORATION_BLOCK));

    for (uint32_t i = 0, offset = 0; i < members->count; i++) {
        nsl_spirv_write(&writer->decorations, SPV_MEMBER_DECORATE,
                        WORDS(type, i, DECORATION_OFFSET, offset));
        writer->ids[members->items[i]->id] = i;
        offset += members->items[i]->type->rows * ROW_SIZE;
    }
    writer->blocks[block] = declare_resource(writer, CLASS_UNIFORM, type, block);
}

static void declare_globals(Writer* writer)
{
    const NslProgram* program = writer->program;
    for (uint32_t block = 0; block < NSL_MAX_BLOCKS; block++) {
        if (program->stages[writer->stage].uses_block[block])
            declare_block(writer, block);
    }
    const NslBindings* bindings = &program->interface.stages[writer->stage];
    for (uint32_t i = 0; i < bindings->sampler_count; i++) {
        const Variable* sampler = program->samplers[bindings->samplers[i]];
        writer->ids[sampler->id] = declare_resource(writer, CLASS_UNIFORM_CONSTANT,
                                                    nsl_spirv_type(writer, sampler->type), i);
    }
    for (size_t i = 0; i < program->globals.count; i++) {
        const Variable* global = program->globals.items[i];
        if (!stage_reaches(writer->stage, global->stages))
            continue;
        Id initial = nsl_spirv_value(writer, global->constant);
        writer->ids[global->id] =
            declare_variable(writer, CLASS_PRIVATE, nsl_spirv_type(writer, global->type), initial);
    }
}

// ---- Statements

static bool write_statements(Writer* writer, const Stmt* stmt);

static void put(Writer* writer, unsigned opcode, const uint32_t* words, size_t count)
{
    nsl_spirv_write(&writer->body, opcode, words, count);
}

static void define(Writer* writer, const Variable* variable, Id value)
{
    writer->ids[variable->id] = value;
    if (variable->addressed && variable->storage != STORAGE_REFERENCE) {
        Id pointer =
            declare_variable(writer, CLASS_FUNCTION, nsl_spirv_type(writer, variable->type), 0);
        put(writer, SPV_STORE, WORDS(pointer, value));
        writer->ids[variable->id] = pointer;
    }
}

static void write_block(Writer* writer, Id label, const Stmt* list, Id next)
{
    put(writer, SPV_LABEL, WORDS(label));
    if (write_statements(writer, list))
        put(writer, SPV_BRANCH, WORDS(next));
}

static void write_if(Writer* writer, const Stmt* stmt)
{
    Id condition = nsl_spirv_value(writer, stmt->value);
    Id body = nsl_spirv_id(writer), merge = nsl_spirv_id(writer);
    Id other = stmt->other ? nsl_spirv_id(writer) : merge;
    put(writer, SPV_SELECTION_MERGE, WORDS(merge, 0));
    put(writer, SPV_BRANCH_CONDITIONAL, WORDS(condition, body, other));
    write_block(writer, body, stmt->body, merge);
    if (stmt->other)
        write_block(writer, other, stmt->other, merge);
    put(writer, SPV_LABEL, WORDS(merge));
}

static void write_loop(Writer* writer, const Stmt* stmt)
{
    Id outer_break = writer->break_label, outer_continue = writer->continue_label;
    Id header = nsl_spirv_id(writer), body = nsl_spirv_id(writer);
    Id step = writer->continue_label = nsl_spirv_id(writer);
    Id merge = writer->break_label = nsl_spirv_id(writer);

    put(writer, SPV_BRANCH, WORDS(header));
    put(writer, SPV_LABEL, WORDS(header));
    Id condition = nsl_spirv_value(writer, stmt->value);
    put(writer, SPV_LOOP_MERGE, WORDS(merge, step, 0));
    put(writer, SPV_BRANCH_CONDITIONAL, WORDS(condition, body, merge));
    write_block(writer, body, stmt->body, step);
    write_block(writer, step, stmt->other, header);
    put(writer, SPV_LABEL, WORDS(merge));

    writer->break_label = outer_break;
    writer->continue_label = outer_continue;
}

static void write_jump(Writer* writer, const Stmt* stmt)
{
    if (stmt->kind == STMT_BREAK)
        put(writer, SPV_BRANCH, WORDS(writer->break_label));
    else if (stmt->kind == STMT_CONTINUE)
        put(writer, SPV_BRANCH, WORDS(writer->continue_label));
    else if (stmt->value)
        put(writer, SPV_RETURN_VALUE, WORDS(nsl_spirv_value(writer, stmt->value)));
    else
        put(writer, stmt->kind == STMT_DISCARD ? SPV_KILL : SPV_RETURN, NULL, 0);
}

// False if the list ends in a jump.
static bool write_statements(Writer* writer, const Stmt* stmt)
{
    for (; stmt; stmt = stmt->next) {
        if (stmt->kind == STMT_DECLARE) {
            define(writer, stmt->variable, nsl_spirv_value(writer, stmt->value));
        } else if (stmt->kind == STMT_ASSIGN) {
            Id value = nsl_spirv_value(writer, stmt->value);
            put(writer, SPV_STORE, WORDS(nsl_spirv_address(writer, stmt->target), value));
        } else if (stmt->kind == STMT_EXPRESSION) {
            nsl_spirv_value(writer, stmt->value);
        } else if (stmt->kind == STMT_IF) {
            write_if(writer, stmt);
        } else if (stmt->kind == STMT_LOOP) {
            write_loop(writer, stmt);
        } else {
            write_jump(writer, stmt);
            return false;
        }
    }
    return true;
}

// ---- Functions

static Id parameter_type(Writer* writer, const Variable* parameter)
{
    Id type = nsl_spirv_type(writer, parameter->type);
    if (parameter->type->kind == TYPE_SAMPLER)
        return nsl_spirv_pointer_type(writer, CLASS_UNIFORM_CONSTANT, type);
    return parameter->storage == STORAGE_REFERENCE
               ? nsl_spirv_pointer_type(writer, CLASS_FUNCTION, type)
               : type;
}

static void begin_function(Writer* writer, const Function* function)
{
    Id result = nsl_spirv_type(writer, function->result);
    size_t mark = writer->stack.count;
    nsl_spirv_push(writer, result);
    for (uint32_t i = 0; i < function->parameter_count; i++)
        nsl_spirv_push(writer, parameter_type(writer, function->parameters[i]));
    Id type = nsl_spirv_pop_shared(writer, SPV_TYPE_FUNCTION, 0, mark);

    Buffer* out = &writer->functions;
    writer->ids[function->id] = nsl_spirv_result(writer, out, SPV_FUNCTION, result, WORDS(0, type));
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        const Variable* parameter = function->parameters[i];
        writer->ids[parameter->id] = nsl_spirv_result(writer, out, SPV_FUNCTION_PARAMETER,
                                                      parameter_type(writer, parameter), NULL, 0);
    }
    nsl_spirv_result(writer, out, SPV_LABEL, 0, NULL, 0);
    for (uint32_t i = 0; i < function->parameter_count; i++)
        define(writer, function->parameters[i], writer->ids[function->parameters[i]->id]);
}

static void end_function(Writer* writer, bool needs_return)
{
    if (needs_return)
        put(writer, SPV_RETURN, NULL, 0);
    put(writer, SPV_FUNCTION_END, NULL, 0);
    writer->failed |= writer->body.failed;
    buffer_append(&writer->functions, writer->body.data, writer->body.size);
    buffer_clear(&writer->body);
}

// Leaves the port on the stack, for the entry point's list.
static Id declare_port(Writer* writer, const Port* port, StorageClass storage)
{
    Id variable = declare_variable(writer, storage, nsl_spirv_type(writer, port->place->type), 0);
    if (port->role <= ROLE_TARGET)
        decorate(writer, WORDS(variable, DECORATION_LOCATION, port->location));
    else
        decorate(writer, WORDS(variable, DECORATION_BUILT_IN, built_ins[port->role]));
    if (port->is_flat)
        decorate(writer, WORDS(variable, DECORATION_FLAT));
    nsl_spirv_push(writer, variable);
    return variable;
}

static void write_entry(Writer* writer, const Stage* stage)
{
    begin_function(writer, stage->entry);
    for (size_t i = 0; i < stage->inputs.count; i++) {
        const Port* port = &stage->inputs.items[i];
        Id input = declare_port(writer, port, CLASS_INPUT);
        Id value = nsl_spirv_result(writer, &writer->body, SPV_LOAD,
                                    nsl_spirv_type(writer, port->place->type), WORDS(input));
        put(writer, SPV_STORE, WORDS(nsl_spirv_address(writer, port->place), value));
    }
    write_statements(writer, stage->entry->lowered);
    for (size_t i = 0; i < stage->outputs.count; i++) {
        const Port* port = &stage->outputs.items[i];
        Id output = declare_port(writer, port, CLASS_OUTPUT);
        put(writer, SPV_STORE, WORDS(output, nsl_spirv_value(writer, port->place)));
    }
    end_function(writer, true);
}

// ---- The module

// Strings are packed four bytes to a word, the first in the lowest, and end with a zero.
static void push_string(Writer* writer, const char* text)
{
    for (size_t i = 0, length = strlen(text); i <= length; i += 4) {
        uint32_t word = 0;
        for (size_t j = i; j < MIN(i + 4, length); j++)
            word |= (uint32_t)text[j] << (j - i) * 8;
        nsl_spirv_push(writer, word);
    }
}

static void write_stack(Writer* writer, Buffer* code, unsigned opcode, size_t mark)
{
    nsl_spirv_write(code, opcode, writer->stack.items + mark, writer->stack.count - mark);
    writer->stack.count = mark;
}

static void write_header(Writer* writer, const Stage* stage, Buffer* code)
{
    enum {
        MAGIC = 0x07230203,
        VERSION = 0x10000,
        SHADER = 1,
        IMAGE_QUERY = 50,
        LOGICAL = 0,
        GLSL450 = 1
    };
    enum { MODEL_VERTEX = 0, MODEL_FRAGMENT = 4, ORIGIN_UPPER_LEFT = 7, DEPTH_REPLACING = 12 };
    const uint32_t header[] = {MAGIC, VERSION, 0, writer->id_count, 0};
    buffer_append(code, header, sizeof header);
    nsl_spirv_write(code, SPV_CAPABILITY, WORDS(SHADER));
    if (stage->uses_op[OP_TEXTURE_SIZE])
        nsl_spirv_write(code, SPV_CAPABILITY, WORDS(IMAGE_QUERY));

    size_t port_count = writer->stack.count;
    nsl_spirv_push(writer, GLSL_STD_450_ID);
    push_string(writer, "GLSL.std.450");
    write_stack(writer, code, SPV_EXT_INST_IMPORT, port_count);
    nsl_spirv_write(code, SPV_MEMORY_MODEL, WORDS(LOGICAL, GLSL450));

    Id entry = writer->ids[stage->entry->id];
    nsl_spirv_push(writer, writer->stage == NSL_STAGE_VERTEX ? MODEL_VERTEX : MODEL_FRAGMENT);
    nsl_spirv_push(writer, entry);
    push_string(writer, "main");
    for (size_t i = 0; i < port_count; i++)
        nsl_spirv_push(writer, writer->stack.items[i]);
    write_stack(writer, code, SPV_ENTRY_POINT, port_count);

    if (writer->stage == NSL_STAGE_FRAGMENT)
        nsl_spirv_write(code, SPV_EXECUTION_MODE, WORDS(entry, ORIGIN_UPPER_LEFT));
    for (size_t i = 0; i < stage->outputs.count; i++) {
        if (stage->outputs.items[i].role == ROLE_DEPTH)
            nsl_spirv_write(code, SPV_EXECUTION_MODE, WORDS(entry, DEPTH_REPLACING));
    }
}

static void write_module(Writer* writer, Buffer* code)
{
    const NslProgram* program = writer->program;
    const Stage* stage = &program->stages[writer->stage];
    declare_globals(writer);
    for (size_t i = 0; i < program->functions.count; i++) {
        const Function* function = program->functions.items[i];
        if (stage_reaches(writer->stage, function->stages) && function != stage->entry) {
            begin_function(writer, function);
            end_function(writer, write_statements(writer, function->lowered));
        }
    }
    write_entry(writer, stage);

    write_header(writer, stage, code);
    const Buffer* sections[] = {&writer->decorations, &writer->declarations, &writer->functions};
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        writer->failed |= sections[i]->failed;
        buffer_append(code, sections[i]->data, sections[i]->size);
    }
}

bool nsl_write_spirv(const NslProgram* program, NslStage stage, Buffer* code)
{
    Writer writer = {program, stage, GLSL_STD_450_ID + 1};
    writer.ids = memory_zeroed(program->id_count + program->types.count, sizeof(Id));
    writer.failed = !writer.ids || !array_reserve(&writer.stack, 64);
    if (!writer.failed) {
        writer.type_ids = writer.ids + program->id_count;
        write_module(&writer, code);
    }

    buffer_free(&writer.decorations);
    buffer_free(&writer.declarations);
    buffer_free(&writer.functions);
    buffer_free(&writer.body);
    array_free(&writer.stack);
    memory_free(writer.shared);
    memory_free(writer.ids);
    return !writer.failed && !code->failed;
}
