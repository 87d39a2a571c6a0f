// Colours from names, hex digits and hues. Channels go from 0 to 1 with no sRGB conversion, so
// "#808080" is drawn as 128. In Lua, a function whose last arguments are `r`, `g`, `b` and
// perhaps `a` takes one colour in their place, and a text of `natiny_color_parse` can stand for any
// colour.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/// A colour with straight alpha.
/// @value
/// @default a=1
typedef struct NatinyColor {
    float r, g, b, a;
} NatinyColor;

/// Reads one of the 148 colour names of CSS, "transparent", "#rgb", "#rgba", "#rrggbb" or
/// "#rrggbbaa", in either case and with any white space around it. For anything else it gives
/// opaque magenta, logs an error and returns false.
/// @as text=path
/// @out color
/// @raises
bool natiny_color_parse(const char* text, NatinyColor* color);

/// Makes a colour from channels that go from 0 to 255. Others are brought into that range.
/// @default alpha=255
NatinyColor natiny_color_from_bytes(int red, int green, int blue, int alpha);

/// Makes a colour from a number such as 0xff6347. Bits above the lowest 24 are ignored.
/// @default alpha=1
NatinyColor natiny_color_from_hex(uint32_t rgb, float alpha);

/// Makes a colour from a hue in degrees, which wraps: 0 is red, 120 green and 240 blue. The rest
/// are kept from 0 to 1. NaN, and an infinite hue, count as 0.
/// @default alpha=1
NatinyColor natiny_color_from_hsv(float hue, float saturation, float value, float alpha);

/// Gives a colour's hue, from 0 to under 360, and its saturation and value. Grey has a hue of 0.
/// Channels are first kept from 0 to 1, with NaN as 0.
/// @out hue saturation value
void natiny_color_to_hsv(NatinyColor color, float* hue, float* saturation, float* value);

/// Returns a colour with another alpha.
NatinyColor natiny_color_with_alpha(NatinyColor color, float alpha);

/// Tints one colour with another, by multiplying each of the four channels.
/// @operator mul
NatinyColor natiny_color_multiply(NatinyColor a, NatinyColor b);

/// Mixes each of the four channels, from `a` at a `t` of 0 to `b` at 1, and goes on beyond them.
NatinyColor natiny_color_lerp(NatinyColor a, NatinyColor b, float t);

/// Turns a colour as a screen shows it, in sRGB, into the linear light that lit materials work
/// with.
NatinyColor natiny_color_to_linear(NatinyColor color);

#ifdef __cplusplus
}
#endif
