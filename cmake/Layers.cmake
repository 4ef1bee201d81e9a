include(Unity)

# fathom_layer(NAME [PUBLIC lib...] [PRIVATE lib...])
# Makes the sources in and below the current folder into the static library fathom_NAME.
function(fathom_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "PUBLIC;PRIVATE")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.cu)
    list(FILTER sources EXCLUDE REGEX "main\\.cpp$")
    add_library(fathom_${name} STATIC ${sources})
    target_include_directories(fathom_${name} PUBLIC ${PROJECT_SOURCE_DIR})
    target_link_libraries(fathom_${name} PUBLIC ${layer_PUBLIC} PRIVATE ${layer_PRIVATE})
    fathom_unite(fathom_${name})
endfunction()

# fathom_tests(NAME lib...)
# Makes the sources in the current folder into the test program NAME_tests.
function(fathom_tests name)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    add_executable(${name}_tests ${sources})
    target_link_libraries(${name}_tests PRIVATE ${ARGN} GTest::gtest_main)
    fathom_unite(${name}_tests)
    gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES PROPERTIES LABELS ${name})
endfunction()
