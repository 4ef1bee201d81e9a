# An install step: copies the libraries that `program` needs into `library_folder`, and their copyright
# notices into `notice_folder`.

# These must be the running system's own, since its graphics driver or its font settings go with them.
set(system_libraries
    "^ld-linux" "^lib(c|m|dl|rt|pthread|stdc\\+\\+|gcc_s|z)\\.so"
    "^lib(GL|EGL|OpenGL|X|xcb|wayland)" "^lib(fontconfig|freetype)\\.so")
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${program} RESOLVED_DEPENDENCIES_VAR libraries
     PRE_EXCLUDE_REGEXES ${system_libraries})

foreach(library IN LISTS libraries)
    cmake_path(GET library FILENAME name)
    file(REAL_PATH ${library} real_file)
    file(INSTALL ${real_file} DESTINATION ${CMAKE_INSTALL_PREFIX}/${library_folder} RENAME ${name})

    execute_process(COMMAND dpkg-query --search ${real_file} OUTPUT_VARIABLE owner ERROR_QUIET)
    string(REGEX REPLACE ":.*" "" owner "${owner}")
    if(owner AND EXISTS /usr/share/doc/${owner}/copyright)
        file(REAL_PATH /usr/share/doc/${owner}/copyright notice)
        file(INSTALL ${notice} DESTINATION ${CMAKE_INSTALL_PREFIX}/${notice_folder} RENAME ${owner})
    else()
        message(WARNING "No copyright notice was found for ${name}; add it before passing the archive on")
    endif()
endforeach()
