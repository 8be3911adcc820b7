// The console and the votes do what was typed, and nothing besides.
#include "server/admin/duration.h"
#include "shared/base/clock.h"
#include "shared/base/log.h"
#include "shared/base/text.h"
#include "shared/map/tiled/tiled_write.h"
#include "tests/support/process.h"
#include "tests/support/scene.h"
#include "tests/support/transcript.h"

#include <sqlite3.h>
#include <stdio.h>
#include <string.h>

static void command(TestNetwork *network, const char *format, ...) PRINTF_LIKE(2, 3);
static void command(TestNetwork *network, const char *format, ...) {
    char line[PATH_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    server_command(network->server, line);
    test_network_run(network, 0.6);
}

static const char *answer_to(TestClient *client, const char *said) {
    static Transcript transcript;
    transcript_follow(&transcript, client);
    test_client_say(client, said);
    event_bus_detach(session_bus(client->session), &transcript.listener);
    return transcript.text;
}

static Player *server_player(const TestClient *client) {
    return &test_network_state(client->network)->players[test_client_player(client)];
}

static bool read_config(void *path, ServerConfig *config, Error *error) {
    *config = config_default();
    config->start.seed = 1;
    return config_read_file(config, path, error);
}

static TestNetwork *open_configured(const char *json, ServerServices services) {
    static char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s", scratch_file("server.json", json));
    log_set_level(LOG_ERROR);
    services.source = (ConfigSource){read_config, path};
    ServerConfig config;
    Rotation maps;
    Error error;
    require(read_config(path, &config, &error) && rotation_load(&maps, &config, &error));
    return test_network_create(&config, &maps, services);
}

static bool accepts_password(TestNetwork *network, const char *password) {
    TestClient *client = test_network_add_client(network, "Visitor", password, CLEAN_LINK);
    test_network_run(network, 1.5);
    const bool joined = test_client_player(client) != NOBODY;
    test_client_leave(client);
    return joined;
}

TEST(quotes_are_no_part_of_a_password_and_a_reload_never_drops_one_unasked) {
    TestNetwork *network = open_configured("{\"password\": \"\"}", (ServerServices){0});
    command(network, "set password \"two words\"");
    command(network, "reload");
    command(network, "set password");
    command(network, "set password 'other words'");
    assert_false(accepts_password(network, ""));
    assert_true(accepts_password(network, "two words"));
    command(network, "set password \"\"");
    assert_false(server_info(network->server).has_password);

    scratch_file("server.json", "{\"password\": \"sesame\"}");
    command(network, "reload");
    scratch_file("server.json", "{}");
    command(network, "reload");
    assert_true(server_info(network->server).has_password);
    scratch_file("server.json", "{\"password\": \"\"}");
    command(network, "reload");
    assert_false(server_info(network->server).has_password);
    test_network_destroy(network);
}

TEST(a_duration_is_what_was_meant_or_an_error) {
    static const struct {
        const char *line, *reason;
        int64_t minutes; // 0 for an error
    } CASES[] = {
        {"2h spam", "spam", 120}, {"2 hours spam", "spam", 120},
        {"1.5H", "", 90},         {"1h 30m 3 times", "3 times", 90},
        {"10 spam", "spam", 10},  {"spam", "spam", 7},
        {"3d", "", 4320},         {"forever go", "go", 52560000},
        {"2x spam", NULL, 0},     {"1h30m", NULL, 0},
        {"30s", NULL, 0},         {"0", NULL, 0},
        {"-5", NULL, 0},          {"1,5h", NULL, 0},
        {"1e99", NULL, 0},
    };
    for (int32_t i = 0; i < COUNT_OF(CASES); i++) {
        const char *rest = CASES[i].line;
        int64_t minutes = 7;
        Error error;
        assert_int_equal(duration_take_minutes(&rest, &minutes, &error), CASES[i].minutes > 0);
        if (CASES[i].minutes > 0) {
            assert_int_equal(minutes, CASES[i].minutes);
            assert_string_equal(rest, CASES[i].reason);
        }
    }
}

TEST(every_command_names_a_player_in_the_same_way) {
    TestNetwork *network = fixture_network(fixture_arena_map(), "dm", 0, NULL);
    TestClient *admin = fixture_client(network, "Admin", CLEAN_LINK);
    TestClient *ann = fixture_client(network, "Ann", CLEAN_LINK);
    TestClient *lee = fixture_client(network, "Ann Lee", CLEAN_LINK);
    command(network, "role Admin admin");
    assert_contains(answer_to(admin, "/kick Ann Lee"), "more than one player");
    assert_contains(answer_to(admin, "/mute Ann Lee 5"), "more than one player");
    assert_contains(answer_to(admin, "/stats \"Ann Lee\""), "Ann Lee: 0 kills");
    assert_contains(answer_to(admin, "/ban \"Ann Lee\" 2h spam"),
                    "Ann Lee was banned for 120 minutes: spam");
    assert_string_equal(lee->model->reason, "banned for 120 minutes: spam");
    assert_string_equal(ann->model->reason, "");

    // Someone else takes the name, and is banned too.
    fixture_client(network, "Ann Lee", CLEAN_LINK);
    command(network, "ban \"Ann Lee\"");
    assert_contains(answer_to(admin, "/unban \"Ann Lee\""), "several in the list");
    command(network, "unban %s", key_text(lee->identity.key).text);
    assert_contains(answer_to(admin, "/unban \"ann lee\""), "lifted");
    test_network_destroy(network);
}

static const char *write_map(const char *name, Map *map) {
    const char *path = scratch_path(name);
    Error error;
    require(tiled_write(map, path, EXISTING_REPLACED, &error));
    map_destroy(map);
    return path;
}

static TestNetwork *open_with_own_map(const char *more, ServerServices services) {
    char json[2 * PATH_SIZE];
    snprintf(json, sizeof json, "{\"map\": \"%s\"%s}", write_map("ours.tmj", fixture_arena_map()),
             more);
    return open_configured(json, services);
}

static void finish_match(TestNetwork *network) {
    test_network_state(network)->stages[MAIN_STAGE].matches++;
    test_network_run(network, 0.6);
}

#define assert_map(network, name) assert_string_equal(server_info((network)->server).map, name)

TEST(a_vote_plays_a_map_and_the_rotation_stays) {
    TestNetwork *network = open_with_own_map(", \"rotation\": \"summit\"", (ServerServices){0});
    TestClient *visitor = fixture_client(network, "Visitor", CLEAN_LINK);
    test_client_say(visitor, "/vote map quarry");
    test_network_run(network, 0.5);
    assert_map(network, "quarry");
    static const char *const NEXT[] = {"summit", "ours", "summit"};
    for (int32_t i = 0; i < COUNT_OF(NEXT); i++) {
        finish_match(network);
        assert_map(network, NEXT[i]);
    }
    test_network_destroy(network);
}

TEST(a_host_s_only_map_outlasts_votes_for_other_maps_and_modes) {
    TestNetwork *network = open_with_own_map("", (ServerServices){0});
    TestClient *visitor = fixture_client(network, "Visitor", CLEAN_LINK);
    test_client_say(visitor, "/vote mode race");
    finish_match(network);
    assert_map(network, "brook");
    test_client_say(visitor, "/vote map OURS");
    test_network_run(network, 0.5);
    assert_map(network, "ours");
    assert_string_equal(server_info(network->server).mode, "dm");
    test_network_destroy(network);
}

static int32_t score_limit(TestNetwork *network) {
    const State *state = test_network_state(network);
    return stage_score_limit(state, &state->stages[MAIN_STAGE],
                             &server_world(network->server)->rules);
}

TEST(a_score_limit_belongs_to_its_mode) {
    TestNetwork *network = fixture_network(fixture_arena_map(), "lms", 0, "score_limit=3");
    TestClient *ada = fixture_client(network, "Ada", CLEAN_LINK);
    test_client_say(ada, "/vote mode ctf");
    assert_int_equal(score_limit(network), mode_named("ctf")->score_limit);
    command(network, "set score-limit 200");
    command(network, "set mode lms");
    assert_int_equal(score_limit(network), 3);
    command(network, "mode ctf");
    assert_int_equal(score_limit(network), 200);
    test_network_destroy(network);
}

static void save_and_wait(TestNetwork *network) {
    for (int32_t i = 0; i < 3; i++) {
        server_watch_files(network->server);
        test_network_run(network, 0.2);
    }
}

TEST(a_map_that_is_saved_unchanged_restarts_nothing) {
    TestNetwork *network = open_with_own_map("", (ServerServices){0});
    TestClient *ada = fixture_client(network, "Ada", CLEAN_LINK);
    server_player(ada)->score = 3;
    write_map("ours.tmj", fixture_arena_map());
    save_and_wait(network);
    assert_int_equal(server_player(ada)->score, 3);
    write_map("ours.tmj", fixture_hall_map(30));
    save_and_wait(network);
    assert_int_equal(server_player(ada)->score, 0);
    test_network_destroy(network);
}

TEST(no_folder_of_the_host_reaches_a_player) {
    TestNetwork *network = open_with_own_map("", (ServerServices){0});
    TestClient *admin = fixture_client(network, "Admin", CLEAN_LINK);
    command(network, "role Admin admin");
    Transcript heard;
    transcript_follow(&heard, admin);
    scratch_file("ours.tmj",
                 "{\"type\": \"map\", \"orientation\": \"orthogonal\", \"width\": 1, "
                 "\"height\": 1, \"tilewidth\": 32, \"tileheight\": 32, \"layers\": [], "
                 "\"tilesets\": [{\"firstgid\": 1, \"source\": \"gone.tsj\"}]}");
    save_and_wait(network);
    assert_contains(heard.text, "gone.tsj");
    scratch_file("server.json", "{");
    test_client_say(admin, "/reload");
    assert_contains(heard.text, "server.json: line 1");
    assert_null(strstr(heard.text, "hookline-test"));
    test_network_destroy(network);
}

// Other threads keep real time.
static void run_until(TestNetwork *network, bool (*is_done)(TestNetwork *network)) {
    for (const Seconds deadline = clock_now() + 60; !is_done(network);) {
        require(clock_now() < deadline);
        clock_sleep_until(clock_now() + 0.002);
        test_network_run(network, 0.04);
    }
}

static bool plays_tdm(TestNetwork *network) {
    return text_equal(server_info(network->server).mode, "tdm");
}

TEST(a_map_loads_while_the_match_goes_on_and_later_commands_wait_for_it) {
    TestNetwork *network = open_with_own_map("", (ServerServices){.threaded = true});
    server_command(network->server, "map colossus");
    server_command(network->server, "mode tdm");
    assert_map(network, "ours");
    assert_false(plays_tdm(network));
    run_until(network, plays_tdm);
    assert_map(network, "colossus");
    test_network_destroy(network);
}

TEST(the_bench_holds_for_a_time) {
    TestNetwork *network =
        fixture_network(fixture_arena_map(), "tdm", 0, "team_balance=0 bench_time=0");
    TestClient *mates[3];
    for (int32_t i = 0; i < COUNT_OF(mates); i++) {
        mates[i] = fixture_client(network, (const char *[]){"Ada", "Bo", "Cy"}[i], CLEAN_LINK);
        server_player(mates[i])->team = TEAM_RED;
    }
    test_client_say(mates[0], "/vote bench Cy");
    test_client_say(mates[1], "/yes");
    static const char *const WAYS_BACK[] = {"/play", "/team blue", "/open"};
    for (int32_t i = 0; i < COUNT_OF(WAYS_BACK); i++) {
        assert_contains(answer_to(mates[2], WAYS_BACK[i]), "You were benched");
    }
    test_client_leave(mates[2]);
    TestClient *again = test_network_add_client_with(
        network, (SessionSetup){.identity = mates[2]->identity}, 0, CLEAN_LINK);
    test_network_run(network, 100);
    assert_int_equal(server_player(again)->team, TEAM_SPECTATORS);
    test_network_run(network, 20);
    test_client_say(again, "/play");
    assert_int_not_equal(server_player(again)->team, TEAM_SPECTATORS);
    test_network_destroy(network);
}

TEST(chatting_is_not_idle) {
    TestNetwork *network = fixture_network(fixture_arena_map(), "dm", 0, "bench_time=5");
    TestClient *talker = fixture_client(network, "Ada", CLEAN_LINK);
    TestClient *silent = fixture_client(network, "Bo", CLEAN_LINK);
    for (int32_t i = 0; i < 5; i++) {
        test_client_say(talker, "and another thing");
        test_network_run(network, 2);
    }
    assert_int_equal(server_player(silent)->team, TEAM_SPECTATORS);
    assert_int_not_equal(server_player(talker)->team, TEAM_SPECTATORS);
    test_network_destroy(network);
}

TEST(a_vote_option_may_begin_like_a_built_in_vote) {
    TestNetwork *network = open_configured(
        "{\"vote-option\": {\"restart in teams\": \"mode tdm\"}}", (ServerServices){0});
    test_client_say(fixture_client(network, "Ada", CLEAN_LINK), "/vote restart in teams");
    assert_true(plays_tdm(network));
    test_network_destroy(network);
}

static int64_t query_number(const char *path, const char *query) {
    sqlite3 *database = NULL;
    sqlite3_stmt *statement = NULL;
    require(sqlite3_open(path, &database) == SQLITE_OK &&
            sqlite3_prepare_v2(database, query, -1, &statement, NULL) == SQLITE_OK &&
            sqlite3_step(statement) == SQLITE_ROW);
    const int64_t number = sqlite3_column_int64(statement, 0);
    sqlite3_finalize(statement);
    sqlite3_close(database);
    return number;
}

static void die(TestClient *client) {
    test_client_say(client, "/kill");
    test_network_run(client->network, 4);
}

TEST(only_what_a_match_s_scoreboard_shows_goes_on_record) {
    const char *path = scratch_path("deaths.db");
    ServerServices services = {.date = clock_date()};
    Error error;
    services.store = store_open(path, services.date, &services.grants, &services.sanctions, &error);
    require(services.store != NULL);
    TestNetwork *network = open_configured("{\"warmup\": 20, \"score-limit\": 5}", services);
    TestClient *ada = fixture_client(network, "Ada", CLEAN_LINK);
    TestClient *early = fixture_client(network, "Bo", CLEAN_LINK);
    die(ada);
    die(early);
    test_client_leave(early);
    assert_int_equal(test_network_state(network)->stages[MAIN_STAGE].phase, PHASE_WARMUP);
    test_network_run(network, 20);
    die(ada);
    die(ada);
    command(network, "restart");
    test_network_run(network, 5);
    die(ada);
    server_player(ada)->score = 5;
    test_network_run(network, 0.5);
    assert_int_equal(test_network_state(network)->stages[MAIN_STAGE].phase, PHASE_RESULTS);
    test_network_destroy(network);
    store_close(services.store);
    assert_int_equal(query_number(path, "SELECT sum(deaths) FROM players"), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quotes_are_no_part_of_a_password_and_a_reload_never_drops_one_unasked),
        cmocka_unit_test(a_duration_is_what_was_meant_or_an_error),
        cmocka_unit_test(every_command_names_a_player_in_the_same_way),
        cmocka_unit_test(a_vote_plays_a_map_and_the_rotation_stays),
        cmocka_unit_test(a_host_s_only_map_outlasts_votes_for_other_maps_and_modes),
        cmocka_unit_test(a_score_limit_belongs_to_its_mode),
        cmocka_unit_test(a_map_that_is_saved_unchanged_restarts_nothing),
        cmocka_unit_test(no_folder_of_the_host_reaches_a_player),
        cmocka_unit_test(a_map_loads_while_the_match_goes_on_and_later_commands_wait_for_it),
        cmocka_unit_test(the_bench_holds_for_a_time),
        cmocka_unit_test(chatting_is_not_idle),
        cmocka_unit_test(a_vote_option_may_begin_like_a_built_in_vote),
        cmocka_unit_test(only_what_a_match_s_scoreboard_shows_goes_on_record),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
