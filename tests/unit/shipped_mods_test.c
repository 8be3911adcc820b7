// Bots play the shipped mods that have rules.
#include "shared/base/log.h"
#include "shared/map/map_load.h"
#include "shared/sim/inventory.h"
#include "tests/support/mod_fixture.h"
#include "tests/support/scene.h"

#include <stdio.h>
#include <string.h>

static TestNetwork *open_match(const char *mod, const char *map, int32_t bots) {
    char members[256];
    snprintf(members, sizeof members,
             "\"mod\": \"%s\", \"map\": \"%s\", \"bots\": %d, \"max-players\": 256", mod, map,
             bots);
    TestNetwork *network = mod_fixture_network(members, NULL, (ServerServices){0});
    log_set_level(LOG_WARNING);
    return network;
}

static const Stage *main_stage(TestNetwork *network) {
    return &test_network_state(network)->stages[MAIN_STAGE];
}

static void expect_no_fault(void) {
    const char *log = take_log();
    assert_int_equal(count_in(log, "switched off") + count_in(log, "dropped"), 0);
}

static void play_until(TestNetwork *network, Phase phase, Seconds limit) {
    for (const Seconds end = network->now + limit; main_stage(network)->phase != phase;) {
        require(network->now < end);
        test_network_run(network, 0.5);
        expect_no_fault();
    }
}

static void check_gun_game_weapons(TestNetwork *network) {
    static const Weapon LAP[] = {WEAPON_LASER, WEAPON_GRENADE, WEAPON_SHOTGUN, WEAPON_PISTOL};
    const State *state = test_network_state(network);
    FOR_EACH_ID (id, state->player_ids) {
        const int32_t level = state->players[id].score;
        if (state->tees[id].state == TEE_ALIVE && level < 12) {
            assert_int_equal(state->tees[id].arms.owned, 1 << LAP[level % 4] | 1 << WEAPON_HAMMER);
        } else if (state->tees[id].state == TEE_ALIVE) {
            assert_int_equal(state->tees[id].arms.ninja_left > 0, level == 12);
        }
    }
}

TEST(gun_game_is_won_by_climbing_the_whole_ladder) {
    TestNetwork *network = open_match("gungame", "quarry", 6);
    network->after_tick = check_gun_game_weapons;
    play_until(network, PHASE_RESULTS, 590);
    assert_int_equal(test_network_state(network)->players[main_stage(network)->winner].score, 14);
    test_network_destroy(network);
}

static int32_t count_team(const State *state, Team team) {
    int32_t count = 0;
    FOR_EACH_ID (id, state->player_ids) {
        count += state->players[id].team == team;
    }
    return count;
}

TEST(an_infection_starts_after_a_countdown_and_spreads) {
    TestNetwork *network = open_match("infection", "quarry", 8);
    play_until(network, PHASE_PLAYING, 10);
    test_network_run(network, 7);
    assert_int_equal(count_team(test_network_state(network), TEAM_RED), 0);
    test_network_run(network, 1.2);
    const State *state = test_network_state(network);
    assert_int_equal(count_team(state, TEAM_RED), 2);
    const Rules *rules = &server_world(network->server)->rules;
    FOR_EACH_ID (id, state->player_ids) {
        const bool is_infected = state->players[id].team == TEAM_RED;
        assert_int_equal(rules_for(rules, id)->ground_speed > rules->ground_speed, is_infected);
        assert_int_equal(rules_for(rules, id)->fov_base > rules->fov_base, !is_infected);
        assert_int_equal(inventory_has(&state->tees[id].arms, WEAPON_HAMMER), is_infected);
    }
    play_until(network, PHASE_ROUND_OVER, 61);
    assert_between(count_team(test_network_state(network), TEAM_RED), 4, 8);
    play_until(network, PHASE_PLAYING, 10);
    assert_int_equal(count_team(test_network_state(network), TEAM_RED), 0);
    play_until(network, PHASE_RESULTS, 600);
    assert_between(main_stage(network)->round, 5, 8);
    assert_int_not_equal(main_stage(network)->winner, NOBODY);
    test_network_destroy(network);
}

// A bot that only fought would take far longer to collect these points.
TEST(bots_hold_the_hill_on_every_kind_of_map) {
    static const char *const MAPS[] = {"quarry", "anvil", "ravine"};
    for (int32_t i = 0; i < COUNT_OF(MAPS); i++) {
        TestNetwork *network = open_match("hill", MAPS[i], 4);
        play_until(network, PHASE_RESULTS, 300);
        assert_between(test_network_state(network)->players[main_stage(network)->winner].score, 120,
                       130);
        test_network_destroy(network);
    }
}

TEST(each_keeps_within_its_limits_on_a_full_server) {
    static const char *const MODS[] = {"gungame", "infection", "hill"};
    for (int32_t i = 0; i < COUNT_OF(MODS); i++) {
        TestNetwork *network = open_match(MODS[i], "colossus", MAX_PLAYERS);
        play_until(network, PHASE_PLAYING, 60);
        test_network_run(network, 10);
        assert_int_equal(test_network_state(network)->player_ids.count, MAX_PLAYERS);
        server_command(network->server, "map quarry");
        test_network_run(network, 1);
        expect_no_fault();
        assert_string_equal(server_info(network->server).mode, MODS[i]);
        test_network_destroy(network);
    }
}

TEST(the_same_seed_gives_the_same_match) {
    uint64_t hashes[2];
    for (int32_t i = 0; i < 2; i++) {
        TestNetwork *network = open_match("infection", "quarry", 8);
        test_network_run(network, 30);
        hashes[i] = state_hash(test_network_state(network), server_world(network->server)->map);
        test_network_destroy(network);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gun_game_is_won_by_climbing_the_whole_ladder),
        cmocka_unit_test(an_infection_starts_after_a_countdown_and_spreads),
        cmocka_unit_test(bots_hold_the_hill_on_every_kind_of_map),
        cmocka_unit_test(each_keeps_within_its_limits_on_a_full_server),
        cmocka_unit_test(the_same_seed_gives_the_same_match),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
