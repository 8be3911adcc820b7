// One stay on a server: the link to it, the session and the match on that link and, when hosting,
// the server.
#pragma once

#include "app/belongings.h"
#include "app/report.h"
#include "menu/menu.h"
#include "net/link.h"
#include "sounds/sounds.h"

// A zeroed one is no visit. Any other must stay put.
typedef struct {
    Invitation invitation;
    Host *host; // NULL when the server is someone else's
    bool on_lan;

    // From visit_dial on:
    Link *link;
    DemoDisk *demos; // NULL without a data folder
    Session *session;
    Match *match;
    Sounds *sounds;
    Report report;
} Visit;

// Starts the player's own server, for the LAN or for loopback alone, and writes the invitation to
// it. Fails on a missing or broken map.
bool visit_host(Visit *visit, const ServerConfig *wanted, bool on_lan, const Belongings *belongings,
                Error *error);

// Follows the invitation; any failure shows later, in the session's model. The setup needs no
// session. What it is given must outlive the visit.
void visit_dial(Visit *visit, const Belongings *belongings, MatchSetup setup, Audio *audio);

bool visit_is_playing(const Visit *visit);

// The part of visit_end that needs the frame thread. It does not wait.
void visit_leave(Visit *visit);

// Says goodbye, waits for the network and the disk, and leaves a zeroed one. After visit_leave it
// may be called on a copy, from any thread.
void visit_end(Visit *visit);
