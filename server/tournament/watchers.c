#include "server/tournament/watchers.h"

#include "server/net/notify.h"
#include "shared/sim/mode.h"

// Marks the players who have been called, and returns those who are in a game.
static IdSet mark_called_players(const Tournament *tournament) {
    const TournamentView *view = &tournament->view;
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        tournament->context.roster->slots[id].is_called = false;
    }
    IdSet playing = {0};
    for (int32_t i = 0; i < view->live.count; i++) {
        const MatchControl *control = &tournament->controls[i];
        for (int32_t side = 0; side < 2; side++) {
            const Entrant *entrant = &view->entrants[control->sides[side]];
            for (int32_t at = 0; at < entrant->member_count; at++) {
                const PlayerId id = entrant->members[at].player;
                if (id != NOBODY) {
                    tournament->context.roster->slots[id].is_called = true;
                    id_set_put(&playing, id,
                               live_match_has_stage(&view->live.items[i]) &&
                                   control->placed[side][at]);
                }
            }
        }
    }
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        tournament->context.roster->slots[id].sits_out &=
            tournament->context.roster->slots[id].is_called;
    }
    return playing;
}

// The game that they watch already, or else the latest in the bracket that is being played.
static StageId stage_to_watch(const LiveMatches *live, StageId present) {
    const LiveMatch *best = NULL;
    for (const LiveMatch *match = live->items; match < live->items + live->count; match++) {
        if (live_match_has_stage(match) && match->stage == present) {
            return present;
        }
        if (match->phase == LIVE_PLAYING && (best == NULL || match->match > best->match)) {
            best = match;
        }
    }
    return best != NULL ? best->stage : MAIN_STAGE;
}

void watchers_update(const Tournament *tournament) {
    const IdSet playing = mark_called_players(tournament);
    const State *state = game_state(tournament->context.game);
    FOR_EACH_ID (id, state->player_ids) {
        const Player *player = &state->players[id];
        const StageId stage =
            player->bot ? MAIN_STAGE : stage_to_watch(&tournament->view.live, player->stage);
        if (!id_set_has(&playing, id) &&
            (player->team != TEAM_SPECTATORS || player->stage != stage)) {
            game_apply(tournament->context.game, COMMAND_PLACE, id,
                       command_place_value(stage, TEAM_SPECTATORS));
        }
    }
}

void watchers_begin(const Tournament *tournament) {
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        PlayerSlot *slot = &tournament->context.roster->slots[id];
        slot->only_watches = !slot->is_entrant && !roster_is_playing(tournament->context.roster,
                                                                     tournament->context.game, id);
    }
}

void watchers_end(const Tournament *tournament) {
    Game *game = tournament->context.game;
    const State *state = game_state(game);
    // All leave play first, so that the teams are filled evenly.
    FOR_EACH_ID (id, state->player_ids) {
        if (!game->ruleset.mode->race) {
            game_apply(game, COMMAND_PLACE, id, command_place_value(MAIN_STAGE, TEAM_SPECTATORS));
        }
    }
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        PlayerSlot *slot = &tournament->context.roster->slots[id];
        const bool is_benched = slot->client != NULL &&
                                permissions_find_sanction(tournament->context.roster->permissions,
                                                          slot->client, SANCTION_BENCH) != NULL;
        slot->spectating = slot->only_watches || is_benched;
        slot->is_called = slot->sits_out = false;
        if (state->players[id].present && !slot->spectating) {
            game_apply(game, COMMAND_TEAM, id, TEAM_NONE);
        }
    }
}

bool watchers_allow_command(Roster *roster, const Game *game, Command command) {
    PlayerSlot *slot = &roster->slots[command.player];
    const bool is_watching = game_state(game)->players[command.player].team == TEAM_SPECTATORS;
    const bool wants_to_play = command.kind == COMMAND_TEAM && command.value != TEAM_SPECTATORS;
    if (command.kind == COMMAND_TEAM && !slot->is_entrant) {
        slot->only_watches = !wants_to_play;
    }
    if (wants_to_play && slot->sits_out) {
        slot->sits_out = false;
        return false;
    }
    if (!wants_to_play && command.kind != COMMAND_OPEN_STAGE &&
        (command.kind != COMMAND_ENTER_STAGE || is_watching)) {
        return true;
    }
    notify_client(roster->clients, slot->client, "%s",
                  !is_watching       ? "You are in a match of the tournament."
                  : slot->is_entrant ? "The tournament calls you when it is your turn."
                                     : "A tournament is running. You can play when it is over.");
    return false;
}
