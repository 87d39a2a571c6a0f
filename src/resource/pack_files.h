// The names of a pack's files in its folder.
#pragma once

#include "pack/pack.h"

#define PACK_INDEX_NAME "index.pack"

enum { PACK_MOST_PARTS = 10000 }; ///< As many as four digits can number.

/// A numbered file goes through these names, so that the old pack is whole until the new one is.
typedef enum {
    PART_DRAFT,  ///< "0000.pack.new", while the pack is being written.
    PART_STAGED, ///< "0000.pack.<id>", which only the index of that id looks for.
    PART_FINAL,  ///< "0000.pack", once that index is in place.
} PartStage;

/// Makes `path` that of a numbered file. The caller checks it for a failed allocation.
void pack_files_name_part(Buffer* path, const char* folder, uint64_t number, PartStage stage,
                          uint64_t id);

uint64_t pack_files_count_parts(PackLayout layout);

/// Whether packing makes files of such a name.
bool pack_files_include(const char* name);
