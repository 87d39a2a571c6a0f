-- Sprite sheets. ImageMagick makes the GIF files, and says what each of their frames should show.

package.path = package.path .. ";" .. arg[0]:gsub("[^/]*$", "?.lua", 1)

local natiny = require("natiny")
local support = require("support")

local sheet, render = natiny.sheet, natiny.render
local test, equal, near = support.test, support.equal, support.near
local BLACK = support.BLACK

assert(natiny.resource.mount(support.scratch()))

---Each pixel tells where it is.
local function paint(x, y)
    return { 10 * x, 10 * y, 255, 255 }
end

local texture = support.texture(24, 16, paint)
support.write("art/.keep", "")
assert(natiny.image.save(support.image(24, 16, paint), support.scratch() .. "/art/my hero.png"))

local function draw(...)
    local arguments = table.pack(...)
    return support.draw(16, 16, function()
        render.frame(table.unpack(arguments))
    end)
end

---Returns the frames in the middle of each of `count` steps of time.
local function play(frames, name, step, count)
    local shown = {}
    for i = 1, count do
        shown[i] = sheet.get_frame(frames, name, (i - 0.5) * step)
    end
    return table.concat(shown)
end

test("a grid is cut row after row, and a frame is placed by the origin", function()
    local grid = sheet.create_grid(texture, 6, 5, 1, 2)
    equal(sheet.get_frame_count(grid), 6)
    equal(table.concat({ sheet.get_region(grid, 4) }, " "), "9 8 6 5 0 0")
    sheet.set_origin(grid, 1, 2)
    draw(grid, 4, 8, 8):expect(function(x, y)
        return support.within(x, y, 7, 6, 6, 5) and paint(x + 1.5, y + 1.5) or BLACK
    end)
    draw(grid, 4, 8, 8, 0, -1, 1):expect(function(x, y)
        return support.within(x, y, 3, 6, 6, 5) and paint(17.5 - x, y + 1.5) or BLACK
    end)
    draw(grid, 4, 8, 8, 90):expect(function(x, y)
        return support.within(x, y, 5, 7, 5, 6) and paint(y + 1.5, 17.5 - x) or BLACK
    end, 1)
end)

test("animations loop, hold their end, and go back and forth", function()
    local grid = sheet.create_grid(texture, 8)
    equal(play(grid, nil, 0.1, 8), "01234501")
    assert(sheet.add_animation(grid, "run", 3, 1, 4))
    equal(play(grid, "run", 0.25, 7), "3213213")
    for plays, frames in pairs({ [0] = "321232123", "321111111", "321233333", "321232111" }) do
        sheet.set_repeat(grid, "run", plays, true)
        equal(play(grid, "run", 0.25, 9), frames)
        near(sheet.get_duration(grid, "run"), plays == 0 and 1 or 0.25 + 0.5 * plays)
    end
    sheet.set_repeat(grid, "run", 2)
    equal(play(grid, "run", 0.25, 8), "32132111")
    equal(sheet.get_frame(grid, "run", -5), 3)

    local time = 0
    for _ = 1, 6 do
        time = time + 1 / 60
    end
    equal(sheet.get_frame(grid, nil, time), 1)
    support.logs('no animation "Run"; it has "run"', sheet.get_frame, grid, "Run", 0)
    support.logs("NaN", sheet.get_frame, grid, nil, 0 / 0)
    support.logs("no frame 6", draw, grid, 6, 0, 0)
    support.raises("no frame 9", sheet.add_animation, grid, "jump", 0, 9)
    support.raises("holds 0 frames", sheet.create_grid, texture, 25)
    support.raises("holds 0 frames", sheet.create_grid, texture, 0)
end)

---Returns Aseprite's JSON for three frames of 10 x 10, trimmed to 4 x 6.
local function aseprite(as_hash)
    local frames = {}
    for i, name in ipairs({ "hero 9", "hero 10", "hero 11" }) do
        frames[i] = (as_hash and '"%s": {' or '{ "filename": "%s",'):format(name)
            .. ([[
            "frame": { "x": %d, "y": 3, "w": 4, "h": 6 }, "rotated": false, "trimmed": true,
            "spriteSourceSize": { "x": %d, "y": 2, "w": 4, "h": 6 },
            "sourceSize": { "w": 10, "h": 10 }, "duration": %d }]]):format(5 * i, i, 100 * i)
    end
    return ([[{ "frames": %s, "meta": { "version": "1.3.7", "image": "my hero.png",
        "format": "RGBA8888", "size": { "w": 24, "h": 16 }, "scale": "1", "frameTags": [
            { "name": "walk", "from": 0, "to": 2, "direction": "forward", "color": "#000000ff" },
            { "name": "undo", "from": 0, "to": 1, "direction": "reverse", "repeat": "2" },
            { "name": "sway", "from": 0, "to": 2, "direction": "pingpong" },
            { "name": "swing", "from": 0, "to": 2, "direction": "pingpong_reverse" } ],
        "slices": [ { "name": "fist", "color": "#0000ffff", "keys": [
            { "frame": 1, "bounds": { "x": 1, "y": 2, "w": 3, "h": 4 },
              "pivot": { "x": 1, "y": 3 } }
        ] } ] } }]]):format((as_hash and "{%s}" or "[%s]"):format(table.concat(frames, ",")))
end

local function file(text)
    support.write("art/hero.json", text)
    return natiny.resource.load("art/hero.json")
end

test("Aseprite's hash and array give the same frames, tags and slices", function()
    for _, as_hash in ipairs({ true, false }) do
        local hero = sheet.load(file(aseprite(as_hash)))
        equal(table.concat({ sheet.get_frame_size(hero) }, " "), "10 10")
        draw(hero, 1, 0, 0):expect(function(x, y)
            return support.within(x, y, 2, 2, 4, 6) and paint(x + 7.5, y + 0.5) or BLACK
        end)
        draw(hero, 1, 16, 0, 0, -1, 1):check(13, 2, paint(10, 3))
        equal(play(hero, "walk", 0.1, 9), "011222011")
        equal(play(hero, "undo", 0.1, 9), "110110000")
        equal(play(hero, "sway", 0.1, 9), "011222110")
        equal(play(hero, "swing", 0.1, 9), "222110112")
        equal(sheet.get_slice(hero, "fist", 0), nil)
        equal(table.concat({ sheet.get_slice(hero, "fist", 2) }, " "), "1 2 3 4 2 5")
        sheet.destroy(hero)
    end
end)

test("what cannot be used is named", function()
    for _, case in ipairs({
        { '"rotated": false', '"rotated": true', "frame 0: rotated frames are not supported" },
        { '"forward"', '"spiral"', 'tag "walk": the direction "spiral"' },
        { '"to": 2', '"to": 3', "Ignore Empty" },
        { '"x": 15', '"x": 21', "frame 2 lies outside" },
        { '"image"', '"picture"', 'names no "image"' },
        { "my hero", "your hero", "your hero.png" },
        { '"frames"', '"textures"', "multipack" },
        { "^", "\128\0\0\0\xe0\xa5", "(.aseprite) are not supported" },
    }) do
        support.raises(case[3], sheet.load, file((aseprite():gsub(case[1], case[2], 1))))
    end
    support.raises("plain picture", sheet.load, natiny.resource.load("art/my hero.png"))
end)

test("a reload keeps the game's own animations and origin", function()
    local hero = sheet.load(file(aseprite()))
    sheet.add_animation(hero, "mine", 2, 1, 10)
    sheet.set_origin(hero, 2, 2)
    assert(sheet.reload(hero, file((aseprite():gsub("walk", "stroll")))))
    support.raises("not valid JSON", sheet.reload, hero, file("{"))
    assert(sheet.has_animation(hero, "stroll") and not sheet.has_animation(hero, "walk"))
    equal(play(hero, "mine", 0.1, 3), "212")
    draw(hero, 1, 0, 0):check(0, 0, paint(10, 3))
    support.logs("a sprite sheet", natiny.texture.destroy, sheet.get_texture(hero))
end)

test("a GIF's frames are put together by each disposal method", function()
    for _, options in ipairs({ "-loop 0", "-loop 2 -interlace GIF" }) do
        local status, _, messages = support.run([[convert -size 6x5 \
            -dispose None -delay 5 -page 16x16+1+1 gradient:red-yellow \
            -dispose Previous -delay 0 -page +4+3 \( xc:none -fill lime -draw 'line 0,0 5,4' \) \
            -dispose Background -delay 30 -page +2+4 xc:blue \
            -dispose None -delay 5 -page +9+10 gradient:white-cyan -page +0+11 xc:gray ]]
            .. options .. " a.gif && convert a.gif -alpha set -background none "
            .. "-coalesce -background black -alpha remove +adjoin PNG24:a-%d.png")
        assert(status == 0, messages)
        local gif = sheet.load(natiny.resource.load("a.gif"))
        equal(sheet.get_frame_count(gif), 5)
        for frame = 0, 4 do
            local image = natiny.image.load(natiny.resource.load("a-" .. frame .. ".png"))
            assert(draw(gif, frame, 0, 0).data == support.take(image).data, "frame " .. frame)
        end
        equal(play(gif, nil, 0.05, 12), "011222222340")
        equal(sheet.get_frame(gif, nil, 55.01), options == "-loop 0" and 0 or 4)
    end
    local bytes = support.read("a.gif")
    support.raises("truncated", sheet.load, natiny.resource.from_data(bytes:sub(1, -6)))
    local huge = bytes:sub(1, 6) .. "\0\64\0\64" .. bytes:sub(11)
    support.raises("pixels in all", sheet.load, natiny.resource.from_data(huge))
end)

support.finish()
