-- The hero and all else that moves, as one sheet with JSON in Aseprite's form.
local Pixels = require("pixels")
local files = require("files")

local WIDTH, HEIGHT, COLUMNS = 32, 40, 10 -- Each frame stands on the middle of its bottom edge.

local PALETTE = {
    R = "#8f2347", r = "#d63e4c", p = "#f7766a", f = "#ffd9b3", F = "#e09f86", e = "#1a1428",
    y = "#ffc247", Y = "#fff6c9", o = "#f2812e", k = "#3d3352", K = "#6b6088", b = "#7a4a3a",
    w = "#fdf3e1", W = "#d1bba8",
}

local BODY = [[
    ....pppp....
    ..pprrrrpp..
    .prrrrrrrrp.
    prrrrRRRRRr.
    rrrrRFFFFFR.
    RrrrRffefef.
    .RrrRffefef.
    ..RrrRffff..
    ...yyyyyy...
    ..Rrrrroy...
    ..RRrrrrrrf.
    .RRRrrrrr...
    .RRRRRRRR...]]

local LANTERN = ".K. KKK yYy yYy KKK"

local LEGS = {
    stand = "..k..k... ..k..k... ..bb.bb..",
    stride = ".kk..kk.. bk....k.. b.....bb.",
    land = "..k..k... .k...k... bb...bb..",
    pass = "...kk.... .bbkk.... ....bb...",
    leap = "..k...kb. .k.....b. .b.......",
}

local function hero(legs, sink, swing, flutter)
    local frame = Pixels.new(WIDTH, HEIGHT):stamp(LEGS[legs], PALETTE, 12, 36)
    for along = 1, flutter and 6 or 0 do
        local wave = math.sin(along * 0.9 - flutter) * along / 5
        frame:set(13 - along, 31.5 + sink + wave, along % 3 == 0 and PALETTE.o or PALETTE.y)
    end
    frame:stamp(BODY, PALETTE, 10, 23 + sink)
    return frame:stamp(LANTERN, PALETTE, 21 + swing, 32 + sink):outlined()
end

local function beetle(step, squash)
    local frame = Pixels.new(WIDTH, HEIGHT)
    local shell = { "#33246b", "#5137a3", "#7f5bd6", "#c3a1ff" }
    frame:stamp(step == 0 and "K..K..K.. .K..K..K." or ".K..K..K. K..K..K..", PALETTE, 11, 37)
    frame:blob(15, 34 + squash - step / 2, 6 + squash / 2, 4 - squash / 1.5, shell, 0)
    frame:stamp("....w ...w. kkkk. kkYk. kkkk.", PALETTE, 19, 32 + squash // 2 + step)
    return frame:outlined()
end

local function bat(wings)
    local frame = Pixels.new(WIDTH, HEIGHT)
    for reach = 2, 8 do
        for y = 0, 3 - reach // 3 + reach % 2 do
            local color, top = y == 0 and "#b58be0" or "#6d47a8", 32 + y + wings * (reach - 2) / 6
            frame:set(15 - reach, top, color)
            frame:set(16 + reach, top, color)
        end
    end
    return frame:stamp("K..K KKKK YKKY KKKK kwwk .kk.", PALETTE, 14, 30):outlined()
end

local function mushroom(rise)
    local frame = Pixels.new(WIDTH, HEIGHT)
    frame:stamp(("wwwW "):rep(7 + rise), PALETTE, 14, 33 - rise)
    local cap = { "#14607a", "#1b9aa3", "#3fd6c0", "#a5ffe0" }
    frame:blob(16, 32 - rise, 9 - rise / 2, 4 + rise / 4, cap, 0)
    return frame:stamp("....ww..... ww.......w. ww...ww....", PALETTE, 11, 29 - rise):outlined()
end

local function lamp(flame)
    local frame = Pixels.new(WIDTH, HEIGHT)
    local glass = flame and PALETTE
        or { y = "#2e3a55", Y = "#47587a", k = "#3d3352", K = "#6b6088" }
    local panes = { "KyYyyk KyYYyk KYYYyk KyYYyk KyyYyk", "KyyYyk KyYYyk KyYYYk KyYYyk KyYyyk" }
    local post = ("..Kk.. "):rep(20) .. ".KKkk. .KKkk. KKKkkk KKKkkk"
    frame:stamp("...KK... ..KKKk.. .KKKKkk. KKKKKkkk", PALETTE, 12, 5)
    frame:stamp(panes[flame or 2], glass, 13, 9)
    frame:stamp("KKKkkk .KKkk. " .. post, PALETTE, 13, 14)
    return frame:outlined()
end

local function beacon()
    local frame = Pixels.new(WIDTH, HEIGHT)
    local stone = { "#3d3352", "#6b6088", "#9c93b8", "#cfc8e0" }
    local brass = { "#7a4a3a", "#c47a35", "#ffc247", "#fff6c9" }
    for y = 14, 39 do
        local half = y < 21 and 12 - (y - 14) ^ 2 // 5 or y > 35 and 9 or y > 32 and 7 or 5
        for x = 16 - half, 15 + half do
            local band = y == 14 and 0.4 or y % 6 == 2 and -0.25 or 0
            local light = 0.55 - (x - 16) / half * 0.35 + band
            frame:set(x, y, Pixels.pick(y < 21 and brass or stone, light))
        end
    end
    return frame:stamp("..b...bb..b... .bbkbbkbbbkbb.", PALETTE, 9, 12):outlined()
end

local function raft()
    local wood = { "#4a2c32", "#7a4a3a", "#b07748", "#dca86b" }
    return Pixels.new(WIDTH, HEIGHT, function(x, y)
        local band = x == 5 or x == 26
        if x >= 1 and x <= 30 and y >= 33 and y <= 38 then
            local joint = x % 11 == 0 and 0.3 or 0
            return band and PALETTE.y or Pixels.pick(wood, (39 - y) / 7 - joint)
        end
    end):outlined()
end

local function firefly(wings)
    return Pixels.new(WIDTH, HEIGHT):stamp(wings .. " .yYy. yYYYy .yYy. ..y..", PALETTE, 14, 33)
end

---Each is a name, the milliseconds of a frame, the frames, and perhaps how often it plays.
local function paint_tags()
    local run, legs = {}, { "stride", "land", "pass" }
    for i = 0, 5 do
        local sink, swing = i % 3 == 1 and 1 or 0, i < 3 and 0 or -1
        run[i + 1] = hero(legs[i % 3 + 1], sink, swing, i * math.pi / 3)
    end
    local bounce = { mushroom(-3), mushroom(5), mushroom(2), mushroom(-1), mushroom(0) }
    return {
        { "idle", 450, { hero("stand", 0, 0), hero("stand", 1, 0) } },
        { "run", 70, run },
        { "jump", 100, { hero("leap", 0, -1, 4.5) } },
        { "fall", 90, { hero("land", -1, 0, 0.5), hero("land", -1, 0, 1.5) } },
        { "beetle", 140, { beetle(0, 0), beetle(1, 0) } },
        { "squashed", 100, { beetle(0, 3) } },
        { "bat", 80, { bat(-5), bat(-1), bat(3), bat(0) } },
        { "mushroom", 60, bounce, "1" },
        { "lamp", 100, { lamp() } },
        { "lit", 160, { lamp(1), lamp(2) } },
        { "beacon", 100, { beacon() } },
        { "raft", 100, { raft() } },
        { "firefly", 70, { firefly("w...w .w.w."), firefly("..... ww.ww") } },
    }
end

return function()
    local pictures, frames, tags = {}, {}, {}
    for i, tag in ipairs(paint_tags()) do
        local last = #frames + #tag[3] - 1
        tags[i] = { name = tag[1], from = #frames, to = last, ["repeat"] = tag[4] }
        for _, picture in ipairs(tag[3]) do
            local x, y = #frames % COLUMNS * WIDTH, #frames // COLUMNS * HEIGHT
            local region = { x = x, y = y, w = WIDTH, h = HEIGHT }
            table.insert(frames, { frame = region, duration = tag[2] })
            table.insert(pictures, picture)
        end
    end
    Pixels.join(pictures, COLUMNS):save("actors.png")
    local meta = { image = "actors.png", frameTags = tags }
    files.save_json("actors.json", { frames = frames, meta = meta })
end
