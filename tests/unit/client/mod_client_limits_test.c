// Client parts that misbehave, one for each limit. Each runs in a real match, which must go on.
#include "client/platform/graphics/image_source.h"
#include "shared/base/child_process.h"
#include "shared/base/file_write.h"
#include "shared/base/folder.h"
#include "shared/mod/mod_folder.h"
#include "shared/mod/mod_limits.h"
#include "tests/support/mod_fixture.h"
#include "tests/support/process.h"
#include "tests/unit/client/alerts.h"
#include "tests/unit/client/match_fixture.h"

#include <stdio.h>
#include <sys/mman.h>

#define MAGENTA colour_rgb(0xFF00FF)

enum { WIDTH = 160, HEIGHT = 90 };

typedef struct {
    const char *function, *code; // the code is the body of that export
    const char *expected;        // in the log
} Case;

// What every case may use.
static const char HELPERS[] = C_SOURCE(
    static volatile int32_t counter; static volatile float zero;
    static const char *const FAR_AWAY = (const char *)0x7FFFFFF0; static char buffer[600];
    static int32_t recurse(int32_t depth) {
        return depth == counter - 1 ? 0 : (recurse(depth + 1) ^ counter) / (counter + 3);
    } static const char *numbered(int32_t number, const char *extension) {
        const char *parts[] = {hl_number(number), extension};
        char *end = buffer;
        for (int32_t i = 0; i < 2; i++) {
            for (const char *at = parts[i]; *at != 0; at++) {
                *end++ = *at;
            }
        }
        *end = 0;
        return buffer;
    });

static const char *const FUNCTIONS[] = {"on_start",        "on_frame", "draw_background",
                                        "draw_foreground", "draw_hud", "build_page"};

// --- Assets

static const char BEEP[] = "{\"version\": 1, \"layers\": [{\"length\": 0.05}]}";
static const char SLOW_LAYER[] = "{\"length\": 2, \"notes\": \"x x x x x x x x x x x x x x x x\"}";
static const char SPARK[] = "{\"version\": 1, \"emitters\": [{\"shape\": \"ring\", \"count\": %d, "
                            "\"life\": 2, \"size\": %d}]}";
static const char SQUARE[] =
    "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d'>%s</svg>";

static const char *asset_path(const char *name) {
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "mods/bad/assets/%s", name);
    return scratch_path(path);
}

static void write_asset(const char *name, const char *format, ...) PRINTF_LIKE(2, 3);
static void write_asset(const char *name, const char *format, ...) {
    char text[8192];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    Error error;
    require(file_write(asset_path(name), text, strlen(text), &error));
}

static void write_png(const char *name, int32_t width, int32_t height, size_t cut) {
    Image image = image_create(width, height);
    Bytes bytes;
    Error error;
    require(image_save(&image, asset_path(name), &error));
    require(file_read(asset_path(name), 1 << 20, &bytes, &error));
    require(file_write(asset_path(name), bytes.data, MIN(bytes.size, cut), &error));
    free(bytes.data);
    image_release(&image);
}

static void write_assets(void) {
    Error error;
    require(folder_create(asset_path(""), &error));
    for (int32_t i = 0; i <= MOD_MAX_IMAGES; i++) {
        char name[32];
        snprintf(name, sizeof name, "%d.svg", i);
        write_asset(name, SQUARE, 4, 4, "");
        snprintf(name, sizeof name, "%d.json", i);
        write_asset(name, BEEP);
        snprintf(name, sizeof name, "%d.eff", i);
        write_asset(name, SPARK, 1, 4);
    }
    write_asset("many.eff", SPARK, 200, 1);
    write_asset("huge.eff", SPARK, 100, 300);
    write_asset("wrong.eff", "{\"version\": 1, \"emitters\": [{\"shape\": \"cat\"}]}");
    write_asset("wrong.json", "{\"version\": 1, \"layers\": [{\"wave\": \"cat\"}]}");
    write_asset("long.json",
                "{\"version\": 1, \"loops\": true, \"beat\": 2, \"layers\": [%s, %s, %s, %s]}",
                SLOW_LAYER, SLOW_LAYER, SLOW_LAYER, SLOW_LAYER);
    write_asset("empty.svg", "<svg");
    // Under AddressSanitizer its decoder ends with a report, which is expected.
    write_asset("giant.svg", SQUARE, 1000000, 1000000, "");
    write_png("wide.png", MOD_MAX_IMAGE_SIDE + 1, 1, SIZE_MAX);
    write_png("torn.png", 64, 64, 45);
    for (int32_t i = 0; i < 3; i++) {
        write_asset(i == 0 ? "a.svg" : i == 1 ? "b.svg" : "c.svg", SQUARE, 1024, 1024, "");
    }
}

// --- Running the cases

// One module holds them all, and its setting picks one.
static Mod *build_cases(const Case *cases, int32_t count) {
    static char source[8000];
    snprintf(source, sizeof source, "#pragma clang diagnostic ignored \"-Wunused\"\n%s", HELPERS);
    for (int32_t i = 0; i < COUNT_OF(FUNCTIONS); i++) {
        text_append(source, sizeof source,
                    "void %s(%s) { const int32_t chosen = (int32_t)hl_setting(\"case\"); %s",
                    FUNCTIONS[i], text_equal(FUNCTIONS[i], "build_page") ? "int32_t page" : "void",
                    i == 0   ? "hl_add_page(\"page\", \"Page\"); hl_load_image(\"0.svg\");"
                               "hl_load_sound(\"0.json\"); hl_load_effect(\"0.eff\");"
                    : i == 2 ? "hl_fill_rect(hl_view_x(), hl_view_y(), 999, 999, 0xFF00FFFF);"
                             : "");
        for (int32_t index = 0; index < count; index++) {
            if (text_equal(cases[index].function, FUNCTIONS[i])) {
                text_append(source, sizeof source, "if (chosen == %d) { %s }", index,
                            cases[index].code);
            }
        }
        text_append(source, sizeof source, "}");
    }
    require(strlen(source) < sizeof source - 1);
    Error error = {""};
    Mod *mod = mod_load_folder(
        mod_fixture_build("bad",
                          "\"settings\": {\"case\": {\"default\": 0, \"min\": 0, \"max\": 99}}",
                          NULL, source),
        &error);
    assert_string_equal(error.text, "");
    return mod;
}

static MatchFixture *open_match(const char *config) {
    return match_fixture_open_on(
        test_display_open(WIDTH, HEIGHT),
        mod_fixture_network(config, fixture_hall_map(60), (ServerServices){0}), "Ada", 1);
}

static int32_t count_magenta(const MatchFixture *fixture) {
    Image image = fixture_draw(fixture);
    const int32_t count = count_colour(&image, MAGENTA);
    image_release(&image);
    return count;
}

// Starts the part afresh, and runs it for a few frames with its page open. Returns the log.
static const char *run_case(MatchFixture *fixture, Mod *mod, int32_t index) {
    Error error;
    require(local_match_load(fixture->match, &(ModChoices){0}, &error));
    take_log();
    fixture->mods = (ModChoices){{{mod, .settings.values[0] = (float)index}}, .own_count = 1};
    require(local_match_load(fixture->match, &fixture->mods, &error));
    mod_runner_wait(fixture->match->mods);
    for (int32_t frame = 0; frame < 3; frame++) {
        test_network_run(fixture->network, 0.02);
        mod_runner_build_page(fixture->match->mods, "bad", "page");
    }
    return take_log();
}

static void expect_match_to_go_on(const MatchFixture *fixture) {
    const Fixed before = fixture_tee(fixture, 0)->position.x;
    push_key(SDL_SCANCODE_D, true);
    fixture_settle(fixture);
    push_key(SDL_SCANCODE_D, false);
    assert_int_equal(fixture->model->state, CONNECTION_PLAYING);
    assert_int_not_equal(fixture_tee(fixture, 0)->position.x, before);
}

static void expect_traps(const Case *cases, int32_t count) {
    Mod *mod = build_cases(cases, count);
    MatchFixture *fixture = open_match("");
    for (int32_t i = 0; i < count; i++) {
        char expected[256];
        snprintf(expected, sizeof expected, "the mod bad is switched off: in %s",
                 cases[i].expected);
        assert_contains(run_case(fixture, mod, i), expected);
        assert_int_equal(take_alerts(expected), 1);
        assert_null(mod_runner_find(fixture->match->mods, "bad"));
        assert_int_equal(count_magenta(fixture), 0);
    }
    expect_match_to_go_on(fixture);
    match_fixture_close(fixture);
    mod_release(mod);
}

#define REPEAT(count, statement) "for (int32_t i = 0; i < " #count "; i++) { " #statement "; }"

TEST(too_much_work_is_trapped) {
    static const Case CASES[] = {
        {"on_start", "for (;;) counter++;", "on_start: out of fuel"},
        {"on_frame", "for (;;) counter++;", "on_frame: out of fuel"},
        {"draw_foreground", "for (;;) counter++;", "draw_foreground: out of fuel"},
        {"draw_hud", "for (;;) hl_viewer();", "draw_hud: out of fuel"},
        {"build_page", "for (;;) counter++;", "build_page: out of fuel"},
        {"on_frame", "counter = recurse(0);", "on_frame: call stack exhausted"},
        {"on_frame", "__builtin_trap();", "on_frame: unreachable"},
        {"draw_hud", REPEAT(11, hl_fill_rect(0, 0, 9999, 9999, 0x80)), "draw_hud: out of fuel"},
        {"draw_hud", REPEAT(11, hl_fill_circle(0, 0, 9999, 0x80)), "draw_hud: out of fuel"},
        {"draw_hud", REPEAT(11, hl_draw_image(0, 0, 0, 9999, 9999, 0, 0x80)),
         "draw_hud: out of fuel"},
        {"draw_hud", REPEAT(11, hl_draw_line(0, 0, 9999, 0, 9999, 0x80)), "draw_hud: out of fuel"},
        {"draw_hud", REPEAT(11, hl_draw_weapon(1, 9, 9, 9999, 0x80)), "draw_hud: out of fuel"},
        {"draw_hud", REPEAT(400, hl_draw_text("WWW", 9, 9, 200, 0, 0x80)), "draw_hud: out of fuel"},
    };
    expect_traps(CASES, COUNT_OF(CASES));
}

TEST(every_pointer_length_id_enum_and_float_is_checked) {
    static const Case CASES[] = {
        {"on_frame", "*(volatile char *)FAR_AWAY = 1;", "on_frame: out of bounds"},
        {"on_frame", "hl_log_sized(FAR_AWAY, 4);", "on_frame: out of bounds"},
        {"on_frame", "hl_shared((void *)FAR_AWAY, 4);", "on_frame: out of bounds"},
        {"draw_hud", "hl_draw_text_sized(buffer, -1, 0, 0, 9, 0, 0);", "draw_hud: out of bounds"},
        {"on_frame", "hl_send_to_server(buffer, 257);",
         "on_frame: send_to_server: data has 257 bytes"},
        {"draw_hud", "hl_draw_image(1, 0, 0, 1, 1, 0, 0);", "draw_hud: draw_image: image is 1"},
        {"draw_hud", "hl_draw_image(-1, 0, 0, 1, 1, 0, 0);", "draw_hud: draw_image: image is -1"},
        {"on_frame", "hl_play_sound(1, 1);", "on_frame: play_sound: sound is 1"},
        {"on_frame", "hl_play_effect(1, 0, 0, 0);", "on_frame: play_effect: effect is 1"},
        {"draw_hud", "hl_draw_tee(1024, 0, 0, 9);", "draw_hud: draw_tee: player is 1024"},
        {"on_frame", "hl_spawn_x(2);", "on_frame: spawn_x: index is 2"},
        {"draw_hud", "hl_draw_weapon(8, 0, 0, 9, 0);", "draw_hud: draw_weapon: weapon is 8"},
        {"draw_hud", "hl_draw_text(\"a\", 0, 0, 9, 3, 0);", "draw_hud: draw_text: align is 3"},
        {"draw_hud", "hl_draw_text(\"a\", 0, 0, 201, 0, 0);", "draw_hud: draw_text: size is 201"},
        {"draw_hud", "hl_fill_rect(zero / zero, 0, 1, 1, 0);", "draw_hud: fill_rect: x is"},
        {"draw_hud", "hl_fill_circle(0, 0, 1 / zero, 0);", "draw_hud: fill_circle: radius is inf"},
        {"draw_hud", "hl_draw_line(0, 0, 1e8, 0, 1, 0);", "draw_hud: draw_line: x2 is 1e+08"},
        {"on_frame", "hl_loop_sound(0, 2);", "on_frame: loop_sound: volume is 2"},
        {"on_frame", "hl_fill_rect(0, 0, 1, 1, 0);", "on_frame: fill_rect: it is only for draw_"},
        {"on_frame", "hl_load_image(\"1.svg\");", "on_frame: load_image: it is only for on_start"},
        {"draw_hud", "hl_page_text(\"a\");", "draw_hud: page_text: it is only for build_page"},
        {"on_start", "hl_add_page(\"../settings\", \"\");", "on_start: add_page: the name must be"},
        {"on_start", REPEAT(8, hl_add_page(hl_number(i), "")),
         "on_start: add_page: a mod may add at most 8"},
    };
    expect_traps(CASES, COUNT_OF(CASES));
}

TEST(an_oversized_or_damaged_asset_switches_the_mod_off) {
    static const Case CASES[] = {
        {"on_start", "hl_load_image(\"../mod.json\");", "on_start: load_image: there is no file"},
        {"on_start", "hl_load_image(\"0.json\");",
         "on_start: load_image: assets/0.json is another kind"},
        {"on_start", REPEAT(65, hl_load_image(numbered(i, ".svg"))),
         "on_start: load_image: a mod may load at most 64"},
        {"on_start", REPEAT(33, hl_load_sound(numbered(i, ".json"))),
         "on_start: load_sound: a mod may load at most 32"},
        {"on_start", REPEAT(33, hl_load_effect(numbered(i, ".eff"))),
         "on_start: load_effect: a mod may load at most 32"},
        {"on_start", "hl_load_sound(\"wrong.json\");", "on_start: load_sound: assets/wrong.json: "},
        {"on_start", "hl_load_sound(\"long.json\");",
         "on_start: load_sound: assets/long.json: the sounds and their notes last more than 120"},
        {"on_start", "hl_load_effect(\"wrong.eff\");", "on_start: load_effect: assets/wrong.eff: "},
        {"on_start", "hl_load_image(\"torn.png\");", "load_image: assets/torn.png: "},
        {"on_start", "hl_load_image(\"wide.png\");", "load_image: assets/wide.png: "},
        {"on_start", "hl_load_image(\"empty.svg\");", "load_image: assets/empty.svg: "},
        {"on_start", "hl_load_image(\"giant.svg\");", "load_image: assets/giant.svg: "},
        {"on_start", "hl_load_image(\"a.svg\"); hl_load_image(\"b.svg\");",
         "load_image: assets/b.svg: the images have more than 8388608 pixels"},
    };
    expect_traps(CASES, COUNT_OF(CASES));
}

// The time is what a mod's earlier images have left, so the test need not wait for all of it.
TEST(an_image_that_takes_too_long_is_stopped) {
    static char text[1 << 19] =
        "<svg xmlns='http://www.w3.org/2000/svg' width='1024' height='1024'>";
    static const char SHAPE[] = "<circle r='2000' opacity='0.5'/>";
    for (size_t at = strlen(text); at + sizeof SHAPE < sizeof text; at += sizeof SHAPE - 1) {
        memcpy(text + at, SHAPE, sizeof SHAPE);
    }
    const ModFile file = {"slow.svg", {(uint8_t *)text, strlen(text)}};
    ImageBudget budget = {MOD_MAX_IMAGE_PIXELS, 0.1, false};
    ModImage image;
    Error error;
    assert_false(mod_image_decode(&file, &budget, &image, &error));
    assert_contains(error.text, "its decoder was stopped: it took too long");
    assert_true(budget.cpu_time < 0.1);
}

static void try_allocations(const void *context, void *result) {
    (void)context;
    for (int32_t i = 0; i < 2; i++) {
        const size_t size = i == 0 ? MOD_DECODING_MEMORY / 2 : 2 * MOD_DECODING_MEMORY;
        ((bool *)result)[i] = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS,
                                   -1, 0) != MAP_FAILED;
    }
}

TEST(an_image_decoder_gets_no_more_memory_than_its_limit) {
    ChildProcess child = {try_allocations, NULL, 2 * sizeof(bool), MOD_DECODING_MEMORY,
                          .cpu_time = MOD_DECODING_SECONDS};
    Error error;
    bool *granted = child_process_run(&child, &error);
    require(granted != NULL);
    assert_true(granted[0] && !granted[1]);
    child_process_free_result(&child, granted);
}

// --- What is only dropped

static void count_cue(void *context, SoundCue cue) {
    ((int32_t *)context)[cue.loops]++;
}

static const ModLayers *layers_of(const MatchFixture *fixture) {
    ModView view;
    require(player_view_for_mods(fixture->match->players.items[0].view, &view));
    return view.layers;
}

static const ClientPart *expect_drop(MatchFixture *fixture, Mod *mod, const Case *cases,
                                     int32_t index) {
    char expected[128];
    snprintf(expected, sizeof expected, "the mod bad has too many %s: the rest are dropped",
             cases[index].expected);
    const char *log = run_case(fixture, mod, index);
    assert_contains(log, expected);
    assert_int_equal(count_in(log, "the mod bad"), 1);
    assert_between(count_in(log, "mod bad: line"), 0, MOD_LOG_BURST + 4);
    assert_true(count_magenta(fixture) > 0);
    const ClientPart *part = mod_runner_find(fixture->match->mods, "bad");
    require(part != NULL);
    return part;
}

TEST(a_flood_is_dropped_with_one_warning_and_the_mod_goes_on) {
    enum { DRAWS, TEXT, LOG, ITEMS, EFFECTS, PARTICLES, COVER, SOUNDS, LOOPS };
    static const Case CASES[] = {
        [DRAWS] = {"draw_hud", REPEAT(9000, hl_fill_triangle(0, 0, 9, 0, 0, 9, 0xFF)), "draws"},
        [TEXT] = {"draw_hud", REPEAT(2000, hl_draw_text("12345678", 9, 9, 1, 0, 0xFF)),
                  "letters of text"},
        [LOG] = {"on_frame", REPEAT(1000, hl_log("line")), "log lines"},
        [ITEMS] = {"build_page", REPEAT(1000, hl_page_text("a")), "page items"},
        [EFFECTS] = {"on_frame", REPEAT(200, hl_play_effect(0, 0, 0, 0xFF)), "particles"},
        [PARTICLES] = {"on_start", REPEAT(9, hl_play_effect(hl_load_effect("many.eff"), 0, 0, 0)),
                       "particles"},
        [COVER] = {"on_start",
                   "hl_play_effect(hl_load_effect(\"huge.eff\"), hl_spawn_x(0), 600, 0);"
                   "hl_play_effect(1, hl_spawn_x(1), 600, 0);",
                   "particles"},
        [SOUNDS] = {"on_frame", REPEAT(1000, hl_play_sound(0, 1)), "sounds"},
        [LOOPS] = {"on_start", REPEAT(5, hl_loop_sound(hl_load_sound(numbered(i, ".json")), 1)),
                   "loops"},
    };
    Mod *mod = build_cases(CASES, COUNT_OF(CASES));
    MatchFixture *fixture = open_match("");
    int32_t cues[2] = {0};
    mod_runner_destroy(fixture->match->mods);
    fixture->match->mods = mod_runner_create(
        &(ModRunnerSetup){fixture->art, fixture->model, .sounds = {count_cue, .context = cues}});

    expect_drop(fixture, mod, CASES, DRAWS);
    assert_int_equal(layers_of(fixture)->hud.commands.count, MOD_MAX_DRAWS - 1);
    expect_drop(fixture, mod, CASES, TEXT);
    assert_int_equal(layers_of(fixture)->hud.commands.count, MOD_MAX_TEXT_BYTES / 8);
    expect_drop(fixture, mod, CASES, LOG);
    assert_int_equal(expect_drop(fixture, mod, CASES, ITEMS)->pages.items.count,
                     MOD_MAX_PAGE_ITEMS);
    assert_int_equal(expect_drop(fixture, mod, CASES, EFFECTS)->effects.count,
                     MOD_MAX_LIVE_EFFECTS);
    assert_int_equal(expect_drop(fixture, mod, CASES, PARTICLES)->effects.particles,
                     MOD_MAX_PARTICLES / 200 * 200);
    expect_drop(fixture, mod, CASES, COVER);
    assert_int_equal(layers_of(fixture)->foreground.commands.count, 0);
    expect_drop(fixture, mod, CASES, SOUNDS);
    assert_between(cues[false], MOD_MAX_PLAYING_SOUNDS, 2 * MOD_MAX_PLAYING_SOUNDS);
    expect_drop(fixture, mod, CASES, LOOPS);
    cues[true] = 0;
    fixture_after_frame(fixture->client);
    assert_int_equal(cues[true], MOD_MAX_LOOPS);
    expect_match_to_go_on(fixture);
    match_fixture_close(fixture);
    mod_release(mod);
}

// Nine screens cost nearly all that one call may use.
static Mod *build_painter(const char *name, const char *other_call) {
    char source[1024];
    snprintf(source, sizeof source,
             "static void paint(void) { for (int i = 0; i < 9; i++) hl_fill_rect(-9999, -9999, "
             "99999, 99999, 0xFF00FFFF); } void draw_foreground(void) { paint(); } %s",
             other_call);
    Error error;
    Mod *mod = mod_load_folder(mod_fixture_build(name, NULL, NULL, source), &error);
    require(mod != NULL);
    return mod;
}

TEST(the_calls_of_a_frame_share_their_fuel_and_so_do_the_mods) {
    MatchFixture *fixture = open_match("");
    Mod *twice = build_painter("twice", "void draw_hud(void) { paint(); }");
    fixture->mods = (ModChoices){{{.mod = twice}}, .own_count = 1};
    assert_int_equal(count_magenta(fixture), 0);
    assert_int_equal(take_alerts("the mod twice is switched off: in draw_hud: out of fuel"), 1);

    Mod *once = build_painter("once", "");
    for (fixture->mods.own_count = 0; fixture->mods.own_count < MAX_MODS;) {
        fixture->mods.own[fixture->mods.own_count++] = (ActiveMod){.mod = once};
    }
    assert_true(count_magenta(fixture) > 0);
    assert_int_equal(layers_of(fixture)->foreground.commands.count, 4 * 9);
    assert_contains(take_log(), "the mod once has too many calls in a frame");
    assert_non_null(mod_runner_part(fixture->match->mods, MAX_MODS - 1));
    match_fixture_close(fixture);
    mod_release(twice);
    mod_release(once);
}

TEST(memory_stops_growing_at_its_limit) {
    static const Case CASES[] = {
        {"on_start",
         "while (__builtin_wasm_memory_grow(0, 1) != (unsigned long)-1) {}"
         "hl_log(hl_number((int32_t)__builtin_wasm_memory_size(0) * 65536));",
         "mod bad: 16777216\n"}};
    Mod *mod = build_cases(CASES, COUNT_OF(CASES));
    MatchFixture *fixture = open_match("");
    assert_contains(run_case(fixture, mod, 0), CASES->expected);
    match_fixture_close(fixture);
    mod_release(mod);
}

static void count_mod_data(TestNetwork *network, const Message *message) {
    *(int32_t *)network->context += message->kind == MESSAGE_MOD_DATA;
}

TEST(messages_are_limited_both_ways_and_the_player_stays_connected) {
    mod_fixture_build("chatty", NULL,
                      "void on_tick(void) { for (int i = 0; i < 4; i++) hl_send_to_client(HL_EVERYONE, \"a\", 1); }",
                      C_SOURCE(static int32_t count; void on_message(void) { count++; } void on_frame(void) {
                          static bool has_logged;
                          if (!has_logged) {
                              hl_log(hl_number(count));
                          }
                          has_logged = true;
                          for (int32_t i = 0; i < 100; i++) {
                              hl_send_to_server("a", 1);
                          }
                      }));
    // The part has not started yet, so the server's messages have been waiting.
    MatchFixture *fixture = open_match("\"mod\": \"chatty\"");
    int32_t received = 0;
    fixture->network->context = &received;
    fixture->network->on_message = count_mod_data;
    count_magenta(fixture);
    test_network_run(fixture->network, 10);
    const char *log = take_log();
    assert_contains(log, "mod chatty: 256\n");
    assert_int_equal(count_in(log, "chatty has too many messages from the server: "), 1);
    assert_int_equal(count_in(log, "chatty has too many messages: "), 1);
    assert_between(received, 10 * MOD_CLIENT_MESSAGES_PER_SECOND,
                   10 * MOD_CLIENT_MESSAGES_PER_SECOND + MOD_CLIENT_MESSAGE_BURST);
    expect_match_to_go_on(fixture);
    match_fixture_close(fixture);
}

TEST(a_trap_in_a_downloaded_part_leaves_its_rules_and_the_other_mods_running) {
    mod_fixture_build("fragile", NULL, "void on_tick(void) { hl_set_score(0, 7); }",
                      "void draw_hud(void) { __builtin_trap(); }");
    MatchFixture *fixture = open_match("\"mod\": \"fragile,weather\"");
    count_magenta(fixture);
    assert_int_equal(take_alerts("the mod fragile is switched off: in draw_hud: unreachable"), 1);
    assert_non_null(mod_runner_find(fixture->match->mods, "weather"));
    test_network_state(fixture->network)->players[0].score = 0;
    expect_match_to_go_on(fixture);
    assert_int_equal(fixture->model->now->players[0].score, 7);
    match_fixture_close(fixture);
}

TEST(a_mod_cannot_see_what_the_player_cannot) {
    static const Case CASES[] = {
        {"on_frame",
         "hl_log(hl_format(\"{1} {2} {3} {4}\", hl_number(hl_player_health(0)),"
         "hl_number(hl_player_health(1)), hl_number(hl_player_is_alive(1)),"
         "hl_number((int32_t)(hl_player_x(1) / 100))));",
         NULL}};
    Mod *mod = build_cases(CASES, COUNT_OF(CASES));
    MatchFixture *fixture = match_fixture_open_on(
        test_display_open(WIDTH, HEIGHT),
        mod_fixture_network("", fixture_hall_map(400), (ServerServices){0}), "Ada", 1);
    TestClient *other = fixture_client(fixture->network, "Bea", CLEAN_LINK);
    test_network_run(fixture->network, 5);
    fixture_place_tee(fixture->client, 150, HALL_STAND);
    fixture_place_tee(other, 450, HALL_STAND);
    test_network_run(fixture->network, 1);
    assert_contains(run_case(fixture, mod, 0), "mod bad: 10 0 1 4\n");
    fixture_place_tee(other, 9000, HALL_STAND);
    test_network_run(fixture->network, 1);
    assert_contains(run_case(fixture, mod, 0), "mod bad: 10 0 0 0\n");
    match_fixture_close(fixture);
    mod_release(mod);
}

static int set_up(void **unused) {
    (void)unused;
    write_assets();
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(too_much_work_is_trapped),
        cmocka_unit_test(every_pointer_length_id_enum_and_float_is_checked),
        cmocka_unit_test(an_oversized_or_damaged_asset_switches_the_mod_off),
        cmocka_unit_test(an_image_that_takes_too_long_is_stopped),
        cmocka_unit_test(an_image_decoder_gets_no_more_memory_than_its_limit),
        cmocka_unit_test(a_flood_is_dropped_with_one_warning_and_the_mod_goes_on),
        cmocka_unit_test(the_calls_of_a_frame_share_their_fuel_and_so_do_the_mods),
        cmocka_unit_test(memory_stops_growing_at_its_limit),
        cmocka_unit_test(messages_are_limited_both_ways_and_the_player_stays_connected),
        cmocka_unit_test(a_trap_in_a_downloaded_part_leaves_its_rules_and_the_other_mods_running),
        cmocka_unit_test(a_mod_cannot_see_what_the_player_cannot),
    };
    return cmocka_run_group_tests(tests, set_up, NULL);
}
