// What a player can ask for with a slash in chat.
#include "server/core.h"

#include "shared/base/text.h"
#include "shared/sim/mode.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    Server *server;
    PlayerId id;
    const Client *client;
    const char *argument; // trimmed; may be empty
} Request;

typedef struct {
    const char *name, *arguments, *help;
    void (*run)(const Request *request);
} ChatCommand;

static const char *const REFUSALS[COMMAND_RESULT_COUNT] = {
    [REFUSED_ALREADY_SPECTATING] = "You are already spectating.",
    [REFUSED_ALREADY_PLAYING] = "You are already playing.",
    [REFUSED_NO_TEAMS] = "This mode has no teams.",
    [REFUSED_TEAMS_UNEVEN] = "That would make the teams uneven.",
    [REFUSED_TEAM_UNDER_WAY] = "That team is under way. Only spectators can join it now.",
    [REFUSED_NO_SUCH_STAGE] = "There is no such stage.",
    [REFUSED_ALREADY_ON_STAGE] = "You are already on that stage.",
    [REFUSED_NO_COURSE] = "This map has no race course.",
    [REFUSED_NO_FLAGS] = "This map has no flags for that mode.",
    [REFUSED_NO_FREE_STAGE] = "Every stage is in use.",
    [REFUSED_NO_TEE] = "You have no tee in play.",
    [REFUSED_NO_GHOSTS] = "This mode has no ghosts. Use /pause.",
    [REFUSED_IN_FIGHT] = "Not in the middle of a fight.",
};

// Returns whether it was done; a refusal goes back to the player.
static bool apply(const Request *request, CommandKind kind, int32_t value) {
    Server *server = request->server;
    const Sanction *bench = permissions_find_sanction(server, request->client, SANCTION_BENCH);
    if (bench != NULL &&
        (kind == COMMAND_OPEN_STAGE || (kind == COMMAND_TEAM && value != TEAM_SPECTATORS))) {
        chat_tell(server, request->client, "You were benched, and can play again in %lld seconds.",
                  (long long)(bench->until - server_date(server)));
        return false;
    }
    const CommandResult result = server_apply(server, kind, request->id, value);
    if (result != COMMAND_DONE) {
        chat_tell(server, request->client, "%s", REFUSALS[result]);
    }
    return result == COMMAND_DONE;
}

static const Player *player_of(const Request *request) {
    return &server_state(request->server)->players[request->id];
}

static const Mode *mode_of(const Request *request) {
    return stage_mode(&server_state(request->server)->stages[player_of(request)->stage]);
}

static const char *name_of(const Request *request) {
    return request->server->members[request->id].profile.name;
}

// If the argument names no one player, the asker is told why.
static PlayerId named_player(const Request *request) {
    Error error;
    const PlayerId id = roster_find_player(request->server, request->argument, &error);
    if (id == NOBODY) {
        chat_tell(request->server, request->client, "%c%s.", toupper((unsigned char)error.text[0]),
                  error.text + 1);
    }
    return id;
}

static void run_team(const Request *request) {
    for (Team team = TEAM_RED; team < TEAM_COUNT; team++) {
        if (text_equal_ignoring_case(request->argument, team_name(team))) {
            apply(request, COMMAND_TEAM, (int32_t)team);
            return;
        }
    }
    chat_tell(request->server, request->client, "Type /team red, /team blue or /team spectators.");
}

static void run_play(const Request *request) {
    const bool resting = player_of(request)->stance != STANCE_PLAYING;
    apply(request, resting ? COMMAND_STANCE : COMMAND_TEAM, resting ? STANCE_PLAYING : TEAM_NONE);
}

static void run_spectate(const Request *request) {
    apply(request, COMMAND_TEAM, TEAM_SPECTATORS);
}

static void toggle_stance(const Request *request, Stance stance) {
    apply(request, COMMAND_STANCE,
          (int32_t)(player_of(request)->stance == stance ? STANCE_PLAYING : stance));
}

static void run_pause(const Request *request) {
    toggle_stance(request, STANCE_PAUSED);
}

static void run_spec(const Request *request) {
    toggle_stance(request, STANCE_GHOST);
}

static void run_kill(const Request *request) {
    apply(request, COMMAND_KILL, 0);
}

static void run_emote(const Request *request) {
    int64_t number = 0;
    if (text_to_int(request->argument, &number) && number >= 1 && number <= EMOTE_COUNT) {
        apply(request, COMMAND_EMOTE, (int32_t)number - 1);
    } else {
        chat_tell(request->server, request->client, "Emotes go from 1 to %d.", EMOTE_COUNT);
    }
}

static void run_open(const Request *request) {
    const char *usual = mode_of(request)->race ? "race" : "dm";
    const Mode *mode = mode_named(request->argument[0] != '\0' ? request->argument : usual);
    if (mode == NULL) {
        chat_tell(request->server, request->client, "There is no mode \"%s\".", request->argument);
    } else if (apply(request, COMMAND_OPEN_STAGE, mode->id)) {
        const StageId stage = player_of(request)->stage;
        free(request->server->last_results[stage]);
        request->server->last_results[stage] = NULL;
        server_announce(request->server, "%s opened stage %d for %s. Type /stage %d to join.",
                        name_of(request), stage, mode->name, stage);
    }
}

static void list_stages(const Request *request) {
    const State *state = server_state(request->server);
    FOR_EACH_ID (stage, state->stage_ids) {
        char names[CHAT_SIZE] = "";
        FOR_EACH_ID (id, state->player_ids) {
            if (state->players[id].stage == stage) {
                text_append(names, sizeof names, "%s%s", names[0] != '\0' ? ", " : "",
                            request->server->members[id].profile.name);
            }
        }
        chat_tell(request->server, request->client, "Stage %d (%s): %s", stage,
                  stage_mode(&state->stages[stage])->name, names[0] != '\0' ? names : "nobody");
    }
}

static void run_stage(const Request *request) {
    if (request->argument[0] == '\0') {
        list_stages(request);
        return;
    }
    int64_t stage = -1;
    if (!text_to_int(request->argument, &stage)) {
        const PlayerId company = named_player(request);
        if (company == NOBODY) {
            return;
        }
        const Player *player = &server_state(request->server)->players[company];
        stage = player->present ? player->stage : MAIN_STAGE;
    }
    if (apply(request, COMMAND_ENTER_STAGE, (int32_t)CLAMP(stage, -1, MAX_STAGES))) {
        server_announce(request->server, "%s went to stage %d", name_of(request),
                        player_of(request)->stage);
    }
}

static void run_stats(const Request *request) {
    const PlayerId about = request->argument[0] == '\0' ? request->id : named_player(request);
    if (about != NOBODY) {
        statistics_tell(request->server, request->client, about);
        const Client *owner = request->server->members[about].client;
        if (owner != NULL) {
            lifetime_stats_ask(request->server, request->client, PURPOSE_CAREER, owner->key);
        }
    }
}

static void ask_for_leaders(const Request *request, QueryPurpose asked) {
    if (mode_of(request)->race) {
        records_ask(request->server, request->id, asked);
    } else {
        lifetime_stats_ask(request->server, request->client, asked, (PublicKey){0});
    }
}

static void run_top(const Request *request) {
    ask_for_leaders(request, PURPOSE_TOP);
}

static void run_ghost(const Request *request) {
    records_ask_ghost(request->server, request->id, request->argument);
}

static void run_page(const Request *request) {
    Server *server = request->server;
    if (text_equal_ignoring_case(request->argument, "leaderboard")) {
        ask_for_leaders(request, PURPOSE_LEADERBOARD);
    } else if (text_equal_ignoring_case(request->argument, "match")) {
        page_match(server, request->client, server->last_results[player_of(request)->stage]);
    } else {
        page_welcome(server, request->client);
    }
}

static void run_vote(const Request *request) {
    console_queue_vote(request->server, request->id, request->argument);
}

static void run_yes(const Request *request) {
    votes_answer(request->server, request->id, true);
}

static void run_no(const Request *request) {
    votes_answer(request->server, request->id, false);
}

static void run_help(const Request *request);

static const ChatCommand COMMANDS[] = {
    {"team", " red|blue|spectators", "change sides", run_team},
    {"play", "", "join the match, or come back to your tee", run_play},
    {"spectate", "", "leave the match and watch", run_spectate},
    {"pause", "", "look around while your tee stands by", run_pause},
    {"spec", "", "look around while your tee is a ghost", run_spec},
    {"open", " [MODE]", "open a stage for a match of your own", run_open},
    {"stage", " [NUMBER|PLAYER]", "list the stages, or go to one; 0 is the main one", run_stage},
    {"kill", "", "start a new life, or a new lap", run_kill},
    {"emote", " NUMBER", "show a feeling", run_emote},
    {"stats", " [PLAYER]", "counters since joining, and on record", run_stats},
    {"top", "", "the most kills, or the fastest laps, on record", run_top},
    {"ghost", " [PLACE|ID]", "race against a lap on record", run_ghost},
    {"page", " [welcome|leaderboard|match]", "open one of the server's pages", run_page},
    {"vote", " map NAME|mode NAME|restart|kick PLAYER|bench PLAYER", "call a vote", run_vote},
    {"yes", "", "vote for it", run_yes},
    {"no", "", "vote against it", run_no},
    {"help", " [COMMAND]", "this", run_help},
};

static const ChatCommand *command_named(const char *name) {
    for (int32_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        if (text_equal_ignoring_case(COMMANDS[i].name, name)) {
            return &COMMANDS[i];
        }
    }
    return NULL;
}

static void run_help(const Request *request) {
    const ChatCommand *asked = command_named(request->argument + (request->argument[0] == '/'));
    if (asked != NULL) {
        chat_tell(request->server, request->client, "/%s%s: %s", asked->name, asked->arguments,
                  asked->help);
        return;
    }
    char names[CHAT_SIZE] = "";
    for (int32_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        text_append(names, sizeof names, " /%s", COMMANDS[i].name);
    }
    chat_tell(request->server, request->client, "Commands:%s", names);
    chat_tell(request->server, request->client, "Type /help COMMAND for more.");
}

void commands_run(Server *server, PlayerId id, const char *line) {
    const size_t length = strcspn(line, " ");
    char name[CHAT_SIZE];
    snprintf(name, sizeof name, "%.*s", (int)length, line);
    const Request request = {server, id, server->members[id].client,
                             line + length + strspn(line + length, " ")};
    const ChatCommand *command = command_named(name);
    if (command != NULL) {
        command->run(&request);
    } else if (console_knows(name)) {
        console_run(server, request.client, CHANNEL_SERVER, line);
    } else {
        chat_tell(server, request.client, "There is no command /%s. Try /help.", name);
    }
}
