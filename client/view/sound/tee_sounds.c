#include "client/view/sound/tee_sounds.h"

#include "shared/base/hash.h"

#include <string.h>

enum { AGONY_DAMAGE = 4 };

#define VOICE_RANGE 4.0 // semitones, up or down
// The least seconds between two of a kind, from one tee.
#define STEP_COOLDOWN 0.11
#define SKID_COOLDOWN 0.25
#define PAIN_COOLDOWN 0.3

// By name, so that a player sounds the same on every server.
static float voice_pitch(const Model *model, PlayerId id) {
    const char *name = model_name(model, id);
    Random random = {.seed = hash_bytes(0, name, strlen(name))};
    return (float)random_real(&random, -VOICE_RANGE, VOICE_RANGE);
}

void tee_sounds_on_event(TeeSounds *tee_sounds, const Model *model, const Event *event,
                         SoundSources *sources) {
    if (event->tee == NOBODY) {
        return;
    }
    TeeSoundState *state = &tee_sounds->items[event->tee];
    if (event->kind == EVENT_HIT) {
        state->damage += event->amount;
    } else if (event->kind == EVENT_DEATH || event->kind == EVENT_SPAWN) {
        state->damage = 0;
        sound_sources_add(
            sources, (SoundSource){.sound = event->kind == EVENT_DEATH ? SOUND_DEATH : SOUND_SPAWN,
                                   .stage = event->stage,
                                   .player = event->tee,
                                   .attenuation = ATTENUATION_FROM_TEE,
                                   .position = vec2d_from_position(event->at),
                                   .semitones = voice_pitch(model, event->tee)});
    }
}

// Returns whether the cooldown has ended, and if so restarts it.
static bool try_start_cooldown(Seconds *next, Seconds now, Seconds cooldown) {
    const bool due = now >= *next;
    *next = due ? now + cooldown : *next;
    return due;
}

static void add_movement_sounds(TeeSoundState *state, const VisibleTee *tee, Seconds now, float dt,
                                SoundSources *sources) {
    if (!state->alive || state->life != tee->core.life) {
        tee_animator_init(&state->animator, (uint32_t)tee->id);
        state->life = tee->core.life;
    }
    const TeeMotion motion = {.velocity = {(float)tee->velocity.x, (float)tee->velocity.y},
                              .grounded = tee->grounded};
    const GaitEvents gait = tee_animator_update(&state->animator, &motion, dt);
    if (gait.landed) {
        state->next_step = now + STEP_COOLDOWN;
        sound_sources_add_at_tee(sources, tee, SOUND_LAND, 0);
    } else if (gait.skidding && try_start_cooldown(&state->next_skid, now, SKID_COOLDOWN)) {
        sound_sources_add_at_tee(sources, tee, SOUND_SKID, 0);
    } else if (gait.stepped && try_start_cooldown(&state->next_step, now, STEP_COOLDOWN)) {
        sound_sources_add_at_tee(sources, tee, SOUND_STEP, 0);
    }
}

void tee_sounds_update(TeeSounds *tee_sounds, const Model *model, Seconds now, float dt,
                       SoundSources *sources) {
    bool alive[MAX_PLAYERS] = {false};
    for (int32_t i = 0; i < model->tees.count; i++) {
        const VisibleTee *tee = &model->tees.items[i];
        if (tee->core.state != TEE_ALIVE) {
            continue;
        }
        alive[tee->id] = true;
        TeeSoundState *state = &tee_sounds->items[tee->id];
        if (!pause_halts_play(&model->now->pause)) {
            add_movement_sounds(state, tee, now, dt, sources);
        }
        if (state->damage > 0 && try_start_cooldown(&state->next_pain, now, PAIN_COOLDOWN)) {
            sound_sources_add_at_tee(sources, tee,
                                     state->damage >= AGONY_DAMAGE ? SOUND_AGONY : SOUND_PAIN,
                                     voice_pitch(model, tee->id));
        }
    }
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        tee_sounds->items[id].alive = alive[id];
        tee_sounds->items[id].damage = 0;
    }
}
