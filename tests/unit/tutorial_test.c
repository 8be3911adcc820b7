// The tutorial, against the real server in simulated time.
#include "client/model/tutorial/demonstration.h"
#include "shared/base/text.h"
#include "shared/sim/mode.h"
#include "tests/unit/demo_fixture.h"
#include "tests/unit/tutorial_player.h"

#include <stdio.h>

static TutorialPlayer *open_at(LessonId lesson) {
    TutorialPlayer *player = NEW(TutorialPlayer);
    TestNetwork *network = tutorial_network();
    tutorial_player_attach(player, fixture_client(network, "Ada", CLEAN_LINK));
    tutorial_go_to(player->client, lesson);
    return player;
}

static void close_tutorial(TutorialPlayer *player) {
    test_network_destroy(player->client->network);
    free(player);
}

static State *state_of(const TutorialPlayer *player) {
    return test_network_state(player->client->network);
}

static LessonState *lesson_of(const TutorialPlayer *player) {
    return &state_of(player)->stages[MAIN_STAGE].lesson;
}

static Tee *tee_of(const TutorialPlayer *player) {
    return &state_of(player)->tees[test_client_player(player->client)];
}

static LessonRoom room_of(const TutorialPlayer *player) {
    return lesson_room(player->client->model->map, lesson_of(player)->id);
}

static void run(const TutorialPlayer *player, Seconds duration) {
    test_network_run(player->client->network, duration);
}

static void set_key(const TutorialPlayer *player, Control control, bool down) {
    input_latch_set(test_client_controls(player->client), control, down);
}

static void send(const TutorialPlayer *player, GameCommandKind kind) {
    session_send_command(player->client->session, 0, &(GameCommand){.kind = kind});
    run(player, 0.3);
}

static void place(const TutorialPlayer *player, Vec at) {
    fixture_place_tee(player->client, fixed_to_units(at.x), fixed_to_units(at.y));
    run(player, 0.2);
}

static Vec spawn_at(const TutorialPlayer *player, int32_t spawn) {
    return spot_position(&player->client->model->map->spawns.items[spawn]);
}

static void assert_is_at_start(const TutorialPlayer *player) {
    assert_int_equal(tee_of(player)->state, TEE_ALIVE);
    assert_true(vec_shorter_than(
        vec_sub(tee_of(player)->position, spawn_at(player, room_of(player).start)), TILE));
}

// Returns how long it took.
static Seconds play_lesson(TutorialPlayer *player) {
    const LessonId id = lesson_of(player)->id;
    const Seconds began = player->client->network->now;
    player->plays = true;
    while (lesson_of(player)->id == id) {
        run(player, 0.1);
        if (player->client->network->now - began > 20) {
            fail_msg("lesson %d is not passed, with the tee at tile %d, %d", (int)id,
                     tee_of(player)->position.x / TILE, tee_of(player)->position.y / TILE);
        }
    }
    assert_int_equal(lesson_of(player)->id, id + 1);
    return player->client->network->now - began;
}

TEST(its_map_is_played_as_the_tutorial_with_one_target) {
    TutorialPlayer *player = open_at(LESSON_RUN);
    assert_string_equal(server_info(player->client->network->server).mode, "tutorial");
    assert_int_equal(state_of(player)->player_ids.count, 2);
    const MapModes modes = modes_for_map(player->client->model->map);
    assert_true(mode_choose(modes, mode_named("ctf"))->tutorial);

    server_command(player->client->network->server, "map quarry");
    run(player, 2);
    assert_string_equal(server_info(player->client->network->server).mode, "dm");
    assert_int_equal(state_of(player)->player_ids.count, TUTORIAL_CONFIG_BOTS);
    FOR_EACH_ID (id, state_of(player)->player_ids) {
        assert_string_not_equal(model_name(player->client->model, id), "Target");
    }
    close_tutorial(player);
}

TEST(another_map_of_that_name_is_an_arena) {
    Map *map = fixture_arena_map();
    text_copy(map->name, sizeof map->name, TUTORIAL_MAP);
    assert_ptr_equal(map_default_mode(map), mode_named("dm"));
    map_destroy(map);
}

TEST(it_is_played_through_with_the_controls_alone) {
    TutorialPlayer *player = open_at(LESSON_RUN);
    Seconds total = 0;
    for (LessonId id = 0; id < LESSON_COUNT; id++) {
        const Seconds taken = play_lesson(player);
        printf("step %d: %.1f s\n", (int)id + 1, taken);
        total += taken;
    }
    printf("all steps: %.1f s\n", total);
    assert_false(tutorial_is_over(lesson_of(player)));
    run(player, TUTORIAL_END_STEPS * STEP_SECONDS + 0.2);
    assert_true(tutorial_is_over(&player->client->model->now->stages[MAIN_STAGE].lesson));
    assert_int_equal(state_of(player)->stages[MAIN_STAGE].phase, PHASE_PLAYING);
    close_tutorial(player);
}

TEST(each_door_stays_shut_until_its_step_is_done) {
    TutorialPlayer *player = open_at(LESSON_RUN);
    for (LessonId id = LESSON_JUMP; id < LESSON_FLAG; id++) {
        tutorial_go_to(player->client, id);
        const LessonRoom room = room_of(player);
        const Fixed door_edge = room.right - TILE / 2;
        set_key(player, CONTROL_RIGHT, true);
        place(player, (Vec){room.right - 2 * TILE, room.goal.low.y - 8 * TILE});
        run(player, 0.3);
        assert_between(tee_of(player)->position.x, room.right - 2 * TILE + UNIT, door_edge);
        set_key(player, CONTROL_RIGHT, false);
        run(player, 0.1);

        place(player, (Vec){room.right + 2 * TILE, room.goal.low.y - 8 * TILE});
        assert_is_at_start(player);
        assert_int_equal(lesson_of(player)->id, id);
        assert_int_equal(lesson_of(player)->successes, 0);
    }
    close_tutorial(player);
}

TEST(reaching_the_goal_without_the_move_does_not_count) {
    static const LessonId MOVES[] = {LESSON_JUMP, LESSON_AIR_JUMP, LESSON_SWING,
                                     LESSON_GRENADE_JUMP};
    TutorialPlayer *player = open_at(LESSON_RUN);
    for (int32_t i = 0; i < COUNT_OF(MOVES); i++) {
        tutorial_go_to(player->client, MOVES[i]);
        // A plain jump is not the move, and in the first case it was made and ended elsewhere.
        set_key(player, CONTROL_JUMP, true);
        run(player, MOVES[i] == LESSON_JUMP ? 1.5 : 0.2);
        set_key(player, CONTROL_JUMP, false);
        place(player, (Vec){room_of(player).right - 3 * TILE, room_of(player).goal.low.y});
        run(player, 0.3);
        assert_int_equal(lesson_of(player)->successes, 0);
        assert_true(lesson_of(player)->missed_move);
        assert_is_at_start(player);
    }
    close_tutorial(player);
}

static void count_hit(void *context, const ModelEvent *event) {
    (void)event;
    ++*(int32_t *)context;
}

TEST(hits_with_another_weapon_do_not_count_and_ammo_never_runs_out) {
    TutorialPlayer *player = open_at(LESSON_HAMMER);
    int32_t hits = 0;
    const Listener listener = {.context = &hits};
    event_bus_subscribe(session_bus(player->client->session), &listener, SCOPE_ANY, EVENT_HIT,
                        count_hit);
    place(player, vec_sub(spawn_at(player, room_of(player).target), (Vec){3 * TILE, 0}));
    for (int32_t shot = 0; shot < 25; shot++) {
        set_key(player, CONTROL_FIRE, true);
        set_key(player, CONTROL_FIRE, false);
        run(player, 0.2);
    }
    run(player, 0.3);
    assert_int_equal(hits, 25);
    assert_int_equal(lesson_of(player)->successes, 0);
    assert_int_equal(lesson_help(lesson_of(player)), HELP_DEMONSTRATION);
    play_lesson(player);
    close_tutorial(player);
}

TEST(a_tap_of_the_hook_does_not_count_as_holding_a_foe) {
    TutorialPlayer *player = open_at(LESSON_HOOK_FOE);
    place(player, vec_sub(spawn_at(player, room_of(player).target), (Vec){8 * TILE, 0}));
    set_key(player, CONTROL_HOOK, true);
    run(player, 0.2);
    assert_int_equal(tee_of(player)->hook.state, HOOK_ON_TEE);
    set_key(player, CONTROL_HOOK, false);
    run(player, 1);
    assert_int_equal(lesson_of(player)->successes, 0);
    run(player, 2);
    play_lesson(player);
    close_tutorial(player);
}

TEST(a_death_keeps_the_step_and_the_weapons_but_loses_the_flag) {
    TutorialPlayer *player = open_at(LESSON_FLAG);
    const PlayerId id = test_client_player(player->client);
    place(player, lesson_task(player->client->model, id).place);
    assert_int_equal(lesson_task(player->client->model, id).kind, TASK_CARRY_FLAG);
    send(player, GAME_COMMAND_KILL);
    run(player, 1);
    assert_is_at_start(player);
    assert_int_equal(lesson_of(player)->id, LESSON_FLAG);
    assert_int_equal(lesson_of(player)->failures, 1);
    assert_int_equal(lesson_task(player->client->model, id).kind, TASK_PERFORM);
    for (Weapon weapon = WEAPON_HAMMER; weapon < WEAPON_NINJA; weapon++) {
        assert_true(inventory_has(&tee_of(player)->arms, weapon));
    }
    play_lesson(player);
    close_tutorial(player);
}

TEST(help_grows_with_each_few_falls) {
    TutorialPlayer *player = open_at(LESSON_SWING);
    static const LessonHelp EXPECTED[] = {HELP_NONE, HELP_NONE, HELP_HINT, HELP_HINT,
                                          HELP_DEMONSTRATION};
    for (int32_t fall = 0; fall < COUNT_OF(EXPECTED); fall++) {
        place(player,
              vec_add(spawn_at(player, room_of(player).start), (Vec){20 * TILE, 18 * TILE}));
        run(player, 0.6);
        assert_is_at_start(player);
        assert_int_equal(lesson_help(&player->client->model->now->stages[MAIN_STAGE].lesson),
                         EXPECTED[fall]);
    }
    close_tutorial(player);
}

TEST(a_step_can_be_skipped_only_after_a_minute) {
    TutorialPlayer *player = open_at(LESSON_GRENADE);
    lesson_of(player)->age = 59 * STEPS_PER_SECOND;
    send(player, GAME_COMMAND_SKIP);
    assert_int_equal(lesson_of(player)->id, LESSON_GRENADE);
    run(player, 1);
    send(player, GAME_COMMAND_SKIP);
    assert_int_equal(lesson_of(player)->id, LESSON_LASER);
    assert_is_at_start(player);
    assert_true(inventory_has(&tee_of(player)->arms, WEAPON_GRENADE));
    play_lesson(player);
    close_tutorial(player);
}

TEST(an_idle_player_is_neither_benched_nor_timed_out) {
    TutorialPlayer *player = open_at(LESSON_PISTOL);
    const Rules *rules = player->client->model->rules;
    assert_true(rules->bench_time > 0 && rules->time_limit > 0);
    Player *own = &state_of(player)->players[test_client_player(player->client)];
    own->idle = rules->bench_time;
    state_of(player)->stages[MAIN_STAGE].clock = rules->time_limit;
    run(player, 1);
    assert_is_at_start(player);
    assert_int_equal(state_of(player)->stages[MAIN_STAGE].phase, PHASE_PLAYING);
    close_tutorial(player);
}

TEST(a_second_player_joins_at_the_open_step_and_can_pass_it) {
    TutorialPlayer *first = open_at(LESSON_SWING);
    TutorialPlayer second = {0};
    tutorial_player_attach(&second, fixture_client(first->client->network, "Bea", CLEAN_LINK));
    assert_true(
        vec_shorter_than(vec_sub(tee_of(&second)->position, tee_of(first)->position), 3 * TILE));
    place(first, vec_sub(spawn_at(first, room_of(first).start), (Vec){6 * TILE, 0}));
    play_lesson(&second);
    close_tutorial(first);
}

TEST(each_demonstration_passes_its_step_at_the_first_try) {
    Map *map = tutorial_map();
    const Tunings tunings = fixture_tunings(NULL);
    Demonstration *demonstration = NEW(Demonstration);
    for (LessonId id = 0; id < LESSON_COUNT; id++) {
        demonstration_start(demonstration, map, &tunings, id);
        const LessonState *lesson = &world_state(&demonstration->world)->stages[MAIN_STAGE].lesson;
        for (int32_t frame = 0; !lesson_has_target(id) && lesson->done_for == 0; frame++) {
            demonstration_update(demonstration, 0.1);
            lesson = &world_state(&demonstration->world)->stages[MAIN_STAGE].lesson;
            if (frame > 200 || lesson->failures > 0) {
                fail_msg("the demonstration of lesson %d fails", (int)id);
            }
        }
    }
    free(demonstration);
    map_destroy(map);
}

TEST(a_stored_demo_keeps_its_steps) {
    Demo *demo = open_path(TEST_DATA "/released/0.2-tutorial.demo");
    State *state = NEW(State);
    const Stage *stage = &state->stages[MAIN_STAGE];
    require(demo_state(demo, state));
    assert_true(stage_mode(stage)->tutorial);
    assert_int_equal(stage->lesson.id, LESSON_RUN);
    while (demo_next(demo)) {
        require(demo_state(demo, state));
    }
    assert_int_equal(stage->lesson.id, LESSON_JUMP);
    assert_false(switch_is_on(state, MAIN_STAGE, 1));
    assert_true(switch_is_on(state, MAIN_STAGE, 2));
    free(state);
    demo_close(demo);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(its_map_is_played_as_the_tutorial_with_one_target),
        cmocka_unit_test(another_map_of_that_name_is_an_arena),
        cmocka_unit_test(it_is_played_through_with_the_controls_alone),
        cmocka_unit_test(each_door_stays_shut_until_its_step_is_done),
        cmocka_unit_test(reaching_the_goal_without_the_move_does_not_count),
        cmocka_unit_test(hits_with_another_weapon_do_not_count_and_ammo_never_runs_out),
        cmocka_unit_test(a_tap_of_the_hook_does_not_count_as_holding_a_foe),
        cmocka_unit_test(a_death_keeps_the_step_and_the_weapons_but_loses_the_flag),
        cmocka_unit_test(help_grows_with_each_few_falls),
        cmocka_unit_test(a_step_can_be_skipped_only_after_a_minute),
        cmocka_unit_test(an_idle_player_is_neither_benched_nor_timed_out),
        cmocka_unit_test(a_second_player_joins_at_the_open_step_and_can_pass_it),
        cmocka_unit_test(each_demonstration_passes_its_step_at_the_first_try),
        cmocka_unit_test(a_stored_demo_keeps_its_steps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
