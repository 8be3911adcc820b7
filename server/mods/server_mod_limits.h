// What the server part of a mod is held to, beside shared/mod/mod_limits.h. They may only rise.
// A burst is what may come at once, after a pause.
#pragma once

enum {
    MOD_MAX_COMMANDS_PER_TICK = 4096,
    MOD_EVENT_BURST = 1024, // kills, teleports and the like that its commands cause
    MOD_EVENTS_PER_SECOND = 480,
    MOD_MAX_ZONES = 32,
    MOD_MAX_CHAT_COMMANDS = 16,

    // Each of these has that allowance of its own: messages to everyone, those to one client, the
    // shared state, and tunings for single players.
    MOD_BYTE_BURST = 32768,
    MOD_BYTES_PER_SECOND = 8192,
    MOD_BYTES_PER_MESSAGE = 64, // beside its data
    MOD_BYTES_PER_TUNING = 8,
    MOD_LINE_BURST = 20, // chat lines and announcements
    MOD_LINES_PER_SECOND = 4,
    MOD_PAGE_BURST = 3, // that the player has not asked for
    MOD_SECONDS_PER_PAGE = 5,
    MOD_RETUNE_BURST = 10, // ticks in which common tunings change; later changes wait
    MOD_RETUNES_PER_SECOND = 5,

    MOD_MAX_WAITING_REQUESTS = 1024, // players' commands, messages and buttons
    MOD_MAX_REQUESTS_PER_TICK = 128,

    MOD_STORE_MAX_KEYS = 16384,
    MOD_STORE_WRITE_BURST = 1024,
    MOD_STORE_WRITES_PER_SECOND = 64,

    // Fuel for imports that cost more than MOD_IMPORT_FUEL.
    MOD_SEND_FUEL = 300,
    MOD_TUNE_FUEL = 300,
    MOD_STORE_FUEL = 1000,
};
