#include "client/model/world/interpolation.h"

#include "client/model/world/timeline.h"
#include "shared/sim/mode.h"
#include "shared/sim/race.h"
#include "shared/sim/terrain.h"

#include <math.h>

enum { MAX_QUEUED = 4096 };

typedef struct {
    SampleBuffer body;
    uint8_t life;
    Tick listed; // the last snapshot that had it, if only as deferred
} RemoteTee;

typedef struct {
    Tick tick;
    State state;
} UnpackedSnapshot;

struct Interpolation {
    const Map *map;
    EventBus *bus;
    Timeline timeline;
    RemoteTee remote_tees[MAX_PLAYERS];
    UnpackedSnapshot unpacked[2];
    UnpackedSnapshot *before, *after; // around the render time; equal if there is no later one
    LIST(Event) queue;
};

// With a margin for the jitter that remains in the timestamps.
static double top_speed(const Rules *rules) {
    const Fixed fastest = MAX(rules->top_speed, rules->ninja_dash_length / rules->ninja_dash_time);
    return vec2d_from_velocity((Vec){fastest, 0}).x * 1.25;
}

void interpolation_retune(Interpolation *interpolation, const Rules *rules) {
    interpolation->timeline.settings.top_speed = top_speed(rules);
}

Interpolation *interpolation_create(const Map *map, const Rules *rules, EventBus *bus) {
    Interpolation *interpolation = NEW(Interpolation);
    interpolation->map = map;
    interpolation->bus = bus;
    interpolation->timeline = timeline_start(timeline_game_settings(top_speed(rules)));
    interpolation->before = &interpolation->unpacked[0];
    interpolation->after = &interpolation->unpacked[1];
    return interpolation;
}

void interpolation_destroy(Interpolation *interpolation) {
    if (interpolation != NULL) {
        free(interpolation->queue.items);
        free(interpolation);
    }
}

static BodyPose pose_of(const Tee *tee) {
    return (BodyPose){vec2d_from_position(tee->position), angle_to_radians(tee->input.aim)};
}

void interpolation_add_snapshot(Interpolation *interpolation, const Snapshot *snapshot,
                                const RecordSchemas *schemas) {
    const SnapshotFrame *records = snapshot->records;
    const Tick previous = interpolation->timeline.ticks[0];
    timeline_add_snapshot(&interpolation->timeline, snapshot->at, records->tick);
    for (int32_t i = 0; i < records->entries.count; i++) {
        const FrameEntry *entry = &records->entries.items[i];
        if (record_key_type(entry->key) != RECORD_TEE || record_key_id(entry->key) >= MAX_PLAYERS) {
            continue;
        }
        RemoteTee *remote = &interpolation->remote_tees[record_key_id(entry->key)];
        // A tee that has come into view or spawned starts with no samples.
        remote->body.count = remote->listed == previous ? remote->body.count : 0;
        remote->listed = records->tick;
        if (entry->tick == records->tick) {
            Tee tee = {0};
            entity_record_unpack(&schemas->of[RECORD_TEE], snapshot_frame_values(records, entry), 0,
                                 &tee);
            remote->body.count = tee.life == remote->life ? remote->body.count : 0;
            remote->life = tee.life;
            timeline_add_sample(&interpolation->timeline, &remote->body, pose_of(&tee));
        }
    }
}

void interpolation_queue_event(Interpolation *interpolation, const Event *event) {
    if (interpolation->queue.count < MAX_QUEUED) {
        *LIST_ADD(interpolation->queue) = *event;
    }
}

void interpolation_publish_events(Interpolation *interpolation, double step) {
    int32_t kept = 0;
    for (int32_t i = 0; i < interpolation->queue.count; i++) {
        const Event event = interpolation->queue.items[i];
        if (event.step <= step) {
            event_bus_publish(interpolation->bus,
                              &(ModelEvent){event.tee, (int32_t)event.kind, .event = event});
        } else {
            interpolation->queue.items[kept++] = event;
        }
    }
    interpolation->queue.count = kept;
}

static void unpack(const Interpolation *interpolation, UnpackedSnapshot *unpacked,
                   const SnapshotReader *reader, Tick tick) {
    const SnapshotFrame *records = snapshot_reader_frame(reader, tick);
    if (unpacked->tick != tick && records != NULL) {
        PlayerId seats[MAX_SEATS];
        // An invalid one is skipped. A partial snapshot may be invalid.
        const bool valid = snapshot_frame_to_state(records, snapshot_reader_schemas(reader),
                                                   interpolation->map, &unpacked->state, seats);
        unpacked->tick = valid ? tick : 0;
    }
}

static void unpack_neighbours(Interpolation *interpolation, const SnapshotReader *reader,
                              double tick) {
    const Timeline *timeline = &interpolation->timeline;
    int32_t earlier = 0;
    while (earlier < timeline->count - 1 && timeline->ticks[earlier] > tick) {
        earlier++;
    }
    if (interpolation->before->tick != timeline->ticks[earlier]) {
        UnpackedSnapshot *spare = interpolation->before;
        interpolation->before = interpolation->after;
        interpolation->after = spare;
    }
    unpack(interpolation, interpolation->before, reader, timeline->ticks[earlier]);
    unpack(interpolation, interpolation->after, reader, timeline->ticks[MAX(earlier - 1, 0)]);
}

static Vec2d hook_tip(const Model *model, const State *state, PlayerId id, double steps_since) {
    const Stage *stage = &state->stages[state->players[id].stage];
    const Hook *hook = &state->tees[id].hook;
    if (hook->state != HOOK_FLYING) {
        return vec2d_from_position(hook->tip);
    }
    const double flown =
        fmin(steps_since, STEPS_PER_TICK) * rules_for(model->rules, id)->hook_speed;
    const Vec goal = vec_add(hook->tip, vec_from_angle(hook->angle, (Fixed)flown));
    return vec2d_from_position(
        terrain_raycast_hook(model->map, stage_mode(stage)->race, hook->tip, goal).end);
}

static void add_tee(const State *state, PlayerId id, BodyPose pose, double steps_since,
                    Model *model) {
    const Tee *tee = &state->tees[id];
    *LIST_ADD(model->tees) = (VisibleTee){
        .id = id,
        .seat = NO_SEAT,
        .player = state->players[id],
        .core = *tee,
        .position = pose.place,
        .velocity = vec2d_from_velocity(tee->velocity),
        .aim = pose.angle,
        .hook_tip = hook_tip(model, state, id, steps_since),
        .grounded = terrain_is_on_ground(model->map, model->rules,
                                         vec_from_units(pose.place.x, pose.place.y)),
        .dead_for = tee->state == TEE_DEAD ? (tee->dead_for + steps_since) * STEP_SECONDS : 0,
        .lap_ns = MAX(lap_time_ns(&tee->lap, STEP_NS / 2) + (int64_t)(steps_since * STEP_NS), 0),
    };
}

static void add_tees(const Interpolation *interpolation, double steps_since, Model *model) {
    const State *state = &interpolation->before->state;
    FOR_EACH_ID (id, state->player_ids) {
        const Tee *tee = &state->tees[id];
        if (tee->state == TEE_ABSENT || model_seat_of(model, id) != NO_SEAT) {
            continue;
        }
        const RemoteTee *remote = &interpolation->remote_tees[id];
        const bool tracked =
            remote->body.count > 0 && remote->life == tee->life && tee->state == TEE_ALIVE;
        const BodyPose pose =
            tracked ? timeline_pose(&interpolation->timeline, &remote->body) : pose_of(tee);
        add_tee(state, id, pose, steps_since, model);
    }
}

typedef enum { SKIP_PREDICTED_SHOTS, ADD_ALL_SHOTS } ShotFilter;

static void add_shot(const Projectile *shot, const State *state, double game_step,
                     ShotFilter filter, Model *model) {
    if (filter == ADD_ALL_SHOTS || model_seat_of(model, projectile_owner(shot)) == NO_SEAT) {
        model_add_shot(model, shot, shot->age + (game_step - state_game_step(state)));
    }
}

// The earlier snapshot's shots, and those in the later one that were fired in between.
static void add_shots(const State *before, const State *after, double step, ShotFilter filter,
                      Model *model) {
    const double game_step = moment_game_step((Moment){before, step});
    for (int32_t i = 0; i < before->projectile_count; i++) {
        add_shot(&before->projectiles[i], before, game_step, filter, model);
    }
    for (int32_t i = 0; i < after->projectile_count; i++) {
        if ((uint32_t)after->projectiles[i].age <=
            state_game_step(after) - state_game_step(before)) {
            add_shot(&after->projectiles[i], after, game_step, filter, model);
        }
    }
}

enum { LONGEST_FLAG_MOVE = 8 * TILE }; // between two snapshots

static void add_flags(const State *before, const State *after, double step, Model *model) {
    const double share =
        after->step > before->step ? (step - before->step) / (after->step - before->step) : 0;
    FOR_EACH_ID (stage, before->stage_ids) {
        for (int32_t i = 0;
             i < model->map->flags.count && stage_mode(&before->stages[stage])->flags; i++) {
            const Flag *flag = &before->flags[stage][i];
            const Flag *later = &after->flags[stage][i];
            // A carrier who is out of view may have gone through a portal.
            const bool jumps =
                !vec_shorter_than(vec_sub(later->position, flag->position), LONGEST_FLAG_MOVE);
            const bool continues =
                after->stages[stage].open && later->state == flag->state && !jumps;
            const Vec2d position = vec2d_lerp(vec2d_from_position(flag->position),
                                              vec2d_from_position(later->position),
                                              continues ? CLAMP(share, 0, 1) : 0);
            *LIST_ADD(model->flags) = (VisibleFlag){stage, i, flag->state, flag->carrier, position};
        }
    }
}

// A hook's tip or a flag that is attached to a tee is drawn at that tee's visible position, whether
// predicted or interpolated.
static void attach_to_tees(Model *model) {
    for (int32_t i = 0; i < model->tees.count; i++) {
        VisibleTee *tee = &model->tees.items[i];
        if (tee->core.hook.state == HOOK_ON_TEE) {
            const VisibleTee *target = model_tee(model, tee->core.hook.target);
            tee->hook_tip =
                target != NULL ? target->position : vec2d_from_position(tee->core.hook.tip);
        }
    }
    for (int32_t i = 0; i < model->flags.count; i++) {
        VisibleFlag *flag = &model->flags.items[i];
        const VisibleTee *carrier =
            flag->state == FLAG_CARRIED ? model_tee(model, flag->carrier) : NULL;
        flag->position = carrier != NULL ? carrier->position : flag->position;
    }
}

// The tees must be in the model already.
static void add_shots_and_flags(const State *before, const State *after, double step,
                                ShotFilter filter, Model *model) {
    add_shots(before, after, step, filter, model);
    add_flags(before, after, step, model);
    attach_to_tees(model);
}

double interpolation_fill_model(Interpolation *interpolation, const SnapshotReader *reader,
                                Seconds now, Model *model) {
    timeline_advance(&interpolation->timeline, now);
    const double tick = timeline_tick(&interpolation->timeline);
    const double step = tick * STEPS_PER_TICK;
    unpack_neighbours(interpolation, reader, tick);
    model->interpolated = (Moment){&interpolation->before->state, step};
    add_tees(interpolation, fmax(moment_steps_played(model->interpolated), 0), model);
    add_shots_and_flags(&interpolation->before->state, &interpolation->after->state, step,
                        SKIP_PREDICTED_SHOTS, model);
    model->net_stats.delay = timeline_delay(&interpolation->timeline);
    model->net_stats.restarts += interpolation->timeline.restarts;
    interpolation->timeline.restarts = 0;
    return step;
}

void interpolation_add_entities_between(const State *before, const State *after, double step,
                                        Model *model) {
    const double steps_since = fmax(moment_steps_played((Moment){before, step}), 0);
    const double share = after->step > before->step
                             ? fmax(step - before->step, 0) / (after->step - before->step)
                             : 0;
    FOR_EACH_ID (id, before->player_ids) {
        const Tee *tee = &before->tees[id];
        const Tee *later = &after->tees[id];
        const bool continues = later->state == tee->state && later->life == tee->life;
        if (tee->state != TEE_ABSENT) {
            const BodyPose pose =
                pose_between(pose_of(tee), pose_of(continues ? later : tee), fmin(share, 1));
            add_tee(before, id, pose, steps_since, model);
        }
    }
    add_shots_and_flags(before, after, step, ADD_ALL_SHOTS, model);
}

void interpolation_fill_model_between(const State *before, const State *after, double step,
                                      Model *model) {
    interpolation_add_entities_between(before, after, step, model);
    model->predicted = model->interpolated = (Moment){before, step};
}
