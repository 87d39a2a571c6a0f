# Lua's library, and its interpreter, which runs our generators during the build.
cmake_minimum_required(VERSION 3.25)
project(lua C)

file(GLOB sources "${SOURCE}/src/*.c")
list(FILTER sources EXCLUDE REGEX "/luac?\\.c$")
add_library(lua STATIC ${sources})
target_compile_definitions(lua PUBLIC $<$<BOOL:${UNIX}>:LUA_USE_POSIX LUA_USE_DLOPEN>)
# A fixed hash seed makes pairs() visit string keys in the same order in every run.
target_compile_options(lua PRIVATE "-Dluai_makeseed(L)=0x4e415449u" -fno-stack-protector)
# table.sort would pick pivots by the clock, and so order equal items differently in a replay.
target_compile_options(lua PRIVATE "-Dl_randomizePivot()=0x4e415449u")
# The player exports Lua's API to native modules. Lua marks its private functions itself.
target_compile_options(lua PRIVATE -fvisibility=default -fno-semantic-interposition)

# The interpreter's loop is compiled together with calls and table look-ups, so that they are inlined
# into it. GCC is also kept from merging its instructions' jumps, which the processor predicts better
# apart. Together these take a tenth to a third off a loop that moves sprites.
set_target_properties(lua PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
set_source_files_properties("${SOURCE}/src/ldo.c" "${SOURCE}/src/ltable.c" "${SOURCE}/src/lvm.c"
    PROPERTIES UNITY_GROUP interpreter)
target_compile_options(lua PRIVATE $<$<C_COMPILER_ID:GNU>:-fno-crossjumping>)

add_executable(interpreter "${SOURCE}/src/lua.c")
set_target_properties(interpreter PROPERTIES OUTPUT_NAME lua)
target_link_libraries(interpreter lua m ${CMAKE_DL_LIBS})

install(TARGETS lua interpreter)
# The private headers too, for src/lua/vm.h.
file(GLOB headers "${SOURCE}/src/*.h")
install(FILES ${headers} TYPE INCLUDE)
