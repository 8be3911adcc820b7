add_layer(
    USES shared client/view/world client/view/map client/view/entities client/ui client/model/world
        client/model/demo client/model/net client/model/race client/storage client/platform/graphics
        client/controls client/platform/input client/model/tutorial
    LIBRARIES SDL)
