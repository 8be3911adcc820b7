// What one client may be told.
#pragma once

#include "net/catalog.h"
#include "sim/event.h"

// One of its players, and what that player's camera can see.
typedef struct {
    PlayerId player;
    StageId stage;
    Box sight;
} Eye;

typedef struct {
    int32_t count;
    Eye eyes[MAX_SEATS];
} Viewer;

bool viewer_owns(const Viewer *viewer, PlayerId id);
bool viewer_sees(const Viewer *viewer, RecordType type, const Listing *listing);

// Whether it hears of the event, which `state` has just seen. A beam is cut to the part in view.
bool viewer_hears(const Viewer *viewer, const State *state, Event *event);

// From the middle of the nearest view.
Fixed viewer_distance(const Viewer *viewer, Vec position);
