add_layer(USES shared/net/transport shared/map shared/sim shared/tournament LIBRARIES SODIUM)
