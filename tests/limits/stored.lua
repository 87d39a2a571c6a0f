-- Bombs among the files that hold others, or a game's state. main.lua says what a case is.

local natiny = require("natiny")
local suite = require("suite")
local make = require("make")

local HUGE = 0xFFFFFFFF
local DEEP = 100000

local cases = {}

local function add(case)
    cases[#cases + 1] = case
end

-- ---- Packs

local BLOCK, LARGEST_TABLE = 256 << 10, 256 << 20
local RAW, LAST = 0, 1

---A Zstandard frame that claims `size` bytes and a window of 2^`window`. It holds `bytes`, and
---then so many `zeros`.
local function frame(bytes, size, window, zeros)
    local WITH_SIZE = 3 << 6
    return ("<I4BBI8"):pack(0xFD2FB528, WITH_SIZE, (window or 17) - 10 << 3, size or #bytes)
        .. ("<I3"):pack(#bytes << 3 | RAW << 1 | (zeros and 0 or LAST))
        .. bytes
        .. (zeros and make.zstd_zeros(zeros):sub(7) or "")
end

local function table_header(stream_size, part_size, blocks, files)
    return ("<I8I4I4I4"):pack(stream_size, part_size, blocks, files)
end

---Writes a pack, with true seals. `write(passphrase)` gives the table's size, its frame and the
---stream. The case loads the file "member" from it.
local function pack(case)
    for _, passphrase in ipairs({ "", "secret" }) do
        local name = (passphrase == "" and "a pack " or "an encrypted pack ") .. case[1]
        add { name, names = "packed", says = case.says, mib = case.mib, function()
            local size, table_frame, stream = case[2](passphrase)
            local seal, sealed = _G.seal(table_frame, passphrase)
            local index = ("<c8I4I4I4"):pack("NatinyPk", 1, math.min(#passphrase, 1), size)
                .. seal .. sealed
            suite.write("packed/index.pack", index .. ("<I8"):pack(_G.checksum(index)))
            suite.write("packed/0000.pack", stream or "")
            return function()
                return natiny.resource.mount(suite.scratch() .. "/packed", passphrase)
                    and natiny.resource.load("member")
            end
        end }
    end
end

local function with_table(bytes)
    return function()
        return #bytes, frame(bytes)
    end
end

---A "member" that claims `size` bytes, in `count` full blocks that are all the same `stored` bytes.
local function with_member(size, count, stored)
    return function(passphrase)
        local seal, stream = _G.seal(stored, passphrase)
        local block = ("<I8I4I4"):pack(0, #stored, BLOCK) .. seal
        local bytes = table_header(#stream, HUGE, count, 1) .. block:rep(count)
            .. ("<I4I8z"):pack(size, 0, "member")
        return #bytes, frame(bytes), stream
    end
end

local DAMAGED = "the index is damaged"
local EMPTY_TABLE = table_header(0, 1, 0, 0)

pack { "that is honest", with_member(BLOCK, 1, make.zstd_zeros(BLOCK)) }
pack { "of four billion blocks", says = DAMAGED, with_table(table_header(0, 1, HUGE, 0)) }
pack { "of four billion files", says = DAMAGED, with_table(table_header(0, 1, 0, HUGE)) }
pack { "of 2^64 numbered files", says = "0000.pack", with_table(table_header(-1, 1, 0, 0)) }
pack { "whose table claims 4 GiB", says = "256 MiB", function()
    return HUGE, frame(EMPTY_TABLE, HUGE)
end }
pack { "whose table claims 256 MiB", says = DAMAGED, function()
    return LARGEST_TABLE, frame(EMPTY_TABLE, LARGEST_TABLE)
end }
pack { "whose table's frame claims a terabyte", says = DAMAGED, function()
    return #EMPTY_TABLE, frame(EMPTY_TABLE, 1 << 40)
end }
pack { "whose table holds 8 GiB more than it claims", says = DAMAGED, function()
    return #EMPTY_TABLE, frame(EMPTY_TABLE, nil, nil, 8 << 30)
end }
pack { "whose table has a window of 2 TiB", says = DAMAGED, function()
    return #EMPTY_TABLE, frame(EMPTY_TABLE, nil, 41)
end }
pack { "whose table is a million files of zeros", says = DAMAGED, mib = 16, function()
    local size = #EMPTY_TABLE + (13 << 20)
    return size, frame(table_header(0, 1, 0, 1 << 20), size, nil, 13 << 20)
end }
pack { "whose file claims 4 GiB", says = DAMAGED, with_member(HUGE, 1, make.zstd_zeros(BLOCK)) }
pack { "that has one block, thousands of times", says = DAMAGED,
    with_member(3000 * BLOCK, 3000, make.zstd_zeros(BLOCK)) }
pack { "whose block holds 4 GiB", says = "0000.pack is damaged",
    with_member(BLOCK, 1, make.zstd_zeros(4 << 30)) }
pack { "whose block claims a terabyte", says = "0000.pack is damaged",
    with_member(BLOCK, 1, frame("", 1 << 40, nil, BLOCK)) }
pack { "whose block has a window of 1 GiB", with_member(BLOCK, 1, frame("", BLOCK, 30, BLOCK)) }

-- ---- Zips

local function zip(case)
    local write = case[2]
    case.names, case[2] = "bomb.zip", function()
        local path = suite.scratch() .. "/" .. make.file("bomb.zip", write())
        return function()
            return natiny.resource.mount(path) and natiny.resource.load(case.loads or "member")
        end
    end
    add(case)
end

local function zip64_end(count, size, position)
    return ("<c4I8c12I8I8I8I8"):pack("PK\6\6", 44, "", count, count, size, position)
        .. ("<c4c16"):pack("PK\6\7", "")
        .. make.zip_end(0xFFFF, HUGE, HUGE)
end

---A record of the directory, for the member at the start of the zip.
local function record(name, stored_size, size, extra)
    return ("<c10I2c8I4I4I2I2c14"):pack("PK\1\2", 8, "", stored_size, size, #name, #extra, "")
        .. name .. extra
end

local function zip64_member(stored_size, size)
    local directory = record("member", HUGE, HUGE, ("<I2I2I8I8"):pack(1, 16, size, stored_size))
    return directory .. zip64_end(1, #directory, 0)
end

zip { "a zip that claims 4 GiB", says = "damaged", function()
    return make.zip(make.deflated_zeros(1), HUGE - 1)
end }
zip { "a zip that holds 256 MiB and claims a byte", says = "damaged", function()
    return make.zip(make.deflated_zeros(256 << 20), 1)
end }
zip { "a zip of 2^64 files", says = "damaged", function()
    return zip64_end(-1, 0, 0)
end }
zip { "a zip whose directory claims 2^64 bytes", says = "damaged", function()
    return zip64_end(1, -1, 1)
end }
zip { "a zip whose member claims an exabyte", says = "damaged", function()
    return zip64_member(1, 1 << 60)
end }
zip { "a zip whose member claims to take an exabyte", says = "damaged", function()
    return zip64_member(1 << 60, 1 << 30)
end }
zip { "a zip whose member could hold 4 GiB", says = "4 GiB", function()
    return zip64_member(5 << 20, 4 << 30), 5 << 20
end }
zip { "a zip whose members all lie in one place", says = "damaged", loads = "2", function()
    local deflated, records = make.deflated_zeros(64 << 20), {}
    local member = ("<c26I2xx"):pack("PK\3\4", 1) .. "1" .. deflated
    for i = 1, 10000 do
        records[i] = record(tostring(i), #deflated, 64 << 20, "")
    end
    local directory = table.concat(records)
    return member .. directory .. make.zip_end(#records, #directory, #member)
end }

-- ---- Saves

local TRUE, STRING, TABLE, EARLIER_TABLE = "\2", "\5", "\6", "\7"
local LARGEST_NUMBER = ("\xFF"):rep(9) .. "\1"

local function fnv1a(bytes)
    local hash = 0xCBF29CE484222325
    for i = 1, #bytes do
        hash = (hash ~ bytes:byte(i)) * 0x100000001B3
    end
    return hash
end

local function save(case)
    local contents = case[2]
    case.names, case[2] = "bomb", function()
        natiny.save.set_game("Limits")
        local bytes = ("<c8I4I4"):pack("NatinySv", 1, 1) .. contents
        local file <close> = assert(io.open(natiny.save.get_folder() .. "/bomb", "wb"))
        assert(file:write(bytes, ("<I8"):pack(fnv1a(bytes))))
        return function()
            assert(natiny.save.read("bomb") or case.says)
        end
    end
    add(case)
end

save { "a save that is honest", TABLE .. TRUE .. STRING .. "\1a\0" }
save { "a save whose string claims 2 GiB", says = "damaged", STRING .. "\x80\x80\x80\x80\x08" }
save { "a save whose string claims 2^64 bytes", says = "damaged", STRING .. LARGEST_NUMBER }
save { "a save whose number never ends", says = "damaged", STRING .. ("\x80"):rep(DEEP) }
save { "a save that names table 2^64", says = "damaged", EARLIER_TABLE .. LARGEST_NUMBER }
save { "a save's values, deeply nested", says = "200", (TABLE .. TRUE):rep(DEEP) }
save { "a save's keys, deeply nested", says = "200", TABLE:rep(DEEP) }
save { "a save whose one array item is number 2^31", TABLE .. "\3\x80\x80\x80\x80\x10\2\0" }

add { "a table that is shared 2^100 times", function()
    natiny.save.set_game("Limits")
    local value = {}
    for _ = 1, 100 do
        value = { value, value }
    end
    return function()
        assert(natiny.save.write("shared", value) and natiny.save.read("shared"))
    end
end }

-- ---- Recordings

local FRAME, DT, EVENTS, WINDOW, KEPT = "\1", "\2", "\3", "\4", "\18"

local function note(topic, bytes)
    return topic .. "\0" .. ("s1"):pack(bytes)
end

local function frame_of(notes, dt)
    return note(FRAME, "") .. notes .. note(DT, ("<d"):pack(dt or 0.01))
end

---A recording is never refused for its notes: it plays as many `frames` as are whole.
local function replay(case)
    local notes = case[2]
    case[2] = function()
        local name = make.file("bomb.recording", ("<c8I4I8"):pack("NatinyRc", 1, 0) .. notes)
        return function()
            natiny.backend.shutdown()
            assert(_G.replay(suite.scratch() .. "/" .. name))
            local _ <close> = setmetatable({}, { __close = function()
                natiny.backend.shutdown()
                _G.replay(nil)
            end })
            assert(natiny.backend.init())
            local window, frames = natiny.window.create("Limits", 64, 64), 0
            natiny.backend.loop(function(dt)
                frames = frames + 1
                assert(dt <= 0.25 and natiny.window.get_width(window) == (case.width or 64))
            end)
            suite.equal(frames, case.frames)
        end
    end
    add(case)
end

local function resized(side)
    return frame_of(note(WINDOW, ("<I4I4fc16"):pack(side, side, 1, "")))
end

local IDLE, FOUR_BILLION = frame_of(""), "\xFF\xFF\xFF\xFF\x0F"

replay { "a recording whose note claims 4 GiB", frames = 1,
    IDLE .. frame_of(EVENTS .. "\0" .. FOUR_BILLION) }
replay { "a recording whose note claims 2^64 bytes", frames = 1,
    IDLE .. frame_of(EVENTS .. "\0" .. LARGEST_NUMBER) }
replay { "a recording's four billionth turn", frames = 1, frame_of(EVENTS .. FOUR_BILLION .. "\0") }
replay { "a recorded text that claims 4 GiB", frames = 1,
    frame_of(note(EVENTS, ("<I2I4"):pack(1 << 9, HUGE))) }
replay { "a recorded frame of a billion years", frames = 1, frame_of("", 3e16) }
replay { "a recorded frame of 100,000 notes", frames = 1, frame_of(note(KEPT, ""):rep(DEEP)) }
replay { "100,000 recorded frames, each cut off", frames = 0, note(FRAME, ""):rep(DEEP) }
replay { "a recorded window that is honest", frames = 1, width = 100, resized(100) }
replay { "a recorded window of 65,535 pixels a side", frames = 1, resized(65535) }

return cases
