add_layer(USES shared server/net server/config server/store server/bots)
