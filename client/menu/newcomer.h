// A name and a skin for a player who has not chosen any.
#pragma once

#include "figures/figures.h"
#include "net/message.h"

// The same seed gives the same result.
void newcomer_name(char name[NAME_SIZE], uint32_t seed);
Look newcomer_look(const Figures *figures, uint32_t seed);
