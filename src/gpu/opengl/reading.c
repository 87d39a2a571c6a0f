// Reads textures back. OpenGL ES gives colours only as four bytes or four floats, and no depth.
#include "gpu/opengl/opengl.h"

#include "gpu/half.h"

/// Draws the four bytes of each depth as a colour.
static const char depth_fragment[] =
    "precision highp int;\n"
    "uniform highp sampler2D depth;\n"
    "out vec4 bytes;\n"
    "void main() {\n"
    "    uint bits = floatBitsToUint(texelFetch(depth, ivec2(gl_FragCoord.xy), 0).r);\n"
    "    bytes = vec4(uvec4(bits) >> uvec4(0, 8, 16, 24) & 255u) / 255.0;\n"
    "}";

static bool read_as(const GpuTexture* texture, GpuFormat format, void* pixels, Error* error)
{
    bool depth = format == GPU_FORMAT_DEPTH;
    GLenum attachment = depth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0;
    gl.BindFramebuffer(GL_READ_FRAMEBUFFER, opengl.read_framebuffer);
    opengl_attach(GL_READ_FRAMEBUFFER, attachment, texture);
    gl.ReadBuffer(depth ? GL_NONE : GL_COLOR_ATTACHMENT0);
    gl.ReadPixels(0, 0, (GLsizei)texture->info.width, (GLsizei)texture->info.height,
                  opengl_formats[format].layout, opengl_formats[format].type, pixels);
    opengl_attach(GL_READ_FRAMEBUFFER, attachment, NULL);
    return opengl_check(error);
}

static bool read_through_floats(const GpuTexture* texture, void* pixels, Error* error)
{
    size_t count = (size_t)texture->info.width * texture->info.height;
    float* floats = memory_zeroed(count, 4 * sizeof(float));
    if (!floats)
        return error_out_of_memory(error);
    bool read = read_as(texture, GPU_FORMAT_RGBA32F, floats, error);
    for (size_t i = 0; read && i < 4 * count; i++) {
        if (texture->info.format == GPU_FORMAT_RGBA16F)
            ((uint16_t*)pixels)[i] = half_from_float(floats[i]);
        else if (i % 4 == 0)
            ((float*)pixels)[i / 4] = floats[i];
    }
    memory_free(floats);
    return read;
}

static bool read_through_bytes(const GpuTexture* depth, void* pixels, Error* error)
{
    GpuTexture bytes = {
        .info = {depth->info.width, depth->info.height, GPU_FORMAT_RGBA8, 1, 1, .target = true}};
    if ((!opengl.depth_reader && !opengl_make_cover(&opengl.depth_reader, depth_fragment, error)) ||
        !opengl_texture_create(&bytes, error))
        return false;

    opengl_use_targets(&(GpuTargets){.colors = {&bytes}});
    opengl_cover(opengl.depth_reader, depth, GPU_SAMPLER_NEAREST,
                 (GpuRect){0, 0, (int32_t)depth->info.width, (int32_t)depth->info.height});

    bool read = read_as(&bytes, GPU_FORMAT_RGBA8, pixels, error);
    opengl_texture_destroy(&bytes);
    return read;
}

bool opengl_texture_read(GpuTexture* texture, void* pixels, Error* error)
{
    GpuFormat format = texture->info.format;
    if (!opengl_can_attach(format))
        return error_set(error, "this device cannot read floats back");
    if (!opengl.es || format == GPU_FORMAT_RGBA8 || format == GPU_FORMAT_RGBA32F)
        return read_as(texture, format, pixels, error);
    return format == GPU_FORMAT_DEPTH ? read_through_bytes(texture, pixels, error)
                                      : read_through_floats(texture, pixels, error);
}
