#include "client/screens/default_profile.h"

#include "client/view/entities/skin.h"
#include "shared/base/hash.h"
#include "shared/base/text.h"

#include <stdio.h>

static int32_t draw_lot(uint32_t seed, uint32_t round, int32_t count) {
    return (int32_t)(hash_add(hash_add(0, round), seed) % (uint64_t)count);
}

void default_profile_name(char name[NAME_SIZE], uint32_t seed) {
    static const char *const MOODS[] = {"Bouncy", "Brave", "Cosy",   "Dizzy",  "Fuzzy",  "Giddy",
                                        "Jolly",  "Lucky", "Merry",  "Nimble", "Plucky", "Snappy",
                                        "Sunny",  "Swift", "Wobbly", "Zesty"};
    static const char *const THINGS[] = {
        "Acorn",  "Bean",   "Button", "Comet",   "Clover", "Dumpling", "Mango",  "Muffin",
        "Noodle", "Pebble", "Pickle", "Pretzel", "Radish", "Sprout",   "Turnip", "Waffle"};
    snprintf(name, NAME_SIZE, "%s %s", MOODS[draw_lot(seed, 1, COUNT_OF(MOODS))],
             THINGS[draw_lot(seed, 2, COUNT_OF(THINGS))]);
}

SkinChoice default_profile_skin(const EntityArt *entity_art, uint32_t seed) {
    SkinChoice skin_choice = {0};
    text_copy(skin_choice.skin, sizeof skin_choice.skin,
              skin_id(entity_art, draw_lot(seed, 3, skin_shipped_count(entity_art))));
    return skin_choice;
}
