// OpenGL's textures, samplers, programs and vertex buffers.
#include "gpu/opengl/opengl.h"

#include <stdio.h>
#include <string.h>

const OpenglFormat opengl_formats[GPU_FORMAT_COUNT] = {
    [GPU_FORMAT_RGBA8] = {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
    [GPU_FORMAT_RGBA16F] = {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT},
    [GPU_FORMAT_RGBA32F] = {GL_RGBA32F, GL_RGBA, GL_FLOAT},
    [GPU_FORMAT_R32F] = {GL_R32F, GL_RED, GL_FLOAT},
    [GPU_FORMAT_DEPTH] = {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT},
    [GPU_FORMAT_STENCIL] = {GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8},
};

bool opengl_check(Error* error)
{
    // A driver may hold one error of each kind, and a lost context never runs out of them.
    enum { ERROR_KINDS = 8 };
    GLenum code = gl.GetError();
    for (int i = 0; code != GL_NO_ERROR && i < ERROR_KINDS; i++)
        gl.GetError();

    if (code == GL_OUT_OF_MEMORY)
        return error_set(error, "the graphics device is out of memory");
    return code == GL_NO_ERROR || error_set(error, "OpenGL error 0x%04X", code);
}

// ---- Textures

static GLenum bind_texture(const GpuTexture* texture)
{
    GLenum kind = texture->info.cube ? GL_TEXTURE_CUBE_MAP : GL_TEXTURE_2D;
    gl.BindTexture(kind, texture->name);
    return kind;
}

static GLenum face_target(const GpuTexture* texture, uint32_t face)
{
    return texture->info.cube ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + face : GL_TEXTURE_2D;
}

static void allocate_levels(GpuTexture* texture)
{
    const GpuTextureInfo* info = &texture->info;
    gl.GenTextures(1, &texture->name);
    GLenum kind = bind_texture(texture);
    gl.TexParameteri(kind, GL_TEXTURE_MAX_LEVEL, (GLint)info->levels - 1);
    if (info->levels == 1) // Or Mesa would set aside room for mipmaps.
        gl.TexParameteri(kind, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    for (uint32_t face = 0; face < (info->cube ? 6 : 1); face++)
        for (uint32_t level = 0; level < info->levels; level++)
            gl.TexImage2D(
                face_target(texture, face), (GLint)level,
                (GLint)opengl_formats[info->format].internal, (GLsizei)MAX(info->width >> level, 1),
                (GLsizei)MAX(info->height >> level, 1), 0, opengl_formats[info->format].layout,
                opengl_formats[info->format].type, NULL);
}

bool opengl_can_attach(GpuFormat format)
{
    return gpu_format_is_float32(format) ? opengl.draws_floats
                                         : format != GPU_FORMAT_RGBA16F || opengl.draws_halves;
}

bool opengl_texture_create(GpuTexture* texture, Error* error)
{
    const GpuTextureInfo* info = &texture->info;
    if (info->target && !opengl_can_attach(info->format))
        return error_set(error, "this device cannot draw into floats");

    if (info->samples > 1) {
        gl.GenRenderbuffers(1, &texture->name);
        gl.BindRenderbuffer(GL_RENDERBUFFER, texture->name);
        gl.RenderbufferStorageMultisample(GL_RENDERBUFFER, (GLsizei)info->samples,
                                          opengl_formats[info->format].internal,
                                          (GLsizei)info->width, (GLsizei)info->height);
    } else {
        allocate_levels(texture);
    }
    if (opengl_check(error))
        return true;
    opengl_texture_destroy(texture);
    return false;
}

void opengl_texture_destroy(GpuTexture* texture)
{
    if (texture->info.target) // A framebuffer would keep it alive.
        opengl_use_targets(&(GpuTargets){0});
    if (texture->info.samples > 1)
        gl.DeleteRenderbuffers(1, &texture->name);
    else
        gl.DeleteTextures(1, &texture->name);
}

bool opengl_texture_upload(GpuTexture* texture, const GpuUpload* upload, Error* error)
{
    GpuFormat format = texture->info.format;
    const GpuRect* rect = &upload->rect;
    bind_texture(texture);
    gl.PixelStorei(GL_UNPACK_ROW_LENGTH, (GLint)(upload->pitch / gpu_format_size(format)));
    gl.TexSubImage2D(face_target(texture, upload->face), (GLint)upload->level, rect->x, rect->y,
                     rect->width, rect->height, opengl_formats[format].layout,
                     opengl_formats[format].type, upload->pixels);
    return opengl_check(error);
}

void opengl_attach(GLenum framebuffer, GLenum attachment, const GpuTexture* texture)
{
    if (texture && texture->info.samples == 1)
        gl.FramebufferTexture2D(framebuffer, attachment, face_target(texture, 0), texture->name, 0);
    else
        gl.FramebufferRenderbuffer(framebuffer, attachment, GL_RENDERBUFFER,
                                   texture ? texture->name : 0);
}

GLuint opengl_get_sampler(GpuSampler sampler)
{
    static const GLint wraps[] = {
        [GPU_WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
        [GPU_WRAP_REPEAT] = GL_REPEAT,
        [GPU_WRAP_MIRROR] = GL_MIRRORED_REPEAT,
    };
    GLuint* name = &opengl.samplers[sampler];
    if (*name)
        return *name;

    gl.GenSamplers(1, name);
    gl.SamplerParameteri(*name, GL_TEXTURE_MIN_FILTER,
                         sampler & GPU_SAMPLER_MIN_NEAREST ? GL_NEAREST_MIPMAP_NEAREST
                                                           : GL_LINEAR_MIPMAP_LINEAR);
    gl.SamplerParameteri(*name, GL_TEXTURE_MAG_FILTER,
                         sampler & GPU_SAMPLER_MAG_NEAREST ? GL_NEAREST : GL_LINEAR);
    gl.SamplerParameteri(*name, GL_TEXTURE_WRAP_S,
                         wraps[gpu_sampler_wrap(sampler, GPU_SAMPLER_WRAP_U_SHIFT)]);
    gl.SamplerParameteri(*name, GL_TEXTURE_WRAP_T,
                         wraps[gpu_sampler_wrap(sampler, GPU_SAMPLER_WRAP_V_SHIFT)]);
    gl.SamplerParameterf(*name, GL_TEXTURE_MAX_LOD, gpu_sampler_last_level(sampler));
    return *name;
}

// ---- Programs

static bool add_stage(GLuint program, GLenum kind, const char* text, Error* error)
{
    GLuint stage = gl.CreateShader(kind);
    gl.ShaderSource(stage, 1, &text, NULL);
    gl.CompileShader(stage);

    GLint compiled = 0;
    gl.GetShaderiv(stage, GL_COMPILE_STATUS, &compiled);
    if (compiled)
        gl.AttachShader(program, stage);
    else
        gl.GetShaderInfoLog(stage, sizeof error->message, NULL, error->message);
    gl.DeleteShader(stage);
    return compiled;
}

bool opengl_build_program(GLuint program, const char* vertex, const char* fragment, Error* error)
{
    error->message[0] = '\0';
    if (!add_stage(program, GL_VERTEX_SHADER, vertex, error) ||
        !add_stage(program, GL_FRAGMENT_SHADER, fragment, error))
        return false;

    GLint linked = 0;
    gl.LinkProgram(program);
    gl.GetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked)
        gl.GetProgramInfoLog(program, sizeof error->message, NULL, error->message);
    return linked;
}

/// Block N takes binding N, and sampler N takes texture unit N.
static void assign_bindings(const GpuShader* shader)
{
    char name[32];
    gl.UseProgram(shader->name);
    for (GLuint block = 0; block < NSL_MAX_BLOCKS; block++) {
        snprintf(name, sizeof name, "nsl_block%u", block);
        GLuint index = gl.GetUniformBlockIndex(shader->name, name);
        if (index != GL_INVALID_INDEX)
            gl.UniformBlockBinding(shader->name, index, block);
    }
    for (uint32_t sampler = 0; sampler < shader->interface->sampler_count; sampler++) {
        snprintf(name, sizeof name, "nsl_sampler%u", sampler);
        gl.Uniform1i(gl.GetUniformLocation(shader->name, name), (GLint)sampler);
    }
}

bool opengl_shader_create(GpuShader* shader, const Buffer code[NSL_STAGE_COUNT], Error* error)
{
    shader->name = gl.CreateProgram();
    if (!opengl_build_program(shader->name, buffer_text(&code[NSL_STAGE_VERTEX]),
                              buffer_text(&code[NSL_STAGE_FRAGMENT]), error))
        return error_set(error, "the OpenGL driver refused the shader: %s", error->message);
    assign_bindings(shader);
    opengl_label(GL_PROGRAM, shader->name, shader->label);
    return true;
}

void opengl_shader_destroy(GpuShader* shader)
{
    gl.DeleteProgram(shader->name);
}

// ---- Buffers

static GLenum bind_buffer(const GpuBuffer* buffer)
{
    GLenum kind = buffer->use.indices ? GL_ELEMENT_ARRAY_BUFFER : GL_ARRAY_BUFFER;
    gl.BindBuffer(kind, buffer->name);
    return kind;
}

bool opengl_buffer_create(GpuBuffer* buffer, Error* error)
{
    gl.GenBuffers(1, &buffer->name);
    gl.BufferData(bind_buffer(buffer), (GLsizeiptr)buffer->capacity, NULL,
                  buffer->use.dynamic ? GL_STREAM_DRAW : GL_STATIC_DRAW);
    if (opengl_check(error))
        return true;
    opengl_buffer_destroy(buffer);
    return false;
}

void opengl_buffer_destroy(GpuBuffer* buffer)
{
    gl.DeleteBuffers(1, &buffer->name);
}

/// Moves each triangle's first corner to its end, from where OpenGL ES takes flat varyings.
static void upload_turned(GLenum kind, const char* bytes, size_t size, size_t corner)
{
    char turned[3 * 4096];
    for (size_t done = 0; done < size; done += sizeof turned) {
        size_t count = MIN(size - done, sizeof turned);
        memcpy(turned, bytes + done + corner, count - corner);
        for (size_t at = 0; at + 3 * corner <= count; at += 3 * corner)
            memcpy(turned + at + 2 * corner, bytes + done + at, corner);
        gl.BufferSubData(kind, (GLintptr)done, (GLsizeiptr)count, turned);
    }
}

bool opengl_buffer_upload(GpuBuffer* buffer, const void* bytes, size_t size, Error* error)
{
    if (opengl.last_vertex_provokes && buffer->use.corner_size)
        upload_turned(bind_buffer(buffer), bytes, size, buffer->use.corner_size);
    else
        gl.BufferSubData(bind_buffer(buffer), 0, (GLsizeiptr)size, bytes);
    return opengl_check(error);
}

bool opengl_block_map(GpuBlock* block, Error* error)
{
    block->bytes =
        gl.MapBufferRange(bind_buffer(&block->buffer), 0, GPU_BLOCK_BYTES,
                          GL_MAP_WRITE_BIT | GL_MAP_UNSYNCHRONIZED_BIT | GL_MAP_FLUSH_EXPLICIT_BIT);
    return block->bytes || (opengl_check(error) && error_out_of_memory(error));
}
