#include "shared/sim/lesson.h"

#include "shared/base/text.h"
#include "shared/sim/terrain.h"

enum {
    GOAL_WIDTH = 9 * TILE,
    HINT_FAILURES = 3,
    HINT_STEPS = 20 * STEPS_PER_SECOND,
    DEMONSTRATION_FAILURES = 5,
    DEMONSTRATION_STEPS = 35 * STEPS_PER_SECOND,
    SKIP_STEPS = 60 * STEPS_PER_SECOND,
};

const LessonInfo *lesson_info(LessonId id) {
    static const LessonInfo LESSONS[] = {
        [LESSON_RUN] = {CHECK_REACH, WEAPON_NONE, 1},
        [LESSON_JUMP] = {CHECK_REACH, WEAPON_NONE, 1},
        [LESSON_AIR_JUMP] = {CHECK_REACH, WEAPON_NONE, 1},
        [LESSON_SWING] = {CHECK_REACH, WEAPON_NONE, 1},
        [LESSON_PISTOL] = {CHECK_HIT, WEAPON_PISTOL, 3},
        [LESSON_HAMMER] = {CHECK_HIT, WEAPON_HAMMER, 1},
        [LESSON_SHOTGUN] = {CHECK_HIT, WEAPON_SHOTGUN, 2},
        [LESSON_GRENADE] = {CHECK_HIT, WEAPON_GRENADE, 1},
        [LESSON_LASER] = {CHECK_HIT, WEAPON_LASER, 2},
        [LESSON_PULLER] = {CHECK_HIT, WEAPON_PULLER, 1},
        [LESSON_NINJA] = {CHECK_HIT, WEAPON_NINJA, 1},
        [LESSON_HOOK_FOE] = {CHECK_HOOK, WEAPON_NONE, 1},
        [LESSON_GRENADE_JUMP] = {CHECK_REACH, WEAPON_GRENADE, 1},
        [LESSON_FLAG] = {CHECK_CAPTURE, WEAPON_NONE, 1},
    };
    ASSERT_ROWS(LESSONS, LESSON_COUNT);
    return &LESSONS[id];
}

LessonRoom lesson_room(const Map *map, LessonId id) {
    const int32_t index = MIN((int32_t)id, LESSON_COUNT - 1);
    LessonRoom room = {LOWEST_COORDINATE, HIGHEST_COORDINATE, NO_SPAWN, .target = NO_SPAWN};
    // Marks are in order of rows, so a door's last cell is the one on the floor.
    for (int32_t i = 0; i < map->marks.all.count; i++) {
        const Mark *mark = &map->marks.all.items[i];
        const Vec at = terrain_cell_centre(map, mark->cell);
        if (mark->kind == MARK_DOOR && mark->number == index + 1) {
            room.right = at.x;
            room.goal = (Box){{at.x - GOAL_WIDTH, at.y - TILE / 2}, {at.x, at.y + TILE / 2}};
        } else if (mark->kind == MARK_DOOR && mark->number == index) {
            room.left = at.x;
        }
    }
    for (int32_t i = 0; i < map->spawns.count; i++) {
        const Spot *spawn = &map->spawns.items[i];
        const Fixed x = spot_position(spawn).x;
        if (x > room.left && x < room.right) {
            *(spawn->team == TEAM_BLUE ? &room.target : &room.start) = i;
        }
    }
    return room;
}

bool map_is_tutorial(const Map *map) {
    bool is_tutorial = text_equal_ignoring_case(map->name, TUTORIAL_MAP);
    for (LessonId id = 0; is_tutorial && id < LESSON_COUNT; id++) {
        const LessonRoom room = lesson_room(map, id);
        is_tutorial = room.start != NO_SPAWN &&
                      (room.target != NO_SPAWN) == lesson_has_target(id) &&
                      (room.right != HIGHEST_COORDINATE || id == LESSON_COUNT - 1);
    }
    return is_tutorial;
}

bool tee_is_standing(const Map *map, const Rules *rules, const Tee *tee) {
    return tee->velocity.y >= 0 && terrain_is_on_ground(map, rules, tee->position);
}

LessonHelp lesson_help(const LessonState *lesson) {
    if (lesson->id == LESSON_COUNT || lesson->done_for > 0) {
        return HELP_NONE;
    }
    if (lesson->age >= SKIP_STEPS) {
        return HELP_SKIP;
    }
    if (lesson->failures >= DEMONSTRATION_FAILURES || lesson->age >= DEMONSTRATION_STEPS) {
        return HELP_DEMONSTRATION;
    }
    return lesson->failures >= HINT_FAILURES || lesson->age >= HINT_STEPS ? HELP_HINT : HELP_NONE;
}
