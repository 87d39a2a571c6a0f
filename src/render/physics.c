// Debug drawing of the physics world. It has a file to itself so that only its users link physics.
#include "physics/physics.h"

#include "natiny/render.h"
#include "natiny/scene.h"
#include "render/batch.h"

static void draw_line(void* context, const NatinyPhysicsLine* line)
{
    (void)context;
    natiny_render_set_color(line->r, line->g, line->b, 1);
    natiny_render_line_3d(line->x0, line->y0, line->z0, line->x1, line->y1, line->z1);
}

void natiny_render_physics(void)
{
    uint32_t color = batch_cursor.color;
    physics_outline(draw_line, NULL, __func__);
    batch_cursor.color = color;
}
