#include "server/game/kill_replay.h"

#include "shared/net/snapshot/client_interest.h"
#include "shared/net/snapshot/replay_format.h"
#include "shared/sim/projectile.h"

#include <string.h>

enum { MOST_TEES = 32, MOST_PROJECTILES = 96, REACH_X = 1300 * UNIT, REACH_Y = 900 * UNIT };

// What the replay keeps of one frame.
typedef struct {
    const Game *game;
    const Highlight *highlight;
    StageId stage;
    const State *state;
    Box view;
    IdSet tees;
    int32_t projectiles, kept_projectiles; // so far
} Selection;

static Tick tick_of(uint32_t step) {
    return (step + STEPS_PER_TICK - 1) / STEPS_PER_TICK;
}

static Highlight find_last(const ReplayBuffer *buffer, const State *state, StageId stage,
                           EventKind kind) {
    const uint32_t lately =
        (uint32_t)MIN(state->stages[stage].clock, HIGHLIGHT_OLDEST_TICKS * STEPS_PER_TICK);
    const Tick first = tick_of(state->step - MIN(lately, state->step));
    for (Tick tick = buffer->newest; tick > first; tick--) {
        const ReplayFrame *frame = replay_buffer_frame(buffer, tick);
        for (int32_t i = frame != NULL ? frame->events.count - 1 : -1; i >= 0; i--) {
            const Event *event = &frame->events.items[i];
            if (event->kind == kind && event->stage == stage && event->tee != NOBODY) {
                const bool by_other = kind == EVENT_KILL && event->other != event->tee;
                return (Highlight){true,          kind == EVENT_FLAG_CAPTURED,
                                   event->tee,    by_other ? event->other : NOBODY,
                                   event->weapon, event->step};
            }
        }
    }
    return (Highlight){0};
}

Highlight kill_replay_find(const ReplayBuffer *buffer, const Game *game, StageId stage) {
    const Highlight capture = find_last(buffer, game_state(game), stage, EVENT_FLAG_CAPTURED);
    return capture.present ? capture : find_last(buffer, game_state(game), stage, EVENT_KILL);
}

bool kill_replay_is_recorded(const ReplayBuffer *buffer, const Highlight *highlight) {
    return buffer->newest >= tick_of(highlight->step) + REPLAY_TICKS_AFTER;
}

static void select_tees(Selection *selection) {
    const State *state = selection->state;
    const Highlight *highlight = selection->highlight;
    const Tee *subject = &state->tees[highlight->tee];
    if (subject->state != TEE_ABSENT && state->step <= highlight->step + 1) {
        selection->view = (Box){vec_sub(subject->position, (Vec){REACH_X, REACH_Y}),
                                vec_add(subject->position, (Vec){REACH_X, REACH_Y})};
    }
    selection->tees = (IdSet){0};
    selection->projectiles = selection->kept_projectiles = 0;
    int32_t count = 0;
    FOR_EACH_ID (id, state->player_ids) {
        const bool is_near = state->tees[id].state != TEE_ABSENT && count < MOST_TEES &&
                             box_contains(selection->view, state->tees[id].position);
        if (state->players[id].stage == selection->stage &&
            (is_near || id == highlight->tee || id == highlight->other)) {
            id_set_add(&selection->tees, id);
            count++;
        }
    }
}

// A frame lists its projectiles in the state's order.
static bool selects_next_projectile(Selection *selection) {
    const Projectile *shot = &selection->state->projectiles[selection->projectiles++];
    const bool selected =
        shot->stage == selection->stage &&
        (shot->shooter == selection->highlight->other ||
         (selection->kept_projectiles < MOST_PROJECTILES &&
          box_contains(selection->view,
                       projectile_position(&selection->game->world->rules, shot, 0, shot->age))));
    selection->kept_projectiles += selected;
    return selected;
}

static bool selects(Selection *selection, RecordKey key) {
    const int32_t id = record_key_id(key);
    switch (record_key_type(key)) {
    case RECORD_STAGE:
        return id == selection->stage;
    case RECORD_PLAYER:
    case RECORD_TEE:
        return id_set_has(&selection->tees, id);
    case RECORD_PROJECTILE:
        return selects_next_projectile(selection);
    case RECORD_FLAG:
        return id / MAP_MAX_FLAGS == selection->stage;
    default:
        return false;
    }
}

static void copy_selected(Selection *selection, const ReplayFrame *from, ReplayFrame *to,
                          const RecordSchemas *schemas) {
    select_tees(selection);
    for (int32_t i = 0; i < from->records.entries.count; i++) {
        const FrameEntry *entry = &from->records.entries.items[i];
        if (selects(selection, entry->key)) {
            memcpy(snapshot_frame_add(&to->records, schemas, entry->key, entry->tick),
                   snapshot_frame_values(&from->records, entry),
                   (size_t)schemas->of[record_key_type(entry->key)].count * sizeof(int32_t));
        }
    }
    const ClientInterest interest = {
        .count = 1,
        .areas = {{selection->highlight->tee, selection->stage, .view = selection->view}}};
    for (int32_t i = 0; i < from->events.count; i++) {
        Event event = from->events.items[i];
        // The feed has had the kills, and only a kill's victim may learn the killer's health.
        if (event.kind != EVENT_KILL && event_info(event.kind)->audience != AUDIENCE_OWNER &&
            client_interest_filter_event(&interest, selection->state, &event)) {
            *LIST_ADD(to->events) = event;
        }
    }
}

Bytes kill_replay_cut(const ReplayBuffer *buffer, const RecordSchemas *schemas, const Game *game,
                      StageId stage, const Highlight *highlight) {
    const Tick middle = tick_of(highlight->step);
    const Tick first = MAX(middle - MIN(middle, REPLAY_TICKS_BEFORE), game->first_tick);
    const Tick last = middle + REPLAY_TICKS_AFTER;
    ReplayBuffer clip = replay_buffer_make((int32_t)(last - first) + 1);
    State *state = NEW(State);
    Selection selection = {game, highlight, stage, .state = state};
    for (Tick tick = first; tick <= last; tick++) {
        const ReplayFrame *frame = replay_buffer_frame(buffer, tick);
        PlayerId seats[MAX_SEATS];
        if (frame != NULL &&
            snapshot_frame_to_state(&frame->records, schemas, game->world->map, state, seats)) {
            copy_selected(&selection, frame, replay_buffer_begin_frame(&clip, tick), schemas);
        }
    }
    Bytes bytes = {NEW_ARRAY(uint8_t, MAX_REPLAY_BYTES), 0};
    if (clip.newest != 0) {
        BitStream stream = bit_stream_writer(bytes.data, MAX_REPLAY_BYTES);
        replay_format_write(&stream, &clip, schemas);
        bytes.size = stream.failed ? 0 : (size_t)bit_stream_bytes_used(&stream);
    }
    free(state);
    replay_buffer_release(&clip);
    return bytes;
}
