// A server with bots that records demos, and helpers for reading them back.
#pragma once

#include "client/model/demo/demo_player.h"
#include "shared/base/folder.h"
#include "shared/base/log.h"
#include "shared/base/text.h"
#include "shared/replay/demo/demo_io.h"
#include "tests/support/process.h"
#include "tests/support/scene.h"
#include "tests/support/transcript.h"

#include <string.h>

enum { PLAYERS = 4, SLOTS = PLAYERS + 2, MAX_TICKS = 1024 };

// What the server had at one tick.
typedef struct {
    Tee tees[SLOTS];
    int32_t scores[SLOTS];
    int32_t clock, projectiles;
} ServerTick;

typedef struct {
    const char *folder;
    DemoIo *demo_io;
    TestNetwork *network;
    ServerTick server_ticks[MAX_TICKS];
} DemoFixture;

static inline void save_server_tick(TestNetwork *network) {
    const State *state = test_network_state(network);
    ServerTick *actual =
        &((DemoFixture *)network->context)->server_ticks[state->step / STEPS_PER_TICK % MAX_TICKS];
    for (PlayerId id = 0; id < SLOTS; id++) {
        actual->tees[id] = state->tees[id];
        actual->scores[id] = state->players[id].score;
    }
    actual->clock = state->stages[MAIN_STAGE].clock;
    actual->projectiles = state->projectile_count;
}

static inline DemoFixture *demo_fixture_open(const char *name, bool by_server) {
    DemoFixture *fixture = NEW(DemoFixture);
    fixture->folder = scratch_path(name);
    fixture->demo_io = demo_io_create(fixture->folder);
    ServerConfig config = config_default();
    config.start.seed = 1;
    config.bots = PLAYERS;
    config.record_demos = by_server;
    log_set_level(LOG_ERROR);
    fixture->network = test_network_create(
        &config, &(Rotation){.maps = {fixture_arena_map(), fixture_hall_map(30)}, .count = 2},
        (ServerServices){.demos = by_server ? fixture->demo_io : NULL});
    fixture->network->context = fixture;
    fixture->network->after_tick = save_server_tick;
    return fixture;
}

// Stops the network and the recording. The saved ticks and the files stay.
static inline void demo_fixture_stop(DemoFixture *fixture) {
    test_network_destroy(fixture->network);
    demo_io_destroy(fixture->demo_io);
}

typedef struct {
    char folder[PATH_SIZE], paths[4][PATH_SIZE];
    int32_t count;
} DemoPaths;

static inline void find_file(const char *name, void *context) {
    DemoPaths *found = context;
    if (strstr(name, DEMO_SUFFIX) != NULL) {
        require(found->count < COUNT_OF(found->paths));
        text_append(found->paths[found->count++], PATH_SIZE, "%s/%s", found->folder, name);
    }
}

static inline DemoPaths find_demos(const char *data_folder, DemoCategory category) {
    DemoPaths found = {0};
    demo_category_folder(found.folder, data_folder, category);
    folder_visit(found.folder, find_file, &found);
    return found;
}

static inline Demo *open_path(const char *path) {
    Error error = {""};
    Demo *demo = demo_open(path, &error);
    assert_string_equal(error.text, "");
    require(demo != NULL);
    return demo;
}

static inline Demo *open_only(const char *data_folder, DemoCategory category) {
    const DemoPaths found = find_demos(data_folder, category);
    assert_int_equal(found.count, 1);
    return open_path(found.paths[0]);
}

typedef struct {
    int32_t frames, all_events, events[EVENT_KIND_COUNT];
    int32_t projectiles, switched_off; // summed over the frames; the second is of switch 1
    char chat[4096];
} Summary;

static inline Summary read_through(Demo *demo) {
    Summary summary = {0};
    State *state = NEW(State);
    const DemoFrame *frame = demo_frame(demo);
    do {
        summary.frames += demo_state(demo, state);
        summary.all_events += frame->events.count;
        summary.projectiles += state->projectile_count;
        summary.switched_off += state->switches[MAIN_STAGE][1].off;
        for (int32_t i = 0; i < frame->events.count; i++) {
            summary.events[frame->events.items[i].kind]++;
        }
        for (int32_t i = 0; i < frame->chat.count; i++) {
            text_append(summary.chat, sizeof summary.chat, "%s\n", frame->chat.items[i].text);
        }
    } while (demo_next(demo));
    free(state);
    return summary;
}

static inline void check_tee(const Tee *shown, const Tee *real) {
    assert_int_equal(shown->state, real->state);
    assert_int_equal(shown->position.x >> QUANTISE_SHIFT, real->position.x >> QUANTISE_SHIFT);
    assert_int_equal(shown->position.y >> QUANTISE_SHIFT, real->position.y >> QUANTISE_SHIFT);
    assert_int_equal(shown->hook.state, real->hook.state);
    assert_int_equal(shown->dead_for, real->dead_for);
    assert_int_equal(shown->arms.in_hand, real->arms.in_hand);
}

static inline void check_whole_frame(Demo *demo, const DemoFixture *fixture, State *state) {
    const ServerTick *actual = &fixture->server_ticks[demo_frame(demo)->tick];
    require(demo_state(demo, state));
    assert_int_equal(state->stages[MAIN_STAGE].clock, actual->clock);
    assert_int_equal(state->projectile_count, actual->projectiles);
    FOR_EACH_ID (id, state->player_ids) {
        assert_int_equal(state->players[id].score, actual->scores[id]);
        assert_int_equal(state->tees[id].health, actual->tees[id].health);
        if (actual->tees[id].state != TEE_ABSENT) {
            check_tee(&state->tees[id], &actual->tees[id]);
        }
    }
}

static inline Bytes record_bytes(const char *name, Seconds length) {
    DemoFixture *fixture = demo_fixture_open(name, true);
    test_network_run(fixture->network, length);
    demo_fixture_stop(fixture);
    Bytes bytes;
    Error error;
    require(file_read(find_demos(fixture->folder, DEMOS_SERVER).paths[0], 1 << 20, &bytes, &error));
    free(fixture);
    return bytes;
}

static inline DemoPlayer *play_bytes(Bytes bytes) {
    Error error;
    Demo *demo = demo_open_bytes(bytes.data, bytes.size, &error);
    require(demo != NULL);
    DemoPlayer *demo_player = demo_player_create(demo);
    demo_player_update(demo_player, 0);
    return demo_player;
}
