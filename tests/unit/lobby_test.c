// The lobby, on a real server with real sessions.
#include "shared/base/log.h"
#include "shared/sim/lobby.h"
#include "tests/lab/race_client.h"
#include "tests/support/mod_fixture.h"
#include "tests/support/scene.h"
#include "tests/support/transcript.h"

static const GameCommand READY = {.kind = GAME_COMMAND_READY};

static TestNetwork *open_server(const char *members, Map *map) {
    TestNetwork *network = mod_fixture_network(members, map, (ServerServices){0});
    log_set_level(LOG_WARNING);
    return network;
}

static Phase phase_of(TestNetwork *network) {
    return test_network_state(network)->stages[MAIN_STAGE].phase;
}

static Player *player_of(const TestClient *client) {
    return &test_network_state(client->network)->players[test_client_player(client)];
}

static void command(TestNetwork *network, const char *line) {
    server_command(network->server, line);
    test_network_run(network, 0.5);
}

TEST(a_server_has_no_lobby_unless_it_is_asked_for) {
    TestNetwork *network = open_server("\"bots\": 2", fixture_arena_map());
    TestClient *ada = fixture_client(network, "Ada", CLEAN_LINK);
    Transcript transcript;
    transcript_follow(&transcript, ada);
    test_client_say(ada, "/ready");
    assert_contains(transcript.text, "in the lobby");
    test_client_leave(ada);
    test_network_run(network, 1);
    assert_int_equal(phase_of(network), PHASE_PLAYING);
    test_network_destroy(network);
}

TEST(the_match_starts_when_all_people_who_play_are_ready) {
    TestNetwork *network = open_server("\"lobby\": true, \"bots\": 5", fixture_arena_map());
    TestClient *ada = fixture_client(network, "Ada", CLEAN_LINK);
    TestClient *bo = fixture_client(network, "Bo", CLEAN_LINK);
    test_client_say(fixture_client(network, "Cy", CLEAN_LINK), "/spectate");
    test_client_command(ada, READY);
    assert_int_equal(lobby_count(bo->model->now).ready, 1);
    assert_int_equal(lobby_count(bo->model->now).people, 2);
    test_client_say(ada, "/unready");
    test_client_say(bo, "/ready");
    assert_int_equal(phase_of(network), PHASE_LOBBY);
    test_client_command(ada, READY);
    assert_int_equal(phase_of(network), PHASE_COUNTDOWN);
    assert_false(player_of(ada)->ready);
    test_network_destroy(network);
}

TEST(nothing_counts_and_nobody_is_benched) {
    TestNetwork *network =
        open_server("\"lobby\": true, \"bots\": 5, \"mode\": \"ctf\", \"tune\": [\"bench_time=2\"]",
                    fixture_arena_map());
    TestClient *ada = fixture_client(network, "Ada", CLEAN_LINK);
    test_client_say(ada, "/kill");
    test_network_run(network, 10);
    const State *state = test_network_state(network);
    assert_true(server_totals(network->server).kills > 0);
    assert_int_equal(state->stages[MAIN_STAGE].clock, 0);
    FOR_EACH_ID (id, state->player_ids) {
        assert_int_equal(state->players[id].score, 0);
        assert_int_not_equal(state->players[id].team, TEAM_SPECTATORS);
    }
    Transcript transcript;
    transcript_follow(&transcript, ada);
    test_client_say(ada, "/stats");
    assert_contains(transcript.text, "0 kills, 0 deaths");
    command(network, "start-match");
    assert_int_equal(phase_of(network), PHASE_COUNTDOWN);
    assert_int_not_equal(player_of(ada)->team, TEAM_SPECTATORS);
    test_network_destroy(network);
}

TEST(someone_who_is_idle_or_gone_is_not_waited_for) {
    TestNetwork *network = open_server("\"lobby\": true", fixture_arena_map());
    TestClient *ada = fixture_client(network, "Ada", CLEAN_LINK);
    TestClient *bo = fixture_client(network, "Bo", CLEAN_LINK);
    TestClient *cy = fixture_client(network, "Cy", CLEAN_LINK);
    test_client_command(ada, READY);
    test_client_leave(cy);
    player_of(bo)->idle = LOBBY_IDLE_STEPS - STEPS_PER_SECOND;
    test_network_run(network, 0.5);
    assert_int_equal(phase_of(network), PHASE_LOBBY);
    test_network_run(network, 1);
    assert_int_equal(phase_of(network), PHASE_COUNTDOWN);
    test_network_destroy(network);
}

TEST(even_teams_can_swap_two_players) {
    TestNetwork *network = open_server("\"lobby\": true, \"mode\": \"tdm\"", fixture_arena_map());
    TestClient *ada = fixture_client(network, "Ada", CLEAN_LINK);
    TestClient *bo = fixture_client(network, "Bo", CLEAN_LINK);
    const Team adas = player_of(ada)->team;
    const Team bos = player_of(bo)->team;
    test_client_command(ada, (GameCommand){GAME_COMMAND_TEAM, .team = bos});
    test_client_command(bo, (GameCommand){GAME_COMMAND_TEAM, .team = adas});
    test_client_command(ada, READY);
    test_client_command(bo, READY);
    assert_int_equal(phase_of(network), PHASE_COUNTDOWN);
    assert_int_equal(player_of(ada)->team, bos);
    assert_int_equal(player_of(bo)->team, adas);
    test_network_destroy(network);
}

TEST(the_lobby_outlasts_a_change_of_mode_and_comes_back) {
    TestNetwork *network = open_server("\"lobby\": true, \"bots\": 2", fixture_arena_map());
    TestClient *ada = fixture_client(network, "Ada", CLEAN_LINK);
    command(network, "mode tdm");
    assert_int_equal(phase_of(network), PHASE_LOBBY);
    command(network, "start-match");
    command(network, "mode dm");
    assert_int_not_equal(phase_of(network), PHASE_LOBBY);
    player_of(ada)->score = 3;
    command(network, "lobby");
    assert_int_equal(phase_of(network), PHASE_LOBBY);
    assert_int_equal(player_of(ada)->score, 0);
    test_client_command(ada, READY);
    assert_int_equal(phase_of(network), PHASE_COUNTDOWN);
    test_client_leave(ada);
    test_network_run(network, 0.5);
    assert_int_equal(phase_of(network), PHASE_LOBBY);
    test_network_destroy(network);
}

TEST(after_a_change_of_map_everyone_starts_from_one_countdown) {
    TestNetwork *network = open_server("\"lobby\": true, \"bots\": 2", fixture_arena_map());
    TestClient *ada = fixture_client(network, "Ada", CLEAN_LINK);
    test_client_command(ada, READY);
    test_network_run(network, 5);
    assert_int_equal(phase_of(network), PHASE_PLAYING);
    command(network, "mode instagib");
    assert_int_equal(phase_of(network), PHASE_COUNTDOWN);
    test_network_run(network, 5);
    assert_int_equal(phase_of(network), PHASE_PLAYING);
    test_network_destroy(network);
}

TEST(a_race_times_no_lap_until_it_has_started) {
    TestNetwork *network = open_server("\"lobby\": true, \"mode\": \"race\"", fixture_race_map());
    RaceClient *ada = race_client_create(network, "Ada", CLEAN_LINK, NULL);
    command(network, "tune gravity 1250.5");
    ada->running = true;
    test_network_run(network, 3);
    assert_int_equal(phase_of(network), PHASE_LOBBY);
    assert_int_equal(race_client_racer(ada)->timer.state, TIMER_READY);
    test_client_command(ada->client, READY);
    race_client_finish(ada);
    assert_int_equal(race_client_racer(ada)->timer.state, TIMER_VERIFIED);
    race_client_destroy(ada);
    test_network_destroy(network);
}

TEST(a_mod_takes_the_lobby_for_a_warm_up) {
    mod_fixture_build(
        "phases", NULL,
        C_SOURCE(void on_spawn(int32_t player) { hl_set_score(player, hl_match_phase() == HL_PHASE_WARMUP ? 7 : 1);
                      } void on_round_start(int32_t round) { hl_log("the round starts"); }),
                 NULL);
    TestNetwork *network = mod_fixture_network("\"lobby\": true, \"mod\": \"phases\", \"bots\": 2",
                                               fixture_arena_map(), (ServerServices){0});
    log_set_level(LOG_INFO);
    TestClient *ada = fixture_client(network, "Ada", CLEAN_LINK);
    assert_int_equal(player_of(ada)->score, 7);
    assert_int_equal(count_in(take_log(), "the round starts"), 0);
    test_client_command(ada, READY);
    assert_int_equal(player_of(ada)->score, 1);
    assert_int_equal(count_in(take_log(), "the round starts"), 1);
    test_network_destroy(network);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_server_has_no_lobby_unless_it_is_asked_for),
        cmocka_unit_test(the_match_starts_when_all_people_who_play_are_ready),
        cmocka_unit_test(nothing_counts_and_nobody_is_benched),
        cmocka_unit_test(someone_who_is_idle_or_gone_is_not_waited_for),
        cmocka_unit_test(even_teams_can_swap_two_players),
        cmocka_unit_test(the_lobby_outlasts_a_change_of_mode_and_comes_back),
        cmocka_unit_test(after_a_change_of_map_everyone_starts_from_one_countdown),
        cmocka_unit_test(a_race_times_no_lap_until_it_has_started),
        cmocka_unit_test(a_mod_takes_the_lobby_for_a_warm_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
