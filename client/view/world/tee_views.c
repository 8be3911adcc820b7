#include "client/view/world/tee_views.h"

#include "client/view/entities/emote.h"
#include "client/view/world/effect_zones.h"
#include "shared/base/text.h"
#include "shared/net/protocol/shipped_skins.h"
#include "shared/sim/abilities.h"

#define HAPPY_SECONDS 1.2F
#define UNTOUCHABLE_FADE 0.55F
#define OTHER_STAGE_FADE 0.68F
#define JETPACK_SHOT_SECONDS 0.17F // a little over the time between two

_Static_assert((int)SKIN_CHOICE_PARTS == (int)PART_COUNT, "a look names each part of a skin");

// It is always opaque, or a player could make themselves hard to see.
static Colour chosen_colour(uint32_t rgba) {
    return rgba != 0 ? colour_rgb(rgba >> 8) : (Colour){0};
}

TeeLook tee_look_from_profile(const Profile *profile) {
    TeeLook look = {0};
    text_copy(look.skin, sizeof look.skin, profile_skin(profile));
    for (SkinPart part = 0; part < PART_COUNT; part++) {
        text_copy(look.parts[part], sizeof look.parts[part], profile->skin_choice.parts[part]);
        look.colours[part] = chosen_colour(profile->skin_choice.colours[part]);
    }
    look.fallback_body = chosen_colour(profile->skin_choice.fallback_body);
    look.fallback_feet = chosen_colour(profile->skin_choice.fallback_feet);
    return look;
}

static uint32_t rgba_of(Colour colour) {
    return (uint32_t)colour.red << 24 | (uint32_t)colour.green << 16 | (uint32_t)colour.blue << 8 |
           0xFFU;
}

void profile_set_fallback_colours(Profile *profile, const EntityArt *entity_art) {
    SkinChoice *choice = &profile->skin_choice;
    const TeeLook look = tee_look_from_profile(profile);
    const TeeSkin skin = skin_resolve(entity_art, &look, TEAM_NONE);
    const bool is_shipped = skin.base < skin_shipped_count(entity_art);
    choice->fallback_body =
        is_shipped ? 0 : rgba_of(skin_main_colour(entity_art, &skin, PART_BODY));
    choice->fallback_feet =
        is_shipped ? 0 : rgba_of(skin_main_colour(entity_art, &skin, PART_FEET));
}

static void resolve_skin(TeeView *tee_view) {
    const TeeViews *tee_views = tee_view->tee_views;
    const TeeLook look = tee_look_from_profile(&tee_views->model->profiles[tee_view->id]);
    tee_view->skin_revision = skin_revision(tee_views->entity_art);
    tee_view->skin = skin_resolve(tee_views->entity_art, &look,
                                  tee_views->model->now->players[tee_view->id].team);
}

static void on_profile(void *context, const ModelEvent *model_event) {
    (void)model_event;
    resolve_skin(context);
}

static void on_tee_event(void *context, const ModelEvent *model_event) {
    TeeAnimator *animator = &((TeeView *)context)->animator;
    const EventKind kind = model_event->event.kind;
    if (kind == EVENT_JUMP || kind == EVENT_AIR_JUMP) {
        tee_animator_trigger(animator, kind == EVENT_JUMP ? TRIGGER_JUMPED : TRIGGER_AIR_JUMPED);
    } else if (kind == EVENT_FIRE) {
        // The weapon may have been selected and fired within one frame.
        animator->motion.weapon = model_event->event.weapon;
        tee_animator_trigger(animator, TRIGGER_FIRED);
    } else if (kind == EVENT_SPAWN) {
        tee_animator_trigger(animator, TRIGGER_SPAWNED);
        ((TeeView *)context)->spawn_marker_age = 0;
    } else if (kind == EVENT_HIT && model_event->event.amount > 0) {
        tee_animator_trigger(animator, TRIGGER_HURT);
    } else if (kind == EVENT_AURA && model_event->event.amount < AURA_COUNT) {
        tee_animator_play_aura(animator, (Aura)model_event->event.amount);
    } else if (kind == EVENT_FLAG_CAPTURED || kind == EVENT_FINISH) {
        tee_animator_show_face(animator, FACE_HAPPY, HAPPY_SECONDS);
    }
}

static void on_emote(void *context, const ModelEvent *model_event) {
    TeeView *tee_view = context;
    tee_view->emote = model_event->event.amount % EMOTE_COUNT;
    tee_view->emote_left = EMOTE_SECONDS;
    tee_animator_show_face(&tee_view->animator, emote_face(tee_view->emote), EMOTE_SECONDS);
}

static void on_kill(void *context, const ModelEvent *model_event) {
    TeeViews *tee_views = context;
    const PlayerId killer = model_event->event.other;
    if (killer != model_event->event.tee && tee_views_find(tee_views, killer) != NULL) {
        tee_animator_show_face(&tee_views->items[killer].animator, FACE_HAPPY, HAPPY_SECONDS);
    }
}

void tee_views_init(TeeViews *tee_views, const Model *model, EventBus *bus, const Listener *parent,
                    const EntityArt *entity_art) {
    *tee_views = (TeeViews){
        .model = model, .bus = bus, .entity_art = entity_art, .listener = {parent, tee_views}};
    event_bus_subscribe(bus, &tee_views->listener, SCOPE_ANY, EVENT_KILL, on_kill);
}

static void add_tee_view(TeeViews *tee_views, PlayerId id, const Player *player) {
    static const EventKind ANIMATED_EVENTS[] = {EVENT_JUMP,  EVENT_AIR_JUMP, EVENT_FIRE,
                                                EVENT_SPAWN, EVENT_HIT,      EVENT_FLAG_CAPTURED,
                                                EVENT_AURA,  EVENT_FINISH};
    TeeView *tee_view = &tee_views->items[id];
    *tee_view = (TeeView){.present = true,
                          .id = id,
                          .generation = player->generation,
                          .tee_views = tee_views,
                          .listener = {&tee_views->listener, tee_view}};
    tee_animator_init(&tee_view->animator, (uint32_t)id);
    resolve_skin(tee_view);
    event_bus_subscribe_once_per_frame(tee_views->bus, &tee_view->listener, id, MODEL_EVENT_PROFILE,
                                       on_profile);
    event_bus_subscribe_once_per_frame(tee_views->bus, &tee_view->listener, id, EVENT_EMOTE,
                                       on_emote);
    for (int32_t i = 0; i < COUNT_OF(ANIMATED_EVENTS); i++) {
        event_bus_subscribe(tee_views->bus, &tee_view->listener, id, (int32_t)ANIMATED_EVENTS[i],
                            on_tee_event);
    }
}

static void apply_auras(TeeView *tee_view, const SeatContext *seat_context, const VisibleTee *tee) {
    Auras auras = state_auras(&tee->player, &tee->core);
    const Aura brief =
        effect_zones_apply(&seat_context->model->map->design, vec2_of(tee->position), &auras);
    // A player must be able to see their own tee.
    if (auras.state == AURA_INVISIBLE && tee->id == seat_context->self) {
        auras.state = AURA_TRANSPARENT;
    }
    tee_animator_set_auras(&tee_view->animator, auras);
    if (brief != tee_view->zone_brief_aura) {
        tee_animator_play_aura(&tee_view->animator, brief);
    }
    tee_view->zone_brief_aura = brief;
}

// A remote tee's buttons are not sent, so its shots stand for the held one.
static bool jetpack_fires(const TeeView *tee_view, const Tee *tee) {
    return tee_holds_jetpack(tee) && tee->frozen == 0 &&
           (tee->input.fire.held ||
            tee_view->animator.since_trigger[TRIGGER_FIRED] < JETPACK_SHOT_SECONDS);
}

static void animate(TeeView *tee_view, const SeatContext *seat_context, const VisibleTee *tee,
                    bool continuous, float dt) {
    const HookState hook = tee->core.hook.state;
    const TeeMotion motion = {.position = vec2_of(tee->position),
                              .velocity = vec2_of(tee->velocity),
                              .aim = (float)tee->aim,
                              .weapon = tee->core.arms.in_hand,
                              .grounded = tee->grounded,
                              .hooking = hook == HOOK_ON_WALL || hook == HOOK_ON_TEE,
                              .air_jump_spent = !tee_has_air_jump(&tee->core),
                              .live_frozen = tee_has_ability(&tee->core, ABILITY_LIVE_FREEZE),
                              .jetpack_fires = jetpack_fires(tee_view, &tee->core)};
    // A tee that has spawned or come into view must not blend from its last pose.
    tee_view->animator.started &= continuous;
    tee_view->teleported = !continuous;
    const bool untouchable =
        seat_context->tee != NULL &&
        !state_can_interact(seat_context->model->now, seat_context->self, tee->id);
    tee_view->animator.fade = tee_view->is_on_other_stage ? OTHER_STAGE_FADE
                              : untouchable               ? UNTOUCHABLE_FADE
                                                          : 0;
    apply_auras(tee_view, seat_context, tee);
    tee_view->gait = tee_animator_update(&tee_view->animator, &motion, dt);
    tee_view->life = tee->core.life;
    const bool waits = seat_context->stage->phase == PHASE_COUNTDOWN;
    tee_view->spawn_marker_age = tee_view->alive && !waits ? tee_view->spawn_marker_age + dt : 0;
}

void tee_views_update(TeeViews *tee_views, const SeatContext *seat_context, float dt) {
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        TeeView *tee_view = &tee_views->items[id];
        const Player *player = &tee_views->model->now->players[id];
        const bool is_on_other_stage = seat_context_sees_on_other_stage(seat_context, id);
        const bool belongs =
            is_on_other_stage || (player->present && player->stage == seat_context->stage_id);
        if (tee_view->present && (!belongs || tee_view->generation != player->generation)) {
            event_bus_detach(tee_views->bus, &tee_view->listener);
            tee_view->present = false;
        }
        if (!belongs) {
            continue;
        }
        if (!tee_view->present) {
            add_tee_view(tee_views, id, player);
        } else if (tee_view->skin_revision != skin_revision(tee_views->entity_art)) {
            resolve_skin(tee_view);
        }
        tee_view->is_on_other_stage = is_on_other_stage;
        const VisibleTee *tee = model_tee(tee_views->model, id);
        const bool alive = tee != NULL && tee->core.state == TEE_ALIVE &&
                           tee_views_find_drawn_tee(tee_views, tee) != NULL;
        if (alive) {
            animate(tee_view, seat_context, tee,
                    tee_view->alive && tee_view->life == tee->core.life, dt);
        }
        tee_view->alive = alive;
        tee_view->emote_left = fmaxf(tee_view->emote_left - dt, 0);
    }
}

const TeeView *tee_views_find_drawn(const TeeViews *tee_views, PlayerId id) {
    return id != NOBODY && tee_views->items[id].present ? &tee_views->items[id] : NULL;
}

const TeeView *tee_views_find_drawn_tee(const TeeViews *tee_views, const VisibleTee *tee) {
    const TeeView *tee_view = tee_views_find_drawn(tee_views, tee->id);
    const bool same = tee_view != NULL && tee_view->generation == tee->player.generation &&
                      tee->player.stage == tee_views->model->now->players[tee->id].stage;
    return same ? tee_view : NULL;
}

static const TeeView *if_on_own_stage(const TeeView *tee_view) {
    return tee_view != NULL && !tee_view->is_on_other_stage ? tee_view : NULL;
}

const TeeView *tee_views_find(const TeeViews *tee_views, PlayerId id) {
    return if_on_own_stage(tee_views_find_drawn(tee_views, id));
}

const TeeView *tee_views_find_tee(const TeeViews *tee_views, const VisibleTee *tee) {
    return if_on_own_stage(tee_views_find_drawn_tee(tee_views, tee));
}
