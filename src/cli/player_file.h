// Finds the player that a game is shipped with: this program, or the one in a Lua bundle.
#pragma once

#include "base/buffer.h"
#include "base/error.h"

typedef struct {
    Buffer program;
    Buffer notices;
    const char* suffix; ///< Of a program's name on its platform, such as ".exe".
} PlayerFile;

/// Fills a zeroed PlayerFile. `platform` is a name such as "linux-arm64", the path of an unzipped
/// bundle, or NULL for this program. Call player_file_free afterwards, even after a failure.
bool player_file_read(PlayerFile* player, const char* platform, Error* error);

void player_file_free(PlayerFile* player);
