// The messages between a server and its staff, which the host panel is made of.
#pragma once

#include "shared/base/limits.h"
#include "shared/base/log.h"
#include "shared/map/map_search.h"
#include "shared/net/protocol/tournament_message.h"
#include "shared/net/transport/bit_stream.h"
#include "shared/net/transport/identity.h"
#include "shared/sim/mutator.h"
#include "shared/sim/state.h"

// Each names the members of HostAction that it uses. Its row in server/admin/host_actions.c says
// which console command runs it, and so which role it takes.
typedef enum {
    HOST_ACTION_COMMAND,       // `text`, a line of the console
    HOST_ACTION_MODE,          // `text`, the name of a mode or of a mod with rules
    HOST_ACTION_MOD,           // `text`, its name; `value`, 1 for on
    HOST_ACTION_MUTATOR,       // likewise
    HOST_ACTION_MAP,           // `text`, its id in HOST_LIST_MAPS, or its name
    HOST_ACTION_BOTS,          // `value`, the number of players that bots fill up to
    HOST_ACTION_BOT_SKILL,     // `value`, as in HostSettings
    HOST_ACTION_SCORE_LIMIT,   // `value`, likewise
    HOST_ACTION_TIME_LIMIT,    // `value`, likewise
    HOST_ACTION_FRIENDLY_FIRE, // `value`, 1 for on
    HOST_ACTION_RESTART,
    HOST_ACTION_START_MATCH,
    HOST_ACTION_OPEN_LOBBY,
    HOST_ACTION_PAUSE_MATCH,
    HOST_ACTION_RESUME_MATCH,
    HOST_ACTION_KICK,  // `key`
    HOST_ACTION_BAN,   // `key`; `value`, minutes
    HOST_ACTION_UNBAN, // `key`
    HOST_ACTION_MOVE,  // `player`; `value`, a Team, with TEAM_NONE to take part
    HOST_ACTION_SHUFFLE,
    HOST_ACTION_LOCK_TEAMS,       // `value`, 1 for locked
    HOST_ACTION_ROTATION_ADD,     // `text`, as for HOST_ACTION_MAP
    HOST_ACTION_ROTATION_REMOVE,  // `value`, its place, from 1
    HOST_ACTION_ROTATION_MOVE,    // from the place `value` to `second_value`
    HOST_ACTION_TOURNAMENT_START, // `tournament`
    HOST_ACTION_TOURNAMENT_STOP,
    HOST_ACTION_TOURNAMENT_RESUME,
    HOST_ACTION_TOURNAMENT_WINNER,    // `value`, a match; `second_value`, a seed; both from 1
    HOST_ACTION_TOURNAMENT_UNDO,      // `value`, likewise
    HOST_ACTION_TOURNAMENT_REPLAY,    // `value`, likewise
    HOST_ACTION_TOURNAMENT_WITHDRAW,  // `second_value`, likewise
    HOST_ACTION_TOURNAMENT_REINSTATE, // `second_value`, likewise
    HOST_ACTION_CLEAR_STANDINGS,
    HOST_ACTION_COUNT,
} HostActionKind;

typedef struct {
    HostActionKind kind;
    PlayerId player;
    int32_t value, second_value;
    PublicKey key;
    char text[CHAT_SIZE];
    TournamentSetup tournament;
} HostAction;

// One line of the answer to a HostAction.
typedef struct {
    HostActionKind action;
    bool refused;
    char text[CHAT_SIZE];
} HostAnswer;

// The server's present settings. Staff are sent them whenever they change.
typedef struct {
    bool allowed[HOST_ACTION_COUNT]; // by this client's role; none for someone who is not staff
    int32_t mode;                    // the id of the one being played
    int32_t bots, max_players;
    int32_t bot_skill;   // easy, normal, hard or mixed, from 0
    int32_t score_limit; // in points; 0 for the mode's own
    int32_t time_limit;  // in seconds; 0 for none
    bool friendly_fire;
    MutatorSet mutators;
    bool teams_locked;
} HostSettings;

typedef enum {
    HOST_LIST_MAPS,     // `id`, `title` and `shipped`
    HOST_LIST_MODS,     // `id`, `title`, `has_rules` and `active`
    HOST_LIST_ROTATION, // `id`, `title`, `active`, and as `detail` the title of its own mode
    HOST_LIST_BANS,     // `title`, `key`, the `minutes` that are left, and as `detail` the reason
    HOST_LIST_COUNT,
} HostListKind;

enum { HOST_LIST_MOST_ITEMS = MAP_LIST_MOST_MAPS };

typedef struct {
    char id[MAP_ID_SIZE];
    char title[MAP_NAME_SIZE], detail[TITLE_SIZE];
    bool shipped, has_rules, active;
    PublicKey key;
    int32_t minutes;
} HostListItem;

// A list is sent whole whenever it changes, an item at a time. An empty one takes one message.
typedef struct {
    HostListKind kind;
    int32_t count, index;
    HostListItem item;
} HostListMessage;

// Each both reads and writes, as bit_stream.h describes.
void host_action_code(BitStream *stream, HostAction *action);
void host_answer_code(BitStream *stream, HostAnswer *answer);
void host_settings_code(BitStream *stream, HostSettings *settings);
void host_list_code(BitStream *stream, HostListMessage *list);
void host_log_code(BitStream *stream, LogLine *line);
