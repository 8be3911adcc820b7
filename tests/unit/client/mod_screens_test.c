// Mods on the game's screens: settings, hosting, votes, server lists and downloads.
#include "client/app/launch_options.h"
#include "client/screens/connecting/connecting_screen.h"
#include "client/screens/match/match_screen.h"
#include "client/storage/prefs_json.h"
#include "client/view/sound/game_audio.h"
#include "shared/base/file_write.h"
#include "shared/base/folder.h"
#include "shared/base/hash.h"
#include "shared/mod/mod_folder.h"
#include "tests/lab/fixtures.h"
#include "tests/support/mod_fixture.h"
#include "tests/support/process.h"
#include "tests/unit/client/alerts.h"
#include "tests/unit/client/menu_fixture.h"

#include <stdio.h>

#define MAGENTA colour_rgb(0xFF00FF)
#define PARSE(launch, ...) parse(launch, (const char *const[]){__VA_ARGS__, NULL})

enum { WIDTH = 400, HEIGHT = 240, ALL = WIDTH * HEIGHT };

static const char COVER[] = C_SOURCE(
    static void cover(void) { hl_fill_rect(hl_view_x(), hl_view_y(), hl_view_width(), hl_view_height(), 0xFF00FFFF);
    } void draw_foreground(void) { cover(); } void draw_hud(void) { cover(); });

// The data folder is scratch_path(""), with the mods "cover" and "rules".
static int set_up(void **state) {
    mod_fixture_build("cover", "\"settings\": {\"size\": {\"default\": 1, \"min\": 0, \"max\": 9}}",
                      NULL, COVER);
    mod_fixture_build("rules", "\"mode\": \"ctf\"", "void on_tick(void) {}", NULL);
    return menu_fixture_setup_sized(state, WIDTH, HEIGHT);
}

static MenuFixture *open_menu(void **state, const char *path) {
    MenuFixture *fixture = menu_fixture_reset(state, scratch_path(""));
    open_page(fixture, path);
    return fixture;
}

static int32_t count_magenta(const MenuFixture *fixture) {
    screen_stack_draw(&fixture->stack, fixture->art.canvas);
    Image image = test_display_capture(fixture->display);
    const int32_t count = count_colour(&image, MAGENTA);
    image_release(&image);
    return count;
}

static bool shows_text(const MenuFixture *fixture, const char *part) {
    const DrawList *list = &fixture->stack.ui_list;
    bool found = false;
    for (int32_t i = 0; i < list->commands.count; i++) {
        const DrawCommand *command = &list->commands.items[i];
        found |= command->kind == DRAW_TEXT &&
                 strstr((const char *)(list->data.items + command->data_at), part) != NULL;
    }
    return found;
}

// --- The player's own mods

MENU_TEST(an_own_mod_is_switched_on_in_the_settings_and_draws_behind_the_menu) {
    MenuFixture *fixture = open_menu(state, "/settings/player");
    choose_control(fixture, "Mods");
    assert_int_equal(count_magenta(fixture), 0);
    assert_false(shows_text(fixture, "The rules"));
    choose_control(fixture, "The cover");
    assert_between(count_magenta(fixture), ALL / 20.0, ALL / 2.0);
    click_control(fixture, "Weather");
    assert_int_equal(fixture->prefs.mods.own.count, 2);

    click_control(fixture, "Downloaded mods draw");
    assert_false(fixture->prefs.mods.draw_downloaded);
    assert_between(count_magenta(fixture), ALL / 20.0, ALL / 2.0);
    KEYS(fixture, SDL_SCANCODE_DOWN, SDL_SCANCODE_SPACE);
    assert_int_equal(count_magenta(fixture), 0);
    assert_int_equal(fixture->prefs.mods.own.count, 1);
    assert_string_equal(fixture->prefs.mods.own.items[0], "weather");
}

MENU_TEST(a_mod_that_has_gone_gives_up_its_place) {
    MenuFixture *fixture = open_menu(state, "/settings/mods");
    fixture->prefs.mods.own = (ModNames){MAX_MODS, {"a", "b", "c", "d", "e", "f", "g", "weather"}};
    choose_control(fixture, "The cover");
    assert_int_equal(fixture->prefs.mods.own.count, 2);
    assert_true(mod_names_have(&fixture->prefs.mods.own, "weather"));
}

MENU_TEST(the_list_finds_new_folders_and_names_a_damaged_one_once) {
    MenuFixture *fixture = menu_fixture_reset(state, scratch_path("changing"));
    open_page(fixture, "/settings/mods");
    const Mod *hill = mod_list_find(&fixture->stack.lists.mods, "hill")->mod;
    Error error;
    require(folder_create(scratch_path("changing/mods/torn"), &error) &&
            folder_create(scratch_path("changing/mods/mine"), &error));
    scratch_file("changing/mods/torn/mod.json", "{\"version\": 1");
    scratch_file("changing/mods/mine/mod.json",
                 "{\"version\": 1, \"api\": 1, \"name\": \"weather\", \"title\": \"Snow\"}");
    require(file_write(scratch_path("changing/mods/mine/client.wasm"),
                       "\0asm\1\0\0\0\5\3\1\0\1\7\12\1\6memory\2\0", 25, &error));
    ModList *list = &fixture->stack.lists.mods;
    for (int32_t i = 0; i < 2; i++) {
        mod_list_scan(list, scratch_path("changing"));
        mod_list_update(list);
        assert_int_equal(take_alerts("mods/torn"), i == 0);
    }
    run_frames(fixture);
    assert_true(shows_text(fixture, "The mod torn: mod.json"));
    assert_string_equal(mod_list_title(list, "weather"), "Snow");
    assert_ptr_equal(mod_list_find(list, "hill")->mod, hill);
}

TEST(the_choice_of_mods_is_saved_and_a_bad_one_is_ignored) {
    const Prefs before = prefs_default();
    Prefs prefs = before;
    prefs.mods = (ModPrefs){false, {2, {"weather", "cover"}}};
    prefs.host.mods = (ModNames){1, {"cover"}};
    cJSON *document = cJSON_CreateObject();
    prefs_write_changes(&prefs, &before, document);
    char *text = cJSON_PrintUnformatted(document);
    assert_string_equal(text,
                        "{\"host\":{\"mods\":[\"cover\"]},\"mods\":{\"draw_downloaded\":false,"
                        "\"own\":[\"weather\",\"cover\"]}}");
    cJSON_free(text);
    prefs = before;
    assert_int_equal(prefs_read(&prefs, document, NULL), 0);
    assert_string_equal(prefs.mods.own.items[1], "cover");
    cJSON_Delete(document);

    document = cJSON_Parse("{\"mods\": {\"own\": [\"../x\"]}, \"host\": {\"mods\": \"weather\"}}");
    assert_int_equal(prefs_read(&prefs, document, NULL), 2);
    assert_int_equal(prefs.mods.own.count, 2);
    cJSON_Delete(document);
}

static ExitCode parse(LaunchOptions *launch, const char *const *flags) {
    static char texts[16][PATH_SIZE] = {"hookline", "--data-dir"};
    char *words[COUNT_OF(texts)] = {texts[0], texts[1], texts[2]};
    int count = 3;
    text_copy(texts[2], PATH_SIZE, scratch_path(""));
    for (; *flags != NULL; flags++, count++) {
        text_copy(words[count] = texts[count], PATH_SIZE, *flags);
    }
    ExitCode code = EXIT_DONE;
    launch_options_release(launch);
    launch_options_parse(launch, count, words, &code);
    return code;
}

TEST(the_flag_hosts_a_mod_with_rules_and_runs_any_other_as_the_players_own) {
    LaunchOptions *launch = NEW(LaunchOptions);
    assert_int_equal(PARSE(launch, "--mod", "cover", "--mod-setting", "cover.size=7"), EXIT_DONE);
    assert_int_equal(launch->mode, LAUNCH_MENU);
    assert_near(launch->mods.own[0].settings.values[0], 7, 0);
    assert_int_equal(PARSE(launch, "--mod", "weather,cover", "--connect", "127.0.0.1"), EXIT_DONE);
    assert_true(launch->mode == LAUNCH_CONNECT && launch->mods.own_count == 2);
    assert_int_equal(PARSE(launch, "--mod", "weather", "--demo", "a.demo"), EXIT_DONE);
    assert_true(launch->mode == LAUNCH_DEMO && launch->mods.own_count == 1);

    assert_int_equal(PARSE(launch, "--mod", "gungame", "--mod", "weather"), EXIT_DONE);
    assert_true(launch->mode == LAUNCH_PLAY && launch->mods.own_count == 0);
    assert_int_equal(PARSE(launch, "--mod", "weather", "--map", "ravine"), EXIT_DONE);
    assert_true(launch->mode == LAUNCH_PLAY && launch->mods.own_count == 0);

    assert_int_equal(PARSE(launch, "--mod", "gungame", "--connect", "127.0.0.1"), EXIT_USAGE);
    assert_int_equal(PARSE(launch, "--mod", "gungame", "--demo", "a.demo"), EXIT_USAGE);
    assert_int_equal(PARSE(launch, "--mod", "nothing"), EXIT_FAILED);
    assert_contains(take_log(), "there is no mod \"nothing\"");
    free(launch);
}

TEST(a_local_match_finds_the_players_mods_by_name) {
    UserData *user_data = NEW(UserData);
    user_data->identity = identity_create();
    snprintf(user_data->folder, PATH_SIZE, "%s", scratch_path(""));
    ServerConfig config = config_default();
    ActiveSession active = {0};
    Error error;
    require(name_list_split(&config.mods, "rules,weather", ',', &error));
    log_set_level(LOG_INFO);
    assert_true(active_session_host(&active, &config, false, user_data, &error));
    assert_contains(take_log(), "playing rules on ravine");
    active_session_end(&active);
    free(user_data);
}

// --- Hosting and joining

static void expect_hosted(MenuFixture *fixture, const char *map, const char *mods) {
    click_control(fixture, "Start");
    assert_int_equal(fixture->action_kind, APP_HOST);
    char names[PATH_SIZE] = "";
    FOR_EACH_NAME (folder, fixture->action.config.mods) {
        text_append(names, sizeof names, "+%s", path_file_name(folder));
    }
    assert_string_equal(names, mods);
    assert_string_equal(fixture->action.config.map, map);
    fixture->action_kind = NO_ACTION;
}

MENU_TEST(the_host_page_offers_mods_with_rules_as_modes_and_others_as_switches) {
    MenuFixture *fixture = open_menu(state, "/host");
    const HostPrefs *choices = &fixture->prefs.host;
    focus_control(fixture, "Mode");
    char offered[256] = "";
    do {
        press_pad(fixture, "r");
        text_append(offered, sizeof offered, "%s ", choices->match.mode);
    } while (!text_equal(choices->match.mode, "dm"));
    assert_contains(offered, "tdm rules gungame hill infection ctf dm ");

    KEYS(fixture, SDL_SCANCODE_LEFT, SDL_SCANCODE_LEFT);
    assert_true(shows_text(fixture, "Infection"));
    choose_control(fixture, "Weather");
    expect_hosted(fixture, "quarry", "+weather+infection");

    focus_control(fixture, "Mode");
    press_pad(fixture, "lll");
    expect_hosted(fixture, "ravine", "+weather+rules");
    click_control(fixture, "Mode");
    assert_string_equal(choices->match.mode, "tdm");
    expect_hosted(fixture, "quarry", "+weather");
}

// There are no Events, which would search the LAN.
MENU_TEST(the_list_of_servers_names_their_mods) {
    MenuFixture *fixture = open_menu(state, "/play");
    LanBrowser *lan = &fixture->stack.lists.lan;
    lan->servers[lan->count++] = (FoundServer){
        {"A", "yard", "gungame", .mod_count = 3, .mods = {"weather", "gungame", "unknown"}},
        .compatible = true};
    navigation_open_path(&fixture->navigation, "/join");
    screen_stack_input(&fixture->stack, &(DeviceEvents){0}, display_area(fixture->display), 1, 1);
    assert_true(shows_text(fixture, "Gun game + Weather + unknown on yard"));
}

// --- A match, on a server in simulated time

static struct {
    TestNetwork *network;
    TestClient *client;
    JoinRequest request;
    Audio *audio; // never started
} joined;

static void play(MenuFixture *fixture, Seconds duration) {
    test_network_run(joined.network, duration);
    ScreenStack *stack = &fixture->stack;
    const Rect area = display_area(fixture->display);
    for (int32_t quiet = 0; quiet < 3; quiet += stack->ui.input.queue.count == 0) {
        SDL_Event events[16];
        DeviceEvents polled = {.items = events};
        while (polled.count < COUNT_OF(events) && SDL_PollEvent(&events[polled.count])) {
            polled.count++;
        }
        Error error;
        require(screen_stack_events(stack, &polled, joined.network->now, &error));
        screen_stack_input(stack, &polled, area, 1, joined.network->now);
        screen_stack_update(stack, area, 1, false, joined.network->now);
    }
}

static void press(MenuFixture *fixture, SDL_Scancode key) {
    queue_event((SDL_Event){.key = {SDL_KEYDOWN, .keysym.scancode = key}});
    queue_event((SDL_Event){.key = {SDL_KEYUP, .keysym.scancode = key}});
    play(fixture, 0);
    play(fixture, 0.5);
}

static MenuFixture *join(void **state, const char *config, const char *password) {
    MenuFixture *fixture = menu_fixture_reset(state, scratch_path(""));
    joined.network = mod_fixture_network(config, fixture_hall_map(60), (ServerServices){0});
    joined.client = test_network_add_client(joined.network, "Ada", password, CLEAN_LINK);
    joined.audio = game_audio_create();
    const MatchScreenSetup setup = {{joined.client->session, fixture->art, &fixture->prefs,
                                     display_window(fixture->display), .local_players = 1},
                                    joined.audio,
                                    .toasts = &fixture->stack.toasts,
                                    .address = "test"};
    screen_stack_push(&fixture->stack, match_screen_create(&setup));
    return fixture;
}

static void show_connecting_screen(MenuFixture *fixture) {
    screen_stack_push(&fixture->stack, connecting_screen_create((ConnectingSetup){
                                           joined.client->model, .request = &joined.request}));
}

static int leave(void **state) {
    menu_fixture_reset(state, "");
    test_network_destroy(joined.network);
    audio_destroy(joined.audio);
    return 0;
}

static void vote_for(MenuFixture *fixture, const char *label) {
    navigation_open_path(&fixture->navigation, "/match/vote");
    play(fixture, 0);
    for (int32_t steps = 0; fixture->stack.ui.focus.key != find_control(fixture, label).key;
         steps++) {
        require(steps < 16);
        queue_event((SDL_Event){.key = {SDL_KEYDOWN, .keysym.scancode = SDL_SCANCODE_TAB}});
        play(fixture, 0);
    }
    press(fixture, SDL_SCANCODE_RETURN);
    play(fixture, 3);
}

static void expect_mods(const char *expected) {
    const Model *model = joined.client->model;
    char names[256] = "";
    for (int32_t slot = 0; slot < model->mod_count; slot++) {
        text_append(names, sizeof names, "+%s", model->mods[slot].active.mod->manifest.name);
    }
    assert_string_equal(names, expected);
}

MENU_TEST(the_vote_page_offers_the_shipped_mods_and_those_that_run) {
    MenuFixture *fixture = join(state, "\"mod\": \"cover\"", "");
    play(fixture, 1);
    vote_for(fixture, "The cover off");
    expect_mods("");
    vote_for(fixture, "Weather on");
    expect_mods("+weather");
    vote_for(fixture, "Gun game");
    expect_mods("+weather+gungame");
    vote_for(fixture, "Weather off");
    expect_mods("+gungame");
}

MENU_TEST(the_setting_hides_a_downloaded_mod_but_not_the_players_own_copy) {
    MenuFixture *fixture = join(state, "\"mod\": \"cover\"", "");
    play(fixture, 1);
    assert_between(count_magenta(fixture), ALL / 2.0, ALL);
    fixture->prefs.mods.draw_downloaded = false;
    play(fixture, 0);
    assert_int_equal(count_magenta(fixture), 0);
    fixture->prefs.mods.own = (ModNames){1, {"cover"}};
    play(fixture, 0);
    assert_between(count_magenta(fixture), ALL / 2.0, ALL);
}

MENU_TEST(the_chat_the_console_and_the_menu_draw_above_a_mod) {
    static const struct {
        SDL_Scancode key;
        int32_t covers; // at least
    } OPENERS[] = {
        {SDL_SCANCODE_T, ALL / 200}, {SDL_SCANCODE_GRAVE, ALL / 4}, {SDL_SCANCODE_ESCAPE, ALL / 5}};
    MenuFixture *fixture = join(state, "\"mod\": \"cover\"", "");
    fixture->prefs.key_hints = false;
    play(fixture, 1);
    play(fixture, 20);
    for (int32_t i = 0; i < COUNT_OF(OPENERS); i++) {
        const int32_t before = count_magenta(fixture);
        assert_between(before, ALL * 3 / 4.0, ALL);
        press(fixture, OPENERS[i].key);
        assert_between(before - count_magenta(fixture), OPENERS[i].covers, ALL);
        press(fixture, SDL_SCANCODE_ESCAPE);
    }
}

// A server's mods are not sent before its password, so only the player's own can be behind it.
MENU_TEST(the_password_prompt_draws_above_a_mod) {
    MenuFixture *fixture = join(state, "\"mod\": \"cover\", \"password\": \"sesame\"", "");
    fixture->prefs.mods.own = (ModNames){1, {"cover"}};
    show_connecting_screen(fixture);
    play(fixture, 2);
    expect_mods("");
    const Rect box =
        painter_to_pixels(&fixture->stack.ui.painter, find_control(fixture, "Password").area);
    screen_stack_draw(&fixture->stack, fixture->art.canvas);
    Image image = test_display_capture(fixture->display);
    assert_between(count_colour(&image, MAGENTA), ALL / 10.0, ALL);
    assert_true(colours_match(
        *image_at(&image, round_to_int(box.x + box.width * 0.9F), round_to_int(rect_centre(box).y)),
        COLOUR_WELL));
    image_release(&image);
}

// The widest gold bar, in pixels.
static float progress_width(const MenuFixture *fixture) {
    const DrawList *list = &fixture->stack.ui_list;
    float width = 0;
    for (int32_t i = 0; i < list->commands.count; i++) {
        const DrawCommand *command = &list->commands.items[i];
        if (command->kind == DRAW_RECT && colour_equal(command->rect.colour, COLOUR_GOLD)) {
            width = fmaxf(width, command->rect.area.width);
        }
    }
    return width;
}

MENU_TEST(a_download_shows_its_name_and_a_bar_that_grows) {
    static uint8_t noise[400000] = "<svg";
    Random random = {.seed = 1};
    for (size_t i = 4; i < sizeof noise; i++) {
        noise[i] = (uint8_t)random_int(&random, 0, 255);
    }
    Error error;
    require(folder_create(scratch_path("mods/bulky/assets"), &error));
    require(file_write(scratch_path("mods/bulky/assets/noise.svg"), noise, sizeof noise, &error));
    mod_fixture_build("bulky", NULL, NULL, COVER);
    MenuFixture *fixture = join(state, "\"mod\": \"bulky\", \"download-rate\": 200", "");
    show_connecting_screen(fixture);
    play(fixture, 0.6);
    assert_true(shows_text(fixture, "Downloading a mod") && shows_text(fixture, "bulky"));
    assert_true(shows_text(fixture, " of 401 kB"));
    const float early = progress_width(fixture);
    play(fixture, 0.8);
    assert_between(progress_width(fixture), early + WIDTH / 8.0F, WIDTH);
    play(fixture, 3);
    expect_mods("+bulky");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_own_mod_is_switched_on_in_the_settings_and_draws_behind_the_menu),
        cmocka_unit_test(a_mod_that_has_gone_gives_up_its_place),
        cmocka_unit_test(the_list_finds_new_folders_and_names_a_damaged_one_once),
        cmocka_unit_test(the_choice_of_mods_is_saved_and_a_bad_one_is_ignored),
        cmocka_unit_test(the_flag_hosts_a_mod_with_rules_and_runs_any_other_as_the_players_own),
        cmocka_unit_test(a_local_match_finds_the_players_mods_by_name),
        cmocka_unit_test(the_host_page_offers_mods_with_rules_as_modes_and_others_as_switches),
        cmocka_unit_test(the_list_of_servers_names_their_mods),
        cmocka_unit_test_teardown(the_vote_page_offers_the_shipped_mods_and_those_that_run, leave),
        cmocka_unit_test_teardown(the_setting_hides_a_downloaded_mod_but_not_the_players_own_copy,
                                  leave),
        cmocka_unit_test_teardown(the_chat_the_console_and_the_menu_draw_above_a_mod, leave),
        cmocka_unit_test_teardown(the_password_prompt_draws_above_a_mod, leave),
        cmocka_unit_test_teardown(a_download_shows_its_name_and_a_bar_that_grows, leave),
    };
    return cmocka_run_group_tests(tests, set_up, menu_fixture_teardown);
}
