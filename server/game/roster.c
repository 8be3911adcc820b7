// Who holds which place, and under what name.
#include "server/core.h"

#include "shared/base/name.h"
#include "shared/base/text.h"
#include "shared/net/protocol/player_list.h"

#include <stdio.h>
#include <string.h>

static bool looks_like_any(const char *name, const Skeleton *others, int32_t count) {
    Skeleton skeleton;
    skeleton_make(&skeleton, name);
    for (int32_t i = 0; i < count; i++) {
        if (skeletons_look_alike(&skeleton, &others[i])) {
            return true;
        }
    }
    return false;
}

// A name that looks like another gets a number, for which whole characters make room.
static void make_name_unique(const Server *server, PlayerId id, char name[NAME_SIZE]) {
    Skeleton *others = NEW_ARRAY(Skeleton, roster_count(server));
    int32_t count = 0;
    for (PlayerId other = 0; other < MAX_PLAYERS; other++) {
        if (other != id && server->members[other].taken) {
            skeleton_make(&others[count++], server->members[other].profile.name);
        }
    }
    char wish[NAME_SIZE];
    text_copy(wish, sizeof wish, name_is_blank(name) ? "Tee" : name);
    text_trim(wish);
    text_copy(name, NAME_SIZE, wish);
    for (int32_t number = 2; looks_like_any(name, others, count); number++) {
        char suffix[16];
        const int length = snprintf(suffix, sizeof suffix, " (%d)", number);
        text_copy(name, (size_t)(NAME_SIZE - length), wish);
        text_append(name, NAME_SIZE, "%s", suffix);
    }
    free(others);
}

static Message introduction(const Server *server, PlayerId id) {
    const PlayerSlot *slot = &server->members[id];
    Message message = {MESSAGE_PROFILE, .profile = {id, slot->taken, .profile = slot->profile}};
    if (slot->client != NULL) {
        message.profile.key = slot->client->key;
        message.profile.role = permissions_role(server, slot->client);
    }
    return message;
}

void roster_change_profile(Server *server, PlayerId id, const Profile *profile) {
    Profile unique = *profile;
    make_name_unique(server, id, unique.name);
    server->members[id].profile = unique;
    const Message message = introduction(server, id);
    clients_broadcast(server, &message);
}

int32_t roster_count(const Server *server) {
    int32_t count = 0;
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        count += server->members[id].taken;
    }
    return count;
}

PlayerId roster_add(Server *server, Client *client, int32_t seat, const Profile *profile) {
    if (roster_count(server) >= config_max_players(&server->config) &&
        (client == NULL || !fill_dismiss_bot(server))) {
        return NOBODY;
    }
    PlayerId id = 0;
    while (server->members[id].taken) {
        id++;
    }
    server->members[id] = (PlayerSlot){.taken = true, .client = client};
    server->seat_of[id] = (int8_t)seat;
    server->player_stats[id] = (PlayerStats){0};
    roster_change_profile(server, id, profile);
    return id;
}

void roster_remove(Server *server, PlayerId id) {
    if (server_state(server)->players[id].present) {
        server_apply(server, COMMAND_LEAVE, id, 0);
    }
    server->members[id] = (PlayerSlot){0};
    const Message message = introduction(server, id);
    clients_broadcast(server, &message);
}

void roster_enter_world(Server *server, PlayerId id) {
    PlayerSlot *slot = &server->members[id];
    server->inputs[id] = (Input){0};
    server_apply(server, COMMAND_JOIN, id, slot->client == NULL);
    statistics_reset(server, id);
    permissions_apply_auras(server, id);
    if (slot->client == NULL) {
        bots_add(server->bots, id, slot->skill);
    } else if (slot->resume_state.valid) {
        server_apply(server, COMMAND_TEAM, id, (int32_t)slot->resume_state.team);
        if (slot->resume_state.match == server_match_number(server)) {
            server_apply(server, COMMAND_SET_SCORE, id, slot->resume_state.score);
        }
        slot->resume_state.valid = false;
    } else if (slot->watching) {
        server_apply(server, COMMAND_TEAM, id, TEAM_SPECTATORS);
    }
}

void roster_introduce(Server *server, const Client *client) {
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        if (server->members[id].taken) {
            const Message message = introduction(server, id);
            client_send(server, client, &message);
        }
    }
}

static void list_players(const Server *server, PlayerList *list) {
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        const PlayerSlot *slot = &server->members[id];
        text_copy(list->names[id], NAME_SIZE, slot->taken ? slot->profile.name : "");
        list->keys[id] = slot->client != NULL ? slot->client->key : (PublicKey){0};
    }
}

PlayerId roster_take_player(const Server *server, const char **line, Error *error) {
    PlayerList list;
    list_players(server, &list);
    return player_list_take(&list, line, error).id;
}

PlayerId roster_find_player(const Server *server, const char *text, Error *error) {
    PlayerList list;
    list_players(server, &list);
    return player_list_find(&list, text, error).id;
}
