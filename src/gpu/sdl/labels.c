// Names objects and passes for a graphics debugger, and finds the device's own name.
#include "gpu/sdl/sdlgpu.h"

#include <SDL3/SDL_log.h>

#include <stdio.h>
#include <string.h>

void sdlgpu_texture_label(const GpuTexture* texture)
{
    SDL_SetGPUTextureName(sdlgpu.device, texture->native, texture->label);
}

void sdlgpu_buffer_label(const GpuBuffer* buffer, const char* label)
{
    SDL_SetGPUBufferName(sdlgpu.device, buffer->native, label);
}

void sdlgpu_group(const char* label)
{
    if (label)
        SDL_PushGPUDebugGroup(sdlgpu.commands, label);
    else
        SDL_PopGPUDebugGroup(sdlgpu.commands);
}

SDL_PropertiesID sdlgpu_name_property(const char* property, const char* label)
{
    SDL_PropertiesID properties = SDL_CreateProperties();
    SDL_SetStringProperty(properties, property, label);
    return properties;
}

static void overhear(void* userdata, int category, SDL_LogPriority priority, const char* message)
{
    static const char* const leads[] = {" Device: ", " Adapter: "};
    if (category != SDL_LOG_CATEGORY_GPU || priority > SDL_LOG_PRIORITY_WARN)
        SDL_GetDefaultLogOutputFunction()(userdata, category, priority, message);
    for (size_t i = 0; i < COUNT_OF(leads); i++) {
        const char* lead = strstr(message, leads[i]);
        if (lead)
            snprintf(sdlgpu.device_name, sizeof sdlgpu.device_name, "%s", lead + strlen(leads[i]));
    }
}

void sdlgpu_listen_for_name(bool listening)
{
    SDL_SetLogOutputFunction(listening ? overhear : SDL_GetDefaultLogOutputFunction(), NULL);
    SDL_SetLogPriority(SDL_LOG_CATEGORY_GPU,
                       listening ? SDL_LOG_PRIORITY_INFO : SDL_LOG_PRIORITY_ERROR);
}
