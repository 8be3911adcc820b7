#include "session/known_servers.h"

#include "base/file.h"
#include "base/json.h"
#include "base/log.h"
#include "base/text.h"

enum { FORMAT_VERSION = 1, FILE_LIMIT = 16 << 20 };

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

bool known_servers_disagree(const char *path, const char *address, PublicKey key,
                            PublicKey *known) {
    Error error;
    cJSON *root = load(path, &error);
    const bool met = key_parse(json_text_or(json_get(root, "servers"), address, ""), known);
    cJSON_Delete(root);
    return met && !keys_equal(*known, key);
}

void known_servers_remember(const char *path, const char *address, PublicKey key) {
    Error error;
    cJSON *root = load(path, &error);
    cJSON *servers = cJSON_GetObjectItemCaseSensitive(root, "servers");
    bool kept = root != NULL;
    if (kept && !text_equal(json_text_or(servers, address, ""), key_text(key).text)) {
        cJSON_DeleteItemFromObjectCaseSensitive(servers, address);
        cJSON_AddStringToObject(servers, address, key_text(key).text);
        kept = json_save(path, root, &error);
    }
    if (!kept) {
        log_warning("the server's key is not remembered: %s", error.text);
    }
    cJSON_Delete(root);
}
