// The WAV writer.
#include "platform/sound_file.h"

#include "base/memory.h"
#include "platform/sound.h"

#include <SDL3/SDL_endian.h>
#include <SDL3/SDL_iostream.h>

#include <math.h>
#include <string.h>

enum { HEADER_SIZE = 44, FRAME_BYTES = 4 };

struct SoundFile {
    SDL_IOStream* stream;
    uint32_t size; ///< Of the samples, in bytes.
    char path[];
};

static bool fail(const SoundFile* file, Error* error)
{
    return error_set(error, "\"%s\" could not be written: %s", file->path, SDL_GetError());
}

/// Seeking also hands what is buffered to the system.
static bool write_header(const SoundFile* file)
{
    uint32_t words[HEADER_SIZE / 4] = {
        SDL_FOURCC('R', 'I', 'F', 'F'),
        HEADER_SIZE - 8 + file->size,
        SDL_FOURCC('W', 'A', 'V', 'E'),
        SDL_FOURCC('f', 'm', 't', ' '),
        16,
        1 | 2 << 16, // PCM, in two channels.
        SOUND_RATE,
        SOUND_RATE * FRAME_BYTES,
        FRAME_BYTES | 16 << 16,
        SDL_FOURCC('d', 'a', 't', 'a'),
        file->size,
    };
    for (size_t i = 0; i < COUNT_OF(words); i++)
        words[i] = SDL_Swap32LE(words[i]);
    return SDL_SeekIO(file->stream, 0, SDL_IO_SEEK_SET) == 0 &&
           SDL_WriteIO(file->stream, words, sizeof words) == sizeof words &&
           SDL_SeekIO(file->stream, (Sint64)HEADER_SIZE + file->size, SDL_IO_SEEK_SET) >= 0;
}

SoundFile* sound_file_create(const char* path, Error* error)
{
    SoundFile* file = memory_zeroed(1, sizeof *file + strlen(path) + 1);
    if (!file) {
        error_out_of_memory(error);
        return NULL;
    }
    memcpy(file->path, path, strlen(path) + 1);
    file->stream = SDL_IOFromFile(path, "wb");
    if (file->stream && write_header(file))
        return file;
    fail(file, error);
    sound_file_close(file);
    return NULL;
}

bool sound_file_append(SoundFile* file, const float* samples, size_t frames, Error* error)
{
    if (frames > (UINT32_MAX - HEADER_SIZE - file->size) / FRAME_BYTES)
        return error_set(error, "\"%s\" is as long as a WAV file can be", file->path);

    uint16_t words[2048];
    for (size_t done = 0, count; done < 2 * frames; done += count) {
        count = MIN(2 * frames - done, COUNT_OF(words));
        for (size_t i = 0; i < count; i++)
            words[i] = SDL_Swap16LE((uint16_t)MIN(lrintf(samples[done + i] * 32768), INT16_MAX));
        if (SDL_WriteIO(file->stream, words, 2 * count) != 2 * count)
            return fail(file, error);
    }
    file->size += (uint32_t)(frames * FRAME_BYTES);
    return write_header(file) || fail(file, error);
}

void sound_file_close(SoundFile* file)
{
    if (file && file->stream)
        SDL_CloseIO(file->stream);
    memory_free(file);
}
