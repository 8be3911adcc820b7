#include "session/playback.h"

#include "session/timeline.h"
#include "sim/mode.h"
#include "sim/race.h"
#include "sim/terrain.h"

#include <math.h>

enum { MOST_QUEUED = 4096 };

typedef struct {
    Body body;
    uint8_t life;
    Tick listed; // the last snapshot that had it, if only as deferred
} Track;

// A snapshot, unpacked.
typedef struct {
    Tick tick;
    State state;
} Still;

struct Playback {
    const Map *map;
    Bus *bus;
    Timeline timeline;
    Track tracks[MAX_PLAYERS];
    Still stills[2];
    Still *before, *after; // the moment lies between them; with no later snapshot they are alike
    LIST(Event) queue;
};

// With room for the jitter that is left in the stamps.
static double top_speed(const Rules *rules) {
    const Fixed fastest = MAX(rules->top_speed, rules->ninja_dash_length / rules->ninja_dash_time);
    return speed_of((Vec){fastest, 0}).x * 1.25;
}

void playback_retune(Playback *playback, const Rules *rules) {
    playback->timeline.settings.top_speed = top_speed(rules);
}

Playback *playback_create(const Map *map, const Rules *rules, Bus *bus) {
    Playback *playback = NEW(Playback);
    playback->map = map;
    playback->bus = bus;
    playback->timeline = timeline_start(timeline_game_settings(top_speed(rules)));
    playback->before = &playback->stills[0];
    playback->after = &playback->stills[1];
    return playback;
}

void playback_destroy(Playback *playback) {
    if (playback != NULL) {
        free(playback->queue.items);
        free(playback);
    }
}

static Pose pose_of(const Tee *tee) {
    return (Pose){place_of(tee->position), radians_of(tee->input.aim)};
}

void playback_file(Playback *playback, const Snapshot *snapshot, const Schemas *schemas) {
    const Ledger *ledger = snapshot->ledger;
    const Tick previous = playback->timeline.ticks[0];
    timeline_file(&playback->timeline, snapshot->at, ledger->tick);
    for (int32_t i = 0; i < ledger->entries.count; i++) {
        const Entry *entry = &ledger->entries.items[i];
        if (key_type(entry->key) != RECORD_TEE || key_id(entry->key) >= MAX_PLAYERS) {
            continue;
        }
        Track *track = &playback->tracks[key_id(entry->key)];
        // Coming into view, like spawning, is a fresh start that the stream itself announces.
        track->body.count = track->listed == previous ? track->body.count : 0;
        track->listed = ledger->tick;
        if (entry->tick == ledger->tick) {
            Tee tee = {0};
            record_unpack(&schemas->of[RECORD_TEE], ledger_values(ledger, entry), 0, &tee);
            track->body.count = tee.life == track->life ? track->body.count : 0;
            track->life = tee.life;
            timeline_sample(&playback->timeline, &track->body, pose_of(&tee));
        }
    }
}

void playback_queue(Playback *playback, const Event *event) {
    if (playback->queue.count < MOST_QUEUED) {
        *LIST_ADD(playback->queue) = *event;
    }
}

void playback_publish(Playback *playback, double step) {
    int32_t kept = 0;
    for (int32_t i = 0; i < playback->queue.count; i++) {
        const Event event = playback->queue.items[i];
        if (event.step <= step) {
            bus_publish(playback->bus, &(Notice){event.tee, (int32_t)event.kind, .event = event});
        } else {
            playback->queue.items[kept++] = event;
        }
    }
    playback->queue.count = kept;
}

static void develop(const Playback *playback, Still *still, const SnapshotReader *reader,
                    Tick tick) {
    const Ledger *ledger = snapshot_reader_ledger(reader, tick);
    if (still->tick != tick && ledger != NULL) {
        PlayerId seats[MAX_SEATS];
        // One that makes no sense, as a part of a snapshot may, is passed over.
        const bool valid = ledger_to_state(ledger, snapshot_reader_schemas(reader), playback->map,
                                           &still->state, seats);
        still->tick = valid ? tick : 0;
    }
}

static void bracket(Playback *playback, const SnapshotReader *reader, double tick) {
    const Timeline *timeline = &playback->timeline;
    int32_t earlier = 0;
    while (earlier < timeline->count - 1 && timeline->ticks[earlier] > tick) {
        earlier++;
    }
    if (playback->before->tick != timeline->ticks[earlier]) {
        Still *spare = playback->before;
        playback->before = playback->after;
        playback->after = spare;
    }
    develop(playback, playback->before, reader, timeline->ticks[earlier]);
    develop(playback, playback->after, reader, timeline->ticks[MAX(earlier - 1, 0)]);
}

static Place hook_tip(const Model *model, const Stage *stage, const Hook *hook,
                      double steps_since) {
    if (hook->state != HOOK_FLYING) {
        return place_of(hook->tip);
    }
    const double flown = fmin(steps_since, STEPS_PER_TICK) * model->rules->hook_speed;
    const Vec goal = vec_add(hook->tip, vec_toward(hook->angle, (Fixed)flown));
    return place_of(terrain_trace_hook(model->map, stage_mode(stage)->race, hook->tip, goal).end);
}

static void show_tee(const State *state, PlayerId id, Pose pose, double steps_since, Model *model) {
    const Tee *tee = &state->tees[id];
    *LIST_ADD(model->tees) = (SeenTee){
        .id = id,
        .seat = NO_SEAT,
        .player = state->players[id],
        .core = *tee,
        .position = pose.place,
        .velocity = speed_of(tee->velocity),
        .aim = pose.angle,
        .hook_tip =
            hook_tip(model, &state->stages[state->players[id].stage], &tee->hook, steps_since),
        .grounded =
            terrain_supports(model->map, model->rules, vec_from_units(pose.place.x, pose.place.y)),
        .dead_for = tee->state == TEE_DEBRIS ? (tee->dead_for + steps_since) * STEP_SECONDS : 0,
        .lap_ns = MAX(lap_time_ns(&tee->lap, STEP_NS / 2) + (int64_t)(steps_since * STEP_NS), 0),
    };
}

static void show_tees(const Playback *playback, double steps_since, Model *model) {
    const State *state = &playback->before->state;
    FOR_EACH_ID (id, state->player_ids) {
        const Tee *tee = &state->tees[id];
        if (tee->state == TEE_ABSENT || model_seat_of(model, id) != NO_SEAT) {
            continue;
        }
        const Track *track = &playback->tracks[id];
        const bool tracked =
            track->body.count > 0 && track->life == tee->life && tee->state == TEE_ALIVE;
        const Pose pose = tracked ? timeline_pose(&playback->timeline, &track->body) : pose_of(tee);
        show_tee(state, id, pose, steps_since, model);
    }
}

static void show_shot(const Projectile *shot, const State *state, double step, Model *model) {
    if (model_seat_of(model, projectile_owner(shot)) == NO_SEAT) {
        model_add_shot(model, shot, shot->age + (step - state->step));
    }
}

// Those of the earlier snapshot, and those that the later one shows to have been fired since.
static void show_shots(const State *before, const State *after, double step, Model *model) {
    for (int32_t i = 0; i < before->projectile_count; i++) {
        show_shot(&before->projectiles[i], before, step, model);
    }
    for (int32_t i = 0; i < after->projectile_count; i++) {
        if ((uint32_t)after->projectiles[i].age <= after->step - before->step) {
            show_shot(&after->projectiles[i], after, step, model);
        }
    }
}

static void show_flags(const State *before, const State *after, double step, Model *model) {
    const double share =
        after->step > before->step ? (step - before->step) / (after->step - before->step) : 0;
    FOR_EACH_ID (stage, before->stage_ids) {
        for (int32_t i = 0;
             i < model->map->flags.count && stage_mode(&before->stages[stage])->flags; i++) {
            const Flag *flag = &before->flags[stage][i];
            const Flag *later = &after->flags[stage][i];
            const bool goes_on = after->stages[stage].open && later->state == flag->state;
            const Place position =
                place_between(place_of(flag->position), place_of(later->position),
                              goes_on ? CLAMP(share, 0, 1) : 0);
            *LIST_ADD(model->flags) = (SeenFlag){stage, i, flag->state, flag->carrier, position};
        }
    }
}

// Whatever hangs on a tee is drawn where that tee is drawn, be it predicted or in the past.
static void attach_to_tees(Model *model) {
    for (int32_t i = 0; i < model->tees.count; i++) {
        SeenTee *tee = &model->tees.items[i];
        if (tee->core.hook.state == HOOK_ON_TEE) {
            const SeenTee *target = model_tee(model, tee->core.hook.target);
            tee->hook_tip = target != NULL ? target->position : place_of(tee->core.hook.tip);
        }
    }
    for (int32_t i = 0; i < model->flags.count; i++) {
        SeenFlag *flag = &model->flags.items[i];
        const SeenTee *carrier =
            flag->state == FLAG_CARRIED ? model_tee(model, flag->carrier) : NULL;
        flag->position = carrier != NULL ? carrier->position : flag->position;
    }
}

// All but the tees, which must be in the model.
static void show_rest(const State *before, const State *after, double step, Model *model) {
    show_shots(before, after, step, model);
    show_flags(before, after, step, model);
    attach_to_tees(model);
}

double playback_show(Playback *playback, const SnapshotReader *reader, Seconds now, Model *model) {
    timeline_advance(&playback->timeline, now);
    const double tick = timeline_tick(&playback->timeline);
    const double step = tick * STEPS_PER_TICK;
    bracket(playback, reader, tick);
    show_tees(playback, fmax(step - playback->before->state.step, 0), model);
    show_rest(&playback->before->state, &playback->after->state, step, model);
    model->link.delay = timeline_delay(&playback->timeline);
    model->link.restarts += playback->timeline.restarts;
    playback->timeline.restarts = 0;
    return step;
}

void playback_show_between(const State *before, const State *after, double step, Model *model) {
    const double steps_since = fmax(step - before->step, 0);
    const double share =
        after->step > before->step ? steps_since / (after->step - before->step) : 0;
    FOR_EACH_ID (id, before->player_ids) {
        const Tee *tee = &before->tees[id];
        const Tee *later = &after->tees[id];
        const bool goes_on = later->state == tee->state && later->life == tee->life;
        if (tee->state != TEE_ABSENT) {
            const Pose pose =
                pose_between(pose_of(tee), pose_of(goes_on ? later : tee), fmin(share, 1));
            show_tee(before, id, pose, steps_since, model);
        }
    }
    show_rest(before, after, step, model);
}
