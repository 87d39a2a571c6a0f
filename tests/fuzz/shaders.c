// Fuzzes the NSL compiler, with every emitter and the variants.
#include "fuzz/fuzz.h"

#include "nsl/corpus.h"

static bool read_include(const char* path, Buffer* contents, void* userdata, Error* error)
{
    (void)userdata;
    return fuzz_read_file(path, contents, error);
}

static void check_interface(const NslInterface* interface)
{
    assert_true(interface->data_size <= NSL_MAX_BLOCKS * NSL_BLOCK_SIZE);
    assert_true(interface->sampler_count <= NSL_MAX_SAMPLERS);
    for (uint32_t i = 0; i < interface->uniform_count; i++) {
        const NslUniform* uniform = &interface->uniforms[i];
        uint64_t last = uniform->offset + (uint64_t)(MAX(uniform->count, 1) - 1) * uniform->stride;
        assert_true(last + (uniform->columns - 1) * 16 + uniform->rows * 4 <= interface->data_size);
    }
    for (int stage = 0; stage < NSL_STAGE_COUNT; stage++)
        for (uint32_t i = 0; i < interface->stages[stage].sampler_count; i++)
            assert_true(interface->stages[stage].samplers[i] < interface->sampler_count);
}

static void emit_all(const NslProgram* program, bool sets_point_size)
{
    check_interface(nsl_get_interface(program));
    for (int target = 0; target < NSL_TARGET_COUNT; target++) {
        if (sets_point_size && (target == NSL_TARGET_HLSL || target == NSL_TARGET_WGSL))
            continue;
        for (int stage = 0; stage < NSL_STAGE_COUNT; stage++) {
            Buffer code = {0};
            assert_true(!nsl_emit(program, target, stage, &code) || code.size > 0);
            buffer_free(&code);
        }
    }
}

static NslVariant choose_variant(const NslInterface* interface, uint64_t seed)
{
    NslVariant variant = {0};
    variant.sets_point_size = random_below(&seed, 4) == 0;
    variant.output = random_below(&seed, 3);
    variant.joint_sets = random_below(&seed, 3);
    variant.morphs = random_below(&seed, 2);
    variant.low_quality = random_below(&seed, 2);
    variant.unset_samplers = (uint32_t)random_next(&seed);
    for (uint32_t i = 0; i < interface->uniform_count; i++)
        if (interface->uniforms[i].can_vary && variant.count < COUNT_OF(variant.uniforms))
            variant.uniforms[variant.count++] = (NslVaried){i, random_below(&seed, 2)};
    return variant;
}

/// A material gives its own uniform data to a variant, so the two must lay it out alike.
static void check_same_uniforms(const NslInterface* original, const NslInterface* variant)
{
    assert_int_equal(variant->uniform_count, original->uniform_count);
    assert_int_equal(variant->data_size, original->data_size);
}

static void run(const uint8_t* bytes, size_t size)
{
    Buffer diagnostics = {0};
    NslSource source = {"main.nsl", (const char*)bytes, size, .read = read_include};
    NslProgram* program = nsl_compile(&source, &diagnostics);
    assert_true(program || diagnostics.size > 0 || diagnostics.failed);
    if (program) {
        emit_all(program, false);
        NslVariant wanted = choose_variant(nsl_get_interface(program), hash_bytes(bytes, size));
        NslProgram* variant = nsl_compile_variant(program, &wanted, &diagnostics);
        if (variant) {
            check_same_uniforms(nsl_get_interface(program), nsl_get_interface(variant));
            emit_all(variant, wanted.sets_point_size);
        }
        nsl_free(variant);
    }
    nsl_free(program);
    buffer_free(&diagnostics);
}

static void make_seeds(void)
{
    fuzz_add_files("{shaders,examples/*,bench/shader}/*.nsl", "{shaders,examples/*}/*.nsl");
    fuzz_add_seed(corpus_outputs_shader, strlen(corpus_outputs_shader));
    Corpus corpus = corpus_create(8);
    for (size_t i = 0; i < corpus.programs.count; i++)
        fuzz_add_seed(corpus.programs.items[i].source.data, corpus.programs.items[i].source.size);
    corpus_free(&corpus);
}

const Fuzzer fuzz_nsl = {"nsl", run, make_seeds, .is_text = true};
