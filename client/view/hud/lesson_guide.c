#include "client/view/hud/lesson_guide.h"

#include "client/model/tutorial/lesson_aim.h"
#include "client/model/tutorial/lesson_task.h"
#include "client/view/hud/hud_shapes.h"
#include "client/view/hud/hud_sprites.h"

#define ARROW_SIZE 34.0F
#define ARROW_HEIGHT 96.0F        // world units above its place, clear of a name or a flag
#define CROSSHAIR_DISTANCE 170.0F // world units

static void draw_arrow(const HudContext *hud, Vec place, Rect room) {
    const Vec2 goal = vec2_of_fixed(place);
    const Vec2 above = hud_from_world(hud, vec2_add(goal, (Vec2){0, -ARROW_HEIGHT}));
    const Vec2 at = {CLAMP(above.x, room.x + ARROW_SIZE, rect_right(room) - ARROW_SIZE),
                     CLAMP(above.y, room.y, rect_bottom(room))};
    const float angle = vec2_angle(vec2_sub(hud_from_world(hud, goal), at));
    hud_rotated_icon(hud->painter, hud->entity_art, ICON_ARROW,
                     vec2_add_scaled(at, vec2_from_angle(angle), 6 * (float)sin(5 * hud->time)),
                     ARROW_SIZE, angle, COLOUR_GOLD);
}

// The shot's way as dots, and for an arc a crosshair where the player's own should be.
static void draw_aim(const HudContext *hud, Vec target) {
    const SeatContext *seat_context = hud->seat_context;
    const Vec2d from = seat_context->tee->position;
    const LessonId id = seat_context->stage->lesson.id;
    const LessonAim aim = lesson_aim(seat_context->model->map, seat_context->model->rules, id,
                                     vec_from_units(from.x, from.y), target);
    for (int32_t i = 0; i < aim.count; i++) {
        const Vec2 at = hud_from_world(hud, vec2_of_fixed(aim.points[i]));
        hud_circle(hud->painter, at, 5, COLOUR_OUTLINE);
        hud_circle(hud->painter, at, 3.5F, COLOUR_GOLD);
    }
    if (aim.count > 0 && id == LESSON_GRENADE) {
        const Vec2 direction = vec2_from_angle((float)angle_to_radians(aim.angle));
        const Vec2 at =
            hud_from_world(hud, vec2_add_scaled(vec2_of(from), direction, CROSSHAIR_DISTANCE));
        hud_arc(hud->painter, at, 16, 7, 0, FULL_TURN, COLOUR_OUTLINE);
        hud_arc(hud->painter, at, 16, 4, 0, FULL_TURN, COLOUR_GOLD);
        painter_text(hud->painter, "Aim here", (Vec2){at.x, at.y - 32},
                     (TextStyle){15, COLOUR_GOLD, ALIGN_CENTRE, .outline = true});
    }
}

void lesson_guide_draw(const HudContext *hud, Rect room) {
    const SeatContext *seat_context = hud->seat_context;
    const LessonState *lesson = &seat_context->stage->lesson;
    const LessonTask task = lesson_task(seat_context->model, seat_context->self);
    if (task.kind == TASK_NONE || hud_own_tee(hud) == NULL) {
        return;
    }
    draw_arrow(hud, task.place, room);
    if (task.kind == TASK_PERFORM && lesson_has_target(lesson->id) &&
        lesson_help(lesson) >= HELP_DEMONSTRATION) {
        draw_aim(hud, task.place);
    }
}
