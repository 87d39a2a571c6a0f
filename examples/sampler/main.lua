-- One font handle draws all of this: six scripts, emoji, outlines, a zoom, and a rich text whose
-- coloured words notice the pointer.
local natiny = require("natiny")
local font, input, render, text = natiny.font, natiny.input, natiny.render, natiny.text

local WIDTH, HEIGHT, MARGIN = 1080, 700, 36
local CENTRED = render.ALIGN_CENTER | render.ALIGN_MIDDLE
local INK, FAINT = natiny.color.parse("#f1eee6"), natiny.color.parse("#8f98b0")
local CARD, GOLD = natiny.color.parse("#20263a"), natiny.color.parse("#ffc857")
local SEA, CORAL = natiny.color.parse("#6fe0d0"), natiny.color.parse("#ff8a7a")

-- Each says that the old lighthouse is shining again. The fourth entry is the Debian package that
-- has a font for it.
local SAMPLES = {
    { "Latin", "ligatures, kerning and marks", "Voilà: the old lighthouse is finally shining." },
    { "Cyrillic", "from a fallback font", "Старый маяк снова светит.", "fonts-dejavu-core" },
    { "Arabic", "joined, from the right", "المنارة القديمة تضيء من جديد.", "fonts-dejavu-core" },
    { "Hebrew", "mixed directions", "המגדלור הישן (No. 7) מאיר שוב.", "fonts-dejavu-core" },
    { "Devanagari", "conjuncts", "पुराना प्रकाशस्तंभ फिर से चमक रहा है।", "fonts-lohit-deva" },
    { "Han", "breaks between characters", "那座古老的灯塔又亮起来了，照着夜里回港的渔船和海鸥。", "fonts-wqy-microhei" },
}
local EMOJI = { "Emoji", "sequences, flags, tones", "🌊 🐙 ⛵ 👩🏽‍🚀 🇧🇷 ❤️ 🎲", "fonts-noto-color-emoji" }

assert(natiny.backend.init())
local window = natiny.window.create("Text sampler", WIDTH, HEIGHT)
natiny.window.set_scale_mode(window, natiny.window.SCALE_MODE_HIDPI)
local face = require("fonts")(24)

local function make_gem()
    local image = natiny.image.create(64, 64)
    for y = 0, 63 do
        for x = 0, 63 do
            local inside = 31 - math.abs(x - 31.5) * 1.25 - math.abs(y - 31.5)
            local light = (x < 32 and 0.2 or 0) + (y < 32 and 0.25 or 0)
            natiny.image.set_pixel(image, x, y, 0.3 + light, 0.55 + light, 1, inside)
        end
    end
    local texture = natiny.texture.from_image(image)
    natiny.image.destroy(image)
    return texture
end

local story = text.create(face)
text.add(story, "The ", INK)
local keeper = text.add(story, "keeper", GOLD)
text.add(story, " of the light will row you out to the ", INK)
local reef = text.add(story, "singing reef", SEA)
text.add(story, " for 12\u{A0}", INK)
local gem = text.add_icon(story, make_gem())
text.add(story, ". Point at the colours.", INK)
local hints = { [keeper] = "She has not slept since spring.", [reef] = "Bring wax for your ears." }
hints[gem] = "You have 11."

local function has_all_glyphs(line)
    for _, code in utf8.codes(line) do
        local invisible = code == 0x200D or code == 0xFE0F
        if not invisible and not font.has_glyph(face, code) then
            return false
        end
    end
    return true
end

local function write(size, color, x, y, w, h, line, align)
    font.set_size(face, size)
    render.set_color(color)
    render.text_box(face, x, y, w, h, line, align)
end

local function draw_card(x, y, w, h, title, remark)
    render.set_color(CARD)
    render.rounded_rectangle(x, y, w, h, 12)
    write(14, GOLD, x + 18, y + 12, 0, 0, title, render.ALIGN_LEFT)
    write(14, FAINT, x + w - 18, y + 12, 0, 0, remark, render.ALIGN_RIGHT)
end

local function draw_sample(sample, x, y, w, h)
    local title, remark, line, package = table.unpack(sample)
    draw_card(x, y, w, h, title, remark)
    local size, color = sample == EMOJI and 36 or 24, INK
    if not has_all_glyphs(line) then
        size, color = 16, CORAL
        line = ("No font for %s was found.\nDebian has one in %s."):format(title, package)
    end
    write(size, color, x + 18, y + 28, w - 36, h - 36, line, CENTRED)
end

local function draw_story(x, y, w, h)
    font.set_size(face, 20) -- A text is laid out at the size that its font has just then.
    text.set_wrap(story, w - 36)
    local left, top = x + 18, y + 42
    local mouse_x, mouse_y = render.screen_to_local(input.get_mouse_x(), input.get_mouse_y())
    local hint = hints[text.span_at(story, mouse_x - left, mouse_y - top)]
    draw_card(x, y, w, h, "Rich text", hint or "spans, icons and hit tests")
    font.set_size(face, 20)
    render.set_color()
    render.rich_text(story, left, top)
end

local function draw_title(time)
    render.push(function()
        render.translate(WIDTH / 2, 70)
        render.scale(1 + 0.2 * math.sin(time))
        font.set_outline(face, 3, 0.55, 0.2, 0.25)
        write(58, GOLD, 0, 0, 0, 0, "Sharp at any size", CENTRED)
        font.set_outline(face, 0)
    end)
end

natiny.backend.loop(function()
    natiny.window.bind(window, function()
        local width, height = natiny.window.get_width(window), natiny.window.get_height(window)
        render.clear(0.07, 0.08, 0.13)
        render.set_smooth(true)
        render.translate(width / 2, height / 2)
        render.scale(math.min(width / WIDTH, height / HEIGHT))
        render.translate(-WIDTH / 2, -HEIGHT / 2)
        draw_title(natiny.backend.get_time())

        local w, h, gap = 496, 120, 16
        local function place(index)
            return MARGIN + (index - 1) % 2 * (w + gap), 136 + (index - 1) // 2 * (h + gap), w, h
        end
        for index, sample in ipairs(SAMPLES) do
            draw_sample(sample, place(index))
        end
        draw_sample(EMOJI, place(7))
        draw_story(place(8))
    end)
end)
natiny.backend.shutdown()
