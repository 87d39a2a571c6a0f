// The compiler's phases in order, and the memory that they draw on.
#include "nsl/compiler.h"

#include <string.h>

void nsl_count_memory(Compiler* compiler, size_t size)
{
    compiler->memory_used += size;
    if (compiler->memory_used > MAX_MEMORY) {
        nsl_fail(compiler, compiler->function ? compiler->function->where : compiler->token.where,
                 "the shader is too complex: compiling it takes more than %d MiB",
                 MAX_MEMORY >> 20);
    }
}

void nsl_take_chunk(Compiler* compiler, size_t least)
{
    enum { CHUNK_SIZE = ARENA_GUARD ? 0 : 8192 }; // A sanitizer sees only the ends of chunks.
    size_t size = MAX(least, CHUNK_SIZE);
    nsl_count_memory(compiler, size);
    compiler->spare = arena_alloc(&compiler->program->arena, size);
    compiler->spare_size = size;
    if (!compiler->spare)
        nsl_fail_out_of_memory(compiler);
}

char* nsl_copy(Compiler* compiler, const void* bytes, size_t size)
{
    char* copy = nsl_alloc(compiler, size + 1);
    return size ? memcpy(copy, bytes, size) : copy;
}

void nsl_grow(Compiler* compiler, void* items, size_t* capacity, size_t item_size)
{
    size_t larger = MAX(*capacity * 2, 4);
    void* new_items = nsl_alloc(compiler, larger * item_size);
    void* old_items;
    memcpy((void*)&old_items, items, sizeof old_items);
    if (old_items)
        memcpy(new_items, old_items, *capacity * item_size);
    memcpy(items, (const void*)&new_items, sizeof new_items);
    *capacity = larger;
}

static bool run_phases(Compiler* compiler)
{
    jmp_buf failure;
    compiler->failure = &failure;
    if (setjmp(failure)) {
        compiler->failure = NULL;
        return false;
    }

    NslProgram* program = compiler->program = memory_zeroed(1, sizeof *program);
    if (!program)
        nsl_fail_out_of_memory(compiler);

    Function* entries[NSL_STAGE_COUNT];
    nsl_create_basic_types(compiler);
    nsl_parse(compiler, entries);
    nsl_lay_out_uniforms(compiler);
    for (size_t i = 0; i < program->functions.count; i++)
        nsl_lower_function(compiler, program->functions.items[i]);
    for (NslStage stage = 0; stage < NSL_STAGE_COUNT; stage++)
        nsl_link_stage(compiler, stage, entries[stage]);
    nsl_find_facts(compiler, entries);
    nsl_keep_source(compiler);
    compiler->failure = NULL;
    return true;
}

NslProgram* nsl_run(Compiler* compiler)
{
    bool compiled = run_phases(compiler);
    buffer_free(&compiler->scratch);
    if (compiled)
        return compiler->program;
    nsl_free(compiler->program);
    return NULL;
}

NslProgram* nsl_compile(const NslSource* source, Buffer* diagnostics)
{
    return nsl_run(&(Compiler){.source = source, .diagnostics = diagnostics});
}

void nsl_free(NslProgram* program)
{
    if (program)
        arena_free(&program->arena);
    memory_free(program);
}

const NslInterface* nsl_get_interface(const NslProgram* program)
{
    return &program->interface;
}

const char* nsl_get_name(const NslProgram* program)
{
    return program->source.name;
}

bool nsl_emit(const NslProgram* program, NslTarget target, NslStage stage, Buffer* code)
{
    if (NSL_NATIVE_TARGETS && target == NSL_TARGET_SPIRV)
        return nsl_write_spirv(program, stage, code);
    return nsl_print_text(program, target, stage, code);
}
