// The settings file: what it keeps, and what it must never destroy.
#include "client/storage/prefs_file.h"
#include "client/storage/prefs_json.h"
#include "shared/base/json.h"
#include "shared/base/log.h"
#include "shared/base/text.h"
#include "tests/support/check.h"
#include "tests/support/process.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    PrefsFile file;
    Prefs prefs;
} OpenPrefs;

// With NULL, whatever the file holds is left.
static OpenPrefs *open_with(const char *text) {
    if (text != NULL) {
        scratch_file("settings.json", text);
    }
    OpenPrefs *opened = NEW(OpenPrefs);
    prefs_file_open(&opened->file, scratch_path(""), &opened->prefs);
    return opened;
}

static void save_and_close(OpenPrefs *opened) {
    prefs_file_close(&opened->file, &opened->prefs);
    free(opened);
}

static char *file_text(void) {
    Bytes bytes;
    Error error;
    require(file_read(scratch_path("settings.json"), 1 << 20, &bytes, &error));
    return (char *)bytes.data;
}

static void expect_file(const char *expected) {
    char *text = file_text();
    cJSON_Minify(text);
    assert_string_equal(text, expected);
    free(text);
}

TEST(every_kind_of_value_comes_back) {
    const PublicKey key = identity_create().key;
    OpenPrefs *opened = open_with("{}");
    Prefs *prefs = &opened->prefs;
    text_copy(prefs->profile.name, NAME_SIZE, "Жанна \"忍者\"");
    text_copy(prefs->profile.skin_choice.parts[1], SKIN_SIZE, "fox");
    prefs->profile.skin_choice.colours[6] = 0x00A0B0FF;
    prefs->video.frame_cap = 144;
    prefs->access.flashes = false;
    key_bindings_set(&prefs->keys, &(KeyBinding){"jump", {"", "Mouse 4"}});
    hud_positions_set(&prefs->hud, "chat", 12.5F, 80);
    known_players_set(&prefs->friends, key, "Bea", true);
    saved_servers_add(&prefs->recent, "old.example:9", "Old");
    saved_servers_add(&prefs->recent, "new.example", "New");
    save_and_close(opened);

    opened = open_with(NULL);
    prefs = &opened->prefs;
    assert_null(opened->file.trouble);
    assert_string_equal(prefs->profile.name, "Жанна \"忍者\"");
    assert_string_equal(prefs->profile.skin_choice.parts[1], "fox");
    assert_int_equal(prefs->profile.skin_choice.colours[6], 0x00A0B0FF);
    assert_int_equal(prefs->video.frame_cap, 144);
    assert_false(prefs->access.flashes);
    assert_string_equal(key_bindings_find(&prefs->keys, "jump")->keys[1], "Mouse 4");
    assert_near(hud_positions_find(&prefs->hud, "chat")->x, 12.5, 0.001);
    assert_true(known_players_have(&prefs->friends, key));
    assert_string_equal(prefs->recent.items[0].name, "New");
    assert_string_equal(prefs->recent.items[1].address, "old.example:9");
    free(opened);
}

TEST(unknown_keys_are_kept_at_every_level) {
    OpenPrefs *opened = open_with("\xEF\xBB\xBF{\"version\": 1,\r\n\"later\": [1], "
                                  "\"video\": {\"hdr\": {\"nits\": 600}, \"vsync\": true}}");
    opened->prefs.video.vsync = false;
    save_and_close(opened);
    expect_file("{\"version\":1,\"later\":[1],\"video\":{\"hdr\":{\"nits\":600},\"vsync\":false}}");
}

TEST(a_bad_value_falls_back_and_is_named) {
    OpenPrefs *opened = open_with("{\"audio\": {\"music\": 250, \"master\": 35}}");
    assert_int_equal(opened->prefs.audio.music, prefs_default().audio.music);
    assert_int_equal(opened->prefs.audio.master, 35);
    assert_non_null(opened->file.trouble);
    LogLine lines[2];
    require(log_recent(lines, 2) == 2);
    assert_contains(lines[0].text,
                    "audio.music is ignored: it must be a whole number from 0 to 100");
    free(opened);
}

TEST(music_that_was_off_stays_off_in_matches_and_the_two_volumes_are_then_separate) {
    OpenPrefs *opened = open_with("{\"audio\": {\"music\": 0}}");
    assert_int_equal(opened->prefs.audio.match_music, 0);
    opened->prefs.audio.music = 30;
    save_and_close(opened);
    opened = open_with(NULL);
    assert_int_equal(opened->prefs.audio.match_music, 0);
    free(opened);

    opened = open_with("{\"audio\": {\"music\": 30}}");
    opened->prefs.audio.music = 0;
    save_and_close(opened);
    opened = open_with(NULL);
    assert_int_equal(opened->prefs.audio.match_music, prefs_default().audio.match_music);
    free(opened);
}

TEST(values_of_the_wrong_shape_are_all_survived) {
    OpenPrefs *opened =
        open_with("{\"player\": [\"name\"], \"video\": 3, \"keys\": {\"jump\": [1], "
                  "\"fire\": [\"F\"]}, \"hud\": {\"chat\": [5]}, \"friends\": {\"x\": 1}, "
                  "\"recent\": [\"a\"], \"tints\": {\"body\": \"red\"}}");
    assert_int_equal(opened->prefs.keys.count, 1);
    assert_int_equal(
        opened->prefs.hud.count + opened->prefs.friends.count + opened->prefs.recent.count, 0);
    opened->prefs.video.ui_scale = 125;
    save_and_close(opened);
    opened = open_with(NULL);
    assert_int_equal(opened->prefs.video.ui_scale, 125);
    free(opened);
}

TEST(a_file_that_cannot_be_read_is_never_replaced) {
    static const char *const FILES[] = {"{\"audio\":{\"mus", "", "[]", "{\"version\":2}"};
    for (int32_t i = 0; i < COUNT_OF(FILES); i++) {
        OpenPrefs *opened = open_with(FILES[i]);
        assert_non_null(opened->file.trouble);
        opened->prefs.audio.music = 5;
        save_and_close(opened);
        expect_file(FILES[i]);
    }
}

TEST(a_file_that_breaks_while_the_game_runs_is_never_replaced) {
    OpenPrefs *opened = open_with("{}");
    scratch_file("settings.json", "{oops");
    opened->prefs.audio.music = 5;
    prefs_file_flush(&opened->file, &opened->prefs);
    assert_non_null(opened->file.trouble);
    save_and_close(opened);
    expect_file("{oops");
}

TEST(a_change_is_saved_once_it_has_settled) {
    OpenPrefs *opened = open_with("{}");
    for (int32_t frame = 1; frame <= 20; frame++) {
        opened->prefs.audio.music = frame;
        prefs_file_update(&opened->file, &opened->prefs, frame * 0.1);
    }
    expect_file("{}");
    prefs_file_update(&opened->file, &opened->prefs, 3);
    require(opened->file.saving);
    worker_finish(opened->file.worker);
    expect_file("{\"version\":1,\"audio\":{\"music\":20}}");
    save_and_close(opened);
}

TEST(neither_a_flag_nor_a_second_window_overwrites_a_setting) {
    OpenPrefs *first = open_with("{}");
    OpenPrefs *second = open_with(NULL);
    first->prefs.video.frame_cap = 30;
    prefs_file_ignore_changes(&first->file, &first->prefs);
    first->prefs.key_hints = false;
    second->prefs.chat_bubbles = false;
    save_and_close(first);
    save_and_close(second);
    expect_file("{\"version\":1,\"key_hints\":false,\"chat_bubbles\":false}");
}

TEST(a_full_list_of_servers_forgets_its_oldest) {
    SavedServers servers = {0};
    for (int32_t i = 0; i <= MAX_RECENT_SERVERS; i++) {
        char address[16];
        snprintf(address, sizeof address, "host%d", i);
        saved_servers_add_recent(&servers, address, "");
    }
    saved_servers_add_recent(&servers, "host5", "");
    assert_int_equal(servers.count, MAX_RECENT_SERVERS);
    assert_string_equal(servers.items[0].address, "host5");
    assert_false(saved_servers_have(&servers, "host0"));
    assert_true(saved_servers_have(&servers, "host1"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_value_comes_back),
        cmocka_unit_test(unknown_keys_are_kept_at_every_level),
        cmocka_unit_test(a_bad_value_falls_back_and_is_named),
        cmocka_unit_test(
            music_that_was_off_stays_off_in_matches_and_the_two_volumes_are_then_separate),
        cmocka_unit_test(values_of_the_wrong_shape_are_all_survived),
        cmocka_unit_test(a_file_that_cannot_be_read_is_never_replaced),
        cmocka_unit_test(a_file_that_breaks_while_the_game_runs_is_never_replaced),
        cmocka_unit_test(a_change_is_saved_once_it_has_settled),
        cmocka_unit_test(neither_a_flag_nor_a_second_window_overwrites_a_setting),
        cmocka_unit_test(a_full_list_of_servers_forgets_its_oldest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
