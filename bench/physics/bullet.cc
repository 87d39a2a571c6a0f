// The physics workloads on Bullet, with its default solver and ten iterations.
#include "scene.h"

#include <btBulletDynamicsCommon.h>
#include <vector>

static btDiscreteDynamicsWorld* world;
static std::vector<btRigidBody*> bodies;
static bool sleep_allowed;

static btRigidBody* add(btCollisionShape* shape, float mass, btVector3 position)
{
    btVector3 inertia(0, 0, 0);
    shape->calculateLocalInertia(mass, inertia);
    btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, shape, inertia);
    info.m_startWorldTransform.setOrigin(position);
    info.m_friction = sqrtf(0.6F); // Bullet multiplies the two bodies'.
    auto* body = new btRigidBody(info);
    world->addRigidBody(body);
    return body;
}

static void engine_start(int count, bool may_sleep)
{
    auto* configuration = new btDefaultCollisionConfiguration;
    world =
        new btDiscreteDynamicsWorld(new btCollisionDispatcher(configuration), new btDbvtBroadphase,
                                    new btSequentialImpulseConstraintSolver, configuration);
    world->setGravity({0, -9.81F, 0});
    bodies.resize(count);
    sleep_allowed = may_sleep;
    add(new btBoxShape({GROUND_SIZE / 2, 1, GROUND_SIZE / 2}), 0, {0, -1, 0});
}

static void engine_add(int index, bool is_ball, float x, float y, float z)
{
    static btSphereShape ball(0.5F);
    static btBoxShape box({0.5F, 0.5F, 0.5F});
    bodies[index] = is_ball ? add(&ball, 523.6F, {x, y, z}) : add(&box, 1000, {x, y, z});
    if (!sleep_allowed)
        bodies[index]->setActivationState(DISABLE_DEACTIVATION);
}

static void engine_tick()
{
    world->stepSimulation(1.0F / 60, 0);
}

static float engine_get_height(int index)
{
    return bodies[index]->getCenterOfMassPosition().y();
}
