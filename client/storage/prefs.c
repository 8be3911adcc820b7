#include "client/storage/prefs.h"

#include "shared/base/log.h"
#include "shared/base/text.h"

#include <string.h>

Prefs prefs_default(void) {
    return (Prefs){
        .video = {.vsync = true, .frame_cap = FPS_OF_SCREEN, .ui_scale = 100},
        .pad = {.left_dead_zone = 40, .right_dead_zone = 35, .rumble = 70},
        .mouse_sensitivity = USUAL_SENSITIVITY,
        .audio = {.master = 80, .effects = 100, .music = 60, .match_music = 65},
        .access = {.screen_shake = true, .flashes = true, .grid = true},
        .crosshair.size = 100,
        .chat_bubbles = true,
        .key_hints = true,
        .minimap = true,
        .play.match.bots = QUICK_MATCH_PLAYERS,
        .host = {.match.bots = 4,
                 .max_players = 16,
                 .time_limit = 10,
                 .lobby = true,
                 .internet = INTERNET_FRIENDS},
        .ghosts = {.best = true, .chosen = true, .author = AUTHOR_AT_FIRST},
        .mods.draw_downloaded = true,
    };
}

void prefs_copy_machine_settings(Prefs *to, const Prefs *from) {
    to->video = from->video;
    to->minimap = from->minimap;
    to->network_overlay = from->network_overlay;
    to->audio = from->audio;
    to->pad = from->pad;
    to->mouse_sensitivity = from->mouse_sensitivity;
    to->community = from->community;
    // These name the machine's own maps, mods and network.
    to->play = from->play;
    to->host = from->host;
    to->mods.own = from->mods.own;
    to->recent = from->recent;
}

// Each of these returns the list's count if it finds nothing.

static int32_t index_of_binding(const KeyBindings *bindings, const char *action) {
    int32_t index = 0;
    while (index < bindings->count && !text_equal(bindings->items[index].action, action)) {
        index++;
    }
    return index;
}

static int32_t index_of_position(const HudPositions *positions, const char *item) {
    int32_t index = 0;
    while (index < positions->count && !text_equal(positions->items[index].item, item)) {
        index++;
    }
    return index;
}

static int32_t index_of_value(const HudValues *values, const char *item) {
    int32_t index = 0;
    while (index < values->count && !text_equal(values->items[index].item, item)) {
        index++;
    }
    return index;
}

static int32_t index_of_player(const KnownPlayers *players, PublicKey key) {
    int32_t index = 0;
    while (index < players->count && !keys_equal(players->items[index].key, key)) {
        index++;
    }
    return index;
}

static int32_t index_of_server(const SavedServers *servers, const char *address) {
    int32_t index = 0;
    while (index < servers->count && !text_equal(servers->items[index].address, address)) {
        index++;
    }
    return index;
}

static int32_t index_of_mod(const ModNames *names, const char *name) {
    int32_t index = 0;
    while (index < names->count && !text_equal_ignoring_case(names->items[index], name)) {
        index++;
    }
    return index;
}

const KeyBinding *key_bindings_find(const KeyBindings *bindings, const char *action) {
    const int32_t index = index_of_binding(bindings, action);
    return index < bindings->count ? &bindings->items[index] : NULL;
}

const HudPosition *hud_positions_find(const HudPositions *positions, const char *item) {
    const int32_t index = index_of_position(positions, item);
    return index < positions->count ? &positions->items[index] : NULL;
}

void key_bindings_set(KeyBindings *bindings, const KeyBinding *binding) {
    const int32_t index = index_of_binding(bindings, binding->action);
    if (index < MAX_KEY_BINDINGS) {
        bindings->items[index] = *binding;
        bindings->count = MAX(bindings->count, index + 1);
    }
}

void hud_positions_set(HudPositions *positions, const char *item, float x, float y) {
    const int32_t index = index_of_position(positions, item);
    if (index < MAX_HUD_ITEMS) {
        HudPosition position = {.x = x, .y = y};
        text_copy(position.item, sizeof position.item, item);
        positions->items[index] = position;
        positions->count = MAX(positions->count, index + 1);
    }
}

void hud_positions_remove(HudPositions *positions, const char *item) {
    const int32_t index = index_of_position(positions, item);
    if (index < positions->count) {
        positions->items[index] = positions->items[--positions->count];
    }
}

int32_t hud_values_get(const HudValues *values, const char *item) {
    const int32_t index = index_of_value(values, item);
    return index < values->count ? values->items[index].value : 0;
}

void hud_values_set(HudValues *values, const char *item, int32_t value) {
    const int32_t index = index_of_value(values, item);
    if (value != 0 && index < MAX_HUD_ITEMS) {
        HudValue entry = {.value = value};
        text_copy(entry.item, sizeof entry.item, item);
        values->items[index] = entry;
        values->count = MAX(values->count, index + 1);
    } else if (value == 0 && index < values->count) {
        values->items[index] = values->items[--values->count];
    }
}

bool known_players_have(const KnownPlayers *players, PublicKey key) {
    return index_of_player(players, key) < players->count;
}

void known_players_set(KnownPlayers *players, PublicKey key, const char *name, bool listed) {
    const int32_t index = index_of_player(players, key);
    if (listed && index == MAX_KNOWN_PLAYERS) {
        log_alert(
            "\"%s\" is not added: the list is full at %d. Remove someone under Settings, Friends",
            name, MAX_KNOWN_PLAYERS);
    } else if (listed && !key_is_zero(key)) {
        KnownPlayer player = {.key = key};
        text_copy(player.name, sizeof player.name, name);
        players->items[index] = player;
        players->count = MAX(players->count, index + 1);
    } else if (!listed && index < players->count) {
        players->count--;
        memmove(&players->items[index], &players->items[index + 1],
                (size_t)(players->count - index) * sizeof(KnownPlayer));
    }
}

bool saved_servers_have(const SavedServers *servers, const char *address) {
    return index_of_server(servers, address) < servers->count;
}

void saved_servers_add(SavedServers *servers, const char *address, const char *name) {
    SavedServer server = {0};
    text_copy(server.address, sizeof server.address, address);
    text_copy(server.name, sizeof server.name, name);
    saved_servers_remove(servers, server.address);
    if (servers->count == MAX_SAVED_SERVERS) {
        log_alert("%s is not added: the favourites are full at %d. Remove one first",
                  server.address, MAX_SAVED_SERVERS);
        return;
    }
    memmove(&servers->items[1], &servers->items[0], (size_t)servers->count * sizeof server);
    servers->items[0] = server;
    servers->count++;
}

void saved_servers_add_recent(SavedServers *servers, const char *address, const char *name) {
    saved_servers_add(servers, address, name);
    servers->count = MIN(servers->count, MAX_RECENT_SERVERS);
}

void saved_servers_remove(SavedServers *servers, const char *address) {
    const int32_t index = index_of_server(servers, address);
    if (index < servers->count) {
        servers->count--;
        memmove(&servers->items[index], &servers->items[index + 1],
                (size_t)(servers->count - index) * sizeof(SavedServer));
    }
}

const SavedGuest *saved_guests_find(const SavedGuests *guests, const char *name) {
    for (int32_t i = 0; i < guests->count; i++) {
        if (text_equal(guests->items[i].name, name)) {
            return &guests->items[i];
        }
    }
    return NULL;
}

void saved_guests_add(SavedGuests *guests, const char *name, const char *skin) {
    SavedGuest guest = {0};
    text_copy(guest.name, sizeof guest.name, name);
    text_copy(guest.skin, sizeof guest.skin, skin);
    saved_guests_remove(guests, guest.name);
    guests->count = MIN(guests->count + 1, MAX_SAVED_GUESTS);
    memmove(&guests->items[1], &guests->items[0], (size_t)(guests->count - 1) * sizeof guest);
    guests->items[0] = guest;
}

void saved_guests_remove(SavedGuests *guests, const char *name) {
    const SavedGuest *found = saved_guests_find(guests, name);
    if (found != NULL) {
        const int32_t index = (int32_t)(found - guests->items);
        guests->count--;
        memmove(&guests->items[index], &guests->items[index + 1],
                (size_t)(guests->count - index) * sizeof(SavedGuest));
    }
}

bool mod_names_have(const ModNames *names, const char *name) {
    return index_of_mod(names, name) < names->count;
}

bool mod_names_set(ModNames *names, const char *name, bool listed) {
    const int32_t index = index_of_mod(names, name);
    if (listed && index < MAX_MODS) {
        text_copy(names->items[index], MOD_NAME_SIZE, name);
        names->count = MAX(names->count, index + 1);
    } else if (!listed && index < names->count) {
        names->count--;
        memmove(names->items + index, names->items + index + 1,
                (size_t)(names->count - index) * MOD_NAME_SIZE);
    }
    return !listed || index < MAX_MODS;
}
