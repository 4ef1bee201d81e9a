fathom_tests(colour fathom_colour)
