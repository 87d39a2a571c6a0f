// A material's uniforms: setting them by name, and carrying them over when the shader is reloaded.
#include "assets/material.h"

#include "base/log.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { COMPONENT_SIZE = 4, COLUMN_STRIDE = 16 };

static const struct {
    const char* name;
    uint8_t constant;
} engine_names[] = {
    {"mtx_world", NATINY_CONSTANT_WORLD},
    {"mtx_view", NATINY_CONSTANT_VIEW},
    {"mtx_proj", NATINY_CONSTANT_PROJECTION},
    {"mtx_worldview", NATINY_CONSTANT_WORLDVIEW},
    {"mtx_viewproj", NATINY_CONSTANT_VIEWPROJ},
    {"mtx_worldviewproj", NATINY_CONSTANT_WORLDVIEWPROJ},
    {"mtx_normal", NATINY_CONSTANT_NORMAL},
    {"camera_pos", NATINY_CONSTANT_CAMERA_POS},
    {"target_size", NATINY_CONSTANT_TARGET_SIZE},
};

static bool is_floats(const NslUniform* uniform, uint32_t rows, uint32_t columns)
{
    return uniform->scalar == NSL_SCALAR_FLOAT && uniform->rows == rows &&
           uniform->columns == columns;
}

static bool is_vector_constant(uint32_t constant)
{
    return constant == NATINY_CONSTANT_CAMERA_POS || constant == NATINY_CONSTANT_TARGET_SIZE;
}

static bool can_hold(const NslUniform* uniform, uint32_t constant)
{
    return constant == NATINY_CONSTANT_USER ||
           (uniform->count == 0 && is_floats(uniform, 4, is_vector_constant(constant) ? 1 : 4));
}

static uint8_t constant_from_name(const NslUniform* uniform)
{
    for (size_t i = 0; i < COUNT_OF(engine_names); i++)
        if (strcmp(uniform->name, engine_names[i].name) == 0 &&
            can_hold(uniform, engine_names[i].constant))
            return engine_names[i].constant;
    return NATINY_CONSTANT_USER;
}

static const NslUniform* find_uniform(const NslInterface* interface, const char* name,
                                      size_t length)
{
    for (uint32_t i = 0; i < interface->uniform_count; i++) {
        const NslUniform* uniform = &interface->uniforms[i];
        if (strncmp(uniform->name, name, length) == 0 && uniform->name[length] == '\0')
            return uniform;
    }
    return NULL;
}

const NslUniform* material_find_uniform(const NslInterface* interface, const char* name)
{
    return find_uniform(interface, name, strlen(name));
}

static uint32_t element_count(const NslUniform* uniform)
{
    return MAX(uniform->count, 1);
}

/// Where a component lies in the uniform data, counting them through columns and elements.
static size_t component_offset(const NslUniform* uniform, size_t component)
{
    size_t row = component % uniform->rows;
    size_t column = component / uniform->rows % uniform->columns;
    size_t element = component / uniform->rows / uniform->columns;
    return uniform->offset + element * uniform->stride + column * COLUMN_STRIDE +
           row * COMPONENT_SIZE;
}

// ---- Creating and reloading

static void keep_uniform(MaterialValues* values, uint32_t index, const MaterialValues* old)
{
    const NslUniform* now = &values->interface->uniforms[index];
    const NslUniform* before = material_find_uniform(old->interface, now->name);
    if (!before || before->scalar != now->scalar || before->rows != now->rows ||
        before->columns != now->columns || !before->count != !now->count)
        return;

    MaterialUniform kept = old->uniforms[before - old->interface->uniforms];
    values->uniforms[index] = kept;
    size_t components =
        (size_t)now->rows * now->columns * MIN(element_count(before), element_count(now));
    for (size_t i = 0; kept.set && i < components; i++)
        memcpy(values->data + component_offset(now, i), old->data + component_offset(before, i),
               COMPONENT_SIZE);
}

static void keep_sampler(MaterialValues* values, uint32_t index, const MaterialValues* old)
{
    const NslSampler* now = &values->interface->samplers[index];
    int before = material_find_sampler(old->interface, now->name);
    if (before >= 0 && old->interface->samplers[before].cube == now->cube)
        values->samplers[index] = old->samplers[before];
}

static bool find_lighting(MaterialValues* values)
{
    static const char* const uniforms[LIT_UNIFORM_COUNT] = {"natiny_scene.eye", "natiny_lights",
                                                            "natiny_shadow_tiles"};
    static const char* const samplers[LIT_SAMPLER_COUNT] = {
        "natiny_shadow_map", "natiny_environment", "natiny_panorama"};
    for (size_t i = 0; i < LIT_UNIFORM_COUNT; i++) {
        const NslUniform* uniform = material_find_uniform(values->interface, uniforms[i]);
        if (!uniform)
            return false;
        values->lit_offsets[i] = uniform->offset;
    }
    for (size_t i = 0; i < LIT_SAMPLER_COUNT; i++) {
        values->lit_samplers[i] = material_find_sampler(values->interface, samplers[i]);
        if (values->lit_samplers[i] < 0)
            return false;
    }
    return true;
}

bool material_values_create(MaterialValues* values, const NslInterface* interface,
                            const MaterialValues* old)
{
    int tex0 = material_find_sampler(interface, "tex0");
    *values = (MaterialValues){
        .interface = interface,
        .uniforms = memory_zeroed(interface->uniform_count, sizeof *values->uniforms),
        .data = memory_copy(interface->initial_data, interface->data_size),
        .draw_sampler = tex0 >= 0 && !interface->samplers[tex0].cube ? tex0 : -1,
    };
    if (!values->uniforms || !values->data)
        return false;

    values->lit = find_lighting(values);
    for (uint32_t i = 0; i < interface->uniform_count; i++) {
        values->uniforms[i].constant = constant_from_name(&interface->uniforms[i]);
        if (old)
            keep_uniform(values, i, old);
    }
    for (uint32_t i = 0; old && i < interface->sampler_count; i++)
        keep_sampler(values, i, old);
    return true;
}

void material_values_free(MaterialValues* values)
{
    memory_free(values->uniforms);
    memory_free(values->data);
}

// ---- Setting

/// The part of a material that a name such as "weights[2]" points at.
typedef struct {
    Material* material;
    const NslUniform* uniform;
    MaterialUniform* state;
    size_t first; ///< The component that it starts at.
    size_t room;  ///< Components from there to the uniform's end.
} Place;

/// If `name` ends in an index, returns the length before it; otherwise the whole length.
static size_t split_index(const char* name, unsigned long* index)
{
    const char* open = strrchr(name, '[');
    size_t digits = open ? strspn(open + 1, "0123456789") : 0;
    if (digits == 0 || strcmp(open + 1 + digits, "]") != 0)
        return strlen(name);
    *index = strtoul(open + 1, NULL, 10);
    return (size_t)(open - name);
}

static bool find_place(Place* place, NatinyMaterial handle, const char* name, const char* function)
{
    Material* material = material_get(handle, function);
    if (!material)
        return false;
    if (!name) {
        log_error(function, "the name is NULL");
        return false;
    }

    const NslInterface* interface = material->values.interface;
    unsigned long index = 0;
    size_t length = split_index(name, &index);
    const NslUniform* uniform = find_uniform(interface, name, length);
    if (!uniform && material_find_sampler(interface, name) >= 0) {
        log_error(function, "\"%s\" is a sampler; use natiny_material_set_texture", name);
    } else if (!uniform) {
        log_error(function, "the shader declares no uniform \"%s\"", name);
    } else if (name[length] && index >= uniform->count) {
        log_error(function, "there is no \"%s\": \"%s\" has %u elements", name, uniform->name,
                  uniform->count);
    } else {
        size_t size = (size_t)uniform->rows * uniform->columns;
        *place =
            (Place){material, uniform, &material->values.uniforms[uniform - interface->uniforms],
                    index * size, (element_count(uniform) - index) * size};
        return true;
    }
    return false;
}

static double read_number(const void* numbers, NslScalar scalar, size_t index)
{
    if (scalar == NSL_SCALAR_FLOAT)
        return ((const float*)numbers)[index];
    return scalar == NSL_SCALAR_INT ? (double)((const int32_t*)numbers)[index]
                                    : (double)((const uint32_t*)numbers)[index];
}

static void write_number(uint8_t* component, NslScalar scalar, double number)
{
    union {
        float real;
        int32_t whole;
        uint32_t natural;
    } value = {.natural = number != 0};
    if (scalar == NSL_SCALAR_FLOAT)
        value.real = (float)number;
    else if (scalar == NSL_SCALAR_INT)
        value.whole = (int32_t)CLAMP(number, INT32_MIN, INT32_MAX);
    else if (scalar == NSL_SCALAR_UINT)
        value.natural = (uint32_t)CLAMP(number, 0, UINT32_MAX);
    memcpy(component, &value, COMPONENT_SIZE);
}

static bool store(const Place* place, const void* numbers, NslScalar scalar, size_t count,
                  const char* function)
{
    const NslUniform* uniform = place->uniform;
    if (!numbers && count)
        return log_error(function, "the values for \"%s\" are NULL", uniform->name);
    if (count > place->room)
        return log_error(function, "%zu values were given, but \"%s\" has room for %zu", count,
                         uniform->name, place->room);
    for (size_t i = 0; i < count; i++)
        if (isnan(read_number(numbers, scalar, i)))
            return log_error(function, "value %zu for \"%s\" is NaN", i + 1, uniform->name);

    gpu_settle();
    for (size_t i = 0; i < count; i++)
        write_number(place->material->values.data + component_offset(uniform, place->first + i),
                     uniform->scalar, read_number(numbers, scalar, i));
    place->state->set = true;
    return true;
}

void natiny_material_set_constant(NatinyMaterial handle, const char* name, float x, float y,
                                  float z, float w)
{
    Place place;
    if (!find_place(&place, handle, name, __func__))
        return;
    if (place.uniform->columns > 1)
        log_error(__func__, "\"%s\" is a matrix; use natiny_material_set_matrix or set_floats",
                  name);
    else
        store(&place, (float[]){x, y, z, w}, NSL_SCALAR_FLOAT, place.uniform->rows, __func__);
}

void natiny_material_set_matrix(NatinyMaterial handle, const char* name, const float* values16)
{
    Place place;
    if (!find_place(&place, handle, name, __func__))
        return;
    if (is_floats(place.uniform, 4, 4))
        store(&place, values16, NSL_SCALAR_FLOAT, 16, __func__);
    else
        log_error(__func__, "\"%s\" is not a mat4; use natiny_material_set_floats", name);
}

void natiny_material_set_floats(NatinyMaterial handle, const char* name, const float* values,
                                uint32_t count)
{
    Place place;
    if (find_place(&place, handle, name, __func__))
        store(&place, values, NSL_SCALAR_FLOAT, count, __func__);
}

void natiny_material_set_ints(NatinyMaterial handle, const char* name, const int32_t* values,
                              uint32_t count)
{
    Place place;
    if (find_place(&place, handle, name, __func__))
        store(&place, values, NSL_SCALAR_INT, count, __func__);
}

void natiny_material_set_uints(NatinyMaterial handle, const char* name, const uint32_t* values,
                               uint32_t count)
{
    Place place;
    if (find_place(&place, handle, name, __func__))
        store(&place, values, NSL_SCALAR_UINT, count, __func__);
}

void natiny_material_set_vertex_constant(NatinyMaterial handle, const char* name,
                                         uint32_t constant_type)
{
    Place place;
    if (!find_place(&place, handle, name, __func__))
        return;

    if (constant_type > NATINY_CONSTANT_TARGET_SIZE) {
        log_error(__func__, "%u is not a NATINY_CONSTANT_* constant", constant_type);
    } else if (!can_hold(place.uniform, constant_type)) {
        log_error(__func__, "\"%s\" must be a %s to hold that", name,
                  is_vector_constant(constant_type) ? "vec4" : "mat4");
    } else {
        gpu_settle();
        place.state->constant = (uint8_t)constant_type;
    }
}
