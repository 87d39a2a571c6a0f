// Runs the corpus as WGSL in headless Chromium, through webgpu.js, and compares what it draws.
#include "corpus.h"
#include "tools.h"

#include "support/scratch.h"

enum { CASES_A_PROGRAM = 24, SKIPPED = 77 };

static void print_bytes(Buffer* page, const uint8_t* bytes, size_t size)
{
    buffer_print(page, "[");
    for (size_t i = 0; i < size; i++)
        buffer_printf(page, "%u,", bytes[i]);
    buffer_print(page, "],");
}

static void print_program(Buffer* page, const char* source, size_t cases)
{
    NslProgram* program = corpus_compile(source);
    const NslInterface* interface = nsl_get_interface(program);
    buffer_printf(page, "{width: %zu, uniforms: ", 2 * cases);
    print_bytes(page, interface->initial_data, interface->data_size);
    buffer_print(page, "stages: [");
    for (NslStage stage = 0; stage < NSL_STAGE_COUNT; stage++) {
        const NslBindings* bindings = &interface->stages[stage];
        buffer_printf(page, "{blocks: %u, samplers: ", bindings->block_count);
        print_bytes(page, bindings->samplers, bindings->sampler_count);
        buffer_print(page, "code: `");
        assert_true(nsl_emit(program, NSL_TARGET_WGSL, stage, page));
        buffer_print(page, "`},");
    }
    buffer_print(page, "]},\n");
    nsl_free(program);
}

// The shader with many outputs and the mutants come last, and are only compiled.
static void write_page(const Corpus* corpus)
{
    Buffer page = {0};
    buffer_print(&page, "<script>const programs = [\n");
    for (size_t i = 0; i < corpus->programs.count; i++)
        print_program(&page, corpus->programs.items[i].source.data,
                      corpus->programs.items[i].count);
    print_program(&page, corpus_outputs_shader, 0);

    Corpus singles = corpus_create(1);
    uint64_t seed = 3;
    for (size_t i = corpus_mutant_count(150); i > 0; i--) {
        Buffer source = corpus_mutate_validly(&singles, &seed);
        print_program(&page, source.data, 0);
        buffer_free(&source);
    }
    corpus_free(&singles);
    buffer_print(&page,
                 "];</script><script src=\"file://" NSL_TEST_FOLDER "/webgpu.js\"></script>\n");
    tools_write_file("page.html", &page);
    buffer_free(&page);
}

TEST(every_case_gives_its_numbers)
{
    Corpus corpus = corpus_create(CASES_A_PROGRAM);
    write_page(&corpus);
    tools_run("LC_ALL=C.UTF-8 timeout 200 chromium --headless --no-sandbox"
              " --user-data-dir=profile --enable-logging=stderr"
              " --no-first-run --disable-background-networking --disable-component-update"
              " --host-resolver-rules='MAP * ~NOTFOUND' --no-proxy-server"
              " --enable-unsafe-webgpu --enable-features=Vulkan --use-vulkan=swiftshader"
              " --use-angle=swiftshader --use-webgpu-adapter=swiftshader page.html >log 2>&1;"
              " sed -n 's/.*\"pixels \\(.*\\)\".*/\\1/p' log >pixels; grep -q '\"all drawn\"' log "
              "|| ! cat log");

    FILE* file = fopen("pixels", "r");
    assert_non_null(file);
    int wrong = 0;
    for (size_t i = 0; i < corpus.programs.count; i++) {
        const Program* program = &corpus.programs.items[i];
        float pixels[CASES_A_PROGRAM * 2 * 4];
        for (size_t j = 0; j < program->count * 2 * 4; j++)
            assert_int_equal(fscanf(file, "%f", &pixels[j]), 1);
        wrong += corpus_count_wrong(program, pixels);
    }
    fclose(file);
    corpus_free(&corpus);
    assert_int_equal(wrong, 0);
}

int main(void)
{
    if (system("command -v chromium >/dev/null") != 0) {
        puts("chromium is not installed, so the WGSL is not checked");
        return SKIPPED;
    }
    const struct CMUnitTest tests[] = {SCRATCH_TEST(every_case_gives_its_numbers)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
