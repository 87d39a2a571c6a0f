// A fuzzer is a function that survives any bytes, with the seeds to start from. It checks with
// cmocka's assertions. libfuzzer.c drives one with new inputs, and inputs_test.c all with known
// ones.
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "support/test.h"

/// An input may hold more files after its first. Each starts with this, its name and a line feed.
#define FUZZ_NEXT_FILE "\n~~~ "

/// Each function may write to the working folder. Any of the engine's allocations in `run` may
/// fail.
typedef struct {
    const char* name;
    void (*run)(const uint8_t* bytes, size_t size); ///< Takes the input's first file.
    void (*make_seeds)(void);
    void (*start)(void); ///< May be NULL.
    void (*stop)(void);  ///< NULL, unless memory is kept from one run to the next.
    bool is_text;        ///< Whether its inputs are best changed a token at a time.
} Fuzzer;

extern const Fuzzer fuzz_aseprite, fuzz_bindings, fuzz_gltf, fuzz_image, fuzz_nsl, fuzz_obj,
    fuzz_pack, fuzz_replay, fuzz_save, fuzz_text, fuzz_tiled, fuzz_zip;

// ---- Running

/// Runs an input and checks for leaks. For some inputs, does so again while an allocation fails.
void fuzz_run(const Fuzzer* fuzzer, const uint8_t* input, size_t size);

/// Appends the file of the running input that has the name which `path` ends in.
bool fuzz_read_file(const char* path, Buffer* contents, Error* error);

/// Checks that a failure came with a cause, which it clears. Returns `succeeded`.
bool fuzz_check_outcome(bool succeeded, Error* error);

void fuzz_write(const char* path, const void* bytes, size_t size);

// ---- Seeds

/// Whatever drives the fuzzers defines this.
void fuzz_add_seed(const void* bytes, size_t size);

/// Adds the small files that match a shell pattern, which starts from the repository's root. Each
/// comes with those matching `parts` that it or one of them names. `parts` may be NULL.
void fuzz_add_files(const char* pattern, const char* parts);

void fuzz_attach(Buffer* seed, const char* name, const void* bytes, size_t size);

/// Appends a whole file, which must exist.
void fuzz_load(const char* path, Buffer* contents);
