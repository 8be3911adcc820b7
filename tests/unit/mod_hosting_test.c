// How a host and the players choose mods, and how a running server reloads one.
#include "shared/base/text.h"
#include "tests/support/mod_fixture.h"
#include "tests/support/process.h"
#include "tests/support/scene.h"
#include "tests/support/transcript.h"

#include <string.h>

static TestNetwork *open_server(const char *members) {
    return mod_fixture_network(members, NULL, (ServerServices){0});
}

static void command(TestNetwork *network, const char *line) {
    server_command(network->server, line);
    test_network_run(network, 1);
}

// `mods` has a space after each name.
static void expect_playing(const TestClient *client, const char *mode, const char *mods) {
    const ServerInfo info = server_info(client->network->server);
    assert_string_equal(info.mode, mode);
    assert_int_equal(client->model->state, CONNECTION_PLAYING);
    char listed[256] = "";
    char loaded[256] = "";
    for (int32_t i = 0; i < info.mod_count; i++) {
        text_append(listed, sizeof listed, "%s ", info.mods[i]);
    }
    for (int32_t i = 0; i < client->model->mod_count; i++) {
        text_append(loaded, sizeof loaded, "%s ", client->model->mods[i].active.mod->manifest.name);
    }
    assert_string_equal(listed, mods);
    assert_string_equal(loaded, mods);
}

static void build_client_only_mod(void) {
    mod_fixture_build("snow", NULL, NULL, "void draw_hud(void) {}");
}

TEST(the_console_switches_mods) {
    build_client_only_mod();
    TestNetwork *network = open_server("\"map\": \"quarry\"");
    const TestClient *ada = fixture_client(network, "Ada", CLEAN_LINK);
    expect_playing(ada, "dm", "");
    command(network, "mode infection");
    expect_playing(ada, "infection", "infection ");
    assert_true(ada->model->now->players[0].team == TEAM_BLUE);
    command(network, "mod snow");
    expect_playing(ada, "infection", "infection snow ");
    command(network, "mode GunGame");
    expect_playing(ada, "gungame", "snow gungame ");
    command(network, "mod gungame off");
    expect_playing(ada, "dm", "snow ");

    take_log();
    command(network, "mode golf");
    command(network, "mod golf");
    command(network, "mods");
    const char *log = take_log();
    assert_contains(log, "tdm gungame hill infection");
    assert_contains(log, "there is no mod \"golf\"");
    assert_contains(log, "snow: The snow, pictures only, on");
    assert_contains(log, "infection.rounds=5 (1 to 30)");
    expect_playing(ada, "dm", "snow ");
    test_network_destroy(network);
}

TEST(a_mods_settings_are_checked_and_reach_both_parts) {
    mod_fixture_build("laps", "\"settings\": {\"count\": {\"default\": 3, \"min\": 1, \"max\": 9}}",
                      "void on_start(void) { hl_log(hl_number((int32_t)hl_setting(\"count\"))); }",
                      NULL);
    TestNetwork *network = open_server("\"mod\": [\"laps\"], \"mod-setting\": [\"laps.count=7\"]");
    const TestClient *ada = fixture_client(network, "Ada", CLEAN_LINK);
    assert_contains(take_log(), "mod laps: 7");
    assert_near(ada->model->mods[0].active.settings.values[0], 7, 0);
    command(network, "set mod-setting laps.count=10");
    assert_contains(take_log(), "it must be from 1 to 9");
    command(network, "set mod-setting laps.size=1");
    assert_contains(take_log(), "the mod has: count");
    command(network, "set mod-setting laps.count=2");
    assert_contains(take_log(), "mod laps: 2");
    assert_near(ada->model->mods[0].active.settings.values[0], 2, 0);
    test_network_destroy(network);
}

static void finish_match(TestNetwork *network) {
    test_network_run(network, 4);
    State *state = test_network_state(network);
    state->players[0].score = 999;
    state->stages[MAIN_STAGE].team_scores[TEAM_RED] = 999;
    test_network_run(network, 27); // the results, with their replay and vote
}

TEST(each_map_of_a_rotation_can_have_its_own_mods) {
    build_client_only_mod();
    TestNetwork *network = open_server("\"bots\": 2, \"map\": \"quarry\", \"mod\": \"hill\", "
                                       "\"rotation\": \"anvil:gungame+snow,ravine:tdm\"");
    const TestClient *ada = fixture_client(network, "Ada", CLEAN_LINK);
    expect_playing(ada, "hill", "hill ");
    finish_match(network);
    expect_playing(ada, "gungame", "gungame snow ");
    finish_match(network);
    expect_playing(ada, "tdm", "");
    finish_match(network);
    expect_playing(ada, "hill", "hill ");
    test_network_destroy(network);
}

TEST(players_vote_for_the_servers_mods_and_for_no_other) {
    const char *private_folder = mod_fixture_build("private", NULL, "", NULL);
    TestNetwork *network = open_server("\"map\": \"quarry\"");
    TestClient *ada = fixture_client(network, "Ada", CLEAN_LINK);
    TestClient *bo = fixture_client(network, "Bo", CLEAN_LINK);
    Transcript transcript;
    transcript_follow(&transcript, ada);
    char line[CHAT_SIZE] = "";
    text_append(line, sizeof line, "/vote mode %s", private_folder);
    test_client_say(ada, line);
    test_client_say(ada, "/vote mod private");
    assert_false(bo->model->vote.open);
    assert_contains(transcript.text, "the mods here are: gungame hill infection");

    test_client_say(ada, "/vote mode hill");
    assert_string_equal(bo->model->vote.question, "Play King of the hill");
    test_client_say(bo, "/yes");
    test_network_run(network, 1);
    expect_playing(ada, "hill", "hill ");
    test_network_destroy(network);
}

static void expect_refused_start(Process *server, const char *cause) {
    assert_int_equal(process_await_exit(server), EXIT_FAILED);
    assert_contains(process_log(server), cause);
    process_destroy(server);
}

static const char SERVER[] = BIN_DIR "/hookline-server";

#define START_SERVER(...)                                                                          \
    PROCESS_START(SERVER, "--bind", "127.0.0.1", "--port", "0", "--duration", "1", __VA_ARGS__)

TEST(a_match_has_one_mod_with_rules_and_eight_in_all) {
    expect_refused_start(START_SERVER("--mod", "hill", "--mod", "gungame"), "both have rules");
    expect_refused_start(START_SERVER("--mod", "gun-game"), "the shipped mods are: gungame");

    TestNetwork *network = open_server("\"mod\": \"hill\"");
    for (int32_t i = 1; i <= MAX_MODS; i++) {
        char line[] = "mod snow0";
        line[8] = (char)('0' + i);
        mod_fixture_build(line + 4, NULL, NULL, "");
        command(network, line);
    }
    assert_contains(take_log(), "at most 8 mods");
    assert_int_equal(fixture_client(network, "Ada", CLEAN_LINK)->model->mod_count, MAX_MODS);
    test_network_destroy(network);
}

static void watch_files(TestNetwork *network) {
    for (int32_t i = 0; i < 3; i++) {
        server_watch_files(network->server);
        test_network_run(network, 0.5);
    }
}

TEST(a_running_server_reloads_a_mod_and_keeps_the_old_one_if_the_new_is_damaged) {
    mod_fixture_build("live", NULL, "void on_start(void) { hl_log(\"first\"); }", "");
    TestNetwork *network = open_server("\"mod\": \"live\"");
    TestClient *ada = fixture_client(network, "Ada", CLEAN_LINK);
    Transcript transcript;
    transcript_follow(&transcript, ada);
    watch_files(network);
    assert_int_equal(count_in(take_log(), "mod live: first"), 1);

    const Digest before = ada->model->mods[0].active.mod->package.digest;
    mod_fixture_build("live", NULL, "void on_tick(void) { __builtin_trap(); }",
                      "void draw_hud(void) { hl_fill_rect(0, 0, 1, 1, 255); }");
    watch_files(network);
    assert_contains(strstr(take_log(), "reloaded the mod live"), "switched off");
    assert_memory_not_equal(&before, &ada->model->mods[0].active.mod->package.digest,
                            sizeof before);

    mod_fixture_build("live", NULL, "void on_start(void) { hl_log(\"mended\"); }", NULL);
    watch_files(network);
    assert_contains(take_log(), "mod live: mended");

    scratch_file("mods/live/server.wasm", "half");
    watch_files(network);
    assert_int_equal(count_in(take_log(), "keeping the old version of a mod"), 1);
    assert_contains(transcript.text, "server.wasm");
    assert_int_equal(count_in(transcript.text, scratch_path("")), 0);
    expect_playing(ada, "live", "live ");
    test_network_destroy(network);
}

TEST(a_mod_that_is_saved_unchanged_restarts_nothing) {
    static const char SOURCE[] = "void on_start(void) { hl_log(\"first\"); }";
    mod_fixture_build("same", NULL, SOURCE, "");
    TestNetwork *network = open_server("\"mod\": \"same\"");
    fixture_client(network, "Ada", CLEAN_LINK);
    watch_files(network);
    assert_int_equal(count_in(take_log(), "mod same: first"), 1);

    mod_fixture_build("same", NULL, SOURCE, "");
    watch_files(network);
    assert_int_equal(count_in(take_log(), "mod same"), 0);

    // Clients get the same package, since only the rules differ.
    mod_fixture_build("same", NULL, "void on_start(void) { hl_log(\"second\"); }", "");
    watch_files(network);
    assert_contains(take_log(), "mod same: second");
    test_network_destroy(network);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_console_switches_mods),
        cmocka_unit_test(a_mods_settings_are_checked_and_reach_both_parts),
        cmocka_unit_test(each_map_of_a_rotation_can_have_its_own_mods),
        cmocka_unit_test(players_vote_for_the_servers_mods_and_for_no_other),
        cmocka_unit_test(a_match_has_one_mod_with_rules_and_eight_in_all),
        cmocka_unit_test(
            a_running_server_reloads_a_mod_and_keeps_the_old_one_if_the_new_is_damaged),
        cmocka_unit_test(a_mod_that_is_saved_unchanged_restarts_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
