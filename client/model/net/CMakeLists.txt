add_layer(USES shared client/model/world client/model/demo client/storage)
