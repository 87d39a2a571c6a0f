// Poses go into a texture of floats, each pass's below the one before, since uploads go ahead of
// every recorded draw. They start from the top again once those draws are submitted.
#include "render/poses.h"

#include "base/hooks.h"
#include "base/log.h"

enum { LEAST_ROWS = 4, MOST_ROWS = 8192 }; ///< A float counts the vectors of the most exactly.

typedef struct {
    float parts[4];
} Vector;

static struct {
    ARRAY(Vector) vectors;
    GpuTexture* texture;
    uint32_t first_row, next_row;
} poses;

static void shut_down(void)
{
    gpu_texture_destroy(poses.texture);
    poses.texture = NULL;
    array_free(&poses.vectors);
}

void poses_begin(void)
{
    poses.vectors.count = 0;
}

bool poses_add(const Model* model, const Mesh* mesh, const char* function)
{
    Rig* rig = model->rig;
    if (poses.vectors.capacity == 0)
        hooks_set(HOOK_POSES, (Hooks){.shutdown = shut_down});
    if (!array_reserve(&poses.vectors, rig_count_vectors(rig)))
        return log_error(function, "out of memory");

    rig->pose.first_vector = (uint32_t)poses.vectors.count;
    poses.vectors.count +=
        rig_pose(rig, model->node, &mesh->bounds, &poses.vectors.items[poses.vectors.count].parts);
    return true;
}

void poses_drop(const Rig* rig)
{
    poses.vectors.count = rig->pose.first_vector;
}

/// Makes room at `next_row`. Draws that were recorded keep a texture that is replaced.
static bool make_room(size_t rows, Error* error)
{
    gpu_settle();
    uint32_t height = poses.texture ? poses.texture->info.height : 0;
    if (!poses.texture || !gpu_texture_is_recorded(poses.texture))
        poses.next_row = 0;
    if (poses.next_row + rows <= height)
        return true;

    uint32_t most = MIN(gpu_get_limits()->texture_side, MOST_ROWS);
    if (rows > most)
        return error_set(error, "one pass can pose at most %u joints", most * NSL_POSE_WIDTH / 3);
    height = (uint32_t)CLAMP(2 * (poses.next_row + rows), LEAST_ROWS, most);
    GpuTexture* texture = gpu_texture_create(
        (GpuTextureInfo){NSL_POSE_WIDTH, height, GPU_FORMAT_RGBA32F, 1, 1}, error);
    if (!texture)
        return false;
    gpu_texture_destroy(poses.texture);
    poses.texture = texture;
    poses.next_row = 0;
    return true;
}

bool poses_upload(const char* function)
{
    size_t count = poses.vectors.count;
    if (count == 0)
        return true;

    Error error;
    size_t rows = (count + NSL_POSE_WIDTH - 1) / NSL_POSE_WIDTH;
    if (!make_room(rows, &error) || !gpu_texture_upload_vectors(poses.texture, poses.next_row,
                                                                poses.vectors.items, count, &error))
        return log_error(function, "%s", error.message);
    poses.first_row = poses.next_row;
    poses.next_row += (uint32_t)rows;
    return true;
}

GpuTexture* poses_get_texture(void)
{
    return poses.texture;
}

float poses_find(const Rig* rig)
{
    return (float)(poses.first_row * NSL_POSE_WIDTH + rig->pose.first_vector);
}
