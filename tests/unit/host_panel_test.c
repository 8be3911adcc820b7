// Host actions, what staff are sent, teams and the rotation, through real sessions.
#include "shared/base/folder.h"
#include "shared/base/text.h"
#include "shared/sim/mode.h"
#include "tests/support/process.h"
#include "tests/support/scene.h"
#include "tests/support/transcript.h"

static void command(TestNetwork *network, const char *line) {
    server_command(network->server, line);
    test_network_run(network, 0.4);
}

static TestClient *join(TestNetwork *network, const char *name) {
    TestClient *client = fixture_client(network, name, CLEAN_LINK);
    session_ask_host_lists(client->session);
    test_network_run(network, 0.3);
    return client;
}

static TestClient *join_as_admin(TestNetwork *network) {
    TestClient *ada = fixture_client(network, "Ada", CLEAN_LINK);
    command(network, "role Ada admin");
    session_ask_host_lists(ada->session);
    test_network_run(network, 0.3);
    return ada;
}

static TestNetwork *open_arena(const char *mode, int32_t bots) {
    return fixture_network(fixture_arena_map(), mode, bots, "");
}

static const HostAnswer *act(const TestClient *client, HostAction action) {
    session_host_action(client->session, &action);
    test_network_run(client->network, 0.4);
    assert_int_equal(client->model->host.answer.action, action.kind);
    return &client->model->host.answer;
}

static void expect_done(const TestClient *client, HostAction action) {
    const HostAnswer *answer = act(client, action);
    assert_string_equal(answer->refused ? answer->text : "", "");
}

static void expect_refusal(const TestClient *client, HostAction action, const char *reason) {
    const HostAnswer *answer = act(client, action);
    assert_true(answer->refused);
    assert_contains(answer->text, reason);
}

static const Player *server_player(const TestClient *client) {
    return &test_network_state(client->network)->players[test_client_player(client)];
}

static const HostList *list_of(const TestClient *client, HostListKind kind) {
    return &client->model->host.lists[kind];
}

static bool has_id(const HostList *list, const char *id) {
    for (int32_t i = 0; i < list->count; i++) {
        if (text_equal(list->items[i].id, id)) {
            return true;
        }
    }
    return false;
}

// The one being played has a star.
static void expect_rotation(const TestClient *client, const char *expected) {
    const HostList *list = list_of(client, HOST_LIST_ROTATION);
    char text[256] = "";
    for (int32_t i = 0; i < list->count; i++) {
        text_append(text, sizeof text, "%s%s%s", i > 0 ? " " : "", list->items[i].title,
                    list->items[i].active ? "*" : "");
    }
    assert_string_equal(text, expected);
}

static void end_match(TestNetwork *network) {
    test_network_state(network)->stages[MAIN_STAGE].matches++;
    test_network_run(network, 0.6);
}

TEST(staff_see_the_present_settings_whoever_changed_them) {
    TestNetwork *network = open_arena("dm", 0);
    const TestClient *ada = join_as_admin(network);
    const HostSettings *settings = &ada->model->host.settings;
    expect_done(ada, (HostAction){HOST_ACTION_MODE, .text = "tdm"});
    expect_done(ada, (HostAction){HOST_ACTION_BOT_SKILL, .value = SKILL_HARD});
    expect_done(ada, (HostAction){HOST_ACTION_SCORE_LIMIT, .value = 7});
    expect_done(ada, (HostAction){HOST_ACTION_FRIENDLY_FIRE, .value = 1});
    command(network, "set time-limit 90");
    command(network, "bots 2");
    assert_int_equal(settings->mode, mode_named("tdm")->id);
    assert_int_equal(settings->bot_skill, SKILL_HARD);
    assert_int_equal(settings->score_limit, 7);
    assert_int_equal(server_world(network->server)->rules.score_limit, 7);
    assert_true(settings->friendly_fire);
    assert_int_equal(settings->time_limit, 90);
    assert_int_equal(settings->bots, 2);
    expect_refusal(ada, (HostAction){HOST_ACTION_BOTS, .value = -1}, "bots");
    expect_refusal(ada, (HostAction){HOST_ACTION_BOT_SKILL, .value = 99}, "not easy");
    assert_int_equal(settings->bots, 2);
    test_network_destroy(network);
}

TEST(each_role_gets_only_its_own_actions_and_lists) {
    TestNetwork *network = open_arena("tdm", 0);
    log_set_level(LOG_INFO);
    const LogListener listener = log_listen(server_log_listener(network->server));
    const TestClient *ada = join_as_admin(network);
    const TestClient *mo = join(network, "Mo");
    const TestClient *player = join(network, "Player");
    const TestClient *pest = join(network, "Pest");
    command(network, "role Mo moderator");
    for (HostActionKind kind = 0; kind < HOST_ACTION_COUNT; kind++) {
        const HostAction action = {kind, .text = "status"};
        assert_true(ada->model->host.settings.allowed[kind]);
        assert_false(player->model->host.settings.allowed[kind]);
        expect_refusal(player, action, " only");
        if (!mo->model->host.settings.allowed[kind]) {
            expect_refusal(mo, action, "admins only");
        }
    }
    assert_false(mo->model->host.settings.allowed[HOST_ACTION_MAP]);
    expect_refusal(
        mo, (HostAction){HOST_ACTION_MOVE, test_client_player(ada), .value = TEAM_SPECTATORS},
        "outrank");

    const PublicKey key = pest->identity.key;
    expect_done(mo, (HostAction){HOST_ACTION_BAN, .value = 60, .key = key});
    assert_contains(pest->model->reason, "banned for 60 minutes");
    require(list_of(mo, HOST_LIST_BANS)->count == 1);
    assert_string_equal(list_of(mo, HOST_LIST_BANS)->items[0].title, "Pest");
    assert_int_equal(list_of(mo, HOST_LIST_MAPS)->count + mo->model->host.log.count, 0);
    for (HostListKind kind = 0; kind < HOST_LIST_COUNT; kind++) {
        assert_int_equal(list_of(player, kind)->count, 0);
    }
    assert_int_equal(player->model->host.log.count, 1); // the refusal of its own command
    const HostModel *host = &ada->model->host;
    require(host->log.count >= 2);
    assert_string_equal(host->log.items[host->log.count - 2].text, "Mo ran: ban … 60");

    command(network, "role Ada player");
    assert_false(host_model_is_staff(host));
    assert_int_equal(list_of(ada, HOST_LIST_BANS)->count, 0);
    expect_done(mo, (HostAction){HOST_ACTION_UNBAN, .key = key});
    assert_int_equal(list_of(mo, HOST_LIST_BANS)->count, 0);
    log_listen(listener);
    test_network_destroy(network);
}

TEST(a_move_is_no_death_and_outlasts_balancing_and_the_map) {
    TestNetwork *network = open_arena("tdm", 0);
    TestClient *ada = join_as_admin(network);
    TestClient *bo = join(network, "Bo");
    test_network_run(network, 4);
    const Team team = server_player(ada)->team;
    assert_int_not_equal(server_player(bo)->team, team);
    test_network_state(network)->tees[test_client_player(bo)].alarm = 100; // in a fight
    expect_done(ada,
                (HostAction){HOST_ACTION_MOVE, test_client_player(bo), .value = (int32_t)team});
    assert_int_equal(server_totals(network->server).kills, 0);
    assert_int_equal(server_player(bo)->score, 0);
    test_client_say(ada, "/kill");
    test_client_say(bo, "/kill");
    test_network_run(network, 4);
    assert_int_equal(server_totals(network->server).kills, 2);
    assert_int_equal(server_player(ada)->team, team);
    assert_int_equal(server_player(bo)->team, team);
    command(network, "map anvil");
    assert_int_equal(server_player(bo)->team, team);

    command(network, "move Bo spectators");
    assert_int_equal(server_player(bo)->team, TEAM_SPECTATORS);
    command(network, "mode dm");
    expect_refusal(ada, (HostAction){HOST_ACTION_MOVE, test_client_player(bo), .value = TEAM_RED},
                   "no teams");
    expect_refusal(ada, (HostAction){.kind = HOST_ACTION_SHUFFLE}, "no teams");
    expect_done(ada, (HostAction){HOST_ACTION_MOVE, test_client_player(bo), .value = TEAM_NONE});
    assert_int_equal(server_player(bo)->team, TEAM_NONE);
    test_network_destroy(network);
}

TEST(a_shuffle_splits_the_people_evenly_and_changes_the_teams) {
    TestNetwork *network = open_arena("tdm", 6);
    join(network, "Ada");
    join(network, "Bo");
    const State *state = test_network_state(network);
    for (int32_t round = 0; round < 5; round++) {
        Team before[MAX_PLAYERS] = {0};
        FOR_EACH_ID (id, state->player_ids) {
            before[id] = state->players[id].team;
        }
        command(network, "shuffle");
        state = test_network_state(network);
        int32_t moved = 0;
        int32_t reds[2] = {0};
        FOR_EACH_ID (id, state->player_ids) {
            moved += state->players[id].team != before[id];
            reds[state->players[id].bot] += state->players[id].team == TEAM_RED;
        }
        assert_between(moved, 1, 5);
        assert_int_equal(reds[false], 1);
        assert_int_equal(reds[true], 2);
    }
    test_network_destroy(network);
}

TEST(locked_teams_change_only_by_staff) {
    TestNetwork *network = open_arena("tdm", 4);
    const TestClient *ada = join_as_admin(network);
    TestClient *bo = join(network, "Bo");
    command(network, "move Bo red");
    expect_done(ada, (HostAction){HOST_ACTION_LOCK_TEAMS, .value = 1});
    assert_true(ada->model->host.settings.teams_locked);
    const Team adas_team = server_player(ada)->team;
    command(network, "map anvil");
    test_client_say(bo, "/team blue");
    assert_int_equal(server_player(bo)->team, TEAM_RED);
    assert_int_equal(server_player(ada)->team, adas_team);
    test_client_say(bo, "/spectate");
    test_client_say(bo, "/play");
    assert_int_equal(server_player(bo)->team, TEAM_SPECTATORS);
    command(network, "move Bo red");
    command(network, "lock-teams off");
    test_client_say(bo, "/team blue");
    assert_int_equal(server_player(bo)->team, TEAM_BLUE);
    test_network_destroy(network);
}

TEST(the_rotation_is_edited_while_the_match_goes_on) {
    TestNetwork *network = open_arena("dm", 0);
    const TestClient *ada = join_as_admin(network);
    command(network, "map anvil");
    expect_rotation(ada, "anvil*");
    expect_refusal(ada, (HostAction){HOST_ACTION_ROTATION_REMOVE, .value = 1}, "last map");
    end_match(network);
    const Map *played = server_world(network->server)->map;
    expect_done(ada, (HostAction){HOST_ACTION_ROTATION_ADD, .text = "brook"});
    expect_done(ada, (HostAction){HOST_ACTION_ROTATION_ADD, .text = "quarry"});
    expect_done(ada, (HostAction){HOST_ACTION_ROTATION_MOVE, .value = 3, .second_value = 2});
    expect_refusal(ada, (HostAction){HOST_ACTION_ROTATION_ADD, .text = "nowhere"}, "nowhere");
    expect_refusal(ada, (HostAction){HOST_ACTION_ROTATION_REMOVE, .value = 4}, "from 1 to 3");
    expect_refusal(ada, (HostAction){HOST_ACTION_MODE, .text = "ctf"}, "a red and a blue flag");
    expect_rotation(ada, "anvil* quarry brook");
    assert_string_equal(list_of(ada, HOST_LIST_ROTATION)->items[2].detail, "Race");
    expect_done(ada, (HostAction){HOST_ACTION_ROTATION_REMOVE, .value = 1});
    expect_rotation(ada, "quarry brook");
    assert_ptr_equal(server_world(network->server)->map, played);
    end_match(network);
    expect_rotation(ada, "quarry* brook");
    test_network_destroy(network);
}

TEST(the_score_limit_is_that_of_the_mode_being_played) {
    TestNetwork *network = open_arena("dm", 0);
    const TestClient *ada = join_as_admin(network);
    command(network, "set rotation anvil:lms,quarry");
    expect_done(ada, (HostAction){HOST_ACTION_SCORE_LIMIT, .value = 2});
    assert_int_equal(ada->model->host.settings.score_limit, 2);
    end_match(network);
    assert_int_equal(ada->model->host.settings.mode, mode_named("dm")->id);
    assert_int_equal(ada->model->host.settings.score_limit, 0);
    test_network_destroy(network);
}

TEST(an_admin_is_offered_the_maps_in_the_servers_folder) {
    Error error;
    require(folder_create(scratch_path("server/maps"), &error));
    Bytes map;
    require(file_read(TEST_DATA "/released/0.1/dash.tmj", 1 << 24, &map, &error));
    scratch_file("server/maps/ours.tmj", (const char *)map.data);
    free(map.data);
    ServerConfig config = config_default();
    text_copy(config.start.content_folder, PATH_SIZE, scratch_path("server"));
    TestNetwork *network = test_network_create(
        &config, &(Rotation){.maps = {fixture_arena_map()}, .count = 1}, (ServerServices){0});
    const TestClient *ada = join_as_admin(network);
    assert_true(has_id(list_of(ada, HOST_LIST_MAPS), "quarry"));
    assert_true(has_id(list_of(ada, HOST_LIST_MAPS), "ours.tmj"));
    expect_done(ada, (HostAction){HOST_ACTION_MAP, .text = "ours.tmj"});
    assert_string_equal(server_world(network->server)->map->name, "ours");
    test_network_destroy(network);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(staff_see_the_present_settings_whoever_changed_them),
        cmocka_unit_test(each_role_gets_only_its_own_actions_and_lists),
        cmocka_unit_test(a_move_is_no_death_and_outlasts_balancing_and_the_map),
        cmocka_unit_test(a_shuffle_splits_the_people_evenly_and_changes_the_teams),
        cmocka_unit_test(locked_teams_change_only_by_staff),
        cmocka_unit_test(the_rotation_is_edited_while_the_match_goes_on),
        cmocka_unit_test(the_score_limit_is_that_of_the_mode_being_played),
        cmocka_unit_test(an_admin_is_offered_the_maps_in_the_servers_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
