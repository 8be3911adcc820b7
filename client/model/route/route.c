#include "client/model/route/route.h"

#include <string.h>

typedef LIST(KeyTracks) UndoStack;

// One player's keys at four times.
typedef struct {
    KeyTracks original, saved, saving, now;
} TeamMember;

struct Route {
    const Map *map;
    Error read_only_reason; // empty if there is none
    RouteSimulation original, edited;
    IdList team;
    TeamMember members[MAX_PLAYERS];
    PlayerId selected;
    UndoStack undos, redos; // the newest last
    bool merging;           // the next change belongs to the last undo
    bool is_saving;
    RouteSave save;
};

static void find_read_only_reason(const Run *run, const Map *map, Error *read_only_reason) {
    if (map == NULL) {
        error_set(read_only_reason, "The map %s is not on this computer.", run->map_name);
    } else if (run->map_hash != map_hash(map)) {
        error_set(read_only_reason, "It was run on another version of the map %s.", run->map_name);
    } else if (!run_replays_exactly(run, map)) {
        error_set(
            read_only_reason,
            "It was run under version %d of the physics, and goes otherwise under version %d.",
            run->simulation_version, SIMULATION_VERSION);
    }
}

// A player who leaves may have their id reused, so only those who stay can be edited.
static bool is_editable_teammate(const Run *run, const RecordedPlayer *recorded) {
    bool stays = true;
    for (int32_t i = 0; i < run->input_log.arrivals.count; i++) {
        stays &= run->input_log.arrivals.items[i].id != recorded->id;
    }
    return stays && run->start.stage_id != MAIN_STAGE && recorded->player.team != TEAM_SPECTATORS;
}

static void gather_team(Route *route, const Run *run) {
    for (int32_t i = 0; i < run->start.players.count; i++) {
        const RecordedPlayer *recorded = &run->start.players.items[i];
        if (recorded->id == run->runner ||
            (route_is_editable(route) && is_editable_teammate(run, recorded))) {
            const KeyTracks tracks = key_tracks_read(run, recorded->id);
            route->members[recorded->id] =
                (TeamMember){tracks, key_tracks_copy(&tracks), key_tracks_copy(&tracks),
                             key_tracks_copy(&tracks)};
            id_list_append(&route->team, recorded->id);
        }
    }
}

// An unedited, abandoned attempt stops where it did.
static void recompute(Route *route) {
    Run *run = run_copy(route->original.run);
    FOR_EACH_ID (id, route->team) {
        key_tracks_write(&route->members[id].now, run);
    }
    route_simulation_compute(&route->edited, run, route->map, &route->team,
                             route_is_edited(route) ? route_span(route) : run->steps);
}

Route *route_open(const Run *run, const Map *map) {
    Route *route = NEW(Route);
    route->map = map;
    route->selected = run->runner;
    find_read_only_reason(run, map, &route->read_only_reason);
    gather_team(route, run);
    if (!route_is_editable(route)) {
        route_simulation_from_track(&route->original, run_copy(run));
        route_simulation_from_track(&route->edited, run_copy(run));
    } else {
        route_simulation_compute(&route->original, run_copy(run), map, &route->team, run->steps);
        recompute(route);
    }
    return route;
}

static void clear_stack(UndoStack *stack) {
    while (stack->count > 0) {
        key_tracks_release(&stack->items[--stack->count]);
    }
}

void route_close(Route *route) {
    if (route == NULL) {
        return;
    }
    FOR_EACH_ID (id, route->team) {
        key_tracks_release(&route->members[id].original);
        key_tracks_release(&route->members[id].saved);
        key_tracks_release(&route->members[id].saving);
        key_tracks_release(&route->members[id].now);
    }
    clear_stack(&route->undos);
    clear_stack(&route->redos);
    free(route->undos.items);
    free(route->redos.items);
    route_simulation_release(&route->original);
    route_simulation_release(&route->edited);
    free(route);
}

// --- Queries

const char *route_why_read_only(const Route *route) {
    return route->read_only_reason.text[0] != '\0' ? route->read_only_reason.text : NULL;
}

bool route_is_editable(const Route *route) {
    return route_why_read_only(route) == NULL;
}

const RouteSimulation *route_original(const Route *route) {
    return &route->original;
}

const RouteSimulation *route_edited(const Route *route) {
    return &route->edited;
}

const RunPlayer *route_seek(Route *route, int32_t step) {
    return route_simulation_seek(&route->edited, step);
}

const RunPlayer *route_seek_original(Route *route, int32_t step) {
    return route_simulation_seek(&route->original, step);
}

int32_t route_steps(const Route *route) {
    return route->edited.run->steps;
}

int32_t route_span(const Route *route) {
    int32_t last = route->original.run->steps;
    if (!route_is_editable(route)) {
        return MAX(last, 1);
    }
    FOR_EACH_ID (id, route->team) {
        last = MAX(last, key_tracks_last_step(&route->members[id].now));
    }
    return MIN(last + RUN_ON_STEPS, MAX_RUN_STEPS);
}

static int64_t time_at(const Run *run, int32_t waypoint) {
    for (int32_t i = 0; i < run->split_count; i++) {
        if (run->splits[i].waypoint == waypoint) {
            return run->splits[i].time_ns;
        }
    }
    return -1;
}

int32_t route_splits(const Route *route, SplitPair pairs[MAX_SPLITS]) {
    const Run *original = route->original.run;
    const Run *edited = route->edited.run;
    int32_t count = 0;
    for (int32_t i = 0; i < original->split_count + edited->split_count; i++) {
        const bool is_original = i < original->split_count;
        const int32_t waypoint = is_original ? original->splits[i].waypoint
                                             : edited->splits[i - original->split_count].waypoint;
        if (waypoint != FINISH_LINE && count < MAX_SPLITS - 1 &&
            (is_original || time_at(original, waypoint) < 0)) {
            pairs[count++] =
                (SplitPair){waypoint, time_at(edited, waypoint), time_at(original, waypoint)};
        }
    }
    pairs[count] =
        (SplitPair){FINISH_LINE, time_at(edited, FINISH_LINE), time_at(original, FINISH_LINE)};
    return count + 1;
}

// --- Editing

const IdList *route_team(const Route *route) {
    return &route->team;
}

void route_select_player(Route *route, PlayerId player) {
    route_end_undo_step(route);
    route->selected = player;
}

void route_select_next_player(Route *route) {
    int32_t at = 0;
    while (route->team.ids[at] != route->selected) {
        at++;
    }
    route_select_player(route, route->team.ids[(at + 1) % route->team.count]);
}

const KeyTracks *route_key_tracks(const Route *route) {
    return &route->members[route->selected].now;
}

const Presses *route_presses(const Route *route, KeyTrack track) {
    return &route_key_tracks(route)->presses[track];
}

static void push_undo(UndoStack *undos, KeyTracks tracks) {
    if (undos->count == MAX_UNDOS) {
        key_tracks_release(&undos->items[0]);
        memmove(undos->items, undos->items + 1, (size_t)--undos->count * sizeof tracks);
    }
    *LIST_ADD(*undos) = tracks;
}

bool route_change(Route *route, KeyTracks tracks) {
    KeyTracks *now = &route->members[route->selected].now;
    if (!route_is_editable(route) || key_tracks_equal(now, &tracks)) {
        key_tracks_release(&tracks);
        return false;
    }
    if (route->merging) {
        key_tracks_release(now);
    } else {
        push_undo(&route->undos, *now);
    }
    *now = tracks;
    route->merging = true;
    clear_stack(&route->redos);
    recompute(route);
    return true;
}

// A drag that ends where it began leaves nothing to undo.
void route_end_undo_step(Route *route) {
    UndoStack *undos = &route->undos;
    if (route->merging &&
        key_tracks_equal(&undos->items[undos->count - 1], route_key_tracks(route))) {
        key_tracks_release(&undos->items[--undos->count]);
    }
    route->merging = false;
}

bool route_can_undo(const Route *route) {
    return route->undos.count > 0;
}

bool route_can_redo(const Route *route) {
    return route->redos.count > 0;
}

static void restore(Route *route, UndoStack *from, UndoStack *to) {
    route_end_undo_step(route);
    if (from->count > 0) {
        const KeyTracks tracks = from->items[--from->count];
        route->selected = tracks.player;
        *LIST_ADD(*to) = route->members[tracks.player].now;
        route->members[tracks.player].now = tracks;
        recompute(route);
    }
}

void route_undo(Route *route) {
    restore(route, &route->undos, &route->redos);
}

void route_redo(Route *route) {
    restore(route, &route->redos, &route->undos);
}

// --- Saving

bool route_is_edited(const Route *route) {
    bool same = true;
    FOR_EACH_ID (id, route->team) {
        same = same && key_tracks_equal(&route->members[id].now, &route->members[id].original);
    }
    return !same;
}

bool route_is_unsaved(const Route *route) {
    bool same = true;
    FOR_EACH_ID (id, route->team) {
        same = same && key_tracks_equal(&route->members[id].now, &route->members[id].saved);
    }
    return !same && route_is_edited(route);
}

Run *route_export(const Route *route, int64_t date, Error *error) {
    const Run *edited = route->edited.run;
    if (!route_is_editable(route)) {
        error_set(error, "%s", route_why_read_only(route));
    } else if (edited->steps == 0) {
        error_set(error, "The tee does not leave the start in the route's first step.");
    } else if (edited->input_log.changes.count > MAX_INPUT_CHANGES) {
        error_set(error, "A run can have at most %d keystrokes.", MAX_INPUT_CHANGES);
    } else {
        Run *run = run_copy(edited);
        run->id = run_id_create();
        run->date = date;
        run->edited = true;
        run->simulation_version = SIMULATION_VERSION;
        return run;
    }
    return NULL;
}

void route_begin_save(Route *route, RouteSave save) {
    route->is_saving = true;
    route->save = save;
    FOR_EACH_ID (id, route->team) {
        key_tracks_release(&route->members[id].saving);
        route->members[id].saving = key_tracks_copy(&route->members[id].now);
    }
}

const RouteSave *route_pending_save(const Route *route) {
    return route->is_saving ? &route->save : NULL;
}

void route_end_save(Route *route, bool saved) {
    route->is_saving = false;
    FOR_EACH_ID (id, route->team) {
        if (saved) {
            key_tracks_release(&route->members[id].saved);
            route->members[id].saved = key_tracks_copy(&route->members[id].saving);
        }
    }
}
