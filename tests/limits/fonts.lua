-- Makes TrueType fonts, as the OpenType specification lays them out. "A" is always the last glyph.

local fonts = {}

local function assemble(tables)
    local tags = {}
    for tag in pairs(tables) do
        tags[#tags + 1] = tag
    end
    table.sort(tags)
    local directory, contents = (">I4I2xxxxxx"):pack(0x10000, #tags), ""
    for _, tag in ipairs(tags) do
        local bytes = tables[tag]
        directory = directory .. (">c4I4I4I4"):pack(tag, 0, 12 + 16 * #tags + #contents, #bytes)
        contents = contents .. bytes .. ("\0"):rep(-#bytes % 4)
    end
    return directory .. contents
end

---Adds the tables that every font has, for so many glyphs.
local function font(count, tables)
    tables.head = (">I4I4I4I4I2I2c30I2xx"):pack(0x10000, 0, 0, 0x5F0F3CF5, 0, 1000, "", 1)
    tables.hhea = (">I4i2i2c26I2"):pack(0x10000, 800, -200, "", 1)
    tables.hmtx = (">I2xx"):pack(600)
    tables.maxp = (">I4I2c26"):pack(0x10000, count, "")
    tables.cmap = (">xxI2I2I2I4I2I2xxI2I2I2"):pack(1, 3, 1, 12, 6, 12, ("A"):byte(), 1, count - 1)
    return assemble(tables)
end

---A font of a list of glyphs, which count from 0. It may claim more than it has.
function fonts.outlined(glyphs, claimed, tables)
    local offsets, offset = { "\0\0\0\0" }, 0
    for i, glyph in ipairs(glyphs) do
        offset = offset + #glyph
        offsets[i + 1] = (">I4"):pack(offset)
    end
    tables = tables or {}
    tables.glyf, tables.loca = table.concat(glyphs), table.concat(offsets)
    return font(claimed or #glyphs, tables)
end

function fonts.triangle(side)
    return (">i2i2i2i2i2I2xxc3i2i2i2i2i2i2x")
        :pack(1, 0, 0, side, side, 2, "\1\1\1", 0, side, -side, 0, 0, side)
end

---A glyph that is `count` copies of another.
function fonts.composite(glyph, count)
    local OFFSETS, MORE = 2, 32
    return (">i2c8"):pack(-1, "")
        .. (">I2I2xx"):pack(OFFSETS | MORE, glyph):rep(count - 1)
        .. (">I2I2xx"):pack(OFFSETS, glyph)
end

---Each of `depth` glyphs is `count` copies of the one before, back to `first`.
function fonts.nested(first, depth, count)
    local glyphs = { first }
    for i = 1, depth do
        glyphs[i + 1] = fonts.composite(i - 1, count)
    end
    return fonts.outlined(glyphs)
end

-- ---- Colour

---A paint of version 1 of COLR that fills glyph 0.
fonts.FILL = (">BI3I2BI2I2"):pack(10, 6, 0, 2, 0, 0x4000)

---A paint that is `count` of the font's layers, from `first` on.
function fonts.layers(first, count)
    return (">BBI4"):pack(1, count, first)
end

---Glyph 0 is `shape`, and glyph 1 is the paint `root`. `layers` is a list of paints.
function fonts.painted(shape, root, layers)
    local HEADER_SIZE = 34
    local roots = (">I4I2I4"):pack(1, 1, 10) .. root
    local offsets, offset = {}, 4 + 4 * #layers
    for i, paint in ipairs(layers) do
        offsets[i], offset = (">I4"):pack(offset), offset + #paint
    end
    local header = (">I2c12I4I4c12"):pack(1, "", HEADER_SIZE, HEADER_SIZE + #roots, "")
    return fonts.outlined({ shape, "" }, 2, {
        COLR = header .. roots .. (">I4"):pack(#layers) .. table.concat(offsets)
            .. table.concat(layers) .. ("\0"):rep(16),
        CPAL = (">I2I2I2I2I4I2I4"):pack(0, 1, 1, 1, 14, 0, 0xFFFFFFFF),
    })
end

---Glyph 1 is a PNG file, in an sbix table.
function fonts.pictured(png)
    local glyph = "\0\0\0\0png " .. png
    local strike = (">I2I2I4I4I4"):pack(16, 72, 16, 16, 16 + #glyph) .. glyph
    return font(2, { sbix = (">I2I2I4I4"):pack(1, 1, 1, 12) .. strike })
end

---In a CBDT table, glyph 1 is a pixel, and each of `depth` more is the one before, twice.
function fonts.compound(depth)
    local metrics = "\1\1\0\1\1\0\0\1"
    local data, offsets = "\0\3\0\0", (">I4"):pack(4)
    for glyph = 0, depth do
        local parts = glyph > 0 and 2 or 0
        data = data .. metrics .. (">I2"):pack(parts) .. (">I2xx"):pack(glyph):rep(parts)
        offsets = offsets .. (">I4"):pack(#data)
    end
    local index = (">I2I2I4I2I2I4"):pack(1, depth + 1, 8, 1, 9, 0) .. offsets
    local strike = (">I4I4I4c28I2I2BBBB"):pack(56, #index, 1, "", 1, depth + 1, 16, 16, 32, 1)
    return font(depth + 2, { CBDT = data, CBLC = (">I4I4"):pack(0x30000, 1) .. strike .. index })
end

return fonts
