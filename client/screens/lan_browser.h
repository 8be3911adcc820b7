// Watches the LAN for servers, and for friends on them.
#pragma once

#include "client/storage/prefs.h"
#include "client/ui/toasts.h"
#include "shared/net/discovery/lan_scanner.h"

// A zeroed one is not watching.
typedef struct {
    bool watching;
    LanScanner *scanner; // NULL while watching only if `error` says why
    Error error;
    FoundServer servers[MAX_FOUND_SERVERS];
    int32_t count;
    KnownPlayers online; // the friends who were last seen
} LanBrowser;

void lan_browser_release(LanBrowser *browser);

// Call each frame. It sends nothing unless it is `wanted`, and shows a toast when a friend starts
// or stops playing.
void lan_browser_update(LanBrowser *browser, bool wanted, const KnownPlayers *friends,
                        Toasts *toasts);

// NULL if that key is on no server.
const FoundServer *lan_browser_find(const LanBrowser *browser, PublicKey key);

bool server_info_lists_key(const ServerInfo *info, PublicKey key);
