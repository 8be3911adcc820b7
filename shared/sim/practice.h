// Practice in a race: saved spots, and rescue to safe ground. What they go back to is kept beside
// the world, since no step reads it. COMMAND_START_PRACTICE turns practice on.
#pragma once

#include "shared/sim/command.h"

// The tee as it last stood on ground where it stayed unfrozen. TEE_ABSENT for none.
typedef struct {
    Tee safe;
    Tee candidate; // takes its place once it is old enough
    int32_t age;
} SafeGround;

typedef struct {
    uint32_t number; // the same for those who were saved together; 0 for none
    int32_t runners; // who shared the clock
    Tee tee;
    SafeGround ground;
    Switch switches[MARK_NUMBERS];
} SavedSpot;

// Large, and mostly untouched. A zeroed one is empty. It belongs to one map.
typedef struct {
    uint32_t saves;
    uint8_t generations[MAX_PLAYERS]; // of the players that the rest is about
    SafeGround grounds[MAX_PLAYERS];
    SavedSpot spots[MAX_PLAYERS];
} PracticeMemory;

// After each step. It follows real laps too, so that one can be rescued into practice.
void practice_track_ground(PracticeMemory *memory, const World *world);

// Saves everyone on the player's stage, or on the main one only the player and `partner`, who may
// be NOBODY. It changes nothing in the world, so a real lap stays real.
CommandResult practice_save_spot(PracticeMemory *memory, const World *world, PlayerId id,
                                 PlayerId partner, Events *events);

// Whether the two below would be done if the player were practising, or else why not.
CommandResult practice_check_spot(const PracticeMemory *memory, const State *state, PlayerId id);
CommandResult practice_check_rescue(const PracticeMemory *memory, const State *state, PlayerId id);

// Puts back all on the stage who were saved with the player. If it has no other racers, its
// switches go back too, and its shots are removed.
CommandResult practice_return_to_spot(PracticeMemory *memory, World *world, PlayerId id);

// Puts the tee on its last safe ground, at rest and as it was there. Its clock runs on.
CommandResult practice_rescue(PracticeMemory *memory, World *world, PlayerId id);
