#include "shared/sim/command.h"

#include "shared/sim/damage.h"
#include "shared/sim/despawn.h"
#include "shared/sim/flag.h"
#include "shared/sim/lap.h"
#include "shared/sim/lobby.h"
#include "shared/sim/match.h"
#include "shared/sim/mode.h"
#include "shared/sim/player.h"
#include "shared/sim/race.h"
#include "shared/sim/spawn.h"
#include "shared/sim/team.h"
#include "shared/sim/terrain.h"
#include "shared/sim/tutorial.h"
#include "shared/sim/view_range.h"

#include <string.h>

enum { NO_STAGE = -1 };

// Changing team or stage during a fight counts as a death, so that it is no escape.
static void forfeit_fight(const CommitContext *commit, PlayerId id) {
    if (commit->state->tees[id].alarm > 0 && !stage_mode(commit_stage_of(commit, id))->race) {
        damage_kill_self(commit, id, true);
    }
}

// The player's shots fly on, with the team that they had, but nobody is credited for them.
static void leave_stage(const CommitContext *commit, PlayerId id) {
    State *state = commit->state;
    const StageId stage = state->players[id].stage;
    tee_despawn(commit, id);
    bool is_empty = stage != MAIN_STAGE;
    FOR_EACH_ID (other, state->player_ids) {
        is_empty = is_empty && (other == id || state->players[other].stage != stage);
    }
    for (int32_t i = 0; i < state->projectile_count; i++) {
        state->projectiles[i].orphan |= state->projectiles[i].shooter == id;
    }
    if (is_empty) {
        match_close(commit, stage);
    }
}

static void enter_stage(const CommitContext *commit, PlayerId id, StageId stage,
                        bool as_spectator) {
    State *state = commit->state;
    state->players[id].stage = stage;
    state->players[id].visitor = as_spectator;
    state->players[id].score = state->players[id].best_ms = 0;
    state->players[id].ready = false;
    state->tees[id].life++;
    team_assign(commit, id, as_spectator ? TEAM_SPECTATORS : team_choose(state, id));
}

// NO_STAGE if all are open.
static StageId free_stage(const State *state) {
    for (StageId stage = 0; stage < MAX_STAGES; stage++) {
        if (!state->stages[stage].open) {
            return stage;
        }
    }
    return NO_STAGE;
}

// Whether the map keeps a player from racing there. Those who race alone are all solo, so they can
// share the main stage unless the map has switches.
static bool is_team_forbidden(const CommitContext *commit, StageId stage) {
    const Map *map = commit->map;
    return map->settings.teams == TEAMS_SOLO && stage_mode(&commit->state->stages[stage])->race &&
           (race_stage_is_team(commit->state, stage) || map->marks.switch_count > 0) &&
           race_stage_team(commit->state, stage).count > 0;
}

// The main stage, or a new one for a player who must race alone.
static StageId stage_for_newcomer(const CommitContext *commit) {
    const StageId stage = free_stage(commit->state);
    if (stage == NO_STAGE || !is_team_forbidden(commit, MAIN_STAGE)) {
        return MAIN_STAGE;
    }
    match_open(commit, stage, commit->state->stages[MAIN_STAGE].mode);
    return stage;
}

static void join(const CommitContext *commit, PlayerId id, bool bot) {
    State *state = commit->state;
    Player *player = &state->players[id];
    assert(!player->present);
    const StageId stage = stage_for_newcomer(commit);
    *player =
        (Player){.present = true, .bot = bot, .generation = (uint8_t)(player->generation + 1)};
    id_list_insert(&state->player_ids, id);
    Tee *tee = &state->tees[id];
    tee->input = (Input){0};
    tee->position = spot_position(&commit->map->spawns.items[0]);
    enter_stage(commit, id, stage, false);
}

static void leave(const CommitContext *commit, PlayerId id) {
    leave_stage(commit, id);
    commit->state->players[id].present = false;
    id_list_remove(&commit->state->player_ids, id);
    Pause *pause = &commit->state->pause;
    pause->by = pause->state != PAUSE_OFF && pause->by == id ? NOBODY : pause->by;
}

static CommandResult change_team(const CommitContext *commit, PlayerId id, Team wanted,
                                 bool by_host) {
    const State *state = commit->state;
    const Team current = state->players[id].team;
    const bool picks_side = wanted == TEAM_RED || wanted == TEAM_BLUE;
    if (wanted == current || (wanted == TEAM_NONE && current != TEAM_SPECTATORS)) {
        return wanted == TEAM_SPECTATORS ? REFUSED_ALREADY_SPECTATING : REFUSED_ALREADY_PLAYING;
    }
    if (picks_side && !stage_mode(commit_stage_of(commit, id))->teams) {
        return REFUSED_NO_TEAMS;
    }
    if (picks_side && !by_host && !team_has_room(commit, id, wanted)) {
        return REFUSED_TEAMS_UNEVEN;
    }
    if (wanted != TEAM_SPECTATORS && laps_team_is_under_way(state, state->players[id].stage)) {
        return REFUSED_TEAM_UNDER_WAY;
    }
    if (wanted != TEAM_SPECTATORS && state->players[id].stage != MAIN_STAGE &&
        is_team_forbidden(commit, state->players[id].stage)) {
        return REFUSED_NO_RACE_TEAMS;
    }
    Player *player = &commit->state->players[id];
    if (player->visitor && state->stages[player->stage].lock != STAGE_UNLOCKED) {
        return REFUSED_STAGE_LOCKED;
    }
    player->visitor = false;
    if (!by_host) {
        forfeit_fight(commit, id);
    }
    team_assign(commit, id, wanted == TEAM_NONE ? team_choose(state, id) : wanted);
    return COMMAND_DONE;
}

// Someone who is on that side already keeps their tee.
static CommandResult assign_team(const CommitContext *commit, PlayerId id, Team wanted, bool pins) {
    Player *player = &commit->state->players[id];
    const bool picks_side = wanted == TEAM_RED || wanted == TEAM_BLUE;
    const CommandResult result =
        picks_side && wanted == player->team ? COMMAND_DONE : change_team(commit, id, wanted, true);
    if (result == COMMAND_DONE) {
        player->pinned = pins && picks_side;
    }
    return result;
}

static CommandResult move_to_stage(const CommitContext *commit, PlayerId id, int32_t stage,
                                   bool is_admitted) {
    const State *state = commit->state;
    if (stage < 0 || stage >= MAX_STAGES || !state->stages[stage].open) {
        return REFUSED_NO_SUCH_STAGE;
    }
    if (stage == state->players[id].stage) {
        return REFUSED_ALREADY_ON_STAGE;
    }
    const bool as_spectator = state->players[id].team == TEAM_SPECTATORS;
    if (!as_spectator && !is_admitted && state->stages[stage].lock != STAGE_UNLOCKED) {
        return REFUSED_STAGE_LOCKED;
    }
    if (!as_spectator && laps_team_is_under_way(state, stage)) {
        return REFUSED_TEAM_UNDER_WAY;
    }
    if (!as_spectator && is_team_forbidden(commit, stage)) {
        return REFUSED_NO_RACE_TEAMS;
    }
    const int32_t best_ms = state->players[id].best_ms;
    const bool is_back =
        stage == MAIN_STAGE && commit_stage_of(commit, id)->practice == PRACTICE_OWN_CLOCKS;
    forfeit_fight(commit, id);
    leave_stage(commit, id);
    enter_stage(commit, id, stage, as_spectator);
    commit->state->players[id].best_ms = is_back ? best_ms : 0;
    commit->state->players[id].visitor = as_spectator && !is_admitted;
    return COMMAND_DONE;
}

static CommandResult open_stage(const CommitContext *commit, PlayerId id, const Mode *mode) {
    if (mode->tutorial) {
        return REFUSED_NO_SUCH_STAGE;
    }
    if (!mode_fits(mode, commit->map)) {
        return mode->race ? REFUSED_NO_COURSE : REFUSED_NO_FLAGS;
    }
    if (mode->race && commit->map->settings.teams == TEAMS_NONE) {
        return REFUSED_NO_RACE_TEAMS;
    }
    const StageId stage = free_stage(commit->state);
    if (stage == NO_STAGE) {
        return REFUSED_NO_FREE_STAGE;
    }
    match_open(commit, stage, mode->id);
    forfeit_fight(commit, id);
    leave_stage(commit, id);
    enter_stage(commit, id, stage, false);
    return COMMAND_DONE;
}

// Spectators who are left alone on a stage may unlock it.
CommandResult stage_lock_check(const State *state, PlayerId id) {
    const StageId stage = state->players[id].stage;
    if (stage == MAIN_STAGE) {
        return REFUSED_MAIN_STAGE_LOCK;
    }
    bool has_players = false;
    FOR_EACH_ID (other, state->player_ids) {
        has_players |= state->players[other].stage == stage && !state->players[other].visitor;
    }
    return state->stages[stage].lock == STAGE_LOCKED_BY_SERVER ||
                   (state->players[id].visitor && has_players)
               ? REFUSED_NOT_YOUR_LOCK
               : COMMAND_DONE;
}

static CommandResult lock_stage(const CommitContext *commit, PlayerId id, StageLock lock) {
    const CommandResult result = stage_lock_check(commit->state, id);
    if (result == REFUSED_MAIN_STAGE_LOCK ||
        (result != COMMAND_DONE && lock != STAGE_LOCKED_BY_SERVER)) {
        return result;
    }
    commit->state->stages[commit->state->players[id].stage].lock = (uint8_t)lock;
    return COMMAND_DONE;
}

static void place(const CommitContext *commit, PlayerId id, StageId stage, Team team) {
    State *state = commit->state;
    if (stage != state->players[id].stage) {
        if (!state->stages[stage].open) {
            match_open(commit, stage, state->stages[MAIN_STAGE].mode);
            state->stages[stage].lock = STAGE_LOCKED_BY_SERVER;
        }
        leave_stage(commit, id);
        enter_stage(commit, id, stage, true);
    }
    state->players[id].visitor = team == TEAM_SPECTATORS;
    state->players[id].stance = STANCE_PLAYING;
    team_assign(commit, id, team);
}

CommandResult racer_check(const State *state, PlayerId id) {
    const Player *player = &state->players[id];
    return !stage_mode(&state->stages[player->stage])->race ? REFUSED_NOT_RACING
           : player->team == TEAM_SPECTATORS                ? REFUSED_NO_TEE
                                                            : COMMAND_DONE;
}

static CommandResult join_practice(const CommitContext *commit, PlayerId id, int32_t stage) {
    State *state = commit->state;
    if (state->players[id].stage != MAIN_STAGE || stage < 0 || stage >= MAX_STAGES ||
        !state->stages[stage].open || state->stages[stage].practice != PRACTICE_OWN_CLOCKS) {
        return REFUSED_NO_SUCH_STAGE;
    }
    if (is_team_forbidden(commit, stage)) {
        return REFUSED_NO_RACE_TEAMS;
    }
    Tee tee = state->tees[id];
    leave_stage(commit, id);
    tee.life++;
    if (tee.hook.state == HOOK_ON_TEE) {
        hook_release(&tee.hook);
    }
    state->tees[id] = tee;
    state->players[id].stage = stage;
    state->players[id].ready = false;
    return COMMAND_DONE;
}

static CommandResult start_practice(const CommitContext *commit, PlayerId id) {
    State *state = commit->state;
    Stage *own = commit_stage_of(commit, id);
    if (state->players[id].stage != MAIN_STAGE) {
        own->practice = own->practice == PRACTICE_OFF ? PRACTICE_TEAM : own->practice;
        return COMMAND_DONE;
    }
    const StageId stage = free_stage(state);
    if (stage == NO_STAGE) {
        return REFUSED_NO_FREE_STAGE;
    }
    match_open(commit, stage, own->mode);
    state->stages[stage].practice = PRACTICE_OWN_CLOCKS;
    state->stages[stage].lock = STAGE_LOCKED;
    memcpy(state->switches[stage], state->switches[MAIN_STAGE], sizeof state->switches[stage]);
    return join_practice(commit, id, stage);
}

// Someone for whom the map leaves no room on the main stage keeps theirs, as a team of one.
static CommandResult stop_practice(const CommitContext *commit, PlayerId id) {
    const StageId stage = commit->state->players[id].stage;
    const Practice practice = commit->state->stages[stage].practice;
    if (practice == PRACTICE_OFF) {
        return REFUSED_NOT_PRACTISING;
    }
    if (practice == PRACTICE_TEAM || move_to_stage(commit, id, MAIN_STAGE, true) != COMMAND_DONE) {
        commit->state->stages[stage].practice = PRACTICE_OFF;
        match_reset_stage(commit, stage);
    }
    return COMMAND_DONE;
}

static CommandResult change_practice(const CommitContext *commit, Command command) {
    const CommandResult result = racer_check(commit->state, command.player);
    return result != COMMAND_DONE                   ? result
           : command.kind == COMMAND_START_PRACTICE ? start_practice(commit, command.player)
           : command.kind == COMMAND_STOP_PRACTICE
               ? stop_practice(commit, command.player)
               : join_practice(commit, command.player, command.value);
}

static void reset_idle(Player *player) {
    player->idle = 0;
    player->away = false;
}

static CommandResult change_stance(const CommitContext *commit, PlayerId id, Stance stance) {
    Tee *tee = &commit->state->tees[id];
    const Stage *stage = commit_stage_of(commit, id);
    if (stance != STANCE_PLAYING && tee->state != TEE_ALIVE) {
        return REFUSED_NO_TEE;
    }
    if (stance == STANCE_GHOST) {
        if (pause_halts_play(&commit->state->pause)) {
            return REFUSED_PAUSED;
        }
        const bool counts = phase_is_in_play(stage->phase) || stage->phase == PHASE_COUNTDOWN;
        const bool may_pause = stage_mode(stage)->race && commit->map->settings.pauseable != 0;
        if (counts && !stage_mode(stage)->allows_ghosts && !may_pause) {
            return REFUSED_NO_GHOSTS;
        }
        if (may_pause && !(terrain_is_on_ground(commit->map, commit->rules, tee->position) &&
                           vec_shorter_than(tee->velocity, UNIT))) {
            return REFUSED_NOT_AT_REST;
        }
        if (tee->alarm > 0 || tee->dash.left > 0) {
            return REFUSED_IN_FIGHT;
        }
        flag_drop(commit, id);
        tee->velocity = (Vec){0, 0};
        tee->hook = (Hook){0};
        tee->arms.reload = tee->arms.refill = 0;
    }
    commit->state->players[id].stance = stance;
    reset_idle(&commit->state->players[id]);
    return COMMAND_DONE;
}

static CommandResult set_ready(State *state, PlayerId id, bool ready) {
    Player *player = &state->players[id];
    if (!lobby_has_player(state, id) || player->team == TEAM_SPECTATORS) {
        return REFUSED_NO_LOBBY;
    }
    player->ready = ready;
    reset_idle(player);
    return COMMAND_DONE;
}

static CommandResult apply_to_player(const CommitContext *commit, Command command) {
    const PlayerId id = command.player;
    const bool alive = commit->state->tees[id].state == TEE_ALIVE;
    switch (command.kind) {
    case COMMAND_JOIN:
        join(commit, id, command.value != 0);
        return COMMAND_DONE;
    case COMMAND_LEAVE:
        leave(commit, id);
        return COMMAND_DONE;
    case COMMAND_TEAM:
        return change_team(commit, id, (Team)command.value, false);
    case COMMAND_ASSIGN_TEAM:
    case COMMAND_PIN_TEAM:
        return assign_team(commit, id, (Team)command.value, command.kind == COMMAND_PIN_TEAM);
    case COMMAND_OPEN_STAGE:
        return open_stage(commit, id, mode_with_id(command.value));
    case COMMAND_ENTER_STAGE:
    case COMMAND_ADMIT_TO_STAGE:
        return move_to_stage(commit, id, command.value, command.kind == COMMAND_ADMIT_TO_STAGE);
    case COMMAND_LOCK_STAGE:
        return lock_stage(commit, id, (StageLock)command.value);
    case COMMAND_STANCE:
        return change_stance(commit, id, (Stance)command.value);
    case COMMAND_GRANT_AURA:
        player_grant_aura(commit, id, (Aura)command.value);
        return COMMAND_DONE;
    case COMMAND_SET_SCORE:
        commit->state->players[id].score = command.value;
        return COMMAND_DONE;
    case COMMAND_PLACE:
        place(commit, id, command.value / TEAM_COUNT, (Team)(command.value % TEAM_COUNT));
        return COMMAND_DONE;
    case COMMAND_SET_TEAM_SCORE:
        commit_stage_of(commit, id)->team_scores[commit->state->players[id].team] = command.value;
        return COMMAND_DONE;
    case COMMAND_SET_CAPTURES:
        commit_stage_of(commit, id)->captures[commit->state->players[id].team] = command.value;
        return COMMAND_DONE;
    case COMMAND_SET_CLOCK:
        commit_stage_of(commit, id)->clock = command.value;
        return COMMAND_DONE;
    case COMMAND_RESET_IDLE:
        reset_idle(&commit->state->players[id]);
        return COMMAND_DONE;
    case COMMAND_START_PRACTICE:
    case COMMAND_JOIN_PRACTICE:
    case COMMAND_STOP_PRACTICE:
        return change_practice(commit, command);
    case COMMAND_ZOOM:
        if (!stage_mode(commit_stage_of(commit, id))->race) {
            return REFUSED_NOT_RACING;
        }
        commit->state->players[id].zoom = CLAMP(command.value, MIN_ZOOM, MAX_ZOOM);
        return COMMAND_DONE;
    case COMMAND_READY:
        return set_ready(commit->state, id, command.value != 0);
    case COMMAND_SKIP_LESSON:
        return tutorial_skip_lesson(commit, commit->state->players[id].stage) ? COMMAND_DONE
                                                                              : REFUSED_NO_SKIP;
    case COMMAND_KILL:
        if (pause_halts_play(&commit->state->pause)) {
            return REFUSED_PAUSED;
        }
        if (stage_mode(commit_stage_of(commit, id))->race) {
            tee_despawn(commit, id); // it spawns again in the next step
            return COMMAND_DONE;
        }
        if (alive) {
            damage_kill_self(commit, id, true);
        }
        break;
    case COMMAND_REARM:
        if (alive) {
            Tee *tee = &commit->state->tees[id];
            tee->arms = (Inventory){.shots = tee->arms.shots};
            tee->dash = (Dash){0};
            spawn_equip(commit, id);
        }
        break;
    case COMMAND_EMOTE:
        if (alive) {
            commit_emit(commit, commit->state->players[id].stage,
                        (Event){.kind = EVENT_EMOTE, .tee = id, .amount = command.value});
        }
        break;
    case COMMAND_RESTART:
    case COMMAND_OPEN_LOBBY:
        assert(false); // it has no player
    }
    return alive ? COMMAND_DONE : REFUSED_NO_TEE;
}

CommandResult world_apply(World *world, Command command, Events *events) {
    const CommitContext commit = {world->map, &world->rules, world_edit(world), events};
    if (command.kind == COMMAND_RESTART) {
        match_start(&commit, command.value);
        return COMMAND_DONE;
    }
    if (command.kind == COMMAND_OPEN_LOBBY) {
        match_open_lobby(&commit);
        return COMMAND_DONE;
    }
    assert(command.kind == COMMAND_JOIN || commit.state->players[command.player].present);
    const CommandResult result = apply_to_player(&commit, command);
    commit.state->tees[command.player].fov =
        view_range_fov(commit.state, &world->rules, command.player);
    return result;
}

void world_set_results_timer(World *world, StageId stage, int32_t steps) {
    Stage *edited = &world_edit(world)->stages[stage];
    if (edited->phase == PHASE_RESULTS) {
        edited->timer = CLAMP(steps, 0, MAX_TIMER);
    }
}
