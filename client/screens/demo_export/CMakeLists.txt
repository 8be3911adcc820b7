add_layer(
    USES shared client/screens client/screens/demo client/view client/mods client/view/hud client/view/sound
        client/view/world client/view/map client/view/entities client/ui client/model/world
        client/model/demo client/model/net client/model/race client/storage client/platform/graphics
        client/controls client/platform/input client/model/route client/platform/audio server/config
        client/model/community
    LIBRARIES SDL)
