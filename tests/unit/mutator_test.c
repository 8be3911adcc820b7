// Mutators, from the config, the console and votes; and how many players a map suits.
#include "shared/map/map_load.h"
#include "shared/map/map_players.h"
#include "shared/sim/pickup.h"
#include "shared/units/mutator_text.h"
#include "tests/lab/fixtures.h"
#include "tests/support/scene.h"
#include "tests/support/transcript.h"

static MutatorSet set_of(const char *names) {
    MutatorSet set = 0;
    Error error;
    assert_true(mutators_parse(names, &set, &error));
    return set;
}

static void command(TestNetwork *network, const char *line) {
    server_command(network->server, line);
    test_network_run(network, 0.6);
}

static Map *load(const char *name) {
    Error error;
    Map *map = map_load(name, &error);
    assert_non_null(map);
    return map;
}

TEST(each_is_within_the_limits_and_can_be_told_from_its_tunings) {
    Tunings tunings = tunings_default();
    assert_int_equal(mutators_in_force(&tunings), 0);
    for (int32_t i = 0; mutator_at(i) != NULL; i++) {
        tunings = tunings_default();
        mutators_apply(set_of(mutator_at(i)->name), &tunings);
        assert_int_equal(mutators_in_force(&tunings), 1U << i);
        for (TuningId id = 0; id < TUNING_COUNT; id++) {
            assert_between(tunings.values[id], tuning_info(id)->min, tuning_info(id)->max);
        }
    }
}

TEST(they_combine_except_for_two_weapons) {
    const MutatorsText all = mutators_names(UINT32_MAX);
    MutatorSet left_out = 0;
    for (int32_t i = 0; mutator_at(i) != NULL; i++) {
        left_out |= (MutatorSet)!mutators_have(set_of(all.text), i) << i;
    }
    const MutatorsText names = mutators_names(left_out);
    assert_string_equal(names.text, "hammer-only, pistol-only, shotgun-only, grenade-only");
}

TEST(a_setting_replaces_the_list_and_names_a_mistake) {
    ServerConfig config = config_default();
    Error error;
    assert_true(config_change(&config, "mutator", "speed,Instagib", &error));
    assert_int_equal(config.mutators, set_of("instagib speed"));
    assert_true(config_change(&config, "mutator", "slippery", &error));
    assert_int_equal(config.mutators, set_of("slippery"));
    assert_false(config_change(&config, "mutator", "moon", &error));
    assert_contains(error.text, "no mutator \"moon\"; there are: low-gravity");
    assert_contains(error.text, "laser-only");
}

TEST(a_vote_switches_one_and_the_hosts_tunings_come_back) {
    TestNetwork *network = fixture_network(fixture_arena_map(), "dm", 0, "gravity=2000");
    TestClient *ada = test_network_add_client(network, "Ada", "", CLEAN_LINK);
    test_network_run(network, 1.1);
    const Model *model = session_model(ada->session);
    test_client_command(ada, game_command_vote(VOTE_KIND_MUTATOR, "low-gravity"));
    assert_int_equal(mutators_in_force(&model->tunings->common), set_of("low-gravity"));
    assert_string_equal(model->vote_choices.items[0].name, "low-gravity");
    test_client_say(ada, "/vote mutator low-gravity");
    assert_int_equal(model->tunings->common.values[TUNING_gravity], 2000 * TUNING_SCALE);
    assert_int_equal(model->vote_choices.items[0].kind, VOTE_KIND_MAP);
    test_network_destroy(network);
}

static void expect_only(TestNetwork *network, Weapon weapon) {
    const State *state = test_network_state(network);
    FOR_EACH_ID (id, state->player_ids) {
        const Inventory *arms = &state->tees[id].arms;
        if (state->tees[id].state == TEE_ALIVE) {
            assert_int_equal(arms->owned, 1 << weapon);
            assert_int_equal(arms->in_hand, weapon);
        }
    }
}

TEST(one_weapon_holds_at_once_and_against_pickups_and_bots_kill_with_it) {
    TestNetwork *network = fixture_network(load("anvil"), "dm", 4, "score_limit=1000");
    test_network_run(network, 5);
    command(network, "mutator shotgun-only on");
    const int64_t kills = server_totals(network->server).kills;
    for (int32_t second = 0; second < 20; second++) {
        expect_only(network, WEAPON_SHOTGUN);
        test_network_run(network, 1);
    }
    assert_true(server_totals(network->server).kills > kills);
    const World *world = server_world(network->server);
    for (int32_t i = 0; i < world->map->pickups.count; i++) {
        const Spot *pickup = &world->map->pickups.items[i];
        assert_int_equal(
            pickup_is_allowed(&world_state(world)->stages[MAIN_STAGE], &world->rules, pickup),
            pickup->kind != PICKUP_WEAPON);
    }
    command(network, "set mutator instagib,grenade-only");
    expect_only(network, WEAPON_GRENADE);
    command(network, "mutator grenade-only");
    expect_only(network, WEAPON_LASER);
    test_network_destroy(network);
}

TEST(the_estimate_of_players_is_near_what_the_shipped_arenas_say) {
    const char *const names[] = {"anvil",      "quarry",  "summit", "ravine",   "belfry",
                                 "trampoline", "furnace", "atoll",  "pipeworks"};
    for (int32_t i = 0; i < COUNT_OF(names); i++) {
        Map *map = load(names[i]);
        assert_between(map_estimate_players(map), map->players / 2.0, map->players * 2.0);
        const uint64_t hash = map_hash(map);
        map->players = 0;
        assert_int_equal(map_hash(map), hash);
        map_destroy(map);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_is_within_the_limits_and_can_be_told_from_its_tunings),
        cmocka_unit_test(they_combine_except_for_two_weapons),
        cmocka_unit_test(a_setting_replaces_the_list_and_names_a_mistake),
        cmocka_unit_test(a_vote_switches_one_and_the_hosts_tunings_come_back),
        cmocka_unit_test(one_weapon_holds_at_once_and_against_pickups_and_bots_kill_with_it),
        cmocka_unit_test(the_estimate_of_players_is_near_what_the_shipped_arenas_say),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
