#include "view/sparks.h"

#include "figures/items.h"
#include "sim/arms.h"
#include "view/hud/pen.h"

#include <string.h>

#define BEAM_SECONDS 0.3F
#define WALL_PROBE 8.0F

static const Vec2 TO_FEET = {0, 15};

static void burst(Sparks *sparks, EffectKind kind, Burst what) {
    particles_burst(sparks->particles, sparks->cast->figures, kind, what);
}

static float wall_at(const Map *map, Vec2 point, float right, float down) {
    const Tile tile = map_tile(map, floor_to_int((point.x + right) / TILE_SIZE),
                               floor_to_int((point.y + down) / TILE_SIZE));
    return tile_is_wall(tile) ? 1 : 0;
}

static void splash(Sparks *sparks, Vec2 point, Colour colour) {
    const Map *map = sparks->cast->model->map;
    const Vec2 away = {wall_at(map, point, -WALL_PROBE, 0) - wall_at(map, point, WALL_PROBE, 0),
                       wall_at(map, point, 0, -WALL_PROBE) - wall_at(map, point, 0, WALL_PROBE)};
    burst(sparks, EFFECT_IMPACT, (Burst){.position = point, .direction = away, .colour = colour});
}

static void add_beam(Sparks *sparks, const Event *event) {
    const Vec2 end = vec2_of_fixed(event->at);
    sparks->beams[sparks->next_beam] = (Beam){event->weapon, vec2_of_fixed(event->from), end, 1};
    sparks->next_beam = (sparks->next_beam + 1) % MAX_BEAMS;
    splash(sparks, end, weapon_colour(event->weapon));
}

static void show_pickup(Sparks *sparks, const Outlook *outlook, const Spot *spot) {
    const Colour colour = spot->kind == PICKUP_HEALTH ? colour_rgb(0xFF5A6E)
                          : spot->kind == PICKUP_ARMOR
                              ? colour_rgb(0xFFC93C)
                              : weapon_colour(outlook_weapon_of(outlook, spot));
    burst(sparks, EFFECT_PICKUP,
          (Burst){.position = vec2_of_fixed(spot_position(spot)), .colour = colour});
}

static void show_death(Sparks *sparks, const Event *event) {
    const Actor *actor = cast_find(sparks->cast, event->tee);
    const Burst remains = {.position = vec2_of_fixed(event->at),
                           .colour = actor != NULL ? actor->skin.colours[PART_BODY] : COLOUR_WHITE};
    burst(sparks, EFFECT_DEATH, remains);
    particles_burst_aura(sparks->particles, sparks->cast->figures, AURA_DYING, remains);
}

// Events that carry no place happen wherever their tee is drawn.
static void show_at_tee(Sparks *sparks, const Outlook *outlook, const Event *event,
                        const SeenTee *tee) {
    const Vec2 position = vec2_of(tee->position);
    const Burst at_feet = {.position = vec2_add(position, TO_FEET)};
    if (event->kind == EVENT_JUMP || event->kind == EVENT_AIR_JUMP) {
        burst(sparks, event->kind == EVENT_JUMP ? EFFECT_LANDING : EFFECT_AIR_JUMP, at_feet);
    } else if (event->kind == EVENT_HIT && event->amount > 0) {
        const Vec2 onward = vec2_from_angle((float)radians_of(event->angle) + HALF_TURN);
        burst(sparks, EFFECT_DAMAGE,
              (Burst){.position = position,
                      .direction = onward,
                      .amount = (float)MIN(event->amount, 10)});
    } else if (event->kind == EVENT_HOOK_WALL && tee->core.hook.state == HOOK_ON_WALL) {
        splash(sparks, vec2_of_fixed(tee->core.hook.tip), colour_rgb(0xD9C7A8));
    } else if (event->kind == EVENT_FLAG_TAKEN || event->kind == EVENT_FLAG_RETURNED ||
               event->kind == EVENT_FLAG_CAPTURED) {
        burst(sparks, event->kind == EVENT_FLAG_CAPTURED ? EFFECT_SPAWN : EFFECT_PICKUP,
              (Burst){.position = position, .colour = outlook_flag_colour(outlook, event->amount)});
    } else if (event->kind == EVENT_LAP_START || event->kind == EVENT_TOGGLE) {
        burst(sparks, event->kind == EVENT_TOGGLE ? EFFECT_PICKUP : EFFECT_LINE,
              (Burst){.position = position});
    } else if (event->kind == EVENT_FINISH) {
        burst(sparks, EFFECT_FINISH, (Burst){.position = position});
    }
}

// The tee is still drawn where it set out. The other end shows once it has got there.
static void show_teleport(Sparks *sparks, PlayerId id) {
    const Actor *actor = cast_find(sparks->cast, id);
    if (actor != NULL && actor->alive) {
        burst(sparks, EFFECT_TELEPORT, (Burst){.position = actor->animator.motion.position});
        sparks->teleporting[id] = true;
    }
}

static void on_pace(void *context, const Notice *notice) {
    Sparks *sparks = context;
    const Actor *actor = cast_find(sparks->cast, notice->scope);
    if (actor != NULL && actor->alive) {
        burst(sparks, notice->pace == PACE_RECORD ? EFFECT_FINISH : EFFECT_LINE,
              (Burst){actor->animator.motion.position, .colour = pace_colour(notice->pace)});
    }
}

static void on_event(void *context, const Notice *notice) {
    Sparks *sparks = context;
    const Event *event = &notice->event;
    Outlook outlook;
    if (!outlook_take_for(sparks->cast->model, sparks->seat, event, &outlook)) {
        return;
    }
    const Burst here = {.position = vec2_of_fixed(event->at)};
    const SeenTee *tee = model_tee(outlook.model, event->tee);
    switch (event->kind) {
    case EVENT_IMPACT:
    case EVENT_HOOK_REFUSED:
        splash(sparks, here.position, weapon_colour(event->weapon));
        break;
    case EVENT_EXPLOSION:
        burst(sparks, EFFECT_EXPLOSION, here);
        break;
    case EVENT_STRIKE:
        burst(sparks, EFFECT_HAMMER_HIT, here);
        break;
    case EVENT_SPAWN:
        burst(sparks, EFFECT_SPAWN, here);
        break;
    case EVENT_TELEPORT:
        show_teleport(sparks, event->tee);
        break;
    case EVENT_BEAM:
        add_beam(sparks, event);
        break;
    case EVENT_PICKUP:
        show_pickup(sparks, &outlook, &outlook.model->map->pickups.items[event->amount]);
        break;
    case EVENT_DEATH:
        show_death(sparks, event);
        break;
    default:
        if (tee != NULL) {
            show_at_tee(sparks, &outlook, event, tee);
        }
    }
}

void sparks_init(Sparks *sparks, const Cast *cast, int32_t seat, const Listener *parent) {
    *sparks = (Sparks){.cast = cast,
                       .seat = seat,
                       .listener = {parent, sparks},
                       .particles = particles_create((uint32_t)seat)};
    for (int32_t kind = 0; kind < EVENT_KIND_COUNT; kind++) {
        bus_subscribe(cast->bus, &sparks->listener, SCOPE_ANY, kind, on_event);
    }
    bus_subscribe(cast->bus, &sparks->listener, SCOPE_ANY, NOTICE_PACE, on_pace);
}

void sparks_release(Sparks *sparks) {
    particles_destroy(sparks->particles);
}

void sparks_clear(Sparks *sparks) {
    particles_clear(sparks->particles);
    memset(sparks->beams, 0, sizeof sparks->beams);
}

static void trail(Sparks *sparks, EffectKind kind, Vec2 position, Vec2 velocity, float dt) {
    particles_stream(sparks->particles, sparks->cast->figures, kind,
                     vec2_add_scaled(position, velocity, -dt), position, dt);
}

static void raise_dust(Sparks *sparks, const Actor *actor, float dt) {
    const TeeMotion *motion = &actor->animator.motion;
    const Vec2 feet = vec2_add(motion->position, TO_FEET);
    if (actor->leapt && sparks->teleporting[actor->id]) {
        sparks->teleporting[actor->id] = false;
        burst(sparks, EFFECT_TELEPORT, (Burst){.position = motion->position});
    }
    if (actor->cues.landed) {
        burst(sparks, EFFECT_LANDING, (Burst){.position = feet});
    }
    if (actor->cues.skidding) {
        trail(sparks, EFFECT_SKID, feet, motion->velocity, dt);
    }
    if (motion->weapon == WEAPON_NINJA) {
        trail(sparks, EFFECT_NINJA_TRAIL, motion->position, motion->velocity, dt);
    }
}

void sparks_update(Sparks *sparks, const Outlook *outlook, float dt) {
    particles_update(sparks->particles, dt);
    for (int32_t i = 0; i < MAX_BEAMS; i++) {
        sparks->beams[i].left = fmaxf(sparks->beams[i].left - dt / BEAM_SECONDS, 0);
    }
    const Model *model = outlook->model;
    for (int32_t i = 0; i < model->shots.count; i++) {
        const SeenShot *shot = &model->shots.items[i];
        if (shot->stage == outlook->stage_id) {
            trail(sparks,
                  weapon_explodes(shot->weapon) ? EFFECT_GRENADE_TRAIL : EFFECT_BULLET_TRAIL,
                  vec2_of(shot->position), vec2_of(shot->velocity), dt);
        }
    }
    for (int32_t i = 0; i < model->tees.count; i++) {
        const Actor *actor = cast_playing(sparks->cast, &model->tees.items[i]);
        if (actor != NULL && actor->alive) {
            raise_dust(sparks, actor, dt);
        }
    }
}

void sparks_draw(const Sparks *sparks, Figures *figures, const Camera *camera) {
    for (const Beam *beam = sparks->beams; beam < sparks->beams + MAX_BEAMS; beam++) {
        beam_draw(figures, camera, beam->weapon, beam->from, beam->to, 1 - beam->left);
    }
    particles_draw(sparks->particles, figures, camera);
}
