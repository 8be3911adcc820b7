// Demos: recorded by real servers and sessions, read back, and watched.
#include "client/model/demo/demo_player.h"
#include "shared/base/log.h"
#include "shared/base/text.h"
#include "shared/replay/demo/demo_writer.h"
#include "shared/sim/mode.h"
#include "tests/support/process.h"
#include "tests/support/scene.h"
#include "tests/support/transcript.h"

#include <signal.h>
#include <string.h>
#include <sys/resource.h>

enum { PLAYERS = 4, SLOTS = PLAYERS + 2, MOST_TICKS = 1024 };

// What the server had at one tick.
typedef struct {
    Tee tees[SLOTS];
    int32_t scores[SLOTS];
    int32_t clock, projectiles;
} Truth;

typedef struct {
    const char *folder;
    DemoIo *demo_io;
    TestNetwork *network;
    Truth truths[MOST_TICKS];
} Studio;

static void keep_truth(TestNetwork *network) {
    const State *state = test_network_state(network);
    Truth *truth = &((Studio *)network->context)->truths[state->step / STEPS_PER_TICK % MOST_TICKS];
    for (PlayerId id = 0; id < SLOTS; id++) {
        truth->tees[id] = state->tees[id];
        truth->scores[id] = state->players[id].score;
    }
    truth->clock = state->stages[MAIN_STAGE].clock;
    truth->projectiles = state->projectile_count;
}

static Studio *studio_open(const char *name, bool by_server) {
    Studio *studio = NEW(Studio);
    studio->folder = scratch_path(name);
    studio->demo_io = demo_io_create(studio->folder);
    ServerConfig config = config_default();
    config.start.seed = 1;
    config.bots = PLAYERS;
    config.record_demos = by_server;
    log_set_level(LOG_ERROR);
    studio->network = test_network_create(
        &config, &(Rotation){.maps = {fixture_arena_map(), fixture_hall_map(30)}, .count = 2},
        (ServerServices){.demos = by_server ? studio->demo_io : NULL});
    studio->network->context = studio;
    studio->network->after_tick = keep_truth;
    return studio;
}

// Leaves the truths and the files.
static void studio_wrap(Studio *studio) {
    test_network_destroy(studio->network);
    demo_io_destroy(studio->demo_io);
}

static TestClient *invite_recorder(Studio *studio, LinkQuality quality) {
    TestClient *client = test_network_add_client_with(studio->network,
                                                      (SessionSetup){.join.profile.name = "Ada",
                                                                     .identity = identity_create(),
                                                                     .demos = studio->demo_io},
                                                      0, quality);
    test_network_run(studio->network, 1.5);
    return client;
}

typedef struct {
    char folder[PATH_SIZE], paths[4][PATH_SIZE];
    int32_t count;
} Found;

static void find_file(const char *name, void *context) {
    Found *found = context;
    if (strstr(name, DEMO_SUFFIX) != NULL) {
        require(found->count < COUNT_OF(found->paths));
        text_append(found->paths[found->count++], PATH_SIZE, "%s/%s", found->folder, name);
    }
}

static Found find_demos(const char *data_folder, DemoCategory category) {
    Found found = {0};
    demo_category_folder(found.folder, data_folder, category);
    folder_visit(found.folder, find_file, &found);
    return found;
}

static Demo *open_path(const char *path) {
    Error error = {""};
    Demo *demo = demo_open(path, &error);
    assert_string_equal(error.text, "");
    require(demo != NULL);
    return demo;
}

static Demo *open_only(const char *data_folder, DemoCategory category) {
    const Found found = find_demos(data_folder, category);
    assert_int_equal(found.count, 1);
    return open_path(found.paths[0]);
}

typedef struct {
    int32_t frames, all_events, events[EVENT_KIND_COUNT];
    int32_t projectiles, switched_off; // summed over the frames; the second is of switch 1
    char chat[4096];
} Summary;

static Summary read_through(Demo *demo) {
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

static void check_tee(const Tee *shown, const Tee *real) {
    assert_int_equal(shown->state, real->state);
    assert_int_equal(shown->position.x >> QUANTISE_SHIFT, real->position.x >> QUANTISE_SHIFT);
    assert_int_equal(shown->position.y >> QUANTISE_SHIFT, real->position.y >> QUANTISE_SHIFT);
    assert_int_equal(shown->hook.state, real->hook.state);
    assert_int_equal(shown->dead_for, real->dead_for);
    assert_int_equal(shown->arms.in_hand, real->arms.in_hand);
}

static void check_whole_frame(Demo *demo, const Studio *studio, State *state) {
    const Truth *truth = &studio->truths[demo_frame(demo)->tick];
    require(demo_state(demo, state));
    assert_int_equal(state->stages[MAIN_STAGE].clock, truth->clock);
    assert_int_equal(state->projectile_count, truth->projectiles);
    FOR_EACH_ID (id, state->player_ids) {
        assert_int_equal(state->players[id].score, truth->scores[id]);
        assert_int_equal(state->tees[id].health, truth->tees[id].health);
        if (truth->tees[id].state != TEE_ABSENT) {
            check_tee(&state->tees[id], &truth->tees[id]);
        }
    }
}

TEST(a_servers_demo_has_every_tick_in_order_and_after_any_seek) {
    Studio *studio = studio_open("whole", true);
    test_network_run(studio->network, 25);
    const int64_t kills = server_totals(studio->network->server).kills;
    const Tick last = test_network_state(studio->network)->step / STEPS_PER_TICK;
    studio_wrap(studio);

    Demo *demo = open_only(studio->folder, DEMOS_SERVER);
    assert_string_equal(demo_label(demo)->mode, "dm");
    assert_false(demo_is_truncated(demo));
    const Summary summary = read_through(demo);
    assert_int_equal(summary.frames, last);
    assert_true(kills > 0);
    assert_int_equal(summary.events[EVENT_KILL], kills);

    State *state = NEW(State);
    demo_seek(demo, 0);
    do {
        check_whole_frame(demo, studio, state);
    } while (demo_next(demo));
    Random random = {.seed = 1};
    for (int32_t i = 0; i < 50; i++) {
        const Tick tick = (Tick)random_int(&random, 10, (int32_t)last + 30);
        demo_seek(demo, tick);
        assert_int_equal(demo_frame(demo)->tick, MIN(tick, last));
        assert_true(demo_frame(demo)->present[PLAYERS - 1]);
        check_whole_frame(demo, studio, state);
    }
    free(state);
    demo_close(demo);
    free(studio);
}

TEST(a_client_on_a_poor_link_records_what_it_saw_and_its_own_aim) {
    Studio *studio = studio_open("client", false);
    TestClient *client = invite_recorder(studio, POOR_LINK);
    const PlayerId own = test_client_player(client);
    input_latch_aim(test_client_controls(client), TURN / 8);
    test_network_run(studio->network, 1);
    session_toggle_recording(client->session);
    test_network_run(studio->network, 8);
    session_toggle_recording(client->session);
    test_network_run(studio->network, 2);
    studio_wrap(studio);

    Demo *demo = open_only(studio->folder, DEMOS_MANUAL);
    assert_int_equal(demo_label(demo)->player, own);
    assert_string_equal(demo_frame(demo)->profiles[own].name, "Ada");
    assert_near(demo_label(demo)->ticks * TICK_SECONDS, 8, 0.2);
    State *state = NEW(State);
    int32_t others_seen = 0;
    do {
        const Truth *truth = &studio->truths[demo_frame(demo)->tick];
        require(demo_state(demo, state));
        assert_int_equal(state->tees[own].input.aim, TURN / 8);
        assert_int_equal(state->tees[own].health, truth->tees[own].health);
        for (PlayerId id = 0; id < SLOTS; id++) {
            if (state->tees[id].state != TEE_ABSENT) {
                check_tee(&state->tees[id], &truth->tees[id]);
                others_seen += id != own;
            }
        }
    } while (demo_next(demo));
    assert_true(others_seen > 100);
    free(state);
    demo_close(demo);
    free(studio);
}

TEST(only_public_chat_is_recorded) {
    for (int32_t by_server = 0; by_server < 2; by_server++) {
        Studio *studio = studio_open(by_server ? "chat-server" : "chat-client", by_server);
        TestClient *ada = invite_recorder(studio, CLEAN_LINK);
        TestClient *bob = fixture_client(studio->network, "Bob", CLEAN_LINK);
        session_record(ada->session, by_server ? RECORDING_OFF : RECORDING_BY_HAND);
        test_network_run(studio->network, 0.2);
        test_client_say(bob, "for all to hear");
        session_say(bob->session, 0, CHANNEL_TEAM, "secret plan");
        session_whisper(bob->session, 0, test_client_player(ada), "secret word");
        session_say(ada->session, 0, CHANNEL_CONSOLE, "status");
        test_client_say(ada, "/stats");
        studio_wrap(studio);
        Demo *demo = open_only(studio->folder, by_server ? DEMOS_SERVER : DEMOS_MANUAL);
        assert_string_equal(read_through(demo).chat,
                            by_server ? "Bob joined\nfor all to hear\n" : "for all to hear\n");
        demo_close(demo);
        free(studio);
    }
}

TEST(tunings_are_those_of_the_moment_and_another_map_is_another_file) {
    Studio *studio = studio_open("changes", false);
    TestClient *client = invite_recorder(studio, CLEAN_LINK);
    session_record(client->session, RECORDING_AUTOMATIC);
    test_network_run(studio->network, 2);
    server_command(studio->network->server, "set tune gravity=300");
    test_network_run(studio->network, 6);
    server_replace_map(studio->network->server, 0, fixture_hall_map(40));
    test_network_run(studio->network, 3);
    studio_wrap(studio);

    const Found found = find_demos(studio->folder, DEMOS_AUTOMATIC);
    assert_int_equal(found.count, 2);
    Demo *demos[] = {open_path(found.paths[0]), open_path(found.paths[1])};
    const int32_t hall = demo_map(demos[1])->width == 40;
    Demo *arena = demos[1 - hall];
    assert_int_equal(demo_map(demos[hall])->width, 40);
    assert_int_equal(demo_map(arena)->width, 64);
    assert_int_equal(demo_frame(demos[hall])->tunings.values[TUNING_gravity], 300000);
    demo_seek(arena, demo_last_tick(arena));
    assert_int_equal(demo_frame(arena)->tunings.values[TUNING_gravity], 300000);
    demo_seek(arena, 0);
    assert_int_equal(demo_frame(arena)->tunings.values[TUNING_gravity],
                     tuning_info(TUNING_gravity)->default_value);
    demo_close(demos[0]);
    demo_close(demos[1]);
    free(studio);
}

TEST(each_match_on_a_server_is_a_file) {
    Studio *studio = studio_open("matches", true);
    server_command(studio->network->server, "set tune results_time=1");
    server_command(studio->network->server, "set score-limit 1");
    const Map *first = server_world(studio->network->server)->map;
    for (int32_t i = 0; i < 60 && server_world(studio->network->server)->map == first; i++) {
        test_network_run(studio->network, 1);
    }
    test_network_run(studio->network, 1);
    studio_wrap(studio);
    assert_int_equal(find_demos(studio->folder, DEMOS_SERVER).count, 2);
    free(studio);
}

TEST(a_server_makes_room_among_its_own_demos_only) {
    Studio *studio = studio_open("room", true);
    Error error;
    require(folder_create(scratch_path("room/demos/server"), &error));
    uint8_t *filler = NEW_ARRAY(uint8_t, 2 << 20);
    require(file_write(scratch_path("room/demos/server/2020-01-01_00-00-00_old.demo"), filler,
                       2 << 20, &error));
    require(file_write(scratch_path("room/demos/kept.demo"), filler, 2 << 20, &error));
    server_command(studio->network->server, "set demo-space 1");
    test_network_run(studio->network, 1);
    studio_wrap(studio);
    demo_close(open_only(studio->folder, DEMOS_SERVER));
    assert_true(file_exists(scratch_path("room/demos/kept.demo")));
    free(filler);
    free(studio);
}

TEST(a_full_disk_ends_the_recording_and_leaves_the_valid_part) {
    Studio *studio = studio_open("full", false);
    TestClient *client = invite_recorder(studio, CLEAN_LINK);
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){8000, usual.rlim_max});
    session_toggle_recording(client->session);
    for (int32_t i = 0; i < 60 && client->model->recording != RECORDING_OFF; i++) {
        test_network_run(studio->network, 1);
        demo_io_flush(studio->demo_io);
    }
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_int_equal(client->model->recording, RECORDING_OFF);
    assert_int_equal(client->model->state, CONNECTION_PLAYING);
    studio_wrap(studio);
    Demo *demo = open_only(studio->folder, DEMOS_MANUAL);
    assert_true(demo_is_truncated(demo));
    assert_true(read_through(demo).frames >= TICKS_PER_SECOND);
    demo_close(demo);
    free(studio);
}

// --- Other releases

static void drop_field(DemoKind *kind, const char *name) {
    for (int32_t i = 0; i < kind->fields.count; i++) {
        if (text_equal(kind->fields.items[i].name, name)) {
            kind->fields.items[i] = kind->fields.items[--kind->fields.count];
        }
    }
}

// Reverses the kinds and their fields, and adds one of each with a name that nobody knows.
static void disguise(DemoKinds *kinds, int32_t copied) {
    DemoKind stranger = {"portal", .native = copied};
    *LIST_ADD(stranger.fields) = kinds->items[copied].fields.items[0];
    *LIST_ADD(*kinds) = stranger;
    for (int32_t i = 0; i < kinds->count; i++) {
        DemoKind *kind = &kinds->items[i];
        const DemoField glow = {"glow", .field = kind->fields.items[0].field};
        *LIST_ADD(kind->fields) = glow;
        for (int32_t a = 0, b = kind->fields.count - 1; a < b; a++, b--) {
            const DemoField spare = kind->fields.items[a];
            kind->fields.items[a] = kind->fields.items[b];
            kind->fields.items[b] = spare;
        }
    }
    for (int32_t a = 0, b = kinds->count - 1; a < b; a++, b--) {
        const DemoKind spare = kinds->items[a];
        kinds->items[a] = kinds->items[b];
        kinds->items[b] = spare;
    }
}

static DemoLayout layout_of_another_release(const Tunings *tunings) {
    DemoLayout layout = demo_layout_native(tunings);
    drop_field(&layout.records.items[RECORD_STAGE], "winner");
    drop_field(&layout.records.items[RECORD_OWN_TEE], "armor");
    drop_field(&layout.events.items[EVENT_KILL], "other");
    text_copy(layout.records.items[RECORD_PICKUP].name, DEMO_NAME_SIZE, "crate");
    text_copy(layout.events.items[EVENT_JUMP].name, DEMO_NAME_SIZE, "LEAP");
    // Other precision, and no timers.
    const DemoKind *tee = &layout.records.items[RECORD_TEE];
    for (int32_t i = 0; i < tee->fields.count; i++) {
        tee->fields.items[i].shift = tee->fields.items[i].rate = 0;
    }
    disguise(&layout.records, RECORD_TEE);
    disguise(&layout.events, EVENT_FIRE);
    return layout;
}

TEST(a_demo_with_other_types_fields_and_events_in_another_order_opens) {
    Studio *studio = studio_open("native", true);
    test_network_run(studio->network, 25);
    studio_wrap(studio);
    Demo *native = open_only(studio->folder, DEMOS_SERVER);
    const DemoFrame *frame = demo_frame(native);
    const Rules rules = rules_from_tunings(&frame->tunings);
    DemoIo *demo_io = demo_io_create(scratch_path("other"));
    DemoWriter *writer =
        demo_writer_create(demo_io, (DemoDestination){0}, demo_label(native), demo_map(native),
                           layout_of_another_release(&frame->tunings));
    State *state = NEW(State);
    do {
        demo_state(native, state);
        demo_writer_events(writer, frame->events.items, frame->events.count);
        demo_writer_frame(writer, state, &rules, &(IdSet){{UINT32_MAX}});
    } while (demo_next(native));
    demo_writer_destroy(writer);
    demo_io_destroy(demo_io);

    Demo *other = open_only(scratch_path("other"), DEMOS_MANUAL);
    do {
        check_whole_frame(other, studio, state);
        assert_int_equal(state->stages[MAIN_STAGE].winner, NOBODY);
        assert_int_equal(state->tees[0].armor, 0);
    } while (demo_next(other));
    demo_seek(native, 0);
    demo_seek(other, 0);
    Summary expected = read_through(native);
    assert_true(expected.events[EVENT_JUMP] > 0 && expected.events[EVENT_KILL] > 0);
    expected.events[EVENT_JUMP] = 0;
    assert_memory_equal(read_through(other).events, expected.events, sizeof expected.events);
    free(state);
    demo_close(other);
    demo_close(native);
    free(studio);
}

TEST(tunings_are_taken_by_name_and_kept_within_this_releases_limits) {
    static const char TEXT[] = "{\"records\": [], \"events\": [], \"tunings\": "
                               "{\"wind\": 5, \"top_speed\": 1, \"gravity\": 7000}}";
    DemoLayout layout;
    Error error;
    require(demo_layout_parse(TEXT, strlen(TEXT), &layout, &error));
    Tunings expected = tunings_default();
    expected.values[TUNING_gravity] = 7000;
    expected.values[TUNING_top_speed] = tuning_info(TUNING_top_speed)->min;
    assert_memory_equal(&layout.tunings, &expected, sizeof expected);
    demo_layout_release(&layout);
}

// These files are never recorded anew.
TEST(a_servers_demo_of_the_first_release_opens_whole) {
    Demo *demo = open_path(TEST_DATA "/released/0.1-ctf-server.demo");
    assert_string_equal(demo_label(demo)->map, "ravine");
    assert_int_equal(demo_label(demo)->date, 1798210284);
    assert_int_equal(demo_map(demo)->width, 141);
    assert_int_equal(demo_map(demo)->flags.count, 2);
    const Summary summary = read_through(demo);
    assert_int_equal(summary.frames, 450);
    assert_int_equal(summary.all_events, 361);
    assert_int_equal(summary.events[EVENT_KILL], 5);
    assert_int_equal(summary.events[EVENT_FLAG_TAKEN], 3);
    assert_int_equal(summary.projectiles, 367);

    State *state = NEW(State);
    require(demo_state(demo, state));
    assert_string_equal(stage_mode(&state->stages[MAIN_STAGE])->name, "ctf");
    assert_int_equal(state->flags[MAIN_STAGE][0].state, FLAG_CARRIED);
    assert_string_equal(demo_frame(demo)->profiles[1].name, "Ferrule");
    assert_int_equal(demo_frame(demo)->counters[1].kills, 2);
    assert_int_equal(state->players[1].team, TEAM_RED);
    assert_int_equal(state->players[1].score, 4);
    assert_int_equal(state->tees[1].position.x / UNIT, 794);
    assert_int_equal(state->tees[1].position.y / UNIT, 1277);
    assert_int_equal(state->tees[4].health, 3);
    free(state);
    demo_close(demo);
}

TEST(a_clients_demo_of_the_first_release_opens_whole) {
    Demo *demo = open_path(TEST_DATA "/released/0.1-race-client.demo");
    const DemoFrame *frame = demo_frame(demo);
    assert_int_equal(demo_label(demo)->player, 0);
    assert_int_equal(frame->tunings.values[TUNING_gravity], 1250000);
    const Summary summary = read_through(demo);
    assert_int_equal(summary.frames, 360);
    assert_int_equal(summary.all_events, 25);
    assert_int_equal(summary.events[EVENT_FINISH], 2);
    assert_int_equal(summary.switched_off, 42);
    assert_string_equal(summary.chat, "Race you!\n");
    assert_int_equal(frame->tunings.values[TUNING_gravity], 1000000);
    assert_string_equal(frame->profiles[0].skin_choice.skin, "fox");
    assert_string_equal(frame->profiles[0].skin_choice.parts[1], "bunny");
    assert_int_equal(frame->profiles[0].skin_choice.colours[0], 0xFF8800FF);
    assert_string_equal(frame->profiles[1].name, "Zoë");

    State *state = NEW(State);
    require(demo_state(demo, state));
    assert_string_equal(stage_mode(&state->stages[MAIN_STAGE])->name, "race");
    assert_int_equal(state->players[0].best_ms, 2367);
    assert_int_equal(state->tees[1].lap.state, LAP_DONE);
    free(state);
    demo_close(demo);
}

// --- Damage

static Bytes record_bytes(const char *name, Seconds length) {
    Studio *studio = studio_open(name, true);
    test_network_run(studio->network, length);
    studio_wrap(studio);
    Bytes bytes;
    Error error;
    require(file_read(find_demos(studio->folder, DEMOS_SERVER).paths[0], 1 << 20, &bytes, &error));
    free(studio);
    return bytes;
}

static DemoPlayer *screen_bytes(Bytes bytes) {
    Error error;
    Demo *demo = demo_open_bytes(bytes.data, bytes.size, &error);
    require(demo != NULL);
    DemoPlayer *demo_player = demo_player_create(demo);
    demo_player_update(demo_player, 0);
    return demo_player;
}

static void watch(DemoPlayer *demo_player, Seconds *now, Seconds duration) {
    for (int32_t i = 0; i < (int32_t)(duration * 50 + 0.5); i++) {
        *now += 0.02;
        demo_player_update(demo_player, *now);
    }
}

TEST(a_demo_that_is_cut_anywhere_plays_its_whole_blocks) {
    const Bytes bytes = record_bytes("cut", 12);
    DemoIndex index;
    Error error;
    require(demo_read_index((DemoSource){.data = bytes.data, .size = bytes.size}, &index, &error));
    assert_int_equal(index.blocks.count, 4);
    for (size_t size = 0; size < bytes.size; size += 211) {
        Tick last = 0;
        for (int32_t i = 0; i < index.blocks.count; i++) {
            const DemoChunk *block = &index.blocks.items[i];
            last = block->offset + block->size <= size ? block->last : last;
        }
        Demo *demo = demo_open_bytes(bytes.data, size, &error);
        assert_int_equal(demo != NULL ? read_through(demo).frames : 0, last);
        if (demo == NULL) {
            assert_contains(error.text, size == 0 ? "not a Hookline demo" : "cut short");
        }
        demo_close(demo);
    }

    bytes.data[index.blocks.items[2].offset + 40] ^= 1;
    DemoPlayer *demo_player = screen_bytes(bytes);
    demo_player_seek(demo_player, 9);
    demo_player_update(demo_player, 1);
    assert_int_equal(demo_player_model(demo_player)->now->step,
                     index.blocks.items[1].last * STEPS_PER_TICK);
    assert_true(demo_is_truncated(demo_player_demo(demo_player)));
    demo_player_destroy(demo_player);

    bytes.data[8] = DEMO_VERSION + 1;
    assert_null(demo_open_bytes(bytes.data, bytes.size, &error));
    assert_contains(error.text, "this release reads up to");
    free(index.blocks.items);
    free(bytes.data);
}

// The checksums are made right, so that the damage gets to the decoder.
TEST(garbled_frames_never_make_the_demo_longer_or_its_time_go_back) {
    const Bytes bytes = record_bytes("garbled", 2);
    const DemoSource source = {.data = bytes.data, .size = bytes.size};
    DemoIndex index;
    Error error;
    require(demo_read_index(source, &index, &error));
    const DemoChunk *block = &index.blocks.items[1];
    Random random = {.seed = 1};
    int32_t shortened = 0;
    for (int32_t round = 0; round < 150; round++) {
        Bytes contents;
        require(demo_read_chunk(source, block, 1 << 20, &contents, &error));
        for (int32_t i = 0; i < 3; i++) {
            contents.data[random_next(&random) % contents.size] = (uint8_t)random_next(&random);
        }
        ByteWriter tape = {0};
        byte_writer_bytes(&tape, bytes.data, block->offset - DEMO_CHUNK_HEADER_SIZE);
        demo_write_chunk(&tape, *block, contents);
        DemoPlayer *demo_player = screen_bytes((Bytes){tape.items, (size_t)tape.count});
        for (int32_t frame = 1; frame < 30; frame++) {
            const uint32_t step = demo_player_model(demo_player)->now->step;
            demo_player_update(demo_player, frame * 0.1);
            assert_between(demo_player_model(demo_player)->now->step, step,
                           block->last * STEPS_PER_TICK);
        }
        assert_true(demo_player_position(demo_player)->paused);
        shortened += demo_is_truncated(demo_player_demo(demo_player));
        demo_player_destroy(demo_player);
        free(tape.items);
        free(contents.data);
    }
    assert_true(shortened > 50);
    free(index.blocks.items);
    free(bytes.data);
}

// --- Watching

TEST(a_demo_of_three_seconds_pauses_seeks_and_changes_speed) {
    const Bytes bytes = record_bytes("short", 3);
    DemoPlayer *demo_player = screen_bytes(bytes);
    const DemoPosition *progress = demo_player_position(demo_player);
    const Model *model = demo_player_model(demo_player);
    Seconds now = 0;
    watch(demo_player, &now, 1);
    assert_near(progress->position, 1, 1e-9);
    assert_int_equal(model->tees.count, PLAYERS);

    demo_player_pause(demo_player, true);
    watch(demo_player, &now, 1);
    assert_near(progress->position, 1, 1e-9);
    demo_player_seek(demo_player, 1000);
    watch(demo_player, &now, 0.1);
    assert_int_equal(model->now->step,
                     demo_last_tick(demo_player_demo(demo_player)) * STEPS_PER_TICK);
    demo_player_seek(demo_player, -5);
    watch(demo_player, &now, 0.1);
    assert_int_equal(model->now->step, STEPS_PER_TICK);

    demo_player_pause(demo_player, false);
    for (int32_t i = 0; i < 9; i++) {
        demo_player_change_speed(demo_player, -1);
    }
    watch(demo_player, &now, 2);
    assert_near(progress->position, 0.5, 1e-9);
    for (int32_t i = 0; i < 9; i++) {
        demo_player_change_speed(demo_player, 1);
    }
    watch(demo_player, &now, 0.2);
    assert_near(progress->position, 2.1, 1e-9);
    watch(demo_player, &now, 1);
    assert_true(progress->paused && progress->position == progress->length);
    demo_player_pause(demo_player, false);
    watch(demo_player, &now, 0.02);
    assert_true(!progress->paused && progress->position == 0);
    demo_player_destroy(demo_player);
    free(bytes.data);
}

static void count_notice(void *context, const ModelEvent *model_event) {
    (void)model_event;
    (*(int32_t *)context)++;
}

TEST(tees_move_between_ticks_and_each_event_is_heard_once) {
    const Bytes bytes = record_bytes("smooth", 12);
    Error error;
    Demo *demo = demo_open_bytes(bytes.data, bytes.size, &error);
    require(demo != NULL);
    const int32_t jumps = read_through(demo).events[EVENT_JUMP];
    demo_close(demo);
    DemoPlayer *demo_player = screen_bytes(bytes);
    int32_t heard = 0;
    const Listener listener = {.context = &heard};
    event_bus_subscribe(demo_player_bus(demo_player), &listener, SCOPE_ANY, EVENT_JUMP,
                        count_notice);
    Seconds now = 0;
    watch(demo_player, &now, 13);
    assert_true(jumps > 0);
    assert_int_equal(heard, jumps);

    Vec2d places[3];
    for (int32_t i = 0; i < 3; i++) {
        demo_player_seek(demo_player, 5 + i * TICK_SECONDS / 2);
        demo_player_update(demo_player, now);
        const VisibleTee *tee = model_tee(demo_player_model(demo_player), 0);
        require(tee != NULL);
        places[i] = tee->position;
    }
    assert_true(vec2d_distance(places[0], places[2]) > 1);
    assert_near(vec2d_distance(places[1], vec2d_lerp(places[0], places[2], 0.5)), 0, 0.001);
    demo_player_destroy(demo_player);
    free(bytes.data);
}

TEST(a_hook_on_a_tee_ends_at_that_tee_as_in_play) {
    Studio *studio = studio_open("hook", true);
    server_command(studio->network->server, "set bots 0");
    TestClient *holder = fixture_client(studio->network, "Ada", CLEAN_LINK);
    TestClient *target = fixture_client(studio->network, "Bo", CLEAN_LINK);
    fixture_place_tee(holder, 200, 21 * TILE_SIZE + 17);
    fixture_place_tee(target, 500, 21 * TILE_SIZE + 17);
    test_network_run(studio->network, 0.5);
    input_latch_set(test_client_controls(holder), CONTROL_HOOK, true);
    test_network_run(studio->network, 1);
    studio_wrap(studio);

    DemoPlayer *demo_player = demo_player_create(open_only(studio->folder, DEMOS_SERVER));
    const Model *model = demo_player_model(demo_player);
    int32_t hooked = 0;
    for (int32_t frame = 0; frame < 500; frame++) {
        demo_player_update(demo_player, frame / 100.0);
        for (int32_t i = 0; i < model->tees.count; i++) {
            const VisibleTee *tee = &model->tees.items[i];
            if (tee->core.hook.state == HOOK_ON_TEE) {
                const VisibleTee *caught = model_tee(model, tee->core.hook.target);
                assert_near(caught != NULL ? vec2d_distance(tee->hook_tip, caught->position) : 0, 0,
                            0);
                hooked++;
            }
        }
    }
    assert_true(hooked > 50);
    demo_player_destroy(demo_player);
    free(studio);
}

TEST(the_camera_follows_any_player_to_their_stage) {
    Studio *studio = studio_open("stages", true);
    TestClient *client = fixture_client(studio->network, "Ada", CLEAN_LINK);
    const PlayerId ada = test_client_player(client);
    test_client_say(client, "/open");
    const StageId stage = test_network_state(studio->network)->players[ada].stage;
    assert_int_not_equal(stage, MAIN_STAGE);
    test_network_run(studio->network, 3);
    studio_wrap(studio);
    DemoPlayer *demo_player = demo_player_create(open_only(studio->folder, DEMOS_SERVER));
    const Model *model = demo_player_model(demo_player);
    demo_player_seek(demo_player, 4);
    demo_player_update(demo_player, 0);
    IdSet followed = {0};
    for (int32_t i = 0; i < model->now->player_ids.count; i++) {
        demo_player_cycle_target(demo_player, 1);
        demo_player_update(demo_player, 0);
        const PlayerId id = model->seats[0].player;
        assert_false(id_set_has(&followed, id));
        id_set_add(&followed, id);
        assert_int_equal(model->now->players[id].stage, id == ada ? stage : MAIN_STAGE);
    }
    assert_true(id_set_has(&followed, ada));
    assert_string_equal(model_name(model, ada), "Ada");
    demo_player_destroy(demo_player);
    free(studio);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_servers_demo_has_every_tick_in_order_and_after_any_seek),
        cmocka_unit_test(a_client_on_a_poor_link_records_what_it_saw_and_its_own_aim),
        cmocka_unit_test(only_public_chat_is_recorded),
        cmocka_unit_test(tunings_are_those_of_the_moment_and_another_map_is_another_file),
        cmocka_unit_test(each_match_on_a_server_is_a_file),
        cmocka_unit_test(a_server_makes_room_among_its_own_demos_only),
        cmocka_unit_test(a_full_disk_ends_the_recording_and_leaves_the_valid_part),
        cmocka_unit_test(a_demo_with_other_types_fields_and_events_in_another_order_opens),
        cmocka_unit_test(tunings_are_taken_by_name_and_kept_within_this_releases_limits),
        cmocka_unit_test(a_servers_demo_of_the_first_release_opens_whole),
        cmocka_unit_test(a_clients_demo_of_the_first_release_opens_whole),
        cmocka_unit_test(a_demo_that_is_cut_anywhere_plays_its_whole_blocks),
        cmocka_unit_test(garbled_frames_never_make_the_demo_longer_or_its_time_go_back),
        cmocka_unit_test(a_demo_of_three_seconds_pauses_seeks_and_changes_speed),
        cmocka_unit_test(tees_move_between_ticks_and_each_event_is_heard_once),
        cmocka_unit_test(a_hook_on_a_tee_ends_at_that_tee_as_in_play),
        cmocka_unit_test(the_camera_follows_any_player_to_their_stage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
