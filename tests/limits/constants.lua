-- The limits that nothing is refused for, or that cost too much to reach, by their constants.

local constants = {}

---Evaluates a Lua expression whose names are constants in the C of a folder under src/.
function constants.evaluate(root, folder, expression)
    local function look_up(_, name)
        local command = ("grep -rhE '\\b%s( =)? [^=]' '%s/src/%s'"):format(name, root, folder)
        local pipe <close> = assert(io.popen(command))
        local lines = pipe:read("a")
        local value = lines:match("%f[%w_]" .. name .. " = ([^,;}]+)")
            or lines:match("#define " .. name .. " (%S+)")
        assert(value, ("src/%s does not define %s"):format(folder, name))
        local without_suffixes = value:match("^0x%x+") or value:gsub("(%d)[FU]", "%1")
        return constants.evaluate(root, folder, without_suffixes)
    end
    local names = setmetatable({}, { __index = look_up })
    return assert(load("return " .. expression, "=", "t", names))()
end

-- Each is { row, folder, expression }.
constants.cases = {
    { "Live objects", "base", "1 << HANDLE_SLOT_BITS" },
    { "A frame's `dt`", "app", "longest_dt" },
    { "Threads", "base", "DEFAULT_MAX_THREADS" },
    { "Threads", "base", "JOBS_MAX_THREADS" },
    { "Threads", "resource", "LOADER_MOST_WORKERS" },
    { "`timer.every`", "kit", "shortest_interval" },
    { "Sides of a regular", "render", "4 * FIGURE_MOST_CORNER_STEPS" },
    { "Touches", "input", "MOST_TOUCHES" },
    { "Rumble", "platform", "LONGEST_RUMBLE // 1000" },
    { "A font file", "text", "LARGEST_FONT + 1 >> 30" },
    { "Font size", "assets", "SMALLEST_SIZE" },
    { "One glyph's", "text", "TEXT_LARGEST_PICTURE" },
    { "One glyph's", "assets", "largest_pixel_size" },
    { "One glyph's", "assets", "largest_outline" },
    { "Exact sizes", "assets", "MOST_FITTED_IN_A_FRAME" },
    { "Pages in an atlas", "assets", "MOST_PAGES" },
    { "Pages in an atlas", "assets", "LARGEST_PAGE" },
    { "A colour glyph", "text", "MOST_NODES" },
    { "A colour glyph", "text", "MOST_DEPTH" },
    { "A colour glyph", "text", "MOST_CANVASES // 2" },
    { "A colour glyph", "text", "MOST_WORK" },
    { "A colour glyph", "text", "BRUSH_MOST_STOPS" },
    { "Keys and characters", "kit", "UI_MOST_STROKES" },
    { "A field's text", "lua", "DEFAULT_BYTES" },
    { "A field's text", "lua", "LONGEST_TEXT >> 20" },
    { "Containers that keep", "kit", "MOST_MEMORIES" },
    { "Octaves", "kit", "MOST_OCTAVES" },
    { "A mesh's vertices", "assets", "MESH_MOST_INDICES" },
    { "Lights in a view", "render", "MOST_LIGHTS" },
    { "Lights in a view", "render", "FEW_LIGHTS" },
    { "Lamps that cast", "render", "MOST_SHADOWED - 1" },
    { "Lamps that cast", "render", "MOST_SHADOW_TILES - MOST_CASCADES" },
    { "Joints posed", "", "MOST_ROWS * NSL_POSE_WIDTH // 3" },
    { "Animations of one model", "kit", "MOST_TRACKS" },
    { "Memory to read a model", "gltf", "GLTF_ALLOWANCE_MOST_MIB >> 10" },
    { "Memory to read a model", "gltf", "GLTF_ALLOWANCE_PER_BYTE" },
    { "Texture coordinate sets", "gltf", "GLTF_UV_SETS" },
    { "Texture coordinate sets", "gltf", "4 * GLTF_JOINT_SETS" },
    { "Warnings about", "gltf", "GLTF_MAX_WARNINGS" },
    { "Samplers", "nsl", "NSL_MAX_SAMPLERS - NSL_POSE_SAMPLERS" },
    { "Speed; spin", "dynamics", "DYNAMICS_MAX_SPEED" },
    { "Corners of a hull", "dynamics", "HULL_MAX_CORNERS" },
    { "Memory to decode an Ogg", "mixer", "MOST_MEGABYTES" },
    { "Pitch", "mixer", "RESAMPLER_LONGEST_STEP" },
    { "Doppler", "audio", "widest_shift * widest_shift" },
    { "A pack", "resource", "PACK_MOST_PARTS" },
    { "A pack", "pack", "PACK_LARGEST_TABLE >> 20" },
    { "A shipped zip", "cli", "MOST_FILES" },
    { "A shipped zip", "cli", "largest_zip + 2 >> 30" },
    { "A shipped game's", "cli", "STAMP_LONGEST_PASSPHRASE" },
    { "A shipped game's", "cli", "LONGEST_TITLE" },
    { "A shipped game's", "cli", "LONGEST_IDENTIFIER" },
    { "Nested zones", "debug", "PROFILE_MOST_NAMES" },
    { "Frames, phases", "debug", "MOST_SPANS" },
    { "Console commands", "debug", "MOST_COMMANDS" },
    { "Console commands", "debug", "MOST_WORDS - 1" },
    { "Lines that the log", "debug", "HISTORY_LINES" },
    { "Files that live reload", "debug", "MOST_PARTS" },
}

return constants
