#include "client/screens/route_editor/entity_layer.h"

#include "client/view/entities/item_renderer.h"
#include "client/view/world/machine_renderer.h"
#include "client/view/world/seat_context.h"
#include "shared/sim/inventory.h"
#include "shared/sim/map_rules.h"
#include "shared/sim/projectile.h"

#define ORIGINAL_OPACITY 0.45F

enum { MAX_ANIMATED_STEPS = 8 }; // a longer move of the playhead resets the animations

// A run stores only its runner's skin.
void entity_layer_init(EntityLayer *layer, const EntityArt *entity_art, const Run *run) {
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        const Profile other = {.name = {(char)('A' + id % 26)}};
        layer->tees[id] =
            ghost_view_make(entity_art, id == run->runner ? &run->profile : &other, (uint32_t)id);
    }
    layer->original = layer->tees[run->runner];
}

static void animate(GhostView *view, GhostTee tee, int32_t steps) {
    view->animator.started &= steps >= 0 && steps <= MAX_ANIMATED_STEPS;
    ghost_view_update(view, &tee, (float)(CLAMP(steps, 0, MAX_ANIMATED_STEPS) * STEP_SECONDS));
}

static void update_original(EntityLayer *layer, Route *route, const Map *map, int32_t moved) {
    const Run *run = route_original(route)->run;
    layer->original_opacity = 0;
    if (layer->replay == NULL && run->track.count > 0) {
        layer->original_opacity = 1;
        animate(&layer->original, ghost_tee_on_track(run, map, layer->step), moved);
    } else if (layer->replay != NULL && route_is_edited(route)) {
        const PlayerId id = route_key_tracks(route)->player;
        const World *world = &route_seek_original(route, layer->step)->world;
        if (state_is_solid(world_state(world), id)) {
            layer->original_opacity = ORIGINAL_OPACITY;
            layer->original.skin = layer->tees[id].skin;
            animate(&layer->original, ghost_tee_in(world, id, 1), moved);
        }
    }
}

void entity_layer_update(EntityLayer *layer, Route *route, const Map *map, int32_t step,
                         Seconds now) {
    const int32_t moved = step - layer->step;
    layer->step = step;
    layer->now = now;
    layer->replay = route_seek(route, step);
    update_original(layer, route, map, moved);
    if (layer->replay == NULL) {
        return;
    }
    const World *world = &layer->replay->world;
    FOR_EACH_ID (id, world_state(world)->player_ids) {
        if (state_is_solid(world_state(world), id)) {
            animate(&layer->tees[id], ghost_tee_in(world, id, 1), moved);
        }
    }
}

static void draw_shot(const EntityLayer *layer, const RenderAssets *art, const Camera *camera,
                      const Projectile *shot) {
    const World *world = &layer->replay->world;
    Rules scratch;
    const Rules *rules = rules_for_shot(&world->rules, world->map, shot, &scratch);
    for (int32_t pellet = 0; pellet < PELLET_COUNT && !weapon_is_beam(shot->weapon); pellet++) {
        if ((shot->pellets >> pellet & 1) != 0) {
            const Vec at = projectile_position(rules, shot, pellet, shot->age);
            const Vec next = projectile_position(rules, shot, pellet, shot->age + 1);
            projectile_draw(art->entity_art, camera, shot->weapon, vec2_of_fixed(at),
                            vec2_of(vec2d_from_velocity(vec_sub(next, at))),
                            layer->step * STEP_SECONDS);
        }
    }
}

static MachineScene machine_scene_of(const RunPlayer *replay) {
    const State *state = world_state(&replay->world);
    MachineScene scene = {
        replay->world.map, {state, state->step}, .stage = replay->run->start.stage_id};
    FOR_EACH_ID (id, state->player_ids) {
        if (state_is_solid(state, id)) {
            scene.targets[scene.target_count++] =
                (MachineTarget){vec2_of_fixed(state->tees[id].position), &state->tees[id]};
        }
    }
    return scene;
}

static void draw_world(const EntityLayer *layer, const RenderAssets *art, const Camera *camera) {
    const RunPlayer *replay = layer->replay;
    const State *state = world_state(&replay->world);
    const MachineScene scene = machine_scene_of(replay);
    machines_draw(&scene, art->entity_art, camera);
    race_pickups_draw(&scene, art->entity_art, camera, layer->now);
    FOR_EACH_ID (id, state->player_ids) {
        if (state_is_solid(state, id)) {
            ghost_view_draw(&layer->tees[id], art, camera, 1);
        }
    }
    for (int32_t i = 0; i < state->projectile_count; i++) {
        draw_shot(layer, art, camera, &state->projectiles[i]);
    }
    for (int32_t i = 0; i < replay->events.count; i++) {
        const Event *event = &replay->events.items[i];
        if (event->kind == EVENT_BEAM) {
            beam_draw(art->entity_art, camera, event->weapon, vec2_of_fixed(event->from),
                      vec2_of_fixed(event->at), 0);
        }
    }
}

void entity_layer_draw(const EntityLayer *layer, const RenderAssets *art, const Camera *camera) {
    if (layer->original_opacity > 0) {
        ghost_view_draw(&layer->original, art, camera, layer->original_opacity);
    }
    if (layer->replay != NULL) {
        draw_world(layer, art, camera);
    }
}
