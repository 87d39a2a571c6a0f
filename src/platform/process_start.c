// Outside Windows, a process starts as the player wants it.
#include "platform/process.h"

// NOLINTNEXTLINE(readability-non-const-parameter): Windows changes it.
void process_start(int* count, char*** words)
{
    (void)count;
    (void)words;
}
