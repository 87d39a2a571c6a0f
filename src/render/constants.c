// The uniforms that the engine fills.
#include "render/target.h"

#include <string.h>

/// Writes the column-major matrix that scales x and y and then moves them.
static void write_matrix(void* destination, float scale_x, float scale_y, float x, float y)
{
    const float matrix[16] = {scale_x, 0, 0, 0, 0, scale_y, 0, 0, 0, 0, 1, 0, x, y, 0, 1};
    memcpy(destination, matrix, sizeof matrix);
}

static void write_vector(void* destination, float x, float y, float z, float w)
{
    const float vector[4] = {x, y, z, w};
    memcpy(destination, vector, sizeof vector);
}

void constant_write(uint32_t constant, const Target* target, void* destination)
{
    // In 2D the world and the view are the drawing units, and z passes through as the depth.
    float half_width = (float)target->viewport.width / target->scale / 2;
    float half_height = (float)target->viewport.height / target->scale / 2;
    float width = (float)target->bounds.width;
    float height = (float)target->bounds.height;

    switch (constant) {
    case NATINY_CONSTANT_PROJECTION:
    case NATINY_CONSTANT_VIEWPROJ:
    case NATINY_CONSTANT_WORLDVIEWPROJ:
        write_matrix(destination, 1 / half_width, -1 / half_height, -1, 1);
        break;
    case NATINY_CONSTANT_INV_PROJECTION:
    case NATINY_CONSTANT_INV_VIEWPROJ:
        write_matrix(destination, half_width, -half_height, half_width, half_height);
        break;
    case NATINY_CONSTANT_CAMERA_POS:
        write_vector(destination, 0, 0, 0, 1);
        break;
    case NATINY_CONSTANT_TARGET_SIZE:
        write_vector(destination, width, height, 1 / width, 1 / height);
        break;
    default:
        write_matrix(destination, 1, 1, 0, 0);
    }
}
