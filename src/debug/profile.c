// The profiler's clocks and totals.
#include "debug/profile.h"

#include "base/hooks.h"
#include "debug/history.h"
#include "natiny/debug.h"
#include "platform/clock.h"

#include <string.h>

enum { DEEPEST_ZONES = 64, NO_ENTRY = PROFILE_MOST_NAMES };

/// How much of a smoothed time is the latest frame's. It settles within about half a second.
static const double smoothing = 0.1;

/// A stretch of time that has begun.
typedef struct {
    uint32_t entry;
    double start; ///< 0 if nothing was measuring then.
} Open;

static struct {
    unsigned users;
    ProfileEntry entries[PROFILE_MOST_NAMES];
    uint32_t entry_count;
    Open frame, phase, zones[DEEPEST_ZONES];
    uint32_t depth; ///< Those that were too deep count too.
    float frames[PROFILE_FRAMES];
    uint64_t frame_count;
    uint32_t begun; ///< In this frame.
} profile;

static const char* const slot_names[HOOK_COUNT] = {
    [HOOK_RESOURCES] = "loads",     [HOOK_PHYSICS] = "physics", [HOOK_ANIMATION] = "animation",
    [HOOK_AUDIO] = "audio",         [HOOK_GAMEPADS] = "input",  [HOOK_ACTIONS] = "input",
    [HOOK_PARTICLES] = "particles", [HOOK_TWEENS] = "tweens",   [HOOK_UI] = "ui",
    [HOOK_STATES] = "states",       [HOOK_RELOAD] = "reload",   [HOOK_DEBUG] = "overlay",
};

static uint32_t find_entry(const char* name, bool is_zone)
{
    ProfileEntry wanted = {.is_zone = is_zone};
    history_copy_whole(wanted.name, sizeof wanted.name, name, strlen(name));
    for (uint32_t i = 0; i < profile.entry_count; i++)
        if (profile.entries[i].is_zone == is_zone &&
            strcmp(profile.entries[i].name, wanted.name) == 0)
            return i;
    if (profile.entry_count == PROFILE_MOST_NAMES) {
        log_warning("natiny_debug_zone_begin", "only the first %d names are timed",
                    PROFILE_MOST_NAMES);
        return NO_ENTRY;
    }
    profile.entries[profile.entry_count] = wanted;
    return profile.entry_count++;
}

static Open begin(const char* name, bool is_zone, double now)
{
    uint32_t index = find_entry(name, is_zone);
    if (index != NO_ENTRY && profile.entries[index].calls_now == 0) {
        profile.entries[index].order = profile.begun++;
        profile.entries[index].depth = is_zone ? profile.depth - 1 : 0;
    }
    return (Open){index, now};
}

static void finish(Open* open, double now)
{
    if (open->start > 0 && open->entry != NO_ENTRY) {
        ProfileEntry* entry = &profile.entries[open->entry];
        entry->seconds_now += now - open->start;
        entry->calls_now++;
        if (profile.users & PROFILE_FOR_TRACE)
            trace_add(open->entry, open->start, now);
    }
    open->start = 0;
}

static void turn_frame(double now)
{
    if (profile.frame.start > 0)
        profile.frames[profile.frame_count++ % PROFILE_FRAMES] = (float)(now - profile.frame.start);
    finish(&profile.frame, now);
    profile.begun = 0;
    profile.frame = begin("frame", false, now);

    for (uint32_t i = 0; i < profile.entry_count; i++) {
        ProfileEntry* entry = &profile.entries[i];
        entry->seconds +=
            (entry->seconds_now - entry->seconds) * (entry->last_frame ? smoothing : 1);
        entry->calls = entry->calls_now;
        if (entry->calls)
            entry->last_frame = profile.frame_count;
        entry->seconds_now = entry->calls_now = 0;
    }
}

static void enter_phase(const char* phase, HookSlot slot)
{
    double now = clock_now();
    finish(&profile.phase, now);
    if (phase && strcmp(phase, "input") == 0)
        turn_frame(now);
    if (!phase)
        phase = slot_names[slot] ? slot_names[slot] : "other";
    profile.phase = begin(phase, false, now);
}

void profile_set_user(ProfileUser user, bool measuring)
{
    profile.users = measuring ? profile.users | user : profile.users & ~(unsigned)user;
    hooks_set_profiler(profile.users ? enter_phase : NULL);
    if (!profile.users)
        profile.frame.start = profile.phase.start = 0;
}

bool profile_has_user(ProfileUser user)
{
    return profile.users & user;
}

static bool precedes(const ProfileEntry* a, const ProfileEntry* b)
{
    return a->order != b->order ? a->order < b->order : a < b;
}

const ProfileEntry* profile_next(const ProfileEntry* after)
{
    const ProfileEntry* next = NULL;
    for (uint32_t i = 0; i < profile.entry_count; i++) {
        const ProfileEntry* entry = &profile.entries[i];
        bool recent = entry->last_frame && entry->last_frame + PROFILE_FRAMES > profile.frame_count;
        if (recent && (!after || precedes(after, entry)) && (!next || precedes(entry, next)))
            next = entry;
    }
    return next;
}

const ProfileEntry* profile_get_entry(uint32_t index)
{
    return &profile.entries[index];
}

float profile_get_frame(size_t age)
{
    bool known = age < MIN(profile.frame_count, PROFILE_FRAMES);
    return known ? profile.frames[(profile.frame_count - 1 - age) % PROFILE_FRAMES] : 0;
}

// ---- Zones

void profile_drop_zones(void)
{
    profile.depth = 0;
}

void natiny_debug_zone_begin(const char* name)
{
    uint32_t depth = profile.depth++;
    if (depth >= DEEPEST_ZONES) {
        log_error(__func__, "zones nest at most %d deep; is a natiny_debug_zone_end missing?",
                  DEEPEST_ZONES);
        return;
    }
    profile.zones[depth].start = 0;
    if (!name) {
        log_error(__func__, "the name is NULL");
    } else if (profile.users) {
        profile.zones[depth] = begin(name, true, clock_now());
    }
}

void natiny_debug_zone_end(void)
{
    if (profile.depth == 0)
        log_error(__func__, "no zone is open");
    else if (--profile.depth < DEEPEST_ZONES && profile.users)
        finish(&profile.zones[profile.depth], clock_now());
}
