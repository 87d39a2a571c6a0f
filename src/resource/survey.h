// Finds what there is to pack in a folder.
#pragma once

#include "base/buffer.h"
#include "base/error.h"

typedef struct {
    Buffer names; ///< In order, each with a zero byte after it. An empty folder's ends in a slash.
    size_t file_count;
    uint64_t total_size;
    bool has_pack; ///< Whether the folder holds the index of an earlier packing.
} Survey;

/// Fills a zeroed survey, whose `names` the caller frees even on failure. It leaves out the folder
/// `output` or its pack, an earlier pack of `folder`, and the folders of version control.
bool survey_folder(Survey* survey, const char* folder, const char* output, Error* error);
