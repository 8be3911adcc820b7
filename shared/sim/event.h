// Events: shots, hits, jumps and so on. The rules only write them; views and statistics read them.
#pragma once

#include "shared/sim/state.h"

// The members of an Event that a kind uses, beside `tee`.
enum {
    WITH_OTHER = 1 << 0,
    WITH_WEAPON = 1 << 1,
    WITH_SHOT = 1 << 2,
    WITH_AMOUNT = 1 << 3,
    WITH_ANGLE = 1 << 4,
    WITH_AT = 1 << 5,
    WITH_FROM = 1 << 6,
    WITH_KILL = 1 << 7,
};

typedef enum {
    AUDIENCE_OWNER,
    AUDIENCE_NEARBY, // those who see `at`, or the tee if there is no `at`; and `other`
    AUDIENCE_STAGE,
} Audience;

// X(name, audience, whether a predicted step makes it too, members); the frequent ones first.
// clang-format off
#define EVENT_LIST(X) \
    X(FIRE,          NEARBY, true,  WITH_WEAPON) \
    X(IMPACT,        NEARBY, true,  WITH_WEAPON | WITH_SHOT | WITH_AT) \
    X(HOOK_FIRE,     NEARBY, true,  0) \
    X(HOOK_WALL,     NEARBY, true,  0) \
    X(JUMP,          NEARBY, true,  0) \
    X(AIR_JUMP,      NEARBY, true,  0) \
    X(HIT,           NEARBY, false, WITH_OTHER | WITH_WEAPON | WITH_AMOUNT | WITH_ANGLE) \
    X(HOOK_TEE,      NEARBY, true,  0) \
    X(HOOK_REFUSED,  NEARBY, true,  WITH_AT) \
    X(EXPLOSION,     NEARBY, true,  WITH_SHOT | WITH_AT) \
    X(BEAM,          NEARBY, true,  WITH_WEAPON | WITH_SHOT | WITH_AMOUNT | WITH_AT | WITH_FROM) \
    X(STRIKE,        NEARBY, true,  WITH_WEAPON | WITH_SHOT | WITH_AT) \
    X(PICKUP,        NEARBY, true,  WITH_AMOUNT) \
    X(DEATH,         NEARBY, false, WITH_AT) \
    X(SPAWN,         NEARBY, false, WITH_AT) \
    X(KILL,          STAGE,  false, WITH_OTHER | WITH_WEAPON | WITH_KILL) \
    X(EMPTY,         OWNER,  true,  0) \
    X(SWITCH,        OWNER,  true,  WITH_WEAPON) \
    X(EMOTE,         NEARBY, false, WITH_AMOUNT) \
    X(FLAG_TAKEN,    STAGE,  false, WITH_AMOUNT) \
    X(FLAG_DROPPED,  STAGE,  false, WITH_AMOUNT) \
    X(FLAG_RETURNED, STAGE,  false, WITH_AMOUNT) \
    X(FLAG_CAPTURED, STAGE,  false, WITH_AMOUNT) \
    X(REBALANCED,    STAGE,  false, 0) \
    X(BENCHED,       STAGE,  false, 0) \
    X(AURA,          NEARBY, false, WITH_AMOUNT) \
    X(LAP_START,     OWNER,  true,  0) \
    X(WAYPOINT,      OWNER,  true,  WITH_AMOUNT) \
    X(FINISH,        NEARBY, true,  0) \
    X(TELEPORT,      NEARBY, true,  0) \
    X(TOGGLE,        NEARBY, true,  WITH_AMOUNT) \
    X(SPAWNED_PICKUP, NEARBY, true, WITH_WEAPON | WITH_SHOT | WITH_AMOUNT | WITH_AT) \
    X(MACHINE_BLAST, NEARBY, true,  WITH_SHOT | WITH_AT) \
    X(DISARMED,      OWNER,  true,  WITH_WEAPON) \
    X(ZONE_LEFT,     OWNER,  true,  WITH_AMOUNT) \
    X(ZONE_ENTERED,  OWNER,  true,  WITH_AMOUNT) \
    X(SPOT_SAVED,    OWNER,  false, WITH_AT) \
    X(SPRING,        NEARBY, true,  WITH_AT)
// clang-format on

#define EVENT_KIND(name, ...) EVENT_##name,
typedef enum { EVENT_LIST(EVENT_KIND) EVENT_KIND_COUNT } EventKind;
#undef EVENT_KIND

// All 0 in a demo from before they were recorded.
typedef struct {
    uint8_t streak;        // the killer's, with this kill; 0 if the kill added to none
    uint8_t ended_streak;  // the victim's
    bool has_health;       // only for the victim's client, and only if another player killed them
    uint8_t health, armor; // the killer's, at that moment; 0 if they were dead
} KillDetails;

typedef struct {
    EventKind kind;
    uint32_t step; // the value of State.step once it had happened
    StageId stage;
    PlayerId tee;   // who did it, or for HIT and KILL who suffered it; may be NOBODY
    PlayerId other; // the attacker; may be NOBODY
    Weapon weapon;
    uint8_t shot;   // or the slot of a spawned pickup
    int32_t amount; // damage, bounces, or which pickup, flag, emote, aura, mark or switch
    Angle angle;    // toward where a hit came from
    Vec at, from;
    KillDetails kill;
    int64_t lap_ns; // at a waypoint or the finish. Snapshots leave it out
} Event;

typedef struct {
    Audience audience;
    bool predicted;
    uint32_t members;
    const char *name; // stored in demos, so it stays
} EventInfo;

enum { MAX_EVENTS = 4096 };

// Steps append to this, and whoever reads it empties it.
typedef struct {
    int32_t count;
    Event items[MAX_EVENTS];
} Events;

const EventInfo *event_info(EventKind kind);

// For an event from the network or a file: whether the aura, pickup or flag that it names exists.
bool event_is_valid(const Event *event, const Map *map);

// What was taken, in an EVENT_PICKUP or EVENT_SPAWNED_PICKUP.
Spot event_pickup(const Event *event, const Map *map);

// Drops the event if the list is full.
void events_add(Events *events, uint32_t step, StageId stage, Event event);
