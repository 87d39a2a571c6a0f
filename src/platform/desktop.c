// The clipboard, the locale and links, on SDL.
#include "platform/desktop.h"

#include <SDL3/SDL_clipboard.h>
#include <SDL3/SDL_locale.h>
#include <SDL3/SDL_misc.h>

void desktop_read_clipboard(Buffer* text)
{
    char* copy = SDL_GetClipboardText();
    if (copy)
        buffer_print(text, copy);
    SDL_free(copy);
}

bool desktop_write_clipboard(const char* text, Error* error)
{
    return SDL_SetClipboardText(text) ||
           error_set(error, "the clipboard did not take it: %s", SDL_GetError());
}

void desktop_read_locale(Buffer* tag)
{
    SDL_Locale** locales = SDL_GetPreferredLocales(NULL);
    const SDL_Locale* first = locales ? locales[0] : NULL;
    // "C" and "POSIX" say that the user has chosen no language.
    if (first && SDL_islower(first->language[0])) {
        buffer_print(tag, first->language);
        if (first->country)
            buffer_printf(tag, "-%s", first->country);
    }
    SDL_free((void*)locales);
}

bool desktop_open_url(const char* url, Error* error)
{
    return SDL_OpenURL(url) || error_set(error, "\"%s\" was not opened: %s", url, SDL_GetError());
}
