#include "client/screens/lan_browser.h"

#include "shared/base/log.h"

#include <stdio.h>

void lan_browser_release(LanBrowser *browser) {
    if (browser->scanner != NULL) {
        lan_scanner_destroy(browser->scanner);
    }
    browser->scanner = NULL;
    browser->watching = false;
    browser->count = browser->online.count = 0;
}

bool server_info_lists_key(const ServerInfo *info, PublicKey key) {
    const uint32_t tag = key_tag(key);
    for (int32_t i = 0; i < info->tag_count; i++) {
        if (info->tags[i] == tag) {
            return true;
        }
    }
    return false;
}

const FoundServer *lan_browser_find(const LanBrowser *browser, PublicKey key) {
    for (int32_t i = 0; i < browser->count; i++) {
        if (server_info_lists_key(&browser->servers[i].info, key)) {
            return &browser->servers[i];
        }
    }
    return NULL;
}

static void follow_friend(LanBrowser *browser, const KnownPlayer *friend, Toasts *toasts) {
    const FoundServer *server = lan_browser_find(browser, friend->key);
    if ((server != NULL) == known_players_have(&browser->online, friend->key)) {
        return;
    }
    known_players_set(&browser->online, friend->key, friend->name, server != NULL);
    char text[CHAT_SIZE];
    snprintf(text, sizeof text, "Your friend %s %s%s", friend->name,
             server != NULL ? "is playing on " : "has stopped playing",
             server != NULL ? server->info.name : "");
    toasts_add(toasts, text);
}

void lan_browser_update(LanBrowser *browser, bool wanted, const KnownPlayers *friends,
                        Toasts *toasts) {
    if (!wanted) {
        lan_browser_release(browser);
        return;
    }
    if (!browser->watching) {
        browser->watching = true;
        browser->scanner = lan_scanner_create(false, &browser->error);
    }
    if (browser->scanner == NULL) {
        return;
    }
    const int32_t before = browser->count;
    browser->count = lan_scanner_list(browser->scanner, browser->servers);
    if (browser->count != before) {
        log_info("servers on the LAN: %d", browser->count);
    }
    for (int32_t i = 0; i < friends->count; i++) {
        follow_friend(browser, &friends->items[i], toasts);
    }
}
