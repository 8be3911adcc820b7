#include "client/view/world/world_renderer.h"

#include "client/platform/graphics/shapes.h"
#include "client/view/entities/flag_renderer.h"
#include "client/view/entities/item_renderer.h"
#include "client/view/world/machine_renderer.h"
#include "client/view/world/name_plates.h"
#include "client/view/world/spawn_marker.h"
#include "shared/base/text.h"
#include "shared/sim/pickup.h"
#include "shared/sim/view_range.h"

typedef void TeePass(const WorldRenderer *renderer, const VisibleTee *tee, const TeeView *tee_view);

static void draw_hook(const WorldRenderer *renderer, const VisibleTee *tee,
                      const TeeView *tee_view) {
    if (tee_is_solid(&tee->player, &tee->core) && tee->core.hook.state != HOOK_IDLE) {
        hook_draw_tinted(
            renderer->art->entity_art, renderer->camera, tee_view->animator.motion.position,
            vec2_of(tee->hook_tip),
            colour_fade(colour_mix(team_colour(renderer->art->entity_art, tee_view->skin.team),
                                   COLOUR_WHITE, 0.65F),
                        1 - tee_view->animator.fade));
    }
}

static void draw_body(const WorldRenderer *renderer, const VisibleTee *tee,
                      const TeeView *tee_view) {
    const EntityArt *entity_art = renderer->art->entity_art;
    if (tee->core.state == TEE_DEAD && tee_view->is_on_other_stage) {
        return;
    }
    if (tee->core.state == TEE_DEAD) {
        const TeeDebris debris = {vec2_of(tee->position), vec2_of(tee->velocity),
                                  (float)tee->dead_for,
                                  (uint32_t)(tee->id * SERIAL_CYCLE + tee->core.life)};
        tee_draw_debris(entity_art, renderer->camera, &tee_view->skin, &debris);
    } else if (tee_is_solid(&tee->player, &tee->core)) {
        TeeAnimator animator = tee_view->animator;
        if (!renderer->access.flashes && animator.brief_aura == AURA_DAMAGE) {
            animator.brief_aura = AURA_NONE;
        }
        tee_draw_player(entity_art, renderer->camera, &tee_view->skin, &animator);
    } else {
        tee_draw_ghost(entity_art, renderer->camera, &tee_view->skin, &tee_view->animator);
    }
}

// A bar under a frozen tee shrinks as it thaws. Deep freeze does not thaw.
static void draw_freeze_bar(const WorldRenderer *renderer, const VisibleTee *tee,
                            const TeeView *tee_view) {
    const Tee *core = &tee->core;
    if (!tee_is_solid(&tee->player, &tee->core) || core->frozen == 0 ||
        tee_view->is_on_other_stage) {
        return;
    }
    const float scale = camera_scaling_factor(renderer->camera);
    const Vec2 at = camera_world_to_pixel(
        renderer->camera, vec2_add(tee_view->animator.motion.position, (Vec2){0, 30}));
    Rect bar = {at.x - 28 * scale, at.y - 4 * scale, 56 * scale, 8 * scale};
    shape_rounded_rect(renderer->art->canvas, rect_grow(bar, 2 * scale), 6 * scale, COLOUR_OUTLINE);
    const int32_t full = MAX(renderer->seat_context->model->rules->freeze_time, core->frozen);
    bar.width *= core->deep_frozen ? 1 : (float)core->frozen / (float)full;
    const Colour colour = colour_rgb(core->deep_frozen ? 0x8F86FF : 0xA8E6FF);
    shape_rounded_rect(renderer->art->canvas, bar, 4 * scale, colour);
    if (tee->id == renderer->seat_context->self) {
        char left[16] = "";
        text_append(left, sizeof left, "%.1f", ceil(core->frozen * STEP_SECONDS * 10) / 10);
        const float size = fmaxf(18 * camera_window_scaling(renderer->camera), 10);
        font_draw(renderer->art->font, core->deep_frozen ? "Deep freeze" : left,
                  (Vec2){at.x, at.y + 6 * scale + 0.7F * size},
                  (TextStyle){size, colour, ALIGN_CENTRE, .outline = true});
    }
}

// The model lists local tees first, and they belong on top.
static void for_each_tee(const WorldRenderer *renderer, TeePass *draw) {
    const Model *model = renderer->seat_context->model;
    for (int32_t i = model->tees.count - 1; i >= 0; i--) {
        const TeeView *tee_view =
            tee_views_find_drawn_tee(renderer->tee_views, &model->tees.items[i]);
        if (tee_view != NULL) {
            draw(renderer, &model->tees.items[i], tee_view);
        }
    }
}

static FlagLook flag_look_of(const WorldRenderer *renderer, const VisibleFlag *flag) {
    const Model *model = renderer->seat_context->model;
    const Spot *stand = &model->map->flags.items[flag->index];
    const VisibleTee *carrier =
        flag->state == FLAG_CARRIED ? model_tee(model, flag->carrier) : NULL;
    const int32_t wait = model->now->flags[flag->stage][flag->index].wait;
    return (FlagLook){.team = stand->team,
                      .colour = seat_context_flag_colour(renderer->seat_context,
                                                         renderer->art->entity_art, flag->index),
                      .state = flag->state,
                      .stand = vec2_of_fixed(spot_position(stand)),
                      .position = vec2_of(flag->position),
                      .velocity = carrier != NULL ? vec2_of(carrier->velocity) : (Vec2){0},
                      .time_left =
                          saturate((float)wait / (float)MAX(model->rules->flag_return, 1))};
}

// A flag at home is behind the front of its stand, and any other is before the stands.
static void draw_flags(const WorldRenderer *renderer, bool at_home) {
    const Model *model = renderer->seat_context->model;
    for (int32_t i = 0; i < model->flags.count; i++) {
        const VisibleFlag *flag = &model->flags.items[i];
        if (flag->stage != renderer->seat_context->stage_id) {
            continue;
        }
        const FlagLook look = flag_look_of(renderer, flag);
        if ((flag->state == FLAG_HOME) == at_home) {
            flag_draw(renderer->art->entity_art, renderer->camera, &look, renderer->time);
        }
        if (at_home) {
            flag_draw_stand(renderer->art->entity_art, renderer->camera, &look);
        }
    }
}

static MachineScene machine_scene_of(const WorldRenderer *renderer) {
    const SeatContext *seat_context = renderer->seat_context;
    const Model *model = seat_context->model;
    MachineScene scene = {model->map, seat_context_moment(seat_context),
                          .stage = seat_context->stage_id};
    for (int32_t i = 0; i < model->tees.count && scene.target_count < MAX_PLAYERS; i++) {
        const VisibleTee *tee = &model->tees.items[i];
        if (tee->player.stage == scene.stage && tee_is_solid(&tee->player, &tee->core)) {
            scene.targets[scene.target_count++] =
                (MachineTarget){vec2_of(tee->position), &tee->core};
        }
    }
    return scene;
}

static void draw_machines(const WorldRenderer *renderer) {
    if (renderer->seat_context->mode->race) {
        const MachineScene scene = machine_scene_of(renderer);
        machines_draw(&scene, renderer->art->entity_art, renderer->camera);
    }
}

static void draw_pickups(const WorldRenderer *renderer) {
    const SeatContext *seat_context = renderer->seat_context;
    const Model *model = seat_context->model;
    if (seat_context->mode->race) {
        const MachineScene scene = machine_scene_of(renderer);
        race_pickups_draw(&scene, renderer->art->entity_art, renderer->camera, renderer->time);
    }
    for (int32_t i = 0; !seat_context->mode->race && i < model->map->pickups.count; i++) {
        const Spot *spot = &model->map->pickups.items[i];
        if (pickup_is_available(model->now, model->map, model->rules, seat_context->stage_id, i)) {
            pickup_draw(renderer->art->entity_art, renderer->camera, spot->kind, spot->weapon,
                        vec2_of_fixed(spot_position(spot)), renderer->time);
        }
    }
    FOR_EACH_ID (slot, model->now->spawned_pickup_ids) {
        const SpawnedPickup *pickup = &model->now->spawned_pickups[slot];
        if (seat_context->stage_id == MAIN_STAGE) {
            pickup_draw(renderer->art->entity_art, renderer->camera, pickup->kind, pickup->weapon,
                        (Vec2){(float)pickup->x, (float)pickup->y}, renderer->time);
        }
    }
}

static void draw_shots(const WorldRenderer *renderer) {
    const Model *model = renderer->seat_context->model;
    for (int32_t i = 0; i < model->shots.count; i++) {
        const VisibleShot *shot = &model->shots.items[i];
        if (shot->stage == renderer->seat_context->stage_id) {
            projectile_draw(renderer->art->entity_art, renderer->camera, shot->weapon,
                            vec2_of(shot->position), vec2_of(shot->velocity), renderer->time);
        }
    }
}

// The server sends a paused player nothing beyond their tee's view range. Darken the rest, so that
// it does not look empty.
static void shade_outside_view_range(const WorldRenderer *renderer, const VisibleTee *tee) {
    const Box box = view_range_box(tee->core.position, tee->core.fov);
    const Rect all = renderer->camera->viewport;
    const Vec2 low = camera_world_to_pixel(renderer->camera, vec2_of_fixed(box.low));
    const Vec2 high = camera_world_to_pixel(renderer->camera, vec2_of_fixed(box.high));
    const Rect sides[] = {{all.x, all.y, all.width, low.y - all.y},
                          {all.x, high.y, all.width, all.y + all.height - high.y},
                          {all.x, low.y, low.x - all.x, high.y - low.y},
                          {high.x, low.y, all.x + all.width - high.x, high.y - low.y}};
    for (int32_t i = 0; i < COUNT_OF(sides); i++) {
        shape_rect(renderer->art->canvas, sides[i], colour_fade(COLOUR_OUTLINE, 0.65F));
    }
}

void world_renderer_draw(const WorldRenderer *renderer) {
    const SeatContext *seat_context = renderer->seat_context;
    canvas_set_tint(renderer->art->canvas, renderer->backdrop_tint);
    map_renderer_draw_background(renderer->map_renderer);
    canvas_set_tint(renderer->art->canvas, COLOUR_WHITE);
    if (renderer->access.grid) {
        map_renderer_draw_grid(renderer->map_renderer, MAP_RENDERER_GRID_BASE_ALPHA);
    }
    draw_list_replay(renderer->under_terrain, renderer->art->canvas);
    map_renderer_draw_terrain(renderer->map_renderer);
    map_renderer_draw_signs(renderer->map_renderer, renderer->art->font, renderer->sign_filter);
    draw_machines(renderer);
    ghost_views_draw(renderer->ghost_views, renderer->art, renderer->camera);
    spot_marker_draw(renderer->spot_marker, seat_context, renderer->art, renderer->camera);
    hook_line_draw(renderer->hook_line, renderer->art->canvas, renderer->camera);
    draw_flags(renderer, true);
    draw_pickups(renderer);
    for_each_tee(renderer, draw_hook);
    draw_flags(renderer, false); // a carried flag is behind its carrier
    for_each_tee(renderer, draw_body);
    draw_shots(renderer);
    world_effects_draw(renderer->effects, renderer->art->entity_art, renderer->camera);
    map_renderer_draw_foreground(renderer->map_renderer);
    for_each_tee(renderer, draw_freeze_bar);
    name_plates_draw(renderer->art, renderer->camera, seat_context, renderer->tee_views,
                     renderer->access.clear_names);
    spawn_marker_draw(renderer->art, renderer->camera, seat_context, renderer->tee_views);
    if (seat_context_is_spectating(seat_context) && !seat_context->seat->free_camera &&
        seat_context->tee != NULL) {
        shade_outside_view_range(renderer, seat_context->tee);
    }
}
