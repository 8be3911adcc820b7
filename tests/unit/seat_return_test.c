// Every seat of a connection gets its place back, after a lost connection or an unplugged pad.
#include "shared/base/text.h"
#include "tests/lab/fixtures.h"
#include "tests/support/check.h"

static const char *const NAMES[] = {"Ada", "Bea", "Cy"};

static Player *player_at(const TestClient *client, int32_t seat) {
    require(client->model->seats[seat].player != NOBODY);
    return &test_network_state(client->network)->players[client->model->seats[seat].player];
}

static TestClient *join(TestNetwork *network, Identity identity, ResumeToken resume) {
    SessionSetup setup = {.join.resume = resume, .identity = identity};
    text_copy(setup.join.profile.name, NAME_SIZE, NAMES[0]);
    TestClient *client = test_network_add_client_with(network, setup, 0, CLEAN_LINK);
    test_network_run(network, 1);
    for (int32_t seat = 1; seat < COUNT_OF(NAMES); seat++) {
        Profile profile = {.name = ""};
        text_copy(profile.name, NAME_SIZE, NAMES[seat]);
        session_set_seat(client->session, seat, &profile);
    }
    test_network_run(network, 0.5);
    return client;
}

static TestClient *open_match(void) {
    TestNetwork *network = fixture_network(fixture_hall_map(60), "tdm", 0, NULL);
    test_network_add_client(network, "Dan", "", CLEAN_LINK);
    test_network_add_client(network, "Eve", "", CLEAN_LINK);
    TestClient *client = join(network, identity_create(), (ResumeToken){{0}});
    test_network_run(network, 5);
    return client;
}

static TestClient *reconnect(TestClient *client) {
    const ResumeToken token = client->model->resume;
    test_client_leave(client);
    test_network_run(client->network, 2);
    return join(client->network, client->identity, token);
}

static void set_unplugged(TestClient *client, int32_t seat, bool is_unplugged) {
    session_set_unplugged(client->session, seat, is_unplugged);
    test_network_run(client->network, 0.5);
}

TEST(each_seat_gets_its_name_team_and_score_after_a_lost_connection) {
    TestClient *client = open_match();
    Team teams[COUNT_OF(NAMES)];
    for (int32_t seat = 0; seat < COUNT_OF(NAMES); seat++) {
        // Not the teams that they would be given on joining.
        Player *player = player_at(client, seat);
        teams[seat] = player->team = player->team == TEAM_RED ? TEAM_BLUE : TEAM_RED;
        player->score = 3 + seat;
    }
    set_unplugged(client, 2, true);
    client = reconnect(client);
    for (int32_t seat = 0; seat < COUNT_OF(NAMES); seat++) {
        assert_string_equal(model_name(client->model, client->model->seats[seat].player),
                            NAMES[seat]);
        assert_int_equal(player_at(client, seat)->team, teams[seat]);
        assert_int_equal(player_at(client, seat)->score, 3 + seat);
    }

    // The place is given back once.
    session_set_seat(client->session, 1, NULL);
    session_set_seat(client->session, 1, &(Profile){.name = "Flo"});
    test_network_run(client->network, 0.5);
    assert_int_equal(player_at(client, 1)->score, 0);
    test_network_destroy(client->network);
}

TEST(a_stage_that_closed_with_the_connection_opens_again_for_its_seats) {
    TestClient *client = open_match();
    session_say(client->session, 1, CHANNEL_ALL, "/open dm");
    session_say(client->session, 2, CHANNEL_ALL, "/stage 1");
    test_network_run(client->network, 6);
    require(player_at(client, 1)->stage == 1 && player_at(client, 2)->stage == 1);
    const int32_t mode = test_network_state(client->network)->stages[1].mode;

    client = reconnect(client);
    test_network_run(client->network, 6);
    const StageId stage = player_at(client, 1)->stage;
    assert_int_equal(player_at(client, 0)->stage, MAIN_STAGE);
    assert_true(stage != MAIN_STAGE && player_at(client, 2)->stage == stage);
    assert_int_equal(test_network_state(client->network)->stages[stage].mode, mode);
    test_network_destroy(client->network);
}

TEST(an_unplugged_seat_spectates_and_then_returns_to_its_team) {
    TestClient *client = open_match();
    for (int32_t seat = 0; seat < 2; seat++) {
        const Team team = player_at(client, seat)->team;
        player_at(client, seat)->score = 7;
        set_unplugged(client, seat, true);
        assert_int_equal(player_at(client, seat)->team, TEAM_SPECTATORS);
        set_unplugged(client, seat, false);
        assert_int_equal(player_at(client, seat)->team, team);
        assert_int_equal(player_at(client, seat)->score, 7);
    }

    session_say(client->session, 2, CHANNEL_ALL, "/spectate");
    set_unplugged(client, 2, true);
    set_unplugged(client, 2, false);
    assert_int_equal(player_at(client, 2)->team, TEAM_SPECTATORS);
    test_network_destroy(client->network);
}

TEST(a_match_keeps_its_scores_while_all_pads_are_unplugged) {
    TestNetwork *network = fixture_network(fixture_hall_map(60), "dm", 0, NULL);
    TestClient *client = join(network, identity_create(), (ResumeToken){{0}});
    test_network_run(network, 5);
    for (int32_t seat = 0; seat < COUNT_OF(NAMES); seat++) {
        player_at(client, seat)->score = 3 + seat;
        set_unplugged(client, seat, true);
    }
    for (int32_t seat = 0; seat < COUNT_OF(NAMES); seat++) {
        set_unplugged(client, seat, false);
    }
    test_network_run(network, 5);
    for (int32_t seat = 0; seat < COUNT_OF(NAMES); seat++) {
        assert_int_equal(player_at(client, seat)->score, 3 + seat);
    }
    assert_int_equal(test_network_state(network)->stages[MAIN_STAGE].phase, PHASE_PLAYING);
    test_network_destroy(network);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_seat_gets_its_name_team_and_score_after_a_lost_connection),
        cmocka_unit_test(a_stage_that_closed_with_the_connection_opens_again_for_its_seats),
        cmocka_unit_test(an_unplugged_seat_spectates_and_then_returns_to_its_team),
        cmocka_unit_test(a_match_keeps_its_scores_while_all_pads_are_unplugged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
