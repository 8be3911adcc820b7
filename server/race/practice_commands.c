#include "server/race/practice_commands.h"

#include "server/net/notify.h"

// The dummy of a first seat's player, the player of a dummy, or else NOBODY.
static PlayerId partner_of(const RaceService *race, PlayerId id) {
    const Seat *seats = race->roster->slots[id].client->seats;
    for (const Seat *seat = seats + 1; seat < seats + MAX_SEATS; seat++) {
        if (seat->player != NOBODY && seat->is_dummy &&
            (id == seat->player || id == seats[0].player)) {
            const PlayerId partner = id == seat->player ? seats[0].player : seat->player;
            return game_state(race->game)->players[partner].present ? partner : NOBODY;
        }
    }
    return NOBODY;
}

// The rules refuse a partner who is elsewhere, and any stage but one that was opened for practice.
static void bring_partner(const RaceService *race, PlayerId id) {
    const PlayerId partner = partner_of(race, id);
    if (partner != NOBODY) {
        game_apply(race->game, COMMAND_JOIN_PRACTICE, partner,
                   game_state(race->game)->players[id].stage);
    }
}

void practice_commands_bring_dummy(const RaceService *race, const Client *client) {
    if (client->state == CLIENT_PLAYING) {
        bring_partner(race, client->seats[0].player);
    }
}

static CommandResult start(const RaceService *race, PlayerId id) {
    const CommandResult result = game_apply(race->game, COMMAND_START_PRACTICE, id, 0);
    if (result == COMMAND_DONE) {
        bring_partner(race, id);
    }
    return result;
}

static CommandResult stop(const RaceService *race, PlayerId id) {
    const State *state = game_state(race->game);
    const PlayerId partner = partner_of(race, id);
    const bool is_together =
        partner != NOBODY && state->players[partner].stage == state->players[id].stage;
    const CommandResult result = game_apply(race->game, COMMAND_STOP_PRACTICE, id, 0);
    if (result == COMMAND_DONE && is_together) {
        game_apply(race->game, COMMAND_STOP_PRACTICE, partner, 0);
    }
    return result;
}

// Practice starts only if there is somewhere to go back to.
static CommandResult go_back(const RaceService *race, PlayerId id, bool is_rescue) {
    Game *game = race->game;
    CommandResult result = is_rescue ? practice_check_rescue(game->practice, game_state(game), id)
                                     : practice_check_spot(game->practice, game_state(game), id);
    result = result == COMMAND_DONE ? start(race, id) : result;
    return result != COMMAND_DONE ? result
           : is_rescue            ? practice_rescue(game->practice, game->world, id)
                                  : practice_return_to_spot(game->practice, game->world, id);
}

static CommandResult run(const RaceService *race, PlayerId id, const GameCommand *command) {
    Game *game = race->game;
    switch (command->kind) {
    case GAME_COMMAND_PRACTICE:
        return state_is_practising(game_state(game), id) ? stop(race, id) : start(race, id);
    case GAME_COMMAND_UNPRACTICE:
        return stop(race, id);
    case GAME_COMMAND_SAVE_SPOT:
        return practice_save_spot(game->practice, game->world, id, partner_of(race, id),
                                  &game->events);
    case GAME_COMMAND_RETURN_TO_SPOT:
    case GAME_COMMAND_RESCUE:
        return go_back(race, id, command->kind == GAME_COMMAND_RESCUE);
    default: {
        const int32_t zoom = command->number == 0
                                 ? 0
                                 : game_state(game)->players[id].zoom + int_sign(command->number);
        const PlayerId partner = partner_of(race, id);
        if (partner != NOBODY) { // the two share one view
            game_apply(game, COMMAND_ZOOM, partner, zoom);
        }
        return game_apply(game, COMMAND_ZOOM, id, zoom);
    }
    }
}

void practice_commands_run(const RaceService *race, PlayerId id, const GameCommand *command) {
    const Game *game = race->game;
    const Client *client = race->roster->slots[id].client;
    if (game_has_mod_rules(game)) {
        notify_client(race->clients, client, "%s has rules of its own, without practice or zoom.",
                      ruleset_title(&game->ruleset));
        return;
    }
    if (game->has_tournament && command->kind != GAME_COMMAND_ZOOM) {
        notify_client(race->clients, client, "There is no practice during a tournament.");
        return;
    }
    const CommandResult result = run(race, id, command);
    if (result != COMMAND_DONE) {
        notify_refusal(race->clients, client, result);
    }
}
