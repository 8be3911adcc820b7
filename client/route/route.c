#include "route/route.h"

#include <string.h>

typedef LIST(Keying) Keyings;

// One player's keys at four times.
typedef struct {
    Keying original, saved, saving, now;
} Member;

struct Route {
    const Map *map;
    Error obstacle; // empty if there is none
    Outcome original, edited;
    IdList team;
    Member members[MAX_PLAYERS];
    PlayerId chosen;
    Keyings undos, redos; // what to go back to, the nearest last
    bool merging;         // the next change belongs to the last undo
    bool is_saving;
    RouteSave save;
};

static void find_obstacle(const Run *run, const Map *map, Error *obstacle) {
    if (map == NULL) {
        error_set(obstacle, "The map %s is not on this computer.", run->map_name);
    } else if (run->map_hash != map_hash(map)) {
        error_set(obstacle, "It was run on another version of the map %s.", run->map_name);
    } else if (!replay_is_exact(run, map)) {
        error_set(
            obstacle,
            "It was run under version %d of the physics, and goes otherwise under version %d.",
            run->simulation, SIMULATION_VERSION);
    }
}

// Whoever leaves may have their id taken by someone else, so only those who stay can be edited.
static bool is_mate(const Run *run, const Entrant *entrant) {
    bool stays = true;
    for (int32_t i = 0; i < run->script.arrivals.count; i++) {
        stays &= run->script.arrivals.items[i].id != entrant->id;
    }
    return stays && run->start.stage_id != MAIN_STAGE && entrant->player.team != TEAM_SPECTATORS;
}

static void gather_team(Route *route, const Run *run) {
    for (int32_t i = 0; i < run->start.entrants.count; i++) {
        const Entrant *entrant = &run->start.entrants.items[i];
        if (entrant->id == run->runner ||
            (route_obstacle(route) == NULL && is_mate(run, entrant))) {
            const Keying keying = keying_read(run, entrant->id);
            route->members[entrant->id] =
                (Member){keying, keying_copy(&keying), keying_copy(&keying), keying_copy(&keying)};
            ids_append(&route->team, entrant->id);
        }
    }
}

// Unedited, an attempt that was given up stops where it did.
static void recompute(Route *route) {
    Run *run = run_copy(route->original.run);
    FOR_EACH_ID (id, route->team) {
        keying_write(&route->members[id].now, run);
    }
    outcome_compute(&route->edited, run, route->map, &route->team,
                    route_is_edited(route) ? route_span(route) : run->steps);
}

Route *route_open(const Run *run, const Map *map) {
    Route *route = NEW(Route);
    route->map = map;
    route->chosen = run->runner;
    find_obstacle(run, map, &route->obstacle);
    gather_team(route, run);
    if (route_obstacle(route) != NULL) {
        outcome_from_track(&route->original, run_copy(run));
        outcome_from_track(&route->edited, run_copy(run));
    } else {
        outcome_compute(&route->original, run_copy(run), map, &route->team, run->steps);
        recompute(route);
    }
    return route;
}

static void forget(Keyings *keyings) {
    while (keyings->count > 0) {
        keying_release(&keyings->items[--keyings->count]);
    }
}

void route_close(Route *route) {
    if (route == NULL) {
        return;
    }
    FOR_EACH_ID (id, route->team) {
        keying_release(&route->members[id].original);
        keying_release(&route->members[id].saved);
        keying_release(&route->members[id].saving);
        keying_release(&route->members[id].now);
    }
    forget(&route->undos);
    forget(&route->redos);
    free(route->undos.items);
    free(route->redos.items);
    outcome_release(&route->original);
    outcome_release(&route->edited);
    free(route);
}

// --- Looking

const char *route_obstacle(const Route *route) {
    return route->obstacle.text[0] != '\0' ? route->obstacle.text : NULL;
}

const Outcome *route_original(const Route *route) {
    return &route->original;
}

const Outcome *route_outcome(const Route *route) {
    return &route->edited;
}

const Replay *route_seek(Route *route, int32_t step) {
    return outcome_seek(&route->edited, step);
}

const Replay *route_seek_original(Route *route, int32_t step) {
    return outcome_seek(&route->original, step);
}

int32_t route_span(const Route *route) {
    int32_t last = route->original.run->steps;
    if (route_obstacle(route) != NULL) {
        return MAX(last, 1);
    }
    FOR_EACH_ID (id, route->team) {
        last = MAX(last, keying_last_step(&route->members[id].now));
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

void route_choose(Route *route, PlayerId player) {
    route_settle(route);
    route->chosen = player;
}

const Keying *route_keying(const Route *route) {
    return &route->members[route->chosen].now;
}

static void remember(Keyings *undos, Keying keying) {
    if (undos->count == MAX_UNDOS) {
        keying_release(&undos->items[0]);
        memmove(undos->items, undos->items + 1, (size_t)--undos->count * sizeof keying);
    }
    *LIST_ADD(*undos) = keying;
}

bool route_change(Route *route, Keying keying) {
    Keying *now = &route->members[route->chosen].now;
    if (route_obstacle(route) != NULL || keyings_equal(now, &keying)) {
        keying_release(&keying);
        return false;
    }
    if (route->merging) {
        keying_release(now);
    } else {
        remember(&route->undos, *now);
    }
    *now = keying;
    route->merging = true;
    forget(&route->redos);
    recompute(route);
    return true;
}

// A drag that ends where it began leaves nothing to undo.
void route_settle(Route *route) {
    Keyings *undos = &route->undos;
    if (route->merging && keyings_equal(&undos->items[undos->count - 1], route_keying(route))) {
        keying_release(&undos->items[--undos->count]);
    }
    route->merging = false;
}

bool route_can_undo(const Route *route) {
    return route->undos.count > 0;
}

bool route_can_redo(const Route *route) {
    return route->redos.count > 0;
}

static void travel(Route *route, Keyings *from, Keyings *to) {
    route_settle(route);
    if (from->count > 0) {
        const Keying keying = from->items[--from->count];
        route->chosen = keying.player;
        *LIST_ADD(*to) = route->members[keying.player].now;
        route->members[keying.player].now = keying;
        recompute(route);
    }
}

void route_undo(Route *route) {
    travel(route, &route->undos, &route->redos);
}

void route_redo(Route *route) {
    travel(route, &route->redos, &route->undos);
}

// --- Saving

bool route_is_edited(const Route *route) {
    bool same = true;
    FOR_EACH_ID (id, route->team) {
        same = same && keyings_equal(&route->members[id].now, &route->members[id].original);
    }
    return !same;
}

bool route_is_unsaved(const Route *route) {
    bool same = true;
    FOR_EACH_ID (id, route->team) {
        same = same && keyings_equal(&route->members[id].now, &route->members[id].saved);
    }
    return !same && route_is_edited(route);
}

Run *route_export(const Route *route, int64_t date, Error *error) {
    const Run *edited = route->edited.run;
    if (route_obstacle(route) != NULL) {
        error_set(error, "%s", route_obstacle(route));
    } else if (edited->steps == 0) {
        error_set(error, "The tee does not leave the start in the route's first step.");
    } else if (edited->script.strokes.count > MAX_STROKES) {
        error_set(error, "A run can have at most %d keystrokes.", MAX_STROKES);
    } else {
        Run *run = run_copy(edited);
        run->id = run_id_create();
        run->date = date;
        run->edited = true;
        run->simulation = SIMULATION_VERSION;
        return run;
    }
    return NULL;
}

void route_begin_save(Route *route, RouteSave save) {
    route->is_saving = true;
    route->save = save;
    FOR_EACH_ID (id, route->team) {
        keying_release(&route->members[id].saving);
        route->members[id].saving = keying_copy(&route->members[id].now);
    }
}

const RouteSave *route_pending_save(const Route *route) {
    return route->is_saving ? &route->save : NULL;
}

void route_end_save(Route *route, bool saved) {
    route->is_saving = false;
    FOR_EACH_ID (id, route->team) {
        if (saved) {
            keying_release(&route->members[id].saved);
            route->members[id].saved = keying_copy(&route->members[id].saving);
        }
    }
}
