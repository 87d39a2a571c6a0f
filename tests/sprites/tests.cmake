foreach(program sprites_damage_test kit_game_test)
    target_compile_definitions(${program} PRIVATE SAMPLES="${CMAKE_CURRENT_LIST_DIR}/samples")
endforeach()
