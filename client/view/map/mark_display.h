// Which marks a view shows, and in which way.
#pragma once

#include "client/view/map/race_tile_style.h"
#include "shared/sim/mode.h"

// A zeroed one shows all, as things in the world.
typedef struct {
    MarkKindSet hidden; // a bit for each style, so also for RACE_TILE_STYLE_FREEZE
    bool is_plain;      // symbols on tinted tiles
} MarkDisplay;

// It hides what does nothing in the mode.
static inline MarkDisplay mark_display_for(const Mode *mode, bool is_plain) {
    MarkDisplay display = {(MarkKindSet)!mode->race << RACE_TILE_STYLE_FREEZE, is_plain};
    for (MarkKind kind = 0; kind < MARK_KIND_COUNT; kind++) {
        display.hidden |= (MarkKindSet)!mode_uses_mark(mode, kind) << kind;
    }
    return display;
}

static inline bool mark_is_shown(MarkDisplay display, int32_t style_id) {
    return (display.hidden >> style_id & 1) == 0;
}
