#include "shared/map/tiled/tiled_warnings.h"

#include "shared/base/text.h"
#include "shared/map/tiled/tiled_json.h"
#include "shared/map/tiled/tiled_settings.h"
#include "shared/map/tiled/tiled_types.h"

#include <ctype.h>
#include <string.h>

enum { WORD_SIZE = 64, UNLIKE = WORD_SIZE, SHORT_WORD = 5, LONG_WORD = 7, SHORTEST_PREFIX = 3 };

// In lower case, without separators.
static int32_t simplify(const char *name, char out[WORD_SIZE]) {
    int32_t length = 0;
    for (int32_t i = 0; name[i] != '\0' && i < WORD_SIZE - 1; i++) {
        if (strchr("_- ", name[i]) == NULL) {
            out[length++] = (char)tolower((unsigned char)name[i]);
        }
    }
    out[length] = '\0';
    return length;
}

static bool has_two_letters_swapped(const char *a, const char *b) {
    while (*a != '\0' && *a == *b) {
        a++;
        b++;
    }
    return a[0] != '\0' && b[0] != '\0' && a[0] == b[1] && a[1] == b[0] && text_equal(a + 2, b + 2);
}

// How many slips turn `name` into `typed`, or UNLIKE if it is more likely another word.
static int32_t count_slips(const char *typed, const char *name) {
    char a[WORD_SIZE];
    char b[WORD_SIZE];
    const int32_t typed_length = simplify(typed, a);
    const int32_t length = simplify(name, b);
    const int32_t allowed = length >= LONG_WORD && a[0] == b[0] ? 2 : 1;
    if (has_two_letters_swapped(a, b)) {
        return 1;
    }
    if (abs(typed_length - length) > allowed || (length <= SHORT_WORD && a[0] != b[0])) {
        return UNLIKE;
    }
    const int32_t distance = text_edit_distance(a, b);
    return distance <= allowed ? distance : UNLIKE;
}

// As "num" is for "number", and "acceleration" for "accel". Both are single words.
static bool is_other_form(const char *typed, const char *name) {
    static const char LETTERS[] = "abcdefghijklmnopqrstuvwxyz";
    const size_t shorter = MIN(strlen(typed), strlen(name));
    return shorter >= SHORTEST_PREFIX && strncmp(typed, name, shorter) == 0 &&
           typed[strspn(typed, LETTERS)] == '\0' && name[strspn(name, LETTERS)] == '\0';
}

static const char *name_of(const cJSON *item) {
    return json_text_or(item, "name", "");
}

TiledHint tiled_type_hint(const cJSON *types, const char *typed) {
    TiledHint hint = {""};
    int32_t fewest = UNLIKE;
    const cJSON *type = NULL;
    cJSON_ArrayForEach (type, types) {
        const int32_t slips = count_slips(typed, name_of(type));
        if (slips < fewest && tiled_is_object_class(type)) {
            fewest = slips;
            hint.text[0] = '\0';
            if (!text_equal_ignoring_case(typed, name_of(type))) {
                text_append(hint.text, sizeof hint.text, "; the nearest is \"%s\"", name_of(type));
            }
        }
    }
    return hint;
}

// The index of the member that was probably meant; -1 if it is spelt right or is unlike them all.
static int32_t find_meant(const cJSON *members, const char *typed) {
    int32_t meant = -1;
    int32_t fewest = UNLIKE;
    int32_t index = 0;
    for (const cJSON *member = members->child; member != NULL; member = member->next, index++) {
        if (text_equal_ignoring_case(typed, name_of(member))) {
            return -1;
        }
        int32_t slips = count_slips(typed, name_of(member));
        slips -= slips == UNLIKE && is_other_form(typed, name_of(member));
        if (slips < fewest) {
            fewest = slips;
            meant = index;
        }
    }
    return meant;
}

static void note_misspelt(Map *map, const char *place, const char *typed, const char *nearest) {
    map_note_unsupported(map, "%s: there is no property \"%.40s\"; the nearest is \"%s\"", place,
                         typed, nearest);
}

void tiled_check_spelling(Map *map, const cJSON *class, const cJSON *item, const char *place) {
    const cJSON *members = json_get(class, "members");
    if (members == NULL || json_get(item, "properties") == NULL) {
        return;
    }
    // Each member is looked for once at most, since there may be very many properties.
    bool *is_checked = NEW_ARRAY(bool, cJSON_GetArraySize(members) + 1);
    const cJSON *property = NULL;
    cJSON_ArrayForEach (property, json_get(item, "properties")) {
        const int32_t meant = find_meant(members, name_of(property));
        if (meant < 0 || is_checked[meant] || cJSON_IsObject(json_get(property, "value"))) {
            continue;
        }
        is_checked[meant] = true;
        const char *name = name_of(cJSON_GetArrayItem(members, meant));
        if (tiled_property(item, name) == NULL) {
            note_misspelt(map, place, name_of(property), name);
        }
    }
    free(is_checked);
}

void tiled_check_zone_spelling(Map *map, const cJSON *root) {
    static const char *const SUFFIXES[] = {"", "_enter", "_leave"};
    const cJSON *property = NULL;
    cJSON_ArrayForEach (property, json_get(root, "properties")) {
        const char *typed = name_of(property);
        const char *digits = strpbrk(typed, "0123456789");
        const long zone = digits != NULL ? strtol(digits, NULL, 10) : MARK_NUMBERS;
        for (int32_t i = 0; zone < MARK_NUMBERS && i < COUNT_OF(SUFFIXES); i++) {
            char name[WORD_SIZE] = "";
            text_append(name, sizeof name, TILED_ZONE_PREFIX "%ld%s", zone, SUFFIXES[i]);
            if (count_slips(typed, name) != UNLIKE && !text_equal_ignoring_case(typed, name)) {
                note_misspelt(map, "the map", typed, name);
            }
        }
    }
}

void tiled_find_changed_defaults(cJSON *types, const TiledProject *project) {
    cJSON *type = NULL;
    cJSON_ArrayForEach (type, types) {
        const cJSON *theirs = tiled_project_members(project, name_of(type));
        cJSON *member = NULL;
        cJSON_ArrayForEach (member, cJSON_GetObjectItemCaseSensitive(type, "members")) {
            const cJSON *value = json_get(tiled_find_named(theirs, name_of(member)), "value");
            if (value != NULL && !cJSON_Compare(value, json_get(member, "value"), true)) {
                cJSON_AddTrueToObject(member, "is_changed");
            }
        }
    }
}
