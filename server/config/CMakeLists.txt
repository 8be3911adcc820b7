add_layer(USES shared server/bots)
