// Writes and reads the notes of a recording. Counts are LEB128, as in DWARF 5, section 7.6.
#include "platform/recording.h"

#include <string.h>

enum { MAGIC_SIZE = 8, VERSION_SIZE = 4, SEED_SIZE = 8 };
enum { HEADER_SIZE = MAGIC_SIZE + VERSION_SIZE + SEED_SIZE };

static const char magic[] = "NatinyRc";

static void put_fixed(Buffer* file, uint64_t value, int size)
{
    for (int i = 0; i < size; i++)
        buffer_append(file, &(uint8_t){(uint8_t)(value >> 8 * i)}, 1);
}

static uint64_t get_fixed(const uint8_t* bytes, int size)
{
    uint64_t value = 0;
    for (int i = 0; i < size; i++)
        value |= (uint64_t)bytes[i] << 8 * i;
    return value;
}

static void put_count(Buffer* file, uint64_t count)
{
    for (; count >= 0x80; count >>= 7)
        put_fixed(file, count | 0x80, 1);
    put_fixed(file, count, 1);
}

static bool take_count(Notes* notes, uint32_t* count)
{
    uint64_t value = 0;
    for (int shift = 0; shift < 32 && notes->next < notes->end; shift += 7) {
        uint8_t byte = *notes->next++;
        value |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80) {
            *count = (uint32_t)value;
            return value <= UINT32_MAX;
        }
    }
    return false;
}

void recording_write_header(Buffer* file, uint64_t seed)
{
    buffer_print(file, magic);
    put_fixed(file, RECORDING_VERSION, VERSION_SIZE);
    put_fixed(file, seed, SEED_SIZE);
}

void recording_write_note(Buffer* file, Note note)
{
    put_fixed(file, note.topic, 1);
    put_count(file, note.turn);
    put_count(file, note.size);
    if (note.size > 0)
        buffer_append(file, note.data, note.size);
}

bool recording_open(const void* file, size_t size, uint64_t* seed, Notes* notes, Error* error)
{
    const uint8_t* bytes = file;
    if (size < HEADER_SIZE || memcmp(bytes, magic, MAGIC_SIZE) != 0)
        return error_set(error, "it is not a recording");
    uint32_t version = (uint32_t)get_fixed(bytes + MAGIC_SIZE, VERSION_SIZE);
    if (version != RECORDING_VERSION)
        return error_set(error, "it is a recording of version %u, and this Natiny reads version %d",
                         version, RECORDING_VERSION);
    *seed = get_fixed(bytes + MAGIC_SIZE + VERSION_SIZE, SEED_SIZE);
    *notes = (Notes){bytes + HEADER_SIZE, bytes + size};
    return true;
}

bool recording_take_note(Notes* notes, Note* note)
{
    // A power cut can leave zeros where the last writes should be.
    if (notes->next == notes->end || *notes->next == 0)
        return false;
    Notes rest = {notes->next + 1, notes->end};
    uint32_t turn;
    uint32_t size;
    if (!take_count(&rest, &turn) || !take_count(&rest, &size) ||
        size > (size_t)(rest.end - rest.next))
        return false;
    *note = (Note){*notes->next, turn, rest.next, size};
    notes->next = rest.next + size;
    return true;
}

Notes recording_take_span(Notes* notes)
{
    const uint8_t* start = notes->next;
    Note note;
    for (Notes ahead = *notes; recording_take_note(&ahead, &note) && note.topic != NOTE_FRAME;)
        *notes = ahead;
    return (Notes){start, notes->next};
}

bool recording_take_frame(Notes* notes, Notes* frame)
{
    Notes rest = *notes;
    Note note;
    if (!recording_take_note(&rest, &note) || note.topic != NOTE_FRAME)
        return false;
    Notes span = recording_take_span(&rest);
    for (Notes search = span; recording_take_note(&search, &note);) {
        if (note.topic == NOTE_DT) {
            *frame = span;
            *notes = rest;
            return true;
        }
    }
    return false;
}
