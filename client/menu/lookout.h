// Watches the LAN for servers, and for friends on them.
#pragma once

#include "menu/toasts.h"
#include "net/discovery.h"
#include "prefs/prefs.h"

// A zeroed one is not watching.
typedef struct {
    bool watching;
    Scanner *scanner; // NULL while watching only if `error` says why
    Error error;
    FoundServer servers[MAX_FOUND_SERVERS];
    int32_t count;
    Acquaintances online; // the friends who were last seen
} Lookout;

void lookout_release(Lookout *lookout);

// Call each frame. It sends nothing unless it is `wanted`, and tells of friends who come and go.
void lookout_update(Lookout *lookout, bool wanted, const Acquaintances *friends, Toasts *toasts);

// NULL if that key is on no server.
const FoundServer *lookout_find(const Lookout *lookout, PublicKey key);

bool billboard_lists(const Billboard *billboard, PublicKey key);
