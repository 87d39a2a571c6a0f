// Names objects and passes for a graphics debugger, where desktop OpenGL has KHR_debug.
#include "gpu/opengl/opengl.h"

#include <SDL3/SDL_video.h>

static struct {
    PFNGLOBJECTLABELPROC label;
    PFNGLPUSHDEBUGGROUPPROC push;
    PFNGLPOPDEBUGGROUPPROC pop;
} debug;

void opengl_labels_start(void)
{
    debug.label = (PFNGLOBJECTLABELPROC)SDL_GL_GetProcAddress("glObjectLabel");
    debug.push = (PFNGLPUSHDEBUGGROUPPROC)SDL_GL_GetProcAddress("glPushDebugGroup");
    debug.pop = (PFNGLPOPDEBUGGROUPPROC)SDL_GL_GetProcAddress("glPopDebugGroup");
    if (opengl.es || !debug.push || !debug.pop || !SDL_GL_ExtensionSupported("GL_KHR_debug"))
        debug.label = NULL;
}

void opengl_label(GLenum kind, GLuint name, const char* label)
{
    enum { LONGEST = 255 }; // The least that a driver must allow.
    if (debug.label)
        debug.label(kind, name, (GLsizei)SDL_strnlen(label, LONGEST), label);
}

void opengl_texture_label(const GpuTexture* texture)
{
    opengl_label(texture->info.samples > 1 ? GL_RENDERBUFFER : GL_TEXTURE, texture->name,
                 texture->label);
}

void opengl_buffer_label(const GpuBuffer* buffer, const char* label)
{
    opengl_label(GL_BUFFER, buffer->name, label);
}

void opengl_group(const char* label)
{
    if (debug.label && label)
        debug.push(GL_DEBUG_SOURCE_APPLICATION, 0, -1, label);
    else if (debug.label)
        debug.pop();
}
