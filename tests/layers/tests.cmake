# Hands the table of cmake/modules.cmake to the test, as folder=row=archive.

set(rows "")
foreach(module IN LISTS NATINY_MODULES)
    get_target_property(row natiny_${module} NATINY_ROW)
    list(APPEND rows "${module}=${row}=$<TARGET_FILE:natiny_${module}>")
endforeach()
add_test(NAME layers COMMAND "${NATINY_LUA}" "${CMAKE_CURRENT_LIST_DIR}/layers_test.lua"
    "${PROJECT_SOURCE_DIR}/src" "${CMAKE_NM}" ${rows})
