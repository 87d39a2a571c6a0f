-- The tileset of 16 x 16: plants, planks, thorns and water, and then the three kinds of ground.
local Pixels = require("pixels")
local files = require("files")
local terrain = require("terrain")

local COLUMNS = 24
local GREEN = terrain.KINDS.earth.top
local PALETTE = {
    g = GREEN[2], G = GREEN[3], y = "#ffd866", w = "#fdf3e1", p = "#f78fb3", b = "#1b9aa3",
    B = "#a5ffe0", v = "#7f5bd6", V = "#d9c2ff", u = "#5137a3", k = "#6b6088", K = "#aaa1bd",
}

local SMALL_THINGS = {
    { "flowers", [[
        ..w........
        .wyw....p..
        ..w....pyp.
        ..g.....p..
        ..gG....g..
        .Gg....Gg..
        ..g.....g..]] },
    { "caps", [[
        .BBB.......
        BBbBb......
        bbbbb..BB..
        ..w...BbBb.
        ..w....w...
        ..w....w...]] },
    { "crystal", [[
        ....V.....
        ...VVv....
        ...VVv....
        ...Vvu..V.
        V..Vvu.Vv.
        Vv.Vvu.Vu.
        .VvVvuVvu.
        .VuVvuVu..]] },
    { "rubble", [[
        ..KKK......
        .KKkkk.....
        .Kkkkk.KK..
        Kkkkkk.Kkk.]] },
}

local function blades(frame, hanging, ramp)
    local tile = Pixels.new(16, 16)
    for i, length in ipairs(hanging and { 7, 0, 15, 4, 0, 10 } or { 4, 7, 5, 8, 3, 6 }) do
        for along = 0, length - 1 do
            local lean = math.sin(frame * math.pi / 2 + i / 2) * along / 7
            local x = 0.5 + 2.2 * i + lean + (hanging and along % 4 // 3 or (i - 3.5) * along / 14)
            local color = Pixels.pick(ramp, 0.25 + 0.7 * along / length)
            tile:set(x, hanging and along or 15 - along, color)
        end
    end
    return tile
end

local function plank(is_end)
    local wood = { Pixels.INK, "#4a2c32", "#7a4a3a", "#b07748", "#dca86b" }
    return Pixels.new(16, 16, function(x, y)
        if y < 6 then
            local joint = x % 8 == 7 and 0.25 or 0
            return Pixels.pick(wood, is_end and x == 0 and 0 or 0.95 - y / 6 - joint)
        elseif is_end and y < 10 and x >= 3 and x <= 5 then
            return wood[x == 3 and 3 or 2]
        end
    end)
end

local function thorns()
    return Pixels.new(16, 16, function(x, y)
        local from_tip, off = y - (x // 5 == 1 and 4 or 7), x % 5 - 2
        if x < 15 and from_tip >= 0 and math.abs(off) <= from_tip / 3.5 then
            local side = off < 0 and "#f7766a" or off == 0 and "#d63e4c" or "#8f2347"
            return from_tip < 3 and "#ffe3e3" or side
        end
    end):outlined()
end

local function water(frame)
    return Pixels.new(16, 16, function(x, y)
        local under = frame and y - 5 - 1.2 * math.sin((x / 16 + frame / 6) * 2 * math.pi) or 99
        if under >= 0 then
            return under < 1 and "#d6f7ff" or under < 3 and "#5cb8e0e0" or "#2a5fa8d0"
        end
    end)
end

---Saves the tileset, and returns its tiles' ids by name.
---@return table<string, integer>
return function()
    local pictures, ids, details = {}, {}, {}

    local function add(name, picture, detail)
        ids[name], pictures[#pictures + 1] = #pictures, picture
        if detail then
            detail.id, details[#details + 1] = ids[name], detail
        end
    end

    local function add_animated(name, count, milliseconds, paint, class)
        local animation = {}
        for frame = 1, count do
            animation[frame] = { tileid = #pictures + frame - 1, duration = milliseconds }
        end
        add(name, paint(0), { animation = animation, type = class })
        for frame = 1, count - 1 do
            add(name .. frame, paint(frame))
        end
    end

    for _, plant in ipairs({
        { "grass", false, "earth" }, { "vines", true, "earth" }, { "roots", true, "cave" },
    }) do
        add_animated(plant[1], 4, 260, function(frame)
            return blades(frame, plant[2], terrain.KINDS[plant[3]].top)
        end)
    end
    for _, thing in ipairs(SMALL_THINGS) do
        local rows = select(2, thing[2]:gsub("%S+", ""))
        local glow = ({ caps = "#3fd6c0", crystal = "#a27bff" })[thing[1]]
        local detail = glow and { properties = files.properties({ glow = glow }) }
        add(thing[1], Pixels.new(16, 16):stamp(thing[2], PALETTE, 3, 16 - rows), detail)
    end
    add("plank", plank(false), { properties = files.properties({ one_way = true }) })
    add("plank end", plank(true), { properties = files.properties({ one_way = true }) })
    add("thorns", thorns(), { type = "thorns" })
    add_animated("waves", 6, 120, water, "water")
    add("water", water(), { type = "water" })

    for _, kind in ipairs({ "earth", "cave", "ruin" }) do
        for variant = 0, 1 do
            add(kind .. " wall " .. variant, terrain.paint_wall(kind, variant))
            for mask = 0, 255 do
                if terrain.simplify(mask) == mask then
                    local name = ("%s %d %d"):format(kind, mask, variant)
                    add(name, terrain.paint(kind, mask, variant))
                end
            end
        end
    end

    local sheet = Pixels.join(pictures, COLUMNS)
    sheet:save("tiles.png")
    ids.count = COLUMNS * sheet.height // 16
    files.save_json("tiles.tsj", {
        type = "tileset", version = "1.8", name = "tiles", tiles = details,
        image = "tiles.png", imagewidth = sheet.width, imageheight = sheet.height,
        tilewidth = 16, tileheight = 16, columns = COLUMNS, tilecount = ids.count,
    })
    return ids
end
