// Bits, messages and snapshots, without a server or a session.
#include "shared/net/snapshot/snapshot_reader.h"
#include "shared/net/snapshot/snapshot_writer.h"
#include "shared/net/transport/handshake.h"
#include "shared/sim/mode.h"
#include "tests/lab/fixtures.h"
#include "tests/lab/random_input.h"
#include "tests/support/scene.h"

TEST(numbers_survive_a_round_trip) {
    static const int32_t VALUES[] = {0, 1, -1, 7, -8, 255, 65536, INT32_MAX, INT32_MIN};
    uint8_t data[4096];
    for (int32_t reading = 0; reading < 2; reading++) {
        BitStream stream =
            reading ? bit_stream_reader(data, sizeof data) : bit_stream_writer(data, sizeof data);
        for (int32_t i = 0; i < COUNT_OF(VALUES); i++) {
            const int32_t given = reading ? 0 : VALUES[i];
            assert_int_equal(bit_stream_int(&stream, given, INT32_MIN, INT32_MAX), VALUES[i]);
            for (int32_t typical = 0; typical < 24; typical += 5) {
                assert_int_equal(bit_stream_signed(&stream, given, typical), VALUES[i]);
                assert_int_equal(bit_stream_exp_golomb(&stream, (uint32_t)given, typical),
                                 (uint32_t)VALUES[i]);
            }
        }
        assert_false(stream.failed);
    }
}

TEST(text_from_the_wire_is_cleaned) {
    Message message = {MESSAGE_SAY, .say = {.text = "a\033[2Jb\n\xff"}};
    Packet packet;
    message_encode(&message, &packet);
    assert_true(message_decode(packet.data, packet.size, &message));
    assert_string_equal(message.say.text, "a?[2Jb??");
    for (int32_t size = 0; size < packet.size; size++) {
        assert_false(message_decode(packet.data, size, &message));
    }
}

// Whatever decodes must encode again, and then decode to the same message.
TEST(any_bytes_are_refused_or_are_a_message) {
    Random random = {.seed = 1};
    int32_t accepted[MESSAGE_CONNECTED + 1] = {0};
    for (int32_t trial = 0; trial < 60000; trial++) {
        uint8_t data[40];
        for (size_t i = 0; i < sizeof data; i++) {
            data[i] = (uint8_t)random_next(&random);
        }
        Message first;
        if (message_decode(data, random_int(&random, 1, sizeof data), &first)) {
            Packet packet;
            Message second;
            message_encode(&first, &packet);
            require(message_decode(packet.data, packet.size, &second));
            require(first.kind == second.kind);
            if (first.kind != MESSAGE_SNAPSHOT) {
                assert_memory_equal(&first, &second, sizeof first);
            }
            accepted[first.kind]++;
        }
    }
    assert_true(accepted[MESSAGE_SNAPSHOT] > 100 && accepted[MESSAGE_INPUTS] > 10);
    assert_int_equal(accepted[MESSAGE_CONNECTED], 0);
}

// A crowded match, all in player 0's view, sent over a link that loses, repeats and reorders.
typedef struct {
    Sandbox *sandbox;
    RandomInput random_input[MAX_PLAYERS];
    SnapshotHistory *history;
    SnapshotWriter *writer;
    SnapshotReader *reader;
    LinkQuality quality;
    Random random;
    DelayLine line;
    Seconds now;
    bool corrupt;
    uint64_t wire_hash;
    int32_t events_sent, events_got, complete, partial, fresh_tees, stale_tees, max_parts, refused;
    Tick longest_wait;
} Channel;

static void post(void *context, PeerId peer, const Packet *packet) {
    Channel *channel = context;
    (void)peer;
    channel->wire_hash = hash_bytes(channel->wire_hash, packet->data, (size_t)packet->size);
    Seconds delay = 0;
    for (int32_t copy = random_int(&channel->random, 0, 9) == 0 ? 0 : 1; copy < 2; copy++) {
        if (link_quality_roll(channel->quality, &channel->random, &delay)) {
            delay_line_add(&channel->line, channel->now + delay, 0, packet->data, packet->size);
        }
    }
}

static const FrameEntry *find_entry(const SnapshotFrame *frame, RecordKey key) {
    for (int32_t i = 0; i < frame->entries.count; i++) {
        if (frame->entries.items[i].key == key) {
            return &frame->entries.items[i];
        }
    }
    return NULL;
}

// Every record must be exactly what the server had at that record's tick.
static void check_snapshot(void *context, const Snapshot *snapshot) {
    Channel *channel = context;
    const SnapshotFrame *frame = snapshot->records;
    channel->complete += snapshot->complete;
    channel->partial += !snapshot->complete;
    for (int32_t i = 0; i < snapshot->event_count && !channel->corrupt; i++) {
        assert_int_equal(snapshot->events[i].amount, channel->events_got++ % MAP_MAX_PICKUPS);
    }
    for (int32_t i = 0; i < frame->entries.count && !channel->corrupt; i++) {
        const FrameEntry *entry = &frame->entries.items[i];
        const SnapshotFrame *truth =
            &channel->history->frames[entry->tick % SNAPSHOT_HISTORY_TICKS];
        if (truth->tick == entry->tick) {
            const FrameEntry *real = find_entry(truth, entry->key);
            require(real != NULL);
            assert_memory_equal(
                snapshot_frame_values(frame, entry), snapshot_frame_values(truth, real),
                (size_t)channel->history->schemas.of[record_key_type(entry->key)].count *
                    sizeof(int32_t));
        }
        if (record_key_type(entry->key) == RECORD_TEE && snapshot->complete) {
            channel->fresh_tees += entry->tick == frame->tick;
            channel->stale_tees += entry->tick != frame->tick;
            channel->longest_wait = MAX(channel->longest_wait, frame->tick - entry->tick);
        }
        require(record_key_type(entry->key) != RECORD_OWN_TEE || !snapshot->complete ||
                entry->tick == frame->tick);
    }
    PlayerId seats[MAX_SEATS];
    State *state = NEW(State);
    const bool valid = snapshot_frame_to_state(frame, &channel->history->schemas,
                                               channel->sandbox->map, state, seats);
    assert_true(valid || channel->corrupt || !snapshot->complete);
    free(state);
}

static void deliver(Channel *channel) {
    for (DelayedPacket packet; delay_line_take(&channel->line, channel->now, &packet);
         free(packet.data)) {
        Message message;
        if (channel->corrupt) {
            packet.data[random_int(&channel->random, 6, packet.size - 1)] ^=
                (uint8_t)(1 << random_int(&channel->random, 0, 7));
        }
        channel->refused += !message_decode(packet.data, packet.size, &message) ||
                            !snapshot_reader_take(channel->reader, &message.snapshot, channel->now,
                                                  check_snapshot, channel);
        channel->max_parts = MAX(channel->max_parts, message.snapshot.part_count);
    }
    if (random_real(&channel->random, 0, 1) >= channel->quality.loss) {
        snapshot_writer_acknowledge(channel->writer, snapshot_reader_newest(channel->reader),
                                    snapshot_reader_next_event(channel->reader));
    }
}

static void send_tick(Channel *channel) {
    Sandbox *sandbox = channel->sandbox;
    for (int32_t step = 0; step < STEPS_PER_TICK; step++) {
        FOR_EACH_ID (id, sandbox_state(sandbox)->player_ids) {
            sandbox->inputs[id] = random_input_next(&channel->random_input[id]);
        }
        sandbox_step(sandbox);
    }
    int8_t seats[MAX_PLAYERS] = {0};
    snapshot_history_add(channel->history, sandbox_state(sandbox), sandbox->map,
                         &sandbox->world.rules, seats);
    const ClientInterest interest = {
        1, {{0, MAIN_STAGE, box_around((Vec){0, 0}, (Vec){0, 0}, 100000 * UNIT)}}, 0};
    snapshot_writer_send(channel->writer, channel->history, &interest,
                         &(Message){.kind = MESSAGE_SNAPSHOT}, (PacketSink){post, channel}, 0);
}

static Channel play(int32_t players, int32_t budget, LinkQuality quality, bool corrupt) {
    Channel channel = {.sandbox = sandbox_create(fixture_arena_map(), "ctf", NULL, 1),
                       .history = snapshot_history_create(),
                       .writer = snapshot_writer_create(budget),
                       .reader = snapshot_reader_create(1),
                       .quality = quality,
                       .corrupt = corrupt};
    for (int32_t i = 0; i < players; i++) {
        channel.random_input[sandbox_join(channel.sandbox, false)].random.seed = (uint64_t)i;
    }
    for (int32_t tick = 0; tick < 400; tick++) {
        for (int32_t i = 0; i < 4 && tick < 360; i++) {
            snapshot_writer_add_event(channel.writer,
                                      &(Event){EVENT_PICKUP, sandbox_state(channel.sandbox)->step,
                                               .amount = channel.events_sent++ % MAP_MAX_PICKUPS});
        }
        send_tick(&channel);
        channel.now += TICK_SECONDS;
        deliver(&channel);
    }
    delay_line_release(&channel.line);
    snapshot_reader_destroy(channel.reader);
    snapshot_writer_destroy(channel.writer);
    snapshot_history_destroy(channel.history);
    sandbox_destroy(channel.sandbox);
    return channel;
}

TEST(records_and_events_survive_loss_repeats_and_reordering) {
    const Channel channel = play(24, SNAPSHOT_BUDGET, (LinkQuality){0.15, 0.06, 0.25}, false);
    assert_int_equal(channel.refused, 0);
    assert_int_equal(channel.events_got, channel.events_sent);
    assert_true(channel.complete > 200 && channel.stale_tees == 0);
}

TEST(a_crowded_tick_takes_several_datagrams_that_each_decode_alone) {
    const Channel channel = play(200, SNAPSHOT_BUDGET, (LinkQuality){0.05, 0.02, 0.15}, false);
    assert_int_equal(channel.refused, 0);
    assert_int_equal(channel.events_got, channel.events_sent);
    assert_true(channel.max_parts >= 2 && channel.complete > 100 && channel.partial > 30);
}

TEST(past_the_budget_tees_are_deferred_and_marked_stale) {
    const Channel channel = play(100, 250, CLEAN_LINK, false);
    assert_int_equal(channel.refused, 0);
    assert_true(channel.stale_tees > 5000 && channel.fresh_tees > 5000);
    assert_between(channel.longest_wait, 2, 20);
}

TEST(damaged_snapshots_do_no_harm) {
    assert_true(play(24, SNAPSHOT_BUDGET, CLEAN_LINK, true).refused > 10);
}

// If this fails, old and new builds would misread each other: raise PROTOCOL_VERSION, and update
// the hash.
TEST(the_protocol_version_stands_for_these_bytes) {
    const Message messages[] = {
        {MESSAGE_JOIN, .join = {{"name", {"skin", {"part"}, .colours = {1}}}, {{2}}, true, {{4}}}},
        {MESSAGE_WELCOME, .welcome = {"server", "map", {{1}}, 1, 2, tunings_default(), {{3}}, 1}},
        {MESSAGE_INPUTS, .inputs = {5,
                                    3,
                                    2,
                                    2,
                                    {true},
                                    {{.kind = SPECTATE_PLAYER}},
                                    {{.move = 1, .aim = 9}, {.lag = 4}}}},
        {MESSAGE_CHAT, .chat = {1, CHANNEL_TEAM, "text", 0}},
        {MESSAGE_MOD_OFFER, .mod_offer = {1, "mod", {{5}}, 6, true, {{0.5F}}}},
        {MESSAGE_MOD_DATA, .mod_data = {1, MOD_DATA_PAGE_BUTTON, 0, 7, 2, "ok"}},
        {MESSAGE_PLAYER_TUNINGS, .player_tunings = {1, {{3, TUNING_gravity, 1000}}}},
        {MESSAGE_GOODBYE, .goodbye = {DISCONNECT_LOST, "why"}},
    };
    uint64_t hash = play(24, SNAPSHOT_BUDGET, CLEAN_LINK, false).wire_hash;
    for (int32_t i = 0; i < COUNT_OF(messages); i++) {
        Packet packet;
        message_encode(&messages[i], &packet);
        hash = hash_bytes(hash, packet.data, (size_t)packet.size);
    }
    for (EventKind kind = 0; kind < EVENT_KIND_COUNT; kind++) {
        hash = hash_add(hash, event_info(kind)->members);
    }
    for (int32_t i = 0; mode_at(i) != NULL; i++) {
        hash = hash_add(hash, (uint64_t)mode_at(i)->id);
    }
    assert_int_equal(PROTOCOL_VERSION, 4);
    assert_int_equal(MESSAGE_CONNECTED, 41);
    assert_int_equal(hash, 0xcf389d16ebe55e4a);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_survive_a_round_trip),
        cmocka_unit_test(text_from_the_wire_is_cleaned),
        cmocka_unit_test(any_bytes_are_refused_or_are_a_message),
        cmocka_unit_test(records_and_events_survive_loss_repeats_and_reordering),
        cmocka_unit_test(a_crowded_tick_takes_several_datagrams_that_each_decode_alone),
        cmocka_unit_test(past_the_budget_tees_are_deferred_and_marked_stale),
        cmocka_unit_test(damaged_snapshots_do_no_harm),
        cmocka_unit_test(the_protocol_version_stands_for_these_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
