#include "menu/newcomer.h"

#include "base/hash.h"
#include "base/text.h"
#include "figures/skin.h"

#include <stdio.h>

static int32_t draw_lot(uint32_t seed, uint32_t round, int32_t count) {
    return (int32_t)(hash_add(hash_add(0, round), seed) % (uint64_t)count);
}

void newcomer_name(char name[NAME_SIZE], uint32_t seed) {
    static const char *const MOODS[] = {"Bouncy", "Brave", "Cosy",   "Dizzy",  "Fuzzy",  "Giddy",
                                        "Jolly",  "Lucky", "Merry",  "Nimble", "Plucky", "Snappy",
                                        "Sunny",  "Swift", "Wobbly", "Zesty"};
    static const char *const THINGS[] = {
        "Acorn",  "Bean",   "Button", "Comet",   "Clover", "Dumpling", "Mango",  "Muffin",
        "Noodle", "Pebble", "Pickle", "Pretzel", "Radish", "Sprout",   "Turnip", "Waffle"};
    snprintf(name, NAME_SIZE, "%s %s", MOODS[draw_lot(seed, 1, COUNT_OF(MOODS))],
             THINGS[draw_lot(seed, 2, COUNT_OF(THINGS))]);
}

Look newcomer_look(const Figures *figures, uint32_t seed) {
    Look look = {0};
    text_copy(look.skin, sizeof look.skin,
              skin_name(figures, draw_lot(seed, 3, skin_count(figures))));
    return look;
}
