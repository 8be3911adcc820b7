// Everything that a view may know about the game in this frame. Views get it `const`. Local tees
// and their shots are predicted; everything else is interpolated, a little in the past.
#pragma once

#include "client/model/world/ending_model.h"
#include "client/model/world/host_model.h"
#include "shared/base/memory.h"
#include "shared/mod/mod.h"
#include "shared/net/protocol/message.h"
#include "shared/net/protocol/player_list.h"
#include "shared/units/units.h"

typedef enum {
    CONNECTION_CONNECTING,
    CONNECTION_JOINING,
    CONNECTION_LOADING, // until the map has loaded and the first snapshot has arrived
    CONNECTION_PLAYING,
    CONNECTION_CLOSED,
} ConnectionState;

typedef struct {
    PlayerId id;
    int32_t seat; // NO_SEAT for a remote tee
    Player player;
    Tee core; // alive or dead. A remote tee has only its public fields
    Vec2d position, velocity;
    double aim;     // radians
    Vec2d hook_tip; // unless the hook is idle
    bool grounded;
    Seconds dead_for;
    int64_t lap_ns; // while its lap is timed. Of a remote tee, to within a step
} VisibleTee;

// A bullet, a grenade or one pellet. Beams are events.
typedef struct {
    int32_t identity;
    StageId stage;
    Weapon weapon;
    Vec2d position, velocity;
    PlayerId owner; // may be NOBODY
} VisibleShot;

typedef LIST(VisibleShot) VisibleShots;

typedef struct {
    StageId stage;
    int32_t index; // in the map's flags
    FlagState state;
    PlayerId carrier;
    Vec2d position;
} VisibleFlag;

// A time that is drawn, and the newest state at or before it.
typedef struct {
    const State *state;
    double step;
} Moment;

typedef struct {
    PlayerId player;  // NOBODY if the seat is empty, or not in the match yet
    bool free_camera; // the server lets this seat look anywhere: see session_set_spectate_target
    PlayerId auto_camera_target; // then, whom an automatic camera should follow; may be NOBODY
    double fov;                  // as the server last sent it
} SeatModel;

typedef struct {
    Seconds round_trip, delay; // `delay` is the interpolation delay
    double loss; // the share of the last few seconds' ticks whose snapshot never arrived
    int64_t snapshots;
    int64_t corrections;    // snapshots that differed from the prediction of the first seat's tee
    double last_correction; // how far the last one moved the tee, in units
    int64_t restarts;       // times that a remote tee's interpolation began again
} NetStats;

typedef enum { RECORDING_OFF, RECORDING_BY_HAND, RECORDING_AUTOMATIC } Recording;

// A page that the server has laid out. Clicking a button sends its command or, on a mod's
// page, its number to that mod.
typedef struct {
    char name[TITLE_SIZE], title[CHAT_SIZE];
    bool is_from_mod;
    int32_t mod_slot;
    LIST(PageItem) items; // never PAGE_BEGIN or PAGE_END
} ServerPage;

enum { MAX_PAGE_ITEMS = 512 };

typedef struct {
    ActiveMod active;
    bool is_off; // its server part has stopped
    int32_t shared_size;
    uint8_t shared[MOD_MAX_SHARED];
} MatchMod;

typedef struct {
    ConnectionState state;
    const char *reason;     // once closed
    DisconnectReason cause; // once closed
    ResumeToken resume;     // lets a later session resume this one
    PublicKey server_key;   // from CONNECTION_JOINING on
    bool server_trusted;    // that key has passed its check
    int32_t queue_place;    // while joining a full server; otherwise 0
    char server_name[TITLE_SIZE];
    bool known[MAX_PLAYERS]; // whether the slot has a profile
    Profile profiles[MAX_PLAYERS];
    PublicKey keys[MAX_PLAYERS]; // zero for a bot
    Role roles[MAX_PLAYERS];
    bool registered[MAX_PLAYERS]; // whose names are their accounts', on the server's community
    int32_t whispers;             // how many have arrived
    VoteMessage vote;
    Seconds vote_ends;
    VoteChoices vote_choices;
    StageList stages;
    HostModel host;
    TournamentView tournament;
    EndingModel ending;
    ServerPage page;                  // the newest
    StatsRow statistics[MAX_PLAYERS]; // updated while session_want_statistics is on
    NetStats net_stats;
    Recording recording;
    bool recorded; // it shows a demo, and the first seat is the followed player
    struct {
        char map_name[MAP_NAME_SIZE];
        char mod_name[MOD_NAME_SIZE]; // empty unless the download is a mod
        int32_t received, size;       // bytes; both 0 unless something is being downloaded
    } loading;
    const Map *map; // NULL until the first has loaded
    // The server's mods, by slot. They are replaced with the map: see MODEL_EVENT_MAP.
    int32_t mod_count;
    MatchMod mods[MAX_MODS];

    // The rest is valid while the state is CONNECTION_PLAYING.
    const Rules *rules;
    const PlayerTunings *tunings; // that those follow from
    // The newest state of the local players' stages: scores, phases, flags and pickups.
    const State *now;
    Moment predicted, interpolated; // of local and of remote tees; the same in a demo
    SeatModel seats[MAX_SEATS];
    LIST(VisibleTee) tees;
    VisibleShots shots;
    LIST(VisibleFlag) flags;
} Model;

// The moment's time without pauses, as state_game_step.
double moment_game_step(Moment moment);

// How many steps were played from its state to the moment.
double moment_steps_played(Moment moment);

// The moment at which a seat sees the map's machines.
Moment model_moment_of_seat(const Model *model, const SeatModel *seat);

// NULL if that player has no tee in view. `id` may be NOBODY.
const VisibleTee *model_tee(const Model *model, PlayerId id);

// The seat that controls a player, or NO_SEAT.
int32_t model_seat_of(const Model *model, PlayerId id);

// Empty for NOBODY.
const char *model_name(const Model *model, PlayerId id);

// The manifest of the mod whose rules hold on that stage, or NULL.
const ModManifest *model_rules_mod(const Model *model, StageId stage);

// The players who are connected.
void model_list_players(const Model *model, PlayerList *list);

// For the code that fills the model. Adds a projectile's pellets at `age`, in fractional steps,
// except those that have hit a wall by then.
void model_add_shot(Model *model, const Projectile *shot, double age);

// The same for any list, under those rules.
void visible_shots_add(VisibleShots *shots, const Rules *common, const Map *map,
                       const Projectile *shot, double age);
