// What the server part of a mod hears and can do, through real sessions.
#include "shared/base/clock.h"
#include "shared/base/text.h"
#include "shared/sim/inventory.h"
#include "shared/sim/pickup.h"
#include "tests/lab/random_input.h"
#include "tests/support/mod_fixture.h"
#include "tests/support/process.h"
#include "tests/support/scene.h"
#include "tests/support/transcript.h"

#include <stdio.h>
#include <string.h>

static TestNetwork *open_with(const char *mod, Map *map) {
    char members[256];
    snprintf(members, sizeof members, "\"mod\": \"%s\"", mod);
    return mod_fixture_network(members, map, (ServerServices){0});
}

static Tee *server_tee(const TestClient *client) {
    return &test_network_state(client->network)->tees[test_client_player(client)];
}

static Player *server_player(const TestClient *client) {
    return &test_network_state(client->network)->players[test_client_player(client)];
}

static Stage *main_stage(TestNetwork *network) {
    return &test_network_state(network)->stages[MAIN_STAGE];
}

// Two players, in a match that is under way.
static TestClient *start_match(TestNetwork *network) {
    TestClient *ada = fixture_client(network, "Ada", CLEAN_LINK);
    fixture_client(network, "Bo", CLEAN_LINK);
    test_network_run(network, 3);
    assert_int_equal(main_stage(network)->phase, PHASE_PLAYING);
    return ada;
}

static const char LISTENER[] =
    "#define TELL(...) hl_log(hl_format(__VA_ARGS__))\n"
    "#define N hl_number\n" C_SOURCE(
        void on_start(void) { hl_set_zone(3, 600, 0, 100, 2000); }
        void on_join(int32_t p) { TELL("join {1} {2}", N(p), hl_name(p)); }
        void on_leave(int32_t p) { TELL("leave {1}", N(p)); }
        void on_team_change(int32_t p, int32_t team) { TELL("team {1} {2}", N(p), N(team)); }
        void on_spawn(int32_t p) { TELL("spawn {1}", N(p)); }
        void on_hit(int32_t p, int32_t by, int32_t weapon, int32_t damage) { TELL("hit {1} {2} {3} {4}", N(p), N(by), N(weapon), N(damage));
        }
        void on_death(int32_t p, int32_t by, int32_t weapon) { TELL("death {1} {2} {3}", N(p), N(by), N(weapon)); }
        void on_pickup(int32_t p, int32_t item, int32_t slot) { TELL("pickup {1} {2} {3}", N(p), N(item), N(slot)); }
        void on_flag(int32_t p, int32_t action, int32_t team) { TELL("flag {1} {2} {3}", N(p), N(action), N(team)); }
        void on_zone_enter(int32_t p, int32_t zone) { TELL("enter {1} {2}", N(p), N(zone)); }
        void on_zone_leave(int32_t p, int32_t zone) { TELL("exit {1} {2}", N(p), N(zone)); }
        void on_round_start(int32_t round) { TELL("round {1}", N(round)); }
        void on_round_end(int32_t winner, int32_t team) { TELL("end {1} {2}", N(winner), N(team)); });

TEST(a_mod_hears_of_players_fights_zones_and_rounds) {
    mod_fixture_build("ears", NULL, LISTENER, NULL);
    TestNetwork *network = open_with("ears", fixture_hall_map(40));
    TestClient *ada = start_match(network);
    TestClient *bo = network->clients.items[1];
    const char *log = take_log();
    assert_contains(log, "mod ears: join 0 Ada\n");
    assert_contains(log, "mod ears: join 1 Bo\n");
    assert_contains(strstr(log, "mod ears: round 1\n"), "mod ears: spawn 1\n");

    fixture_place_tee(ada, 650, HALL_STAND);
    test_network_run(network, 0.2);
    assert_string_equal(take_log(), "mod ears: enter 0 3\n");
    fixture_place_tee(ada, 300, HALL_STAND);
    fixture_place_tee(bo, 500, HALL_STAND);
    test_network_run(network, 0.5);
    assert_string_equal(take_log(), "mod ears: exit 0 3\n");

    server_tee(bo)->health = 1;
    server_command(network->server, "set score-limit 1");
    input_latch_aim(test_client_controls(ada), 0);
    input_latch_set(test_client_controls(ada), CONTROL_FIRE, true);
    test_network_run(network, 0.5);
    assert_contains(take_log(),
                    "mod ears: hit 1 0 2 1\nmod ears: death 1 0 2\nmod ears: end 0 0\n");

    test_client_say(bo, "/spectate");
    assert_contains(take_log(), "mod ears: team 1 3\n");
    test_client_leave(bo);
    test_network_run(network, 0.5);
    assert_contains(take_log(), "mod ears: leave 1\n");
    test_network_destroy(network);
}

TEST(a_mod_hears_of_pickups_and_flags) {
    mod_fixture_build("ears", "\"mode\": \"ctf\"", LISTENER, NULL);
    TestNetwork *network =
        mod_fixture_network("\"mod\": \"ears\"", fixture_arena_map(), (ServerServices){0});
    TestClient *ada = start_match(network);
    const Map *map = server_world(network->server)->map;
    char expected[64];
    for (int32_t i = 0; i < map->flags.count; i++) {
        const Spot *flag = &map->flags.items[i];
        if (flag->team != server_player(ada)->team) {
            fixture_place_tee(ada, flag->x, flag->y);
            snprintf(expected, sizeof expected, "mod ears: flag 0 0 %d\n", flag->team);
        }
    }
    test_network_run(network, 0.2);
    assert_contains(take_log(), expected);
    for (int32_t i = 0; i < map->pickups.count; i++) {
        if (map->pickups.items[i].kind == PICKUP_ARMOR) {
            fixture_place_tee(ada, map->pickups.items[i].x, map->pickups.items[i].y);
        }
    }
    test_network_run(network, 0.2);
    assert_contains(take_log(), "mod ears: pickup 0 101 -1\n");
    test_network_destroy(network);
}

TEST(a_mod_hears_its_own_chat_commands_and_no_other_chat) {
    mod_fixture_build("echo", NULL, C_SOURCE(
        void on_start(void) {
            hl_add_command("echo", "says it again");
            hl_add_command("stats", "tries to take one of the game's");
            hl_add_command("lock", "is newer than the interface");
        }
        void on_command(int32_t player, int32_t command) {
            char text[64] = {0};
            hl_event_data(text, sizeof text - 1);
            hl_say(player, hl_format("heard {1} in {2}", text, hl_number(command)));
        }), NULL);
    TestNetwork *network = open_with("echo", fixture_hall_map(40));
    TestClient *ada = start_match(network);
    Transcript transcript;
    transcript_follow(&transcript, ada);
    test_client_say(ada, "/echo {2} %s");
    test_client_say(ada, "echo in the open");
    session_whisper(ada->session, 0, 1, "/echo a secret");
    test_client_say(ada, "/stats");
    test_client_say(ada, "/login a-password");
    assert_contains(transcript.text, "heard {2} %s in 0");
    assert_int_equal(count_in(transcript.text, "heard"), 1);
    test_client_say(ada, "/lock door");
    assert_contains(transcript.text, "heard door in 2");
    test_network_destroy(network);
}

// `/do N` runs the statement after `case N`.
static TestClient *start_with_commands(const char *members, const char *cases, Map *map) {
    char source[4096];
    snprintf(source, sizeof source,
             "void on_start(void) { hl_add_command(\"do\", \"\"); }"
             "void on_pickup(int32_t p, int32_t item, int32_t slot) { hl_set_score(p, 10 + slot); }"
             "void on_command(int32_t p, int32_t command) {"
             "char digit = 0; hl_event_data(&digit, 1); switch (digit - '0') { %s } }",
             cases);
    mod_fixture_build("hands", members, source, NULL);
    return start_match(open_with("hands", map));
}

TEST(commands_change_a_tee_in_the_order_given) {
    TestClient *ada = start_with_commands(
        NULL, C_SOURCE(
        case 0: hl_give_weapon(p, HL_WEAPON_GRENADE, 5); hl_take_weapon(p, HL_WEAPON_NONE);
            hl_give_weapon(p, HL_WEAPON_SHOTGUN, HL_UNLIMITED); hl_give_weapon(p, HL_WEAPON_LASER, 3);
            hl_select_weapon(p, HL_WEAPON_LASER); hl_set_health(p, 4); hl_set_armor(p, 50);
            hl_set_score(p, 7); hl_set_aura(p, HL_AURA_BURNING); hl_teleport(p, 700, 100); break;
        case 1: hl_teleport(p, 5, 5); break;
        case 2: hl_kill(p); hl_set_eliminated(p, 1); break;
        case 3: hl_respawn(p); break;),
                                                                           fixture_hall_map(40));
    test_client_say(ada, "/do 0");
    const Tee *tee = server_tee(ada);
    assert_int_equal(tee->arms.owned, 1 << WEAPON_SHOTGUN | 1 << WEAPON_LASER);
    assert_int_equal(tee->arms.ammo[WEAPON_SHOTGUN], AMMO_UNLIMITED);
    assert_int_equal(tee->arms.ammo[WEAPON_LASER], 3);
    assert_int_equal(tee->health, 4);
    assert_int_equal(tee->armor, 10);
    const VisibleTee *seen = model_tee(ada->model, test_client_player(ada));
    assert_int_equal(seen->core.arms.in_hand, WEAPON_LASER);
    assert_int_equal(seen->player.score, 7);
    assert_true(auras_have(seen->player.granted, AURA_BURNING));
    assert_near(seen->position.x, 700, 1);

    test_client_say(ada, "/do 1"); // into a wall
    assert_near(fixed_to_units(server_tee(ada)->position.x), 700, 1);

    test_client_say(ada, "/do 2");
    test_network_run(ada->network, 6);
    assert_int_not_equal(server_tee(ada)->state, TEE_ALIVE);
    test_client_say(ada, "/do 3");
    assert_int_equal(server_tee(ada)->state, TEE_ALIVE);
    test_network_destroy(ada->network);
}

TEST(commands_change_teams_pickups_and_the_round) {
    TestClient *ada = start_with_commands(
        "\"mode\": \"tdm\"",
        C_SOURCE(
        case 0: hl_lock_teams(1); hl_set_team(0, HL_TEAM_BLUE); hl_set_team(1, HL_TEAM_BLUE);
            hl_set_team_score(HL_TEAM_RED, 9); hl_hide_pickup(0); break;
        case 1: hl_spawn_pickup(2, HL_WEAPON_LASER, hl_player_x(p), hl_player_y(p)); break;
        case 2: hl_end_round(HL_NOBODY, HL_TEAM_RED); break;
        case 3: hl_end_match(p, HL_TEAM_NONE); break;), fixture_arena_map());
    TestNetwork *network = ada->network;
    test_client_say(ada, "/do 0");
    test_client_say(ada, "/team red");
    test_network_run(network, 20);
    assert_int_equal(ada->model->now->players[0].team, TEAM_BLUE);
    assert_int_equal(ada->model->now->players[1].team, TEAM_BLUE);
    assert_int_equal(ada->model->now->stages[MAIN_STAGE].team_scores[TEAM_RED], 9);
    assert_true(pickup_is_hidden(test_network_state(network), MAIN_STAGE, 0));

    test_client_say(ada, "/do 1");
    assert_true(inventory_has(&server_tee(ada)->arms, WEAPON_LASER));
    assert_int_equal(server_player(ada)->score, 12);

    test_client_say(ada, "/do 2");
    assert_int_equal(main_stage(network)->phase, PHASE_ROUND_OVER);
    assert_int_equal(main_stage(network)->winning_team, TEAM_RED);
    test_network_run(network, 6.5);
    assert_int_equal(main_stage(network)->round, 2);
    assert_false(pickup_is_hidden(test_network_state(network), MAIN_STAGE, 0));
    test_client_say(ada, "/do 3");
    assert_int_equal(main_stage(network)->phase, PHASE_RESULTS);
    assert_int_equal(main_stage(network)->winner, test_client_player(ada));
    test_network_destroy(network);
}

TEST(a_bot_goes_where_it_is_sent) {
    mod_fixture_build("guide", NULL,
                      C_SOURCE(
        void on_tick(void) { hl_set_bot_goal(0, hl_time() < 10 ? 1500 : 400, 590, 64, 5); }),
                                NULL);
    TestNetwork *network = mod_fixture_network("\"mod\": \"guide\", \"bots\": 1",
                                               fixture_hall_map(80), (ServerServices){0});
    test_network_run(network, 9.9);
    assert_near(fixed_to_units(test_network_state(network)->tees[0].position.x), 1500, 100);
    test_network_run(network, 10);
    assert_near(fixed_to_units(test_network_state(network)->tees[0].position.x), 400, 100);
    test_network_destroy(network);
}

static void play_at_random(TestClient *client) {
    random_input_play(client->context, test_client_controls(client), client->network->now);
}

TEST(tunings_for_one_player_keep_prediction_exact) {
    mod_fixture_build("tuner", NULL, C_SOURCE(
        void on_join(int32_t player) {
            if (hl_name(player)[0] == 'A') {
                hl_tune_player(player, "ground_speed", 800);
                hl_tune_player(player, "jump_speed", 900);
                hl_tune_player(player, "hook_reach", 600);
                hl_set_fov(player, 2);
            }
        }
        void on_start(void) { hl_tune("air_speed", 400); }), NULL);
    TestNetwork *network = open_with("tuner", fixture_hall_map(400));
    TestClient *ada = start_match(network);
    TestClient *bo = network->clients.items[1];
    assert_near(ada->model->seats[0].fov, 2, 0.01);
    assert_near(bo->model->seats[0].fov, 1.35, 0.01);

    fixture_place_tee(ada, 3000, HALL_STAND);
    fixture_place_tee(bo, 9000, HALL_STAND);
    input_latch_set(test_client_controls(ada), CONTROL_RIGHT, true);
    input_latch_set(test_client_controls(bo), CONTROL_RIGHT, true);
    test_network_run(network, 1);
    assert_near(vec2d_from_velocity(server_tee(ada)->velocity).x, 800, 1);
    assert_near(vec2d_from_velocity(server_tee(bo)->velocity).x, 500, 1);

    // Someone who comes later is told too.
    TestClient *late = fixture_client(network, "Al", (LinkQuality){0.1, 0.002, 0});
    fixture_place_tee(late, 6000, HALL_STAND);
    test_network_run(network, 1);
    assert_true(id_set_has(&late->model->tunings->tuned, test_client_player(ada)));
    RandomInput input = {.random.seed = 5};
    late->context = &input;
    late->before_frame = play_at_random;
    const int64_t corrections = late->model->net_stats.corrections;
    const Vec start = server_tee(late)->position;
    test_network_run(network, 15);
    assert_int_not_equal(server_tee(late)->position.x, start.x);
    assert_int_equal(late->model->net_stats.corrections, corrections);
    test_network_destroy(network);
}

static void send_to_mod(TestClient *client, ModData data) {
    session_send_to_mod(client->session, &data);
    test_network_run(client->network, 0.3);
}

static void on_mod_message(void *context, const ModelEvent *event) {
    memcpy(context, event->mod_message.data, (size_t)event->mod_message.size);
}

TEST(the_parts_exchange_messages_pages_buttons_and_shared_state) {
    mod_fixture_build("talk", NULL, C_SOURCE(
        void on_message(int32_t player) {
            char text[8];
            const int32_t size = hl_event_data(text, sizeof text);
            hl_set_shared(text, size);
            hl_send_to_client(player, "thanks", 6);
            hl_begin_page(player, "Shop");
            hl_page_button(7, "/kill");
        }
        void on_button(int32_t player, int32_t button) { hl_set_score(player, button); }), NULL);
    TestNetwork *network = open_with("talk", fixture_hall_map(40));
    TestClient *ada = start_match(network);
    char answer[MOD_MAX_MESSAGE + 1] = "";
    const Listener listener = {.context = answer};
    event_bus_subscribe(session_bus(ada->session), &listener, SCOPE_GLOBAL, MODEL_EVENT_MOD_MESSAGE,
                        on_mod_message);
    send_to_mod(ada, (ModData){.kind = MOD_DATA_MESSAGE, .size = 5, .data = "hello"});
    assert_string_equal(answer, "thanks");
    assert_string_equal(ada->model->page.title, "Shop");
    assert_true(ada->model->page.is_from_mod);
    assert_int_equal(ada->model->page.items.count, 1);
    assert_false(network->clients.items[1]->model->page.is_from_mod);
    send_to_mod(ada, (ModData){.kind = MOD_DATA_BUTTON, .number = 7});
    assert_int_equal(server_player(ada)->score, 7);

    const MatchMod *late = &fixture_client(network, "Cy", CLEAN_LINK)->model->mods[0];
    assert_int_equal(late->shared_size, 5);
    assert_memory_equal(late->shared, "hello", 5);
    test_network_destroy(network);
}

// The store has a thread of its own, so this waits for it in real time.
static void expect_log_with_store(const char *mod, const char *line) {
    ServerServices services = {.date = clock_date()};
    Error error;
    services.store = store_open(scratch_path("mods.db"), services.date, &services.grants,
                                &services.sanctions, &error);
    require(services.store != NULL);
    char members[64];
    snprintf(members, sizeof members, "\"mod\": \"%s\"", mod);
    TestNetwork *network = mod_fixture_network(members, fixture_hall_map(40), services);
    const char *log = "";
    for (int32_t i = 0; i < 6000 && strstr(log, "visits") == NULL; i++) {
        clock_sleep_until(clock_now() + 0.01);
        test_network_run(network, TICK_SECONDS);
        log = take_log();
    }
    assert_contains(log, line);
    test_network_destroy(network);
    store_close(services.store);
}

TEST(each_mod_has_a_store_of_its_own_that_outlasts_the_server) {
    static const char COUNTER[] = C_SOURCE(
        void on_start(void) {
            int32_t visits = 0;
            hl_store_get("'; DROP TABLE", &visits, sizeof visits);
            visits++;
            hl_store_set("'; DROP TABLE", &visits, sizeof visits);
            hl_log(hl_format("{1} visits", hl_number(visits)));
        });
    mod_fixture_build("one", NULL, COUNTER, NULL);
    mod_fixture_build("two", NULL, COUNTER, NULL);
    expect_log_with_store("one", "mod one: 1 visits");
    expect_log_with_store("one", "mod one: 2 visits");
    expect_log_with_store("two", "mod two: 1 visits");
    expect_log_with_store("one", "mod one: 3 visits");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mod_hears_of_players_fights_zones_and_rounds),
        cmocka_unit_test(a_mod_hears_of_pickups_and_flags),
        cmocka_unit_test(a_mod_hears_its_own_chat_commands_and_no_other_chat),
        cmocka_unit_test(commands_change_a_tee_in_the_order_given),
        cmocka_unit_test(commands_change_teams_pickups_and_the_round),
        cmocka_unit_test(a_bot_goes_where_it_is_sent),
        cmocka_unit_test(tunings_for_one_player_keep_prediction_exact),
        cmocka_unit_test(the_parts_exchange_messages_pages_buttons_and_shared_state),
        cmocka_unit_test(each_mod_has_a_store_of_its_own_that_outlasts_the_server),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
