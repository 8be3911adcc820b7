// The console's commands about players.
#include "server/order.h"

#include "base/text.h"
#include "sim/mode.h"

#include <stdio.h>

enum { BAN_MINUTES = 24 * 60, MUTE_MINUTES = 10, MOST_MINUTES = 100 * 365 * 24 * 60 };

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

static PlayerId take_player(Order *order) {
    KeyText word;
    text_take_word(&order->rest, word.text, sizeof word.text);
    const PlayerId id = roster_find(order->server, word.text);
    if (id == NOBODY) {
        error_set(&order->error, "no one player is called \"%s\"; status shows names and #numbers",
                  word.text);
    }
    return id;
}

// Someone that whoever gave the order outranks.
static Client *take_person(Order *order) {
    const PlayerId id = take_player(order);
    Client *client = id != NOBODY ? order->server->members[id].client : NULL;
    if (id != NOBODY && client == NULL) {
        error_set(&order->error, "that is a bot; the command bots sets their number");
    } else if (client != NULL && !order->from_host &&
               standing_role(order->server, client) >= order->role) {
        error_set(&order->error, "you do not outrank %s", name_of(order->server, client));
        return NULL;
    }
    return client;
}

static const char *reason_of(const Order *order) {
    return order->rest[0] != '\0' ? order->rest : "no reason was given";
}

static void expel(Order *order, Client *client, const char *how) {
    char reason[REASON_SIZE];
    snprintf(reason, sizeof reason, "%s: %s", how, reason_of(order));
    order_answer(order, "%s was %s", name_of(order->server, client), reason);
    client_drop(order->server, client, PARTING_REFUSED, reason);
}

bool console_kick(Order *order) {
    Client *client = take_person(order);
    if (client != NULL) {
        expel(order, client, "kicked");
    }
    return client != NULL;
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
    const Client *client = take_person(order);
    for (int32_t seat = 0; client != NULL && seat < MAX_SEATS; seat++) {
        const PlayerId id = client->seats[seat].player;
        if (id != NOBODY && bench(order->server, id)) {
            server_announce(order->server, "%s was made a spectator",
                            order->server->members[id].profile.name);
        }
    }
    return client != NULL;
}

static bool impose(Order *order, const Client *client, SanctionKind kind, int64_t *minutes) {
    const char *after = order->rest;
    char word[32];
    text_take_word(&after, word, sizeof word);
    int64_t given = 0;
    if (text_to_int(word, &given)) {
        order->rest = after;
        *minutes = given;
    }
    if (*minutes < 1 || *minutes > MOST_MINUTES) {
        return FAIL(&order->error, "the minutes must be from 1 to %d", MOST_MINUTES);
    }
    standing_impose(order->server, standing_against(order->server, client, kind, reason_of(order)),
                    *minutes * 60);
    return true;
}

bool console_ban(Order *order) {
    Server *server = order->server;
    const char *after_key = order->rest;
    KeyText word;
    text_take_word(&after_key, word.text, sizeof word.text);
    // A key will do for someone who is not here, so leaving is no way to dodge a vote.
    Client absent = {.seats[0].player = NOBODY};
    const bool by_key = key_parse(word.text, &absent.key) &&
                        roster_find(server, word.text) == NOBODY &&
                        (order->from_host || standing_role(server, &absent) < order->role);
    order->rest = by_key ? after_key : order->rest;
    const Client *client = by_key ? &absent : take_person(order);
    int64_t minutes = BAN_MINUTES;
    if (client == NULL || !impose(order, client, SANCTION_BAN, &minutes)) {
        return false;
    }
    char how[64];
    snprintf(how, sizeof how, "banned for %lld minutes", (long long)minutes);
    if (by_key) {
        order_answer(order, "that key is %s", how);
    }
    const PublicKey key = client->key;
    for (int32_t i = server->clients.count - 1; i >= 0; i--) {
        if (keys_equal(server->clients.items[i]->key, key) &&
            client_has_joined(server->clients.items[i])) {
            expel(order, server->clients.items[i], how);
        }
    }
    return true;
}

bool console_mute(Order *order) {
    const Client *client = take_person(order);
    int64_t minutes = MUTE_MINUTES;
    if (client == NULL || !impose(order, client, SANCTION_MUTE, &minutes)) {
        return false;
    }
    chat_tell(order->server, client, "You are muted for %lld minutes: %s", (long long)minutes,
              reason_of(order));
    order_answer(order, "%s is muted for %lld minutes", name_of(order->server, client),
                 (long long)minutes);
    return true;
}

static bool lift(Order *order, SanctionKind kind) {
    const Sanctions *sanctions = &order->server->services.sanctions;
    for (int32_t i = 0; i < sanctions->count; i++) {
        const Sanction sanction = sanctions->items[i];
        if (sanction.kind == kind && sanction.until > server_date(order->server) &&
            (text_equal_ignoring_case(sanction.name, order->rest) ||
             text_equal(key_text(sanction.key).text, order->rest))) {
            if (!order->from_host &&
                keys_equal(sanction.key, clients_find(order->server, order->peer)->key)) {
                return FAIL(&order->error, "you cannot lift your own");
            }
            standing_impose(order->server, sanction, 0);
            order_answer(order, "lifted for %s", order->rest);
            return true;
        }
    }
    return FAIL(&order->error, "\"%s\" is not in the list that bans shows", order->rest);
}

bool console_unban(Order *order) {
    return lift(order, SANCTION_BAN);
}

bool console_unmute(Order *order) {
    return lift(order, SANCTION_MUTE);
}

bool console_sanctions(Order *order) {
    const Sanctions *sanctions = &order->server->services.sanctions;
    int32_t listed = 0;
    for (int32_t i = 0; i < sanctions->count; i++) {
        const Sanction *sanction = &sanctions->items[i];
        const int64_t left = sanction->until - server_date(order->server);
        if (left > 0 && sanction->kind != SANCTION_VOTE_WAIT) {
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
    KeyText word;
    text_take_word(&order->rest, word.text, sizeof word.text);
    const PlayerId id = roster_find(server, word.text);
    const Client *client = id != NOBODY ? server->members[id].client : NULL;
    PublicKey key = client != NULL ? client->key : (PublicKey){0};
    if (client == NULL && !key_parse(word.text, &key)) {
        return FAIL(&order->error, "\"%s\" is neither a person here nor a key", word.text);
    }
    Grant grant = standing_grant(server, key);
    if (client != NULL) {
        text_copy(grant.name, sizeof grant.name, name_of(server, client));
    }
    for (grant.role = ROLE_PLAYER; grant.role <= ROLE_ADMIN; grant.role++) {
        if (text_equal_ignoring_case(ROLE_NAMES[grant.role], order->rest)) {
            standing_set_grant(server, &grant);
            order_answer(order, "%s now has the role %s", word.text, ROLE_NAMES[grant.role]);
            return true;
        }
    }
    return FAIL(&order->error, "the roles are player, moderator and admin");
}

// A person's honours go with their key, and are kept. Anything else lasts until the map changes.
bool console_effect(Order *order) {
    Server *server = order->server;
    const PlayerId id = take_player(order);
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
    if (member->client != NULL && (aura == AURA_NONE || aura_group(aura) == AURAS_HONOUR)) {
        Grant grant = standing_grant(server, member->client->key);
        Auras auras = {.honours = aura == AURA_NONE ? 0 : grant.honours};
        auras_put(&auras, aura);
        grant.honours = auras.honours;
        text_copy(grant.name, sizeof grant.name, member->profile.name);
        standing_set_grant(server, &grant);
    } else {
        server_apply(server, COMMAND_GRANT, id, (int32_t)aura);
    }
    order_answer(order, "%s wears: %s", member->profile.name, aura_name(aura));
    return true;
}
