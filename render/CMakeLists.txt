# The engine's layers, lowest first. Each may include only those that it links.
add_subdirectory(base)
add_subdirectory(math)
add_subdirectory(fractal)
add_subdirectory(colour)
add_subdirectory(frame)
add_subdirectory(gl)
add_subdirectory(io)
add_subdirectory(job)
