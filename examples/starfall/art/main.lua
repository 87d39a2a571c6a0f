-- Paints the game's sprites. It needs no window:
--
--     natiny examples/starfall/art/main.lua examples/starfall/sprites [NAME]

local folder = assert(arg[1], "name the folder to save the sprites in")
local only = arg[2]

for _, painters in ipairs({ (require("ships")), (require("scenery")) }) do
    for name, paint in pairs(painters) do
        if not only or name == only then
            paint():save(("%s/%s.png"):format(folder, name))
        end
    end
end
