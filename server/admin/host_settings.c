#include "server/admin/host_settings.h"

#include "server/admin/host_actions.h"
#include "shared/base/hash.h"

static HostSettings present_settings(const Game *game, const ServerConfig *config, Role role) {
    const int32_t *tunings = game->tunings->common.values;
    HostSettings settings = {
        .mode = game->ruleset.mode->id,
        .bots = config->bots,
        .max_players = config_max_players(config),
        .mutators = config->mutators,
        .bot_skill = config->skill,
        .score_limit = tunings[TUNING_score_limit] / TUNING_SCALE,
        .time_limit = tunings[TUNING_time_limit] / TUNING_SCALE,
        .friendly_fire = tunings[TUNING_friendly_fire] != 0,
        .teams_locked = game->teams_locked,
    };
    for (HostActionKind kind = 0; kind < HOST_ACTION_COUNT; kind++) {
        settings.allowed[kind] = host_action_is_allowed(kind, role);
    }
    return settings;
}

// Someone who is no longer staff is sent empty settings, once.
void host_settings_send(const ClientTable *clients, const Permissions *permissions,
                        const Game *game, const ServerConfig *config) {
    for (int32_t i = 0; i < clients->list.count; i++) {
        Client *client = clients->list.items[i];
        const Role role =
            client_has_joined(client) ? permissions_role(permissions, client->key) : ROLE_PLAYER;
        if (role == ROLE_PLAYER && client->staff.settings_hash == 0) {
            continue;
        }
        Message message = {.kind = MESSAGE_HOST_SETTINGS};
        uint64_t hash = 0;
        if (role != ROLE_PLAYER) {
            message.host_settings = present_settings(game, config, role);
            Packet packet;
            message_encode(&message, &packet);
            hash = hash_bytes(0, packet.data, (size_t)packet.size) | 1;
        }
        if (hash != client->staff.settings_hash) {
            client->staff.settings_hash = hash;
            client_table_send(clients, client, &message);
        }
    }
}
