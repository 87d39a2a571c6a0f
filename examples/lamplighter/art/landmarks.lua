-- The large scenery, as a tileset that is a collection of pictures.
local natiny = require("natiny")
local Pixels = require("pixels")
local files = require("files")

local BARK = { "#2b1d38", "#432843", "#63384a", "#8a5050" }
local LEAVES = { "#4a1f45", "#7d2a4a", "#b8433f", "#e87a3a", "#ffb84f" }
local SHRUB = { "#1a3540", "#1f5049", "#2f7d4f", "#5cb04f" }
local STONE = { "#262340", "#3b3659", "#585178", "#7d7499", "#aaa1bd" }

local function tree()
    local picture = Pixels.new(88, 104, function(x, y)
        local middle = 44 + 3 * math.sin(y / 15)
        local half = 3.5 + y / 60 + math.max(y - 92, 0) ^ 2 / 22
        local bough = y > 44 and y < 72 and math.abs(math.abs(x - middle) - (72 - y) * 0.8) < 2
        if y > 40 and math.abs(x - middle) < half or bough then
            local grain = natiny.noise.simplex(x / 2, y / 12) * 0.25
            return Pixels.pick(BARK, (y - 45) / 110 + 0.1 - (x - middle) / half * 0.2 + grain)
        end
    end)
    for _, clump in ipairs({
        { 44, 16, 19 }, { 25, 28, 17 }, { 63, 27, 17 }, { 45, 35, 19 },
        { 16, 44, 13 }, { 72, 43, 13 }, { 31, 48, 11 }, { 58, 50, 10 },
    }) do
        picture:blob(clump[1], clump[2], clump[3], clump[3] * 0.7, LEAVES, 0.8)
    end
    return picture
end

local function bush()
    local picture = Pixels.new(44, 20)
    picture:blob(20, 12, 12, 10, SHRUB, 0.8)
    picture:blob(33, 16, 9, 7, SHRUB, 0.8)
    picture:blob(10, 17, 8, 6, SHRUB, 0.8)
    return picture
end

local function toadstool()
    local stalk = { "#2a3159", "#5a70a0", "#86a0c7", "#c5dbf0" }
    local picture = Pixels.new(52, 60, function(x, y)
        local off = (x - 26 - 4 * math.sin(y / 14 - 1)) / (2.5 + y / 30)
        if y > 14 and math.abs(off) < 1 then
            return Pixels.pick(stalk, y / 110 + 0.15 - off * 0.25)
        end
    end)
    picture:blob(26, 19, 20, 4, { "#f7b2e8", "#b04fb8", "#5d2a85" }, 0)
    picture:blob(26, 11, 23, 8, { "#3d1f6b", "#6a2f9c", "#a447c2", "#e07be0" }, 0.12)
    for i = 1, 6 do
        picture:blob(4 + 6.3 * i, 8 + i * i % 5 * 1.4, 1.4 + i % 2, 1.3, { "#ffe3fa" }, 0)
    end
    return picture
end

local function pillar()
    return Pixels.new(24, 64, function(x, y)
        local half, top = y > 57 and 11 or y > 54 and 9 or 7, 6 + 7 * natiny.noise.simplex(x / 9, 2)
        if math.abs(x - 11.5) < half and y > top then
            local groove = (y < 55 and x % 4 == 0 or y % 18 == 1) and 0.22 or 0
            return y < top + 2.5 and "#dbe6fa" or Pixels.pick(STONE, 0.6 - (x - 11.5) / 26 - groove)
        end
    end)
end

local function pine()
    local needles = { "#14203a", "#1a3550", "#25566b", "#a9b8e0", "#dbe6fa" }
    return Pixels.new(56, 96, function(x, y)
        local off, ragged = math.abs(x - 27.5), y + 4 * natiny.noise.simplex(x / 3, y / 9)
        local within = (ragged + off / 4) % 17 / 17
        if ragged < 84 - off / 4 and off < y / 5.5 + within * (3 + y / 10) then
            return Pixels.pick(needles, 0.95 - within * 0.9 - (x - 27.5) / 70)
        end
        return y > 70 and off < 3 and BARK[x < 27 and 3 or 2] or nil
    end)
end

local function sign()
    local palette = { a = "#dca86b", b = "#b07748", c = "#7a4a3a" }
    local rows = "aaaaaaaaaaaa bbbbbbbbbbbb bcccbccbcccb bbbbbbbbbbbb bccbccccbbbb bbbbbbbbbbbb "
    rows = rows .. "cccccccccccc " .. (".....bc..... "):rep(6)
    return Pixels.new(14, 14):stamp(rows, palette, 1, 1):outlined()
end

---Saves the tileset, and returns its tiles by name.
---@return table<string, {id: integer, imagewidth: integer, imageheight: integer}>
return function()
    local painters = { bush, pillar, pine, sign, toadstool, tree }
    local tiles, by_name = {}, {}
    for i, name in ipairs({ "bush", "pillar", "pine", "sign", "toadstool", "tree" }) do
        local picture = painters[i]()
        picture:save(name .. ".png")
        tiles[i] = {
            id = i - 1, type = name, image = name .. ".png",
            imagewidth = picture.width, imageheight = picture.height,
        }
        by_name[name] = tiles[i]
    end
    files.save_json("props.tsj", {
        type = "tileset", version = "1.8", name = "props", tiles = tiles,
        tilewidth = 88, tileheight = 104, columns = 0, tilecount = #tiles,
    })
    return by_name
end
