// Typed members of JSON objects. A member of the wrong type or range fails the task and gives the
// fallback. One that is null counts as absent, and so do all the members of an absent object.
#pragma once

#include "gltf/task.h"

typedef struct yyjson_val Json;

/// The items of an array that have not been visited yet.
typedef struct {
    Json* next;
    uint32_t count;
    uint32_t visited;
} JsonList;

/// Returns a member of any type, or NULL.
Json* json_member(Json* object, const char* key);

size_t json_member_count(Json* object);

/// Fails unless the member is present.
bool json_require(GltfTask* task, Json* object, const char* key);

Json* json_object(GltfTask* task, Json* object, const char* key);

/// Returns the object that an extension has added to `object`, or NULL.
Json* json_extension(GltfTask* task, Json* object, const char* name);

/// An absent array is empty.
JsonList json_list(GltfTask* task, Json* object, const char* key);

/// Returns the next item, or NULL after the last one or after any failure.
Json* json_next(GltfTask* task, JsonList* list);

/// Like json_next, for a list of objects.
Json* json_next_object(GltfTask* task, JsonList* list);

bool json_flag(GltfTask* task, Json* object, const char* key);

float json_number(GltfTask* task, Json* object, const char* key, float fallback);

/// Reads an array of exactly `count` numbers. Returns false, and leaves them, if it is absent.
bool json_numbers(GltfTask* task, Json* object, const char* key, float* numbers, uint32_t count);

/// Reads a whole number under GLTF_NONE.
uint32_t json_whole(GltfTask* task, Json* object, const char* key, uint32_t fallback);

/// Reads a place in a list of `count` items. The fallback is GLTF_NONE.
uint32_t json_index(GltfTask* task, Json* object, const char* key, uint32_t count);

/// Like json_index, for a member that must be present.
uint32_t json_required_index(GltfTask* task, Json* object, const char* key, uint32_t count);

/// Like json_required_index, for an item of the array `key`.
uint32_t json_as_index(GltfTask* task, Json* value, const char* key, uint32_t count);

/// Returns a string that lasts as long as the JSON, or NULL.
const char* json_string(GltfTask* task, Json* object, const char* key);

/// Returns a string value, or "" for any other.
const char* json_as_string(Json* value);

/// Returns a copy of the object's name that lasts as long as the model.
const char* json_name(GltfTask* task, Json* object);

/// Returns the place of a string in `choices`, which end with NULL. The fallback is 0.
uint32_t json_choice(GltfTask* task, Json* object, const char* key, const char* const* choices);

/// Parses text into memory that belongs to `owner`. Returns its root, or NULL with `owner` failed.
Json* json_parse(GltfTask* owner, const uint8_t* text, size_t size);
