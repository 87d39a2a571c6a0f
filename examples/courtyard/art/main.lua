-- Makes everything in the game's assets folder, or one part of it. It needs no window:
--
--     natiny examples/courtyard/art examples/courtyard/assets [PART]
local natiny = require("natiny")

local folder, only = assert(arg[1], "name the folder to save the assets in"), arg[2]
natiny.resource.mount((arg[0]:gsub("main%.lua$", "../../common")))
natiny.resource.mount((arg[0]:gsub("main%.lua$", "../../starfall")))
assert(natiny.backend.init("none") and natiny.physics.init(), natiny.get_error())

for _, part in ipairs({ "textures", "layout", "wares", "creature", "sounds" }) do
    if not only or part == only then
        math.randomseed(1)
        require(part)(folder)
    end
end
