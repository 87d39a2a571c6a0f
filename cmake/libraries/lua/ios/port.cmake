# iOS has no system().
add_compile_definitions(LUA_USE_IOS)
