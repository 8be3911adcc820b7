#include "client/model/tutorial/lesson_task.h"

#include "shared/sim/flag.h"
#include "shared/sim/inventory.h"

static LessonTask flag_task(const State *state, const Map *map, PlayerId id) {
    const bool carries = flag_carried_by(state, map, id) != NO_FLAG;
    const Player *player = &state->players[id];
    for (int32_t i = 0; i < map->flags.count; i++) {
        if ((map->flags.items[i].team == player->team) == carries) {
            return (LessonTask){carries ? TASK_CARRY_FLAG : TASK_PERFORM,
                                state->flags[player->stage][i].position};
        }
    }
    return (LessonTask){.kind = TASK_NONE};
}

LessonTask lesson_task_in(const State *state, const Map *map, PlayerId id) {
    const LessonState *lesson = &state->stages[state->players[id].stage].lesson;
    if (lesson->id == LESSON_COUNT || lesson->done_for > 0) {
        return (LessonTask){.kind = TASK_NONE};
    }
    const LessonInfo *info = lesson_info(lesson->id);
    if (info->check == CHECK_CAPTURE) {
        return flag_task(state, map, id);
    }
    const LessonRoom room = lesson_room(map, lesson->id);
    const Vec place = room.target != NO_SPAWN
                          ? spot_position(&map->spawns.items[room.target])
                          : vec_mul_div(vec_add(room.goal.low, room.goal.high), 1, 2);
    const Tee *tee = &state->tees[id];
    if (info->weapon == WEAPON_NONE || tee->state != TEE_ALIVE ||
        tee->arms.in_hand == info->weapon || inventory_selected(&tee->arms) == info->weapon) {
        return (LessonTask){TASK_PERFORM, place};
    }
    for (int32_t i = 0; i < map->pickups.count && !inventory_has(&tee->arms, info->weapon); i++) {
        if (map->pickups.items[i].weapon == info->weapon) {
            return (LessonTask){TASK_PICK_UP, spot_position(&map->pickups.items[i])};
        }
    }
    return (LessonTask){TASK_SELECT, place};
}

LessonTask lesson_task(const Model *model, PlayerId id) {
    const State *state = model->now;
    LessonTask task = lesson_task_in(state, model->map, id);
    const LessonId lesson = state->stages[state->players[id].stage].lesson.id;
    if (task.kind == TASK_PICK_UP || !lesson_has_target(lesson)) {
        return task;
    }
    // It is drawn a little in the past, and so may still be in the room before.
    const double left = fixed_to_units(lesson_room(model->map, lesson).left);
    for (int32_t i = 0; i < model->tees.count; i++) {
        const VisibleTee *tee = &model->tees.items[i];
        if (tee->player.bot && tee->core.state == TEE_ALIVE && tee->position.x > left) {
            task.place = vec_from_units(tee->position.x, tee->position.y);
        }
    }
    return task;
}
