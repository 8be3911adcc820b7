// Writes a part of a demo as a new demo.
#pragma once

#include "shared/replay/demo/demo_reader.h"

#include <stdatomic.h>

// For another thread. A zeroed one is ready.
typedef struct {
    atomic_bool cancel; // set it to make the trim fail soon
    atomic_int percent;
} TrimProgress;

// `from` and `to` count from the demo's first frame, and may lie outside it. The result starts with
// the names, tunings, splits and mods' state of its first frame, and has nothing else from outside
// the range. Release it with free().
//
// It is slow, so call it from neither a tick nor a frame. The demo must be at its first frame, and
// is left at another. `progress` may be NULL.
bool demo_trim(Demo *demo, Seconds from, Seconds to, TrimProgress *progress, Bytes *trimmed,
               Error *error);
