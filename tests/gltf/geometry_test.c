// Accessors, attributes, primitive modes and compression.
#include "fixture.h"

#include <meshoptimizer.h>
#include <stdio.h>

#define PRIMITIVE(members) "'meshes':[{'primitives':[{" members "}]}]"

static const GltfPrimitive* first_primitive(void)
{
    return &model.meshes[0].primitives[0];
}

TEST(indices_may_have_any_unsigned_type)
{
    add_triangle();
    ADD("SCALAR", UBYTE, false, uint8_t, 2, 0, 1);
    ADD("SCALAR", USHORT, false, uint16_t, 2, 0, 1);
    ADD("SCALAR", UINT, false, uint32_t, 2, 0, 1);
    for (int i = 1; i <= 3; i++) {
        assert_loads(try_glb(PRIMITIVE("'attributes':{'POSITION':0},'indices':%d.0"), i));
        assert_vector(corner(0).position, 0, 1, 0);
        assert_vector(corner(2).position, 1, 0, 0);
    }
}

TEST(a_wide_index_reaches_past_65535)
{
    static Vec3 positions[70000];
    positions[69999].x = positions[65536].y = 1;
    add_array("VEC3", FLOAT, false, positions, sizeof positions);
    ADD("SCALAR", UINT, false, uint32_t, 0, 69999, 65536);
    assert_loads(try_glb(PRIMITIVE("'attributes':{'POSITION':0},'indices':1")));
    assert_vector(winding(0), 0, 0, 1);
    assert_int_equal(baked.vertices.count, 3); // Those that nothing uses are left behind.
}

TEST(every_component_type_is_read_plain_or_normalised)
{
    static const float expected[][2][3] = {
        {{-128, 127, 64}, {-1, 1, 64 / 127.0F}},
        {{0, 255, 51}, {0, 1, 0.2F}},
        {{-32768, 32767, -16384}, {-1, 1, -16384 / 32767.0F}},
        {{0, 65535, 13107}, {0, 1, 0.2F}},
    };
    for (int normalized = 0; normalized < 2; normalized++) {
        ADD("VEC3", BYTE, normalized, int8_t, -128, 127, 64);
        ADD("VEC3", UBYTE, normalized, uint8_t, 0, 255, 51);
        ADD("VEC3", SHORT, normalized, int16_t, -32768, 32767, -16384);
        ADD("VEC3", USHORT, normalized, uint16_t, 0, 65535, 13107);
    }
    for (int i = 0; i < 8; i++) {
        assert_loads(try_glb(PRIMITIVE("'attributes':{'POSITION':%d},'mode':0"), i));
        const float* v = expected[i % 4][i / 4];
        assert_vector(corner(0).position, v[0], v[1], v[2]);
    }
}

TEST(quantised_attributes_may_be_interleaved)
{
    static const struct {
        int16_t position[4];
        int8_t normal[4];
        uint16_t uv[2];
        uint8_t color[4];
    } vertices[] = {{{0, 0, 0}, {0, 0, 127}, {0, 0}, {1, 2, 3, 4}},
                    {{1000, 0, 0}, {127, 0, 0}, {4095, 0}, {5, 6, 7, 8}},
                    {{0, -2000, 0}, {0, -127, 0}, {0, 4095}, {9, 10, 11, 12}}};
    add_view(vertices, sizeof vertices, "'byteStride':20");
    const char* const layout = "'bufferView':0,'count':3,'byteOffset'";
    add_accessor("%s:0,'type':'VEC3','componentType':%d", layout, SHORT);
    add_accessor("%s:8,'type':'VEC3','componentType':%d,'normalized':true", layout, BYTE);
    add_accessor("%s:12,'type':'VEC2','componentType':%d", layout, USHORT);
    add_accessor("%s:16,'type':'VEC4','componentType':%d,'normalized':true", layout, UBYTE);
    assert_loads(
        try_glb("'extensionsRequired':['KHR_mesh_quantization'],"
                "'nodes':[{'mesh':0,'scale':[0.001,0.001,0.001],'translation':[0,0,5]}]," PRIMITIVE(
                    "'attributes':{'POSITION':0,'NORMAL':1,'TEXCOORD_0':2,'COLOR_0':3}")));
    assert_vector(corner(2).position, 0, -2, 5);
    assert_vector(corner(2).normal, 0, -1, 0);
    assert_near(corner(1).u, 4095);
    assert_memory_equal(corner(2).color, vertices[2].color, 4);
}

TEST(a_sparse_accessor_replaces_elements_of_a_view_or_of_zeros)
{
    static const char sparse[] = "'type':'VEC3','componentType':5126,'count':3,'sparse':{'count':2,"
                                 "'values':{'bufferView':1},'indices':{'bufferView':2,";
    add_triangle();
    add_view((float[]){7, 8, 9, 4, 5, 6}, 24, "");
    add_view("\0\2\0\0\0\0\2\0\0\0\0\0\2\0\0\0\0\3", 18, "");
    add_accessor("'bufferView':0,%s'componentType':%d}}", sparse, UBYTE);
    add_accessor("%s'componentType':%d,'byteOffset':4}}", sparse, USHORT);
    add_accessor("%s'componentType':%d,'byteOffset':8}}", sparse, UINT);
    add_accessor("%s'componentType':%d,'byteOffset':16}}", sparse, UBYTE);
    for (int i = 1; i <= 3; i++) {
        assert_loads(try_glb(PRIMITIVE("'attributes':{'POSITION':%d}"), i));
        assert_vector(corner(0).position, 7, 8, 9);
        assert_vector(corner(1).position, i == 1, 0, 0);
        assert_vector(corner(2).position, 4, 5, 6);
    }
    assert_refused(try_glb(PRIMITIVE("'attributes':{'POSITION':4}")), "replaces element 3");
}

TEST(every_mode_becomes_a_list)
{
    static const struct {
        GltfShape shape;
        const char* indices;
    } modes[] = {
        {GLTF_POINTS, "01234"},        {GLTF_LINES, "0123"},    {GLTF_LINES, "0112233440"},
        {GLTF_LINES, "01122334"},      {GLTF_TRIANGLES, "012"}, {GLTF_TRIANGLES, "012132234"},
        {GLTF_TRIANGLES, "120230340"},
    };
    ADD_FLOATS("VEC3", 0, 0, 0, 1, 0, 0, 2, 0, 0, 3, 0, 0, 4, 0, 0);
    ADD("SCALAR", UBYTE, false, uint8_t, 4, 3, 2, 1, 0);
    for (size_t mode = 0; mode < COUNT_OF(modes); mode++) {
        for (int indexed = 0; indexed < 2; indexed++) {
            assert_loads(try_glb(PRIMITIVE("'attributes':{'POSITION':0},'mode':%zu%s"), mode,
                                 indexed ? ",'indices':1" : ""));
            assert_int_equal(baked.shape, modes[mode].shape);
            assert_int_equal(baked.indices.count, strlen(modes[mode].indices));
            for (size_t i = 0; i < baked.indices.count; i++) {
                int place = modes[mode].indices[i] - '0';
                assert_near(corner(i).position.x, indexed ? 4 - place : place);
            }
        }
    }
}

TEST(triangles_outrank_lines_and_points)
{
    add_triangle();
    assert_loads(try_glb("'meshes':[{'primitives':[{'attributes':{'POSITION':0},'mode':2},"
                         "{'attributes':{'POSITION':0}},{'attributes':{'NORMAL':0}}]}]"));
    assert_int_equal(model.meshes[0].primitive_count, 2);
    assert_int_equal(baked.indices.count, 3);
    assert_contains(warnings, "only the triangles are kept");
    assert_contains(warnings, "meshes[0]: a primitive has no POSITION");
}

TEST(missing_normals_are_flat_and_broken_ones_are_replaced)
{
    ADD_FLOATS("VEC3", 0, 0, 0, 1e-12F, 0, 0, 0, 1e-12F, 0, 0, 0, 1e-12F);
    ADD("SCALAR", UBYTE, false, uint8_t, 0, 1, 2, 0, 2, 3);
    ADD_FLOATS("VEC3", 0, 3, 0, NAN, NAN, NAN, 0, 3, 0, 0, 0, 0);
    assert_loads(try_glb(PRIMITIVE("'attributes':{'POSITION':0},'indices':1")));
    for (size_t i = 0; i < 6; i++)
        assert_vector(corner(i).normal, i >= 3, 0, i < 3);

    assert_loads(try_glb(PRIMITIVE("'attributes':{'POSITION':0,'NORMAL':2},'indices':1")));
    assert_int_equal(baked.vertices.count, 4);
    assert_vector(corner(0).normal, 0, 1, 0);
    assert_vector(corner(1).normal, 0, 0, 1);
    assert_vector(corner(5).normal, 1, 0, 0);
}

TEST(colours_have_three_or_four_channels_of_any_type)
{
    ADD_FLOATS("VEC3", 0, 0, 0);
    ADD_FLOATS("VEC3", 0.5F, 2, -1);
    ADD("VEC4", USHORT, true, uint16_t, 0x8080, 0xFFFF, 0, 0x3333);
    assert_loads(try_glb(PRIMITIVE("'attributes':{'POSITION':0,'COLOR_0':1},'mode':0")));
    assert_memory_equal(corner(0).color, "\x80\xFF\0\xFF", 4);
    assert_loads(try_glb(PRIMITIVE("'attributes':{'POSITION':0,'COLOR_0':2},'mode':0")));
    assert_memory_equal(corner(0).color, "\x80\xFF\0\x33", 4);
    assert_loads(try_glb(PRIMITIVE("'attributes':{'POSITION':0,'TANGENT':2},'mode':0")));
    assert_memory_equal(corner(0).color, "\xFF\xFF\xFF\xFF", 4);
    assert_near(first_primitive()->tangents[3], 0.2F);
}

TEST(an_accessor_must_lie_within_its_view)
{
    static const char* const cases[][2] = {
        {"'bufferView':0,'count':4",
         "accessors[1]: it ends at byte 48 of a buffer view that has 36"},
        {"'bufferView':0,'count':3,'byteOffset':4", "it ends at byte 40"},
        {"'bufferView':0,'count':1,'byteOffset':4294967290", "it ends at byte 4294967302"},
        {"'bufferView':0,'count':357913942", "it ends at byte 4294967304"},
        {"'bufferView':0,'count':1,'byteOffset':-4", "\"byteOffset\" must be a whole number"},
        {"'bufferView':0,'count':1.5", "\"count\" must be a whole number"},
        {"'bufferView':0", "\"count\" is missing"},
        {"'bufferView':1,'count':2", "its elements have 12 bytes but are 4 apart"},
        {"'bufferView':2,'count':1", "\"bufferView\" refers to item 2 of a list of 2"},
        {"'count':9,'sparse':{'count':4,'indices':{'bufferView':0,'componentType':5121},"
         "'values':{'bufferView':0}}",
         "it ends at byte 48"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        add_triangle();
        add_view((char[32]){0}, 32, "'byteStride':4");
        add_accessor("'type':'VEC3','componentType':%d,%s", FLOAT, cases[i][0]);
        assert_refused(try_glb(ONE_MESH), cases[i][1]);
        fixture_reset(NULL);
    }
    assert_refused(
        try_text("{'asset':{'version':'2.0'},'buffers':[{'byteLength':3,'uri':'data:,abcd'}],"
                 "'bufferViews':[{'buffer':0,'byteOffset':1,'byteLength':3}]}"),
        "bufferViews[0]: it ends at byte 4 of a buffer that has 3");
}

TEST(a_primitive_must_agree_with_its_accessors)
{
    static const char* const cases[][2] = {
        {"'POSITION':0},'indices':1", "meshes[0]: index 3 is out of range for 3 vertices"},
        {"'POSITION':0},'indices':2", "\"indices\" must hold integers"},
        {"'POSITION':0},'indices':0", "accessors[0] has the wrong type for \"indices\""},
        {"'POSITION':0},'material':0", "\"material\" refers to item 0 of a list of 0"},
        {"'POSITION':0},'mode':7", "\"mode\" cannot be 7"},
        {"'POSITION':0,'NORMAL':3}", "\"NORMAL\" has 1 elements for 3 vertices"},
        {"'POSITION':3}", "\"POSITION\" holds a number that is not finite"},
        {"'POSITION':4}", "\"POSITION\" refers to item 4 of a list of 4"},
    };
    add_triangle();
    ADD("SCALAR", UBYTE, false, uint8_t, 0, 1, 3);
    ADD_FLOATS("SCALAR", 0, 1, 2);
    ADD_FLOATS("VEC3", 0, INFINITY, 0);
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(try_glb(PRIMITIVE("'attributes':{%s"), cases[i][0]), cases[i][1]);
}

// ---- EXT_meshopt_compression

static uint8_t packed[1024];

/// Adds a view of `size` bytes of `packed`.
static uint32_t add_packed(size_t size, const char* members)
{
    char extension[256];
    snprintf(extension, sizeof extension,
             "'extensions':{'EXT_meshopt_compression':"
             "{'buffer':0,'byteOffset':%zu,'byteLength':%zu,%s}}",
             get_binary()->size, size, members);
    return add_view(packed, size, extension);
}

static size_t pack_vertices(const void* vertices, size_t count, size_t size)
{
    return meshopt_encodeVertexBuffer(packed, sizeof packed, vertices, count, size);
}

TEST(compressed_views_have_three_modes_and_three_filters)
{
    const float positions[] = {0, 0, 0, 1.5F, 0, 0, 0, -2.25F, 0};
    const float directions[] = {0.6F, 0, -0.8F, 0, 0, 1, 0, 0, -1, 0, 0, 0};
    const unsigned indices[] = {0, 1, 2};
    uint32_t filtered[9];
    const char* const type = "'count':3,'type'";

    meshopt_encodeFilterExp(filtered, 3, 12, 15, positions, meshopt_EncodeExpSeparate);
    add_packed(pack_vertices(filtered, 3, 12),
               "'mode':'ATTRIBUTES','filter':'EXPONENTIAL','count':3,'byteStride':12");
    add_accessor("'bufferView':0,%s:'VEC3','componentType':%d", type, FLOAT);
    meshopt_encodeFilterOct(filtered, 3, 8, 16, directions);
    add_packed(pack_vertices(filtered, 3, 8),
               "'mode':'ATTRIBUTES','filter':'OCTAHEDRAL','count':3,'byteStride':8");
    meshopt_encodeFilterQuat(filtered, 3, 8, 16, directions);
    add_packed(pack_vertices(filtered, 3, 8),
               "'mode':'ATTRIBUTES','filter':'QUATERNION','count':3,'byteStride':8");
    for (int i = 1; i <= 2; i++)
        add_accessor("'bufferView':%d,%s:'VEC4','componentType':%d,'normalized':true", i, type,
                     SHORT);
    add_packed(meshopt_encodeIndexBuffer(packed, sizeof packed, indices, 3),
               "'mode':'TRIANGLES','count':3,'byteStride':2");
    add_accessor("'bufferView':3,%s:'SCALAR','componentType':%d", type, USHORT);
    add_packed(meshopt_encodeIndexSequence(packed, sizeof packed, indices, 3),
               "'mode':'INDICES','count':3,'byteStride':4");
    add_accessor("'bufferView':4,%s:'SCALAR','componentType':%d", type, UINT);

    for (int i = 0; i < 2; i++) {
        assert_loads(try_glb("'extensionsRequired':['EXT_meshopt_compression']," PRIMITIVE(
                                 "'attributes':{'POSITION':0,'TANGENT':%d},'indices':%d"),
                             1 + i, 3 + i));
        assert_vector(winding(0), 0, 0, -1.5F * 2.25F);
        const float* tangent = first_primitive()->tangents;
        float sign = tangent[0] < 0 && i == 1 ? -1 : 1; // Either sign is the same rotation.
        assert_float_equal(tangent[0] * sign, 0.6F, 1e-3);
        assert_float_equal(tangent[2] * sign, -0.8F, 1e-3);
    }
}

TEST(a_compressed_view_must_keep_the_extensions_rules)
{
    static const char* const cases[][2] = {
        {"'mode':'ATTRIBUTES','count':3,'byteStride':0", "cannot have 3 elements of 0 bytes"},
        {"'mode':'ATTRIBUTES','count':3,'byteStride':6", "cannot have"},
        {"'mode':'ATTRIBUTES','count':3,'byteStride':260", "cannot have"},
        {"'mode':'ATTRIBUTES','count':3,'byteStride':12,'filter':'OCTAHEDRAL'", "cannot have"},
        {"'mode':'ATTRIBUTES','count':3,'byteStride':4,'filter':'QUATERNION'", "cannot have"},
        {"'mode':'TRIANGLES','count':4,'byteStride':2", "cannot have"},
        {"'mode':'INDICES','count':4,'byteStride':1", "cannot have"},
        {"'mode':'INDICES','count':4,'byteStride':4,'filter':'EXPONENTIAL'", "cannot have"},
        {"'mode':'QUADS','count':3,'byteStride':12", "\"mode\" cannot be \"QUADS\""},
        {"'mode':'ATTRIBUTES','count':3000,'byteStride':12", "data is damaged"},
        {"'mode':'TRIANGLES','count':3,'byteStride':2", "data is damaged"},
        {"'mode':'ATTRIBUTES','count':4000000000,'byteStride':256", "expands to over 256 MiB"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        add_packed(pack_vertices((float[9]){1, 2, 3}, 3, 12), cases[i][0]);
        assert_refused(try_glb("'nodes':[]"), cases[i][1]);
        fixture_reset(NULL);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(indices_may_have_any_unsigned_type),
        FIXTURE_TEST(a_wide_index_reaches_past_65535),
        FIXTURE_TEST(every_component_type_is_read_plain_or_normalised),
        FIXTURE_TEST(quantised_attributes_may_be_interleaved),
        FIXTURE_TEST(a_sparse_accessor_replaces_elements_of_a_view_or_of_zeros),
        FIXTURE_TEST(every_mode_becomes_a_list),
        FIXTURE_TEST(triangles_outrank_lines_and_points),
        FIXTURE_TEST(missing_normals_are_flat_and_broken_ones_are_replaced),
        FIXTURE_TEST(colours_have_three_or_four_channels_of_any_type),
        FIXTURE_TEST(an_accessor_must_lie_within_its_view),
        FIXTURE_TEST(a_primitive_must_agree_with_its_accessors),
        FIXTURE_TEST(compressed_views_have_three_modes_and_three_filters),
        FIXTURE_TEST(a_compressed_view_must_keep_the_extensions_rules),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
