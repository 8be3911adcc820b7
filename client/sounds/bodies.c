#include "sounds/bodies.h"

#include "base/hash.h"

#include <string.h>

enum { AGONY_DAMAGE = 4 };

#define VOICE_RANGE 4.0 // semitones, up or down
// The least seconds between two of a kind, from one tee.
#define STEP_GAP 0.11
#define SKID_GAP 0.25
#define CRY_GAP 0.3

// By name, so that a player sounds the same on every server.
static float voice_of(const Model *model, PlayerId id) {
    const char *name = model_name(model, id);
    Random random = {.seed = hash_bytes(0, name, strlen(name))};
    return (float)random_real(&random, -VOICE_RANGE, VOICE_RANGE);
}

void bodies_hear(Bodies *bodies, const Model *model, const Event *event, Noises *noises) {
    if (event->tee == NOBODY) {
        return;
    }
    Body *body = &bodies->items[event->tee];
    if (event->kind == EVENT_HIT) {
        body->damage += event->amount;
    } else if (event->kind == EVENT_DEATH || event->kind == EVENT_SPAWN) {
        body->damage = 0;
        noises_add(noises, (Noise){.sound = event->kind == EVENT_DEATH ? SOUND_DEATH : SOUND_SPAWN,
                                   .stage = event->stage,
                                   .source = event->tee,
                                   .reach = REACH_FROM_TEE,
                                   .at = place_of(event->at),
                                   .semitones = voice_of(model, event->tee)});
    }
}

// If `*next` has come, puts it off by `gap`.
static bool take_turn(Seconds *next, Seconds now, Seconds gap) {
    const bool due = now >= *next;
    *next = due ? now + gap : *next;
    return due;
}

static void listen_to_feet(Body *body, const SeenTee *tee, Seconds now, float dt, Noises *noises) {
    if (!body->alive || body->life != tee->core.life) {
        tee_animator_init(&body->animator, (uint32_t)tee->id);
        body->life = tee->core.life;
    }
    const TeeMotion motion = {.velocity = {(float)tee->velocity.x, (float)tee->velocity.y},
                              .grounded = tee->grounded};
    const TeeCues cues = tee_animator_update(&body->animator, &motion, dt);
    if (cues.landed) {
        body->next_step = now + STEP_GAP;
        noises_add_at_tee(noises, tee, SOUND_LAND, 0);
    } else if (cues.skidding && take_turn(&body->next_skid, now, SKID_GAP)) {
        noises_add_at_tee(noises, tee, SOUND_SKID, 0);
    } else if (cues.stepped && take_turn(&body->next_step, now, STEP_GAP)) {
        noises_add_at_tee(noises, tee, SOUND_STEP, 0);
    }
}

void bodies_update(Bodies *bodies, const Model *model, Seconds now, float dt, Noises *noises) {
    bool alive[MAX_PLAYERS] = {false};
    for (int32_t i = 0; i < model->tees.count; i++) {
        const SeenTee *tee = &model->tees.items[i];
        if (tee->core.state != TEE_ALIVE) {
            continue;
        }
        alive[tee->id] = true;
        Body *body = &bodies->items[tee->id];
        listen_to_feet(body, tee, now, dt, noises);
        if (body->damage > 0 && take_turn(&body->next_cry, now, CRY_GAP)) {
            noises_add_at_tee(noises, tee, body->damage >= AGONY_DAMAGE ? SOUND_AGONY : SOUND_PAIN,
                              voice_of(model, tee->id));
        }
    }
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        bodies->items[id].alive = alive[id];
        bodies->items[id].damage = 0;
    }
}
