#include "view/senses.h"

#define HARDEST_TREMOR 7.0F // world units
#define TREMOR_PER_DAMAGE 1.5F
#define TREMOR_DECAY 11.0F // a second
#define BLAST_FELT_WITHIN 380.0F

static const Seconds LONG_AGO = 1000;

static PlayerId self_of(const Senses *senses) {
    return senses->model->seats[senses->seat].player;
}

// A shot that landed is known only by where it struck, so the attacker's tee is the better guide.
static float angle_to_attacker(const Model *model, const Event *hit) {
    const SeenTee *victim = model_tee(model, hit->tee);
    const SeenTee *attacker = model_tee(model, hit->other);
    return victim != NULL && attacker != NULL
               ? vec2_angle(vec2_of(place_sub(attacker->position, victim->position)))
               : (float)radians_of(hit->angle);
}

static void jolt(Senses *senses, float tremor) {
    senses->tremor = CLAMP(tremor, senses->tremor, HARDEST_TREMOR);
}

static void on_explosion(void *context, const Notice *notice) {
    Senses *senses = context;
    Outlook outlook;
    if (outlook_take_for(senses->model, senses->seat, &notice->event, &outlook) &&
        outlook.tee != NULL) {
        const float distance =
            (float)place_distance(outlook.tee->position, place_of(notice->event.at));
        jolt(senses, HARDEST_TREMOR * (1 - distance / BLAST_FELT_WITHIN));
    }
}

static void on_hit(void *context, const Notice *notice) {
    Senses *senses = context;
    const Event *hit = &notice->event;
    if (hit->amount == 0 || hit->tee == hit->other) {
        return;
    }
    if (hit->other == self_of(senses)) {
        senses->since_hit = 0;
    } else if (hit->tee == self_of(senses)) {
        senses->wounds[senses->next_wound] = (Wound){0, angle_to_attacker(senses->model, hit)};
        senses->next_wound = (senses->next_wound + 1) % MAX_WOUNDS;
        jolt(senses, TREMOR_PER_DAMAGE * (float)hit->amount);
    }
}

static void on_kill(void *context, const Notice *notice) {
    Senses *senses = context;
    if (notice->event.other == self_of(senses) && notice->event.tee != self_of(senses)) {
        senses->since_kill = 0;
    }
}

static void on_empty(void *context, const Notice *notice) {
    Senses *senses = context;
    if (notice->event.tee == self_of(senses)) {
        senses->since_empty = 0;
    }
}

static void on_phase(void *context, const Notice *notice) {
    Senses *senses = context;
    if (notice->scope == self_of(senses)) {
        senses->since_phase = 0;
    }
}

void senses_init(Senses *senses, const Model *model, int32_t seat, Bus *bus,
                 const Listener *parent) {
    *senses = (Senses){.model = model,
                       .seat = seat,
                       .listener = {parent, senses},
                       .since_hit = LONG_AGO,
                       .since_kill = LONG_AGO,
                       .since_empty = LONG_AGO};
    for (int32_t i = 0; i < MAX_WOUNDS; i++) {
        senses->wounds[i].age = LONG_AGO;
    }
    bus_subscribe(bus, &senses->listener, SCOPE_ANY, EVENT_HIT, on_hit);
    bus_subscribe(bus, &senses->listener, SCOPE_ANY, EVENT_EXPLOSION, on_explosion);
    bus_subscribe(bus, &senses->listener, SCOPE_ANY, EVENT_KILL, on_kill);
    bus_subscribe(bus, &senses->listener, SCOPE_ANY, EVENT_EMPTY, on_empty);
    bus_subscribe(bus, &senses->listener, SCOPE_ANY, NOTICE_PHASE, on_phase);
}

void senses_update(Senses *senses, Seconds passed) {
    senses->since_hit += passed;
    senses->since_kill += passed;
    senses->since_empty += passed;
    senses->since_joining += passed;
    senses->since_phase += passed;
    senses->since_ready += passed;
    senses->tremor =
        senses->tremor > 0.1F ? ease_toward(senses->tremor, 0, TREMOR_DECAY, (float)passed) : 0;
    for (int32_t i = 0; i < MAX_WOUNDS; i++) {
        senses->wounds[i].age += passed;
    }
    const int64_t snapshots = senses->model->link.snapshots;
    senses->since_snapshot = snapshots == senses->snapshots ? senses->since_snapshot + passed : 0;
    senses->snapshots = snapshots;
}

// The two beats have no common period, so that the way is never a plain circle.
Vec2 senses_shake(const Senses *senses, Seconds time) {
    return vec2_scale((Vec2){(float)sin(71 * time), (float)sin(89 * time)}, senses->tremor);
}
