// The stamp is an array in the player's own data, found by its label. Unlike bytes added to the end
// of the file, it is there in every executable format and outlasts `strip`.
#include "cli/stamp.h"

#include "natiny.h"

#include <string.h>

#define LABEL "\x7fnatiny stamp " NATINY_VERSION

enum {
    SHIPPED = sizeof LABEL, ///< The offset of the byte that is 1 in a shipped game.
    PASSPHRASE,
    STAMP_SIZE = PASSPHRASE + STAMP_LONGEST_PASSPHRASE,
};

#define FOUR_TIMES(text) text text text text

/// Volatile, because the compiler would otherwise use the values that it sees here. The passphrase
/// starts as dots, because a WebAssembly file leaves out long runs of zeros.
static const volatile char stamp[] = LABEL "\0\0" FOUR_TIMES(FOUR_TIMES(FOUR_TIMES("....")));
_Static_assert(sizeof stamp >= STAMP_SIZE, "there is room for the longest passphrase");

/// Keeps the passphrase out of what `strings` prints, and no more than that.
static char mask(char byte, size_t index)
{
    return (char)((uint8_t)byte ^ (uint8_t)(hash_bytes(&(uint8_t){(uint8_t)index}, 1) | 0x80));
}

Stamp stamp_read(void)
{
    Stamp read = {.shipped = stamp[SHIPPED]};
    for (size_t i = 0; read.shipped && i < STAMP_LONGEST_PASSPHRASE; i++)
        read.passphrase[i] = mask(stamp[PASSPHRASE + i], i);
    return read;
}

/// Compares with the stamp itself, since a second copy of the label would be found too.
static bool is_stamp(const char* bytes)
{
    for (size_t i = 0; i < SHIPPED; i++)
        if (bytes[i] != stamp[i])
            return false;
    return true;
}

bool stamp_write(Buffer* player, const char* passphrase, Error* error)
{
    size_t length = passphrase ? strlen(passphrase) : 0;
    if (length > STAMP_LONGEST_PASSPHRASE)
        return error_set(error, "the passphrase is over %d bytes", STAMP_LONGEST_PASSPHRASE);

    bool found = false;
    for (size_t at = 0; at + STAMP_SIZE <= player->size; at++) {
        char* bytes = player->data + at;
        if (!is_stamp(bytes))
            continue;
        bytes[SHIPPED] = 1;
        for (size_t i = 0; i < STAMP_LONGEST_PASSPHRASE; i++)
            bytes[PASSPHRASE + i] = mask(i < length ? passphrase[i] : '\0', i);
        found = true;
    }
    return found || error_set(error, "the player is not that of Natiny " NATINY_VERSION);
}
