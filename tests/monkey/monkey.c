// Runs the monkey. Nothing that it does may crash, hang or leak.
//
// Usage: monkey SAMPLES FIRST_SEED ROUNDS. Each round has a seed of its own, and a failure names
// it. With MONKEY_TRACE set, every call is printed.
#include "monkey/monkey.h"

#include "base/log.h"
#include "base/memory.h"
#include "natiny.h"
#include "platform/settings.h"
#include "support/scratch.h"

#include <signal.h>

enum {
    CALLS_OUTSIDE = 60,
    LOOPS = 4, ///< Of three frames each.
    CALLS_A_FRAME = 250,
    MOST_CALLS = 6000,
    MOST_TRIES = 12,
    LONG_RUN = 24, ///< So many rounds must reach every corner.
    DEEPEST = 3,
    PATIENCE = 120, ///< Seconds for one round, which takes a fraction of one.
};

static struct {
    char place[128]; ///< The round and the latest call, for a signal handler to print.
    unsigned long seed;
    size_t latest;
    int depth, calls_left;
    bool tracing, starving;
    Moment outside; ///< While the engine is stopped: before its init, or after its shutdown.
    bool in_frame;
    bool sweep_due; ///< In one of the next callbacks.
} run;

static void say_where(int signal_number)
{
    (void)!write(STDERR_FILENO, run.place, strlen(run.place));
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

static Moment get_moment(void)
{
    if (natiny_backend_get_current() == NATINY_BACKEND_AUTO)
        return run.outside;
    return run.depth ? MOMENT_IN_CALLBACK : run.in_frame ? MOMENT_IN_FRAME : MOMENT_BETWEEN_LOOPS;
}

/// Returns whether the engine accepted the call.
static bool call(size_t index)
{
    snprintf(run.place, sizeof run.place, "seed %lu: %*s%s\n", run.seed, run.depth * 2, "",
             monkey_calls[index].name);
    if (run.tracing)
        fputs(run.place, stderr);
    if (run.starving && monkey_below(4) == 0)
        memory_fail_after(monkey_below(monkey_below(2) ? 4 : 60));
    monkey_set_tame(monkey_below(2));

    Moment moment = get_moment();
    log_clear_error();
    monkey_calls[index].run();
    bool accepted = !*log_get_error();
    reach_count_call(index, moment, accepted);
    return accepted;
}

/// Tries other arguments until some get past the function's checks.
static void insist(size_t index)
{
    for (int i = 0; i < MOST_TRIES && !call(index); i++)
        continue;
}

static bool is_named(size_t index, const char* part)
{
    return strstr(monkey_calls[index].name, part) != NULL;
}

/// A shutdown leaves little to play with, and a panorama takes as long as a thousand other calls.
static bool is_put_off(size_t index)
{
    return (is_named(index, "shutdown") || is_named(index, "set_environment")) && monkey_below(16);
}

/// It tends to stay in one module, which is how an object gets into its odder states.
static void play(int count)
{
    for (; count > 0 && run.calls_left > 0; count--, run.calls_left--) {
        bool stays = monkey_below(8) > 0;
        size_t index;
        do
            index = monkey_below((uint32_t)monkey_call_count);
        while (stays && monkey_calls[index].module != monkey_calls[run.latest].module);
        if (is_put_off(index))
            continue;
        run.latest = index;
        if (monkey_below(2))
            insist(index);
        else
            call(index);
    }
}

/// Calls each function once, in any order, but leaves the engine running or stopped as it is.
static void sweep(void)
{
    static const size_t primes[] = {2003, 2161, 2333, 2503, 2671, 2833, 3001};
    size_t index = monkey_below((uint32_t)monkey_call_count);
    size_t step = primes[monkey_below(COUNT_OF(primes))];
    for (size_t i = 0; i < monkey_call_count; i++) {
        index = (index + step) % monkey_call_count;
        if (!is_named(index, "backend_init") && !is_put_off(index))
            call(index);
    }
}

void monkey_play_within(size_t callback)
{
    reach_count_callback(callback);
    if (run.depth++ < DEEPEST)
        play((int)monkey_below(8));
    if (run.sweep_due && monkey_below(2)) {
        run.sweep_due = false;
        sweep();
    }
    run.depth--;
    log_clear_error(); // The call that led here was accepted.
}

/// Hands each sample to each function that takes a resource, and tries everything that makes a
/// handle.
static void populate(void)
{
    static const char* const samples[] = {"rig.glb",     "box.obj",      "tone.wav",   "actors.png",
                                          "actors.json", "maps/csv.tmj", "shader.nsl", "font.ttf"};
    monkey_set_malice(0);
    natiny_physics_init();
    monkey_keep(monkey_window_kind, natiny_window_create("monkey", 48, 32));
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        NatinyResource resource = natiny_resource_load(samples[i]);
        monkey_keep(monkey_resource_kind, resource);
        monkey_insist(monkey_resource_kind, resource);
        for (size_t index = 0; index < monkey_call_count; index++)
            if (monkey_calls[index].takes_resource && monkey_calls[index].makes_handle)
                call(index);
    }
    monkey_insist(monkey_resource_kind, 0);
    for (size_t index = 0; index < 2 * monkey_call_count; index++)
        if (monkey_calls[index % monkey_call_count].makes_handle)
            insist(index % monkey_call_count);
}

static void frame(float dt, void* userdata)
{
    (void)dt;
    (void)userdata;
    run.in_frame = true;
    for (int part = 0; part < 5; part++) {
        natiny_window_bind(monkey_handle(monkey_window_kind));
        play(CALLS_A_FRAME / 5);
        natiny_window_unbind();
    }
    run.in_frame = false;
}

static void play_loops(void)
{
    for (int loop = 0; loop < LOOPS; loop++) {
        play(CALLS_OUTSIDE);
        run.sweep_due = loop == LOOPS - 1;
        if (monkey_below(2))
            natiny_backend_loop(frame, NULL);
        else
            natiny_state_run(monkey_handle(monkey_window_kind), &(NatinyState){.tick = frame});
    }
    run.sweep_due = false;
}

static void play_stopped(Moment moment)
{
    run.outside = moment;
    run.calls_left = CALLS_OUTSIDE;
    sweep();
    play(CALLS_OUTSIDE);
}

static void play_round(void)
{
    static const uint32_t malices[] = {2, 8, 25};
    monkey_seed(run.seed);
    monkey_set_malice(25);
    run.latest = 0;
    run.starving = false;
    play_stopped(MOMENT_BEFORE_INIT);

    natiny_backend_init(NATINY_BACKEND_AUTO);
    run.outside = MOMENT_AFTER_SHUTDOWN;
    run.calls_left = MOST_CALLS;
    populate();
    monkey_set_malice(malices[run.seed % COUNT_OF(malices)]);
    run.starving = run.seed % 4 == 3;
    play_loops();

    natiny_backend_shutdown();
    play_stopped(MOMENT_AFTER_SHUTDOWN);
    natiny_backend_shutdown();
    memory_fail_after(SIZE_MAX);
}

/// The monkey writes files, so each round has its own copy of the samples, and its own home.
static bool enter_copy(void** folder, const char* samples)
{
    char command[4200];
    snprintf(command, sizeof command, "cp -R '%s'/. .", samples);
    return scratch_enter(folder) == 0 && system(command) == 0 && setenv("HOME", *folder, 1) == 0 &&
           setenv("XDG_DATA_HOME", *folder, 1) == 0 && setenv("TMPDIR", *folder, 1) == 0;
}

/// Returns whether all went well.
static bool play_rounds(const char* samples, unsigned long count)
{
    for (; count > 0; count--, run.seed++) {
        void* folder;
        if (!enter_copy(&folder, samples)) {
            free(folder);
            return false;
        }
        alarm(PATIENCE);
        play_round();

        // The name of the game outlasts a shutdown.
        natiny_save_set_game("monkey");
        scratch_leave(&folder);
        size_t blocks = memory_get_stats().live_blocks;
        if (blocks > 2) {
            fprintf(stderr, "seed %lu: %zu blocks are left after a shutdown\n", run.seed, blocks);
            return false;
        }
    }
    return true;
}

int main(int count, char** words)
{
    if (count != 4)
        return 2;
    settings_override("NATINY_HEADLESS", "1");
    settings_override("NATINY_FRAMES", "3");
    settings_override("NATINY_FIXED_DT", "0.05");
    settings_override("NATINY_SEED", "1");
    signal(SIGALRM, say_where);
    signal(SIGABRT, say_where);
    run.tracing = getenv("MONKEY_TRACE") != NULL;
    run.seed = strtoul(words[2], NULL, 10);
    // With a driver, the test reads the log for its complaints.
    log_set_muted(!run.tracing &&
                  strcmp(natiny_backend_get_name(NATINY_BACKEND_AUTO), "None") == 0);

    unsigned long rounds = strtoul(words[3], NULL, 10);
    bool passed = reach_start() && play_rounds(words[1], rounds);
    if (passed && rounds >= LONG_RUN)
        passed = reach_report();
    reach_stop();
    return !passed;
}
