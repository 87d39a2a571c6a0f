// Stands in for libsodium's core.c, whose sodium_init would link algorithms that we never use.
#include "core.h"
#include "private/implementations.h"
#include "runtime.h"

#include <stdlib.h>

/// The first call must end before another thread uses the library.
int sodium_init(void)
{
    static int started;
    if (started)
        return 1;
    _sodium_runtime_get_cpu_features();
    _crypto_generichash_blake2b_pick_best_implementation();
    _crypto_onetimeauth_poly1305_pick_best_implementation();
    _crypto_pwhash_argon2_pick_best_implementation();
    _crypto_stream_chacha20_pick_best_implementation();
    started = 1;
    return 0;
}

void sodium_misuse(void)
{
    abort();
}
