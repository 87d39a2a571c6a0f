// Keeps a copy of all that was given to a browser's device, and gives it to a new device when that
// one is lost. Until then calls succeed and do nothing. What was drawn into targets is not kept.
#include "gpu/web/keeper.h"

#include "base/log.h"
#include "platform/clock.h"
#include "platform/web/script.h"

#include <string.h>

WEB_FUNCTION(bool, page_device_is_lost, NatinyWeb.deviceIsLost, void);

static const double retry_seconds = 0.5;

/// An object that the engine has made. The object's spare pointer leads here.
typedef struct Kept {
    bool (*restore)(struct Kept* kept, Error* error);
    void* object;
    char* bytes; ///< A buffer's contents, or each level of each face of a texture; or NULL.
    size_t size;
    size_t index; ///< In keeper.all.
} Kept;

static struct {
    const GpuBackend* inner;
    GpuBackend outer;
    GpuOptions options;
    ARRAY(Kept*) all;
    bool lost; ///< The objects have no counterpart on a device.
    double next_try;
} keeper;

/// Takes what `inner` returned. A failure that comes from losing the device counts as success.
static bool forgive(bool succeeded)
{
    keeper.lost = keeper.lost || (!succeeded && page_device_is_lost());
    return succeeded || keeper.lost;
}

static Kept* keep(void* object, bool (*restore)(Kept*, Error*), Error* error)
{
    Kept* kept = array_reserve(&keeper.all, 1) ? memory_alloc(sizeof *kept) : NULL;
    if (!kept) {
        error_out_of_memory(error);
        return NULL;
    }
    *kept = (Kept){restore, object, .index = keeper.all.count};
    keeper.all.items[keeper.all.count++] = kept;
    return kept;
}

/// Returns false, for a failing function to end with.
static bool forget(Kept* kept)
{
    if (!kept)
        return false;
    Kept* last = keeper.all.items[--keeper.all.count];
    last->index = kept->index;
    keeper.all.items[last->index] = last;
    memory_free(kept->bytes);
    memory_free(kept);
    return false;
}

// ---- Textures

/// Describes the whole of one level, which is `*offset` bytes into a texture's copy.
static GpuUpload find_level(const GpuTextureInfo* info, uint32_t index, size_t* offset)
{
    GpuUpload level = {0};
    *offset = 0;
    for (uint32_t i = 0; i <= index; i++) {
        *offset += level.pitch * (size_t)level.rect.height;
        level.level = i % info->levels;
        level.face = i / info->levels;
        level.rect.width = (int32_t)MAX(info->width >> level.level, 1);
        level.rect.height = (int32_t)MAX(info->height >> level.level, 1);
        level.pitch = (size_t)level.rect.width * gpu_format_size(info->format);
    }
    return level;
}

static uint32_t count_levels(const GpuTextureInfo* info)
{
    return info->levels * (info->cube ? 6 : 1);
}

static bool restore_texture(Kept* kept, Error* error)
{
    GpuTexture* texture = kept->object;
    bool restored = keeper.inner->texture_create(texture, error);
    for (uint32_t i = 0; restored && kept->bytes && i < count_levels(&texture->info); i++) {
        size_t offset;
        GpuUpload level = find_level(&texture->info, i, &offset);
        level.pixels = kept->bytes + offset;
        restored = keeper.inner->texture_upload(texture, &level, error);
    }
    return restored;
}

static bool texture_create(GpuTexture* texture, Error* error)
{
    texture->native = keep(texture, restore_texture, error);
    return (texture->native && forgive(keeper.lost || restore_texture(texture->native, error))) ||
           forget(texture->native);
}

static void texture_destroy(GpuTexture* texture)
{
    if (!keeper.lost)
        keeper.inner->texture_destroy(texture);
    forget(texture->native);
}

static bool texture_upload(GpuTexture* texture, const GpuUpload* upload, Error* error)
{
    const GpuTextureInfo* info = &texture->info;
    Kept* kept = texture->native;
    if (!kept->bytes) {
        find_level(info, count_levels(info), &kept->size);
        kept->bytes = memory_zeroed(1, kept->size);
    }
    if (!kept->bytes)
        return error_out_of_memory(error);

    size_t offset;
    GpuUpload level = find_level(info, upload->face * info->levels + upload->level, &offset);
    size_t pixel = gpu_format_size(info->format);
    char* corner = kept->bytes + offset + upload->rect.y * level.pitch + upload->rect.x * pixel;
    for (int32_t y = 0; y < upload->rect.height; y++)
        memcpy(corner + y * level.pitch, (const char*)upload->pixels + y * upload->pitch,
               upload->rect.width * pixel);
    return forgive(keeper.lost || keeper.inner->texture_upload(texture, upload, error));
}

static bool texture_read(GpuTexture* texture, void* pixels, Error* error)
{
    const GpuTextureInfo* info = &texture->info;
    const Kept* kept = texture->native;
    size_t size = (size_t)info->width * info->height * gpu_format_size(info->format);
    if (!forgive(keeper.lost || keeper.inner->texture_read(texture, pixels, error)))
        return false;
    if (keeper.lost && kept->bytes)
        memcpy(pixels, kept->bytes, size);
    else if (keeper.lost)
        memset(pixels, 0, size);
    return true;
}

// ---- Shaders

static bool restore_shader(Kept* kept, Error* error)
{
    GpuShader* shader = kept->object;
    bool restored = gpu_shader_hand_over(shader, keeper.inner, error);
    for (GpuPipeline* pipeline = shader->pipelines; pipeline; pipeline = pipeline->next)
        if (restored && keeper.inner->pipeline_create)
            restored = keeper.inner->pipeline_create(pipeline, error);
    return restored;
}

static bool shader_create(GpuShader* shader, const Buffer code[NSL_STAGE_COUNT], Error* error)
{
    shader->stages[0] = keep(shader, restore_shader, error);
    return shader->stages[0] &&
           forgive(keeper.lost || keeper.inner->shader_create(shader, code, error));
}

static void shader_destroy(GpuShader* shader)
{
    if (!keeper.lost)
        keeper.inner->shader_destroy(shader);
    forget(shader->stages[0]);
}

static bool pipeline_create(GpuPipeline* pipeline, Error* error)
{
    return keeper.lost || keeper.inner->pipeline_create(pipeline, error);
}

// ---- Buffers

static bool restore_buffer(Kept* kept, Error* error)
{
    return keeper.inner->buffer_create(kept->object, error) &&
           (!kept->size ||
            keeper.inner->buffer_upload(kept->object, kept->bytes, kept->size, error));
}

static bool buffer_create(GpuBuffer* buffer, Error* error)
{
    Kept* kept = buffer->native = keep(buffer, restore_buffer, error);
    if (!kept)
        return false;
    kept->bytes = memory_alloc(buffer->capacity);
    return ((kept->bytes || error_out_of_memory(error)) &&
            forgive(keeper.lost || restore_buffer(kept, error))) ||
           forget(kept);
}

static void buffer_destroy(GpuBuffer* buffer)
{
    if (!keeper.lost)
        keeper.inner->buffer_destroy(buffer);
    forget(buffer->native);
}

static bool buffer_upload(GpuBuffer* buffer, const void* bytes, size_t size, Error* error)
{
    Kept* kept = buffer->native;
    memcpy(kept->bytes, bytes, size);
    kept->size = size;
    return forgive(keeper.lost || keeper.inner->buffer_upload(buffer, kept->bytes, size, error));
}

/// The engine writes into the buffer's copy, and `begin` uploads that.
static bool block_map(GpuBlock* block, Error* error)
{
    (void)error;
    Kept* kept = block->buffer.native;
    kept->object = &block->buffer; // It was made elsewhere, and copied into the block.
    block->bytes = kept->bytes;
    return true;
}

// ---- The device

static bool start(GpuOptions options, GpuLimits* limits, Error* error)
{
    keeper.options = options;
    keeper.lost = false;
    return keeper.inner->start(options, limits, error);
}

static void stop(void)
{
    keeper.inner->stop();
    array_free(&keeper.all);
}

static void try_new_device(void)
{
    Error error;
    keeper.next_try = clock_now() + retry_seconds;
    keeper.inner->stop();
    bool restored = keeper.inner->start(keeper.options, &(GpuLimits){0}, &error);
    for (size_t i = 0; restored && i < keeper.all.count; i++)
        restored = keeper.all.items[i]->restore(keeper.all.items[i], &error);
    keeper.lost = !restored;
    if (restored)
        log_warning("render", "the graphics device was lost and is back; surfaces are blank");
}

static bool begin(const GpuStream* stream, Error* error)
{
    keeper.lost = keeper.lost || page_device_is_lost();
    if (keeper.lost && clock_now() >= keeper.next_try)
        try_new_device();
    if (keeper.lost)
        return true;

    for (GpuBlock* block = stream->blocks; block < stream->blocks + stream->block_count; block++)
        if (block->used &&
            !keeper.inner->buffer_upload(&block->buffer, block->bytes, block->used, error))
            return forgive(false);
    GpuStream unmapped = *stream;
    unmapped.block_count = 0;
    return forgive(keeper.inner->begin(&unmapped, error));
}

static void pass_begin(const GpuPass* pass)
{
    if (!keeper.lost)
        keeper.inner->pass_begin(pass);
}

static void draw(const GpuStream* stream, const GpuCommand* command, unsigned changed)
{
    if (!keeper.lost)
        keeper.inner->draw(stream, command, changed);
}

static void pass_end(const GpuPass* pass)
{
    if (!keeper.lost)
        keeper.inner->pass_end(pass);
}

static void present(const GpuPresent* shown, bool paced)
{
    if (!keeper.lost && platform_window_get_native(shown->window))
        keeper.inner->present(shown, paced);
}

static bool submit(uint32_t slot, Error* error)
{
    return forgive(keeper.lost || keeper.inner->submit(slot, error));
}

/// The backend took the page's canvas when it started.
static bool window_attach(PlatformWindow* window, Error* error)
{
    (void)window, (void)error;
    return true;
}

static void window_detach(PlatformWindow* window)
{
    (void)window;
}

const GpuBackend* keeper_wrap(const GpuBackend* inner)
{
    keeper.inner = inner;
    keeper.outer = (GpuBackend){
        .language = inner->language,
        .start = start,
        .stop = stop,
        .window_attach = window_attach,
        .window_detach = window_detach,
        .texture_create = texture_create,
        .texture_destroy = texture_destroy,
        .texture_upload = texture_upload,
        .texture_read = texture_read,
        .shader_create = shader_create,
        .shader_destroy = shader_destroy,
        .pipeline_create = inner->pipeline_create ? pipeline_create : NULL,
        .pipeline_destroy = inner->pipeline_destroy,
        .buffer_create = buffer_create,
        .buffer_destroy = buffer_destroy,
        .buffer_upload = buffer_upload,
        .block_map = block_map,
        .begin = begin,
        .pass_begin = pass_begin,
        .draw = draw,
        .pass_end = pass_end,
        .present = present,
        .submit = submit,
    };
    return &keeper.outer;
}
