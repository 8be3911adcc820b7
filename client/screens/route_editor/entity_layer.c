// What moves on the chart, as it is at the playhead.
#include "client/screens/route_editor/editor_state.h"

#include "client/view/entities/item_renderer.h"
#include "client/view/map/doors.h"
#include "client/view/world/seat_context.h"
#include "shared/sim/inventory.h"
#include "shared/sim/projectile.h"

#define ORIGINAL_OPACITY 0.45F

enum { LONGEST_STRIDE = 8 }; // steps; after a longer move of the playhead, poses start afresh

// A run knows only its runner's look.
void actors_dress(RouteEditor *editor) {
    const Run *run = route_original(editor->route)->run;
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        const Profile stranger = {.name = {(char)('A' + id % 26)}};
        editor->cast[id] = ghost_view_make(
            editor->art.entity_art, id == run->runner ? &run->profile : &stranger, (uint32_t)id);
    }
    editor->shadow = editor->cast[run->runner];
}

static void draw_tee(const RouteEditor *editor, GhostView *ghost_view, GhostTee tee,
                     float opacity) {
    const int32_t steps = editor->step - editor->posed_at;
    ghost_view->animator.started &= steps >= 0 && steps <= LONGEST_STRIDE;
    ghost_view_update(ghost_view, &tee, (float)(CLAMP(steps, 0, LONGEST_STRIDE) * STEP_SECONDS));
    ghost_view_draw(ghost_view, &editor->art, &editor->camera, opacity);
}

static void draw_original(RouteEditor *editor) {
    const PlayerId id = route_key_tracks(editor->route)->player;
    const World *world = &route_seek_original(editor->route, editor->step)->world;
    if (state_is_solid(world_state(world), id)) {
        editor->shadow.skin = editor->cast[id].skin;
        draw_tee(editor, &editor->shadow, ghost_tee_in(world, id, 1), ORIGINAL_OPACITY);
    }
}

static void draw_shot(const RouteEditor *editor, const Rules *rules, const Projectile *shot) {
    for (int32_t pellet = 0; pellet < PELLET_COUNT && !weapon_is_beam(shot->weapon); pellet++) {
        if ((shot->pellets >> pellet & 1) != 0) {
            const Vec at = projectile_position(rules, shot, pellet, shot->age);
            const Vec next = projectile_position(rules, shot, pellet, shot->age + 1);
            projectile_draw(editor->art.entity_art, &editor->camera, shot->weapon,
                            vec2_of_fixed(at), vec2_of(vec2d_from_velocity(vec_sub(next, at))),
                            editor->step * STEP_SECONDS);
        }
    }
}

static void draw_world(RouteEditor *editor, const RunPlayer *replay) {
    const RenderAssets *art = &editor->art;
    const State *state = world_state(&replay->world);
    bool is_on[MARK_NUMBERS];
    for (int32_t number = 0; number < MARK_NUMBERS; number++) {
        is_on[number] = switch_is_on(state, replay->run->start.stage_id, number);
    }
    doors_draw(art->canvas, art->font, editor->map, &editor->camera, is_on);
    const Spots *pickups = &editor->map->pickups;
    for (int32_t i = 0; i < pickups->count; i++) {
        const Spot *spot = &pickups->items[i];
        pickup_draw(art->entity_art, &editor->camera, spot->kind, spot->weapon,
                    vec2_of_fixed(spot_position(spot)), editor->now);
    }
    FOR_EACH_ID (id, state->player_ids) {
        if (state_is_solid(state, id)) {
            draw_tee(editor, &editor->cast[id], ghost_tee_in(&replay->world, id, 1), 1);
        }
    }
    for (int32_t i = 0; i < state->projectile_count; i++) {
        draw_shot(editor, &replay->world.rules, &state->projectiles[i]);
    }
    for (int32_t i = 0; i < replay->events.count; i++) {
        const Event *event = &replay->events.items[i];
        if (event->kind == EVENT_BEAM) {
            beam_draw(art->entity_art, &editor->camera, event->weapon, vec2_of_fixed(event->from),
                      vec2_of_fixed(event->at), 0);
        }
    }
}

void actors_draw(RouteEditor *editor) {
    const RunPlayer *replay = route_seek(editor->route, editor->step);
    const Run *run = route_original(editor->route)->run;
    if (replay != NULL) {
        if (route_is_edited(editor->route)) {
            draw_original(editor);
        }
        draw_world(editor, replay);
    } else if (run->track.count > 0) {
        draw_tee(editor, &editor->shadow, ghost_tee_on_track(run, editor->map, editor->step), 1);
    }
    editor->posed_at = editor->step;
}
