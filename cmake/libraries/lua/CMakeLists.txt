# Lua's library, and its interpreter, which runs our generators during the build.
cmake_minimum_required(VERSION 3.25)
project(lua C)

file(GLOB sources "${SOURCE}/src/*.c")
list(FILTER sources EXCLUDE REGEX "/luac?\\.c$")
add_library(lua STATIC ${sources})
target_compile_definitions(lua PUBLIC $<$<BOOL:${UNIX}>:LUA_USE_POSIX LUA_USE_DLOPEN>)
# A fixed hash seed makes pairs() visit string keys in the same order in every run.
target_compile_options(lua PRIVATE "-Dluai_makeseed(L)=0x4e415449u" -fno-stack-protector)

add_executable(interpreter "${SOURCE}/src/lua.c")
set_target_properties(interpreter PROPERTIES OUTPUT_NAME lua)
target_link_libraries(interpreter lua m ${CMAKE_DL_LIBS})

install(TARGETS lua interpreter)
foreach(header lua.h luaconf.h lualib.h lauxlib.h)
    install(FILES "${SOURCE}/src/${header}" TYPE INCLUDE)
endforeach()
