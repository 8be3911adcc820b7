add_layer(USES shared/wasm shared/net/protocol shared/map shared/sim shared/units)
