// UTF-8, as defined in chapter 3 of the Unicode Standard.
#pragma once

#include "base/base.h"

enum { UTF8_REPLACEMENT = 0xFFFD, UTF8_LAST_CODEPOINT = 0x10FFFF };

/// Returns the code point at `*cursor`, which must be before `end`, and steps past it. Each
/// ill-formed stretch (Unicode's "maximal subpart") gives one UTF8_REPLACEMENT.
uint32_t utf8_next(const char** cursor, const char* end);

/// Writes a code point, or UTF8_REPLACEMENT if it is none, and returns how many bytes it took.
size_t utf8_encode(uint32_t codepoint, char bytes[4]);

/// Returns 3 if the text starts with a byte order mark, and otherwise 0.
size_t utf8_bom_size(const char* text, size_t size);
