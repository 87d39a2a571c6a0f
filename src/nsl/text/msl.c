// Prints a stage in the Metal Shading Language, with SDL_GPU's indices.
//
// Metal has no global variables or resources, so they and the functions are members of one struct.
#include "nsl/text/text.h"

static const char* const attributes[ROLE_COUNT] = {
    [ROLE_ATTRIBUTE] = "attribute(%u)",    [ROLE_VARYING] = "user(locn%u)",
    [ROLE_TARGET] = "color(%u)",           [ROLE_POSITION] = "position",
    [ROLE_DEPTH] = "depth(any)",           [ROLE_FRAGCOORD] = "position",
    [ROLE_FRONT_FACING] = "front_facing",  [ROLE_VERTEX_INDEX] = "vertex_id",
    [ROLE_INSTANCE_INDEX] = "instance_id", [ROLE_POINT_SIZE] = "point_size",
};

static const char size_function[] =
    "template <typename Texture> static int2 nsl_size(Texture image, int lod) {\n"
    "    return int2(int(image.get_width(uint(lod))), int(image.get_height(uint(lod))));\n"
    "}\n";

// The other ports are fields of the input and output structs.
static bool is_parameter(const Port* port)
{
    return port->role >= ROLE_FRAGCOORD;
}

static void declare_port(Printer* printer, const Port* port)
{
    bool is_index = port->role == ROLE_VERTEX_INDEX || port->role == ROLE_INSTANCE_INDEX;
    nsl_print(printer, is_index ? "uint " : "%T ", port->place->type);
    nsl_print_port(printer, port);
    nsl_print(printer, " [[");
    nsl_print(printer, attributes[port->role], port->location);
    nsl_print(printer,
              port->is_flat && printer->stage_index == NSL_STAGE_FRAGMENT ? ", flat]]" : "]]");
}

// False if there were no fields, and so no struct.
static bool declare_fields(Printer* printer, const char* name, const PortList* ports)
{
    bool is_open = false;
    for (size_t i = 0; i < ports->count; i++) {
        if (is_parameter(&ports->items[i]))
            continue;
        nsl_print(printer, is_open ? "    " : "struct %s {\n    ", name);
        declare_port(printer, &ports->items[i]);
        nsl_print(printer, ";\n");
        is_open = true;
    }
    nsl_print(printer, is_open ? "};\n" : "");
    return is_open;
}

// How the resources are listed in one of the three places that have them all.
typedef struct {
    const char *block, *texture, *sampler;
    const char* separator;
} ResourceFormats;

// Prints `before` ahead of the first, and returns what must come ahead of anything more.
static const char* list_resources(Printer* printer, ResourceFormats formats, const char* before)
{
    for (uint32_t block = 0; block < NSL_MAX_BLOCKS; block++) {
        if (printer->stage->uses_block[block]) {
            nsl_print(printer, before);
            nsl_print(printer, formats.block, block, block, block);
            before = formats.separator;
        }
    }
    for (uint32_t i = 0; nsl_bound_sampler(printer, i); i++) {
        nsl_print(printer, before);
        nsl_print(printer, formats.texture, nsl_bound_sampler(printer, i), i);
        nsl_print(printer, formats.separator);
        nsl_print(printer, formats.sampler, nsl_bound_sampler(printer, i), i);
        before = formats.separator;
    }
    return before;
}

static void print_signature(Printer* printer)
{
    static const ResourceFormats parameters = {"constant Block%u& nsl_block%u [[buffer(%u)]]",
                                               "%D [[texture(%u)]]",
                                               "sampler %V_sampler [[sampler(%u)]]", ",\n    "};
    const Stage* stage = printer->stage;
    bool has_input = declare_fields(printer, "Input", &stage->inputs);
    declare_fields(printer, "Output", &stage->outputs);

    nsl_print(printer, "\n%s Output main0(%s",
              printer->stage_index == NSL_STAGE_VERTEX ? "vertex" : "fragment",
              has_input ? "Input input [[stage_in]]" : "");
    const char* before = list_resources(printer, parameters, has_input ? parameters.separator : "");
    for (size_t i = 0; i < stage->inputs.count; i++) {
        if (is_parameter(&stage->inputs.items[i])) {
            nsl_print(printer, before);
            declare_port(printer, &stage->inputs.items[i]);
            before = parameters.separator;
        }
    }
    nsl_print(printer, ") {\n");
}

static void print_main(Printer* printer)
{
    const Stage* stage = printer->stage;
    print_signature(printer);
    nsl_print(printer, "    Shader shader = {");
    list_resources(printer, (ResourceFormats){"nsl_block%u", "%V", "%V_sampler", ", "}, "");
    nsl_print(printer, "};\n");

    for (size_t i = 0; i < stage->inputs.count; i++) {
        const Port* port = &stage->inputs.items[i];
        nsl_print(printer, "    shader.%E = %T(%s", port->place, port->place->type,
                  is_parameter(port) ? "" : "input.");
        nsl_print_port(printer, port);
        nsl_print(printer, ");\n");
    }
    nsl_print(printer, "    shader.%F();\n    Output output;\n", stage->entry);
    for (size_t i = 0; i < stage->outputs.count; i++) {
        nsl_print(printer, "    output.");
        nsl_print_port(printer, &stage->outputs.items[i]);
        nsl_print(printer, " = shader.%E;\n", stage->outputs.items[i].place);
    }
    nsl_print(printer, "    return output;\n}\n");
}

void nsl_print_msl(Printer* printer)
{
    static const ResourceFormats members = {"    constant Block%u& nsl_block%u;\n", "    %D;\n",
                                            "    sampler %V_sampler;\n", ""};
    nsl_print(printer, "#include <metal_stdlib>\nusing namespace metal;\n");
    nsl_print_types(printer);
    for (uint32_t block = 0; block < NSL_MAX_BLOCKS; block++) {
        if (printer->stage->uses_block[block]) {
            nsl_print(printer, "struct Block%u", block);
            nsl_print_block_members(printer, block);
        }
    }
    nsl_print_globals(printer, STORAGE_TABLE, "constant ");
    if (printer->stage->uses_op[OP_TEXTURE_SIZE])
        nsl_print(printer, "%s", size_function);

    nsl_print(printer, "\nstruct Shader {\n");
    list_resources(printer, members, "");
    nsl_print_globals(printer, STORAGE_GLOBAL, "    ");
    printer->indent++;
    nsl_print_functions(printer);
    printer->indent--;
    nsl_print(printer, "};\n\n");
    print_main(printer);
}
