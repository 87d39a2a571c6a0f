-- The things that can be thrown or knocked over, each around its middle.
local Shape, s = require("shape"), require("stock")
local at, shade = Shape.at, Shape.shade

---@type table<string, fun()>
local build = {}

function build.crate()
    s.wood:box(shade(s.PINE, 1.15), { 0, -0.27, 0 }, { 0.54, 0.54, 0.54 })
    for _, turn in ipairs({ { 0, 0, 0 }, { 90, 0, 0 }, { 0, 0, 90 } }) do
        at({ 0, 0, 0 }, turn, function()
            local length = turn[1] + turn[3] == 0 and 0.6 or 0.44
            for corner = 0, 3 do
                local base = { corner % 2 * 0.52 - 0.26, -length / 2, corner // 2 * 0.52 - 0.26 }
                s.wood:box(shade(s.PINE, 0.88), base, { 0.08, length, 0.08 },
                    length < 0.6 and "-y +y" or nil)
            end
        end)
    end
end

function build.barrel()
    s.wood:lathe(shade(s.OAK, 1.25), 14, {
        0, -0.42, 0.28, -0.45, 0.33, -0.22, 0.345, 0, 0.33, 0.22, 0.28, 0.45, 0.25, 0.45,
        0.25, 0.41, 0, 0.42,
    })
    for _, hoop in ipairs({ { 0.298, -0.4, 0.315, -0.33 }, { 0.342, -0.18, 0.347, -0.12 } }) do
        s.wood:lathe(s.IRON, 14, hoop)
        s.wood:lathe(s.IRON, 14, { hoop[3], -hoop[4], hoop[1], -hoop[2] })
    end
end

function build.domino()
    s.glaze:box(s.CREAM, { 0, -0.6, 0 }, { 0.6, 1.2, 0.14 })
    s.glaze:box(s.RED, { 0, -0.03, 0 }, { 0.61, 0.06, 0.15 })
    for _, pip in ipairs({ { -0.14, 0.44 }, { 0, 0.31 }, { 0.14, 0.18 }, { -0.12, -0.2 },
        { 0.12, -0.42 } }) do
        at({ pip[1], pip[2], 0 }, { 90, 0, 0 }, function()
            s.glaze:lathe(s.IRON, 12, { 0, -0.075, 0.06, -0.071, 0.06, 0.071, 0, 0.075 })
        end)
    end
end

function build.jar()
    s.glaze:lathe(s.BLUE, 16, { 0, -0.3, 0.12, -0.3, 0.21, -0.18, 0.255, -0.05 })
    s.glaze:lathe(s.CREAM, 16, { 0.255, -0.05, 0.26, 0.01, 0.25, 0.06 })
    s.glaze:lathe(s.BLUE, 16, { 0.25, 0.06, 0.2, 0.15, 0.11, 0.21, 0.1, 0.26 })
    s.glaze:lathe(s.GOLD, 16, { 0.1, 0.26, 0.15, 0.3, 0.11, 0.3, 0, 0.22 })
end

function build.shard()
    s.glaze:prism(s.BLUE, 3, { 0, -0.015, 0.1, -0.015, 0.1, 0.015 })
    s.glaze:prism(s.CREAM, 3, { 0.1, 0.015, 0, 0.015 })
    s.glaze.smooth = true
end

function build.orange()
    s.glaze:ball(s.ORANGE, { 0, 0, 0 }, { 0.09, 0.085, 0.09 }, 14)
    at({ 0, 0.087, 0 }, { -10, 0, 0 }, function()
        s.glaze:ball(s.LEAF, { 0, 0, 0.035 }, { 0.018, 0.004, 0.04 }, 6)
    end)
end

---@param folder string
return function(folder)
    for name, add in pairs(build) do
        add()
        s.save(folder, name, s.take())
    end
end
