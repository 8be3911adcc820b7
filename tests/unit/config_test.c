// The one table of settings, as the config file, the console and the manual use it.
#include "server/config/config.h"
#include "shared/base/file_write.h"
#include "shared/base/log.h"
#include "shared/base/system_paths.h"
#include "shared/map/map_load.h"
#include "shared/sim/mode.h"
#include "tests/support/check.h"
#include "tests/support/process.h"

#include <stdio.h>

static bool read_text(ServerConfig *config, const char *text, Error *error) {
    *config = config_default();
    return config_read_file(config, scratch_file("config.json", text), error);
}

TEST(a_file_sets_what_flags_can) {
    ServerConfig config;
    Error error;
    assert_true(read_text(
        &config,
        "\xEF\xBB\xBF{\"version\": 1, \"name\": \"Пятница\", \"mode\": \"ctf\", \"max_players\": "
        "\"12\",\r\n"
        "\"rotation\": [\"a\", \"b\"], \"friendly-fire\": true, \"votes\": false, \"password\": "
        "1234,\r\n"
        "\"tune\": {\"gravity\": 900.5}, \"vote-option\": {\"Moon\": \"tune gravity 200\"}}",
        &error));
    assert_string_equal(config.name, "Пятница");
    assert_string_equal(config.password, "1234");
    assert_string_equal(config.rotation, "a,b");
    assert_string_equal(config.vote_options.items[0].command, "tune gravity 200");
    assert_true(config.mode == mode_named("ctf")->id && config.max_players == 12 && !config.votes);
    assert_true(config.tunings.values[TUNING_gravity] == 900500 &&
                config.tunings.values[TUNING_friendly_fire] == 1000);
}

TEST(what_is_nearly_json_is_refused_with_its_line_and_cause) {
    static const char *const FILES[][2] = {
        {"{\r\n  // Friday\r\n  \"bots\": 2}", "line 2, column 3: JSON has no comments"},
        {"{\"bots\": 2 /* few */}", "line 1, column 12: JSON has no comments"},
        {"# Friday\n{}", "line 1, column 1: JSON has no comments"},
        {"{\"bots\": 2,\n}", "line 2, column 1: JSON allows no comma after the last item"},
        {"{\"rotation\": [\"a\", ]}",
         "line 1, column 20: JSON allows no comma after the last item"},
        {"{\n'bots': 2}", "line 2, column 1: JSON needs straight double quotes"},
        {"{\"name\": “Friday”}", "JSON needs straight double quotes"},
        {"{\"map\": \"maps\\cave.tmj\"}",
         "line 1, column 14: a backslash in JSON text must be doubled"},
        {"{\"tune\": {\"fov_base\": 1,5}}", "a fraction needs a decimal point"},
        {"{\"bots\": 2", "ends too early"},
    };
    ServerConfig config;
    Error error;
    for (int32_t i = 0; i < COUNT_OF(FILES); i++) {
        assert_false(read_text(&config, FILES[i][0], &error));
        assert_contains(error.text, FILES[i][1]);
    }
    const char *path = scratch_path("Mes cartes d'été.json");
    require(file_write(path, "\xFF\xFE{\0}\0", 6, &error));
    assert_false(config_read_file(&config, path, &error));
    assert_contains(error.text, "Mes cartes d'été.json: line 1: not UTF-8 text, perhaps UTF-16");
}

TEST(an_unknown_key_is_reported_with_the_nearest_and_a_bad_value_with_its_range) {
    ServerConfig config;
    Error error;
    assert_true(read_text(&config, "{\"bot_skil\": 3, \"bots\": 2}", &error));
    LogLine warning;
    require(log_recent(&warning, 1) == 1);
    assert_contains(warning.text, "no setting \"bot_skil\"; the nearest is \"bot-skill\"");
    assert_int_equal(config.bots, 2);

    assert_false(read_text(&config, "{\"bots\": 999}", &error));
    assert_contains(error.text,
                    "config.json: \"bots\": \"999\" is not a whole number from 0 to 256");
    assert_false(read_text(&config, "{\"tune\": {\"gravty\": 1}}", &error));
    assert_contains(error.text, "the nearest is \"gravity\"");
    assert_false(read_text(&config, "{\"version\": 2}", &error));
    assert_contains(error.text, "update Hookline");
}

TEST(a_config_means_what_it_says) {
    static const char *const PASSWORDS[][2] = {
        {"{\"Password\": \"sesame\"}", "sesame"},
        {"{\"--password\": \"sesame\", \"_note\": \"for Friday\"}", "sesame"},
        {"{\"name\": \"a \\\" 5\", \"bots\": 2.0, \"password\": 007}", "007"},
        {"{\"password\": 1.50}", "1.50"},
        {"{\"password\": 12345678901234567890}", "12345678901234567890"},
        {"{\"password\": 1e5}", "1e5"},
    };
    ServerConfig config;
    Error error;
    for (int32_t i = 0; i < COUNT_OF(PASSWORDS); i++) {
        assert_true(read_text(&config, PASSWORDS[i][0], &error));
        assert_string_equal(config.password, PASSWORDS[i][1]);
    }
    assert_true(read_text(&config, "{\"relay\": [\"127.0.0.1\", \"127.0.0.2\"]}", &error));
    int32_t relays = 0;
    FOR_EACH_NAME (address, config.start.relays) {
        assert_string_equal(address, relays++ == 0 ? "127.0.0.1" : "127.0.0.2");
    }
    assert_int_equal(relays, 2);
    setenv("HOME", "/home/ada", 1);
    assert_true(read_text(&config, "{\"dataDir\": \"~/x\", \"welcome\": \"~hi~\"}", &error));
    assert_string_equal(config.start.data_folder, "/home/ada/x");
    assert_string_equal(config.welcome, "~hi~");
}

TEST(no_slip_in_a_config_leaves_the_server_more_open) {
    static const char *const SLIPS[][2] = {
        {"{\"pasword\": \"x\"}", "the nearest is \"password\""},
        {"{\"pw\": \"x\"}", "no setting \"pw\""},
        {"{\"server\": {\"password\": \"x\"}}", "no setting \"server\""},
        {"{\"listen\": \"127.0.0.1\"}", "no setting \"listen\""},
        {"{\"max_player\": 3}", "the nearest is \"max-players\""},
        {"{\"password\": \"x\", \"Password\": \"\"}", "\"password\" is given twice"},
        {"{\"password\": []}", "must be text"},
        {"{\"password\": true}", "must be text"},
        {"{\"bind\": {}}", "must be text"},
        {"{\"relays\": [\"127.0.0.1\"]}", "the nearest is \"relay\""},
        {"{\"relay\": \"127.0.0.1\", \"Relay\": \"\"}", "\"relay\" is given twice"},
        {"{\"relay\": {}}", "must be text or a list"},
        {"{\"password\": \"\\unknown\"}", "a backslash in JSON text must be doubled"},
        {"{\"password\": \"\\u0000x\"}", "line 1, column 15"},
        {"{\"data-dir\": \"$HOME/x\"}", "cannot be expanded"},
    };
    ServerConfig config;
    Error error;
    for (int32_t i = 0; i < COUNT_OF(SLIPS); i++) {
        assert_false(read_text(&config, SLIPS[i][0], &error));
        assert_contains(error.text, SLIPS[i][1]);
    }
}

TEST(the_manual_has_every_setting_as_the_table_describes_it) {
    char path[PATH_SIZE];
    path_of_shipped(path, "docs/hosting.md");
    Bytes manual;
    Error error;
    require(file_read(path, 1 << 20, &manual, &error));
    ServerConfig config;
    Option options[MAX_OPTIONS];
    const int32_t count =
        config_add_hosting_options(&config, options, config_add_match_options(&config, options, 0));
    for (const Option *option = options; option < options + count; option++) {
        char row[256];
        snprintf(row, sizeof row, "| `--%s%s%s` | %s |", option->name,
                 option->value != NULL ? " " : "", option->value != NULL ? option->value : "",
                 option->help);
        assert_contains((const char *)manual.data, row);
    }
    free(manual.data);
}

TEST(each_mode_has_its_own_id_a_map_that_fits_and_a_word_in_the_help) {
    ServerConfig config;
    Option options[MAX_OPTIONS];
    Error error;
    const Option *option =
        options_find(options, config_add_match_options(&config, options, 0), "mode", &error);
    require(option != NULL);
    for (int32_t i = 0; mode_at(i) != NULL; i++) {
        const Mode *mode = mode_at(i);
        assert_between(mode->id, 0, MODE_ID_LIMIT - 1);
        assert_ptr_equal(mode_with_id(mode->id), mode);
        require(mode->title != NULL && mode->goal != NULL && mode->default_map != NULL);
        assert_contains(option->help, mode->name);
        Map *map = map_load(mode->default_map, &error);
        require(map != NULL && mode_fits(mode, map));
        map_destroy(map);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_sets_what_flags_can),
        cmocka_unit_test(what_is_nearly_json_is_refused_with_its_line_and_cause),
        cmocka_unit_test(
            an_unknown_key_is_reported_with_the_nearest_and_a_bad_value_with_its_range),
        cmocka_unit_test(a_config_means_what_it_says),
        cmocka_unit_test(no_slip_in_a_config_leaves_the_server_more_open),
        cmocka_unit_test(the_manual_has_every_setting_as_the_table_describes_it),
        cmocka_unit_test(each_mode_has_its_own_id_a_map_that_fits_and_a_word_in_the_help),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
