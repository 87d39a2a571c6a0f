// The halves of loading a model file, for a caller that does the first on another thread.
#pragma once

#include "assets/mesh_images.h"
#include "resource/resource.h"

typedef struct {
    GltfModel model;
    GltfBaked baked;
    Image* decoded; ///< NULL, or one for each of the model's images; those with pixels are used.
} MeshFile;

/// Fills a zeroed `file`, which must be freed even after a failure. For any thread.
bool mesh_file_parse(MeshFile* file, const void* bytes, size_t size, const GltfHost* host,
                     Error* error);

/// Makes a mesh of what was parsed from `resource`, or logs why not and returns 0.
Handle mesh_file_adopt(MeshFile* file, const Resource* resource, const char* function);

void mesh_file_free(MeshFile* file);

/// Appends the path of a file that the model at `model_path` names.
void mesh_file_find_beside(const char* model_path, const char* name, Buffer* path);

/// Turns baked geometry into a mesh's contents. It must not move once it has started.
typedef struct {
    const Resource* resource;
    const char* function;
    GltfHost host;     ///< Reads files beside the resource, and logs warnings.
    MeshImages images; ///< For the caller to start.
    bool keeps_masks;  ///< Whether masked parts keep their alphas, for a material to test them.
    Error error;
} MeshImporter;

void mesh_import_start(MeshImporter* importer, const Resource* resource, const char* function);

/// Fills a zeroed `data`, which must be freed even after a failure.
bool mesh_import(MeshImporter* importer, const GltfBaked* baked, MeshData* data);

/// Frees the importer, and logs its error unless it `succeeded`, which it returns.
bool mesh_import_finish(MeshImporter* importer, bool succeeded);
