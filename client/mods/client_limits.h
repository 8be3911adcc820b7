// What a mod's client part is held to, beside shared/mod/mod_limits.h. docs/mods.md lists every
// limit. A mod that keeps within them must run in every later release, so limits may only rise and
// costs may only fall.
#pragma once

// Past these, the rest are dropped with one warning.
enum {
    MOD_MAX_DRAWS = 4096, // in one viewport in one frame, like the next two
    MOD_MAX_TEXT_BYTES = 8192,
    MOD_MAX_PARTICLE_SCREENS = 4, // how many times over its particles may cover the viewport
    MOD_MAX_PARTICLES = 1024,     // alive at once
    MOD_MAX_LIVE_EFFECTS = 128,
    MOD_MAX_PLAYING_SOUNDS = 8,
    MOD_MAX_LOOPS = 2,
    MOD_MAX_PAGE_ITEMS = 128,
    MOD_MAX_WAITING_MESSAGES = 256, // from the server part
    // Of all mods together in one frame. Later calls in that frame are skipped, so that the menu
    // stays usable however many mods there are.
    MOD_FRAME_FUEL = 6000000,
};

// Past these, it is switched off.
enum {
    MOD_MAX_IMAGES = 64,
    MOD_MAX_IMAGE_SIDE = 2048,
    MOD_MAX_IMAGE_PIXELS = 8 << 20, // of all its images
    MOD_SVG_SCALE = 2,        // pixels for each unit of an SVG file, as far as the side allows
    MOD_DECODING_SECONDS = 5, // of CPU time, for all its images
    MOD_DECODING_MEMORY = 256 << 20,
    MOD_MAX_SOUNDS = 32,
    MOD_MAX_SOUND_SECONDS = 120, // of all its sounds, as synth_work counts them
    MOD_MAX_EFFECTS = 32,
    MOD_MAX_PAGES = 8,
};

// Fuel, on top of MOD_IMPORT_FUEL. None of it depends on the window's size.
enum {
    MOD_SCREEN_FUEL = 200000, // to cover every viewport once
    MOD_TRIANGLE_FUEL = 25,
    MOD_GLYPH_FUEL = 100,   // for each byte of text that is drawn, measured or put on a page
    MOD_BATCH_FUEL = 1000,  // for a draw of another kind or image than the one before
    MOD_SPRITE_FUEL = 3000, // draw_tee and draw_weapon
    MOD_LOAD_FUEL = 20000,  // and MOD_PARSE_FUEL for each byte of a recipe or an effect
    MOD_PARSE_FUEL = 20,
};

// These only blur or delay the picture.
enum {
    MOD_MAX_GLYPH_SIZE = 160,               // pixels
    MOD_GLYPH_PIXELS_PER_FRAME = 128 << 10, // of new glyphs, for all mods together
    MOD_MAX_SPRITE_SCALE = 4,               // pixels for each unit of a tee, weapon or particle
};
