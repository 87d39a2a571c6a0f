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

# A phone finds its entry point by name.
list(FILTER symbols EXCLUDE REGEX "^${UNDERSCORE}(natiny_|main$|JNI_OnLoad$)")
list(TRANSFORM symbols REPLACE "(.+)" "\\1 ${UNDERSCORE}natiny__\\1\n")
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
set(result renamed.a)
if(SYSTEM_INPUTS)
    set(result whole.a)
    join(${result} "${work}/renamed.a" ${SYSTEM_INPUTS})
endif()
file(RENAME "${work}/${result}" "${OUTPUT}")
file(REMOVE_RECURSE "${work}")
