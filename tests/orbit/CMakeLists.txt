fathom_tests(orbit fathom_frame fathom_oracle)
