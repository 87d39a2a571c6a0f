// What the rest of the engine needs of saves.
#pragma once

#include "base/buffer.h"
#include "base/error.h"

typedef enum { SAVE_BYTES, SAVE_LUA_VALUE } SaveKind;

typedef struct {
    Buffer file; ///< The caller frees it, even after a failure.
    bool missing;
    SaveKind kind;
    const uint8_t* contents;
    size_t size;
} Save;

bool save_check_name(const char* name, Error* error);

bool save_write(const char* name, SaveKind kind, const void* contents, size_t size, Error* error);

/// Fills a zeroed `save`.
bool save_read(const char* name, Save* save, Error* error);
