#include "view/cast.h"

#include "base/hash.h"
#include "base/text.h"
#include "figures/emote.h"
#include "view/zones.h"

#include <string.h>

#define JOY_SECONDS 1.2F
#define UNTOUCHABLE_FADE 0.55F

_Static_assert((int)LOOK_PARTS == (int)PART_COUNT, "a look names each part of a skin");

TeeLook look_of_profile(const Profile *profile, const Figures *figures) {
    TeeLook look = {0};
    const uint64_t lot = hash_bytes(0, profile->name, strlen(profile->name));
    const char *by_lot = skin_name(figures, (int32_t)(lot % (uint64_t)skin_count(figures)));
    text_copy(look.skin, sizeof look.skin,
              profile->look.skin[0] != '\0' ? profile->look.skin : by_lot);
    for (SkinPart part = 0; part < PART_COUNT; part++) {
        text_copy(look.parts[part], sizeof look.parts[part], profile->look.parts[part]);
        // A chosen colour is always solid, or a player could make themselves hard to see.
        const uint32_t rgba = profile->look.colours[part];
        look.colours[part] = rgba != 0 ? colour_rgb(rgba >> 8) : (Colour){0};
    }
    return look;
}

static void dress(Actor *actor) {
    const Cast *cast = actor->cast;
    const TeeLook look = look_of_profile(&cast->model->profiles[actor->id], cast->figures);
    actor->skin = skin_resolve(cast->figures, &look, cast->model->now->players[actor->id].team);
}

static void on_profile(void *context, const Notice *notice) {
    (void)notice;
    dress(context);
}

static void on_deed(void *context, const Notice *notice) {
    TeeAnimator *animator = &((Actor *)context)->animator;
    const EventKind kind = notice->event.kind;
    if (kind == EVENT_JUMP || kind == EVENT_AIR_JUMP) {
        tee_animator_poke(animator, kind == EVENT_JUMP ? POKE_JUMPED : POKE_AIR_JUMPED);
    } else if (kind == EVENT_FIRE) {
        // It may have been drawn and fired within one frame.
        animator->motion.weapon = notice->event.weapon;
        tee_animator_poke(animator, POKE_FIRED);
    } else if (kind == EVENT_SPAWN) {
        tee_animator_poke(animator, POKE_SPAWNED);
    } else if (kind == EVENT_HIT && notice->event.amount > 0) {
        tee_animator_poke(animator, POKE_HURT);
    } else if (kind == EVENT_AURA && notice->event.amount < AURA_COUNT) {
        tee_animator_play(animator, (Aura)notice->event.amount);
    } else if (kind == EVENT_FLAG_CAPTURED || kind == EVENT_FINISH) {
        tee_animator_emote(animator, FACE_HAPPY, JOY_SECONDS);
    }
}

static void on_emote(void *context, const Notice *notice) {
    Actor *actor = context;
    actor->emote = notice->event.amount % EMOTE_COUNT;
    actor->emote_left = EMOTE_SECONDS;
    tee_animator_emote(&actor->animator, emote_face(actor->emote), EMOTE_SECONDS);
}

static void on_kill(void *context, const Notice *notice) {
    Cast *cast = context;
    const PlayerId killer = notice->event.other;
    if (killer != notice->event.tee && cast_find(cast, killer) != NULL) {
        tee_animator_emote(&cast->actors[killer].animator, FACE_HAPPY, JOY_SECONDS);
    }
}

void cast_init(Cast *cast, const Model *model, Bus *bus, const Listener *parent,
               const Figures *figures) {
    *cast = (Cast){.model = model, .bus = bus, .figures = figures, .listener = {parent, cast}};
    bus_subscribe(bus, &cast->listener, SCOPE_ANY, EVENT_KILL, on_kill);
}

static void admit(Cast *cast, PlayerId id, const Player *player) {
    static const EventKind DEEDS[] = {EVENT_JUMP, EVENT_AIR_JUMP,      EVENT_FIRE, EVENT_SPAWN,
                                      EVENT_HIT,  EVENT_FLAG_CAPTURED, EVENT_AURA, EVENT_FINISH};
    Actor *actor = &cast->actors[id];
    *actor = (Actor){.present = true,
                     .id = id,
                     .generation = player->generation,
                     .cast = cast,
                     .listener = {&cast->listener, actor}};
    tee_animator_init(&actor->animator, (uint32_t)id);
    dress(actor);
    bus_subscribe_once_per_frame(cast->bus, &actor->listener, id, NOTICE_PROFILE, on_profile);
    bus_subscribe_once_per_frame(cast->bus, &actor->listener, id, EVENT_EMOTE, on_emote);
    for (int32_t i = 0; i < COUNT_OF(DEEDS); i++) {
        bus_subscribe(cast->bus, &actor->listener, id, (int32_t)DEEDS[i], on_deed);
    }
}

static void wear_auras(Actor *actor, const Outlook *outlook, const SeenTee *tee) {
    Auras auras = state_auras(&tee->player, &tee->core);
    const Aura brief = zones_apply(&outlook->model->map->design, vec2_of(tee->position), &auras);
    // Players must see their own tee to steer it.
    if (auras.state == AURA_INVISIBLE && tee->id == outlook->self) {
        auras.state = AURA_TRANSPARENT;
    }
    tee_animator_wear(&actor->animator, auras);
    if (brief != actor->zone_brief) {
        tee_animator_play(&actor->animator, brief);
    }
    actor->zone_brief = brief;
}

static void animate(Actor *actor, const Outlook *outlook, const SeenTee *tee, bool carries_on,
                    float dt) {
    const HookState hook = tee->core.hook.state;
    const TeeMotion motion = {.position = vec2_of(tee->position),
                              .velocity = vec2_of(tee->velocity),
                              .aim = (float)tee->aim,
                              .weapon = tee->core.arms.in_hand,
                              .grounded = tee->grounded,
                              .hooking = hook == HOOK_ON_WALL || hook == HOOK_ON_TEE,
                              .air_jump_spent = tee->core.air_jump_spent};
    // A tee that has spawned or come into view must not blend from its last pose.
    actor->animator.started &= carries_on;
    actor->leapt = !carries_on;
    const bool apart =
        outlook->tee != NULL && !state_can_touch(outlook->model->now, outlook->self, tee->id);
    actor->animator.fade = apart ? UNTOUCHABLE_FADE : 0;
    wear_auras(actor, outlook, tee);
    actor->cues = tee_animator_update(&actor->animator, &motion, dt);
    actor->life = tee->core.life;
}

void cast_update(Cast *cast, const Outlook *outlook, float dt) {
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        Actor *actor = &cast->actors[id];
        const Player *player = &cast->model->now->players[id];
        const bool belongs = player->present && player->stage == outlook->stage_id;
        if (actor->present && (!belongs || actor->generation != player->generation)) {
            bus_detach(cast->bus, &actor->listener);
            actor->present = false;
        }
        if (!belongs) {
            continue;
        }
        if (!actor->present) {
            admit(cast, id, player);
        }
        const SeenTee *tee = model_tee(cast->model, id);
        const bool alive =
            tee != NULL && tee->core.state == TEE_ALIVE && cast_playing(cast, tee) != NULL;
        if (alive) {
            animate(actor, outlook, tee, actor->alive && actor->life == tee->core.life, dt);
        }
        actor->alive = alive;
        actor->emote_left = fmaxf(actor->emote_left - dt, 0);
    }
}

const Actor *cast_find(const Cast *cast, PlayerId id) {
    return id != NOBODY && cast->actors[id].present ? &cast->actors[id] : NULL;
}

const Actor *cast_playing(const Cast *cast, const SeenTee *tee) {
    const Actor *actor = cast_find(cast, tee->id);
    const bool same = actor != NULL && actor->generation == tee->player.generation &&
                      tee->player.stage == cast->model->now->players[tee->id].stage;
    return same ? actor : NULL;
}
