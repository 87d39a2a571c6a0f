// Animated GIF files, as one picture of all their frames.
#pragma once

#include "image/image.h"

typedef struct {
    Image atlas;            ///< The frames in rows, with no gaps, each as a viewer would show it.
    uint32_t width, height; ///< Of one frame.
    uint32_t frame_count;
    uint32_t plays; ///< 0 for ever.
    float* seconds; ///< For each frame.
} ImageAnimation;

bool image_is_gif(const uint8_t* bytes, size_t size);

/// On failure there is nothing to free, and the error gives the cause but not the file's name.
bool image_decode_animation(ImageAnimation* animation, const uint8_t* bytes, size_t size,
                            Error* error);

void image_free_animation(ImageAnimation* animation);
