// A page is not told when a file on its server changes, so no file ever seems to.
#include "platform/watch.h"

uint64_t watch_get_version(const char* path)
{
    (void)path;
    return 1;
}
