#include "shared/sim/lesson_check.h"

#include "shared/sim/despawn.h"

enum { SWING_STEPS = STEPS_PER_SECOND / 6, HOLD_STEPS = STEPS_PER_SECOND / 3 };

void lesson_fail(const CommitContext *commit, PlayerId id) {
    LessonState *lesson = &commit_stage_of(commit, id)->lesson;
    lesson->failures = (uint8_t)MIN(lesson->failures + 1, UINT8_MAX);
    commit->state->players[id].lesson_try = TRY_NONE;
}

static void succeed(const CommitContext *commit, PlayerId id) {
    commit_stage_of(commit, id)->lesson.successes++;
    commit->state->players[id].lesson_try = TRY_NONE;
}

// Whether the player has caused an event of that kind in this step.
static bool has_event(const CommitContext *commit, PlayerId id, EventKind kind) {
    const Events *events = commit->events;
    for (const Event *event = events->items; event < events->items + events->count; event++) {
        if (event->step == commit->state->step && event->kind == kind && event->tee == id) {
            return true;
        }
    }
    return false;
}

// Whether the player has hit that tee with that weapon in this step.
static bool has_hit(const CommitContext *commit, PlayerId id, PlayerId victim, Weapon weapon) {
    const Events *events = commit->events;
    for (const Event *event = events->items; event < events->items + events->count; event++) {
        if (event->step == commit->state->step && event->kind == EVENT_HIT && event->other == id &&
            event->tee == victim && event->weapon == weapon) {
            return true;
        }
    }
    return false;
}

static bool makes_move(const CommitContext *commit, PlayerId id, LessonId lesson) {
    const Tee *tee = &commit->state->tees[id];
    switch (lesson) {
    case LESSON_JUMP:
        return has_event(commit, id, EVENT_JUMP) || has_event(commit, id, EVENT_AIR_JUMP);
    case LESSON_AIR_JUMP:
        return has_event(commit, id, EVENT_AIR_JUMP);
    case LESSON_SWING:
        return tee->hook.state == HOOK_ON_WALL && tee->hook.age >= SWING_STEPS;
    default:
        return has_hit(commit, id, id, WEAPON_GRENADE);
    }
}

static void check_run(const CommitContext *commit, PlayerId id, const LessonRoom *room) {
    const Tee *tee = &commit->state->tees[id];
    if (tee->input.move != 0 && box_contains(room->goal, tee->position)) {
        succeed(commit, id);
    }
}

// A try lasts from leaving the ground to landing.
static void check_reach(const CommitContext *commit, PlayerId id, const LessonRoom *room) {
    LessonState *lesson = &commit_stage_of(commit, id)->lesson;
    Player *player = &commit->state->players[id];
    Tee *tee = &commit->state->tees[id];
    if (!tee_is_standing(commit->map, commit->rules, tee)) {
        if (makes_move(commit, id, lesson->id)) {
            player->lesson_try = TRY_MOVE_MADE;
        } else if (player->lesson_try == TRY_NONE && has_event(commit, id, EVENT_JUMP)) {
            player->lesson_try = TRY_BEGUN;
        }
    } else if (!box_contains(room->goal, tee->position)) {
        if (player->lesson_try != TRY_NONE) {
            lesson_fail(commit, id);
            tee->health = commit->rules->max_health;
        }
    } else if (player->lesson_try == TRY_MOVE_MADE) {
        succeed(commit, id);
    } else {
        lesson->missed_move = true;
        lesson_fail(commit, id);
        tee_despawn(commit, id);
    }
}

// A shot or a hook has failed if the next one follows before it has succeeded.
static void begin_try(const CommitContext *commit, PlayerId id) {
    if (commit->state->players[id].lesson_try != TRY_NONE) {
        lesson_fail(commit, id);
    }
    commit->state->players[id].lesson_try = TRY_BEGUN;
}

static void check_hit(const CommitContext *commit, PlayerId id, Weapon weapon) {
    const State *state = commit->state;
    if (has_event(commit, id, EVENT_FIRE)) {
        begin_try(commit, id);
    }
    FOR_EACH_ID (target, state->player_ids) {
        // The pellets of one shot count once.
        const bool counts = weapon != WEAPON_SHOTGUN || state->players[id].lesson_try != TRY_NONE;
        if (state->players[target].bot && counts && has_hit(commit, id, target, weapon)) {
            succeed(commit, id);
        }
    }
}

static void check_hook(const CommitContext *commit, PlayerId id) {
    const Hook *hook = &commit->state->tees[id].hook;
    if (has_event(commit, id, EVENT_HOOK_FIRE)) {
        begin_try(commit, id);
    }
    if (hook->state == HOOK_ON_TEE && commit->state->players[hook->target].bot &&
        hook->age >= HOLD_STEPS) {
        succeed(commit, id);
    }
}

void lesson_check_player(const CommitContext *commit, PlayerId id, const LessonRoom *room) {
    const LessonId lesson = commit_stage_of(commit, id)->lesson.id;
    switch (lesson_info(lesson)->check) {
    case CHECK_REACH:
        (lesson == LESSON_RUN ? check_run : check_reach)(commit, id, room);
        break;
    case CHECK_HIT:
        check_hit(commit, id, lesson_info(lesson)->weapon);
        break;
    case CHECK_HOOK:
        check_hook(commit, id);
        break;
    case CHECK_CAPTURE:
        if (has_event(commit, id, EVENT_FLAG_CAPTURED)) {
            succeed(commit, id);
        }
        break;
    }
}
