#include "client/storage/prefs_json.h"

#include "shared/base/log.h"
#include "shared/base/text.h"
#include "shared/mod/mod_manifest.h"

#include <math.h>

typedef struct Setting Setting;

// How one kind of value is read and written.
typedef struct {
    bool (*read)(const Setting *setting, const cJSON *json, void *value, Error *error);
    cJSON *(*write)(const void *value);
} Codec;

struct Setting {
    const char *section, *key; // the section is NULL at the top level
    const Codec *codec;
    size_t offset, size;
    int32_t low, high;
};

static bool read_switch(const Setting *setting, const cJSON *json, void *value, Error *error) {
    (void)setting;
    if (!cJSON_IsBool(json)) {
        return FAIL(error, "it must be true or false");
    }
    *(bool *)value = cJSON_IsTrue(json);
    return true;
}

static cJSON *write_switch(const void *value) {
    return cJSON_CreateBool(*(const bool *)value);
}

static bool is_between(const cJSON *json, int32_t low, int32_t high) {
    return json_as_number(json) >= low && json_as_number(json) <= high;
}

static bool read_number(const Setting *setting, const cJSON *json, void *value, Error *error) {
    if (!is_between(json, setting->low, setting->high) ||
        json_as_number(json) != floor(json_as_number(json))) {
        return FAIL(error, "it must be a whole number from %d to %d", setting->low, setting->high);
    }
    *(int32_t *)value = (int32_t)json_as_number(json);
    return true;
}

static cJSON *write_number(const void *value) {
    return cJSON_CreateNumber(*(const int32_t *)value);
}

static bool read_text(const Setting *setting, const cJSON *json, void *value, Error *error) {
    if (!cJSON_IsString(json)) {
        return FAIL(error, "it must be text");
    }
    text_copy(value, setting->size, json->valuestring);
    return true;
}

static cJSON *write_text(const void *value) {
    return cJSON_CreateString(value);
}

static bool read_tint(const Setting *setting, const cJSON *json, void *value, Error *error) {
    (void)setting;
    const char *text = cJSON_IsString(json) ? json->valuestring : "?";
    uint8_t rgb[3];
    if (text[0] == '\0') {
        *(uint32_t *)value = 0;
    } else if (text[0] == '#' && hex_decode(text + 1, rgb, sizeof rgb)) {
        *(uint32_t *)value =
            (uint32_t)rgb[0] << 24 | (uint32_t)rgb[1] << 16 | (uint32_t)rgb[2] << 8 | 0xFFU;
    } else {
        return FAIL(error, "it must be a colour like \"#ff8800\", or \"\"");
    }
    return true;
}

static cJSON *write_tint(const void *value) {
    const uint32_t rgba = *(const uint32_t *)value;
    char text[16] = "";
    if (rgba != 0) {
        text_append(text, sizeof text, "#%06x", rgba >> 8);
    }
    return cJSON_CreateString(text);
}

static bool read_mods(const Setting *setting, const cJSON *json, void *value, Error *error) {
    (void)setting;
    ModNames names = {0};
    bool valid = cJSON_IsArray(json);
    for (const cJSON *entry = json->child; valid && entry != NULL; entry = entry->next) {
        valid = cJSON_IsString(entry) && mod_name_is_valid(entry->valuestring, MOD_NAME_SIZE) &&
                mod_names_set(&names, entry->valuestring, true);
    }
    if (valid) {
        *(ModNames *)value = names;
    }
    return valid || FAIL(error, "it must be a list of up to %d mods' names", MAX_MODS);
}

static cJSON *write_mods(const void *value) {
    const ModNames *names = value;
    cJSON *json = cJSON_CreateArray();
    for (int32_t i = 0; i < names->count; i++) {
        cJSON_AddItemToArray(json, cJSON_CreateString(names->items[i]));
    }
    return json;
}

static const Codec SWITCH = {read_switch, write_switch};
static const Codec NUMBER = {read_number, write_number};
static const Codec TEXT = {read_text, write_text};
static const Codec TINT = {read_tint, write_tint};
static const Codec MODS = {read_mods, write_mods};

// --- Lists. Each is an object, and its reader is given one entry at a time.

static bool read_keys(const Setting *setting, const cJSON *entry, void *value, Error *error) {
    (void)setting;
    KeyBinding binding = {0};
    text_copy(binding.action, sizeof binding.action, entry->string);
    bool valid = cJSON_IsArray(entry) && cJSON_GetArraySize(entry) <= KEYS_PER_ACTION;
    for (int32_t i = 0; valid && i < cJSON_GetArraySize(entry); i++) {
        const char *name = cJSON_GetStringValue(cJSON_GetArrayItem(entry, i));
        valid = name != NULL;
        text_copy(binding.keys[i], sizeof binding.keys[i], valid ? name : "");
    }
    if (valid) {
        key_bindings_set(value, &binding);
    }
    return valid || FAIL(error, "it must be a list of up to %d keys' names", KEYS_PER_ACTION);
}

static cJSON *write_keys(const void *value) {
    const KeyBindings *bindings = value;
    cJSON *json = cJSON_CreateObject();
    for (const KeyBinding *binding = bindings->items; binding < bindings->items + bindings->count;
         binding++) {
        cJSON *keys = cJSON_AddArrayToObject(json, binding->action);
        for (int32_t i = 0; i < KEYS_PER_ACTION; i++) {
            cJSON_AddItemToArray(keys, cJSON_CreateString(binding->keys[i]));
        }
    }
    return json;
}

static bool read_position(const Setting *setting, const cJSON *entry, void *value, Error *error) {
    (void)setting;
    const cJSON *x = cJSON_GetArrayItem(entry, 0);
    const cJSON *y = cJSON_GetArrayItem(entry, 1);
    if (!cJSON_IsArray(entry) || !is_between(x, 0, 100) || !is_between(y, 0, 100)) {
        return FAIL(error, "it must be [x, y], each from 0 to 100");
    }
    hud_positions_set(value, entry->string, (float)json_as_number(x), (float)json_as_number(y));
    return true;
}

static cJSON *write_positions(const void *value) {
    const HudPositions *positions = value;
    cJSON *json = cJSON_CreateObject();
    for (const HudPosition *position = positions->items;
         position < positions->items + positions->count; position++) {
        const double pair[] = {round((double)position->x * 100) / 100,
                               round((double)position->y * 100) / 100};
        cJSON_AddItemToObject(json, position->item, cJSON_CreateDoubleArray(pair, COUNT_OF(pair)));
    }
    return json;
}

static bool read_size(const Setting *setting, const cJSON *entry, void *value, Error *error) {
    int32_t percent = 0;
    if (!read_number(setting, entry, &percent, error)) {
        return false;
    }
    hud_values_set(value, entry->string, percent);
    return true;
}

static cJSON *write_sizes(const void *value) {
    const HudValues *sizes = value;
    cJSON *json = cJSON_CreateObject();
    for (int32_t i = 0; i < sizes->count; i++) {
        cJSON_AddNumberToObject(json, sizes->items[i].item, sizes->items[i].value);
    }
    return json;
}

static bool read_hidden(const Setting *setting, const cJSON *entry, void *value, Error *error) {
    bool is_hidden = false;
    if (!read_switch(setting, entry, &is_hidden, error)) {
        return false;
    }
    hud_values_set(value, entry->string, is_hidden);
    return true;
}

static cJSON *write_hidden(const void *value) {
    const HudValues *hidden = value;
    cJSON *json = cJSON_CreateObject();
    for (int32_t i = 0; i < hidden->count; i++) {
        cJSON_AddTrueToObject(json, hidden->items[i].item);
    }
    return json;
}

static bool read_player(const Setting *setting, const cJSON *entry, void *value, Error *error) {
    (void)setting;
    PublicKey key;
    if (!key_parse(entry->string, &key) || !cJSON_IsString(entry)) {
        return FAIL(error, "it must be a player's key with a name");
    }
    if (((const KnownPlayers *)value)->count == MAX_KNOWN_PLAYERS) {
        return FAIL(error, "the list is full at %d", MAX_KNOWN_PLAYERS);
    }
    known_players_set(value, key, entry->valuestring, true);
    return true;
}

static cJSON *write_players(const void *value) {
    const KnownPlayers *players = value;
    cJSON *json = cJSON_CreateObject();
    for (int32_t i = 0; i < players->count; i++) {
        cJSON_AddStringToObject(json, key_text(players->items[i].key).text, players->items[i].name);
    }
    return json;
}

static bool read_recent(const Setting *setting, const cJSON *entry, void *value, Error *error) {
    (void)setting;
    if (!cJSON_IsString(entry)) {
        return FAIL(error, "it must be the server's name");
    }
    saved_servers_add_recent(value, entry->string, entry->valuestring);
    return true;
}

static bool read_favourite(const Setting *setting, const cJSON *entry, void *value, Error *error) {
    (void)setting;
    if (((const SavedServers *)value)->count == MAX_SAVED_SERVERS) {
        return FAIL(error, "the list is full at %d", MAX_SAVED_SERVERS);
    }
    if (!cJSON_IsString(entry)) {
        return FAIL(error, "it must be the server's name");
    }
    saved_servers_add(value, entry->string, entry->valuestring);
    return true;
}

// Oldest first, so that adding them in turn gives the same list.
static cJSON *write_servers(const void *value) {
    const SavedServers *servers = value;
    cJSON *json = cJSON_CreateObject();
    for (int32_t i = servers->count - 1; i >= 0; i--) {
        cJSON_AddStringToObject(json, servers->items[i].address, servers->items[i].name);
    }
    return json;
}

static bool read_guest(const Setting *setting, const cJSON *entry, void *value, Error *error) {
    (void)setting;
    if (!cJSON_IsString(entry) || entry->string[0] == '\0') {
        return FAIL(error, "it must be a guest's name with a skin");
    }
    saved_guests_add(value, entry->string, entry->valuestring);
    return true;
}

// Oldest first, as the servers are.
static cJSON *write_guests(const void *value) {
    const SavedGuests *guests = value;
    cJSON *json = cJSON_CreateObject();
    for (int32_t i = guests->count - 1; i >= 0; i--) {
        cJSON_AddStringToObject(json, guests->items[i].name, guests->items[i].skin);
    }
    return json;
}

static const Codec GUESTS = {read_guest, write_guests};
static const Codec KEYS = {read_keys, write_keys};
static const Codec POSITIONS = {read_position, write_positions};
static const Codec SIZES = {read_size, write_sizes};
static const Codec HIDDEN = {read_hidden, write_hidden};
static const Codec PLAYERS = {read_player, write_players};
static const Codec RECENT = {read_recent, write_servers};
static const Codec FAVOURITES = {read_favourite, write_servers};

#define AT(member) .offset = offsetof(Prefs, member), .size = sizeof(((Prefs *)NULL)->member)
#define PART(index, name)                                                                          \
    {"parts", name, &TEXT, AT(profile.skin_choice.parts[index])}, {                                \
        "tints", name, &TINT, AT(profile.skin_choice.colours[index])                               \
    }

static const Setting SETTINGS[] = {
    {"player", "name", &TEXT, AT(profile.name)},
    {"player", "skin", &TEXT, AT(profile.skin_choice.skin)},
    PART(0, "body"),
    PART(1, "ears"),
    PART(2, "eyes"),
    PART(3, "marking"),
    PART(4, "decoration"),
    PART(5, "hands"),
    PART(6, "feet"),
    {"video", "fullscreen", &SWITCH, AT(video.fullscreen)},
    {"video", "vsync", &SWITCH, AT(video.vsync)},
    {"video", "frame_cap", &NUMBER, AT(video.frame_cap), FPS_OF_SCREEN, MOST_FPS},
    {"video", "ui_scale", &NUMBER, AT(video.ui_scale), LEAST_UI_SCALE, MOST_UI_SCALE},
    {"video", "narrow_view", &SWITCH, AT(video.narrow_view)},
    {"video", "multisampling", &SWITCH, AT(video.multisampling)},
    {"pad", "left_dead_zone", &NUMBER, AT(pad.left_dead_zone), LEAST_DEAD_ZONE, MOST_DEAD_ZONE},
    {"pad", "right_dead_zone", &NUMBER, AT(pad.right_dead_zone), LEAST_DEAD_ZONE, MOST_DEAD_ZONE},
    {"pad", "rumble", &NUMBER, AT(pad.rumble), 0, 100},
    {"mouse", "sensitivity", &NUMBER, AT(mouse_sensitivity), LEAST_SENSITIVITY, MOST_SENSITIVITY},
    {"audio", "master", &NUMBER, AT(audio.master), 0, 100},
    {"audio", "effects", &NUMBER, AT(audio.effects), 0, 100},
    {"audio", "music", &NUMBER, AT(audio.music), 0, 100},
    {"audio", "match_music", &NUMBER, AT(audio.match_music), 0, 100},
    {"accessibility", "screen_shake", &SWITCH, AT(access.screen_shake)},
    {"accessibility", "flashes", &SWITCH, AT(access.flashes)},
    {"accessibility", "clear_names", &SWITCH, AT(access.clear_names)},
    {"accessibility", "grid", &SWITCH, AT(access.grid)},
    {"accessibility", "plain_marks", &SWITCH, AT(access.plain_marks)},
    {"accessibility", "team_colours", &TEXT, AT(team_colours)},
    {"crosshair", "size", &NUMBER, AT(crosshair.size), LEAST_CROSSHAIR_SIZE, MOST_CROSSHAIR_SIZE},
    {"crosshair", "colour", &TINT, AT(crosshair.colour)},
    {"play", "map", &TEXT, AT(play.match.map)},
    {"play", "mode", &TEXT, AT(play.match.mode)},
    {"play", "mutators", &TEXT, AT(play.match.mutators)},
    {"play", "skill", &TEXT, AT(play.match.skill)},
    {"play", "bots", &NUMBER, AT(play.match.bots), 0, MAX_PLAYERS},
    {"play", "last_map", &TEXT, AT(play.last_map)},
    {"host", "name", &TEXT, AT(host.name)},
    {"host", "map", &TEXT, AT(host.match.map)},
    {"host", "mode", &TEXT, AT(host.match.mode)},
    {"host", "mods", &MODS, AT(host.mods)},
    {"host", "mutators", &TEXT, AT(host.match.mutators)},
    {"host", "skill", &TEXT, AT(host.match.skill)},
    {"host", "bots", &NUMBER, AT(host.match.bots), 0, MAX_PLAYERS},
    {"host", "max_players", &NUMBER, AT(host.max_players), 1, MAX_PLAYERS},
    {"host", "score_limit", &NUMBER, AT(host.score_limit), 0, 1000},
    {"host", "time_limit", &NUMBER, AT(host.time_limit), 0, 1440},
    {"host", "lobby", &SWITCH, AT(host.lobby)},
    {"host", "internet", &NUMBER, AT(host.internet), INTERNET_NOBODY, INTERNET_EVERYONE},
    {"community", "address", &TEXT, AT(community.address)},
    {"ghosts", "best", &SWITCH, AT(ghosts.best)},
    {"ghosts", "record", &SWITCH, AT(ghosts.record)},
    {"ghosts", "chosen", &SWITCH, AT(ghosts.chosen)},
    {"ghosts", "author", &NUMBER, AT(ghosts.author), AUTHOR_NEVER, AUTHOR_ALWAYS},
    {"ghosts", "recent", &NUMBER, AT(ghosts.recent), 0, MOST_GHOSTS},
    {"mods", "draw_downloaded", &SWITCH, AT(mods.draw_downloaded)},
    {"mods", "own", &MODS, AT(mods.own)},
    {NULL, "hook_line", &SWITCH, AT(hook_line)},
    {NULL, "chat_bubbles", &SWITCH, AT(chat_bubbles)},
    {NULL, "key_hints", &SWITCH, AT(key_hints)},
    {NULL, "minimap", &SWITCH, AT(minimap)},
    {NULL, "network_overlay", &SWITCH, AT(network_overlay)},
    {NULL, "record_demos", &SWITCH, AT(record_demos)},
    {NULL, "tutorial_offered", &SWITCH, AT(tutorial_offered)},
};

static const Setting LISTS[] = {
    {NULL, "keys", &KEYS, AT(keys)},
    {NULL, "hud", &POSITIONS, AT(hud)},
    {NULL, "hud_sizes", &SIZES, AT(hud_sizes), LEAST_HUD_SIZE, MOST_HUD_SIZE},
    {NULL, "hud_hidden", &HIDDEN, AT(hud_hidden)},
    {NULL, "friends", &PLAYERS, AT(friends)},
    {NULL, "muted", &PLAYERS, AT(muted)},
    {NULL, "recent", &RECENT, AT(recent)},
    {NULL, "favourites", &FAVOURITES, AT(favourites)},
    {NULL, "pad_buttons", &KEYS, AT(pad_buttons)},
    {NULL, "guests", &GUESTS, AT(guests)},
};

typedef struct {
    Prefs *prefs;
    const char *path;
    int32_t faults;
} Reading;

static void note_fault(Reading *reading, const char *section, const char *key, const char *cause) {
    if (reading->path != NULL) {
        log_warning("%s: %s%s%s is ignored: %s", reading->path, section != NULL ? section : "",
                    section != NULL ? "." : "", key, cause);
    }
    reading->faults++;
}

static void read_value(Reading *reading, const Setting *setting, const char *section,
                       const cJSON *json) {
    Error error;
    if (json != NULL &&
        !setting->codec->read(setting, json, (char *)reading->prefs + setting->offset, &error)) {
        note_fault(reading, section, json->string, error.text);
    }
}

static bool holds_object(const cJSON *document, const char *key) {
    return cJSON_IsObject(json_get(document, key));
}

static bool is_group(const char *key) {
    bool found = false;
    for (const Setting *setting = SETTINGS; setting < SETTINGS + COUNT_OF(SETTINGS); setting++) {
        found |= setting->section != NULL && text_equal(setting->section, key);
    }
    for (const Setting *list = LISTS; list < LISTS + COUNT_OF(LISTS); list++) {
        found |= text_equal(list->key, key);
    }
    return found;
}

static bool has_match_music(const cJSON *document) {
    return json_get(json_get(document, "audio"), "match_music") != NULL;
}

int32_t prefs_read(Prefs *prefs, const cJSON *document, const char *path) {
    Reading reading = {prefs, path, 0};
    for (const cJSON *entry = document->child; entry != NULL; entry = entry->next) {
        if (is_group(entry->string) && !cJSON_IsObject(entry)) {
            note_fault(&reading, NULL, entry->string, "it must be an object");
        }
    }
    for (const Setting *setting = SETTINGS; setting < SETTINGS + COUNT_OF(SETTINGS); setting++) {
        const cJSON *parent =
            setting->section != NULL ? json_get(document, setting->section) : document;
        read_value(&reading, setting, setting->section, json_get(parent, setting->key));
    }
    // Whoever turned the music off before matches had any still wants none.
    if (prefs->audio.music == 0 && !has_match_music(document)) {
        prefs->audio.match_music = 0;
    }
    for (const Setting *list = LISTS; list < LISTS + COUNT_OF(LISTS); list++) {
        const cJSON *entry =
            holds_object(document, list->key) ? json_get(document, list->key)->child : NULL;
        for (; entry != NULL; entry = entry->next) {
            read_value(&reading, list, list->key, entry);
        }
    }
    return reading.faults;
}

// Values are compared as written, since a buffer may hold anything past the end of its text.
static cJSON *write_value(const Setting *setting, const Prefs *prefs) {
    return setting->codec->write((const char *)prefs + setting->offset);
}

static void merge_value(const Setting *setting, const cJSON *before, const cJSON *after,
                        cJSON *document) {
    if (!cJSON_Compare(before, after, true)) {
        json_put(setting->section != NULL ? json_ensure_object(document, setting->section)
                                          : document,
                 setting->key, cJSON_Duplicate(after, true));
    }
}

// An edited file may repeat an entry, or spell a player's key in capitals.
static void remove_entry(const Setting *list, cJSON *stored, const char *key) {
    for (cJSON *entry = stored->child, *next = NULL; entry != NULL; entry = next) {
        next = entry->next;
        if (list->codec == &PLAYERS ? text_equal_ignoring_case(entry->string, key)
                                    : text_equal(entry->string, key)) {
            cJSON_Delete(cJSON_DetachItemViaPointer(stored, entry));
        }
    }
}

// Each of an action's keys is a setting of its own.
static void keep_unchanged_keys(const cJSON *before, const cJSON *stored, cJSON *after) {
    for (int32_t i = 0; i < KEYS_PER_ACTION; i++) {
        const char *name = cJSON_GetStringValue(cJSON_GetArrayItem(stored, i));
        if (name != NULL &&
            cJSON_Compare(cJSON_GetArrayItem(before, i), cJSON_GetArrayItem(after, i), true)) {
            cJSON_ReplaceItemInArray(after, i, cJSON_CreateString(name));
        }
    }
}

static void merge_removals(const Setting *list, const cJSON *before, const cJSON *after,
                           cJSON *document) {
    // What a full list of recent servers has dropped may be another game's newest.
    if (list->codec == &RECENT && cJSON_GetArraySize(after) == MAX_RECENT_SERVERS) {
        return;
    }
    for (const cJSON *entry = before->child; entry != NULL; entry = entry->next) {
        if (json_get(after, entry->string) == NULL) {
            remove_entry(list, json_ensure_object(document, list->key), entry->string);
        }
    }
}

// An entry that is new, changed or out of its old order goes last.
static void merge_additions(const Setting *list, const cJSON *before, const cJSON *after,
                            cJSON *document) {
    const bool is_ordered =
        list->codec == &RECENT || list->codec == &FAVOURITES || list->codec == &GUESTS;
    const cJSON *in_order = before->child;
    for (const cJSON *entry = after->child; entry != NULL; entry = entry->next) {
        while (in_order != NULL && !text_equal(in_order->string, entry->string)) {
            in_order = in_order->next;
        }
        const cJSON *old = json_get(before, entry->string);
        if (cJSON_Compare(old, entry, true) && (in_order != NULL || !is_ordered)) {
            continue;
        }
        cJSON *stored = json_ensure_object(document, list->key);
        cJSON *value = cJSON_Duplicate(entry, true);
        if (list->codec == &KEYS) {
            keep_unchanged_keys(old, json_get(stored, entry->string), value);
        }
        remove_entry(list, stored, entry->string);
        cJSON_AddItemToObject(stored, entry->string, value);
        while (list->codec == &RECENT && cJSON_GetArraySize(stored) > MAX_RECENT_SERVERS) {
            cJSON_DeleteItemFromArray(stored, 0);
        }
    }
}

void prefs_write_changes(const Prefs *prefs, const Prefs *before, cJSON *document) {
    for (const Setting *setting = SETTINGS; setting < SETTINGS + COUNT_OF(SETTINGS); setting++) {
        cJSON *old = write_value(setting, before);
        cJSON *value = write_value(setting, prefs);
        merge_value(setting, old, value, document);
        cJSON_Delete(old);
        cJSON_Delete(value);
    }
    // While it is missing, turning the menu's music on or off would change it: see prefs_read.
    if ((prefs->audio.music == 0) != (before->audio.music == 0) && !has_match_music(document)) {
        json_put(json_ensure_object(document, "audio"), "match_music",
                 write_number(&prefs->audio.match_music));
    }
    for (const Setting *list = LISTS; list < LISTS + COUNT_OF(LISTS); list++) {
        cJSON *old = write_value(list, before);
        cJSON *value = write_value(list, prefs);
        merge_removals(list, old, value, document);
        merge_additions(list, old, value, document);
        cJSON_Delete(old);
        cJSON_Delete(value);
    }
}

void prefs_merge_changes(const Prefs *prefs, const Prefs *before, const KeyBindings *default_keys,
                         cJSON *document) {
    Prefs completed = *before;
    for (int32_t i = 0; i < prefs->keys.count; i++) {
        const char *action = prefs->keys.items[i].action;
        const KeyBinding *usual = key_bindings_find(default_keys, action);
        if (usual != NULL && key_bindings_find(&completed.keys, action) == NULL) {
            key_bindings_set(&completed.keys, usual);
        }
    }
    prefs_write_changes(prefs, &completed, document);
}

Prefs prefs_from_json(const cJSON *document) {
    Prefs prefs = prefs_default();
    prefs_read(&prefs, document, NULL);
    return prefs;
}

cJSON *prefs_to_json(const Prefs *prefs) {
    const Prefs defaults = prefs_default();
    cJSON *document = cJSON_CreateObject();
    prefs_write_changes(prefs, &defaults, document);
    return document;
}

Prefs prefs_with_changes(const Prefs *target, const Prefs *after, const Prefs *before,
                         const KeyBindings *default_keys) {
    cJSON *document = prefs_to_json(target);
    prefs_merge_changes(after, before, default_keys, document);
    const Prefs changed = prefs_from_json(document);
    cJSON_Delete(document);
    return changed;
}
