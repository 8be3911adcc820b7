#include "shared/sim/mod_command.h"

#include "shared/sim/damage.h"
#include "shared/sim/despawn.h"
#include "shared/sim/flag.h"
#include "shared/sim/inventory.h"
#include "shared/sim/match.h"
#include "shared/sim/pickup.h"
#include "shared/sim/player.h"
#include "shared/sim/terrain.h"
#include "shared/sim/view_range.h"

// Where a tee does not fit, it goes to the middle of that tile; into a wall, it does not go.
static void teleport(const CommitContext *commit, PlayerId id, Vec to) {
    const Map *map = commit->map;
    if (!terrain_fits(map, TEE_SHAPE, to)) {
        to = terrain_cell_centre(map, map_cell(map, to.x >> TILE_SHIFT, to.y >> TILE_SHIFT));
    }
    if (terrain_fits(map, TEE_SHAPE, to)) {
        Tee *tee = &commit->state->tees[id];
        tee->position = to;
        tee->velocity = (Vec){0, 0};
        tee->hook = (Hook){0};
        tee->life++;
        commit_emit(commit, MAIN_STAGE, (Event){.kind = EVENT_TELEPORT, .tee = id});
    }
}

static void apply_to_tee(const CommitContext *commit, const ModCommand *command) {
    Tee *tee = &commit->state->tees[command->player];
    const Weapon weapon = (Weapon)command->value;
    const Rules *rules = rules_for(commit->rules, command->player);
    switch (command->kind) {
    case MOD_COMMAND_GIVE_WEAPON:
        inventory_give(&tee->arms, rules, weapon);
        if (weapon_uses_ammo(weapon)) {
            tee->arms.ammo[weapon] = (int8_t)MIN(command->amount, rules->max_ammo);
        }
        break;
    case MOD_COMMAND_TAKE_WEAPON:
        inventory_keep_only(&tee->arms, weapon == WEAPON_NONE ? 0 : ~(1 << weapon));
        break;
    case MOD_COMMAND_SELECT_WEAPON:
        tee->arms.wanted = inventory_has(&tee->arms, weapon) ? weapon : tee->arms.wanted;
        break;
    case MOD_COMMAND_HEALTH:
        tee->health = MIN(command->value, rules->max_health);
        break;
    case MOD_COMMAND_ARMOR:
        tee->armor = MIN(command->value, rules->max_armor);
        break;
    case MOD_COMMAND_TELEPORT:
        teleport(commit, command->player, command->at);
        break;
    default:
        damage_kill_self(commit, command->player, false);
    }
}

static void apply_to_player(const CommitContext *commit, const ModCommand *command) {
    const PlayerId id = command->player;
    Player *player = &commit->state->players[id];
    switch (command->kind) {
    case MOD_COMMAND_SCORE:
        player->score = command->value;
        break;
    case MOD_COMMAND_TEAM:
        if (player->team != (Team)command->value) {
            flag_drop(commit, id);
            player->team = (Team)command->value;
        }
        break;
    case MOD_COMMAND_ELIMINATE:
        player->eliminated = command->value != 0;
        break;
    case MOD_COMMAND_AURA:
        if (command->value == AURA_NONE) {
            player->granted = (Auras){.honours = player->granted.honours};
        } else {
            player_grant_aura(commit, id, (Aura)command->value);
        }
        break;
    case MOD_COMMAND_RESPAWN:
        tee_despawn(commit, id);
        player->eliminated = false;
        break;
    default:
        if (commit->state->tees[id].state == TEE_ALIVE) {
            apply_to_tee(commit, command);
        }
    }
    commit->state->tees[id].fov = view_range_fov(commit->state, commit->rules, id);
}

static void undo(const CommitContext *commit) {
    pickups_reset(commit, MAIN_STAGE);
    FOR_EACH_ID (id, commit->state->player_ids) {
        const Player *player = &commit->state->players[id];
        if (player->stage == MAIN_STAGE) {
            apply_to_player(commit, &(ModCommand){MOD_COMMAND_AURA, id, .value = AURA_NONE});
            apply_to_player(commit, &(ModCommand){MOD_COMMAND_RESPAWN, .player = id});
        }
    }
}

static void apply_to_stage(const CommitContext *commit, const ModCommand *command) {
    State *state = commit->state;
    switch (command->kind) {
    case MOD_COMMAND_TEAM_SCORE:
        state->stages[MAIN_STAGE].team_scores[command->value] = command->amount;
        break;
    case MOD_COMMAND_END_ROUND:
        match_end_round(commit, MAIN_STAGE, command->player, (Team)command->value);
        break;
    case MOD_COMMAND_END_MATCH:
        match_end(commit, MAIN_STAGE, command->player, (Team)command->value);
        break;
    case MOD_COMMAND_SPAWN_PICKUP:
        id_list_remove(&state->spawned_pickup_ids, command->value);
        id_list_insert(&state->spawned_pickup_ids, command->value);
        state->spawned_pickups[command->value] = command->pickup;
        break;
    case MOD_COMMAND_CLEAR_PICKUP:
        id_list_remove(&state->spawned_pickup_ids, command->value);
        break;
    case MOD_COMMAND_HIDE_PICKUP:
        pickup_hide(state, MAIN_STAGE, command->value);
        break;
    default:
        undo(commit);
    }
}

void world_apply_mod_command(World *world, const ModCommand *command, Events *events) {
    const CommitContext commit = {world->map, &world->rules, world_edit(world), events};
    if (command->kind >= MOD_COMMAND_TEAM_SCORE) {
        apply_to_stage(&commit, command);
        return;
    }
    const Player *player = &commit.state->players[command->player];
    if (player->present && player->stage == MAIN_STAGE && player->team != TEAM_SPECTATORS) {
        apply_to_player(&commit, command);
    }
}
