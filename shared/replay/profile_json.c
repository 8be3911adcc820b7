#include "shared/replay/profile_json.h"

#include "shared/base/text.h"

#include <math.h>

void profile_to_json(cJSON *json, const Profile *profile) {
    cJSON_AddStringToObject(json, "name", profile->name);
    cJSON_AddStringToObject(json, "skin", profile->skin_choice.skin);
    cJSON *parts = cJSON_AddArrayToObject(json, "parts");
    for (int32_t i = 0; i < SKIN_CHOICE_PARTS; i++) {
        cJSON *part = json_append_object(parts);
        cJSON_AddStringToObject(part, "skin", profile->skin_choice.parts[i]);
        cJSON_AddNumberToObject(part, "colour", profile->skin_choice.colours[i]);
    }
    if (profile->skin_choice.fallback_body != 0) {
        cJSON_AddNumberToObject(json, "fallback_body", profile->skin_choice.fallback_body);
        cJSON_AddNumberToObject(json, "fallback_feet", profile->skin_choice.fallback_feet);
    }
}

static uint32_t read_colour(const cJSON *json, const char *key) {
    return (uint32_t)fmin(fmax(json_number_or(json, key, 0), 0), UINT32_MAX);
}

Profile profile_from_json(const cJSON *json) {
    Profile profile = {0};
    SkinChoice *skin_choice = &profile.skin_choice;
    text_copy(profile.name, NAME_SIZE, json_text_or(json, "name", ""));
    text_copy(skin_choice->skin, SKIN_SIZE, json_text_or(json, "skin", ""));
    for (int32_t i = 0; i < SKIN_CHOICE_PARTS; i++) {
        const cJSON *part = cJSON_GetArrayItem(json_get(json, "parts"), i);
        text_copy(skin_choice->parts[i], SKIN_SIZE, json_text_or(part, "skin", ""));
        skin_choice->colours[i] = read_colour(part, "colour");
    }
    skin_choice->fallback_body = read_colour(json, "fallback_body");
    skin_choice->fallback_feet = read_colour(json, "fallback_feet");
    return profile;
}
