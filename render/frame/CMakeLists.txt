fathom_layer(frame PUBLIC fathom_colour fathom_fractal)
