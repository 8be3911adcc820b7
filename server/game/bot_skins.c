#include "server/game/bot_skins.h"

#include "shared/net/protocol/shipped_skins.h"

const char *bot_skin_choose(const Profile *const profiles[MAX_PLAYERS], PlayerId bot) {
    int32_t wearers[SHIPPED_SKIN_COUNT] = {0};
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        if (id != bot && profiles[id] != NULL) {
            wearers[shipped_skin_index(profile_skin(profiles[id]))]++;
        }
    }
    const int32_t current = shipped_skin_index(profile_skin(profiles[bot]));
    int32_t rarest = current;
    for (int32_t i = 1; i < SHIPPED_SKIN_COUNT; i++) {
        const int32_t skin = (current + i) % SHIPPED_SKIN_COUNT;
        rarest = wearers[skin] < wearers[rarest] ? skin : rarest;
    }
    const bool is_new = profiles[bot]->skin_choice.skin[0] == '\0';
    return shipped_skin_name(is_new || wearers[rarest] == 0 ? rarest : current);
}
