// Windows in a page. One at a time is its canvas; others, and all when headless, are only records.
#include "platform/window.h"

#include "base/log.h"
#include "base/memory.h"
#include "platform/web/page.h"
#include "platform/web/script.h"

WEB_SCRIPT(window) = {WEB_SCRIPT_START,
#embed "window.js"
                      , 0};

WEB_FUNCTION(bool, page_exists, NatinyPage.exists, void);
WEB_FUNCTION(void, page_open, NatinyPage.open, uint32_t width, uint32_t height);
WEB_FUNCTION(void, page_close, NatinyPage.close, void);
WEB_FUNCTION(int, page_measure, NatinyPage.measure, float sizes[3]);
WEB_FUNCTION(void, page_set_state, NatinyPage.setState, int state);
WEB_FUNCTION(void, page_set_title, NatinyPage.setTitle, const char* title);
WEB_FUNCTION(void, page_set_icon, NatinyPage.setIcon, const void* pixels, uint32_t width,
             uint32_t height);
WEB_FUNCTION(void, page_set_size, NatinyPage.setSize, uint32_t width, uint32_t height, bool least);
WEB_FUNCTION(void, page_set_resizable, NatinyPage.setResizable, bool resizable);
WEB_FUNCTION(void, page_focus, NatinyPage.focus, void);
WEB_FUNCTION(bool, page_has_focus, document.hasFocus, void);
WEB_FUNCTION(void, page_set_text_area, NatinyEvents.setTextArea, const PlatformArea* area);
WEB_FUNCTION(void, page_set_cursor, NatinyPage.setCursor, int shape);
WEB_FUNCTION(void, page_set_cursor_picture, NatinyPage.setCursorPicture, const void* pixels,
             uint32_t width, uint32_t height, int hot_x, int hot_y);
WEB_FUNCTION(void, page_capture_mouse, NatinyPage.captureMouse, bool captured);
WEB_FUNCTION(void, page_set_orientations, NatinyPage.setOrientations, uint32_t allowed);
WEB_WAITING_FUNCTION(void, page_await_frame, NatinyPage.nextFrame, bool paced);

struct PlatformWindow {
    PlatformMetrics imagined; ///< What a window with no canvas reports.
};

static struct {
    PlatformMode mode;
    PlatformWindow* shown;
    float text_scale;
} platform = {.mode = PLATFORM_BARE, .text_scale = 1};

bool platform_start(PlatformMode mode, Error* error)
{
    if (mode != PLATFORM_BARE && !page_exists())
        return error_set(error, "there is no page to draw in; the engine cannot run in a worker");
    platform.mode = mode;
    return true;
}

void platform_stop(void)
{
    platform.mode = PLATFORM_BARE;
    platform.text_scale = 1;
}

bool platform_has_display(void)
{
    return platform.mode == PLATFORM_DISPLAY;
}

bool platform_await_frame(bool paced)
{
    page_await_frame(paced);
    return true;
}

PlatformWindow* page_get_window(void)
{
    return platform.shown;
}

PlatformWindow* platform_window_open(const char* title, uint32_t width, uint32_t height,
                                     bool opengl, Error* error)
{
    (void)opengl;
    PlatformWindow* window = memory_alloc(sizeof *window);
    if (!window) {
        error_out_of_memory(error);
        return NULL;
    }
    *window = (PlatformWindow){.imagined = {.width = width, .height = height, .scale = 1}};
    if (platform.shown) {
        log_warning("window_create", "a page shows only one window, so \"%s\" is hidden", title);
    } else if (platform_has_display()) {
        platform.shown = window;
        page_open(width, height);
        page_set_title(title);
        page_listen();
    }
    return window;
}

void platform_window_show(PlatformWindow* window)
{
    (void)window;
}

void platform_window_close(PlatformWindow* window)
{
    if (window == platform.shown) {
        page_stop_listening();
        page_close();
        platform.shown = NULL;
    }
    memory_free(window);
}

void* platform_window_get_native(const PlatformWindow* window)
{
    return window == platform.shown ? platform.shown : NULL;
}

PlatformMetrics platform_window_get_metrics(const PlatformWindow* window)
{
    if (window != platform.shown)
        return window->imagined;
    float sizes[3];
    int state = page_measure(sizes);
    return (PlatformMetrics){.width = (uint32_t)sizes[0],
                             .height = (uint32_t)sizes[1],
                             .scale = sizes[2],
                             .state = (PlatformState)state};
}

void platform_window_set_state(PlatformWindow* window, PlatformState state)
{
    window->imagined.state = state;
    if (window == platform.shown)
        page_set_state((int)state);
}

void platform_window_set_title(PlatformWindow* window, const char* title)
{
    if (window == platform.shown)
        page_set_title(title);
}

void platform_window_set_icon(PlatformWindow* window, PlatformPicture icon)
{
    if (window == platform.shown)
        page_set_icon(icon.pixels, icon.width, icon.height);
}

void platform_window_set_size(PlatformWindow* window, uint32_t width, uint32_t height)
{
    window->imagined.width = width;
    window->imagined.height = height;
    if (window == platform.shown)
        page_set_size(width, height, false);
}

void platform_window_set_minimum_size(PlatformWindow* window, uint32_t width, uint32_t height)
{
    window->imagined.width = MAX(window->imagined.width, width);
    window->imagined.height = MAX(window->imagined.height, height);
    if (window == platform.shown)
        page_set_size(width, height, true);
}

void platform_window_set_resizable(PlatformWindow* window, bool resizable)
{
    if (window == platform.shown)
        page_set_resizable(resizable);
}

void platform_window_set_position(PlatformWindow* window, int x, int y)
{
    window->imagined.x = x;
    window->imagined.y = y;
}

void platform_window_focus(PlatformWindow* window)
{
    if (window == platform.shown)
        page_focus();
}

bool platform_window_has_focus(const PlatformWindow* window)
{
    return !platform_has_display() || (window == platform.shown && page_has_focus());
}

void platform_window_set_text_area(PlatformWindow* window, const PlatformArea* area)
{
    if (window == platform.shown)
        page_set_text_area(area);
}

bool platform_shows_point(int x, int y)
{
    (void)x, (void)y;
    return true;
}

void platform_set_cursor(int shape)
{
    if (platform_has_display())
        page_set_cursor(shape);
}

bool platform_set_cursor_picture(PlatformPicture picture, int hot_x, int hot_y, Error* error)
{
    (void)error;
    if (platform_has_display())
        page_set_cursor_picture(picture.pixels, picture.width, picture.height, hot_x, hot_y);
    return true;
}

void platform_window_capture_mouse(PlatformWindow* window, bool captured)
{
    if (window == platform.shown)
        page_capture_mouse(captured);
}

void platform_set_orientations(uint32_t allowed)
{
    if (platform_has_display())
        page_set_orientations(allowed);
}

float platform_get_text_scale(void)
{
    return platform.text_scale;
}

void platform_set_text_scale(float scale)
{
    platform.text_scale = scale;
}
