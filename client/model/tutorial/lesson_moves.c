#include "client/model/tutorial/lesson_moves.h"

#include "client/model/tutorial/lesson_task.h"
#include "shared/sim/terrain.h"

enum {
    UP = TURN * 3 / 4,
    DOWN = TURN / 4,
    SWING_AIM = UP + TURN / 10,
    SAFE_DROP = 4, // tiles
    SLOW_RISE = 3 * UNIT,
};

static bool has_floor(const Map *map, Vec at) {
    for (int32_t drop = 0; drop <= SAFE_DROP; drop++) {
        const Tile tile = terrain_at(map, (Vec){at.x, at.y + drop * TILE});
        if (!tile_is_open(tile)) {
            return tile_is_wall(tile);
        }
    }
    return false;
}

// A key stays down while the tee rises fast, so that a viewer can see it.
static void press_or_hold(Button *button, bool presses, const Tee *tee) {
    button_set(button, button->held ? tee->velocity.y < -SLOW_RISE : presses);
}

void lesson_moves_run_to(const Map *map, const Rules *rules, const Tee *tee, Fixed x,
                         Input *input) {
    input->move = int_abs(x - tee->position.x) < TILE / 2 ? 0 : int_sign(x - tee->position.x);
    const Vec ahead = {tee->position.x + input->move * TILE * 3 / 2, tee->position.y};
    const bool is_blocked = tile_is_wall(terrain_at(map, ahead)) || !has_floor(map, ahead);
    const bool falls_short =
        tee->velocity.y > 0 && !tee->air_jump_spent &&
        terrain_at(map, vec_add(tee->position, (Vec){0, 2 * TILE})) == TILE_DEATH;
    press_or_hold(&input->jump, tee_is_standing(map, rules, tee) ? is_blocked : falls_short, tee);
}

static bool is_at_top_of_jump(const Tee *tee, Vec goal) {
    return tee->velocity.y >= 0 && !tee->air_jump_spent && tee->position.y > goal.y + TILE;
}

static void air_jump(const Map *map, const Rules *rules, const Tee *tee, Vec goal, Input *input) {
    if (tee_is_standing(map, rules, tee) || !is_at_top_of_jump(tee, goal)) {
        lesson_moves_run_to(map, rules, tee, goal.x, input);
    } else {
        press_or_hold(&input->jump, true, tee);
    }
}

// Hooks the roof ahead, lets go past the anchor, and hooks again on the way down.
static void swing(const Map *map, const Rules *rules, const Tee *tee, Vec goal, Input *input) {
    const Vec at = tee->position;
    const Vec reach = vec_add(at, vec_from_angle(SWING_AIM, rules->hook_reach - TILE));
    const bool is_over_gap = !has_floor(map, (Vec){at.x + 2 * TILE, goal.y});
    input->move = at.x < goal.x;
    input->aim = SWING_AIM;
    const bool hooks = is_over_gap && tee->velocity.y >= 0 && at.y > goal.y - 4 * TILE &&
                       terrain_raycast(map, at, reach).tile == TILE_SOLID;
    const bool lets_go =
        tee->input.hook.held && (tee->hook.state == HOOK_IDLE || tee->hook.tip.x < at.x - TILE);
    button_set(&input->hook, input->hook.held ? !lets_go : hooks);
}

static void grenade_jump(const Map *map, const Rules *rules, const Tee *tee, Vec goal,
                         Input *input) {
    const bool stands = tee_is_standing(map, rules, tee);
    const bool is_at_wall =
        tile_is_wall(terrain_at(map, vec_add(tee->position, (Vec){3 * TILE, 0})));
    const bool goes = stands && is_at_wall && int_abs(tee->velocity.x) < UNIT / 8 &&
                      tee->arms.in_hand == WEAPON_GRENADE && tee->arms.reload == 0;
    input->aim = is_at_wall || !stands ? DOWN : 0;
    input->move = tee->position.x < goal.x && !(stands && is_at_wall);
    press_or_hold(&input->jump, goes, tee);
    button_set(&input->fire, goes || (input->fire.held && tee->arms.reload > STEPS_PER_SECOND / 6));
}

void lesson_moves_perform(const Map *map, const Rules *rules, const State *state, PlayerId id,
                          Input *input) {
    const Tee *tee = &state->tees[id];
    const LessonId lesson = state->stages[state->players[id].stage].lesson.id;
    const LessonTask task = lesson_task_in(state, map, id);
    if (task.kind == TASK_NONE || tee->state != TEE_ALIVE) {
        *input = input_released(*input);
    } else if (task.kind == TASK_SELECT) {
        input_request_weapon(input, lesson_info(lesson)->weapon);
    } else if (lesson == LESSON_AIR_JUMP) {
        air_jump(map, rules, tee, task.place, input);
    } else if (lesson == LESSON_SWING) {
        swing(map, rules, tee, task.place, input);
    } else if (lesson == LESSON_GRENADE_JUMP) {
        grenade_jump(map, rules, tee, task.place, input);
    } else {
        lesson_moves_run_to(map, rules, tee, task.place.x, input);
        input->aim = input->move < 0 ? TURN / 2 : 0;
    }
}
