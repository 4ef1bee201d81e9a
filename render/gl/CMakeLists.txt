# The loader is generated from the specification that GLAD carries, so the build needs no network.
find_program(GLAD_PROGRAM glad REQUIRED)
set(glad ${PROJECT_BINARY_DIR}/generated/glad)
add_custom_command(
    OUTPUT ${glad}/src/gl.c ${glad}/include/glad/gl.h
    COMMAND ${GLAD_PROGRAM} --quiet --reproducible --api gl:core=3.3 --extensions= --out-path ${glad} c
    COMMENT "Generating the OpenGL loader"
    VERBATIM)

fathom_layer(gl PUBLIC fathom_frame)
target_sources(fathom_gl PRIVATE ${glad}/src/gl.c)
target_include_directories(fathom_gl SYSTEM PUBLIC ${glad}/include)
fathom_embed(fathom_gl shaders shaders/*)
