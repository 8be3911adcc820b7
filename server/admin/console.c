#include "server/admin/console.h"

#include "server/admin/console_mutators.h"
#include "server/admin/lobby_control.h"
#include "server/admin/moderation.h"
#include "server/admin/pause_control.h"
#include "server/admin/rotation_commands.h"
#include "server/admin/team_commands.h"
#include "server/admin/tournament_console.h"
#include "shared/base/log.h"
#include "shared/base/text.h"
#include "shared/map/map_search.h"
#include "shared/units/units.h"

#include <stdio.h>
#include <string.h>

// The panel shows the values in force, so a change that a mod overrides would seem to be lost.
static bool check_takes_effect(ConsoleContext *context, const ServerConfig *config) {
    const Game *game = context->game;
    for (TuningId id = 0; id < TUNING_COUNT; id++) {
        if (config->tunings.values[id] != context->live_config->config->tunings.values[id] &&
            game->mod.tunings.values[id] != TUNING_UNSET) {
            return FAIL(&context->error, "%s sets that itself", ruleset_title(&game->ruleset));
        }
    }
    return true;
}

static bool change_setting(ConsoleContext *context, const char *name, const char *text) {
    ServerConfig config = *context->live_config->config;
    config.password_given = false;
    if (!config_change(&config, name, text, &context->error)) {
        return false;
    }
    const bool is_control =
        context->sender.is_action && context->sender.action != HOST_ACTION_COMMAND;
    if (is_control && !check_takes_effect(context, &config)) {
        return false;
    }
    if (config.password_given && context->rest[0] == '\0') {
        return FAIL(&context->error, "give the new password, or \"\" for none");
    }
    const bool names_map = text_equal_ignoring_case(name, "map");
    if (!live_config_apply(context->live_config, &config,
                           names_map ? LEAVE_EXTRA_MAP : KEEP_EXTRA_MAP, &context->error)) {
        return false;
    }
    console_answer(context, "%s is set", name);
    return true;
}

static bool console_set(ConsoleContext *context) {
    char name[64];
    text_take_word(&context->rest, name, sizeof name);
    char value[PATH_SIZE];
    return console_take_value(context, value) && change_setting(context, name, value);
}

static bool console_map(ConsoleContext *context) {
    char name[PATH_SIZE];
    if (!console_take_value(context, name)) {
        return false;
    }
    char source[PATH_SIZE];
    map_source_of_id(name, config_content_folder(context->live_config->config), source);
    if (!live_config_play_map(context->live_config, source, &context->error)) {
        return false;
    }
    console_answer(context, "map is set");
    return true;
}

static bool console_mode(ConsoleContext *context) {
    if (!live_config_play_mode(context->live_config, context->rest, &context->error)) {
        return false;
    }
    console_answer(context, "mode is set");
    return true;
}

static bool console_mod(ConsoleContext *context) {
    char name[PATH_SIZE];
    text_take_word(&context->rest, name, sizeof name);
    bool on = false;
    const bool toggles = context->rest[0] == '\0';
    if ((!toggles && !option_switch(&(Option){.target = &on}, context->rest, &context->error)) ||
        !live_config_switch_mod(context->live_config, name,
                                toggles ? MOD_TOGGLE
                                : on    ? MOD_ON
                                        : MOD_OFF,
                                &context->error)) {
        return false;
    }
    console_answer(context, "mod is set");
    return true;
}

static bool console_mods(ConsoleContext *context) {
    const ModLibrary *library = &context->game->rotation.mods;
    for (int32_t i = 0; i < library->count; i++) {
        const Mod *mod = library->items[i].mod;
        const int32_t slot = ruleset_find_mod(&context->game->ruleset, mod->manifest.name);
        console_answer(context, "%s: %s, %s, %s", mod->manifest.name, mod->manifest.title,
                       mod->server != NULL ? "with rules" : "pictures only",
                       slot >= 0 ? "on" : "off");
        for (int32_t at = 0; at < mod->manifest.setting_count; at++) {
            const ModSetting *setting = &mod->manifest.settings[at];
            const float value = slot >= 0 ? context->game->ruleset.mods[slot].settings.values[at]
                                          : setting->default_value;
            console_answer(context, "  %s.%s=%g (%g to %g): %s", mod->manifest.name, setting->name,
                           (double)value, (double)setting->min, (double)setting->max,
                           setting->description);
        }
    }
    return true;
}

static bool console_bots(ConsoleContext *context) {
    return change_setting(context, "bots", context->rest);
}

static bool console_score_limit(ConsoleContext *context) {
    const Game *game = context->game;
    ServerConfig *config = context->live_config->config;
    if (game_plays_hosts_mode(game, config)) {
        return change_setting(context, "score-limit", context->rest);
    }
    if (ruleset_rules_slot(&game->ruleset) >= 0) {
        return FAIL(&context->error, "%s has its own limit in a rotation",
                    ruleset_title(&game->ruleset));
    }
    Tunings tunings = config->tunings;
    if (!tunings_set(&tunings, TUNING_score_limit, context->rest, &context->error)) {
        return false;
    }
    config->score_limits[game->ruleset.mode->id] = tunings.values[TUNING_score_limit];
    server_event_emit(context->events, (ServerEvent){.kind = SERVER_EVENT_TUNINGS_CHANGED});
    console_answer(context, "score-limit is set");
    return true;
}

static bool console_tune(ConsoleContext *context) {
    char assignment[128];
    text_take_word(&context->rest, assignment, sizeof assignment);
    text_append(assignment, sizeof assignment, "%s%s", strchr(assignment, '=') == NULL ? "=" : "",
                context->rest);
    return change_setting(context, "tune", assignment);
}

static bool console_clear_standings(ConsoleContext *context) {
    standings_clear(context->standings);
    console_answer(context, "the standings are cleared");
    return true;
}

static bool console_restart(ConsoleContext *context) {
    int64_t stage = MAIN_STAGE;
    if ((context->rest[0] != '\0' && !text_to_int(context->rest, &stage)) || stage < 0 ||
        stage >= MAX_STAGES || !game_state(context->game)->stages[stage].open) {
        return FAIL(&context->error, "there is no stage \"%s\"", context->rest);
    }
    game_apply(context->game, COMMAND_RESTART, NOBODY, (int32_t)stage);
    if (stage == MAIN_STAGE) {
        server_event_emit(context->events,
                          (ServerEvent){.kind = SERVER_EVENT_MAIN_MATCH_RESTARTED});
    }
    console_answer(context, "the match starts again");
    return true;
}

static bool console_reload(ConsoleContext *context) {
    bool keeps_password = false;
    if (!live_config_reload(context->live_config, &keeps_password, &context->error)) {
        return false;
    }
    console_answer(context, "the settings are reloaded%s",
                   keeps_password ? "; the password stays, until you type: set password \"\"" : "");
    return true;
}

static bool console_shutdown(ConsoleContext *context) {
    if (context->rest[0] != '\0' && !text_equal_ignoring_case(context->rest, "now")) {
        return FAIL(&context->error, "shutdown stops the server at once, and takes no argument");
    }
    server_event_emit(context->events, (ServerEvent){.kind = SERVER_EVENT_SHUTDOWN});
    return true;
}

static ConsoleAction console_help;

typedef enum {
    IO_NONE,
    IO_READS_FILES, // its errors name the host's folders
    IO_SAVES,       // to the database
} CommandIo;

typedef struct {
    const char *name, *arguments, *help;
    Role role;
    ConsoleAction *run;
    CommandIo io;
} ConsoleCommand;

static const ConsoleCommand COMMANDS[] = {
    {"help", "", "this list", ROLE_MODERATOR, console_help, IO_NONE},
    {"status", "", "the match and its players", ROLE_MODERATOR, console_status, IO_NONE},
    {"say", " TEXT", "tell everyone", ROLE_MODERATOR, console_say, IO_NONE},
    {"kick", " PLAYER [REASON]", "end a connection", ROLE_MODERATOR, console_kick, IO_NONE},
    {"bench", " PLAYER", "make someone a spectator for two minutes", ROLE_MODERATOR, console_bench,
     IO_NONE},
    {"ban", " PLAYER [MINUTES] [REASON]", "keep someone out; a day by default", ROLE_MODERATOR,
     console_ban, IO_SAVES},
    {"unban", " NAME|KEY", "lift a ban", ROLE_MODERATOR, console_unban, IO_SAVES},
    {"mute", " PLAYER [MINUTES] [REASON]", "silence someone; ten minutes by default",
     ROLE_MODERATOR, console_mute, IO_SAVES},
    {"unmute", " NAME|KEY", "lift a mute", ROLE_MODERATOR, console_unmute, IO_SAVES},
    {"bans", "", "list bans and mutes", ROLE_MODERATOR, console_sanctions, IO_NONE},
    {"move", " PLAYER red|blue|spectators|players",
     "put someone on a team, or among the spectators", ROLE_MODERATOR, console_move, IO_NONE},
    {"shuffle", "", "draw new teams", ROLE_MODERATOR, console_shuffle, IO_NONE},
    {"lock-teams", " [on|off]", "keep players from changing teams", ROLE_MODERATOR,
     console_lock_teams, IO_NONE},
    {"clear-standings", "", "clear tonight's standings", ROLE_ADMIN, console_clear_standings,
     IO_NONE},
    {"restart", " [STAGE]", "start the match again", ROLE_MODERATOR, console_restart, IO_NONE},
    {"lobby", "", "abandon the match, and wait until everyone is ready", ROLE_MODERATOR,
     console_lobby, IO_NONE},
    {"start-match", "", "leave the lobby, ready or not", ROLE_MODERATOR, console_start_match,
     IO_NONE},
    {"pause-match", "", "stop the match for everyone", ROLE_MODERATOR, console_pause_match,
     IO_NONE},
    {"resume-match", "", "go on after a countdown", ROLE_MODERATOR, console_resume_match, IO_NONE},
    {"map", " MAP", "change the map", ROLE_ADMIN, console_map, IO_READS_FILES},
    {"rotation", " [add MAP|remove PLACE|move PLACE PLACE]", "show or edit the rotation",
     ROLE_ADMIN, console_rotation, IO_READS_FILES},
    {"mode", " MODE", "change the mode, or play a mod with rules", ROLE_ADMIN, console_mode,
     IO_READS_FILES},
    {"mod", " NAME|FOLDER [on|off]", "switch a mod on or off", ROLE_ADMIN, console_mod,
     IO_READS_FILES},
    {"mods", "", "list the mods and their settings", ROLE_ADMIN, console_mods, IO_NONE},
    {"mutator", " NAME [on|off]", "switch a mutator on or off", ROLE_ADMIN, console_mutator,
     IO_READS_FILES},
    {"mutators", "", "list the mutators", ROLE_ADMIN, console_mutators, IO_NONE},
    {"bots", " N", "fill up to N players", ROLE_ADMIN, console_bots, IO_NONE},
    {"score-limit", " N", "change the limit of the mode that is being played", ROLE_ADMIN,
     console_score_limit, IO_NONE},
    {"tune", " NAME VALUE", "change a tuning", ROLE_ADMIN, console_tune, IO_NONE},
    {"set", " SETTING VALUE", "change any setting that has a flag", ROLE_ADMIN, console_set,
     IO_READS_FILES},
    {"effect", " PLAYER EFFECT|none", "put an effect on a tee", ROLE_ADMIN, console_effect,
     IO_SAVES},
    {"role", " PLAYER|KEY player|moderator|admin", "say what a key may do", ROLE_ADMIN,
     console_role, IO_SAVES},
    {"tournament", " start [OPTIONS]|stop|status|resume|winner|undo|replay|withdraw|reinstate",
     "run a tournament", ROLE_ADMIN, console_tournament, IO_NONE},
    {"reload", "", "read the config file again", ROLE_ADMIN, console_reload, IO_READS_FILES},
    {"shutdown", "", "stop the server", ROLE_ADMIN, console_shutdown, IO_NONE},
};

static bool console_help(ConsoleContext *context) {
    for (const ConsoleCommand *command = COMMANDS; command < COMMANDS + COUNT_OF(COMMANDS);
         command++) {
        if (command->role <= context->role) {
            console_answer(context, "%s%s: %s", command->name, command->arguments, command->help);
        }
    }
    return true;
}

static const ConsoleCommand *find_command(const char *name, Error *error) {
    SpellingHint hint = {.typed = name};
    for (const ConsoleCommand *command = COMMANDS; command < COMMANDS + COUNT_OF(COMMANDS);
         command++) {
        if (text_equal_ignoring_case(command->name, name)) {
            return command;
        }
        spelling_hint_consider(&hint, command->name);
    }
    error_set(error, "there is no command \"%s\"; the nearest is \"%s\"", name, hint.nearest);
    return NULL;
}

bool console_has_command(const char *name) {
    Error error;
    return find_command(name, &error) != NULL;
}

static const ConsoleCommand *command_of_line(const char *line) {
    char name[32];
    text_take_word(&line, name, sizeof name);
    Error error;
    return find_command(name, &error);
}

bool console_line_saves(const char *line) {
    const ConsoleCommand *command = command_of_line(line);
    return command != NULL && command->io == IO_SAVES;
}

Role console_line_role(const char *line) {
    const ConsoleCommand *command = command_of_line(line);
    return command != NULL ? command->role : ROLE_ADMIN;
}

static bool run_command(ConsoleContext *context, const ConsoleCommand *command) {
    if (command->role > context->role) {
        return FAIL(&context->error, "%s is for %s only", command->name,
                    command->role == ROLE_ADMIN ? "admins" : "the server's staff");
    }
    // What is set may be a password.
    if (!context->sender.is_host && !context->is_retry) {
        const Client *client = client_table_find(context->clients, context->sender.peer);
        log_info("%s ran: %s %s", roster_name(context->roster, client->seats[0].player),
                 command->name, command->run == console_set ? "..." : context->rest);
    }
    return command->run(context);
}

bool console_execute(ConsoleContext *context) {
    char name[32];
    text_take_word(&context->rest, name, sizeof name);
    const ConsoleCommand *command = find_command(name, &context->error);
    if (name[0] == '\0' || (command != NULL && run_command(context, command))) {
        return true;
    }
    if (rotation_loader_is_busy(context->live_config->loader)) {
        return false;
    }
    const bool names_folders = command != NULL && command->io == IO_READS_FILES;
    if (context->sender.is_host || names_folders) {
        log_warning("%s", context->error.text);
    }
    if (!context->sender.is_host) {
        console_send_refusal(context->clients, context->sender,
                             names_folders ? error_without_folders(&context->error)
                                           : context->error.text);
    }
    return true;
}
