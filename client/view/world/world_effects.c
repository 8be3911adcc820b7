#include "client/view/world/world_effects.h"

#include "client/view/entities/item_renderer.h"
#include "client/view/world/split_colour.h"
#include "shared/sim/inventory.h"
#include "shared/sim/machine_motion.h"
#include "shared/sim/race.h"

#include <string.h>

#define WALL_PROBE 8.0F

static const Vec2 TO_FEET = {0, 15};

// The skin of the player who causes an effect may have its own. NULL for NOBODY.
static const TeeSkin *skin_of(const WorldEffects *effects, PlayerId id) {
    const TeeView *tee_view = tee_views_find(effects->tee_views, id);
    return tee_view != NULL ? &tee_view->skin : NULL;
}

static const Effect *effect_for(const WorldEffects *effects, PlayerId id, EffectKind kind) {
    return effect_of_kind(effects->tee_views->entity_art, skin_of(effects, id), kind);
}

static void burst(WorldEffects *effects, PlayerId id, EffectKind kind, ParticleBurst what) {
    particle_system_burst(effects->particles, effect_for(effects, id, kind), what);
}

static float wall_at(const Map *map, Vec2 point, float right, float down) {
    const Tile tile = map_tile(map, floor_to_int((point.x + right) / TILE_SIZE),
                               floor_to_int((point.y + down) / TILE_SIZE));
    return tile_is_wall(tile) ? 1 : 0;
}

static void add_impact(WorldEffects *effects, PlayerId id, Vec2 point, Colour colour) {
    const Map *map = effects->tee_views->model->map;
    const Vec2 away = {wall_at(map, point, -WALL_PROBE, 0) - wall_at(map, point, WALL_PROBE, 0),
                       wall_at(map, point, 0, -WALL_PROBE) - wall_at(map, point, 0, WALL_PROBE)};
    burst(effects, id, EFFECT_IMPACT,
          (ParticleBurst){.position = point, .direction = away, .colour = colour});
}

static void add_beam(WorldEffects *effects, const Event *event) {
    const Vec2 end = vec2_of_fixed(event->at);
    effects->beams[effects->next_beam] = (Beam){event->weapon, vec2_of_fixed(event->from), end, 1};
    effects->next_beam = (effects->next_beam + 1) % MAX_BEAMS;
    add_impact(effects, event->tee, end, weapon_colour(event->weapon));
}

static void show_pickup(WorldEffects *effects, const SeatContext *seat_context,
                        const Event *event) {
    const Map *map = seat_context->model->map;
    const Spot spot = event_pickup(event, map);
    const Vec position =
        seat_context->mode->race && event->kind == EVENT_PICKUP
            ? race_pickup_position(map, event->amount,
                                   event->step - (uint32_t)seat_context->model->now->pause.steps)
            : spot_position(&spot);
    const Colour colour = spot.kind == PICKUP_HEALTH ? colour_rgb(0xFF5A6E)
                          : spot.kind == PICKUP_ARMOR
                              ? colour_rgb(0xFFC93C)
                              : weapon_colour(seat_context_pickup_weapon(seat_context, &spot));
    burst(effects, event->tee, EFFECT_PICKUP,
          (ParticleBurst){.position = vec2_of_fixed(position), .colour = colour});
}

static void show_death(WorldEffects *effects, const Event *event) {
    const EntityArt *art = effects->tee_views->entity_art;
    const TeeSkin *skin = skin_of(effects, event->tee);
    const ParticleBurst particles = {.position = vec2_of_fixed(event->at),
                                     .colour = skin != NULL ? skin_main_colour(art, skin, PART_BODY)
                                                            : COLOUR_WHITE};
    burst(effects, event->tee, EFFECT_DEATH, particles);
    particle_system_burst(effects->particles, effect_of_aura(art, skin, AURA_DYING), particles);
}

// Events without a position show where their tee is drawn.
static void show_at_tee(WorldEffects *effects, const SeatContext *seat_context, const Event *event,
                        const VisibleTee *tee) {
    const Vec2 position = vec2_of(tee->position);
    const ParticleBurst at_feet = {.position = vec2_add(position, TO_FEET)};
    if (event->kind == EVENT_JUMP || event->kind == EVENT_AIR_JUMP) {
        burst(effects, event->tee, event->kind == EVENT_JUMP ? EFFECT_LANDING : EFFECT_AIR_JUMP,
              at_feet);
    } else if (event->kind == EVENT_HIT && event->amount > 0) {
        const Vec2 onward = vec2_from_angle((float)angle_to_radians(event->angle) + HALF_TURN);
        burst(effects, event->tee, EFFECT_DAMAGE,
              (ParticleBurst){.position = position,
                              .direction = onward,
                              .amount = (float)MIN(event->amount, 10)});
    } else if (event->kind == EVENT_HOOK_WALL && tee->core.hook.state == HOOK_ON_WALL) {
        add_impact(effects, event->tee, vec2_of_fixed(tee->core.hook.tip), colour_rgb(0xD9C7A8));
    } else if (event->kind == EVENT_FLAG_TAKEN || event->kind == EVENT_FLAG_RETURNED ||
               event->kind == EVENT_FLAG_CAPTURED) {
        burst(effects, event->tee,
              event->kind == EVENT_FLAG_CAPTURED ? EFFECT_SPAWN : EFFECT_PICKUP,
              (ParticleBurst){.position = position,
                              .colour = seat_context_flag_colour(
                                  seat_context, effects->tee_views->entity_art, event->amount)});
    } else if (event->kind == EVENT_LAP_START || event->kind == EVENT_TOGGLE) {
        burst(effects, event->tee, event->kind == EVENT_TOGGLE ? EFFECT_PICKUP : EFFECT_LINE,
              (ParticleBurst){.position = position});
    } else if (event->kind == EVENT_DISARMED) {
        burst(effects, event->tee, EFFECT_HAMMER_HIT, (ParticleBurst){.position = position});
        burst(effects, event->tee, EFFECT_PICKUP,
              (ParticleBurst){.position = position,
                              .colour = weapon_colour(race_weapon(event->weapon))});
    } else if (event->kind == EVENT_FINISH) {
        burst(effects, event->tee, EFFECT_FINISH, (ParticleBurst){.position = position});
    }
}

// The tee is still drawn at the entrance. The exit's effect shows once it is drawn there.
static void show_teleport(WorldEffects *effects, PlayerId id) {
    const TeeView *tee_view = tee_views_find(effects->tee_views, id);
    if (tee_view != NULL && tee_view->alive) {
        burst(effects, id, EFFECT_TELEPORT,
              (ParticleBurst){.position = tee_view->animator.motion.position});
        mark_uses_add(&effects->mark_uses, tee_view->animator.motion.position);
        effects->teleporting[id] = true;
    }
}

static void on_split(void *context, const ModelEvent *model_event) {
    WorldEffects *effects = context;
    const TeeView *tee_view = tee_views_find(effects->tee_views, model_event->scope);
    if (tee_view != NULL && tee_view->alive) {
        burst(effects, tee_view->id,
              model_event->comparison == SPLIT_RECORD ? EFFECT_FINISH : EFFECT_LINE,
              (ParticleBurst){tee_view->animator.motion.position,
                              .colour = split_comparison_colour(model_event->comparison)});
    }
}

static void on_event(void *context, const ModelEvent *model_event) {
    WorldEffects *effects = context;
    const Event *event = &model_event->event;
    SeatContext seat_context;
    if (!seat_context_get_for_event(effects->tee_views->model, effects->seat, event,
                                    &seat_context)) {
        return;
    }
    const ParticleBurst here = {.position = vec2_of_fixed(event->at)};
    const VisibleTee *tee = model_tee(seat_context.model, event->tee);
    switch (event->kind) {
    case EVENT_IMPACT:
    case EVENT_HOOK_REFUSED:
        add_impact(effects, event->tee, here.position, weapon_colour(event->weapon));
        break;
    case EVENT_EXPLOSION:
        burst(effects, event->tee, EFFECT_EXPLOSION, here);
        break;
    case EVENT_MACHINE_BLAST: // its tee did not cause it
        burst(effects, NOBODY, EFFECT_EXPLOSION, here);
        break;
    case EVENT_STRIKE:
        burst(effects, event->tee, EFFECT_HAMMER_HIT, here);
        break;
    case EVENT_SPAWN:
        burst(effects, event->tee, EFFECT_SPAWN, here);
        break;
    case EVENT_TELEPORT:
        show_teleport(effects, event->tee);
        break;
    case EVENT_SPRING:
        mark_uses_add(&effects->mark_uses, here.position);
        burst(effects, event->tee, EFFECT_AIR_JUMP, here);
        break;
    case EVENT_BEAM:
        add_beam(effects, event);
        break;
    case EVENT_PICKUP:
    case EVENT_SPAWNED_PICKUP:
        show_pickup(effects, &seat_context, event);
        break;
    case EVENT_DEATH:
        show_death(effects, event);
        break;
    default:
        if (tee != NULL) {
            show_at_tee(effects, &seat_context, event, tee);
        }
    }
}

void world_effects_init(WorldEffects *effects, const TeeViews *tee_views, int32_t seat,
                        const Listener *parent) {
    *effects = (WorldEffects){.tee_views = tee_views,
                              .seat = seat,
                              .listener = {parent, effects},
                              .particles = particle_system_create((uint32_t)seat)};
    for (int32_t kind = 0; kind < EVENT_KIND_COUNT; kind++) {
        event_bus_subscribe(tee_views->bus, &effects->listener, SCOPE_ANY, kind, on_event);
    }
    event_bus_subscribe(tee_views->bus, &effects->listener, SCOPE_ANY, MODEL_EVENT_SPLIT, on_split);
}

void world_effects_release(WorldEffects *effects) {
    particle_system_destroy(effects->particles);
}

void world_effects_clear(WorldEffects *effects) {
    particle_system_clear(effects->particles);
    memset(effects->beams, 0, sizeof effects->beams);
}

static void trail(WorldEffects *effects, PlayerId id, EffectKind kind, Vec2 position, Vec2 velocity,
                  float dt) {
    particle_system_stream(effects->particles, effect_for(effects, id, kind),
                           vec2_add_scaled(position, velocity, -dt), position, dt);
}

static void add_tee_effects(WorldEffects *effects, const TeeView *tee_view, float dt) {
    const TeeMotion *motion = &tee_view->animator.motion;
    const Vec2 feet = vec2_add(motion->position, TO_FEET);
    if (tee_view->teleported && effects->teleporting[tee_view->id]) {
        effects->teleporting[tee_view->id] = false;
        mark_uses_add(&effects->mark_uses, motion->position);
        burst(effects, tee_view->id, EFFECT_TELEPORT,
              (ParticleBurst){.position = motion->position});
    }
    if (tee_view->gait.landed) {
        burst(effects, tee_view->id, EFFECT_LANDING, (ParticleBurst){.position = feet});
    }
    if (tee_view->gait.skidding) {
        trail(effects, tee_view->id, EFFECT_SKID, feet, motion->velocity, dt);
    }
    if (motion->weapon == WEAPON_NINJA) {
        trail(effects, tee_view->id, EFFECT_NINJA_TRAIL, motion->position, motion->velocity, dt);
    }
}

void world_effects_update(WorldEffects *effects, const SeatContext *seat_context, float dt) {
    particle_system_update(effects->particles, dt);
    mark_uses_update(&effects->mark_uses, dt);
    for (int32_t i = 0; i < MAX_BEAMS; i++) {
        effects->beams[i].left = fmaxf(effects->beams[i].left - dt / BEAM_SECONDS, 0);
    }
    const Model *model = seat_context->model;
    for (int32_t i = 0; i < model->shots.count; i++) {
        const VisibleShot *shot = &model->shots.items[i];
        if (shot->stage == seat_context->stage_id) {
            trail(effects, shot->owner,
                  weapon_explodes(shot->weapon) ? EFFECT_GRENADE_TRAIL : EFFECT_BULLET_TRAIL,
                  vec2_of(shot->position), vec2_of(shot->velocity), dt);
        }
    }
    for (int32_t i = 0; i < model->tees.count; i++) {
        const TeeView *tee_view = tee_views_find_tee(effects->tee_views, &model->tees.items[i]);
        if (tee_view != NULL && tee_view->alive) {
            add_tee_effects(effects, tee_view, dt);
        }
    }
}

void world_effects_draw(const WorldEffects *effects, const EntityArt *entity_art,
                        const Camera *camera) {
    for (const Beam *beam = effects->beams; beam < effects->beams + MAX_BEAMS; beam++) {
        beam_draw(entity_art, camera, beam->weapon, beam->from, beam->to, 1 - beam->left);
    }
    particle_system_draw(effects->particles, entity_art, camera);
}
