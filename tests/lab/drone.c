#include "lab/drone.h"

#include "base/text.h"
#include "units/units.h"

static const int32_t USUAL_LAG = 4 * LAG_PER_STEP; // what a timeline would add

// Once in so many steps.
enum {
    ANSWERS = 2 * STEPS_PER_SECOND,
    SPEAKS = 60 * STEPS_PER_SECOND,
    LEAVES = 300 * STEPS_PER_SECOND
};

static const char *const SAYINGS[] = {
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

static const char *const MOTIONS[] = {
    "/vote map colossus", "/vote map colossus",  "/vote map colossus", "/vote map quarry",
    "/vote map ravine",   "/vote map brook",     "/vote mode dm",      "/vote mode tdm",
    "/vote mode ctf",     "/vote mode instagib", "/vote mode lms",     "/vote mode race",
    "/vote restart",
};

static void on_message(void *context, const Message *message) {
    Drone *drone = context;
    if (message->kind == MESSAGE_CONNECTED) {
        connection_join(drone->connection, drone->prover, drone->password);
    } else if (message->kind == MESSAGE_WELCOME) {
        drone->sums->welcomes++;
        connection_ready(drone->connection);
    } else if (message->kind == MESSAGE_VOTE) {
        drone->owes_answer = message->vote.open && !message->vote.answered;
    }
}

static PlayerId note_own_tee(Drone *drone, const Ledger *ledger, const Entry *entry) {
    const Tee before = drone->tee;
    record_unpack(&snapshot_reader_schemas(drone->connection->reader)->of[RECORD_OWN_TEE],
                  ledger_values(ledger, entry), entry->tick * STEPS_PER_TICK, &drone->tee);
    if (before.state == TEE_ALIVE && before.life == drone->tee.life) {
        drone->sums->distance +=
            place_distance(place_of(before.position), place_of(drone->tee.position));
    }
    return key_id(entry->key);
}

static void on_snapshot(void *context, const Snapshot *snapshot) {
    Drone *drone = context;
    DroneSums *sums = drone->sums;
    drone->joined = true;
    sums->snapshots++;
    PlayerId own = NOBODY;
    for (int32_t i = 0; i < snapshot->ledger->entries.count; i++) {
        const Entry *entry = &snapshot->ledger->entries.items[i];
        sums->visible_tees +=
            key_type(entry->key) == RECORD_TEE || key_type(entry->key) == RECORD_OWN_TEE;
        own = key_type(entry->key) == RECORD_OWN_TEE ? note_own_tee(drone, snapshot->ledger, entry)
                                                     : own;
    }
    for (const Event *event = snapshot->events; event < snapshot->events + snapshot->event_count;
         event++) {
        sums->jumps +=
            event->tee == own && (event->kind == EVENT_JUMP || event->kind == EVENT_AIR_JUMP);
        sums->hooks += event->tee == own && event->kind == EVENT_HOOK_FIRE;
        sums->shots += event->tee == own && event->kind == EVENT_FIRE;
    }
}

void drone_start(Drone *drone, const JoinMessage *join, Outlet outlet, uint64_t seed,
                 DroneSums *sums) {
    *drone = (Drone){.password = "", .hands.random.seed = seed, .whims.seed = ~seed, .sums = sums};
    drone->connection =
        connection_create(join, outlet, (ConnectionHandlers){on_snapshot, on_message, drone});
}

static bool once_in(Drone *drone, int32_t steps) {
    return random_int(&drone->whims, 1, steps) == 1;
}

static void say(Drone *drone, const char *text) {
    Message message = {.kind = MESSAGE_SAY};
    text_copy(message.say.text, sizeof message.say.text, text);
    connection_send(drone->connection, &message);
}

static void follow_whims(Drone *drone) {
    if (drone->owes_answer && once_in(drone, ANSWERS)) {
        drone->owes_answer = false;
        say(drone, once_in(drone, 4) ? "/no" : "/yes");
    } else if (once_in(drone, SPEAKS)) {
        say(drone, once_in(drone, 30)
                       ? MOTIONS[random_int(&drone->whims, 0, COUNT_OF(MOTIONS) - 1)]
                       : SAYINGS[random_int(&drone->whims, 0, COUNT_OF(SAYINGS) - 1)]);
    }
    drone->wants_to_leave = drone->wants_to_leave || once_in(drone, LEAVES);
}

bool drone_play(Drone *drone, Seconds now, bool restless) {
    Connection *connection = drone->connection;
    connection_join(connection, drone->prover, drone->password);
    connection_advance(connection, now);
    while (connection_step_is_due(connection)) {
        Input inputs[MAX_SEATS] = {busy_next(&drone->hands)};
        const int64_t ahead =
            (int64_t)connection->step - (int64_t)connection->newest_tick * STEPS_PER_TICK;
        inputs[0].lag = (int32_t)CLAMP(ahead * LAG_PER_STEP + USUAL_LAG, 0, LAG_MAX);
        connection_log_step(connection, inputs);
        if (restless) {
            follow_whims(drone);
        }
    }
    const Tick sent = connection->sent_tick;
    connection_flush(connection, now);
    return connection->sent_tick != sent;
}
