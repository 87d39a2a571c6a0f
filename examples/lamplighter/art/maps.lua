-- Turns the sketches into Tiled maps: fits the ground's tiles together, scatters plants, and places
-- the objects.
local natiny = require("natiny")
local files = require("files")
local sketches = require("sketches")
local terrain = require("terrain")

local FLIP_X, FLIP_Y = 1 << 31, 1 << 30
local PROPS = { T = "tree", t = "bush", U = "toadstool", I = "pillar", P = "pine", ["?"] = "sign" }
local POINTS = { ["@"] = "start", ["*"] = "firefly", L = "lamp", B = "beacon", m = "mushroom" }
local TRACKS = { b = { "beetle", 1, 0 }, ["-"] = { "raft", 1, 0 }, v = { "bat", 0, 1 } }

---Joins a sketch's parts side by side. Returns a reader of its letters, and its size.
local function read_parts(parts)
    local rows = {}
    for _, part in ipairs(parts) do
        local y = 0
        for row in part:gmatch("%S+") do
            y = y + 1
            rows[y] = (rows[y] or "") .. row
            assert(#rows[y] == #rows[1], "this row is not as long as the first: " .. row)
        end
    end
    local function at(x, y)
        x, y = math.max(1, math.min(x + 1, #rows[1])), math.max(1, math.min(y + 1, #rows))
        return rows[y]:sub(x, x)
    end
    return at, #rows[1], #rows
end

---Returns what each tile layer has in a cell: a tile's name, and perhaps a flip.
local function choose_tiles(sketch, at, chance)
    local layers = {}

    function layers.walls(x, y)
        local beside = (at(x - 1, y) .. at(x + 1, y) .. at(x, y - 1)):find(":")
        local under_plank = at(x, y) == "=" and at(x, y + 1) == ":"
        local near = at(x, y) == ":" or under_plank or beside and not at(x, y):find("[.#]")
        return near and ("%s wall %d"):format(sketch.ground, (x + y) % 2)
    end

    function layers.ground(x, y)
        if at(x, y) == "=" then
            local left, right = at(x - 1, y):find("[=#]"), at(x + 1, y):find("[=#]")
            return left and right and "plank" or "plank end", left and not right and FLIP_X
        end
        local mask = 0
        for i, step in ipairs(terrain.AROUND) do
            mask = mask | (at(x + step[1], y + step[2]) == "#" and 1 << (i - 1) or 0)
        end
        local name = ("%s %d %d"):format(sketch.ground, terrain.simplify(mask), (x + y) % 2)
        return at(x, y) == "#" and name
    end

    function layers.plants(x, y)
        local list = at(x, y + 1) == "#" and sketch.standing
            or at(x, y - 1) == "#" and sketch.hanging
        local name = at(x, y):find("[.:b]") and list and list[natiny.random.integer(chance, 1, 10)]
        return name, natiny.random.chance(chance) and FLIP_X
    end

    function layers.hazards(x, y)
        if at(x, y) == "~" then
            return at(x, y - 1) == "~" and "water" or "waves"
        end
        return at(x, y) == "^" and "thorns", at(x, y + 1) ~= "#" and FLIP_Y
    end

    return layers
end

---Returns the object that a letter stands for, if any. A run of one letter is a track.
local function make_object(at, x, y, props, first_prop)
    local letter = at(x, y)
    local prop, track = props[PROPS[letter]], TRACKS[letter]
    if prop then
        return {
            gid = first_prop + prop.id | (x % 2 == 0 and 0 or FLIP_X),
            x = 16 * x + 8 - prop.imagewidth // 2, y = 16 * y + 16,
            width = prop.imagewidth, height = prop.imageheight,
        }
    elseif POINTS[letter] then
        return { type = POINTS[letter], point = true, x = 16 * x + 8, y = 16 * y + 16 }
    elseif track and at(x - track[2], y - track[3]) ~= letter then
        local length = 1
        while at(x + length * track[2], y + length * track[3]) == letter do
            length = length + 1
        end
        local columns, rows = math.max(1, length * track[2]), math.max(1, length * track[3])
        return { type = track[1], x = 16 * x, y = 16 * y, width = 16 * columns, height = 16 * rows }
    end
end

local function place_objects(sketch, at, map, props)
    local scenery, things, signs = {}, {}, 0
    for x = 0, map.width - 1 do
        for y = 0, map.height - 1 do
            local object = make_object(at, x, y, props, map.tilesets[2].firstgid)
            if object then
                object.id, object.visible = #scenery + #things + 1, true
                table.insert(object.gid and scenery or things, object)
            end
            if object and at(x, y) == "?" then
                signs = signs + 1
                object.properties = files.properties({ text = sketch.signs[signs] })
            end
        end
    end
    map.nextobjectid = #scenery + #things + 1
    return scenery, things
end

local function build(sketch, ids, props)
    local at, width, height = read_parts(sketch.parts)
    local map = {
        type = "map", version = "1.8", orientation = "orthogonal", renderorder = "right-down",
        width = width, height = height, tilewidth = 16, tileheight = 16, layers = {},
        parallaxoriginx = 192, parallaxoriginy = 16 * height - 108,
        properties = files.properties(sketch.properties),
        tilesets = {
            { firstgid = 1, source = "tiles.tsj" },
            { firstgid = ids.count + 1, source = "props.tsj" },
        },
    }

    local function add(list, kind, name, layer)
        map.nextlayerid = (map.nextlayerid or 1) + 1
        layer.id, layer.type, layer.name = map.nextlayerid - 1, kind, name
        layer.visible, layer.opacity = true, 1
        table.insert(list, layer)
        return layer.layers
    end

    local choosers = choose_tiles(sketch, at, natiny.random.create(1))
    local function add_tiles(list, name, properties)
        local data = {}
        for i = 0, width * height - 1 do
            local tile, flip = choosers[name](i % width, i // width)
            data[i + 1] = tile and ids[tile] + 1 | (flip or 0) or 0
        end
        local layer = { width = width, height = height, data = data, properties = properties }
        add(list, "tilelayer", name, layer)
    end

    local far = add(map.layers, "group", "far", { layers = {} })
    for i, backdrop in ipairs(sketch.backdrops) do
        add(far, "imagelayer", backdrop[1] .. " " .. i, {
            image = backdrop[1] .. ".png", tintcolor = backdrop[2], repeatx = true,
            parallaxx = backdrop[3], parallaxy = backdrop[3] / 2,
            offsetx = 170 * i, offsety = 16 * height - 264 + (backdrop[4] or 0),
        })
    end
    local scenery, things = place_objects(sketch, at, map, props)
    local behind = add(map.layers, "group", "behind", { layers = {} })
    add_tiles(behind, "walls")
    add(behind, "objectgroup", "scenery", { objects = scenery })
    add_tiles(behind, "plants")
    add(map.layers, "objectgroup", "things", { objects = things })
    local front = add(map.layers, "group", "front", { layers = {} })
    add_tiles(front, "hazards")
    add_tiles(front, "ground", files.properties({ solid = true }))
    return map
end

return function(ids, props)
    for name, sketch in pairs(sketches) do
        files.save_json(name .. ".tmj", build(sketch, ids, props))
    end
end
