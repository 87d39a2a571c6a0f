// The physics workloads on ODE, with its quick solver's default twenty iterations.
#include "scene.h"

#include <ode/ode.h>

static dWorldID world;
static dSpaceID space;
static dJointGroupID contacts;
static dBodyID* bodies;

static void engine_start(int count, bool may_sleep)
{
    bodies = calloc((size_t)count, sizeof *bodies);
    if (!bodies || !dInitODE2(0))
        exit(1);
    world = dWorldCreate();
    space = dSweepAndPruneSpaceCreate(NULL, dSAP_AXES_XZY);
    contacts = dJointGroupCreate(0);
    dWorldSetGravity(world, 0, -9.81, 0);
    dWorldSetAutoDisableFlag(world, may_sleep);
    dGeomSetPosition(dCreateBox(space, GROUND_SIZE, 2, GROUND_SIZE), 0, -1, 0);
}

static void engine_add(int index, bool is_ball, float x, float y, float z)
{
    dMass mass;
    if (is_ball)
        dMassSetSphere(&mass, 1000, 0.5);
    else
        dMassSetBox(&mass, 1000, 1, 1, 1);
    bodies[index] = dBodyCreate(world);
    dBodySetMass(bodies[index], &mass);
    dBodySetPosition(bodies[index], x, y, z);
    dGeomSetBody(is_ball ? dCreateSphere(space, 0.5) : dCreateBox(space, 1, 1, 1), bodies[index]);
}

static void collide(void* data, dGeomID a, dGeomID b)
{
    (void)data;
    dContactGeom points[4];
    for (int i = 0, count = dCollide(a, b, 4, points, sizeof *points); i < count; i++) {
        dContact contact = {.surface = {.mode = dContactApprox1, .mu = 0.6}, .geom = points[i]};
        dJointAttach(dJointCreateContact(world, contacts, &contact), dGeomGetBody(a),
                     dGeomGetBody(b));
    }
}

static void engine_tick(void)
{
    dSpaceCollide(space, NULL, collide);
    dWorldQuickStep(world, 1.0 / 60);
    dJointGroupEmpty(contacts);
}

static float engine_get_height(int index)
{
    return (float)dBodyGetPosition(bodies[index])[1];
}
