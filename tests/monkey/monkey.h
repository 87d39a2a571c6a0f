// A monkey at the public API: it calls every function in random order, with any arguments that C
// allows. generate.lua writes the calls from the headers, and they get their arguments here.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MONKEY_KINDS = 48 };

typedef struct {
    const char* name;
    void (*run)(void);
    int module;
    bool makes_handle, takes_resource;
} MonkeyCall;

// ---- The generated file

extern const MonkeyCall monkey_calls[];
extern const char* const monkey_callbacks[]; ///< The names of their types.
extern const size_t monkey_call_count, monkey_callback_count;
extern const int monkey_resource_kind, monkey_window_kind;

// ---- values.c

/// Starts over, with no handles.
void monkey_seed(uint64_t seed);

/// Sets how many arguments in a hundred are wrong on purpose.
void monkey_set_malice(uint32_t percent);

/// While it is tame, numbers that are not wrong on purpose are small and positive, which a function
/// that checks many of them needs.
void monkey_set_tame(bool tame);

uint32_t monkey_below(uint32_t limit);
bool monkey_omits(void);
float monkey_float(void);
double monkey_double(void);
int64_t monkey_integer(void);
uint32_t monkey_length(void);

/// Never one that would start a driver other than that of $NATINY_BACKEND.
int monkey_backend(void);

/// A live handle of the kind, or else a dead one, one of another kind, 0 or noise.
uint64_t monkey_handle(int kind);
void monkey_keep(int kind, uint64_t handle);

/// Has monkey_handle give this one for its kind, until it is called with 0.
void monkey_insist(int kind, uint64_t handle);

/// No string is a URL or leaves the working directory.
const char* monkey_string(void);

/// Mostly one of `words`, or else any string.
const char* monkey_word(const char* const* words, uint32_t count);

/// Reads a string that the engine returned, and may hand it back later.
void monkey_keep_string(const char* text);

/// NULL, or enough floats for any length, four times over.
const void* monkey_numbers(void);

/// NULL, or a block of exactly that size.
void* monkey_array(size_t count, size_t size);
void monkey_free_array(void* array);
void monkey_fill_text(char* text, size_t capacity);

// ---- reach.c

typedef enum {
    MOMENT_BEFORE_INIT,
    MOMENT_BETWEEN_LOOPS,
    MOMENT_IN_FRAME,
    MOMENT_IN_CALLBACK,
    MOMENT_AFTER_SHUTDOWN,
    MOMENT_COUNT,
} Moment;

bool reach_start(void);
void reach_count_call(size_t index, Moment moment, bool accepted);
void reach_count_callback(size_t index);

/// Prints how far the monkey got, and tells whether that is as far as a long run must.
bool reach_report(void);

void reach_stop(void);

// ---- monkey.c

/// Makes a few calls from within a callback, whose type is one of monkey_callbacks.
void monkey_play_within(size_t callback);
