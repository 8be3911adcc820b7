add_layer(USES client/platform/graphics LIBRARIES SDL)
