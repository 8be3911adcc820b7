#include "shared/sim/command.h"

#include "shared/sim/mode.h"
#include "shared/sim/view_range.h"

static const char TEAM_UNDER_WAY[] = "That team is under way. Only spectators can join it now.";

// Going elsewhere is no way out of a losing fight.
static void forfeit_fight(const CommitContext *commit, PlayerId id) {
    if (commit->state->tees[id].alarm > 0 && !stage_mode(commit_stage_of(commit, id))->race) {
        damage_kill_self(commit, id, true);
    }
}

// Its shots fly on, with the team that they had, but nobody is credited for them.
static void leave_stage(const CommitContext *commit, PlayerId id) {
    State *state = commit->state;
    const StageId stage = state->players[id].stage;
    tee_despawn(commit, id);
    bool deserted = stage != MAIN_STAGE;
    FOR_EACH_ID (other, state->player_ids) {
        deserted = deserted && (other == id || state->players[other].stage != stage);
    }
    for (int32_t i = 0; i < state->projectile_count; i++) {
        state->projectiles[i].orphan |= state->projectiles[i].shooter == id;
    }
    if (deserted) {
        match_close(commit, stage);
    }
}

static void enter_stage(const CommitContext *commit, PlayerId id, StageId stage, bool to_watch) {
    State *state = commit->state;
    state->players[id].stage = stage;
    state->players[id].score = state->players[id].best_ms = 0;
    state->tees[id].life++;
    team_assign(commit, id, to_watch ? TEAM_SPECTATORS : team_choose(state, id));
}

static void join(const CommitContext *commit, PlayerId id, bool bot) {
    State *state = commit->state;
    Player *player = &state->players[id];
    assert(!player->present);
    *player =
        (Player){.present = true, .bot = bot, .generation = (uint8_t)(player->generation + 1)};
    id_list_insert(&state->player_ids, id);
    Tee *tee = &state->tees[id];
    tee->input = (Input){0};
    tee->position = spot_position(&commit->map->spawns.items[0]);
    enter_stage(commit, id, MAIN_STAGE, false);
}

static void leave(const CommitContext *commit, PlayerId id) {
    leave_stage(commit, id);
    commit->state->players[id].present = false;
    id_list_remove(&commit->state->player_ids, id);
}

static const char *change_team(const CommitContext *commit, PlayerId id, Team wish) {
    const State *state = commit->state;
    const Team present = state->players[id].team;
    const bool picks_side = wish == TEAM_RED || wish == TEAM_BLUE;
    if (wish == present || (wish == TEAM_NONE && present != TEAM_SPECTATORS)) {
        return wish == TEAM_SPECTATORS ? "You are already spectating." : "You are already playing.";
    }
    if (picks_side && !stage_mode(commit_stage_of(commit, id))->teams) {
        return "This mode has no teams.";
    }
    if (picks_side && !team_has_room(commit, id, wish)) {
        return "That would make the teams uneven.";
    }
    if (wish != TEAM_SPECTATORS && laps_stage_is_locked(state, state->players[id].stage)) {
        return TEAM_UNDER_WAY;
    }
    forfeit_fight(commit, id);
    team_assign(commit, id, wish == TEAM_NONE ? team_choose(state, id) : wish);
    return NULL;
}

static const char *move_to_stage(const CommitContext *commit, PlayerId id, int32_t stage) {
    const State *state = commit->state;
    if (stage < 0 || stage >= MAX_STAGES || !state->stages[stage].open) {
        return "There is no such stage.";
    }
    if (stage == state->players[id].stage) {
        return "You are already on that stage.";
    }
    const bool to_watch = state->players[id].team == TEAM_SPECTATORS;
    if (!to_watch && laps_stage_is_locked(state, stage)) {
        return TEAM_UNDER_WAY;
    }
    forfeit_fight(commit, id);
    leave_stage(commit, id);
    enter_stage(commit, id, stage, to_watch);
    return NULL;
}

static const char *open_stage(const CommitContext *commit, PlayerId id, const Mode *mode) {
    if (!mode_fits(mode, commit->map)) {
        return mode->race ? "This map has no race course." : "This map has no flags for that mode.";
    }
    for (StageId stage = 0; stage < MAX_STAGES; stage++) {
        if (!commit->state->stages[stage].open) {
            match_open(commit, stage, mode->id);
            forfeit_fight(commit, id);
            leave_stage(commit, id);
            enter_stage(commit, id, stage, false);
            return NULL;
        }
    }
    return "Every stage is in use.";
}

static void wake(Player *player) {
    player->idle = 0;
    player->away = false;
}

static const char *change_stance(const CommitContext *commit, PlayerId id, Stance stance) {
    Tee *tee = &commit->state->tees[id];
    const Stage *stage = commit_stage_of(commit, id);
    if (stance != STANCE_PLAYING && tee->state != TEE_ALIVE) {
        return "You have no tee in play.";
    }
    if (stance == STANCE_GHOST) {
        const bool counts = phase_is_in_play(stage->phase) || stage->phase == PHASE_COUNTDOWN;
        if (counts && !stage_mode(stage)->allows_ghosts) {
            return "This mode has no ghosts. Use /pause.";
        }
        if (tee->alarm > 0 || tee->dash.left > 0) {
            return "Not in the middle of a fight.";
        }
        flag_drop(commit, id);
        tee->velocity = (Vec){0, 0};
        tee->hook = (Hook){0};
        tee->arms.reload = tee->arms.refill = 0;
    }
    commit->state->players[id].stance = stance;
    wake(&commit->state->players[id]);
    return NULL;
}

static void grant(const CommitContext *commit, PlayerId id, Aura aura) {
    Player *player = &commit->state->players[id];
    if (aura == AURA_NONE) {
        player->granted = (Auras){0};
    } else if (aura_group(aura) == AURAS_BRIEF) {
        commit_emit(commit, player->stage,
                    (Event){.kind = EVENT_AURA, .tee = id, .amount = (int32_t)aura});
    } else {
        auras_add(&player->granted, aura);
    }
}

static const char *carry_out(const CommitContext *commit, Command command) {
    const PlayerId id = command.player;
    const bool alive = commit->state->tees[id].state == TEE_ALIVE;
    switch (command.kind) {
    case COMMAND_JOIN:
        join(commit, id, command.value != 0);
        return NULL;
    case COMMAND_LEAVE:
        leave(commit, id);
        return NULL;
    case COMMAND_TEAM:
        return change_team(commit, id, (Team)command.value);
    case COMMAND_OPEN_STAGE:
        return open_stage(commit, id, mode_with_id(command.value));
    case COMMAND_ENTER_STAGE:
        return move_to_stage(commit, id, command.value);
    case COMMAND_STANCE:
        return change_stance(commit, id, (Stance)command.value);
    case COMMAND_GRANT_AURA:
        grant(commit, id, (Aura)command.value);
        return NULL;
    case COMMAND_SET_SCORE:
        commit->state->players[id].score = command.value;
        return NULL;
    case COMMAND_RESET_IDLE:
        wake(&commit->state->players[id]);
        return NULL;
    case COMMAND_KILL:
        if (stage_mode(commit_stage_of(commit, id))->race) {
            tee_despawn(commit, id); // it spawns again in the next step
            return NULL;
        }
        if (alive) {
            damage_kill_self(commit, id, true);
        }
        break;
    case COMMAND_EMOTE:
        if (alive) {
            commit_emit(commit, commit->state->players[id].stage,
                        (Event){.kind = EVENT_EMOTE, .tee = id, .amount = command.value});
        }
        break;
    }
    return alive ? NULL : "You have no tee in play.";
}

const char *world_apply(World *world, Command command, Events *events) {
    const CommitContext commit = {world->map, &world->rules, world_edit(world), events};
    assert(command.kind == COMMAND_JOIN || commit.state->players[command.player].present);
    const char *refusal = carry_out(&commit, command);
    commit.state->tees[command.player].fov =
        view_range_fov(commit.state, &world->rules, command.player);
    return refusal;
}

void world_restart(World *world, StageId stage, Events *events) {
    match_start(&(CommitContext){world->map, &world->rules, world_edit(world), events}, stage);
}
