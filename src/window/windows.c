// The set of windows: their lifetimes, presenting them at the display's pace, and the screenshot.
#include "window/window.h"

#include "base/log.h"
#include "platform/clock.h"
#include "platform/file.h"
#include "platform/journal.h"
#include "window/spares.h"

#include <string.h>

/// The refresh rate assumed when no monitor reports one, in hertz.
static const double usual_refresh_rate = 60;

/// Where presenting does not wait (a hidden window, a virtual display, no window), frames are still
/// spaced by this share of a refresh. It is under 1 so as never to be what makes a frame miss
/// vsync.
static const double least_frame_share = 0.9;

static Pool pool = {.kind = HANDLE_WINDOW};

static struct {
    ARRAY(Window*) all; ///< Oldest first, with those that are closed but not yet released.
    ARRAY(GpuPresent) presents;
    bool started;
    uint32_t opened; ///< How many ever were.
    bool in_frame;
    bool paced;
    bool hurried; ///< Whether nobody is watching, and the clock does not count.
    double least_frame_time;
    double last_present;
    char* screenshot_path;
    Window* pictured; ///< The first window, until it is released.
    bool screenshot_saved;
} windows;

void windows_start(const Settings* settings)
{
    windows.started = true;
    windows.hurried = settings->headless && (settings->fixed_dt > 0 || settings->replay);
    windows.paced = settings->vsync && !settings->headless;
    if (settings->screenshot)
        windows.screenshot_path = memory_copy(settings->screenshot, strlen(settings->screenshot));
    if (settings->screenshot && !windows.screenshot_path)
        log_error("backend_init", "out of memory, so there will be no screenshot");
}

bool windows_started(void)
{
    return windows.started;
}

Window* window_get(Handle handle, const char* function)
{
    return pool_get(&pool, handle, function, 1);
}

Window* windows_find(Handle handle)
{
    return pool_find(&pool, handle);
}

Window* windows_next(size_t* index)
{
    return pool_next(&pool, index);
}

Window* windows_find_platform(const PlatformWindow* platform)
{
    POOL_EACH (Window, window, &pool)
        if (window->platform == platform)
            return window;
    return NULL;
}

Window* windows_find_focused(void)
{
    Window* found = NULL;
    for (size_t i = 0; i < windows.all.count; i++) {
        Window* window = windows.all.items[i];
        if (windows_find(window->handle) && (!found || (window->focused && !found->focused)))
            found = window;
    }
    return found;
}

bool windows_all_closed(void)
{
    return windows.opened > 0 && pool.live == 0;
}

static void set_metrics(Window* window, PlatformMetrics new)
{
    PlatformMetrics old = window->metrics;
    window->metrics = new;
    window->resized |= new.width != old.width || new.height != old.height || new.scale != old.scale;
    // The size of a new state may come a little before the state does, so this lags behind.
    if (old.state == PLATFORM_NORMAL && new.state == PLATFORM_NORMAL)
        window->normal = old;
}

static void refresh(bool frame_starts)
{
    float text_scale = 0;
    POOL_EACH (Window, window, &pool) {
        if (!windows.in_frame && !window->binds)
            set_metrics(window,
                        frame_starts ? window_follow_metrics(window) : window_read_metrics(window));
        text_scale = MAX(text_scale, window_get_canvas_unit(window));
    }
    platform_set_text_scale(text_scale > 0 ? text_scale : 1);
}

void windows_refresh(void)
{
    refresh(false);
}

void windows_follow(void)
{
    refresh(true);
}

// ---- The screenshot

static bool write_screenshot(const Window* window, Error* error)
{
    Image image;
    if (!gpu_texture_read(window->cover ? window->cover : window->canvas.color, &image, error))
        return false;
    for (size_t alpha = 3; alpha < image_size(&image); alpha += 4) // As on the screen.
        ((uint8_t*)image.pixels)[alpha] = 255;

    Buffer png = {0};
    bool written = image_encode_png(&image, &png, error) &&
                   file_write(windows.screenshot_path, png.data, png.size, error);
    buffer_free(&png);
    image_free(&image);
    return written;
}

void windows_save_screenshot(void)
{
    Error error;
    if (!windows.screenshot_path)
        return;
    if (windows.opened == 0)
        log_error("NATINY_SCREENSHOT", "there is no window to take a picture of");
    else if (windows.pictured && !write_screenshot(windows.pictured, &error))
        log_error("NATINY_SCREENSHOT", "%s", error.message);
    windows.screenshot_saved = windows.opened > 0;
}

// ---- Opening and closing

static void release(Window* window)
{
    if (window == windows.pictured) {
        if (!windows.screenshot_saved)
            windows_save_screenshot();
        windows.pictured = NULL;
    }
    if (window->farewell)
        window->farewell(window);
    pool_remove(&pool, window->handle);
    canvas_free(&window->canvas);
    if (window->platform)
        gpu_window_close(window->platform);
    memory_free(window->title);
    memory_free(window->save_name);
    memory_free(window);
}

static void release_closed(void)
{
    size_t kept = 0;
    for (size_t i = 0; i < windows.all.count; i++) {
        Window* window = windows.all.items[i];
        if (windows_find(window->handle) || window->binds)
            windows.all.items[kept++] = window;
        else
            release(window);
    }
    windows.all.count = kept;
}

static bool set_up(Window* window, const char* title, uint32_t width, uint32_t height, Error* error)
{
    window->samples = 1;
    window->vsync = window->auto_close = true;
    window->title = memory_copy(title, strlen(title));
    window->handle = pool_add(&pool, window);
    if (!window->title || !window->handle || !array_reserve(&windows.all, 1) ||
        !array_reserve(&windows.presents, windows.all.count + 1))
        return error_out_of_memory(error);

    window->opened_width = width;
    window->opened_height = height;
    window->platform = spares_take_or_open(title, width, height, error);
    if (!window->platform)
        return false;
    window->metrics = window->normal = window_read_metrics(window);
    window->focused =
        journal_observe_success(NOTE_FOCUS, platform_window_has_focus(window->platform));
    return window_fit_canvas(window, error);
}

Window* windows_open(const char* title, uint32_t width, uint32_t height, Error* error)
{
    Window* window = memory_zeroed(1, sizeof *window);
    if (!window) {
        error_out_of_memory(error);
        return NULL;
    }
    if (!set_up(window, title, width, height, error)) {
        release(window);
        return NULL;
    }

    windows.all.items[windows.all.count++] = window;
    window->number = ++windows.opened;
    if (window->number == 1)
        windows.pictured = window;
    return window;
}

void windows_close(Window* window)
{
    pool_remove(&pool, window->handle);
    if (!windows.in_frame)
        release_closed();
}

void windows_make_spares(void)
{
    windows.screenshot_saved = true;
    for (size_t i = 0; i < windows.all.count; i++) {
        Window* window = windows.all.items[i];
        if (windows_find(window->handle)) {
            if (window->farewell)
                window->farewell(window);
            window->farewell = NULL;
            spares_keep(window->platform, window->opened_width, window->opened_height);
            window->platform = NULL;
        }
    }
}

void windows_stop(void)
{
    for (size_t i = 0; i < windows.all.count; i++)
        release(windows.all.items[i]);
    array_free(&windows.all);
    array_free(&windows.presents);
    memory_free(windows.screenshot_path);
    pool_free(&pool);
    memset(&windows, 0, sizeof windows);
}

// ---- Presenting

void windows_set_least_frame_time(double seconds)
{
    windows.least_frame_time = windows.hurried ? 0 : seconds;
}

/// How long a frame takes at the least for the display's sake.
static double get_display_time(void)
{
    double rate = 0;
    bool waits = false;
    bool shown = false;
    POOL_EACH (Window, window, &pool) {
        rate = MAX(rate, window->metrics.refresh_rate);
        waits |= window->vsync;
        shown |= window->metrics.state != PLATFORM_MINIMIZED;
    }
    if (!windows.paced || (shown && !waits))
        return 0;
    return least_frame_share / (rate > 0 ? rate : usual_refresh_rate);
}

static void keep_pace(void)
{
    double least = get_display_time();
    if (platform_await_frame(least > 0))
        least = 0;
    least = MAX(least, windows.least_frame_time);
    if (least == 0)
        return;
    // A sleep always runs a little over. Counting from when it should have ended makes up for that.
    double now = clock_now();
    windows.last_present = MAX(windows.last_present + least, now);
    clock_sleep(windows.last_present - now);
}

GpuPresent window_get_present(const Window* window)
{
    GpuPresent present = {window->platform, window->canvas.color, window->vsync};
    if (window->resolution.width) {
        present.area = window_get_area(window);
        present.nearest = window_get_unit(window) >= 1;
    }
    return present;
}

static void queue_present(Window* window)
{
    window->previous_draws = window->draws;
    window->draws = 0;
    if (windows_find(window->handle) && window->metrics.state != PLATFORM_MINIMIZED)
        windows.presents.items[windows.presents.count++] =
            window->cover ? (GpuPresent){window->platform, window->cover, window->vsync}
                          : window_get_present(window);
}

static void present_queued(void)
{
    gpu_present(windows.presents.items, windows.presents.count);
    windows.presents.count = 0;
    release_closed();
    keep_pace();
}

void windows_present_one(Window* window)
{
    window->cover = NULL;
    queue_present(window);
    present_queued();
}

void windows_begin_frame(void)
{
    spares_close();
    windows.in_frame = true;
    for (size_t i = 0; i < windows.all.count; i++)
        windows.all.items[i]->cover = NULL;
}

bool windows_in_frame(void)
{
    return windows.in_frame;
}

void windows_end_frame(void)
{
    // Those that were not drawn are presented too, or they would not survive being uncovered.
    for (size_t i = 0; i < windows.all.count; i++)
        queue_present(windows.all.items[i]);
    windows.in_frame = false;
    present_queued();
}
