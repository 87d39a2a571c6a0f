// Prints the declarations, statements and functions that all dialects have.
#include "nsl/text/text.h"

static const char* const port_names[ROLE_COUNT] = {
    [ROLE_ATTRIBUTE] = "attribute",
    [ROLE_VARYING] = "varying",
    [ROLE_TARGET] = "target",
    [ROLE_POSITION] = "position",
    [ROLE_POINT_SIZE] = "point_size",
    [ROLE_DEPTH] = "depth",
    [ROLE_FRAGCOORD] = "position",
    [ROLE_FRONT_FACING] = "front_facing",
    [ROLE_VERTEX_INDEX] = "vertex_index",
    [ROLE_INSTANCE_INDEX] = "instance_index",
};

static bool is_wgsl(const Printer* printer)
{
    return printer->dialect == DIALECT_WGSL;
}

void nsl_print_port(Printer* printer, const Port* port)
{
    nsl_print(printer, port->role <= ROLE_TARGET ? "nsl_%s%u" : "nsl_%s", port_names[port->role],
              port->location);
}

const Variable* nsl_bound_sampler(const Printer* printer, uint32_t binding)
{
    const NslBindings* bindings = &printer->program->interface.stages[printer->stage_index];
    return binding < bindings->sampler_count
               ? printer->program->samplers[bindings->samplers[binding]]
               : NULL;
}

// ---- Declarations

static void print_struct(Printer* printer, const Type* type)
{
    nsl_print(printer, "struct %T {\n", type);
    for (uint32_t i = 0; i < type->length; i++) {
        nsl_print(printer, is_wgsl(printer) ? "    " : "    %T ", type->fields[i].type);
        nsl_print_field(printer, type, i);
        nsl_print(printer, is_wgsl(printer) ? ": %T,\n" : ";\n", type->fields[i].type);
    }
    nsl_print(printer, is_wgsl(printer) ? "}\n" : "};\n");
}

void nsl_print_types(Printer* printer)
{
    for (size_t i = 0; i < printer->program->types.count; i++) {
        const Type* type = printer->program->types.items[i];
        if (!stage_reaches(printer->stage_index, type->stages))
            continue;
        if (type->kind == TYPE_STRUCT)
            print_struct(printer, type);
        else if (type->kind == TYPE_ARRAY && printer_wraps_arrays(printer))
            nsl_print(printer, "struct %T { %T e[%u]; };\n", type, type->element, type->length);
    }
}

void nsl_print_globals(Printer* printer, Storage storage, const char* prefix)
{
    for (size_t i = 0; i < printer->program->globals.count; i++) {
        const Variable* global = printer->program->globals.items[i];
        if (global->storage == storage && stage_reaches(printer->stage_index, global->stages))
            nsl_print(printer, "%s%D = %E;\n", prefix, global, global->constant);
    }
}

void nsl_print_block_members(Printer* printer, uint32_t block)
{
    const VariableList* members = &printer->program->blocks[block];
    nsl_print(printer, " {\n");
    for (size_t i = 0; i < members->count; i++) {
        const Variable* member = members->items[i];
        const Type* type = member->type;
        if (type->kind == TYPE_ARRAY && !is_wgsl(printer))
            nsl_print(printer, "    %T %V[%u];\n", type->element, member, type->length);
        else
            nsl_print(printer, is_wgsl(printer) ? "    %D,\n" : "    %D;\n", member);
    }
    nsl_print(printer, is_wgsl(printer) ? "}\n" : "};\n");
}

// ---- Statements

static void print_statements(Printer* printer, const Stmt* stmt);

static void print_body(Printer* printer, const Stmt* list)
{
    nsl_print(printer, "{\n");
    printer->indent++;
    print_statements(printer, list);
    printer->indent--;
    nsl_print(printer, "%>}");
}

static void print_if(Printer* printer, const Stmt* stmt)
{
    for (;; stmt = stmt->other) {
        nsl_print(printer, "if (%E) ", stmt->value);
        print_body(printer, stmt->body);
        if (!stmt->other)
            return;
        nsl_print(printer, " else ");
        if (stmt->other->kind != STMT_IF || stmt->other->next)
            break;
    }
    print_body(printer, stmt->other);
}

// Unless told not to, d3dcompiler unrolls a loop that takes derivatives, and fails if it cannot.
static bool must_stay_rolled(const Printer* printer)
{
    const bool* uses = printer->stage->uses_op;
    return printer->dialect == DIALECT_HLSL && printer->stage_index == NSL_STAGE_FRAGMENT &&
           (uses[OP_TEXTURE] || uses[OP_TEXTURE_BIAS] || uses[OP_DFDX] || uses[OP_DFDY] ||
            uses[OP_FWIDTH]);
}

static void print_loop(Printer* printer, const Stmt* stmt)
{
    if (must_stay_rolled(printer))
        nsl_print(printer, "[loop] ");
    nsl_print(printer, "for (; %E;", stmt->value);
    if (stmt->other)
        nsl_print(printer, " %E = %E", stmt->other->target, stmt->other->value);
    nsl_print(printer, ") ");
    print_body(printer, stmt->body);
}

static void print_statement(Printer* printer, const Stmt* stmt)
{
    switch (stmt->kind) {
    case STMT_DECLARE:
        if (is_wgsl(printer))
            nsl_print(printer, stmt->variable->addressed ? "var " : "let ");
        nsl_print(printer, "%D = %E;", stmt->variable, stmt->value);
        break;
    case STMT_ASSIGN:
        nsl_print(printer, "%E = %E;", stmt->target, stmt->value);
        break;
    case STMT_EXPRESSION:
        nsl_print(printer, "%E;", stmt->value);
        break;
    case STMT_IF:
        print_if(printer, stmt);
        break;
    case STMT_LOOP:
        print_loop(printer, stmt);
        break;
    case STMT_RETURN:
        nsl_print(printer, stmt->value ? "return %E;" : "return;", stmt->value);
        break;
    case STMT_DISCARD:
        nsl_print(printer, printer->dialect == DIALECT_MSL ? "discard_fragment();" : "discard;");
        break;
    default:
        nsl_print(printer, stmt->kind == STMT_BREAK ? "break;" : "continue;");
    }
}

static void print_statements(Printer* printer, const Stmt* stmt)
{
    for (; stmt; stmt = stmt->next) {
        nsl_print(printer, "%>");
        print_statement(printer, stmt);
        buffer_append(printer->out, "\n", 1);
    }
}

// ---- Functions

// WGSL's parameters are constants, so one that must be in memory is copied to a variable.
static bool needs_copy(const Printer* printer, const Variable* parameter)
{
    return is_wgsl(printer) && parameter->addressed && parameter->storage == STORAGE_PARAMETER;
}

static void print_parameter(Printer* printer, const Variable* parameter)
{
    static const char* const samplers[DIALECT_COUNT] = {
        "", ", SamplerState %V_sampler", ", sampler %V_sampler", ", %V_sampler: sampler"};
    if (needs_copy(printer, parameter))
        nsl_print(printer, "%V_in: %T", parameter, parameter->type);
    else if (parameter->storage != STORAGE_REFERENCE)
        nsl_print(printer, "%D", parameter);
    else if (is_wgsl(printer))
        nsl_print(printer, "%V: ptr<function, %T>", parameter, parameter->type);
    else
        nsl_print(printer, printer->dialect == DIALECT_MSL ? "thread %T& %V" : "inout %T %V",
                  parameter->type, parameter);
    if (parameter->type->kind == TYPE_SAMPLER)
        nsl_print(printer, samplers[printer->dialect], parameter);
}

static void print_function(Printer* printer, const Function* function)
{
    if (is_wgsl(printer))
        nsl_print(printer, "\nfn %F(", function);
    else
        nsl_print(printer, "\n%>%T %F(", function->result, function);
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        nsl_print(printer, i ? ", " : "");
        print_parameter(printer, function->parameters[i]);
    }
    bool has_arrow = is_wgsl(printer) && function->result->kind != TYPE_VOID;
    nsl_print(printer, has_arrow ? ") -> %T {\n" : ") {\n", function->result);

    printer->indent++;
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        const Variable* parameter = function->parameters[i];
        if (needs_copy(printer, parameter))
            nsl_print(printer, "%>var %V = %V_in;\n", parameter, parameter);
    }
    print_statements(printer, function->lowered);
    printer->indent--;
    nsl_print(printer, "%>}\n");
}

void nsl_print_functions(Printer* printer)
{
    for (size_t i = 0; i < printer->program->functions.count; i++) {
        const Function* function = printer->program->functions.items[i];
        if (stage_reaches(printer->stage_index, function->stages))
            print_function(printer, function);
    }
}

bool nsl_print_text(const NslProgram* program, NslTarget target, NslStage stage, Buffer* code)
{
    Dialect dialect = target == NSL_TARGET_HLSL   ? DIALECT_HLSL
                      : target == NSL_TARGET_MSL  ? DIALECT_MSL
                      : target == NSL_TARGET_WGSL ? DIALECT_WGSL
                                                  : DIALECT_GLSL;
    Printer printer = {program, &program->stages[stage], stage, dialect, code};
    if (NSL_NATIVE_TARGETS && dialect == DIALECT_HLSL)
        nsl_print_hlsl(&printer);
    else if (NSL_NATIVE_TARGETS && dialect == DIALECT_MSL)
        nsl_print_msl(&printer);
    else if (dialect == DIALECT_WGSL)
        nsl_print_wgsl(&printer);
    else
        nsl_print_glsl(&printer, target == NSL_TARGET_GLSL_ES);
    return !code->failed;
}
