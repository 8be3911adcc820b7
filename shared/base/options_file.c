#include "shared/base/options_file.h"

#include "shared/base/json.h"
#include "shared/base/log.h"
#include "shared/base/path.h"
#include "shared/base/text.h"

#include <string.h>

enum { FORMAT_VERSION = 1, FILE_LIMIT = 1 << 20, VALUE_SIZE = 2 * PATH_SIZE, TYPO_EDITS = 2 };

static bool takes_text(const Option *option) {
    return option->value != NULL &&
           (text_equal(option->value, "TEXT") || text_equal(option->value, "DIR") ||
            text_equal(option->value, "KEY") || text_equal(option->value, "MOD") ||
            strncmp(option->value, "MAP", 3) == 0);
}

static bool append_plain(char text[VALUE_SIZE], const Option *option, const cJSON *value,
                         Error *error) {
    if (cJSON_IsString(value) || (cJSON_IsNumber(value) && takes_text(option))) {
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
    const bool is_switch = option->read == option_switch;
    if (option->guards_access && !cJSON_IsString(value) && !cJSON_IsNumber(value) &&
        !(is_switch && cJSON_IsBool(value)) && !(option->takes_list && cJSON_IsArray(value))) {
        return FAIL(error, "it must be %s",
                    is_switch            ? "true or false"
                    : option->takes_list ? "text or a list"
                                         : "text or a number");
    }
    if (!cJSON_IsArray(value) && !cJSON_IsObject(value)) {
        return append_plain(text, option, value, error) && option->read(option, text, error);
    }
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, value) {
        if (cJSON_IsObject(value)) {
            text[0] = '\0';
            text_append(text, sizeof text, "%s=", item->string);
        } else if (item != value->child) {
            text_append(text, sizeof text, ",");
        }
        if (!append_plain(text, option, item, error) ||
            (cJSON_IsObject(value) && !option->read(option, text, error))) {
            return false;
        }
    }
    return cJSON_IsObject(value) || option->read(option, text, error);
}

static bool is_comment(const char *key) {
    return strspn(key, "_#/") > 0 || text_equal_ignoring_case(key, "comment") ||
           text_equal(key, "$schema");
}

// Any other unknown key may be meant to keep people out, as "pass" or "listen" would be.
static bool is_harmless_typo(const Option *options, int32_t count, const cJSON *value) {
    int32_t edits = 0;
    const Option *nearest = options_nearest(options, count, value->string, &edits);
    return !nearest->guards_access && edits <= TYPO_EDITS &&
           edits * 3 <= (int32_t)strlen(nearest->name);
}

static bool apply_all(const Option *options, int32_t count, const cJSON *root, const char *path,
                      Error *error) {
    if (!cJSON_IsObject(root)) {
        return FAIL(error, "it is not a JSON object");
    }
    if (json_number_or(root, "version", FORMAT_VERSION) > FORMAT_VERSION) {
        return FAIL(error, "it is of a later version than %d: update Hookline", FORMAT_VERSION);
    }
    bool given[MAX_OPTIONS] = {false};
    const cJSON *value = NULL;
    cJSON_ArrayForEach (value, root) {
        if (text_equal(value->string, "version") || is_comment(value->string) ||
            cJSON_IsNull(value)) {
            continue;
        }
        const Option *option = options_find(options, count, value->string, error);
        if (option == NULL && !is_harmless_typo(options, count, value)) {
            return false;
        }
        if (option == NULL) {
            log_warning("%s: %s", path, error->text);
            continue;
        }
        if (option->guards_access && given[option - options]) {
            return FAIL(error, "\"%s\" is given twice", option->name);
        }
        given[option - options] = true;
        if (!apply(option, value, error)) {
            return FAIL_IN(error, "\"%s\"", value->string);
        }
    }
    return true;
}

bool options_read_file(const Option *options, int32_t count, const char *path, Error *error) {
    cJSON *root = json_load_with_spelling(path, FILE_LIMIT, error);
    if (root == NULL) {
        return false;
    }
    const bool applied = apply_all(options, count, root, path, error);
    cJSON_Delete(root);
    return applied || FAIL_IN(error, "%s", path);
}

// A second file would silently replace the first, with its password.
bool option_config_path(const Option *option, const char *text, Error *error) {
    const char *const *earlier = option->target;
    return (*earlier == NULL || *earlier == text || FAIL(error, "give only one")) &&
           option_text(option, text, error);
}

bool options_parse_with_file(const Program *program, int32_t flags_only, const char *const *path,
                             int count, char *const *arguments, ExitCode *code) {
    if (!options_parse(program, count, arguments, code)) {
        return false;
    }
    Error error;
    if (*path != NULL && !options_read_file(program->options + flags_only,
                                            program->option_count - flags_only, *path, &error)) {
        log_error("%s", error.text);
        *code = EXIT_FAILED;
        return false;
    }
    return *path == NULL || options_parse(program, count, arguments, code);
}
