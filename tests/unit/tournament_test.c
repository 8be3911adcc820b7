// Tournaments on a real server, with bots and clients, in simulated time.
#include "server/tournament/tournament_file.h"
#include "shared/base/file.h"
#include "shared/base/file_write.h"
#include "shared/base/folder.h"
#include "shared/base/log.h"
#include "shared/base/text.h"
#include "shared/tournament/ranking.h"
#include "tests/support/check.h"
#include "tests/support/mod_fixture.h"
#include "tests/support/process.h"
#include "tests/support/transcript.h"

#include <string.h>

enum { PEOPLE = 4, BREAK_SECONDS = 7, DATE = 1000 };

static char log_text[1 << 16];
static Identity identities[PEOPLE];
static const char *const NAMES[PEOPLE] = {"Ann", "Ben", "Cy", "Dee"};

static TestNetwork *open_server(const char *members, const char *folder, int64_t date) {
    char all[PATH_SIZE] = "";
    text_append(all, sizeof all,
                "\"seed\": 1, \"tune\": {\"countdown_time\": 0.5, \"results_time\": 1, "
                "\"bench_time\": 40}, %s",
                members);
    if (folder != NULL) {
        text_append(all, sizeof all, ", \"data-dir\": \"%s\"", folder);
    } else if (file_exists(scratch_path("tournament.json"))) {
        require(file_remove(scratch_path("tournament.json"), &(Error){""}));
    }
    TestNetwork *network = mod_fixture_network(all, NULL, (ServerServices){.date = date});
    log_text[0] = '\0';
    test_network_run(network, 0.1);
    return network;
}

static void run(TestNetwork *network, Seconds duration) {
    test_network_run(network, duration);
    text_append(log_text, sizeof log_text, "%s", take_log());
}

static void type(TestNetwork *network, const char *format, ...) PRINTF_LIKE(2, 3);
static void type(TestNetwork *network, const char *format, ...) {
    char line[CHAT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    server_command(network->server, line);
    run(network, 0.3);
}

static void run_until_logged(TestNetwork *network, const char *text, Seconds limit) {
    for (const Seconds end = network->now + limit;
         strstr(log_text, text) == NULL && network->now < end;) {
        run(network, 0.5);
    }
    assert_contains(log_text, text);
}

static TestClient *join(TestNetwork *network, int32_t person) {
    SessionSetup setup = {.identity = identities[person]};
    text_copy(setup.join.profile.name, NAME_SIZE, NAMES[person]);
    TestClient *client = test_network_add_client_with(network, setup, 0, (LinkQuality){0});
    client->frames_per_second = 15;
    run(network, 0.8);
    return client;
}

// Three people in a knockout, whose one match of the first round is being played.
typedef struct {
    TestNetwork *network;
    TestClient *clients[PEOPLE];
    int32_t resting, first, second; // indices of `clients`
} Evening;

enum { FIRST_MATCH = 1, FINAL = 3 };

static const TournamentView *view_of(const Evening *evening) {
    return &evening->clients[evening->resting]->model->tournament;
}

static Player *player_of(const Evening *evening, int32_t person) {
    return &test_network_state(evening->network)
                ->players[test_client_player(evening->clients[person])];
}

static Evening start_evening(const char *options, const char *folder) {
    Evening evening = {.network = open_server("\"score-limit\": 5", folder, DATE)};
    for (int32_t person = 0; person < 3; person++) {
        evening.clients[person] = join(evening.network, person);
    }
    type(evening.network, "tournament start %s", options);
    run(evening.network, BREAK_SECONDS);
    const TournamentView *view = &evening.clients[0]->model->tournament;
    for (int32_t person = 0; person < 3; person++) {
        const int32_t seed =
            tournament_entrant_of(view, test_client_player(evening.clients[person]));
        *(seed == 0 ? &evening.resting : seed == 1 ? &evening.first : &evening.second) = person;
    }
    require(view->live.count == 1 && view->live.items[0].phase == LIVE_PLAYING);
    return evening;
}

static void win_game(const Evening *evening, int32_t person) {
    player_of(evening, person)->score = 5;
    run(evening->network, 2.5);
}

TEST(bots_alone_reach_a_champion_in_every_fighting_mode) {
    static const char *const MODES[] = {"dm", "instagib", "lms", "tdm", "ctf"};
    for (int32_t i = 0; i < COUNT_OF(MODES); i++) {
        char members[128] = "";
        text_append(members, sizeof members, "\"mode\": \"%s\", \"bots\": 4, \"score-limit\": 1",
                    MODES[i]);
        TestNetwork *network = open_server(members, NULL, DATE);
        type(network, "tournament start");
        const State *state = test_network_state(network);
        assert_int_equal(state->stage_ids.count, 3);
        assert_true(state->stages[1].lock == STAGE_LOCKED_BY_SERVER);
        run_until_logged(network, "champion: ", 600);
        assert_int_equal(count_in(log_text, " beat "), 4);
        state = test_network_state(network);
        assert_true(state->stage_ids.count == 1 && state->player_ids.count == 4);
        test_network_destroy(network);
    }
}

TEST(teams_play_a_round_robin_and_all_their_members_wear_the_effects) {
    TestNetwork *network =
        open_server("\"mode\": \"tdm\", \"bots\": 7, \"score-limit\": 1", NULL, DATE);
    type(network, "tournament start round-robin teams-of 3");
    run_until_logged(network, "champion: ", 600);
    assert_int_equal(count_in(log_text, " beat "), 3);
    type(network, "map anvil");
    const State *state = test_network_state(network);
    int32_t worn = 0;
    FOR_EACH_ID (id, state->player_ids) {
        assert_true(state->players[id].granted.honours != 0);
        worn |= state->players[id].granted.honours;
    }
    assert_int_equal(worn, 7);
    type(network, "tournament stop");
    assert_int_equal(test_network_state(network)->players[0].granted.honours, 0);
    test_network_destroy(network);
}

TEST(under_a_mod_the_matches_take_turns_on_the_main_stage) {
    TestNetwork *network =
        open_server("\"mod\": \"gungame\", \"bots\": 4, \"time-limit\": 5", NULL, DATE);
    type(network, "tournament start");
    const State *state = test_network_state(network);
    int32_t playing = 0;
    FOR_EACH_ID (id, state->player_ids) {
        playing += state->players[id].team != TEAM_SPECTATORS;
    }
    assert_true(playing == 2 && state->stage_ids.count == 1);
    run_until_logged(network, "champion: ", 600);
    test_network_destroy(network);
}

TEST(what_cannot_be_played_is_refused_with_the_reason) {
    TestNetwork *network = open_server("\"bots\": 6", NULL, DATE);
    static const char *const REFUSALS[][2] = {
        {"start teams-of 2", "teams need a team mode"},
        {"start with #0 #1", "needs 3 to 32 players or teams, and this one has 2"},
        {"start with #0 #1 #0", "is named twice"},
        {"start best-of 2", "an odd number of games"},
        {"start swiss", "there is no option \"swiss\""},
        {"undo 1", "there is no tournament"},
        {"start", "the tournament starts"},
        {"start", "running already"},
        {"undo 1", "match 1 is a bye"},
        {"undo 2", "match 2 has no result yet"},
        {"replay 8", "waits for an earlier match"},
        {"winner 2 seed 1", "does not play in match 2"},
        {"withdraw Nobody", "no entrant is called \"Nobody\""},
    };
    for (int32_t i = 0; i < COUNT_OF(REFUSALS); i++) {
        type(network, "tournament %s", REFUSALS[i][0]);
        assert_contains(log_text, REFUSALS[i][1]);
    }
    type(network, "map brook");
    assert_contains(log_text, "on hold: a race never ends");
    type(network, "tournament start");
    assert_contains(log_text, "cannot start: a race never ends");
    type(network, "map quarry");
    assert_contains(log_text, "the tournament goes on");
    assert_int_equal(test_network_state(network)->player_ids.count, 6);
    test_network_destroy(network);
}

TEST(those_without_a_game_watch_and_cannot_join_it) {
    Evening evening = start_evening("", NULL);
    const StageId stage = player_of(&evening, evening.first)->stage;
    evening.clients[3] = join(evening.network, 3);
    assert_int_equal(evening.clients[3]->model->tournament.live.items[0].stage, stage);
    const int32_t watchers[] = {evening.resting, 3};
    for (int32_t i = 0; i < COUNT_OF(watchers); i++) {
        test_client_command(evening.clients[watchers[i]], (GameCommand){.kind = GAME_COMMAND_PLAY});
        const Player *player = player_of(&evening, watchers[i]);
        assert_true(player->stage == stage && player->team == TEAM_SPECTATORS);
    }
    test_client_say(evening.clients[evening.first], "/stage 0");
    assert_int_equal(player_of(&evening, evening.first)->stage, stage);

    win_game(&evening, evening.second);
    run(evening.network, BREAK_SECONDS);
    win_game(&evening, evening.second);
    assert_int_equal(view_of(&evening)->status, TOURNAMENT_FINISHED);
    assert_true(test_network_state(evening.network)->stages[MAIN_STAGE].timer >
                10 * STEPS_PER_SECOND);
    type(evening.network, "map anvil");
    run(evening.network, 2);
    assert_true(auras_have(player_of(&evening, evening.second)->granted, AURA_WINNER));
    assert_true(auras_have(player_of(&evening, evening.resting)->granted, AURA_SECOND));
    assert_true(auras_have(player_of(&evening, evening.first)->granted, AURA_THIRD));
    assert_int_equal(player_of(&evening, 3)->team, TEAM_NONE);
    test_network_destroy(evening.network);
}

TEST(a_match_waits_for_a_player_who_drops_and_then_is_forfeited) {
    Evening evening = start_evening("wait 8", NULL);
    player_of(&evening, evening.first)->score = 3;
    player_of(&evening, evening.second)->score = 2;
    run(evening.network, 0.2);
    test_client_leave(evening.clients[evening.first]);
    run(evening.network, 3);
    const LiveMatch *live = &view_of(&evening)->live.items[0];
    assert_true(live->phase == LIVE_WAITING && live->missing_side == 0);
    assert_between(live->seconds_left, 5, 6);

    evening.clients[evening.first] = join(evening.network, evening.first);
    run(evening.network, 1);
    assert_int_equal(live->phase, LIVE_PLAYING);
    assert_int_equal(player_of(&evening, evening.first)->score, 3);
    assert_int_equal(player_of(&evening, evening.second)->score, 2);

    test_client_leave(evening.clients[evening.first]);
    run(evening.network, 6);
    const BracketMatch *match = &view_of(&evening)->bracket.matches[FIRST_MATCH];
    assert_true(match->outcome == OUTCOME_FORFEIT && match->winner == 1);
    test_network_destroy(evening.network);
}

TEST(the_players_of_a_split_screen_are_known_again_by_their_seats) {
    TestNetwork *network = open_server("\"bots\": 0", NULL, DATE);
    const TournamentView *view = &join(network, 0)->model->tournament;
    TestClient *couch = join(network, 1);
    session_set_seat(couch->session, 1, &(Profile){.name = "Guest"});
    run(network, 0.5);
    type(network, "tournament start");
    const int32_t owner = tournament_entrant_of(view, couch->model->seats[0].player);
    const int32_t guest = tournament_entrant_of(view, couch->model->seats[1].player);
    test_client_leave(couch);
    run(network, 0.5);

    // Someone else takes the owner's name and slot.
    TestClient *stranger = join(network, 2);
    session_set_seat(stranger->session, 0, &(Profile){.name = "Ben"});
    couch = join(network, 1);
    session_set_seat(couch->session, 1, &(Profile){.name = "Renamed"});
    run(network, 0.5);
    assert_int_equal(tournament_entrant_of(view, test_client_player(stranger)), NO_ENTRANT);
    assert_int_equal(tournament_entrant_of(view, couch->model->seats[0].player), owner);
    assert_int_equal(tournament_entrant_of(view, couch->model->seats[1].player), guest);
    assert_string_equal(tournament_entrant_name(view, guest).text, "Renamed");

    // Someone who asks to spectate, as a projector does, is not put into play afterwards.
    test_client_command(stranger, (GameCommand){.kind = GAME_COMMAND_SPECTATE});
    type(network, "tournament stop");
    const Player *players = test_network_state(network)->players;
    assert_int_equal(players[test_client_player(stranger)].team, TEAM_SPECTATORS);
    assert_int_equal(players[test_client_player(couch)].team, TEAM_NONE);
    test_network_destroy(network);
}

TEST(a_team_plays_on_without_a_member_who_stays_away_and_keeps_its_captures) {
    TestNetwork *network = open_server("\"mode\": \"ctf\", \"bots\": 6", NULL, DATE);
    TestClient *leaver = join(network, 0);
    const TournamentView *view = &join(network, 1)->model->tournament;
    type(network, "tournament start round-robin teams-of 2 wait 2");
    run(network, BREAK_SECONDS);
    const LiveMatch *live = &view->live.items[0];
    if (tournament_live_match_of(view, tournament_entrant_of(view, test_client_player(leaver))) ==
        NULL) {
        type(network, "tournament withdraw seed %d",
             view->bracket.matches[live->match].sides[0] + 1);
        run(network, BREAK_SECONDS);
    }
    Stage *stage = &test_network_state(network)->stages[live->stage];
    stage->team_scores[TEAM_BLUE] = 201;
    stage->captures[TEAM_BLUE] = 2;
    run(network, 0.2);
    test_client_leave(leaver);
    run(network, 1);
    assert_int_equal(live->phase, LIVE_WAITING);
    run(network, 2);
    assert_int_equal(live->phase, LIVE_PLAYING);
    assert_int_equal(live->scores[1], 2);
    assert_int_equal(test_network_state(network)->stages[live->stage].team_scores[TEAM_BLUE], 201);
    test_network_destroy(network);
}

TEST(idle_players_are_waited_for_like_those_who_drop_but_not_during_a_pause) {
    Evening evening = start_evening("wait 4", NULL);
    for (int32_t person = 0; person < 3; person++) {
        player_of(&evening, person)->idle = 40 * STEPS_PER_SECOND;
    }
    run(evening.network, 1);
    const LiveMatch *live = &view_of(&evening)->live.items[0];
    assert_int_equal(live->phase, LIVE_WAITING);
    type(evening.network, "pause-match");
    run(evening.network, 6);
    type(evening.network, "resume-match");
    run(evening.network, 3);
    assert_int_equal(live->phase, LIVE_WAITING);
    test_client_command(evening.clients[evening.second], (GameCommand){.kind = GAME_COMMAND_PLAY});
    run(evening.network, 4);
    const BracketMatch *match = &view_of(&evening)->bracket.matches[FIRST_MATCH];
    assert_true(match->outcome == OUTCOME_FORFEIT && match->winner == 1);
    test_network_destroy(evening.network);
}

TEST(a_change_of_mode_starts_the_game_again_and_the_sides_stay) {
    Evening evening = start_evening("best-of 3", NULL);
    win_game(&evening, evening.first);
    player_of(&evening, evening.second)->score = 4;
    type(evening.network, "mode tdm");
    run(evening.network, 2);
    type(evening.network, "move %s blue", NAMES[evening.first]);
    assert_int_equal(match_games_won(&view_of(&evening)->bracket.matches[FIRST_MATCH], 0), 1);
    assert_int_equal(view_of(&evening)->live.items[0].phase, LIVE_PLAYING);
    assert_int_equal(player_of(&evening, evening.second)->score, 0);
    assert_int_equal(player_of(&evening, evening.first)->team, TEAM_RED);
    assert_int_equal(player_of(&evening, evening.second)->team, TEAM_BLUE);
    test_network_destroy(evening.network);
}

TEST(corrections_change_who_plays_and_reopen_a_finished_tournament) {
    Evening evening = start_evening("", NULL);
    const TournamentView *view = view_of(&evening);
    type(evening.network, "tournament winner 2 %s", NAMES[evening.first]);
    run(evening.network, BREAK_SECONDS);
    assert_int_equal(player_of(&evening, evening.second)->team, TEAM_SPECTATORS);
    assert_int_equal(view->live.items[0].match, FINAL);
    type(evening.network, "tournament undo 2");
    assert_true(view->live.count == 1 && view->live.items[0].match == FIRST_MATCH);
    type(evening.network, "tournament withdraw %s", NAMES[evening.first]);
    assert_int_equal(view->bracket.matches[FINAL].sides[1], 2);

    // An admin's typed action does the same, and a player's does nothing.
    const HostAction action = {HOST_ACTION_TOURNAMENT_WINNER, .value = FINAL + 1,
                               .second_value = 3};
    session_host_action(evening.clients[evening.resting]->session, &action);
    run(evening.network, 0.3);
    assert_int_equal(view->status, TOURNAMENT_RUNNING);
    type(evening.network, "role %s admin", NAMES[evening.resting]);
    session_host_action(evening.clients[evening.resting]->session, &action);
    run(evening.network, 0.5);
    assert_true(auras_have(player_of(&evening, evening.second)->granted, AURA_WINNER));
    type(evening.network, "tournament replay 4");
    assert_int_equal(view->status, TOURNAMENT_RUNNING);
    assert_int_equal(player_of(&evening, evening.second)->granted.honours, 0);
    test_network_destroy(evening.network);
}

// Both last until the next call.
static const char *make_folder(const char *name, const char **file) {
    static char folder[PATH_SIZE];
    static char path[PATH_SIZE];
    folder[0] = path[0] = '\0';
    text_append(folder, sizeof folder, "%s", scratch_path(name));
    text_append(path, sizeof path, "%s/tournament.json", folder);
    Error error;
    require(folder_create(folder, &error));
    *file = path;
    return folder;
}

TEST(after_a_restart_it_goes_on_when_its_people_are_back) {
    const char *file = NULL;
    const char *folder = make_folder("restart", &file);
    Evening evening = start_evening("best-of 3", folder);
    win_game(&evening, evening.second);
    test_network_destroy(evening.network);

    TestNetwork *network =
        open_server("\"score-limit\": 5", folder, DATE + STALE_TOURNAMENT_SECONDS + 60);
    assert_int_equal(join(network, 0)->model->tournament.status, TOURNAMENT_NONE);
    test_network_destroy(network);

    evening.network = open_server("\"score-limit\": 5", folder, DATE + 600);
    evening.clients[evening.resting] = join(evening.network, evening.resting);
    assert_int_equal(view_of(&evening)->status, TOURNAMENT_NEEDS_PEOPLE);
    assert_int_equal(player_of(&evening, evening.resting)->team, TEAM_NONE);
    evening.clients[evening.second] = join(evening.network, evening.second);
    evening.clients[evening.first] = join(evening.network, evening.first);
    run(evening.network, BREAK_SECONDS);
    win_game(&evening, evening.second);
    assert_int_equal(view_of(&evening)->bracket.matches[FINAL].sides[1], 2);
    assert_true(file_exists(file));
    type(evening.network, "tournament winner 4 seed 1");
    assert_false(file_exists(file));
    test_network_destroy(evening.network);
}

TEST(the_released_file_opens_and_a_damaged_one_is_reported_and_kept) {
    const char *file = NULL;
    const char *folder = make_folder("released", &file);
    Bytes bytes;
    Error error;
    require(file_read(TEST_DATA "/released/0.2-tournament/tournament.json", 4096, &bytes, &error));
    require(file_write(file, bytes.data, bytes.size, &error));
    TestNetwork *network = open_server("\"bots\": 0", folder, DATE);
    const TournamentView *view = &join(network, 0)->model->tournament;
    assert_int_equal(view->status, TOURNAMENT_NEEDS_PEOPLE);
    assert_true(view->bracket.best_of == 3 && view->bracket.withdrawn[2]);
    assert_string_equal(
        tournament_entrant_name(view, view->bracket.matches[FINAL + 4].sides[1]).text, "Ben");
    assert_int_equal(view->bracket.matches[4].games[0].scores[1], 2);
    type(network, "tournament resume");
    assert_int_equal(view->status, TOURNAMENT_RUNNING);
    assert_true(view->entrants[4].members[0].player != NOBODY);
    test_network_destroy(network);

    require(file_write(file, bytes.data, bytes.size / 2, &error));
    network = open_server("\"bots\": 3", folder, DATE);
    type(network, "tournament start");
    assert_contains(log_text, "the stored tournament cannot go on");
    char kept[PATH_SIZE] = "";
    text_append(kept, sizeof kept, "%s.damaged-%d", file, DATE);
    Bytes damaged;
    require(file_read(kept, 4096, &damaged, &error));
    assert_int_equal(damaged.size, bytes.size / 2);
    free(damaged.data);
    free(bytes.data);
    test_network_destroy(network);
}

int main(void) {
    for (int32_t person = 0; person < PEOPLE; person++) {
        identities[person] = identity_create();
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bots_alone_reach_a_champion_in_every_fighting_mode),
        cmocka_unit_test(teams_play_a_round_robin_and_all_their_members_wear_the_effects),
        cmocka_unit_test(under_a_mod_the_matches_take_turns_on_the_main_stage),
        cmocka_unit_test(what_cannot_be_played_is_refused_with_the_reason),
        cmocka_unit_test(those_without_a_game_watch_and_cannot_join_it),
        cmocka_unit_test(a_match_waits_for_a_player_who_drops_and_then_is_forfeited),
        cmocka_unit_test(the_players_of_a_split_screen_are_known_again_by_their_seats),
        cmocka_unit_test(a_team_plays_on_without_a_member_who_stays_away_and_keeps_its_captures),
        cmocka_unit_test(idle_players_are_waited_for_like_those_who_drop_but_not_during_a_pause),
        cmocka_unit_test(a_change_of_mode_starts_the_game_again_and_the_sides_stay),
        cmocka_unit_test(corrections_change_who_plays_and_reopen_a_finished_tournament),
        cmocka_unit_test(after_a_restart_it_goes_on_when_its_people_are_back),
        cmocka_unit_test(the_released_file_opens_and_a_damaged_one_is_reported_and_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
