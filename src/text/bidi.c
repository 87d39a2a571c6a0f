// The Unicode Bidirectional Algorithm, UAX #9. Comments give the standard's rule numbers.
#include "text/bidi.h"

enum { DEEPEST_LEVEL = 125, DEEPEST_BRACKET = 63 };

/// Sets of classes, one bit for each.
enum {
    OPENS_ISOLATE = 1 << BIDI_LRI | 1 << BIDI_RLI | 1 << BIDI_FSI,
    OPENS_EMBEDDING = 1 << BIDI_LRE | 1 << BIDI_RLE | 1 << BIDI_LRO | 1 << BIDI_RLO,
    OPENS_RIGHT_TO_LEFT = 1 << BIDI_RLE | 1 << BIDI_RLO | 1 << BIDI_RLI,
    ISOLATE = OPENS_ISOLATE | 1 << BIDI_PDI,
    REMOVED = OPENS_EMBEDDING | 1 << BIDI_PDF | 1 << BIDI_BN,
    STRONG = 1 << BIDI_L | 1 << BIDI_R | 1 << BIDI_AL,
    NUMBER = 1 << BIDI_EN | 1 << BIDI_AN,
    SEPARATOR = 1 << BIDI_B | 1 << BIDI_S,
    BLANK = ISOLATE | REMOVED | 1 << BIDI_WS,
};

static bool is(uint8_t type, uint32_t set)
{
    return set >> type & 1;
}

static uint8_t direction_of_level(uint8_t level)
{
    return level & 1 ? BIDI_R : BIDI_L;
}

// ---- Explicit levels

/// BD9. While an isolate is open, its `partner` links to the one around it, as an index plus one.
static void match_isolates(BidiCharacter* text, uint32_t count)
{
    uint32_t innermost = 0;
    for (uint32_t i = 0; i < count || innermost; i++) {
        if (i < count && is(text[i].original, OPENS_ISOLATE)) {
            text[i].partner = innermost;
            innermost = i + 1;
        } else if (innermost && (i >= count || text[i].original == BIDI_PDI)) {
            BidiCharacter* opener = &text[innermost - 1];
            innermost = opener->partner;
            opener->partner = i < count ? i : 0;
        }
    }
}

/// P2 and P3.
static bool starts_right_to_left(const BidiCharacter* text, uint32_t first, uint32_t end)
{
    for (uint32_t i = first; i < end; i++) {
        if (is(text[i].original, STRONG))
            return text[i].original != BIDI_L;
        if (is(text[i].original, OPENS_ISOLATE))
            i = text[i].partner ? text[i].partner : end;
    }
    return false;
}

typedef struct {
    uint8_t level;
    uint8_t opener; ///< The class of the character that began it.
} Status;

/// X1.
typedef struct {
    Status items[DEEPEST_LEVEL + 2];
    uint32_t top;
    uint32_t valid_isolates, overflow_isolates, overflow_embeddings;
} StatusStack;

/// X2 to X5b.
static void open_level(StatusStack* stack, uint8_t opener)
{
    uint8_t level = stack->items[stack->top].level;
    level = is(opener, OPENS_RIGHT_TO_LEFT) ? (level + 1) | 1 : (level + 2) & ~1;
    if (level <= DEEPEST_LEVEL && !stack->overflow_isolates && !stack->overflow_embeddings) {
        stack->items[++stack->top] = (Status){level, opener};
        stack->valid_isolates += is(opener, OPENS_ISOLATE);
    } else if (is(opener, OPENS_ISOLATE)) {
        stack->overflow_isolates++;
    } else if (!stack->overflow_isolates) {
        stack->overflow_embeddings++;
    }
}

/// X6a.
static void close_isolate(StatusStack* stack)
{
    if (stack->overflow_isolates) {
        stack->overflow_isolates--;
    } else if (stack->valid_isolates) {
        while (!is(stack->items[stack->top].opener, OPENS_ISOLATE))
            stack->top--;
        stack->top--;
        stack->valid_isolates--;
        stack->overflow_embeddings = 0;
    }
}

/// X7.
static void close_embedding(StatusStack* stack)
{
    if (stack->overflow_isolates)
        return;
    if (stack->overflow_embeddings)
        stack->overflow_embeddings--;
    else if (is(stack->items[stack->top].opener, OPENS_EMBEDDING))
        stack->top--;
}

/// X1 to X8.
static void resolve_explicit(BidiCharacter* text, uint32_t count, uint8_t paragraph_level)
{
    StatusStack stack = {.items = {{paragraph_level, BIDI_B}}};
    for (uint32_t i = 0; i < count; i++) {
        uint8_t type = text[i].original;
        if (type == BIDI_PDI)
            close_isolate(&stack);
        else if (type == BIDI_PDF)
            close_embedding(&stack);

        Status status = stack.items[type == BIDI_B ? 0 : stack.top];
        text[i].embedding = status.level;
        if (status.opener == BIDI_LRO || status.opener == BIDI_RLO)
            text[i].type = direction_of_level(status.level);

        if (type == BIDI_FSI) {
            uint32_t end = text[i].partner ? text[i].partner : count;
            type = starts_right_to_left(text, i + 1, end) ? BIDI_RLI : BIDI_LRI;
        }
        if (is(type, OPENS_EMBEDDING | OPENS_ISOLATE))
            open_level(&stack, type);
    }
}

// ---- Isolating run sequences

typedef struct {
    BidiCharacter** items;
    uint32_t count;
    uint8_t direction;     ///< That of its embedding level.
    uint8_t before, after; ///< The standard's sos and eos.
} Sequence;

static void set_types(const Sequence* sequence, uint32_t first, uint32_t end, uint8_t type)
{
    for (uint32_t i = first; i < end; i++)
        sequence->items[i]->type = type;
}

/// Returns the type at `index`, which may be one step outside either end.
static uint8_t type_at(const Sequence* sequence, int64_t index)
{
    if (index < 0)
        return sequence->before;
    return index < sequence->count ? sequence->items[index]->type : sequence->after;
}

/// W1 to W3.
static void resolve_marks_and_arabic(const Sequence* sequence)
{
    for (int64_t i = 0; i < sequence->count; i++) {
        uint8_t previous = type_at(sequence, i - 1);
        if (sequence->items[i]->type == BIDI_NSM)
            sequence->items[i]->type = is(previous, ISOLATE) ? BIDI_ON : previous;
    }

    uint8_t strong = sequence->before;
    for (uint32_t i = 0; i < sequence->count; i++) {
        uint8_t* type = &sequence->items[i]->type;
        if (is(*type, STRONG))
            strong = *type;
        if (strong == BIDI_AL && (*type == BIDI_EN || *type == BIDI_AL))
            *type = *type == BIDI_EN ? BIDI_AN : BIDI_R;
    }
}

/// W4, W5 and W7. What is left counts as neutral later, which is all that W6 is for.
static void resolve_numbers(const Sequence* sequence)
{
    for (int64_t i = 0; i < sequence->count; i++) {
        uint8_t* type = &sequence->items[i]->type;
        uint8_t side = type_at(sequence, i - 1);
        bool joins = *type == BIDI_CS ? is(side, NUMBER) : *type == BIDI_ES && side == BIDI_EN;
        if (joins && side == type_at(sequence, i + 1))
            *type = side;
    }

    for (uint32_t first = 0, end = 0; first < sequence->count; first = ++end) {
        while (type_at(sequence, end) == BIDI_ET)
            end++;
        if (type_at(sequence, (int64_t)first - 1) == BIDI_EN || type_at(sequence, end) == BIDI_EN)
            set_types(sequence, first, end, BIDI_EN);
    }

    uint8_t strong = sequence->before;
    for (uint32_t i = 0; i < sequence->count; i++) {
        uint8_t* type = &sequence->items[i]->type;
        if (is(*type, STRONG))
            strong = *type;
        if (*type == BIDI_EN && strong == BIDI_L)
            *type = BIDI_L;
    }
}

/// Returns the direction that the N rules see at `index`: L, R (numbers too) or ON.
static uint8_t direction_at(const Sequence* sequence, int64_t index)
{
    uint8_t type = type_at(sequence, index);
    return type == BIDI_L ? BIDI_L : is(type, STRONG | NUMBER) ? BIDI_R : BIDI_ON;
}

/// BD16. Sets each opening bracket's partner; false if they nest too deep to be used.
static bool pair_brackets(const Sequence* sequence)
{
    struct {
        uint32_t kind;
        BidiCharacter* character;
    } open[DEEPEST_BRACKET];
    uint32_t depth = 0;

    for (uint32_t i = 0; i < sequence->count; i++) {
        BidiCharacter* character = sequence->items[i];
        bool opens = false;
        uint32_t kind =
            character->type == BIDI_ON ? bidi_get_bracket(character->codepoint, &opens) : 0;
        if (opens) {
            if (depth == DEEPEST_BRACKET)
                return false;
            open[depth].kind = kind;
            open[depth++].character = character;
        } else if (kind) {
            uint32_t match = depth;
            while (match && open[match - 1].kind != kind)
                match--;
            if (match) {
                depth = match - 1;
                open[depth].character->partner = i;
            }
        }
    }
    return true;
}

/// N0, for one pair. Returns ON if nothing inside it has a direction.
static uint8_t direction_of_pair(const Sequence* sequence, uint32_t opening, uint32_t closing)
{
    bool holds_opposite = false;
    for (uint32_t i = opening + 1; i < closing; i++) {
        uint8_t direction = direction_at(sequence, i);
        if (direction == sequence->direction)
            return direction;
        holds_opposite |= direction != BIDI_ON;
    }
    if (!holds_opposite)
        return BIDI_ON;

    int64_t context = (int64_t)opening - 1;
    while (direction_at(sequence, context) == BIDI_ON)
        context--;
    return direction_at(sequence, context);
}

static void set_bracket_and_marks(const Sequence* sequence, uint32_t index, uint8_t direction)
{
    uint32_t end = index + 1;
    while (end < sequence->count && sequence->items[end]->original == BIDI_NSM)
        end++;
    set_types(sequence, index, end, direction);
}

/// N0.
static void resolve_brackets(const Sequence* sequence)
{
    if (!pair_brackets(sequence))
        return;
    for (uint32_t i = 0; i < sequence->count; i++) {
        uint32_t closing =
            sequence->items[i]->original == BIDI_ON ? sequence->items[i]->partner : 0;
        uint8_t direction = closing ? direction_of_pair(sequence, i, closing) : BIDI_ON;
        if (direction != BIDI_ON) {
            set_bracket_and_marks(sequence, i, direction);
            set_bracket_and_marks(sequence, closing, direction);
        }
    }
}

/// N1 and N2.
static void resolve_neutrals(const Sequence* sequence)
{
    for (uint32_t first = 0, end = 0; first < sequence->count; first = ++end) {
        while (direction_at(sequence, end) == BIDI_ON)
            end++;
        uint8_t side = direction_at(sequence, (int64_t)first - 1);
        set_types(sequence, first, end,
                  side == direction_at(sequence, end) ? side : sequence->direction);
    }
}

/// I1 and I2.
static void resolve_levels(const Sequence* sequence)
{
    for (uint32_t i = 0; i < sequence->count; i++) {
        BidiCharacter* character = sequence->items[i];
        character->level = character->embedding;
        if (is(character->type, NUMBER))
            character->level += sequence->direction == BIDI_L ? 2 : 1;
        else if (direction_at(sequence, i) != sequence->direction)
            character->level += 1;
    }
}

/// Returns the direction at the boundary between a character and its neighbour `step` away (X10).
static uint8_t direction_beside(const Bidi* bidi, int64_t index, int step)
{
    const BidiCharacter* text = bidi->characters.items;
    int64_t count = (int64_t)bidi->characters.count;
    int64_t other = index + step;
    while (other >= 0 && other < count && is(text[other].original, REMOVED))
        other += step;

    bool at_edge =
        other < 0 || other == count || (step > 0 && is(text[index].original, OPENS_ISOLATE));
    uint8_t level = at_edge ? bidi->level : text[other].embedding;
    return direction_of_level(MAX(level, text[index].embedding));
}

/// BD13. Collects the sequence that starts at `first`, stepping over the insides of isolates.
static Sequence gather_sequence(Bidi* bidi, uint32_t first)
{
    BidiCharacter* text = bidi->characters.items;
    Sequence sequence = {bidi->sequence.items, 0, direction_of_level(text[first].embedding)};
    uint32_t last = first;
    for (uint32_t i = first; i < bidi->characters.count; i++) {
        if (is(text[i].original, REMOVED))
            continue;
        if (text[i].embedding != text[first].embedding) {
            if (!is(text[last].original, OPENS_ISOLATE) || !text[last].partner)
                break;
            i = text[last].partner;
        }
        text[i].resolved = true;
        sequence.items[sequence.count++] = &text[i];
        last = i;
    }
    sequence.before = direction_beside(bidi, first, -1);
    sequence.after = direction_beside(bidi, last, 1);
    return sequence;
}

// ---- Paragraphs and lines

/// L1. Characters that X9 removes take their neighbour's level, so that they split no run.
static void reset_blanks(BidiCharacter* text, uint32_t count, uint8_t paragraph_level)
{
    for (uint32_t i = 0; i < count; i++) {
        if (is(text[i].original, REMOVED))
            text[i].level = i ? text[i - 1].level : paragraph_level;
    }
    bool trailing = true;
    for (uint32_t i = count; i-- > 0;) {
        trailing = is(text[i].original, SEPARATOR) || (trailing && is(text[i].original, BLANK));
        if (trailing)
            text[i].level = paragraph_level;
    }
}

bool bidi_resolve(Bidi* bidi, const uint32_t* codepoints, size_t count, BidiDirection direction)
{
    bidi->characters.count = 0;
    if (count >= UINT32_MAX / 2 || !array_reserve(&bidi->characters, count) ||
        !array_reserve(&bidi->sequence, count))
        return false;

    BidiCharacter* text = bidi->characters.items;
    bidi->characters.count = count;
    for (size_t i = 0; i < count; i++) {
        uint8_t type = bidi_get_class(codepoints[i]);
        text[i] = (BidiCharacter){.codepoint = codepoints[i], .original = type, .type = type};
    }

    match_isolates(text, count);
    bidi->level = direction == BIDI_FROM_TEXT ? starts_right_to_left(text, 0, count) : direction;
    resolve_explicit(text, count, bidi->level);
    for (uint32_t i = 0; i < count; i++) {
        if (text[i].resolved || is(text[i].original, REMOVED))
            continue;
        Sequence sequence = gather_sequence(bidi, i);
        resolve_marks_and_arabic(&sequence);
        resolve_numbers(&sequence);
        resolve_brackets(&sequence);
        resolve_neutrals(&sequence);
        resolve_levels(&sequence);
    }
    reset_blanks(text, count, bidi->level);
    return true;
}

static void reverse(BidiItem* items, size_t count)
{
    for (size_t i = 0; i < count / 2; i++) {
        BidiItem held = items[i];
        items[i] = items[count - 1 - i];
        items[count - 1 - i] = held;
    }
}

/// L2.
void bidi_reorder(BidiItem* items, size_t count)
{
    uint8_t highest = 0;
    for (size_t i = 0; i < count; i++)
        highest = MAX(highest, items[i].level);

    for (uint8_t level = highest; level > 0; level--) {
        for (size_t first = 0, end = 0; first < count; first = ++end) {
            while (end < count && items[end].level >= level)
                end++;
            reverse(items + first, end - first);
        }
    }
}

void bidi_free(Bidi* bidi)
{
    array_free(&bidi->characters);
    array_free(&bidi->sequence);
}
