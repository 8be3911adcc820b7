add_layer(USES shared/net/transport LIBRARIES ENET SODIUM)

add_executable(hookline-relay main.c)
target_link_libraries(hookline-relay PRIVATE server_relay)
