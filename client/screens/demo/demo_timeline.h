// What the playback bar shows along a demo's length: its marks, and the part that is to be
// exported.
#pragma once

#include "client/model/demo/demo_player.h"
#include "client/model/demo/demo_scan.h"

#define DEMO_MARK_LEAD 3.0     // seconds that a jump lands before its mark
#define DEMO_SHORTEST_PART 0.5 // seconds

enum { NO_DEMO_MARK = -1 };

typedef enum { HANDLE_FROM, HANDLE_TO } TrimHandle;

typedef struct {
    DemoPlayer *player; // borrowed
    DemoScan *scan;
    int32_t jumped_to; // a mark's index, or NO_DEMO_MARK
    Seconds from, to;
    TrimHandle handle; // that the mouse holds, or would take
} DemoTimeline;

// The whole demo is chosen.
DemoTimeline demo_timeline_make(DemoPlayer *player);
void demo_timeline_release(DemoTimeline *timeline);

// Call it each frame, after the demo player's update.
void demo_timeline_update(DemoTimeline *timeline);

// If the part would be too short, its other end goes back to that end of the demo.
void demo_timeline_set_from(DemoTimeline *timeline, Seconds from);
void demo_timeline_set_to(DemoTimeline *timeline, Seconds to);
bool demo_timeline_is_trimmed(const DemoTimeline *timeline);

void demo_timeline_jump_to(DemoTimeline *timeline, int32_t mark);

// To the next (1) or previous (-1) mark, if there is one.
void demo_timeline_jump(DemoTimeline *timeline, int32_t direction);
