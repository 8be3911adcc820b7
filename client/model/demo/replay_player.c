#include "client/model/demo/replay_player.h"

#include "client/model/world/interpolation.h"
#include "shared/net/snapshot/replay_format.h"

#include <math.h>
#include <string.h>

static const Seconds LONGEST_WAIT = 3;
static const Seconds LONGEST_FRAME = 0.25;
// It slows down between these two times before the highlight.
static const Seconds SLOWING_FROM = 0.8;
static const Seconds SLOWING_UNTIL = 0.3;
static const double FIRST_SPEED = 0.9;
static const double SLOWEST_SPEED = 0.3;
static const Vec2d CAMERA_REACH = {420, 210}; // from the victim toward the killer

void replay_player_release(ReplayPlayer *player) {
    free(player->received.items);
    replay_buffer_release(&player->clip);
    free(player->before);
    free(player->after);
    memset(player, 0, sizeof *player);
}

static void follow_ending(ReplayPlayer *player, const EndingModel *ending) {
    if (player->serial != ending->serial || ending->replay.state == REPLAY_OFF) {
        replay_player_release(player);
        player->serial = ending->serial;
    }
}

static bool start(ReplayPlayer *player) {
    RecordSchemas *schemas = NEW(RecordSchemas);
    record_schemas_init(schemas);
    BitStream stream = bit_stream_reader(player->received.items, player->received.count);
    replay_format_read(&stream, &player->clip, schemas);
    free(schemas);
    player->before = NEW(State);
    player->after = NEW(State);
    player->step = replay_buffer_oldest(&player->clip) * (double)STEPS_PER_TICK;
    player->published = replay_buffer_oldest(&player->clip) - 1;
    return !stream.failed;
}

void replay_player_receive(ReplayPlayer *player, const ReplayChunkMessage *chunk, Model *model) {
    ReplayModel *replay = &model->ending.replay;
    follow_ending(player, &model->ending);
    if (replay->state != REPLAY_AWAITED) {
        return;
    }
    const int32_t size = player->received.count + chunk->size;
    if (size > MAX_REPLAY_BYTES) {
        replay->state = REPLAY_OFF;
        return;
    }
    memcpy(LIST_RESERVE(player->received, size) + player->received.count, chunk->data,
           (size_t)chunk->size);
    player->received.count = size;
    if (chunk->left == 0) {
        replay->state = start(player) ? REPLAY_PLAYING : REPLAY_OFF;
    }
}

static double speed_at(double step, const Highlight *highlight) {
    const Seconds until = (highlight->step - step) * STEP_SECONDS;
    const double share = CLAMP((until - SLOWING_UNTIL) / (SLOWING_FROM - SLOWING_UNTIL), 0, 1);
    return SLOWEST_SPEED + (FIRST_SPEED - SLOWEST_SPEED) * share;
}

static bool unpack(const ReplayPlayer *player, Tick tick, const RecordSchemas *schemas,
                   const Map *map, State *state) {
    const ReplayFrame *frame = replay_buffer_frame(&player->clip, tick);
    PlayerId seats[MAX_SEATS];
    return frame != NULL && snapshot_frame_to_state(&frame->records, schemas, map, state, seats);
}

static void publish_events(ReplayPlayer *player, Tick until, const Map *map, EventBus *bus) {
    while (player->published < until) {
        const ReplayFrame *frame = replay_buffer_frame(&player->clip, ++player->published);
        for (int32_t i = 0; frame != NULL && i < frame->events.count; i++) {
            const Event *event = &frame->events.items[i];
            if (event_is_valid(event, map)) {
                event_bus_publish(bus,
                                  &(ModelEvent){event->tee, (int32_t)event->kind, .event = *event});
            }
        }
    }
}

#define REMOVE_STAGE(list, member, stage)                                                          \
    do {                                                                                           \
        int32_t kept = 0;                                                                          \
        for (int32_t i = 0; i < (list).count; i++) {                                               \
            (list).items[kept] = (list).items[i];                                                  \
            kept += (list).items[i].member != (stage);                                             \
        }                                                                                          \
        (list).count = kept;                                                                       \
    } while (false)

static void replace_entities(const ReplayPlayer *player, Model *model) {
    const StageId stage = model->ending.podium.stage;
    REMOVE_STAGE(model->tees, player.stage, stage);
    REMOVE_STAGE(model->shots, stage, stage);
    REMOVE_STAGE(model->flags, stage, stage);
    interpolation_add_entities_between(player->before, player->after, player->step, model);
}

// After a kill it stands still.
static void move_camera(const ReplayPlayer *player, Model *model) {
    const Highlight *highlight = &model->ending.podium.highlight;
    const VisibleTee *subject = model_tee(model, highlight->tee);
    const VisibleTee *other = model_tee(model, highlight->other);
    if (subject == NULL || (player->step > highlight->step && !highlight->is_capture)) {
        return;
    }
    Vec2d centre = subject->position;
    if (other != NULL) {
        centre.x += CLAMP((other->position.x - centre.x) / 2, -CAMERA_REACH.x, CAMERA_REACH.x);
        centre.y += CLAMP((other->position.y - centre.y) / 2, -CAMERA_REACH.y, CAMERA_REACH.y);
    }
    model->ending.replay.camera = centre;
}

static bool play(ReplayPlayer *player, Seconds passed, const RecordSchemas *schemas, Model *model,
                 EventBus *bus) {
    ReplayModel *replay = &model->ending.replay;
    const double first = replay_buffer_oldest(&player->clip) * (double)STEPS_PER_TICK;
    const double last = player->clip.newest * (double)STEPS_PER_TICK;
    replay->speed = speed_at(player->step, &model->ending.podium.highlight);
    player->step += fmin(passed, LONGEST_FRAME) * replay->speed * STEPS_PER_SECOND;
    const Tick tick = (Tick)(player->step / STEPS_PER_TICK);
    if (player->step >= last || !unpack(player, tick, schemas, model->map, player->before) ||
        !unpack(player, tick + 1, schemas, model->map, player->after)) {
        return false;
    }
    replay->progress = (player->step - first) / (last - first);
    replace_entities(player, model);
    move_camera(player, model);
    publish_events(player, tick, model->map, bus);
    return true;
}

void replay_player_update(ReplayPlayer *player, Seconds passed, const RecordSchemas *schemas,
                          Model *model, EventBus *bus) {
    ReplayModel *replay = &model->ending.replay;
    follow_ending(player, &model->ending);
    if (replay->state == REPLAY_AWAITED) {
        player->waited += passed;
        replay->state = player->waited < LONGEST_WAIT ? REPLAY_AWAITED : REPLAY_OFF;
    } else if (replay->state == REPLAY_PLAYING) {
        const Stage *stage = &model->now->stages[model->ending.podium.stage];
        if (player->clip.newest == 0 || !stage->open || stage->phase != PHASE_RESULTS ||
            !play(player, passed, schemas, model, bus)) {
            replay->state = REPLAY_OFF;
        }
    }
}
