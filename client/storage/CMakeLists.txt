add_layer(USES shared)
