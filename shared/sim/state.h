// The whole game at one instant, as plain data without pointers: one core (one version of its data)
// for each entity. Times are counted in steps. fields.c lists each member for the wire and the
// hash. Runs and demos store the members' names, so they cannot be renamed.
#pragma once

#include "shared/sim/aura.h"
#include "shared/sim/ids.h"
#include "shared/sim/input.h"
#include "shared/sim/lesson_state.h"

enum {
    MAX_PROJECTILES = 4096,
    SERIAL_CYCLE = 256, // shots, lives and generations are numbered modulo this
    PELLET_COUNT = 5,
    AMMO_UNLIMITED = -1,
    MAX_TIMER = (1 << 24) - 1, // three days
    MAX_BOUNCES = 100,
    MAX_PAUSED_STEPS = 1 << 30, // on one map: over 200 days
    MAX_SPAWNED_PICKUPS = 64,
    MAX_TURRET_SHOTS = 1024,
    DRAGGER_BITS = 64,
    MIN_ZOOM = -4,
    MAX_ZOOM = 3,
    // Far outside the largest map, and near enough to each other for a difference to fit.
    LOWEST_COORDINATE = -100000000,
    HIGHEST_COORDINATE = 1200000000,
    STEP_NS = 16666666, // rounded down
    // Raise it with any change that moves a tee differently. A run of another version is then
    // replayed to see whether it still comes out the same: see run_replays_exactly.
    SIMULATION_VERSION = 2,
};

// --- Players and their tees

typedef enum {
    STANCE_PLAYING,
    STANCE_PAUSED, // the camera is free, and the tee gets no input
    STANCE_GHOST,  // the camera is free, and the tee is fixed in place and not solid
} Stance;

// What a player keeps when their tee dies.
typedef struct {
    bool present, bot;
    uint8_t generation; // tells the users of one slot apart
    bool visitor;       // came to this stage as a spectator, and has not played on it
    StageId stage;
    Team team;
    Stance stance;
    int32_t score, streak;
    int32_t best_ms; // the fastest lap on this stage; 0 for none
    bool eliminated; // may not spawn until the next round
    bool away;       // has given no input for a while
    bool pinned;     // the host has put them on their team, so balancing does not move them
    bool ready;      // for the match to start; only in the lobby
    int32_t idle;    // steps since the input last changed
    Auras granted;   // by the server
    int32_t zoom;    // in a race: levels in, or out if negative. See view_range.h
    LessonTry lesson_try;
} Player;

typedef enum { HOOK_IDLE, HOOK_FLYING, HOOK_ON_WALL, HOOK_ON_TEE } HookState;

typedef struct {
    HookState state;
    Vec tip; // while flying or on a wall
    Angle angle;
    int32_t lag; // of the input that fired it
    int32_t age; // steps since it caught, that one included
    PlayerId target;
    uint8_t target_life;
    int32_t exit; // if it has passed a teleporter, 1 + the index of the map's exit that it left by
} Hook;

typedef struct {
    int32_t left; // steps
    Angle angle;
    Fixed speed_before;
    IdSet struck;
} Dash;

typedef struct {
    Weapon in_hand, wanted, before_ninja;
    int32_t owned; // a bit for each Weapon
    int8_t ammo[WEAPON_COUNT];
    int32_t reload, refill, ninja_left;
    uint8_t shots;
    bool trigger; // fire was pressed, is still held, and has not fired yet
} Inventory;

typedef enum {
    LAP_NONE,
    LAP_RUNNING,
    LAP_ARRIVED, // at the finish, while the clock runs for the rest of the team
    LAP_DONE,
} LapState;

// From a race's start to its finish.
typedef struct {
    LapState state;
    int32_t clock;    // steps, the one that crossed the start included; 0 unless it runs
    int32_t start_ns; // how far into that step
    int32_t runners;  // how many share it
    int32_t passed;   // a bit for each waypoint, from number 1 up
    int32_t added;    // steps of penalties, less bonuses
    bool unlocked;    // the team goes on when one of it drops out
} Lap;

// Runs and demos store these bits, so new ones go last.
enum {
    ABILITY_LIVE_FREEZE = 1 << 0, // no steering or jumping
    ABILITY_ENDLESS_JUMPS = 1 << 1,
    ABILITY_SINGLE_JUMP = 1 << 2, // a jump from the ground uses up the air jump
    ABILITY_NO_GROUND_JUMP = 1 << 3,
    ABILITY_ENDLESS_HOOK = 1 << 4,
    ABILITY_JETPACK = 1 << 5,
    ABILITY_NO_COLLISION = 1 << 6,
    ABILITY_NO_HOOKING = 1 << 7,
    ABILITY_TUNED_NO_COLLISION = 1 << 8, // for as long as the map's tunings say so
    ALL_ABILITIES = (1 << 9) - 1,
};

// What a race map has changed about a tee. See abilities.h.
typedef struct {
    int32_t flags;
    int32_t no_hit, teleport_guns; // a bit for each Weapon
    int32_t extra_air_jumps;       // beyond the usual one; -1 for none at all
} Abilities;

typedef enum {
    TEE_ABSENT, // spectating, or waiting to spawn
    TEE_ALIVE,
    TEE_DEAD,
} TeeState;

typedef struct {
    TeeState state;
    uint8_t life; // changes whenever the tee is put somewhere and does not travel there
    Vec position, velocity;
    Input input; // of the last step
    bool air_jump_spent;
    bool jump_ready; // jump was pressed, is still held, and has not jumped yet
    Hook hook;
    Inventory arms;
    Dash dash;
    int32_t health, armor;
    int32_t alarm;        // steps until the tee is out of combat
    int32_t dead_for;     // steps in TEE_DEAD, from 1
    int32_t respawn_wait; // the minimum `dead_for` at which fire respawns
    PlayerId killer;
    Ratio fov;
    // In a race:
    Lap lap;
    int32_t frozen; // steps left
    bool deep_frozen, solo;
    uint8_t checkpoint;
    bool spawn_overlap; // it spawned on another tee, and collides with none until it is clear
    Abilities abilities;
    uint8_t more_air_jumps;                 // spent after the first
    bool wall_jump_spent;                   // until it moves sideways again
    uint8_t turret_shots;                   // fired at it
    uint32_t dragged_by[DRAGGER_BITS / 32]; // see dragger_holds
    // In any mode:
    int32_t portal_wait; // steps left of PORTAL_WAIT
    int32_t last_portal; // the one that it came out of; 0 once the wait is over
} Tee;

// --- Projectiles, pickups, flags and switches

// One shot: a bullet, a grenade, all of a shotgun's pellets, or a beam waiting at a bounce.
// A projectile's path follows from these, so only `age` and `pellets` change in flight.
typedef struct {
    PlayerId shooter; // with `shot`, its identity
    uint8_t shot;
    bool orphan; // the shooter has gone, and nobody owns it
    StageId stage;
    Team team; // at launch
    Weapon weapon;
    Vec origin;
    Angle angle;
    int32_t age;     // from 1
    uint8_t pellets; // a bit for each one still flying; anything else is one pellet
    Fixed reach;     // what is left of a beam's
    int32_t bounces;
    // In a race:
    int32_t map_rules;   // see rules_for_shot
    int32_t earlier_age; // steps that it flew before its last teleporter
} Projectile;

// It flies straight, so only `age` changes.
typedef struct {
    PlayerId target; // with `serial`, its identity
    uint8_t serial;
    bool thaws, explodes; // one that does not thaw freezes
    StageId stage;
    Vec origin;
    Angle angle;
    int32_t age; // from 1; 0 once it has ended
} TurretShot;

typedef struct {
    int32_t wait; // until it can be taken
} Pickup;

// A pickup that a mod has put on the main stage. It does not come back once it is taken.
typedef struct {
    PickupKind kind;
    Weapon weapon;
    int32_t x, y; // in whole units
} SpawnedPickup;

typedef enum { FLAG_HOME, FLAG_CARRIED, FLAG_DROPPED } FlagState;

typedef struct {
    FlagState state;
    PlayerId carrier;
    Vec position, velocity;
    int32_t wait; // until a dropped one goes home
} Flag;

// What opens and shuts the doors of one number.
typedef struct {
    bool off;
    int32_t wait; // until it flips back; 0 if it stays
} Switch;

// --- Stages

typedef enum {
    PHASE_WAITING, // free play until there are enough players
    PHASE_WARMUP,  // free play until the timer runs out
    PHASE_COUNTDOWN,
    PHASE_PLAYING,
    PHASE_SUDDEN_DEATH,
    PHASE_ROUND_OVER,
    PHASE_RESULTS,
    PHASE_LOBBY, // free play without scores until people are ready: see lobby.h
} Phase;

// A locked stage admits nobody new but spectators.
typedef enum {
    STAGE_UNLOCKED,
    STAGE_LOCKED,           // by its players
    STAGE_LOCKED_BY_SERVER, // until it closes
} StageLock;

// Practice belongs to a whole stage, and never to the main one, so nothing that is done in practice
// can reach a real lap. Demos store these numbers, so new ones go last.
typedef enum {
    PRACTICE_OFF,
    PRACTICE_TEAM,       // a race team practises on its stage
    PRACTICE_OWN_CLOCKS, // the stage was opened for practice, by a player from the main one
} Practice;

typedef struct {
    bool open;
    uint8_t lock;       // a StageLock
    uint8_t generation; // tells the stages that have had one number apart
    uint8_t practice;   // a Practice
    int32_t mode;       // a Mode's id
    Phase phase;
    int32_t timer; // until the phase ends
    int32_t clock; // rises from 1 while the match runs
    int32_t matches, round;
    int32_t team_scores[TEAM_SPECTATORS];
    int32_t captures[TEAM_SPECTATORS];
    int32_t capture_lead; // red's captures less blue's, since sudden death began
    PlayerId winner;      // of the last match or round
    Team winning_team;
    LessonState lesson;
} Stage;

// --- The pause: see pause.h. Demos store these numbers, so new ones go last.

typedef enum {
    PAUSE_OFF,
    PAUSE_STOPPING, // play goes on until the timer runs out
    PAUSE_STOPPED,
    PAUSE_RESUMING, // play stands still until the timer runs out
} PauseState;

typedef enum { PAUSE_BY_STAFF, PAUSE_BY_VOTE, PAUSE_BY_MENU } PauseCause;

// All 0 in a game that was never paused.
typedef struct {
    PauseState state;
    PauseCause cause;
    PlayerId by; // NOBODY for a vote, the server's console, or someone who has left
    int32_t timer;
    int32_t steps; // that all pauses on this map have taken
} Pause;

typedef struct {
    uint32_t step; // how many have been taken, paused ones included
    uint32_t seed;
    Pause pause;
    IdList player_ids, stage_ids; // in rising order; other slots hold nothing but counters
    Player players[MAX_PLAYERS];
    Tee tees[MAX_PLAYERS];
    Stage stages[MAX_STAGES];
    int32_t projectile_count;
    Projectile projectiles[MAX_PROJECTILES];     // by rising identity
    Flag flags[MAX_STAGES][MAP_MAX_FLAGS];       // in the map's order
    Pickup pickups[MAX_STAGES][MAP_MAX_PICKUPS]; // in the map's order
    Switch switches[MAX_STAGES][MARK_NUMBERS];   // up to the map's switch_count
    IdList spawned_pickup_ids;                   // in rising order
    SpawnedPickup spawned_pickups[MAX_SPAWNED_PICKUPS];
    int32_t turret_shot_count;
    TurretShot turret_shots[MAX_TURRET_SHOTS]; // by rising identity
} State;

// Whether the next step is a paused one.
static inline bool pause_halts_play(const Pause *pause) {
    return pause->state == PAUSE_STOPPED || pause->state == PAUSE_RESUMING;
}

// Whether the game is paused, or has been on this map.
static inline bool state_has_pause(const State *state) {
    return state->pause.state != PAUSE_OFF || state->pause.steps > 0;
}

// The steps that were played. All rules, and runs, keep time by this.
static inline uint32_t state_game_step(const State *state) {
    return state->step - (uint32_t)state->pause.steps;
}

static inline int32_t projectile_identity(const Projectile *projectile) {
    return projectile->shooter * SERIAL_CYCLE + projectile->shot;
}

static inline int32_t turret_shot_identity(const TurretShot *shot) {
    return shot->target * SERIAL_CYCLE + shot->serial;
}

static inline void hook_release(Hook *hook) {
    hook->state = HOOK_IDLE;
    hook->age = hook->exit = 0;
}

static inline PlayerId projectile_owner(const Projectile *projectile) {
    return projectile->orphan ? NOBODY : projectile->shooter;
}

static inline bool inventory_has(const Inventory *inventory, Weapon weapon) {
    return (inventory->owned >> weapon & 1) != 0;
}

// Whether anything can touch this tee.
static inline bool tee_is_solid(const Player *player, const Tee *tee) {
    return tee->state == TEE_ALIVE && player->stance != STANCE_GHOST;
}

static inline bool state_is_solid(const State *state, PlayerId id) {
    return state->players[id].present && tee_is_solid(&state->players[id], &state->tees[id]);
}

// Whether one tee and its shots can affect another. `actor` may be NOBODY.
static inline bool state_can_interact(const State *state, PlayerId actor, PlayerId target) {
    return actor == target ||
           (!state->tees[target].solo && (actor == NOBODY || !state->tees[actor].solo));
}

static inline bool state_is_practising(const State *state, PlayerId id) {
    return state->stages[state->players[id].stage].practice != PRACTICE_OFF;
}

static inline bool switch_is_on(const State *state, StageId stage, int32_t number) {
    return !state->switches[stage][number].off;
}

static inline bool teams_are_allied(Team a, Team b) {
    return a == b && a != TEAM_NONE;
}

static inline bool phase_is_in_play(Phase phase) {
    return phase == PHASE_PLAYING || phase == PHASE_SUDDEN_DEATH;
}

// Whether tees get no input and take no damage.
static inline bool phase_halts_play(Phase phase) {
    return phase == PHASE_COUNTDOWN || phase == PHASE_RESULTS;
}

// Whether a match has begun and waits for players to come back. Its scores and clock stand still.
static inline bool stage_is_suspended(const Stage *stage) {
    return stage->phase == PHASE_WAITING && stage->clock > 0;
}

// Whether kills and flags score.
static inline bool stage_keeps_score(const Stage *stage) {
    return !phase_halts_play(stage->phase) && !stage_is_suspended(stage) &&
           stage->phase != PHASE_LOBBY;
}

// The tee without the state of its current life. Counters, input, position and velocity stay.
static inline Tee tee_cleared(const Tee *tee, TeeState state) {
    return (Tee){.state = state,
                 .life = tee->life,
                 .position = tee->position,
                 .velocity = tee->velocity,
                 .input = tee->input,
                 .arms.shots = tee->arms.shots,
                 .killer = NOBODY,
                 .fov = tee->fov,
                 .turret_shots = tee->turret_shots};
}

static inline Vec spot_position(const Spot *spot) {
    return (Vec){spot->x * UNIT, spot->y * UNIT};
}

static inline Spot spawned_pickup_spot(const SpawnedPickup *pickup) {
    return (Spot){pickup->x, pickup->y, .kind = pickup->kind, .weapon = pickup->weapon};
}

static inline int32_t count_down(int32_t steps) {
    return steps > 0 ? steps - 1 : 0;
}

static inline int32_t count_up(int32_t steps) {
    return MIN(steps + 1, MAX_TIMER);
}

// A tee's auras: those that the server granted, or else those that follow from its state.
Auras state_auras(const Player *player, const Tee *tee);

// The lowest slot that nobody holds, or NOBODY.
PlayerId state_free_slot(const State *state);

typedef enum {
    TIE_BREAK_NEAREST,
    TIE_BREAK_SEPARATION,
    TIE_BREAK_HIT,
    TIE_BREAK_SPAWN_ORDER,
    TIE_BREAK_SPAWN_SPOT,
    TIE_BREAK_TEAM
} TieBreak;

// Multipliers for packing several numbers into one hash input. Stored runs depend on the hashes, so
// these do not follow MAX_PLAYERS or WEAPON_COUNT.
enum { HASH_PLAYER_STRIDE = 256, HASH_WEAPON_STRIDE = 8 };

// A repeatable random number for breaking exact ties: a hash of seed, step, purpose and subject.
uint64_t state_tie_break(const State *state, TieBreak purpose, int64_t subject);
