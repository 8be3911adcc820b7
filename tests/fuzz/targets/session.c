// What a server sends, into a real session that races and keeps its frames going.
#include "fuzz/target.h"

#include "lab/busy.h"
#include "lab/runner.h"
#include "map/pack.h"
#include "replay/demo_bytes.h"

#include <string.h>

// A tag is how many frames pass afterwards, plus whether the part is a run's text, to be sent as
// parcels of some kind, in place of a packet.
enum { FRAME_MASK = 7, RUN_TEXT = 8, PARCEL_KIND = 16, MOST_FRAMES = 60 };

typedef struct {
    Session *session;
    Racing *racing;
    Busy hands;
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
    session_receive(client->session, &(Arrival){0, client->now, 0.05, message});
}

static void receive_run(Client *client, const Part *part) {
    const Bytes run = pack_compress(part->bytes);
    for (size_t at = 0; at < run.size; at += MAP_CHUNK) {
        const size_t size = MIN(run.size - at, MAP_CHUNK);
        Message message = {MESSAGE_PARCEL,
                           .parcel = {(ParcelKind)(part->tag / PARCEL_KIND % (PARCEL_GHOST + 1)),
                                      (int32_t)(run.size - at - size), .size = (int32_t)size}};
        memcpy(message.parcel.data, run.data + at, size);
        receive(client, message);
    }
    free(run.data);
}

static void frame(Client *client) {
    client->now += TICK_SECONDS;
    if (session_model(client->session)->state == CONNECTION_PLAYING) {
        busy_play(&client->hands, session_controls(client->session, 0), client->now);
        session_cycle_weapon(client->session, 0, 1);
    }
    session_update(client->session, client->now);
    racing_update(client->racing, client->now);
    racing_move_ghosts(client->racing, 0);
}

static bool run(const Sample *sample) {
    const GhostPrefs prefs = prefs_default().ghosts;
    Client client = {session_create(&(SessionSetup){.outlet.send = check_reply}), .now = 1};
    client.racing = racing_create(&(RacingSetup){client.session, .prefs = &prefs});
    receive(&client, (Message){.kind = MESSAGE_CONNECTED});
    int32_t frames = 0;
    for (const Part *part = sample->items; part < sample->items + sample->count; part++) {
        Message message;
        if ((part->tag & RUN_TEXT) != 0) {
            receive_run(&client, part);
        } else if (message_decode(part->bytes.data, (int32_t)part->bytes.size, &message)) {
            receive(&client, message);
        }
        for (int32_t i = part->tag & FRAME_MASK; i > 0 && frames++ < MOST_FRAMES; i--) {
            frame(&client);
        }
    }
    frame(&client);
    const bool playing = session_model(client.session)->state == CONNECTION_PLAYING;
    racing_destroy(client.racing);
    session_destroy(client.session);
    return playing;
}

static Tape parcels; // of the run that is arriving

// A run is kept as text, and comes as each kind of parcel.
static void overhear_parcel(Sample *seed, const ParcelMessage *parcel) {
    tape_data(&parcels, parcel->data, (size_t)parcel->size);
    for (int32_t kind = 0; kind <= PARCEL_GHOST && parcel->left == 0; kind++) {
        Bytes text;
        Error error;
        const bool whole =
            pack_decompress((Bytes){parcels.items, (size_t)parcels.count}, &text, &error);
        assert(whole);
        sample_take(seed, RUN_TEXT + kind * PARCEL_KIND, text);
    }
    parcels.count = parcel->left > 0 ? parcels.count : 0;
}

static void overhear(Guest *guest, const Message *message) {
    if (message->kind == MESSAGE_PARCEL) {
        overhear_parcel(guest->context, &message->parcel);
        return;
    }
    Packet packet;
    message_encode(message, &packet);
    sample_add(guest->context, message->kind == MESSAGE_SNAPSHOT, packet.data, (size_t)packet.size);
}

static Guest *join(Sample *seed, Map *map, const char *mode, int32_t bots) {
    Party *party = ground_party(map, mode, bots, NULL);
    party_run(party, bots > 0 ? 3 : 0);
    server_command(party->server, "set welcome Hello");
    Guest *guest = party_invite(party, "Ann", "", CLEAN_LINK);
    guest->context = seed;
    guest->overhear = overhear;
    party_run(party, 0.2);
    controls_set(guest_controls(guest), CONTROL_RIGHT, true);
    session_want_statistics(guest->session, true);
    return guest;
}

static void say_and_run(Guest *guest, const char *line, Seconds duration) {
    session_say(guest->session, 0, CHANNEL_ALL, line);
    party_run(guest->party, duration);
}

static void record_fight(Sample *seed, const char *mode, int32_t bots, const char *line) {
    Guest *guest = join(seed, ground_arena(), mode, bots);
    say_and_run(guest, line, 0.5);
    party_destroy(guest->party);
}

// A whole lap, and the start of the next with its ghosts.
static void record_race(Sample *seed) {
    Map *map = ground_hall(12);
    map->spawns.count = 1;
    ground_mark(map, 3, 17, 3, 18, (Mark){.kind = MARK_START});
    ground_mark(map, 5, 17, 5, 18, (Mark){.kind = MARK_WAYPOINT, .number = 1});
    ground_mark(map, 7, 17, 7, 18, (Mark){.kind = MARK_FINISH});
    Guest *guest = join(seed, map, "race", 0);
    say_and_run(guest, "hello", 0.8);
    assert(parcels.items != NULL);
    say_and_run(guest, "/kill", 0.9);
    party_destroy(guest->party);
}

static void prepare(Samples *seeds) {
    record_race(samples_add(seeds));
    record_fight(samples_add(seeds), "ctf", 6, "/page leaderboard");
    record_fight(samples_add(seeds), "lms", 3, "/spectate");
    record_fight(samples_add(seeds), "dm", 0, "/vote mode tdm");
    const Message rest[] = {
        {MESSAGE_QUEUE, .queue = {2}},
        {MESSAGE_TUNINGS, .tunings = tunings_standard()},
        {MESSAGE_WHISPER, .whisper = {1, 0, .size = SEAL_OVERHEAD + 2}},
        {MESSAGE_VOTE, .vote = {true, VOTE_TEAM, "Why?", 1, 1, 3, 20, false}},
        {MESSAGE_PAGE, .page = {PAGE_ROW, "", "/top", 2, {"a", "b"}}},
        {MESSAGE_LAP, .lap = {LAP_NEWS_SPLIT, .runners = 1, .split.time_ns = 1000}},
        {MESSAGE_LAP, .lap = {LAP_NEWS_VERIFIED, .runners = 1}},
    };
    for (int32_t i = 0; i < COUNT_OF(rest); i++) {
        overhear(&(Guest){.context = &seeds->items[seeds->count - 1]}, &rest[i]);
    }
}

const FuzzTarget FUZZ_TARGET = {prepare, run, .quick_rounds = 150};
