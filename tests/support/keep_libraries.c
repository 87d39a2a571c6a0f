// Linked into sanitised programs. A driver that was unloaded would leave what its globals held
// looking like a leak, with no name to tell it by, so none is ever unloaded.
#include <dlfcn.h>

int dlclose(void* handle)
{
    (void)handle;
    return 0;
}
