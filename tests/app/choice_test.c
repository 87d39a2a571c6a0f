// What AUTO chooses, on machines that are made up: each API in fact starts the backend "none".
#include "support/test.h"

#include "base/log.h"
#include "gpu/gpu.h"
#include "natiny.h"

#include <stdlib.h>

typedef enum { ABSENT, SOFTWARE, HARDWARE } Driver;

typedef struct {
    bool has_card;
    Driver vulkan, opengl;
    int chosen, starts;
} Machine;

static Machine machine;
static GpuLimits limits;

// NOLINTBEGIN(bugprone-reserved-identifier,cert-*,misc-use-internal-linkage,readability-identifier-naming)
bool __real_gpu_start(GpuApi api, GpuOptions options, Error* error);
bool __wrap_gpu_start(GpuApi api, GpuOptions options, Error* error);
const GpuLimits* __wrap_gpu_get_limits(void);
bool __wrap_graphics_card_may_exist(void);

bool __wrap_gpu_start(GpuApi api, GpuOptions options, Error* error)
{
    Driver driver = api == GPU_API_VULKAN ? machine.vulkan : machine.opengl;
    machine.starts++;
    limits.software = driver == SOFTWARE;
    return driver ? __real_gpu_start(GPU_API_NONE, options, error) : error_set(error, "no driver");
}

const GpuLimits* __wrap_gpu_get_limits(void)
{
    return &limits;
}

bool __wrap_graphics_card_may_exist(void)
{
    return machine.has_card;
}
// NOLINTEND(bugprone-reserved-identifier,cert-*,misc-use-internal-linkage,readability-identifier-naming)

TEST(auto_prefers_hardware_and_starts_no_more_drivers_than_it_must)
{
    static const Machine machines[] = {
        {true, HARDWARE, HARDWARE, NATINY_BACKEND_VULKAN, 1},
        {true, SOFTWARE, HARDWARE, NATINY_BACKEND_OPENGL, 2},
        {true, SOFTWARE, SOFTWARE, NATINY_BACKEND_VULKAN, 3},
        {true, SOFTWARE, ABSENT, NATINY_BACKEND_VULKAN, 3},
        {true, ABSENT, SOFTWARE, NATINY_BACKEND_OPENGL, 2},
        {false, SOFTWARE, SOFTWARE, NATINY_BACKEND_VULKAN, 1},
    };
    for (size_t i = 0; i < COUNT_OF(machines); i++) {
        machine = machines[i];
        machine.starts = 0;
        assert_true(natiny_backend_init(NATINY_BACKEND_AUTO));
        assert_int_equal(natiny_backend_get_current(), machines[i].chosen);
        assert_int_equal(machine.starts, machines[i].starts);
        natiny_backend_shutdown();
    }
}

TEST(a_backend_that_is_asked_for_is_taken_even_in_software)
{
    machine = (Machine){true, SOFTWARE, HARDWARE};
    assert_true(natiny_backend_init(NATINY_BACKEND_VULKAN));
    assert_int_equal(natiny_backend_get_current(), NATINY_BACKEND_VULKAN);
    natiny_backend_shutdown();
}

int main(void)
{
    setenv("NATINY_HEADLESS", "1", true);
    unsetenv("NATINY_BACKEND");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(auto_prefers_hardware_and_starts_no_more_drivers_than_it_must),
        cmocka_unit_test(a_backend_that_is_asked_for_is_taken_even_in_software),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
