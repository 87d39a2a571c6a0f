// Sprite sheets behind handles: grids, animations, and drawing a frame.
#include "kit/sheet.h"

#include "base/hooks.h"
#include "base/log.h"
#include "natiny/sheet.h"
#include "natiny/texture.h"
#include "render/sprite.h"

#include <string.h>

static const float usual_seconds = 0.1F;

static Pool sheets = {.kind = HANDLE_SHEET};

void sheet_release(Sheet* sheet)
{
    if (sheet->owns_texture)
        texture_release(pool_find(&texture_pool, sheet->texture));
    sheet_free(&sheet->data);
}

static void shut_down(void)
{
    POOL_EACH (Sheet, sheet, &sheets) {
        sheet_release(sheet);
        memory_free(sheet);
    }
    pool_free(&sheets);
}

Sheet* sheet_get(Handle handle, const char* function)
{
    return pool_get(&sheets, handle, function, 1);
}

Handle sheet_adopt(Sheet* sheet, const char* function)
{
    hooks_set(HOOK_SHEETS, (Hooks){.shutdown = shut_down});
    Handle handle;
    Sheet* kept = pool_create(&sheets, sizeof *kept, &handle);
    if (kept) {
        *kept = *sheet;
        return handle;
    }
    sheet_release(sheet);
    return log_error(function, "out of memory");
}

void natiny_sheet_destroy(NatinySheet handle)
{
    Sheet* sheet = sheet_get(handle, __func__);
    if (!sheet)
        return;
    pool_remove(&sheets, handle);
    sheet_release(sheet);
    memory_free(sheet);
}

// ---- Grids

bool sheet_cut_grid(Sheet* sheet, SheetRect first, uint32_t spacing, uint32_t columns,
                    uint32_t count, Error* error)
{
    SheetFrame* frames = arena_alloc(&sheet->data.arena, count * sizeof *frames);
    if (!frames)
        return error_out_of_memory(error);
    for (uint32_t i = 0; i < count; i++) {
        SheetRect region = first;
        region.x += (int32_t)(i % columns * ((uint32_t)first.width + spacing));
        region.y += (int32_t)(i / columns * ((uint32_t)first.height + spacing));
        frames[i] = (SheetFrame){region, 0, 0, first.width, first.height, usual_seconds};
    }
    sheet->data.frames = frames;
    sheet->data.frame_count = count;
    sheet->whole.last = count - 1;
    return true;
}

static int64_t count_fitting(uint32_t side, uint32_t frame, uint32_t margin, uint32_t spacing)
{
    int64_t room = (int64_t)side - margin + spacing;
    return frame > 0 && room > 0 ? room / ((int64_t)frame + spacing) : 0;
}

NatinySheet natiny_sheet_create_grid(NatinyTexture texture, uint32_t frame_width,
                                     uint32_t frame_height, uint32_t margin, uint32_t spacing)
{
    if (!texture_get(texture, __func__, 1))
        return 0;
    uint32_t width = natiny_texture_get_width(texture), height = natiny_texture_get_height(texture);
    int64_t columns = count_fitting(width, frame_width, margin, spacing);
    int64_t count = columns * count_fitting(height, frame_height, margin, spacing);
    if (count == 0 || count > SHEET_MOST_FRAMES)
        return log_error(__func__,
                         "a texture of %u x %u holds %d frames of %u x %u; it must be from 1 to %d",
                         width, height, (int)count, frame_width, frame_height, SHEET_MOST_FRAMES);

    Sheet sheet = {.texture = texture};
    SheetRect first = {(int32_t)margin, (int32_t)margin, (int32_t)frame_width,
                       (int32_t)frame_height};
    Error error;
    if (!sheet_cut_grid(&sheet, first, spacing, (uint32_t)columns, (uint32_t)count, &error))
        return log_error(__func__, "%s", error.message);
    return sheet_adopt(&sheet, __func__);
}

// ---- Animations

static SheetAnimation* find_animation(const Sheet* sheet, const char* name)
{
    for (size_t i = 0; i < sheet->data.animations.count; i++)
        if (strcmp(sheet->data.animations.items[i].name, name) == 0)
            return &sheet->data.animations.items[i];
    return NULL;
}

/// `sheet` may be NULL, which has been reported.
static SheetAnimation* get_animation(Sheet* sheet, const char* name, const char* function)
{
    if (!sheet || !name)
        return sheet ? &sheet->whole : NULL;
    SheetAnimation* animation = find_animation(sheet, name);
    if (animation)
        return animation;

    Buffer known = {0};
    for (size_t i = 0; i < sheet->data.animations.count && known.size < 200; i++)
        buffer_printf(&known, "%s\"%.40s\"", i ? ", " : "; it has ",
                      sheet->data.animations.items[i].name);
    log_error(function, "the sheet has no animation \"%s\"%s", name, buffer_text(&known));
    buffer_free(&known);
    return NULL;
}

static const SheetFrame* get_frame(const Sheet* sheet, uint32_t frame, const char* function)
{
    if (sheet && frame < sheet->data.frame_count)
        return &sheet->data.frames[frame];
    if (sheet)
        log_error(function, "there is no frame %u; the sheet's go from 0 to %u", frame,
                  sheet->data.frame_count - 1);
    return NULL;
}

bool sheet_put_animation(Sheet* sheet, SheetAnimation animation, Error* error)
{
    SheetAnimation* known = find_animation(sheet, animation.name);
    if (known) {
        animation.name = known->name;
        *known = animation;
        return true;
    }
    if (sheet->data.animations.count >= SHEET_MOST_ANIMATIONS)
        return error_set(error, "a sheet has at most %d animations", SHEET_MOST_ANIMATIONS);
    animation.name = arena_copy(&sheet->data.arena, animation.name, strlen(animation.name));
    return (animation.name && array_push(&sheet->data.animations, animation)) ||
           error_out_of_memory(error);
}

bool natiny_sheet_add_animation(NatinySheet handle, const char* name, uint32_t first, uint32_t last,
                                float fps)
{
    Sheet* sheet = sheet_get(handle, __func__);
    if (!get_frame(sheet, MAX(first, last), __func__))
        return false;
    if (!name)
        return log_error(__func__, "the name is NULL");
    if (fps != 0 && !(fps >= 0.001F && fps <= 1000))
        return log_error(__func__, "fps is %g; it must be 0, or from 0.001 to 1000", fps);
    SheetAnimation animation = {name, first, last, .seconds_each = fps > 0 ? 1 / fps : 0,
                                .adjusted = true};
    Error error;
    return sheet_put_animation(sheet, animation, &error) ||
           log_error(__func__, "%s", error.message);
}

void natiny_sheet_set_repeat(NatinySheet handle, const char* name, uint32_t plays,
                             bool back_and_forth)
{
    SheetAnimation* animation = get_animation(sheet_get(handle, __func__), name, __func__);
    if (!animation)
        return;
    animation->plays = plays;
    animation->back_and_forth = back_and_forth;
    animation->adjusted = true;
}

bool natiny_sheet_has_animation(NatinySheet handle, const char* name)
{
    const Sheet* sheet = sheet_get(handle, __func__);
    return sheet && name && find_animation(sheet, name);
}

uint32_t natiny_sheet_get_frame(NatinySheet handle, const char* name, double time)
{
    Sheet* sheet = sheet_get(handle, __func__);
    const SheetAnimation* animation = get_animation(sheet, name, __func__);
    if (!animation)
        return 0;
    if (!isfinite(time))
        return log_error(__func__, "the time is NaN or infinite");
    return sheet_find_frame(&sheet->data, animation, time);
}

double natiny_sheet_get_duration(NatinySheet handle, const char* name)
{
    Sheet* sheet = sheet_get(handle, __func__);
    const SheetAnimation* animation = get_animation(sheet, name, __func__);
    return animation ? sheet_find_duration(&sheet->data, animation) : 0;
}

// ---- Frames

static void store_pair(int32_t first, int32_t second, int* x, int* y)
{
    if (x)
        *x = first;
    if (y)
        *y = second;
}

uint32_t natiny_sheet_get_frame_count(NatinySheet handle)
{
    const Sheet* sheet = sheet_get(handle, __func__);
    return sheet ? sheet->data.frame_count : 0;
}

void natiny_sheet_get_frame_size(NatinySheet handle, uint32_t index, int* width, int* height)
{
    const SheetFrame* frame = get_frame(sheet_get(handle, __func__), index, __func__);
    store_pair(frame ? frame->full_width : 0, frame ? frame->full_height : 0, width, height);
}

NatinyTexture natiny_sheet_get_texture(NatinySheet handle)
{
    const Sheet* sheet = sheet_get(handle, __func__);
    return sheet ? sheet->texture : 0;
}

bool natiny_sheet_get_region(NatinySheet handle, uint32_t index, int* x, int* y, int* w, int* h,
                             int* offset_x, int* offset_y)
{
    const SheetFrame* found = get_frame(sheet_get(handle, __func__), index, __func__);
    SheetFrame frame = found ? *found : (SheetFrame){0};
    store_pair(frame.region.x, frame.region.y, x, y);
    store_pair(frame.region.width, frame.region.height, w, h);
    store_pair(frame.offset_x, frame.offset_y, offset_x, offset_y);
    return found;
}

bool natiny_sheet_get_slice(NatinySheet handle, const char* name, uint32_t frame, int* x, int* y,
                            int* w, int* h, int* pivot_x, int* pivot_y)
{
    const Sheet* sheet = sheet_get(handle, __func__);
    size_t count = get_frame(sheet, frame, __func__) && name ? sheet->data.slices.count : 0;
    SheetSlice latest = {0};
    for (size_t i = 0; i < count; i++) {
        const SheetSlice* key = &sheet->data.slices.items[i];
        if (key->frame <= frame && key->frame >= latest.frame && strcmp(key->name, name) == 0)
            latest = *key;
    }
    SheetRect bounds = latest.bounds;
    store_pair(bounds.x, bounds.y, x, y);
    store_pair(bounds.width, bounds.height, w, h);
    store_pair(bounds.x + latest.pivot_x, bounds.y + latest.pivot_y, pivot_x, pivot_y);
    return bounds.width > 0 && bounds.height > 0; // An empty key ends a slice.
}

void natiny_sheet_set_origin(NatinySheet handle, float x, float y)
{
    Sheet* sheet = sheet_get(handle, __func__);
    if (sheet && batch_check_finite(x + y, __func__)) {
        sheet->origin_x = x;
        sheet->origin_y = y;
    }
}

void natiny_render_frame(NatinySheet handle, uint32_t index, float x, float y, float rotation,
                         float scale_x, float scale_y)
{
    const Sheet* sheet = sheet_get(handle, __func__);
    const SheetFrame* frame = get_frame(sheet, index, __func__);
    if (!frame)
        return;
    SpriteSource source;
    if (!pool_find(&texture_pool, sheet->texture) ||
        !sprite_open(&source, sheet->texture, __func__)) {
        log_error(__func__, "the sheet's texture was destroyed");
        return;
    }

    SheetRect region = frame->region;
    float left = ((float)frame->offset_x - sheet->origin_x) * scale_x;
    float top = ((float)frame->offset_y - sheet->origin_y) * scale_y;
    float width = (float)region.width * scale_x, height = (float)region.height * scale_y;
    if (!batch_check_finite(x + y + rotation + left + top + width + height, __func__) ||
        width == 0 || height == 0)
        return;

    Transform2D place =
        transform_combine(&batch_cursor.transform, transform_from_turn(rotation, (Point){x, y}));
    const Point corners[4] = {transform_point(&place, left, top),
                              transform_point(&place, left, top + height),
                              transform_point(&place, left + width, top + height),
                              transform_point(&place, left + width, top)};
    Box texels = {(float)region.x, (float)region.y, (float)(region.x + region.width),
                  (float)(region.y + region.height)};
    SpriteCut cut = sprite_cut(&source, texels, fabsf(width), fabsf(height));
    sprite_put(&source, &cut, corners, fabsf(width * height));
}
