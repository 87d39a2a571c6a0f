-- Builds the viewer's own model. It needs no window:
--
--     natiny examples/viewer/lighthouse examples/viewer/lighthouse.glb

local natiny = require("natiny")
natiny.resource.mount((arg[0]:gsub("main%.lua$", "../../common")))
local Glb, Shape = require("glb"), require("shape")
local jitter, ramp, shade = Shape.jitter, Shape.ramp, Shape.shade

local output = assert(arg[1], "name the file to write")
math.randomseed(7)

local RADIUS, SEA, CLIFF = 3, 0.62, 1.45 -- Of the whole piece, and two heights in it.
local WHITE, RED, IRON = { 0.96, 0.94, 0.9 }, { 0.84, 0.24, 0.2 }, { 0.2, 0.23, 0.29 }
local GRASS, ROCK, SAND = { 0.48, 0.68, 0.3 }, { 0.55, 0.53, 0.54 }, { 0.93, 0.83, 0.6 }
local WOOD, GLOW, PINE = { 0.62, 0.44, 0.28 }, { 1, 0.87, 0.42 }, { 0.18, 0.47, 0.33 }
local TOWER, COTTAGE = { -0.1, CLIFF, -0.55 }, { -0.9, CLIFF, 0.12 }
local PINES = { -- x, z and size.
    { 0.8, -0.85, 1 }, { 0.4, -1.4, 0.8 }, { -1.1, -0.95, 1.1 }, { -1.5, -0.55, 0.75 },
}

local glb = Glb.new()
local paint = glb:add_material("paint", {})
local cloth = glb:add_material("cloth", {}, { doubleSided = true })

---@param name string
---@param mesh integer
---@param position Point?
---@param degrees number? About the Y axis.
---@param size number?
---@return integer
local function place(name, mesh, position, degrees, size)
    local half = degrees and math.rad(degrees) / 2
    return glb:add("nodes", {
        name = name,
        mesh = mesh,
        translation = position,
        rotation = half and { 0, math.sin(half), 0, math.cos(half) },
        scale = size and { size, size, size },
    })
end

---Fills a disc with even triangles. `lift` moves each point, and `add` takes each face.
---@param rings integer
---@param lift fun(point: Point, on_rim: boolean)
---@param add fun(a: Point, b: Point, c: Point)
local function disc(rings, lift, add)
    local points = {}
    for ring = 0, rings do
        points[ring] = {}
        for i = 0, math.max(6 * ring - 1, 0) do
            points[ring][i] = Shape.around(RADIUS * ring / rings, 0, i / math.max(6 * ring, 1))
            lift(points[ring][i], ring == rings)
        end
    end
    for ring = 1, rings do
        local outer, inner, inner_count = points[ring], points[ring - 1], math.max(6 * ring - 6, 1)
        for i = 0, 6 * ring - 1 do
            local below, after = i - i // ring, outer[(i + 1) % (6 * ring)]
            add(inner[below % inner_count], outer[i], after)
            if (i + 1) % ring ~= 0 then
                add(inner[below % inner_count], after, inner[(below + 1) % inner_count])
            end
        end
    end
end

---A flat top on cliffs, and a beach at their foot.
---@return number
local function ground_height(x, z)
    local angle = math.atan(z + 0.4, x + 0.3)
    local away = math.sqrt((x + 0.3) ^ 2 + (z + 0.4) ^ 2) * (1 + 0.07 * math.sin(angle * 3 + 1))
    local beach = ramp(1.7, 0.3, math.sqrt((x - 0.55) ^ 2 + (z - 0.95) ^ 2))
    local foot = 0.24 + 0.55 * math.max(beach, 0.6 * ramp(2.5, 1.7, away))
    return foot + (CLIFF - foot) * ramp(1.9, 1.35, away)
end

---Darkens the grass around what stands on it.
---@return number
local function shelter(x, z)
    local function near(px, pz, reach)
        return 1 - 0.3 * ramp(reach * 1.6, reach * 0.6, math.sqrt((x - px) ^ 2 + (z - pz) ^ 2))
    end
    local light = near(TOWER[1], TOWER[3], 0.6) * near(COTTAGE[1], COTTAGE[3], 0.5)
    for _, pine in ipairs(PINES) do
        light = light * near(pine[1], pine[2], 0.25 * pine[3])
    end
    return light
end

local function add_island()
    local land = Shape.new()
    disc(15, function(point, on_rim)
        local roughness = on_rim and 0 or 0.055
        point[1], point[3] = point[1] + jitter(roughness), point[3] + jitter(roughness)
        point[2] = on_rim and 0.24 or ground_height(point[1], point[3])
    end, function(a, b, c)
        local low, high = math.min(a[2], b[2], c[2]), math.max(a[2], b[2], c[2])
        local color = low > CLIFF - 0.16 and GRASS or high - low > 0.15 and ROCK or SAND
        local tone = 1 + jitter(color == ROCK and 0.08 or 0.025)
        land:face(function(point)
            local depth = 0.72 + 0.28 * ramp(0.25, SEA + 0.05, point[2])
            return shade(color, tone * depth * shelter(point[1], point[3]))
        end, a, b, c)
    end)
    place("island", glb:add_mesh(land, paint))

    local plinth = Shape.new()
    plinth:lathe(shade(WOOD, 0.6), 60, { 0, 0, 3.16, 0, 3.16, 0.19, 3.1, 0.25, 2.98, 0.25 })
    place("plinth", glb:add_mesh(plinth, paint))

    local boulder = Shape.new()
    boulder:prism(ROCK, 5, { 0.8, -1.5, 1, 0.1, 0.7, 0.8, 0, 1.05 })
    local mesh = glb:add_mesh(boulder, paint)
    for _, at in ipairs({ { 1.95, -0.9, 0.28 }, { 2.25, -0.5, 0.15 }, { 1.7, -1.4, 0.17 },
        { -1.65, 1.45, 0.24 }, { -1.25, 1.75, 0.14 }, { -0.6, -2.45, 0.2 } }) do
        place("boulder", mesh, { at[1], SEA - 0.06, at[2] }, jitter(180), at[3])
    end
end

local function add_sea()
    local water, color = Shape.new(), { 0.16, 0.62, 0.78 }
    disc(10, function(point, on_rim)
        point[2] = SEA + jitter(on_rim and 0 or 0.028)
    end, function(a, b, c)
        if math.min(ground_height(a[1], a[3]), ground_height(c[1], c[3])) < CLIFF - 0.1 then
            water:face(shade(color, 1 + jitter(0.04)), a, b, c)
        end
    end)
    for i = 1, 60 do
        local a, b = Shape.around(RADIUS, 0.24, i / 60), Shape.around(RADIUS, 0.24, (i + 1) / 60)
        water:face(shade(color, 0.85), a, b, { b[1], SEA, b[3] }, { a[1], SEA, a[3] })
    end
    local pbr = { baseColorFactor = { 1, 1, 1, 0.74 }, roughnessFactor = 0.15 }
    local material = glb:add_material("water", pbr, { alphaMode = "BLEND" })
    place("sea", glb:add_mesh(water, material))
end

---Returns a texture of bricks in red and white bands.
---@return integer
local function add_brickwork()
    local image = natiny.image.create(256, 256)
    for y = 0, 255 do
        for x = 0, 255 do
            local row, along = y // 8, (x + y // 8 % 2 * 8) % 256
            local joint = y % 8 == 7 or along % 16 == 0
            local tone = joint and 0.88 or 1 - (row * 7 + along // 16 * (row + 3)) % 5 * 0.012
            local color = shade((row + 2) // 7 % 2 == 1 and RED or WHITE, tone)
            natiny.image.set_pixel(image, x, y, color[1], color[2], color[3], 1)
        end
    end
    local path = os.tmpname()
    natiny.image.save(image, path)
    local view = glb:add_view(assert(natiny.resource.get_data(natiny.resource.load(path))))
    os.remove(path)
    return glb:add("textures", {
        source = glb:add("images", { bufferView = view, mimeType = "image/png" }),
    })
end

local function add_lighthouse()
    local wall = Shape.new(2.3)
    wall:lathe({ 1, 1, 1 }, 32, { 0.5, 0, 0.31, 2.3 })
    local brick = glb:add_material("brick", { baseColorTexture = { index = add_brickwork() } })
    place("tower", glb:add_mesh(wall, brick), TOWER)

    local trim = Shape.new()
    trim:lathe(shade(ROCK, 1.15), 24, { 0.58, -0.05, 0.57, 0.13, 0.48, 0.17 })
    trim:lathe(WHITE, 24, { 0.31, 2.18, 0.48, 2.32 })
    trim:lathe(IRON, 24, { 0.48, 2.32, 0.53, 2.32, 0.53, 2.37, 0.29, 2.37, 0.29, 2.47, 0, 2.47 })
    trim:lathe(IRON, 24, { 0.5, 2.58, 0.52, 2.58, 0.52, 2.6, 0.5, 2.6, 0.5, 2.58 })
    trim:lathe(RED, 24, { 0, 2.84, 0.38, 2.84, 0.38, 2.88, 0.2, 3.05, 0.04, 3.15 })
    trim:lathe(IRON, 8, { 0.02, 3.14, 0.055, 3.2, 0.015, 3.26, 0, 3.45 })
    place("gallery", glb:add_mesh(trim, paint), TOWER)

    local post = Shape.new()
    post:box(IRON, { 0, 2.37, 0.51 }, { 0.018, 0.22, 0.018 })
    post:box(IRON, { 0.1, 2.47, 0.255 }, { 0.016, 0.37, 0.016 })
    local posts = glb:add_mesh(post, paint)
    for i = 1, 12 do
        place("post", posts, TOWER, i * 30)
    end

    local openings = Shape.new()
    openings:box(WHITE, { 0, 0.1, 0.47 }, { 0.3, 0.44, 0.14 })
    openings:box(shade(WOOD, 0.7), { 0, 0.12, 0.48 }, { 0.21, 0.37, 0.14 })
    openings:box(ROCK, { 0, 0, 0.6 }, { 0.36, 0.1, 0.2 })
    for _, y in ipairs({ 1, 1.62 }) do
        openings:box(WHITE, { 0, y, 0.46 - y * 0.083 }, { 0.15, 0.22, 0.1 })
        openings:box(IRON, { 0, y + 0.03, 0.465 - y * 0.083 }, { 0.095, 0.16, 0.1 })
    end
    place("openings", glb:add_mesh(openings, paint), TOWER, 25)

    local lamp, panes = Shape.new(), Shape.new()
    lamp:lathe(GLOW, 12, { 0.07, 2.47, 0.16, 2.58, 0.16, 2.7, 0.07, 2.84 })
    panes:lathe(GLOW, 12, { 0.265, 2.47, 0.265, 2.84 })
    local light = glb:add_material("lamp", {}, { emissiveFactor = GLOW })
    local clear = { baseColorFactor = { 1, 1, 1, 0.3 } }
    local glass = glb:add_material("glass", clear, { alphaMode = "BLEND" })
    place("lamp", glb:add_mesh(lamp, light), TOWER)
    place("panes", glb:add_mesh(panes, glass), TOWER)
end

local function add_cottage()
    local house = Shape.new()
    house:box(shade(ROCK, 1.1), { 0, -0.1, 0 }, { 0.84, 0.17, 0.6 })
    house:box(WHITE, { 0, 0, 0 }, { 0.8, 0.44, 0.56 })
    house:box(shade(ROCK, 1.1), { -0.22, 0.5, -0.08 }, { 0.12, 0.38, 0.12 })
    house:box({ 0.2, 0.42, 0.58 }, { 0, 0.05, 0.28 }, { 0.15, 0.28, 0.02 })
    for side = -1, 1, 2 do
        local x, z = 0.47 * side, 0.36 * side
        local gable = 0.4 * side
        house:face(WHITE, { gable, 0.44, 0.28 * side }, { gable, 0.44, -0.28 * side },
            { gable, 0.72, 0 })
        house:face(RED, { -x, 0.39, z }, { x, 0.39, z }, { x, 0.75, 0 }, { -x, 0.75, 0 })
        house:face(WOOD, { x, 0.39, z }, { -x, 0.39, z }, { -x, 0.74, 0 }, { x, 0.74, 0 })
        house:box(GLOW, { 0.24 * side, 0.18, 0 }, { 0.13, 0.13, 0.58 })
    end
    house:box(GLOW, { 0, 0.2, 0 }, { 0.82, 0.15, 0.15 })
    place("cottage", glb:add_mesh(house, paint), COTTAGE, 12)
end

local function add_pines()
    local pine = Shape.new()
    pine:prism(shade(WOOD, 0.7), 5, { 0.05, -0.2, 0.04, 0.25 })
    for tier = 0, 2 do
        local y = 0.17 + tier * 0.22
        local outline = { 0, y + 0.03, 0.3 - tier * 0.065, y, 0, y + 0.42 }
        pine:prism(shade(PINE, 1 + tier * 0.1), 7, outline)
    end
    local mesh = glb:add_mesh(pine, paint)
    for _, at in ipairs(PINES) do
        place("pine", mesh, { at[1], ground_height(at[1], at[2]), at[2] }, jitter(180), at[3])
    end
end

---The stairs run down the cliff to a jetty, both along Z.
local function add_jetty()
    local timber = Shape.new()
    for i = 0, 7 do
        local base = { 0, CLIFF - 0.3 - i * 0.082, 1.5 + i * 0.085 }
        timber:box(shade(WOOD, 1.1 + jitter(0.05)), base, { 0.3, 0.33, 0.2 })
    end
    for i = 0, 9 do
        local base = { jitter(0.012), SEA + 0.17, 2.25 + i * 0.1 }
        timber:box(shade(WOOD, 1.1 + jitter(0.1)), base, { 0.38, 0.03, 0.085 })
    end
    for i = 0, 3 do
        local base = { i % 2 * 0.4 - 0.2, 0.24, 2.7 + i // 2 * 0.43 }
        timber:box(shade(WOOD, 0.75), base, { 0.05, 0.68, 0.05 })
    end
    for i = 0, 3 do
        local base = { jitter(0.03), CLIFF - 0.1, 0.8 + i * 0.15 }
        timber:box(shade(SAND, 0.9), base, { 0.2, 0.112, 0.11 })
    end
    place("jetty", glb:add_mesh(timber, paint), { TOWER[1], 0, TOWER[3] }, 25)
end

---@return integer node
local function add_boat()
    local hull, sails = Shape.new(), Shape.new()
    local bow, keel, heel = { 0.46, 0.16, 0 }, { 0.26, -0.06, 0 }, { -0.3, -0.06, 0 }
    local port, starboard = { 0.08, 0.12, -0.16 }, { 0.08, 0.12, 0.16 }
    local port_aft, starboard_aft = { -0.36, 0.12, -0.12 }, { -0.36, 0.12, 0.12 }
    hull:face(shade(WOOD, 1.25), bow, port, port_aft, starboard_aft, starboard)
    hull:face(RED, keel, bow, starboard, starboard_aft, heel)
    hull:face(RED, keel, heel, port_aft, port, bow)
    hull:face(RED, heel, starboard_aft, port_aft)
    hull:box(shade(WOOD, 0.7), { 0.08, 0.12, 0 }, { 0.022, 0.86, 0.022 })
    sails:face(WHITE, { 0.07, 0.22, 0 }, { 0.07, 0.94, 0 }, { -0.14, 0.5, 0.09 })
    sails:face(WHITE, { 0.07, 0.22, 0 }, { -0.14, 0.5, 0.09 }, { -0.36, 0.22, 0.05 })
    sails:face(WHITE, { 0.45, 0.19, 0 }, { 0.1, 0.86, 0 }, { 0.13, 0.22, 0.08 })
    sails:face(RED, { 0.08, 0.98, 0 }, { 0.08, 1.06, 0 }, { -0.1, 1.02, 0.03 })

    local primitives = { glb:primitive(hull, paint), glb:primitive(sails, cloth) }
    return place("boat", glb:add("meshes", { primitives = primitives }), { 2.25, SEA, 0.75 }, 18)
end

---@return integer node
local function add_gulls()
    local gulls = Shape.new()
    for i = 1, 3 do
        Shape.at(Shape.around(0.8 + 0.2 * i, 1.6 + 0.3 * i, i * 0.27), i * 97 + 90, function()
            gulls:ball(WHITE, { 0, 0, 0 }, { 0.022, 0.022, 0.08 }, 6)
            for side = -1, 1, 2 do
                local front, back = { 0.1 * side, 0.05, 0.04 }, { 0.1 * side, 0.05, -0.02 }
                gulls:face(WHITE, { 0, 0, 0.04 }, front, back, { 0, 0, -0.03 })
                gulls:face(ROCK, front, { 0.22 * side, 0.03, -0.04 }, back)
            end
        end)
    end
    return place("gulls", glb:add_mesh(gulls, cloth), TOWER)
end

---The boat rocks, and the gulls circle the tower.
local function add_breeze(boat, gulls)
    local rocking, circling = {}, {}
    for key = 0, 32 do
        local phase = key / 32 * 6 * math.pi
        local tilt = natiny.quat.from_euler(6 * math.sin(phase), 18, 3 * math.cos(phase))
        rocking[key + 1] = { tilt:unpack() }
        circling[key + 1] = { natiny.quat.from_euler(0, key / 32 * 360, 0):unpack() }
    end
    glb:add_animation("breeze", 10, 33, {
        { node = boat, path = "rotation", values = rocking },
        { node = gulls, path = "rotation", values = circling },
    })
end

add_island()
add_sea()
add_lighthouse()
add_cottage()
add_pines()
add_jetty()
add_breeze(add_boat(), add_gulls())
glb:save(output)
