#include "client/view/sound/event_sounds.h"

static const struct {
    Sound fire, impact;
    float switch_semitones; // the pitch of the switch sound: heavier is lower
} WEAPONS[] = {
    [WEAPON_HAMMER] = {SOUND_HAMMER_FIRE, SOUND_HAMMER_IMPACT, -2},
    [WEAPON_PISTOL] = {SOUND_PISTOL_FIRE, SOUND_PISTOL_IMPACT, 3},
    [WEAPON_SHOTGUN] = {SOUND_SHOTGUN_FIRE, SOUND_SHOTGUN_IMPACT, 0},
    [WEAPON_GRENADE] = {SOUND_GRENADE_FIRE, SOUND_GRENADE_IMPACT, -4},
    [WEAPON_LASER] = {SOUND_LASER_FIRE, SOUND_LASER_IMPACT, 5},
    [WEAPON_PULLER] = {SOUND_PULLER_FIRE, SOUND_PULLER_IMPACT, 1.5F},
    [WEAPON_NINJA] = {SOUND_NINJA_FIRE, SOUND_NINJA_IMPACT, 7},
};
ASSERT_ROWS(WEAPONS, WEAPON_COUNT);

static void add_at(SoundSources *sources, const Event *event, Sound sound, Vec at) {
    sound_sources_add(sources, (SoundSource){.sound = sound,
                                             .stage = event->stage,
                                             .player = event->tee,
                                             .attenuation = ATTENUATION_FROM_POINT,
                                             .position = vec2d_from_position(at)});
}

static Sound sound_of_pickup(const Spot *spot) {
    if (spot->kind == PICKUP_WEAPON) {
        return spot->weapon == WEAPON_NINJA ? SOUND_PICKUP_NINJA : SOUND_PICKUP_WEAPON;
    }
    return spot->kind == PICKUP_HEALTH ? SOUND_PICKUP_HEALTH : SOUND_PICKUP_ARMOR;
}

// Plays for a local attacker, however far away the victim is.
static void add_hit_confirmation(const Model *model, const Event *event, SoundSources *sources) {
    if (event->other != NOBODY && event->other != event->tee &&
        model_seat_of(model, event->other) != NO_SEAT) {
        sound_sources_add(sources, (SoundSource){.sound = SOUND_HIT_CONFIRM,
                                                 .stage = event->stage,
                                                 .player = event->other});
    }
}

static void add_weapon_sound(const Model *model, const Event *event, SoundSources *sources) {
    const VisibleTee *tee = model_tee(model, event->tee);
    switch (event->kind) {
    case EVENT_FIRE:
        sound_sources_add_at_tee(sources, tee, WEAPONS[event->weapon].fire, 0);
        break;
    case EVENT_SWITCH:
        sound_sources_add_at_tee(sources, tee, SOUND_SWITCH,
                                 WEAPONS[event->weapon].switch_semitones);
        break;
    case EVENT_IMPACT:
    case EVENT_BEAM:
    case EVENT_STRIKE:
        add_at(sources, event, WEAPONS[event->weapon].impact, event->at);
        break;
    default:
        break;
    }
}

void event_sounds_on_event(const Model *model, const Event *event, SoundSources *sources) {
    const VisibleTee *tee = model_tee(model, event->tee);
    switch (event->kind) {
    case EVENT_JUMP:
        sound_sources_add_at_tee(sources, tee, SOUND_JUMP, 0);
        break;
    case EVENT_AIR_JUMP:
        sound_sources_add_at_tee(sources, tee, SOUND_AIR_JUMP, 0);
        break;
    case EVENT_HOOK_FIRE:
        sound_sources_add_at_tee(sources, tee, SOUND_HOOK_FIRE, 0);
        break;
    case EVENT_HOOK_WALL:
        if (tee != NULL && tee->core.hook.state == HOOK_ON_WALL) {
            add_at(sources, event, SOUND_HOOK_WALL, tee->core.hook.tip);
        } else {
            sound_sources_add_at_tee(sources, tee, SOUND_HOOK_WALL, 0); // it has already let go
        }
        break;
    case EVENT_HOOK_TEE:
        sound_sources_add_at_tee(sources, tee, SOUND_HOOK_TEE, 0);
        break;
    case EVENT_HOOK_REFUSED:
        add_at(sources, event, SOUND_HOOK_REFUSED, event->at);
        break;
    case EVENT_EMPTY:
        sound_sources_add_at_tee(sources, tee, SOUND_EMPTY, 0);
        break;
    case EVENT_EXPLOSION:
    case EVENT_MACHINE_BLAST:
        add_at(sources, event, WEAPONS[WEAPON_GRENADE].impact, event->at);
        break;
    case EVENT_PICKUP:
    case EVENT_SPAWNED_PICKUP: {
        const Spot pickup = event_pickup(event, model->map);
        sound_sources_add_at_tee(sources, tee, sound_of_pickup(&pickup), 0);
        break;
    }
    case EVENT_HIT:
        if (event->amount > 0) {
            add_hit_confirmation(model, event, sources);
        }
        break;
    default:
        if (event->weapon != WEAPON_NONE) {
            add_weapon_sound(model, event, sources);
        }
    }
}
