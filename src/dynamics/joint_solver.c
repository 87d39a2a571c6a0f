// Solves joints. Each kind only lists its rows: the directions in which it resists. Those that it
// always holds are solved together, exactly, by an LDL factorisation, so a joint is stiff even when
// its anchor is far from the centres. Springs, motors and limits are solved one at a time.
#include "dynamics/solver.h"

#include <string.h>

/// Places among a joint's loose impulses. Springs and motors have three each.
enum { SLOT_SPRING = 0, SLOT_MOTOR = 3, SLOT_LOWER = 6, SLOT_UPPER, SLOT_CONE };

#define GRAB_STEADINESS 2.0F // Metres a second squared, at its rim, that calm a grabbed body.

/// One coordinate of two bodies, and how their velocities change it.
typedef struct {
    Vec3 linear, arm_a, arm_b;
    float value;
    Vec3 turn_a, turn_b;
    float response; ///< The change in its speed for a unit impulse.
} Row;

typedef struct {
    Row row;
    int slot;
    float limit; ///< Of the impulse, either way.
    float speed; ///< A motor's.
} LooseRow;

typedef struct JointRows {
    Joint* joint;
    const Body *a, *b;
    Motion *motion_a, *motion_b;
    int held_count, loose_count;
    Row held[JOINT_HELD_ROWS];
    float factors[JOINT_HELD_ROWS][JOINT_HELD_ROWS]; ///< L, with 1 / D on its diagonal.
    LooseRow loose[JOINT_LOOSE_ROWS];
} JointRows;

/// A joint's two frames in the world.
typedef struct {
    Vec3 from_a, from_b; ///< From the centres to the anchors.
    Vec3 apart;          ///< From one anchor to the other.
    Quat a, b;
} Frames;

static const Vec3 axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

static Frames find_frames(const Joint* joint, const Body* a, const Body* b, const Motion* motion_a,
                          const Motion* motion_b)
{
    Quat rotation_a = quat_advance(a->pose.rotation, motion_a->turn);
    Quat rotation_b = quat_advance(b->pose.rotation, motion_b->turn);
    Vec3 from_a = quat_rotate(rotation_a, vec3_sub(joint->frames[0].position, a->local_center));
    Vec3 from_b = quat_rotate(rotation_b, vec3_sub(joint->frames[1].position, b->local_center));
    Vec3 apart = vec3_add(vec3_sub(vec3_sub(b->center, a->center), from_a), from_b);
    return (Frames){from_a, from_b, vec3_add(apart, vec3_sub(motion_b->shift, motion_a->shift)),
                    quat_multiply(rotation_a, joint->frames[0].rotation),
                    quat_multiply(rotation_b, joint->frames[1].rotation)};
}

// ---- Rows

static Row point_row(const Frames* f, Vec3 direction)
{
    return (Row){direction, vec3_cross(f->from_a, direction), vec3_cross(f->from_b, direction),
                 vec3_dot(f->apart, direction)};
}

/// Along one of A's axes, which turns with A.
static Row slide_row(const Frames* f, int axis)
{
    Row row = point_row(f, quat_rotate(f->a, axes[axis]));
    row.arm_a = vec3_cross(vec3_add(f->from_a, f->apart), row.linear);
    return row;
}

static Row turn_row(Vec3 axis, float value)
{
    return (Row){.arm_a = axis, .arm_b = axis, .value = value};
}

static Row reversed(Row row)
{
    return (Row){vec3_opposite(row.linear), vec3_opposite(row.arm_a), vec3_opposite(row.arm_b),
                 -row.value};
}

static Row twist_row(const Frames* f)
{
    Quat q = quat_multiply(quat_conjugate(f->a), f->b);
    Vec3 axis_a = quat_rotate(f->a, axes[0]), axis_b = quat_rotate(f->b, axes[0]);
    float angle = arctangent_degrees(q.w < 0 ? -q.x : q.x, fabsf(q.w)) * (DYNAMICS_PI / 90);
    float together = 1 + vec3_dot(axis_a, axis_b);
    return turn_row(vec3_scale(vec3_add(axis_a, axis_b), 1 / MAX(together, 0.1F)), angle);
}

static Row coordinate_row(JointKind kind, const Frames* f)
{
    if (kind == JOINT_SLIDER)
        return slide_row(f, 0);
    if (kind == JOINT_DISTANCE || kind == JOINT_GRAB)
        return point_row(f, vec3_squared(f->apart) > 1e-12F ? vec3_normalize(f->apart) : axes[1]);
    return twist_row(f);
}

float dynamics_get_joint_coordinate(const World* world, uint32_t index)
{
    const Joint* joint = &world->state.joints.items[index];
    const Motion still = {0};
    Frames frames = find_frames(joint, dynamics_body(world, joint->bodies[0]),
                                dynamics_body(world, joint->bodies[1]), &still, &still);
    return coordinate_row(joint->kind, &frames).value;
}

static float coupling(const JointRows* rows, const Row* first, const Row* second)
{
    Vec3 masses = vec3_add(rows->a->inverse_mass, rows->b->inverse_mass);
    return vec3_dot(vec3_times(masses, first->linear), second->linear) +
           vec3_dot(first->turn_a, second->arm_a) + vec3_dot(first->turn_b, second->arm_b);
}

static Row complete(const JointRows* rows, Row row)
{
    row.turn_a = tensor_apply(&rows->a->inverse_inertia, row.arm_a);
    row.turn_b = tensor_apply(&rows->b->inverse_inertia, row.arm_b);
    row.response = coupling(rows, &row, &row);
    return row;
}

static void hold(JointRows* rows, Row row)
{
    rows->held[rows->held_count++] = complete(rows, row);
}

static void loosen(JointRows* rows, int slot, Row row, float limit, float speed)
{
    row = complete(rows, row);
    if (row.response > 1e-30F)
        rows->loose[rows->loose_count++] = (LooseRow){row, slot, limit, speed};
}

// ---- The kinds

static bool has_spring(const JointSettings* settings)
{
    return settings->stiffness > 0 || settings->damping > 0;
}

static void add_limits(JointRows* rows, Row row)
{
    const JointSettings* settings = &rows->joint->settings;
    if (settings->lower > settings->upper)
        return;
    Row lower = row, upper = reversed(row);
    lower.value -= settings->lower;
    upper.value += settings->upper;
    if (rows->joint->kind != JOINT_DISTANCE || settings->lower > 0) // A rope's ends may pass.
        loosen(rows, SLOT_LOWER, lower, FLT_MAX, 0);
    loosen(rows, SLOT_UPPER, upper, FLT_MAX, 0);
}

/// The spring, motor and limits of a joint with one coordinate. A distance with none is a rod.
static void add_coordinate(JointRows* rows, const Frames* f, float substep)
{
    const JointSettings* settings = &rows->joint->settings;
    Row row = coordinate_row(rows->joint->kind, f), stretch = row;
    stretch.value -= settings->rest;
    if (has_spring(settings))
        loosen(rows, SLOT_SPRING, stretch, FLT_MAX, 0);
    if (settings->motor_strength > 0)
        loosen(rows, SLOT_MOTOR, row, settings->motor_strength * substep, settings->motor_speed);
    add_limits(rows, row);
    if (rows->joint->kind == JOINT_DISTANCE && !rows->loose_count)
        hold(rows, stretch);
}

static void add_orientation(JointRows* rows, const Frames* f, bool as_spring)
{
    Vec3 turn = quat_to_turn(quat_multiply(f->b, quat_conjugate(f->a)));
    for (int i = 0; i < 3; i++) {
        Row row = turn_row(axes[i], vec3_component(turn, i));
        if (as_spring)
            loosen(rows, SLOT_SPRING + i, row, FLT_MAX, 0);
        else
            hold(rows, row);
    }
}

static void add_ball(JointRows* rows, const Frames* f, float substep)
{
    const JointSettings* settings = &rows->joint->settings;
    if (has_spring(settings))
        add_orientation(rows, f, true);
    for (int i = 0; i < 3 && settings->motor_strength > 0; i++)
        loosen(rows, SLOT_MOTOR + i, turn_row(quat_rotate(f->b, axes[i]), 0),
               settings->motor_strength * substep, i ? 0 : settings->motor_speed);
    add_limits(rows, twist_row(f));
    if (settings->cone < DYNAMICS_PI) {
        Vec3 axis_a = quat_rotate(f->a, axes[0]), axis_b = quat_rotate(f->b, axes[0]);
        Vec3 closing = vec3_cross(axis_b, axis_a);
        float swing = arctangent_degrees(vec3_length(closing), vec3_dot(axis_a, axis_b));
        loosen(rows, SLOT_CONE,
               turn_row(vec3_normalize(closing), settings->cone - swing * (DYNAMICS_PI / 180)),
               FLT_MAX, 0);
    }
}

static void add_grab(JointRows* rows, const Frames* f, float substep)
{
    float calming = GRAB_STEADINESS * rows->b->mass * rows->b->radius * substep;
    for (int i = 0; i < 3; i++)
        loosen(rows, SLOT_MOTOR + i, turn_row(axes[i], 0), calming, 0);
    for (int i = 0; i < 3 && has_spring(&rows->joint->settings); i++)
        loosen(rows, SLOT_SPRING + i, point_row(f, axes[i]),
               rows->joint->settings.motor_strength * substep, 0);
}

/// A row that adds nothing to those before it, as when axes are locked, gets no impulse.
static void factorise(JointRows* rows)
{
    float pivots[JOINT_HELD_ROWS];
    for (int i = 0; i < rows->held_count; i++) {
        float* line = rows->factors[i];
        for (int j = 0; j <= i; j++) {
            float sum = coupling(rows, &rows->held[i], &rows->held[j]);
            for (int k = 0; k < j; k++)
                sum -= line[k] * rows->factors[j][k] * pivots[k];
            pivots[i] = sum;
            line[j] = j < i                                           ? sum * rows->factors[j][j]
                      : sum > 1e-6F * rows->held[i].response + 1e-30F ? 1 / sum
                                                                      : 0;
        }
    }
}

static void build(JointRows* rows, float substep)
{
    JointKind kind = rows->joint->kind;
    Frames f = find_frames(rows->joint, rows->a, rows->b, rows->motion_a, rows->motion_b);
    rows->held_count = rows->loose_count = 0;
    for (int i = 0; i < 3 && (kind == JOINT_BALL || kind == JOINT_HINGE || kind == JOINT_WELD); i++)
        hold(rows, point_row(&f, axes[i]));
    for (int i = 1; i < 3 && kind == JOINT_SLIDER; i++)
        hold(rows, slide_row(&f, i));
    for (int i = 1; i < 3 && kind == JOINT_HINGE; i++) {
        Vec3 axle = quat_rotate(f.b, axes[0]), across = quat_rotate(f.a, axes[i]);
        hold(rows, turn_row(vec3_cross(axle, across), vec3_dot(axle, across)));
    }
    if (kind == JOINT_SLIDER || kind == JOINT_WELD)
        add_orientation(rows, &f, kind == JOINT_WELD && has_spring(&rows->joint->settings));

    if (kind == JOINT_BALL)
        add_ball(rows, &f, substep);
    else if (kind == JOINT_GRAB)
        add_grab(rows, &f, substep);
    else if (kind != JOINT_WELD)
        add_coordinate(rows, &f, substep);
    factorise(rows);
}

// ---- Impulses

static float speed_of(const JointRows* rows, const Row* row)
{
    return vec3_dot(vec3_sub(rows->motion_b->velocity, rows->motion_a->velocity), row->linear) +
           vec3_dot(rows->motion_b->spin, row->arm_b) - vec3_dot(rows->motion_a->spin, row->arm_a);
}

static void apply(const JointRows* rows, const Row* row, float impulse)
{
    Motion *a = rows->motion_a, *b = rows->motion_b;
    if (rows->a->type == BODY_DYNAMIC) {
        a->velocity =
            vec3_add_scaled(a->velocity, vec3_times(rows->a->inverse_mass, row->linear), -impulse);
        a->spin = vec3_add_scaled(a->spin, row->turn_a, -impulse);
    }
    if (rows->b->type == BODY_DYNAMIC) {
        b->velocity =
            vec3_add_scaled(b->velocity, vec3_times(rows->b->inverse_mass, row->linear), impulse);
        b->spin = vec3_add_scaled(b->spin, row->turn_b, impulse);
    }
}

static void solve_held(const JointRows* rows, Softness softness)
{
    float x[JOINT_HELD_ROWS];
    for (int i = 0; i < rows->held_count; i++) {
        x[i] = speed_of(rows, &rows->held[i]) + softness.bias_rate * rows->held[i].value;
        for (int k = 0; k < i; k++)
            x[i] -= rows->factors[i][k] * x[k];
    }
    for (int i = rows->held_count - 1; i >= 0; i--) {
        x[i] *= rows->factors[i][i];
        for (int k = i + 1; k < rows->held_count; k++)
            x[i] -= rows->factors[k][i] * x[k];
        float* impulse = &rows->joint->held[i];
        float next = (*impulse - x[i]) / (1 + softness.compliance);
        apply(rows, &rows->held[i], next - *impulse);
        *impulse = next;
    }
}

static void solve_loose(const Solver* solver, const JointRows* rows, const LooseRow* loose,
                        Softness softness)
{
    const JointSettings* settings = &rows->joint->settings;
    const Row* row = &loose->row;
    float* impulse = &rows->joint->loose[loose->slot];
    float h = solver->substep, speed = speed_of(rows, row), next;
    if (loose->slot >= SLOT_LOWER) {
        bool free = row->value > 0;
        next =
            *impulse - (speed + row->value * (free ? 1 / h : softness.bias_rate)) / row->response;
        next = MAX(next, 0) / (free ? 1 : 1 + softness.compliance);
    } else if (loose->slot >= SLOT_MOTOR) {
        next = *impulse - (speed - loose->speed) / row->response;
    } else if (solver->stage == STAGE_SOLVE) { // A spring, by the implicit Euler method.
        float drag = h * (settings->damping + h * settings->stiffness);
        float pull =
            h * settings->stiffness * row->value + drag * (speed - row->response * *impulse);
        next = -pull / (1 + drag * row->response);
    } else {
        return;
    }
    next = CLAMP(next, -loose->limit, loose->limit);
    apply(rows, row, next - *impulse);
    *impulse = next;
}

/// Applies the last sub-step's impulses again, or adds them to the joint's load.
static void replay(const JointRows* rows, const Row* row, float impulse, float load_rate)
{
    Joint* joint = rows->joint;
    if (load_rate == 0)
        apply(rows, row, impulse);
    else if (vec3_squared(row->linear) > 0)
        joint->force = vec3_add_scaled(joint->force, row->linear, impulse * load_rate);
    else
        joint->torque = vec3_add_scaled(joint->torque, row->arm_b, impulse * load_rate);
}

static void replay_all(const JointRows* rows, float load_rate)
{
    for (int i = 0; i < rows->held_count; i++)
        replay(rows, &rows->held[i], rows->joint->held[i], load_rate);
    for (int i = 0; i < rows->loose_count; i++)
        replay(rows, &rows->loose[i].row, rows->joint->loose[rows->loose[i].slot], load_rate);
}

/// Forgets the impulses of rows that are gone, and all of them if they overflowed.
static void begin(JointRows* rows)
{
    Joint* joint = rows->joint;
    bool sound = vec3_is_finite(joint->force) && vec3_is_finite(joint->torque);
    float kept[JOINT_LOOSE_ROWS] = {0};
    for (int i = 0; i < rows->loose_count && sound; i++)
        kept[rows->loose[i].slot] = joint->loose[rows->loose[i].slot];
    memcpy(joint->loose, kept, sizeof kept);
    for (int i = sound ? rows->held_count : 0; i < JOINT_HELD_ROWS; i++)
        joint->held[i] = 0;
    joint->force = joint->torque = VEC3_NULL;
}

void solver_run_joints(const Solver* solver)
{
    const Scratch* scratch = solver->world->scratch;
    Stage stage = solver->stage;
    Softness softness = stage == STAGE_SOLVE ? solver->softness : (Softness){0};
    for (size_t i = 0; i < scratch->joints.count; i++) {
        JointRows* rows = &scratch->joints.items[i];
        if (stage == STAGE_PREPARE || stage == STAGE_RELAX) // The bodies have moved.
            build(rows, solver->substep);
        if (stage == STAGE_PREPARE)
            begin(rows);
        if (stage == STAGE_WARM_START)
            replay_all(rows, 0);
        if (stage == STAGE_SOLVE || stage == STAGE_RELAX) {
            for (int k = 0; k < rows->loose_count; k++)
                solve_loose(solver, rows, &rows->loose[k], softness);
            solve_held(rows, softness);
        }
        if (stage == STAGE_RELAX)
            replay_all(rows, 1 / solver->world->tick_time);
    }
}

bool solver_gather_joints(Solver* solver)
{
    World* world = solver->world;
    const WorldState* state = &world->state;
    Scratch* scratch = world->scratch;
    scratch->joints.count = 0;
    for (uint32_t i = 0; i < state->live_joints.count; i++) {
        Joint* joint = &state->joints.items[state->live_joints.ids.items[i]];
        uint32_t a = joint->bodies[0], b = joint->bodies[1];
        if (joint->is_broken || (!idset_has(&state->awake, a) && !idset_has(&state->awake, b)))
            continue;
        if (!array_push(&scratch->joints,
                        (JointRows){joint, dynamics_body(world, a), dynamics_body(world, b),
                                    solver_motion(solver, a), solver_motion(solver, b)}))
            return false;
    }
    return true;
}
