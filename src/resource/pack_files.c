// Names a pack's files.
#include "resource/pack_files.h"

#include <inttypes.h>
#include <string.h>

void pack_files_name_part(Buffer* path, const char* folder, uint64_t number, PartStage stage,
                          uint64_t id)
{
    buffer_clear(path);
    buffer_printf(path, "%s/%04" PRIu64 ".pack%s", folder, number,
                  stage == PART_DRAFT ? ".new" : "");
    if (stage == PART_STAGED)
        buffer_printf(path, ".%016" PRIx64, id);
}

uint64_t pack_files_count_parts(PackLayout layout)
{
    return layout.stream_size / layout.part_size + (layout.stream_size % layout.part_size != 0);
}

bool pack_files_include(const char* name)
{
    if (strspn(name, "0123456789") != 4 || strncmp(name + 4, ".pack", 5) != 0)
        return strcmp(name, PACK_INDEX_NAME) == 0;
    const char* rest = name + strlen("0000.pack");
    return !*rest || strcmp(rest, ".new") == 0 ||
           (*rest == '.' && strspn(rest + 1, "0123456789abcdef") == 16 && !rest[17]);
}
