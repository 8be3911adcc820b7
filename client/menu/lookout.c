#include "menu/lookout.h"

#include "base/log.h"

#include <stdio.h>

void lookout_release(Lookout *lookout) {
    if (lookout->scanner != NULL) {
        scanner_destroy(lookout->scanner);
    }
    lookout->scanner = NULL;
    lookout->watching = false;
    lookout->count = lookout->online.count = 0;
}

bool billboard_lists(const Billboard *billboard, PublicKey key) {
    const uint32_t tag = key_tag(key);
    for (int32_t i = 0; i < billboard->tag_count; i++) {
        if (billboard->tags[i] == tag) {
            return true;
        }
    }
    return false;
}

const FoundServer *lookout_find(const Lookout *lookout, PublicKey key) {
    for (int32_t i = 0; i < lookout->count; i++) {
        if (billboard_lists(&lookout->servers[i].billboard, key)) {
            return &lookout->servers[i];
        }
    }
    return NULL;
}

static void follow_friend(Lookout *lookout, const Acquaintance *friend, Toasts *toasts) {
    const FoundServer *server = lookout_find(lookout, friend->key);
    if ((server != NULL) == acquaintances_have(&lookout->online, friend->key)) {
        return;
    }
    acquaintances_set(&lookout->online, friend->key, friend->name, server != NULL);
    char text[CHAT_SIZE];
    snprintf(text, sizeof text, "Your friend %s %s%s", friend->name,
             server != NULL ? "is playing on " : "has stopped playing",
             server != NULL ? server->billboard.name : "");
    toasts_add(toasts, text);
}

void lookout_update(Lookout *lookout, bool wanted, const Acquaintances *friends, Toasts *toasts) {
    if (!wanted) {
        lookout_release(lookout);
        return;
    }
    if (!lookout->watching) {
        lookout->watching = true;
        lookout->scanner = scanner_create(false, &lookout->error);
    }
    if (lookout->scanner == NULL) {
        return;
    }
    const int32_t before = lookout->count;
    lookout->count = scanner_list(lookout->scanner, lookout->servers);
    if (lookout->count != before) {
        log_info("servers on the LAN: %d", lookout->count);
    }
    for (int32_t i = 0; i < friends->count; i++) {
        follow_friend(lookout, &friends->items[i], toasts);
    }
}
