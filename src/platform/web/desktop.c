// The clipboard, the language and links, in a page.
#include "platform/desktop.h"

#include "platform/web/script.h"

WEB_SCRIPT(desktop) = {WEB_SCRIPT_START,
#embed "desktop.js"
                       , 0};

WEB_FUNCTION(size_t, page_read_clipboard, NatinyDesktop.readClipboard, char* text, size_t room);
WEB_FUNCTION(void, page_write_clipboard, NatinyDesktop.writeClipboard, const char* text);
WEB_FUNCTION(size_t, page_read_locale, NatinyDesktop.readLocale, char* text, size_t room);
WEB_FUNCTION(bool, page_open_url, NatinyDesktop.openUrl, const char* url, Error* error);

void desktop_read_clipboard(Buffer* text)
{
    web_append_text(text, page_read_clipboard);
}

bool desktop_write_clipboard(const char* text, Error* error)
{
    (void)error;
    page_write_clipboard(text);
    return true;
}

void desktop_read_locale(Buffer* tag)
{
    web_append_text(tag, page_read_locale);
}

bool desktop_open_url(const char* url, Error* error)
{
    return page_open_url(url, error) ||
           error_set(error, "\"%s\" was not opened: %s", url, error->message);
}
