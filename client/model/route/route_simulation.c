#include "client/model/route/route_simulation.h"

#include "client/model/race/ghost.h"
#include "shared/sim/race.h"

enum { SNAPSHOT_STRIDE = 8 * STEPS_PER_SECOND }; // the most steps that a seek takes

static void clear(RouteSimulation *simulation) {
    for (int32_t i = 0; i < simulation->snapshots.count; i++) {
        run_start_release(&simulation->snapshots.items[i].start);
    }
    simulation->snapshots.count = simulation->added.count = 0;
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        simulation->paths[id].count = 0;
    }
    run_destroy(simulation->run);
}

void route_simulation_release(RouteSimulation *simulation) {
    clear(simulation);
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        free(simulation->paths[id].items);
    }
    free(simulation->added.items);
    free(simulation->snapshots.items);
    free(simulation->replay);
}

// Of the last split within that many steps.
static int32_t added_at_last_split(const Run *run, int32_t steps) {
    int32_t index = run->split_count - 1;
    while (index >= 0 && run_split_moment(run, index) > steps + 0.001) {
        index--;
    }
    return index >= 0 ? run->split_added[index] : 0;
}

static void record_step(RouteSimulation *simulation, const IdList *team) {
    const RunPlayer *replay = simulation->replay;
    const State *state = world_state(&replay->world);
    FOR_EACH_ID (id, *team) {
        const Tee *tee = &state->tees[id];
        const bool teleported =
            replay->steps > 0 && tee->life != world_previous(&replay->world)->tees[id].life;
        *LIST_ADD(simulation->paths[id]) = (PathPoint){tee->position, teleported};
    }
    // The finish clears the lap.
    const Lap *lap = &state->tees[simulation->run->runner].lap;
    *LIST_ADD(simulation->added) = replay->steps > 0 && lap_is_timed(lap)
                                       ? lap->added
                                       : added_at_last_split(simulation->run, replay->steps);
    if (replay->steps % SNAPSHOT_STRIDE == 0) {
        SimSnapshot *snapshot = LIST_ADD(simulation->snapshots);
        run_start_from(&snapshot->start, state, simulation->run->start.stage_id, &replay->history);
        snapshot->next_change = replay->next_change;
    }
}

void route_simulation_compute(RouteSimulation *simulation, Run *run, const Map *map,
                              const IdList *team, int32_t most_steps) {
    clear(simulation);
    simulation->run = run;
    if (simulation->replay == NULL) {
        simulation->replay = run_player_create(run, map);
    }
    RunPlayer *replay = simulation->replay;
    replay->run = run;
    run_player_rewind(replay);
    run_clear_outcome(run);
    record_step(simulation, team);
    for (bool going = true; going && run->steps < most_steps;) {
        run_player_step(replay);
        going = run_add_step(run, &replay->world, replay->events.items, replay->events.count);
        if (run->steps == replay->steps) {
            record_step(simulation, team);
        }
    }
}

static PathPoint track_point(const Run *run, int32_t step) {
    const Vec2d place = ghost_tee_on_track(run, NULL, step).position;
    const bool ends_stride = step % TRACK_STRIDE == 0 || step == run->steps;
    return (PathPoint){vec_from_units(place.x, place.y),
                       ends_stride &&
                           run->track.items[(step + TRACK_STRIDE - 1) / TRACK_STRIDE].teleported};
}

void route_simulation_from_track(RouteSimulation *simulation, Run *run) {
    clear(simulation);
    simulation->run = run;
    Path *path = &simulation->paths[run->runner];
    if (run->track.count == 0) {
        *LIST_ADD(*path) = (PathPoint){run_find_player(run, run->runner)->tee.position, false};
    }
    for (int32_t step = 0; run->track.count > 0 && step <= run->steps; step++) {
        *LIST_ADD(*path) = track_point(run, step);
        *LIST_ADD(simulation->added) = added_at_last_split(run, step);
    }
}

int32_t route_simulation_added(const RouteSimulation *simulation, int32_t step) {
    const int32_t count = simulation->added.count;
    return count > 0 ? simulation->added.items[CLAMP(step, 0, count - 1)] : 0;
}

// A snapshot is restored as the start of a temporary run.
static void restore_snapshot(RouteSimulation *simulation, int32_t index) {
    RunPlayer *replay = simulation->replay;
    Run *later = NEW(Run);
    later->start = simulation->snapshots.items[index].start;
    replay->run = later;
    run_player_rewind(replay);
    replay->run = simulation->run;
    replay->steps = index * SNAPSHOT_STRIDE;
    replay->next_change = simulation->snapshots.items[index].next_change;
    free(later);
}

const RunPlayer *route_simulation_seek(RouteSimulation *simulation, int32_t step) {
    RunPlayer *replay = simulation->replay;
    if (replay == NULL) {
        return NULL;
    }
    const int32_t goal = CLAMP(step, 0, simulation->run->steps);
    if (goal < replay->steps || goal > replay->steps + SNAPSHOT_STRIDE) {
        restore_snapshot(simulation, goal / SNAPSHOT_STRIDE);
    }
    while (replay->steps < goal) {
        run_player_step(replay);
    }
    return replay;
}
