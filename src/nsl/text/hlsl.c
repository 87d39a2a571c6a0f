// Prints a stage as HLSL for Shader Model 5.1, with SDL_GPU's registers and semantics.
#include "nsl/text/text.h"

static const char* const semantics[ROLE_COUNT] = {
    [ROLE_ATTRIBUTE] = "TEXCOORD%u",         [ROLE_VARYING] = "TEXCOORD%u",
    [ROLE_TARGET] = "SV_Target%u",           [ROLE_DEPTH] = "SV_Depth",
    [ROLE_FRONT_FACING] = "SV_IsFrontFace",  [ROLE_VERTEX_INDEX] = "SV_VertexID",
    [ROLE_INSTANCE_INDEX] = "SV_InstanceID",
};

static const char size_functions[] =
    "int2 nsl_size(Texture2D<float4> image, int level) {\n"
    "    uint width, height, levels;\n"
    "    image.GetDimensions(uint(level), width, height, levels);\n"
    "    return int2(width, height);\n"
    "}\n"
    "int2 nsl_size(TextureCube<float4> image, int level) {\n"
    "    uint width, height, levels;\n"
    "    image.GetDimensions(uint(level), width, height, levels);\n"
    "    return int2(width, height);\n"
    "}\n";

static void declare_port(Printer* printer, const Port* port)
{
    bool is_index = port->role == ROLE_VERTEX_INDEX || port->role == ROLE_INSTANCE_INDEX;
    nsl_print(printer, is_index ? "    %suint " : "    %s%T ",
              port->is_flat ? "nointerpolation " : "", port->place->type);
    nsl_print_port(printer, port);
    nsl_print(printer, " : ");
    nsl_print(printer, semantics[port->role], port->location);
    nsl_print(printer, ";\n");
}

// Direct3D joins the stages register by register. So both list the position and then every varying,
// and what only one of them has comes last.
static void declare_ports(Printer* printer, const char* name, const PortList* ports,
                          bool joins_stages)
{
    nsl_print(printer, "struct %s {\n%s", name,
              joins_stages ? "    float4 nsl_position : SV_Position;\n" : "");
    for (size_t i = 0; i < ports->count; i++) {
        if (ports->items[i].role <= ROLE_TARGET)
            declare_port(printer, &ports->items[i]);
    }
    for (size_t i = 0; i < ports->count; i++) {
        if (ports->items[i].role > ROLE_TARGET && semantics[ports->items[i].role])
            declare_port(printer, &ports->items[i]);
    }
    nsl_print(printer, "};\n");
}

static void print_main(Printer* printer)
{
    const Stage* stage = printer->stage;
    bool is_vertex = printer->stage_index == NSL_STAGE_VERTEX;
    bool has_input = stage->inputs.count || !is_vertex;
    nsl_print(printer, "\n");
    if (has_input)
        declare_ports(printer, "Input", &stage->inputs, !is_vertex);
    declare_ports(printer, "Output", &stage->outputs, is_vertex);

    nsl_print(printer, "\nOutput main(%s) {\n", has_input ? "Input input" : "");
    for (size_t i = 0; i < stage->inputs.count; i++) {
        const Port* port = &stage->inputs.items[i];
        nsl_print(printer, "    %E = %T(input.", port->place, port->place->type);
        nsl_print_port(printer, port);
        nsl_print(printer, ");\n");
        if (port->role == ROLE_FRAGCOORD) // Everywhere else this is the reciprocal.
            nsl_print(printer, "    %E.w = 1.0f / input.nsl_position.w;\n", port->place);
    }
    nsl_print(printer, "    %F();\n    Output output;\n", stage->entry);
    for (size_t i = 0; i < stage->outputs.count; i++) {
        nsl_print(printer, "    output.");
        nsl_print_port(printer, &stage->outputs.items[i]);
        nsl_print(printer, " = %E;\n", stage->outputs.items[i].place);
    }
    nsl_print(printer, "    return output;\n}\n");
}

void nsl_print_hlsl(Printer* printer)
{
    uint32_t space = printer->stage_index * 2;
    nsl_print_types(printer);
    for (uint32_t block = 0; block < NSL_MAX_BLOCKS; block++) {
        if (printer->stage->uses_block[block]) {
            nsl_print(printer, "cbuffer nsl_block%u : register(b%u, space%u)", block, block,
                      space + 1);
            nsl_print_block_members(printer, block);
        }
    }
    for (uint32_t i = 0; nsl_bound_sampler(printer, i); i++) {
        const Variable* sampler = nsl_bound_sampler(printer, i);
        nsl_print(printer, "%D : register(t%u, space%u);\n", sampler, i, space);
        nsl_print(printer, "SamplerState %V_sampler : register(s%u, space%u);\n", sampler, i,
                  space);
    }
    nsl_print_globals(printer, STORAGE_TABLE, "static const ");
    nsl_print_globals(printer, STORAGE_GLOBAL, "static ");
    if (printer->stage->uses_op[OP_TEXTURE_SIZE])
        nsl_print(printer, "%s", size_functions);
    nsl_print_functions(printer);
    print_main(printer);
}
