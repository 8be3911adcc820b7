#include "shared/net/transport/known_servers.h"

#include "shared/base/file.h"
#include "shared/base/file_write.h"
#include "shared/base/json.h"
#include "shared/base/log.h"
#include "shared/base/path.h"
#include "shared/base/text.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { FORMAT_VERSION = 1, FILE_LIMIT = 16 << 20, PIN_NAME_SIZE = HOST_NAME_SIZE + 8 };

static cJSON *load(const char *path, Error *error) {
    if (!file_exists(path)) {
        cJSON *root = cJSON_CreateObject();
        cJSON_AddNumberToObject(root, "version", FORMAT_VERSION);
        cJSON_AddObjectToObject(root, "servers");
        return root;
    }
    cJSON *root = json_load(path, FILE_LIMIT, error);
    if (root != NULL && (json_number_or(root, "version", 0) != FORMAT_VERSION ||
                         !cJSON_IsObject(json_get(root, "servers")))) {
        error_set(error, "%s: it is not a list of servers in version %d", path, FORMAT_VERSION);
        cJSON_Delete(root);
        return NULL;
    }
    return root;
}

// One spelling for all that name the same host and port.
static void canonical_name(const ServerIdentity *server, char name[PIN_NAME_SIZE]) {
    char host[HOST_NAME_SIZE];
    uint16_t port = 0;
    Error error;
    if (server->typed[0] == '\0' ||
        !address_split(server->typed, server->address.port, host, &port, &error)) {
        text_copy(name, PIN_NAME_SIZE, address_text(server->address).text);
        return;
    }
    size_t length = strlen(host);
    length -= length > 0 && host[length - 1] == '.';
    snprintf(name, PIN_NAME_SIZE, "%.*s:%d", (int)length, host, port);
    for (; *name != '\0'; name++) {
        *name = (char)tolower((unsigned char)*name);
    }
}

static bool pin_matches(const cJSON *pin, PublicKey key, Error *error) {
    PublicKey pinned;
    if (!cJSON_IsString(pin) || !key_parse(pin->valuestring, &pinned)) {
        return FAIL(error,
                    "the key that was saved for this server is damaged, so its key %s cannot "
                    "be checked",
                    key_fingerprint(key).text);
    }
    return keys_equal(pinned, key) ||
           FAIL(error,
                "the server's key has changed from %s to %s: it was set up anew, or someone is "
                "posing as it",
                key_fingerprint(pinned).text, key_fingerprint(key).text);
}

typedef enum { PINS_REFUSE, PINS_UNCHANGED, PINS_CHANGED } PinOutcome;

// The typed name's pin decides if there is one, since an address may pass from server to server.
static PinOutcome update_pins(cJSON *root, const ServerIdentity *server, Error *error) {
    char names[2][PIN_NAME_SIZE];
    canonical_name(server, names[0]);
    text_copy(names[1], PIN_NAME_SIZE, address_text(server->address).text);
    cJSON *pins = cJSON_GetObjectItemCaseSensitive(root, "servers");
    const cJSON *pin = json_get(pins, names[json_get(pins, names[0]) == NULL]);
    const bool differs = pin != NULL && !pin_matches(pin, server->key, error);
    if (differs && !server->accepted) {
        return PINS_REFUSE;
    }
    PinOutcome outcome = PINS_UNCHANGED;
    for (int32_t i = 0; i < COUNT_OF(names); i++) {
        if (differs || json_get(pins, names[i]) == NULL) {
            cJSON_DeleteItemFromObjectCaseSensitive(pins, names[i]);
            cJSON_AddStringToObject(pins, names[i], key_text(server->key).text);
            outcome = PINS_CHANGED;
        }
    }
    return outcome;
}

static PinOutcome check_file(const char *path, const ServerIdentity *server, bool save,
                             Error *error) {
    Error fault;
    cJSON *root = load(path, &fault);
    if (root == NULL && !server->accepted) {
        log_warning("%s", fault.text);
        error_set(error,
                  "the file %s cannot be read, or is from a newer version, so the server's key %s "
                  "cannot be "
                  "checked",
                  path_file_name(path), key_fingerprint(server->key).text);
        return PINS_REFUSE;
    }
    const PinOutcome outcome = root != NULL ? update_pins(root, server, error) : PINS_UNCHANGED;
    if (root == NULL || (save && outcome == PINS_CHANGED && !json_save(path, root, &fault))) {
        log_alert("the server's key is not remembered: %s", fault.text);
    }
    cJSON_Delete(root);
    return outcome;
}

bool known_servers_check(const char *path, const ServerIdentity *server, Error *error) {
    PinOutcome outcome = check_file(path, server, false, error);
    if (outcome == PINS_CHANGED) {
        // Another game may be saving too, so the file is read again under the lock.
        FileLock *lock = file_lock(path, error);
        if (lock == NULL) {
            log_alert("the server's key is not remembered: %s", error->text);
        }
        outcome = check_file(path, server, lock != NULL, error);
        file_unlock(lock);
    }
    return outcome != PINS_REFUSE;
}
