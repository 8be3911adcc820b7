// DDNet's Tutorial, in any version of ddnet-data.
#include "shared/base/file.h"
#include "shared/map/map_load.h"
#include "tests/support/scene.h"

#define TUTORIAL "/usr/share/games/ddnet/data/maps/Tutorial.map"

TEST(a_lone_tee_walks_over_the_start_of_ddnets_tutorial) {
    Error error;
    Map *map = map_load(TUTORIAL, &error);
    require(map != NULL);
    Sandbox *game = sandbox_create(map, "race", NULL, 1);
    game->inputs[sandbox_join(game, false)].move = 1;
    scene_await(game, EVENT_LAP_START, 5);
    sandbox_destroy(game);
}

int main(void) {
    if (!file_exists(TUTORIAL)) {
        return skip_program("this needs the package ddnet-data");
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lone_tee_walks_over_the_start_of_ddnets_tutorial),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
