# Defines the target `glad`: the OpenGL 3.3 loader behind <glad/gl.h>.

include_guard(GLOBAL)

# conda-forge has only GLAD 1, ready built; cmake/glad1 gives it the one call of GLAD 2 that differs.
find_package(glad CONFIG QUIET GLOBAL)
if(TARGET glad::glad)
    add_library(glad INTERFACE)
    target_include_directories(glad SYSTEM INTERFACE ${CMAKE_CURRENT_LIST_DIR}/glad1)
    target_link_libraries(glad INTERFACE glad::glad)
    return()
endif()

find_program(GLAD_PROGRAM glad REQUIRED)
set(glad_folder ${PROJECT_BINARY_DIR}/generated/glad)
# --reproducible takes the specification that comes with the generator, so nothing is downloaded.
add_custom_command(
    OUTPUT ${glad_folder}/src/gl.c ${glad_folder}/include/glad/gl.h
    COMMAND ${GLAD_PROGRAM} --quiet --reproducible --api gl:core=3.3 --extensions= --out-path ${glad_folder} c
    COMMENT "Generating the OpenGL loader"
    VERBATIM)
add_library(glad STATIC ${glad_folder}/src/gl.c)
target_include_directories(glad SYSTEM PUBLIC ${glad_folder}/include)
