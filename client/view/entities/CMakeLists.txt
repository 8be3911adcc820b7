add_layer(USES shared client/platform/graphics LIBRARIES SDL)
