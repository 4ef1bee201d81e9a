# Finds Dear ImGui with its GLFW and OpenGL 3 back ends, and defines ImGui::ImGui.
#
# Distributions agree on nothing here. Debian and Ubuntu have a static library that needs stb, with the back
# ends' headers in a subfolder. conda-forge has a shared one, whose own CMake file asks for SDL and Vulkan.

find_path(ImGui_INCLUDE_DIR imgui.h PATH_SUFFIXES imgui)
find_path(ImGui_BACKENDS_DIR imgui_impl_glfw.h HINTS ${ImGui_INCLUDE_DIR} PATH_SUFFIXES backends NO_DEFAULT_PATH)
find_library(ImGui_LIBRARY imgui)
if(ImGui_INCLUDE_DIR)
    file(STRINGS ${ImGui_INCLUDE_DIR}/imgui.h ImGui_VERSION REGEX "^#define IMGUI_VERSION +\"")
    string(REGEX MATCH "[0-9][0-9.]+" ImGui_VERSION "${ImGui_VERSION}")
endif()

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(ImGui
    REQUIRED_VARS ImGui_LIBRARY ImGui_INCLUDE_DIR ImGui_BACKENDS_DIR
    VERSION_VAR ImGui_VERSION)

if(ImGui_FOUND AND NOT TARGET ImGui::ImGui)
    find_package(glfw3 3.3 REQUIRED GLOBAL)
    add_library(ImGui::ImGui UNKNOWN IMPORTED GLOBAL)
    set_target_properties(ImGui::ImGui PROPERTIES IMPORTED_LOCATION ${ImGui_LIBRARY})
    target_include_directories(ImGui::ImGui INTERFACE ${ImGui_INCLUDE_DIR} ${ImGui_BACKENDS_DIR})
    target_link_libraries(ImGui::ImGui INTERFACE glfw ${CMAKE_DL_LIBS})
    if(ImGui_LIBRARY MATCHES "\\.a$")
        pkg_check_modules(Stb REQUIRED IMPORTED_TARGET GLOBAL stb)
        target_link_libraries(ImGui::ImGui INTERFACE PkgConfig::Stb)
    endif()
endif()
