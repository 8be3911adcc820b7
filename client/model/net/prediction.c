#include "client/model/net/prediction.h"

#include "client/model/net/event_dedup.h"
#include "shared/sim/race.h"
#include "shared/sim/terrain.h"
#include "shared/sim/view_range.h"
#include "shared/sim/world.h"
#include "shared/units/tee_blend.h"

#include <math.h>

static const double ERROR_KEPT_PER_STEP = 0.7;
static const double SNAP_DISTANCE = 50;

// The part of a tee that is compared with the server's.
typedef struct {
    uint32_t step;
    PlayerId id;
    bool alive;
    uint8_t life;
    Vec position, velocity;
} Motion;

struct Prediction {
    World world;
    PlayerTunings tunings;
    PositionHistory history;
    Events events;
    EventDedup dedup;
    EventBus *bus;
    const RaceCallbacks *race_callbacks;
    uint32_t reported_step; // the newest passed to the hooks
    uint32_t newest_step;   // that has been predicted in full
    PlayerId seats[MAX_SEATS];
    IdSet local;
    Input inputs[MAX_PLAYERS];
    Motion predicted[INPUT_LOG_STEPS]; // of the first seat, by step
    Vec2d errors[MAX_SEATS];           // visual offsets, which decay to zero
};

Prediction *prediction_create(const Map *map, const Tunings *tunings, EventBus *bus,
                              const RaceCallbacks *race_callbacks) {
    Prediction *prediction = NEW(Prediction);
    world_init(&prediction->world, map, tunings, 0, 0);
    prediction_retune(prediction, tunings);
    prediction->bus = bus;
    prediction->race_callbacks = race_callbacks;
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        prediction->seats[seat] = NOBODY;
    }
    return prediction;
}

void prediction_destroy(Prediction *prediction) {
    free(prediction);
}

void prediction_retune(Prediction *prediction, const Tunings *tunings) {
    player_tunings_set_common(&prediction->tunings, tunings);
    prediction->world.rules = prediction->tunings.rules;
}

void prediction_retune_players(Prediction *prediction, const PlayerTuningsMessage *message) {
    for (int32_t i = 0; i < message->count; i++) {
        player_tunings_set(&prediction->tunings, message->changes[i]);
    }
}

const PlayerTunings *prediction_tunings(const Prediction *prediction) {
    return &prediction->tunings;
}

const Rules *prediction_rules(const Prediction *prediction) {
    return &prediction->world.rules;
}

const State *prediction_state(const Prediction *prediction) {
    return world_state(&prediction->world);
}

static Motion motion_of(const Prediction *prediction, int32_t seat) {
    const State *state = prediction_state(prediction);
    const PlayerId id = prediction->seats[seat];
    if (id == NOBODY) {
        return (Motion){0};
    }
    const Tee *tee = &state->tees[id];
    return (Motion){state->step,   id,           tee->state == TEE_ALIVE, tee->life,
                    tee->position, tee->velocity};
}

static bool are_comparable(const Motion *a, const Motion *b) {
    return a->alive && b->alive && a->step == b->step && a->id == b->id && a->life == b->life;
}

static void publish(Prediction *prediction, const Event *event, EventSource source) {
    if (!event_info(event->kind)->predicted ||
        event_dedup_is_new(&prediction->dedup, event, source)) {
        event_bus_publish(prediction->bus,
                          &(ModelEvent){event->tee, (int32_t)event->kind, .event = *event});
    }
}

void prediction_confirm(Prediction *prediction, const Event *event) {
    publish(prediction, event, SOURCE_SERVER);
}

bool prediction_replaces_event(const Prediction *prediction, const Event *event) {
    const State *state = prediction_state(prediction);
    const bool is_bullet_blast = event->kind == EVENT_MACHINE_BLAST && event->tee == NOBODY;
    for (int32_t seat = 0; is_bullet_blast && seat < MAX_SEATS; seat++) {
        const PlayerId id = prediction->seats[seat];
        if (id != NOBODY && state->players[id].stage == event->stage &&
            !view_range_is_free(state, id)) {
            return true;
        }
    }
    return false;
}

static void take_step(Prediction *prediction, const Input inputs[MAX_SEATS], EventSource source) {
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        if (prediction->seats[seat] != NOBODY) {
            prediction->inputs[prediction->seats[seat]] = inputs[seat];
        }
    }
    prediction->events.count = 0;
    const StepParams params = {prediction->inputs, &prediction->history, &prediction->local, 0};
    world_step(&prediction->world, &params, &prediction->events);
    const uint32_t step = prediction_state(prediction)->step;
    const bool is_first_time = source == SOURCE_PREDICTED && step > prediction->newest_step;
    prediction->newest_step = is_first_time ? step : prediction->newest_step;
    for (int32_t i = 0; i < prediction->events.count; i++) {
        const Event *event = &prediction->events.items[i];
        if (event->tee != NOBODY && id_set_has(&prediction->local, event->tee)) {
            publish(prediction, event, source);
        } else if (is_first_time && prediction_replaces_event(prediction, event)) {
            event_bus_publish(prediction->bus,
                              &(ModelEvent){NOBODY, (int32_t)event->kind, .event = *event});
        }
    }
}

static void report_step(Prediction *prediction, const Connection *connection, uint32_t step,
                        const Events *events) {
    const RaceCallbacks *hooks = prediction->race_callbacks;
    if (step > prediction->reported_step && hooks->on_step != NULL) {
        prediction->reported_step = step;
        const Pause *pause = &prediction_state(prediction)->pause;
        if (events != NULL ? !world_was_paused(&prediction->world) : !pause_halts_play(pause)) {
            hooks->on_step(hooks->context, step - (uint32_t)pause->steps,
                           connection->log[step % INPUT_LOG_STEPS], events);
        }
    }
}

// After a slow frame, a snapshot may be ahead of inputs that were never predicted.
static void report_skipped_steps(Prediction *prediction, const Connection *connection) {
    const uint32_t oldest = connection->step - MIN(connection->step, INPUT_LOG_STEPS - 1);
    const uint32_t last = MIN(connection->step, prediction_state(prediction)->step);
    for (uint32_t step = MAX(prediction->reported_step + 1, oldest); step <= last; step++) {
        report_step(prediction, connection, step, NULL);
    }
}

void prediction_catch_up(Prediction *prediction, const Connection *connection) {
    report_skipped_steps(prediction, connection);
    // After that long without a complete snapshot, the input log has been overwritten.
    if (connection->step - prediction_state(prediction)->step >= INPUT_LOG_STEPS) {
        return;
    }
    for (uint32_t step = prediction_state(prediction)->step + 1; step <= connection->step; step++) {
        take_step(prediction, connection->log[step % INPUT_LOG_STEPS], SOURCE_PREDICTED);
        prediction->predicted[step % INPUT_LOG_STEPS] = motion_of(prediction, 0);
        report_step(prediction, connection, step, &prediction->events);
    }
}

static void update_seats(Prediction *prediction, Model *model) {
    const State *state = prediction_state(prediction);
    // Remote players are assumed to repeat their last input. Their buttons are not sent, but the
    // hook's can be inferred.
    FOR_EACH_ID (id, state->player_ids) {
        prediction->inputs[id] = state->tees[id].input;
        prediction->inputs[id].hook.held = state->tees[id].hook.state != HOOK_IDLE;
    }
    prediction->local = (IdSet){0};
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        const PlayerId id = prediction->seats[seat];
        model->seats[seat].player = id;
        if (id != NOBODY) {
            id_set_add(&prediction->local, id);
            model->seats[seat].free_camera = view_range_is_free(state, id);
            model->seats[seat].fov = ratio_to_double(state->tees[id].fov);
        }
    }
}

static bool was_mispredicted(const Prediction *prediction) {
    const Motion real = motion_of(prediction, 0);
    const Motion *predicted = &prediction->predicted[real.step % INPUT_LOG_STEPS];
    return are_comparable(predicted, &real) && !(vec_equal(predicted->position, real.position) &&
                                                 vec_equal(predicted->velocity, real.velocity));
}

// Error smoothing: the tee is drawn where it was, and eases to the corrected position. A large
// error snaps instead, since easing would look like real movement.
static void add_smoothing_error(Vec2d *error, const Motion *before, const Motion *after) {
    *error = vec2d_add(*error, vec2d_from_position(vec_sub(before->position, after->position)));
    if (!are_comparable(before, after) || hypot(error->x, error->y) >= SNAP_DISTANCE) {
        *error = (Vec2d){0, 0};
    }
}

bool prediction_correct(Prediction *prediction, const SnapshotFrame *records,
                        const Connection *connection, Model *model) {
    Motion before[MAX_SEATS];
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        before[seat] = motion_of(prediction, seat);
    }
    World *world = &prediction->world;
    const bool valid = snapshot_frame_to_state(records, snapshot_reader_schemas(connection->reader),
                                               world->map, world_edit(world), prediction->seats);
    update_seats(prediction, model);
    const bool corrected = was_mispredicted(prediction);
    position_history_record(&prediction->history, world_state(world));
    event_dedup_begin_replay(&prediction->dedup);
    prediction_catch_up(prediction, connection);
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        const Motion after = motion_of(prediction, seat);
        add_smoothing_error(&prediction->errors[seat], &before[seat], &after);
        if (seat == 0 && corrected) {
            model->net_stats.corrections++;
            model->net_stats.last_correction = vec2d_distance(
                vec2d_from_position(before[0].position), vec2d_from_position(after.position));
        }
    }
    return valid;
}

static VisibleTee visible_tee(const Prediction *prediction, int32_t seat, double share) {
    const PlayerId id = prediction->seats[seat];
    const Tee *next = &prediction_state(prediction)->tees[id];
    const TeeBlend blend =
        tee_blend(world_previous(&prediction->world), prediction_state(prediction), id, share);
    return (VisibleTee){
        .id = id,
        .seat = seat,
        .player = prediction_state(prediction)->players[id],
        .core = *next,
        .position = vec2d_add(blend.position, prediction->errors[seat]),
        .velocity = vec2d_from_velocity(next->velocity),
        .hook_tip = blend.hook_tip,
        .grounded =
            terrain_is_on_ground(prediction->world.map, &prediction->world.rules, next->position),
        .dead_for = next->state == TEE_DEAD ? (next->dead_for - 1 + share) * STEP_SECONDS : 0,
        .lap_ns = MAX(lap_time_ns(&next->lap, (int32_t)(share * STEP_NS)), 0),
    };
}

void prediction_fill_model(Prediction *prediction, const Connection *connection,
                           const InputLatch latch[MAX_SEATS], Seconds passed, Model *model) {
    const uint32_t step = prediction_state(prediction)->step;
    // A paused step shows the end of the last one that was played.
    const double share = pause_halts_play(&prediction_state(prediction)->pause)
                             ? 1
                             : CLAMP(connection->position - step, 0, 1);
    Input inputs[MAX_SEATS];
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        inputs[seat] = input_latch_input(&latch[seat], step);
    }
    take_step(prediction, inputs, SOURCE_UNFINISHED);

    const State *state = prediction_state(prediction);
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        const PlayerId id = prediction->seats[seat];
        Vec2d *error = &prediction->errors[seat];
        *error = vec2d_scale(*error, pow(ERROR_KEPT_PER_STEP, passed * STEPS_PER_SECOND));
        if (id != NOBODY && state->tees[id].state != TEE_ABSENT) {
            VisibleTee *tee = LIST_ADD(model->tees);
            *tee = visible_tee(prediction, seat, share);
            tee->aim = angle_to_radians(latch[seat].input.aim);
        }
    }
    for (int32_t i = 0; i < state->projectile_count; i++) {
        const Projectile *shot = &state->projectiles[i];
        if (!shot->orphan && id_set_has(&prediction->local, shot->shooter)) {
            model_add_shot(model, shot, fmax(shot->age - 1 + share, 1));
        }
    }
    world_undo(&prediction->world);
    model->predicted = (Moment){prediction_state(prediction), step + share};
}
