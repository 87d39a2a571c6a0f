// What the files of the OpenGL backend share: the functions that it loads, and its state.
#pragma once

#include "gpu/backend.h"

#if defined(__EMSCRIPTEN__)
#include <GL/gl.h>
#include <GL/glext.h>
#else
#include <SDL3/SDL_opengl.h>
#endif

// clang-format off
#define OPENGL_FUNCTIONS(X) \
    X(void, ActiveTexture, GLenum) \
    X(void, AttachShader, GLuint, GLuint) \
    X(void, BindBuffer, GLenum, GLuint) \
    X(void, BindBufferRange, GLenum, GLuint, GLuint, GLintptr, GLsizeiptr) \
    X(void, BindFramebuffer, GLenum, GLuint) \
    X(void, BindRenderbuffer, GLenum, GLuint) \
    X(void, BindSampler, GLuint, GLuint) \
    X(void, BindTexture, GLenum, GLuint) \
    X(void, BindVertexArray, GLuint) \
    X(void, BlendFuncSeparate, GLenum, GLenum, GLenum, GLenum) \
    X(void, BlitFramebuffer, GLint, GLint, GLint, GLint, GLint, GLint, GLint, GLint, GLbitfield, GLenum) \
    X(void, BufferData, GLenum, GLsizeiptr, const void*, GLenum) \
    X(void, BufferSubData, GLenum, GLintptr, GLsizeiptr, const void*) \
    X(void, ClearBufferfv, GLenum, GLint, const GLfloat*) \
    X(void, ClearBufferiv, GLenum, GLint, const GLint*) \
    X(void, CompileShader, GLuint) \
    X(GLuint, CreateProgram, void) \
    X(GLuint, CreateShader, GLenum) \
    X(void, CullFace, GLenum) \
    X(void, DeleteBuffers, GLsizei, const GLuint*) \
    X(void, DeleteProgram, GLuint) \
    X(void, DeleteRenderbuffers, GLsizei, const GLuint*) \
    X(void, DeleteShader, GLuint) \
    X(void, DeleteTextures, GLsizei, const GLuint*) \
    X(void, DepthFunc, GLenum) \
    X(void, DepthMask, GLboolean) \
    X(void, Disable, GLenum) \
    X(void, DisableVertexAttribArray, GLuint) \
    X(void, DrawArrays, GLenum, GLint, GLsizei) \
    X(void, DrawBuffers, GLsizei, const GLenum*) \
    X(void, DrawElementsInstanced, GLenum, GLsizei, GLenum, const void*, GLsizei) \
    X(void, Enable, GLenum) \
    X(void, EnableVertexAttribArray, GLuint) \
    X(void, FramebufferRenderbuffer, GLenum, GLenum, GLenum, GLuint) \
    X(void, FramebufferTexture2D, GLenum, GLenum, GLenum, GLuint, GLint) \
    X(void, FrontFace, GLenum) \
    X(void, GenBuffers, GLsizei, GLuint*) \
    X(void, GenFramebuffers, GLsizei, GLuint*) \
    X(void, GenRenderbuffers, GLsizei, GLuint*) \
    X(void, GenSamplers, GLsizei, GLuint*) \
    X(void, GenTextures, GLsizei, GLuint*) \
    X(void, GenVertexArrays, GLsizei, GLuint*) \
    X(GLenum, GetError, void) \
    X(void, GetIntegerv, GLenum, GLint*) \
    X(void, GetProgramInfoLog, GLuint, GLsizei, GLsizei*, GLchar*) \
    X(void, GetProgramiv, GLuint, GLenum, GLint*) \
    X(void, GetShaderInfoLog, GLuint, GLsizei, GLsizei*, GLchar*) \
    X(void, GetShaderiv, GLuint, GLenum, GLint*) \
    X(GLuint, GetUniformBlockIndex, GLuint, const GLchar*) \
    X(GLint, GetUniformLocation, GLuint, const GLchar*) \
    X(void, LinkProgram, GLuint) \
    X(void, PixelStorei, GLenum, GLint) \
    X(void, ReadBuffer, GLenum) \
    X(void, ReadPixels, GLint, GLint, GLsizei, GLsizei, GLenum, GLenum, void*) \
    X(void, RenderbufferStorageMultisample, GLenum, GLsizei, GLenum, GLsizei, GLsizei) \
    X(void, SamplerParameterf, GLuint, GLenum, GLfloat) \
    X(void, SamplerParameteri, GLuint, GLenum, GLint) \
    X(void, Scissor, GLint, GLint, GLsizei, GLsizei) \
    X(void, ShaderSource, GLuint, GLsizei, const GLchar* const*, const GLint*) \
    X(void, StencilFunc, GLenum, GLint, GLuint) \
    X(void, StencilOp, GLenum, GLenum, GLenum) \
    X(void, TexImage2D, GLenum, GLint, GLint, GLsizei, GLsizei, GLint, GLenum, GLenum, const void*) \
    X(void, TexParameteri, GLenum, GLenum, GLint) \
    X(void, TexSubImage2D, GLenum, GLint, GLint, GLint, GLsizei, GLsizei, GLenum, GLenum, const void*) \
    X(void, Uniform1i, GLint, GLint) \
    X(void, UniformBlockBinding, GLuint, GLuint, GLuint) \
    X(void, UseProgram, GLuint) \
    X(void, VertexAttribDivisor, GLuint, GLuint) \
    X(void, VertexAttribPointer, GLuint, GLint, GLenum, GLboolean, GLsizei, const void*) \
    X(void, Viewport, GLint, GLint, GLsizei, GLsizei)

/// Those that WebGL 2 lacks.
#define OPENGL_NATIVE_FUNCTIONS(X) \
    X(const GLubyte*, GetString, GLenum) \
    X(GLenum, ClientWaitSync, GLsync, GLbitfield, GLuint64) \
    X(void, DeleteSync, GLsync) \
    X(GLsync, FenceSync, GLenum, GLbitfield) \
    X(void, FlushMappedBufferRange, GLenum, GLintptr, GLsizeiptr) \
    X(void*, MapBufferRange, GLenum, GLintptr, GLsizeiptr, GLbitfield) \
    X(GLboolean, UnmapBuffer, GLenum)

/// Those that OpenGL 3.3 lacks.
#define OPENGL_ES_FUNCTIONS(X) \
    X(void, GetInternalformativ, GLenum, GLenum, GLenum, GLsizei, GLint*)

/// Those that OpenGL ES and WebGL 2 lack.
#define OPENGL_DESKTOP_FUNCTIONS(X) \
    X(void, PolygonMode, GLenum, GLenum) \
    X(void, ProvokingVertex, GLenum)
// clang-format on

/// OpenGL's functions, without their prefix: gl.Enable is glEnable.
typedef struct {
#define DECLARE(Result, name, ...) Result(APIENTRY* name)(__VA_ARGS__);
    OPENGL_FUNCTIONS(DECLARE)
    OPENGL_NATIVE_FUNCTIONS(DECLARE)
    OPENGL_ES_FUNCTIONS(DECLARE)
    OPENGL_DESKTOP_FUNCTIONS(DECLARE)
#undef DECLARE
} OpenglFunctions;

extern OpenglFunctions gl;

typedef struct {
    bool es;                         ///< Whether it is OpenGL ES 3.0 or WebGL 2.
    bool draws_halves, draws_floats; ///< Whether floats of 16 and of 32 bits can be targets.
    bool last_vertex_provokes;
    GLuint depth_reader; ///< The program that reads depth there, once it is needed.
    GLuint shower;       ///< The program that copies a picture to a window.
    GLuint samplers[GPU_SAMPLER_COUNT];
    GLuint uniform_buffer;
    GLuint pass_framebuffer;
    GLuint read_framebuffer, write_framebuffer; ///< For copies; empty between them.
    GpuTargets attached;                        ///< What pass_framebuffer holds.
    unsigned draw_buffers;                      ///< A bit for each of its colours that is enabled.
    uint32_t attributes; ///< A bit for each vertex attribute that is enabled.
    bool wireframe;
} Opengl;

extern Opengl opengl;

// state.c

/// Sets up a new context, whose functions are loaded, and finds its limits.
bool opengl_prepare(bool es, bool (*has_extension)(const char* name), GpuLimits* limits,
                    Error* error);

// screen.c

/// Makes a program for opengl_cover from a short fragment shader that lacks its version line.
bool opengl_make_cover(GLuint* program, const char* fragment_body, Error* error);

/// Draws a texture over part of the bound draw framebuffer, outside any pass.
void opengl_cover(GLuint program, const GpuTexture* texture, GpuSampler sampler, GpuRect viewport);

bool opengl_prepare_showing(Error* error);

/// Copies a picture to the current window, which has this size.
void opengl_show(const GpuPresent* shown, uint32_t width, uint32_t height);

// reading.c
bool opengl_texture_read(GpuTexture* texture, void* pixels, Error* error);

// objects.c

typedef struct {
    GLenum internal, layout, type;
} OpenglFormat;

extern const OpenglFormat opengl_formats[GPU_FORMAT_COUNT];

/// Gives a program its two stages, and links it.
bool opengl_build_program(GLuint program, const char* vertex, const char* fragment, Error* error);

bool opengl_texture_create(GpuTexture* texture, Error* error);
void opengl_texture_destroy(GpuTexture* texture);
bool opengl_texture_upload(GpuTexture* texture, const GpuUpload* upload, Error* error);
bool opengl_shader_create(GpuShader* shader, const Buffer code[NSL_STAGE_COUNT], Error* error);
void opengl_shader_destroy(GpuShader* shader);
bool opengl_buffer_create(GpuBuffer* buffer, Error* error);
void opengl_buffer_destroy(GpuBuffer* buffer);
bool opengl_buffer_upload(GpuBuffer* buffer, const void* bytes, size_t size, Error* error);
bool opengl_block_map(GpuBlock* block, Error* error);
GLuint opengl_get_sampler(GpuSampler sampler);

/// Attaches a texture, or nothing, to a bound framebuffer.
void opengl_attach(GLenum framebuffer, GLenum attachment, const GpuTexture* texture);

/// Whether a texture of this format can be attached, to be drawn into or read.
bool opengl_can_attach(GpuFormat format);

/// Fails if OpenGL has recorded an error since it was last asked.
bool opengl_check(Error* error);

// labels.c
void opengl_labels_start(void);
void opengl_label(GLenum kind, GLuint name, const char* label);
void opengl_texture_label(const GpuTexture* texture);
void opengl_buffer_label(const GpuBuffer* buffer, const char* label);
void opengl_group(const char* label);

/// The part of a GpuBackend that does not depend on where the context comes from.
#define OPENGL_BACKEND_FUNCTIONS                                                                   \
    .texture_create = opengl_texture_create, .texture_destroy = opengl_texture_destroy,            \
    .texture_upload = opengl_texture_upload, .texture_read = opengl_texture_read,                  \
    .shader_create = opengl_shader_create, .shader_destroy = opengl_shader_destroy,                \
    .buffer_create = opengl_buffer_create, .buffer_destroy = opengl_buffer_destroy,                \
    .buffer_upload = opengl_buffer_upload, .begin = opengl_begin, .pass_begin = opengl_pass_begin, \
    .draw = opengl_draw, .pass_end = opengl_pass_end

// passes.c
bool opengl_begin(const GpuStream* stream, Error* error);
void opengl_pass_begin(const GpuPass* pass);
void opengl_draw(const GpuStream* stream, const GpuCommand* command, unsigned changed);
void opengl_pass_end(const GpuPass* pass);

/// Binds pass_framebuffer with these attachments.
void opengl_use_targets(const GpuTargets* targets);
