-- Tile maps. The sample maps and tilesets went through Tiled 1.8.2's exporter, and the pictures
-- named "rasterized" are what its `tmxrasterizer --no-smoothing` makes of them, on black.

local here = arg[0]:match("^(.*)/")
package.path = package.path .. ";" .. here .. "/?.lua"

local natiny = require("natiny")
local support = require("support")

local tilemap, render, slide = natiny.tilemap, natiny.render, natiny.slide
local test, equal, BLACK = support.test, support.equal, support.BLACK

assert(natiny.resource.mount(here .. "/../sprites/samples"))
assert(natiny.resource.mount(support.scratch()))

local function read(path)
    return natiny.resource.get_data(natiny.resource.load(path))
end

local function load(name)
    local extension = name:find("xml") and ".tmx" or ".tmj"
    return tilemap.load(natiny.resource.load("maps/" .. name .. extension))
end

---Returns a resource of a file beside the samples, in which one text is replaced by another.
local function edit(path, old, new, name)
    local text = read(path)
    local first, last = assert(text:find(old, 1, true))
    name = name or path:gsub("[^/]*$", "edited.json", 1)
    support.write(name, text:sub(1, first - 1) .. new .. text:sub(last + 1))
    return natiny.resource.load(name)
end

local function draw(map, layer, x, y)
    return support.draw(96, 80, function()
        render.translate(x or 0, y or 0)
        render.tilemap(map, layer)
    end)
end

local function picture_of(path)
    return support.take(natiny.image.load(natiny.resource.load(path)))
end

local reference = picture_of("rasterized.png")

local function expect_reference(picture, dx, dy)
    picture:expect(function(x, y)
        return { reference:at(math.floor(x) + (dx or 0), math.floor(y) + (dy or 0)) }
    end, 2)
end

test("a map looks as Tiled draws it, in every encoding, in one call", function()
    for _, name in ipairs({ "csv", "base64", "zlib", "gzip", "zstd", "xml" }) do
        local map = load(name)
        local picture, calls = draw(map)
        expect_reference(picture)
        equal(calls, 1)
        tilemap.destroy(map)
    end
    local text = "\xef\xbb\xbf" .. read("maps/csv.tmj"):gsub("\n", "\r\n")
    support.write("maps/Für Windows.TMJ", text)
    expect_reference((draw(tilemap.load(natiny.resource.load("maps/Für Windows.TMJ")))))
end)

test("the render order and the objects' alignment are obeyed", function()
    edit("sets/props.tsj", "{", '{"objectalignment":"bottomright",', "sets/props.tsj")
    local map = tilemap.load(edit("maps/zlib.tmj", "right-down", "left-up"))
    assert(os.remove(support.scratch() .. "/sets/props.tsj"))
    local wanted = picture_of("rasterized-left-up.png")
    draw(map):expect(function(x, y)
        return { wanted:at(math.floor(x), math.floor(y)) }
    end, 2)
end)

test("an infinite map's chunks are in their places", function()
    local finite, infinite = load("csv"), load("infinite")
    equal(table.concat({ tilemap.get_bounds(infinite) }, " "), "-128.0 -256.0 256.0 256.0")
    for _, layer in ipairs({ "ground", "things" }) do
        assert(draw(finite, layer).data == draw(infinite, layer, 40, 160).data)
    end
end)

test("culling leaves out nothing that reaches into the view", function()
    local map = load("csv")
    for top = 0, 75, 5 do
        for left = 0, 90, 9 do
            local picture = support.draw(5, 5, function()
                render.translate(-left, -top)
                render.tilemap(map)
            end)
            expect_reference(picture, left, top)
        end
    end
    equal(select(2, draw(map, nil, 500, 0)), 0)
end)

test("no neighbour in the tileset shows, and no crack, at any zoom", function()
    local map = load("csv")
    for row = 0, 9 do
        for column = 0, 11 do
            tilemap.set_tile(map, "ground", column, row, 6, (row + column) % 8)
        end
    end
    for filter = 0, 1 do
        tilemap.set_filter(map, filter)
        for _, zoom in ipairs({ 0.77, 1, 2.2, 3.33 }) do
            local picture = support.draw(40, 40, function()
                render.scale(zoom)
                render.translate(-3.37, -7.61)
                render.tilemap(map, "ground")
            end)
            for index = 3, #picture.data, 4 do
                equal(picture.data:byte(index), 195) -- All of that tile has this blue.
            end
        end
    end
end)

test("an animated tile follows its durations", function()
    local map = load("csv")
    local function show(tile)
        return support.draw(8, 8, function()
            render.tile(map, tile, 0, 0)
        end).data
    end
    local first = show(5)
    for step = 1, 12 do
        tilemap.update(map, 0.05)
        local within = step % 10
        assert(show(5) == (within < 2 and first or within < 8 and show(6) or show(1)))
    end
    assert(first ~= show(6) and first ~= show(1))
end)

test("a picture repeats, and parallax is measured from the middle of the view", function()
    local more = '"repeatx":true,"parallaxx":0.5,"offsety":20,"name":"back"'
    local map = tilemap.load(edit("maps/zlib.tmj", '"name":"back"', more))
    local back = picture_of("maps/back.png")
    draw(map, "back", -1000, 0):expect(function(x, y)
        x, y = math.floor(x) + 1000 - (1000 + 48) // 2, math.floor(y) - 20
        return y >= 0 and y < 5 and { back:at(x % 7, y) } or BLACK
    end)
end)

test("layers, cells and properties can be read and changed", function()
    local map = load("zlib")
    equal(tilemap.get_layer_count(map), 8)
    equal(tilemap.get_layer_name(map, 3), "faint")
    equal(tilemap.get_layer_name(map, 8), "")
    equal(natiny.color(tilemap.get_background(map)), natiny.color.parse("#336699"))
    equal(tilemap.get_property(map, "title"), "Sample")
    equal(tilemap.get_property(map, "gravity"), 9.5)
    equal(tilemap.get_layer_property(map, "ground", "solid"), true)
    equal(tilemap.get_property(map, "solid"), nil)
    equal(tilemap.get_tile_property(map, 9, "weight"), 5)
    equal(tilemap.get_tile_type(map, 2), "ledge")
    equal(table.concat({ tilemap.find_cell(map, "ground", -0.5, 16) }, " "), "-1 2")
    equal(table.concat({ tilemap.get_tile(map, "ground", 5, 1) }, " "), "8 5")
    equal(tilemap.get_tile(map, "ground", -1, 99), 0)

    assert(tilemap.set_tile(map, "ground", 5, 1, 0))
    draw(map):check(44, 12, BLACK)
    tilemap.set_layer_visible(map, "group", false)
    draw(map, "faint"):expect(BLACK)
    support.logs("outside", tilemap.set_tile, map, "ground", 12, 0, 1)
    support.logs("no tile 10", tilemap.set_tile, map, "ground", 0, 0, 10)
    support.logs("not a tile layer", tilemap.get_tile, map, "marks", 0, 0)
    support.logs('no layer "Ground"; it has "back", "ground"', draw, map, "Ground")
end)

test("objects come with their templates' and tiles' properties", function()
    local map = load("zlib")
    local objects = {}
    for _, object in ipairs(tilemap.get_objects(map)) do
        objects[object.id] = object
    end
    equal(#objects, 10)
    equal(#tilemap.get_objects(map, "marks"), 5)

    local crate, door = objects[4], objects[5]
    equal(table.concat({ crate.name, crate.type, crate.layer }, " "), "crate crate objects")
    equal(crate.tile, 9)
    equal(table.concat({ crate.x, crate.y, crate.w, crate.h }, " "), "82.0 5.0 6.0 14.0")
    for name, value in pairs({ weight = 9, loot = "gold", wood = "oak" }) do
        equal(crate.properties[name], value)
        equal(tilemap.get_object_property(map, 4, name), value)
    end
    local wanted = { to = "maps/zlib.tmj", glow = "#ff800080", speed = 2.0, key = 4, open = false }
    for name, value in pairs(wanted) do
        equal(door.properties[name], value)
    end
    equal(table.concat(objects[6].points, " "), "0.0 0.0 5.0 -3.0 2.5 8.0")
    equal(objects[2].flip, render.FLIP_X)
    equal(objects[9].text, "Grüße")
    for id, shape in pairs({ [4] = "TILE", [5] = "RECTANGLE", [7] = "POINT", [8] = "ELLIPSE" }) do
        equal(objects[id].shape, tilemap[shape])
    end

    tilemap.set_object_visible(map, 4, false)
    draw(map):check(84, 10, BLACK)
end)

local function describe(value)
    local parts = {}
    for key, item in pairs(value) do
        local text = type(item) == "table" and describe(item) or ("%q"):format(item)
        table.insert(parts, key .. "=" .. text)
    end
    table.sort(parts)
    return "{" .. table.concat(parts, " ") .. "}"
end

test("XML gives what JSON does, and either can refer to the other", function()
    equal(describe(tilemap.get_objects(load("xml"))), describe(tilemap.get_objects(load("csv"))))
    assert(draw(load("infinite"), nil, 40, 160).data == draw(load("xml-chunks"), nil, 40, 160).data)
    expect_reference((draw(tilemap.load(edit("maps/zlib.tmj", "grid.tsj", "grid.tsx")))))

    local map = tilemap.load(edit("maps/xml.tmx", "<properties>", [[<properties><!-- <a> -->
        <property name='note'>"R&amp;D"&#x20AC;&#10;\</property>
        <property name="stats" type="class" propertytype="Stats"><properties>
            <property name="hp" type="int" value="-3"/></properties></property>]]))
    equal(tilemap.get_property(map, "note"), '"R&D"€\n\\')
    equal(tilemap.get_property(map, "stats.hp"), -3)
    equal(tilemap.get_tile_property(map, 2, "one_way"), true)
    support.raises('"width" is not', tilemap.load, edit("maps/xml.tmx", ' width="1', ' width="x'))
end)

test("a template's tile is in its own tileset, among several of that name", function()
    local tileset = '{"tilewidth":8,"tileheight":8,"image":"../sets/grid.png",'
        .. '"imagewidth":16,"imageheight":8}'
    support.write("caves/set.tsj", tileset)
    support.write("hills/set.tsj", tileset)
    support.write("templates/rock.tj",
        '{"object":{"gid":2},"tileset":{"firstgid":1,"source":"../hills/set.tsj"}}')
    support.write("twins.tmx", [[
<map width="3" height="1" tilewidth="8" tileheight="8">
 <tileset firstgid="1" source="caves/set.tsj"/>
 <tileset firstgid="3" source="hills/set.tsj"/>
 <layer name="old" width="3" height="1"><data><tile gid="2"/><tile/><tile gid="3"/></data></layer>
 <objectgroup>
  <object id="1" template="templates/rock.tj"/><object id="2" template="templates/rock.tj"/>
 </objectgroup>
</map>]])
    local map = tilemap.load(natiny.resource.load("twins.tmx"))
    local objects = tilemap.get_objects(map)
    equal(objects[1].tile, 4)
    equal(objects[2].tile, 4)
    for column, tile in ipairs({ 2, 0, 3 }) do
        equal(tilemap.get_tile(map, "old", column - 1, 0), tile)
    end
end)

test("classes are read as Tiled 1.9 and later write them", function()
    local class = '"type":"class","propertytype":"Stats","value":{"hp":3,"jump":{"high":true}}'
    local map = tilemap.load(edit("maps/zlib.tmj", '"type":"float","value":9.5', class))
    equal(tilemap.get_property(map, "gravity.hp"), 3)
    equal(tilemap.get_property(map, "gravity.jump.high"), true)
    map = tilemap.load(edit("maps/zlib.tmj", '"type":"exit"', '"class":"gate"'))
    equal(tilemap.get_objects(map, "marks")[1].type, "gate")
end)

test("what cannot be used is named", function()
    for _, case in ipairs({
        { '"orthogonal"', '"isometric"', 'orientation "isometric" is not supported' },
        { '"orthogonal"', '"hexagonal"', 'orientation "hexagonal"' },
        { '"zlib"', '"lz4"', 'layer "ground": the compression "lz4"' },
        { '"name":"things"', '"name":"things","mode":"screen"', 'blend mode "screen"' },
        { "{", "\xff\xfe", "UTF-16 is not supported" },
        { '"properties":[', '"properties":{"a":1},"x":[', "Tiled 1.1 and earlier" },
        { "grid.tsj", "Grid.tsj", "Grid.tsj" },
        { "back.png", "zlib.tmj", 'cannot use "maps/zlib.tmj"' },
        { '"height":10,"id":2', '"height":11,"id":2', "not that of 132 cells" },
        { '"height":10,"id":2', '"height":9999999,"id":2', "more than 33554432 cells" },
        { "{", '{"type":"world",', "worlds are not supported" },
        { '"source":"', '"source":":/', "built-in tileset" },
        { '"layers"', '"sheets"', "not a Tiled map" },
        { '"id":2,', '"id":2\n\n', "line 3 is not valid JSON" },
    }) do
        support.raises(case[3], tilemap.load, edit("maps/zlib.tmj", case[1], case[2]))
    end
    for _, case in ipairs({
        { "{", "<a>\n</b>", 'edited.json": line 2 is not valid XML' },
        { "{", "<tileset tilewidth='8'><image><data/></image></tileset>", "embedded pictures" },
        { "{", '{"tileproperties":{},', "tiles in the form of Tiled 1.1" },
        { "{", '{"tilerendersize":"grid",', 'tile render size "grid"' },
        { "{", '{"fillmode":"preserve-aspect-fit",', 'fill mode "preserve-aspect-fit"' },
        { '"imagewidth":40', '"imagewidth":50', "smaller than its tileset says" },
    }) do
        edit("sets/grid.tsj", case[1], case[2])
        support.raises(case[3], tilemap.load, edit("maps/zlib.tmj", "grid.tsj", "edited.json"))
    end
end)

test("a reload keeps what the game chose, and a failed one keeps everything", function()
    local map = load("zlib")
    tilemap.set_layer_visible(map, "ground", false)
    assert(tilemap.reload(map, edit("maps/zlib.tmj", "Sample", "Second")))
    support.raises("not valid JSON", tilemap.reload, map, natiny.resource.from_data("{"))
    equal(tilemap.get_property(map, "title"), "Second")
    draw(map, "ground"):expect(BLACK)
    tilemap.destroy(map)
    support.logs("was destroyed", draw, map)
end)

test("tiles stop a box by their properties and their flipped shapes", function()
    local map = load("zlib")
    local function fall(tile, flip, x, drop)
        tilemap.set_tile(map, "ground", 10, 6, tile, flip)
        local _, y = slide.move({ x = x or 80, y = 0, w = 1, h = 2, drop = drop }, 0, 70, map)
        return math.tointeger(y + 2)
    end
    equal(fall(1, 0), 48)
    equal(fall(3, 0), 72)
    equal(fall(4, 0), 53)
    equal(fall(4, 0, 82), 72)
    equal(fall(4, render.FLIP_X, 86), 53)
    equal(fall(4, render.FLIP_Y), 48)
    equal(fall(4, render.FLIP_DIAGONAL | render.FLIP_Y, 85), 54)
    equal(fall(2, 0, 80, true), 72)
    equal(fall(2, 0), 48)
    equal(select(2, slide.move({ x = 80, y = 70, w = 1, h = 2 }, 0, -50, map)), 20.0)

    tilemap.set_layer_solid(map, "objects")
    equal(fall(0, 0, 84), 5)
    tilemap.set_object_visible(map, 4, false)
    equal(fall(0, 0, 84), 72)
    tilemap.set_layer_solid(map, "group")
    equal(fall(0, 0, 84), 24)
    assert(slide.overlaps({ x = 84, y = 23, w = 1, h = 2 }, map))
end)

test("a collision shape that cannot be used is named", function()
    support.write("main.lua", [[
        local natiny = require("natiny")
        natiny.backend.init()
        natiny.tilemap.set_layer_solid(natiny.tilemap.load(natiny.resource.load(arg[1])), "marks")
    ]])
    local words = { arg[-2], "--headless", "main.lua", here .. "/../sprites/samples/maps/csv.tmj" }
    for i, word in ipairs(words) do
        words[i] = support.quote(word)
    end
    local _, _, messages = support.run("NATINY_BACKEND=none " .. table.concat(words, " "))
    support.contains(messages, 'the solid layer "marks" has a polygon')
end)

support.finish()
