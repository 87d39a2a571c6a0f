// The pictures that the window system shows for a game: its cursor and its windows' icons.
#include "platform/window.h"

#include "natiny/input.h"

#include <SDL3/SDL_mouse.h>

static const SDL_SystemCursor shapes[] = {
    [NATINY_INPUT_CURSOR_ARROW] = SDL_SYSTEM_CURSOR_DEFAULT,
    [NATINY_INPUT_CURSOR_TEXT] = SDL_SYSTEM_CURSOR_TEXT,
    [NATINY_INPUT_CURSOR_HAND] = SDL_SYSTEM_CURSOR_POINTER,
    [NATINY_INPUT_CURSOR_CROSSHAIR] = SDL_SYSTEM_CURSOR_CROSSHAIR,
    [NATINY_INPUT_CURSOR_WAIT] = SDL_SYSTEM_CURSOR_WAIT,
    [NATINY_INPUT_CURSOR_FORBIDDEN] = SDL_SYSTEM_CURSOR_NOT_ALLOWED,
    [NATINY_INPUT_CURSOR_MOVE] = SDL_SYSTEM_CURSOR_MOVE,
    [NATINY_INPUT_CURSOR_RESIZE_HORIZONTAL] = SDL_SYSTEM_CURSOR_EW_RESIZE,
    [NATINY_INPUT_CURSOR_RESIZE_VERTICAL] = SDL_SYSTEM_CURSOR_NS_RESIZE,
    [NATINY_INPUT_CURSOR_RESIZE_FALLING] = SDL_SYSTEM_CURSOR_NWSE_RESIZE,
    [NATINY_INPUT_CURSOR_RESIZE_RISING] = SDL_SYSTEM_CURSOR_NESW_RESIZE,
};

/// The surface borrows the pixels, and only reads them.
static SDL_Surface* wrap(PlatformPicture picture)
{
    return SDL_CreateSurfaceFrom((int)picture.width, (int)picture.height, SDL_PIXELFORMAT_RGBA32,
                                 (void*)picture.pixels, (int)picture.width * 4);
}

/// SDL destroys the last cursor when it quits, and never its default one.
static void replace_cursor(SDL_Cursor* cursor)
{
    SDL_Cursor* old = SDL_GetCursor();
    SDL_SetCursor(cursor);
    SDL_ShowCursor();
    if (old != cursor)
        SDL_DestroyCursor(old);
}

void platform_set_cursor(int shape)
{
    if (!platform_has_display())
        return;
    if (shape == NATINY_INPUT_CURSOR_HIDDEN) {
        SDL_HideCursor();
        return;
    }
    SDL_Cursor* cursor = SDL_CreateSystemCursor(shapes[shape]);
    replace_cursor(cursor ? cursor : SDL_GetDefaultCursor());
}

bool platform_set_cursor_picture(PlatformPicture picture, int hot_x, int hot_y, Error* error)
{
    if (!platform_has_display())
        return true;
    SDL_Surface* surface = wrap(picture);
    SDL_Cursor* cursor = surface ? SDL_CreateColorCursor(surface, hot_x, hot_y) : NULL;
    SDL_DestroySurface(surface);
    if (!cursor)
        return error_set(error, "the system made no cursor of it: %s", SDL_GetError());
    replace_cursor(cursor);
    return true;
}

void platform_window_set_icon(PlatformWindow* window, PlatformPicture icon)
{
    SDL_Window* native = platform_window_get_native(window);
    SDL_Surface* surface = native ? wrap(icon) : NULL;
    if (surface)
        SDL_SetWindowIcon(native, surface);
    SDL_DestroySurface(surface);
}
