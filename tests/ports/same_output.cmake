# Fails unless the commands FIRST and SECOND succeed and print the same, which is not nothing.
foreach(command FIRST SECOND)
    execute_process(COMMAND ${${command}} OUTPUT_VARIABLE output COMMAND_ERROR_IS_FATAL ANY)
    string(REPLACE "\r" "" ${command}_output "${output}")
endforeach()
if(NOT FIRST_output OR NOT FIRST_output STREQUAL SECOND_output)
    message(FATAL_ERROR "${FIRST} printed\n${FIRST_output}but ${SECOND} printed\n${SECOND_output}")
endif()
