// Ogg Vorbis, through libvorbisfile.
#include "mixer/codec.h"

#include "base/memory.h"

#define OV_EXCLUDE_STATIC_CALLBACKS
#include <ogg-heap.h>
#include <vorbis/vorbisfile.h>

#include <string.h>

enum { PAGE_HEADER_SIZE = 27, CHECKSUM_OFFSET = 22 };

/// For one decoder. An ordinary file needs under a megabyte, and a few times the size of its tags.
enum { MOST_MEGABYTES = 256 };

typedef struct {
    OggHeap heap;
    bool starved; ///< An allocation failed, and `file` went with the heap.
    OggVorbis_File file;
    const uint8_t* bytes;
    size_t size, offset;
    int channels;
} Vorbis;

static size_t read_bytes(void* destination, size_t item_size, size_t count, void* state)
{
    Vorbis* vorbis = state;
    count = MIN(count, (vorbis->size - vorbis->offset) / item_size);
    memcpy(destination, vorbis->bytes + vorbis->offset, count * item_size);
    vorbis->offset += count * item_size;
    return count;
}

static int seek_bytes(void* state, ogg_int64_t offset, int origin)
{
    Vorbis* vorbis = state;
    if (origin != SEEK_SET)
        offset += (ogg_int64_t)(origin == SEEK_END ? vorbis->size : vorbis->offset);
    if (offset < 0 || (uint64_t)offset > vorbis->size)
        return -1;
    vorbis->offset = (size_t)offset;
    return 0;
}

static long tell_bytes(void* state)
{
    return (long)((Vorbis*)state)->offset;
}

/// Finds the parts of the page at `bytes` (RFC 3533), with its header copied to `page->header`.
/// False if the page goes on past `size`.
static bool find_page(const uint8_t* bytes, size_t size, ogg_page* page)
{
    if (size < PAGE_HEADER_SIZE)
        return false;
    page->header_len = PAGE_HEADER_SIZE + bytes[PAGE_HEADER_SIZE - 1];
    if (size < (size_t)page->header_len)
        return false;
    memcpy(page->header, bytes, page->header_len);
    page->body = (uint8_t*)bytes + page->header_len;
    page->body_len = 0;
    for (long i = PAGE_HEADER_SIZE; i < page->header_len; i++)
        page->body_len += bytes[i];
    return size - page->header_len >= (size_t)page->body_len;
}

/// libvorbisfile passes over damage, and takes a file that is cut short for a shorter sound. So
/// this checks every page first. Anything may follow the last one.
static bool check_pages(const uint8_t* bytes, size_t size, Error* error)
{
    uint8_t header[PAGE_HEADER_SIZE + 255];
    ogg_page page = {.header = header};
    bool ended = false;
    for (size_t offset = 0;; offset += page.header_len + page.body_len) {
        const uint8_t* start = bytes + offset;
        if (ended && (size - offset < 4 || memcmp(start, "OggS", 4) != 0))
            return true;
        if (!find_page(start, size - offset, &page))
            return error_set(error, "is cut short");
        ogg_page_checksum_set(&page);
        if (memcmp(header + CHECKSUM_OFFSET, start + CHECKSUM_OFFSET, 4) != 0)
            return error_set(error, "is damaged in the page at byte %zu", offset);
        if (offset == 0 && page.body_len >= 8 && memcmp(page.body, "OpusHead", 8) == 0)
            return error_set(error, "holds Opus; encode it as Vorbis");
        ended = ogg_page_eos(&page);
    }
}

// ---- The calls that may allocate

/// What one of them is given, and what it gives back.
typedef struct {
    Vorbis* vorbis;
    int64_t frames;
    float** planes;
    long result;
} Call;

static void call_open(void* userdata)
{
    Call* call = userdata;
    ov_callbacks callbacks = {read_bytes, seek_bytes, NULL, tell_bytes};
    call->vorbis->offset = 0;
    call->result = ov_open_callbacks(call->vorbis, &call->vorbis->file, NULL, 0, callbacks);
}

static void call_read(void* userdata)
{
    Call* call = userdata;
    call->result = ov_read_float(&call->vorbis->file, &call->planes, (int)call->frames, NULL);
}

static void call_seek(void* userdata)
{
    Call* call = userdata;
    call->result = ov_pcm_seek(&call->vorbis->file, call->frames);
}

static Call run(Vorbis* vorbis, void (*function)(void* call), int64_t frames)
{
    Call call = {vorbis, frames, .result = OV_EFAULT};
    vorbis->starved = vorbis->starved || !ogg_heap_run(&vorbis->heap, function, &call);
    return call;
}

// ---- The codec

static bool lacked_memory(const void* state, Error* error)
{
    const Vorbis* vorbis = state;
    if (vorbis->starved && vorbis->heap.over_limit)
        error_set(error, "needs more than %d MiB to decode", MOST_MEGABYTES);
    else if (vorbis->starved)
        error_out_of_memory(error);
    return vorbis->starved;
}

static void close_vorbis(void* state)
{
    ogg_heap_free(&((Vorbis*)state)->heap);
    memory_free(state);
}

static bool start(Vorbis* vorbis, SoundFormat* format, Error* error)
{
    long failure = run(vorbis, call_open, 0).result;
    if (failure)
        return error_set(error, failure == OV_ENOTVORBIS ? "holds no Vorbis" : "has a bad header");

    const vorbis_info* first = ov_info(&vorbis->file, 0);
    for (int link = 1; link < ov_streams(&vorbis->file); link++) {
        const vorbis_info* other = ov_info(&vorbis->file, link);
        if (other->channels != first->channels || other->rate != first->rate)
            return error_set(error, "changes its sample rate or channels part of the way through");
    }
    vorbis->channels = first->channels;
    *format = (SoundFormat){first->rate, first->channels, ov_pcm_total(&vorbis->file, -1)};
    // Opening a chain can leave it at a later link.
    return ov_pcm_tell(&vorbis->file) == 0 || run(vorbis, call_seek, 0).result == 0 ||
           error_set(error, "is damaged at its start");
}

static void* open_vorbis(const uint8_t* bytes, size_t size, SoundFormat* format, Error* error)
{
    if (!check_pages(bytes, size, error))
        return NULL;
    Vorbis* vorbis = memory_alloc(sizeof *vorbis);
    if (!vorbis) {
        error_out_of_memory(error);
        return NULL;
    }
    *vorbis = (Vorbis){.heap.limit = MOST_MEGABYTES << 20, .bytes = bytes, .size = size};
    if (start(vorbis, format, error))
        return vorbis;
    lacked_memory(vorbis, error);
    close_vorbis(vorbis);
    return NULL;
}

static size_t read_vorbis(void* state, size_t count, float* frames)
{
    Vorbis* vorbis = state;
    Call read = run(vorbis, call_read, (int64_t)count);
    // It reports a hole where two chained files meet. A real one leaves the sound too short.
    if (read.result == OV_HOLE)
        read = run(vorbis, call_read, (int64_t)count);
    for (long i = 0; i < read.result; i++)
        for (int channel = 0; channel < vorbis->channels; channel++)
            *frames++ = read.planes[channel][i];
    return (size_t)MAX(read.result, 0);
}

/// A seek follows every failure, so this is where a stream starts again if memory had run out.
static bool seek_vorbis(void* state, int64_t frame)
{
    Vorbis* vorbis = state;
    if (vorbis->starved && !vorbis->heap.over_limit) {
        vorbis->starved = false;
        run(vorbis, call_open, 0);
    }
    return run(vorbis, call_seek, frame).result == 0;
}

const Codec codec_vorbis = {"Ogg",       true,         open_vorbis,  read_vorbis,
                            seek_vorbis, close_vorbis, lacked_memory};
