#include "route/outcome.h"

#include "race/ghost.h"

enum { BOOKMARK_STRIDE = 8 * STEPS_PER_SECOND }; // the most steps that a seek takes

static void empty(Outcome *outcome) {
    for (int32_t i = 0; i < outcome->bookmarks.count; i++) {
        free(outcome->bookmarks.items[i].start.entrants.items);
        free(outcome->bookmarks.items[i].start.projectiles.items);
    }
    outcome->bookmarks.count = 0;
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        outcome->paths[id].count = 0;
    }
    run_destroy(outcome->run);
}

void outcome_release(Outcome *outcome) {
    empty(outcome);
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        free(outcome->paths[id].items);
    }
    free(outcome->bookmarks.items);
    free(outcome->replay);
}

static void note_step(Outcome *outcome, const IdList *team) {
    const Replay *replay = outcome->replay;
    const State *state = world_state(&replay->world);
    FOR_EACH_ID (id, *team) {
        const Tee *tee = &state->tees[id];
        const bool leaps =
            replay->steps > 0 && tee->life != world_previous(&replay->world)->tees[id].life;
        *LIST_ADD(outcome->paths[id]) = (PathPoint){tee->position, leaps};
    }
    if (replay->steps % BOOKMARK_STRIDE == 0) {
        Bookmark *bookmark = LIST_ADD(outcome->bookmarks);
        run_start_from(&bookmark->start, state, outcome->run->start.stage_id, &replay->history);
        bookmark->next_stroke = replay->next_stroke;
    }
}

void outcome_compute(Outcome *outcome, Run *run, const Map *map, const IdList *team,
                     int32_t most_steps) {
    empty(outcome);
    outcome->run = run;
    if (outcome->replay == NULL) {
        outcome->replay = replay_create(run, map);
    }
    Replay *replay = outcome->replay;
    replay->run = run;
    replay_rewind(replay);
    run_clear_outcome(run);
    note_step(outcome, team);
    for (bool going = true; going && run->steps < most_steps;) {
        replay_step(replay);
        going = run_follow(run, &replay->world, replay->events.items, replay->events.count);
        if (run->steps == replay->steps) {
            note_step(outcome, team);
        }
    }
}

static PathPoint track_point(const Run *run, int32_t step) {
    const Place place = ghost_tee_on_track(run, NULL, step).position;
    const bool ends_stride = step % TRACK_STRIDE == 0 || step == run->steps;
    return (PathPoint){vec_from_units(place.x, place.y),
                       ends_stride &&
                           run->track.items[(step + TRACK_STRIDE - 1) / TRACK_STRIDE].leaps};
}

void outcome_from_track(Outcome *outcome, Run *run) {
    empty(outcome);
    outcome->run = run;
    Path *path = &outcome->paths[run->runner];
    if (run->track.count == 0) {
        *LIST_ADD(*path) = (PathPoint){run_entrant(run, run->runner)->tee.position, false};
    }
    for (int32_t step = 0; run->track.count > 0 && step <= run->steps; step++) {
        *LIST_ADD(*path) = track_point(run, step);
    }
}

// A bookmark is the start of the same run, had it begun later.
static void go_to_bookmark(Outcome *outcome, int32_t index) {
    Replay *replay = outcome->replay;
    Run *later = NEW(Run);
    later->start = outcome->bookmarks.items[index].start;
    replay->run = later;
    replay_rewind(replay);
    replay->run = outcome->run;
    replay->steps = index * BOOKMARK_STRIDE;
    replay->next_stroke = outcome->bookmarks.items[index].next_stroke;
    free(later);
}

const Replay *outcome_seek(Outcome *outcome, int32_t step) {
    Replay *replay = outcome->replay;
    if (replay == NULL) {
        return NULL;
    }
    const int32_t goal = CLAMP(step, 0, outcome->run->steps);
    if (goal < replay->steps || goal > replay->steps + BOOKMARK_STRIDE) {
        go_to_bookmark(outcome, goal / BOOKMARK_STRIDE);
    }
    while (replay->steps < goal) {
        replay_step(replay);
    }
    return replay;
}
