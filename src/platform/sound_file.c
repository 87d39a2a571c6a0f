// The WAV writer.
#include "platform/sound_file.h"

#include "base/log.h"
#include "base/memory.h"
#include "platform/file.h"
#include "platform/sound.h"

#include <SDL3/SDL_endian.h>
#include <SDL3/SDL_iostream.h>

#include <math.h>
#include <string.h>

enum { HEADER_SIZE = 44, FRAME_BYTES = 4, CHUNK_FRAMES = 1024 };

static struct {
    SDL_IOStream* stream;
    char* path;
    uint32_t size; ///< Of the samples, in bytes.
    bool tried;
    bool heard;         ///< Whether the game has made any samples.
    double silence_due; ///< In frames of sound.
} file;

static void fail(const char* path, const char* cause)
{
    log_error("NATINY_AUDIO_OUT", "\"%s\" could not be written: %s", path, cause);
    sound_file_close();
    file.tried = true;
}

static bool has_room_for(size_t frames)
{
    uint64_t size = HEADER_SIZE + file.size + (uint64_t)frames * FRAME_BYTES;
    if (size > UINT32_MAX)
        return SDL_SetError("it is as long as a WAV file can be");
    return !file_is_too_large(size) || SDL_SetError("it would be too large for this user");
}

/// Seeking also hands what is buffered to the system.
static bool write_header(void)
{
    uint32_t words[HEADER_SIZE / 4] = {
        SDL_FOURCC('R', 'I', 'F', 'F'),
        HEADER_SIZE - 8 + file.size,
        SDL_FOURCC('W', 'A', 'V', 'E'),
        SDL_FOURCC('f', 'm', 't', ' '),
        16,
        1 | 2 << 16, // PCM, in two channels.
        SOUND_RATE,
        SOUND_RATE * FRAME_BYTES,
        FRAME_BYTES | 16 << 16,
        SDL_FOURCC('d', 'a', 't', 'a'),
        file.size,
    };
    for (size_t i = 0; i < COUNT_OF(words); i++)
        words[i] = SDL_Swap32LE(words[i]);
    return SDL_SeekIO(file.stream, 0, SDL_IO_SEEK_SET) == 0 &&
           SDL_WriteIO(file.stream, words, sizeof words) == sizeof words &&
           SDL_SeekIO(file.stream, (Sint64)HEADER_SIZE + file.size, SDL_IO_SEEK_SET) >= 0;
}

static bool write_samples(const float* samples, size_t frames)
{
    if (!has_room_for(frames))
        return false;

    uint16_t words[2 * CHUNK_FRAMES] = {0};
    for (size_t done = 0, count; done < 2 * frames; done += count) {
        count = MIN(2 * frames - done, COUNT_OF(words));
        for (size_t i = 0; samples && i < count; i++)
            words[i] = SDL_Swap16LE((uint16_t)MIN(lrintf(samples[done + i] * 32768), INT16_MAX));
        if (SDL_WriteIO(file.stream, words, 2 * count) != 2 * count)
            return false;
    }
    file.size += (uint32_t)(frames * FRAME_BYTES);
    return write_header();
}

/// Without samples, it writes silence.
static void append(const float* samples, size_t frames)
{
    if (file.stream && !write_samples(samples, frames))
        fail(file.path, SDL_GetError());
}

void sound_file_open(const char* path)
{
    if (!path || file.tried)
        return;
    file.tried = true;
    file.path = memory_copy(path, strlen(path));
    file.stream = file.path ? SDL_IOFromFile(path, "wb") : NULL;
    if (!file.stream || !write_samples(NULL, 0))
        fail(path, file.path ? SDL_GetError() : "out of memory");
}

bool sound_file_is_open(void)
{
    return file.stream != NULL;
}

void sound_file_append(const float* samples, size_t frames)
{
    file.heard = true;
    append(samples, frames);
}

void sound_file_end_frame(double dt)
{
    if (!file.stream || file.heard)
        return;
    file.silence_due += dt * SOUND_RATE;
    long frames = MAX(lround(file.silence_due), 0);
    file.silence_due -= (double)frames;
    append(NULL, (size_t)frames);
}

void sound_file_close(void)
{
    if (file.stream)
        SDL_CloseIO(file.stream);
    memory_free(file.path);
    memset(&file, 0, sizeof file);
}
