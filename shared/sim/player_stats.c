#include "shared/sim/player_stats.h"

#include "shared/sim/lobby.h"
#include "shared/sim/terrain.h"

static TimeCategory time_category(const World *world, const Player *player, const Tee *tee) {
    if (player->team == TEAM_SPECTATORS) {
        return TIME_SPECTATING;
    }
    if (tee->state != TEE_ALIVE) {
        return TIME_DEAD;
    }
    if (player->stance != STANCE_PLAYING) {
        return TIME_PAUSED;
    }
    if (tee->hook.state == HOOK_ON_WALL || tee->hook.state == HOOK_ON_TEE) {
        return TIME_HOOKING;
    }
    return terrain_is_on_ground(world->map, &world->rules, tee->position) ? TIME_GROUNDED
                                                                          : TIME_AIRBORNE;
}

void player_stats_add_step(PlayerStats *player_stats, const World *world) {
    const State *old = world_previous(world);
    const State *next = world_state(world);
    if (world_was_paused(world)) {
        return;
    }
    FOR_EACH_ID (id, next->player_ids) {
        if (lobby_has_player(next, id)) {
            continue;
        }
        PlayerStats *stats = &player_stats[id];
        const Player *player = &next->players[id];
        const Tee *tee = &next->tees[id];
        stats->steps[time_category(world, player, tee)]++;
        stats->idle_steps += player->away;
        stats->best_streak = MAX(stats->best_streak, player->streak);
        if (tee->life == old->tees[id].life) {
            const Fixed moved = tee->position.x - old->tees[id].position.x;
            stats->distance_left += MAX(-moved, 0);
            stats->distance_right += MAX(moved, 0);
        }
    }
}

static bool is_by_enemy(const State *state, const Event *event) {
    return event->other != NOBODY && event->other != event->tee &&
           !teams_are_allied(state->players[event->other].team, state->players[event->tee].team);
}

static void count_hit(PlayerStats *stats, const Event *event) {
    stats->hits[event->weapon] += stats->last_hit[event->weapon] != event->shot + 1;
    stats->last_hit[event->weapon] = event->shot + 1;
}

void player_stats_add_event(PlayerStats *player_stats, const State *state, const Event *event) {
    if (event->tee == NOBODY || lobby_has_player(state, event->tee)) {
        return;
    }
    PlayerStats *stats = &player_stats[event->tee];
    stats->jumps += event->kind == EVENT_JUMP || event->kind == EVENT_AIR_JUMP;
    stats->hooks += event->kind == EVENT_HOOK_FIRE;
    stats->emotes += event->kind == EVENT_EMOTE;
    stats->captures += event->kind == EVENT_FLAG_CAPTURED;
    stats->deaths += event->kind == EVENT_KILL;
    stats->shots[event->weapon] += event->kind == EVENT_FIRE;
    if (event->kind == EVENT_KILL && is_by_enemy(state, event)) {
        player_stats[event->other].kills++;
    } else if (event->kind == EVENT_HIT && is_by_enemy(state, event)) {
        count_hit(&player_stats[event->other], event);
    }
}
