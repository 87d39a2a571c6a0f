// Packages a game for Windows.
#include "cli/shipment.h"

static bool write_game(Shipment* shipment, Error* error)
{
    return ship_write_beside(shipment, ".exe", error);
}

const Packager ship_windows = {
    .system = "windows", .processor = "-amd64", .player = "natiny.exe", .write = write_game};
