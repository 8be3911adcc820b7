// The console's commands about players.
#include "server/admin/console_context.h"

#include "server/admin/duration.h"
#include "shared/base/text.h"
#include "shared/net/protocol/player_list.h"
#include "shared/sim/mode.h"

#include <stdarg.h>
#include <stdio.h>

enum { BAN_MINUTES = 24 * 60, MUTE_MINUTES = 10, BENCH_SECONDS = 120 };

static const char *const ROLE_NAMES[] = {"player", "moderator", "admin"};

static const char *name_of(const Server *server, const Client *client) {
    return server->members[client->seats[0].player].profile.name;
}

bool console_status(ConsoleContext *context) {
    const Server *server = context->server;
    const State *state = server_state(server);
    console_answer(context, "%s on %s: %d of %d players",
                   stage_mode(&state->stages[MAIN_STAGE])->name, server->world->map->name,
                   roster_count(server), config_max_players(&server->config));
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        if (!server->members[id].taken) {
            continue;
        }
        const Player *player = &state->players[id];
        const Client *client = server->members[id].client;
        char details[160] = "bot";
        if (client != NULL) {
            snprintf(details, sizeof details, "%s, %.0f ms, %s, key %s",
                     address_text(client->address).text, client->round_trip * 1000,
                     ROLE_NAMES[permissions_role(server, client)], key_text(client->key).text);
        }
        char whereabouts[64] = "loading";
        if (player->present) {
            snprintf(whereabouts, sizeof whereabouts, "stage %d, team %s, score %d", player->stage,
                     team_name(player->team), player->score);
        }
        console_answer(context, "#%d %s: %s, %s", id, server->members[id].profile.name, whereabouts,
                       details);
    }
    return true;
}

bool console_say(ConsoleContext *context) {
    server_announce(context->server, "%s", context->rest);
    console_answer(context, "said: %s", context->rest);
    return true;
}

// Whom a command is about: a person who is here, or just a key.
typedef struct {
    Client *client; // NULL for a key that is not here
    PublicKey key;
    const char *name;
} Target;

// A key will do for someone who is not here, so leaving is no way to dodge a vote.
static bool take_target(ConsoleContext *context, Target *target) {
    Server *server = context->server;
    const char *after_key = context->rest;
    char word[2 * sizeof(KeyText)];
    text_take_word(&after_key, word, sizeof word);
    *target = (Target){.name = "that key"};
    if (key_parse(word, &target->key)) {
        context->rest = after_key;
        for (int32_t i = 0; i < server->clients.count && target->client == NULL; i++) {
            Client *client = server->clients.items[i];
            target->client =
                client_has_joined(client) && keys_equal(client->key, target->key) ? client : NULL;
        }
    } else {
        const PlayerId id = roster_take_player(server, &context->rest, &context->error);
        if (id == NOBODY) {
            return false;
        }
        target->client = server->members[id].client;
        if (target->client == NULL) {
            return FAIL(&context->error, "that is a bot; the command bots sets their number");
        }
        target->key = target->client->key;
    }
    target->name = target->client != NULL ? name_of(server, target->client) : target->name;
    return true;
}

// Someone that whoever gave the order outranks.
static bool take_subordinate(ConsoleContext *context, Target *target) {
    return take_target(context, target) &&
           (context->from_host ||
            permissions_role(context->server, &(Client){.key = target->key}) < context->role ||
            FAIL(&context->error, "you do not outrank %s", target->name));
}

static const char *reason_of(const ConsoleContext *context) {
    return context->rest[0] != '\0' ? context->rest : "no reason was given";
}

bool console_kick(ConsoleContext *context) {
    Target target;
    if (!take_subordinate(context, &target)) {
        return false;
    }
    if (target.client == NULL) {
        return FAIL(&context->error, "nobody here has that key");
    }
    char reason[REASON_SIZE];
    snprintf(reason, sizeof reason, "kicked: %s", reason_of(context));
    console_answer(context, "%s was %s", target.name, reason);
    client_drop(context->server, target.client, DISCONNECT_REFUSED, reason);
    return true;
}

static WriteId impose(const ConsoleContext *context, const Target *target, SanctionKind kind,
                      int64_t seconds) {
    const Client absent = {.key = target->key, .seats[0].player = NOBODY};
    const Client *client = target->client != NULL ? target->client : &absent;
    return permissions_impose(
        context->server,
        permissions_make_sanction(context->server, client, kind, reason_of(context)), seconds);
}

// Returns whether that changed anything.
static bool bench(Server *server, PlayerId id) {
    if (server_state(server)->players[id].present) {
        return server_apply(server, COMMAND_TEAM, id, TEAM_SPECTATORS) == COMMAND_DONE;
    }
    server->members[id].watching = true;
    server->members[id].resume_state.team = TEAM_SPECTATORS;
    return true;
}

bool console_bench(ConsoleContext *context) {
    Server *server = context->server;
    Target target;
    if (!take_subordinate(context, &target)) {
        return false;
    }
    impose(context, &target, SANCTION_BENCH, BENCH_SECONDS);
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        const PlayerSlot *slot = &server->members[id];
        if (slot->client != NULL && keys_equal(slot->client->key, target.key) &&
            bench(server, id)) {
            server_announce(server, "%s was made a spectator", slot->profile.name);
        }
    }
    return true;
}

bool console_ban(ConsoleContext *context) {
    Target target;
    int64_t minutes = BAN_MINUTES;
    if (!take_subordinate(context, &target) ||
        !duration_take_minutes(&context->rest, &minutes, &context->error)) {
        return false;
    }
    Confirmation done = {impose(context, &target, SANCTION_BAN, minutes * 60),
                         .expelled = target.key};
    snprintf(done.reason, sizeof done.reason, "banned for %lld minutes: %s", (long long)minutes,
             reason_of(context));
    if (target.client != NULL) {
        snprintf(done.answer, sizeof done.answer, "%s was %s", target.name, done.reason);
    } else {
        snprintf(done.answer, sizeof done.answer, "that key is banned for %lld minutes",
                 (long long)minutes);
    }
    console_confirm(context, &done);
    return true;
}

static void confirm(const ConsoleContext *context, WriteId write, const char *format, ...)
    PRINTF_LIKE(3, 4);
static void confirm(const ConsoleContext *context, WriteId write, const char *format, ...) {
    Confirmation done = {.write = write};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(done.answer, sizeof done.answer, format, arguments);
    va_end(arguments);
    console_confirm(context, &done);
}

bool console_mute(ConsoleContext *context) {
    Target target;
    int64_t minutes = MUTE_MINUTES;
    if (!take_subordinate(context, &target) ||
        !duration_take_minutes(&context->rest, &minutes, &context->error)) {
        return false;
    }
    if (target.client != NULL) {
        chat_tell(context->server, target.client, "You are muted for %lld minutes: %s",
                  (long long)minutes, reason_of(context));
    }
    confirm(context, impose(context, &target, SANCTION_MUTE, minutes * 60),
            "%s is muted for %lld minutes", target.name, (long long)minutes);
    return true;
}

static bool check_standing_loaded(ConsoleContext *context) {
    return context->server->standing_loaded ||
           FAIL(&context->error,
                "the database cannot be read just now, so bans and roles are unknown");
}

static bool is_named(const Sanction *sanction, const char *text) {
    PublicKey key;
    return key_parse(text, &key) ? keys_equal(key, sanction->key)
                                 : player_text_is_name(text, sanction->name);
}

static bool lift(ConsoleContext *context, SanctionKind kind) {
    Server *server = context->server;
    if (!check_standing_loaded(context)) {
        return false;
    }
    const Sanction *found = NULL;
    for (int32_t i = 0; i < server->services.sanctions.count; i++) {
        const Sanction *sanction = &server->services.sanctions.items[i];
        if (sanction->kind == kind && sanction->until > server_date(server) &&
            is_named(sanction, context->rest)) {
            if (found != NULL) {
                return FAIL(&context->error,
                            "several in the list are called %s: give the key that bans shows",
                            context->rest);
            }
            found = sanction;
        }
    }
    if (found == NULL) {
        return FAIL(&context->error, "\"%s\" is not in the list that bans shows", context->rest);
    }
    if (!context->from_host && keys_equal(found->key, clients_find(server, context->peer)->key)) {
        return FAIL(&context->error, "you cannot lift your own");
    }
    confirm(context, permissions_impose(server, *found, 0), "lifted for %s", context->rest);
    return true;
}

bool console_unban(ConsoleContext *context) {
    return lift(context, SANCTION_BAN);
}

bool console_unmute(ConsoleContext *context) {
    return lift(context, SANCTION_MUTE);
}

bool console_sanctions(ConsoleContext *context) {
    if (!check_standing_loaded(context)) {
        return false;
    }
    const Sanctions *sanctions = &context->server->services.sanctions;
    int32_t listed = 0;
    for (int32_t i = 0; i < sanctions->count; i++) {
        const Sanction *sanction = &sanctions->items[i];
        const int64_t left = sanction->until - server_date(context->server);
        if (left > 0 && sanction_is_stored(sanction->kind)) {
            console_answer(context, "%s is %s for %lld more minutes (%s), key %s", sanction->name,
                           sanction->kind == SANCTION_BAN ? "banned" : "muted",
                           (long long)((left + 59) / 60), sanction->reason,
                           key_text(sanction->key).text);
            listed++;
        }
    }
    console_answer(context, "%d in all", listed);
    return true;
}

bool console_role(ConsoleContext *context) {
    Server *server = context->server;
    Target target;
    if (!check_standing_loaded(context) || !take_target(context, &target)) {
        return false;
    }
    KeyPermissions grant = permissions_of_key(server, target.key);
    if (target.client != NULL) {
        text_copy(grant.name, sizeof grant.name, target.name);
    }
    for (grant.role = ROLE_PLAYER; grant.role <= ROLE_ADMIN; grant.role++) {
        if (text_equal_ignoring_case(ROLE_NAMES[grant.role], context->rest)) {
            confirm(context, permissions_set(server, &grant), "%s now has the role %s",
                    target.client != NULL ? grant.name : key_text(target.key).text,
                    ROLE_NAMES[grant.role]);
            return true;
        }
    }
    return FAIL(&context->error, "the roles are player, moderator and admin");
}

// A person's honours go with their key, and are kept. Anything else lasts until the map changes.
bool console_effect(ConsoleContext *context) {
    Server *server = context->server;
    const PlayerId id = roster_take_player(server, &context->rest, &context->error);
    const Aura aura = aura_named(context->rest);
    if (id == NOBODY) {
        return false;
    }
    if (!server_state(server)->players[id].present) {
        return FAIL(&context->error, "%s is still loading the map",
                    server->members[id].profile.name);
    }
    if (aura == AURA_COUNT) {
        error_set(&context->error, "the effects are:");
        for (Aura known = AURA_NONE; known < AURA_COUNT; known++) {
            text_append(context->error.text, sizeof context->error.text, " %s", aura_name(known));
        }
        return false;
    }
    const PlayerSlot *slot = &server->members[id];
    WriteId write = 0;
    if (slot->client != NULL && (aura == AURA_NONE || aura_group(aura) == AURAS_HONOUR)) {
        KeyPermissions grant = permissions_of_key(server, slot->client->key);
        Auras auras = {.honours = aura == AURA_NONE ? 0 : grant.honours};
        auras_add(&auras, aura);
        grant.honours = auras.honours;
        text_copy(grant.name, sizeof grant.name, slot->profile.name);
        write = permissions_set(server, &grant);
    } else {
        server_apply(server, COMMAND_GRANT_AURA, id, (int32_t)aura);
    }
    confirm(context, write, "%s wears: %s", slot->profile.name, aura_name(aura));
    return true;
}
