// One client's stream of snapshots, on the server: what it was sent, and what it has acknowledged.
#pragma once

#include "net/snapshot_format.h"
#include "net/viewer.h"

enum { FEED_BUDGET = 3 * SNAPSHOT_BODY }; // bytes a tick, by default

typedef struct Feed Feed;

// Past `budget` bytes in a tick, far things that were told lately have to wait.
Feed *feed_create(int32_t budget);
void feed_destroy(Feed *feed);

// Queues an event, to be repeated until it is acknowledged.
void feed_add_event(Feed *feed, const Event *event);

// `tick` is the client's newest whole snapshot, and `next_event` the first event that it lacks.
void feed_acknowledge(Feed *feed, Tick tick, int32_t next_event);

// Sends the catalog's newest tick. `message` comes with `inputs_ahead` and `clock` filled in.
void feed_send(Feed *feed, Catalog *catalog, const Viewer *viewer, Message *message, Outlet outlet,
               PeerId peer);
