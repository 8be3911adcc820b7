#include "client/view/hud/hit_feedback.h"

#define MAX_SHAKE 7.0F // world units
#define SHAKE_PER_DAMAGE 1.5F
#define SHAKE_DECAY 11.0F // per second
#define EXPLOSION_SHAKE_RADIUS 380.0F

static const Seconds LONG_AGO = 1000;

static PlayerId self_of(const HitFeedback *feedback) {
    return feedback->model->seats[feedback->seat].player;
}

// A hit event has only the shot's direction, so prefer the attacker's position if it is known.
static float angle_to_attacker(const Model *model, const Event *hit) {
    const VisibleTee *victim = model_tee(model, hit->tee);
    const VisibleTee *attacker = model_tee(model, hit->other);
    return victim != NULL && attacker != NULL
               ? vec2_angle(vec2_of(vec2d_sub(attacker->position, victim->position)))
               : (float)angle_to_radians(hit->angle);
}

static void add_shake(HitFeedback *feedback, float amplitude) {
    feedback->shake = CLAMP(amplitude, feedback->shake, MAX_SHAKE);
}

static void add_rumble(HitFeedback *feedback, Rumble rumble) {
    const Rumble old = feedback->rumble;
    feedback->rumble =
        (Rumble){fmaxf(old.low, saturate(rumble.low)), fmaxf(old.high, saturate(rumble.high)),
                 fmax(old.duration, rumble.duration)};
}

static void on_explosion(void *context, const ModelEvent *model_event) {
    HitFeedback *feedback = context;
    SeatContext seat_context;
    if (seat_context_get_for_event(feedback->model, feedback->seat, &model_event->event,
                                   &seat_context) &&
        seat_context.tee != NULL) {
        const float distance = (float)vec2d_distance(seat_context.tee->position,
                                                     vec2d_from_position(model_event->event.at));
        const float nearness = 1 - distance / EXPLOSION_SHAKE_RADIUS;
        add_shake(feedback, MAX_SHAKE * nearness);
        if (nearness > 0) {
            add_rumble(feedback, (Rumble){.low = nearness, .duration = 0.22});
        }
    }
}

static void on_hit(void *context, const ModelEvent *model_event) {
    HitFeedback *feedback = context;
    const Event *hit = &model_event->event;
    if (hit->amount == 0 || hit->tee == hit->other) {
        return;
    }
    if (hit->other == self_of(feedback)) {
        feedback->since_hit = 0;
        add_rumble(feedback, (Rumble){.high = 0.35F, .duration = 0.06});
    } else if (hit->tee == self_of(feedback)) {
        feedback->indicators[feedback->next_indicator] =
            (DamageIndicator){0, angle_to_attacker(feedback->model, hit)};
        feedback->next_indicator = (feedback->next_indicator + 1) % MAX_DAMAGE_INDICATORS;
        add_shake(feedback, SHAKE_PER_DAMAGE * (float)hit->amount);
        add_rumble(feedback, (Rumble){0.3F + 0.12F * (float)hit->amount, 0.3F, 0.15});
    }
}

static void on_kill(void *context, const ModelEvent *model_event) {
    HitFeedback *feedback = context;
    if (model_event->event.other == self_of(feedback) &&
        model_event->event.tee != self_of(feedback)) {
        feedback->since_kill = 0;
        add_rumble(feedback, (Rumble){.high = 1, .duration = 0.2});
    } else if (model_event->event.tee == self_of(feedback)) {
        add_rumble(feedback, (Rumble){1, 0.6F, 0.4});
    }
}

static void on_empty(void *context, const ModelEvent *model_event) {
    HitFeedback *feedback = context;
    if (model_event->event.tee == self_of(feedback)) {
        feedback->since_empty = 0;
    }
}

static void on_phase(void *context, const ModelEvent *model_event) {
    HitFeedback *feedback = context;
    if (model_event->scope == self_of(feedback)) {
        feedback->since_phase = 0;
    }
}

void hit_feedback_init(HitFeedback *feedback, const Model *model, int32_t seat, EventBus *bus,
                       const Listener *parent) {
    *feedback = (HitFeedback){.model = model,
                              .seat = seat,
                              .listener = {parent, feedback},
                              .since_hit = LONG_AGO,
                              .since_kill = LONG_AGO,
                              .since_empty = LONG_AGO};
    for (int32_t i = 0; i < MAX_DAMAGE_INDICATORS; i++) {
        feedback->indicators[i].age = LONG_AGO;
    }
    event_bus_subscribe(bus, &feedback->listener, SCOPE_ANY, EVENT_HIT, on_hit);
    event_bus_subscribe(bus, &feedback->listener, SCOPE_ANY, EVENT_EXPLOSION, on_explosion);
    event_bus_subscribe(bus, &feedback->listener, SCOPE_ANY, EVENT_KILL, on_kill);
    event_bus_subscribe(bus, &feedback->listener, SCOPE_ANY, EVENT_EMPTY, on_empty);
    event_bus_subscribe(bus, &feedback->listener, SCOPE_ANY, MODEL_EVENT_PHASE, on_phase);
}

void hit_feedback_update(HitFeedback *feedback, Seconds passed) {
    feedback->since_hit += passed;
    feedback->since_kill += passed;
    feedback->since_empty += passed;
    feedback->since_joining += passed;
    feedback->since_phase += passed;
    feedback->since_new_device += passed;
    const MatchPoint point = match_point_for(feedback->model, self_of(feedback));
    feedback->since_match_point =
        match_point_is_new(point, feedback->match_point) ? 0 : feedback->since_match_point + passed;
    feedback->match_point = point;
    feedback->shake =
        feedback->shake > 0.1F ? ease_toward(feedback->shake, 0, SHAKE_DECAY, (float)passed) : 0;
    for (int32_t i = 0; i < MAX_DAMAGE_INDICATORS; i++) {
        feedback->indicators[i].age += passed;
    }
    const int64_t snapshots = feedback->model->net_stats.snapshots;
    feedback->since_snapshot =
        snapshots == feedback->snapshots ? feedback->since_snapshot + passed : 0;
    feedback->snapshots = snapshots;
}

// The two frequencies are unrelated, so that the camera does not move in a circle.
Vec2 hit_feedback_shake(const HitFeedback *feedback, Seconds time) {
    return vec2_scale((Vec2){(float)sin(71 * time), (float)sin(89 * time)}, feedback->shake);
}

void hit_feedback_skip_banners(HitFeedback *feedback) {
    feedback->since_joining = feedback->since_phase = LONG_AGO;
}
