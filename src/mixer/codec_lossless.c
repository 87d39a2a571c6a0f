// WAV and FLAC, through miniaudio's decoders.
#include "mixer/codec.h"

#include "base/memory.h"
#include "mixer/sound.h"

#include <miniaudio_decoders.h>

// ---- WAV

/// A program that writes to a pipe cannot go back to fill in the size, and puts a huge one.
static const uint64_t least_unknown_size = 0x7FFF0000;

static void close_wav(void* state)
{
    ma_dr_wav_uninit(state);
    memory_free(state);
}

static bool describe_wav(const ma_dr_wav* wav, size_t size, SoundFormat* format, Error* error)
{
    uint16_t tag = wav->translatedFormatTag;
    bool plain = tag == MA_DR_WAVE_FORMAT_PCM || tag == MA_DR_WAVE_FORMAT_IEEE_FLOAT ||
                 tag == MA_DR_WAVE_FORMAT_ALAW || tag == MA_DR_WAVE_FORMAT_MULAW;
    if (!plain && tag != MA_DR_WAVE_FORMAT_ADPCM && tag != MA_DR_WAVE_FORMAT_DVI_ADPCM)
        return error_set(error, "has encoding %u; save it as PCM", tag);

    uint64_t present = size - wav->dataChunkDataPos, frames = wav->totalPCMFrameCount;
    if (wav->dataChunkDataSize > present) {
        if (!plain || wav->dataChunkDataSize < least_unknown_size)
            return error_set(error, "is cut short");
        frames = present / wav->fmt.blockAlign;
    }
    *format = (SoundFormat){wav->sampleRate, wav->channels, (int64_t)MIN(frames, INT64_MAX)};
    return true;
}

static void* open_wav(const uint8_t* bytes, size_t size, SoundFormat* format, Error* error)
{
    ma_dr_wav* wav = memory_alloc(sizeof *wav);
    if (!wav || !ma_dr_wav_init_memory(wav, bytes, size, NULL)) {
        error_set(error, wav ? "has a bad or incomplete header" : "out of memory");
        memory_free(wav);
        return NULL;
    }
    if (describe_wav(wav, size, format, error))
        return wav;
    close_wav(wav);
    return NULL;
}

static size_t read_wav(void* state, size_t count, float* frames)
{
    return (size_t)ma_dr_wav_read_pcm_frames_f32(state, count, frames);
}

static bool seek_wav(void* state, int64_t frame)
{
    return ma_dr_wav_seek_to_pcm_frame(state, (uint64_t)frame);
}

const Codec codec_wav = {"WAV", false, open_wav, read_wav, seek_wav, close_wav};

// ---- FLAC

static void* allocate(size_t size, void* failed)
{
    void* block = memory_alloc(size);
    if (!block)
        *(bool*)failed = true;
    return block;
}

static void release(void* block, void* failed)
{
    (void)failed;
    memory_free(block);
}

static size_t read_flac(void* state, size_t count, float* frames)
{
    return (size_t)ma_dr_flac_read_pcm_frames_f32(state, count, frames);
}

static bool seek_flac(void* state, int64_t frame)
{
    return ma_dr_flac_seek_to_pcm_frame(state, (uint64_t)frame);
}

/// For a file that was written to a pipe, and so does not state its length. A megabyte of silence
/// can last for days, so this stops once it is past the limit.
static uint64_t count_frames(ma_dr_flac* flac)
{
    float frames[8 * 256];
    uint64_t total = 0;
    for (size_t got = 1; got > 0 && total <= SOUND_MOST_FRAMES; total += got)
        got = read_flac(flac, COUNT_OF(frames) / flac->channels, frames);
    seek_flac(flac, 0);
    return total;
}

static void* open_flac(const uint8_t* bytes, size_t size, SoundFormat* format, Error* error)
{
    bool failed = false; // It allocates only while it opens.
    ma_allocation_callbacks allocator = {&failed, allocate, NULL, release};
    ma_dr_flac* flac = ma_dr_flac_open_memory(bytes, size, &allocator);
    if (!flac) {
        error_set(error, failed ? "out of memory" : "has a bad or incomplete header");
        return NULL;
    }
    if (flac->totalPCMFrameCount == 0) {
        flac->totalPCMFrameCount = count_frames(flac);
        if (flac->totalPCMFrameCount > SOUND_MOST_FRAMES) {
            error_set(error, "has over %d frames, and so must state its length", SOUND_MOST_FRAMES);
            ma_dr_flac_close(flac);
            return NULL;
        }
    }
    *format = (SoundFormat){flac->sampleRate, flac->channels, (int64_t)flac->totalPCMFrameCount};
    return flac;
}

static void close_flac(void* state)
{
    ma_dr_flac_close(state);
}

const Codec codec_flac = {"FLAC", false, open_flac, read_flac, seek_flac, close_flac};
