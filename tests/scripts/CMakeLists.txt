fathom_tests(scripts fathom_program GTest::gmock)
target_compile_definitions(scripts_tests PRIVATE FATHOM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
