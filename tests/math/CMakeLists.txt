fathom_tests(math fathom_math)
