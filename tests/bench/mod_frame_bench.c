// What each shipped mod adds to a frame with 64 players, at 1280 x 720 on a screen without a GPU.
// A seeded match runs in simulated time, and its frames are drawn with the mod and without it by
// turns. It then runs again with the turns swapped, so that each frame counts on both sides.
#include "client/platform/graphics/display.h"
#include "client/screens/match/local_match.h"
#include "client/view/world/seat_context.h"
#include "shared/base/log.h"
#include "shared/base/text.h"
#include "tests/play/xvfb.h"
#include "tests/support/check.h"
#include "tests/support/mod_fixture.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

enum { WIDTH = 1280, HEIGHT = 720, PLAYERS = 64, FRAMES = 900, MOST_FRAMES = 100000 };

static const Seconds WARM_UP = 6; // past the countdown

typedef struct {
    Display *display;
    RenderAssets art;
    Prefs prefs;
    LocalMatch *match;
    ModRunner *runners[2]; // one with no mods, and the match's own
    bool draws, swapped;
    int32_t frames, measured;
    Seconds began, used[2];
} Bench;

// Of all threads, so with the driver's.
static Seconds cpu_time(void) {
    struct timespec now;
    require(clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now) == 0);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

// Without, with, with, without: a snapshot comes in every other frame, and both get their share.
static bool has_mod(const Bench *bench) {
    return ((bench->frames + 1) % 4 >= 2) != bench->swapped;
}

static void begin_frame(TestClient *client) {
    Bench *bench = client->context;
    Error error;
    bench->began = cpu_time();
    bench->match->mods = bench->runners[has_mod(bench)];
    require(local_match_load(bench->match, &(ModChoices){0}, &error));
    local_match_input(bench->match, NULL, 0, false);
}

static void end_frame(TestClient *client) {
    Bench *bench = client->context;
    font_update(bench->art.font);
    local_match_update(bench->match, display_area(bench->display), 1, client->network->now);
    if (bench->draws) {
        local_match_draw(bench->match, bench->art.canvas);
        display_present(bench->display);
        bench->used[has_mod(bench)] += cpu_time() - bench->began;
        bench->measured++;
    }
    bench->frames++;
}

// The viewer stays near whoever leads, which is where the fight is, and the hill.
static void follow_leader(TestNetwork *network) {
    State *state = test_network_state(network);
    const PlayerId own = test_client_player(network->clients.items[0]);
    PlayerId leader = own;
    FOR_EACH_ID (id, state->player_ids) {
        const Player *player = &state->players[id];
        if (tee_is_solid(player, &state->tees[id]) && player->team == state->players[own].team &&
            player->score >= state->players[leader].score) {
            leader = id;
        }
    }
    if (vec2_length(vec2_sub(vec2_of_fixed(state->tees[own].position),
                             vec2_of_fixed(state->tees[leader].position))) > 300) {
        state->tees[own].position = state->tees[leader].position;
    }
}

// In a game of teams, which is Infection, only a survivor after the outbreak has the fog.
static bool is_worth_measuring(const TestClient *client) {
    const State *state = client->model->now;
    const Stage *stage = &state->stages[MAIN_STAGE];
    const Team team = state->players[test_client_player(client)].team;
    return stage->phase == PHASE_PLAYING &&
           (team == TEAM_NONE || (team == TEAM_BLUE && stage->team_scores[TEAM_RED] > 0));
}

// Adds the time without the mod and with it to `used`.
static void run_match(Bench *bench, const char *map, const char *mod, bool swapped,
                      Seconds used[2]) {
    char config[256];
    snprintf(config, sizeof config,
             "\"map\": \"%s\", \"mod\": \"%s\", \"bots\": %d, \"mod-setting\": "
             "\"infection.head_start=1\"",
             map, mod, PLAYERS);
    TestNetwork *network = mod_fixture_network(config, NULL, (ServerServices){0});
    log_set_level(LOG_WARNING);
    TestClient *client = test_network_add_client(network, "Ada", "", (LinkQuality){0});
    *bench = (Bench){bench->display, bench->art, prefs_default(), .swapped = swapped};
    bench->match =
        local_match_create(&(LocalMatchSetup){client->session, bench->art, &bench->prefs,
                                              display_window(bench->display), .local_players = 1});
    bench->runners[0] = mod_runner_create(&(ModRunnerSetup){.art = bench->art});
    bench->runners[1] = bench->match->mods;
    client->context = bench;
    client->before_frame = begin_frame;
    client->after_frame = end_frame;
    test_network_run(network, WARM_UP - 1);
    network->after_tick = follow_leader;
    mod_runner_wait(bench->runners[1]);
    bench->draws = true;
    test_network_run(network, 1);

    bench->frames = bench->measured = 0;
    bench->used[0] = bench->used[1] = 0;
    while (bench->measured < FRAMES) {
        require(bench->frames < MOST_FRAMES);
        bench->draws = bench->frames % 4 == 0 ? is_worth_measuring(client) : bench->draws;
        test_network_run(network, 0.001);
    }
    require(mod_runner_find(bench->runners[1], mod) != NULL);
    used[0] += bench->used[0];
    used[1] += bench->used[1];
    mod_runner_destroy(bench->runners[0]);
    bench->match->mods = bench->runners[1];
    local_match_destroy(bench->match);
    test_network_destroy(network);
}

static void measure(Bench *bench, const char *map, const char *mod) {
    Seconds used[2] = {0};
    run_match(bench, map, mod, false, used);
    run_match(bench, map, mod, true, used);
    printf("%-9s | %-8s | %7.2f | %5.2f | %4.1f%%\n", mod, map, used[0] * 1000 / FRAMES,
           used[1] * 1000 / FRAMES, 100 * (used[1] / used[0] - 1));
    fflush(stdout);
}

// The arguments, if any, name the mods to measure.
int main(int count, char **words) {
    static const char *const SHIPPED[] = {"gungame", "infection", "hill", "weather"};
    Xvfb xvfb = xvfb_start_sized(WIDTH, HEIGHT);
    setenv("DISPLAY", strchr(xvfb.display, '=') + 1, 1);
    setenv("SDL_VIDEODRIVER", "x11", 1);
    Error error;
    Bench *bench = NEW(Bench);
    bench->display = display_create(
        &(DisplayOptions){.title = "bench", .width = WIDTH, .height = HEIGHT}, &error);
    require(bench->display != NULL);
    Canvas *canvas = display_canvas(bench->display);
    bench->art = (RenderAssets){canvas, font_create(canvas, &error),
                                entity_art_create(canvas, NULL, &error)};
    require(bench->art.font != NULL && bench->art.entity_art != NULL);

    printf("CPU a frame with %d players, in ms, with the driver's threads (%s)\n", PLAYERS,
           display_renderer_name(bench->display));
    printf("mod       | map      | without |  with | added\n");
    for (int32_t i = 0; i < (count > 1 ? count - 1 : COUNT_OF(SHIPPED)); i++) {
        const char *mod = count > 1 ? words[i + 1] : SHIPPED[i];
        measure(bench, "quarry", mod);
        measure(bench, "colossus", mod);
    }
    entity_art_destroy(bench->art.entity_art);
    font_destroy(bench->art.font);
    display_destroy(bench->display);
    free(bench);
    xvfb_stop(&xvfb);
    return EXIT_DONE;
}
