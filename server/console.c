// The administrators' commands: the same on standard input, in the host's panel and in the game.
#include "server/order.h"

#include "base/log.h"
#include "base/text.h"
#include "map/load.h"
#include "sim/mode.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void order_answer(const Order *order, const char *format, ...) {
    char text[2 * CHAT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    const Client *client = order->from_host ? NULL : clients_find(order->server, order->peer);
    if (order->from_host) {
        log_info("%s", text);
    } else if (client != NULL) {
        Message message = {MESSAGE_CHAT, .chat = {.from = NOBODY, .channel = order->channel}};
        text_copy(message.chat.text, sizeof message.chat.text, text);
        client_send(order->server, client, &message);
    }
}

static bool assign_in(Order *order, ServerConfig *config, const char *name, const char *text) {
    if (!config_change(config, name, text, &order->error) ||
        !server_configure(order->server, config, &order->error)) {
        return false;
    }
    order_answer(order, "%s is set", name);
    return true;
}

static bool assign(Order *order, const char *name, const char *text) {
    ServerConfig config = order->server->config;
    return assign_in(order, &config, name, text);
}

static bool console_set(Order *order) {
    char name[64];
    text_take_word(&order->rest, name, sizeof name);
    return assign(order, name, order->rest);
}

// One that is in the rotation is only turned to, so that the rotation stays as it is.
static bool console_map(Order *order) {
    const Rotation *rotation = &order->server->rotation;
    for (int32_t i = 0; i < rotation->count; i++) {
        if (text_equal(rotation->maps[i]->name, order->rest)) {
            server_change_map(order->server, i);
            return true;
        }
    }
    if (order->rest[0] == '\0') {
        return FAIL(&order->error, "which map?");
    }
    ServerConfig config = order->server->config;
    if (config.rotation[0] == '\0') {
        Map *map = map_load(order->rest, &order->error);
        if (map == NULL) {
            return false;
        }
        config.mode = mode_for_map(mode_with_id(config.mode), map)->id;
        map_destroy(map);
    }
    return assign_in(order, &config, "map", order->rest);
}

static bool console_mode(Order *order) {
    ServerConfig config = order->server->config;
    const Mode *mode = mode_named(order->rest);
    if (mode != NULL && config.rotation[0] == '\0' &&
        mode_for_map(mode, order->server->world->map) != mode) {
        text_copy(config.map, sizeof config.map, mode->map);
    }
    return assign_in(order, &config, "mode", order->rest);
}

static bool console_bots(Order *order) {
    return assign(order, "bots", order->rest);
}

static bool console_tune(Order *order) {
    char assignment[128];
    text_take_word(&order->rest, assignment, sizeof assignment);
    text_append(assignment, sizeof assignment, "%s%s", strchr(assignment, '=') == NULL ? "=" : "",
                order->rest);
    return assign(order, "tune", assignment);
}

static bool console_restart(Order *order) {
    int64_t stage = MAIN_STAGE;
    if ((order->rest[0] != '\0' && !text_to_int(order->rest, &stage)) || stage < 0 ||
        stage >= MAX_STAGES || !server_state(order->server)->stages[stage].open) {
        return FAIL(&order->error, "there is no stage \"%s\"", order->rest);
    }
    world_restart(order->server->world, (StageId)stage, &order->server->events);
    if (stage == MAIN_STAGE) {
        admission_forget_scores(order->server);
    }
    order_answer(order, "the match starts again");
    return true;
}

static bool console_reload(Order *order) {
    Server *server = order->server;
    const ConfigSource source = server->services.source;
    ServerConfig config;
    if (source.read == NULL) {
        return FAIL(&order->error, "this server has no config file");
    }
    if (!source.read(source.context, &config, &order->error)) {
        return false;
    }
    config.start = server->config.start;
    if (!server_configure(server, &config, &order->error)) {
        return false;
    }
    order_answer(order, "the settings are reloaded");
    return true;
}

static bool console_shutdown(Order *order) {
    order->server->stopping = true;
    return true;
}

static ConsoleAction console_help;

typedef struct {
    const char *name, *arguments, *help;
    Role role;
    ConsoleAction *run;
} ConsoleCommand;

static const ConsoleCommand COMMANDS[] = {
    {"help", "", "this list", ROLE_MODERATOR, console_help},
    {"status", "", "the match and its players", ROLE_MODERATOR, console_status},
    {"say", " TEXT", "tell everyone", ROLE_MODERATOR, console_say},
    {"kick", " PLAYER [REASON]", "end a connection", ROLE_MODERATOR, console_kick},
    {"bench", " PLAYER", "make someone a spectator", ROLE_MODERATOR, console_bench},
    {"ban", " PLAYER [MINUTES] [REASON]", "keep someone out; a day by default", ROLE_MODERATOR,
     console_ban},
    {"unban", " NAME|KEY", "lift a ban", ROLE_MODERATOR, console_unban},
    {"mute", " PLAYER [MINUTES] [REASON]", "silence someone; ten minutes by default",
     ROLE_MODERATOR, console_mute},
    {"unmute", " NAME|KEY", "lift a mute", ROLE_MODERATOR, console_unmute},
    {"bans", "", "list bans and mutes", ROLE_MODERATOR, console_sanctions},
    {"restart", " [STAGE]", "start the match again", ROLE_MODERATOR, console_restart},
    {"map", " MAP", "change the map", ROLE_ADMIN, console_map},
    {"mode", " MODE", "change the mode", ROLE_ADMIN, console_mode},
    {"bots", " N", "fill up to N players", ROLE_ADMIN, console_bots},
    {"tune", " NAME VALUE", "change a tuning", ROLE_ADMIN, console_tune},
    {"set", " SETTING VALUE", "change any setting that has a flag", ROLE_ADMIN, console_set},
    {"effect", " PLAYER EFFECT|none", "put an effect on a tee", ROLE_ADMIN, console_effect},
    {"role", " PLAYER|KEY player|moderator|admin", "say what a key may do", ROLE_ADMIN,
     console_role},
    {"reload", "", "read the config file again", ROLE_ADMIN, console_reload},
    {"shutdown", "", "stop the server", ROLE_ADMIN, console_shutdown},
};

static bool console_help(Order *order) {
    for (const ConsoleCommand *command = COMMANDS; command < COMMANDS + COUNT_OF(COMMANDS);
         command++) {
        if (command->role <= order->role) {
            order_answer(order, "%s%s: %s", command->name, command->arguments, command->help);
        }
    }
    return true;
}

static const ConsoleCommand *find_command(const char *name, Error *error) {
    Guess guess = {.typed = name};
    for (const ConsoleCommand *command = COMMANDS; command < COMMANDS + COUNT_OF(COMMANDS);
         command++) {
        if (text_equal_ignoring_case(command->name, name)) {
            return command;
        }
        guess_offer(&guess, command->name);
    }
    error_set(error, "there is no command \"%s\"; the nearest is \"%s\"", name, guess.nearest);
    return NULL;
}

bool console_knows(const char *command) {
    Error error;
    return find_command(command, &error) != NULL;
}

static bool obey(Order *order, const char *name, const Client *client) {
    const ConsoleCommand *command = find_command(name, &order->error);
    if (command == NULL) {
        return false;
    }
    if (command->role > order->role) {
        return FAIL(&order->error, "%s is for %s only", command->name,
                    command->role == ROLE_ADMIN ? "admins" : "the server's staff");
    }
    // What is set may be a password.
    if (client != NULL) {
        log_info("%s ran: %s %s", order->server->members[client->seats[0].player].profile.name,
                 command->name, command->run == console_set ? "..." : order->rest);
    }
    return command->run(order);
}

void console_run(Server *server, const Client *client, ChatChannel channel, const char *line) {
    Order order = {.server = server,
                   .peer = client != NULL ? client->peer : 0,
                   .from_host = client == NULL,
                   .role = client != NULL ? standing_role(server, client) : ROLE_ADMIN,
                   .channel = channel,
                   .rest = line + (line[0] == '/')};
    char name[32];
    text_take_word(&order.rest, name, sizeof name);
    if (name[0] == '\0' || obey(&order, name, client)) {
        return;
    }
    if (order.from_host) {
        log_warning("%s", order.error.text);
    } else {
        order_answer(&order, "%s", order.error.text);
    }
}

void server_command(Server *server, const char *line) {
    char trimmed[PATH_SIZE];
    text_copy(trimmed, sizeof trimmed, line);
    text_trim(trimmed);
    console_run(server, NULL, CHANNEL_CONSOLE, trimmed);
}
