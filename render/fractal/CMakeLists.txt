fathom_layer(fractal PUBLIC fathom_math)
