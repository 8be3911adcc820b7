#include "server/admin/team_commands.h"

#include "server/net/notify.h"
#include "shared/base/text.h"
#include "shared/sim/mode.h"

enum { SHUFFLE_TRIES = 16 };

const char *move_target_name(Team team) {
    return team == TEAM_NONE ? "players" : team_name(team);
}

static bool check_teams(ConsoleContext *context, StageId stage) {
    const Game *game = context->game;
    if (stage == MAIN_STAGE && game->mod.locks_teams) {
        return FAIL(&context->error, "%s chooses the teams itself", ruleset_title(&game->ruleset));
    }
    return stage_mode(&game_state(game)->stages[stage])->teams ||
           FAIL(&context->error, "this mode has no teams");
}

static bool take_team(ConsoleContext *context, Team *team) {
    for (*team = TEAM_NONE; *team < TEAM_COUNT; (*team)++) {
        if (text_equal_ignoring_case(context->rest, move_target_name(*team))) {
            return true;
        }
    }
    return FAIL(&context->error, "end with red, blue, spectators or players");
}

static bool check_movable(ConsoleContext *context, PlayerId id, Team team) {
    const Client *client = context->roster->slots[id].client;
    const Player *player = &game_state(context->game)->players[id];
    const char *name = roster_name(context->roster, id);
    if (!player->present) {
        return FAIL(&context->error, "%s is still loading the map", name);
    }
    if (client == NULL && team == TEAM_SPECTATORS) {
        return FAIL(&context->error, "a bot cannot spectate; lower the number of bots instead");
    }
    if (client != NULL && permissions_role(context->permissions, client->key) > context->role) {
        return FAIL(&context->error, "you do not outrank %s", name);
    }
    return (team != TEAM_RED && team != TEAM_BLUE) || check_teams(context, player->stage);
}

bool console_move(ConsoleContext *context) {
    const PlayerId id = roster_take_player(context->roster, &context->rest, &context->error);
    Team team = TEAM_NONE;
    if (id == NOBODY || !take_team(context, &team) || !check_movable(context, id, team)) {
        return false;
    }
    const char *name = roster_name(context->roster, id);
    const CommandResult result = game_apply(context->game, COMMAND_PIN_TEAM, id, (int32_t)team);
    if (result == REFUSED_ALREADY_PLAYING || result == REFUSED_ALREADY_SPECTATING) {
        return FAIL(&context->error, "%s is there already", name);
    }
    if (result != COMMAND_DONE) {
        return FAIL(&context->error, "%s cannot join that race team now", name);
    }
    // Players choose the colours that they see teams in.
    notify_all(context->clients, "%s was moved to %s", name,
               team == TEAM_RED || team == TEAM_BLUE ? "another team" : move_target_name(team));
    console_answer(context, "%s was moved to %s", name, move_target_name(team));
    return true;
}

// The main stage's people in random order, and then its bots likewise.
static int32_t draw_order(Game *game, PlayerId order[MAX_PLAYERS]) {
    const State *state = game_state(game);
    int32_t count = 0;
    for (int32_t bots = 0; bots <= 1; bots++) {
        const int32_t first = count;
        FOR_EACH_ID (id, state->player_ids) {
            const Player *player = &state->players[id];
            if (player->stage == MAIN_STAGE && player->team != TEAM_SPECTATORS &&
                player->bot == (bots != 0)) {
                const int32_t at = random_int(&game->random, first, count);
                order[count] = id;
                order[count++] = order[at];
                order[at] = id;
            }
        }
    }
    return count;
}

static Team dealt_team(int32_t place) {
    return place % 2 == 0 ? TEAM_RED : TEAM_BLUE;
}

// Swapping the colours alone changes nobody's team mates.
static bool changes_team_mates(const State *state, const PlayerId *order, int32_t count) {
    int32_t moved = 0;
    for (int32_t place = 0; place < count; place++) {
        moved += state->players[order[place]].team != dealt_team(place);
    }
    return moved > 0 && moved < count;
}

bool console_shuffle(ConsoleContext *context) {
    if (context->rest[0] != '\0') {
        return FAIL(&context->error, "shuffle takes no argument");
    }
    if (!check_teams(context, MAIN_STAGE)) {
        return false;
    }
    Game *game = context->game;
    PlayerId order[MAX_PLAYERS];
    int32_t count = draw_order(game, order);
    for (int32_t i = 1; i < SHUFFLE_TRIES && !changes_team_mates(game_state(game), order, count);
         i++) {
        count = draw_order(game, order);
    }
    for (int32_t place = 0; place < count; place++) {
        game_apply(game, COMMAND_ASSIGN_TEAM, order[place], (int32_t)dealt_team(place));
    }
    notify_all(context->clients, "The teams were shuffled");
    console_answer(context, "the teams are shuffled");
    return true;
}

bool console_lock_teams(ConsoleContext *context) {
    bool locks = true;
    if (context->rest[0] != '\0' &&
        !option_switch(&(Option){.target = &locks}, context->rest, &context->error)) {
        return false;
    }
    if (locks && !check_teams(context, MAIN_STAGE)) {
        return false;
    }
    const char *state = locks ? "locked" : "unlocked";
    if (locks != context->game->teams_locked) {
        context->game->teams_locked = locks;
        server_event_emit(context->events, (ServerEvent){.kind = SERVER_EVENT_TUNINGS_CHANGED});
        notify_all(context->clients, "The teams are %s", state);
    }
    console_answer(context, "the teams are %s", state);
    return true;
}
