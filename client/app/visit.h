// One stay on a server: the link to it, the session on that link and, when hosting, the server.
#pragma once

#include "app/settings.h"
#include "net/address.h"
#include "net/link.h"
#include "server/host.h"
#include "session/session.h"

typedef struct {
    const Settings *settings;
    char address[HOST_NAME_SIZE + 8];
    Identity identity;
    char map_cache[PATH_SIZE], known_servers[PATH_SIZE]; // empty if there is no data folder
    Host *host;                                          // NULL when the server is someone else's
    Link *link;
    Session *session;
} Visit;

// Starts the player's own server, if they asked for one, and notes the address. Fails on a missing
// or broken map. The visit must stay put, and be closed even after a failure.
bool visit_open(Visit *visit, const Settings *settings, Error *error);

// Any failure shows later, in the session's model.
void visit_dial(Visit *visit);

// These undo visit_dial and visit_open, and do nothing if there is nothing to undo.
void visit_hang_up(Visit *visit);
void visit_close(Visit *visit);
