// The rules. The server calls each on_ function of hookline.h that is defined here.
#include "hookline.h"

static int32_t kills;

void on_start(void) {
    hl_log("started");
}

void on_death(int32_t victim, int32_t killer, int32_t weapon) {
    if (killer == HL_NOBODY || killer == victim || !hl_player_is_alive(killer)) {
        return;
    }
    hl_set_health(killer, hl_player_health(killer) + (int32_t)hl_setting("heal"));
    hl_say(killer, hl_format("You feel better for beating {1}", hl_name(victim)));

    kills++;
    hl_set_shared(&kills, sizeof kills); // client.c reads this
}
