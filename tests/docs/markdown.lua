-- Reads a page of the manual: its fenced blocks, inline code, links and headings.

local markdown = {}

---Gives the anchor that GitHub makes for a heading.
local function anchor(heading)
    return (heading:lower():gsub("%]%b()", ""):gsub("[^%w _-]", ""):gsub(" ", "-"))
end

---Each block, span and link has its `text`, and the `line` where it starts.
function markdown.read(path)
    local page = { blocks = {}, spans = {}, links = {}, anchors = {} }
    local number, block = 0, nil
    for line in io.lines(path) do
        number = number + 1
        local language = line:match("^%s*```(%w*)")
        if language and block then
            block = nil
        elseif language then
            block = { language = language, line = number, text = "" }
            table.insert(page.blocks, block)
        elseif block then
            block.text = block.text .. line .. "\n"
        else
            local heading = line:match("^#+ (.*)")
            if heading then
                page.anchors[anchor(heading)] = true
            end
            for text in line:gmatch("`([^`]+)`") do
                table.insert(page.spans, { text = text, line = number })
            end
            for text in line:gsub("`[^`]+`", ""):gmatch("%]%(([^)]+)%)") do
                table.insert(page.links, { text = text, line = number })
            end
        end
    end
    assert(not block, path .. " ends inside a fenced block")
    return page
end

return markdown
