# Enables CUDA when a toolkit is found, and sets FATHOM_HAS_CUDA.

option(FATHOM_CUDA "Build the CUDA back end when a toolkit is found" ON)

# Debian 12's own toolkit is version 11, which has no C++20.
function(fathom_accept_nvcc verdict nvcc)
    execute_process(COMMAND ${nvcc} --version OUTPUT_VARIABLE banner ERROR_QUIET)
    if(NOT banner MATCHES "release ([0-9]+)" OR CMAKE_MATCH_1 LESS 12)
        set(${verdict} FALSE PARENT_SCOPE)
    endif()
endfunction()

if(FATHOM_CUDA AND NOT CMAKE_CUDA_COMPILER)
    # A failed search is repeated at the next configuration, so a toolkit that is installed later is found.
    find_program(CMAKE_CUDA_COMPILER NAMES $ENV{CUDACXX} nvcc
                 HINTS ${CUDAToolkit_ROOT} ENV CUDA_HOME ENV CUDA_PATH
                 PATHS /usr/local/cuda /opt/cuda
                 PATH_SUFFIXES bin
                 VALIDATOR fathom_accept_nvcc)
endif()

if(NOT FATHOM_CUDA OR NOT CMAKE_CUDA_COMPILER)
    set(FATHOM_HAS_CUDA OFF)
    message(STATUS "Fathom: building for the CPU only")
    return()
endif()

# What is detected stays out of the cache, so a new card is noticed too.
if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
    include(CudaArchitectures)
    fathom_detect_architectures(CMAKE_CUDA_ARCHITECTURES)
endif()
enable_language(CUDA)
find_package(CUDAToolkit 12 REQUIRED)
set(FATHOM_HAS_CUDA ON)
message(STATUS "Fathom: building with CUDA ${CUDAToolkit_VERSION} for ${CMAKE_CUDA_ARCHITECTURES}")

# The static runtime looks for the driver when it is first used, so the program starts without one.
set(CMAKE_CUDA_RUNTIME_LIBRARY Static)
# CMake knows these flags only from 3.25.2 on.
set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20)

list(JOIN FATHOM_WARNINGS "," host_warnings)
add_compile_options(
    "$<$<COMPILE_LANGUAGE:CUDA>:--expt-relaxed-constexpr;-Xcompiler=${host_warnings}>")
