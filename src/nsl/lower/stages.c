// Makes a stage: marks what its function reaches, checks that it may, and lists what goes in and
// out.
#include "nsl/lower/lower.h"

enum { VERTEX = 1 << NSL_STAGE_VERTEX, FRAGMENT = 1 << NSL_STAGE_FRAGMENT };

static const Stages role_stages[ROLE_COUNT] = {
    [ROLE_NONE] = VERTEX | FRAGMENT, [ROLE_VARYING] = VERTEX | FRAGMENT,
    [ROLE_ATTRIBUTE] = VERTEX,       [ROLE_POSITION] = VERTEX,
    [ROLE_VERTEX_INDEX] = VERTEX,    [ROLE_INSTANCE_INDEX] = VERTEX,
    [ROLE_TARGET] = FRAGMENT,        [ROLE_DEPTH] = FRAGMENT,
    [ROLE_FRAGCOORD] = FRAGMENT,     [ROLE_FRONT_FACING] = FRAGMENT,
    [ROLE_POINT_SIZE] = VERTEX,
};

typedef struct {
    Compiler* compiler;
    Stage* stage;
    Stages bit;
} Reach;

static void reach_type(const Reach* reach, Type* type)
{
    if (type->stages & reach->bit)
        return;
    type->stages |= reach->bit;
    if (type->element)
        reach_type(reach, type->element);
    for (uint32_t i = 0; type->fields && i < type->length; i++)
        reach_type(reach, type->fields[i].type);
}

static void reach_variable(const Reach* reach, Variable* variable, Location where)
{
    if (variable->stages & reach->bit)
        return;
    if (!(role_stages[variable->role] & reach->bit)) {
        nsl_fail(reach->compiler, where, "'%s' is only available in %s()%s", variable->name,
                 reach->bit == VERTEX ? "fragment" : "vertex",
                 variable->role == ROLE_ATTRIBUTE ? "; pass it on through a varying" : "");
    }
    variable->stages |= reach->bit;
    if (variable->initialiser)
        variable->initialiser->stages |= reach->bit;

    if (variable->storage == STORAGE_ROWS)
        reach->stage->uses_block[variable->slot] = true;
    else
        reach_type(reach, variable->type);
    if (variable->storage == STORAGE_GLOBAL && !variable->constant)
        variable->constant = nsl_zero(reach->compiler, variable->type);
}

static void reach_expression(const Reach* reach, const Expr* expr)
{
    if (expr->kind == EXPR_VARIABLE) {
        reach_variable(reach, expr->variable, expr->where);
    } else if (expr->kind == EXPR_CALL) {
        expr->function->stages |= reach->bit;
    } else if (expr->kind == EXPR_OPERATION) {
        reach->stage->uses_op[expr->op] = true;
        if (expr->op >= OP_DFDX && expr->op <= OP_FWIDTH && reach->bit == VERTEX)
            nsl_fail(reach->compiler, expr->where, "derivatives are only available in fragment()");
    }
    for (uint32_t i = 0; i < expr->count; i++)
        reach_expression(reach, expr->operands[i]);
}

static void reach_target(const Reach* reach, const Expr* target)
{
    reach_expression(reach, target);
    Variable* variable = expr_root(target)->variable;
    variable->writers |= reach->bit;
    if (variable->role == ROLE_VARYING && reach->bit == FRAGMENT) {
        nsl_fail(reach->compiler, target->where,
                 "cannot assign to '%s': a varying is read-only in fragment()", variable->name);
    }
}

static void reach_statements(const Reach* reach, const Stmt* stmt)
{
    for (; stmt; stmt = stmt->next) {
        if (stmt->kind == STMT_DISCARD && reach->bit == VERTEX)
            nsl_fail(reach->compiler, stmt->where, "'discard' is only available in fragment()");
        if (stmt->kind == STMT_DISCARD)
            reach->compiler->program->interface.decides_depth = true;
        if (stmt->variable)
            reach_variable(reach, stmt->variable, stmt->where);
        if (stmt->target)
            reach_target(reach, stmt->target);
        if (stmt->value)
            reach_expression(reach, stmt->value);
        reach_statements(reach, stmt->body);
        reach_statements(reach, stmt->other);
    }
}

// Callers come after what they call, so one pass backwards finds everything, without recursion.
static void reach_functions(const Reach* reach)
{
    const NslProgram* program = reach->compiler->program;
    for (size_t i = program->functions.count; i-- > 0;) {
        Function* function = program->functions.items[i];
        if (!(function->stages & reach->bit))
            continue;
        reach_type(reach, function->result);
        for (uint32_t j = 0; j < function->parameter_count; j++)
            reach_variable(reach, function->parameters[j], function->where);
        reach_statements(reach, function->lowered);
    }
}

static void append_call(Lowering* lowering, Function* function)
{
    Expr* call =
        nsl_new_expr(lowering->compiler, EXPR_CALL, function->result, function->where, NULL, 0);
    call->function = function;
    nsl_append(lowering, STMT_EXPRESSION, call);
}

static Function* build_entry(const Reach* reach, Function* function)
{
    Compiler* compiler = reach->compiler;
    NslProgram* program = compiler->program;
    Function* entry = nsl_new_function(compiler, "entry", program->void_type, function->where);
    Lowering lowering = {compiler, &entry->lowered, false, function->where};

    // A fragment that leaves DEPTH alone keeps the triangle's, and none may leave the range.
    Expr* depth = nsl_reference(compiler, compiler->stage_values[ROLE_DEPTH], function->where);
    if (depth->variable->stages & reach->bit) {
        Expr* coordinates =
            nsl_reference(compiler, compiler->stage_values[ROLE_FRAGCOORD], function->where);
        nsl_append(&lowering, STMT_ASSIGN, nsl_part(compiler, coordinates, 2))->target = depth;
    }
    for (size_t i = 0; i < program->functions.count; i++) {
        Function* candidate = program->functions.items[i];
        if (candidate->is_initialiser && (candidate->stages & reach->bit))
            append_call(&lowering, candidate);
    }
    append_call(&lowering, function);
    if (reach->bit == VERTEX && compiler->variant && compiler->variant->sets_point_size) {
        Expr* size =
            nsl_reference(compiler, compiler->stage_values[ROLE_POINT_SIZE], function->where);
        nsl_assign(&lowering, size,
                   nsl_filled(compiler, size->type, (Scalar){.f = 1}, function->where));
        reach_target(reach, size);
    }
    if (depth->variable->writers & reach->bit) {
        Expr* operands[] = {depth, nsl_zero(compiler, depth->type),
                            nsl_filled(compiler, depth->type, (Scalar){.f = 1}, function->where)};
        nsl_assign(&lowering, depth, nsl_apply(&lowering, OP_CLAMP, depth->type, operands, 3));
    }

    entry->stages = reach->bit;
    nsl_push(compiler, &program->functions, entry);
    return entry;
}

static void add_ports(Compiler* compiler, PortList* ports, Expr* place, uint32_t location)
{
    const Variable* variable = expr_root(place)->variable;
    if (type_is_scalar_or_vector(place->type)) {
        nsl_push(compiler, ports, (Port){variable->role, location, variable->is_flat, place});
        return;
    }
    for (uint32_t i = 0; i < place->type->length; i++)
        add_ports(compiler, ports, nsl_part(compiler, place, i),
                  location + type_first_row(place->type, i));
}

// Both stages list every varying, used or not, because Direct3D matches them by their order.
static void list_ports(const Reach* reach)
{
    Compiler* compiler = reach->compiler;
    NslProgram* program = compiler->program;
    Stage* stage = reach->stage;
    for (size_t i = 0; i < program->globals.count; i++) {
        Variable* variable = program->globals.items[i];
        Role role = variable->role;
        bool is_output =
            role == ROLE_VARYING ? reach->bit == VERTEX : role >= ROLE_TARGET && role <= ROLE_DEPTH;
        bool is_used = (is_output ? variable->writers : variable->stages) & reach->bit;
        if (role == ROLE_NONE || (role != ROLE_VARYING && !is_used))
            continue;

        reach_variable(reach, variable, variable->where);
        add_ports(compiler, is_output ? &stage->outputs : &stage->inputs,
                  nsl_reference(compiler, variable, variable->where), variable->slot);
        if (role == ROLE_ATTRIBUTE)
            program->interface.attributes |= 1U << variable->slot;
        if (role == ROLE_TARGET)
            program->interface.targets |= 1U << variable->slot;
    }
}

static void list_bindings(const NslProgram* program, NslStage stage, NslBindings* bindings)
{
    for (uint32_t block = 0; block < NSL_MAX_BLOCKS; block++) {
        if (program->stages[stage].uses_block[block])
            bindings->block_count = block + 1;
    }
    for (uint32_t i = 0; i < program->interface.sampler_count; i++) {
        if (stage_reaches(stage, program->samplers[i]->stages))
            bindings->samplers[bindings->sampler_count++] = (uint8_t)i;
    }
}

void nsl_link_stage(Compiler* compiler, NslStage stage, Function* function)
{
    NslProgram* program = compiler->program;
    Reach reach = {compiler, &program->stages[stage], (Stages)(1 << stage)};
    function->stages |= reach.bit;
    reach_functions(&reach);

    // The entry's own assignment to DEPTH must not make an output of it.
    reach.stage->entry = build_entry(&reach, function);
    if (compiler->stage_values[ROLE_DEPTH]->stages & reach.bit)
        reach_variable(&reach, compiler->stage_values[ROLE_FRAGCOORD], function->where);
    list_ports(&reach);
    list_bindings(program, stage, &program->interface.stages[stage]);

    if (stage == NSL_STAGE_VERTEX && !compiler->stage_values[ROLE_POSITION]->writers)
        nsl_fail(compiler, function->where, "vertex() must write POSITION");
    if (stage == NSL_STAGE_FRAGMENT && !reach.stage->outputs.count)
        nsl_fail(compiler, function->where, "fragment() must write COLOR, a TARGET or DEPTH");
}
