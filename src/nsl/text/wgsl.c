// Prints a stage as WGSL. Its groups are SDL_GPU's sets, and sampler N is the texture at binding 2N
// with the sampler at 2N + 1.
#include "nsl/text/text.h"

static const char* const built_ins[ROLE_COUNT] = {
    [ROLE_POSITION] = "position",         [ROLE_DEPTH] = "frag_depth",
    [ROLE_FRAGCOORD] = "position",        [ROLE_FRONT_FACING] = "front_facing",
    [ROLE_VERTEX_INDEX] = "vertex_index", [ROLE_INSTANCE_INDEX] = "instance_index",
};

static void declare_ports(Printer* printer, const char* name, const PortList* ports)
{
    nsl_print(printer, "struct %s {\n", name);
    for (size_t i = 0; i < ports->count; i++) {
        const Port* port = &ports->items[i];
        if (built_ins[port->role])
            nsl_print(printer, "    @builtin(%s) ", built_ins[port->role]);
        else
            nsl_print(printer, "    @location(%u) %s", port->location,
                      port->is_flat ? "@interpolate(flat) " : "");
        nsl_print_port(printer, port);
        bool is_index = port->role == ROLE_VERTEX_INDEX || port->role == ROLE_INSTANCE_INDEX;
        nsl_print(printer, is_index ? ": u32,\n" : ": %T,\n", port->place->type);
    }
    nsl_print(printer, "}\n");
}

static void print_main(Printer* printer)
{
    const Stage* stage = printer->stage;
    nsl_print(printer, "\n");
    if (stage->inputs.count)
        declare_ports(printer, "Input", &stage->inputs);
    declare_ports(printer, "Output", &stage->outputs);

    nsl_print(printer, "\n@%s\nfn main(%s) -> Output {\n",
              printer->stage_index == NSL_STAGE_VERTEX ? "vertex" : "fragment",
              stage->inputs.count ? "input: Input" : "");
    for (size_t i = 0; i < stage->inputs.count; i++) {
        const Port* port = &stage->inputs.items[i];
        nsl_print(printer, "    %E = %T(input.", port->place, port->place->type);
        nsl_print_port(printer, port);
        nsl_print(printer, ");\n");
    }
    nsl_print(printer, "    %F();\n    return Output(", stage->entry);
    for (size_t i = 0; i < stage->outputs.count; i++)
        nsl_print(printer, i ? ", %E" : "%E", stage->outputs.items[i].place);
    nsl_print(printer, ");\n}\n");
}

void nsl_print_wgsl(Printer* printer)
{
    // Sampling in a branch is allowed, with the same risk as on every other target.
    uint32_t group = printer->stage_index * 2;
    nsl_print(printer, "diagnostic(off, derivative_uniformity);\n");
    nsl_print_types(printer);
    for (uint32_t block = 0; block < NSL_MAX_BLOCKS; block++) {
        if (printer->stage->uses_block[block]) {
            nsl_print(printer, "struct Block%u", block);
            nsl_print_block_members(printer, block);
            nsl_print(printer, "@group(%u) @binding(%u) var<uniform> nsl_block%u: Block%u;\n",
                      group + 1, block, block, block);
        }
    }
    for (uint32_t i = 0; nsl_bound_sampler(printer, i); i++) {
        const Variable* sampler = nsl_bound_sampler(printer, i);
        nsl_print(printer, "@group(%u) @binding(%u) var %D;\n", group, 2 * i, sampler);
        nsl_print(printer, "@group(%u) @binding(%u) var %V_sampler: sampler;\n", group, 2 * i + 1,
                  sampler);
    }
    nsl_print_globals(printer, STORAGE_TABLE, "var<private> ");
    nsl_print_globals(printer, STORAGE_GLOBAL, "var<private> ");
    nsl_print_functions(printer);
    print_main(printer);
}
