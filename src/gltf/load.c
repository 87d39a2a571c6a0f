// Tells which format a file has, and hands it to that format's reader.
#include "gltf/formats.h"

#include <string.h>

static bool starts_with(GltfBytes file, const char* start)
{
    return file.size >= strlen(start) && memcmp(file.data, start, strlen(start)) == 0;
}

static void refuse(GltfTask* task, GltfBytes file)
{
    static const struct {
        const char* start;
        const char* format;
    } others[] = {
        {"Kaydara FBX", "FBX"}, {"; FBX", "FBX"},    {"BLENDER", "Blender"}, {"ply", "PLY"},
        {"solid", "STL"},       {"PXR-USDC", "USD"}, {"#usda", "USD"},       {"PK\3\4", "ZIP"},
    };
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (starts_with(file, others[i].start))
            task_fail(task, "%s files are not supported; use glTF or OBJ", others[i].format);
    if (starts_with(file, "version https://git-lfs"))
        task_fail(task, "it is a Git LFS pointer and not the model; run git lfs pull");
    task_fail(task, file.size ? "it is not a glTF, GLB or OBJ model" : "the file is empty");
}

static void read_text(GltfTask* task, GltfModel* model, GltfBytes text)
{
    size_t first = 0;
    while (first < text.size && text.data[first] <= ' ')
        first++;
    if (first < text.size && text.data[first] == '{')
        gltf_read_json(task, model, text, (GltfBytes){0});
    else if (obj_recognise(text))
        obj_read(task, model, text);
    else
        refuse(task, text);
}

bool gltf_load(GltfModel* model, const uint8_t* bytes, size_t size, const GltfHost* host,
               Error* error)
{
    *model = (GltfModel){0};
    GltfTask task = {.host = host, .error = error, .file_bytes = size};
    GltfBytes file = {bytes, size};
    if (starts_with(file, "glTF"))
        gltf_read_glb(&task, model, file);
    else
        read_text(&task, model, gltf_decode_text(&task, file));

    if (!task.failed)
        gltf_finish_hierarchy(&task, model);

    model->file_bytes = task.file_bytes;
    task_hand_over(&task, model);
    return !task.failed;
}

void gltf_free(GltfModel* model)
{
    for (size_t i = 0; i < model->blocks.count; i++)
        memory_free(model->blocks.items[i]);
    array_free(&model->blocks);
    *model = (GltfModel){0};
}
