#include "sim/tally.h"

#include "sim/terrain.h"

static Spent how_spent(const World *world, const Player *player, const Tee *tee) {
    if (player->team == TEAM_SPECTATORS) {
        return SPENT_SPECTATING;
    }
    if (tee->state != TEE_ALIVE) {
        return SPENT_DEAD;
    }
    if (player->stance != STANCE_PLAYING) {
        return SPENT_PAUSED;
    }
    if (tee->hook.state == HOOK_ON_WALL || tee->hook.state == HOOK_ON_TEE) {
        return SPENT_HOOKING;
    }
    return terrain_supports(world->map, &world->rules, tee->position) ? SPENT_GROUNDED
                                                                      : SPENT_AIRBORNE;
}

void tally_step(Tally *tallies, const World *world) {
    const State *old = world_previous(world);
    const State *next = world_state(world);
    FOR_EACH_ID (id, next->player_ids) {
        Tally *tally = &tallies[id];
        const Player *player = &next->players[id];
        const Tee *tee = &next->tees[id];
        tally->steps[how_spent(world, player, tee)]++;
        tally->idle_steps += player->away;
        tally->best_streak = MAX(tally->best_streak, player->streak);
        if (tee->life == old->tees[id].life) {
            const Fixed moved = tee->position.x - old->tees[id].position.x;
            tally->left += MAX(-moved, 0);
            tally->right += MAX(moved, 0);
        }
    }
}

static bool is_by_enemy(const State *state, const Event *event) {
    return event->other != NOBODY && event->other != event->tee &&
           !teams_are_allied(state->players[event->other].team, state->players[event->tee].team);
}

static void count_hit(Tally *tally, const Event *event) {
    tally->hits[event->weapon] += tally->last_hit[event->weapon] != event->shot + 1;
    tally->last_hit[event->weapon] = event->shot + 1;
}

void tally_event(Tally *tallies, const State *state, const Event *event) {
    if (event->tee == NOBODY) {
        return;
    }
    Tally *tally = &tallies[event->tee];
    tally->jumps += event->kind == EVENT_JUMP || event->kind == EVENT_AIR_JUMP;
    tally->hooks += event->kind == EVENT_HOOK_FIRE;
    tally->emotes += event->kind == EVENT_EMOTE;
    tally->captures += event->kind == EVENT_FLAG_CAPTURED;
    tally->deaths += event->kind == EVENT_KILL;
    tally->shots[event->weapon] += event->kind == EVENT_FIRE;
    if (event->kind == EVENT_KILL && is_by_enemy(state, event)) {
        tallies[event->other].kills++;
    } else if (event->kind == EVENT_HIT && is_by_enemy(state, event)) {
        count_hit(&tallies[event->other], event);
    }
}
