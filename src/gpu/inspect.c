// Labels and the wireframe switch.
#include "gpu/inspect.h"

#include "gpu/device.h"

#include <stdio.h>
#include <string.h>

void gpu_texture_set_label(GpuTexture* texture, const char* label)
{
    size_t size = MIN(strlen(label), sizeof texture->label - 1);
    while (size > 0 && (label[size] & 0xC0) == 0x80) // Vulkan and Metal take only whole UTF-8.
        size--;
    snprintf(texture->label, sizeof texture->label, "%.*s", (int)size, label);
    if (gpu_device.backend->texture_label)
        gpu_device.backend->texture_label(texture);
}

void gpu_buffer_set_label(GpuBuffer* buffer, const char* label)
{
    if (gpu_device.backend->buffer_label)
        gpu_device.backend->buffer_label(buffer, label);
}

void gpu_set_wireframe(bool enabled)
{
    gpu_settle();
    gpu_device.wireframe = enabled && gpu_device.limits.wireframe;
}
