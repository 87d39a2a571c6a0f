// A page has no folder of loose files to pack, and leaving the packer out spares its download.
#include "base/log.h"
#include "natiny/resource.h"

int natiny_resource_pack(const char* folder, const char* out_folder, uint32_t pack_size,
                         const char* passphrase)
{
    (void)folder, (void)out_folder, (void)pack_size, (void)passphrase;
    return log_error(__func__, "a game cannot pack files in a browser; use natiny pack");
}
