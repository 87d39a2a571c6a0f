// Runs each fuzzer on its seeds, and on the inputs in found/ that once broke its parser.
#include "fuzz/fuzz.h"

#include "support/scratch.h"

static const Fuzzer* running;
static size_t seed_count;

void fuzz_add_seed(const void* bytes, size_t size)
{
    fuzz_run(running, bytes, size);
    seed_count++;
}

static void run_inputs(void** state)
{
    running = *state;
    seed_count = 0;
    if (running->start)
        running->start();
    running->make_seeds();
    assert_true(seed_count > 0);

    char pattern[64];
    snprintf(pattern, sizeof pattern, "tests/fuzz/found/%s-*", running->name);
    fuzz_add_files(pattern, NULL);
    if (running->stop)
        running->stop();
}

static void* folder;

static int enter(void** state)
{
    (void)state;
    return scratch_enter(&folder);
}

static int leave(void** state)
{
    (void)state;
    return scratch_leave(&folder);
}

int main(void)
{
    const Fuzzer* const fuzzers[] = {
        &fuzz_aseprite, &fuzz_bindings, &fuzz_gltf, &fuzz_image, &fuzz_nsl,   &fuzz_obj,
        &fuzz_pack,     &fuzz_replay,   &fuzz_save, &fuzz_text,  &fuzz_tiled, &fuzz_zip,
    };
    struct CMUnitTest tests[COUNT_OF(fuzzers)];
    for (size_t i = 0; i < COUNT_OF(fuzzers); i++)
        tests[i] =
            (struct CMUnitTest){fuzzers[i]->name, run_inputs, .initial_state = (void*)fuzzers[i]};
    return cmocka_run_group_tests(tests, enter, leave);
}
