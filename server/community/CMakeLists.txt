add_layer(USES shared/net/community shared/net/transport server/relay server/sql LIBRARIES SQLITE)

add_executable(hookline-community main.c)
target_link_libraries(hookline-community PRIVATE server_community)
