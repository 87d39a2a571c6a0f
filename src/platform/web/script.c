// Prepares the WebAssembly instance for the engine.
#include "platform/web/script.h"

#include <emscripten/stack.h>

#include <stdlib.h>

WEB_SCRIPT(shared) = {WEB_SCRIPT_START,
#embed "script.js"
                      , 0};

WEB_FUNCTION(void, page_start, NatinyWeb.start, void);

_Static_assert(sizeof(Error) == 1024, "NatinyWeb.fail fills one");

/// Emscripten gives 64 KiB unless told otherwise, and an overflow would go unnoticed.
enum { STACK_BYTES = 2 << 20 };

void set_stack_pointer(void* top) __asm__("_emscripten_stack_restore");

/// It keeps nothing on the stack, so no epilogue puts the old one back.
__attribute__((constructor)) void web_start(void)
{
    page_start();
    if (emscripten_stack_get_base() - emscripten_stack_get_end() >= STACK_BYTES)
        return;
    char* stack = aligned_alloc(16, STACK_BYTES);
    if (stack)
        set_stack_pointer(stack + STACK_BYTES);
}

void web_append_text(Buffer* buffer, size_t (*write)(char* text, size_t room))
{
    size_t size = write(NULL, 0);
    char* text = buffer_extend(buffer, size);
    if (text)
        write(text, size + 1);
}
