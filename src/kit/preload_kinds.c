// How each kind of asset is decoded on a worker, and then made.
#include "kit/state.h"

#include "assets/mesh_file.h"
#include "audio/audio.h"
#include "base/log.h"
#include "natiny.h"
#include "resource/origin.h"

#include <string.h>

// ---- Textures

static bool decode_texture(Preload* preload, Request* request)
{
    Image* image = preload->decoded = memory_zeroed(1, sizeof *image);
    if (!image)
        return error_out_of_memory(&request->error);
    bool decoded = image_decode(image, (const uint8_t*)request->contents.data,
                                request->contents.size, &request->error);
    buffer_free(&request->contents);
    preload->weight = image_size(image);
    return decoded;
}

static Handle make_texture(Preload* preload, Request* request)
{
    Error error;
    const Texture* texture =
        texture_adopt(gpu_texture_from_images(preload->decoded, false, &error), NULL, &error);
    return texture ? origin_note_path(texture->handle, request->path)
                   : log_error(preload->kind->function, "cannot use \"%s\": %s", request->path,
                               error.message);
}

static void discard_texture(void* image)
{
    image_free(image);
    memory_free(image);
}

const PreloadKind preload_texture = {"natiny_state_load_texture", decode_texture, make_texture,
                                     discard_texture, natiny_texture_destroy};

// ---- Clips

static bool decode_clip(Preload* preload, Request* request)
{
    preload->decoded = sound_decode((const uint8_t*)request->contents.data, request->contents.size,
                                    &request->error);
    buffer_free(&request->contents);
    preload->weight = 0;
    return preload->decoded != NULL;
}

static Handle make_clip(Preload* preload, Request* request)
{
    Sound* sound = preload->decoded;
    preload->decoded = NULL;
    return origin_note_path(clip_adopt(sound, preload->kind->function), request->path);
}

static void discard_clip(void* sound)
{
    sound_free(sound);
}

const PreloadKind preload_clip = {"natiny_state_load_clip", decode_clip, make_clip, discard_clip,
                                  natiny_clip_destroy};

// ---- Meshes

typedef struct {
    MeshFile file;
    const Request* request;
    Buffer parts;    ///< The paths that it read, each with a zero byte after it.
    Buffer warnings; ///< Likewise. Only the main thread may log.
} ParsedMesh;

static bool read_part(void* userdata, const char* name, Buffer* contents, Error* error)
{
    ParsedMesh* mesh = userdata;
    Buffer path = {0};
    mesh_file_find_beside(mesh->request->path, name, &path);
    buffer_append(&mesh->parts, buffer_text(&path), path.size + 1);
    bool read = path.failed
                    ? error_out_of_memory(error)
                    : mount_stack_read(&mesh->request->stack, buffer_text(&path), contents, error);
    buffer_free(&path);
    return read;
}

static void keep_warning(void* userdata, const char* message)
{
    buffer_append(&((ParsedMesh*)userdata)->warnings, message, strlen(message) + 1);
}

/// An image that fails is left for the main thread, which reports it.
static void decode_image(const GltfImage* source, const GltfHost* host, Image* image)
{
    Buffer file = {0};
    Error ignored;
    if (!source->path)
        image_decode(image, source->bytes, source->size, &ignored);
    else if (gltf_read_file(host, source->path, &file, &ignored))
        image_decode(image, (const uint8_t*)buffer_text(&file), file.size, &ignored);
    buffer_free(&file);
}

static bool decode_mesh(Preload* preload, Request* request)
{
    enum { MOST_DECODED_BYTES = 256 << 20 };
    ParsedMesh* mesh = preload->decoded = memory_zeroed(1, sizeof *mesh);
    if (!mesh)
        return error_out_of_memory(&request->error);
    mesh->request = request;
    MeshFile* file = &mesh->file;
    GltfHost host = {read_part, keep_warning, mesh};
    if (!mesh_file_parse(file, request->contents.data, request->contents.size, &host,
                         &request->error))
        return false;

    file->decoded = memory_zeroed(file->model.image_count, sizeof(Image));
    bool* tried = memory_zeroed(file->model.image_count, sizeof *tried);
    for (size_t i = 0; file->decoded && tried && i < file->baked.parts.count; i++) {
        const GltfMaterial* material = &file->model.materials[file->baked.parts.items[i].material];
        uint32_t image = material->maps[GLTF_MAP_COLOR].image;
        if (image == GLTF_NONE || tried[image] || preload->weight > MOST_DECODED_BYTES)
            continue;
        tried[image] = true;
        decode_image(&file->model.images[image], &host, &file->decoded[image]);
        preload->weight += image_size(&file->decoded[image]);
    }
    memory_free(tried);
    return true;
}

static Handle make_mesh(Preload* preload, Request* request)
{
    ParsedMesh* mesh = preload->decoded;
    const char* function = preload->kind->function;
    for (size_t at = 0; at < mesh->parts.size; at += strlen(mesh->parts.data + at) + 1)
        origin_note_reading(mesh->parts.data + at, true);
    for (size_t at = 0; at < mesh->warnings.size; at += strlen(mesh->warnings.data + at) + 1)
        log_warning(function, "in \"%s\": %s", request->path, mesh->warnings.data + at);
    Handle made = mesh_file_adopt(&mesh->file, &(Resource){.path = request->path}, function);
    return origin_note_path(made, request->path);
}

static void discard_mesh(void* decoded)
{
    ParsedMesh* mesh = decoded;
    mesh_file_free(&mesh->file);
    buffer_free(&mesh->parts);
    buffer_free(&mesh->warnings);
    memory_free(mesh);
}

const PreloadKind preload_mesh = {"natiny_state_load_mesh", decode_mesh, make_mesh, discard_mesh,
                                  natiny_mesh_destroy};

// ---- Those that are only read on a worker, since the rest is quick

static Handle make_resource(Preload* preload, Request* request)
{
    return resource_create(request->contents.data, request->contents.size, request->path,
                           preload->kind->function);
}

static Handle make_from_resource(Preload* preload, Request* request)
{
    Handle resource = make_resource(preload, request);
    if (!resource)
        return 0;
    Handle object = preload->kind == &preload_font ? natiny_font_create(resource, preload->size)
                                                   : natiny_shader_load(resource);
    natiny_resource_destroy(resource);
    return object;
}

const PreloadKind preload_resource = {"natiny_state_load_resource", .make = make_resource,
                                      .destroy = natiny_resource_destroy};
const PreloadKind preload_shader = {"natiny_state_load_shader", .make = make_from_resource,
                                    .destroy = natiny_shader_destroy};
const PreloadKind preload_font = {"natiny_state_load_font", .make = make_from_resource,
                                  .destroy = natiny_font_destroy};

// ---- The public functions

static void write_handle(void* place, Handle object)
{
    *(Handle*)place = object;
}

void natiny_state_load_texture(NatinyTexture* texture, const char* path)
{
    state_load((Preload){&preload_texture, {write_handle, texture}}, path);
}

void natiny_state_load_mesh(NatinyMesh* mesh, const char* path)
{
    state_load((Preload){&preload_mesh, {write_handle, mesh}}, path);
}

void natiny_state_load_clip(NatinyClip* clip, const char* path)
{
    state_load((Preload){&preload_clip, {write_handle, clip}}, path);
}

void natiny_state_load_shader(NatinyShader* shader, const char* path)
{
    state_load((Preload){&preload_shader, {write_handle, shader}}, path);
}

void natiny_state_load_font(NatinyFont* font, const char* path, float size)
{
    state_load((Preload){&preload_font, {write_handle, font}, size}, path);
}

void natiny_state_load_resource(NatinyResource* resource, const char* path)
{
    state_load((Preload){&preload_resource, {write_handle, resource}}, path);
}
