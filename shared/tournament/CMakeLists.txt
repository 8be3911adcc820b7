add_layer(USES shared/base)
