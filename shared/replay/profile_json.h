// A player's name and skin, as runs and demos store them among an object's other members.
#pragma once

#include "shared/base/json.h"
#include "shared/net/protocol/message.h"

void profile_to_json(cJSON *json, const Profile *profile);

// What is missing or malformed comes out empty.
Profile profile_from_json(const cJSON *json);
