// The player in a page. It has no tools or options: the page sets the environment, and may name a
// game and its arguments.
#include "cli/cli.h"

#include "cli/stamp.h"

#include <stdlib.h>

int main(int argc, char** argv)
{
    Stamp stamp = stamp_read();
    bool named = argc > 1 && !stamp.shipped;
    CommandLine line = {.words = argv, .count = argc, .next = 1 + named};
    // Once main has been suspended, Emscripten pays no heed to what it returns.
    exit(cli_play(&line, named ? argv[1] : NULL, *stamp.passphrase ? stamp.passphrase : NULL));
}
