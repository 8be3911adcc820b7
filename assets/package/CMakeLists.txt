# What `cmake --install` and `cpack` put where. The programs find their files in ../share/hookline.
function(install_program name)
    install(TARGETS ${name} DESTINATION bin)
    set(page ${CMAKE_CURRENT_BINARY_DIR}/${name}.6)
    install(CODE "
        set(PROGRAM \"$<TARGET_FILE:${name}>\")
        set(TEMPLATE \"${CMAKE_CURRENT_SOURCE_DIR}/${name}.6.in\")
        set(PAGE \"${page}\")
        set(VERSION ${PROJECT_VERSION})
        include(\"${CMAKE_CURRENT_SOURCE_DIR}/manual.cmake\")")
    install(FILES ${page} DESTINATION share/man/man6)
endfunction()

# CONFIG is a file in /etc/hookline, and FOLDER one in /var/lib. EXTRA has further lines.
function(install_service name)
    cmake_parse_arguments(UNIT "" "DESCRIPTION;COMMAND;CONFIG;FOLDER;EXTRA" "" ${ARGN})
    configure_file(service.in ${name}.service @ONLY)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name}.service DESTINATION lib/systemd/system)
endfunction()

install_program(hookline-server)
install_program(hookline-community)
install_program(hookline-relay)
install_service(hookline-server DESCRIPTION "dedicated server" COMMAND hookline-server
    CONFIG server.json FOLDER hookline)
install_service(hookline-server@ DESCRIPTION "dedicated server on port %i"
    COMMAND "hookline-server --port %i" CONFIG server-%i.json FOLDER hookline-server-%i)
install_service(hookline-community DESCRIPTION "community server" COMMAND hookline-community
    CONFIG community.json FOLDER hookline-community
    EXTRA "Sockets=hookline-community.socket\nStandardInput=socket\nStandardOutput=journal\n")
install_service(hookline-relay DESCRIPTION relay COMMAND hookline-relay CONFIG relay.json
    FOLDER hookline-relay)
install(FILES hookline-community.socket DESTINATION lib/systemd/system)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/maps ${PROJECT_SOURCE_DIR}/assets
    DESTINATION share/hookline PATTERN package EXCLUDE PATTERN CMakeLists.txt EXCLUDE
    PATTERN .clang-tidy EXCLUDE PATTERN hookline-mod EXCLUDE)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION share/doc/hookline)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md
    ${PROJECT_SOURCE_DIR}/LICENSE
    DESTINATION share/doc/hookline)
if(WITH_CLIENT)
    install_program(hookline)
    install(FILES hookline.desktop DESTINATION share/applications)
    install(FILES hookline.svg DESTINATION share/icons/hicolor/scalable/apps)
    set(CPACK_DEBIAN_PACKAGE_DEPENDS "fontconfig, fonts-dejavu-core")
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-quicksand, ffmpeg, xdg-utils")
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Hookline project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "2D arena game with a grappling hook")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Run, jump, swing and shoot: against bots, four on one screen,
or over a network. The dedicated server, the community server and the relay are included.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "clang, lld") # for hookline-mod
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
