# Machine code for each card in this machine. A card that is newer than the compiler gets PTX, which its driver
# translates. With no card it is Turing, the oldest that CUDA 13 knows, whose PTX runs on all later ones.
function(fathom_detect_architectures result)
    execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
                    OUTPUT_VARIABLE cards ERROR_QUIET TIMEOUT 30)
    string(REGEX MATCHALL "[^\n]+" cards "${cards}")
    list(FILTER cards INCLUDE REGEX "^[0-9]+\\.[0-9]$")
    list(TRANSFORM cards REPLACE "\\." "")

    execute_process(COMMAND ${CMAKE_CUDA_COMPILER} --list-gpu-arch OUTPUT_VARIABLE known ERROR_QUIET)
    string(REGEX MATCHALL "[0-9]+" known "${known}")
    list(SORT known COMPARE NATURAL ORDER DESCENDING)

    set(architectures "")
    foreach(card IN LISTS cards)
        foreach(candidate IN LISTS known)
            if(candidate LESS_EQUAL card)
                list(APPEND architectures ${candidate})
                break()
            endif()
        endforeach()
    endforeach()
    list(REMOVE_DUPLICATES architectures)
    if(NOT architectures)
        set(architectures 75)
    endif()
    set(${result} ${architectures} PARENT_SCOPE)
endfunction()
