// Prints a hash of every body in a busy world as time goes on, for two machines to compare. It
// needs only the solver and the plain parts of base, so the host can build it during a cross build.
#include "dynamics/scene.h"

#include <inttypes.h>
#include <stdio.h>

int main(void)
{
    World* world = dynamics_create(NULL);
    scene_jumble(world, 150);
    for (int second = 1; second <= 5; second++) {
        scene_run(world, 60);
        printf("%016" PRIx64 "\n", scene_hash(world));
    }
    dynamics_destroy(world);
    return 0;
}
