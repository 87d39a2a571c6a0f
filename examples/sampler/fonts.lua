-- Finds fonts for the sampler among those that the system has. A game would ship its own.
local natiny = require("natiny")

local LINUX, MAC, WINDOWS = "/usr/share/fonts/", "/System/Library/Fonts/", "C:/Windows/Fonts/"

-- Of each list, the first file that exists is used.
local WANTED = {
    { -- Cyrillic, Arabic and Hebrew
        LINUX .. "truetype/dejavu/DejaVuSans.ttf",
        LINUX .. "dejavu-sans-fonts/DejaVuSans.ttf",
        LINUX .. "TTF/DejaVuSans.ttf",
        MAC .. "Supplemental/Arial.ttf",
        WINDOWS .. "arial.ttf",
    },
    { -- Devanagari
        LINUX .. "truetype/noto/NotoSansDevanagari-Regular.ttf",
        LINUX .. "truetype/lohit-devanagari/Lohit-Devanagari.ttf",
        LINUX .. "noto/NotoSansDevanagari-Regular.ttf",
        MAC .. "Kohinoor.ttc",
        WINDOWS .. "Nirmala.ttc",
        WINDOWS .. "Nirmala.ttf",
    },
    { -- Chinese
        LINUX .. "truetype/wqy/wqy-microhei.ttc",
        LINUX .. "opentype/noto/NotoSansCJK-Regular.ttc",
        LINUX .. "noto-cjk/NotoSansCJK-Regular.ttc",
        MAC .. "Hiragino Sans GB.ttc",
        WINDOWS .. "msyh.ttc",
    },
    { -- Emoji
        LINUX .. "truetype/noto/NotoColorEmoji.ttf",
        LINUX .. "noto/NotoColorEmoji.ttf",
        MAC .. "Apple Color Emoji.ttc",
        WINDOWS .. "seguiemj.ttf",
    },
}

---@param paths string[]
---@param size number
---@return NatinyFont?
local function load_first(paths, size)
    for _, path in ipairs(paths) do
        if natiny.resource.exists(path) then
            local made, font = pcall(natiny.font.create, path, size)
            if made then
                return font
            end
        end
    end
end

---Returns the built-in font, with all that were found as a chain of fallbacks behind it.
---@param size number
---@return NatinyFont
return function(size)
    local first = natiny.font.create_builtin(size)
    local last = first
    for _, paths in ipairs(WANTED) do
        local font = load_first(paths, size)
        if font then
            natiny.font.set_fallback(last, font)
            last = font
        end
    end
    return first
end
