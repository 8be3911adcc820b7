// The config file: {"version": 1, "name": "Friday", "rotation": ["a", "b"], "tune": {"gravity":
// 900}}
#include "server/config.h"

#include "base/json.h"
#include "base/log.h"
#include "base/text.h"

enum { FORMAT_VERSION = 1, FILE_LIMIT = 1 << 20, VALUE_SIZE = 2 * PATH_SIZE };

static bool append_plain(char text[VALUE_SIZE], const cJSON *value, Error *error) {
    if (cJSON_IsString(value)) {
        text_append(text, VALUE_SIZE, "%s", value->valuestring);
    } else if (cJSON_IsNumber(value)) {
        text_append(text, VALUE_SIZE, "%.15g", value->valuedouble);
    } else if (cJSON_IsBool(value)) {
        text_append(text, VALUE_SIZE, "%d", cJSON_IsTrue(value));
    } else {
        return FAIL(error, "a value must be text, a number, true or false");
    }
    return true;
}

// A list stands for its items with commas between, and an object for a NAME=VALUE for each member.
static bool apply(const Option *option, const cJSON *value, Error *error) {
    char text[VALUE_SIZE] = "";
    if (!cJSON_IsArray(value) && !cJSON_IsObject(value)) {
        return append_plain(text, value, error) && option->read(option, text, error);
    }
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, value) {
        if (cJSON_IsObject(value)) {
            text[0] = '\0';
            text_append(text, sizeof text, "%s=", item->string);
        } else if (item != value->child) {
            text_append(text, sizeof text, ",");
        }
        if (!append_plain(text, item, error) ||
            (cJSON_IsObject(value) && !option->read(option, text, error))) {
            return false;
        }
    }
    return cJSON_IsObject(value) || option->read(option, text, error);
}

static bool apply_all(ServerConfig *config, const cJSON *root, const char *path, Error *error) {
    if (!cJSON_IsObject(root)) {
        return FAIL(error, "it is not a JSON object");
    }
    if (json_number_or(root, "version", FORMAT_VERSION) > FORMAT_VERSION) {
        return FAIL(error, "it is of a later version than %d: update Hookline", FORMAT_VERSION);
    }
    Option options[MAX_OPTIONS];
    const int32_t count =
        config_add_hosting_options(config, options, config_add_match_options(config, options, 0));
    const cJSON *value = NULL;
    cJSON_ArrayForEach (value, root) {
        if (text_equal(value->string, "version") || cJSON_IsNull(value)) {
            continue;
        }
        const Option *option = options_find(options, count, value->string, error);
        if (option == NULL) {
            log_warning("%s: %s", path, error->text);
        } else if (!apply(option, value, error)) {
            return FAIL_IN(error, "\"%s\"", value->string);
        }
    }
    return true;
}

bool config_read_file(ServerConfig *config, const char *path, Error *error) {
    cJSON *root = json_load(path, FILE_LIMIT, error);
    if (root == NULL) {
        return false;
    }
    const bool applied = apply_all(config, root, path, error);
    cJSON_Delete(root);
    return applied || FAIL_IN(error, "%s", path);
}
