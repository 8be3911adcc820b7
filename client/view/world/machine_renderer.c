#include "client/view/world/machine_renderer.h"

#include "client/view/entities/icons.h"
#include "client/view/entities/item_renderer.h"
#include "client/view/map/race_tile_style.h"
#include "client/view/world/seat_context.h"
#include "shared/sim/machine_motion.h"
#include "shared/sim/machine_target.h"
#include "shared/sim/race.h"
#include "shared/sim/terrain.h"
#include "shared/sim/turret.h"

// In units.
#define MACHINE_SIZE 54.0F
#define BULLET_SIZE 44.0F
#define SHOT_SIZE 34.0F
#define VIEW_MARGIN 48.0F

#define OFF_TINT ((Colour){170, 170, 185, 110})

// In a view, so that no map can make a frame take long.
enum { MAX_BODIES = 1024, MAX_BEAMS_TRACED = 256 };

typedef struct {
    const MachineScene *scene;
    const EntityArt *art;
    const Camera *camera;
    Rect view;     // with a margin
    uint32_t step; // whose end the tees are moving toward
    int32_t bodies_left, beams_left;
} Frame;

static Frame frame_of(const MachineScene *scene, const EntityArt *art, const Camera *camera) {
    return (Frame){scene,
                   art,
                   camera,
                   rect_grow(camera_visible_world(camera), VIEW_MARGIN),
                   (uint32_t)fmax(ceil(moment_game_step(scene->moment)), 0),
                   MAX_BODIES,
                   MAX_BEAMS_TRACED};
}

static Fixed fixed_of(float units) {
    return (Fixed)CLAMP((double)units * UNIT, LOWEST_COORDINATE, HIGHEST_COORDINATE);
}

static Box box_of(Rect rect) {
    return (Box){{fixed_of(rect.x), fixed_of(rect.y)},
                 {fixed_of(rect.x + rect.width), fixed_of(rect.y + rect.height)}};
}

static bool is_on(const Frame *frame, int32_t number) {
    return switch_is_on(frame->scene->moment.state, frame->scene->stage, number);
}

static void draw_picture(const Frame *frame, TilePicture picture, Vec2 position, float size,
                         Colour tint) {
    tile_picture_draw(frame->art, &picture, camera_world_to_pixel(frame->camera, position),
                      size * camera_scaling_factor(frame->camera), tint);
}

// --- Beams

static void draw_dragger_beams(Frame *frame, const Machine *dragger, Vec2 from) {
    const MachineScene *scene = frame->scene;
    for (int32_t i = 0; i < scene->target_count; i++) {
        const MachineTarget *target = &scene->targets[i];
        // Draggers share their bits, so the bit alone may mean another dragger.
        if (dragger_holds(scene->map, dragger, target->core) && frame->beams_left-- > 0 &&
            machine_reaches(scene->map, scene->moment.state, dragger, scene->stage,
                            target->core->position)) {
            dragger_beam_draw(frame->art, frame->camera, from, target->position,
                              race_tile_colour(&dragger->mark),
                              moment_game_step(scene->moment) * STEP_SECONDS);
        }
    }
}

static void draw_beams(Frame *frame, const Machine *machine) {
    const Map *map = frame->scene->map;
    const Mark *mark = &machine->mark;
    if (mark->kind != MARK_DRAGGER && mark->kind != MARK_FREEZE_LASER) {
        return;
    }
    const Vec2 from = vec2_of_fixed(machine_position(map, machine, frame->step));
    if (!rect_contains(rect_grow(frame->view, mark->range), from)) {
        return;
    }
    if (mark->kind == MARK_DRAGGER) {
        draw_dragger_beams(frame, machine, from);
    } else if (frame->beams_left-- > 0) {
        freeze_beam_draw(frame->art, frame->camera, from,
                         vec2_of_fixed(freeze_laser_end(map, machine, frame->step)),
                         is_on(frame, mark->number),
                         moment_game_step(frame->scene->moment) * STEP_SECONDS);
    }
}

// --- Bodies

// Downward if there is nobody.
static float angle_to_nearest_target(const MachineScene *scene, Vec2 from) {
    Vec2 nearest = {0, INFINITY};
    for (int32_t i = 0; i < scene->target_count; i++) {
        const Vec2 offset = vec2_sub(scene->targets[i].position, from);
        nearest = vec2_length(offset) < vec2_length(nearest) ? offset : nearest;
    }
    return vec2_angle(nearest);
}

static float angle_of(const Frame *frame, const Machine *machine, Vec2 position) {
    if (machine->mark.kind == MARK_FREEZE_LASER) {
        return (float)angle_to_radians(freeze_laser_angle(machine, frame->step));
    }
    return is_on(frame, machine->mark.number) ? angle_to_nearest_target(frame->scene, position)
                                              : HALF_TURN / 2;
}

static void draw_body(Frame *frame, const Mark *mark, Vec2 position, float angle, float size) {
    frame->bodies_left--;
    draw_picture(frame, race_tile_picture_turned(mark, angle), position, size,
                 is_on(frame, mark->number) ? COLOUR_WHITE : OFF_TINT);
}

static void draw_freeze_bullet(Frame *frame, const Machine *machine) {
    const Map *map = frame->scene->map;
    const double step = fmax(moment_game_step(frame->scene->moment), 0);
    const FreezeBullet before = freeze_bullet_at(map, machine, (uint32_t)step);
    const FreezeBullet after = freeze_bullet_at(map, machine, (uint32_t)step + 1);
    const Vec2 from = vec2_of_fixed(before.position);
    const Vec2 to = vec2_of_fixed(after.position);
    const Vec2 position = vec2_lerp(from, to, (float)(step - floor(step)));
    if (!before.is_gone && !after.is_gone && rect_contains(frame->view, position)) {
        draw_body(frame, &machine->mark, position, vec2_angle(vec2_sub(to, from)), BULLET_SIZE);
    }
}

static void draw_machine(Frame *frame, const Machine *machine) {
    if (machine->mark.kind == MARK_FREEZE_BULLET) {
        draw_freeze_bullet(frame, machine);
        return;
    }
    const Vec2 position = vec2_of_fixed(machine_position(frame->scene->map, machine, frame->step));
    if (rect_contains(frame->view, position)) {
        draw_body(frame, &machine->mark, position, angle_of(frame, machine, position),
                  MACHINE_SIZE);
    }
}

// It is carried on from its state, but not through a wall.
static void draw_turret_shot(const Frame *frame, const TurretShot *shot) {
    const Moment *moment = &frame->scene->moment;
    const double age = shot->age + CLAMP(moment_steps_played(*moment), 0, TURRET_SHOT_STEPS);
    const Vec2d position = vec2d_lerp(
        vec2d_from_position(turret_shot_position(shot, (int32_t)age)),
        vec2d_from_position(turret_shot_position(shot, (int32_t)age + 1)), age - floor(age));
    if (rect_contains(frame->view, vec2_of(position)) &&
        terrain_raycast_past(frame->scene->map, RAY_MACHINE, turret_shot_position(shot, shot->age),
                             vec_from_units(position.x, position.y))
                .tile == TILE_AIR) {
        draw_picture(frame, turret_shot_picture(shot->thaws, shot->explodes), vec2_of(position),
                     SHOT_SIZE, COLOUR_WHITE);
    }
}

// Beams and shots come out from under their machines.
void machines_draw(const MachineScene *scene, const EntityArt *art, const Camera *camera) {
    Frame frame = frame_of(scene, art, camera);
    const Box box = box_of(frame.view);
    FOR_EACH_MACHINE_NEAR (machine, scene->map, box) {
        if (frame.beams_left > 0) {
            draw_beams(&frame, machine);
        }
    }
    const State *state = scene->moment.state;
    for (int32_t i = 0; i < state->turret_shot_count; i++) {
        if (state->turret_shots[i].stage == scene->stage) {
            draw_turret_shot(&frame, &state->turret_shots[i]);
        }
    }
    FOR_EACH_MACHINE_NEAR (machine, scene->map, box) {
        if (frame.bodies_left > 0) {
            draw_machine(&frame, machine);
        }
    }
}

void race_pickups_draw(const MachineScene *scene, const EntityArt *art, const Camera *camera,
                       Seconds time) {
    const Frame frame = frame_of(scene, art, camera);
    for (int32_t i = 0; i < scene->map->pickups.count; i++) {
        const Spot *spot = &scene->map->pickups.items[i];
        const Vec2 position = vec2_of_fixed(race_pickup_position(scene->map, i, frame.step));
        const bool is_active = is_on(&frame, spot->number);
        if (rect_contains(frame.view, position)) {
            pickup_draw_tinted(art, camera, spot->kind, race_pickup_weapon(spot), position,
                               is_active ? time : 0, is_active ? COLOUR_WHITE : OFF_TINT);
            draw_picture(&frame, switch_number_picture(spot->number), position, MACHINE_SIZE,
                         COLOUR_WHITE);
        }
    }
}
