// The instanced variant of a program. It is the same source compiled again after a prelude, with
// some globals standing for their products with what the prelude reads for each instance.
#include "nsl/compiler.h"

#include <string.h>

// A stage works out only the globals that it reaches, so what is not used here costs nothing.
static const char prelude[] =
    "attribute vec4 nsl_instance_color, nsl_instance_row0, nsl_instance_row1, nsl_instance_row2;\n"
    "mat4 nsl_instance_rows =\n"
    "    mat4(nsl_instance_row0, nsl_instance_row1, nsl_instance_row2, vec4(0.0, 0.0, 0.0, 1.0));\n"
    "mat4 nsl_instance_world = transpose(nsl_instance_rows);\n"
    "mat4 nsl_instance_normal = inverse(nsl_instance_rows);\n";

void nsl_keep_source(Compiler* compiler)
{
    const NslSource* source = compiler->source;
    const File* first = compiler->files;
    while (first->older)
        first = first->older;

    compiler->program->files = compiler->files;
    compiler->program->source = (NslSource){
        .name = nsl_copy(compiler, source->name, strlen(source->name)),
        .text = first->text,
        .size = first->size,
        .prelude = nsl_format(compiler, "%s%s", prelude, source->prelude ? source->prelude : ""),
    };
}

/// Reads a file as it was when the original was compiled.
static bool read_again(const char* path, Buffer* contents, void* original, Error* error)
{
    for (const File* file = ((const NslProgram*)original)->files; file->older; file = file->older) {
        if (strcmp(file->name, path) == 0) {
            buffer_append(contents, file->text, file->size);
            return true;
        }
    }
    return error_set(error, "\"%s\" is not part of the original shader", path);
}

NslProgram* nsl_compile_variant(const NslProgram* original, const NslVariant* variant,
                                Buffer* diagnostics)
{
    NslSource source = original->source;
    source.read = read_again;
    source.userdata = (void*)original;
    return nsl_run(&(Compiler){
        .source = &source, .original = original, .variant = variant, .diagnostics = diagnostics});
}

Expr* nsl_instance_factor(Compiler* compiler, const Variable* variable)
{
    const NslVariant* variant = compiler->variant;
    if (!variant)
        return NULL;

    bool is_color = variable->role == ROLE_ATTRIBUTE && variable->slot == NSL_ATTRIBUTE_COLOR0;
    const char* factor = is_color ? "nsl_instance_color" : NULL;
    for (uint32_t i = 0; variable->storage == STORAGE_UNIFORM && i < variant->count; i++) {
        NslVaried varied = variant->uniforms[i];
        if (strcmp(compiler->original->interface.uniforms[varied.uniform].name, variable->name) ==
            0)
            factor = varied.by_normal ? "nsl_instance_normal" : "nsl_instance_world";
    }
    return factor ? nsl_reference(compiler, nsl_name(compiler, factor)->symbol->variable,
                                  variable->where)
                  : NULL;
}
