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

static Sound* make_silent(SoundFormat format, Error* error)
{
    if (format.frames > SOUND_MOST_FRAMES) {
        error_set(error, "it has %lld frames; more than %d must be streamed",
                  (long long)format.frames, SOUND_MOST_FRAMES);
        return NULL;
    }
    float* samples = memory_zeroed((size_t)format.frames, format_width(&format) * sizeof(float));
    return wrap(format, samples, NULL, 0, error);
}

Sound* sound_decode(const uint8_t* bytes, size_t size, Error* error)
{
    SoundFormat format;
    Decoder* decoder = decoder_open(bytes, size, &format, error);
    Sound* sound = decoder ? make_silent(format, error) : NULL;
    if (sound && !decoder_read(decoder, 0, (size_t)format.frames, sound->samples, error)) {
        sound_free(sound);
        sound = NULL;
    }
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
    Sound* sound = format_check(&format, error) ? make_silent(format, error) : NULL;
    if (sound)
        decoder_mix_down(samples, (size_t)format.frames, format.channels, sound->samples);
    return sound;
}
