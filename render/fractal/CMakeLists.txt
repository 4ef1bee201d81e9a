find_package(hwy REQUIRED)
fathom_layer(fractal PUBLIC fathom_math PRIVATE hwy::hwy)
