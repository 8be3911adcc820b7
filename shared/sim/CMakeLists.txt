add_layer(USES shared/map SUBFOLDERS modes)

# Every file modes/NAME.c defines `const Mode mode_NAME`, and is thereby in the game.
file(GLOB modes CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/modes modes/*.c)
list(TRANSFORM modes REPLACE "(.*)\\.c" "X(\\1)")
list(JOIN modes " " modes)
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/shared/sim/mode_list.h
    CONTENT "#define MODE_LIST(X) ${modes}\n")
target_include_directories(shared_sim PRIVATE ${PROJECT_BINARY_DIR}/generated)
