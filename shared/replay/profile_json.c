#include "replay/profile_json.h"

#include "base/text.h"

#include <math.h>

void profile_put(cJSON *json, const Profile *profile) {
    cJSON_AddStringToObject(json, "name", profile->name);
    cJSON_AddStringToObject(json, "skin", profile->look.skin);
    cJSON *parts = cJSON_AddArrayToObject(json, "parts");
    for (int32_t i = 0; i < LOOK_PARTS; i++) {
        cJSON *part = json_append_object(parts);
        cJSON_AddStringToObject(part, "skin", profile->look.parts[i]);
        cJSON_AddNumberToObject(part, "colour", profile->look.colours[i]);
    }
}

Profile profile_take(const cJSON *json) {
    Profile profile = {0};
    Look *look = &profile.look;
    text_copy(profile.name, NAME_SIZE, json_text_or(json, "name", ""));
    text_copy(look->skin, SKIN_SIZE, json_text_or(json, "skin", ""));
    for (int32_t i = 0; i < LOOK_PARTS; i++) {
        const cJSON *part = cJSON_GetArrayItem(json_get(json, "parts"), i);
        text_copy(look->parts[i], SKIN_SIZE, json_text_or(part, "skin", ""));
        look->colours[i] = (uint32_t)fmin(fmax(json_number_or(part, "colour", 0), 0), UINT32_MAX);
    }
    return profile;
}
