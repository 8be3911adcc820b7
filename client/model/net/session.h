// One connection to a server: it fills the model, and carries out the player's actions. It has no
// socket, clock or screen: messages and times are passed in.
#pragma once

#include "client/model/demo/clip_recorder.h"
#include "client/model/net/input_latch.h"
#include "client/model/net/race_callbacks.h"
#include "client/model/world/event_bus.h"
#include "client/model/world/model.h"
#include "shared/net/snapshot/snapshot_reader.h"

typedef struct Session Session;

typedef struct {
    JoinMessage join;
    PacketSink sink;
    Identity identity; // the same as the network thread's
    // Both must outlive the session, and may be NULL to keep nothing.
    const char *map_cache;     // a folder for downloaded maps
    const char *known_servers; // a file of servers' keys
    PublicKey accepted_key;    // if set, the one key to trust: see DISCONNECT_UNKNOWN_KEY
    DemoIo *demos;             // must outlive the session; with NULL nothing can be recorded
    const char *address;       // as the player typed it; copied, and may be NULL
    const char *password;      // likewise
    bool threaded;             // file access and password hashing run on workers
} SessionSetup;

Session *session_create(const SessionSetup *setup);

// Disconnects, and waits for the workers.
void session_destroy(Session *session);

// These last as long as the session.
const Model *session_model(const Session *session);
EventBus *session_bus(Session *session);
const Tunings *session_tunings(const Session *session);

void session_set_race_callbacks(Session *session, RaceCallbacks race_callbacks);

void session_receive(Session *session, const ReceivedMessage *received);

// Call once a frame, after input. Simulates the steps that are due, sends their inputs, updates the
// model to `now`, and then delivers the frame's events.
void session_update(Session *session, Seconds now);

// --- Player actions

InputLatch *session_input_latch(Session *session, int32_t seat);

// Asks for the next (1) or previous (-1) weapon that the tee has.
void session_cycle_weapon(Session *session, int32_t seat, int32_t direction);

// Chat, or a command if it starts with a slash; on CHANNEL_CONSOLE, an administrator's command.
void session_say(Session *session, int32_t seat, ChatChannel channel, const char *text);
void session_send_command(Session *session, int32_t seat, const GameCommand *command);

// Ends the kill replay, at this screen only.
void session_skip_replay(Session *session);

// For staff. The answer arrives in the model.
void session_host_action(Session *session, const HostAction *action);

// For staff. From now on the model's `host` has the lists and the log.
void session_ask_host_lists(Session *session);

// Encrypted end to end, so the server cannot read it.
void session_whisper(Session *session, int32_t seat, PlayerId to, const char *text);

// A message or a button, for the server part of the mod in that slot. The server drops what is over
// MOD_CLIENT_MESSAGES_PER_SECOND, and disconnects a client that goes far beyond it.
void session_send_to_mod(Session *session, const ModData *data);

// Shows a local message in the chat.
void session_print(Session *session, const char *text);

// The answer goes to the race hooks, if there is a record for a team of that size.
void session_ask_record(Session *session, int32_t runners);

// Adds a local player, or changes their name and skin. A NULL profile removes the player, which is
// not allowed for the first seat.
void session_set_seat(Session *session, int32_t seat, const Profile *profile);

// The same for the first player's dummy, which the server takes into practice with them.
void session_set_dummy_seat(Session *session, int32_t seat, const Profile *profile);

// The server makes a player without a device a spectator, and then gives them their team back. It
// sends only a change.
void session_set_unplugged(Session *session, int32_t seat, bool is_unplugged);

// Where the seat's camera is. The server uses it only while the seat has a free camera.
void session_set_spectate_target(Session *session, int32_t seat, SpectateTarget spectate_target);

void session_want_statistics(Session *session, bool wanted);

// Both end the current demo file. The second starts or stops a manual recording, and says so in the
// chat.
void session_record(Session *session, Recording recording);
void session_toggle_recording(Session *session);

// It has the last 30 seconds. NULL if nothing can be recorded.
ClipRecorder *session_clips(Session *session);

// Gives demos and clips the exact splits and the personal best of a seat's lap timer.
void session_record_lap(Session *session, int32_t seat, const DemoLap *lap);

// A server that has no other client pauses while the menu is open. Call it in each frame.
void session_set_menu_open(Session *session, bool is_open);
