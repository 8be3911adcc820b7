# Builds each folder here that has a mod.json into share/hookline/mods.
set(built_mods ${PROJECT_BINARY_DIR}/share/hookline/mods)
file(MAKE_DIRECTORY ${built_mods} ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
file(CREATE_LINK ../share/hookline/assets/mods/hookline-mod
    ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/hookline-mod SYMBOLIC)
install(PROGRAMS hookline-mod DESTINATION share/hookline/assets/mods)
install(FILES ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/hookline-mod DESTINATION bin)
install(DIRECTORY ${built_mods} DESTINATION share/hookline)

find_program(CLANG clang)
find_program(WASM_LD wasm-ld)
set(stamps)
if(CLANG AND WASM_LD)
    file(GLOB manifests CONFIGURE_DEPENDS */mod.json)
else()
    message(WARNING "Building without the shipped mods, which need clang and lld")
endif()
foreach(manifest ${manifests})
    get_filename_component(folder ${manifest} DIRECTORY)
    get_filename_component(name ${folder} NAME)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${folder}/*)
    add_custom_command(OUTPUT ${name}.stamp
        COMMAND ${CMAKE_COMMAND} -E rm -rf ${built_mods}/${name}
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/hookline-mod build ${folder} ${built_mods}/${name}
        COMMAND ${CMAKE_COMMAND} -E touch ${name}.stamp
        DEPENDS ${files} hookline.h hookline-mod COMMENT "Building the mod ${name}" VERBATIM)
    list(APPEND stamps ${name}.stamp)
endforeach()
add_custom_target(shipped_mods ALL DEPENDS ${stamps})
add_dependencies(server shipped_mods)
