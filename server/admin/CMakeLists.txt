add_layer(USES shared server/mods server/race server/game server/net server/config server/store
    server/bots server/tournament)
