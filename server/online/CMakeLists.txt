add_layer(USES shared/net/transport shared/net/discovery shared/net/community)
