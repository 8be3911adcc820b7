add_layer(USES shared client/storage)
