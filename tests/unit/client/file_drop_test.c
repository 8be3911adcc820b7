// Dropping files on the window, through SDL's events, and the page of skins that they then fill.
#include "client/screens/demo/demo_screen.h"
#include "client/screens/match/match_screen.h"
#include "client/view/sound/game_audio.h"
#include "shared/base/clock.h"
#include "shared/base/file_write.h"
#include "shared/base/system_paths.h"
#include "shared/map/map_load.h"
#include "shared/replay/run/run_file.h"
#include "tests/unit/client/classic_skin_files.h"
#include "tests/unit/client/menu_fixture.h"

#include <unistd.h>

#define DEMO TEST_DATA "/released/0.1-race-client.demo"
#define RUN TEST_DATA "/released/0.1-runs/brook.run"
#define PROJECT TEST_DATA "/maps/project"
#define DROP(fixture, ...) drop(fixture, (const char *const[]){__VA_ARGS__, NULL})

// A menu with an empty data folder of that name.
static MenuFixture *open_menu(void **state, const char *name) {
    MenuFixture *fixture = menu_fixture_reset(state, scratch_path(name));
    UserData *user_data = &fixture->user_data;
    *user_data = (UserData){.identity = identity_create()};
    snprintf(user_data->folder, PATH_SIZE, "%s", scratch_path(name));
    snprintf(user_data->skins, PATH_SIZE, "%s/skins", user_data->folder);
    snprintf(user_data->maps, PATH_SIZE, "%s/maps", user_data->folder);
    snprintf(user_data->known_servers, PATH_SIZE, "%s/known-servers.json", user_data->folder);
    require(folder_create(user_data->folder, &(Error){""}));
    fixture->skips_drawing = true;
    run_frames(fixture);
    return fixture;
}

// Returns the toasts that follow, a line each, until the next call.
static const char *drop(MenuFixture *fixture, const char *const *paths) {
    Toasts *toasts = &fixture->stack.toasts;
    *toasts = (Toasts){0};
    queue_event((SDL_Event){.type = SDL_DROPBEGIN});
    // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): whoever takes the event frees its text
    for (; *paths != NULL; paths++) {
        queue_event((SDL_Event){.drop = {SDL_DROPFILE, .file = SDL_strdup(*paths)}});
    }
    send_event(fixture, (SDL_Event){.type = SDL_DROPCOMPLETE});
    const Seconds deadline = clock_now() + 60;
    do {
        require(clock_now() < deadline);
        run_frames(fixture);
    } while (fixture->frame.drop.jobs > 0);
    static char lines[4096];
    lines[0] = '\0';
    for (int32_t i = 0; i < toasts->count; i++) {
        text_append(lines, sizeof lines, "%s\n", toasts->items[i].text);
    }
    return lines;
}

static const char *put_copy(const char *file, const char *source) {
    Bytes bytes;
    Error error;
    require(file_read(source, 1 << 24, &bytes, &error) &&
            file_write(scratch_path_in_folder(file), bytes.data, bytes.size, &error));
    free(bytes.data);
    return scratch_path(file);
}

static const char *put_shipped_map(const char *file, const char *name) {
    char path[PATH_SIZE];
    path_of_shipped(path, "maps/%s.tmj", name);
    return put_copy(file, path);
}

static uint64_t hash_of_map(const char *path) {
    Map *map = map_load(path, &(Error){""});
    require(map != NULL);
    const uint64_t hash = map_hash(map);
    map_destroy(map);
    return hash;
}

static const char *worn(const MenuFixture *fixture) {
    return fixture->prefs.profile.skin_choice.skin;
}

MENU_TEST(a_map_is_installed_and_chosen_on_the_host_page) {
    MenuFixture *fixture = open_menu(state, "one-map");
    open_page(fixture, "/host");
    open_page(fixture, "/settings/audio");
    const char *race = put_shipped_map("in/My Map.tmj", "brook");
    assert_string_equal(DROP(fixture, race), "Added the map My Map.tmj. Press Start to play it\n");
    assert_string_equal(shown_path(fixture), "/host");
    assert_string_equal(fixture->prefs.host.match.mode, "race");
    const FocusTarget card = find_control(fixture, "My Map.tmj");
    assert_true(rect_contains(card.window, rect_centre(card.area)));
    click_control(fixture, "Start");
    assert_int_equal(fixture->action_kind, APP_HOST);
    assert_string_equal(fixture->action.config.map, scratch_path("one-map/maps/My Map.tmj"));

    assert_contains(DROP(fixture, race), "You already have the map My Map.tmj");
    assert_contains(DROP(fixture, scratch_path("one-map/maps/My Map.tmj")), "You already have");
    const uint64_t first = hash_of_map(race);
    put_shipped_map("in/My Map.tmj", "anvil");
    assert_contains(DROP(fixture, race), "Added the map as My Map (2).tmj, since a different one");
    assert_string_equal(fixture->prefs.host.match.map, "My Map (2).tmj");
    assert_int_equal(hash_of_map(scratch_path("one-map/maps/My Map.tmj")), first);
}

MENU_TEST(a_tiled_map_brings_its_tilesets_from_a_sibling_folder) {
    MenuFixture *fixture = open_menu(state, "tiled");
    const char *room = put_copy("work/maps/room.tmx", PROJECT "/maps/room.tmx");
    const char *tileset = put_copy("work/tilesets/blocks.tsx", PROJECT "/tilesets/blocks.tsx");
    const char *image = put_copy("work/tilesets/blocks.png", PROJECT "/tilesets/blocks.png");
    put_text("work/maps/private.txt", "not for copying");
    const uint64_t hash = hash_of_map(room);
    assert_string_equal(DROP(fixture, image, tileset, room),
                        "Added the map room.tmx. Press Start to play it\n");
    assert_contains(DROP(fixture, room), "You already have");
    assert_false(file_exists(scratch_path("tiled/maps/room/maps/private.txt")));

    folder_remove_tree(scratch_path("work"));
    fixture = open_menu(state, "tiled");
    open_page(fixture, "/host");
    const ListedMap *listed = map_list_find(fixture->stack.lists.maps, "room/maps/room.tmx");
    require(listed != NULL);
    assert_int_equal(hash_of_map(listed->source), hash);
    assert_true(file_exists(scratch_path("tiled/maps/room/tilesets/blocks.tsx")));
}

MENU_TEST(a_skin_of_each_format_is_installed_and_worn) {
    MenuFixture *fixture = open_menu(state, "skins");
    const char *sheet = put_sheet("in/[x] é.png", 256, BODY_RGB);
    assert_string_equal(DROP(fixture, sheet), "Added the skin [x] é.png. You are wearing it\n");
    assert_string_equal(shown_path(fixture), "/settings/player");
    assert_string_equal(worn(fixture), "[x] é.png");
    put_sheet("in/[x] é.png", 256, 0x102030);
    assert_contains(DROP(fixture, sheet), "as [x] é (2).png");
    assert_string_equal(worn(fixture), "[x] é (2).png");

    const char *json = put_text("07/ball.json", PLAIN_07_SKIN("round"));
    const char *body = put_07_body("07/body/round.png", BODY_RGB);
    assert_string_equal(DROP(fixture, scratch_path("07/body"), json),
                        "Added the skin ball.json. You are wearing it\n");
    assert_true(file_exists(scratch_path("skins/skins/ball-0.7/body/round.png")));
    put_07_body("07/body/round.png", 0x102030);
    assert_contains(DROP(fixture, scratch_path("07")), "as ball (2).json");
    assert_string_equal(worn(fixture), "ball (2).json");
    assert_contains(DROP(fixture, body), "round.png: it belongs to a Teeworlds 0.7 skin");

    const char *own = put_text("in/owl/skin.json", "{\"version\": 1}");
    put_text("in/owl/auras/frozen.eff", "{\"version\": 1}");
    assert_contains(DROP(fixture, scratch_path("in/owl/")), "Added the skin owl.");
    assert_true(file_exists(scratch_path("skins/skins/owl/auras/frozen.eff")));
    assert_contains(DROP(fixture, own), "You already have the skin owl.");
    assert_string_equal(worn(fixture), "owl");
}

MENU_TEST(a_demo_and_a_run_are_kept_and_opened) {
    MenuFixture *fixture = open_menu(state, "replays");
    assert_contains(DROP(fixture, DEMO), "Added the demo 0.1-race-client.demo");
    assert_true(screen_stack_top_is(&fixture->stack, &DEMO_SCREEN));
    assert_true(file_exists(scratch_path("replays/demos/0.1-race-client.demo")));

    assert_contains(DROP(fixture, RUN), "Added the run brook.run");
    const RouteEditor *editor = open_editor(fixture);
    assert_non_null(editor);
    assert_null(screen_stack_find(&fixture->stack, &DEMO_SCREEN));
    // The editor may hold unsaved work.
    assert_contains(DROP(fixture, DEMO), "You already have the demo");
    assert_contains(DROP(fixture, RUN), "You already have the run");
    assert_ptr_equal(open_editor(fixture), editor);
}

MENU_TEST(a_match_goes_on_whatever_is_dropped) {
    MenuFixture *fixture = open_menu(state, "match");
    Audio *audio = fixture->navigation.audio = game_audio_create();
    ServerConfig *config = &app_actions_add(&fixture->stack.actions, APP_PLAY)->config;
    *config = config_default();
    config->mode = mode_named("race")->id;
    text_copy(config->map, sizeof config->map, "brook");
    const Seconds deadline = clock_now() + 60;
    while (!screen_stack_top_is(&fixture->stack, &MATCH_SCREEN)) {
        clock_sleep_until(clock_now() + 0.02);
        fixture->now = clock_now();
        require(fixture->now < deadline);
        run_frames(fixture);
    }
    const Session *session = fixture->navigation.active.session;
    char run[PATH_SIZE];
    path_of_shipped(run, "maps/brook.run");
    assert_contains(DROP(fixture, DEMO), "It is under Demos");
    assert_contains(DROP(fixture, put_shipped_map("in/later.tmj", "anvil")), "It is under Host");
    assert_contains(DROP(fixture, run), "It is a ghost in this race");
    assert_contains(DROP(fixture, put_sheet("in/quick.png", 256, BODY_RGB)), "You are wearing it");
    assert_true(screen_stack_top_is(&fixture->stack, &MATCH_SCREEN));
    assert_ptr_equal(fixture->navigation.active.session, session);
    assert_false(match_screen_has_page(screen_stack_find(&fixture->stack, &MATCH_SCREEN)));
    const RunEntries *runs =
        run_library_runs(fixture->library, map_hash(session_model(session)->map));
    assert_true(runs->count == 1 && runs->items[0].chosen);
    menu_fixture_reset(state, "");
    audio_destroy(audio);
}

MENU_TEST(several_files_get_one_summary_and_each_refusal_its_cause) {
    MenuFixture *fixture = open_menu(state, "several");
    fixture->frame.drop.threaded = true;
    put_sheet("pack/one.png", 256, BODY_RGB);
    put_sheet("pack/two.png", 512, BODY_RGB);
    const char *toasts = DROP(fixture, scratch_path("pack"), put_text("in/notes.txt", "hello"), RUN,
                              DEMO, put_shipped_map("in/third.tmj", "anvil"));
    assert_string_equal(toasts, "Added 1 map under Host. Added 2 skins under Settings, Player. "
                                "Added 1 run under Runs. Added 1 demo under Demos\n"
                                "Cannot use notes.txt: it is not a map (.map, .tmj, .tmx), a skin "
                                "(.png, .json or a folder), a run (.run) or a demo (.demo)\n");
    assert_string_equal(shown_path(fixture), "/play");
    assert_true(skin_find(fixture->art.entity_art, "two.png") > 0);
}

MENU_TEST(a_bad_file_is_refused_and_nothing_is_copied) {
    MenuFixture *fixture = open_menu(state, "refusals");
    Image photo = image_create(64, 32);
    fill_block(&photo, (Vec2){1, 1}, (Rect){0, 0, 1, 1}, 1, BODY_RGB);
    const char *torn = put_sheet("bad/torn.png", 256, BODY_RGB);
    require(truncate(torn, 100) == 0);
    put_text("bad/broken/skin.json", "{\"version\": 9}");
    const char *const cases[][2] = {
        {put_text("bad/a.map", "DATA"), "Cannot use a.map: "},
        {put_text("bad/a.demo", "TWDEMO"), "Cannot use a.demo: "},
        {put_text("bad/a.run", "{}"), "Cannot use a.run: "},
        {put_text("bad/a.json", "{}"), "Cannot use a.json: not a Teeworlds 0.7 skin"},
        {put_text("bad/a.zip", "PK"), "Unpack it first"},
        {put_image("bad/photo.png", photo), "nothing in it is transparent"},
        {torn, "Cannot use torn.png: a damaged PNG picture"},
        {scratch_path("bad/broken"), "\"version\""},
        {scratch_path("bad/gone.png"), "it is missing"},
        {scratch_path("refusals"), "the folder has no maps, skins, runs or demos"},
    };
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        assert_contains(DROP(fixture, cases[i][0]), cases[i][1]);
    }
    assert_int_equal(rmdir(scratch_path("refusals")), 0);
    send_event(fixture, (SDL_Event){.drop = {SDL_DROPTEXT, .file = SDL_strdup("some words")}});
    assert_string_equal(shown_path(fixture), "/play");
}

MENU_TEST(the_page_lays_out_few_of_many_skins_and_finds_one_by_name) {
    MenuFixture *fixture = open_menu(state, "many");
    const char *first = put_sheet("many/skins/Ärger.png", 256, BODY_RGB);
    for (int32_t i = 0; i < 600; i++) {
        char name[PATH_SIZE];
        snprintf(name, sizeof name, "%s/%d.png", fixture->user_data.skins, i);
        require(link(first, name) == 0);
    }
    // Files that were put in the folder are found when the player comes back to the window.
    queue_event((SDL_Event){.window = {SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}});
    queue_event((SDL_Event){.window = {SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_GAINED}});
    text_copy(fixture->prefs.profile.skin_choice.skin, SKIN_SIZE, "444.png");
    open_page(fixture, "/settings/player");
    const FocusTarget tile = find_control(fixture, "444.png");
    assert_true(rect_contains(tile.window, rect_centre(tile.area)));
    assert_true(fixture->stack.ui.targets.count < 150);

    click_control(fixture, "Search skins");
    send_event(fixture, (SDL_Event){.text = {SDL_TEXTINPUT, .text = "ÄRG"}});
    choose_control(fixture, "Ärger.png");
    assert_string_equal(worn(fixture), "Ärger.png");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_is_installed_and_chosen_on_the_host_page),
        cmocka_unit_test(a_tiled_map_brings_its_tilesets_from_a_sibling_folder),
        cmocka_unit_test(a_skin_of_each_format_is_installed_and_worn),
        cmocka_unit_test(a_demo_and_a_run_are_kept_and_opened),
        cmocka_unit_test(a_match_goes_on_whatever_is_dropped),
        cmocka_unit_test(several_files_get_one_summary_and_each_refusal_its_cause),
        cmocka_unit_test(a_bad_file_is_refused_and_nothing_is_copied),
        cmocka_unit_test(the_page_lays_out_few_of_many_skins_and_finds_one_by_name),
    };
    return cmocka_run_group_tests(tests, menu_fixture_setup, menu_fixture_teardown);
}
