// The voices on OpenAL Soft with HRTF, through its loopback device.
#include "scene.h"

#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>

static void start_voices(ALuint sources[VOICES])
{
    static float samples[CLIP_SIZE];
    make_noise(samples);
    ALuint buffer;
    alGenBuffers(1, &buffer);
    alBufferData(buffer, AL_FORMAT_MONO_FLOAT32, samples, sizeof samples, CLIP_RATE);

    alGenSources(VOICES, sources);
    for (int voice = 0; voice < VOICES; voice++) {
        alSourcei(sources[voice], AL_BUFFER, (ALint)buffer);
        alSourcei(sources[voice], AL_LOOPING, AL_TRUE);
        alSourcef(sources[voice], AL_GAIN, voice_volume);
        alSourcef(sources[voice], AL_PITCH, pitch_of(voice, VOICES));
        alSourcef(sources[voice], AL_SEC_OFFSET, start_of(voice));
    }
    alSourcePlayv(VOICES, sources);
}

int main(void)
{
    const ALCint wishes[][2] = {{ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT},
                                {ALC_FORMAT_TYPE_SOFT, ALC_SHORT_SOFT},
                                {ALC_FREQUENCY, 48000},
                                {ALC_HRTF_SOFT, ALC_TRUE},
                                {ALC_MONO_SOURCES, VOICES},
                                {0, 0}};
    ALCdevice* device = alcLoopbackOpenDeviceSOFT(NULL);
    ALCint binaural = 0;
    if (device && alcMakeContextCurrent(alcCreateContext(device, (const ALCint*)wishes)))
        alcGetIntegerv(device, ALC_HRTF_SOFT, 1, &binaural);
    ALuint sources[VOICES];
    if (binaural)
        start_voices(sources);
    if (!binaural || alGetError() != AL_NO_ERROR) {
        fputs("OpenAL Soft could not start the voices with HRTF at 48 kHz\n", stderr);
        return 1;
    }

    static int16_t output[FRAMES][2 * FRAME_SIZE];
    double start = time_used();
    for (int frame = 0; frame < FRAMES; frame++) {
        for (int voice = 0; voice < VOICES; voice++) {
            float position[3];
            place(voice, frame, position);
            alSourcefv(sources[voice], AL_POSITION, position);
        }
        alcRenderSamplesSOFT(device, output[frame], FRAME_SIZE);
    }
    report(time_used() - start, (const int16_t*)output, sizeof output / sizeof(int16_t));
    alcDestroyContext(alcGetCurrentContext());
    alcCloseDevice(device);
    return 0;
}
