// A name and a skin for a player who has not chosen any.
#pragma once

#include "client/view/entities/entity_art.h"
#include "shared/net/protocol/message.h"

// The same seed gives the same result.
void default_profile_name(char name[NAME_SIZE], uint32_t seed);
SkinChoice default_profile_skin(const EntityArt *entity_art, uint32_t seed);
