# Scripted input takes the path that live input takes, so these need no display and no driver.

foreach(name events actions scripts)
    add_test(NAME input.${name}
        COMMAND natiny --headless --backend none "${CMAKE_CURRENT_LIST_DIR}/${name}_test.lua")
endforeach()
