// The state of a round, which the server shares with every client part.
#pragma once

#include "hookline.h"

enum { INFECTED = HL_TEAM_RED, SURVIVORS = HL_TEAM_BLUE };

typedef enum { ROUND_NOT_RUNNING, ROUND_HEAD_START, ROUND_OUTBREAK } RoundStage;

typedef struct {
    RoundStage stage;
    float began, ends; // this stage, in match time
} Round;

// The message to every client part when someone is infected.
typedef struct {
    int32_t victim;
} Bite;
