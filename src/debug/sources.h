// The files that a game has read, and the objects that it made of them.
#pragma once

#include "base/pool.h"
#include "natiny/reload.h"

typedef struct Source Source;

struct Source {
    Source* next; ///< The one that was first read after it.
    Source* same_hash;
    char* place;      ///< The real file; NULL until it is watched.
    uint64_t version; ///< Of what the game has.
    uint64_t sighted; ///< The version at the latest look.
    bool changed;     ///< Whether it is to be reloaded now.
    bool is_script;
    char* fault; ///< Why the latest save could not be used, or NULL.
    natiny_reload_fn fn;
    void* userdata;
    char path[]; ///< As the game spells it.
};

typedef ARRAY(Source*) Sources;

typedef struct {
    Handle object;
    Source* source;
    Sources parts; ///< The other files that it needs.
} Origin;

/// Starts noting what is read and made, unless that was done.
void sources_start(void);

/// Forgets every file and object. The noting goes on.
void sources_clear(void);

/// Returns a path's entry, making it if need be; or NULL if memory ran out.
Source* sources_add(const char* path);

/// Returns the first entry, whose `next` leads to the rest.
Source* sources_first(void);

/// Has each file's version taken as it is read, and takes those that are missing now.
void sources_set_watched(bool watched);

/// Looks at every file, sets `changed` on those that have settled on a new version, and tells
/// whether there are any. It returns false at once if the last look was only a moment ago.
bool sources_look(void);

/// Returns what an object was made from, or NULL. It lasts until another object is made.
Origin* sources_find_origin(Handle object);

/// Adds the parts that were read since the latest whole file to an object's origin.
void sources_add_parts(Origin* origin);
