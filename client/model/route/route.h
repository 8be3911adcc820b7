// A run that is being edited: its team's key tracks, their simulated result, and undo.
#pragma once

#include "client/model/route/route_simulation.h"
#include "client/model/route/track_edits.h"

enum {
    MAX_UNDOS = 256,
    RUN_ON_STEPS = 5 * STEPS_PER_SECOND, // how long an edited route goes on after its last key
};

typedef struct Route Route;

typedef struct {
    int32_t waypoint;             // or FINISH_LINE
    int64_t time_ns, original_ns; // either is negative if that run never got there
} SplitPair;

// Copies the run. The map is borrowed; it may be NULL, or another version of the run's.
Route *route_open(const Run *run, const Map *map);
void route_close(Route *route); // takes NULL

// Why it cannot be edited, as a sentence; NULL if it can.
const char *route_why_read_only(const Route *route);
bool route_is_editable(const Route *route);

const RouteSimulation *route_original(const Route *route);
const RouteSimulation *route_edited(const Route *route);

// As route_simulation_seek, in the edited run and in the original.
const RunPlayer *route_seek(Route *route, int32_t step);
const RunPlayer *route_seek_original(Route *route, int32_t step);

// The length of the edited run.
int32_t route_steps(const Route *route);

// The steps that the editor shows, which leaves room for presses past the end.
int32_t route_span(const Route *route);

// In the original's order, with waypoints that only the edited run passes before the finish.
int32_t route_splits(const Route *route, SplitPair pairs[MAX_SPLITS]);

// The players whose keys can be edited, and the selected one, who is the runner at first.
const IdList *route_team(const Route *route);
void route_select_player(Route *route, PlayerId player);
void route_select_next_player(Route *route);
const KeyTracks *route_key_tracks(const Route *route);
const Presses *route_presses(const Route *route, KeyTrack track);

// Takes ownership of an edited copy of route_key_tracks, simulates the route again, and returns
// whether anything changed. All changes until route_end_undo_step are one undo step.
bool route_change(Route *route, KeyTracks tracks);
void route_end_undo_step(Route *route);

// Undo and redo also select the player whose keys they change.
bool route_can_undo(const Route *route);
bool route_can_redo(const Route *route);
void route_undo(Route *route);
void route_redo(Route *route);

// Whether any key differs from the original's, and from what was last saved.
bool route_is_edited(const Route *route);
bool route_is_unsaved(const Route *route);

// A new run with an id of its own, marked as edited.
Run *route_export(const Route *route, int64_t date, Error *error);

// An exported run that is being written.
typedef struct {
    RunId id;
    uint64_t map_hash;
    bool then_leave; // for the caller's own use
} RouteSave;

// If the save succeeds, the keys as they were at route_begin_save count as saved.
void route_begin_save(Route *route, RouteSave save);
const RouteSave *route_pending_save(const Route *route); // NULL if there is none
void route_end_save(Route *route, bool saved);
