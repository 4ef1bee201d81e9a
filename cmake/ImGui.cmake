# Finds Dear ImGui with its GLFW and OpenGL 3 back ends, as the target fathom_imgui. Debian and Ubuntu describe it
# with pkg-config, and conda-forge with a CMake package.

add_library(fathom_imgui INTERFACE)
pkg_check_modules(ImGui QUIET IMPORTED_TARGET imgui)
if(ImGui_FOUND)
    target_link_libraries(fathom_imgui INTERFACE PkgConfig::ImGui)
else()
    find_package(imgui CONFIG REQUIRED)
    target_link_libraries(fathom_imgui INTERFACE imgui::imgui)
endif()

find_path(IMGUI_BACKENDS_DIR imgui_impl_glfw.h HINTS ${ImGui_INCLUDE_DIRS} PATH_SUFFIXES backends imgui imgui/backends
          REQUIRED)
find_package(glfw3 3.3 REQUIRED)
target_include_directories(fathom_imgui SYSTEM INTERFACE ${IMGUI_BACKENDS_DIR})
target_link_libraries(fathom_imgui INTERFACE glfw ${CMAKE_DL_LIBS})
