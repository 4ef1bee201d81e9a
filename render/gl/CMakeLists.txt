include(Glad)

fathom_layer(gl PUBLIC fathom_frame glad)
fathom_embed(fathom_gl shaders shaders/*)
