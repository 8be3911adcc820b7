// A match on the stack of screens: play, its sounds, and the pages that Esc opens over it.
#pragma once

#include "client/platform/audio/audio.h"
#include "client/screens/match/local_match.h"
#include "client/screens/page.h"
#include "client/screens/screen.h"

typedef struct MatchScreen MatchScreen;

extern const ScreenType MATCH_SCREEN;
extern const Page *const MATCH_PAGES[];

// Everything is borrowed, and must outlive the screen.
typedef struct {
    LocalMatchSetup match;
    Audio *audio;
    Toasts *toasts;
    const char *address;
    uint16_t hosted_port; // 0 when the server is someone else's
    bool on_lan;
} MatchScreenSetup;

// Create it before the session's first update. Unless the session is playing it shows nothing, and
// needs another screen above it.
Screen match_screen_create(const MatchScreenSetup *setup);

// The path must be among MATCH_PAGES or COMMON_PAGES. The page shows once the match does.
void match_screen_open(MatchScreen *screen, const char *path);

bool match_screen_has_page(const MatchScreen *screen);

// The first player's; NULL unless the match shows.
const Camera *match_screen_camera(const MatchScreen *screen);
