// Prints a stage as GLSL 3.30 or GLSL ES 3.00.
#include "nsl/text/text.h"

static const char* const built_ins[ROLE_COUNT] = {
    [ROLE_POSITION] = "gl_Position",     [ROLE_DEPTH] = "gl_FragDepth",
    [ROLE_FRAGCOORD] = "gl_FragCoord",   [ROLE_FRONT_FACING] = "gl_FrontFacing",
    [ROLE_VERTEX_INDEX] = "gl_VertexID", [ROLE_INSTANCE_INDEX] = "gl_InstanceID",
    [ROLE_POINT_SIZE] = "gl_PointSize",
};

static void print_port(Printer* printer, const Port* port)
{
    if (built_ins[port->role])
        nsl_print(printer, "%s", built_ins[port->role]);
    else
        nsl_print_port(printer, port);
}

static void declare_ports(Printer* printer, const PortList* ports, const char* direction)
{
    for (size_t i = 0; i < ports->count; i++) {
        const Port* port = &ports->items[i];
        if (built_ins[port->role])
            continue;
        if (port->role != ROLE_VARYING) // These versions match varyings by name.
            nsl_print(printer, "layout(location = %u) ", port->location);
        nsl_print(printer, "%s%s %T ", port->is_flat ? "flat " : "", direction, port->place->type);
        nsl_print_port(printer, port);
        nsl_print(printer, ";\n");
    }
}

static void print_main(Printer* printer)
{
    const Stage* stage = printer->stage;
    nsl_print(printer, "\nvoid main() {\n");
    for (size_t i = 0; i < stage->inputs.count; i++) {
        nsl_print(printer, "    %E = ", stage->inputs.items[i].place);
        print_port(printer, &stage->inputs.items[i]);
        nsl_print(printer, ";\n");
    }
    nsl_print(printer, "    %F();\n", stage->entry);
    for (size_t i = 0; i < stage->outputs.count; i++) {
        nsl_print(printer, "    ");
        print_port(printer, &stage->outputs.items[i]);
        nsl_print(printer, " = %E;\n", stage->outputs.items[i].place);
    }
    if (printer->stage_index == NSL_STAGE_VERTEX)
        nsl_print(
            printer,
            "    gl_Position.yz = vec2(-gl_Position.y, 2.0 * gl_Position.z - gl_Position.w);\n");
    nsl_print(printer, "}\n");
}

void nsl_print_glsl(Printer* printer, bool is_es)
{
    nsl_print(printer, !is_es ? "#version 330 core\n"
                              : "#version 300 es\n"
                                "precision highp float;\n"
                                "precision highp int;\n"
                                "precision highp sampler2D;\n"
                                "precision highp samplerCube;\n");
    nsl_print_types(printer);
    for (uint32_t block = 0; block < NSL_MAX_BLOCKS; block++) {
        if (printer->stage->uses_block[block]) {
            nsl_print(printer, "layout(std140) uniform nsl_block%u", block);
            nsl_print_block_members(printer, block);
        }
    }
    for (uint32_t i = 0; nsl_bound_sampler(printer, i); i++)
        nsl_print(printer, "uniform %D;\n", nsl_bound_sampler(printer, i));
    declare_ports(printer, &printer->stage->inputs, "in");
    declare_ports(printer, &printer->stage->outputs, "out");
    nsl_print_globals(printer, STORAGE_TABLE, "const ");
    nsl_print_globals(printer, STORAGE_GLOBAL, "");
    nsl_print_functions(printer);
    print_main(printer);
}
