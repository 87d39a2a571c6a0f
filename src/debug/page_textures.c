// The overlay's browser of textures, among which are surfaces' colours and depths.
#include "debug/debug.h"

#include "assets/texture.h"
#include "natiny.h"

#include <math.h>

static const float thumbnail = 44;
static const float preview = 240;

static NatinyTexture chosen;

static const char* name_format(GpuFormat format)
{
    static const char* const names[GPU_FORMAT_COUNT] = {
        [GPU_FORMAT_RGBA8] = "RGBA8",     [GPU_FORMAT_RGBA16F] = "RGBA16F",
        [GPU_FORMAT_RGBA32F] = "RGBA32F", [GPU_FORMAT_R32F] = "R32F",
        [GPU_FORMAT_DEPTH] = "depth",
    };
    return names[format] ? names[format] : "other";
}

static void draw_checks(float x, float y, float w, float h)
{
    const float side = 11;
    for (int row = 0; (float)row * side < h; row++) {
        for (int column = 0; (float)column * side < w; column++) {
            float shade = (row + column) % 2 ? 0.22F : 0.3F;
            float left = (float)column * side, top = (float)row * side;
            natiny_render_set_color(shade, shade, shade, 1);
            natiny_render_rectangle(x + left, y + top, MIN(side, w - left), MIN(side, h - top));
        }
    }
}

static void show_picture(const Texture* texture, float height)
{
    const GpuTextureInfo* info = &texture->binding.texture->info;
    float x, y, w, h;
    if (!natiny_ui_area(height, &x, &y, &w, &h))
        return;
    float scale = MIN(w / (float)info->width, h / (float)info->height);
    float width = MAX(roundf((float)info->width * scale), 1);
    height = MAX(roundf((float)info->height * scale), 1);
    x += roundf((w - width) / 2);
    y += roundf((h - height) / 2);

    draw_checks(x, y, width, height);
    natiny_render_set_color(1, 1, 1, 1);
    if (!info->cube && info->samples == 1) // The rest cannot be drawn flat.
        natiny_render_texture(texture->handle, x, y, width, height);
}

static void show_texture(const Texture* texture)
{
    const GpuTextureInfo* info = &texture->binding.texture->info;
    char name[128];
    labels_describe(texture->handle, name, sizeof name);

    natiny_ui_row_begin(2);
    natiny_ui_set_width(thumbnail);
    show_picture(texture, thumbnail);
    natiny_ui_group_begin("facts");
    if (natiny_ui_item(name, texture->handle == chosen))
        chosen = texture->handle == chosen ? 0 : texture->handle;
    overlay_fact("", "%u by %u, %s%s%s", info->width, info->height, name_format(info->format),
                 info->cube ? ", cube" : "", info->levels > 1 ? ", mipmapped" : "");
    natiny_ui_group_end();
    natiny_ui_row_end();
    if (texture->handle == chosen)
        show_picture(texture, preview);
}

void page_textures(void)
{
    natiny_ui_scroll_begin("textures", 0, false);
    POOL_EACH (Texture, texture, &texture_pool)
        if (texture->binding.texture && !cover_owns(texture->handle))
            show_texture(texture);
    natiny_ui_scroll_end();
}
