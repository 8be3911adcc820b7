// Settings on two computers with one account, through a real community in simulated time.
#include "client/view/hud/hud_items.h"
#include "shared/base/file_write.h"
#include "tests/support/full_disk.h"
#include "tests/support/kill_trials.h"
#include "tests/unit/client/simulated_games.h"

static PublicKey player(int32_t number) {
    return (PublicKey){{(uint8_t)number}};
}

static bool has_friend(const Game *game, int32_t number) {
    return known_players_have(&game->prefs.friends, player(number));
}

static void set_friend(Game *game, int32_t number, bool listed) {
    known_players_set(&game->prefs.friends, player(number), "Friend", listed);
}

static Game *add_second_computer(Game *first) {
    Game *second = add_game();
    sign_in(second, make_code(first));
    require(second->online.is_signed_in);
    return second;
}

static void restart(Game *game) {
    game_quit(game);
    game_launch(game);
    settle();
}

static void put_as(const Game *game, const char *text) {
    TestConnection *other = greet_with(world.community, &game->user_data.identity, 2);
    const int32_t revision = account_seen(other).settings_revision;
    SealedSettings *sealed = NEW(SealedSettings);
    Error error;
    require(settings_seal(&other->identity, text, sealed, &error));
    assert_done(test_connection_ask(
        other, REQUEST(PUT_SETTINGS, .settings = settings_chunk(sealed, revision, 0))));
    free(sealed);
    test_connection_close(other);
}

static bool account_holds(const Game *game, const char *part) {
    TestConnection *other = greet_with(world.community, &game->user_data.identity, 2);
    int32_t revision = 0;
    char *text = get_settings(other, &revision);
    require(text != NULL);
    const bool holds = strstr(text, part) != NULL;
    free(text);
    test_connection_close(other);
    return holds;
}

TEST(a_change_reaches_the_other_computer_sealed_and_then_all_is_quiet) {
    Game *first = add_game_with_account("Ada");
    Game *second = add_second_computer(first);
    saved_servers_add(&first->prefs.favourites, "attic.example", "Attic");
    saved_servers_add(&first->prefs.favourites, "cellar.example", "Cellar");
    settle();
    assert_string_equal(second->prefs.favourites.items[1].address, "attic.example");
    assert_false(simulated_link_has_sent(&first->link, "attic", 5));
    assert_int_equal(model_of(second)->sync.state, PROGRESS_DONE);

    const int32_t revision = model_of(first)->account.settings_revision;
    const uint64_t stamp = file_change_stamp(path_in(second, "settings.json"));
    restart(second);
    assert_int_equal(model_of(first)->account.settings_revision, revision);
    assert_int_equal(file_change_stamp(path_in(second, "settings.json")), stamp);
}

TEST(changes_made_offline_on_two_computers_both_survive) {
    Game *first = add_game_with_account("Ada");
    set_friend(first, 1, true);
    set_friend(first, 2, true);
    first->prefs.access.grid = false;
    Game *second = add_second_computer(first);
    first->link.is_cut = second->link.is_cut = true;

    KeyBindings usual = bindings_default();
    const KeyBinding left = *key_bindings_find(&usual, "left");
    KeyBinding changed = left;
    text_copy(changed.keys[0], PREF_NAME_SIZE, "J");
    key_bindings_set(&first->prefs.keys, &changed);
    first->prefs.chat_bubbles = false;
    set_friend(first, 1, false);
    set_friend(first, 3, true);
    saved_servers_add(&first->prefs.favourites, "attic.example", "Attic");

    changed = left;
    text_copy(changed.keys[1], PREF_NAME_SIZE, "K");
    key_bindings_set(&second->prefs.keys, &changed);
    second->prefs.access.grid = true;
    set_friend(second, 4, true);
    saved_servers_add(&second->prefs.favourites, "cellar.example", "Cellar");
    restart(first);
    restart(second);

    first->link.is_cut = second->link.is_cut = false;
    settle();
    for (int32_t i = 0; i < world.count; i++) {
        const Game *game = world.games[i];
        assert_false(game->prefs.chat_bubbles);
        assert_true(game->prefs.access.grid);
        assert_string_equal(bindings_key_name(&game->prefs.keys, ACTION_LEFT, 0), "J");
        assert_string_equal(bindings_key_name(&game->prefs.keys, ACTION_LEFT, 1), "K");
        assert_true(!has_friend(game, 1) && has_friend(game, 2) && has_friend(game, 3) &&
                    has_friend(game, 4));
        assert_int_equal(game->prefs.favourites.count, 2);
    }
}

TEST(what_belongs_to_a_computer_or_a_run_stays_there) {
    Game *first = add_game_with_account("Ada");
    Game *second = add_second_computer(first);
    text_copy(first->prefs.profile.name, NAME_SIZE, "For this run");
    prefs_file_ignore_changes(&first->file, &first->prefs);
    first->prefs.video.ui_scale = 125;
    first->prefs.audio.music = 0;
    first->prefs.host.internet = INTERNET_EVERYONE;
    saved_servers_add_recent(&first->prefs.recent, "192.0.2.1", "Next door");
    second->prefs.audio.master = 5;
    second->prefs.key_hints = false;
    settle();
    const char *const absent[] = {"video", "audio", "host", "recent", "community", "For this"};
    for (int32_t i = 0; i < COUNT_OF(absent); i++) {
        assert_false(account_holds(first, absent[i]));
    }
    assert_false(first->prefs.key_hints);
    assert_int_equal(first->prefs.video.ui_scale, 125);
    assert_int_equal(first->prefs.audio.master, prefs_default().audio.master);
    assert_string_equal(first->prefs.profile.name, "For this run");
    assert_string_equal(second->prefs.profile.name, "Ada");
    assert_string_equal(second->prefs.community.address, COMMUNITY_ADDRESS);
}

TEST(a_first_sign_in_joins_both_sides_and_signing_out_restores_the_computers) {
    Game *first = add_game_with_account("Ada");
    first->prefs.chat_bubbles = false;
    set_friend(first, 1, true);
    Game *second = add_game_with_account("Bea");
    second->prefs.access.flashes = false;
    set_friend(second, 2, true);
    const SignInCode code = make_code(first);
    sign_in(second, code);
    for (int32_t i = 0; i < world.count; i++) {
        const Game *game = world.games[i];
        assert_string_equal(game->prefs.profile.name, "Ada");
        assert_false(game->prefs.chat_bubbles || game->prefs.access.flashes);
        assert_true(has_friend(game, 1) && has_friend(game, 2));
    }

    act(second, &(AppAction){.kind = APP_SIGN_OUT});
    assert_string_equal(second->prefs.profile.name, "Bea");
    assert_true(second->prefs.chat_bubbles && !has_friend(second, 1) && has_friend(second, 2));
    assert_false(file_holds(second, "settings.json", "Ada") || account_holds(second, "Ada"));

    sign_in(second, code);
    assert_string_equal(first->prefs.profile.name, "Ada");
    assert_true(has_friend(first, 1) && has_friend(second, 1));
}

TEST(a_sign_out_that_was_cut_short_is_completed_at_the_next_start) {
    Game *first = add_game_with_account("Ada");
    Game *second = add_game_with_account("Bea");
    sign_in(second, make_code(first));
    game_quit(second);
    Error error;
    require(file_remove(path_in(second, "account-key.json"), &error));
    second->link.is_cut = true;
    restart(second);
    assert_string_equal(second->prefs.profile.name, "Bea");
}

TEST(keys_and_values_of_a_later_version_survive_on_both_sides) {
    Game *game = add_game_with_account("Ada");
    put_as(game, "{\"version\": 1, \"hats\": {\"top\": 3}, \"ghosts\": {\"author\": 9}}");
    game_quit(game);
    const char *local = "{\"own_future\": 7, \"community\": {\"address\": \"community.example\"}}";
    Error error;
    require(file_write(path_in(game, "settings.json"), local, strlen(local), &error));
    restart(game);
    game->prefs.ghosts.record = true;
    settle();
    assert_true(account_holds(game, "\"hats\":{\"top\":3}"));
    assert_true(account_holds(game, "\"author\":9,\"record\":true"));
    assert_true(file_holds(game, "settings.json", "own_future"));
    assert_false(file_holds(game, "settings.json", "hats"));
}

TEST(a_copy_that_cannot_be_read_is_never_replaced) {
    const char *const copies[] = {"{\"version\": 2, \"key_hints\": false}", "[1]", "{"};
    Game *game = add_game_with_account("Ada");
    for (int32_t i = 0; i < COUNT_OF(copies); i++) {
        put_as(game, copies[i]);
        set_friend(game, i + 1, true);
        settle();
        assert_int_equal(model_of(game)->sync.state, PROGRESS_FAILED);
        assert_true(game->prefs.key_hints && account_holds(game, copies[i]));
        assert_true(file_holds(game, "settings.json", key_text(player(i + 1)).text));
    }
}

TEST(a_community_that_has_lost_the_settings_takes_none_away) {
    Game *game = add_game_with_account("Ada");
    set_friend(game, 1, true);
    settle();
    ask(game, EMPTY_REQUEST(DELETE_ACCOUNT));
    ask(game, REQUEST(REGISTER, .name = "Ada"));
    assert_true(has_friend(game, 1) && account_holds(game, "Friend"));

    // As after restoring a backup: an earlier revision, without the newer changes.
    set_friend(game, 2, true);
    settle();
    game_quit(game);
    TestConnection *other = greet_with(world.community, &game->user_data.identity, 2);
    assert_done(test_connection_ask(other, EMPTY_REQUEST(DELETE_ACCOUNT)));
    assert_done(ask_name(other, COMMUNITY_REGISTER, "Ada"));
    put_as(game, "{\"version\": 1}");
    restart(game);
    assert_true(has_friend(game, 1) && has_friend(game, 2) && account_holds(game, "Friend"));
}

TEST(a_deleted_settings_file_comes_back_from_the_account) {
    Game *game = add_game_with_account("Ada");
    set_friend(game, 1, true);
    settle();
    game_quit(game);
    Error error;
    require(file_remove(path_in(game, "settings.json"), &error));
    game_launch(game);
    choose_community(game);
    assert_true(has_friend(game, 1));
}

TEST(a_change_that_is_undone_while_its_answer_is_lost_stays_undone) {
    Game *game = add_game_with_account("Ada");
    game->link.cuts_after_put = true;
    set_friend(game, 1, true);
    settle();
    require(game->link.is_cut && account_holds(game, "Friend"));
    set_friend(game, 1, false);
    settle();
    game->link.is_cut = false;
    settle();
    assert_false(has_friend(game, 1) || account_holds(game, "Friend"));
}

TEST(a_change_made_while_a_merge_runs_is_kept) {
    Game *game = add_game_with_account("Ada");
    put_as(game, "{\"version\": 1, \"key_hints\": false, \"ghosts\": {\"recent\": 3}}");
    while (game->file.merge_state != MERGE_RUNNING) {
        community_client_update(game->client, &game->active, &(Toasts){0}, ++world.community->now);
    }
    game->prefs.ghosts.recent = 5;
    settle();
    assert_false(game->prefs.key_hints);
    assert_int_equal(game->prefs.ghosts.recent, 5);
    assert_true(account_holds(game, "\"recent\":5"));
}

TEST(a_full_disk_loses_neither_sides_changes) {
    Game *game = add_game_with_account("Ada");
    for (int32_t i = 1; i <= 12; i++) {
        set_friend(game, i, true); // so that the file is past what the full disk takes
    }
    Game *second = add_second_computer(game);
    game->link.is_cut = true;
    set_friend(second, 20, true);
    settle();
    game_quit(second);

    set_disk_full(true);
    set_friend(game, 21, true);
    game->link.is_cut = false;
    settle();
    const Progress sync = model_of(game)->sync;
    set_disk_full(false);
    assert_int_equal(sync.state, PROGRESS_FAILED);
    assert_int_equal(take_alerts("cannot be written"), 1);

    restart(second);
    assert_int_equal(game->prefs.friends.count, 14);
    assert_int_equal(second->prefs.friends.count, 14);
}

// --- Kills

// The account's copy has `recent` at its revision. Returns whether the machine had changes.
static bool merge_revision(const char *folder, int32_t revision, Prefs *prefs, bool *is_saved) {
    PrefsFile *file = NEW(PrefsFile);
    prefs_file_open(file, folder, prefs);
    SettingsMerge *merge = prefs_file_prepare_merge(file);
    char text[64];
    snprintf(text, sizeof text, "{\"version\":1,\"ghosts\":{\"recent\":%d}}", revision);
    merge->remote = cJSON_Parse(text);
    merge->revision = revision;
    prefs_file_start_merge(file, prefs);
    prefs_file_flush(file, prefs);
    *is_saved = file->merge_state == MERGE_DONE;
    const bool had_changes = merge->to_send != NULL;
    prefs_file_close(file, prefs);
    free(file);
    return had_changes;
}

static bool save_merge(const char *folder, int32_t number, void *prefs) {
    bool is_saved = false;
    merge_revision(folder, number, prefs, &is_saved);
    return is_saved;
}

static void check_merge(const char *folder, int32_t acknowledged, void *prefs) {
    (void)acknowledged;
    bool is_saved = false;
    assert_false(merge_revision(folder, 9, prefs, &is_saved));
    assert_int_equal(((const Prefs *)prefs)->ghosts.recent, 9);
}

TEST(after_a_kill_in_a_merge_the_accounts_changes_are_not_taken_for_the_computers) {
    static Prefs prefs;
    kill_trials_run(&(KillTrials){save_merge, check_merge, &prefs});
}

// --- What was released

TEST(a_released_signed_in_folder_opens_syncs_and_signs_out) {
    Game *game = add_computer();
    const char *released = TEST_DATA "/released/0.2-signed-in";
    free(PROCESS_RUN("cp", "-r", released, game->folder));
    game->link.is_cut = true;
    game_launch(game);
    assert_true(game->user_data.is_signed_in);
    assert_string_equal(key_text(game->user_data.identity.key).text,
                        "56f60d0f287d0f6431e4b64cfa212f510b5668b176c8ee8dac95ab9ffbb89406");
    assert_string_equal(game->prefs.community.address, COMMUNITY_ADDRESS);
    assert_int_equal(game->prefs.host.internet, INTERNET_EVERYONE);

    // The base shows that friend 3 is new here, and that the account has removed friend 1.
    TestConnection *other = greet_with(world.community, &game->user_data.identity, 2);
    assert_done(ask_name(other, COMMUNITY_REGISTER, "Ada"));
    Bytes copy = {0};
    Error error;
    require(file_read(path_in(game, "account-copy.json"), 1024, &copy, &error));
    for (int32_t revision = 1; revision <= 5; revision++) {
        put_as(game, (const char *)copy.data);
    }
    free(copy.data);
    game->link.is_cut = false;
    settle();
    assert_true(!has_friend(game, 1) && has_friend(game, 2) && has_friend(game, 3));

    act(game, &(AppAction){.kind = APP_SIGN_OUT});
    assert_string_equal(key_text(game->user_data.identity.key).text,
                        "aa7b90fe02596c01ee14b2c10cc82416ce0c856cb5c813a9885d2555277ea90a");
    assert_string_equal(game->prefs.profile.name, "Bea");
}

TEST(the_hud_merges_item_by_item_and_the_sensitivity_stays) {
    Game *first = add_game_with_account("Ada");
    hud_item_show(&first->prefs, HUD_NEWS, false);
    hud_item_resize(&first->prefs, HUD_VOTE, 70);
    Game *second = add_second_computer(first);
    first->link.is_cut = second->link.is_cut = true;
    hud_item_move(&first->prefs, HUD_CHAT, (Rect){0, 0, 100, 100}, (Vec2){20, 30});
    hud_item_show(&first->prefs, HUD_NEWS, true);
    first->prefs.crosshair.size = 150;
    first->prefs.mouse_sensitivity = 50;
    hud_item_resize(&second->prefs, HUD_CHAT, 120);
    hud_item_reset(&second->prefs, HUD_VOTE);
    hud_item_show(&second->prefs, HUD_KILL_FEED, false);
    second->prefs.crosshair.colour = 0x4FBF5FFF;
    text_copy(second->prefs.team_colours, PREF_NAME_SIZE, "red-cyan");
    restart(first);
    restart(second);
    first->link.is_cut = second->link.is_cut = false;
    settle();
    for (int32_t i = 0; i < world.count; i++) {
        const Prefs *prefs = &world.games[i]->prefs;
        assert_non_null(hud_item_position(prefs, HUD_CHAT));
        assert_true(hud_item_size(prefs, HUD_CHAT) == 120 && hud_item_size(prefs, HUD_VOTE) == 100);
        assert_true(hud_item_is_shown(prefs, HUD_NEWS) && !hud_item_is_shown(prefs, HUD_KILL_FEED));
        assert_true(prefs->crosshair.size == 150 && prefs->crosshair.colour == 0x4FBF5FFF);
        assert_string_equal(prefs->team_colours, "red-cyan");
    }
    assert_false(account_holds(first, "sensitivity"));
    assert_int_equal(first->prefs.mouse_sensitivity, 50);
    assert_int_equal(second->prefs.mouse_sensitivity, USUAL_SENSITIVITY);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAMES_TEST(a_change_reaches_the_other_computer_sealed_and_then_all_is_quiet),
        GAMES_TEST(changes_made_offline_on_two_computers_both_survive),
        GAMES_TEST(what_belongs_to_a_computer_or_a_run_stays_there),
        GAMES_TEST(a_first_sign_in_joins_both_sides_and_signing_out_restores_the_computers),
        GAMES_TEST(a_sign_out_that_was_cut_short_is_completed_at_the_next_start),
        GAMES_TEST(keys_and_values_of_a_later_version_survive_on_both_sides),
        GAMES_TEST(a_copy_that_cannot_be_read_is_never_replaced),
        GAMES_TEST(a_community_that_has_lost_the_settings_takes_none_away),
        GAMES_TEST(a_deleted_settings_file_comes_back_from_the_account),
        GAMES_TEST(a_change_that_is_undone_while_its_answer_is_lost_stays_undone),
        GAMES_TEST(a_change_made_while_a_merge_runs_is_kept),
        GAMES_TEST(a_full_disk_loses_neither_sides_changes),
        cmocka_unit_test(
            after_a_kill_in_a_merge_the_accounts_changes_are_not_taken_for_the_computers),
        GAMES_TEST(a_released_signed_in_folder_opens_syncs_and_signs_out),
        GAMES_TEST(the_hud_merges_item_by_item_and_the_sensitivity_stays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
