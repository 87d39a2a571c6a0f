// The stack of states, the queue of changes to it, and the frame that runs it.
#include "kit/state.h"

#include "app/app.h"
#include "base/hooks.h"
#include "base/log.h"
#include "natiny.h"
#include "window/window.h"

#include <stdio.h>
#include <string.h>

enum {
    MOST_STATES = 64,
    MOST_CHANGES = 256, ///< That can wait, and that are made at the end of one frame.
    ALL_BELOW = NATINY_STATE_TICK_BELOW | NATINY_STATE_DRAW_BELOW | NATINY_STATE_EVENTS_BELOW,
};

typedef enum { STAGE_NEW, STAGE_LOADING, STAGE_LIVE } Stage;

typedef struct {
    NatinyState functions;
    char name[48];
    uint32_t below;
    Stage stage;
    PreloadGroup files;
} State;

typedef enum { CHANGE_SWITCH, CHANGE_PUSH, CHANGE_POP, CHANGE_SWAP } ChangeKind;

static const char* const change_functions[] = {"natiny_state_switch", "natiny_state_push",
                                               "natiny_state_pop", "natiny_state_swap"};

typedef struct {
    ChangeKind kind;
    State* state; ///< NULL for a pop.
} Change;

static struct {
    bool running;
    bool any_started;
    NatinyWindow window;
    State* stack[MOST_STATES];
    int count;
    Change changes[MOST_CHANGES];
    size_t change_count;
    State* current; ///< The one whose function is running.
    const StateObserver* observer;
} states;

static void call(State* state, natiny_state_fn fn)
{
    states.current = state;
    if (fn)
        fn(state->functions.userdata);
    states.current = NULL;
}

static void call_with(State* state, natiny_state_number_fn fn, float number)
{
    states.current = state;
    if (fn)
        fn(number, state->functions.userdata);
    states.current = NULL;
}

// ---- Changes

static void release(State* state)
{
    if (!state)
        return;
    if (states.observer)
        states.observer->release(state->functions.userdata);
    preload_release(&state->files);
    memory_free(state);
}

static void destroy_down_to(int count)
{
    while (states.count > count) {
        State* state = states.stack[states.count - 1];
        call(state, state->functions.destroy);
        states.count--;
        release(state);
    }
}

/// Returns why a change cannot be made to the stack as it is, or NULL.
static const char* find_obstacle(ChangeKind kind)
{
    if (kind == CHANGE_PUSH && states.count == MOST_STATES)
        return "there can be at most 64 states; is a natiny_state_pop missing?";
    bool needs_substate = kind == CHANGE_POP || kind == CHANGE_SWAP;
    return needs_substate && states.count < 2 ? "there is no sub-state" : NULL;
}

static Change take_change(void)
{
    Change change = states.changes[0];
    memmove(states.changes, states.changes + 1, --states.change_count * sizeof change);
    return change;
}

static void make_change(Change change)
{
    destroy_down_to(change.kind == CHANGE_SWITCH ? 0 : states.count - (change.kind != CHANGE_PUSH));
    if (!change.state)
        return;
    states.stack[states.count++] = change.state;
    states.any_started = true;
    change.state->stage = STAGE_LIVE;
    preload_assign(&change.state->files);
    call(change.state, change.state->functions.init);
}

/// Returns false if the first change has to wait for its files.
static bool try_change(void)
{
    Change change = states.changes[0];
    State* state = change.state;
    const char* obstacle = find_obstacle(change.kind);
    if (obstacle) {
        log_error(change_functions[change.kind], "%s", obstacle);
        release(take_change().state);
        return true;
    }
    if (state && state->stage == STAGE_NEW) {
        state->stage = STAGE_LOADING;
        call(state, state->functions.preload);
    }

    if (state && state->files.failed) {
        if (states.observer)
            states.observer->fail(state->files.error.message);
        release(take_change().state);
        if (states.count == 0)
            natiny_backend_quit();
    } else if (state && state->files.waiting) {
        return false;
    } else {
        make_change(take_change());
    }
    return true;
}

static void make_changes(void)
{
    for (int i = 0; i < MOST_CHANGES && states.change_count && !app.quitting && try_change(); i++)
        continue;
}

static bool check_request(ChangeKind kind, const NatinyState* functions, uint32_t below,
                          const char* function)
{
    if (!states.running)
        return log_error(function, "no states are running; call natiny_state_run first");
    if (!functions && kind != CHANGE_POP)
        return log_error(function, "the state is NULL");
    if (below > ALL_BELOW)
        return log_error(function, "%u is not a mask of NATINY_STATE_*_BELOW constants", below);
    return states.change_count < MOST_CHANGES ||
           log_error(function, "at most %d changes can wait", MOST_CHANGES);
}

static bool request(ChangeKind kind, const NatinyState* functions, uint32_t below,
                    const char* function)
{
    bool accepted = check_request(kind, functions, below, function);
    State* state = accepted && functions ? memory_zeroed(1, sizeof *state) : NULL;
    if (accepted && functions && !state)
        accepted = log_error(function, "out of memory");
    if (!accepted)
        return false;

    if (state) {
        state->functions = *functions;
        state->below = below;
        snprintf(state->name, sizeof state->name, "%s", functions->name ? functions->name : "");
    }
    states.changes[states.change_count++] = (Change){kind, state};
    return true;
}

void natiny_state_switch(const NatinyState* state)
{
    request(CHANGE_SWITCH, state, 0, __func__);
}

void natiny_state_push(const NatinyState* state, uint32_t below)
{
    request(CHANGE_PUSH, state, below, __func__);
}

void natiny_state_pop(void)
{
    request(CHANGE_POP, NULL, 0, __func__);
}

void natiny_state_swap(const NatinyState* state, uint32_t below)
{
    request(CHANGE_SWAP, state, below, __func__);
}

// ---- A frame

/// Returns the index of the lowest state that those above it allow something.
static int find_lowest(uint32_t allowed)
{
    int index = MAX(states.count - 1, 0);
    while (index > 0 && (states.stack[index]->below & allowed))
        index--;
    return index;
}

static void deliver_files(void)
{
    for (int i = states.count - 1; i >= 0; i--) {
        State* state = states.stack[i];
        if (!state->files.unassigned)
            continue;
        preload_assign(&state->files);
        if (!state->files.waiting)
            call(state, state->functions.loaded);
    }
}

static void deliver_event(const NatinyEvent* event)
{
    bool taken = false;
    for (int i = states.count - 1; i >= find_lowest(NATINY_STATE_EVENTS_BELOW) && !taken; i--) {
        const NatinyState* functions = &(states.current = states.stack[i])->functions;
        taken = functions->event && functions->event(event, functions->userdata);
    }
    states.current = NULL;
}

static void draw_bar(float progress)
{
    const float width = (float)natiny_window_get_width(states.window) / 3, height = 6;
    float top = ((float)natiny_window_get_height(states.window) - height) / 2;
    natiny_render_clear(0.06F, 0.07F, 0.09F, 1);
    natiny_render_set_color(1, 1, 1, 0.15F);
    natiny_render_rectangle(width, top, width, height);
    natiny_render_set_color(1, 1, 1, 1);
    natiny_render_rectangle(width, top, width * progress, height);
}

/// Each state gets a bind of its own, so that none inherits another's colour or camera.
static void draw(State* state)
{
    bool bound = windows_find(states.window) != NULL;
    if (bound)
        natiny_window_bind(states.window);
    if (state->stage == STAGE_LIVE)
        call(state, state->functions.draw);
    else if (state->functions.loading)
        call_with(state, state->functions.loading, preload_get_progress());
    else if (bound && windows_find(states.window))
        draw_bar(preload_get_progress());
    if (bound)
        natiny_window_unbind();
}

static void run_stack(float dt)
{
    deliver_files();
    NatinyEvent event;
    for (int i = 0; i < natiny_event_get_count() && natiny_event_get_at(i, &event); i++)
        deliver_event(&event);

    hooks_mark_phase("tick");
    for (int i = states.count - 1; dt > 0 && i >= find_lowest(NATINY_STATE_TICK_BELOW); i--)
        call_with(states.stack[i], states.stack[i]->functions.tick, dt);

    hooks_mark_phase("draw");
    for (int i = find_lowest(NATINY_STATE_DRAW_BELOW); i < states.count; i++)
        draw(states.stack[i]);
}

static void run_frame(float dt, void* userdata)
{
    (void)userdata;
    preload_update();
    const Change* next = states.change_count ? &states.changes[0] : NULL;
    if (next && next->kind == CHANGE_SWITCH && next->state->stage == STAGE_LOADING)
        draw(next->state);
    else
        run_stack(dt);
    hooks_mark_phase("states");
    make_changes();
}

static void stop(void)
{
    // A program that exits from within a frame is in no condition to have its functions called.
    if (app.looping || states.current) {
        states.observer = NULL;
        while (states.count)
            release(states.stack[--states.count]);
    }
    destroy_down_to(0);
    while (states.change_count)
        release(take_change().state);
    preload_stop();
    states.running = false;
    states.current = NULL;
    states.observer = NULL;
}

bool natiny_state_run(NatinyWindow window, const NatinyState* first)
{
    if (states.running || app.looping)
        return log_error(__func__, "the loop is running already");
    if (!gpu_check_started(__func__) || (window && !window_get(window, __func__)))
        return false;

    states.running = true;
    states.any_started = false;
    states.window = window;
    hooks_set(HOOK_STATES, (Hooks){.shutdown = stop});

    // Outside the loop these run as if within it, so that a shutdown in one of them waits.
    bool accepted = request(CHANGE_SWITCH, first, 0, __func__);
    app.looping = true;
    make_changes();
    app.looping = false;
    if (accepted)
        natiny_backend_loop(run_frame, NULL);
    app.looping = true;
    destroy_down_to(0);
    app.looping = app.quitting = false;

    hooks_shut_down(HOOK_STATES);
    if (app.shutdown_asked)
        natiny_backend_shutdown();
    return states.any_started;
}

// ---- Questions

void state_observe(const StateObserver* observer)
{
    states.observer = observer;
}

bool state_is_running(void)
{
    return states.running;
}

void state_load(Preload wanted, const char* path)
{
    State* owner =
        states.current || !states.count ? states.current : states.stack[states.count - 1];
    if (owner)
        preload_add(&owner->files, wanted, path);
    else
        log_error(wanted.kind->function, "there is no state to load it for");
}

int natiny_state_get_count(void)
{
    return states.count;
}

const char* natiny_state_get_name(int index)
{
    return index >= 0 && index < states.count ? states.stack[index]->name : "";
}

uint32_t state_get_below(int index)
{
    return states.stack[index]->below;
}

float natiny_state_get_progress(void)
{
    return preload_get_progress();
}
