// A mod for version 1 of the interface still runs, and what it stored and recorded still opens.
#include "shared/base/clock.h"
#include "shared/base/system_paths.h"
#include "shared/mod/mod_folder.h"
#include "shared/sim/inventory.h"
#include "tests/support/mod_fixture.h"
#include "tests/support/wat.h"
#include "tests/unit/demo_fixture.h"

#define RELEASED TEST_DATA "/released/0.2-mod"

static Bytes read_file(const char *path) {
    Bytes bytes;
    Error error;
    require(file_read(path, 1 << 20, &bytes, &error));
    return bytes;
}

static void expect_first_mod(const Model *model, uint8_t starts) {
    require(model->mod_count == 1);
    const MatchMod *mod = &model->mods[0];
    assert_string_equal(mod->active.mod->manifest.title, "First mod");
    assert_string_equal(mod->active.mod->manifest.team_names[TEAM_BLUE], "Sheep");
    assert_non_null(mod->active.mod->client);
    assert_true(mod->active.has_rules && !mod->is_off);
    assert_int_equal(mod->shared_size, 1);
    assert_int_equal(mod->shared[0], starts);
    assert_int_equal(model->now->players[0].score, 4);
}

TEST(it_runs_with_its_stored_values) {
    Error error;
    require(folder_create(scratch_path("mods"), &error));
    free(PROCESS_RUN("cp", "-R", (RELEASED), scratch_path("mods/first")));
    wat_compile_file(RELEASED "/server.wat", scratch_path("mods/first/server.wasm"));
    wat_compile_file(RELEASED "/client.wat", scratch_path("mods/first/client.wasm"));
    ServerServices services = {.date = clock_date()};
    services.store = store_open(scratch_path("mods/first/hookline.db"), services.date,
                                &services.grants, &services.sanctions, &error);
    require(services.store != NULL);
    TestNetwork *network =
        mod_fixture_network("\"mod\": \"first\"", fixture_hall_map(40), services);
    const TestClient *ada = fixture_client(network, "Ada", CLEAN_LINK);
    // The store has a thread of its own, so this waits for it in real time.
    for (int32_t i = 0; i < 6000 && ada->model->mods[0].shared_size == 0; i++) {
        clock_sleep_until(clock_now() + 0.01);
        test_network_run(network, TICK_SECONDS);
    }
    test_network_run(network, 1);
    expect_first_mod(ada->model, 2);
    assert_int_equal(test_network_state(network)->tees[0].arms.ammo[WEAPON_LASER], 3);
    test_network_destroy(network);
    store_close(services.store);
}

TEST(its_demo_plays) {
    DemoPlayer *player = demo_player_create(open_path(RELEASED "/match.demo"));
    demo_player_seek(player, 2);
    demo_player_update(player, 0);
    expect_first_mod(demo_player_model(player), 1);
    demo_player_destroy(player);
}

TEST(the_headers_constants_keep_their_values) {
    char path[PATH_SIZE];
    path_of_shipped(path, "assets/mods/hookline.h");
    const Bytes header = read_file(path);
    const Bytes constants = read_file(RELEASED "/constants.txt");
    int32_t count = 0;
    char *rest = (char *)constants.data;
    for (const char *line; (line = strsep(&rest, "\n")) != NULL; count++) {
        assert_contains((const char *)header.data, line);
    }
    assert_true(count > 60);
    free(header.data);
    free(constants.data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_runs_with_its_stored_values),
        cmocka_unit_test(its_demo_plays),
        cmocka_unit_test(the_headers_constants_keep_their_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
