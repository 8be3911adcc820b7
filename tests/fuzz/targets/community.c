// Requests and console lines, into a real community whose answers must all decode.
#include "tests/fuzz/target.h"

#include "server/community/community_console.h"
#include "shared/base/text.h"
#include "tests/lab/community_samples.h"
#include "tests/lab/test_community.h"

// A tag is who sends it, plus what it is, plus how many seconds pass afterwards.
enum { ANN, BOB, SERVER, ANN_AGAIN, SENDERS, SENDER_MASK = 3 };
enum { PACKET = 0, CONSOLE = 4, RECONNECT = 8, KIND_MASK = 12, SECOND = 16 };

static Identity identities[SENDERS];

static bool act(TestCommunity *test, TestConnection **senders, const SamplePart *part) {
    const int32_t who = part->tag & SENDER_MASK;
    const int32_t kind = part->tag & KIND_MASK;
    if (kind == CONSOLE) {
        const char *line = part_text(part);
        char word[16] = "";
        while (word[0] == '\0' && *line != '\0') {
            text_take_word(&line, word, sizeof word);
        }
        // That one would write to any file.
        return !text_equal_ignoring_case(word, "backup") &&
               community_command(test->community, part_text(part));
    }
    if (kind == RECONNECT) {
        test_connection_close(senders[who]);
        senders[who] = test_community_connect(test, &identities[who], who);
        return true;
    }
    Packet packet = {DELIVERY_RELIABLE, .size = (int32_t)MIN(part->bytes.size, MAX_PACKET)};
    for (int32_t i = 0; i < packet.size; i++) {
        packet.data[i] = part->bytes.data[i];
    }
    const PacketSink sink = test_connection_sink(senders[who]);
    sink.send(sink.context, 0, &packet);
    return senders[who]->is_open;
}

static bool run(const Sample *sample) {
    Error error;
    TestCommunity *test = test_community_create(":memory:", community_limits_default(), &error);
    assert(test != NULL);
    TestConnection *senders[SENDERS];
    for (int32_t who = 0; who < SENDERS; who++) {
        senders[who] = test_community_connect(test, &identities[who], who);
        test_connection_ask(senders[who], (CommunityMessage){.kind = COMMUNITY_HELLO});
    }
    test_connection_ask(senders[ANN], (CommunityMessage){COMMUNITY_REGISTER, .name = "Ann"});
    test_connection_ask(senders[BOB], (CommunityMessage){COMMUNITY_REGISTER, .name = "Bob"});
    bool accepted = true;
    for (int32_t i = 0; i < sample->count; i++) {
        accepted &= act(test, senders, &sample->items[i]);
        const int32_t seconds = sample->items[i].tag / SECOND;
        test->now += seconds;
    }
    cJSON_Delete(community_public_list(test->community));
    community_join_access(test->community, identities[BOB].key, identities[SERVER].key);
    test_community_destroy(test);
    return accepted;
}

static void add(Sample *seed, int32_t tag, CommunityMessage message) {
    Packet packet;
    community_message_encode(&message, &packet);
    sample_add(seed, tag, packet.data, (size_t)packet.size);
}

// Two friends, of whom one hosts and the other plays there.
static Sample *add_seed(Samples *seeds, Listing listing) {
    const PublicKey server = identities[SERVER].key;
    listing.owner = owner_proof_create(&identities[ANN], server, TEST_COMMUNITY_KEY);
    Sample *seed = samples_add(seeds);
    add(seed, ANN, (CommunityMessage){COMMUNITY_CHANGE_CONTACT, .change.player.name = "Bob"});
    add(seed, BOB, (CommunityMessage){COMMUNITY_CHANGE_CONTACT, .change.player.name = "Ann"});
    add(seed, SERVER, (CommunityMessage){COMMUNITY_LIST_ME, .listing = listing});
    add(seed, BOB,
        (CommunityMessage){COMMUNITY_SET_PRESENCE, .presence = {PRESENCE_PLAYING, server}});
    add(seed, ANN, (CommunityMessage){COMMUNITY_INVITE, .invite = {identities[BOB].key, server}});
    return seed;
}

static void prepare(Samples *seeds) {
    for (int32_t who = 0; who < SENDERS; who++) {
        identities[who] = who == ANN_AGAIN ? identities[ANN] : identity_create();
    }
    CommunityMessage samples[COMMUNITY_SAMPLE_COUNT];
    community_samples(samples);
    const Listing listing = samples[COMMUNITY_LIST_ME].listing;
    for (int32_t kind = 0; kind < COMMUNITY_REQUEST_COUNT; kind++) {
        Sample *seed = add_seed(seeds, listing);
        for (int32_t who = 0; who < SENDERS; who++) {
            if (kind == COMMUNITY_PUT_SETTINGS) {
                samples[kind].settings.revision = who;
                CommunityMessage first = samples[kind];
                first.settings.offset = 0;
                add(seed, who, first);
            }
            add(seed, who + SECOND, samples[kind]);
        }
        sample_add_text(seed, RECONNECT + kind % SENDERS, "");
        add(seed, ANN, samples[COMMUNITY_GET_SETTINGS]);
        add(seed, BOB, samples[COMMUNITY_LIST_SERVERS]);
    }
    static const char *const LINES[] = {
        "status",          "accounts A", "servers",   "rename Ann \"A n\"",   "ban server Den why",
        "ban account Bob", "bans",       "unban Bob", "ban address 10.0.0.3", "delete Bob"};
    Sample *seed = add_seed(seeds, listing);
    for (int32_t i = 0; i < COUNT_OF(LINES); i++) {
        sample_add_text(seed, CONSOLE, LINES[i]);
    }
}

const FuzzTarget FUZZ_TARGET = {prepare, run, .quick_rounds = 300};
