// What the menu does during a session, whether or not a page is open: it shows the server's pages,
// reports friends who join or leave, and sends changes of the player's name and skin.
#pragma once

#include "client/model/net/session.h"
#include "client/screens/page_stack.h"

// Fill in the first five, which are borrowed. It must not move between begin and end.
typedef struct {
    Session *session;
    Prefs *prefs;
    PageStack *pages;
    Toasts *toasts;
    const OnlineInfo *online;

    Listener listener;
    Profile announced; // as the server knows it
} SessionWatch;

// Call it before the session's first update.
void session_watch_begin(SessionWatch *watch);
void session_watch_end(SessionWatch *watch);

// Call in each frame of play.
void session_watch_update(SessionWatch *watch);
