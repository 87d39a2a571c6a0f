-- Only the modules that the workloads use, so that LÖVE starts as fast as it can.

function love.conf(settings)
    settings.window.width, settings.window.height = 1280, 720
    settings.window.vsync = 0
    for _, unused in ipairs({ "audio", "sound", "joystick", "physics", "video", "thread" }) do
        settings.modules[unused] = false
    end
end
