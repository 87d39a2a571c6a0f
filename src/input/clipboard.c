// The clipboard's text. With no display, and in a replay, the user's own is left alone.
#include "input/input.h"

#include "base/log.h"
#include "natiny/input.h"
#include "platform/desktop.h"
#include "platform/journal.h"

static bool uses_desktop(void)
{
    return platform_has_display() && !journal_is_replaying();
}

const char* natiny_input_get_clipboard(void)
{
    if (!gpu_check_started(__func__))
        return "";
    Buffer* text = keyboard_get_clipboard();
    if (uses_desktop()) {
        buffer_clear(text);
        desktop_read_clipboard(text);
    }
    journal_observe_bytes(NOTE_CLIPBOARD, text);
    if (text->failed)
        log_error(__func__, "out of memory");
    return buffer_text(text);
}

bool natiny_input_set_clipboard(const char* text)
{
    if (!gpu_check_started(__func__))
        return false;
    if (!text)
        return log_error(__func__, "the text is NULL");

    Error error = {"the clipboard did not take it when this run was recorded"};
    bool written = !uses_desktop() || desktop_write_clipboard(text, &error);
    if (!journal_observe_success(NOTE_OUTCOME, written))
        return log_error(__func__, "%s", error.message);
    if (uses_desktop())
        return true;

    Buffer copy = {0}; // The text may be the old one.
    buffer_print(&copy, text);
    if (copy.failed)
        return log_error(__func__, "out of memory");
    buffer_free(keyboard_get_clipboard());
    *keyboard_get_clipboard() = copy;
    return true;
}
