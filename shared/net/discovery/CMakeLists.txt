add_layer(USES shared/net/transport LIBRARIES ENET)
