fathom_tests(cli fathom_program fathom_app GTest::gmock)
