// A page has no disk for NATINY_AUDIO_OUT to write to.
#include "platform/sound_file.h"

#include "base/log.h"

void sound_file_open(const char* path)
{
    if (path)
        log_error("NATINY_AUDIO_OUT", "the sound cannot be recorded in a browser");
}

bool sound_file_is_open(void)
{
    return false;
}

void sound_file_append(const float* samples, size_t frames)
{
    (void)samples, (void)frames;
}

void sound_file_end_frame(double dt)
{
    (void)dt;
}

void sound_file_close(void)
{
}
