// Start-up, the frame loop and shutdown.
#include "app/app.h"

#include "assets/surface.h"
#include "base/hooks.h"
#include "base/log.h"
#include "input/input.h"
#include "natiny/backend.h"
#include "platform/clock.h"
#include "platform/journal.h"
#include "platform/sound_file.h"
#include "render/batch.h"
#include "render/target.h"
#include "window/spares.h"

/// The most time that one frame accounts for, in seconds. After a stall, a game slows down for a
/// moment and does not leap ahead.
static const double longest_dt = 0.25;

/// The first frame has none before it to be timed from.
static const double first_dt = 1.0 / 60;

App app;
double (*app_shape_dt)(double dt);
bool (*app_drive)(bool ended);

static bool is_running(void)
{
    return app.backend != NATINY_BACKEND_AUTO;
}

int natiny_backend_init(int backend)
{
    if (is_running()) {
        return backend == NATINY_BACKEND_AUTO || backend == app.backend ||
               log_error(__func__,
                         "the engine is running on %s; call natiny_backend_shutdown first",
                         natiny_backend_get_name(app.backend));
    }

    Settings settings;
    Error error;
    if (!settings_read(&settings, &error) || !journal_start(&error))
        return log_error(__func__, "%s", error.message);
    int started = backends_start(backend, &settings, __func__);
    if (started == NATINY_BACKEND_AUTO)
        return 0;

    app = (App){started, backend == NATINY_BACKEND_AUTO, settings, .start_time = clock_now()};
    hooks_shut_down(HOOK_PHYSICS); // A world that was made too early does not last.
    windows_start(&settings);
    batch_start();
    return 1;
}

static void release_objects(bool restarting)
{
    batch_stop();
    hooks_run_shutdown();
    surface_release_all();
    material_release_all();
    shader_release_all();
    texture_release_all();
    input_stop(restarting);
}

void app_reset(void)
{
    release_objects(true);
    if (!is_running())
        return;
    windows_make_spares();
    windows_stop();
    app = (App){app.backend, app.automatic, app.settings, .start_time = clock_now()};
    windows_start(&app.settings);
    batch_start();
}

void app_stop(void)
{
    release_objects(false);
    sound_file_close();
    windows_stop();
    spares_close();
    gpu_stop();
    platform_stop();
    journal_flush();
    app = (App){0};
}

void natiny_backend_shutdown(void)
{
    if (app.looping)
        app.quitting = app.shutdown_asked = true;
    else
        app_stop();
}

static void run_frame(natiny_loop_fn fn, void* userdata, double dt)
{
    app.fixed_time += dt;
    windows_begin_frame();
    hooks_run_before_frame((float)dt);
    hooks_mark_phase("game");
    fn((float)dt, userdata);
    hooks_run_after_frame((float)dt);
    sound_file_end_frame(dt);
    hooks_mark_phase("present");
    stack_end_frame();
    windows_end_frame();
}

static double measure_dt(void)
{
    double now = clock_now();
    double dt = app.settings.fixed_dt > 0 ? app.settings.fixed_dt : now - app.before;
    app.before = now;
    dt = MIN(dt, longest_dt);
    dt = journal_commit_frame(app_shape_dt ? app_shape_dt(dt) : dt);
    return MIN(dt, longest_dt);
}

/// Takes the input and runs a frame. Returns false if the loop is to end instead.
static bool step(natiny_loop_fn fn, void* userdata)
{
    if (app_drive && !app_drive(false))
        return false;
    hooks_mark_phase("input");
    if (app.quitting || !input_begin_frame())
        return false;
    double dt = measure_dt();
    if (windows_all_closed())
        return false;
    run_frame(fn, userdata, dt);
    return true;
}

void natiny_backend_loop(natiny_loop_fn fn, void* userdata)
{
    if (!gpu_check_started(__func__))
        return;
    if (!fn || app.looping) {
        log_error(__func__, fn ? "the loop is running already" : "the callback is NULL");
        return;
    }

    app.looping = true;
    sound_file_open(app.settings.audio_out);
    app.before = clock_now() - first_dt;
    int64_t frame = 0;
    while (frame != app.settings.frames && !app.quitting && step(fn, userdata))
        frame++;
    if (app_drive)
        app_drive(true);
    app.looping = app.quitting = false;

    windows_save_screenshot();
    if (app.shutdown_asked)
        natiny_backend_shutdown();
}

void natiny_backend_quit(void)
{
    if (gpu_check_started(__func__))
        app.quitting = true;
}

double natiny_backend_get_time(void)
{
    if (!is_running())
        return 0;
    double time = app.settings.fixed_dt > 0 ? app.fixed_time : clock_now() - app.start_time;
    journal_observe(NOTE_CLOCK, &time, &app.fixed_time, sizeof time);
    return time;
}

void natiny_backend_set_frame_cap(float rate)
{
    if (!gpu_check_started(__func__))
        return;
    if (rate == 0 || rate >= 1)
        windows_set_least_frame_time(rate > 0 ? 1.0 / rate : 0);
    else
        log_error(__func__, "the rate is %g; it must be at least 1, or 0 for no cap", rate);
}
