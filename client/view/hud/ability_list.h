// What a race map has changed about a tee, as the marks that stand for each change.
#pragma once

#include "client/model/world/model.h"

enum { MAX_LISTED_ABILITIES = 8 + 2 * WEAPON_COUNT };

typedef struct {
    Mark items[MAX_LISTED_ABILITIES];
    int32_t count;
} AbilityList;

// Empty for an ordinary tee. A MARK_JUMP_COUNT has the jumps that are left.
AbilityList ability_list_of(const VisibleTee *tee);

// Its name for players, such as "Endless hook".
const char *ability_label(MarkKind kind);
