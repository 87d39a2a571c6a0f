// Draws one texture over a whole viewport, which is how a picture reaches its window.
//
// glBlitFramebuffer would do too, but Mesa keeps no blit shaders in its disk cache, so a software
// driver would compile them at every start.
#include "gpu/opengl/opengl.h"

#include <stdio.h>

/// One triangle. A window's row 0 is its bottom, where a texture's is its top.
static const char vertex_body[] =
    "out vec2 place;\n"
    "void main() {\n"
    "    gl_Position = vec4((gl_VertexID & 1) * 4 - 1, (gl_VertexID & 2) * 2 - 1, 0, 1);\n"
    "    place = gl_Position.xy * vec2(0.5, -0.5) + 0.5;\n"
    "}";

static const char picture_body[] = "in vec2 place;\n"
                                   "out vec4 color;\n"
                                   "uniform highp sampler2D picture;\n"
                                   "void main() { color = vec4(texture(picture, place).rgb, 1); }";

bool opengl_make_cover(GLuint* program, const char* fragment_body, Error* error)
{
    const char* version = opengl.es ? "300 es\nprecision highp float;" : "330";
    char vertex[512], fragment[512];
    snprintf(vertex, sizeof vertex, "#version %s\n%s", version, vertex_body);
    snprintf(fragment, sizeof fragment, "#version %s\n%s", version, fragment_body);
    *program = gl.CreateProgram();
    if (opengl_build_program(*program, vertex, fragment, error))
        return true;
    gl.DeleteProgram(*program);
    *program = 0;
    return false;
}

void opengl_cover(GLuint program, const GpuTexture* texture, GpuSampler sampler, GpuRect viewport)
{
    // The first draw of a pass sets all of this state again.
    const GLenum features[] = {GL_BLEND, GL_CULL_FACE, GL_SCISSOR_TEST, GL_DEPTH_TEST,
                               GL_STENCIL_TEST};
    for (size_t i = 0; i < COUNT_OF(features); i++)
        gl.Disable(features[i]);
    for (GLuint i = 0; i < NSL_ATTRIBUTE_COUNT; i++)
        if (opengl.attributes & 1U << i)
            gl.DisableVertexAttribArray(i);
    if (opengl.wireframe)
        gl.PolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    opengl.attributes = 0;
    opengl.wireframe = false;

    gl.UseProgram(program);
    gl.ActiveTexture(GL_TEXTURE0);
    gl.BindTexture(GL_TEXTURE_2D, texture->name);
    gl.BindSampler(0, opengl_get_sampler(sampler));
    gl.Viewport(viewport.x, viewport.y, viewport.width, viewport.height);
    gl.DrawArrays(GL_TRIANGLES, 0, 3);
}

bool opengl_prepare_showing(Error* error)
{
    return opengl_make_cover(&opengl.shower, picture_body, error);
}

void opengl_show(const GpuPresent* shown, uint32_t width, uint32_t height)
{
    gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    GpuRect area = gpu_present_area(shown, width, height);
    if (area.width != (int32_t)width || area.height != (int32_t)height) {
        gl.Disable(GL_SCISSOR_TEST);
        gl.ClearBufferfv(GL_COLOR, 0, (float[]){0, 0, 0, 1});
    }
    const GpuTextureInfo* info = &shown->texture->info;
    bool stretched = area.width != (int32_t)info->width || area.height != (int32_t)info->height;
    GpuSampler filter = stretched && !shown->nearest ? 0 : GPU_SAMPLER_NEAREST;
    area.y = (int32_t)height - area.y - area.height;
    opengl_cover(opengl.shower, shown->texture, gpu_sampler_with_levels(filter, 1), area);
}
