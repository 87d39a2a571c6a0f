// MP3, through miniaudio's frame decoder. An index of the file's packets ("frames", in MP3's own
// words) makes seeking exact, and the LAME header tells what the encoder added at either end.
#include "mixer/codec.h"

#include "base/array.h"

#include <miniaudio_decoders.h>

#include <string.h>

enum {
    DECODER_DELAY = 529, ///< Frames, which LAME's figures leave out.
    RUN_UP_BYTES = 2048, ///< Covers the 511 bytes that a packet may borrow from those before it.
    ID3V1_SIZE = 128,
    APE_FOOTER_SIZE = 32,
};

typedef struct {
    const uint8_t* bytes;
    size_t size;
    ARRAY(size_t) starts; ///< Of each packet.
    size_t packet_frames;
    uint32_t channels;
    size_t skipped;  ///< Frames before the sound begins.
    size_t position; ///< Counting those.
    size_t decoded;  ///< How many packets lead up to the end of `frames`.
    ma_dr_mp3dec decoder;
    float frames[MA_DR_MP3_MAX_SAMPLES_PER_FRAME];
} Mp3;

static uint32_t big_endian(const uint8_t* bytes)
{
    return (uint32_t)bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
}

static size_t size_without_tags(const uint8_t* bytes, size_t size)
{
    if (size > ID3V1_SIZE && memcmp(bytes + size - ID3V1_SIZE, "TAG", 3) == 0)
        size -= ID3V1_SIZE;
    if (size > APE_FOOTER_SIZE && memcmp(bytes + size - APE_FOOTER_SIZE, "APETAGEX", 8) == 0) {
        const uint8_t* footer = bytes + size - APE_FOOTER_SIZE;
        size_t tag = footer[12] | footer[13] << 8 | footer[14] << 16 | (size_t)footer[15] << 24;
        tag += footer[23] & 0x80 ? APE_FOOTER_SIZE : 0;
        size -= tag < size ? tag : 0;
    }
    return size;
}

/// Reads the header of a layer III packet (ISO 11172-3 and 13818-3), whose `frames` go in `format`.
/// Returns the packet's size, or 0 if it is not one.
static size_t read_header(const uint8_t* header, SoundFormat* format)
{
    static const uint16_t kilobits[2][16] = {
        {0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160},
        {0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320},
    };
    static const uint16_t rates[4][4] = {
        {11025, 12000, 8000}, {0}, {22050, 24000, 16000}, {44100, 48000, 32000}};

    int version = header[1] >> 3 & 3;
    uint32_t bit_rate = 1000 * kilobits[version == 3][header[2] >> 4];
    *format = (SoundFormat){rates[version][header[2] >> 2 & 3], header[3] >> 6 == 3 ? 1 : 2,
                            version == 3 ? 1152 : 576};
    if (header[0] != 0xFF || (header[1] & 0xE6) != 0xE2 || !format->rate || !bit_rate)
        return 0;
    return (size_t)format->frames / 8 * bit_rate / format->rate + (header[2] >> 1 & 1);
}

static bool index_packets(Mp3* mp3, SoundFormat* format, Error* error)
{
    if (mp3->size < 4 || !read_header(mp3->bytes, format))
        return error_set(error, "does not start with a layer III header");

    size_t offset = 0;
    for (size_t size; mp3->size - offset >= 4; offset += size) {
        SoundFormat packet;
        size = read_header(mp3->bytes + offset, &packet);
        if (size == 0)
            break;
        if (size > mp3->size - offset)
            return error_set(error, "is cut short");
        if (packet.rate != format->rate || packet.channels != format->channels)
            return error_set(error, "changes its sample rate or channels at byte %zu", offset);
        if (!array_push(&mp3->starts, offset))
            return error_out_of_memory(error);
    }
    // Zeros and tags of text may follow. More sound means that the chain of packets was broken.
    if (memchr(mp3->bytes + offset, 0xFF, mp3->size - offset))
        return error_set(error, "is damaged or cut short at byte %zu", offset);

    mp3->size = offset;
    mp3->channels = format->channels;
    mp3->packet_frames = (size_t)format->frames;
    format->frames *= (int64_t)mp3->starts.count;
    return true;
}

static size_t size_of_packet(const Mp3* mp3, size_t index)
{
    size_t end = index + 1 < mp3->starts.count ? mp3->starts.items[index + 1] : mp3->size;
    return end - mp3->starts.items[index];
}

/// An encoder may start with a silent packet that holds a Xing header, and in that a LAME header.
static bool trim(Mp3* mp3, SoundFormat* format, Error* error)
{
    static const uint8_t side_information[2][2] = {{9, 17}, {17, 32}};
    static const uint8_t field_sizes[] = {4, 4, 100, 4};
    const uint8_t* xing =
        mp3->bytes + 4 + side_information[mp3->packet_frames == 1152][mp3->channels == 2];
    size_t size = size_of_packet(mp3, 0), used = (size_t)(xing - mp3->bytes) + 8;
    if (size < used + 4 || (memcmp(xing, "Xing", 4) != 0 && memcmp(xing, "Info", 4) != 0))
        return true;

    uint32_t fields = big_endian(xing + 4);
    if (fields & 1 && big_endian(xing + 8) > mp3->starts.count)
        return error_set(error, "is cut short");
    for (size_t i = 0; i < COUNT_OF(field_sizes); i++)
        used += fields >> i & 1 ? field_sizes[i] : 0;

    size_t padding = 0;
    mp3->skipped = mp3->packet_frames;
    if (size >= used + 24 && mp3->bytes[used] != 0) {
        uint32_t gaps = big_endian(mp3->bytes + used + 20);
        mp3->skipped += (gaps >> 12 & 0xFFF) + DECODER_DELAY;
        padding = MAX(gaps & 0xFFF, DECODER_DELAY) - DECODER_DELAY;
    }
    format->frames -= (int64_t)(mp3->skipped + padding);
    return true;
}

static void close_mp3(void* state)
{
    array_free(&((Mp3*)state)->starts);
    memory_free(state);
}

static void* open_mp3(const uint8_t* bytes, size_t size, SoundFormat* format, Error* error)
{
    Mp3* mp3 = memory_zeroed(1, sizeof *mp3);
    if (!mp3) {
        error_out_of_memory(error);
        return NULL;
    }
    mp3->bytes = bytes;
    mp3->size = size_without_tags(bytes, size);
    if (!index_packets(mp3, format, error) || !trim(mp3, format, error)) {
        close_mp3(mp3);
        return NULL;
    }
    mp3->position = mp3->skipped;
    return mp3;
}

/// A packet that borrows from ones that are not there, as at the start of a cut file, is silence.
static void decode_next(Mp3* mp3)
{
    size_t index = mp3->decoded++;
    ma_dr_mp3dec_frame_info info = {0};
    int got = ma_dr_mp3dec_decode_frame(&mp3->decoder, mp3->bytes + mp3->starts.items[index],
                                        (int)size_of_packet(mp3, index), mp3->frames, &info);
    if (got == 0)
        memset(mp3->frames, 0, sizeof mp3->frames);
}

static size_t read_mp3(void* state, size_t count, float* frames)
{
    Mp3* mp3 = state;
    size_t packet = mp3->position / mp3->packet_frames;
    size_t first = mp3->position % mp3->packet_frames;
    if (packet >= mp3->starts.count)
        return 0;
    while (mp3->decoded <= packet)
        decode_next(mp3);

    count = MIN(count, mp3->packet_frames - first);
    memcpy(frames, mp3->frames + first * mp3->channels, count * mp3->channels * sizeof *frames);
    mp3->position += count;
    return count;
}

/// Goes back far enough for the decoder's filters to hold what they would have held.
static bool seek_mp3(void* state, int64_t frame)
{
    Mp3* mp3 = state;
    mp3->position = mp3->skipped + (size_t)frame;
    size_t packet = MIN(mp3->position / mp3->packet_frames, mp3->starts.count - 1);
    packet -= MIN(packet, 2);
    mp3->decoded = packet;
    while (mp3->decoded > 0 &&
           mp3->starts.items[packet] - mp3->starts.items[mp3->decoded] < RUN_UP_BYTES)
        mp3->decoded--;
    ma_dr_mp3dec_init(&mp3->decoder);
    return true;
}

const Codec codec_mp3 = {"MP3", false, open_mp3, read_mp3, seek_mp3, close_mp3};
