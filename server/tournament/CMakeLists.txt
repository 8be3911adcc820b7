add_layer(USES shared server/game server/net server/config server/store server/bots)
