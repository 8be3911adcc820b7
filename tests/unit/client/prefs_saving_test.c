// Saving settings beside another game, on a failing disk, and while being killed.
#include "client/controls/bindings.h"
#include "client/storage/prefs_file.h"
#include "shared/base/file_write.h"
#include "shared/base/folder.h"
#include "shared/base/text.h"
#include "tests/support/check.h"
#include "tests/support/kill_trials.h"
#include "tests/support/process.h"
#include "tests/unit/client/alerts.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    PrefsFile file;
    Prefs prefs;
} Game;

static const char *new_folder(const char *name) {
    Error error;
    require(folder_create(scratch_path(name), &error));
    return scratch_path(name);
}

static Game *game_open(const char *folder) {
    Game *game = NEW(Game);
    prefs_file_open(&game->file, folder, &game->prefs);
    game->file.save.default_keys = bindings_default();
    return game;
}

static void game_close(Game *game) {
    prefs_file_close(&game->file, &game->prefs);
    free(game);
}

static PublicKey player(int32_t number) {
    return (PublicKey){{(uint8_t)number, 1}};
}

static void rebind(Prefs *prefs, Action action, int32_t slot, const char *key) {
    KeyBinding binding = bindings_for_action(&prefs->keys, action);
    text_copy(binding.keys[slot], sizeof binding.keys[slot], key);
    key_bindings_set(&prefs->keys, &binding);
}

static void add_servers(SavedServers *servers, int32_t count,
                        void (*add)(SavedServers *, const char *, const char *)) {
    for (int32_t i = 0; i < count; i++) {
        char address[16];
        snprintf(address, sizeof address, "host%d", i);
        add(servers, address, "");
    }
}

TEST(two_games_each_keep_their_additions_and_removals) {
    const char *folder = new_folder("lists");
    Game *a = game_open(folder);
    known_players_set(&a->prefs.friends, player(1), "Gone", true);
    saved_servers_add(&a->prefs.favourites, "gone", "");
    game_close(a);

    a = game_open(folder);
    Game *b = game_open(folder);
    known_players_set(&a->prefs.friends, player(1), "Gone", false);
    saved_servers_remove(&a->prefs.favourites, "gone");
    Prefs *both[] = {&a->prefs, &b->prefs};
    const char *names[] = {"a", "b"};
    for (int32_t i = 0; i < 2; i++) {
        known_players_set(&both[i]->friends, player(2 + i), names[i], true);
        known_players_set(&both[i]->muted, player(4 + i), names[i], true);
        saved_servers_add(&both[i]->favourites, names[i], "");
        saved_servers_add_recent(&both[i]->recent, names[i], "");
        hud_positions_set(&both[i]->hud, names[i], 1, 2);
        rebind(both[i], i == 0 ? ACTION_FIRE : ACTION_HOOK, 0, names[i]);
    }
    game_close(a);
    game_close(b);

    a = game_open(folder);
    const Prefs *prefs = &a->prefs;
    assert_false(known_players_have(&prefs->friends, player(1)));
    assert_false(saved_servers_have(&prefs->favourites, "gone"));
    assert_true(prefs->friends.count == 2 && prefs->muted.count == 2);
    assert_true(prefs->favourites.count == 2 && prefs->hud.count == 2 && prefs->keys.count == 2);
    assert_string_equal(prefs->recent.items[0].address, "b");
    assert_string_equal(prefs->recent.items[1].address, "a");
    game_close(a);
}

TEST(two_games_each_rebind_one_key_of_an_action) {
    const char *folder = new_folder("keys");
    Game *a = game_open(folder);
    Game *b = game_open(folder);
    rebind(&a->prefs, ACTION_LEFT, 0, "J");
    rebind(&b->prefs, ACTION_LEFT, 1, "K");
    game_close(a);
    game_close(b);
    a = game_open(folder);
    assert_string_equal(bindings_key_name(&a->prefs.keys, ACTION_LEFT, 0), "J");
    assert_string_equal(bindings_key_name(&a->prefs.keys, ACTION_LEFT, 1), "K");
    game_close(a);
}

TEST(a_full_recent_list_keeps_the_server_that_another_game_has_rejoined) {
    const char *folder = new_folder("recent");
    Game *a = game_open(folder);
    add_servers(&a->prefs.recent, MAX_RECENT_SERVERS, saved_servers_add_recent);
    prefs_file_flush(&a->file, &a->prefs);
    Game *b = game_open(folder);
    saved_servers_add_recent(&a->prefs.recent, "host0", "");
    saved_servers_add_recent(&b->prefs.recent, "new", "");
    game_close(a);
    game_close(b);
    a = game_open(folder);
    assert_string_equal(a->prefs.recent.items[0].address, "new");
    assert_string_equal(a->prefs.recent.items[1].address, "host0");
    assert_false(saved_servers_have(&a->prefs.recent, "host1"));
    game_close(a);
}

TEST(a_full_list_of_favourites_or_friends_loses_none_and_says_so) {
    static Prefs prefs;
    add_servers(&prefs.favourites, MAX_SAVED_SERVERS + 1, saved_servers_add);
    assert_true(saved_servers_have(&prefs.favourites, "host0"));
    assert_int_equal(take_alerts("the favourites are full"), 1);
    for (int32_t i = 0; i <= MAX_KNOWN_PLAYERS; i++) {
        known_players_set(&prefs.friends, player(i), "Bea", true);
    }
    assert_int_equal(take_alerts("the list is full"), 1);
}

TEST(frames_go_on_while_a_save_waits_for_the_lock) {
    const char *path = scratch_path("locked/settings.json");
    Game *game = game_open(new_folder("locked"));
    Error error;
    FileLock *lock = file_lock(path, &error);
    require(lock != NULL);
    for (int32_t second = 0; second < 6; second++) {
        game->prefs.audio.music = second / 2;
        prefs_file_update(&game->file, &game->prefs, second);
    }
    assert_null(game->file.trouble);
    assert_true(game->file.saving);
    scratch_file("locked/settings.json", "{\"minimap\": false}");
    file_unlock(lock);
    game_close(game);

    game = game_open(scratch_path("locked"));
    assert_int_equal(game->prefs.audio.music, 2);
    assert_false(game->prefs.minimap);
    game_close(game);
}

TEST(a_symbolic_link_is_written_through) {
    const char *folder = new_folder("linked");
    const char *link = scratch_path("linked/settings.json");
    new_folder("dotfiles");
    require(symlink(scratch_file("dotfiles/settings.json", "{}"), link) == 0);
    Game *game = game_open(folder);
    game->prefs.audio.music = 7;
    game_close(game);
    struct stat status;
    assert_true(lstat(link, &status) == 0 && S_ISLNK(status.st_mode));
    game = game_open(scratch_path("dotfiles"));
    assert_int_equal(game->prefs.audio.music, 7);
    game_close(game);
}

TEST(a_failed_save_raises_one_alert_and_is_tried_again) {
    Game *game = game_open(scratch_path("late"));
    game->prefs.audio.music = 7;
    for (int32_t second = 0; second < 30; second++) {
        if (second == 20) {
            assert_int_equal(take_alerts("settings.json cannot be written"), 1);
            new_folder("late");
        }
        prefs_file_update(&game->file, &game->prefs, second);
        if (game->file.saving) {
            worker_finish(game->file.worker);
        }
    }
    Game *other = game_open(scratch_path("late"));
    assert_int_equal(other->prefs.audio.music, 7);
    game_close(other);
    game_close(game);
}

TEST(a_bad_value_is_replaced_only_once_a_copy_is_kept) {
    static const char TEXT[] = "{\"favourites\": [\"my.server\"]}";
    const char *folder = new_folder("bad");
    scratch_file("bad/settings.json", TEXT);
    Game *game = game_open(folder);
    saved_servers_add(&game->prefs.favourites, "other", "");
    game_close(game);
    Bytes copy;
    Error error;
    require(file_read(scratch_path("bad/settings.json.1.bak"), 100, &copy, &error));
    assert_string_equal((const char *)copy.data, TEXT);
    free(copy.data);
}

static bool save_friend(const char *folder, int32_t number, void *context) {
    (void)context;
    Game *game = game_open(folder);
    known_players_set(&game->prefs.friends, player(number), "Bea", true);
    prefs_file_flush(&game->file, &game->prefs);
    const bool saved = game->file.trouble == NULL;
    game_close(game);
    return saved;
}

// The next save must work too: no lock is left behind.
static void check_friends(const char *folder, int32_t acknowledged, void *context) {
    Game *game = game_open(folder);
    assert_null(game->file.trouble);
    assert_between(game->prefs.friends.count, acknowledged, acknowledged + 1);
    for (int32_t number = 1; number <= acknowledged; number++) {
        assert_true(known_players_have(&game->prefs.friends, player(number)));
    }
    game_close(game);
    assert_true(save_friend(folder, 99, context));
}

TEST(a_kill_inside_a_save_loses_nothing_acknowledged) {
    kill_trials_run(&(KillTrials){save_friend, check_friends, NULL});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_games_each_keep_their_additions_and_removals),
        cmocka_unit_test(two_games_each_rebind_one_key_of_an_action),
        cmocka_unit_test(a_full_recent_list_keeps_the_server_that_another_game_has_rejoined),
        cmocka_unit_test(a_full_list_of_favourites_or_friends_loses_none_and_says_so),
        cmocka_unit_test(frames_go_on_while_a_save_waits_for_the_lock),
        cmocka_unit_test(a_symbolic_link_is_written_through),
        cmocka_unit_test(a_failed_save_raises_one_alert_and_is_tried_again),
        cmocka_unit_test(a_bad_value_is_replaced_only_once_a_copy_is_kept),
        cmocka_unit_test(a_kill_inside_a_save_loses_nothing_acknowledged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
