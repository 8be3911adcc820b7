// Auras: visual effects on a tee. They never change how it plays.
#pragma once

#include "shared/map/aura_list.h"

enum { ALL_HONOURS = (1 << AURA_MODERATOR) - 1 };

// A tee's lasting auras. Brief ones are played from events and from auras_transition.
typedef struct {
    int32_t honours; // a bit each, from AURA_WINNER up. They are stored, so their order stays
    Aura state, status;
} Auras;

bool auras_have(Auras auras, Aura aura);

// Honours add up; any other aura replaces the one in its group. A brief one is ignored.
void auras_add(Auras *auras, Aura aura);

// The brief aura that goes with a change, or AURA_NONE.
Aura auras_transition(Auras before, Auras after);
