// Packages a game for Linux: the program, and its files beside it.
#include "cli/shipment.h"

bool ship_write_beside(Shipment* shipment, const char* suffix, Error* error)
{
    buffer_printf(&shipment->executable, "%s%s", shipment->name.data, suffix);
    if (shipment->executable.failed)
        return error_out_of_memory(error);
    if (!draft_write(&shipment->folder, shipment->executable.data, shipment->program.data,
                     shipment->program.size, true, error))
        return false;
    const char* data = ship_format(shipment, error, "%s/data", shipment->folder.path.data);
    return data && ship_write_data(shipment, data, error);
}

static bool write_game(Shipment* shipment, Error* error)
{
    return ship_write_beside(shipment, "", error);
}

const Packager ship_linux = {
    .system = "linux", .processor = "-amd64", .player = "natiny", .write = write_game};
