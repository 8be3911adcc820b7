// What keeping the last 30 seconds adds to a frame, and the memory that it takes. Two clients play
// the same seeded match in simulated time, one with clips and one without, and take turns to draw a
// frame at 1280 x 720 on a screen without a GPU.
#include "client/platform/graphics/display.h"
#include "client/screens/match/local_match.h"
#include "shared/base/log.h"
#include "shared/base/text.h"
#include "tests/play/xvfb.h"
#include "tests/support/check.h"
#include "tests/support/mod_fixture.h"

#include <malloc.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

enum { WIDTH = 1280, HEIGHT = 720, FRAMES_PER_SECOND = 60, FRAMES = 600, FLOOD_MESSAGES = 100 };

static const Seconds FILLING = 60; // of the match, before frames are measured

typedef struct {
    Display *display;
    RenderAssets art;
    Prefs prefs;
} Screen;

typedef struct {
    Screen *screen;
    bool is_flooded;
    DemoIo *demo_io; // NULL without clips
    TestNetwork *network;
    TestClient *client;
    LocalMatch *match; // NULL until frames are drawn
    bool is_measured, in_frame;
    int32_t frames, sent;
    int64_t tees_in_view;
    size_t peak_bytes;
    Seconds thread_began, process_began;
    Seconds session, before_drawing, whole;
} Side;

static Seconds cpu_time(clockid_t clock) {
    struct timespec now;
    require(clock_gettime(clock, &now) == 0);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void start_clocks(Side *side) {
    if (!side->in_frame) {
        side->in_frame = true;
        side->process_began = cpu_time(CLOCK_PROCESS_CPUTIME_ID);
        side->thread_began = cpu_time(CLOCK_THREAD_CPUTIME_ID);
    }
}

static void on_message(TestClient *client, const Message *message) {
    (void)message;
    start_clocks(client->context);
}

// Names, chat and mods' messages, each different from the last.
static void flood(Side *side) {
    ReceivedMessage received = {0};
    Message *message = &received.message;
    for (int32_t i = 0; i < FLOOD_MESSAGES; i++, side->sent++) {
        if (i % 3 == 0) {
            *message = (Message){MESSAGE_PROFILE,
                                 .profile = {1 + side->sent % (MAX_PLAYERS - 1), .present = true}};
            snprintf(message->profile.profile.name, NAME_SIZE, "Player %d", side->sent);
        } else if (i % 3 == 1) {
            *message = (Message){MESSAGE_CHAT, .chat = {1, CHANNEL_ALL, .to = NOBODY}};
            snprintf(message->chat.text, CHAT_SIZE, "%0100d", side->sent);
        } else {
            *message =
                (Message){MESSAGE_MOD_DATA, .mod_data = {.kind = MOD_DATA_MESSAGE,
                                                         .size = mod_data_limit(MOD_DATA_MESSAGE)}};
            memcpy(message->mod_data.data, &side->sent, sizeof side->sent);
        }
        session_receive(side->client->session, &received);
    }
}

// The player jumps to and fro, so as not to be taken for away.
static void begin_frame(TestClient *client) {
    Side *side = client->context;
    start_clocks(side);
    const bool goes_left = (int32_t)(side->network->now / 2) % 2 == 0;
    input_latch_set(test_client_controls(client), CONTROL_LEFT, goes_left);
    input_latch_set(test_client_controls(client), CONTROL_RIGHT, !goes_left);
    if (side->is_flooded) {
        flood(side);
    }
}

static void end_frame(TestClient *client) {
    Side *side = client->context;
    const Seconds session = cpu_time(CLOCK_THREAD_CPUTIME_ID) - side->thread_began;
    side->in_frame = false;
    const ClipRecorder *clips = session_clips(client->session);
    if (clips != NULL && clip_recorder_buffer(clips) != NULL) {
        side->peak_bytes = MAX(side->peak_bytes, clip_buffer_bytes(clip_recorder_buffer(clips)));
    }
    if (side->match == NULL) {
        return;
    }
    Screen *screen = side->screen;
    Error error;
    require(local_match_load(side->match, &(ModChoices){0}, &error));
    font_update(screen->art.font);
    local_match_update(side->match, display_area(screen->display), 1, side->network->now);
    const Seconds before_drawing = cpu_time(CLOCK_THREAD_CPUTIME_ID) - side->thread_began;
    local_match_draw(side->match, screen->art.canvas);
    display_present(screen->display);
    if (side->is_measured) {
        side->whole += cpu_time(CLOCK_PROCESS_CPUTIME_ID) - side->process_began;
        side->session += session;
        side->before_drawing += before_drawing;
        side->tees_in_view += client->model->tees.count;
        side->frames++;
    }
}

static void begin_side(Side *side, const char *map, int32_t players) {
    char config[256];
    snprintf(config, sizeof config,
             "\"map\": \"%s\", \"bots\": %d, \"max-players\": %d, \"score-limit\": 999", map,
             players, MAX_PLAYERS);
    side->network = mod_fixture_network(config, NULL, (ServerServices){0});
    log_set_level(LOG_WARNING);
    side->client = test_network_add_client_with(side->network,
                                                (SessionSetup){.join.profile.name = "Ada",
                                                               .identity = identity_create(),
                                                               .demos = side->demo_io},
                                                0, (LinkQuality){0});
    side->client->context = side;
    side->client->on_message = on_message;
    side->client->before_frame = begin_frame;
    side->client->after_frame = end_frame;
    test_network_run(side->network, FILLING);
    Screen *screen = side->screen;
    side->match =
        local_match_create(&(LocalMatchSetup){side->client->session, screen->art, &screen->prefs,
                                              display_window(screen->display), .local_players = 1});
    test_network_run(side->network, 1);
    side->is_measured = true;
}

static double heap_bytes(void) {
    const struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd);
}

// Returns the memory that its session had.
static double end_side(Side *side) {
    local_match_destroy(side->match);
    const double before = heap_bytes();
    test_client_leave(side->client);
    const double freed = before - heap_bytes();
    test_network_destroy(side->network);
    demo_io_destroy(side->demo_io);
    return freed;
}

// The frame copies the buffer, and a worker does the rest.
static void time_saving(const Side *side, Seconds *copying, Seconds *saving) {
    const Seconds start = cpu_time(CLOCK_THREAD_CPUTIME_ID);
    ClipCopy *clip =
        clip_buffer_copy(clip_recorder_buffer(session_clips(side->client->session)), CLIP_TICKS);
    *copying = cpu_time(CLOCK_THREAD_CPUTIME_ID) - start;
    Error error;
    require(clip != NULL && clip_copy_save(clip, 0, scratch_path("clips"), &error));
    *saving = cpu_time(CLOCK_THREAD_CPUTIME_ID) - start - *copying;
    clip_copy_destroy(clip);
}

static void measure(Screen *screen, const char *map, int32_t players, bool is_flooded) {
    Side without = {screen, .is_flooded = is_flooded};
    Side with = {screen, is_flooded, .demo_io = demo_io_create(scratch_path("data"))};
    begin_side(&without, map, players);
    begin_side(&with, map, players);
    for (int32_t frame = 0; frame < FRAMES; frame++) {
        test_network_run(without.network, 1.0 / FRAMES_PER_SECOND);
        test_network_run(with.network, 1.0 / FRAMES_PER_SECOND);
    }
    const Seconds added = with.session / with.frames - without.session / without.frames;
    const Seconds whole = without.whole / without.frames;
    const Seconds before_drawing = without.before_drawing / without.frames;
    Seconds copying = 0;
    Seconds saving = 0;
    time_saving(&with, &copying, &saving);
    const double memory = end_side(&with) - end_side(&without);
    printf("%-8s | %3d%-8s | %4.0f | %6.2f | %7.3f | %6.3f | %5.2f%% | %6.2f | %6.2f | %7.2f | "
           "%6.0f\n",
           map, players, is_flooded ? ", flood" : "", (double)with.tees_in_view / with.frames,
           whole * 1000, before_drawing * 1000, added * 1000, 100 * added / whole,
           (double)with.peak_bytes / 1e6, memory / 1e6, copying * 1000, saving * 1000);
    fflush(stdout);
}

int main(void) {
    Xvfb xvfb = xvfb_start_sized(WIDTH, HEIGHT);
    setenv("DISPLAY", strchr(xvfb.display, '=') + 1, 1);
    setenv("SDL_VIDEODRIVER", "x11", 1);
    Error error;
    Screen *screen = NEW(Screen);
    screen->prefs = prefs_default();
    screen->display = display_create(
        &(DisplayOptions){.title = "bench", .width = WIDTH, .height = HEIGHT}, &error);
    require(screen->display != NULL);
    Canvas *canvas = display_canvas(screen->display);
    screen->art = (RenderAssets){canvas, font_create(canvas, &error),
                                 entity_art_create(canvas, NULL, &error)};
    require(screen->art.font != NULL && screen->art.entity_art != NULL);

    printf("CPU time in ms, and memory in MB (%s)\n", display_renderer_name(screen->display));
    printf("map      | players     | seen |  frame | no draw |  added |  share | blocks | memory | "
           "copying | saving\n");
    measure(screen, "quarry", 9, false);
    measure(screen, "colossus", 256, false);
    measure(screen, "quarry", 256, false);
    measure(screen, "quarry", 9, true);
    entity_art_destroy(screen->art.entity_art);
    font_destroy(screen->art.font);
    display_destroy(screen->display);
    free(screen);
    xvfb_stop(&xvfb);
    return EXIT_DONE;
}
