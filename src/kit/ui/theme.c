// The colours, sizes, skins and font that widgets are drawn with.
#include "kit/ui/state.h"

#include "assets/font.h"
#include "base/log.h"
#include "base/vectors.h"
#include "natiny/font.h"

#include <math.h>
#include <string.h>

static const float builtin_font_size = 16;
static const float largest_size = 4096;

/// As 0xRRGGBBAA, in the order of NATINY_UI_COLOR_*.
static const uint32_t palettes[][UI_COLOR_COUNT] = {
    [NATINY_UI_THEME_DARK] = {0xECEFF6FF, 0x9AA3B8FF, 0x1D212DF7, 0xFFFFFF1F, 0x00000070,
                              0x343B50FF, 0x12151EFF, 0xFFFFFF18, 0x6FA8FFFF, 0x0C1526FF},
    [NATINY_UI_THEME_LIGHT] = {0x1E2330FF, 0x626A7EFF, 0xF6F7FAFA, 0x1E233029, 0x10183048,
                               0xE3E6EEFF, 0xFFFFFFFF, 0x1E233014, 0x2563D9FF, 0xFFFFFFFF},
};

static const float default_sizes[UI_SIZE_COUNT] = {32, 16, 8, 6, 1};

void ui_reset_theme(UiTheme* theme, uint32_t which)
{
    *theme = (UiTheme){.font = theme->font};
    memcpy(theme->sizes, default_sizes, sizeof default_sizes);
    for (size_t i = 0; i < UI_COLOR_COUNT; i++) {
        uint32_t rgba = palettes[which][i];
        theme->colors[i] =
            natiny_color_from_bytes(rgba >> 24, rgba >> 16 & 255, rgba >> 8 & 255, rgba & 255);
    }
}

NatinyFont ui_font(void)
{
    if (font_find(ui.layer->theme.font))
        return ui.layer->theme.font;
    if (!font_find(ui.builtin_font))
        ui.builtin_font = natiny_font_create_builtin(builtin_font_size);
    return ui.builtin_font;
}

static bool check_choice(uint32_t which, size_t count, const char* kind, const char* function)
{
    return ui_start(function) &&
           (which < count || log_error(function, "%u is not a NATINY_UI_%s_*", which, kind));
}

static bool check_size(float size, const char* function)
{
    return (size >= 0 && size <= largest_size) ||
           log_error(function, "the size is %g; it must be from 0 to %g", size, largest_size);
}

void natiny_ui_set_theme(uint32_t theme)
{
    if (check_choice(theme, COUNT_OF(palettes), "THEME", __func__))
        ui_reset_theme(&ui.layer->theme, theme);
}

void natiny_ui_set_color(uint32_t which, float r, float g, float b, float a)
{
    if (!check_choice(which, UI_COLOR_COUNT, "COLOR", __func__))
        return;
    if (isfinite(r + g + b + a))
        ui.layer->theme.colors[which] = (NatinyColor){r, g, b, a};
    else
        log_error(__func__, "a channel is NaN or infinite");
}

void natiny_ui_get_color(uint32_t which, float* r, float* g, float* b, float* a)
{
    bool known = check_choice(which, UI_COLOR_COUNT, "COLOR", __func__);
    NatinyColor color = known ? ui_color(which) : (NatinyColor){0};
    floats_store((float[]){color.r, color.g, color.b, color.a}, r, g, b, a);
}

void natiny_ui_set_size(uint32_t which, float size)
{
    if (check_choice(which, UI_SIZE_COUNT, "SIZE", __func__) && check_size(size, __func__))
        ui.layer->theme.sizes[which] = size;
}

float natiny_ui_get_size(uint32_t which)
{
    return check_choice(which, UI_SIZE_COUNT, "SIZE", __func__) ? ui_size(which) : 0;
}

void natiny_ui_set_font(NatinyFont font)
{
    if (ui_start(__func__) && (!font || font_get(font, __func__, 1)))
        ui.layer->theme.font = font;
}

void natiny_ui_set_skin(uint32_t which, NatinyTexture texture, float border)
{
    if (!ui_start(__func__) || (texture && !texture_get(texture, __func__, 2)) ||
        !check_size(border, __func__))
        return;
    if (which == NATINY_UI_COLOR_PANEL || which == NATINY_UI_COLOR_BUTTON ||
        which == NATINY_UI_COLOR_FIELD)
        ui.layer->theme.skins[which] = (UiSkin){texture, border};
    else
        log_error(__func__, "only NATINY_UI_COLOR_PANEL, _BUTTON and _FIELD can have a skin");
}
