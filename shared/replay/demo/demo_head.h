// All that a demo's file has before its first block, for writing a whole demo in memory.
#pragma once

#include "shared/mod/mod.h"
#include "shared/replay/demo/demo_file.h"

// The map and the mods are borrowed.
typedef struct {
    DemoLabel label;
    Tunings tunings; // that its notes of tunings are relative to
    const Map *map;
    int32_t mod_count;
    ActiveMod mods[MAX_MODS];
} DemoHead;

// With this release's layout. It packs the map, so call it from neither a tick nor a frame.
void demo_write_head(ByteWriter *out, const DemoHead *head);
