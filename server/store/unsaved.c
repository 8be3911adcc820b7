#include "server/store/unsaved.h"

#include "shared/base/clock.h"
#include "shared/base/file_write.h"
#include "shared/base/folder.h"
#include "shared/base/json.h"
#include "shared/base/log.h"
#include "shared/base/text.h"
#include "shared/net/transport/address.h"

#include <stdio.h>
#include <string.h>

static void add_number(cJSON *object, const char *key, int64_t number) {
    cJSON_AddNumberToObject(object, key, (double)number);
}

// As text, since a JSON number cannot hold 64 bits.
static void add_hash(cJSON *object, const char *key, uint64_t hash) {
    char text[17];
    snprintf(text, sizeof text, "%016llx", (unsigned long long)hash);
    cJSON_AddStringToObject(object, key, text);
}

static void add_owner(cJSON *object, PublicKey key, const char *name) {
    cJSON_AddStringToObject(object, "key", key_text(key).text);
    cJSON_AddStringToObject(object, "name", name);
}

static void add_permissions(cJSON *object, const KeyPermissions *permissions) {
    add_owner(object, permissions->key, permissions->name);
    add_number(object, "role", permissions->role);
    add_number(object, "honours", permissions->honours);
}

static void add_sanction(cJSON *object, const Sanction *sanction) {
    add_owner(object, sanction->key, sanction->name);
    add_number(object, "kind", sanction->kind);
    cJSON_AddStringToObject(object, "host", host_text(sanction->host).text);
    add_number(object, "since", sanction->since);
    add_number(object, "until", sanction->until);
    cJSON_AddStringToObject(object, "reason", sanction->reason);
}

static void add_player_result(cJSON *object, const PlayerResult *player) {
    add_owner(object, player->key, player->name);
    cJSON_AddStringToObject(object, "team", team_name(player->team));
    add_number(object, "score", player->score);
    add_number(object, "matches", player->stats.matches);
    add_number(object, "wins", player->stats.wins);
    add_number(object, "kills", player->stats.kills);
    add_number(object, "deaths", player->stats.deaths);
    add_number(object, "captures", player->stats.captures);
    add_number(object, "shots", player->stats.shots);
    add_number(object, "hits", player->stats.hits);
    add_number(object, "seconds", player->stats.seconds);
}

static void add_match(cJSON *object, const MatchResult *match) {
    cJSON_AddStringToObject(object, "map", match->map);
    cJSON_AddStringToObject(object, "mode", match->mode);
    add_number(object, "seconds", match->seconds);
    add_number(object, "red_score", match->red_score);
    add_number(object, "blue_score", match->blue_score);
    cJSON *players = cJSON_AddArrayToObject(object, "players");
    for (int32_t i = 0; i < match->count; i++) {
        add_player_result(json_append_object(players), &match->players[i]);
    }
}

// The splits are left out, since the run's file holds them.
static void add_lap(cJSON *object, const LapRecord *lap) {
    add_owner(object, lap->key, lap->row.name);
    cJSON_AddStringToObject(object, "id", run_id_text(lap->row.id).text);
    cJSON_AddStringToObject(object, "mates", lap->row.teammates);
    cJSON_AddStringToObject(object, "map", lap->map);
    add_hash(object, "map_hash", lap->board.map_hash);
    add_hash(object, "tunings_hash", lap->board.tunings_hash);
    add_number(object, "runners", lap->row.runners);
    add_number(object, "time_ns", lap->row.time_ns);
    add_number(object, "date", lap->row.date);
    add_number(object, "simulation", lap->simulation);
    char *digits = NEW_ARRAY(char, 2 * lap->file_size + 1);
    hex_encode(digits, lap->file, lap->file_size);
    cJSON_AddStringToObject(object, "file", digits);
    free(digits);
}

static void add_mod_values(cJSON *object, const ModValues *values) {
    cJSON_AddStringToObject(object, "mod", values->mod);
    cJSON *items = cJSON_AddArrayToObject(object, "values");
    for (const ModValue *value = values->items; value < values->items + values->count; value++) {
        cJSON *item = json_append_object(items);
        char digits[2 * MOD_STORE_VALUE_SIZE + 1];
        hex_encode(digits, (const uint8_t *)value->key, strlen(value->key));
        cJSON_AddStringToObject(item, "key", digits);
        hex_encode(digits, value->data, (size_t)value->size);
        cJSON_AddStringToObject(item, "value", digits);
    }
}

static void add_job(cJSON *object, const StoreJob *job) {
    switch (job->kind) {
    case JOB_PERMISSIONS:
        add_permissions(cJSON_AddObjectToObject(object, "grant"), job->record);
        break;
    case JOB_SANCTION:
        add_sanction(cJSON_AddObjectToObject(object, "sanction"), job->record);
        break;
    case JOB_LIFETIME_STATS:
        add_number(object, "date", job->date);
        add_player_result(cJSON_AddObjectToObject(object, "career"), job->record);
        break;
    case JOB_LAP:
        add_lap(cJSON_AddObjectToObject(object, "run"), job->record);
        break;
    case JOB_MOD_VALUES:
        add_mod_values(cJSON_AddObjectToObject(object, "mod_values"), job->record);
        break;
    case JOB_MATCH:
        add_number(object, "date", job->date);
        add_match(cJSON_AddObjectToObject(object, "match"), job->record);
        break;
    }
}

bool unsaved_write(const char *database_path, const StoreJobs *jobs, Error *error) {
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%.*sunsaved", (int)(path_file_name(database_path) - database_path),
             database_path);
    if (!folder_create(path, error)) {
        return false;
    }
    // The random part keeps apart the files of one second, and of servers that share the folder.
    unsigned long long unique = 0;
    secure_random_bytes((uint8_t *)&unique, sizeof unique);
    text_append(path, sizeof path, "/%lld-%016llx.json", (long long)clock_date(), unique);

    cJSON *root = cJSON_CreateObject();
    add_number(root, "version", UNSAVED_FORMAT_VERSION);
    cJSON *records = cJSON_AddArrayToObject(root, "records");
    for (int32_t i = 0; i < jobs->count; i++) {
        add_job(json_append_object(records), &jobs->items[i]);
    }
    char *text = cJSON_Print(root);
    const bool done = text != NULL ? file_write_new(path, text, strlen(text), FILE_PRIVATE, error)
                                   : FAIL(error, "out of memory");
    cJSON_free(text);
    cJSON_Delete(root);
    if (done) {
        log_warning("set aside %d %s in %s", jobs->count, jobs->count == 1 ? "record" : "records",
                    path);
    }
    return done;
}
