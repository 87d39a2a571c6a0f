// Names for objects, in the overlay and in a graphics debugger.
#include "debug/debug.h"

#include "assets/mesh.h"
#include "assets/surface.h"
#include "debug/sources.h"
#include "gpu/inspect.h"
#include "window/window.h"

#include <stdio.h>
#include <string.h>

void labels_describe(Handle object, char* text, size_t size)
{
    const Origin* origin = sources_find_origin(object);
    HandleKind kind = handle_get_kind(object);
    const Texture* texture = pool_find(&texture_pool, object);
    unsigned number = pool_index(pool_of_kind(kind), object) + 1;
    const char* noun = strchr(pool_name_kind(kind), ' ') + 1;
    if (origin)
        snprintf(text, size, "%s", origin->source->path);
    else if (texture && texture->owner)
        snprintf(text, size, "%s %u, of %s", noun, number, texture->owner);
    else
        snprintf(text, size, "%s %u", noun, number);
}

static void label_texture(GpuTexture* texture, Handle owner, const char* role)
{
    if (!texture || *texture->label)
        return;
    char label[sizeof texture->label + 16];
    labels_describe(owner, label, sizeof texture->label);
    snprintf(label + strlen(label), sizeof label - strlen(label), "%s", role);
    gpu_texture_set_label(texture, label);
}

static void label_canvas(const Canvas* canvas, Handle owner)
{
    label_texture(canvas->color, owner, "");
    label_texture(canvas->multisampled, owner, " (multisampled)");
    label_texture(canvas->depth, owner, " (depth)");
}

static void label_buffer(GpuBuffer* buffer, Handle mesh, const char* role)
{
    char name[128], label[160];
    labels_describe(mesh, name, sizeof name);
    snprintf(label, sizeof label, "%s (%s)", name, role);
    if (buffer)
        gpu_buffer_set_label(buffer, label);
}

void labels_apply(bool all)
{
    POOL_EACH (Window, window, pool_of_kind(HANDLE_WINDOW))
        label_canvas(&window->canvas, window->handle);
    POOL_EACH (Surface, surface, pool_of_kind(HANDLE_SURFACE))
        label_canvas(&surface->canvas, surface->handle);
    POOL_EACH (Texture, texture, &texture_pool)
        label_texture(texture->binding.texture, texture->handle, "");
    if (!all)
        return;
    POOL_EACH (Mesh, mesh, &mesh_pool) {
        label_buffer(mesh->vertex_buffer, mesh->handle, "vertices");
        label_buffer(mesh->index_buffer, mesh->handle, "indices");
    }
}
