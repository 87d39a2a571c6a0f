-- Paints the game's pictures, and builds its tilesets and maps from sketches. It needs no window:
--
--     natiny examples/lamplighter/art/main.lua examples/lamplighter/assets

local files = require("files")

files.folder = assert(arg[1], "name the folder to save the assets in")

require("figures")()
require("backdrops")()
require("maps")(require("tiles")(), require("landmarks")())
