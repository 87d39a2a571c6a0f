-- A model file on show: spawned, scaled to fit a sphere of radius 1, and stood on the floor.
local natiny = require("natiny")
local animation, entity, light = natiny.animation, natiny.entity, natiny.light

local AIM = 0.4 -- How far up a model the camera looks; from above, the middle seems too high.
local POSES = 8 -- How many moments of its first animation it is measured at.

---@class Exhibit
---@field name string
---@field prefab NatinyPrefab
---@field root NatinyEntity
---@field size NatinyVec3 In the file's units.
---@field scale number
---@field middle number The height to look at.
---@field animations string[]
---@field morphs { model: NatinyModel, index: integer, label: string }[]
---@field lights table<NatinyLight, number> The intensity of each, when it is on.
---@field illuminance number What those lights put on the model's middle.
local Exhibit = {}
Exhibit.__index = Exhibit

---Finds the box that holds it throughout its first animation, and moves that to the origin.
function Exhibit:fit()
    local box = { entity.get_bounds(self.root) }
    for pose = POSES - 1, self.animations[1] and 0 or POSES, -1 do
        animation.seek(self.root, animation.get_duration(self.root) * pose / POSES)
        for i, bound in ipairs({ entity.get_bounds(self.root) }) do
            box[i] = (i <= 3 and math.min or math.max)(box[i], bound)
        end
    end
    local left, bottom, back, right, top, front = table.unpack(box)
    local width, height, depth = right - left, top - bottom, front - back
    local radius = math.sqrt((width / 2) ^ 2 + ((1 - AIM) * height) ^ 2 + (depth / 2) ^ 2)
    local scale = radius > 0 and 1 / radius or 1
    local x, z = (left + right) / 2, (back + front) / 2
    entity.set_scale(self.root, scale, scale, scale)
    entity.set_position(self.root, natiny.SPACE_WORLD, -x * scale, -bottom * scale, -z * scale)
    self.size, self.scale = natiny.vec3(width, height, depth), scale
    self.middle = AIM * height * scale
end

---Scales a light along with the model, and adds up what it gives.
---@param node NatinyLight
function Exhibit:add_light(node)
    local intensity, square = light.get_intensity(node), 1
    if light.get_type(node) ~= light.DIRECTIONAL then
        intensity = intensity * self.scale ^ 2
        light.set_range(node, light.get_range(node) * self.scale)
        local distance = natiny.vec3(entity.get_position(node)):distance({ 0, self.middle, 0 })
        square = math.max(distance, 0.3) ^ 2 -- One at the very middle must not darken all the rest.
    end
    self.lights[node] = intensity
    self.illuminance = self.illuminance + intensity * math.max(light.get_color(node)) / square
end

---Visits every node, for its light and its morph targets.
function Exhibit:survey()
    local nodes = { self.root }
    for _, node in ipairs(nodes) do
        if light.get_type(node) >= 0 then
            self:add_light(node)
        end
        for index = 0, natiny.model.get_morph_count(node) - 1 do
            local name = natiny.model.get_morph_name(node, index)
            name = name ~= "" and name or ("%s %d"):format(entity.get_name(node), index + 1)
            local label = ("%s##morph %d"):format(name, #self.morphs)
            table.insert(self.morphs, { model = node, index = index, label = label })
        end
        local child = entity.get_first_child(node)
        while child do
            nodes[#nodes + 1], child = child, entity.get_next_sibling(child)
        end
    end
end

---Raises an error if the file is not a model.
---@param path string
---@param name string
---@return Exhibit
function Exhibit.new(path, name)
    local prefab = natiny.prefab.load(path)
    local self = setmetatable({
        name = name, prefab = prefab, root = natiny.prefab.spawn(prefab),
        animations = {}, morphs = {}, lights = {}, illuminance = 0,
    }, Exhibit)
    for i = 1, animation.get_count(self.root) do
        self.animations[i] = animation.get_name(self.root, i - 1)
    end
    if self.animations[1] then
        animation.play(self.root)
    end
    self:fit()
    self:survey()
    return self
end

function Exhibit:destroy()
    entity.destroy(self.root)
    natiny.prefab.destroy(self.prefab)
end

return Exhibit
