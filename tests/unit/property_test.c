// What must hold for any input, tried on many seeded ones.
#include "shared/sim/mode.h"
#include "shared/sim/terrain.h"
#include "tests/lab/random_input.h"
#include "tests/lab/soak.h"
#include "tests/support/process.h"
#include "tests/support/scene.h"

#include <string.h>

// The smallest valid message of that kind.
static Message minimal_message(MessageKind kind) {
    const Message special[] = {
        {MESSAGE_SNAPSHOT, .snapshot = {.part_count = 1, .body_bits = 80}},
        {MESSAGE_INPUTS, .inputs = {.step_count = 2, .taken = {true}}},
        {MESSAGE_WELCOME, .welcome = {.map_size = 1, .tunings = tunings_default()}},
        {MESSAGE_DOWNLOAD_CHUNK, .download_chunk.size = 8},
        {MESSAGE_QUEUE, .queue.place = 1},
        {MESSAGE_TUNINGS, .tunings = tunings_default()},
        {MESSAGE_WHISPER, .whisper.size = SEAL_OVERHEAD},
        {MESSAGE_LAP, .lap.runners = 1},
        {MESSAGE_ASK_RECORD, .ask_record.runners = 1},
        {MESSAGE_RUN_TRANSFER, .run_transfer.size = 8},
        {MESSAGE_MOD_OFFER, .mod_offer.size = 1},
        {MESSAGE_MOD_DATA, .mod_data.size = 8},
        {MESSAGE_PODIUM, .podium = {true, 0, 1, 1, .entries = {{.place = 1}}}},
        {MESSAGE_REPLAY_CHUNK, .replay_chunk.size = 8},
        {MESSAGE_NEXT_MATCH, .next_match = {true, .map_count = 1}},
        {MESSAGE_TOURNAMENT, .tournament = {.part = TOURNAMENT_PART_LIVE, .live.count = 1}},
        {MESSAGE_STANDINGS, .standings.count = 1},
        {MESSAGE_PLAYER_TUNINGS, .player_tunings = {1, {{0, TUNING_gravity, TUNING_UNSET}}}},
    };
    Message message;
    memset(&message, 0, sizeof message);
    message.kind = kind;
    for (int32_t i = 0; i < COUNT_OF(special); i++) {
        message = special[i].kind == kind ? special[i] : message;
    }
    for (StageId id = MAIN_STAGE + 1; kind == MESSAGE_STAGES && id < MAX_STAGES; id++) {
        message.stages.stages[id].open = true; // a closed one has no bit that can change alone
    }
    return message;
}

// Flips a bit, and looks for a length at which the bytes are a message of the same kind again.
static bool mutate(const Message *from, Random *random, Message *to) {
    Packet packet;
    for (int32_t i = 0; i < MAX_PACKET; i++) {
        packet.data[i] = (uint8_t)(random_int(random, 0, 3) == 0 ? random_next(random) : 0);
    }
    message_encode(from, &packet);
    packet.data[random_int(random, 0, packet.size - 1)] ^= (uint8_t)(1 << random_int(random, 0, 7));
    for (int32_t size = MAX(packet.size - 24, 1); size <= MIN(packet.size + 24, MAX_PACKET - 24);
         size++) {
        if (message_decode(packet.data, size, to)) {
            return to->kind == from->kind;
        }
    }
    return false;
}

TEST(any_message_survives_a_round_trip) {
    Random random = {.seed = 1};
    for (MessageKind kind = 0; kind < MESSAGE_CONNECTED; kind++) {
        Message message = minimal_message(kind);
        int32_t tried = 0;
        for (int32_t attempt = 0; attempt < 400; attempt++) {
            Message next;
            if (!mutate(&message, &random, &next)) {
                continue;
            }
            Packet packet;
            message_encode(&next, &packet);
            require(message_decode(packet.data, packet.size, &message));
            if (kind == MESSAGE_SNAPSHOT) { // its body is padded to the packet's end
                assert_between(message.snapshot.body_bits - next.snapshot.body_bits, 0, 7);
                next.snapshot.body_bits = message.snapshot.body_bits;
            }
            assert_memory_equal(&message, &next, sizeof message);
            tried++;
        }
        const bool has_no_body = kind == MESSAGE_ASK_STATS || kind == MESSAGE_ASK_HOST_LISTS;
        assert_between(tried, has_no_body ? 0 : 40, 400);
    }
}

// Each member stays, or goes to one end of its range, or anywhere in it.
static void scramble(const RecordSchema *schema, void *entity, Random *random) {
    const int32_t odds = random_int(random, 3, 40);
    for (int32_t i = 0; i < schema->count; i++) {
        const Field *field = schema->columns[i].field;
        const int32_t values[] = {field->low, field->high,
                                  random_int(random, field->low, field->high),
                                  field_get(field, entity)};
        const int32_t choice = random_int(random, 0, odds);
        field_set(field, entity, values[MIN(choice, 3)]);
    }
}

TEST(any_record_survives_a_round_trip_from_any_base) {
    RecordSchemas *schemas = NEW(RecordSchemas);
    record_schemas_init(schemas);
    Random random = {.seed = 2};
    for (const RecordSchema *schema = schemas->of; schema < schemas->of + RECORD_TYPE_COUNT;
         schema++) {
        Tee entity = {0}; // the largest
        int32_t base[MAX_COLUMNS];
        for (int32_t trial = 0; trial < 3000; trial++) {
            const uint32_t step = (uint32_t)random_next(&random);
            int32_t values[MAX_COLUMNS];
            scramble(schema, &entity, &random);
            entity_record_pack(schema, &entity, step, values);
            const RecordBase from = {trial % 5 != 0 ? base : NULL, random_int(&random, 1, 62)};
            uint8_t bytes[MAX_RECORD_BYTES];
            BitStream writer = bit_stream_writer(bytes, sizeof bytes);
            entity_record_write(&writer, schema, from, step, values);
            BitStream reader = bit_stream_reader(bytes, bit_stream_bytes_used(&writer));
            int32_t read[MAX_COLUMNS];
            entity_record_read(&reader, schema, from, step, read);
            assert_false(writer.failed || reader.failed);
            assert_int_equal(reader.position, writer.position);
            assert_memory_equal(read, values, (size_t)schema->count * sizeof *read);
            memcpy(base, values, sizeof base);
        }
    }
    free(schemas);
}

typedef struct {
    RandomInput random_input;
    Message earlier[8];
} OldMessages;

// Hands the session an old snapshot again, and the server old inputs.
static void repeat_down(TestClient *client, const Message *message) {
    OldMessages *echo = client->context;
    Message *kept =
        &echo->earlier[random_int(&client->network->random, 0, COUNT_OF(echo->earlier) - 1)];
    if (kept->snapshot.part_count > 0) {
        session_receive(client->session, &(ReceivedMessage){client->peer, client->network->now,
                                                            client->quality.round_trip, *kept});
    }
    *kept = message->kind == MESSAGE_SNAPSHOT ? *message : *kept;
}

static void repeat_up(TestNetwork *network, const Message *message) {
    const bool alone = network->clients.count == 1;
    if (alone && message->kind == MESSAGE_INPUTS && random_int(&network->random, 0, 3) == 0) {
        test_client_send(network->clients.items[0], message);
    }
}

static void play_busily(TestClient *client) {
    random_input_play(&((OldMessages *)client->context)->random_input, test_client_controls(client),
                      client->network->now);
}

// Once nothing moves. Others are known to a quarter unit each way.
static void expect_agreement(TestClient *client) {
    const State *real = test_network_state(client->network);
    const State *known = client->model->now;
    assert_int_equal(known->player_ids.count, real->player_ids.count);
    assert_memory_equal(known->stages[MAIN_STAGE].team_scores, real->stages[MAIN_STAGE].team_scores,
                        sizeof real->stages->team_scores);
    FOR_EACH_ID (id, real->player_ids) {
        assert_int_equal(known->players[id].score, real->players[id].score);
        assert_int_equal(known->players[id].team, real->players[id].team);
        const VisibleTee *visible = model_tee(client->model, id);
        require(visible != NULL);
        const bool own = id == test_client_player(client);
        assert_between(
            vec2d_distance(visible->position, vec2d_from_position(real->tees[id].position)), 0,
            own ? 1e-6 : 0.36);
        assert_int_equal(visible->core.arms.in_hand, real->tees[id].arms.in_hand);
        assert_int_equal(visible->core.health, own ? real->tees[id].health : 0);
    }
}

TEST(whatever_the_link_does_the_client_reaches_the_servers_state) {
    for (uint64_t seed = 1; seed <= 12; seed++) {
        TestNetwork *network = fixture_network(
            fixture_hall_map(20), "tdm", 0, "grenade_at_spawn=1 laser_at_spawn=1 score_limit=999");
        network->random.seed = seed;
        network->on_message = repeat_up;
        OldMessages echoes[4] = {0};
        const int32_t count = 1 + (int32_t)seed % COUNT_OF(echoes);
        for (int32_t i = 0; i < count; i++) {
            const LinkQuality link = {random_real(&network->random, 0, 0.5),
                                      random_real(&network->random, 0, 0.2),
                                      random_real(&network->random, 0, 0.5)};
            TestClient *client = test_network_add_client(network, "a", "", link);
            echoes[i].random_input.random.seed = random_next(&network->random);
            client->frames_per_second = 30;
            client->context = &echoes[i];
            client->before_frame = play_busily;
            client->on_message = repeat_down;
        }
        test_network_run(network, 15);
        for (int32_t i = 0; i < count; i++) {
            network->clients.items[i]->before_frame = NULL;
            input_latch_release_all(test_client_controls(network->clients.items[i]));
        }
        test_network_run(network, 8);
        // One tee on top of another never comes to rest.
        for (int32_t i = 0; i < count; i++) {
            fixture_place_tee(network->clients.items[i], 100.3 + 100 * i, 300);
        }
        test_network_run(network, 4);
        for (int32_t i = 0; i < count; i++) {
            expect_agreement(network->clients.items[i]);
        }
        test_network_destroy(network);
    }
}

TEST(no_tee_ever_ends_inside_a_wall) {
    int64_t checked = 0;
    for (uint32_t seed = 1; seed <= 60; seed++) {
        Random random = {.seed = seed};
        Tunings tunings =
            fixture_tunings("grenade_at_spawn=1 puller_at_spawn=1 ninja_return=1 respawn_most=0");
        for (int32_t i = 0; i < 25 && seed % 3 != 0; i++) {
            const TuningId id = (TuningId)random_int(&random, 0, TUNING_max_health - 1);
            tunings.values[id] =
                random_int(&random, 0, 2) == 0 ? tuning_info(id)->min : tuning_info(id)->max;
        }
        Sandbox *scene = sandbox_create(fixture_random_map(&random), seed % 2 == 0 ? "race" : "dm",
                                        &tunings, seed);
        RandomInput random_input[12];
        for (int32_t i = 0; i < COUNT_OF(random_input); i++) {
            random_input[sandbox_join(scene, false)] =
                (RandomInput){.random.seed = random_next(&random)};
        }
        for (int32_t step = 0; step < 10 * STEPS_PER_SECOND; step++) {
            for (PlayerId id = 0; id < COUNT_OF(random_input); id++) {
                const Tee *tee = sandbox_tee(scene, id);
                require(tee->state != TEE_ALIVE ||
                        terrain_fits(scene->map, TEE_SHAPE, tee->position));
                checked += tee->state == TEE_ALIVE;
                scene->inputs[id] = random_input_next(&random_input[id]);
            }
            sandbox_step(scene);
        }
        sandbox_destroy(scene);
    }
    assert_between(checked, 300000, 432000);
}

// `hookline-lab soak` is the long one.
TEST(a_short_soak_drops_nobody) {
    Error error = {""};
    soak_run(&(SoakOptions){16, 0.04, 1, scratch_path("soak.db")}, cJSON_Delete, &error);
    assert_string_equal(error.text, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_message_survives_a_round_trip),
        cmocka_unit_test(any_record_survives_a_round_trip_from_any_base),
        cmocka_unit_test(whatever_the_link_does_the_client_reaches_the_servers_state),
        cmocka_unit_test(no_tee_ever_ends_inside_a_wall),
        cmocka_unit_test(a_short_soak_drops_nobody),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
