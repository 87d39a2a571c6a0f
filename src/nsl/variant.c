// A program's variants for meshes. Each is the same source compiled again, between a prelude
// (shaders/variant.nsl) and an ending, with some globals standing for what the prelude makes of
// them.
#include "nsl/check/check.h"

#include <string.h>

extern const unsigned char nsl_variant_prelude[];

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
        .prelude = nsl_format(compiler, "%s", source->prelude ? source->prelude : ""),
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

static void write_prelude(Buffer* text, const NslProgram* original, const NslVariant* variant)
{
    const NslInterface* interface = &original->interface;
    buffer_printf(text, "#define NSL_POSED %d\n#define NSL_JOINT_SETS %u\n#define NSL_MORPHS %u\n",
                  nsl_variant_is_posed(variant), variant->joint_sets, variant->morphs);
    buffer_printf(text, "#define NSL_POSE_WIDTH %d\n#define NSL_POSE_FIRST_JOINT %d\n",
                  NSL_POSE_WIDTH, NSL_POSE_FIRST_JOINT);
    if (variant->output == NSL_OUTPUT_LINEAR)
        buffer_print(text, "#define NSL_LINEAR\n");
    if (variant->low_quality)
        buffer_print(text, "#define NSL_LOW_QUALITY\n");
    for (uint32_t i = 0; i < interface->sampler_count; i++)
        if (variant->unset_samplers & 1U << i)
            buffer_printf(text, "#define NSL_UNSET_%s\n", interface->samplers[i].name);
    buffer_print(text, (const char*)nsl_variant_prelude);
    buffer_print(text, original->source.prelude);
}

/// The ending defines the variant's fragment stage. Where that overwrites the colour, drivers drop
/// all the work that went into it.
static const char* choose_ending(const NslInterface* interface, NslOutput output)
{
    if (output == NSL_OUTPUT_DEPTH)
        return interface->decides_depth ? "fragment(); COLOR = vec4(0.0);" : "COLOR = vec4(0.0);";
    if (output == NSL_OUTPUT_LINEAR && interface->targets & 1)
        return "fragment();\n#ifndef NSL_WRITES_LINEAR\n"
               "COLOR.rgb = min(nsl_to_linear(COLOR.rgb), 60000.0);\n#endif\n";
    return "fragment();";
}

NslProgram* nsl_compile_variant(const NslProgram* original, const NslVariant* variant,
                                Buffer* diagnostics)
{
    if (nsl_variant_is_posed(variant) &&
        original->interface.sampler_count > NSL_MAX_SAMPLERS - NSL_POSE_SAMPLERS) {
        buffer_printf(diagnostics,
                      "%s: a shader for a skinned or morphed mesh has at most %d samplers",
                      original->source.name, NSL_MAX_SAMPLERS - NSL_POSE_SAMPLERS);
        return NULL;
    }

    Buffer prelude = {0};
    Buffer text = {0};
    write_prelude(&prelude, original, variant);
    buffer_append(&text, original->source.text, original->source.size);
    buffer_printf(&text, "\n\nvoid " NSL_VARIANT_FRAGMENT "() { %s }\n",
                  choose_ending(&original->interface, (NslOutput)variant->output));

    NslSource source = {original->source.name, text.data,  text.size,
                        prelude.data,          read_again, (void*)original};
    Compiler compiler = {
        .source = &source, .original = original, .variant = variant, .diagnostics = diagnostics};
    NslProgram* program = prelude.failed || text.failed ? NULL : nsl_run(&compiler);
    buffer_free(&prelude);
    buffer_free(&text);
    return program;
}

static Expr* multiply(Compiler* compiler, Expr* declared, Op op, const char* factor)
{
    Variable* variable = nsl_name(compiler, factor)->symbol->variable;
    Expr* operands[] = {declared, nsl_reference(compiler, variable, declared->where)};
    return nsl_operation(compiler, op, declared->type, declared->where, operands, 2);
}

static Expr* pass_through(Compiler* compiler, Expr* declared, const char* function)
{
    ExprList arguments = {0};
    nsl_push(compiler, &arguments, declared);
    Token name = {.name = nsl_name(compiler, function), .where = declared->where};
    return nsl_check_call(compiler, &name, arguments);
}

Expr* nsl_vary(Compiler* compiler, Variable* variable)
{
    const NslVariant* variant = compiler->variant;
    if (!variant)
        return NULL;

    Expr* declared = nsl_reference(compiler, variable, variable->where);
    uint32_t attribute = variable->role == ROLE_ATTRIBUTE ? variable->slot : NSL_ATTRIBUTE_COUNT;
    if (attribute == NSL_ATTRIBUTE_COLOR0)
        return multiply(compiler, declared, OP_MULTIPLY, "nsl_instance_color");
    if (attribute == NSL_ATTRIBUTE_POSITION && nsl_variant_is_posed(variant))
        return pass_through(compiler, declared, "nsl_posed_position");
    if (attribute == NSL_ATTRIBUTE_NORMAL && nsl_variant_is_posed(variant))
        return pass_through(compiler, declared, "nsl_posed_normal");

    const NslUniform* uniforms = compiler->original->interface.uniforms;
    for (uint32_t i = 0; variable->storage == STORAGE_UNIFORM && i < variant->count; i++) {
        NslVaried varied = variant->uniforms[i];
        if (strcmp(uniforms[varied.uniform].name, variable->name) == 0)
            return multiply(compiler, declared, OP_PRODUCT,
                            varied.by_normal ? "nsl_instance_normal" : "nsl_instance_world");
    }
    return NULL;
}
