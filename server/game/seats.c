#include "server/game/seats.h"

#include "server/game/bot_fill.h"
#include "server/game/unsupported_notice.h"
#include "server/net/notify.h"
#include "server/net/page_builder.h"
#include "shared/base/log.h"
#include "shared/base/text.h"
#include "shared/sim/race.h"

// A name is free text, so a muted player's joining and leaving is not announced.
static void announce(const Seating *seating, const Client *client, const char *name,
                     const char *action) {
    if (permissions_find_sanction(seating->permissions, client, SANCTION_MUTE) == NULL) {
        notify_all(seating->clients, "%s %s", name, action);
    }
}

// Being benched also holds for a new seat, for a new connection and for a pad that comes back.
static void keep_benched(const Seating *seating, const Client *client, PlayerId id) {
    if (permissions_find_sanction(seating->permissions, client, SANCTION_BENCH) != NULL) {
        roster_force_spectator(seating->roster, id);
    }
}

static void enter_world(const Seating *seating, const Client *client, PlayerId id) {
    keep_benched(seating, client, id);
    roster_enter_world(seating->roster, seating->game, id);
}

bool seats_take(const Seating *seating, Client *client, int32_t seat, const Profile *profile,
                const Comeback *comeback) {
    Roster *roster = seating->roster;
    if (roster_count(roster) >= config_max_players(seating->config) &&
        !bot_fill_remove_one(roster, seating->game)) {
        return false;
    }
    const PlayerId id = roster_add(roster, client, seat, profile);
    client->seats[seat] = (Seat){.player = id, .auto_camera_target = NOBODY};
    if (comeback != NULL) {
        roster->slots[id].resume_state = comeback->resume_state;
        roster->stats[id] = roster->slots[id].saved_stats = comeback->stats;
    }
    log_info("%s joined from %s", roster_name(roster, id), address_text(client->address).text);
    announce(seating, client, roster_name(roster, id), "joined");
    if (client->state == CLIENT_PLAYING) {
        enter_world(seating, client, id);
    }
    return true;
}

static void vacate(const Seating *seating, const Client *client, Seat *seat, const char *reason) {
    if (seat->player != NOBODY) {
        const Profile profile = seating->roster->slots[seat->player].profile;
        lifetime_stats_save_player(seating->records, seating->roster, game_state(seating->game),
                                   seat->player);
        roster_remove(seating->roster, seating->game, seat->player);
        seat->player = NOBODY;
        log_info("%s left: %s", profile.name, reason);
        announce(seating, client, profile.name, "left");
    }
}

void seats_vacate_all(const Seating *seating, Client *client, const char *reason) {
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        vacate(seating, client, &client->seats[seat], reason);
    }
}

void seats_receive_change(const Seating *seating, Client *client, const SeatMessage *message,
                          const Comeback *comeback) {
    Seat *seat = &client->seats[message->seat];
    const bool is_allowed = client_allow_request(client, seating->clock->now);
    if (!is_allowed) {
        notify_client(seating->clients, client, "Too many changes at once. Try again in a moment.");
    } else if (!message->taken) {
        // The first seat lasts as long as the connection, so that every client holds a slot.
        if (message->seat > 0) {
            vacate(seating, client, seat, "gave up the seat");
        }
    } else if (seat->player != NOBODY) {
        roster_change_profile(seating->roster, seat->player, &message->profile);
    } else if (!seats_take(seating, client, message->seat, &message->profile, comeback)) {
        notify_client(seating->clients, client, "There is no room for another player.");
    }
    // The limit never keeps out a player whose pad is back.
    if (message->taken && seat->player != NOBODY && (is_allowed || !message->is_unplugged)) {
        keep_benched(seating, client, seat->player);
        seat->is_dummy = message->is_dummy && message->seat > 0;
        roster_set_unplugged(seating->roster, seating->game, seat->player, message->is_unplugged);
    }
}

static void send_mod_offers(const ClientTable *clients, const Client *client,
                            const Ruleset *ruleset) {
    for (int32_t slot = 0; slot < ruleset->mod_count; slot++) {
        const ActiveMod *active = &ruleset->mods[slot];
        const Package *package = &active->mod->package;
        Message message = {MESSAGE_MOD_OFFER,
                           .mod_offer = {slot, "", package->digest, (int32_t)package->data.size,
                                         active->has_rules, active->settings}};
        text_copy(message.mod_offer.name, MOD_NAME_SIZE, active->mod->manifest.name);
        client_table_send(clients, client, &message);
    }
}

void seats_send_welcome(const Seating *seating, Client *client) {
    const Game *game = seating->game;
    client->state = CLIENT_LOADING;
    client->since = seating->clock->now;
    snapshot_writer_destroy(client->snapshot_writer);
    client->snapshot_writer = NULL;
    client->download = (Download){0};
    client->mod.is_up_to_date = false;
    send_mod_offers(seating->clients, client, &game->ruleset);
    Message message = {MESSAGE_WELCOME, .welcome = {.map_digest = game->package.digest,
                                                    .map_size = (int32_t)game->package.data.size,
                                                    .first_tick = game->first_tick,
                                                    .tunings = game->tunings->common,
                                                    .resume = client->token,
                                                    .mod_count = game->ruleset.mod_count}};
    text_copy(message.welcome.server_name, TITLE_SIZE, seating->config->name);
    text_copy(message.welcome.map_name, MAP_NAME_SIZE, game->world->map->name);
    client_table_send(seating->clients, client, &message);
}

void seats_receive_ready(const Seating *seating, Client *client, const ReadyMessage *ready) {
    if (client->state != CLIENT_LOADING || ready->first_tick != seating->game->first_tick) {
        return; // the map has changed again since
    }
    client->state = CLIENT_PLAYING;
    client->snapshot_writer = snapshot_writer_create(SNAPSHOT_BUDGET);
    client->input_tick = game_last_tick(seating->game);
    client->clock.present = false; // a report left over from the last map may lie past that tick
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        client->seats[seat].auto_camera_target = NOBODY;
        if (client->seats[seat].player != NOBODY) {
            enter_world(seating, client, client->seats[seat].player);
        }
    }
    unsupported_notice_send(seating->clients, client, seating->game->world->map);
    if (seating->game->world->map->settings.teams == TEAMS_REQUIRED &&
        race_stages(game_state(seating->game)) != 0) {
        notify_on_channel(seating->clients, client, CHANNEL_SERVER,
                          "This map is for teams of two or more. Open or join one in the menu, "
                          "under Race teams.");
    }
    if (!client->greeted && seating->config->welcome[0] != '\0') {
        page_send_welcome(seating->clients, client, seating->config);
    }
    client->greeted = true;
}

void seats_reset_idle(const Seating *seating, const Client *client) {
    for (const Seat *seat = client->seats; seat < client->seats + MAX_SEATS; seat++) {
        if (seat->player != NOBODY && game_state(seating->game)->players[seat->player].present) {
            game_apply(seating->game, COMMAND_RESET_IDLE, seat->player, 0);
        }
    }
}
