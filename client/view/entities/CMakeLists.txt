add_layer(USES shared client/view/map client/platform/graphics LIBRARIES SDL)
