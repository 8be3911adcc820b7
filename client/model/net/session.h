// One visit to a server: the client's whole model, and the intents that may act on it.
// It knows no socket, clock or screen, only messages and times.
#pragma once

#include "client/model/net/input_latch.h"
#include "client/model/net/race_hooks.h"
#include "client/model/world/event_bus.h"
#include "client/model/world/model.h"

typedef struct Session Session;
typedef struct DemoIo DemoIo;

typedef struct {
    JoinMessage join;
    PacketSink sink;
    Identity identity; // the same as the link's
    // Both must outlive the session, and may be NULL to keep nothing.
    const char *map_cache;     // a folder for downloaded maps
    const char *known_servers; // a file of servers' keys
    PublicKey accepted_key;    // if set, the one key to trust: see DISCONNECT_UNKNOWN_KEY
    DemoIo *demos;             // must outlive the session; with NULL nothing can be recorded
    const char *address;       // as the player typed it; copied, and may be NULL
    const char *password;      // likewise
    bool threaded;             // files and the password are dealt with by workers, and not at once
} SessionSetup;

Session *session_create(const SessionSetup *setup);

// Says goodbye, and waits for the workers.
void session_destroy(Session *session);

// These last as long as the session.
const Model *session_model(const Session *session);
EventBus *session_bus(Session *session);
const Tunings *session_tunings(const Session *session);

void session_set_race_hooks(Session *session, RaceHooks race_hooks);

void session_receive(Session *session, const ReceivedMessage *received);

// Once a frame, after input: takes the steps that are due, sends their inputs, and brings the model
// to `now`. All notices are published from here, once the model is up to date.
void session_update(Session *session, Seconds now);

// --- Intents

InputLatch *session_input_latch(Session *session, int32_t seat);

// Asks for the next (1) or previous (-1) weapon that the tee has.
void session_cycle_weapon(Session *session, int32_t seat, int32_t direction);

// Chat, or a command if it starts with a slash; on CHANNEL_CONSOLE, an administrator's command.
void session_say(Session *session, int32_t seat, ChatChannel channel, const char *text);

// End to end: the server passes on what it cannot read.
void session_whisper(Session *session, int32_t seat, PlayerId to, const char *text);

// Puts a line of the client's own in the chat.
void session_print(Session *session, const char *text);

// The timekeeper gets the answer, if there is a record for a team of that size.
void session_ask_record(Session *session, int32_t runners);

// Adds a local player, or changes their name and look. With a NULL profile the seat is given up;
// the first cannot be.
void session_set_seat(Session *session, int32_t seat, const Profile *profile);

// Where the seat's camera is. The server heeds it only while the seat has free sight.
void session_set_spectate_target(Session *session, int32_t seat, SpectateTarget spectate_target);

void session_want_statistics(Session *session, bool wanted);

// Both end the demo that is being recorded. The second is by hand, and says so in the chat.
void session_record(Session *session, Recording recording);
void session_toggle_recording(Session *session);
