#include "client/view/hud/match_status.h"

#include "client/ui/ui_painter.h"
#include "shared/base/text.h"
#include "shared/sim/lobby.h"

#define WRITE(status, ...) text_append((status).text, sizeof(status).text, __VA_ARGS__)

StatusText match_name_text(const SeatContext *seat_context) {
    StatusText status = {""};
    if (seat_context->mode->tutorial) {
        WRITE(status, "%s", seat_context_title(seat_context));
        return status;
    }
    WRITE(status, "%s on %s", seat_context_title(seat_context),
          map_title(seat_context->model->map));
    return status;
}

static int32_t group_of(const Player *player) {
    const bool watches = player->team == TEAM_SPECTATORS;
    return watches ? 2 * TEAM_COUNT : player->bot * TEAM_COUNT + (int32_t)player->team;
}

IdList lobby_players(const State *state) {
    IdList list = {0};
    for (int32_t group = 0; group <= 2 * TEAM_COUNT; group++) {
        FOR_EACH_ID (id, state->player_ids) {
            if (state->players[id].stage == MAIN_STAGE && group_of(&state->players[id]) == group) {
                id_list_append(&list, id);
            }
        }
    }
    return list;
}

const char *lobby_player_status(const Player *player) {
    return player->team == TEAM_SPECTATORS ? "Watching"
           : player->bot                   ? "Bot"
           : player->ready                 ? "Ready"
           : player->away                  ? "Away"
                                           : "Not ready";
}

Colour lobby_player_colour(const Player *player) {
    return player->team == TEAM_SPECTATORS || player->bot ? COLOUR_MUTED
           : player->ready                                ? COLOUR_AHEAD
                                                          : COLOUR_GOLD;
}

StatusText lobby_ready_text(const SeatContext *seat_context) {
    const LobbyCount count = lobby_count(seat_context->model->now);
    StatusText status = {""};
    WRITE(status, "%d of %d ready", count.ready, count.people);
    return status;
}

// The first person who plays and is not ready, or NOBODY.
static PlayerId first_unready(const State *state) {
    FOR_EACH_ID (id, state->player_ids) {
        const Player *player = &state->players[id];
        if (player->stage == MAIN_STAGE && player->team != TEAM_SPECTATORS && !player->bot &&
            !player->ready) {
            return id;
        }
    }
    return NOBODY;
}

StatusText lobby_status_text(const SeatContext *seat_context) {
    const Model *model = seat_context->model;
    const LobbyCount count = lobby_count(model->now);
    const int32_t unready = count.people - count.ready;
    const bool has_to_answer =
        !seat_context->player->ready && seat_context->player->team != TEAM_SPECTATORS;
    const char *what = seat_context->mode->race ? "race" : "match";
    StatusText status = {""};
    if (count.missing > 0 || count.people == 0) {
        WRITE(status, "Waiting for another player");
    } else if (has_to_answer && count.people == 1) {
        WRITE(status, "Wait for friends, or press Ready to start now");
    } else if (has_to_answer) {
        WRITE(status, "The %s starts when everyone is ready", what);
    } else if (unready == 1) {
        WRITE(status, "Waiting for %s", model_name(model, first_unready(model->now)));
    } else if (unready > 1) {
        WRITE(status, "Waiting for %d players", unready);
    } else {
        WRITE(status, "Waiting for someone to load the map");
    }
    return status;
}

StatusText pause_text(const Model *model) {
    const Pause *pause = &model->now->pause;
    StatusText status = {""};
    if (pause->cause == PAUSE_BY_VOTE) {
        WRITE(status, "Paused by a vote");
    } else if (pause->by != NOBODY && model->known[pause->by]) {
        WRITE(status, "Paused by %s", model_name(model, pause->by));
    } else {
        WRITE(status, "Paused%s", pause->cause == PAUSE_BY_STAFF ? " by the host" : "");
    }
    return status;
}
