add_layer(USES shared client/model/net client/model/world client/storage)
