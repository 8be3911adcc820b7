#include "server/admin/chat_commands.h"

#include "server/admin/console.h"
#include "server/admin/vote_options.h"
#include "server/game/match_stats.h"
#include "server/game/stats_pages.h"
#include "server/net/notify.h"
#include "server/net/page_builder.h"
#include "server/race/leaderboard.h"
#include "server/race/practice_commands.h"
#include "server/tournament/watchers.h"
#include "shared/base/text.h"
#include "shared/net/protocol/game_command.h"
#include "shared/sim/mode.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    const ChatContext *chat;
    PlayerId id;
    const Client *client;
    const GameCommand *command;
    const char *argument; // the command's
} Request;

typedef struct {
    const char *arguments, *help;
    void (*run)(const Request *request);
    // Fills in a chat line's typed members from its argument, or tells the player why not. NULL if
    // the command has none.
    bool (*parse)(const Request *request, GameCommand *command);
} ChatCommand;

// Returns whether it was done; a refusal goes back to the player.
static bool apply(const Request *request, CommandKind kind, int32_t value) {
    const Sanction *bench =
        permissions_find_sanction(request->chat->permissions, request->client, SANCTION_BENCH);
    if (bench != NULL &&
        (kind == COMMAND_OPEN_STAGE || (kind == COMMAND_TEAM && value != TEAM_SPECTATORS))) {
        notify_client(request->chat->clients, request->client,
                      "You were benched, and can play again in %lld seconds.",
                      (long long)permissions_seconds_left(request->chat->permissions, bench));
        return false;
    }
    const Game *game = request->chat->game;
    if (game->has_tournament &&
        !watchers_allow_command(request->chat->roster, game, (Command){kind, request->id, value})) {
        return false;
    }
    if (kind == COMMAND_TEAM && (value == TEAM_RED || value == TEAM_BLUE) &&
        game->mod.locks_teams && game_state(game)->players[request->id].stage == MAIN_STAGE) {
        notify_client(request->chat->clients, request->client, "In %s you cannot choose a side.",
                      ruleset_title(&game->ruleset));
        return false;
    }
    if (kind == COMMAND_TEAM && value != TEAM_SPECTATORS && game->teams_locked &&
        game->ruleset.mode->teams && game_state(game)->players[request->id].stage == MAIN_STAGE) {
        notify_client(request->chat->clients, request->client,
                      "The teams are locked. Ask the host to move you.");
        return false;
    }
    const CommandResult result = game_apply(request->chat->game, kind, request->id, value);
    if (result != COMMAND_DONE) {
        notify_refusal(request->chat->clients, request->client, result);
    }
    return result == COMMAND_DONE;
}

static const Player *player_of(const Request *request) {
    return &game_state(request->chat->game)->players[request->id];
}

static const Mode *mode_of(const Request *request) {
    return stage_mode(&game_state(request->chat->game)->stages[player_of(request)->stage]);
}

static const char *name_of(const Request *request) {
    return roster_name(request->chat->roster, request->id);
}

// If the argument does not name exactly one player, the sender is told why.
static PlayerId named_player(const Request *request) {
    Error error;
    const PlayerId id = roster_find_player(request->chat->roster, request->argument, &error);
    if (id == NOBODY) {
        notify_client(request->chat->clients, request->client, "%c%s.",
                      toupper((unsigned char)error.text[0]), error.text + 1);
    }
    return id;
}

static bool parse_team(const Request *request, GameCommand *command) {
    for (command->team = TEAM_RED; command->team < TEAM_COUNT; command->team++) {
        if (text_equal_ignoring_case(request->argument, team_name(command->team))) {
            return true;
        }
    }
    notify_client(request->chat->clients, request->client,
                  "Type /team red, /team blue or /team spectators.");
    return false;
}

static void run_team(const Request *request) {
    apply(request, COMMAND_TEAM, (int32_t)request->command->team);
}

static void run_play(const Request *request) {
    const bool is_away_from_tee = player_of(request)->stance != STANCE_PLAYING;
    apply(request, is_away_from_tee ? COMMAND_STANCE : COMMAND_TEAM,
          is_away_from_tee ? STANCE_PLAYING : TEAM_NONE);
}

static void run_spectate(const Request *request) {
    apply(request, COMMAND_TEAM, TEAM_SPECTATORS);
}

static void run_ready(const Request *request) {
    apply(request, COMMAND_READY, request->command->kind == GAME_COMMAND_READY);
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

static void run_practice(const Request *request) {
    practice_commands_run(request->chat->race, request->id, request->command);
}

static bool parse_zoom(const Request *request, GameCommand *command) {
    static const char *const WORDS[] = {"out", "reset", "in"};
    for (int32_t i = 0; i < COUNT_OF(WORDS); i++) {
        if (text_equal_ignoring_case(request->argument, WORDS[i])) {
            command->number = i - 1;
            return true;
        }
    }
    notify_client(request->chat->clients, request->client,
                  "Type /zoom in, /zoom out or /zoom reset.");
    return false;
}

static void run_skip(const Request *request) {
    apply(request, COMMAND_SKIP_LESSON, 0);
}

static bool parse_emote(const Request *request, GameCommand *command) {
    int64_t number = 0;
    if (!text_to_int(request->argument, &number) || number < 1 || number > EMOTE_COUNT) {
        notify_client(request->chat->clients, request->client, "Emotes go from 1 to %d.",
                      EMOTE_COUNT);
        return false;
    }
    command->emote = (int32_t)number - 1;
    return true;
}

static void run_emote(const Request *request) {
    apply(request, COMMAND_EMOTE, request->command->emote);
}

static bool parse_mode(const Request *request, GameCommand *command) {
    const char *default_mode = mode_of(request)->race ? "race" : "dm";
    const Mode *mode = mode_named(request->argument[0] != '\0' ? request->argument : default_mode);
    if (mode == NULL) {
        notify_client(request->chat->clients, request->client, "There is no mode \"%s\".",
                      request->argument);
        return false;
    }
    command->number = mode->id;
    return true;
}

static void run_open(const Request *request) {
    const Mode *mode = mode_with_id(request->command->number);
    if (mode == NULL) {
        notify_client(request->chat->clients, request->client, "There is no such mode.");
    } else if (apply(request, COMMAND_OPEN_STAGE, mode->id)) {
        const StageId stage = player_of(request)->stage;
        match_records_clear_stage(request->chat->records, stage);
        notify_all(request->chat->clients,
                   "%s opened stage %d for %s. Join it from the menu, or type /stage %d.",
                   name_of(request), stage, mode->title, stage);
    }
}

static void list_stages(const Request *request) {
    const State *state = game_state(request->chat->game);
    FOR_EACH_ID (stage, state->stage_ids) {
        char names[CHAT_SIZE] = "";
        FOR_EACH_ID (id, state->player_ids) {
            if (state->players[id].stage == stage) {
                text_append(names, sizeof names, "%s%s", names[0] != '\0' ? ", " : "",
                            roster_name(request->chat->roster, id));
            }
        }
        notify_client(request->chat->clients, request->client, "Stage %d (%s%s%s): %s", stage,
                      stage_mode(&state->stages[stage])->title,
                      state->stages[stage].lock != STAGE_UNLOCKED ? ", locked" : "",
                      state->stages[stage].practice != PRACTICE_OFF ? ", practice" : "",
                      names[0] != '\0' ? names : "nobody");
    }
}

static bool parse_stage(const Request *request, GameCommand *command) {
    int64_t stage = 0;
    if (request->argument[0] == '\0') {
        command->number = LIST_STAGES;
    } else if (text_to_int(request->argument, &stage)) {
        command->number = stage >= 0 && stage < MAX_STAGES ? (int32_t)stage : MAX_STAGES;
    } else {
        const PlayerId other = named_player(request);
        if (other == NOBODY) {
            return false;
        }
        const Player *player = &game_state(request->chat->game)->players[other];
        command->number = player->present ? player->stage : MAIN_STAGE;
    }
    return true;
}

static void run_stage(const Request *request) {
    if (request->command->number == LIST_STAGES) {
        list_stages(request);
    } else if (apply(request, COMMAND_ENTER_STAGE, request->command->number) &&
               !request->chat->game->has_tournament) { // whose watchers change stages all the time
        notify_all(request->chat->clients, "%s went to stage %d", name_of(request),
                   player_of(request)->stage);
    }
}

// Unlike /stage, these two also decide whether the player takes part there.
static void run_join(const Request *request) {
    const int32_t stage = request->command->number;
    if (stage != player_of(request)->stage || player_of(request)->team != TEAM_SPECTATORS) {
        run_stage(request);
    }
    if (stage == player_of(request)->stage && player_of(request)->team == TEAM_SPECTATORS) {
        apply(request, COMMAND_TEAM, TEAM_NONE);
    }
}

static void run_watch(const Request *request) {
    const int32_t stage = request->command->number;
    const bool was_playing = player_of(request)->team != TEAM_SPECTATORS;
    if (was_playing && stage >= 0 && stage < MAX_STAGES &&
        game_state(request->chat->game)->stages[stage].open) {
        apply(request, COMMAND_TEAM, TEAM_SPECTATORS);
    }
    if (stage != player_of(request)->stage || !was_playing) {
        run_stage(request);
    }
}

static void run_lock(const Request *request) {
    const StageId stage = player_of(request)->stage;
    const StageLock lock =
        request->command->kind == GAME_COMMAND_LOCK ? STAGE_LOCKED : STAGE_UNLOCKED;
    const bool changes = game_state(request->chat->game)->stages[stage].lock != lock;
    if (apply(request, COMMAND_LOCK_STAGE, (int32_t)lock) && changes) {
        notify_all(request->chat->clients, "%s %s stage %d", name_of(request),
                   lock == STAGE_LOCKED ? "locked" : "unlocked", stage);
    }
}

static void run_stats(const Request *request) {
    const PlayerId about = request->argument[0] == '\0' ? request->id : named_player(request);
    if (about != NOBODY) {
        match_stats_send_details(request->chat->clients, request->client, request->chat->roster,
                                 about);
        const Client *owner = request->chat->roster->slots[about].client;
        if (owner != NULL) {
            lifetime_stats_query(request->chat->records, request->chat->clients, request->client,
                                 PURPOSE_PLAYER_STATS, owner->key);
        }
    }
}

static void query_leaders(const Request *request, QueryPurpose purpose, const char *which) {
    if (mode_of(request)->race) {
        leaderboard_query(request->chat->race, request->id, purpose, which);
    } else {
        lifetime_stats_query(request->chat->records, request->chat->clients, request->client,
                             purpose, (PublicKey){0});
    }
}

static void run_top(const Request *request) {
    query_leaders(request, PURPOSE_TOP, request->argument);
}

static void run_ghost(const Request *request) {
    leaderboard_query_ghost(request->chat->race, request->id, request->argument);
}

static void run_page(const Request *request) {
    const ChatContext *chat = request->chat;
    const char *rest = request->argument;
    char name[TITLE_SIZE];
    text_take_word(&rest, name, sizeof name);
    const PageName page = page_name_parse(name);
    if (page == PAGE_NAME_LEADERBOARD) {
        query_leaders(request, PURPOSE_LEADERBOARD, rest);
    } else if (page == PAGE_NAME_MATCH) {
        page_send_match(chat->clients, request->client,
                        chat->records->last_results[player_of(request)->stage]);
    } else {
        page_send_welcome(chat->clients, request->client, chat->config);
    }
}

static bool parse_vote(const Request *request, GameCommand *command) {
    *command = vote_request_parse(request->chat->config, request->argument);
    return true;
}

static void run_vote(const Request *request) {
    console_queue_add_vote(request->chat->console, request->id, request->command->vote,
                           request->argument);
}

static void run_yes(const Request *request) {
    votes_answer(request->chat->votes, request->id, true);
}

static void run_no(const Request *request) {
    votes_answer(request->chat->votes, request->id, false);
}

static bool parse_next(const Request *request, GameCommand *command) {
    command->number =
        text_equal_ignoring_case(request->argument, "rematch")
            ? CHOICE_REMATCH
            : endings_find_map(request->chat->endings, request->id, request->argument);
    return true;
}

static void run_next(const Request *request) {
    Error error;
    if (!endings_vote(request->chat->endings, request->id, request->command->number, &error)) {
        notify_client(request->chat->clients, request->client, "%s", error.text);
    }
}

static void run_help(const Request *request);

static const ChatCommand COMMANDS[GAME_COMMAND_COUNT] = {
    [GAME_COMMAND_TEAM] = {" COLOUR|spectators", "change sides", run_team, parse_team},
    [GAME_COMMAND_PLAY] = {"", "join the match, or come back to your tee", .run = run_play},
    [GAME_COMMAND_SPECTATE] = {"", "leave the match and watch", .run = run_spectate},
    [GAME_COMMAND_READY] = {"", "tell the lobby that the match can start", .run = run_ready},
    [GAME_COMMAND_UNREADY] = {"", "take that back", .run = run_ready},
    [GAME_COMMAND_PAUSE] = {"", "look around while your tee stands by", .run = run_pause},
    [GAME_COMMAND_SPEC] = {"", "look around while your tee is a ghost", .run = run_spec},
    [GAME_COMMAND_OPEN] = {" [MODE]", "open a stage for a match of your own", run_open, parse_mode},
    [GAME_COMMAND_STAGE] = {" [NUMBER|PLAYER]", "list the stages, or go to one; 0 is the main one",
                            run_stage, parse_stage},
    [GAME_COMMAND_JOIN] = {" NUMBER|PLAYER", "play on a stage", run_join, parse_stage},
    [GAME_COMMAND_WATCH] = {" NUMBER|PLAYER", "watch a stage", run_watch, parse_stage},
    [GAME_COMMAND_LOCK] = {"", "keep new players off your stage", .run = run_lock},
    [GAME_COMMAND_UNLOCK] = {"", "let new players onto your stage", .run = run_lock},
    [GAME_COMMAND_KILL] = {"", "start a new life, or a new lap", .run = run_kill},
    [GAME_COMMAND_PRACTICE] = {"", "start or end practice, in which laps set no records",
                               .run = run_practice},
    [GAME_COMMAND_UNPRACTICE] = {"", "go back to the spawn, for real laps", .run = run_practice},
    [GAME_COMMAND_SAVE_SPOT] = {"", "save this spot of a race, to practise from",
                                .run = run_practice},
    [GAME_COMMAND_RETURN_TO_SPOT] = {"", "practise from your saved spot", .run = run_practice},
    [GAME_COMMAND_RESCUE] = {"", "practise from the last safe ground; also /r",
                             .run = run_practice},
    [GAME_COMMAND_ZOOM] = {" in|out|reset", "see less or more of a race", run_practice, parse_zoom},
    [GAME_COMMAND_EMOTE] = {" NUMBER", "show a feeling", run_emote, parse_emote},
    [GAME_COMMAND_STATS] = {" [PLAYER]", "counters since joining, and on record", .run = run_stats},
    [GAME_COMMAND_TOP] = {" [old]", "the most kills, or the fastest laps, on record",
                          .run = run_top},
    [GAME_COMMAND_GHOST] = {" [old] [PLACE|ID]", "race against a lap on record", .run = run_ghost},
    [GAME_COMMAND_PAGE] = {" [welcome|leaderboard|match]", "open one of the server's pages",
                           .run = run_page},
    [GAME_COMMAND_VOTE] =
        {" map NAME|mode NAME|mod NAME|mutator NAME|restart|pause|resume|kick PLAYER|bench PLAYER",
         "call a vote", run_vote, parse_vote},
    [GAME_COMMAND_YES] = {"", "vote for it", .run = run_yes},
    [GAME_COMMAND_NO] = {"", "vote against it", .run = run_no},
    [GAME_COMMAND_NEXT] = {" rematch|MAP", "after a match, vote on the next", run_next, parse_next},
    [GAME_COMMAND_SKIP] = {"", "skip a step of the tutorial", .run = run_skip},
    [GAME_COMMAND_HELP] = {" [COMMAND]", "this", .run = run_help},
};

// GAME_COMMAND_COUNT if there is none.
static GameCommandKind find_command(const char *name) {
    GameCommandKind kind = 0;
    while (kind < GAME_COMMAND_COUNT && !text_equal_ignoring_case(game_command_name(kind), name)) {
        kind++;
    }
    return kind;
}

static void run_help(const Request *request) {
    const ClientTable *clients = request->chat->clients;
    const GameCommandKind asked = find_command(request->argument + (request->argument[0] == '/'));
    if (asked != GAME_COMMAND_COUNT) {
        notify_client(clients, request->client, "/%s%s: %s", game_command_name(asked),
                      COMMANDS[asked].arguments, COMMANDS[asked].help);
        return;
    }
    char names[CHAT_SIZE] = "";
    for (GameCommandKind kind = 0; kind < GAME_COMMAND_COUNT; kind++) {
        text_append(names, sizeof names, " /%s", game_command_name(kind));
    }
    notify_client(clients, request->client, "Commands:%s", names);
    const ModChatCommand *added = NULL;
    for (int32_t i = 0; (added = mod_host_command(request->chat->mod_host, i)) != NULL; i++) {
        notify_client(clients, request->client, "/%s: %s", added->name, added->help);
    }
    notify_client(clients, request->client, "Type /help COMMAND for more.");
}

static Request request_of(const ChatContext *chat, PlayerId id, const GameCommand *command) {
    return (Request){chat, id, chat->roster->slots[id].client, command, command->argument};
}

void chat_commands_run(const ChatContext *chat, PlayerId id, const GameCommand *command) {
    const Request request = request_of(chat, id, command);
    COMMANDS[command->kind].run(&request);
}

// The names that a mod has never been able to take. A newer command of the game gives way to a
// mod's, which would otherwise stop working; its page and its console line still reach it.
static bool is_reserved(const char *name) {
    const char *names = "team play spectate pause spec open stage kill emote stats top ghost page "
                        "vote yes no help status say kick bench ban unban mute unmute bans restart "
                        "map mode mod mods bots tune set effect role reload shutdown";
    while (names[0] != '\0') {
        char word[16];
        text_take_word(&names, word, sizeof word);
        if (text_equal_ignoring_case(word, name)) {
            return true;
        }
    }
    return false;
}

void chat_commands_run_line(const ChatContext *chat, PlayerId id, const char *line) {
    const size_t length = strcspn(line, " ");
    char name[CHAT_SIZE];
    snprintf(name, sizeof name, "%.*s", (int)length, line);
    GameCommand command =
        game_command_with(find_command(name), line + length + strspn(line + length, " "));
    const Request request = request_of(chat, id, &command);
    if (!is_reserved(name) && mod_host_queue_command(chat->mod_host, id, name, request.argument)) {
        return;
    }
    if (command.kind != GAME_COMMAND_COUNT) {
        const ChatCommand *row = &COMMANDS[command.kind];
        if (row->parse == NULL || row->parse(&request, &command)) {
            chat_commands_run(chat, id, &command);
        }
    } else if (console_has_command(name)) {
        console_queue_add(chat->console, request.client, CHANNEL_SERVER, line);
    } else {
        notify_client(chat->clients, request.client, "There is no command /%s. Try /help.", name);
    }
}
