add_layer(USES shared client/platform/audio client/model/world client/view/entities LIBRARIES SDL)
