// Chooses a codec, checks what it says, and mixes its channels down.
#include "mixer/decoder.h"

#include "base/memory.h"
#include "mixer/codec.h"

#include <math.h>
#include <string.h>

enum { SCRATCH_SAMPLES = 4096 };

static const int64_t most_frames = (int64_t)1 << 36;

/// Float files may go beyond full scale. This much is a mistake, and must not become an infinity.
static const float loudest_sample = 1000;

struct Decoder {
    const Codec* codec;
    void* state;
    SoundFormat format;
    int64_t next; ///< The frame that the codec gives next, or -1 if that is unknown.
    float scratch[SCRATCH_SAMPLES];
};

bool format_check(const SoundFormat* format, Error* error)
{
    if (format->channels < 1 || format->channels > DECODER_MOST_CHANNELS)
        return error_set(error, "there are %u channels; there must be from 1 to %d",
                         format->channels, DECODER_MOST_CHANNELS);
    if (format->rate < 1 || format->rate > DECODER_HIGHEST_RATE)
        return error_set(error, "the sample rate is %u Hz; it must be from 1 to %d", format->rate,
                         DECODER_HIGHEST_RATE);
    if (format->frames > most_frames)
        return error_set(error, "it claims more than %lld frames", (long long)most_frames);
    return format->frames > 0 || error_set(error, "there are no samples");
}

// ---- Channels

/// For three to eight channels: front Left, Right and Centre, the same in lower case for the
/// surrounds, and Effects.
static const char* const speaker_orders[2][6] = {
    {"LRC", "LRlr", "LRClr", "LRCElr", "LRCEclr", "LRCElrlr"},
    {"LCR", "LRlr", "LCRlr", "LCRlrE", "LCRlrcE", "LCRlrlrE"},
};

/// A channel's weight on one side, after ITU-R BS.775. Beyond eight, channels take turns.
static float weight_of(uint32_t channel, uint32_t channels, int side, bool vorbis_order)
{
    if (channels > 8)
        return (int)(channel % 2) == side;
    char speaker = speaker_orders[vorbis_order][channels - 3][channel];
    if (speaker == "LR"[side])
        return 1;
    if (speaker == "lr"[side] || speaker == 'C')
        return 0.7071F;
    return speaker == 'c' || speaker == 'E' ? 0.5F : 0;
}

static float tame(float sample)
{
    return isnan(sample) ? 0 : CLAMP(sample, -loudest_sample, loudest_sample);
}

static void mix_down(const float* frames, size_t count, uint32_t channels, bool vorbis_order,
                     float* samples)
{
    if (channels <= 2) {
        for (size_t i = 0; i < count * channels; i++)
            samples[i] = tame(frames[i]);
        return;
    }
    for (int side = 0; side < 2; side++) {
        float weights[DECODER_MOST_CHANNELS], total = 0;
        for (uint32_t channel = 0; channel < channels; channel++) {
            weights[channel] = weight_of(channel, channels, side, vorbis_order);
            total += weights[channel];
        }
        for (size_t i = 0; i < count; i++) {
            float sum = 0;
            for (uint32_t channel = 0; channel < channels; channel++)
                sum += weights[channel] * tame(frames[i * channels + channel]);
            samples[2 * i + side] = sum / total;
        }
    }
}

void decoder_mix_down(const float* frames, size_t count, uint32_t channels, float* samples)
{
    mix_down(frames, count, channels, false, samples);
}

// ---- Files

/// An ID3v2 tag is meant for MP3, but taggers put it in front of anything.
static size_t size_of_tag(const uint8_t* bytes, size_t size)
{
    if (size < 10 || memcmp(bytes, "ID3", 3) != 0)
        return 0;
    size_t tag = 0;
    for (int i = 6; i < 10; i++)
        tag = tag << 7 | (bytes[i] & 0x7F);
    tag += bytes[5] & 0x10 ? 20 : 10;
    while (tag < size && bytes[tag] == 0)
        tag++;
    return MIN(tag, size);
}

static const Codec* find_codec(const uint8_t* bytes, size_t size)
{
    static const struct {
        const char* magic;
        const Codec* codec;
    } kinds[] = {
        {"OggS", &codec_vorbis}, {"RIFF", &codec_wav}, {"RF64", &codec_wav}, {"fLaC", &codec_flac}};
    if (size < 4)
        return NULL;
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (memcmp(bytes, kinds[i].magic, 4) == 0)
            return kinds[i].codec;
    return bytes[0] == 0xFF && bytes[1] >= 0xE0 ? &codec_mp3 : NULL;
}

/// Makes a whole sentence of what a codec said.
static bool name_file(const Codec* codec, Error* error)
{
    return strcmp(error->message, "out of memory") != 0 &&
           error_set(error, "the %s file %s", codec->name, error->message);
}

static bool start(Decoder* decoder, const uint8_t* bytes, size_t size, Error* error)
{
    if (size == 0)
        return error_set(error, "the file is empty");
    for (size_t tag; (tag = size_of_tag(bytes, size)) > 0; size -= tag)
        bytes += tag;
    if (size == 0)
        return error_set(error, "the file is cut short: it holds only a tag");
    decoder->codec = find_codec(bytes, size);
    if (!decoder->codec)
        return error_set(error, "the file is not Ogg Vorbis, WAV, FLAC or MP3");

    decoder->state = decoder->codec->open(bytes, size, &decoder->format, error);
    return decoder->state ? format_check(&decoder->format, error)
                          : name_file(decoder->codec, error);
}

Decoder* decoder_open(const uint8_t* bytes, size_t size, SoundFormat* format, Error* error)
{
    Decoder* decoder = memory_zeroed(1, sizeof *decoder);
    if (!decoder)
        error_out_of_memory(error);
    if (!decoder || !start(decoder, bytes, size, error)) {
        decoder_close(decoder);
        return NULL;
    }
    *format = decoder->format;
    return decoder;
}

bool decoder_read(Decoder* decoder, int64_t first, size_t count, float* samples, Error* error)
{
    const Codec* codec = decoder->codec;
    const SoundFormat* format = &decoder->format;
    bool whole = first == decoder->next || codec->seek(decoder->state, first);
    size_t done = 0;
    while (whole && done < count) {
        size_t wanted = MIN(count - done, SCRATCH_SAMPLES / format->channels);
        size_t got = codec->read(decoder->state, wanted, decoder->scratch);
        mix_down(decoder->scratch, got, format->channels, codec->vorbis_order,
                 samples + done * format_width(format));
        done += got;
        whole = got > 0;
    }
    decoder->next = whole ? first + (int64_t)count : -1;
    if (!whole && !(codec->lacked_memory && codec->lacked_memory(decoder->state, error)))
        error_set(error, "is damaged or cut short");
    return whole || name_file(codec, error);
}

void decoder_close(Decoder* decoder)
{
    if (decoder && decoder->state)
        decoder->codec->close(decoder->state);
    memory_free(decoder);
}
