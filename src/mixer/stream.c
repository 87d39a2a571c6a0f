// The cache of pages. A slot's tag is the number of its page; either thread takes a slot for itself
// by exchanging that for a mark, and gives it back by storing a number again.
#include "mixer/stream.h"

#include "base/memory.h"

#include <stdatomic.h>
#include <string.h>

enum {
    PAGE_FRAMES = 4096,
    SLOTS = 20,
    PAGES_AHEAD = 16, ///< 1.4 seconds at 48 kHz. The other slots keep what was just played.
    EMPTY = -1,
    HELD = 1 << 30, ///< Added to the tag while the voice reads.
};

struct Stream {
    Shared shared;
    SoundFormat format;
    Decoder* decoder;
    _Atomic int64_t frame, loop_start, loop_end;
    atomic_bool damaged;
    atomic_int tags[SLOTS];
    int held;   ///< The slot that the voice is reading.
    int victim; ///< The slot that stream_hold decodes into next.
    float samples[];
};

typedef struct {
    int pages[SLOTS];
    int count;
} Wishes;

static void free_stream(Shared* shared)
{
    decoder_close(((Stream*)shared)->decoder);
    memory_free(shared);
}

Stream* stream_create(const Sound* sound, Error* error)
{
    size_t samples = (size_t)SLOTS * PAGE_FRAMES * format_width(&sound->format);
    Stream* stream = memory_zeroed(1, sizeof *stream + samples * sizeof(float));
    if (!stream) {
        error_out_of_memory(error);
        return NULL;
    }
    stream->shared.free = free_stream;
    for (int slot = 0; slot < SLOTS; slot++)
        stream->tags[slot] = EMPTY;
    stream->decoder = decoder_open(sound->file, sound->file_size, &stream->format, error);
    if (stream->decoder)
        return stream;
    memory_free(stream);
    return NULL;
}

Shared* stream_as_shared(Stream* stream)
{
    return &stream->shared;
}

bool stream_is_damaged(const Stream* stream)
{
    return stream->damaged;
}

static float* samples_of(Stream* stream, int slot)
{
    return stream->samples + (size_t)slot * PAGE_FRAMES * format_width(&stream->format);
}

static void decode_page(Stream* stream, int page, int slot)
{
    int64_t first = (int64_t)page * PAGE_FRAMES;
    size_t count = (size_t)MIN(PAGE_FRAMES, stream->format.frames - first);
    Error error;
    if (!decoder_read(stream->decoder, first, count, samples_of(stream, slot), &error)) {
        memset(samples_of(stream, slot), 0, count * format_width(&stream->format) * sizeof(float));
        stream->damaged = true;
    }
    stream->tags[slot] = page;
}

// ---- Filling

static bool is_wished(const Wishes* wishes, int page)
{
    for (int i = 0; i < wishes->count; i++)
        if (wishes->pages[i] == page)
            return true;
    return false;
}

static void wish_for(Wishes* wishes, int64_t frame)
{
    int page = (int)(MAX(frame, 0) / PAGE_FRAMES);
    if (!is_wished(wishes, page))
        wishes->pages[wishes->count++] = page;
}

/// Follows the voice's way through the sound. Its three numbers may be from different moments,
/// which at worst wastes a page.
static Wishes find_wishes(const Stream* stream)
{
    Wishes wishes = {0};
    int64_t frames = stream->format.frames, frame = MIN(stream->frame, frames - 1);
    Loop loop = {stream->loop_start, stream->loop_end};
    if (loop.end > 0 && frame >= loop.start && frame < loop.start + STREAM_HISTORY) {
        wish_for(&wishes, loop.end - STREAM_HISTORY);
        wish_for(&wishes, loop.end - 1);
    }
    wish_for(&wishes, frame - STREAM_HISTORY);

    for (int i = 0; i < PAGES_AHEAD && frame < frames; i++) {
        wish_for(&wishes, frame);
        int64_t limit = frame < loop.end ? loop.end : frames;
        frame = (frame / PAGE_FRAMES + 1) * PAGE_FRAMES;
        if (frame >= limit && loop.end > 0)
            frame = loop.start;
    }
    return wishes;
}

static bool has_page(const Stream* stream, int page)
{
    for (int slot = 0; slot < SLOTS; slot++)
        if ((stream->tags[slot] & ~HELD) == page)
            return true;
    return false;
}

/// Returns a slot that was taken from a page that is not wanted, or -1.
static int take_slot(Stream* stream, const Wishes* wishes)
{
    for (int slot = 0; slot < SLOTS; slot++) {
        int tag = stream->tags[slot];
        if (tag < HELD && !is_wished(wishes, tag) &&
            atomic_compare_exchange_strong(&stream->tags[slot], &tag, EMPTY))
            return slot;
    }
    return -1;
}

bool stream_fill(Stream* stream)
{
    Wishes wishes = find_wishes(stream);
    for (int i = 0; i < wishes.count; i++) {
        if (has_page(stream, wishes.pages[i]))
            continue;
        int slot = take_slot(stream, &wishes);
        if (slot >= 0)
            decode_page(stream, wishes.pages[i], slot);
        return slot >= 0;
    }
    return false;
}

// ---- Playing

void stream_aim(Stream* stream, int64_t frame, Loop loop)
{
    stream->frame = frame;
    stream->loop_start = loop.start;
    stream->loop_end = loop.end;
}

static bool hold_page(Stream* stream, int page)
{
    for (stream->held = 0; stream->held < SLOTS; stream->held++) {
        atomic_int* tag = &stream->tags[stream->held];
        if (*tag == page && atomic_compare_exchange_strong(tag, &(int){page}, page + HELD))
            return true;
    }
    return false;
}

const float* stream_hold(Stream* stream, int64_t frame, int64_t* count, bool decode)
{
    int page = (int)(frame / PAGE_FRAMES), offset = (int)(frame % PAGE_FRAMES);
    if (decode && !has_page(stream, page)) {
        decode_page(stream, page, stream->victim);
        stream->victim = (stream->victim + 1) % SLOTS;
    }
    if (!hold_page(stream, page))
        return NULL;
    *count = MIN(*count, PAGE_FRAMES - offset);
    return samples_of(stream, stream->held) + (size_t)offset * format_width(&stream->format);
}

void stream_release(Stream* stream)
{
    stream->tags[stream->held] -= HELD;
}
