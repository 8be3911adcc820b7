add_layer(
    USES shared client/view/sound client/view/world client/view/map client/view/entities client/ui
        client/model/world client/platform/graphics client/platform/audio
    LIBRARIES SDL)
