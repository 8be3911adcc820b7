// What both parts of a mod are held to. docs/mods.md lists every limit. A mod that keeps within
// them must run in every later release, so they may only rise.
#pragma once

enum {
    MOD_MAX_MODULE = 2 << 20, // bytes of one .wasm file
    MOD_MAX_JSON = 64 << 10,  // of mod.json, an effect or a sound recipe
    MOD_MAX_ASSETS = 256,
    MOD_MAX_ASSET_BYTES = 16 << 20, // all together
    MOD_MAX_MEMORY = 16 << 20,
    MOD_MAX_FLOAT = 10000000,

    // Fuel is about one unit for each instruction: see wasm.h.
    MOD_START_FUEL = 20000000,
    MOD_CALL_FUEL = 2000000,
    MOD_PERIOD_FUEL = 3000000, // for all calls in one tick or frame
    MOD_IMPORT_FUEL = 20,      // and one more for each byte that is passed

    // From one client to the server parts, buttons included.
    MOD_CLIENT_MESSAGE_BURST = 20,
    MOD_CLIENT_MESSAGES_PER_SECOND = 10,

    MOD_LOG_BURST = 64,
    MOD_LOG_LINES_PER_SECOND = 60,
};
