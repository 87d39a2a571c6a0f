// Files that are read and decoded on workers, and made into objects on the main thread.
#pragma once

#include "base/pool.h"
#include "resource/loader.h"

typedef struct Preload Preload;

typedef struct {
    const char* function; ///< The public one, for messages.

    /// Runs on a worker, and sets `decoded` and `weight`. It may be NULL.
    bool (*decode)(Preload* preload, Request* request);

    /// Returns the object, or logs why not and returns 0.
    Handle (*make)(Preload* preload, Request* request);

    /// Frees `decoded`, which is not NULL.
    void (*discard)(void* decoded);

    void (*destroy)(Handle object);
} PreloadKind;

/// Where an object's handle is to be put.
typedef struct {
    void (*assign)(void* place, Handle object);
    void* place;
} PreloadTarget;

/// The files of one owner. A zeroed group is empty; it must not move while it has any.
typedef struct {
    Preload* newest;
    size_t waiting;    ///< How many are on their way.
    size_t unassigned; ///< How many have arrived or failed since the last preload_assign.
    bool failed;
    Error error; ///< Why the first one failed.
} PreloadGroup;

struct Preload {
    const PreloadKind* kind;
    PreloadTarget target;
    float size;          ///< Of a font.
    PreloadGroup* group; ///< NULL once its owner has gone.
    Preload* older;      ///< In its group.
    Preload* later;      ///< In the queue.
    bool queued;
    void* decoded;
    size_t weight; ///< The bytes that the main thread has to go through.
    Handle object;
};

/// Queues a file for what the first three members of `wanted` describe. A failure is logged, and
/// fails the group.
void preload_add(PreloadGroup* group, Preload wanted, const char* path);

/// Makes the objects whose files are ready, or as many as a frame has time for.
void preload_update(void);

float preload_get_progress(void);

/// Hands the objects that have been made to their targets.
void preload_assign(PreloadGroup* group);

/// Destroys a group's objects, and lets go of the files that are on their way.
void preload_release(PreloadGroup* group);

/// Stops the workers. Every group must have been released.
void preload_stop(void);

// The kinds (preload_kinds.c). They stand apart so that only a game that loads links decoders.
extern const PreloadKind preload_texture, preload_mesh, preload_clip, preload_shader, preload_font,
    preload_resource;
