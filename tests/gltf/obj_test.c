// Wavefront OBJ and MTL.
#include "fixture.h"

#include "gltf/words.h"

#include <stdio.h>
#include <stdlib.h>

#define SQUARE "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n"

TEST(corners_have_four_forms_and_may_count_backwards)
{
    static const char* const faces[] = {"1 2 3", "1/1 2/2 3/1", "1//1 2//1 3//1",
                                        "-4/-2/-1 2/2/1 -2/1/1"};
    for (size_t i = 0; i < COUNT_OF(faces); i++) {
        char text[256];
        snprintf(text, sizeof text, SQUARE "vt 0\nvt 0.5 0.25 0\nvn 2 0 0\nf %s", faces[i]);
        assert_loads(try_text(text));
        assert_vector(corner(2).position, 1, 1, 0);
        assert_vector(corner(1).normal, i >= 2, 0, i < 2);
        assert_near(corner(1).u, i % 2 ? 0.5F : 0);
        assert_near(corner(1).v, i % 2 ? 0.75F : 0);
    }
}

TEST(text_may_be_saved_in_many_ways)
{
    static const char* const files[] = {
        "\xEF\xBB\xBFv 0 0 0\r\nv 1.5 0 0\r\nv 0 1 0\r\nf 1 2 3\r\n",
        "v 0 0 0\rv 1.5 0 0\rv 0 1 0\rf 1 2 3",
        "# C:\\art\\\n  v\t0  0 0 # origin\n\nV +15E-1 -0 .0 1\nv 0 1. 0\nf 1 2 3 \n\x1A",
        "v 0 0 0\nv 1.5 0 0\nv 0 1 0\nf 1 \\\r\n 2\\\n3",
        "v 0,0 0,0 0,0\nv 1,5 0 0\nv 0 1 0\nvn -nan(ind) 1.#QNAN 0\nvp 1\nf 1//1 2//1 3//1",
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        assert_loads(try_text(files[i]));
        assert_int_equal(baked.indices.count, 3);
        assert_vector(winding(0), 0, 0, 1.5F);
        assert_vector(corner(0).normal, 0, 0, 1);
    }
}

TEST(a_name_in_utf16_becomes_utf8)
{
    static const char file[] = "\xFF\xFEo\0 \0\xE9\0\xE5\x65\x3D\xD8\0\xDE\0\xD8\n\0v\0 \0"
                               "1\0 \0"
                               "2\0 \0"
                               "3\0";
    assert_loads(try_file(file, sizeof file - 1));
    assert_string_equal(model.nodes[0].name, "é日😀\xEF\xBF\xBD");
}

TEST(numbers_agree_with_the_c_library)
{
    uint64_t seed = 6;
    for (int round = 0; round < 20000; round++) {
        uint32_t bits = (uint32_t)random_next(&seed);
        float value, read;
        memcpy(&value, &bits, sizeof value);
        if (!isfinite(value))
            continue;
        char text[128];
        int length = round % 2 ? snprintf(text, sizeof text, "%.9g", value)
                               : snprintf(text, sizeof text, "%.55f", value);
        assert_true(words_to_number((Words){text, text + length}, &read));
        assert_true(read == strtof(text, NULL));
    }
}

TEST(any_star_shaped_face_is_covered_exactly)
{
    uint64_t seed = 7;
    for (int round = 0; round < 200; round++) {
        int count = 4 + (int)random_below(&seed, 30);
        Quat turn = quat_from_euler((Vec3){(float)round * 30, (float)round * 7, 0});
        float radii[34];
        float area = 0;
        Buffer text = {0};
        for (int i = 0; i < count; i++) {
            float angle = 6.2831853F * (float)i / (float)count;
            radii[i] = 1 + (float)random_below(&seed, 8);
            Vec3 p = quat_rotate(turn, vec3_scale((Vec3){cosf(angle), sinf(angle), 0}, radii[i]));
            buffer_printf(&text, "v %.9g %.9g %.9g\n", p.x, p.y, p.z);
        }
        buffer_print(&text, "f");
        for (int i = 0; i < count; i++) {
            buffer_printf(&text, " %d", i + 1);
            area += radii[i] * radii[(i + 1) % count] * sinf(6.2831853F / (float)count);
        }
        assert_loads(try_text(text.data));
        buffer_free(&text);

        // Triangles that overlapped or stuck out would add up to more.
        float covered = 0;
        assert_int_equal(baked.indices.count, (count - 2) * 3);
        for (int i = 0; i < count - 2; i++)
            covered += vec3_length(winding(i));
        assert_float_equal(covered, area, 1e-2);
    }
}

TEST(odd_faces_still_give_triangles)
{
    assert_loads(try_text(SQUARE "f 1 3 2 4\nf 1 1 1 1 1\nf 1 2\n"));
    assert_int_equal(baked.indices.count, 15);
    assert_contains(warnings, "line 7: the face has under three corners");
}

TEST(smoothing_groups_share_normals)
{
#define FOLD "v 0 0 0\nv 0 1 0\nv 1 0 0\nv 0 0 1\n"
    assert_loads(try_text(FOLD "s 1\nf 1 3 2\nf 1 2 4\n"));
    assert_int_equal(baked.vertices.count, 4);
    assert_vector(corner(0).normal, sqrtf(0.5F), 0, sqrtf(0.5F));
    assert_vector(corner(1).normal, 0, 0, 1);

    static const char* const creased[] = {FOLD "f 1 3 2\nf 1 2 4",
                                          FOLD "s 1\nf 1 3 2\ns 2\nf 1 2 4",
                                          FOLD "s 1\ns off\nf 1 3 2\nf 1 2 4"};
    for (size_t i = 0; i < COUNT_OF(creased); i++) {
        assert_loads(try_text(creased[i]));
        assert_vector(corner(0).normal, 0, 0, 1);
        assert_vector(corner(3).normal, 1, 0, 0);
    }
}

TEST(lines_points_clouds_and_colours_are_read)
{
    assert_loads(try_text(SQUARE "l 1 2 3\np 4"));
    assert_true(baked.shape == GLTF_LINES && baked.indices.count == 4);
    assert_loads(try_text(SQUARE "p 4 2"));
    assert_true(baked.shape == GLTF_POINTS && baked.indices.count == 2);
    assert_loads(try_text("v 0 0 0 1 0.2 0\nv 1 0 0"));
    assert_true(baked.shape == GLTF_POINTS && baked.indices.count == 2);
    assert_memory_equal(corner(0).color, "\xFF\x33\0\xFF", 4);
    assert_memory_equal(corner(1).color, "\xFF\xFF\xFF\xFF", 4);
    assert_loads(try_text("v 0 0 0 255 51 1\nv 1 0 0"));
    assert_memory_equal(corner(0).color, "\xFF\x33\1\xFF", 4);
    assert_memory_equal(corner(1).color, "\xFF\xFF\xFF\xFF", 4);
}

TEST(objects_become_nodes_and_materials_become_parts)
{
    add_text_file("my things.mtl",
                  "newmtl glass\nKd 0.5\nd 0.25\nTr 0.5\nNs 250\n"
                  "newmtl red #2\r\nKd 1 0 0\r\nKe 0 2 0\r\nTr 1\r\nPr 0.3\nNs 9\nPm 1\n");
    assert_loads(
        try_text(SQUARE "o first one\nf 1 2 3\nusemtl red #2\nf 1 3 4\ng\ng second\nusemtl glass\n"
                        "f 1 2 3\nusemtl red #2\nf 1 2 3 4\nmtllib my things.mtl\n"));
    assert_string_equal(warnings, "");
    assert_int_equal(model.node_count, 2);
    assert_string_equal(model.nodes[0].name, "first one");
    assert_string_equal(model.nodes[1].name, "second");
    assert_int_equal(baked.parts.count, 3);
    assert_int_equal(baked.parts.items[0].index_count, 9);

    const GltfMaterial* red = &model.materials[baked.parts.items[0].material];
    const GltfMaterial* glass = &model.materials[baked.parts.items[2].material];
    assert_true(red->alpha == GLTF_ALPHA_OPAQUE && glass->alpha == GLTF_ALPHA_BLEND);
    assert_vector(((Vec3){red->emissive[1], red->roughness, red->metallic}), 2, 0.3F, 1);
    assert_vector(((Vec3){glass->color[2], glass->color[3], glass->roughness}), 0.5F, 0.25F, 0.5F);
}

TEST(maps_have_options_and_start_from_their_library)
{
    add_text_file(
        "looks/a.mtl",
        "newmtl a\nKd 0 0 0\nmap_Kd -blendu off -s 2 4 -o 0.5 0.25 0 -clamp on old wood.png\n"
        "map_d old wood.png\nmap_Ke -mm 0 1 -t 1 1 old wood.png \t\nmap_Kd\n"
        "norm -bm 2 C:\\art\\bumps.png\n");
    add_text_file("b.mtl", "newmtl b\nmap_Kd \"looks/old wood.png\"\n");
    assert_loads(try_text("mtllib looks/a.mtl b.mtl\n" SQUARE "vt 1 1\nusemtl a\nf 1/1 2/1 3/1"));
    assert_string_equal(warnings, "");
    assert_int_equal(model.image_count, 2);
    assert_string_equal(model.images[0].path, "looks/old wood.png");
    assert_string_equal(model.images[1].path, "C:\\art\\bumps.png");
    assert_int_equal(model.materials[1].maps[GLTF_MAP_COLOR].image, 0);

    const GltfMaterial* a = &model.materials[0];
    assert_true(a->maps[GLTF_MAP_EMISSIVE].image == 0 && a->emissive[0] == 1);
    assert_true(a->alpha == GLTF_ALPHA_MASK && a->color[0] == 1);
    assert_int_equal(a->maps[GLTF_MAP_COLOR].sampler.wrap_v, GLTF_WRAP_CLAMP);
    assert_near(corner(0).u, 2.5F);
    assert_near(corner(0).v, 1 - 4.25F);
}

TEST(missing_materials_warn_once)
{
    assert_loads(try_text("mtllib gone.mtl\nmtllib gone.mtl\nusemtl a\n" SQUARE "f 1 2 3"));
    assert_string_equal(warnings, "line 1: \"gone.mtl\" was not found; its materials are white\n");
    assert_loads(try_text("usemtl a\n" SQUARE "f 1 2 3"));
    assert_string_equal(warnings, "no material library defines \"a\", so it is white\n");
}

TEST(curves_are_left_out_with_a_warning)
{
    assert_loads(try_text(SQUARE "cstype bezier\ncurv 0 1 1 2 3 4\nend\nf 1 2 3"));
    assert_contains(warnings, "line 5: free-form curves");
    assert_int_equal(baked.indices.count, 3);
}

TEST(a_fault_is_named_with_its_line)
{
    static const char* const cases[][2] = {
        {SQUARE "f 1 2 5", "line 5: there is no vertex \"5\"; 4 are defined so far"},
        {SQUARE "f 0 1 2", "no vertex \"0\""},
        {SQUARE "f 1 2 -5", "no vertex \"-5\""},
        {SQUARE "f 1 2 18446744073709551617", "no vertex \"18446744073709551617\""},
        {SQUARE "f 1 2 3x", "no vertex \"3x\""},
        {SQUARE "f 1/1 2 3", "no texture coordinate \"1\""},
        {SQUARE "f 1//1 2 3", "no normal \"1\""},
        {SQUARE "f / 2 3", "a corner names no vertex"},
        {SQUARE "v 1 \\\n2\n", "line 5: the line has 2 of its 3 numbers"},
        {SQUARE "\r\nv 1 2 three", "line 6: \"three\" is not a number"},
        {SQUARE "v 1 2 1e", "\"1e\" is not a number"},
        {SQUARE "v 1 2 1e39", "the vertex is not finite"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(try_text(cases[i][0]), cases[i][1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(corners_have_four_forms_and_may_count_backwards),
        FIXTURE_TEST(text_may_be_saved_in_many_ways),
        FIXTURE_TEST(a_name_in_utf16_becomes_utf8),
        FIXTURE_TEST(numbers_agree_with_the_c_library),
        FIXTURE_TEST(any_star_shaped_face_is_covered_exactly),
        FIXTURE_TEST(odd_faces_still_give_triangles),
        FIXTURE_TEST(smoothing_groups_share_normals),
        FIXTURE_TEST(lines_points_clouds_and_colours_are_read),
        FIXTURE_TEST(objects_become_nodes_and_materials_become_parts),
        FIXTURE_TEST(maps_have_options_and_start_from_their_library),
        FIXTURE_TEST(missing_materials_warn_once),
        FIXTURE_TEST(curves_are_left_out_with_a_warning),
        FIXTURE_TEST(a_fault_is_named_with_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
