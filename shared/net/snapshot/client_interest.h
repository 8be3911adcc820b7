// Interest management: which records and events one client may receive.
#pragma once

#include "shared/net/snapshot/snapshot_history.h"
#include "shared/sim/event.h"

// One of the client's players, and what that player's camera can see.
typedef struct {
    PlayerId player;
    StageId stage;
    Box view;
} InterestArea;

typedef struct {
    int32_t count;
    InterestArea areas[MAX_SEATS];
    uint64_t other_stages; // a bit for each stage whose tees its cameras see too
} ClientInterest;

bool client_interest_owns(const ClientInterest *interest, PlayerId id);
bool client_interest_has_record(const ClientInterest *interest, RecordType type,
                                const RecordVisibility *visibility);

// Whether the client receives the event, which has just happened in `state`. A beam is clipped to
// the view.
bool client_interest_filter_event(const ClientInterest *interest, const State *state, Event *event);

// From the middle of the nearest view.
Fixed client_interest_distance(const ClientInterest *interest, Vec position);
