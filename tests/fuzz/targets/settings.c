// The files in a data folder that people edit: settings, a server's config, keys and known servers.
#include "tests/fuzz/target.h"

#include "client/storage/prefs_json.h"
#include "server/config/config.h"
#include "shared/net/transport/known_servers.h"
#include "shared/sim/tuning.h"
#include "tests/support/process.h"

#include <string.h>

enum { SETTINGS, CONFIG, IDENTITY, KNOWN_SERVERS, TAG_COUNT };

static const char ADDRESS[] = "127.0.0.1:8313";
static const char *path;

// Settings that were read must load without errors once they have been saved.
static bool take_settings(void) {
    Error error;
    cJSON *json = json_load(path, 1 << 20, &error);
    const Prefs defaults = prefs_default();
    Prefs prefs = defaults;
    const bool read = cJSON_IsObject(json) && prefs_read(&prefs, json, path) == 0;
    if (cJSON_IsObject(json)) {
        prefs_write_changes(&defaults, &prefs, json);
    }
    cJSON_Delete(json);
    json = cJSON_CreateObject();
    prefs_write_changes(&prefs, &defaults, json);
    const int32_t faults = prefs_read(&prefs, json, path);
    assert(faults == 0);
    cJSON_Delete(json);
    return read;
}

// What was read must fit on the wire.
static bool take_config(void) {
    ServerConfig config = config_default();
    Error error;
    if (!config_read_file(&config, path, &error)) {
        return false;
    }
    rules_from_tunings(&config.tunings);
    Message message = {MESSAGE_WELCOME, .welcome = {.map_size = 1, .tunings = config.tunings}};
    memcpy(message.welcome.server_name, config.name, TITLE_SIZE);
    Packet packet;
    message_encode(&message, &packet);
    return true;
}

static bool run(const Sample *sample) {
    part_save(&sample->items[0], path);
    Identity identity = {0};
    Error error;
    switch (sample->items[0].tag % TAG_COUNT) {
    case SETTINGS:
        return take_settings();
    case CONFIG:
        return take_config();
    case IDENTITY:
        return identity_load(path, &identity, &error);
    default:
        return known_servers_check(path, &(ServerIdentity){ADDRESS, .accepted = false}, &error);
    }
}

static void prepare(Samples *seeds) {
    path = scratch_path("file.json");
    Identity identity;
    Error error;
    identity_load(path, &identity, &error);
    sample_add_file(samples_add(seeds), IDENTITY, path);
    const char *known = scratch_path("known.json");
    known_servers_check(known, &(ServerIdentity){ADDRESS, .accepted = false}, &error);
    sample_add_file(samples_add(seeds), KNOWN_SERVERS, known);

    const Prefs prefs = prefs_default();
    cJSON *json = cJSON_CreateObject();
    prefs_write_changes(&prefs, &(Prefs){0}, json);
    json_save(path, json, &error);
    cJSON_Delete(json);
    sample_add_file(samples_add(seeds), SETTINGS, path);
    sample_add_text(samples_add(seeds), SETTINGS,
                    "{\"keys\": {\"jump\": [\"Space\", \"W\"]}, \"hud\": {\"score\": [10, 20.5]},"
                    " \"recent\": {\"127.0.0.1:8313\": \"Attic\"}, \"friends\": {\"0123456789abcdef"
                    "0123456789abcdef0123456789abcdef0123456789abcdef\": \"Ann\"}}");

    sample_add_text(samples_add(seeds), CONFIG,
                    "{\"version\": 1, \"name\": \"Attic\", \"password\": \"x\", \"port\": 8400,"
                    " \"mode\": \"ctf\", \"rotation\": [\"ravine\", \"summit\"], \"bots\": 4,"
                    " \"bot-skill\": \"hard\", \"instagib\": true, \"seed\": 7, \"time-limit\": 60,"
                    " \"welcome\": \"Hello\\nthere\", \"tune\": {\"gravity\": 900.5},"
                    " \"vote-option\": {\"crowd\": \"bots 8\"}, \"owner\": null}");
}

const FuzzTarget FUZZ_TARGET = {prepare, run, .quick_rounds = 1500};
