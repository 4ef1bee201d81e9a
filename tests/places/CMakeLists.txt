fathom_tests(places fathom_app fathom_program)
target_compile_definitions(places_tests PRIVATE SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}")
