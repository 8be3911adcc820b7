// The console and the votes do what was typed, and nothing besides.
#include "base/clock.h"
#include "base/log.h"
#include "base/text.h"
#include "map/tiled_write.h"
#include "server/duration.h"
#include "support/process.h"
#include "support/scene.h"
#include "support/transcript.h"

#include <sqlite3.h>
#include <stdio.h>
#include <string.h>

static void command(Party *party, const char *format, ...) PRINTF_LIKE(2, 3);
static void command(Party *party, const char *format, ...) {
    char line[PATH_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    server_command(party->server, line);
    party_run(party, 0.6);
}

static const char *answer_to(Guest *guest, const char *said) {
    static Transcript transcript;
    transcript_follow(&transcript, guest);
    guest_say(guest, said);
    bus_detach(session_bus(guest->session), &transcript.listener);
    return transcript.text;
}

static Player *real_player(const Guest *guest) {
    return &party_state(guest->party)->players[guest_player(guest)];
}

static bool read_config(void *path, ServerConfig *config, Error *error) {
    *config = config_default();
    config->start.seed = 1;
    return config_read_file(config, path, error);
}

static Party *open_configured(const char *json, ServerServices services) {
    static char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s", scratch_file("server.json", json));
    log_set_level(LOG_ERROR);
    services.source = (ConfigSource){read_config, path};
    ServerConfig config;
    Rotation maps;
    Error error;
    require(read_config(path, &config, &error) && rotation_load(&maps, &config, &error));
    return party_create(&config, &maps, services);
}

static bool lets_in(Party *party, const char *password) {
    Guest *guest = party_invite(party, "Visitor", password, CLEAN_LINK);
    party_run(party, 1.5);
    const bool joined = guest_player(guest) != NOBODY;
    party_leave(guest);
    return joined;
}

TEST(quotes_are_no_part_of_a_password_and_a_reload_never_drops_one_unasked) {
    Party *party = open_configured("{\"password\": \"\"}", (ServerServices){0});
    command(party, "set password \"two words\"");
    command(party, "reload");
    command(party, "set password");
    command(party, "set password 'other words'");
    assert_false(lets_in(party, ""));
    assert_true(lets_in(party, "two words"));
    command(party, "set password \"\"");
    assert_false(server_billboard(party->server).has_password);

    scratch_file("server.json", "{\"password\": \"sesame\"}");
    command(party, "reload");
    scratch_file("server.json", "{}");
    command(party, "reload");
    assert_true(server_billboard(party->server).has_password);
    scratch_file("server.json", "{\"password\": \"\"}");
    command(party, "reload");
    assert_false(server_billboard(party->server).has_password);
    party_destroy(party);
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
    Party *party = ground_party(ground_arena(), "dm", 0, NULL);
    Guest *admin = ground_guest(party, "Admin", CLEAN_LINK);
    Guest *ann = ground_guest(party, "Ann", CLEAN_LINK);
    Guest *lee = ground_guest(party, "Ann Lee", CLEAN_LINK);
    command(party, "role Admin admin");
    assert_contains(answer_to(admin, "/kick Ann Lee"), "more than one player");
    assert_contains(answer_to(admin, "/mute Ann Lee 5"), "more than one player");
    assert_contains(answer_to(admin, "/stats \"Ann Lee\""), "Ann Lee: 0 kills");
    assert_contains(answer_to(admin, "/ban \"Ann Lee\" 2h spam"),
                    "Ann Lee was banned for 120 minutes: spam");
    assert_string_equal(lee->model->reason, "banned for 120 minutes: spam");
    assert_string_equal(ann->model->reason, "");

    // Someone else takes the name, and is banned too.
    ground_guest(party, "Ann Lee", CLEAN_LINK);
    command(party, "ban \"Ann Lee\"");
    assert_contains(answer_to(admin, "/unban \"Ann Lee\""), "several in the list");
    command(party, "unban %s", key_text(lee->identity.key).text);
    assert_contains(answer_to(admin, "/unban \"ann lee\""), "lifted");
    party_destroy(party);
}

static const char *write_map(const char *name, Map *map) {
    const char *path = scratch_path(name);
    Error error;
    require(tiled_write(map, path, EXISTING_REPLACED, &error));
    map_destroy(map);
    return path;
}

static Party *open_with_own_map(const char *more, ServerServices services) {
    char json[2 * PATH_SIZE];
    snprintf(json, sizeof json, "{\"map\": \"%s\"%s}", write_map("ours.tmj", ground_arena()), more);
    return open_configured(json, services);
}

static void finish_match(Party *party) {
    party_state(party)->stages[MAIN_STAGE].matches++;
    party_run(party, 0.6);
}

#define assert_map(party, name) assert_string_equal(server_billboard((party)->server).map, name)

TEST(a_vote_plays_a_map_and_the_rotation_stays) {
    Party *party = open_with_own_map(", \"rotation\": \"summit\"", (ServerServices){0});
    Guest *visitor = ground_guest(party, "Visitor", CLEAN_LINK);
    guest_say(visitor, "/vote map quarry");
    party_run(party, 0.5);
    assert_map(party, "quarry");
    static const char *const NEXT[] = {"summit", "ours", "summit"};
    for (int32_t i = 0; i < COUNT_OF(NEXT); i++) {
        finish_match(party);
        assert_map(party, NEXT[i]);
    }
    party_destroy(party);
}

TEST(a_host_s_only_map_outlasts_votes_for_other_maps_and_modes) {
    Party *party = open_with_own_map("", (ServerServices){0});
    Guest *visitor = ground_guest(party, "Visitor", CLEAN_LINK);
    guest_say(visitor, "/vote mode race");
    finish_match(party);
    assert_map(party, "brook");
    guest_say(visitor, "/vote map OURS");
    party_run(party, 0.5);
    assert_map(party, "ours");
    assert_string_equal(server_billboard(party->server).mode, "dm");
    party_destroy(party);
}

static int32_t score_limit(Party *party) {
    const State *state = party_state(party);
    return stage_score_limit(state, &state->stages[MAIN_STAGE],
                             &server_world(party->server)->rules);
}

TEST(a_score_limit_belongs_to_its_mode) {
    Party *party = ground_party(ground_arena(), "lms", 0, "score_limit=3");
    Guest *ada = ground_guest(party, "Ada", CLEAN_LINK);
    guest_say(ada, "/vote mode ctf");
    assert_int_equal(score_limit(party), mode_named("ctf")->score_limit);
    command(party, "set score-limit 200");
    command(party, "set mode lms");
    assert_int_equal(score_limit(party), 3);
    command(party, "mode ctf");
    assert_int_equal(score_limit(party), 200);
    party_destroy(party);
}

static void save_and_wait(Party *party) {
    for (int32_t i = 0; i < 3; i++) {
        server_watch_maps(party->server);
        party_run(party, 0.2);
    }
}

TEST(a_map_that_is_saved_unchanged_restarts_nothing) {
    Party *party = open_with_own_map("", (ServerServices){0});
    Guest *ada = ground_guest(party, "Ada", CLEAN_LINK);
    real_player(ada)->score = 3;
    write_map("ours.tmj", ground_arena());
    save_and_wait(party);
    assert_int_equal(real_player(ada)->score, 3);
    write_map("ours.tmj", ground_hall(30));
    save_and_wait(party);
    assert_int_equal(real_player(ada)->score, 0);
    party_destroy(party);
}

TEST(no_folder_of_the_host_reaches_a_player) {
    Party *party = open_with_own_map("", (ServerServices){0});
    Guest *admin = ground_guest(party, "Admin", CLEAN_LINK);
    command(party, "role Admin admin");
    Transcript heard;
    transcript_follow(&heard, admin);
    scratch_file("ours.tmj",
                 "{\"type\": \"map\", \"orientation\": \"orthogonal\", \"width\": 1, "
                 "\"height\": 1, \"tilewidth\": 32, \"tileheight\": 32, \"layers\": [], "
                 "\"tilesets\": [{\"firstgid\": 1, \"source\": \"gone.tsj\"}]}");
    save_and_wait(party);
    assert_contains(heard.text, "gone.tsj");
    scratch_file("server.json", "{");
    guest_say(admin, "/reload");
    assert_contains(heard.text, "server.json: line 1");
    assert_null(strstr(heard.text, "hookline-test"));
    party_destroy(party);
}

// Other threads keep real time.
static void run_until(Party *party, bool (*is_done)(Party *party)) {
    for (const Seconds deadline = clock_now() + 60; !is_done(party);) {
        require(clock_now() < deadline);
        clock_sleep_until(clock_now() + 0.002);
        party_run(party, 0.04);
    }
}

static bool plays_tdm(Party *party) {
    return text_equal(server_billboard(party->server).mode, "tdm");
}

TEST(a_map_loads_while_the_match_goes_on_and_later_commands_wait_for_it) {
    Party *party = open_with_own_map("", (ServerServices){.threaded = true});
    server_command(party->server, "map colossus");
    server_command(party->server, "mode tdm");
    assert_map(party, "ours");
    assert_false(plays_tdm(party));
    run_until(party, plays_tdm);
    assert_map(party, "colossus");
    party_destroy(party);
}

TEST(the_bench_holds_for_a_time) {
    Party *party = ground_party(ground_arena(), "tdm", 0, "team_balance=0 bench_time=0");
    Guest *mates[3];
    for (int32_t i = 0; i < COUNT_OF(mates); i++) {
        mates[i] = ground_guest(party, (const char *[]){"Ada", "Bo", "Cy"}[i], CLEAN_LINK);
        real_player(mates[i])->team = TEAM_RED;
    }
    guest_say(mates[0], "/vote bench Cy");
    guest_say(mates[1], "/yes");
    static const char *const WAYS_BACK[] = {"/play", "/team blue", "/open"};
    for (int32_t i = 0; i < COUNT_OF(WAYS_BACK); i++) {
        assert_contains(answer_to(mates[2], WAYS_BACK[i]), "You were benched");
    }
    party_leave(mates[2]);
    Guest *again =
        party_invite_as(party, (SessionSetup){.identity = mates[2]->identity}, 0, CLEAN_LINK);
    party_run(party, 100);
    assert_int_equal(real_player(again)->team, TEAM_SPECTATORS);
    party_run(party, 20);
    guest_say(again, "/play");
    assert_int_not_equal(real_player(again)->team, TEAM_SPECTATORS);
    party_destroy(party);
}

TEST(chatting_is_not_idle) {
    Party *party = ground_party(ground_arena(), "dm", 0, "bench_time=5");
    Guest *talker = ground_guest(party, "Ada", CLEAN_LINK);
    Guest *silent = ground_guest(party, "Bo", CLEAN_LINK);
    for (int32_t i = 0; i < 5; i++) {
        guest_say(talker, "and another thing");
        party_run(party, 2);
    }
    assert_int_equal(real_player(silent)->team, TEAM_SPECTATORS);
    assert_int_not_equal(real_player(talker)->team, TEAM_SPECTATORS);
    party_destroy(party);
}

TEST(a_vote_option_may_begin_like_a_built_in_vote) {
    Party *party = open_configured("{\"vote-option\": {\"restart in teams\": \"mode tdm\"}}",
                                   (ServerServices){0});
    guest_say(ground_guest(party, "Ada", CLEAN_LINK), "/vote restart in teams");
    assert_true(plays_tdm(party));
    party_destroy(party);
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

static void die(Guest *guest) {
    guest_say(guest, "/kill");
    party_run(guest->party, 4);
}

TEST(only_what_a_match_s_scoreboard_shows_goes_on_record) {
    const char *path = scratch_path("deaths.db");
    ServerServices services = {.date = clock_date()};
    Error error;
    services.store = store_open(path, services.date, &services.grants, &services.sanctions, &error);
    require(services.store != NULL);
    Party *party = open_configured("{\"warmup\": 20, \"score-limit\": 5}", services);
    Guest *ada = ground_guest(party, "Ada", CLEAN_LINK);
    Guest *early = ground_guest(party, "Bo", CLEAN_LINK);
    die(ada);
    die(early);
    party_leave(early);
    assert_int_equal(party_state(party)->stages[MAIN_STAGE].phase, PHASE_WARMUP);
    party_run(party, 20);
    die(ada);
    die(ada);
    command(party, "restart");
    party_run(party, 5);
    die(ada);
    real_player(ada)->score = 5;
    party_run(party, 0.5);
    assert_int_equal(party_state(party)->stages[MAIN_STAGE].phase, PHASE_RESULTS);
    party_destroy(party);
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
