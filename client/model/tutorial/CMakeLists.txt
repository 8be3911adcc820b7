add_layer(USES shared client/model/world)
