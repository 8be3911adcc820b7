// Keeps the model's mods, and applies what their server parts send. A session and a demo player
// both use it.
#pragma once

#include "client/model/world/event_bus.h"
#include "client/model/world/model.h"

// Drops the model's references.
void match_mods_clear(Model *model);

// Puts the mod in the next slot, with a reference of its own.
void match_mods_add(Model *model, const ActiveMod *active);

// For anything but a part of a page. Data for an empty slot is ignored.
void match_mods_receive(Model *model, EventBus *bus, const ModData *data);
