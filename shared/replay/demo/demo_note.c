#include "shared/replay/demo/demo_note.h"

#include "shared/base/text.h"
#include "shared/replay/profile_json.h"

#include <string.h>

static const char *const KINDS[] = {[NOTE_PROFILE] = "profile",
                                    [NOTE_COUNTERS] = "counters",
                                    [NOTE_TUNINGS] = "tunings",
                                    [NOTE_CHAT] = "chat",
                                    [NOTE_PLAYER_TUNINGS] = "player_tunings",
                                    [NOTE_MOD] = "mod",
                                    [NOTE_LAP] = "lap"};

void demo_tunings_to_json(cJSON *object, const Tunings *tunings, const Tunings *base) {
    cJSON *values = cJSON_AddObjectToObject(object, "tunings");
    for (TuningId id = 0; id < TUNING_COUNT; id++) {
        if (base == NULL || base->values[id] != tunings->values[id]) {
            cJSON_AddNumberToObject(values, tuning_info(id)->name, tunings->values[id]);
        }
    }
}

static int32_t number_in(const cJSON *object, const char *key, int32_t low, int32_t high,
                         int32_t fallback) {
    const double value = json_number_or(object, key, fallback);
    return (int32_t)CLAMP(value, low, high);
}

void demo_tunings_from_json(const cJSON *object, Tunings *tunings) {
    const cJSON *values = json_get(object, "tunings");
    for (TuningId id = 0; id < TUNING_COUNT; id++) {
        const TuningInfo *info = tuning_info(id);
        tunings->values[id] =
            number_in(values, info->name, info->min, info->max, tunings->values[id]);
    }
}

static void write_profile(cJSON *json, const ProfileMessage *message) {
    cJSON_AddNumberToObject(json, "player", message->player);
    if (message->present) {
        profile_to_json(json, &message->profile);
    }
}

static ProfileMessage read_profile(const cJSON *json, PlayerId player) {
    return (ProfileMessage){.player = player,
                            .present = json_get(json, "name") != NULL,
                            .profile = profile_from_json(json)};
}

static Tunings unset_tunings(void) {
    Tunings tunings;
    for (TuningId id = 0; id < TUNING_COUNT; id++) {
        tunings.values[id] = TUNING_UNSET;
    }
    return tunings;
}

static void write_player_tunings(cJSON *json, const DemoNote *note) {
    const Tunings unset = unset_tunings();
    cJSON_AddNumberToObject(json, "player", note->player_tunings.player);
    demo_tunings_to_json(json, &note->player_tunings.values, &unset);
}

static Tunings read_player_tunings(const cJSON *json) {
    Tunings tunings = unset_tunings();
    const cJSON *values = json_get(json, "tunings");
    for (TuningId id = 0; id < TUNING_COUNT; id++) {
        const TuningInfo *info = tuning_info(id);
        if (tuning_is_per_player(id) && json_get(values, info->name) != NULL) {
            tunings.values[id] = number_in(values, info->name, info->min, info->max, info->min);
        }
    }
    return tunings;
}

static void write_mod_data(cJSON *json, const ModData *data) {
    char digits[2 * MOD_MAX_SHARED + 1];
    hex_encode(digits, data->data, (size_t)data->size);
    cJSON_AddNumberToObject(json, "slot", data->slot);
    cJSON_AddNumberToObject(json, "kind", data->kind);
    cJSON_AddStringToObject(json, "data", digits);
}

static bool read_mod_data(const cJSON *json, ModData *data) {
    const char *digits = json_text_or(json, "data", "");
    *data = (ModData){.slot = number_in(json, "slot", 0, MAX_MODS - 1, 0),
                      .kind = (ModDataKind)number_in(json, "kind", 0, MOD_DATA_KIND_COUNT, 0),
                      .size = (int32_t)(strlen(digits) / 2)};
    return data->kind <= MOD_DATA_OFF && data->size <= mod_data_limit(data->kind) &&
           hex_decode(digits, data->data, (size_t)data->size);
}

static void write_splits(cJSON *json, const char *key, const SplitList *list) {
    cJSON *array = cJSON_AddArrayToObject(json, key);
    for (int32_t i = 0; i < list->count; i++) {
        cJSON *entry = json_append_object(array);
        cJSON_AddNumberToObject(entry, "waypoint", list->items[i].waypoint);
        cJSON_AddNumberToObject(entry, "time_ns", (double)list->items[i].time_ns);
    }
}

// It ends at the finish, and skips a waypoint that it has already.
static SplitList read_splits(const cJSON *json, const char *key) {
    SplitList list = {0};
    const cJSON *array = json_get(json, key);
    for (const cJSON *entry = cJSON_IsArray(array) ? array->child : NULL;
         entry != NULL && split_list_find(&list, FINISH_LINE) == NULL; entry = entry->next) {
        const double time_ns = json_number_or(entry, "time_ns", 0);
        const Split split = {number_in(entry, "waypoint", FINISH_LINE, MAX_WAYPOINTS, FINISH_LINE),
                             .time_ns = (int64_t)CLAMP(time_ns, 1, (double)MAX_LAP_NS)};
        if (split_list_find(&list, split.waypoint) == NULL) {
            list.items[list.count++] = split;
        }
    }
    return list;
}

char *demo_note_text(const DemoNote *note, const Tunings *base) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "note", KINDS[note->kind]);
    switch (note->kind) {
    case NOTE_PROFILE:
        write_profile(json, &note->profile);
        break;
    case NOTE_COUNTERS:
        cJSON_AddNumberToObject(json, "player", note->counters.player);
        cJSON_AddNumberToObject(json, "kills", note->counters.kills);
        cJSON_AddNumberToObject(json, "deaths", note->counters.deaths);
        cJSON_AddNumberToObject(json, "ping_ms", note->counters.ping_ms);
        break;
    case NOTE_TUNINGS:
        demo_tunings_to_json(json, &note->tunings, base);
        break;
    case NOTE_CHAT:
        cJSON_AddNumberToObject(json, "player", note->chat.from);
        cJSON_AddStringToObject(json, "text", note->chat.text);
        break;
    case NOTE_PLAYER_TUNINGS:
        write_player_tunings(json, note);
        break;
    case NOTE_MOD:
        write_mod_data(json, &note->mod);
        break;
    case NOTE_LAP:
        cJSON_AddNumberToObject(json, "player", note->lap.player);
        write_splits(json, "splits", &note->lap.splits);
        write_splits(json, "best", &note->lap.best);
        if (note->lap.is_practice) {
            cJSON_AddTrueToObject(json, "practice");
        }
        break;
    }
    char *text = cJSON_PrintUnformatted(json);
    cJSON_Delete(json);
    return text;
}

static bool read_note(const cJSON *json, const Tunings *base, DemoNote *note) {
    const char *kind = json_text_or(json, "note", "");
    const PlayerId player = number_in(json, "player", NOBODY, MAX_PLAYERS - 1, NOBODY);
    if (text_equal(kind, KINDS[NOTE_PROFILE]) && player != NOBODY) {
        *note = (DemoNote){NOTE_PROFILE, .profile = read_profile(json, player)};
    } else if (text_equal(kind, KINDS[NOTE_COUNTERS]) && player != NOBODY) {
        *note = (DemoNote){NOTE_COUNTERS,
                           .counters = {player, number_in(json, "ping_ms", 0, STATS_LIMIT, 0),
                                        number_in(json, "kills", 0, STATS_LIMIT, 0),
                                        number_in(json, "deaths", 0, STATS_LIMIT, 0)}};
    } else if (text_equal(kind, KINDS[NOTE_TUNINGS])) {
        *note = (DemoNote){NOTE_TUNINGS, .tunings = *base};
        demo_tunings_from_json(json, &note->tunings);
    } else if (text_equal(kind, KINDS[NOTE_CHAT])) {
        *note =
            (DemoNote){NOTE_CHAT, .chat = {player, player != NOBODY ? CHANNEL_ALL : CHANNEL_SERVER,
                                           .to = NOBODY}};
        text_copy(note->chat.text, CHAT_SIZE, json_text_or(json, "text", ""));
    } else if (text_equal(kind, KINDS[NOTE_PLAYER_TUNINGS]) && player != NOBODY) {
        *note =
            (DemoNote){NOTE_PLAYER_TUNINGS, .player_tunings = {player, read_player_tunings(json)}};
    } else if (text_equal(kind, KINDS[NOTE_LAP]) && player != NOBODY) {
        *note = (DemoNote){NOTE_LAP,
                           .lap = {player, read_splits(json, "splits"), read_splits(json, "best"),
                                   cJSON_IsTrue(json_get(json, "practice"))}};
    } else if (text_equal(kind, KINDS[NOTE_MOD])) {
        note->kind = NOTE_MOD;
        return read_mod_data(json, &note->mod);
    } else {
        return false;
    }
    return true;
}

bool demo_note_parse(const uint8_t *text, size_t size, const Tunings *base, DemoNote *note) {
    if (size == 0 || size > DEMO_MAX_NOTE_BYTES) {
        return false;
    }
    char terminated[DEMO_MAX_NOTE_BYTES + 1];
    memcpy(terminated, text, size);
    terminated[size] = '\0';
    Error error;
    cJSON *json = json_parse(terminated, size, &error);
    const bool known = json != NULL && read_note(json, base, note);
    cJSON_Delete(json);
    return known;
}
