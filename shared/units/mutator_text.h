// Mutators as text.
#pragma once

#include "shared/base/error.h"
#include "shared/sim/mutator.h"

enum { MUTATORS_TEXT_SIZE = 256 };

typedef struct {
    char text[MUTATORS_TEXT_SIZE];
} MutatorsText;

// Its index, or NO_MUTATOR and an error that lists the names.
int32_t mutator_find(const char *name, Error *error);

// Switches on those of a list with commas, where "none" switches all off. Fails if a name is
// unknown, and still takes the others.
bool mutators_parse(const char *list, MutatorSet *set, Error *error);

MutatorsText mutators_names(MutatorSet set);  // as mutators_parse reads them
MutatorsText mutators_titles(MutatorSet set); // for players
