// A player's name and look, as runs and demos store them among an object's other members.
#pragma once

#include "base/json.h"
#include "net/message.h"

void profile_put(cJSON *json, const Profile *profile);

// What is missing or malformed comes out empty.
Profile profile_take(const cJSON *json);
