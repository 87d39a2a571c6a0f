// Colours from text, bytes and hues. The hex forms are those of CSS Color Module Level 4.
#include "natiny/color.h"

#include "base/log.h"
#include "base/vectors.h"
#include "kit/color_names.h"
#include "natiny/math.h"

#include <stdlib.h>
#include <string.h>

static float saturate(float value)
{
    return natiny_math_clamp(value, 0, 1);
}

NatinyColor natiny_color_from_bytes(int red, int green, int blue, int alpha)
{
    return (NatinyColor){saturate((float)red / 255), saturate((float)green / 255),
                         saturate((float)blue / 255), saturate((float)alpha / 255)};
}

// ---- Text

/// Copies text in lower case, without the white space around it. False if it is too long to be a
/// colour. The C library's tolower would depend on the locale.
static bool tidy(const char* text, char word[COLOR_NAME_SIZE])
{
    const char* spaces = " \t\r\n\f";
    text += strspn(text, spaces);
    size_t length = strlen(text);
    while (length > 0 && strchr(spaces, text[length - 1]))
        length--;
    if (length >= COLOR_NAME_SIZE)
        return false;
    for (size_t i = 0; i < length; i++)
        word[i] = (char)(text[i] >= 'A' && text[i] <= 'Z' ? text[i] - 'A' + 'a' : text[i]);
    word[length] = '\0';
    return true;
}

static bool read_hex(const char* digits, NatinyColor* color)
{
    size_t count = strspn(digits, "0123456789abcdef");
    if (digits[count] || !(count == 3 || count == 4 || count == 6 || count == 8))
        return false;

    size_t width = count > 4 ? 2 : 1; // A lone digit stands for two of itself.
    int bytes[4] = {0, 0, 0, 255};
    for (size_t i = 0; i < count / width; i++) {
        char pair[] = {digits[i * width], digits[i * width + width - 1], '\0'};
        bytes[i] = (int)strtol(pair, NULL, 16);
    }
    *color = natiny_color_from_bytes(bytes[0], bytes[1], bytes[2], bytes[3]);
    return true;
}

/// Leaves `color` as it is if it returns false.
static bool read_color(const char* text, NatinyColor* color)
{
    char word[COLOR_NAME_SIZE];
    uint32_t rgb;
    if (!tidy(text, word))
        return false;
    if (word[0] == '#')
        return read_hex(word + 1, color);
    if (strcmp(word, "transparent") == 0)
        return read_hex("0000", color);
    if (!color_find_name(word, &rgb))
        return false;
    *color = natiny_color_from_hex(rgb, 1);
    return true;
}

bool natiny_color_parse(const char* text, NatinyColor* color)
{
    NatinyColor found = {1, 0, 1, 1};
    bool known = text && read_color(text, &found);
    if (color)
        *color = found;
    if (!text)
        return log_error(__func__, "the text is NULL");
    return known ||
           log_error(__func__,
                     "\"%.60s\" is not a CSS colour name, #rgb, #rgba, #rrggbb or #rrggbbaa", text);
}

// ---- The hexcone of Smith, "Color gamut transform pairs" (1978)

/// Returns how much of the primary at `primary` degrees a pure hue lacks, from 0 to 1.
static float lack_of(float primary, float hue)
{
    float apart = fabsf(remainderf(hue - primary, 360));
    return saturate(apart / 60 - 1);
}

NatinyColor natiny_color_from_hex(uint32_t rgb, float alpha)
{
    NatinyColor opaque =
        natiny_color_from_bytes((uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, 255);
    return natiny_color_with_alpha(opaque, alpha);
}

NatinyColor natiny_color_from_hsv(float hue, float saturation, float value, float alpha)
{
    hue = isfinite(hue) ? fmodf(hue, 360) : 0;
    value = saturate(value);
    float chroma = value * saturate(saturation);
    return (NatinyColor){value - chroma * lack_of(0, hue), value - chroma * lack_of(120, hue),
                         value - chroma * lack_of(240, hue), saturate(alpha)};
}

void natiny_color_to_hsv(NatinyColor color, float* hue, float* saturation, float* value)
{
    float r = saturate(color.r), g = saturate(color.g), b = saturate(color.b);
    float most = fmaxf(r, fmaxf(g, b));
    float chroma = most - fminf(r, fminf(g, b));
    Vec3 hsv = {0, 0, most};
    if (chroma > 0) {
        float sixths = most == r   ? (g - b) / chroma
                       : most == g ? (b - r) / chroma + 2
                                   : (r - g) / chroma + 4;
        hsv.x = fmodf(60 * sixths + 360, 360);
        hsv.y = chroma / most;
    }
    vec3_store(hsv, hue, saturation, value);
}

// ---- Mixing

NatinyColor natiny_color_with_alpha(NatinyColor color, float alpha)
{
    color.a = alpha;
    return color;
}

NatinyColor natiny_color_multiply(NatinyColor a, NatinyColor b)
{
    return (NatinyColor){a.r * b.r, a.g * b.g, a.b * b.b, a.a * b.a};
}

NatinyColor natiny_color_lerp(NatinyColor a, NatinyColor b, float t)
{
    return (NatinyColor){natiny_math_lerp(a.r, b.r, t), natiny_math_lerp(a.g, b.g, t),
                         natiny_math_lerp(a.b, b.b, t), natiny_math_lerp(a.a, b.a, t)};
}

/// The curve of IEC 61966-2-1.
static float to_linear(float channel)
{
    return channel < 0.04045F ? channel / 12.92F : powf((channel + 0.055F) / 1.055F, 2.4F);
}

NatinyColor natiny_color_to_linear(NatinyColor color)
{
    return (NatinyColor){to_linear(color.r), to_linear(color.g), to_linear(color.b), color.a};
}
