// How each emote shows: a face, and a sign in a bubble.
#pragma once

#include "figures/animator.h"

#define EMOTE_SECONDS 2.0F

typedef struct {
    const char *sign;
    uint32_t rgb;
    Face face;
} EmoteLook;

// `emote` is the amount of an EVENT_EMOTE.
const EmoteLook *emote_look(int32_t emote);
