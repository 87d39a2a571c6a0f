-- Writes small assets of each kind into the scratch folder. The script's argument is a font file.

package.path = package.path .. ";" .. arg[0]:gsub("[^/]*$", "../api/?.lua", 1)

local natiny = require("natiny")
local support = require("support")

local files = {}

function files.picture(name, side, color)
    local command = ("convert -size %dx%d xc:%s PNG32:%s"):format(side, side, color, name)
    support.equal(support.run(command), 0)
end

function files.shader(name, body, preamble)
    local source = support.source(("%s\nvoid fragment() { %s }"):format(preamble or "", body))
    support.write(name, natiny.resource.get_data(source))
end

function files.sound(name, seconds)
    local format = string.pack("<I2I2I4I4I2I2", 1, 1, 8000, 16000, 2, 16)
    local chunks = string.pack("<c8s4c4s4", "WAVEfmt ", format, "data", ("\0"):rep(16000 * seconds))
    support.write(name, string.pack("<c4s4", "RIFF", chunks))
end

---Its material is "paint", in card.mtl.
function files.triangle(name, height)
    local shape = ("v 0 0 0\nv 2 0 0\nv 0 %d 0\nvt 0 0\nf 1/1 2/1 3/1\n"):format(height)
    support.write(name, "mtllib card.mtl\nusemtl paint\n" .. shape)
end

---With `halved`, the font has twice as many units in its em, so all its glyphs are half the size.
function files.font(name, halved)
    local file <close> = assert(io.open(arg[1], "rb"))
    local bytes = file:read("a")
    if halved then
        local at = string.unpack(">I4", bytes, bytes:find("head", 1, true) + 8) + 19
        local doubled = string.pack(">I2", string.unpack(">I2", bytes, at) * 2)
        bytes = bytes:sub(1, at - 1) .. doubled .. bytes:sub(at + 2)
    end
    support.write(name, bytes)
end

return files
