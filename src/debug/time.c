// Slow motion, pausing and stepping, which all act on dt before it is recorded.
#include "app/app.h"
#include "base/log.h"
#include "natiny/debug.h"

static const float fastest = 100;
static const double usual_step = 1.0 / 60;

static struct {
    float scale;
    bool paused;
    bool stepping;
} control = {.scale = 1};

static double shape_dt(double dt)
{
    if (control.stepping) {
        control.stepping = false;
        return app.settings.fixed_dt > 0 ? app.settings.fixed_dt : usual_step;
    }
    return control.paused ? 0 : dt * control.scale;
}

void natiny_debug_set_time_scale(float scale)
{
    if (!(scale >= 0 && scale <= fastest)) {
        log_error(__func__, "the scale is %g; it must be from 0 to %g", scale, fastest);
        return;
    }
    control.scale = scale;
    app_shape_dt = shape_dt;
}

float natiny_debug_get_time_scale(void)
{
    return control.scale;
}

void natiny_debug_set_paused(bool paused)
{
    control.paused = paused;
    control.stepping = false;
    app_shape_dt = shape_dt;
}

bool natiny_debug_get_paused(void)
{
    return control.paused;
}

void natiny_debug_step(void)
{
    natiny_debug_set_paused(true);
    control.stepping = true;
}
