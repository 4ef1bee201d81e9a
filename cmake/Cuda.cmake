# Enables CUDA when a toolkit is found, and sets FATHOM_HAS_CUDA.

option(FATHOM_CUDA "Build the CUDA back end when a toolkit is found" ON)
set(FATHOM_HAS_CUDA OFF)
if(FATHOM_CUDA)
    include(CheckLanguage)
    check_language(CUDA)
endif()

if(FATHOM_CUDA AND CMAKE_CUDA_COMPILER)
    set(CMAKE_CUDA_ARCHITECTURES 90 CACHE STRING "GPU architectures to build for")
    enable_language(CUDA)
    find_package(CUDAToolkit 12 REQUIRED)
    set(CMAKE_CUDA_RUNTIME_LIBRARY Static)
    list(JOIN FATHOM_WARNINGS "," host_warnings)
    add_compile_options(
        "$<$<COMPILE_LANGUAGE:CUDA>:-std=c++20;--fmad=false;--expt-relaxed-constexpr;-Xcompiler=${host_warnings}>")
    set(FATHOM_HAS_CUDA ON)
endif()
