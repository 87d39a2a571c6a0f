// Makes sounds from files and from samples.
#include "mixer/sound.h"

#include "base/memory.h"

void sound_free(Sound* sound)
{
    if (!sound)
        return;
    memory_free(sound->samples);
    memory_free(sound->file);
    memory_free(sound);
}

static void free_shared(Shared* shared)
{
    sound_free((Sound*)shared);
}

/// Takes over `samples` or `file`, and fails if the one that was wanted could not be allocated.
static Sound* wrap(SoundFormat format, float* samples, uint8_t* file, size_t size, Error* error)
{
    Sound* sound = samples || file ? memory_alloc(sizeof *sound) : NULL;
    if (sound) {
        *sound = (Sound){{free_shared}, format, samples, file, size};
        return sound;
    }
    memory_free(samples);
    memory_free(file);
    error_out_of_memory(error);
    return NULL;
}

static bool check_length(const SoundFormat* format, Error* error)
{
    return format->frames <= SOUND_MOST_FRAMES ||
           error_set(error, "it has %lld frames; more than %d must be streamed",
                     (long long)format->frames, SOUND_MOST_FRAMES);
}

/// A header can claim any length, so memory is taken in steps that double as the samples come. The
/// first is enough for nearly any real file of `size` bytes.
static Sound* decode_all(Decoder* decoder, SoundFormat format, size_t size, Error* error)
{
    enum { FRAMES_PER_BYTE = 16 };
    size_t width = format_width(&format);
    float* samples = NULL;
    for (size_t done = 0, end; done < (size_t)format.frames; done = end) {
        end = (size_t)MIN(done ? 2 * done : (uint64_t)size * FRAMES_PER_BYTE,
                          (uint64_t)format.frames);
        float* longer = memory_resize(samples, end * width * sizeof(float));
        samples = longer ? longer : samples;
        if (!(longer
                  ? decoder_read(decoder, (int64_t)done, end - done, samples + done * width, error)
                  : error_out_of_memory(error))) {
            memory_free(samples);
            return NULL;
        }
    }
    return wrap(format, samples, NULL, 0, error);
}

Sound* sound_decode(const uint8_t* bytes, size_t size, Error* error)
{
    SoundFormat format;
    Decoder* decoder = decoder_open(bytes, size, &format, error);
    Sound* sound =
        decoder && check_length(&format, error) ? decode_all(decoder, format, size, error) : NULL;
    decoder_close(decoder);
    return sound;
}

Sound* sound_keep_file(const uint8_t* bytes, size_t size, Error* error)
{
    SoundFormat format;
    float last[2];
    Decoder* decoder = decoder_open(bytes, size, &format, error);
    bool whole = decoder && decoder_read(decoder, format.frames - 1, 1, last, error);
    decoder_close(decoder);
    return whole ? wrap(format, NULL, memory_copy(bytes, size), size, error) : NULL;
}

Sound* sound_from_samples(const float* samples, SoundFormat format, Error* error)
{
    if (!format_check(&format, error) || !check_length(&format, error))
        return NULL;
    float* mixed = memory_zeroed((size_t)format.frames, format_width(&format) * sizeof(float));
    if (mixed)
        decoder_mix_down(samples, (size_t)format.frames, format.channels, mixed);
    return wrap(format, mixed, NULL, 0, error);
}
