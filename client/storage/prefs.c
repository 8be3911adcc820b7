#include "client/storage/prefs.h"

#include "shared/base/log.h"
#include "shared/base/text.h"

#include <string.h>

Prefs prefs_default(void) {
    return (Prefs){
        .video = {.vsync = true, .frame_cap = FPS_OF_SCREEN, .ui_scale = 100},
        .audio = {.master = 80, .effects = 100, .music = 60},
        .access = {.screen_shake = true, .flashes = true, .grid = true},
        .chat_bubbles = true,
        .key_hints = true,
        .minimap = true,
        .host = {.bots = 4, .max_players = 16, .time_limit = 10},
        .ghosts = {.best = true, .chosen = true, .author = AUTHOR_AT_FIRST},
    };
}

// Each of these gives the list's count for one that is not in it.

static int32_t index_of_choice(const KeyBindings *choices, const char *action) {
    int32_t index = 0;
    while (index < choices->count && !text_equal(choices->items[index].action, action)) {
        index++;
    }
    return index;
}

static int32_t index_of_place(const HudPositions *places, const char *item) {
    int32_t index = 0;
    while (index < places->count && !text_equal(places->items[index].item, item)) {
        index++;
    }
    return index;
}

static int32_t index_of_person(const KnownPlayers *people, PublicKey key) {
    int32_t index = 0;
    while (index < people->count && !keys_equal(people->items[index].key, key)) {
        index++;
    }
    return index;
}

static int32_t index_of_mark(const SavedServers *marks, const char *address) {
    int32_t index = 0;
    while (index < marks->count && !text_equal(marks->items[index].address, address)) {
        index++;
    }
    return index;
}

const KeyBinding *key_bindings_find(const KeyBindings *choices, const char *action) {
    const int32_t index = index_of_choice(choices, action);
    return index < choices->count ? &choices->items[index] : NULL;
}

const HudPosition *hud_positions_find(const HudPositions *places, const char *item) {
    const int32_t index = index_of_place(places, item);
    return index < places->count ? &places->items[index] : NULL;
}

void key_bindings_set(KeyBindings *choices, const KeyBinding *choice) {
    const int32_t index = index_of_choice(choices, choice->action);
    if (index < MAX_KEY_BINDINGS) {
        choices->items[index] = *choice;
        choices->count = MAX(choices->count, index + 1);
    }
}

void hud_positions_set(HudPositions *places, const char *item, float x, float y) {
    const int32_t index = index_of_place(places, item);
    if (index < MAX_HUD_POSITIONS) {
        HudPosition place = {.x = x, .y = y};
        text_copy(place.item, sizeof place.item, item);
        places->items[index] = place;
        places->count = MAX(places->count, index + 1);
    }
}

bool known_players_have(const KnownPlayers *people, PublicKey key) {
    return index_of_person(people, key) < people->count;
}

void known_players_set(KnownPlayers *people, PublicKey key, const char *name, bool listed) {
    const int32_t index = index_of_person(people, key);
    if (listed && index == MAX_KNOWN_PLAYERS) {
        log_alert("%s is not added: the list is full at %d. Remove someone under Settings, Friends",
                  name, MAX_KNOWN_PLAYERS);
    } else if (listed && !key_is_zero(key)) {
        KnownPlayer person = {.key = key};
        text_copy(person.name, sizeof person.name, name);
        people->items[index] = person;
        people->count = MAX(people->count, index + 1);
    } else if (!listed && index < people->count) {
        people->count--;
        memmove(&people->items[index], &people->items[index + 1],
                (size_t)(people->count - index) * sizeof(KnownPlayer));
    }
}

bool saved_servers_have(const SavedServers *marks, const char *address) {
    return index_of_mark(marks, address) < marks->count;
}

void saved_servers_add(SavedServers *marks, const char *address, const char *name) {
    SavedServer mark = {0};
    text_copy(mark.address, sizeof mark.address, address);
    text_copy(mark.name, sizeof mark.name, name);
    saved_servers_remove(marks, mark.address);
    if (marks->count == MAX_SAVED_SERVERS) {
        log_alert("%s is not added: the favourites are full at %d. Remove one first", mark.address,
                  MAX_SAVED_SERVERS);
        return;
    }
    memmove(&marks->items[1], &marks->items[0], (size_t)marks->count * sizeof mark);
    marks->items[0] = mark;
    marks->count++;
}

void saved_servers_add_recent(SavedServers *marks, const char *address, const char *name) {
    saved_servers_add(marks, address, name);
    marks->count = MIN(marks->count, MAX_RECENT_SERVERS);
}

void saved_servers_remove(SavedServers *marks, const char *address) {
    const int32_t index = index_of_mark(marks, address);
    if (index < marks->count) {
        marks->count--;
        memmove(&marks->items[index], &marks->items[index + 1],
                (size_t)(marks->count - index) * sizeof(SavedServer));
    }
}
