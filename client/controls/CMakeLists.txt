add_layer(USES shared client/platform/input client/platform/graphics client/storage LIBRARIES SDL)
