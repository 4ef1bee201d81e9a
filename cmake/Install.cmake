# What `cmake --install` puts in place. The component `program` is Fathom itself.

include(GNUInstallDirs)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
set(share ${CMAKE_INSTALL_DATADIR})
set(FATHOM_DOC_DIR ${share}/doc/fathom)

# The archive brings its own libraries and finds them here. It is an RPATH, not a RUNPATH, so that it also
# holds for the libraries that they load.
set(FATHOM_BUNDLE_DIR lib/fathom)
set_target_properties(fathom PROPERTIES
    INSTALL_RPATH $ORIGIN/../${FATHOM_BUNDLE_DIR}
    INSTALL_RPATH_USE_LINK_PATH ON
    BUILD_WITH_INSTALL_RPATH ON)
target_link_options(fathom PRIVATE LINKER:--disable-new-dtags)

install(TARGETS fathom)
install(FILES assets/fathom.desktop DESTINATION ${share}/applications)
install(FILES assets/fathom.svg DESTINATION ${share}/icons/hicolor/scalable/apps)
install(FILES LICENSE DESTINATION ${FATHOM_DOC_DIR} RENAME copyright)
install(FILES README.md DESTINATION ${FATHOM_DOC_DIR})
install(DIRECTORY docs DESTINATION ${FATHOM_DOC_DIR})

# The program writes these from the declarations of its options, so they cannot disagree with it.
function(fathom_install_manual kind destination name)
    install(CODE "execute_process(COMMAND \"$<TARGET_FILE:fathom>\" manual ${kind}
                      OUTPUT_FILE \"${PROJECT_BINARY_DIR}/manual.${kind}\" COMMAND_ERROR_IS_FATAL ANY)")
    install(FILES ${PROJECT_BINARY_DIR}/manual.${kind} DESTINATION ${destination} RENAME ${name})
endfunction()
fathom_install_manual(man ${CMAKE_INSTALL_MANDIR}/man1 fathom.1)
fathom_install_manual(bash ${share}/bash-completion/completions fathom)
fathom_install_manual(zsh ${share}/zsh/vendor-completions _fathom)
fathom_install_manual(fish ${share}/fish/vendor_completions.d fathom.fish)

# A component of its own, so that the packages do not depend on MPI.
if(TARGET fathom-mpi)
    set_target_properties(fathom-mpi PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
    install(TARGETS fathom-mpi OPTIONAL COMPONENT mpi)
endif()
