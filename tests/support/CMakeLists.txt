add_library(fathom_oracle STATIC oracle.cpp)
target_link_libraries(fathom_oracle PUBLIC fathom_fractal)
