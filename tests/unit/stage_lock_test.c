// Opening, joining, watching and locking stages, through real sessions.
#include "shared/base/text.h"
#include "shared/sim/mode.h"
#include "tests/lab/fixtures.h"
#include "tests/support/scene.h"
#include "tests/support/transcript.h"

typedef struct {
    TestNetwork *network;
    TestClient *ada, *bo, *cy;
} Fixture;

static void ask(TestClient *client, GameCommandKind kind, int32_t number) {
    test_client_command(client, (GameCommand){kind, .number = number});
}

static Player *player_of(const TestClient *client) {
    return &test_network_state(client->network)->players[test_client_player(client)];
}

static void expect_place(const TestClient *client, StageId stage, bool spectating) {
    assert_int_equal(player_of(client)->stage, stage);
    assert_int_equal(player_of(client)->team == TEAM_SPECTATORS, spectating);
}

// Ada and Bo play on stage 1, which was locked before its match began. Cy is on the main stage.
static Fixture begin(void) {
    TestNetwork *network = fixture_network(fixture_arena_map(), "dm", 0, "");
    const Fixture fixture = {network, test_network_add_client(network, "Ada", "", CLEAN_LINK),
                             test_network_add_client(network, "Bo", "", CLEAN_LINK),
                             test_network_add_client(network, "Cy", "", CLEAN_LINK)};
    test_network_run(network, 1.1);
    ask(fixture.ada, GAME_COMMAND_OPEN, mode_named("dm")->id);
    ask(fixture.bo, GAME_COMMAND_JOIN, 1);
    test_client_say(fixture.ada, "/lock");
    server_command(network->server, "restart 1");
    test_network_run(network, 4);
    return fixture;
}

TEST(a_locked_stage_admits_only_spectators) {
    const Fixture fixture = begin();
    const StageList *list = &session_model(fixture.cy->session)->stages;
    assert_int_equal(list->stages[1].lock, STAGE_LOCKED);
    assert_int_equal(list->players[test_client_player(fixture.bo)].stage, 1);
    ask(fixture.cy, GAME_COMMAND_JOIN, 1);
    expect_place(fixture.cy, MAIN_STAGE, false);
    ask(fixture.cy, GAME_COMMAND_LOCK, 0);
    assert_int_equal(test_network_state(fixture.network)->stages[MAIN_STAGE].lock, STAGE_UNLOCKED);

    ask(fixture.cy, GAME_COMMAND_WATCH, 1);
    ask(fixture.cy, GAME_COMMAND_UNLOCK, 0);
    ask(fixture.cy, GAME_COMMAND_PLAY, 0);
    expect_place(fixture.cy, 1, true);

    ask(fixture.bo, GAME_COMMAND_WATCH, 1);
    expect_place(fixture.bo, 1, true);
    ask(fixture.bo, GAME_COMMAND_JOIN, 1);
    expect_place(fixture.bo, 1, false);

    ask(fixture.bo, GAME_COMMAND_UNLOCK, 0);
    ask(fixture.cy, GAME_COMMAND_JOIN, 1);
    expect_place(fixture.cy, 1, false);
    ask(fixture.ada, GAME_COMMAND_JOIN, MAIN_STAGE);
    ask(fixture.bo, GAME_COMMAND_JOIN, MAIN_STAGE);
    ask(fixture.cy, GAME_COMMAND_JOIN, MAIN_STAGE);
    assert_false(list->stages[1].open);
    test_network_destroy(fixture.network);
}

// Returns what a new session needs to resume this one.
static SessionSetup drop(TestClient *client) {
    SessionSetup setup = {.join.resume = session_model(client->session)->resume,
                          .identity = client->identity};
    text_copy(setup.join.profile.name, NAME_SIZE, "Bo");
    TestNetwork *network = client->network;
    test_client_leave(client);
    test_network_run(network, 0.6);
    return setup;
}

static TestClient *come_back(TestNetwork *network, SessionSetup setup) {
    TestClient *client = test_network_add_client_with(network, setup, 0, CLEAN_LINK);
    test_network_run(network, 1.1);
    return client;
}

TEST(a_player_who_drops_comes_back_to_it_but_not_to_its_successor) {
    const Fixture fixture = begin();
    player_of(fixture.bo)->score = 4;
    TestClient *bo = come_back(fixture.network, drop(fixture.bo));
    expect_place(bo, 1, false);
    assert_int_equal(player_of(bo)->score, 4);

    const SessionSetup setup = drop(bo);
    ask(fixture.ada, GAME_COMMAND_JOIN, MAIN_STAGE);
    ask(fixture.cy, GAME_COMMAND_OPEN, mode_named("dm")->id);
    expect_place(fixture.cy, 1, false);
    expect_place(come_back(fixture.network, setup), MAIN_STAGE, false);
    test_network_destroy(fixture.network);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_locked_stage_admits_only_spectators),
        cmocka_unit_test(a_player_who_drops_comes_back_to_it_but_not_to_its_successor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
