// Fuzzes the readers of glTF and OBJ, and all that is made from a model that loads.
#include "fuzz/fuzz.h"

#include "gltf/fixture.h"

#include <stdlib.h>

static bool read_part(void* userdata, const char* path, Buffer* contents, Error* cause)
{
    (void)userdata;
    return fuzz_read_file(path, contents, cause);
}

static void take_warning(void* userdata, const char* message)
{
    (void)userdata;
    assert_true(strlen(message) > 0);
}

static const GltfHost host = {read_part, take_warning};

static void bake_meshes(void)
{
    uint64_t spent = 0;
    for (uint32_t i = 0; i < model.mesh_count; i++) {
        GltfBaked mesh = {0};
        GltfDeformation bends = {0};
        if (!gltf_bake_mesh(&mesh, &bends, &model, i, &spent, &host, &(Error){0}))
            continue;
        for (size_t k = 0; k < mesh.indices.count; k++)
            assert_true(mesh.indices.items[k] < mesh.vertices.count);
        for (size_t vertex = 0; vertex < mesh.vertices.count; vertex++) {
            assert_true(vec3_is_finite(mesh.vertices.items[vertex].position));
            for (uint32_t k = 0; k < bends.joint_sets * 4; k++)
                assert_true(bends.vectors[vertex * bends.stride + k / 4 * 2][k % 4] <
                            (float)bends.joint_count);
        }
        gltf_baked_free(&mesh);
        gltf_deformation_free(&bends);
    }
}

static void sample(const GltfChannel* channel, float duration)
{
    float* value = malloc(channel->width * sizeof *value);
    for (int step = -1; value && step <= 8; step++) {
        GltfMoment moment = gltf_find_moment(channel, duration / 7 * (float)step);
        assert_true(moment.key < channel->key_count && moment.share >= 0 && moment.share <= 1);
        gltf_sample(channel, moment, value);
    }
    free(value);
}

static void play(const GltfOutline* outline)
{
    for (uint32_t i = 0; i < outline->shown_count; i++)
        assert_true(outline->shown[i] < outline->model.node_count);
    for (uint32_t i = 0; i < outline->model.animation_count; i++) {
        const GltfAnimation* animation = &outline->model.animations[i];
        for (uint32_t k = 0; k < animation->channel_count; k++)
            sample(&animation->channels[k], animation->duration);
    }
}

static void run(const uint8_t* bytes, size_t size)
{
    error.message[0] = '\0';
    if (!fuzz_check_outcome(gltf_load(&model, bytes, size, &host, &error), &error))
        return;
    if (fuzz_check_outcome(gltf_bake(&baked, &model, model.scene, &host, &error), &error))
        check_whole();
    bake_meshes();

    GltfOutline outline;
    bool outlined = fuzz_check_outcome(gltf_outline(&outline, &model, &error), &error);
    unload(); // The outline must need nothing of the model's.
    if (outlined) {
        play(&outline);
        gltf_free(&outline.model);
    }
}

static void add_seed(const Buffer* file, const char* part, const void* bytes, size_t size)
{
    Buffer seed = {0};
    buffer_append(&seed, file->data, file->size);
    fuzz_attach(&seed, part, bytes, size);
    fuzz_add_seed(seed.data, seed.size);
    buffer_free(&seed);
}

/// What rich_gltf lacks.
static const char other_gltf[] =
    "'nodes':[{'mesh':0,'skin':0,'children':[1],'translation':[1,2,3]},{'camera':0,'mesh':1,"
    "'extensions':{'KHR_lights_punctual':{'light':0}}}],'skins':[{'joints':[0,1]}],"
    "'extensions':{'KHR_lights_punctual':{'lights':[{'type':'spot','color':[1,1,1],'range':2,"
    "'intensity':3,'spot':{'innerConeAngle':0.1,'outerConeAngle':0.5}}]}},"
    "'cameras':[{'type':'orthographic','orthographic':{'xmag':1,'ymag':1,'znear':0,'zfar':9}}],"
    "'images':[{'uri':'a%20b.png'}],'samplers':[{'wrapS':33071,'magFilter':9728}],"
    "'textures':[{'source':0,'sampler':0}],'materials':[{'alphaMode':'BLEND','doubleSided':true,"
    "'emissiveFactor':[1,0,0],'normalTexture':{'index':0,'texCoord':1,'scale':2},"
    "'pbrMetallicRoughness':{'baseColorTexture':{'index':0,'extensions':{'KHR_texture_transform':"
    "{'offset':[1,2],'rotation':1,'scale':[2,2]}}}},'extensions':{'KHR_materials_unlit':{},"
    "'KHR_materials_emissive_strength':{'emissiveStrength':2}}}],"
    "'meshes':[{'weights':[0.5],'extras':{'targetNames':['a']},'primitives':[{'material':0,"
    "'mode':6,'targets':[{'POSITION':0,'NORMAL':0,'TANGENT':7}],'attributes':{'POSITION':0,"
    "'TANGENT':4,'TEXCOORD_0':2,'TEXCOORD_1':2,'JOINTS_0':3,'WEIGHTS_0':4,'JOINTS_1':3,"
    "'WEIGHTS_1':4}}]},{'primitives':[{'mode':2,'attributes':{'POSITION':0,'COLOR_0':0}}]}],"
    "'animations':[{'name':'a','samplers':[{'input':5,'output':4},{'input':5,'output':5,"
    "'interpolation':'STEP'},{'input':8,'output':9,'interpolation':'CUBICSPLINE'}],'channels':["
    "{'sampler':0,'target':{'node':1,'path':'rotation'}},"
    "{'sampler':1,'target':{'node':0,'path':'weights'}},"
    "{'sampler':2,'target':{'node':0,'path':'rotation'}}]}]";

/// Quantised, and compressed by meshoptimizer.
static void add_compressed_seed(void)
{
    Buffer json = {0}, binary = {0};
    fuzz_write("plain.obj", rich_obj, strlen(rich_obj));
    fuzz_write("a.mtl", "newmtl a\n", 9);
    assert_int_equal(system("gltfpack -cc -i plain.obj -o packed.gltf"), 0);
    fuzz_load("packed.gltf", &json);
    fuzz_load("packed.bin", &binary);
    add_seed(&json, "packed.bin", binary.data, binary.size);
    buffer_free(&json);
    buffer_free(&binary);
}

static void make_gltf_seeds(void)
{
    add_rich_data();
    ADD_FLOATS("SCALAR", 0, 1);
    add_array("VEC4", FLOAT, false, (float[24]){1, [7] = 1, [9] = 2, [16] = 1}, 96);
    const Buffer* binary = get_binary();
    add_seed(make_gltf("a.bin", rich_gltf), "a.bin", binary->data, binary->size);
    add_seed(make_gltf("a.bin", other_gltf), "a.bin", binary->data, binary->size);
    add_seed(make_gltf(make_data_uri("data:;base64,"), rich_gltf), "a.png", "", 0);
    add_seed(make_glb(other_gltf), "a.png", "", 0);
    fixture_reset(NULL);
    add_compressed_seed();
    fuzz_add_files("examples/*/assets/{shard,orange}.glb", NULL);
}

static void make_obj_seeds(void)
{
    static const char shapes[] =
        "\xEF\xBB\xBFv 0 0 0\r\nv 4 0 0 1\r\nv 4 4 0\r\nv 2 1 0\r\nv 0 4 0\r\nv 1e1 -.5 +3\r\n"
        "vt 0.5\nvn 0 0 0\n# A star.\ns 2\nf 1//1 2//1 3//1 \\\n 4//1 5//1\nf 1/1 2/1 6/1\n"
        "mtllib my a.mtl\nusemtl a\nf 1 2 3 4 5 6\nf 1 6 5\n";
    static const char materials[] =
        "newmtl a\nKe 1 1 1\nTr 0.2\nPr 0.5\nPm 1\nillum 2\nmap_Ke C:\\a b.png\n"
        "bump -bm 2 -o 1 1 0 b.png\nnorm n.png\nmap_d a.png\n";
    add_seed(&(Buffer){(char*)rich_obj, strlen(rich_obj)}, "a.mtl", rich_mtl, strlen(rich_mtl));
    add_seed(&(Buffer){(char*)shapes, strlen(shapes)}, "a.mtl", materials, strlen(materials));
}

const Fuzzer fuzz_gltf = {"gltf", run, make_gltf_seeds, .is_text = true};
const Fuzzer fuzz_obj = {"obj", run, make_obj_seeds, .is_text = true};
