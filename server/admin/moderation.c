#include "server/admin/moderation.h"

#include "server/admin/duration.h"
#include "server/net/notify.h"
#include "shared/base/text.h"
#include "shared/net/protocol/player_list.h"
#include "shared/sim/mode.h"

#include <stdarg.h>
#include <stdio.h>

enum { BAN_MINUTES = 24 * 60, MUTE_MINUTES = 10, BENCH_SECONDS = 120 };

static const char *const ROLE_NAMES[] = {"player", "moderator", "admin"};

static const char *name_of(const ConsoleContext *context, const Client *client) {
    return roster_name(context->roster, client->seats[0].player);
}

bool console_status(ConsoleContext *context) {
    const State *state = game_state(context->game);
    console_answer(context, "%s on %s: %d of %d players", game_mode_name(context->game, MAIN_STAGE),
                   context->game->world->map->name, roster_count(context->roster),
                   config_max_players(context->live_config->config));
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        if (!context->roster->slots[id].taken) {
            continue;
        }
        const Player *player = &state->players[id];
        const Client *client = context->roster->slots[id].client;
        char details[160] = "bot";
        if (client != NULL) {
            snprintf(details, sizeof details, "%s, %.0f ms, %s, key %s",
                     address_text(client->address).text, client->round_trip * 1000,
                     ROLE_NAMES[permissions_role(context->permissions, client->key)],
                     key_text(client->key).text);
        }
        char location[64] = "loading";
        if (player->present) {
            snprintf(location, sizeof location, "stage %d, team %s, score %d", player->stage,
                     team_name(player->team), player->score);
        }
        console_answer(context, "#%d %s: %s, %s", id, roster_name(context->roster, id), location,
                       details);
    }
    return true;
}

bool console_say(ConsoleContext *context) {
    notify_all(context->clients, "%s", context->rest);
    console_answer(context, "said: %s", context->rest);
    return true;
}

// Whom a command is about: a connected client, or only a key.
typedef struct {
    Client *client; // NULL for a key that is not here
    PublicKey key;
    const char *name;
} Target;

// A key also names someone who is not connected, so that leaving does not escape a vote.
static bool take_target(ConsoleContext *context, Target *target) {
    const char *after_key = context->rest;
    char word[2 * sizeof(KeyText)];
    text_take_word(&after_key, word, sizeof word);
    *target = (Target){.name = "that key"};
    if (key_parse(word, &target->key)) {
        context->rest = after_key;
        for (int32_t i = 0; i < context->clients->list.count && target->client == NULL; i++) {
            Client *client = context->clients->list.items[i];
            target->client =
                client_has_joined(client) && keys_equal(client->key, target->key) ? client : NULL;
        }
    } else {
        const PlayerId id = roster_take_player(context->roster, &context->rest, &context->error);
        if (id == NOBODY) {
            return false;
        }
        target->client = context->roster->slots[id].client;
        if (target->client == NULL) {
            return FAIL(&context->error, "that is a bot; the command bots sets their number");
        }
        target->key = target->client->key;
    }
    target->name = target->client != NULL ? name_of(context, target->client) : target->name;
    return true;
}

// The owner, who is the player that hosts from the menu, outranks other admins too.
static bool outranks(const ConsoleContext *context, PublicKey key) {
    if (context->sender.is_host) {
        return true;
    }
    const PublicKey own = client_table_find(context->clients, context->sender.peer)->key;
    return permissions_role(context->permissions, key) < context->role ||
           (keys_equal(own, context->permissions->owner) && !keys_equal(own, key));
}

static bool take_outranked_target(ConsoleContext *context, Target *target) {
    return take_target(context, target) &&
           (outranks(context, target->key) ||
            FAIL(&context->error, "you do not outrank %s", target->name));
}

static const char *reason_of(const ConsoleContext *context) {
    return context->rest[0] != '\0' ? context->rest : "no reason was given";
}

bool console_kick(ConsoleContext *context) {
    Target target;
    if (!take_outranked_target(context, &target)) {
        return false;
    }
    if (target.client == NULL) {
        return FAIL(&context->error, "nobody here has that key");
    }
    char reason[REASON_SIZE];
    snprintf(reason, sizeof reason, "kicked: %s", reason_of(context));
    console_answer(context, "%s was %s", target.name, reason);
    client_table_drop(context->clients, target.client, DISCONNECT_REFUSED, reason);
    return true;
}

static WriteId impose(const ConsoleContext *context, const Target *target, SanctionKind kind,
                      int64_t seconds) {
    const Client absent = {.key = target->key};
    const bool is_here = target->client != NULL;
    const Sanction sanction =
        permissions_make_sanction(is_here ? target->client : &absent,
                                  is_here ? target->name : "Someone", kind, reason_of(context));
    return permissions_impose(context->permissions, sanction, seconds);
}

// Returns whether that changed anything.
static bool bench(const ConsoleContext *context, PlayerId id) {
    if (game_state(context->game)->players[id].present) {
        return game_apply(context->game, COMMAND_TEAM, id, TEAM_SPECTATORS) == COMMAND_DONE;
    }
    roster_force_spectator(context->roster, id);
    return true;
}

bool console_bench(ConsoleContext *context) {
    Target target;
    if (!take_outranked_target(context, &target)) {
        return false;
    }
    impose(context, &target, SANCTION_BENCH, BENCH_SECONDS);
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        const PlayerSlot *slot = &context->roster->slots[id];
        if (slot->client != NULL && keys_equal(slot->client->key, target.key) &&
            bench(context, id)) {
            notify_all(context->clients, "%s was made a spectator", slot->profile.name);
        }
    }
    return true;
}

bool console_ban(ConsoleContext *context) {
    Target target;
    int64_t minutes = BAN_MINUTES;
    if (!take_outranked_target(context, &target) ||
        !duration_take_minutes(&context->rest, &minutes, &context->error)) {
        return false;
    }
    Confirmation done = {impose(context, &target, SANCTION_BAN, minutes * 60),
                         .kicked_key = target.key};
    snprintf(done.kick_reason, sizeof done.kick_reason, "banned for %lld minutes: %s",
             (long long)minutes, reason_of(context));
    if (target.client != NULL) {
        snprintf(done.answer, sizeof done.answer, "%s was %s", target.name, done.kick_reason);
    } else {
        snprintf(done.answer, sizeof done.answer, "that key is banned for %lld minutes",
                 (long long)minutes);
    }
    context->confirmation = done;
    return true;
}

static void confirm(ConsoleContext *context, WriteId write, const char *format, ...)
    PRINTF_LIKE(3, 4);
static void confirm(ConsoleContext *context, WriteId write, const char *format, ...) {
    Confirmation done = {.write = write};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(done.answer, sizeof done.answer, format, arguments);
    va_end(arguments);
    context->confirmation = done;
}

bool console_mute(ConsoleContext *context) {
    Target target;
    int64_t minutes = MUTE_MINUTES;
    if (!take_outranked_target(context, &target) ||
        !duration_take_minutes(&context->rest, &minutes, &context->error)) {
        return false;
    }
    if (target.client != NULL) {
        notify_client(context->clients, target.client, "You are muted for %lld minutes: %s",
                      (long long)minutes, reason_of(context));
    }
    confirm(context, impose(context, &target, SANCTION_MUTE, minutes * 60),
            "%s is muted for %lld minutes", target.name, (long long)minutes);
    return true;
}

static bool check_permissions_loaded(ConsoleContext *context) {
    return context->permissions->loaded ||
           FAIL(&context->error,
                "the database cannot be read just now, so bans and roles are unknown");
}

static bool is_named(const Sanction *sanction, const char *text) {
    PublicKey key;
    return key_parse(text, &key) ? keys_equal(key, sanction->key)
                                 : player_text_is_name(text, sanction->name);
}

static bool lift(ConsoleContext *context, SanctionKind kind) {
    if (!check_permissions_loaded(context)) {
        return false;
    }
    const Sanction *found = NULL;
    for (int32_t i = 0; i < context->permissions->sanctions.count; i++) {
        const Sanction *sanction = &context->permissions->sanctions.items[i];
        if (sanction->kind == kind &&
            permissions_seconds_left(context->permissions, sanction) > 0 &&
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
    if (!context->sender.is_host &&
        keys_equal(found->key, client_table_find(context->clients, context->sender.peer)->key)) {
        return FAIL(&context->error, "you cannot lift your own");
    }
    confirm(context, permissions_impose(context->permissions, *found, 0), "lifted for %s",
            context->rest);
    return true;
}

bool console_unban(ConsoleContext *context) {
    return lift(context, SANCTION_BAN);
}

bool console_unmute(ConsoleContext *context) {
    return lift(context, SANCTION_MUTE);
}

bool console_sanctions(ConsoleContext *context) {
    if (!check_permissions_loaded(context)) {
        return false;
    }
    const Sanctions *sanctions = &context->permissions->sanctions;
    int32_t listed = 0;
    for (int32_t i = 0; i < sanctions->count; i++) {
        const Sanction *sanction = &sanctions->items[i];
        const int64_t left = permissions_seconds_left(context->permissions, sanction);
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

static WriteId set_permissions(const ConsoleContext *context, const KeyPermissions *entry) {
    const WriteId write = permissions_set(context->permissions, entry);
    roster_refresh_permissions(context->roster, context->game, entry->key);
    return write;
}

bool console_role(ConsoleContext *context) {
    Target target;
    if (!check_permissions_loaded(context) || !take_target(context, &target)) {
        return false;
    }
    KeyPermissions entry = permissions_of_key(context->permissions, target.key);
    if (target.client != NULL) {
        text_copy(entry.name, sizeof entry.name, target.name);
    }
    for (entry.role = ROLE_PLAYER; entry.role <= ROLE_ADMIN; entry.role++) {
        if (text_equal_ignoring_case(ROLE_NAMES[entry.role], context->rest)) {
            confirm(context, set_permissions(context, &entry), "%s now has the role %s",
                    target.client != NULL ? entry.name : key_text(target.key).text,
                    ROLE_NAMES[entry.role]);
            return true;
        }
    }
    return FAIL(&context->error, "the roles are player, moderator and admin");
}

// A person's honours go with their key, and are kept. Anything else lasts until the map changes.
bool console_effect(ConsoleContext *context) {
    const PlayerId id = roster_take_player(context->roster, &context->rest, &context->error);
    const Aura aura = aura_named(context->rest);
    if (id == NOBODY) {
        return false;
    }
    if (!game_state(context->game)->players[id].present) {
        return FAIL(&context->error, "%s is still loading the map",
                    roster_name(context->roster, id));
    }
    if (aura == AURA_COUNT) {
        error_set(&context->error, "the effects are:");
        for (Aura known = AURA_NONE; known < AURA_COUNT; known++) {
            text_append(context->error.text, sizeof context->error.text, " %s", aura_name(known));
        }
        return false;
    }
    const PlayerSlot *slot = &context->roster->slots[id];
    WriteId write = 0;
    if (slot->client != NULL && (aura == AURA_NONE || aura_group(aura) == AURAS_HONOUR)) {
        KeyPermissions entry = permissions_of_key(context->permissions, slot->client->key);
        Auras auras = {.honours = aura == AURA_NONE ? 0 : entry.honours};
        auras_add(&auras, aura);
        entry.honours = auras.honours;
        text_copy(entry.name, sizeof entry.name, slot->profile.name);
        write = set_permissions(context, &entry);
    } else {
        game_apply(context->game, COMMAND_GRANT_AURA, id, (int32_t)aura);
    }
    confirm(context, write, "%s wears: %s", slot->profile.name, aura_name(aura));
    return true;
}
