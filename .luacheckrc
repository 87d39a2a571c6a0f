std = "lua54"
max_line_length = 100
exclude_files = { "build" }

-- These run in LÖVE, on LuaJIT.
files["bench/love"] = { std = "luajit+love" }
