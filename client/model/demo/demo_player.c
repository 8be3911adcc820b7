#include "client/model/demo/demo_player.h"

#include "client/model/world/interpolation.h"
#include "client/model/world/match_mods.h"
#include "shared/base/text.h"
#include "shared/sim/view_range.h"

#include <math.h>

static const double SLOWEST = 0.25;
static const double FASTEST = 8;
static const double PAUSE_SPEED = 60;
static const Seconds LONGEST_FRAME = 0.25;      // after a stall the demo resumes, and skips nothing
static const Seconds SEEK_ANIMATION_TIME = 0.1; // how far animations advance on a seek

struct DemoPlayer {
    Demo *demo;
    EventBus *bus;
    Model model;
    DemoPosition playback;
    bool started, seek_pending;
    Seconds last_frame;

    State states[2];
    State *before, *after; // the position lies between them; `after` is the demo's present frame
    bool has_after;
    int32_t published; // of that frame's events

    PlayerId wanted; // by the viewer; another is followed while this one has no tee
    Team teams[MAX_PLAYERS];
    Phase phase;
};

static void publish(const DemoPlayer *demo_player, int32_t scope, ModelEventName name) {
    event_bus_publish(demo_player->bus, &(ModelEvent){.scope = scope, .name = (int32_t)name});
}

static void publish_events(DemoPlayer *demo_player, double step) {
    const DemoFrame *frame = demo_frame(demo_player->demo);
    while (demo_player->published < frame->events.count &&
           frame->events.items[demo_player->published].step <= step) {
        const Event *event = &frame->events.items[demo_player->published++];
        event_bus_publish(demo_player->bus,
                          &(ModelEvent){event->tee, (int32_t)event->kind, .event = *event});
    }
}

static void apply_frame(DemoPlayer *demo_player, const DemoFrame *frame) {
    Model *model = &demo_player->model;
    for (int32_t slot = 0; slot < model->mod_count; slot++) {
        match_mods_receive(model, demo_player->bus, &frame->mod_states[slot]);
    }
    for (int32_t i = 0; i < frame->mod_data.count; i++) {
        match_mods_receive(model, demo_player->bus, &frame->mod_data.items[i]);
    }
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        const Team team = demo_player->before->players[id].team;
        model->known[id] = frame->present[id];
        model->statistics[id] = frame->counters[id];
        if (id_set_has(&frame->changed_profiles, id) || demo_player->teams[id] != team ||
            (demo_player->seek_pending && frame->present[id])) {
            model->profiles[id] = frame->profiles[id];
            demo_player->teams[id] = team;
            publish(demo_player, id, MODEL_EVENT_PROFILE);
        }
    }
    for (int32_t i = 0; i < frame->chat.count; i++) {
        event_bus_publish(demo_player->bus, &(ModelEvent){SCOPE_GLOBAL, MODEL_EVENT_CHAT,
                                                          .chat = frame->chat.items[i]});
    }
}

// `after` becomes `before`, and the next frame is read.
static void next_frame(DemoPlayer *demo_player) {
    State *spare = demo_player->before;
    demo_player->before = demo_player->after;
    demo_player->after = spare;
    publish_events(demo_player, HUGE_VAL);
    apply_frame(demo_player, demo_frame(demo_player->demo));
    demo_player->published = 0;
    demo_player->has_after = demo_next(demo_player->demo);
    if (demo_player->has_after) {
        demo_state(demo_player->demo, demo_player->after);
    }
}

static double step_at(const DemoPlayer *demo_player) {
    // The epsilon keeps a position at a whole tick from rounding down.
    return demo_first_tick(demo_player->demo) * (double)STEPS_PER_TICK +
           demo_player->playback.position * STEPS_PER_SECOND + 1e-6;
}

static void apply_seek(DemoPlayer *demo_player) {
    publish(demo_player, SCOPE_GLOBAL, MODEL_EVENT_SEEK);
    demo_seek(demo_player->demo, (Tick)(step_at(demo_player) / STEPS_PER_TICK));
    demo_state(demo_player->demo, demo_player->after);
    next_frame(demo_player);
    demo_player->playback.clock += SEEK_ANIMATION_TIME;
}

static void clamp_position(DemoPlayer *demo_player) {
    DemoPosition *playback = &demo_player->playback;
    playback->length =
        (demo_last_tick(demo_player->demo) - demo_first_tick(demo_player->demo)) * TICK_SECONDS;
    playback->position = fmin(playback->position, playback->length);
    playback->paused |= playback->position >= playback->length;
}

// While the recorded match is paused, the demo runs faster, up to the countdown.
static void hurry_through_pause(DemoPlayer *demo_player, Seconds passed) {
    const double until = step_at(demo_player) + passed * PAUSE_SPEED * STEPS_PER_SECOND;
    while (demo_player->has_after && demo_player->before->pause.state == PAUSE_STOPPED &&
           demo_player->after->step <= until) {
        demo_player->playback.position +=
            fmax(demo_player->after->step - step_at(demo_player), 0) * STEP_SECONDS + 1e-7;
        next_frame(demo_player);
    }
}

static void advance(DemoPlayer *demo_player, Seconds passed) {
    hurry_through_pause(demo_player, passed);
    demo_player->playback.position += passed;
    demo_player->playback.clock += passed;
    clamp_position(demo_player);
    while (demo_player->has_after && demo_player->after->step <= step_at(demo_player)) {
        next_frame(demo_player);
    }
    publish_events(demo_player, step_at(demo_player));
}

static const State *state_ahead(const DemoPlayer *demo_player) {
    return demo_player->has_after ? demo_player->after : demo_player->before;
}

static bool has_tee(const DemoPlayer *demo_player, PlayerId id) {
    return id != NOBODY && demo_player->before->players[id].present &&
           (demo_player->before->tees[id].state != TEE_ABSENT ||
            state_ahead(demo_player)->tees[id].state != TEE_ABSENT);
}

// A client's demo has only the tees of the stages that the map's `show_others` adds, and not their
// shots, switches or events.
static bool is_stage_recorded(const DemoPlayer *demo_player, PlayerId id) {
    const PlayerId recorder = demo_label(demo_player->demo)->player;
    const Player *players = demo_player->before->players;
    return recorder == NOBODY || demo_player->model.map->settings.show_others == 0 ||
           players[id].stage == players[recorder].stage;
}

static PlayerId next_with_tee(const DemoPlayer *demo_player, PlayerId from, int32_t direction) {
    for (int32_t i = 1; i <= MAX_PLAYERS; i++) {
        const PlayerId id = (from + i * direction + 2 * MAX_PLAYERS) % MAX_PLAYERS;
        if (has_tee(demo_player, id) && is_stage_recorded(demo_player, id)) {
            return id;
        }
    }
    return NOBODY;
}

static PlayerId choose_target(const DemoPlayer *demo_player) {
    const State *state = demo_player->before;
    const PlayerId last = demo_player->model.seats[0].player;
    const bool stays = last != NOBODY && state->players[last].present;
    if (has_tee(demo_player, demo_player->wanted)) {
        return demo_player->wanted;
    }
    if (has_tee(demo_player, last) || (stays && demo_player->playback.free_camera)) {
        return last;
    }
    const PlayerId other = next_with_tee(demo_player, last, 1);
    if (other != NOBODY || stays) {
        return other != NOBODY ? other : last;
    }
    return state->player_ids.count > 0 ? state->player_ids.ids[0] : NOBODY;
}

static void follow_player(DemoPlayer *demo_player, PlayerId id) {
    const State *state = demo_player->before;
    SeatModel *seat = &demo_player->model.seats[0];
    seat->player = id;
    seat->free_camera = demo_player->playback.free_camera;
    if (id == NOBODY) {
        return;
    }
    // The field of view eases only while the demo plays, so a free camera keeps its own.
    if (!seat->free_camera || seat->fov == 0) {
        seat->fov = ratio_to_double(view_range_fov(state, demo_player->model.rules, id));
    }
    const Phase phase = state->stages[state->players[id].stage].phase;
    if (demo_player->phase != phase && !demo_player->seek_pending) {
        publish(demo_player, id, MODEL_EVENT_PHASE);
    }
    demo_player->phase = phase;
}

void demo_player_update(DemoPlayer *demo_player, Seconds now) {
    const DemoPosition *playback = &demo_player->playback;
    const bool runs = demo_player->started && !demo_player->seek_pending && !playback->paused;
    if (!demo_player->started) {
        publish(demo_player, SCOPE_GLOBAL, MODEL_EVENT_MAP);
    }
    if (demo_player->seek_pending) {
        apply_seek(demo_player);
    }
    advance(demo_player,
            runs ? CLAMP(now - demo_player->last_frame, 0, LONGEST_FRAME) * playback->speed : 0);

    Model *model = &demo_player->model;
    const PlayerId followed = choose_target(demo_player);
    model->state = CONNECTION_PLAYING;
    model->now = demo_player->before;
    model->net_stats.snapshots++;
    model->tees.count = model->shots.count = model->flags.count = 0;
    interpolation_fill_model_between(demo_player->before, state_ahead(demo_player),
                                     step_at(demo_player), model);
    follow_player(demo_player, followed);
    demo_player->started = true;
    demo_player->seek_pending = false;
    demo_player->last_frame = now;
    event_bus_deliver(demo_player->bus);
}

DemoPlayer *demo_player_create(Demo *demo) {
    DemoPlayer *demo_player = NEW(DemoPlayer);
    demo_player->demo = demo;
    demo_player->bus = event_bus_create();
    demo_player->before = &demo_player->states[0];
    demo_player->after = &demo_player->states[1];
    demo_player->playback.speed = 1;
    demo_player->seek_pending = true;
    demo_player->wanted = demo_label(demo)->player;
    Model *model = &demo_player->model;
    model->recorded = true;
    model->state = CONNECTION_LOADING;
    model->reason = "";
    model->map = demo_map(demo);
    model->tunings = &demo_frame(demo)->tunings;
    model->rules = &model->tunings->rules;
    for (int32_t slot = 0; demo_mod(demo, slot) != NULL; slot++) {
        match_mods_add(model, demo_mod(demo, slot));
    }
    text_copy(model->server_name, sizeof model->server_name, demo_label(demo)->server);
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        model->seats[seat] = (SeatModel){.player = NOBODY, .auto_camera_target = NOBODY};
    }
    clamp_position(demo_player);
    return demo_player;
}

void demo_player_destroy(DemoPlayer *demo_player) {
    match_mods_clear(&demo_player->model);
    free(demo_player->model.tees.items);
    free(demo_player->model.shots.items);
    free(demo_player->model.flags.items);
    event_bus_destroy(demo_player->bus);
    demo_close(demo_player->demo);
    free(demo_player);
}

const Model *demo_player_model(const DemoPlayer *demo_player) {
    return &demo_player->model;
}

EventBus *demo_player_bus(DemoPlayer *demo_player) {
    return demo_player->bus;
}

const Demo *demo_player_demo(const DemoPlayer *demo_player) {
    return demo_player->demo;
}

const DemoPosition *demo_player_position(const DemoPlayer *demo_player) {
    return &demo_player->playback;
}

void demo_player_pause(DemoPlayer *demo_player, bool paused) {
    if (!paused && demo_player->playback.position >= demo_player->playback.length) {
        demo_player_seek(demo_player, 0);
    }
    demo_player->playback.paused = paused;
}

void demo_player_seek(DemoPlayer *demo_player, Seconds position) {
    DemoPosition *playback = &demo_player->playback;
    const Seconds target = CLAMP(position, 0, playback->length);
    demo_player->seek_pending |= target != playback->position;
    playback->position = target;
}

void demo_player_change_speed(DemoPlayer *demo_player, int32_t direction) {
    const double speed = ldexp(demo_player->playback.speed, direction);
    demo_player->playback.speed = CLAMP(speed, SLOWEST, FASTEST);
}

void demo_player_follow(DemoPlayer *demo_player, PlayerId id) {
    demo_player->wanted = id;
}

void demo_player_cycle_target(DemoPlayer *demo_player, int32_t direction) {
    PlayerId *followed = &demo_player->model.seats[0].player;
    const PlayerId next = next_with_tee(demo_player, *followed, direction);
    if (next != NOBODY) {
        demo_player->wanted = *followed = next;
    }
    demo_player->playback.free_camera = false;
}

void demo_player_free_camera(DemoPlayer *demo_player, bool free_camera) {
    demo_player->playback.free_camera = free_camera;
}
