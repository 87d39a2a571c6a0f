// The Unicode Bidirectional Algorithm (UAX #9): which way each character of a paragraph runs.
#pragma once

#include "base/array.h"

/// The values of the Bidi_Class property, under the standard's names.
typedef enum {
    BIDI_L,
    BIDI_R,
    BIDI_AL,
    BIDI_EN,
    BIDI_ES,
    BIDI_ET,
    BIDI_AN,
    BIDI_CS,
    BIDI_NSM,
    BIDI_BN,
    BIDI_B,
    BIDI_S,
    BIDI_WS,
    BIDI_ON,
    BIDI_LRE,
    BIDI_LRO,
    BIDI_RLE,
    BIDI_RLO,
    BIDI_PDF,
    BIDI_LRI,
    BIDI_RLI,
    BIDI_FSI,
    BIDI_PDI,
} BidiClass;

typedef enum { BIDI_LEFT_TO_RIGHT, BIDI_RIGHT_TO_LEFT, BIDI_FROM_TEXT } BidiDirection;

typedef struct BidiCharacter BidiCharacter;
struct BidiCharacter {
    uint32_t codepoint;
    uint8_t level;     ///< The result. An odd level runs from right to left.
    uint8_t embedding; ///< The level that the explicit rules gave it.
    uint8_t original;  ///< Its BidiClass.
    uint8_t type;      ///< The class that the rules have turned it into so far.
    uint32_t partner;  ///< Where the isolate or bracket that it opens is closed, or 0.
    bool resolved;
};

/// A zeroed one is ready to use, and it can be used again.
typedef struct {
    ARRAY(BidiCharacter) characters;
    ARRAY(BidiCharacter*) sequence;
    uint8_t level; ///< The paragraph's.
} Bidi;

/// Fills in `bidi->characters` for a paragraph on one line. False if memory ran out.
bool bidi_resolve(Bidi* bidi, const uint32_t* codepoints, size_t count, BidiDirection direction);

/// A piece of a line, for bidi_reorder.
typedef struct {
    uint32_t index;
    uint8_t level;
} BidiItem;

/// Puts the items of a line, given in reading order, in their order from left to right.
void bidi_reorder(BidiItem* items, size_t count);

void bidi_free(Bidi* bidi);

// ---- Properties

/// Code points that Unicode has not assigned are BIDI_L.
BidiClass bidi_get_class(uint32_t codepoint);

/// Returns a number that a bracket shares with those that pair with it, or 0 for anything else.
uint32_t bidi_get_bracket(uint32_t codepoint, bool* opens);
