// Pausing the match: the rules, the server, prediction, races, mods and demos.
#include "server/admin/pause_control.h"
#include "shared/sim/fields.h"
#include "shared/sim/pause.h"
#include "tests/lab/race_client.h"
#include "tests/lab/random_input.h"
#include "tests/support/mod_fixture.h"
#include "tests/unit/demo_fixture.h"

#define FAR_LINK ((LinkQuality){0.15, 0, 0})

// Plays 200 steps on seeded input, with a pause and other input in the middle if `pauses`. Returns
// the hash of the state, without the pause.
static uint64_t play(Map *map, const char *mode, bool pauses) {
    enum { COUNT = 8 };
    Sandbox *game = sandbox_create(map, mode, NULL, 1);
    RandomInput sources[COUNT];
    RandomInput noise = {.random.seed = 99};
    for (PlayerId id = 0; id < COUNT; id++) {
        sandbox_join(game, false);
        sources[id] = (RandomInput){.random.seed = (uint64_t)id + 1, .input.lag = id * 9};
    }
    for (int32_t step = 0; step < 200; step++) {
        if (pauses && step == 100) {
            pause_begin(&world_edit(&game->world)->pause, PAUSE_BY_STAFF, NOBODY, 0);
            for (int32_t i = 0; pause_halts_play(&sandbox_state(game)->pause); i++) {
                if (i == 14) {
                    pause_end(&world_edit(&game->world)->pause);
                }
                game->inputs[i % COUNT] = random_input_next(&noise);
                sandbox_step(game);
            }
            assert_int_equal(sandbox_state(game)->pause.steps, 14 + RESUME_COUNTDOWN_STEPS);
        }
        for (PlayerId id = 0; id < COUNT; id++) {
            game->inputs[id] = random_input_next(&sources[id]);
        }
        sandbox_step(game);
    }
    State *state = world_edit(&game->world);
    state->step = state_game_step(state);
    state->pause = (Pause){0};
    const uint64_t hash = state_hash(state, map);
    sandbox_destroy(game);
    return hash;
}

TEST(a_game_with_a_pause_ends_exactly_as_one_without) {
    assert_int_equal(play(fixture_arena_map(), "ctf", true),
                     play(fixture_arena_map(), "ctf", false));
    for (uint64_t seed = 1; seed <= 6; seed++) {
        assert_int_equal(play(fixture_random_map(&(Random){.seed = seed}), "race", true),
                         play(fixture_random_map(&(Random){.seed = seed}), "race", false));
    }
}

static const Pause *pause_of(TestNetwork *network) {
    return &test_network_state(network)->pause;
}

static void command(TestNetwork *network, const char *line, Seconds then) {
    server_command(network->server, line);
    test_network_run(network, then);
}

static void play_randomly(TestClient *client) {
    random_input_play(client->context, test_client_controls(client), client->network->now);
}

TEST(a_far_client_predicts_the_stop_and_the_restart) {
    TestNetwork *network = fixture_network(fixture_hall_map(60), "dm", 0, NULL);
    TestClient *ada = fixture_client(network, "Ada", FAR_LINK);
    test_network_run(network, 3);
    RandomInput source = {.random.seed = 5, .played_until = network->now};
    ada->context = &source;
    ada->before_frame = play_randomly;
    const int64_t corrections = ada->model->net_stats.corrections;
    for (int32_t i = 0; i < 3; i++) {
        test_network_run(network, 0.71);
        command(network, "pause-match", 1);
        assert_int_equal(ada->model->now->pause.state, PAUSE_STOPPED);
        const Vec2d position = ada->model->tees.items[0].position;
        command(network, "resume-match", 2.5);
        assert_near(vec2d_distance(ada->model->tees.items[0].position, position), 0, 1e-9);
        test_network_run(network, 1);
        assert_int_equal(pause_of(network)->state, PAUSE_OFF);
    }
    assert_int_equal(ada->model->net_stats.corrections, corrections);
    test_network_destroy(network);
}

TEST(a_click_during_a_pause_fires_nothing_and_nobody_is_idle) {
    TestNetwork *network =
        fixture_network(fixture_hall_map(60), "dm", 0, "away_time=4 bench_time=5");
    TestClient *ada = fixture_client(network, "Ada", CLEAN_LINK);
    test_client_say(ada, "/open");
    InputLatch *controls = test_client_controls(ada);
    input_latch_set(controls, CONTROL_RIGHT, true);
    command(network, "pause-match", 1);
    assert_int_equal(ada->model->now->pause.state, PAUSE_STOPPED);
    const PlayerId id = test_client_player(ada);
    const uint8_t shots = test_network_state(network)->tees[id].arms.shots;
    input_latch_set(controls, CONTROL_FIRE, true);
    input_latch_release_all(controls);
    test_client_say(ada, "/kill");
    test_network_run(network, 6);
    assert_false(test_network_state(network)->players[id].away);
    command(network, "resume-match", 4);
    const Tee *tee = &test_network_state(network)->tees[id];
    assert_int_equal(tee->state, TEE_ALIVE);
    assert_int_equal(tee->arms.shots, shots);
    assert_int_equal(tee->input.move, 0);
    test_network_destroy(network);
}

static void set_menu(TestClient *client, bool is_open) {
    session_set_menu_open(client->session, is_open);
    test_network_run(client->network, 0.5);
}

TEST(the_menu_pauses_only_while_its_client_is_alone) {
    TestNetwork *network = fixture_network(fixture_arena_map(), "dm", 2, NULL);
    TestClient *ada = fixture_client(network, "Ada", CLEAN_LINK);
    set_menu(ada, true);
    assert_int_equal(pause_of(network)->state, PAUSE_STOPPED);
    assert_int_equal(ada->model->now->pause.by, test_client_player(ada));
    set_menu(ada, false);
    assert_int_equal(pause_of(network)->state, PAUSE_RESUMING);
    set_menu(ada, true);
    TestClient *bo = fixture_client(network, "Bo", CLEAN_LINK);
    test_network_run(network, 3);
    assert_int_equal(pause_of(network)->state, PAUSE_OFF);
    test_client_leave(bo);
    test_network_run(network, 0.5);
    assert_int_equal(pause_of(network)->state, PAUSE_STOPPED);

    command(network, "pause-match", 0.1);
    set_menu(ada, false);
    assert_int_equal(pause_of(network)->state, PAUSE_STOPPED);
    command(network, "resume-match", 0.1);
    set_menu(ada, true);
    test_client_leave(ada);
    test_network_run(network, 0.5);
    assert_int_equal(pause_of(network)->state, PAUSE_RESUMING);
    test_network_destroy(network);
}

TEST(players_vote_to_pause_and_to_resume) {
    TestNetwork *network = fixture_network(fixture_arena_map(), "dm", 0, NULL);
    TestClient *ada = fixture_client(network, "Ada", CLEAN_LINK);
    TestClient *bo = fixture_client(network, "Bo", CLEAN_LINK);
    test_client_say(ada, "/pause-match");
    test_client_say(ada, "/vote pause");
    assert_int_equal(pause_of(network)->state, PAUSE_OFF);
    test_client_say(bo, "/yes");
    assert_true(pause_is_held(pause_of(network)));
    assert_int_equal(bo->model->now->pause.cause, PAUSE_BY_VOTE);
    test_client_command(ada, game_command_vote(VOTE_KIND_RESUME, ""));
    test_client_say(bo, "/yes");
    assert_int_equal(pause_of(network)->state, PAUSE_RESUMING);
    test_network_destroy(network);
}

TEST(a_server_with_nobody_there_resumes_by_itself) {
    TestNetwork *network = fixture_network(fixture_arena_map(), "dm", 2, NULL);
    command(network, "pause-match", UNATTENDED_PAUSE_SECONDS - 1);
    assert_int_equal(state_game_step(test_network_state(network)), 0);
    test_network_run(network, 5);
    assert_int_equal(pause_of(network)->state, PAUSE_OFF);
    test_network_destroy(network);
}

TEST(a_dropped_player_keeps_their_score_however_long_the_pause) {
    TestNetwork *network = fixture_network(fixture_arena_map(), "dm", 2, NULL);
    TestClient *ada = fixture_client(network, "Ada", CLEAN_LINK);
    fixture_client(network, "Bo", CLEAN_LINK)->frames_per_second = 5;
    test_network_run(network, 4);
    command(network, "pause-match", 1);
    test_network_state(network)->players[test_client_player(ada)].score = 7;
    const SessionSetup setup = {.join = {.profile.name = "Ada", .resume = ada->model->resume},
                                .identity = ada->identity};
    test_client_leave(ada);
    test_network_run(network, 185);
    ada = test_network_add_client_with(network, setup, 0, CLEAN_LINK);
    test_network_run(network, 1.5);
    assert_int_equal(ada->model->now->pause.state, PAUSE_STOPPED);
    command(network, "resume-match", 3.5);
    assert_int_equal(ada->model->now->players[test_client_player(ada)].score, 7);
    assert_int_equal(ada->model->now->tees[test_client_player(ada)].state, TEE_ALIVE);
    test_network_destroy(network);
}

static int64_t lap_ns(bool pauses) {
    TestNetwork *network = fixture_network(fixture_race_map(), "race", 0, NULL);
    RaceClient *ada = race_client_create(network, "Ada", FAR_LINK, NULL);
    const Racer *racer = race_client_racer(ada);
    race_client_run_until(ada, 1);
    if (pauses) {
        command(network, "pause-match", 1);
        const int64_t shown = racer->timer.time_ns;
        command(network, "resume-match", 2);
        assert_int_equal(racer->timer.time_ns, shown);
    }
    race_client_finish(ada);
    assert_int_equal(racer->timer.state, TIMER_VERIFIED);
    assert_int_equal(racer->timer.confirmed, 3);
    assert_true(racer->audit.made);
    assert_int_equal(racer->audit.step, 0);
    const int64_t time_ns = racer->timer.time_ns;
    race_client_destroy(ada);
    test_network_destroy(network);
    return time_ns;
}

TEST(a_lap_with_a_pause_keeps_its_time_and_is_verified) {
    assert_int_equal(lap_ns(true), lap_ns(false));
}

TEST(a_mods_ticks_and_clock_stop) {
    mod_fixture_build("clock", "\"mode\": \"tdm\"",
                      C_SOURCE(static int32_t ticks; void on_tick(void) {
                          ticks++;
                          hl_set_team_score(HL_TEAM_RED, ticks);
                          hl_set_team_score(HL_TEAM_BLUE, (int32_t)(hl_time() * 30 + 1.5));
                      }),
                      NULL);
    TestNetwork *network =
        mod_fixture_network("\"mod\": \"clock\"", fixture_arena_map(), (ServerServices){0});
    test_network_run(network, 1);
    command(network, "pause-match", 2);
    command(network, "resume-match", 4);
    const State *state = test_network_state(network);
    assert_int_equal(state->stages[MAIN_STAGE].team_scores[TEAM_RED],
                     state_game_step(state) / STEPS_PER_TICK);
    assert_int_equal(state->stages[MAIN_STAGE].team_scores[TEAM_BLUE],
                     state_game_step(state) / STEPS_PER_TICK);
    test_network_destroy(network);
}

TEST(a_demo_shows_the_pause_and_hurries_through_it) {
    DemoFixture *fixture = demo_fixture_open("paused", true);
    test_network_run(fixture->network, 4);
    command(fixture->network, "pause-match", 15);
    command(fixture->network, "resume-match", 4);
    demo_fixture_stop(fixture);

    DemoPlayer *demo_player = demo_player_create(open_only(fixture->folder, DEMOS_SERVER));
    const Model *model = demo_player_model(demo_player);
    int32_t frames[PAUSE_RESUMING + 1] = {0};
    double stopped_at = 0;
    for (int32_t frame = 0; !demo_player_position(demo_player)->paused; frame++) {
        demo_player_update(demo_player, frame * 0.02);
        if (pause_halts_play(&model->now->pause)) {
            stopped_at = stopped_at == 0 ? moment_game_step(model->interpolated) : stopped_at;
            assert_near(moment_game_step(model->interpolated), stopped_at, 1e-9);
        }
        frames[model->now->pause.state]++;
    }
    assert_between(frames[PAUSE_STOPPED], 10, 15);
    assert_between(frames[PAUSE_RESUMING], 145, 151);
    demo_player_destroy(demo_player);
    free(fixture);
}

TEST(a_stored_demo_keeps_its_pause) {
    Demo *demo = open_path(TEST_DATA "/released/0.2-paused.demo");
    State *state = NEW(State);
    int32_t paused_steps = 0;
    do {
        require(demo_state(demo, state));
        if (pause_halts_play(&state->pause)) {
            paused_steps += STEPS_PER_TICK;
            assert_int_equal(state->pause.cause, PAUSE_BY_STAFF);
            assert_int_equal(state->pause.by, NOBODY);
        }
    } while (demo_next(demo));
    assert_between(state->pause.steps, 6 * STEPS_PER_SECOND, 8 * STEPS_PER_SECOND);
    // The first paused tick is over before a frame shows the pause.
    assert_int_equal(state->pause.steps, paused_steps + STEPS_PER_TICK);
    free(state);
    demo_close(demo);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_with_a_pause_ends_exactly_as_one_without),
        cmocka_unit_test(a_far_client_predicts_the_stop_and_the_restart),
        cmocka_unit_test(a_click_during_a_pause_fires_nothing_and_nobody_is_idle),
        cmocka_unit_test(the_menu_pauses_only_while_its_client_is_alone),
        cmocka_unit_test(players_vote_to_pause_and_to_resume),
        cmocka_unit_test(a_server_with_nobody_there_resumes_by_itself),
        cmocka_unit_test(a_dropped_player_keeps_their_score_however_long_the_pause),
        cmocka_unit_test(a_lap_with_a_pause_keeps_its_time_and_is_verified),
        cmocka_unit_test(a_mods_ticks_and_clock_stop),
        cmocka_unit_test(a_demo_shows_the_pause_and_hurries_through_it),
        cmocka_unit_test(a_stored_demo_keeps_its_pause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
