# Joins the archives INPUTS into OUTPUT, and gives every global symbol that is not public the prefix
# natiny__, so that a game may link its own SDL, Lua or zlib. The members stay separate, so that it
# links only those that it uses. The archives SYSTEM_INPUTS are added unchanged. Run with cmake -P.

set(work "${OUTPUT}.work")
file(REMOVE_RECURSE "${work}")
file(MAKE_DIRECTORY "${work}")

function(join result)
    # ar's scripts cannot quote a path, so it gets short links.
    set(script "CREATE ${result}\n")
    foreach(input IN LISTS ARGN)
        cmake_path(GET input FILENAME name)
        file(CREATE_LINK "${input}" "${work}/in-${name}" COPY_ON_ERROR SYMBOLIC)
        string(APPEND script "ADDLIB in-${name}\n")
    endforeach()
    file(WRITE "${work}/script" "${script}SAVE\nEND\n")
    execute_process(COMMAND "${AR}" -M INPUT_FILE "${work}/script" WORKING_DIRECTORY "${work}"
        COMMAND_ERROR_IS_FATAL ANY)
endfunction()

join(joined.a ${INPUTS})
execute_process(COMMAND "${NM}" --defined-only --extern-only --portability joined.a
    WORKING_DIRECTORY "${work}" OUTPUT_VARIABLE listing ERROR_QUIET COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "\n[^ \n]+ " symbols "${listing}")
list(TRANSFORM symbols STRIP)
list(REMOVE_DUPLICATES symbols)

# What a DLL exports.
set(public ${symbols})
list(FILTER public INCLUDE REGEX "^natiny_[a-z]")
list(JOIN public "\n" public)
file(WRITE "${OUTPUT}.def" "EXPORTS\n${public}\n")

list(FILTER symbols EXCLUDE REGEX "^${UNDERSCORE}natiny_")
list(REMOVE_ITEM symbols "${UNDERSCORE}${ENTRY_POINT}")
list(TRANSFORM symbols REPLACE "(.+)" "\\1 ${UNDERSCORE}natiny__\\1\n")
file(WRITE "${work}/renames" ${symbols})

execute_process(COMMAND "${OBJCOPY}" --redefine-syms=renames joined.a renamed.a
    WORKING_DIRECTORY "${work}" COMMAND_ERROR_IS_FATAL ANY)

# Changes the symbols of one member of renamed.a, given objcopy's options.
function(edit_member member)
    foreach(command "${AR};x;renamed.a" "${OBJCOPY};${ARGN}" "${AR};rs;renamed.a")
        execute_process(COMMAND ${command} ${member} WORKING_DIRECTORY "${work}"
            COMMAND_ERROR_IS_FATAL ANY)
    endforeach()
endfunction()

# SDL's core refers to its gamepads, which would add 330 KB to a game that uses none. The calls that
# are made only once gamepads have started become weak, and the other goes to gamepad_pump.c.
if(listing MATCHES "SDL_LINUX_JoystickDriver")
    set(weaken "--weaken-symbol=natiny__SDL_")
    edit_member(SDL.c.o ${weaken}InitJoysticks ${weaken}QuitJoysticks
        ${weaken}InitGamepads ${weaken}QuitGamepads)
    edit_member(SDL_utils.c.o ${weaken}GetGamepadTypeFromVIDPID)
    edit_member(SDL_events.c.o ${weaken}JoysticksOpened
        --redefine-sym=natiny__SDL_UpdateJoysticks=natiny__gamepads_pump)
endif()
set(result renamed.a)
if(SYSTEM_INPUTS)
    set(result whole.a)
    join(${result} "${work}/renamed.a" ${SYSTEM_INPUTS})
endif()
file(RENAME "${work}/${result}" "${OUTPUT}")
file(REMOVE_RECURSE "${work}")
