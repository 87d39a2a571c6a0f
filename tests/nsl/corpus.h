// A corpus of small shaders, each with the four numbers that it must give, worked out in C.
//
// A case is the body of a function that returns a vec4. It can read the inputs that corpus.c
// declares, which are uniforms in one run and constants in another, so that folding is checked too.
// A program draws its cases side by side, each two pixels wide and high, and the top right pixel
// counts.
#pragma once

#include "base/array.h"
#include "nsl/nsl.h"

typedef struct {
    const char* declarations;
    const char* vertex; ///< NULL, or statements for vertex(). Such a case has a program to itself.
    const char* body;
    double expected[4];
} Case;

typedef struct {
    Buffer source;
    const Case* cases;
    size_t count;
} Program;

typedef struct {
    ARRAY(Case) cases;
    ARRAY(Program) programs;
} Corpus;

// The inputs, as C sees them.
#define X 0.3
#define Y (-1.7)
#define Z 2.5

/// A shader that writes DEPTH and all four targets, and discards. gpu_test.c says what it draws.
extern const char corpus_outputs_shader[];

/// Makes programs of at most `group` cases, once with uniform inputs and once with constant ones.
Corpus corpus_create(size_t group);

void corpus_free(Corpus* corpus);

/// Returns the source of a random program with a few random changes.
Buffer corpus_mutate(const Corpus* corpus, uint64_t* seed);

/// The same, but one that still compiles.
Buffer corpus_mutate_validly(const Corpus* corpus, uint64_t* seed);

/// Returns `usual`, times the variable NSL_MUTANTS if that is set for a longer run.
size_t corpus_mutant_count(size_t usual);

/// Fails the test if `source` does not compile.
NslProgram* corpus_compile(const char* source);

/// Prints each case whose pixel is wrong, and returns how many are. `pixels` is the top row.
int corpus_count_wrong(const Program* program, const float* pixels);

/// The texture `image` is 4 by 2 with three levels, and the cube `sky` has one texel a face.
enum { CORPUS_IMAGE_WIDTH = 4, CORPUS_IMAGE_HEIGHT = 2, CORPUS_IMAGE_LEVELS = 3 };

/// A texel's bytes are 10 times its column, row, level and face.
void corpus_fill_level(uint8_t* texels, uint32_t width, uint32_t height, uint32_t level,
                       uint32_t face);

// ---- For the files of cases

void corpus_add(Corpus* corpus, Case item);

#define RUN(body, ...) corpus_add(corpus, (Case){"", NULL, body, {__VA_ARGS__}})
#define VALUE(expression, ...) RUN("return vec4(" expression ");", __VA_ARGS__)
#define WITH(declarations, body, ...) \
    corpus_add(corpus, (Case){declarations, NULL, body, {__VA_ARGS__}})
#define STAGES(declarations, vertex, body, ...) \
    corpus_add(corpus, (Case){declarations, vertex, body, {__VA_ARGS__}})

void corpus_add_expressions(Corpus* corpus);
void corpus_add_builtins(Corpus* corpus);
void corpus_add_programs(Corpus* corpus);
