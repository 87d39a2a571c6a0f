# These put stand-ins for the clock and for the graphics card between the engine's modules.

if(NATINY_SYSTEM STREQUAL "linux")
    target_link_options(app_pacing_test PRIVATE LINKER:--wrap=clock_now,--wrap=clock_sleep)
    target_link_options(app_choice_test PRIVATE
        LINKER:--wrap=graphics_card_may_exist,--wrap=gpu_start,--wrap=gpu_get_limits)
endif()
