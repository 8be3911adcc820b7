add_layer(USES shared client/model/race)
