// Counts how far the monkey gets, so that it cannot quietly become one that is only ever refused.
#include "monkey/monkey.h"

#include <stdio.h>
#include <stdlib.h>

/// The least share of the functions, in percent, that must be accepted, and be called at each
/// moment. A few need what no random argument gives, such as a URL or six square images.
enum { LEAST_FUNCTIONS = 95, LEAST_CALLBACKS = 75 };

static const char* const moment_names[MOMENT_COUNT] = {
    "called before init",       "called between loops",  "called in a frame",
    "called within a callback", "called after shutdown",
};

typedef struct {
    bool called[MOMENT_COUNT];
    bool accepted;
} Tally;

static struct {
    Tally* functions;
    bool* callbacks;
} reach;

bool reach_start(void)
{
    reach.functions = calloc(monkey_call_count, sizeof *reach.functions);
    reach.callbacks = calloc(monkey_callback_count, sizeof *reach.callbacks);
    return reach.functions && reach.callbacks;
}

void reach_stop(void)
{
    free(reach.functions);
    free(reach.callbacks);
}

void reach_count_call(size_t index, Moment moment, bool accepted)
{
    reach.functions[index].called[moment] = true;
    reach.functions[index].accepted |= accepted;
}

void reach_count_callback(size_t index)
{
    reach.callbacks[index] = true;
}

static bool report(const char* what, size_t count, size_t total, size_t least_percent)
{
    bool enough = 100 * count >= least_percent * total;
    printf("%zu of %zu %s%s\n", count, total, what, enough ? "" : ", which is too few");
    return enough;
}

static bool report_functions(void)
{
    size_t called[MOMENT_COUNT] = {0};
    size_t accepted = 0;
    bool enough = true;
    for (size_t i = 0; i < monkey_call_count; i++) {
        const Tally* tally = &reach.functions[i];
        bool ever = false;
        for (int moment = 0; moment < MOMENT_COUNT; moment++) {
            called[moment] += tally->called[moment];
            ever |= tally->called[moment];
        }
        accepted += tally->accepted;
        enough &= ever;
        if (!tally->accepted)
            printf("%s was never %s\n", monkey_calls[i].name, ever ? "accepted" : "called");
    }
    for (int moment = 0; moment < MOMENT_COUNT; moment++)
        enough &= report(moment_names[moment], called[moment], monkey_call_count, LEAST_FUNCTIONS);
    return report("accepted", accepted, monkey_call_count, LEAST_FUNCTIONS) && enough;
}

bool reach_report(void)
{
    bool enough = report_functions();
    size_t entered = 0;
    for (size_t i = 0; i < monkey_callback_count; i++) {
        entered += reach.callbacks[i];
        if (!reach.callbacks[i])
            printf("no %s was called\n", monkey_callbacks[i]);
    }
    return report("kinds of callback ran", entered, monkey_callback_count, LEAST_CALLBACKS) &&
           enough;
}
