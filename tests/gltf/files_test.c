// Where a glTF keeps its data: containers, URIs, images, and what is refused at the door.
#include "fixture.h"

static bool try_gltf(const char* uri, const char* members)
{
    const Buffer* file = make_gltf(uri, members);
    return try_file(file->data, file->size);
}

static void expect_triangle(bool loaded)
{
    assert_loads(loaded);
    assert_int_equal(baked.indices.count, 3);
    assert_vector(corner(1).position, 1, 0, 0);
    assert_vector(corner(2).position, 0, 1, 0);
    assert_string_equal(warnings, "");
}

TEST(a_buffer_may_be_embedded_external_or_a_data_uri)
{
    add_triangle();
    add_file("shape.bin", get_binary()->data, get_binary()->size);
    expect_triangle(try_glb(ONE_MESH));
    expect_triangle(try_gltf("shape.bin", ONE_MESH));
    expect_triangle(try_gltf(make_data_uri("data:application/octet-stream;base64,"), ONE_MESH));
    expect_triangle(try_gltf(make_data_uri("DATA:application/gltf-buffer;BASE64,"), ONE_MESH));
    assert_refused(try_gltf("other.bin", ONE_MESH), "buffers[0]: \"other.bin\" was not found");
    assert_refused(try_gltf(NULL, ONE_MESH), "buffers[0] has no data");
    assert_refused(try_gltf("data:;base64,AAAA", ONE_MESH), "it has 3 of 36 bytes");
    assert_refused(try_gltf("data:;base64,AA*A", ONE_MESH), "not valid base64");
    assert_refused(try_gltf("data:nothing", ONE_MESH), "no comma");
}

TEST(names_are_percent_decoded)
{
    add_triangle();
    add_file("my parts/é 100%.bin", get_binary()->data, get_binary()->size);
    add_file("shape.bin", get_binary()->data, get_binary()->size);
    expect_triangle(try_gltf("my%20parts/%C3%a9%20100%25.bin", ONE_MESH));
    expect_triangle(try_gltf("my parts/é 100%.bin", ONE_MESH));
    expect_triangle(try_gltf("my parts\\/\\u00e9 100%.bin", ONE_MESH));
    expect_triangle(try_gltf("file:///C:/Users/artist/shape.bin", ONE_MESH));
}

TEST(an_image_may_be_embedded_external_or_a_data_uri)
{
    add_triangle();
    add_view("picture", 7, "");
    // The base64 is from RFC 4648's test vectors.
    assert_loads(try_glb(ONE_MESH
                         ",'images':[{'bufferView':1,'name':'skin'},{'uri':'a%%20b.png'},"
                         "{'uri':'data:image/png;base64,Zm9vYmE='},"
                         "{'uri':'data:image/png;base64,Zm9vYg'},{'uri':'data:,a%%00b'}]"));
    const GltfImage* images = model.images;
    assert_string_equal(images[0].name, "skin");
    assert_int_equal(images[0].size, 7);
    assert_memory_equal(images[0].bytes, "picture", 7);
    assert_string_equal(images[1].path, "a b.png");
    assert_int_equal(images[2].size, 5);
    assert_memory_equal(images[2].bytes, "fooba", 5);
    assert_int_equal(images[3].size, 4);
    assert_memory_equal(images[3].bytes, "foob", 4);
    assert_int_equal(images[4].size, 3);
    assert_memory_equal(images[4].bytes, "a\0b", 3);
}

TEST(json_may_have_a_byte_order_mark_or_be_in_utf16)
{
    add_triangle();
    const Buffer* text = make_gltf(make_data_uri("data:;base64,"), ONE_MESH);
    Buffer file = {0};
    buffer_printf(&file, "\xEF\xBB\xBF\r\n %s\r\n", text->data);
    expect_triangle(try_file(file.data, file.size));

    for (int big = 0; big < 2; big++) {
        buffer_clear(&file);
        buffer_print(&file, big ? "\xFE\xFF" : "\xFF\xFE");
        for (size_t i = 0; i < text->size; i++)
            buffer_append(&file, (char[]){0, text->data[i], 0} + !big, 2);
        expect_triangle(try_file(file.data, file.size));
    }
    buffer_free(&file);
}

TEST(a_glb_may_have_zero_padding_and_bytes_after_its_end)
{
    add_triangle();
    const Buffer* made = make_glb(ONE_MESH ",'extras':123");
    Buffer file = {0};
    buffer_append(&file, made->data, made->size);
    char* end = strstr(file.data + 20, ",\"extras\"");
    memset(end, 0, strlen(",'extras':123}"));
    *end = '}';
    buffer_print(&file, "trailing");
    expect_triangle(try_file(file.data, file.size));
    buffer_free(&file);
}

TEST(a_required_extension_that_is_lacking_is_named)
{
    add_triangle();
    assert_refused(try_glb(ONE_MESH ",'extensionsRequired':['KHR_texture_transform',"
                                    "'KHR_draco_mesh_compression']"),
                   "requires the extension KHR_draco_mesh_compression");
    expect_triangle(try_glb(ONE_MESH ",'extensionsUsed':['KHR_draco_mesh_compression']"));
    expect_triangle(try_glb(ONE_MESH ",'extensionsRequired':['KHR_mesh_quantization']"));
}

TEST(other_files_are_refused_with_their_cause)
{
    static const char* const cases[][2] = {
        {"", "the file is empty"},
        {"Some words.\nv for victory", "it is not a glTF, GLB or OBJ model"},
        {"Kaydara FBX Binary", "FBX files are not supported"},
        {"version https://git-lfs.github.com/spec/v1", "Git LFS pointer"},
        {"glTF", "the GLB file is truncated"},
        {"{'asset':", "the JSON is truncated"},
        {"{\n\n'asset' 2}", "the JSON is not valid at line 3"},
        {"{'layers':[]}", "it is JSON but not glTF 2.0"},
        {"{'asset':{'version':'1.0'}}", "it is glTF 1.0"},
        {"{'asset':{'version':'2.1','minVersion':'2.1'}}", "it needs glTF 2.1"},
        {"{'asset':{'version':'2.1'}}", "no geometry"},
        {"{'asset':{'version':'2.0'},'nodes':{}}", "\"nodes\" must be an array"},
        {"{'asset':{'version':'2.0'},'nodes':[{},3]}", "nodes[1]: an object was expected"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(try_text(cases[i][0]), cases[i][1]);
    assert_refused(try_file("glTF\1\0\0\0\14\0\0\0", 12), "GLB version 1");
    assert_refused(try_file("glTF\2\0\0\0\14\0\0\0", 12), "no JSON chunk");
    assert_refused(try_file("glTF\2\0\0\0\24\0\0\0\1\0\0\0JSON", 20), "a chunk runs past the end");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_buffer_may_be_embedded_external_or_a_data_uri),
        FIXTURE_TEST(names_are_percent_decoded),
        FIXTURE_TEST(an_image_may_be_embedded_external_or_a_data_uri),
        FIXTURE_TEST(json_may_have_a_byte_order_mark_or_be_in_utf16),
        FIXTURE_TEST(a_glb_may_have_zero_padding_and_bytes_after_its_end),
        FIXTURE_TEST(a_required_extension_that_is_lacking_is_named),
        FIXTURE_TEST(other_files_are_refused_with_their_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
