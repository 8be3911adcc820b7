// The console's commands about players.
#include "server/order.h"

#include "base/text.h"
#include "net/player_list.h"
#include "server/duration.h"
#include "sim/mode.h"

#include <stdarg.h>
#include <stdio.h>

enum { BAN_MINUTES = 24 * 60, MUTE_MINUTES = 10, BENCH_SECONDS = 120 };

static const char *const ROLE_NAMES[] = {"player", "moderator", "admin"};

static const char *name_of(const Server *server, const Client *client) {
    return server->members[client->seats[0].player].profile.name;
}

bool console_status(Order *order) {
    const Server *server = order->server;
    const State *state = server_state(server);
    order_answer(order, "%s on %s: %d of %d players", stage_mode(&state->stages[MAIN_STAGE])->name,
                 server->world->map->name, roster_count(server),
                 config_max_players(&server->config));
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
                     ROLE_NAMES[standing_role(server, client)], key_text(client->key).text);
        }
        char whereabouts[64] = "loading";
        if (player->present) {
            snprintf(whereabouts, sizeof whereabouts, "stage %d, team %s, score %d", player->stage,
                     team_name(player->team), player->score);
        }
        order_answer(order, "#%d %s: %s, %s", id, server->members[id].profile.name, whereabouts,
                     details);
    }
    return true;
}

bool console_say(Order *order) {
    server_announce(order->server, "%s", order->rest);
    order_answer(order, "said: %s", order->rest);
    return true;
}

// Whom a command is about: a person who is here, or just a key.
typedef struct {
    Client *client; // NULL for a key that is not here
    PublicKey key;
    const char *name;
} Target;

// A key will do for someone who is not here, so leaving is no way to dodge a vote.
static bool take_target(Order *order, Target *target) {
    Server *server = order->server;
    const char *after_key = order->rest;
    char word[2 * sizeof(KeyText)];
    text_take_word(&after_key, word, sizeof word);
    *target = (Target){.name = "that key"};
    if (key_parse(word, &target->key)) {
        order->rest = after_key;
        for (int32_t i = 0; i < server->clients.count && target->client == NULL; i++) {
            Client *client = server->clients.items[i];
            target->client =
                client_has_joined(client) && keys_equal(client->key, target->key) ? client : NULL;
        }
    } else {
        const PlayerId id = roster_take_player(server, &order->rest, &order->error);
        if (id == NOBODY) {
            return false;
        }
        target->client = server->members[id].client;
        if (target->client == NULL) {
            return FAIL(&order->error, "that is a bot; the command bots sets their number");
        }
        target->key = target->client->key;
    }
    target->name = target->client != NULL ? name_of(server, target->client) : target->name;
    return true;
}

// Someone that whoever gave the order outranks.
static bool take_subordinate(Order *order, Target *target) {
    return take_target(order, target) &&
           (order->from_host ||
            standing_role(order->server, &(Client){.key = target->key}) < order->role ||
            FAIL(&order->error, "you do not outrank %s", target->name));
}

static const char *reason_of(const Order *order) {
    return order->rest[0] != '\0' ? order->rest : "no reason was given";
}

bool console_kick(Order *order) {
    Target target;
    if (!take_subordinate(order, &target)) {
        return false;
    }
    if (target.client == NULL) {
        return FAIL(&order->error, "nobody here has that key");
    }
    char reason[REASON_SIZE];
    snprintf(reason, sizeof reason, "kicked: %s", reason_of(order));
    order_answer(order, "%s was %s", target.name, reason);
    client_drop(order->server, target.client, PARTING_REFUSED, reason);
    return true;
}

static WriteId impose(const Order *order, const Target *target, SanctionKind kind,
                      int64_t seconds) {
    const Client absent = {.key = target->key, .seats[0].player = NOBODY};
    const Client *client = target->client != NULL ? target->client : &absent;
    return standing_impose(
        order->server, standing_against(order->server, client, kind, reason_of(order)), seconds);
}

// Returns whether that changed anything.
static bool bench(Server *server, PlayerId id) {
    if (server_state(server)->players[id].present) {
        return server_apply(server, COMMAND_TEAM, id, TEAM_SPECTATORS) == NULL;
    }
    server->members[id].watching = true;
    server->members[id].comeback.team = TEAM_SPECTATORS;
    return true;
}

bool console_bench(Order *order) {
    Server *server = order->server;
    Target target;
    if (!take_subordinate(order, &target)) {
        return false;
    }
    impose(order, &target, SANCTION_BENCH, BENCH_SECONDS);
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        const Member *member = &server->members[id];
        if (member->client != NULL && keys_equal(member->client->key, target.key) &&
            bench(server, id)) {
            server_announce(server, "%s was made a spectator", member->profile.name);
        }
    }
    return true;
}

bool console_ban(Order *order) {
    Target target;
    int64_t minutes = BAN_MINUTES;
    if (!take_subordinate(order, &target) ||
        !duration_take_minutes(&order->rest, &minutes, &order->error)) {
        return false;
    }
    Confirmation done = {impose(order, &target, SANCTION_BAN, minutes * 60),
                         .expelled = target.key};
    snprintf(done.reason, sizeof done.reason, "banned for %lld minutes: %s", (long long)minutes,
             reason_of(order));
    if (target.client != NULL) {
        snprintf(done.answer, sizeof done.answer, "%s was %s", target.name, done.reason);
    } else {
        snprintf(done.answer, sizeof done.answer, "that key is banned for %lld minutes",
                 (long long)minutes);
    }
    order_confirm(order, &done);
    return true;
}

static void confirm(const Order *order, WriteId write, const char *format, ...) PRINTF_LIKE(3, 4);
static void confirm(const Order *order, WriteId write, const char *format, ...) {
    Confirmation done = {.write = write};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(done.answer, sizeof done.answer, format, arguments);
    va_end(arguments);
    order_confirm(order, &done);
}

bool console_mute(Order *order) {
    Target target;
    int64_t minutes = MUTE_MINUTES;
    if (!take_subordinate(order, &target) ||
        !duration_take_minutes(&order->rest, &minutes, &order->error)) {
        return false;
    }
    if (target.client != NULL) {
        chat_tell(order->server, target.client, "You are muted for %lld minutes: %s",
                  (long long)minutes, reason_of(order));
    }
    confirm(order, impose(order, &target, SANCTION_MUTE, minutes * 60),
            "%s is muted for %lld minutes", target.name, (long long)minutes);
    return true;
}

static bool check_standing_loaded(Order *order) {
    return order->server->standing_loaded ||
           FAIL(&order->error,
                "the database cannot be read just now, so bans and roles are unknown");
}

static bool is_named(const Sanction *sanction, const char *text) {
    PublicKey key;
    return key_parse(text, &key) ? keys_equal(key, sanction->key)
                                 : player_text_is_name(text, sanction->name);
}

static bool lift(Order *order, SanctionKind kind) {
    Server *server = order->server;
    if (!check_standing_loaded(order)) {
        return false;
    }
    const Sanction *found = NULL;
    for (int32_t i = 0; i < server->services.sanctions.count; i++) {
        const Sanction *sanction = &server->services.sanctions.items[i];
        if (sanction->kind == kind && sanction->until > server_date(server) &&
            is_named(sanction, order->rest)) {
            if (found != NULL) {
                return FAIL(&order->error,
                            "several in the list are called %s: give the key that bans shows",
                            order->rest);
            }
            found = sanction;
        }
    }
    if (found == NULL) {
        return FAIL(&order->error, "\"%s\" is not in the list that bans shows", order->rest);
    }
    if (!order->from_host && keys_equal(found->key, clients_find(server, order->peer)->key)) {
        return FAIL(&order->error, "you cannot lift your own");
    }
    confirm(order, standing_impose(server, *found, 0), "lifted for %s", order->rest);
    return true;
}

bool console_unban(Order *order) {
    return lift(order, SANCTION_BAN);
}

bool console_unmute(Order *order) {
    return lift(order, SANCTION_MUTE);
}

bool console_sanctions(Order *order) {
    if (!check_standing_loaded(order)) {
        return false;
    }
    const Sanctions *sanctions = &order->server->services.sanctions;
    int32_t listed = 0;
    for (int32_t i = 0; i < sanctions->count; i++) {
        const Sanction *sanction = &sanctions->items[i];
        const int64_t left = sanction->until - server_date(order->server);
        if (left > 0 && sanction_is_stored(sanction->kind)) {
            order_answer(order, "%s is %s for %lld more minutes (%s), key %s", sanction->name,
                         sanction->kind == SANCTION_BAN ? "banned" : "muted",
                         (long long)((left + 59) / 60), sanction->reason,
                         key_text(sanction->key).text);
            listed++;
        }
    }
    order_answer(order, "%d in all", listed);
    return true;
}

bool console_role(Order *order) {
    Server *server = order->server;
    Target target;
    if (!check_standing_loaded(order) || !take_target(order, &target)) {
        return false;
    }
    Grant grant = standing_grant(server, target.key);
    if (target.client != NULL) {
        text_copy(grant.name, sizeof grant.name, target.name);
    }
    for (grant.role = ROLE_PLAYER; grant.role <= ROLE_ADMIN; grant.role++) {
        if (text_equal_ignoring_case(ROLE_NAMES[grant.role], order->rest)) {
            confirm(order, standing_set_grant(server, &grant), "%s now has the role %s",
                    target.client != NULL ? grant.name : key_text(target.key).text,
                    ROLE_NAMES[grant.role]);
            return true;
        }
    }
    return FAIL(&order->error, "the roles are player, moderator and admin");
}

// A person's honours go with their key, and are kept. Anything else lasts until the map changes.
bool console_effect(Order *order) {
    Server *server = order->server;
    const PlayerId id = roster_take_player(server, &order->rest, &order->error);
    const Aura aura = aura_named(order->rest);
    if (id == NOBODY) {
        return false;
    }
    if (!server_state(server)->players[id].present) {
        return FAIL(&order->error, "%s is still loading the map", server->members[id].profile.name);
    }
    if (aura == AURA_COUNT) {
        error_set(&order->error, "the effects are:");
        for (Aura known = AURA_NONE; known < AURA_COUNT; known++) {
            text_append(order->error.text, sizeof order->error.text, " %s", aura_name(known));
        }
        return false;
    }
    const Member *member = &server->members[id];
    WriteId write = 0;
    if (member->client != NULL && (aura == AURA_NONE || aura_group(aura) == AURAS_HONOUR)) {
        Grant grant = standing_grant(server, member->client->key);
        Auras auras = {.honours = aura == AURA_NONE ? 0 : grant.honours};
        auras_put(&auras, aura);
        grant.honours = auras.honours;
        text_copy(grant.name, sizeof grant.name, member->profile.name);
        write = standing_set_grant(server, &grant);
    } else {
        server_apply(server, COMMAND_GRANT, id, (int32_t)aura);
    }
    confirm(order, write, "%s wears: %s", member->profile.name, aura_name(aura));
    return true;
}
