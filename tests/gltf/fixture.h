// Writes models for the tests, and holds what became of the latest one.
//
// JSON here has ' in place of ".
#pragma once

#include "gltf/gltf.h"
#include "support/test.h"

enum { BYTE = 5120, UBYTE = 5121, SHORT = 5122, USHORT = 5123, UINT = 5125, FLOAT = 5126 };

extern GltfModel model;
extern GltfBaked baked;
extern Error error;
extern char warnings[4096]; ///< One a line.

/// Frees everything, and fails if anything leaked.
int fixture_reset(void** state);

#define FIXTURE_TEST(name) cmocka_unit_test_teardown(name, fixture_reset)

/// Each returns the number of what it adds, counting from 0. `members` go in its JSON object.
uint32_t add_view(const void* bytes, size_t size, const char* members);
uint32_t add_accessor(const char* members, ...) PRINTF_LIKE(1, 2);

/// Adds a view and an accessor for tightly packed numbers.
uint32_t add_array(const char* type, int component, bool normalized, const void* bytes,
                   size_t size);

#define ADD(type, component, normalized, Number, ...) \
    add_array(type, component, normalized, (Number[]){__VA_ARGS__}, sizeof((Number[]){__VA_ARGS__}))
#define ADD_FLOATS(type, ...) ADD(type, FLOAT, false, float, __VA_ARGS__)

/// Adds the corners (0, 0, 0), (1, 0, 0) and (0, 1, 0), which face +Z.
uint32_t add_triangle(void);

/// A mesh whose positions are accessor 0.
#define ONE_MESH "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}]"

/// Lets models refer to a file.
void add_file(const char* path, const void* bytes, size_t size);
void add_text_file(const char* path, const char* text);

/// Samples that use most of their formats. add_rich_data adds the accessors and files that they
/// name.
extern const char rich_gltf[], rich_obj[], rich_mtl[];
void add_rich_data(void);

const Buffer* get_binary(void);

/// Make a file of what has been added and of more members. It lasts until the next one is made.
const Buffer* make_glb(const char* members);
const Buffer* make_gltf(const char* uri, const char* members);

/// Returns `prefix` and then the binary in base64, until the next call.
const char* make_data_uri(const char* prefix);

/// Loads and bakes a file, from a block of its exact size so that a sanitizer sees any overrun.
bool try_file(const void* bytes, size_t size);

/// Like try_file, for make_glb.
bool try_glb(const char* members, ...) PRINTF_LIKE(1, 2);

/// Like try_file, for OBJ or JSON.
bool try_text(const char* text);

/// Frees `model` and `baked`.
void unload(void);

/// Checks every promise that gltf.h makes of `model` and `baked`.
void check_whole(void);

/// Returns the vertex that a baked index names.
GltfVertex corner(size_t index);

/// Returns a baked triangle's normal by its winding. Its length is twice the area.
Vec3 winding(size_t triangle);

#define assert_loads(loaded)               \
    do {                                   \
        if (!(loaded))                     \
            fail_msg("%s", error.message); \
    } while (0)

#define assert_refused(loaded, cause)          \
    do {                                       \
        assert_false(loaded);                  \
        assert_contains(error.message, cause); \
    } while (0)

#define assert_near(actual, expected) assert_float_equal((actual), (expected), 1e-5)

#define assert_vector(actual, ex, ey, ez) \
    do {                                  \
        Vec3 got = (actual);              \
        assert_near(got.x, ex);           \
        assert_near(got.y, ey);           \
        assert_near(got.z, ez);           \
    } while (0)
