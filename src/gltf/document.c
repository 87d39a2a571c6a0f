// The outside of a glTF 2.0 file: the GLB container, the version, extensions and the top lists.
#include "gltf/document.h"

#include <string.h>

static const char* const known_extensions[] = {
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "KHR_lights_punctual",
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
};

static void check_version(GltfTask* task, Json* root)
{
    Json* asset = json_object(task, root, "asset");
    const char* least = json_string(task, asset, "minVersion");
    const char* version = json_as_string(json_member(asset, "version"));
    if (!*version)
        task_fail(task, "it is JSON but not glTF 2.0, since it has no asset.version");
    else if (version[0] != '2' || (version[1] && version[1] != '.'))
        task_fail(task, "it is glTF %.16s, and only 2.0 is supported", version);
    else if (least && strcmp(least, "2.0") != 0)
        task_fail(task, "it needs glTF %.16s, and only 2.0 is supported", least);
}

static void check_extensions(GltfTask* task, Json* root)
{
    JsonList required = json_list(task, root, "extensionsRequired");
    for (Json* item; (item = json_next(task, &required));) {
        const char* name = json_as_string(item);
        bool known = false;
        for (size_t i = 0; i < COUNT_OF(known_extensions); i++)
            known |= strcmp(name, known_extensions[i]) == 0;
        if (!known)
            task_fail(task, "it requires the extension %.64s, which is not supported", name);
    }
}

/// Returns a list's items, and a spare one after them. `count` is 0 if there is no room for them.
static void* read_list(GltfDocument* document, Json* parent, const char* key, size_t item_size,
                       GltfReadItem* read_item, uint32_t* count)
{
    GltfTask* task = document->task;
    JsonList list = json_list(task, parent, key);
    char* items = task_alloc(task, list.count + 1, item_size);
    *count = items ? list.count : 0;

    task->list = key;
    task->item = 0;
    for (Json* object; items && (object = json_next_object(task, &list)); task->item++)
        read_item(document, object, items + task->item * item_size);
    task->list = NULL;
    return items;
}

static void read_data(GltfDocument* document)
{
    Json* root = document->root;
    document->buffers = read_list(document, root, "buffers", sizeof(GltfBytes), gltf_read_buffer,
                                  &document->buffer_count);
    document->views = read_list(document, root, "bufferViews", sizeof(GltfView), gltf_read_view,
                                &document->view_count);
    document->accessors = read_list(document, root, "accessors", sizeof(GltfAccessor),
                                    gltf_read_accessor, &document->accessor_count);
}

static void read_looks(GltfDocument* document, GltfModel* model)
{
    Json* root = document->root;
    model->images = read_list(document, root, "images", sizeof(GltfImage), gltf_read_image,
                              &model->image_count);
    document->samplers = read_list(document, root, "samplers", sizeof(GltfSampler),
                                   gltf_read_sampler, &document->sampler_count);
    document->textures = read_list(document, root, "textures", sizeof(GltfTexture),
                                   gltf_read_texture, &document->texture_count);
    model->materials = read_list(document, root, "materials", sizeof(GltfMaterial),
                                 gltf_read_material, &model->material_count);
    if (model->materials)
        model->materials[model->material_count++] = gltf_default_material();
}

static void read_scenes(GltfDocument* document, GltfModel* model)
{
    GltfTask* task = document->task;
    Json* root = document->root;
    model->meshes =
        read_list(document, root, "meshes", sizeof(GltfMesh), gltf_read_mesh, &model->mesh_count);
    model->cameras = read_list(document, root, "cameras", sizeof(GltfCamera), gltf_read_camera,
                               &model->camera_count);
    model->lights = read_list(document, json_extension(task, root, "KHR_lights_punctual"), "lights",
                              sizeof(GltfLight), gltf_read_light, &model->light_count);

    model->node_count = json_list(task, root, "nodes").count; // Skins and nodes name each other.
    model->skins =
        read_list(document, root, "skins", sizeof(GltfSkin), gltf_read_skin, &model->skin_count);
    model->nodes =
        read_list(document, root, "nodes", sizeof(GltfNode), gltf_read_node, &model->node_count);
    gltf_link_nodes(document);

    model->animations = read_list(document, root, "animations", sizeof(GltfAnimation),
                                  gltf_read_animation, &model->animation_count);
    model->scenes = read_list(document, root, "scenes", sizeof(GltfScene), gltf_read_scene,
                              &model->scene_count);
    uint32_t scene = json_index(task, root, "scene", MAX(model->scene_count, 1));
    model->scene = scene == GLTF_NONE ? 0 : scene;
}

void gltf_read_json(GltfTask* task, GltfModel* model, GltfBytes text, GltfBytes binary)
{
    GltfTask parsing = {.error = task->error, .file_bytes = text.size};
    GltfDocument document = {task, model, json_parse(&parsing, text.data, text.size), binary};
    task->failed |= parsing.failed;

    check_version(task, document.root);
    check_extensions(task, document.root);
    read_data(&document);
    read_looks(&document, model);
    read_scenes(&document, model);

    for (size_t i = 0; i < document.files.count; i++)
        buffer_free(&document.files.items[i]);
    array_free(&document.files);
    task_free(&parsing);
}

// ---- GLB

enum { GLB_HEADER_SIZE = 12, CHUNK_HEADER_SIZE = 8 };

/// Returns the first chunk of a type. It has no data if there is none.
static GltfBytes find_chunk(GltfTask* task, GltfBytes file, const char type[4])
{
    for (size_t at = GLB_HEADER_SIZE; at + CHUNK_HEADER_SIZE <= file.size;) {
        const uint8_t* header = file.data + at;
        GltfBytes chunk = {header + CHUNK_HEADER_SIZE, gltf_little_endian(header, 4)};
        at += CHUNK_HEADER_SIZE;
        if (chunk.size > file.size - at) {
            task_fail(task, "a chunk runs past the end of the GLB file");
            break;
        }
        if (memcmp(header + 4, type, 4) == 0)
            return chunk;
        at += chunk.size;
    }
    return (GltfBytes){0};
}

static bool check_glb_header(GltfTask* task, GltfBytes file)
{
    if (file.size < GLB_HEADER_SIZE)
        return task_fail(task, "the GLB file is truncated");
    uint32_t version = gltf_little_endian(file.data + 4, 4);
    uint32_t size = gltf_little_endian(file.data + 8, 4);
    if (version != 2)
        return task_fail(task, "it is GLB version %u, and only 2 is supported", version);
    return size <= file.size ||
           task_fail(task, "the GLB file is truncated: it has %zu of %u bytes", file.size, size);
}

void gltf_read_glb(GltfTask* task, GltfModel* model, GltfBytes file)
{
    if (!check_glb_header(task, file))
        return;
    file.size = gltf_little_endian(file.data + 8, 4);
    GltfBytes text = find_chunk(task, file, "JSON");
    GltfBytes binary = find_chunk(task, file, "BIN");
    if (!text.data || task->failed) {
        task_fail(task, "the GLB file has no JSON chunk");
        return;
    }

    // The padding should be spaces, but some exporters use zeros.
    while (text.size > 0 && text.data[text.size - 1] <= ' ')
        text.size--;
    gltf_read_json(task, model, gltf_decode_text(task, text), binary);
}
