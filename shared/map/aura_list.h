// The names and groups of the auras (visual effects on a tee), which maps refer to.
#pragma once

#include "shared/base/common.h"

// In the order of drawing. A tee may have several honours, and one of each other group.
typedef enum { AURAS_HONOUR, AURAS_STATE, AURAS_STATUS, AURAS_BRIEF } AuraGroup;

// Packed maps, runs, demos and the database store the position, so new ones go last.
// clang-format off
#define AURA_LIST(X) \
    X(WINNER, winner, HONOUR) X(SECOND, second, HONOUR) X(THIRD, third, HONOUR) \
    X(DONATOR, donator, HONOUR) X(MODERATOR, moderator, HONOUR) \
    \
    X(NINJA, ninja, STATE) X(FROZEN, frozen, STATE) X(GLOWING, glowing, STATE) \
    X(POISONED, poisoned, STATE) X(BUFFED, buffed, STATE) X(SLEEPING, sleeping, STATE) \
    X(WET, wet, STATE) X(SWEATING, sweating, STATE) X(BURNING, burning, STATE) \
    X(INVISIBLE, invisible, STATE) X(TRANSPARENT, transparent, STATE) X(DOTTED, dotted, STATE) \
    \
    X(SPREE, killing_spree, STATUS) X(RAMPAGE, rampage, STATUS) X(DOMINATING, dominating, STATUS) \
    X(UNSTOPPABLE, unstoppable, STATUS) X(WICKED_SICK, wicked_sick, STATUS) \
    X(GODLIKE, godlike, STATUS) X(AWAY, away, STATUS) \
    \
    X(SPAWNING, spawning, BRIEF) X(DYING, dying, BRIEF) X(FAINTING, fainting, BRIEF) \
    X(FREEZE, freeze, BRIEF) X(UNFREEZE, unfreeze, BRIEF) X(DAMAGE, damage, BRIEF) \
    X(CATCHING_FIRE, catching_fire, BRIEF) X(EXTINGUISHED, extinguished, BRIEF)
// clang-format on

#define AURA_ID(NAME, ...) AURA_##NAME,
typedef enum { AURA_NONE, AURA_LIST(AURA_ID) AURA_COUNT } Aura;
#undef AURA_ID

// AURA_NONE is "none", and in the state group.
const char *aura_name(Aura aura);
AuraGroup aura_group(Aura aura);

// AURA_COUNT if there is no such one.
Aura aura_named(const char *name);
