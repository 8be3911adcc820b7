#include "shared/net/protocol/shipped_skins.h"

#include "shared/base/hash.h"
#include "shared/base/text.h"

#include <string.h>

static const char *const NAMES[] = {"default", "axolotl",   "bear",   "bee",     "bunny",  "dino",
                                    "fox",     "frog",      "panda",  "penguin", "piglet", "robot",
                                    "tabby",   "toadstool", "viking", "wizard"};
ASSERT_ROWS(NAMES, SHIPPED_SKIN_COUNT);

const char *shipped_skin_name(int32_t index) {
    return NAMES[index];
}

int32_t shipped_skin_index(const char *name) {
    int32_t index = SHIPPED_SKIN_COUNT - 1;
    while (index > 0 && !text_equal(NAMES[index], name)) {
        index--;
    }
    return index;
}

const char *profile_skin(const Profile *profile) {
    return profile->skin_choice.skin[0] != '\0'
               ? profile->skin_choice.skin
               : NAMES[hash_bytes(0, profile->name, strlen(profile->name)) % SHIPPED_SKIN_COUNT];
}
