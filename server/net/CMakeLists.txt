add_layer(USES shared server/config)
