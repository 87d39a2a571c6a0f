// Keeps out of the world any argument that could poison it.
#include "physics/physics.h"

bool physics_check_range(float value, float low, float high, const char* name, const char* function)
{
    return (value >= low && value <= high) ||
           log_error(function, "%s is %g; it must be from %g to %g", name, value, low, high);
}

static bool check_within(Vec3 v, float limit, const char* name, const char* function)
{
    if (!vec3_is_finite(v))
        return log_error(function, "%s is NaN or infinite", name);
    return (fabsf(v.x) <= limit && fabsf(v.y) <= limit && fabsf(v.z) <= limit) ||
           log_error(function, "%s is beyond the limit of %g", name, limit);
}

bool physics_check_vector(Vec3 v, const char* name, const char* function)
{
    return check_within(v, PHYSICS_MAX_VALUE, name, function);
}

bool physics_check_point(Vec3 point, const char* name, const char* function)
{
    return check_within(point, GEOMETRY_MAX_SIZE, name, function);
}

bool physics_check_size(float size, const char* name, const char* function)
{
    return physics_check_range(size, GEOMETRY_MIN_SIZE, GEOMETRY_MAX_SIZE, name, function);
}

bool physics_check_box(Vec3 size, const char* function)
{
    return physics_check_size(size.x, "the width", function) &&
           physics_check_size(size.y, "the height", function) &&
           physics_check_size(size.z, "the depth", function);
}

bool physics_check_round(float radius, float height, const char* function)
{
    return physics_check_size(radius, "the radius", function) &&
           physics_check_size(height, "the height", function);
}

bool physics_check_capsule(float radius, float height, const char* function)
{
    return physics_check_size(radius, "the radius", function) &&
           physics_check_range(height, 0, GEOMETRY_MAX_SIZE, "the height", function);
}
