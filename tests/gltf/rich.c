// A small glTF model and a small OBJ one that use most of their formats, for damaging.
#include "fixture.h"

const char rich_gltf[] =
    "'scene':0,'scenes':[{'nodes':[0,1]}],'nodes':[{'mesh':0,'skin':0,'weights':[1]},"
    "{'children':[2,3],'scale':[-1,2,1],'camera':0},{'mesh':0,'rotation':[0,1,0,1],"
    "'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'TRANSLATION':0,'ROTATION':4}}}},"
    "{'name':'lamp','matrix':[1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1],"
    "'extensions':{'KHR_lights_punctual':{'light':0}}}],"
    "'extensions':{'KHR_lights_punctual':{'lights':[{'type':'point'}]}},"
    "'cameras':[{'type':'perspective','perspective':{'yfov':1,'znear':1}}],"
    "'skins':[{'joints':[2,3],'inverseBindMatrices':6}],"
    "'images':[{'bufferView':0},{'uri':'data:;base64,AAAA'},{'uri':'a.png'}],"
    "'samplers':[{}],'textures':[{'source':1,'sampler':0}],"
    "'materials':[{'pbrMetallicRoughness':{'baseColorTexture':{'index':0,'texCoord':0}}}],"
    "'meshes':[{'primitives':[{'material':0,'indices':1,'mode':5,'targets':[{'POSITION':7}],"
    "'attributes':{'POSITION':0,'NORMAL':0,'TEXCOORD_0':2,'COLOR_0':4,'JOINTS_0':3,'WEIGHTS_0':4}},"
    "{'attributes':{'POSITION':7}}]}],'animations':[{'samplers':[{'input':5,'output':0}],"
    "'channels':[{'sampler':0,'target':{'node':2,'path':'scale'}}]}]";

const char rich_obj[] = "mtllib a.mtl\no thing\nv 0 0 0 1 0 0\nv 4 0 0\nv 1 1 0\nv 0 4 0\nvt 0 1\n"
                        "vn 0 0 1\nusemtl a\nf 1/1/1 2/1/1 3/1/1 4/1/1\ns 1\ng more\n"
                        "usemtl b\nf -1 -2 -3\ns off\nf 1 2 4\nl 1 2 3\np 4\n";
const char rich_mtl[] = "newmtl a\nKd 1 0 0\nd 0.5\nmap_Kd -s 2 2 -clamp on a.png\nnewmtl b\nNs 9";

void add_rich_data(void)
{
    add_triangle();
    ADD("SCALAR", USHORT, false, uint16_t, 0, 1, 2, 1);
    ADD_FLOATS("VEC2", 0, 0, 1, 0, 0, 1);
    ADD("VEC4", UBYTE, false, uint8_t, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
    ADD("VEC4", UBYTE, true, uint8_t, 99, 99, 0, 0, 255, 0, 0, 0, 0, 0, 0, 0);
    ADD_FLOATS("SCALAR", 0, 1, 2);
    add_array("MAT4", FLOAT, false, (float[32]){1, 0, 0, 0, 0, 1, [10] = 1}, 128);
    add_accessor("'type':'VEC3','componentType':5126,'count':3,'sparse':{'count':2,"
                 "'indices':{'bufferView':1,'componentType':5123},'values':{'bufferView':0}}");
    add_text_file("a.mtl", rich_mtl);
    add_file("a.bin", get_binary()->data, get_binary()->size);
}
