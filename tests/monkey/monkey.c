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
    FRAMES = 12,
    CALLS_A_FRAME = 250,
    DEEPEST = 3,
    PATIENCE = 120, ///< Seconds for one round, which takes a fraction of one.
};

static struct {
    char place[128]; ///< The round and the latest call, for a signal handler to print.
    unsigned long seed;
    size_t latest;
    int depth, calls_left;
    bool tracing, starving;
    uint64_t* tallies;
} run;

static void say_where(int signal_number)
{
    (void)!write(STDERR_FILENO, run.place, strlen(run.place));
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

static void call(size_t index)
{
    snprintf(run.place, sizeof run.place, "seed %lu: %*s%s\n", run.seed, run.depth * 2, "",
             monkey_calls[index].name);
    if (run.tracing)
        fputs(run.place, stderr);
    if (run.starving && monkey_below(4) == 0)
        memory_fail_after(monkey_below(monkey_below(2) ? 4 : 60));
    run.tallies[index]++;
    monkey_calls[index].run();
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
        if (strstr(monkey_calls[index].name, "shutdown") && monkey_below(8))
            continue;
        call(run.latest = index);
    }
}

void monkey_play_within(void)
{
    if (run.depth++ < DEEPEST)
        play((int)monkey_below(8));
    run.depth--;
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
            call(index % monkey_call_count);
}

static void frame(float dt, void* userdata)
{
    (void)dt;
    (void)userdata;
    for (int part = 0; part < 5; part++) {
        natiny_window_bind(monkey_handle(monkey_window_kind));
        play(CALLS_A_FRAME / 5);
        natiny_window_unbind();
    }
}

static void play_round(void)
{
    static const uint32_t malices[] = {2, 8, 25};
    monkey_seed(run.seed);
    monkey_set_malice(25);
    run.latest = 0;
    run.starving = false;
    run.calls_left = 2 * FRAMES * CALLS_A_FRAME;
    play(CALLS_OUTSIDE);

    natiny_backend_init(NATINY_BACKEND_AUTO);
    populate();
    monkey_set_malice(malices[run.seed % COUNT_OF(malices)]);
    run.starving = run.seed % 4 == 3;
    for (int i = 0; i < FRAMES; i += 3) {
        play(CALLS_OUTSIDE);
        natiny_backend_loop(frame, NULL);
    }

    natiny_backend_shutdown();
    run.calls_left = CALLS_OUTSIDE;
    play(CALLS_OUTSIDE);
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
    settings_override("NATINY_FIXED_DT", "0.0166667");
    settings_override("NATINY_SEED", "1");
    signal(SIGALRM, say_where);
    signal(SIGABRT, say_where);
    run.tracing = getenv("MONKEY_TRACE") != NULL;
    run.seed = strtoul(words[2], NULL, 10);
    run.tallies = calloc(monkey_call_count, sizeof *run.tallies);
    log_set_muted(!run.tracing);

    unsigned long rounds = strtoul(words[3], NULL, 10);
    bool passed = run.tallies && play_rounds(words[1], rounds);
    for (size_t i = 0; passed && rounds >= 24 && i < monkey_call_count; i++)
        if (run.tallies[i] == 0)
            passed = !fprintf(stderr, "%s was never called\n", monkey_calls[i].name);
    free(run.tallies);
    return !passed;
}
