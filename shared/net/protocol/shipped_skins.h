// The skins in assets/skins, which every player has. The server needs their names for its bots.
#pragma once

#include "shared/net/protocol/message.h"

enum { SHIPPED_SKIN_COUNT = 16 };

// The default is the first.
const char *shipped_skin_name(int32_t index);

// That of the default for any other name, since it is shown to those who lack a skin.
int32_t shipped_skin_index(const char *name);

// The skin that the player has chosen. With none chosen, their name picks a shipped one.
const char *profile_skin(const Profile *profile);
