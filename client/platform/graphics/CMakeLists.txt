add_layer(LIBRARIES SDL)
