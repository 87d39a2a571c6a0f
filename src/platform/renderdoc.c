// Finds RenderDoc in the process, as its "In-application API" page describes. It is never loaded.
#include "platform/renderdoc.h"

#include <string.h>

#if defined(_WIN32)
#include <windows.h>
#elif defined(__linux__)
#include <dlfcn.h>
#endif

/// The start of RenderDoc's table of functions, which later versions only add to.
typedef struct {
    void (*unused[15])(void);
    void (*trigger_capture)(void);
} Functions;

typedef int (*GetFunctions)(int version, void** functions);

static GetFunctions find_entry(void)
{
    GetFunctions entry = NULL;
#if defined(_WIN32)
    HMODULE library = GetModuleHandleA("renderdoc.dll");
    FARPROC symbol = library ? GetProcAddress(library, "RENDERDOC_GetAPI") : NULL;
    memcpy((void*)&entry, (const void*)&symbol, sizeof entry);
#elif defined(__linux__)
    void* library = dlopen("librenderdoc.so", RTLD_NOW | RTLD_NOLOAD);
    void* symbol = library ? dlsym(library, "RENDERDOC_GetAPI") : NULL;
    memcpy((void*)&entry, (const void*)&symbol, sizeof entry);
#endif
    return entry;
}

static const Functions* find_functions(void)
{
    const int version_1_0_0 = 10000;
    GetFunctions entry = find_entry();
    void* functions = NULL;
    return entry && entry(version_1_0_0, &functions) ? functions : NULL;
}

bool renderdoc_is_attached(void)
{
    return find_functions() != NULL;
}

bool renderdoc_capture(void)
{
    const Functions* functions = find_functions();
    if (functions)
        functions->trigger_capture();
    return functions != NULL;
}
