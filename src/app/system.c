// The locale, and opening links.
#include "natiny/system.h"

#include "base/log.h"
#include "platform/desktop.h"
#include "platform/journal.h"
#include "platform/settings.h"

#include <stdio.h>
#include <string.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

const char* natiny_system_get_locale(void)
{
    static char locale[36];
    Buffer tag = {0};
    desktop_read_locale(&tag);
    journal_observe_bytes(NOTE_LOCALE, &tag);
    snprintf(locale, sizeof locale, "%s", tag.size > 0 ? tag.data : "en");
    buffer_free(&tag);
    return locale;
}

/// By RFC 3986, section 3.1. A single letter is a Windows drive, and its path could be a program.
static bool is_url(const char* url)
{
    for (const char* c = url; *c; c++)
        if ((uint8_t)*c < ' ')
            return false;
    size_t scheme = strspn(url, LETTERS "0123456789+-.");
    return strspn(url, LETTERS) > 0 && scheme > 1 && url[scheme] == ':';
}

bool natiny_system_open_url(const char* url)
{
    if (!url)
        return log_error(__func__, "the URL is NULL");
    if (!is_url(url))
        return log_error(__func__,
                         "\"%.*s\" is not a URL, which is one line and starts with a scheme",
                         (int)strcspn(url, "\r\n"), url);

    Settings settings;
    settings_read(&settings, &(Error){0}); // A bad variable is for backend_init to report.
    Error error = {"the URL was not opened when this run was recorded"};
    bool opened = settings.headless || journal_is_replaying() || desktop_open_url(url, &error);
    return journal_observe_success(NOTE_OUTCOME, opened) ||
           log_error(__func__, "%s", error.message);
}
