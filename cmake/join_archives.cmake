# Joins the archives INPUTS into OUTPUT, and gives every global symbol that is not public the prefix
# natiny__, so that a game may link its own SDL, Lua or zlib. The members stay separate, so that it
# links only those that it uses. Run with cmake -P.

set(work "${OUTPUT}.work")
file(REMOVE_RECURSE "${work}")
file(MAKE_DIRECTORY "${work}")

# ar's scripts cannot quote a path, so it gets short links.
set(script "CREATE joined.a\n")
foreach(input IN LISTS INPUTS)
    cmake_path(GET input FILENAME name)
    file(CREATE_LINK "${input}" "${work}/${name}" COPY_ON_ERROR SYMBOLIC)
    string(APPEND script "ADDLIB ${name}\n")
endforeach()
file(WRITE "${work}/script" "${script}SAVE\nEND\n")
execute_process(COMMAND "${AR}" -M INPUT_FILE "${work}/script" WORKING_DIRECTORY "${work}"
    COMMAND_ERROR_IS_FATAL ANY)

execute_process(COMMAND "${NM}" --defined-only --extern-only --portability joined.a
    WORKING_DIRECTORY "${work}" OUTPUT_VARIABLE listing ERROR_QUIET COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "\n[^ \n]+ " symbols "${listing}")
list(TRANSFORM symbols STRIP)
list(REMOVE_DUPLICATES symbols)
list(FILTER symbols EXCLUDE REGEX "^natiny_")
list(TRANSFORM symbols REPLACE "(.+)" "\\1 natiny__\\1\n")
file(WRITE "${work}/renames" ${symbols})

# SDL's start-up and event loop refer to its gamepads, though they call them only once those are
# started. A weak reference links nothing, which saves a game without gamepads 330 KB.
set(weak "")
if(listing MATCHES "SDL_LINUX_JoystickDriver")
    set(weak InitJoysticks QuitJoysticks UpdateJoysticks JoysticksOpened InitGamepads QuitGamepads
        GetGamepadTypeFromVIDPID)
    list(TRANSFORM weak PREPEND "--weaken-symbol=natiny__SDL_")
endif()

execute_process(COMMAND "${OBJCOPY}" --redefine-syms=renames ${weak} joined.a renamed.a
    WORKING_DIRECTORY "${work}" COMMAND_ERROR_IS_FATAL ANY)
file(RENAME "${work}/renamed.a" "${OUTPUT}")
file(REMOVE_RECURSE "${work}")
