fathom_tests(cli fathom_program fathom_app GTest::gmock)
target_compile_definitions(cli_tests PRIVATE FATHOM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
