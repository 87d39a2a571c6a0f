// Sprite sheets from files. This is a file apart so that a game with only grids links no decoder.
#include "kit/sheet.h"

#include "base/log.h"
#include "image/animation.h"
#include "kit/art.h"
#include "natiny/sheet.h"
#include "natiny/texture.h"
#include "resource/origin.h"
#include "resource/resource.h"

static const char owner[] = "a sprite sheet";

static bool load_gif(Sheet* sheet, const Resource* file, Error* error)
{
    ImageAnimation gif;
    bool loaded = image_decode_animation(&gif, file->data, file->size, error) &&
                  sheet_cut_grid(sheet, (SheetRect){0, 0, (int32_t)gif.width, (int32_t)gif.height},
                                 0, gif.atlas.width / gif.width, gif.frame_count, error);
    const Texture* texture = loaded ? art_from_image(&gif.atlas, owner, error) : NULL;
    for (uint32_t i = 0; texture && i < gif.frame_count; i++)
        sheet->data.frames[i].seconds = gif.seconds[i];
    sheet->whole.plays = gif.plays;
    sheet->texture = texture ? texture->handle : 0;
    image_free_animation(&gif);
    return texture || error_set(error, "\"%s\": %s", resource_name(file), error->message);
}

static bool load_aseprite(Sheet* sheet, const Resource* file, Error* error)
{
    const SheetData* data = &sheet->data;
    if (!sheet_read_aseprite(&sheet->data, resource_name(file), file->data, file->size, error))
        return false;
    const Texture* texture = art_load(data->image, NULL, owner, error);
    if (!texture)
        return error_set(error, "\"%s\": %s", resource_name(file), error->message);
    sheet->texture = texture->handle;
    sheet->whole.last = data->frame_count - 1;

    for (uint32_t i = 0; i < data->frame_count; i++) {
        SheetRect region = data->frames[i].region;
        if (!art_reaches(texture, region.x + region.width, region.y + region.height))
            return error_set(error, "\"%s\": frame %u lies outside \"%s\"; export them together",
                             resource_name(file), i, data->image);
    }
    return true;
}

/// On failure it logs, and there is nothing to free.
static bool load(Sheet* sheet, NatinyResource resource, const char* function, int argument)
{
    const Resource* file =
        gpu_check_started(function) ? resource_get(resource, function, argument) : NULL;
    if (!file)
        return false;
    if (file->size > 0 &&
        (file->data[0] == 0x89 || (file->data[0] == 0xff && file->data[1] == 0xd8)))
        return log_error(function,
                         "\"%s\" is a plain picture; load its JSON, or use "
                         "sheet_create_grid",
                         resource_name(file));

    *sheet = (Sheet){.owns_texture = true};
    Error error;
    if ((image_is_gif(file->data, file->size) ? load_gif : load_aseprite)(sheet, file, &error))
        return true;
    sheet_release(sheet);
    return log_error(function, "%s", error.message);
}

NatinySheet natiny_sheet_load(NatinyResource resource)
{
    Sheet sheet = {0};
    return load(&sheet, resource, __func__, 1)
               ? origin_note(sheet_adopt(&sheet, __func__), resource)
               : 0;
}

static bool keep_adjustments(Sheet* sheet, const Sheet* old, Error* error)
{
    sheet->origin_x = old->origin_x;
    sheet->origin_y = old->origin_y;
    if (pool_find(&texture_pool, old->texture))
        natiny_texture_set_filter(sheet->texture, natiny_texture_get_filter(old->texture));
    if (old->whole.adjusted) {
        sheet->whole = old->whole;
        sheet->whole.last = sheet->data.frame_count - 1;
    }
    for (size_t i = 0; i < old->data.animations.count; i++) {
        SheetAnimation animation = old->data.animations.items[i];
        if (animation.adjusted && MAX(animation.first, animation.last) < sheet->data.frame_count &&
            !sheet_put_animation(sheet, animation, error))
            return false;
    }
    return true;
}

int natiny_sheet_reload(NatinySheet handle, NatinyResource resource)
{
    Sheet* old = sheet_get(handle, __func__);
    Sheet sheet = {0};
    if (!old || !load(&sheet, resource, __func__, 2))
        return 0;
    Error error;
    if (!keep_adjustments(&sheet, old, &error)) {
        sheet_release(&sheet);
        return log_error(__func__, "%s", error.message);
    }
    sheet_release(old);
    *old = sheet;
    origin_note(handle, resource);
    return 1;
}
