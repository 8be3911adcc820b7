#include "sim/command.h"

#include "sim/mode.h"
#include "sim/sight.h"

static const char TEAM_UNDER_WAY[] = "That team is under way. Only spectators can join it now.";

// Going elsewhere is no way out of a losing fight.
static void forfeit_fight(const Referee *referee, PlayerId id) {
    if (referee->state->tees[id].alarm > 0 && !stage_mode(referee_stage_of(referee, id))->race) {
        damage_perish(referee, id, true);
    }
}

// Its shots fly on, with the team that they had, but nobody is credited for them.
static void leave_stage(const Referee *referee, PlayerId id) {
    State *state = referee->state;
    const StageId stage = state->players[id].stage;
    tee_withdraw(referee, id);
    bool deserted = stage != MAIN_STAGE;
    FOR_EACH_ID (other, state->player_ids) {
        deserted = deserted && (other == id || state->players[other].stage != stage);
    }
    for (int32_t i = 0; i < state->projectile_count; i++) {
        state->projectiles[i].orphan |= state->projectiles[i].shooter == id;
    }
    if (deserted) {
        match_close(referee, stage);
    }
}

static void enter_stage(const Referee *referee, PlayerId id, StageId stage, bool to_watch) {
    State *state = referee->state;
    state->players[id].stage = stage;
    state->players[id].score = state->players[id].best_ms = 0;
    state->tees[id].life++;
    team_assign(referee, id, to_watch ? TEAM_SPECTATORS : team_for_newcomer(state, id));
}

static void join(const Referee *referee, PlayerId id, bool bot) {
    State *state = referee->state;
    Player *player = &state->players[id];
    assert(!player->present);
    *player =
        (Player){.present = true, .bot = bot, .generation = (uint8_t)(player->generation + 1)};
    ids_insert(&state->player_ids, id);
    Tee *tee = &state->tees[id];
    tee->input = (Input){0};
    tee->position = spot_position(&referee->map->spawns.items[0]);
    enter_stage(referee, id, MAIN_STAGE, false);
}

static void leave(const Referee *referee, PlayerId id) {
    leave_stage(referee, id);
    referee->state->players[id].present = false;
    ids_remove(&referee->state->player_ids, id);
}

static const char *change_team(const Referee *referee, PlayerId id, Team wish) {
    const State *state = referee->state;
    const Team present = state->players[id].team;
    const bool picks_side = wish == TEAM_RED || wish == TEAM_BLUE;
    if (wish == present || (wish == TEAM_NONE && present != TEAM_SPECTATORS)) {
        return wish == TEAM_SPECTATORS ? "You are already spectating." : "You are already playing.";
    }
    if (picks_side && !stage_mode(referee_stage_of(referee, id))->teams) {
        return "This mode has no teams.";
    }
    if (picks_side && !team_has_room(referee, id, wish)) {
        return "That would make the teams uneven.";
    }
    if (wish != TEAM_SPECTATORS && laps_lock_stage(state, state->players[id].stage)) {
        return TEAM_UNDER_WAY;
    }
    forfeit_fight(referee, id);
    team_assign(referee, id, wish == TEAM_NONE ? team_for_newcomer(state, id) : wish);
    return NULL;
}

static const char *move_to_stage(const Referee *referee, PlayerId id, int32_t stage) {
    const State *state = referee->state;
    if (stage < 0 || stage >= MAX_STAGES || !state->stages[stage].open) {
        return "There is no such stage.";
    }
    if (stage == state->players[id].stage) {
        return "You are already on that stage.";
    }
    const bool to_watch = state->players[id].team == TEAM_SPECTATORS;
    if (!to_watch && laps_lock_stage(state, stage)) {
        return TEAM_UNDER_WAY;
    }
    forfeit_fight(referee, id);
    leave_stage(referee, id);
    enter_stage(referee, id, stage, to_watch);
    return NULL;
}

static const char *open_stage(const Referee *referee, PlayerId id, const Mode *mode) {
    if (!mode_fits(mode, referee->map)) {
        return mode->race ? "This map has no race course." : "This map has no flags for that mode.";
    }
    for (StageId stage = 0; stage < MAX_STAGES; stage++) {
        if (!referee->state->stages[stage].open) {
            match_open(referee, stage, mode->id);
            forfeit_fight(referee, id);
            leave_stage(referee, id);
            enter_stage(referee, id, stage, false);
            return NULL;
        }
    }
    return "Every stage is in use.";
}

static void wake(Player *player) {
    player->idle = 0;
    player->away = false;
}

static const char *change_stance(const Referee *referee, PlayerId id, Stance stance) {
    Tee *tee = &referee->state->tees[id];
    const Stage *stage = referee_stage_of(referee, id);
    if (stance != STANCE_PLAYING && tee->state != TEE_ALIVE) {
        return "You have no tee in play.";
    }
    if (stance == STANCE_GHOST) {
        const bool counts = phase_is_fight(stage->phase) || stage->phase == PHASE_COUNTDOWN;
        if (counts && !stage_mode(stage)->ghosts) {
            return "This mode has no ghosts. Use /pause.";
        }
        if (tee->alarm > 0 || tee->dash.left > 0) {
            return "Not in the middle of a fight.";
        }
        flag_drop(referee, id);
        tee->velocity = (Vec){0, 0};
        tee->hook = (Hook){0};
        tee->arms.reload = tee->arms.refill = 0;
    }
    referee->state->players[id].stance = stance;
    wake(&referee->state->players[id]);
    return NULL;
}

static void grant(const Referee *referee, PlayerId id, Aura aura) {
    Player *player = &referee->state->players[id];
    if (aura == AURA_NONE) {
        player->granted = (Auras){0};
    } else if (aura_group(aura) == AURAS_BRIEF) {
        referee_announce(referee, player->stage,
                         (Event){.kind = EVENT_AURA, .tee = id, .amount = (int32_t)aura});
    } else {
        auras_put(&player->granted, aura);
    }
}

static const char *carry_out(const Referee *referee, Command command) {
    const PlayerId id = command.player;
    const bool alive = referee->state->tees[id].state == TEE_ALIVE;
    switch (command.kind) {
    case COMMAND_JOIN:
        join(referee, id, command.value != 0);
        return NULL;
    case COMMAND_LEAVE:
        leave(referee, id);
        return NULL;
    case COMMAND_TEAM:
        return change_team(referee, id, (Team)command.value);
    case COMMAND_OPEN_STAGE:
        return open_stage(referee, id, mode_with_id(command.value));
    case COMMAND_ENTER_STAGE:
        return move_to_stage(referee, id, command.value);
    case COMMAND_STANCE:
        return change_stance(referee, id, (Stance)command.value);
    case COMMAND_GRANT:
        grant(referee, id, (Aura)command.value);
        return NULL;
    case COMMAND_SCORE:
        referee->state->players[id].score = command.value;
        return NULL;
    case COMMAND_WAKE:
        wake(&referee->state->players[id]);
        return NULL;
    case COMMAND_KILL:
        if (stage_mode(referee_stage_of(referee, id))->race) {
            tee_withdraw(referee, id); // it spawns again in the next step
            return NULL;
        }
        if (alive) {
            damage_perish(referee, id, true);
        }
        break;
    case COMMAND_EMOTE:
        if (alive) {
            referee_announce(referee, referee->state->players[id].stage,
                             (Event){.kind = EVENT_EMOTE, .tee = id, .amount = command.value});
        }
        break;
    }
    return alive ? NULL : "You have no tee in play.";
}

const char *world_apply(World *world, Command command, Events *events) {
    const Referee referee = {world->map, &world->rules, world_edit(world), events};
    assert(command.kind == COMMAND_JOIN || referee.state->players[command.player].present);
    const char *refusal = carry_out(&referee, command);
    referee.state->tees[command.player].fov =
        sight_fov(referee.state, &world->rules, command.player);
    return refusal;
}

void world_restart(World *world, StageId stage, Events *events) {
    match_start(&(Referee){world->map, &world->rules, world_edit(world), events}, stage);
}
