#include "shared/sim/tutorial.h"

#include "shared/sim/damage.h"
#include "shared/sim/despawn.h"
#include "shared/sim/flag.h"
#include "shared/sim/inventory.h"
#include "shared/sim/lesson_check.h"
#include "shared/sim/pickup.h"
#include "shared/sim/terrain.h"

enum {
    DONE_STEPS = STEPS_PER_SECOND * 3 / 4, // from passing a lesson to the next
    RESPAWN_STEPS = STEPS_PER_SECOND * 3 / 4,
    FAILURE_STEP = 2, // of being dead; a death by a command has no commit in its first
    PICKUP_STEPS = STEPS_PER_SECOND,
    TARGET_RANGE = 3 * TILE, // a target that comes to rest further from its place goes back
};

static bool plays_on(const State *state, PlayerId id, StageId stage) {
    return state->players[id].stage == stage && state->players[id].team != TEAM_SPECTATORS;
}

static void open_next_lesson(const CommitContext *commit, StageId stage) {
    State *state = commit->state;
    LessonState *lesson = &state->stages[stage].lesson;
    *lesson = (LessonState){.id = lesson->id + 1};
    FOR_EACH_ID (id, state->player_ids) {
        if (!plays_on(state, id, stage) || state->tees[id].state != TEE_ALIVE) {
            continue;
        }
        state->players[id].lesson_try = TRY_NONE;
        if (lesson->id == LESSON_GRENADE_JUMP) {
            state->tees[id].health =
                commit->rules->max_health; // so that the first try does not kill
        }
        inventory_keep_only(&state->tees[id].arms, ~(1 << WEAPON_NINJA));
        if (state->players[id].bot) {
            damage_kill_self(commit, id, false);
        }
    }
}

bool tutorial_skip_lesson(const CommitContext *commit, StageId stage) {
    if (lesson_help(&commit->state->stages[stage].lesson) < HELP_SKIP) {
        return false;
    }
    open_next_lesson(commit, stage);
    FOR_EACH_ID (id, commit->state->player_ids) {
        if (plays_on(commit->state, id, stage)) {
            tee_despawn(commit, id);
        }
    }
    flags_reset(commit, stage);
    return true;
}

// It has fallen off the map, or has got round the shut door.
static bool is_out_of_bounds(const CommitContext *commit, const Tee *tee, const LessonRoom *room) {
    return tee->position.y > commit->map->height * TILE || tee->position.x > room->right;
}

static void keep_target_ready(const CommitContext *commit, PlayerId id, const LessonRoom *room) {
    Tee *tee = &commit->state->tees[id];
    tee->health = commit->rules->max_health;
    if (room->target == NO_SPAWN || is_out_of_bounds(commit, tee, room)) {
        tee_despawn(commit, id);
        return;
    }
    const Vec place = spot_position(&commit->map->spawns.items[room->target]);
    const bool rests = vec_shorter_than(tee->velocity, UNIT) &&
                       terrain_is_on_ground(commit->map, commit->rules, tee->position);
    if (rests && commit_stage_of(commit, id)->lesson.done_for == 0 &&
        !vec_shorter_than(vec_sub(tee->position, place), TARGET_RANGE)) {
        tee_despawn(commit, id);
    }
}

static void keep_person_ready(const CommitContext *commit, PlayerId id, const LessonRoom *room) {
    Tee *tee = &commit->state->tees[id];
    for (Weapon weapon = WEAPON_HAMMER; weapon < WEAPON_NINJA; weapon++) {
        if (inventory_has(&tee->arms, weapon) && tee->arms.ammo[weapon] == 0) {
            inventory_give(&tee->arms, commit->rules, weapon);
        }
    }
    if (is_out_of_bounds(commit, tee, room)) {
        lesson_fail(commit, id);
        tee_despawn(commit, id);
    }
}

static void commit_player(const CommitContext *commit, PlayerId id, const LessonRoom *room) {
    const Tee *tee = &commit->state->tees[id];
    const bool is_target = commit->state->players[id].bot;
    const LessonState *lesson = &commit_stage_of(commit, id)->lesson;
    if (tee->state == TEE_DEAD) {
        if (tee->dead_for == FAILURE_STEP && !is_target) {
            lesson_fail(commit, id);
        } else if (tee->dead_for >= RESPAWN_STEPS) {
            tee_despawn(commit, id);
        }
    } else if (tee->state == TEE_ALIVE && is_target) {
        keep_target_ready(commit, id, room);
    } else if (tee->state == TEE_ALIVE) {
        if (lesson->id < LESSON_COUNT && lesson->successes < lesson_info(lesson->id)->needed) {
            lesson_check_player(commit, id, room);
        }
        keep_person_ready(commit, id, room);
    }
}

// The ninja takes the other weapons' place, so it is there for its own lesson only.
static void keep_pickups_ready(const CommitContext *commit, StageId stage) {
    State *state = commit->state;
    for (int32_t i = 0; i < commit->map->pickups.count; i++) {
        Pickup *pickup = &state->pickups[stage][i];
        const Weapon weapon = commit->map->pickups.items[i].weapon;
        if (weapon == WEAPON_NINJA && state->stages[stage].lesson.id != LESSON_NINJA) {
            if (!pickup_is_hidden(state, stage, i)) {
                pickup_hide(state, stage, i);
            }
        } else if (weapon != WEAPON_NONE) {
            pickup->wait = MIN(pickup->wait, PICKUP_STEPS);
        }
    }
}

static void advance_lesson(const CommitContext *commit, StageId stage) {
    LessonState *lesson = &commit->state->stages[stage].lesson;
    lesson->age = count_up(lesson->age);
    if (lesson->id < LESSON_COUNT && lesson->successes >= lesson_info(lesson->id)->needed &&
        ++lesson->done_for > DONE_STEPS) {
        open_next_lesson(commit, stage);
    }
}

void tutorial_commit(const CommitContext *commit, StageId stage) {
    State *state = commit->state;
    LessonState *lesson = &state->stages[stage].lesson;
    const LessonRoom room = lesson_room(commit->map, lesson->id);
    bool has_people = false;
    FOR_EACH_ID (id, state->player_ids) {
        has_people |= state->players[id].stage == stage && !state->players[id].bot;
        if (plays_on(state, id, stage)) {
            commit_player(commit, id, &room);
        }
    }
    if (has_people) {
        advance_lesson(commit, stage);
    } else {
        *lesson = (LessonState){0}; // for whoever comes next
    }
    keep_pickups_ready(commit, stage);
    for (int32_t door = 1; door < commit->map->marks.switch_count; door++) {
        state->switches[stage][door].off = door <= (int32_t)lesson->id;
    }
}
