// Play, and the options beside it.
#include "client/screens/quick_match.h"
#include "client/storage/prefs_json.h"
#include "tests/unit/client/menu_fixture.h"

static const ServerConfig *play(MenuFixture *fixture) {
    fixture->action_kind = NO_ACTION;
    choose_control(fixture, "Play");
    require(fixture->action_kind == APP_PLAY);
    return &fixture->action.config;
}

static MenuFixture *open_home(void **state) {
    ((MenuFixture *)*state)->skips_drawing = true;
    return menu_fixture_at(state, "/play");
}

MENU_TEST(play_is_one_click_and_varies_the_map) {
    MenuFixture *fixture = open_home(state);
    text_copy(fixture->prefs.play.last_map, MAP_NAME_SIZE, "anvil");
    const ServerConfig *config = play(fixture);
    assert_true(config->vary_maps && config->map[0] == '\0');
    assert_string_equal(config->start.last_map, "anvil");
    assert_int_equal(config->bots, QUICK_MATCH_PLAYERS);
    assert_int_equal(config->mode, mode_named("dm")->id);
}

MENU_TEST(what_a_pad_chooses_in_the_options_is_what_play_starts) {
    MenuFixture *fixture = open_home(state);
    choose_control(fixture, "Options");
    choose_control(fixture, "Bots");
    choose_control(fixture, "Difficulty");
    choose_control(fixture, mutator_at(0)->title);
    click_control(fixture, "anvil");
    press_pad(fixture, "b");
    const ServerConfig *config = play(fixture);
    assert_string_equal(config->map, "anvil");
    assert_false(config->vary_maps);
    assert_int_equal(config->bots, 6);
    assert_int_equal(config->skill, SKILL_EASY);
    assert_true(mutators_have(config->mutators, 0));
    assert_int_equal(fixture->prefs.host.match.bots, prefs_default().host.match.bots);

    choose_control(fixture, "Options");
    click_control(fixture, "Any map");
    assert_true(play(fixture)->vary_maps);
}

MENU_TEST(a_mod_can_be_the_mode_and_what_has_gone_gives_way) {
    MenuFixture *fixture = open_home(state);
    fixture->prefs.play.match = (MatchPrefs){"atlantis", .mode = "gungame"};
    const ServerConfig *config = play(fixture);
    assert_true(config->vary_maps && config->map[0] == '\0');
    assert_non_null(strstr(config->mods.text, "gungame"));

    fixture->prefs.play.match = (MatchPrefs){.mode = "removed"};
    config = play(fixture);
    assert_string_equal(config->mods.text, "");
    assert_int_equal(config->mode, mode_named("dm")->id);
}

MENU_TEST(stored_options_open_and_play_takes_them) {
    static const char PATH[] = TEST_DATA "/released/0.2-play/settings.json";
    MenuFixture *fixture = open_home(state);
    Error error;
    cJSON *document = json_load(PATH, 1 << 16, &error);
    require(document != NULL);
    assert_int_equal(prefs_read(&fixture->prefs, document, PATH), 0);
    cJSON_Delete(document);
    const ServerConfig *config = play(fixture);
    assert_string_equal(config->map, "ravine");
    assert_string_equal(config->start.last_map, "anvil");
    assert_true(config->mode == mode_named("ctf")->id && config->skill == SKILL_HARD);
    assert_true(config->bots == 8 && config->mutators != 0);
}

static int setup(void **state) {
    return menu_fixture_setup_sized(state, 1024, 600);
}

MENU_TEST(play_does_the_same_before_the_remembered_map_has_been_read) {
    static const struct {
        MatchPrefs remembered;
        bool just_picked;
        const char *map, *mode;
        bool has_dummy;
    } CASES[] = {{{"trampoline", .mode = "ctf"}, false, "", "ctf", false},
                 {{"brook", .mode = "dm"}, false, "", "dm", false},
                 {{"tandem", .mode = "race"}, false, "tandem", "race", true},
                 {{"tandem", .mode = "ctf"}, true, "tandem", "race", true}};
    const MenuFixture *fixture = *state;
    // Without map_list_update, every map stays unread.
    MapList *maps = map_list_create(fixture->art.canvas, "");
    for (int32_t i = 0; i < COUNT_OF(CASES); i++) {
        Prefs prefs = prefs_default();
        prefs.play.match = CASES[i].remembered;
        Party party = party_make();
        AppActions actions = {0};
        quick_match_ask(&(PageContext){.prefs = &prefs,
                                       .actions = &actions,
                                       .party = &party,
                                       .maps = maps,
                                       .mod_list = &(ModList){0}},
                        (MatchOptions){.awaits_map = CASES[i].just_picked});
        require(actions.count == 1);
        const ServerConfig *config = &actions.items[0].config;
        assert_string_equal(config->map, CASES[i].map);
        assert_int_equal(config->vary_maps, CASES[i].map[0] == '\0');
        assert_int_equal(config->mode, mode_named(CASES[i].mode)->id);
        assert_int_equal(party.has_dummy, CASES[i].has_dummy);
        free(actions.items);
    }
    map_list_destroy(maps);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(play_is_one_click_and_varies_the_map),
        cmocka_unit_test(what_a_pad_chooses_in_the_options_is_what_play_starts),
        cmocka_unit_test(a_mod_can_be_the_mode_and_what_has_gone_gives_way),
        cmocka_unit_test(stored_options_open_and_play_takes_them),
        cmocka_unit_test(play_does_the_same_before_the_remembered_map_has_been_read),
    };
    return cmocka_run_group_tests(tests, setup, menu_fixture_teardown);
}
