// What the fuzzers share: inputs of several files, checks for leaks, and finding seeds.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for memmem and GLOB_BRACE.
#include "fuzz/fuzz.h"

#include "base/memory.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>

enum { LARGEST_SEED = 24 * 1024, MARK_SIZE = sizeof FUZZ_NEXT_FILE - 1 };

static const uint8_t *other_files, *input_end;

static const uint8_t* find_end_of_file(const uint8_t* start)
{
    const uint8_t* mark = memmem(start, (size_t)(input_end - start), FUZZ_NEXT_FILE, MARK_SIZE);
    return mark ? mark : input_end;
}

static const char* last_part(const char* path)
{
    const char* slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool fuzz_read_file(const char* path, Buffer* contents, Error* error)
{
    const char* name = last_part(path);
    size_t length = strlen(name);
    for (const uint8_t *start = other_files, *end; start < input_end; start = end) {
        start += MARK_SIZE;
        end = find_end_of_file(start);
        if ((size_t)(end - start) > length && memcmp(start, name, length) == 0 &&
            start[length] == '\n') {
            buffer_append(contents, start + length + 1, (size_t)(end - start) - length - 1);
            return !contents->failed || error_out_of_memory(error);
        }
    }
    return error_set(error, "\"%s\" was not found", path);
}

void fuzz_run(const Fuzzer* fuzzer, const uint8_t* input, size_t size)
{
    input_end = input + size;
    other_files = find_end_of_file(input);

    // The copy has no room after it, so that a sanitizer sees any read past the end.
    size_t first_size = (size_t)(other_files - input);
    uint8_t* first = malloc(MAX(first_size, 1));
    if (!first)
        abort();
    memcpy(first, input, first_size);

    MemoryStats before = memory_get_stats();
    fuzzer->run(first, first_size);
    size_t calls = memory_get_stats().calls - before.calls;
    uint64_t seed = hash_bytes(input, size);
    if (calls > 0 && random_below(&seed, 4) == 0) {
        memory_fail_after(random_next(&seed) % calls);
        fuzzer->run(first, first_size);
        memory_fail_after(SIZE_MAX);
    }
    free(first);
    if (!fuzzer->stop)
        assert_int_equal(memory_get_stats().live_blocks, before.live_blocks);
}

bool fuzz_check_outcome(bool succeeded, Error* error)
{
    assert_true(succeeded || error->message[0] != '\0');
    error->message[0] = '\0';
    return succeeded;
}

void fuzz_write(const char* path, const void* bytes, size_t size)
{
    remove(path); // Some file systems flush a file to the disk when it is overwritten.
    FILE* file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

// ---- Seeds

void fuzz_load(const char* path, Buffer* contents)
{
    FILE* file = fopen(path, "rb");
    if (!file) {
        fail_msg("cannot open %s", path);
        return;
    }
    char block[4096];
    for (size_t size = sizeof block; size == sizeof block;) {
        size = fread(block, 1, sizeof block, file);
        buffer_append(contents, block, size);
    }
    fclose(file);
}

void fuzz_attach(Buffer* seed, const char* name, const void* bytes, size_t size)
{
    buffer_printf(seed, FUZZ_NEXT_FILE "%s\n", name);
    buffer_append(seed, bytes, size);
}

static glob_t find_files(const char* pattern)
{
    Buffer whole = {0};
    for (const char* next = REPOSITORY; *next; next++)
        buffer_printf(&whole, "%s%c", strchr("\\*?[{", *next) ? "\\" : "", *next);
    buffer_printf(&whole, "/%s", pattern);
    glob_t found = {0};
    glob(whole.data, GLOB_BRACE, NULL, &found);
    buffer_free(&whole);
    return found;
}

static bool mentions(const Buffer* seed, const char* before, const char* name)
{
    char text[256];
    int length = snprintf(text, sizeof text, "%s%s", before, name);
    return memmem(buffer_text(seed), seed->size, text, (size_t)length);
}

static void attach_parts(Buffer* seed, const glob_t* parts)
{
    for (size_t i = 0; i < parts->gl_pathc; i++) {
        const char* name = last_part(parts->gl_pathv[i]);
        if (mentions(seed, "", name) && !mentions(seed, FUZZ_NEXT_FILE, name)) {
            fuzz_attach(seed, name, "", 0);
            fuzz_load(parts->gl_pathv[i], seed);
            attach_parts(seed, parts);
            return;
        }
    }
}

void fuzz_add_files(const char* pattern, const char* parts)
{
    glob_t files = find_files(pattern);
    glob_t others = parts ? find_files(parts) : (glob_t){0};
    for (size_t i = 0; i < files.gl_pathc; i++) {
        Buffer seed = {0};
        fuzz_load(files.gl_pathv[i], &seed);
        attach_parts(&seed, &others);
        if (seed.size <= LARGEST_SEED)
            fuzz_add_seed(buffer_text(&seed), seed.size);
        buffer_free(&seed);
    }
    globfree(&files);
    globfree(&others);
}
