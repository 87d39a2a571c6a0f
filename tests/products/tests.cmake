function(natiny_product_test name script)
    set(folder "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
    add_test(NAME ${name}
        COMMAND "${NATINY_LUA}" -e "package.preload.user = loadfile([[${folder}/user.lua]])"
            "${folder}/${script}_test.lua" "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}"
            "${CMAKE_C_COMPILER}" "${CMAKE_COMMAND}" "${NATINY_CACHE}")
endfunction()

# An instrumented archive needs its runtime, so only the plain one is tried as users would link it.
if(NOT NATINY_RUNTIME_OPTIONS)
    natiny_product_test(products products)
    natiny_product_test(products.install install)
    natiny_product_test(products.bundles bundles)
    set_tests_properties(products.bundles PROPERTIES LABELS slow)
    if(EXISTS "${PROJECT_SOURCE_DIR}/.git")
        natiny_product_test(products.fetch fetch)
        set_tests_properties(products.fetch PROPERTIES LABELS slow TIMEOUT 900)
    endif()
endif()

# The C programs that users start from are held to our own warnings.
add_executable(hello "${PROJECT_SOURCE_DIR}/examples/hello/main.c")
add_executable(starter "${PROJECT_SOURCE_DIR}/packaging/starter/c/main.c")
add_executable(embedder "${CMAKE_CURRENT_LIST_DIR}/embedder/main.c")
foreach(program hello starter embedder)
    target_link_libraries(${program} PRIVATE natiny::natiny natiny_flags)
endforeach()
