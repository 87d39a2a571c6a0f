// Gives libFuzzer the one fuzzer that the macro FUZZER names, and a way to change text that mostly
// keeps its syntax, so that inputs get past the parser to what checks their meaning.
#include "fuzz/fuzz.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

extern const Fuzzer FUZZER;

int LLVMFuzzerInitialize(int* argc, char*** argv);
int LLVMFuzzerTestOneInput(const uint8_t* input, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t* input, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t* input, size_t size, size_t room);

void fuzz_add_seed(const void* bytes, size_t size)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/seed-%016" PRIx64, getenv("NATINY_FUZZ_CORPUS"),
             hash_bytes(bytes, size));
    fuzz_write(path, bytes, size);
}

int LLVMFuzzerInitialize(int* argc, char*** argv)
{
    (void)argc;
    (void)argv;
    setenv("CMOCKA_TEST_ABORT", "1", 1);
    if (FUZZER.start)
        FUZZER.start();
    if (FUZZER.stop)
        atexit(FUZZER.stop);
    if (getenv("NATINY_FUZZ_CORPUS"))
        FUZZER.make_seeds();
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t* input, size_t size)
{
    fuzz_run(&FUZZER, input, size);
    return 0;
}

// ---- Changing text

/// Its own coverage would only slow it.
#define UNWATCHED __attribute__((no_sanitize("address", "coverage")))

typedef enum { NUMBER, WORD, QUOTED, GROUP, OTHER } TokenKind;

typedef struct {
    const uint8_t* start;
    size_t size;
    TokenKind kind;
} Token;

UNWATCHED static bool is_word(uint8_t c)
{
    return isalnum(c) || c == '_' || c == '.';
}

/// Picks a number, a word, a word in quotes, all within a pair of brackets, or one character.
UNWATCHED static Token pick(const uint8_t* text, size_t size, uint64_t* seed)
{
    const uint8_t *start = text + random_below(seed, (uint32_t)size), *end = text + size;
    const uint8_t* after = start + 1;
    if (is_word(*start)) {
        while (start > text && is_word(start[-1]))
            start--;
        while (after < end && is_word(*after))
            after++;
        bool quoted = start > text && start[-1] == '"';
        return (Token){start, (size_t)(after - start),
                       isdigit(*start) ? NUMBER
                       : quoted        ? QUOTED
                                       : WORD};
    }
    if (*start != '(' && *start != '[' && *start != '{')
        return (Token){start, 1, OTHER};
    for (int depth = 1; depth > 0 && after < end; after++)
        depth += (*after == *start) - (*after == (*start == '(' ? ')' : *start + 2));
    return (Token){start, (size_t)(after - start), GROUP};
}

UNWATCHED static Token pick_kind(const uint8_t* text, size_t size, TokenKind kind, uint64_t* seed)
{
    Token token = pick(text, size, seed);
    for (int tries = 0; tries < 100 && token.kind != kind; tries++)
        token = pick(text, size, seed);
    return token;
}

UNWATCHED static Token pick_number(uint64_t* seed)
{
    static const char* const numbers[] = {"0",          "1",          "2",
                                          "3",          "4",          "5",
                                          "-1",         "0.5",        "255",
                                          "4096",       "16384",      "65535",
                                          "65536",      "1e-40",      "1e-20",
                                          "1e19",       "3.4e38",     "-3.4e38",
                                          "1e300",      "2147483647", "-2147483648",
                                          "1e9",        "0.001",      "1048576",
                                          "2147483648", "4294967295", "18446744073709551615"};
    const char* number = numbers[random_below(seed, COUNT_OF(numbers))];
    return (Token){(const uint8_t*)number, strlen(number), NUMBER};
}

UNWATCHED size_t LLVMFuzzerCustomMutator(uint8_t* input, size_t size, size_t room, unsigned first)
{
    uint64_t seed = first;
    if (!FUZZER.is_text || size == 0 || random_below(&seed, 4) == 0)
        return LLVMFuzzerMutate(input, size, room);

    static const TokenKind kinds[] = {NUMBER, NUMBER, NUMBER, WORD, WORD, QUOTED, GROUP, OTHER};
    Token old = pick_kind(input, size, kinds[random_below(&seed, COUNT_OF(kinds))], &seed);
    Token gift = old.kind == NUMBER && random_below(&seed, 4)
                     ? pick_number(&seed)
                     : pick_kind(input, size, old.kind, &seed);
    static uint8_t copy[1024];
    if (gift.size >= sizeof copy || size + gift.size >= room)
        return LLVMFuzzerMutate(input, size, room);
    memcpy(copy, gift.start, gift.size);
    if (old.kind == GROUP && random_below(&seed, 3) == 0) { // One more item in a list.
        copy[gift.size++] = ',';
        old.size = 0;
    }

    size_t at = (size_t)(old.start - input);
    memmove(input + at + gift.size, input + at + old.size, size - at - old.size);
    memcpy(input + at, copy, gift.size);
    return size - old.size + gift.size;
}
