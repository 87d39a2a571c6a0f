// Plays passes and draws to OpenGL.
#include "gpu/opengl/opengl.h"

/// OpenGL takes an offset into a buffer in the place of a pointer.
static const void* buffer_offset(size_t offset)
{
    return (const void*)offset; // NOLINT(performance-no-int-to-ptr)
}

static void set_enabled(GLenum feature, bool enabled)
{
    (enabled ? gl.Enable : gl.Disable)(feature);
}

bool opengl_begin(const GpuStream* stream, Error* error)
{
    bool intact = true;
    for (uint32_t i = 0; i < stream->block_count; i++) {
        const GpuBlock* block = &stream->blocks[i];
        gl.BindBuffer(GL_ARRAY_BUFFER, block->buffer.name);
        gl.FlushMappedBufferRange(GL_ARRAY_BUFFER, 0, (GLsizeiptr)block->used);
        intact &= gl.UnmapBuffer(GL_ARRAY_BUFFER) == GL_TRUE;
    }
    if (stream->uniforms.count) {
        gl.BindBuffer(GL_UNIFORM_BUFFER, opengl.uniform_buffer);
        gl.BufferData(GL_UNIFORM_BUFFER, (GLsizeiptr)stream->uniforms.count, stream->uniforms.items,
                      GL_STREAM_DRAW);
    }
    return intact || error_set(error, "the driver lost its vertices");
}

/// Enables the attached colours that have a bit in `wanted`. The rest are left as they are.
static void set_draw_buffers(unsigned wanted)
{
    GLenum buffers[NSL_MAX_TARGETS];
    for (unsigned i = 0; i < NSL_MAX_TARGETS; i++) {
        if (!opengl.attached.colors[i])
            wanted &= ~(1U << i);
        buffers[i] = wanted & 1U << i ? GL_COLOR_ATTACHMENT0 + i : GL_NONE;
    }
    if (wanted != opengl.draw_buffers)
        gl.DrawBuffers(NSL_MAX_TARGETS, buffers);
    opengl.draw_buffers = wanted;
}

void opengl_use_targets(const GpuTargets* targets)
{
    gl.BindFramebuffer(GL_FRAMEBUFFER, opengl.pass_framebuffer);
    for (unsigned i = 0; i < NSL_MAX_TARGETS; i++)
        if (targets->colors[i] != opengl.attached.colors[i])
            opengl_attach(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0 + i, targets->colors[i]);
    if (targets->depth != opengl.attached.depth) {
        bool stencil = targets->depth && targets->depth->info.format == GPU_FORMAT_STENCIL;
        opengl_attach(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, NULL);
        opengl_attach(GL_FRAMEBUFFER, stencil ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT,
                      targets->depth);
    }
    opengl.attached = *targets;
    gl.ReadBuffer(GL_NONE); // Before OpenGL 4.1, naming a missing colour makes it incomplete.
    set_draw_buffers(~0U);
}

void opengl_pass_begin(const GpuPass* pass)
{
    opengl_use_targets(&pass->targets);
    gl.Disable(GL_SCISSOR_TEST);
    for (GLint i = 0; pass->clear_colors && i < NSL_MAX_TARGETS && pass->targets.colors[i]; i++)
        gl.ClearBufferfv(GL_COLOR, i, pass->colors[i]);
    if (pass->clear_depth) {
        gl.DepthMask(GL_TRUE);
        gl.ClearBufferfv(GL_DEPTH, 0, &(float){1});
    }
    if (pass->clear_stencil)
        gl.ClearBufferiv(GL_STENCIL, 0, &(GLint){0});
    gl.Enable(GL_SCISSOR_TEST);
}

static void set_pipeline(const GpuPipeline* pipeline)
{
    static const GLenum factors[GPU_FACTOR_COUNT] = {
        [GPU_FACTOR_ZERO] = GL_ZERO,
        [GPU_FACTOR_ONE] = GL_ONE,
        [GPU_FACTOR_SOURCE_ALPHA] = GL_SRC_ALPHA,
        [GPU_FACTOR_ONE_MINUS_SOURCE_ALPHA] = GL_ONE_MINUS_SRC_ALPHA,
        [GPU_FACTOR_TARGET_COLOR] = GL_DST_COLOR,
    };
    const GpuPipelineKey* key = &pipeline->key;
    gl.UseProgram(pipeline->shader->name);
    set_draw_buffers(gpu_pipeline_targets(pipeline));

    GpuBlendFactors blend = gpu_blend_factors(key->blend);
    set_enabled(GL_BLEND, key->blend != GPU_BLEND_NONE);
    gl.BlendFuncSeparate(factors[blend.source_color], factors[blend.target_color],
                         factors[blend.source_alpha], factors[blend.target_alpha]);

    gl.FrontFace(key->mirrored ? GL_CCW : GL_CW); // The compiler flips Y, and so the winding.
    set_enabled(GL_CULL_FACE, key->cull != GPU_CULL_NONE);
    gl.CullFace(key->cull == GPU_CULL_FRONT ? GL_FRONT : GL_BACK);
    if (key->wireframe != opengl.wireframe)
        gl.PolygonMode(GL_FRONT_AND_BACK, key->wireframe ? GL_LINE : GL_FILL);
    opengl.wireframe = key->wireframe;

    set_enabled(GL_DEPTH_TEST, key->depth != GPU_DEPTH_OFF);
    gl.DepthFunc(key->depth == GPU_DEPTH_SET ? GL_ALWAYS : GL_LEQUAL);
    gl.DepthMask(key->depth != GPU_DEPTH_TEST);

    static const GLenum changes[] = {GL_KEEP, GL_KEEP, GL_INCR, GL_DECR}; // By GpuStencil.
    set_enabled(GL_STENCIL_TEST, key->stencil != GPU_STENCIL_OFF);
    gl.StencilOp(GL_KEEP, GL_KEEP, changes[key->stencil]);
}

static void set_buffers(const GpuCommand* command)
{
    const GpuLayout* layout = gpu_layout(command->pipeline->key.layout);
    uint32_t used = command->pipeline->shader->interface->attributes;
    for (GLuint i = 0; i < NSL_ATTRIBUTE_COUNT; i++) {
        if ((used ^ opengl.attributes) & 1U << i)
            (used & 1U << i ? gl.EnableVertexAttribArray : gl.DisableVertexAttribArray)(i);
        if (!(used & 1U << i))
            continue;

        GpuAttribute attribute = layout->attributes[i];
        GpuSlice source = command->sources[attribute.buffer];
        gl.BindBuffer(GL_ARRAY_BUFFER, source.buffer->name);
        gl.VertexAttribPointer(i, attribute.floats ? attribute.floats : 4,
                               attribute.floats ? GL_FLOAT : GL_UNSIGNED_BYTE, !attribute.floats,
                               (GLsizei)layout->strides[attribute.buffer],
                               buffer_offset(source.offset + attribute.offset));
        gl.VertexAttribDivisor(i, attribute.buffer && !layout->both_per_vertex);
    }
    opengl.attributes = used;
    gl.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, command->indices->name);
}

static void set_bindings(const GpuBinding* bindings, uint32_t count)
{
    for (uint32_t unit = 0; unit < count; unit++) {
        const GpuTexture* texture = bindings[unit].texture;
        gl.ActiveTexture(GL_TEXTURE0 + unit);
        gl.BindTexture(texture->info.cube ? GL_TEXTURE_CUBE_MAP : GL_TEXTURE_2D, texture->name);
        gl.BindSampler(unit, opengl_get_sampler(bindings[unit].sampler));
    }
}

static void set_uniforms(const NslInterface* interface, uint32_t offset)
{
    for (GLuint block = 0; block < NSL_MAX_BLOCKS && interface->block_sizes[block]; block++)
        gl.BindBufferRange(GL_UNIFORM_BUFFER, block, opengl.uniform_buffer,
                           offset + (GLintptr)block * NSL_BLOCK_SIZE,
                           interface->block_sizes[block]);
}

void opengl_draw(const GpuStream* stream, const GpuCommand* command, unsigned changed)
{
    const NslInterface* interface = command->pipeline->shader->interface;
    const GpuRect* viewport = &command->viewport;
    const GpuRect* scissor = &command->scissor;
    if (changed & GPU_CHANGED_PIPELINE)
        set_pipeline(command->pipeline);
    if (changed & GPU_CHANGED_VIEWPORT)
        gl.Viewport(viewport->x, viewport->y, viewport->width, viewport->height);
    if (changed & GPU_CHANGED_SCISSOR)
        gl.Scissor(scissor->x, scissor->y, scissor->width, scissor->height);
    if (changed & GPU_CHANGED_STENCIL_LEVEL)
        gl.StencilFunc(GL_EQUAL, command->stencil_level, 0xFF);
    if (changed & GPU_CHANGED_BUFFERS)
        set_buffers(command);
    if (changed & GPU_CHANGED_BINDINGS)
        set_bindings(stream->bindings.items + command->first_binding, interface->sampler_count);
    if (changed & GPU_CHANGED_UNIFORMS)
        set_uniforms(interface, command->uniform_offset);

    static const GLenum primitives[] = {
        [GPU_TRIANGLES] = GL_TRIANGLES, [GPU_LINES] = GL_LINES, [GPU_POINTS] = GL_POINTS};
    const GpuPipelineKey* key = &command->pipeline->key;
    size_t index_size = gpu_layout(key->layout)->index_size;
    gl.DrawElementsInstanced(primitives[key->primitive], (GLsizei)command->index_count,
                             index_size == 2 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT,
                             buffer_offset(index_size * command->first_index),
                             (GLsizei)command->instance_count);
}

void opengl_pass_end(const GpuPass* pass)
{
    for (size_t i = 0; i < NSL_MAX_TARGETS && pass->targets.resolves[i]; i++) {
        const GpuTexture* resolve = pass->targets.resolves[i];
        GLint width = (GLint)resolve->info.width, height = (GLint)resolve->info.height;
        gl.Disable(GL_SCISSOR_TEST);
        gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, opengl.write_framebuffer);
        gl.BindFramebuffer(GL_READ_FRAMEBUFFER, opengl.read_framebuffer);
        opengl_attach(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, resolve);
        opengl_attach(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, pass->targets.colors[i]);
        gl.ReadBuffer(GL_COLOR_ATTACHMENT0);
        gl.BlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT,
                           GL_NEAREST);
        opengl_attach(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, NULL);
        opengl_attach(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, NULL);
    }
}
