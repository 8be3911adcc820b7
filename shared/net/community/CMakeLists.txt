add_layer(USES shared/net/discovery shared/net/transport LIBRARIES SODIUM COMPRESSION)
