// SDL 3.2.10 asks for the window manager's frame around a window, and then where that frame is. If
// the frame went in between, as it may when a window is hidden, Xlib's own handler calls exit.
#include "platform/x11.h"

#include <SDL3/SDL.h>

enum { BAD_WINDOW = 3 };

/// How Xlib's XErrorEvent starts. Xlib is opened at run time, and most systems lack its headers.
typedef struct {
    int type;
    void* display;
    unsigned long resource, serial;
    unsigned char code;
} XError;

typedef int (*XHandler)(void* display, XError* error);

static struct {
    SDL_SharedObject* library;
    XHandler (*set_handler)(XHandler handler);
    XHandler former;
} x11;

static int handle_error(void* display, XError* error)
{
    return error->code == BAD_WINDOW || !x11.former ? 0 : x11.former(display, error);
}

void x11_start(void)
{
    if (x11.library || SDL_strcmp(SDL_GetCurrentVideoDriver(), "x11") != 0)
        return;
    x11.library = SDL_LoadObject("libX11.so.6");
    if (x11.library)
        x11.set_handler = (XHandler(*)(XHandler))SDL_LoadFunction(x11.library, "XSetErrorHandler");
    if (x11.set_handler)
        x11.former = x11.set_handler(handle_error);
}

void x11_stop(void)
{
    if (x11.set_handler)
        x11.set_handler(x11.former);
    SDL_UnloadObject(x11.library);
    SDL_zero(x11);
}
