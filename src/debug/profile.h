// Times frames, the engine's phases and the game's zones, while something wants to know.
#pragma once

#include "base/base.h"

enum { PROFILE_FRAMES = 240, PROFILE_MOST_NAMES = 512 };

typedef enum { PROFILE_FOR_OVERLAY = 1, PROFILE_FOR_TRACE = 2 } ProfileUser;

/// Everything that was timed under one name.
typedef struct {
    char name[48];
    bool is_zone;
    uint32_t order;      ///< How many stretches had begun in its frame before its first.
    uint32_t depth;      ///< How many zones it was last within.
    uint32_t calls;      ///< In the latest frame.
    double seconds;      ///< In a frame, smoothed.
    uint64_t last_frame; ///< The latest that it was in.
    uint32_t calls_now;  ///< In this frame so far.
    double seconds_now;
} ProfileEntry;

/// It measures while it has any user.
void profile_set_user(ProfileUser user, bool measuring);

bool profile_has_user(ProfileUser user);

/// Steps through the entries that recent frames had, in the order in which they begin in a frame.
/// NULL comes before the first and after the last.
const ProfileEntry* profile_next(const ProfileEntry* after);

const ProfileEntry* profile_get_entry(uint32_t index);

/// Returns how many seconds a frame took, counting back from 0 for the latest; or 0 if unknown.
float profile_get_frame(size_t age);

/// Forgets the zones that are open, for a game that starts over.
void profile_drop_zones(void);

/// Keeps one stretch of time for the trace (trace.c). Times are by the platform's clock.
void trace_add(uint32_t entry, double start, double end);

/// Starts tracing afresh (trace.c).
void trace_start(void);

/// Stops tracing, and frees what was recorded (trace.c).
void trace_discard(void);
