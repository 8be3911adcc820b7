#include "tests/lab/load_client.h"

#include "shared/base/text.h"
#include "shared/units/units.h"

static const int32_t USUAL_LAG = 4 * LAG_PER_STEP; // the delay that interpolation would add

// Mean intervals, in steps.
enum {
    ANSWER_INTERVAL = 2 * STEPS_PER_SECOND,
    CHAT_INTERVAL = 60 * STEPS_PER_SECOND,
    LEAVE_INTERVAL = 300 * STEPS_PER_SECOND
};

static const char *const CHAT_LINES[] = {
    "hello",
    "/kill",
    "/kill",
    "/play",
    "/play",
    "/play",
    "/spectate",
    "/team red",
    "/team blue",
    "/pause",
    "/open",
    "/stage 0",
    "/stage 0",
    "/stage 1",
    "/top",
    "/stats",
    "/page leaderboard",
    "/ghost",
    "/emote 3",
};

static const char *const VOTE_LINES[] = {
    "/vote map colossus", "/vote map colossus",  "/vote map colossus", "/vote map quarry",
    "/vote map ravine",   "/vote map brook",     "/vote mode dm",      "/vote mode tdm",
    "/vote mode ctf",     "/vote mode instagib", "/vote mode lms",     "/vote mode race",
    "/vote restart",
};

static void on_message(void *context, const Message *message) {
    LoadClient *client = context;
    if (message->kind == MESSAGE_CONNECTED) {
        connection_join(client->connection, client->prover, client->password);
    } else if (message->kind == MESSAGE_WELCOME) {
        client->totals->welcomes++;
        connection_ready(client->connection);
    } else if (message->kind == MESSAGE_VOTE) {
        client->owes_answer = message->vote.open && !message->vote.answered;
    }
}

static PlayerId note_own_tee(LoadClient *client, const SnapshotFrame *records,
                             const FrameEntry *entry) {
    const Tee before = client->tee;
    entity_record_unpack(&snapshot_reader_schemas(client->connection->reader)->of[RECORD_OWN_TEE],
                         snapshot_frame_values(records, entry), entry->tick * STEPS_PER_TICK,
                         &client->tee);
    if (before.state == TEE_ALIVE && before.life == client->tee.life) {
        client->totals->distance += vec2d_distance(vec2d_from_position(before.position),
                                                   vec2d_from_position(client->tee.position));
    }
    return record_key_id(entry->key);
}

static void on_snapshot(void *context, const Snapshot *snapshot) {
    LoadClient *client = context;
    LoadTotals *totals = client->totals;
    client->joined = true;
    totals->snapshots++;
    PlayerId own = NOBODY;
    for (int32_t i = 0; i < snapshot->records->entries.count; i++) {
        const FrameEntry *entry = &snapshot->records->entries.items[i];
        totals->visible_tees += record_key_type(entry->key) == RECORD_TEE ||
                                record_key_type(entry->key) == RECORD_OWN_TEE;
        own = record_key_type(entry->key) == RECORD_OWN_TEE
                  ? note_own_tee(client, snapshot->records, entry)
                  : own;
    }
    for (const Event *event = snapshot->events; event < snapshot->events + snapshot->event_count;
         event++) {
        totals->jumps +=
            event->tee == own && (event->kind == EVENT_JUMP || event->kind == EVENT_AIR_JUMP);
        totals->hooks += event->tee == own && event->kind == EVENT_HOOK_FIRE;
        totals->shots += event->tee == own && event->kind == EVENT_FIRE;
    }
}

void load_client_start(LoadClient *client, const JoinMessage *join, PacketSink sink, uint64_t seed,
                       LoadTotals *totals) {
    *client = (LoadClient){
        .password = "", .random_input.random.seed = seed, .random.seed = ~seed, .totals = totals};
    client->connection =
        connection_create(join, sink, (ConnectionHandlers){on_snapshot, on_message, client});
}

static bool once_in(LoadClient *client, int32_t steps) {
    return random_int(&client->random, 1, steps) == 1;
}

static void say(LoadClient *client, const char *text) {
    Message message = {.kind = MESSAGE_SAY};
    text_copy(message.say.text, sizeof message.say.text, text);
    connection_send(client->connection, &message);
}

static void act_at_random(LoadClient *client) {
    if (client->owes_answer && once_in(client, ANSWER_INTERVAL)) {
        client->owes_answer = false;
        say(client, once_in(client, 4) ? "/no" : "/yes");
    } else if (once_in(client, CHAT_INTERVAL)) {
        say(client, once_in(client, 30)
                        ? VOTE_LINES[random_int(&client->random, 0, COUNT_OF(VOTE_LINES) - 1)]
                        : CHAT_LINES[random_int(&client->random, 0, COUNT_OF(CHAT_LINES) - 1)]);
    }
    client->wants_to_leave = client->wants_to_leave || once_in(client, LEAVE_INTERVAL);
}

bool load_client_play(LoadClient *client, Seconds now, bool restless) {
    Connection *connection = client->connection;
    connection_join(connection, client->prover, client->password);
    connection_advance(connection, now);
    while (connection_step_is_due(connection)) {
        Input inputs[MAX_SEATS] = {random_input_next(&client->random_input)};
        const int64_t ahead =
            (int64_t)connection->step - (int64_t)connection->newest_tick * STEPS_PER_TICK;
        inputs[0].lag = (int32_t)CLAMP(ahead * LAG_PER_STEP + USUAL_LAG, 0, LAG_MAX);
        connection_log_step(connection, inputs);
        if (restless) {
            act_at_random(client);
        }
    }
    const Tick sent = connection->sent_tick;
    connection_flush(connection, now);
    return connection->sent_tick != sent;
}
