fathom_tests(instruments fathom_cuda)
