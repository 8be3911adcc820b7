// The map that a server begins with when its maps are to vary.
#include "server/config/rotation.h"
#include "shared/base/text.h"
#include "tests/support/check.h"

#include <string.h>

static void expect_one_of(const char *names, const char *mode, int32_t players, const char *last) {
    ServerConfig config = config_default();
    config.start.seed = 1;
    config.vary_maps = true;
    config.mode = mode_named(mode)->id;
    config.bots = players;
    text_copy(config.start.last_map, sizeof config.start.last_map, last);
    Rotation rotation;
    Error error;
    require(rotation_load(&rotation, &config, &error));
    if (strstr(names, rotation.maps[0]->name) == NULL) {
        fail_msg("%s for %d gave %s", mode, players, rotation.maps[0]->name);
    }
    rotation_release(&rotation);
}

TEST(the_first_is_the_modes_own_if_that_suits_the_players) {
    expect_one_of("quarry", "dm", 5, "");
    expect_one_of("colossus", "dm", 200, "");
}

TEST(the_next_is_another_that_suits_the_mode_and_the_players) {
    expect_one_of("anvil ravine belfry trampoline furnace atoll pipeworks", "dm", 5, "quarry");
    expect_one_of("anvil trampoline", "dm", 2, "quarry");
    expect_one_of("belfry pipeworks", "ctf", 5, "ravine");
    expect_one_of("icefall", "race", 5, "brook");
}

TEST(the_last_comes_again_if_no_other_suits) {
    expect_one_of("colossus", "ctf", 200, "colossus");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_is_the_modes_own_if_that_suits_the_players),
        cmocka_unit_test(the_next_is_another_that_suits_the_mode_and_the_players),
        cmocka_unit_test(the_last_comes_again_if_no_other_suits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
