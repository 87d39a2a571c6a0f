// Reads textures back. OpenGL ES gives colours only as four bytes or four floats, and no depth.
#include "gpu/opengl/opengl.h"

#include "gpu/half.h"

static const char depth_vertex[] = "#version 300 es\n"
                                   "void main() { gl_Position = vec4((gl_VertexID & 1) * 4 - 1, "
                                   "(gl_VertexID & 2) * 2 - 1, 0, 1); }";

/// Draws the four bytes of each depth as a colour.
static const char depth_fragment[] =
    "#version 300 es\n"
    "precision highp float;\n"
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
    bool read =
        floats ? read_as(texture, GPU_FORMAT_RGBA32F, floats, error) : error_out_of_memory(error);
    for (size_t i = 0; read && i < 4 * count; i++) {
        if (texture->info.format == GPU_FORMAT_RGBA16F)
            ((uint16_t*)pixels)[i] = half_from_float(floats[i]);
        else if (i % 4 == 0)
            ((float*)pixels)[i / 4] = floats[i];
    }
    memory_free(floats);
    return read;
}

static bool use_depth_reader(Error* error)
{
    if (!opengl.depth_reader) {
        GLuint program = gl.CreateProgram();
        if (!opengl_build_program(program, depth_vertex, depth_fragment, error)) {
            gl.DeleteProgram(program);
            return false;
        }
        opengl.depth_reader = program;
    }
    gl.UseProgram(opengl.depth_reader);
    return true;
}

/// The first draw of a pass sets all of the state that this changes.
static bool read_through_bytes(const GpuTexture* depth, void* pixels, Error* error)
{
    GpuTexture bytes = {
        .info = {depth->info.width, depth->info.height, GPU_FORMAT_RGBA8, 1, 1, .target = true}};
    if (!use_depth_reader(error) || !opengl_texture_create(&bytes, error))
        return false;

    opengl_use_targets(&(GpuTargets){.colors = {&bytes}});
    const GLenum features[] = {GL_BLEND, GL_CULL_FACE, GL_SCISSOR_TEST};
    for (size_t i = 0; i < COUNT_OF(features); i++)
        gl.Disable(features[i]);
    for (GLuint i = 0; i < NSL_ATTRIBUTE_COUNT; i++)
        gl.DisableVertexAttribArray(i);
    opengl.attributes = 0;
    gl.ActiveTexture(GL_TEXTURE0);
    gl.BindTexture(GL_TEXTURE_2D, depth->name);
    gl.BindSampler(0, opengl_get_sampler(GPU_SAMPLER_NEAREST));
    gl.Viewport(0, 0, (GLsizei)depth->info.width, (GLsizei)depth->info.height);
    gl.DrawArrays(GL_TRIANGLES, 0, 3);

    bool read = read_as(&bytes, GPU_FORMAT_RGBA8, pixels, error);
    opengl_texture_destroy(&bytes);
    return read;
}

bool opengl_texture_read(GpuTexture* texture, void* pixels, Error* error)
{
    GpuFormat format = texture->info.format;
    if (!opengl.es || format == GPU_FORMAT_RGBA8 || format == GPU_FORMAT_RGBA32F)
        return read_as(texture, format, pixels, error);
    return format == GPU_FORMAT_DEPTH ? read_through_bytes(texture, pixels, error)
                                      : read_through_floats(texture, pixels, error);
}
