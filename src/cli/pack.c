// `natiny pack`: natiny_resource_pack from the command line.
#include "cli/cli.h"

#include "natiny/resource.h"

int cli_pack(CommandLine* line)
{
    const char* folder = NULL;
    const char* out = NULL;
    const char* passphrase = NULL;
    const ToolOption options[] = {
        {"-o", .value = &out}, {"--passphrase", .value = &passphrase}, {NULL}};
    int status = cli_read_tool(line, options, "a folder", &folder);
    if (status != CLI_SUCCESS)
        return status;
    return natiny_resource_pack(folder, out ? out : folder, 0, passphrase) ? CLI_SUCCESS
                                                                           : CLI_FAILURE;
}
