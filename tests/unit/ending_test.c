// The replay, the podium, the awards, the vote on the next match and the standings, through real
// sessions.
#include "client/model/demo/replay_player.h"
#include "server/game/awards.h"
#include "server/game/standings.h"
#include "shared/base/log.h"
#include "shared/base/text.h"
#include "shared/net/snapshot/snapshot_history.h"
#include "shared/sim/mode.h"
#include "tests/support/scene.h"
#include "tests/support/transcript.h"

typedef struct {
    TestNetwork *network;
    TestClient *ada, *bo, *cy;
} Evening;

static Map *hall_named(const char *name, int32_t width) {
    Map *map = fixture_hall_map(width);
    text_copy(map->name, sizeof map->name, name);
    return map;
}

static TestNetwork *network_of(const char *mode, int32_t bots, bool votes) {
    ServerConfig config = config_default();
    config.start.seed = 1;
    config.mode = mode_named(mode)->id;
    config.bots = bots;
    config.votes = votes;
    config.tunings = fixture_tunings("score_limit=1 countdown_time=0.1");
    log_set_level(LOG_ERROR);
    return test_network_create(
        &config,
        &(Rotation){.maps = {hall_named("long", 200), hall_named("short", 40)}, .count = 2},
        (ServerServices){0});
}

static Evening evening_of(const char *mode, bool votes) {
    TestNetwork *network = network_of(mode, 0, votes);
    Evening evening = {.network = network};
    evening.ada = fixture_client(network, "Ada", CLEAN_LINK);
    evening.bo = fixture_client(network, "Bo", CLEAN_LINK);
    evening.cy = fixture_client(network, "Cy", POOR_LINK);
    test_network_run(network, 0.5);
    return evening;
}

static Stage *main_stage(TestNetwork *network) {
    return &test_network_state(network)->stages[MAIN_STAGE];
}

static void hammer(TestClient *winner, TestClient *loser) {
    TestNetwork *network = winner->network;
    fixture_place_tee(winner, 400, HALL_STAND);
    fixture_place_tee(loser, 440, HALL_STAND);
    InputLatch *controls = test_client_controls(winner);
    input_latch_choose_weapon(controls, WEAPON_HAMMER);
    test_network_run(network, 1.6);
    test_network_state(network)->tees[test_client_player(loser)].health = 1;
    input_latch_set(controls, CONTROL_FIRE, true);
    test_network_run(network, 0.3);
    input_latch_set(controls, CONTROL_FIRE, false);
}

// Ada beats Bo, far from Cy.
static void finish_match(const Evening *evening) {
    fixture_place_tee(evening->cy, 6000, HALL_STAND);
    hammer(evening->ada, evening->bo);
    assert_int_equal(main_stage(evening->network)->phase, PHASE_RESULTS);
}

static void choose(TestClient *client, int32_t choice) {
    test_client_command(client, (GameCommand){GAME_COMMAND_NEXT, .number = choice});
}

static void count_event(void *count, const ModelEvent *model_event) {
    (void)model_event;
    (*(int32_t *)count)++;
}

TEST(the_last_kill_plays_slowly_for_someone_who_was_far_away) {
    const Evening evening = evening_of("dm", true);
    const Model *model = evening.cy->model;
    const PlayerId ada = test_client_player(evening.ada);
    const PlayerId bo = test_client_player(evening.bo);
    int32_t deaths = 0;
    const Listener listener = {.context = &deaths};
    event_bus_subscribe(session_bus(evening.cy->session), &listener, bo, EVENT_DEATH, count_event);
    finish_match(&evening);
    assert_null(model_tee(model, bo));
    test_network_run(evening.network, 1.2);
    assert_int_equal(model->ending.replay.state, REPLAY_PLAYING);
    assert_int_equal(model->ending.podium.highlight.other, ada);
    assert_int_equal(model_tee(model, bo)->core.state, TEE_ALIVE);
    assert_between(model->ending.replay.camera.x, 410, 430);
    assert_int_equal(deaths, 0);

    session_skip_replay(evening.ada->session);
    test_network_run(evening.network, 2.5);
    assert_int_equal(evening.ada->model->ending.replay.state, REPLAY_OFF);
    assert_int_equal(model_tee(model, bo)->core.state, TEE_DEAD);
    assert_between(model->ending.replay.speed, 0.2, 0.4);
    assert_int_equal(deaths, 1);
    test_network_run(evening.network, 1.5);
    assert_int_equal(model->ending.replay.state, REPLAY_OFF);
    assert_null(model_tee(model, bo));
    assert_non_null(model_tee(model, test_client_player(evening.cy)));
    test_network_destroy(evening.network);
}

static void keep_chunk(TestClient *client, const Message *message) {
    if (message->kind == MESSAGE_REPLAY_CHUNK && message->replay_chunk.left == 0) {
        *(ReplayChunkMessage *)client->context = message->replay_chunk;
    }
}

// Returns how many frames it played for.
static int32_t play_chunk(const ReplayChunkMessage *chunk, const Model *live) {
    Model *model = NEW(Model);
    SnapshotHistory *history = snapshot_history_create();
    EventBus *bus = event_bus_create();
    model->map = live->map;
    model->rules = live->rules;
    model->now = live->now;
    model->ending.podium = live->ending.podium;
    model->ending.replay.state = REPLAY_AWAITED;
    ReplayPlayer player = {0};
    replay_player_receive(&player, chunk, model);
    int32_t frames = 0;
    for (; model->ending.replay.state == REPLAY_PLAYING; frames++) {
        replay_player_update(&player, 0.25, &history->schemas, model, bus);
    }
    replay_player_release(&player);
    event_bus_destroy(bus);
    snapshot_history_destroy(history);
    free(model->tees.items);
    free(model->shots.items);
    free(model->flags.items);
    free(model);
    return frames;
}

TEST(a_damaged_replay_is_left_out_or_comes_to_an_end) {
    const Evening evening = evening_of("dm", false);
    ReplayChunkMessage chunk = {0};
    evening.ada->context = &chunk;
    evening.ada->on_message = keep_chunk;
    finish_match(&evening);
    test_network_run(evening.network, 0.5);
    assert_between(play_chunk(&chunk, evening.ada->model), 14, 22);
    Random random = {.seed = 1};
    int32_t refused = 0;
    for (int32_t i = 0; i < 100; i++) {
        ReplayChunkMessage damaged = chunk;
        damaged.data[random_int(&random, 0, chunk.size - 1)] ^= (uint8_t)(1 << i % 8);
        const int32_t frames = play_chunk(&damaged, evening.ada->model);
        assert_between(frames, 0, 60);
        refused += frames == 0;
    }
    assert_true(refused > 0);
    test_network_destroy(evening.network);
}

TEST(without_a_kill_lately_there_is_a_podium_and_no_replay) {
    const Evening evening = evening_of("dm", false);
    test_client_say(evening.bo, "/kill");
    test_network_run(evening.network, 6);
    test_network_state(evening.network)->players[test_client_player(evening.cy)].score = 1;
    test_network_run(evening.network, 0.5);
    const EndingModel *ending = &evening.ada->model->ending;
    assert_int_equal(ending->podium.count, 3);
    assert_false(ending->podium.highlight.present);
    assert_string_equal(ending->podium_profiles[0].name, "Cy");
    assert_string_equal(ending->podium_profiles[1].name, "Ada");
    assert_int_equal(ending->podium.entries[2].place, 3);
    assert_int_equal(ending->podium.award_count, 0);

    // With votes off, the results are as long as `results_time`.
    choose(evening.ada, CHOICE_REMATCH);
    assert_false(ending->vote.open);
    test_network_run(evening.network, 8);
    assert_string_equal(evening.ada->model->map->name, "short");
    test_network_destroy(evening.network);
}

TEST(the_winning_team_has_the_podium) {
    const Evening evening = evening_of("tdm", false);
    Player *players = test_network_state(evening.network)->players;
    players[test_client_player(evening.ada)].team = TEAM_BLUE;
    players[test_client_player(evening.bo)].team = TEAM_RED;
    players[test_client_player(evening.cy)].team = TEAM_BLUE;
    finish_match(&evening);
    const PodiumMessage *podium = &evening.bo->model->ending.podium;
    assert_int_equal(podium->count, 2);
    assert_int_equal(podium->entries[0].player, test_client_player(evening.ada));
    assert_int_equal(podium->entries[1].player, test_client_player(evening.cy));
    assert_int_equal(podium->entries[1].place, 1);
    test_network_destroy(evening.network);
}

TEST(a_rematch_starts_once_all_have_chosen_and_the_rotation_wins_a_tie) {
    const Evening evening = evening_of("dm", true);
    TestNetwork *network = evening.network;
    const NextMatchMessage *vote = &evening.ada->model->ending.vote;
    finish_match(&evening);
    assert_int_equal(vote->map_count, 3);
    assert_string_equal(vote->maps[vote->default_choice - 1].name, "short");
    test_client_say(evening.ada, "/next rematch");
    choose(evening.bo, 2);
    choose(evening.bo, CHOICE_REMATCH);
    choose(evening.cy, 4);
    assert_int_equal(vote->votes[CHOICE_REMATCH], 2);
    assert_int_equal(vote->voters, 3);
    assert_int_equal(vote->winner, CHOICE_NONE);
    choose(evening.cy, 1);
    test_network_run(network, 2.2);
    assert_int_equal(main_stage(network)->phase, PHASE_PLAYING);
    assert_string_equal(evening.ada->model->map->name, "long");
    assert_false(evening.ada->model->ending.podium.present);

    finish_match(&evening);
    choose(evening.ada, CHOICE_REMATCH);
    choose(evening.bo, 3);
    choose(evening.cy, CHOICE_ABSTAIN);
    test_network_run(network, 2.5);
    assert_string_equal(evening.ada->model->map->name, "short");
    test_network_destroy(network);
}

TEST(one_vote_for_a_shipped_map_wins_when_time_is_up) {
    const Evening evening = evening_of("dm", true);
    finish_match(&evening);
    const MapChoice map = evening.ada->model->ending.vote.maps[2];
    assert_non_null(strstr("anvil quarry trampoline furnace pipeworks", map.name));
    choose(evening.bo, 3);
    test_network_run(evening.network, 22);
    assert_int_equal(main_stage(evening.network)->phase, PHASE_RESULTS);
    test_network_run(evening.network, 4);
    assert_string_equal(evening.ada->model->map->name, map.name);
    test_network_destroy(evening.network);
}

TEST(varied_maps_suit_the_match_and_follow_one_another_without_a_vote) {
    ServerConfig config = config_default();
    config.start.seed = 1;
    config.bots = 5;
    config.vary_maps = true;
    config.tunings = fixture_tunings("countdown_time=0.1 results_time=4");
    Map *too_large = hall_named("long", 200);
    too_large->players = 100;
    TestNetwork *network = test_network_create(
        &config, &(Rotation){.maps = {too_large}, .count = 1}, (ServerServices){0});
    TestClient *ada = fixture_client(network, "Ada", CLEAN_LINK);
    for (int32_t match = 0; match < 3; match++) {
        char before[MAP_NAME_SIZE];
        text_copy(before, sizeof before, ada->model->map->name);
        test_network_state(network)->players[test_client_player(ada)].score = 100;
        test_network_run(network, 2);
        require(ada->model->ending.vote.open);
        choose(ada, CHOICE_ABSTAIN);
        for (int32_t waited = 0; text_equal(before, ada->model->map->name); waited++) {
            require(waited < 10);
            test_network_run(network, 3);
        }
        assert_non_null(strstr("anvil quarry ravine belfry trampoline furnace atoll pipeworks",
                               ada->model->map->name));
        assert_int_equal(main_stage(network)->mode, mode_named("dm")->id);
    }
    test_network_destroy(network);
}

TEST(a_side_stage_has_only_a_rematch) {
    const Evening evening = evening_of("dm", true);
    test_client_say(evening.ada, "/open");
    test_client_say(evening.bo, "/stage 1");
    test_network_run(evening.network, 0.5);
    hammer(evening.ada, evening.bo);
    const NextMatchMessage *vote = &evening.ada->model->ending.vote;
    assert_true(vote->open && vote->map_count == 0 && vote->voters == 2);
    assert_false(evening.cy->model->ending.podium.present);
    choose(evening.ada, CHOICE_REMATCH);
    choose(evening.bo, CHOICE_REMATCH);
    test_network_run(evening.network, 2);
    assert_int_equal(test_network_state(evening.network)->stages[1].phase, PHASE_PLAYING);
    test_network_destroy(evening.network);
}

TEST(a_tournament_has_the_replay_and_no_vote) {
    const Evening evening = evening_of("dm", true);
    server_command(evening.network->server, "tournament start");
    test_network_run(evening.network, 8);
    TestClient *pair[3] = {0};
    TestClient *all[] = {evening.ada, evening.bo, evening.cy};
    int32_t count = 0;
    for (int32_t i = 0; i < COUNT_OF(all); i++) {
        const Player *player =
            &test_network_state(evening.network)->players[test_client_player(all[i])];
        if (player->stage != MAIN_STAGE && player->team != TEAM_SPECTATORS) {
            pair[count++] = all[i];
        }
    }
    require(count == 2);
    hammer(pair[0], pair[1]);
    test_network_run(evening.network, 3);
    assert_int_equal(pair[1]->model->ending.replay.state, REPLAY_PLAYING);
    assert_false(pair[1]->model->ending.vote.open);
    test_network_destroy(evening.network);
}

TEST(bots_alone_keep_the_results_time) {
    TestNetwork *network = network_of("dm", 2, true);
    test_network_run(network, 1);
    test_network_state(network)->players[0].score = 1;
    test_network_run(network, 7.9);
    assert_int_equal(main_stage(network)->phase, PHASE_RESULTS);
    test_network_run(network, 0.3);
    assert_string_equal(server_info(network->server).map, "short");
    test_network_destroy(network);
}

TEST(standings_outlast_a_map_a_drop_and_a_new_name) {
    Evening evening = evening_of("dm", false);
    TestNetwork *network = evening.network;
    const EndingModel *ending = &evening.bo->model->ending;
    finish_match(&evening);
    SessionSetup again = {.identity = evening.ada->identity, .join.profile.name = "Adele"};
    test_client_leave(evening.ada);
    test_network_run(network, 1);
    assert_int_equal(ending->standings[0].player, NOBODY);
    evening.ada = test_network_add_client_with(network, again, 0, CLEAN_LINK);
    test_network_run(network, 14);
    assert_string_equal(evening.bo->model->map->name, "short");
    fixture_place_tee(evening.cy, 1000, HALL_STAND);
    hammer(evening.ada, evening.bo);
    assert_int_equal(ending->standings_count, 3);
    assert_string_equal(ending->standings[0].name, "Adele");
    assert_int_equal(ending->standings[0].wins, 2);
    assert_int_equal(ending->standings[0].points, 10);
    assert_int_equal(ending->standings[1].points, 6);

    server_command(network->server, "clear-standings");
    test_network_run(network, 0.2);
    assert_int_equal(ending->standings_count, 0);
    test_network_destroy(network);
}

TEST(standings_clear_after_an_hour_without_people) {
    Standings *standings = NEW(Standings);
    Roster *roster = NEW(Roster);
    *standings = (Standings){.count = 1, .occupied_at = 100};
    standings_update(standings, &(ClientTable){0}, roster, 100 + 3599);
    assert_int_equal(standings->count, 1);
    standings_update(standings, &(ClientTable){0}, roster, 100 + 3600);
    assert_int_equal(standings->count, 0);
    free(roster);
    free(standings);
}

TEST(awards_are_earned_and_spread) {
    Roster *roster = NEW(Roster);
    Client *client = NEW(Client);
    const Placings placings = {3, {{.player = 0}, {.player = 1}, {.player = 2}}};
    for (PlayerId id = 0; id < 3; id++) {
        roster->slots[id] = (PlayerSlot){.taken = true, .client = client};
    }
    roster->stats[0] = (PlayerStats){.captures = 2, .hooks = 50, .jumps = 19};
    roster->stats[1] = (PlayerStats){.hooks = 40};
    // Too few shots, and jumps from an earlier match.
    roster->stats[2] =
        (PlayerStats){.shots[WEAPON_LASER] = 2, .hits[WEAPON_LASER] = 2, .jumps = 90};
    roster->slots[2].stats_before.jumps = 80;
    PodiumMessage podium = {0};
    awards_fill(&podium, &placings, roster);
    assert_int_equal(podium.award_count, 2);
    assert_memory_equal(&podium.awards[0], (&(Award){AWARD_CAPTURES, 0, 2}), sizeof(Award));
    assert_memory_equal(&podium.awards[1], (&(Award){AWARD_HOOKS, 1, 40}), sizeof(Award));
    free(client);
    free(roster);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_last_kill_plays_slowly_for_someone_who_was_far_away),
        cmocka_unit_test(a_damaged_replay_is_left_out_or_comes_to_an_end),
        cmocka_unit_test(without_a_kill_lately_there_is_a_podium_and_no_replay),
        cmocka_unit_test(the_winning_team_has_the_podium),
        cmocka_unit_test(a_rematch_starts_once_all_have_chosen_and_the_rotation_wins_a_tie),
        cmocka_unit_test(one_vote_for_a_shipped_map_wins_when_time_is_up),
        cmocka_unit_test(varied_maps_suit_the_match_and_follow_one_another_without_a_vote),
        cmocka_unit_test(a_side_stage_has_only_a_rematch),
        cmocka_unit_test(a_tournament_has_the_replay_and_no_vote),
        cmocka_unit_test(bots_alone_keep_the_results_time),
        cmocka_unit_test(standings_outlast_a_map_a_drop_and_a_new_name),
        cmocka_unit_test(standings_clear_after_an_hour_without_people),
        cmocka_unit_test(awards_are_earned_and_spread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
