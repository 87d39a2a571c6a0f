// Linked into sanitised programs, so that LeakSanitizer can cope with the graphics drivers.
#include <dlfcn.h>

/// A driver that was unloaded would leave what its globals held looking like a leak, with no name
/// to tell it by, so none is ever unloaded.
int dlclose(void* handle)
{
    (void)handle;
    return 0;
}

// NOLINTBEGIN(bugprone-reserved-identifier)
__attribute__((visibility("default"))) const char* __asan_default_options(void);

/// GCC 12's runtime misreads a library's thread-local block if it lies 16 bytes into a page, and
/// then crashes at exit: https://github.com/google/sanitizers/issues/1322
const char* __asan_default_options(void)
{
    return "intercept_tls_get_addr=0";
}
// NOLINTEND(bugprone-reserved-identifier)
