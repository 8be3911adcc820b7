// Commands: every change to the world between steps, such as joining or changing team.
#pragma once

#include "shared/sim/world.h"

enum { EMOTE_COUNT = 12 };

typedef enum {
    COMMAND_JOIN, // value: 1 for a bot
    COMMAND_LEAVE,
    COMMAND_TEAM,        // value: a Team; TEAM_NONE for whichever side needs a player
    COMMAND_OPEN_STAGE,  // value: a Mode's id
    COMMAND_ENTER_STAGE, // value: an open stage
    COMMAND_STANCE,      // value: a Stance
    COMMAND_KILL,
    COMMAND_EMOTE,          // value: below EMOTE_COUNT
    COMMAND_GRANT_AURA,     // value: an Aura to put on; AURA_NONE takes all off
    COMMAND_SET_SCORE,      // value: the score of a player who has come back
    COMMAND_RESET_IDLE,     // the player is not idle, though their controls may be
    COMMAND_RESTART,        // player: NOBODY; value: an open stage, whose match starts again
    COMMAND_ADMIT_TO_STAGE, // as COMMAND_ENTER_STAGE, but a lock does not keep this player out
    COMMAND_LOCK_STAGE,     // value: a StageLock, for the player's stage
    COMMAND_ASSIGN_TEAM,    // as COMMAND_TEAM, but by the host: it is no death, and may leave teams
                            // uneven
    COMMAND_PIN_TEAM,       // the same, and balancing does not undo it
    COMMAND_OPEN_LOBBY,     // player: NOBODY. COMMAND_RESTART starts the lobby's match
    COMMAND_READY,          // value: 1 if the player is ready, 0 if not
    COMMAND_REARM,          // the tee swaps its weapons for those that it would spawn with
    COMMAND_PLACE, // value: see command_place_value. Nothing refuses it, and it is no death
    COMMAND_SET_TEAM_SCORE, // value: that of the player's team, in a match that goes on
    COMMAND_SET_CAPTURES,   // value: likewise
    COMMAND_SET_CLOCK,      // value: that of the player's stage, likewise
    COMMAND_START_PRACTICE, // a team's stage begins to practise. From the main stage the player
                            // moves to a new one, and keeps their tee as it is
    COMMAND_JOIN_PRACTICE,  // likewise from the main stage; value: a stage that was opened so
    COMMAND_STOP_PRACTICE,  // the player, or their whole team, starts again at the spawn
    COMMAND_ZOOM,           // value: a level, which is kept within MIN_ZOOM and MAX_ZOOM
    COMMAND_SKIP_LESSON,    // of the tutorial
} CommandKind;

typedef struct {
    CommandKind kind;
    PlayerId player; // a free slot for COMMAND_JOIN, and a present player otherwise
    int32_t value;
} Command;

// A stage and a team for COMMAND_PLACE. A closed stage opens in the main one's mode, locked.
static inline int32_t command_place_value(StageId stage, Team team) {
    return stage * TEAM_COUNT + (int32_t)team;
}

// A refused command changes nothing.
typedef enum {
    COMMAND_DONE,
    REFUSED_ALREADY_SPECTATING,
    REFUSED_ALREADY_PLAYING,
    REFUSED_NO_TEAMS,
    REFUSED_TEAMS_UNEVEN,
    REFUSED_TEAM_UNDER_WAY,
    REFUSED_NO_SUCH_STAGE,
    REFUSED_ALREADY_ON_STAGE,
    REFUSED_NO_COURSE,
    REFUSED_NO_FLAGS,
    REFUSED_NO_FREE_STAGE,
    REFUSED_NO_TEE,
    REFUSED_NO_GHOSTS,
    REFUSED_IN_FIGHT,
    REFUSED_NOT_AT_REST,
    REFUSED_NO_RACE_TEAMS,
    REFUSED_STAGE_LOCKED,
    REFUSED_MAIN_STAGE_LOCK,
    REFUSED_NOT_YOUR_LOCK,
    REFUSED_NO_LOBBY,
    REFUSED_PAUSED,
    REFUSED_NOT_RACING,
    REFUSED_NOT_PRACTISING,
    REFUSED_TEAM_NOT_SPAWNED,
    REFUSED_NO_SAVED_SPOT,
    REFUSED_SPOT_OF_OTHER_TEAM,
    REFUSED_NO_SAFE_GROUND,
    REFUSED_NO_SKIP,
    COMMAND_RESULT_COUNT,
} CommandResult;

CommandResult world_apply(World *world, Command command, Events *events);

// Sets how many steps are left of a stage's results. It does nothing in another phase.
void world_set_results_timer(World *world, StageId stage, int32_t steps);

// Whether a player may lock or unlock the stage that they are on, or else why not.
CommandResult stage_lock_check(const State *state, PlayerId id);

// Whether a player takes part in a race, and so may practise, or else why not.
CommandResult racer_check(const State *state, PlayerId id);
