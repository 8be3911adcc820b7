// Joining, leaving, bots, chat and map changes, through real sessions.
#include "shared/base/log.h"
#include "shared/base/text.h"
#include "shared/net/protocol/shipped_skins.h"
#include "shared/sim/mode.h"
#include "tests/support/scene.h"
#include "tests/support/transcript.h"

#include <string.h>

static int32_t count_bots(TestNetwork *network) {
    int32_t bots = 0;
    FOR_EACH_ID (id, test_network_state(network)->player_ids) {
        bots += test_network_state(network)->players[id].bot;
    }
    return bots;
}

static TestNetwork *network_with(void (*adjust)(ServerConfig *config)) {
    ServerConfig config = config_default();
    config.start.seed = 1;
    adjust(&config);
    log_set_level(LOG_ERROR);
    return test_network_create(
        &config, &(Rotation){.maps = {fixture_arena_map(), fixture_hall_map(30)}, .count = 2},
        (ServerServices){0});
}

TEST(someone_joining_late_gets_names_and_scores) {
    TestNetwork *network = fixture_network(fixture_arena_map(), "dm", 6, "score_limit=999");
    test_network_run(network, 40);
    assert_true(server_totals(network->server).kills > 3);
    const TestClient *client = fixture_client(network, "late", POOR_LINK);
    network->next_tick += 0.3;
    test_network_run(network, 0.25);
    assert_int_equal(client->model->now->player_ids.count, 6);
    FOR_EACH_ID (id, test_network_state(network)->player_ids) {
        assert_int_equal(client->model->now->players[id].score,
                         test_network_state(network)->players[id].score);
        assert_true(client->model->known[id] && model_name(client->model, id)[0] != '\0');
    }
    test_network_destroy(network);
}

TEST(bots_give_way_to_people_and_come_back) {
    TestNetwork *network = fixture_network(fixture_arena_map(), "tdm", 4, NULL);
    TestClient *first = fixture_client(network, "a", CLEAN_LINK);
    TestClient *second = fixture_client(network, "b", CLEAN_LINK);
    assert_int_equal(count_bots(network), 2);
    assert_int_equal(server_totals(network->server).peak_players, 4);
    test_client_say(second, "/spectate");
    assert_int_equal(count_bots(network), 3);
    test_client_leave(first);
    test_network_run(network, 0.2);
    assert_int_equal(count_bots(network), 4);
    test_network_destroy(network);
}

// As this client sees them.
static int32_t count_skins_worn(const TestClient *client) {
    bool is_worn[SHIPPED_SKIN_COUNT] = {false};
    int32_t count = 0;
    FOR_EACH_ID (id, client->model->now->player_ids) {
        const int32_t skin = shipped_skin_index(profile_skin(&client->model->profiles[id]));
        count += !is_worn[skin];
        is_worn[skin] = true;
    }
    return count;
}

static PlayerId first_bot(TestNetwork *network) {
    PlayerId id = 0;
    while (!test_network_state(network)->players[id].bot) {
        id++;
    }
    return id;
}

TEST(no_bot_shares_a_skin_while_one_is_free) {
    TestNetwork *network = fixture_network(fixture_arena_map(), "dm", SHIPPED_SKIN_COUNT, NULL);
    test_network_run(network, 0.1);
    TestClient *client = fixture_client(network, "late", CLEAN_LINK);
    test_network_run(network, 0.2);
    assert_int_equal(count_skins_worn(client), SHIPPED_SKIN_COUNT);

    Profile copy = client->model->profiles[first_bot(network)];
    text_copy(copy.name, sizeof copy.name, "late");
    session_set_seat(client->session, 0, &copy);
    test_network_run(network, 0.5);
    assert_string_equal(profile_skin(&client->model->profiles[client->model->seats[0].player]),
                        profile_skin(&copy));
    assert_int_equal(count_skins_worn(client), SHIPPED_SKIN_COUNT);

    // A spectator takes no bot's place, so for a while there are more players than skins.
    TestClient *guest = fixture_client(network, "guest", CLEAN_LINK);
    test_client_say(guest, "/spectate");
    assert_int_equal(client->model->now->player_ids.count, SHIPPED_SKIN_COUNT + 1);
    test_client_leave(guest);
    test_network_run(network, 0.3);
    assert_int_equal(client->model->now->player_ids.count, SHIPPED_SKIN_COUNT);
    assert_int_equal(count_skins_worn(client), SHIPPED_SKIN_COUNT);
    test_network_destroy(network);
}

static void make_private(ServerConfig *config) {
    text_copy(config->password, sizeof config->password, "sesame");
    config->max_players = config->bots = 1;
}

TEST(refusals_say_why) {
    TestNetwork *network = network_with(make_private);
    test_network_run(network, 0.5);
    const TestClient *clients[] = {
        test_network_add_client(network, "a", "", CLEAN_LINK),
        test_network_add_client(network, "b", "open", CLEAN_LINK),
        test_network_add_client(network, "c", "sesame", (LinkQuality){0}),
        test_network_add_client(network, "d", "sesame", POOR_LINK)};
    test_network_run(network, 2);
    assert_string_equal(clients[0]->model->reason, "this server needs a password");
    assert_string_equal(clients[1]->model->reason, "wrong password");
    assert_int_equal(clients[2]->model->state, CONNECTION_PLAYING);
    assert_int_equal(clients[1]->model->cause, DISCONNECT_PASSWORD);
    assert_int_equal(clients[3]->model->queue_place, 1);
    test_network_destroy(network);
}

TEST(two_longest_cyrillic_names_are_made_distinct) {
    static const char NAME[] = "ЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖ";
    _Static_assert(sizeof NAME == NAME_SIZE, "it fills a name");
    TestNetwork *network = fixture_network(fixture_hall_map(30), "dm", 0, NULL);
    const TestClient *first = fixture_client(network, NAME, CLEAN_LINK);
    const TestClient *second = fixture_client(network, NAME, CLEAN_LINK);
    assert_string_equal(model_name(first->model, test_client_player(first)), NAME);
    assert_string_equal(model_name(first->model, test_client_player(second)),
                        "ЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖ (2)");
    test_network_destroy(network);
}

TEST(one_connection_controls_several_players_on_different_stages) {
    TestNetwork *network = fixture_network(fixture_hall_map(100), "dm", 0, NULL);
    TestClient *client = fixture_client(network, "a", POOR_LINK);
    session_set_seat(client->session, 2, &(Profile){.name = "twin"});
    test_network_run(network, 1.5);
    const PlayerId twin = client->model->seats[2].player;
    assert_string_equal(model_name(client->model, twin), "twin");
    session_say(client->session, 2, CHANNEL_ALL, "/open");
    test_network_run(network, 1.5);
    assert_int_equal(client->model->now->stage_ids.count, 2);

    input_latch_set(session_input_latch(client->session, 2), CONTROL_JUMP, true);
    test_network_run(network, 0.5);
    assert_true(fixed_to_units(test_network_state(network)->tees[twin].position.y) <
                HALL_STAND - 100);
    assert_true(model_tee(client->model, twin)->position.y < HALL_STAND - 100);
    assert_near(model_tee(client->model, test_client_player(client))->position.y, HALL_STAND, 0);

    session_set_seat(client->session, 2, NULL);
    test_network_run(network, 1);
    assert_int_equal(client->model->seats[2].player, NOBODY);
    assert_int_equal(test_network_state(network)->player_ids.count, 1);
    test_network_destroy(network);
}

static void make_short(ServerConfig *config) {
    config->bots = 3;
    config->tunings = fixture_tunings("score_limit=1 results_time=1");
}

TEST(maps_rotate_and_spectators_stay_spectators) {
    TestNetwork *network = network_with(make_short);
    TestClient *player = fixture_client(network, "a", POOR_LINK);
    TestClient *spectator = fixture_client(network, "b", CLEAN_LINK);
    test_client_say(spectator, "/spectate");
    static const char *const ORDER[] = {"hall", "sketch"};
    for (int32_t i = 0; i < COUNT_OF(ORDER); i++) {
        for (int32_t waited = 0; !text_equal(player->model->map->name, ORDER[i]); waited++) {
            require(waited < 1200);
            test_network_run(network, 0.1);
        }
        test_network_run(network, 0.9);
        assert_int_equal(player->model->state, CONNECTION_PLAYING);
        assert_true(spectator->model->seats[0].free_camera);
        assert_int_equal(count_bots(network), 2);
    }
    test_network_destroy(network);
}

TEST(chat_reaches_all_or_the_team) {
    TestNetwork *network = fixture_network(fixture_arena_map(), "tdm", 0, "team_balance=0");
    TestClient *clients[3];
    Transcript heard[3];
    for (int32_t i = 0; i < 3; i++) {
        clients[i] = fixture_client(network, "a", CLEAN_LINK);
        test_client_say(clients[i], i < 2 ? "/team red" : "/team BLUE");
        transcript_follow(&heard[i], clients[i]);
    }
    test_client_say(clients[0], "100%s of you");
    session_say(clients[0]->session, 0, CHANNEL_TEAM, "go left");
    test_network_run(network, 0.2);
    assert_contains(heard[1].text, "100%s of you\ngo left");
    assert_contains(heard[2].text, "100%s of you");
    assert_null(strstr(heard[2].text, "go left"));
    for (int32_t i = 0; i < 10; i++) {
        session_say(clients[0]->session, 0, CHANNEL_ALL, "spam");
    }
    test_network_run(network, 0.2);
    assert_contains(heard[0].text, "Not so fast");
    test_network_destroy(network);
}

TEST(a_server_stops_before_its_clock_wraps) {
    TestNetwork *network = fixture_network(fixture_arena_map(), "dm", 0, NULL);
    test_network_state(network)->step = (LAST_TICK - TICKS_PER_SECOND) * STEPS_PER_TICK;
    test_network_run(network, 0.9);
    assert_false(server_wants_to_stop(network->server));
    test_network_run(network, 0.2);
    assert_true(server_wants_to_stop(network->server));
    test_network_destroy(network);
}

TEST(the_scoreboard_counts_deaths_in_the_present_match) {
    const char *const new_matches[] = {"restart", "mode tdm"};
    TestNetwork *network = fixture_network(fixture_arena_map(), "dm", 0, NULL);
    TestClient *client = fixture_client(network, "Ada", CLEAN_LINK);
    session_want_statistics(client->session, true);
    for (int32_t i = 0; i < COUNT_OF(new_matches); i++) {
        test_client_say(client, "/kill");
        test_network_run(network, 2);
        assert_int_equal(client->model->statistics[0].deaths, 1);
        server_command(network->server, new_matches[i]);
        test_network_run(network, 4);
        assert_int_equal(client->model->statistics[0].deaths, 0);
    }
    test_network_destroy(network);
}

TEST(commands_answer) {
    static const char *const EXCHANGES[][2] = {
        {"/help", "/team /play"},
        {"/help /stage", "0 is the main one"},
        {"/dance", "no command /dance"},
        {"/team red", "has no teams"},
        {"/team green", "/team red,"},
        {"/open ctf", "no flags"},
        {"/open chess", "no mode"},
        {"/stage 7", "no such stage"},
        {"/open lms", "type /stage 1"},
        {"/stage", "Stage 1 (Last tee standing): Ada"},
        {"/stage 0", "Ada went to stage 0"},
        {"/emote 99", "from 1 to 12"},
        {"/stats ad", "Ada: 0 kills"},
        {"/stats Bo", "Nobody here"},
        {"/play", "already playing"},
    };
    TestNetwork *network = fixture_network(fixture_hall_map(30), "dm", 0, NULL);
    TestClient *client = fixture_client(network, "Ada", CLEAN_LINK);
    Transcript transcript;
    transcript_follow(&transcript, client);
    for (int32_t i = 0; i < COUNT_OF(EXCHANGES); i++) {
        transcript.text[0] = '\0';
        test_client_say(client, EXCHANGES[i][0]);
        assert_contains(transcript.text, EXCHANGES[i][1]);
    }
    test_network_destroy(network);
}

TEST(a_spectator_sees_where_it_looks_and_is_shown_the_action) {
    TestNetwork *network = fixture_network(fixture_hall_map(400), "dm", 0, "pistol_damage=0");
    TestClient *loner = fixture_client(network, "loner", CLEAN_LINK);
    TestClient *shooter = fixture_client(network, "shooter", CLEAN_LINK);
    TestClient *victim = fixture_client(network, "victim", CLEAN_LINK);
    TestClient *spectator = fixture_client(network, "spectator", CLEAN_LINK);
    fixture_place_tee(loner, 3000, HALL_STAND);
    fixture_place_tee(shooter, 9000, HALL_STAND);
    fixture_place_tee(victim, 9200, HALL_STAND);
    session_set_spectate_target(spectator->session, 0,
                                (SpectateTarget){SPECTATE_POSITION, vec_from_units(3900, 300), 0});
    test_client_say(spectator, "/spectate");
    assert_int_equal(spectator->model->tees.count, 1);
    assert_non_null(model_tee(spectator->model, test_client_player(loner)));
    for (int32_t i = 0; i < 20; i++) {
        input_latch_set(test_client_controls(shooter), CONTROL_FIRE, i % 2 == 0);
        test_network_run(network, 0.25);
    }
    const PlayerId spotlight = spectator->model->seats[0].auto_camera_target;
    assert_int_equal(spotlight, test_client_player(shooter));
    session_set_spectate_target(spectator->session, 0,
                                (SpectateTarget){.kind = SPECTATE_PLAYER, .player = spotlight});
    test_network_run(network, 0.3);
    assert_int_equal(spectator->model->tees.count, 2);
    test_network_destroy(network);
}

TEST(a_client_that_speaks_out_of_turn_is_dropped) {
    TestNetwork *network = fixture_network(fixture_hall_map(30), "dm", 0, NULL);
    TestClient *client = fixture_client(network, "a", CLEAN_LINK);
    test_client_send(client, &(Message){.kind = MESSAGE_CHAT});
    test_network_run(network, 0.2);
    assert_contains(client->model->reason, "out of turn");
    assert_int_equal(test_network_state(network)->player_ids.count, 0);
    test_network_destroy(network);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(someone_joining_late_gets_names_and_scores),
        cmocka_unit_test(bots_give_way_to_people_and_come_back),
        cmocka_unit_test(no_bot_shares_a_skin_while_one_is_free),
        cmocka_unit_test(refusals_say_why),
        cmocka_unit_test(two_longest_cyrillic_names_are_made_distinct),
        cmocka_unit_test(one_connection_controls_several_players_on_different_stages),
        cmocka_unit_test(maps_rotate_and_spectators_stay_spectators),
        cmocka_unit_test(chat_reaches_all_or_the_team),
        cmocka_unit_test(a_server_stops_before_its_clock_wraps),
        cmocka_unit_test(the_scoreboard_counts_deaths_in_the_present_match),
        cmocka_unit_test(commands_answer),
        cmocka_unit_test(a_spectator_sees_where_it_looks_and_is_shown_the_action),
        cmocka_unit_test(a_client_that_speaks_out_of_turn_is_dropped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
