#include "view/arena.h"

#include "base/text.h"
#include "figures/items.h"
#include "graphics/shapes.h"
#include "scenery/doors.h"
#include "sim/pickup.h"
#include "sim/sight.h"
#include "view/tags.h"

typedef void TeePass(const Arena *arena, const SeenTee *tee, const Actor *actor);

static bool is_solid(const SeenTee *tee) {
    return tee->core.state == TEE_ALIVE && tee->player.stance != STANCE_GHOST;
}

static void draw_hook(const Arena *arena, const SeenTee *tee, const Actor *actor) {
    if (is_solid(tee) && tee->core.hook.state != HOOK_IDLE) {
        hook_draw_faded(arena->art->figures, arena->camera, actor->animator.motion.position,
                        vec2_of(tee->hook_tip), 1 - actor->animator.fade);
    }
}

static void draw_weapon(const Arena *arena, const SeenTee *tee, const Actor *actor) {
    if (is_solid(tee)) {
        tee_draw_weapon(arena->art->figures, arena->camera, &actor->skin, &actor->animator);
    }
}

static void draw_body(const Arena *arena, const SeenTee *tee, const Actor *actor) {
    Figures *figures = arena->art->figures;
    if (tee->core.state == TEE_DEBRIS) {
        const TeeDebris debris = {vec2_of(tee->position), vec2_of(tee->velocity),
                                  (float)tee->dead_for,
                                  (uint32_t)(tee->id * SERIAL_CYCLE + tee->core.life)};
        tee_draw_debris(figures, arena->camera, &actor->skin, &debris);
    } else if (is_solid(tee)) {
        TeeAnimator animator = actor->animator;
        if (!arena->access.flashes && animator.brief == AURA_DAMAGE) {
            animator.brief = AURA_NONE;
        }
        tee_draw(figures, arena->camera, &actor->skin, &animator);
    } else {
        tee_draw_ghost(figures, arena->camera, &actor->skin, &actor->animator);
    }
}

// A bar under a frozen tee shrinks as it thaws. Deep freeze does not thaw.
static void draw_thaw(const Arena *arena, const SeenTee *tee, const Actor *actor) {
    const Tee *core = &tee->core;
    if (!is_solid(tee) || core->frozen == 0) {
        return;
    }
    const float scale = camera_scaling_factor(arena->camera);
    const Vec2 at = camera_world_to_pixel(arena->camera,
                                          vec2_add(actor->animator.motion.position, (Vec2){0, 30}));
    Rect bar = {at.x - 28 * scale, at.y - 4 * scale, 56 * scale, 8 * scale};
    shape_rounded_rect(arena->art->canvas, rect_grow(bar, 2 * scale), 6 * scale, COLOUR_INK);
    const int32_t full = MAX(arena->outlook->model->rules->freeze_time, core->frozen);
    bar.width *= core->deep_frozen ? 1 : (float)core->frozen / (float)full;
    const Colour colour = colour_rgb(core->deep_frozen ? 0x8F86FF : 0xA8E6FF);
    shape_rounded_rect(arena->art->canvas, bar, 4 * scale, colour);
    if (tee->id == arena->outlook->self) {
        char left[16] = "";
        text_append(left, sizeof left, "%.1f", ceil(core->frozen * STEP_SECONDS * 10) / 10);
        const float size = fmaxf(18 * camera_window_scaling(arena->camera), 10);
        font_draw(arena->art->font, core->deep_frozen ? "Deep freeze" : left,
                  (Vec2){at.x, at.y + 6 * scale + 0.7F * size},
                  (TextStyle){size, colour, ALIGN_CENTRE, .outline = true});
    }
}

// The model lists local tees first, and they belong on top.
static void for_each_tee(const Arena *arena, TeePass *draw) {
    const Model *model = arena->outlook->model;
    for (int32_t i = model->tees.count - 1; i >= 0; i--) {
        const Actor *actor = cast_playing(arena->cast, &model->tees.items[i]);
        if (actor != NULL) {
            draw(arena, &model->tees.items[i], actor);
        }
    }
}

static void draw_flags(const Arena *arena) {
    const Model *model = arena->outlook->model;
    for (int32_t i = 0; i < model->flags.count; i++) {
        const SeenFlag *flag = &model->flags.items[i];
        const SeenTee *carrier =
            flag->state == FLAG_CARRIED ? model_tee(model, flag->carrier) : NULL;
        if (flag->stage == arena->outlook->stage_id) {
            flag_draw(arena->art->figures, arena->camera, vec2_of(flag->position),
                      carrier != NULL ? vec2_of(carrier->velocity) : (Vec2){0, 0},
                      outlook_flag_colour(arena->outlook, flag->index), arena->time);
        }
    }
}

// Outside a race they stop nobody, so they look open.
static void draw_doors(const Arena *arena) {
    const Outlook *outlook = arena->outlook;
    bool is_on[MARK_NUMBERS] = {false};
    for (int32_t i = 0; outlook->mode->race && i < MARK_NUMBERS; i++) {
        is_on[i] = switch_is_on(outlook->model->now, outlook->stage_id, i);
    }
    doors_draw(arena->art->canvas, arena->art->font, outlook->model->map, arena->camera, is_on);
}

static void draw_pickups(const Arena *arena) {
    const Outlook *outlook = arena->outlook;
    const Model *model = outlook->model;
    for (int32_t i = 0; i < model->map->pickups.count; i++) {
        const Spot *spot = &model->map->pickups.items[i];
        if (pickup_is_there(model->now, model->rules, outlook->stage_id, i)) {
            pickup_draw(arena->art->figures, arena->camera, spot->kind,
                        outlook_weapon_of(outlook, spot), vec2_of_fixed(spot_position(spot)),
                        arena->time);
        }
    }
}

static void draw_shots(const Arena *arena) {
    const Model *model = arena->outlook->model;
    for (int32_t i = 0; i < model->shots.count; i++) {
        const SeenShot *shot = &model->shots.items[i];
        if (shot->stage == arena->outlook->stage_id) {
            projectile_draw(arena->art->figures, arena->camera, shot->weapon,
                            vec2_of(shot->position), vec2_of(shot->velocity), arena->time);
        }
    }
}

// The server tells a paused fighter nothing beyond their tee's sight, so that must not look empty.
static void shade_the_unseen(const Arena *arena, const SeenTee *tee) {
    const Box box = sight_box(tee->core.position, tee->core.fov);
    const Rect all = arena->camera->viewport;
    const Vec2 low = camera_world_to_pixel(arena->camera, vec2_of_fixed(box.low));
    const Vec2 high = camera_world_to_pixel(arena->camera, vec2_of_fixed(box.high));
    const Rect sides[] = {{all.x, all.y, all.width, low.y - all.y},
                          {all.x, high.y, all.width, all.y + all.height - high.y},
                          {all.x, low.y, low.x - all.x, high.y - low.y},
                          {high.x, low.y, all.x + all.width - high.x, high.y - low.y}};
    for (int32_t i = 0; i < COUNT_OF(sides); i++) {
        shape_rect(arena->art->canvas, sides[i], colour_fade(COLOUR_INK, 0.65F));
    }
}

void arena_draw(const Arena *arena) {
    const Outlook *outlook = arena->outlook;
    scenery_draw_background(arena->scenery);
    if (arena->access.grid) {
        scenery_draw_grid(arena->scenery, SCENERY_GRID_BASE_ALPHA);
    }
    scenery_draw_terrain(arena->scenery);
    scenery_draw_signs(arena->scenery, arena->art->font);
    draw_doors(arena);
    haunt_draw(arena->haunt, arena->art, arena->camera);
    for_each_tee(arena, draw_hook);
    draw_flags(arena); // a carried one stands behind its carrier
    for_each_tee(arena, draw_weapon);
    for_each_tee(arena, draw_body);
    draw_pickups(arena);
    draw_shots(arena);
    sparks_draw(arena->sparks, arena->art->figures, arena->camera);
    scenery_draw_foreground(arena->scenery);
    for_each_tee(arena, draw_thaw);
    tags_draw(arena->art, arena->camera, outlook, arena->cast, arena->access.clear_names);
    if (outlook_is_watching(outlook) && !outlook->seat->free_sight && outlook->tee != NULL) {
        shade_the_unseen(arena, outlook->tee);
    }
}
