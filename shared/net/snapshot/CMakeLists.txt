add_layer(USES shared/net/protocol shared/net/transport shared/map shared/sim)
