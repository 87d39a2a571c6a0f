// Gathers a frame's events as bytes, which is how the journal records and replays them.
//
// An event is ten 32-bit words. It is packed as a 16-bit mask of those that are not zero, then
// those words, then its text with a zero byte, if it has one. All is little-endian.
#include "input/input.h"

#include "platform/journal.h"

#include <math.h>
#include <string.h>

enum {
    WORD_TYPE, ///< With the flags above its low byte.
    WORD_WINDOW,
    WORD_CODE,
    WORD_CODE_HIGH,
    WORD_X,
    WORD_Y,
    WORD_DX,
    WORD_DY,
    WORD_GAMEPAD,
    WORD_TEXT_SIZE,
    WORD_COUNT,
};

enum { FLAG_DOWN = 1 << 8, FLAG_REPEAT = 1 << 9 };

typedef union {
    uint32_t bits;
    float number;
} Word;

static struct {
    Buffer frame;
    Buffer scripted; ///< For the next frame.
    Buffer spare;    ///< Takes the place of `scripted` while that is read.
    bool interrupted;
} inbox;

static bool (*filter)(const Event* event);

// ---- Packing

static void put(Buffer* packed, uint32_t value, size_t size)
{
    uint8_t bytes[] = {(uint8_t)value, (uint8_t)(value >> 8), (uint8_t)(value >> 16),
                       (uint8_t)(value >> 24)};
    buffer_append(packed, bytes, size);
}

void inbox_pack(Buffer* packed, const Event* event)
{
    const Window* window = windows_find_platform(event->window);
    Word words[WORD_COUNT] = {
        [WORD_TYPE] = {(uint32_t)event->type | (event->down ? FLAG_DOWN : 0) |
                       (event->repeat ? FLAG_REPEAT : 0)},
        [WORD_WINDOW] = {window ? window->number : 0},
        [WORD_CODE] = {(uint32_t)event->code},
        [WORD_CODE_HIGH] = {(uint32_t)(event->code >> 32)},
        [WORD_X] = {.number = event->x},
        [WORD_Y] = {.number = event->y},
        [WORD_DX] = {.number = event->dx},
        [WORD_DY] = {.number = event->dy},
        [WORD_GAMEPAD] = {(uint32_t)event->gamepad},
        [WORD_TEXT_SIZE] = {event->text ? (uint32_t)strlen(event->text) + 1 : 0},
    };
    uint32_t mask = 0;
    for (int i = 0; i < WORD_COUNT; i++)
        mask |= (uint32_t)(words[i].bits != 0) << i;
    put(packed, mask, 2);
    for (int i = 0; i < WORD_COUNT; i++)
        if (words[i].bits)
            put(packed, words[i].bits, 4);
    if (event->text)
        buffer_append(packed, event->text, words[WORD_TEXT_SIZE].bits);
}

static bool take(const Buffer* packed, size_t* place, size_t size, uint32_t* value)
{
    if (size > packed->size - *place)
        return false;
    *value = 0;
    for (size_t i = 0; i < size; i++)
        *value |= (uint32_t)(uint8_t)packed->data[(*place)++] << 8 * i;
    return true;
}

static bool take_words(const Buffer* packed, size_t* place, Word words[WORD_COUNT])
{
    uint32_t mask;
    if (!take(packed, place, 2, &mask))
        return false;
    for (int i = 0; i < WORD_COUNT; i++)
        if (!take(packed, place, mask >> i & 1 ? 4 : 0, &words[i].bits))
            return false;
    uint32_t text_size = words[WORD_TEXT_SIZE].bits;
    return text_size <= packed->size - *place &&
           (text_size == 0 || packed->data[*place + text_size - 1] == '\0');
}

static PlatformWindow* find_window(uint32_t number)
{
    size_t index = 0;
    for (const Window* window; (window = windows_next(&index));)
        if (window->number == number)
            return window->platform;
    return NULL;
}

void inbox_unpack(const Buffer* packed, void (*handle)(const Event* event))
{
    Word words[WORD_COUNT];
    for (size_t place = 0; take_words(packed, &place, words); place += words[WORD_TEXT_SIZE].bits) {
        Event event = {
            .type = (EventType)(words[WORD_TYPE].bits & 0xFF),
            .window = find_window(words[WORD_WINDOW].bits),
            .code = words[WORD_CODE].bits | (uint64_t)words[WORD_CODE_HIGH].bits << 32,
            .down = words[WORD_TYPE].bits & FLAG_DOWN,
            .repeat = words[WORD_TYPE].bits & FLAG_REPEAT,
            .x = words[WORD_X].number,
            .y = words[WORD_Y].number,
            .dx = words[WORD_DX].number,
            .dy = words[WORD_DY].number,
            .gamepad = (int)words[WORD_GAMEPAD].bits,
            .text = words[WORD_TEXT_SIZE].bits ? packed->data + place : NULL,
        };
        // Of a window that has closed meanwhile, only what lets go of something still matters.
        bool orphan = words[WORD_WINDOW].bits && !event.window;
        if (orphan && (event.type == EVENT_CLOSE || event.type == EVENT_MOUSE_MOVE))
            continue;
        if (isfinite(event.x) && isfinite(event.y) && isfinite(event.dx) && isfinite(event.dy))
            handle(&event);
    }
}

// ---- The frame's events

static bool admit(const Event* event)
{
    if (filter && filter(event))
        return false;
    inbox_pack(&inbox.frame, event);
    return true;
}

static void admit_live(const Event* event)
{
    // With no window, a request to close is for all of them.
    if (event->type == EVENT_CLOSE && event->window && !windows_find_platform(event->window))
        return;
    if (admit(event) && event->type == EVENT_CLOSE && journal_is_replaying())
        inbox.interrupted = true;
}

static void admit_scripted(const Event* event)
{
    admit(event);
}

bool inbox_gather(void)
{
    buffer_clear(&inbox.frame);
    inbox.interrupted = false;
    events_poll(admit_live);

    Buffer due = inbox.scripted;
    inbox.scripted = inbox.spare;
    inbox_unpack(&due, admit_scripted);
    inbox.spare = due;
    buffer_clear(&inbox.spare);

    journal_observe_bytes(NOTE_EVENTS, &inbox.frame);
    return !inbox.interrupted;
}

void inbox_deliver(void (*handle)(const Event* event))
{
    inbox_unpack(&inbox.frame, handle);
}

bool inbox_post(const Event* event)
{
    inbox_pack(&inbox.scripted, event);
    return !inbox.scripted.failed;
}

void inbox_stop(void)
{
    buffer_free(&inbox.frame);
    buffer_free(&inbox.scripted);
    buffer_free(&inbox.spare);
}

void input_set_filter(bool (*swallow)(const Event* event))
{
    filter = swallow;
}
