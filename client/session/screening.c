#include "session/screening.h"

#include "base/text.h"
#include "session/playback.h"
#include "sim/sight.h"

#include <math.h>

static const double SLOWEST = 0.25;
static const double FASTEST = 8;
static const Seconds LONGEST_FRAME = 0.25; // after a stall the demo resumes, and skips nothing
static const Seconds SETTLING = 0.1;       // what animations are given after a seek

struct Screening {
    Demo *demo;
    Bus *bus;
    Model model;
    Rules rules;
    Progress progress;
    bool started, sought;
    Seconds last_frame;

    State states[2];
    State *before, *after; // the position lies between them; `after` is the demo's present frame
    bool has_after;
    int32_t published; // of that frame's events

    PlayerId wanted; // by the viewer; the camera is on another while this one has no tee
    Team teams[MAX_PLAYERS];
    Phase phase;
};

static void publish(const Screening *screening, int32_t scope, NoticeName name) {
    bus_publish(screening->bus, &(Notice){.scope = scope, .name = (int32_t)name});
}

static void publish_events(Screening *screening, double step) {
    const DemoFrame *frame = demo_frame(screening->demo);
    while (screening->published < frame->events.count &&
           frame->events.items[screening->published].step <= step) {
        const Event *event = &frame->events.items[screening->published++];
        bus_publish(screening->bus, &(Notice){event->tee, (int32_t)event->kind, .event = *event});
    }
}

static void take_notes(Screening *screening, const DemoFrame *frame) {
    Model *model = &screening->model;
    screening->rules = rules_from(&frame->tunings);
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        const Team team = screening->before->players[id].team;
        model->known[id] = frame->present[id];
        model->statistics[id] = frame->counters[id];
        if (id_set_has(&frame->restyled, id) || screening->teams[id] != team ||
            (screening->sought && frame->present[id])) {
            model->profiles[id] = frame->profiles[id];
            screening->teams[id] = team;
            publish(screening, id, NOTICE_PROFILE);
        }
    }
    for (int32_t i = 0; i < frame->chat.count; i++) {
        bus_publish(screening->bus,
                    &(Notice){SCOPE_GLOBAL, NOTICE_CHAT, .chat = frame->chat.items[i]});
    }
}

// The frame that was ahead becomes the one behind.
static void pass_frame(Screening *screening) {
    State *spare = screening->before;
    screening->before = screening->after;
    screening->after = spare;
    publish_events(screening, HUGE_VAL);
    take_notes(screening, demo_frame(screening->demo));
    screening->published = 0;
    screening->has_after = demo_next(screening->demo);
    if (screening->has_after) {
        demo_state(screening->demo, screening->after);
    }
}

static double step_at(const Screening *screening) {
    // The nudge keeps a position that is a whole tick from falling just short of it.
    return demo_first_tick(screening->demo) * (double)STEPS_PER_TICK +
           screening->progress.position * STEPS_PER_SECOND + 1e-6;
}

static void jump(Screening *screening) {
    publish(screening, SCOPE_GLOBAL, NOTICE_SEEK);
    demo_seek(screening->demo, (Tick)(step_at(screening) / STEPS_PER_TICK));
    demo_state(screening->demo, screening->after);
    pass_frame(screening);
    screening->progress.clock += SETTLING;
}

static void measure(Screening *screening) {
    Progress *progress = &screening->progress;
    progress->length =
        (demo_last_tick(screening->demo) - demo_first_tick(screening->demo)) * TICK_SECONDS;
    progress->position = fmin(progress->position, progress->length);
    progress->paused |= progress->position >= progress->length;
}

static void run_on(Screening *screening, Seconds passed) {
    screening->progress.position += passed;
    screening->progress.clock += passed;
    measure(screening);
    while (screening->has_after && screening->after->step <= step_at(screening)) {
        pass_frame(screening);
    }
    publish_events(screening, step_at(screening));
}

static const State *state_ahead(const Screening *screening) {
    return screening->has_after ? screening->after : screening->before;
}

static bool has_tee(const Screening *screening, PlayerId id) {
    return id != NOBODY && screening->before->players[id].present &&
           (screening->before->tees[id].state != TEE_ABSENT ||
            state_ahead(screening)->tees[id].state != TEE_ABSENT);
}

static PlayerId next_with_tee(const Screening *screening, PlayerId from, int32_t direction) {
    for (int32_t i = 1; i <= MAX_PLAYERS; i++) {
        const PlayerId id = (from + i * direction + 2 * MAX_PLAYERS) % MAX_PLAYERS;
        if (has_tee(screening, id)) {
            return id;
        }
    }
    return NOBODY;
}

static PlayerId choose_subject(const Screening *screening) {
    const State *state = screening->before;
    const PlayerId last = screening->model.seats[0].player;
    const bool stays = last != NOBODY && state->players[last].present;
    if (has_tee(screening, screening->wanted)) {
        return screening->wanted;
    }
    if (has_tee(screening, last) || (stays && screening->progress.free_camera)) {
        return last;
    }
    const PlayerId other = next_with_tee(screening, last, 1);
    if (other != NOBODY || stays) {
        return other != NOBODY ? other : last;
    }
    return state->player_ids.count > 0 ? state->player_ids.ids[0] : NOBODY;
}

static void take_seat(Screening *screening, PlayerId id) {
    const State *state = screening->before;
    SeatModel *seat = &screening->model.seats[0];
    seat->player = id;
    seat->free_sight = screening->progress.free_camera;
    if (id == NOBODY) {
        return;
    }
    // Sizes ease only as the demo's time passes, so a free camera keeps the one that it had.
    if (!seat->free_sight || seat->fov == 0) {
        seat->fov = real_of(sight_fov(state, &screening->rules, id));
    }
    const Phase phase = state->stages[state->players[id].stage].phase;
    if (screening->phase != phase && !screening->sought) {
        publish(screening, id, NOTICE_PHASE);
    }
    screening->phase = phase;
}

void screening_update(Screening *screening, Seconds now) {
    const Progress *progress = &screening->progress;
    const bool runs = screening->started && !screening->sought && !progress->paused;
    if (!screening->started) {
        publish(screening, SCOPE_GLOBAL, NOTICE_MAP);
    }
    if (screening->sought) {
        jump(screening);
    }
    run_on(screening,
           runs ? CLAMP(now - screening->last_frame, 0, LONGEST_FRAME) * progress->speed : 0);

    Model *model = &screening->model;
    const PlayerId subject = choose_subject(screening);
    model->state = CONNECTION_PLAYING;
    model->now = screening->before;
    model->link.snapshots++;
    model->tees.count = model->shots.count = model->flags.count = 0;
    model->seats[0].player = NOBODY; // a seat's tee would be left to a prediction
    playback_show_between(screening->before, state_ahead(screening), step_at(screening), model);
    take_seat(screening, subject);
    screening->started = true;
    screening->sought = false;
    screening->last_frame = now;
    bus_deliver(screening->bus);
}

Screening *screening_create(Demo *demo) {
    Screening *screening = NEW(Screening);
    screening->demo = demo;
    screening->bus = bus_create();
    screening->before = &screening->states[0];
    screening->after = &screening->states[1];
    screening->progress.speed = 1;
    screening->sought = true;
    screening->wanted = demo_label(demo)->player;
    Model *model = &screening->model;
    model->recorded = true;
    model->state = CONNECTION_LOADING;
    model->reason = "";
    model->map = demo_map(demo);
    model->rules = &screening->rules;
    text_copy(model->server_name, sizeof model->server_name, demo_label(demo)->server);
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        model->seats[seat] = (SeatModel){.player = NOBODY, .spotlight = NOBODY};
    }
    measure(screening);
    return screening;
}

void screening_destroy(Screening *screening) {
    free(screening->model.tees.items);
    free(screening->model.shots.items);
    free(screening->model.flags.items);
    bus_destroy(screening->bus);
    demo_close(screening->demo);
    free(screening);
}

const Model *screening_model(const Screening *screening) {
    return &screening->model;
}

Bus *screening_bus(Screening *screening) {
    return screening->bus;
}

const Demo *screening_demo(const Screening *screening) {
    return screening->demo;
}

const Progress *screening_progress(const Screening *screening) {
    return &screening->progress;
}

void screening_pause(Screening *screening, bool paused) {
    if (!paused && screening->progress.position >= screening->progress.length) {
        screening_seek(screening, 0);
    }
    screening->progress.paused = paused;
}

void screening_seek(Screening *screening, Seconds position) {
    Progress *progress = &screening->progress;
    const Seconds target = CLAMP(position, 0, progress->length);
    screening->sought |= target != progress->position;
    progress->position = target;
}

void screening_change_speed(Screening *screening, int32_t direction) {
    const double speed = ldexp(screening->progress.speed, direction);
    screening->progress.speed = CLAMP(speed, SLOWEST, FASTEST);
}

void screening_cycle(Screening *screening, int32_t direction) {
    PlayerId *subject = &screening->model.seats[0].player;
    const PlayerId next = next_with_tee(screening, *subject, direction);
    if (next != NOBODY) {
        screening->wanted = *subject = next;
    }
    screening->progress.free_camera = false;
}

void screening_free_camera(Screening *screening, bool free_camera) {
    screening->progress.free_camera = free_camera;
}
