// Server messages, into a real session that races and runs its frames.
#include "tests/fuzz/target.h"

#include "shared/base/byte_stream.h"
#include "shared/map/map_pack.h"
#include "tests/lab/race_client.h"
#include "tests/lab/random_input.h"

#include <string.h>

// A tag is how many frames pass afterwards, plus whether the part is a run's text, to be sent as a
// run transfer of some kind, in place of a packet.
enum { FRAME_MASK = 7, RUN_TEXT = 8, TRANSFER_KIND = 16, MAX_PLAYED_FRAMES = 60 };

typedef struct {
    Session *session;
    RaceSession *race_session;
    RandomInput random_input;
    Seconds now;
} Client;

static void check_reply(void *context, PeerId peer, const Packet *packet) {
    (void)context;
    (void)peer;
    Message message;
    const bool decoded = message_decode(packet->data, packet->size, &message);
    assert(decoded);
}

static void receive(Client *client, Message message) {
    session_receive(client->session, &(ReceivedMessage){0, client->now, 0.05, message});
}

static void receive_run(Client *client, const SamplePart *part) {
    const Bytes run = pack_compress(part->bytes);
    for (size_t at = 0; at < run.size; at += TRANSFER_CHUNK_SIZE) {
        const size_t size = MIN(run.size - at, TRANSFER_CHUNK_SIZE);
        Message message = {
            MESSAGE_RUN_TRANSFER,
            .run_transfer = {
                (RunTransferKind)(part->tag / TRANSFER_KIND % (RUN_TRANSFER_GHOST + 1)),
                (int32_t)(run.size - at - size), .size = (int32_t)size}};
        memcpy(message.run_transfer.data, run.data + at, size);
        receive(client, message);
    }
    free(run.data);
}

static void frame(Client *client) {
    client->now += TICK_SECONDS;
    if (session_model(client->session)->state == CONNECTION_PLAYING) {
        random_input_play(&client->random_input, session_input_latch(client->session, 0),
                          client->now);
        session_cycle_weapon(client->session, 0, 1);
    }
    session_update(client->session, client->now);
    race_session_update(client->race_session, client->now);
    race_session_move_ghosts(client->race_session, 0);
}

static bool run(const Sample *sample) {
    const GhostPrefs prefs = prefs_default().ghosts;
    Client client = {session_create(&(SessionSetup){.sink.send = check_reply}), .now = 1};
    client.race_session = race_session_create(&(RaceSessionSetup){client.session, .prefs = &prefs});
    receive(&client, (Message){.kind = MESSAGE_CONNECTED});
    int32_t frames = 0;
    for (const SamplePart *part = sample->items; part < sample->items + sample->count; part++) {
        Message message;
        if ((part->tag & RUN_TEXT) != 0) {
            receive_run(&client, part);
        } else if (message_decode(part->bytes.data, (int32_t)part->bytes.size, &message)) {
            receive(&client, message);
        }
        for (int32_t i = part->tag & FRAME_MASK; i > 0 && frames++ < MAX_PLAYED_FRAMES; i--) {
            frame(&client);
        }
    }
    frame(&client);
    const bool playing = session_model(client.session)->state == CONNECTION_PLAYING;
    race_session_destroy(client.race_session);
    session_destroy(client.session);
    return playing;
}

static ByteWriter run_bytes; // of the run that is arriving

// A run is kept as text, and added once for each kind of transfer.
static void record_transfer(Sample *seed, const RunTransferMessage *transfer) {
    byte_writer_bytes(&run_bytes, transfer->data, (size_t)transfer->size);
    for (int32_t kind = 0; kind <= RUN_TRANSFER_GHOST && transfer->left == 0; kind++) {
        Bytes text;
        Error error;
        const bool whole = pack_decompress((Bytes){run_bytes.items, (size_t)run_bytes.count},
                                           PACK_MAX_BYTES, &text, &error);
        assert(whole);
        sample_take(seed, RUN_TEXT + kind * TRANSFER_KIND, text);
    }
    run_bytes.count = transfer->left > 0 ? run_bytes.count : 0;
}

static void record_message(TestClient *client, const Message *message) {
    if (message->kind == MESSAGE_RUN_TRANSFER) {
        record_transfer(client->context, &message->run_transfer);
        return;
    }
    Packet packet;
    message_encode(message, &packet);
    sample_add(client->context, message->kind == MESSAGE_SNAPSHOT, packet.data,
               (size_t)packet.size);
}

static TestClient *join(Sample *seed, Map *map, const char *mode, int32_t bots) {
    TestNetwork *network = fixture_network(map, mode, bots, NULL);
    test_network_run(network, bots > 0 ? 3 : 0);
    server_command(network->server, "set welcome Hello");
    TestClient *client = test_network_add_client(network, "Ann", "", CLEAN_LINK);
    client->context = seed;
    client->on_message = record_message;
    test_network_run(network, 0.2);
    input_latch_set(test_client_controls(client), CONTROL_RIGHT, true);
    session_want_statistics(client->session, true);
    return client;
}

static void say_and_run(TestClient *client, const char *line, Seconds duration) {
    session_say(client->session, 0, CHANNEL_ALL, line);
    test_network_run(client->network, duration);
}

static void record_fight(Sample *seed, const char *mode, int32_t bots, const char *line) {
    TestClient *client = join(seed, fixture_arena_map(), mode, bots);
    say_and_run(client, line, 0.5);
    test_network_destroy(client->network);
}

// A whole lap, and the start of the next with its ghosts.
static void record_race(Sample *seed) {
    Map *map = fixture_hall_map(12);
    map->spawns.count = 1;
    fixture_add_mark(map, 3, 17, 3, 18, (Mark){.kind = MARK_START});
    fixture_add_mark(map, 5, 17, 5, 18, (Mark){.kind = MARK_WAYPOINT, .number = 1});
    fixture_add_mark(map, 7, 17, 7, 18, (Mark){.kind = MARK_FINISH});
    TestClient *client = join(seed, map, "race", 0);
    say_and_run(client, "hello", 0.8);
    assert(run_bytes.items != NULL);
    say_and_run(client, "/kill", 0.9);
    test_network_destroy(client->network);
}

static void prepare(Samples *seeds) {
    record_race(samples_add(seeds));
    record_fight(samples_add(seeds), "ctf", 6, "/page leaderboard");
    record_fight(samples_add(seeds), "lms", 3, "/spectate");
    record_fight(samples_add(seeds), "dm", 0, "/vote mode tdm");
    const Message rest[] = {
        {MESSAGE_QUEUE, .queue = {2}},
        {MESSAGE_PODIUM,
         .podium = {true, 0, 1, 1, .entries = {{.place = 1}}, .highlight.present = true}},
        {MESSAGE_REPLAY_CHUNK, .replay_chunk = {0, 8, {1}}},
        {MESSAGE_NEXT_MATCH, .next_match = {true, .map_count = 1}},
        {MESSAGE_STANDINGS, .standings.count = 1},
        {MESSAGE_TUNINGS, .tunings = tunings_default()},
        {MESSAGE_WHISPER, .whisper = {1, 0, .size = SEAL_OVERHEAD + 2}},
        {MESSAGE_VOTE, .vote = {true, VOTE_TEAM, "Why?", 1, 1, 3, 20, false}},
        {MESSAGE_PAGE, .page = {PAGE_ROW, "", true, {.kind = GAME_COMMAND_TOP}, 2, {"a", "b"}, 0}},
        {MESSAGE_LAP, .lap = {LAP_UPDATE_SPLIT, .runners = 1, .split.time_ns = 1000}},
        {MESSAGE_LAP, .lap = {LAP_UPDATE_VERIFIED, .runners = 1}},
    };
    for (int32_t i = 0; i < COUNT_OF(rest); i++) {
        record_message(&(TestClient){.context = &seeds->items[seeds->count - 1]}, &rest[i]);
    }
}

const FuzzTarget FUZZ_TARGET = {prepare, run, .quick_rounds = 150};
