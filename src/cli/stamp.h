// The mark that `natiny ship` puts in a copy of the player, which makes it one game's program.
#pragma once

#include "base/buffer.h"
#include "base/error.h"

enum { STAMP_LONGEST_PASSPHRASE = 255 }; ///< In bytes.

typedef struct {
    bool shipped;
    char passphrase[STAMP_LONGEST_PASSPHRASE + 1]; ///< Empty for none.
} Stamp;

/// Returns the running program's stamp.
Stamp stamp_read(void);

/// Stamps the bytes of a player of this version, for any platform. `passphrase` may be NULL.
bool stamp_write(Buffer* player, const char* passphrase, Error* error);
