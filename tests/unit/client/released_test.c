// What each release has stored must open whole in every later one. tests/data/released/VERSION
// holds a host's and a player's data folder as that release left them; the demos' tests are with
// theirs. Never change one of those files or a figure here. Migrate, and add a folder for a new
// format.
#include "client/storage/prefs_file.h"
#include "client/storage/run_library.h"
#include "client/view/hud/hud_items.h"
#include "server/config/config.h"
#include "server/store/database.h"
#include "shared/base/text.h"
#include "shared/map/map_load.h"
#include "shared/replay/demo/demo_file.h"
#include "shared/replay/demo/demo_layout.h"
#include "shared/replay/run/run_file.h"
#include "shared/replay/run/run_player.h"
#include "shared/sim/mode.h"
#include "tests/support/check.h"
#include "tests/support/process.h"
#include "tests/unit/stored_run.h"

#define PLAYER_KEY "3563f7310498dfec97843d5c1362beac5bab1fe5d97a9dce3e96b43b97dbdd03"
#define SERVER_KEY "9e6239e1d2011b2061df30466212395784caa37268971aafe91318f229256d29"
#define BEST_ID "216fad5f-f885-440a-9495-66f4e9c99a23"

static const LeaderboardKey DASH = {0xb06bad811cc8edc4, 0, 1};
static const int64_t BEST_NS = 2240218772;

// Opening may migrate, so it is done on a copy.
static int copy_folders(void **unused __attribute__((unused))) {
    const char *released = TEST_DATA "/released/0.1";
    Process *copy = PROCESS_START("cp", "-r", released, scratch_path("0.1"));
    const int status = process_await_exit(copy);
    process_destroy(copy);
    return status;
}

static void expect_best_run(Run *run) {
    require(run != NULL);
    assert_string_equal(run_id_text(run->id).text, BEST_ID);
    assert_string_equal(run->profile.name, "Zoë");
    assert_string_equal(run->profile.skin_choice.skin, "fox");
    assert_true(leaderboard_keys_equal(run_leaderboard_key(run), DASH));
    assert_int_equal(run_time_ns(run), BEST_NS);
    assert_int_equal(run->splits[0].time_ns, 832081258);
    assert_int_equal(run->splits[0].keys, KEY_RIGHT);
    assert_int_equal(run->input_log.changes.count, 136);
    assert_int_equal(run->track.items[run->track.count - 1].x, 1349);
    Error error;
    Map *map = map_load(scratch_path("0.1/dash.tmj"), &error);
    require(map != NULL);
    assert_int_equal(map_hash(map), DASH.map_hash);
    assert_true(run_verify(run, map, &error));
    map_destroy(map);
    run_destroy(run);
}

TEST(a_players_runs_and_bests_open) {
    RunLibrary *library = run_library_open(scratch_path("0.1/player/runs"));
    run_library_open_map(library, DASH.map_hash);
    assert_int_equal(run_library_runs(library, DASH.map_hash)->count, 2);
    const PersonalBests *bests = run_library_bests(library, DASH);
    assert_int_equal(bests->attempts, 2);
    assert_int_equal(bests_sum_ns(bests), 832081258 + 914215960);
    Map *map = NULL;
    Run *run = load_stored_run(library, DASH.map_hash, bests->best, &map);
    require(map != NULL);
    assert_int_equal(map_hash(map), DASH.map_hash);
    expect_best_run(run);
    map_destroy(map);
    run_library_close(library);
}

TEST(a_players_settings_open) {
    PrefsFile file;
    Prefs prefs;
    prefs_file_open(&file, scratch_path("0.1/player"), &prefs);
    assert_null(file.trouble);
    assert_string_equal(prefs.profile.name, "Zoë");
    assert_string_equal(prefs.profile.skin_choice.parts[1], "bunny");
    assert_int_equal(prefs.profile.skin_choice.colours[0], 0xFF8800FF);
    assert_string_equal(key_bindings_find(&prefs.keys, "jump")->keys[0], "W");
    assert_true(prefs.video.frame_cap == 30 && prefs.video.ui_scale == 110 &&
                prefs.audio.master == 40);
    assert_true(!prefs.access.screen_shake && prefs.network_overlay && prefs.ghosts.recent == 3);
    assert_true(text_equal(prefs.host.match.mode, "ctf") && prefs.host.match.bots == 6);
    assert_string_equal(prefs.recent.items[0].name, "Soirée");
}

TEST(keys_open) {
    Identity player;
    Identity server;
    Error error;
    require(identity_load(scratch_path("0.1/player/identity.json"), &player, &error));
    require(identity_load(scratch_path("0.1/host/server-key.json"), &server, &error));
    assert_string_equal(key_text(player.key).text, PLAYER_KEY);
    assert_string_equal(key_text(server.key).text, SERVER_KEY);
}

TEST(a_hosts_config_opens) {
    ServerConfig config = config_default();
    Error error;
    require(config_read_file(&config, scratch_path("0.1/server.json"), &error));
    assert_string_equal(config.name, "Soirée");
    assert_true(config.mode == mode_named("race")->id && config.max_players == 12);
    assert_int_equal(config.tunings.values[TUNING_bench_time], 0);
}

static void expect_standing(Database *database) {
    KeyPermissionsList grants = {0};
    Sanctions sanctions = {0};
    Error error;
    require(database_read_access_lists(database, 0, &grants, &sanctions, &error));
    require(grants.count == 1 && sanctions.count == 1);
    assert_string_equal(key_text(grants.items[0].key).text, PLAYER_KEY);
    assert_int_equal(grants.items[0].role, ROLE_ADMIN);
    assert_true(auras_have((Auras){.honours = grants.items[0].honours}, AURA_WINNER));
    assert_int_equal(sanctions.items[0].kind, SANCTION_MUTE);
    assert_string_equal(sanctions.items[0].reason, "too loud");
    free(grants.items);
    free(sanctions.items);
}

TEST(a_hosts_database_opens) {
    Error error;
    Database *database = database_create(scratch_path("0.1/host/hookline.db"));
    require(database_prepare(database, &error));
    expect_standing(database);
    PlayerResult careers[TOP_ROWS];
    int32_t count = 0;
    require(database_read_lifetime_stats(database, NULL, careers, &count, &error) && count == 1);
    assert_true(careers[0].stats.matches == 2 && careers[0].stats.seconds == 37);
    LapRow laps[LAP_ROWS];
    require(database_read_laps(database, DASH, laps, &count, &error) && count == 1);
    assert_int_equal(laps[0].time_ns, BEST_NS);
    Bytes ghost = {0};
    require(database_read_ghost(database, DASH, 1, (RunId){{0}}, &ghost, &error));
    expect_best_run(run_decompress(ghost, &error));
    free(ghost.data);
    database_destroy(database);
}

// A database with two versions of a map, and a run with time penalties and bonuses.
TEST(old_versions_and_time_bonuses_open) {
    const char *released = TEST_DATA "/released/0.2-records";
    free(PROCESS_RUN("cp", "-r", released, scratch_path("0.2-records")));
    Error error;
    Database *database = database_create(scratch_path("0.2-records/hookline.db"));
    OldLaps old;
    require(database_prepare(database, &error) &&
            database_read_old_laps(database, DASH, "speedup-brakes", 2, &old, &error));
    assert_true(old.version_count == 2 && old.count == 2);
    assert_string_equal(old.laps[1].name, "Bo");
    database_destroy(database);

    const LeaderboardKey board = {0xc08af41692d3164b, 0, 1};
    RunLibrary *library = run_library_open(scratch_path("0.2-records/runs"));
    const PersonalBests *bests = run_library_bests(library, board);
    assert_int_equal(bests_segment_ns(bests, bests->splits, 1), -59069890787);
    Run *run = load_stored_run(library, board.map_hash, bests->best, NULL);
    assert_int_equal(run_time_ns(run), 25136823880262);
    assert_int_equal(run->split_added[1], 1508400);
    run_destroy(run);
    run_library_close(library);
}

// Files hold these as numbers, so a new value goes after the last one here.
TEST(stored_numbers_keep_their_meaning) {
    static const char *const WEAPONS[] = {"none",    "hammer", "pistol", "shotgun",
                                          "grenade", "laser",  "puller", "ninja"};
    for (int32_t i = 0; i < COUNT_OF(WEAPONS); i++) {
        assert_string_equal(weapon_name((Weapon)i), WEAPONS[i]);
    }
    static const char *const MODES[] = {"dm", "tdm", "ctf", "instagib", "lms", "race"};
    for (int32_t id = 0; id < COUNT_OF(MODES); id++) {
        assert_ptr_equal(mode_with_id(id), mode_named(MODES[id]));
    }
    assert_int_equal(TILE_FREEZE, 4);
    assert_int_equal(TEAM_SPECTATORS, 3);
    assert_int_equal(PICKUP_WEAPON, 2);
    assert_int_equal(MARK_DOOR, 21);
    assert_int_equal(MARK_PORTAL, 57);
    assert_int_equal(AURA_EXTINGUISHED, 32);
    assert_int_equal(DESIGN_IMAGE_DDNET, 4);
    assert_int_equal(CURVE_BEZIER, 5);
    assert_int_equal(LAYER_QUADS, 2);
    assert_int_equal(PHASE_RESULTS, 6);
    assert_int_equal(PHASE_LOBBY, 7);
    assert_int_equal(PAUSE_RESUMING, 3);
    assert_int_equal(PAUSE_BY_MENU, 2);
    assert_int_equal(STANCE_GHOST, 2);
    assert_int_equal(TEE_DEAD, 2);
    assert_int_equal(HOOK_ON_TEE, 3);
    assert_int_equal(LAP_DONE, 3);
    assert_int_equal(FLAG_DROPPED, 2);
    assert_int_equal(CHANNEL_SERVER, 3);
    assert_int_equal(ROLE_ADMIN, 2);
    assert_int_equal(SANCTION_VOTE_WAIT, 2);
}

static void expect_known(const DemoKinds *kinds) {
    require(kinds->count > 0);
    for (const DemoKind *kind = kinds->items; kind < kinds->items + kinds->count; kind++) {
        if (kind->native == DEMO_UNKNOWN_KIND) {
            fail_msg("\"%s\" has been renamed", kind->name);
        }
        for (int32_t i = 0; i < kind->fields.count; i++) {
            if (kind->fields.items[i].field == NULL) {
                fail_msg("\"%s\" of \"%s\" has been renamed", kind->fields.items[i].name,
                         kind->name);
            }
        }
    }
}

// Readers pass over a name that they do not know, so a renamed member would be lost in silence.
TEST(stored_names_are_still_known) {
    Bytes file;
    Bytes text;
    DemoIndex index;
    DemoLayout layout;
    Error error;
    require(file_read(TEST_DATA "/released/0.1-ctf-server.demo", 1 << 20, &file, &error));
    const DemoSource source = {.data = file.data, .size = file.size};
    require(demo_read_index(source, &index, &error));
    require(demo_read_chunk(source, &index.layout, DEMO_MAX_LAYOUT_BYTES, &text, &error));
    require(demo_layout_parse((const char *)text.data, text.size, &layout, &error));
    expect_known(&layout.records);
    expect_known(&layout.events);
    demo_layout_release(&layout);
    free(text.data);
    free(index.blocks.items);
    free(file.data);
}

TEST(hud_crosshair_and_mouse_settings_open) {
    PrefsFile file;
    Prefs prefs;
    prefs_file_open(&file, TEST_DATA "/released/0.2-hud", &prefs);
    assert_null(file.trouble);
    assert_int_equal(prefs.mouse_sensitivity, 45);
    assert_string_equal(prefs.team_colours, "red-cyan");
    assert_true(prefs.crosshair.size == 150 && prefs.crosshair.colour == 0x4FBF5FFF);
    const HudPosition *position = hud_item_position(&prefs, HUD_HEALTH);
    require(position != NULL);
    assert_near(position->x, 40.04, 0.001);
    assert_int_equal(hud_item_size(&prefs, HUD_HEALTH), 130);
    assert_true(hud_item_is_shown(&prefs, HUD_HEALTH) && !hud_item_is_shown(&prefs, HUD_KILL_FEED));
}

TEST(the_volume_of_match_music_opens) {
    PrefsFile file;
    Prefs prefs;
    prefs_file_open(&file, TEST_DATA "/released/0.2-music", &prefs);
    assert_null(file.trouble);
    assert_int_equal(prefs.audio.music, 0);
    assert_int_equal(prefs.audio.match_music, 70);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_players_runs_and_bests_open),
        cmocka_unit_test(a_players_settings_open),
        cmocka_unit_test(the_volume_of_match_music_opens),
        cmocka_unit_test(keys_open),
        cmocka_unit_test(a_hosts_config_opens),
        cmocka_unit_test(a_hosts_database_opens),
        cmocka_unit_test(old_versions_and_time_bonuses_open),
        cmocka_unit_test(stored_numbers_keep_their_meaning),
        cmocka_unit_test(stored_names_are_still_known),
        cmocka_unit_test(hud_crosshair_and_mouse_settings_open),
    };
    return cmocka_run_group_tests(tests, copy_folders, NULL);
}
