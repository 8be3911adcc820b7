#include "tests/fuzz/mutate.h"

#include "shared/base/json.h"

#include <string.h>

// Descends at random, so that a long list of numbers does not get every pick.
static cJSON *any_value(cJSON *root, Random *random, cJSON **parent) {
    cJSON *value = root;
    while (value->child != NULL && (value == root || random_int(random, 0, 7) > 0)) {
        *parent = value;
        value = cJSON_GetArrayItem(value, random_int(random, 0, cJSON_GetArraySize(value) - 1));
        // Most of a document lies in its lists and objects, so those get a second chance.
        cJSON *other =
            cJSON_GetArrayItem(*parent, random_int(random, 0, cJSON_GetArraySize(*parent) - 1));
        value = value->child == NULL ? other : value;
    }
    return value;
}

static cJSON *edge_case_value(const cJSON *old, Random *random) {
    static const char *const NUMBERS[] = {
        "0",          "1",           "-1",         "2",     "0.5",   "1e-9",   "1e-40",
        "63",         "255",         "256",        "4096",  "65535", "131072", "1e6",
        "2147483647", "-2147483648", "4294967295", "1e18",  "3e38",  "-3e38",  "1e300",
        "-1e300",     "1e999",       "-1e999",     "-1000", "9e15"};
    static const char *const OTHERS[] = {"null",         "true",     "false",    "[]",     "{}",
                                         "[[]]",         "[{}]",     "[0,0]",    "\"\"",   "\"%n\"",
                                         "\"\\u0000x\"", "\"\xC3\"", "\"1e99\"", "\"nan\""};
    if (cJSON_IsNumber(old) && random_int(random, 0, 3) == 0) {
        return cJSON_CreateNumber(old->valuedouble * random_int(random, -1, 3) +
                                  random_int(random, -2, 2));
    }
    if (cJSON_IsString(old) && random_int(random, 0, 3) == 0) {
        char text[5000] = "";
        return cJSON_CreateString(
            memset(text, 'w', (size_t)random_int(random, 1, sizeof text - 1)));
    }
    const bool number = random_int(random, 0, 7) < (cJSON_IsNumber(old) ? 7 : 2);
    return cJSON_CreateRaw(number ? PICK(random, NUMBERS) : PICK(random, OTHERS));
}

static void change(cJSON *root, cJSON *donor, Random *random) {
    cJSON *parent = root;
    cJSON *unused = NULL;
    cJSON *value = any_value(root, random, &parent);
    const cJSON *donated = any_value(donor, random, &unused);
    const int32_t way = random_int(random, 0, 9);
    if (way == 0) {
        cJSON_Delete(cJSON_DetachItemViaPointer(parent, value));
    } else if (way == 1) {
        for (int32_t n = 1 << random_int(random, 0, value->child != NULL ? 4 : 9); n > 0; n--) {
            cJSON_AddItemToArray(parent, cJSON_Duplicate(value, true));
        }
    } else if (way == 2 && cJSON_IsObject(parent) && donated->string != NULL) {
        cJSON *copy = cJSON_Duplicate(donated, true);
        cJSON_DeleteItemFromObjectCaseSensitive(parent, copy->string);
        cJSON_AddItemToArray(parent, copy);
    } else {
        cJSON *new = way <= 4 ? cJSON_Duplicate(donated, true) : edge_case_value(value, random);
        char *key = new->string;
        new->string = value->string;
        value->string = key;
        cJSON_ReplaceItemViaPointer(parent, value, new);
    }
}

bool mutate_json(SamplePart *part, const SamplePart *donor, Random *random) {
    cJSON *root = cJSON_Parse(part_text(part));
    const bool is_json = root != NULL && root->child != NULL;
    if (is_json) {
        cJSON *other = cJSON_Parse(part_text(donor));
        change(root, other != NULL ? other : root, random);
        cJSON_Delete(other);
        char *text = cJSON_PrintUnformatted(root);
        free(part->bytes.data);
        part->bytes = (Bytes){(uint8_t *)text, strlen(text)};
    }
    cJSON_Delete(root);
    return is_json;
}
