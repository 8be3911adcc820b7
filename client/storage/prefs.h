// The player's preferences, as a plain value. Change it directly: prefs_file detects that and saves
// it.
#pragma once

#include "shared/map/map_search.h"
#include "shared/net/protocol/message.h"
#include "shared/units/mutator_text.h"

enum {
    PREF_NAME_SIZE = 32,
    KEYS_PER_ACTION = 2,
    MAX_KEY_BINDINGS = 64,
    MAX_HUD_ITEMS = 32,
    MAX_KNOWN_PLAYERS = 128,
    MAX_SAVED_SERVERS = 64,
    MAX_RECENT_SERVERS = 16,
    MAX_SAVED_GUESTS = 24,
    SERVER_ADDRESS_SIZE = HOST_NAME_SIZE + 8,
};

// Replaces all of an action's default keys. An action that is not listed keeps them.
typedef struct {
    char action[PREF_NAME_SIZE];
    char keys[KEYS_PER_ACTION][PREF_NAME_SIZE]; // by position, in any layout; empty for none
} KeyBinding;

typedef struct {
    int32_t count;
    KeyBinding items[MAX_KEY_BINDINGS];
} KeyBindings;

// Where a HUD item has been dragged to. One that is not listed is at its default position.
typedef struct {
    char item[PREF_NAME_SIZE];
    float x, y; // percent of the screen
} HudPosition;

typedef struct {
    int32_t count;
    HudPosition items[MAX_HUD_ITEMS];
} HudPositions;

enum { LEAST_HUD_SIZE = 50, MOST_HUD_SIZE = 200 };

typedef struct {
    char item[PREF_NAME_SIZE];
    int32_t value;
} HudValue;

// A number for each HUD item that has one. The others count as 0.
typedef struct {
    int32_t count;
    HudValue items[MAX_HUD_ITEMS];
} HudValues;

typedef struct {
    PublicKey key;
    char name[NAME_SIZE]; // as it was when they were added
} KnownPlayer;

typedef struct {
    int32_t count;
    KnownPlayer items[MAX_KNOWN_PLAYERS];
} KnownPlayers;

typedef struct {
    char address[SERVER_ADDRESS_SIZE]; // or the key of a server that a community lists
    char name[TITLE_SIZE];
} SavedServer;

// The newest first.
typedef struct {
    int32_t count;
    SavedServer items[MAX_SAVED_SERVERS];
} SavedServers;

// Someone who has played at this screen with a pad.
typedef struct {
    char name[NAME_SIZE];
    char skin[SKIN_SIZE];
} SavedGuest;

// The newest first.
typedef struct {
    int32_t count;
    SavedGuest items[MAX_SAVED_GUESTS];
} SavedGuests;

enum { LEAST_DEAD_ZONE = 5, MOST_DEAD_ZONE = 80 };

// In percent, for all pads.
typedef struct {
    int32_t left_dead_zone, right_dead_zone; // of a stick's travel
    int32_t rumble;
} PadPrefs;

enum { LEAST_SENSITIVITY = 10, USUAL_SENSITIVITY = 100, MOST_SENSITIVITY = 400 };
enum { LEAST_CROSSHAIR_SIZE = 50, MOST_CROSSHAIR_SIZE = 250 };

typedef struct {
    int32_t size;    // percent
    uint32_t colour; // 0xRRGGBBAA, or 0 for each weapon's own
} CrosshairPrefs;

enum { FPS_OF_SCREEN = -1, FPS_UNCAPPED = 0, MOST_FPS = 10000 };
enum { LEAST_UI_SCALE = 70, MOST_UI_SCALE = 150 };

typedef struct {
    bool fullscreen, vsync;
    int32_t frame_cap; // frames a second, FPS_OF_SCREEN or FPS_UNCAPPED
    int32_t ui_scale;  // percent
    bool narrow_view;  // a wider screen shows only its middle 16:9
    bool multisampling;
} VideoPrefs;

// In percent.
typedef struct {
    int32_t master, effects;
    int32_t music; // of the menu
    int32_t match_music;
} AudioPrefs;

typedef struct {
    bool screen_shake, flashes;
    bool clear_names; // larger, on an opaque plate
    bool grid;
    bool plain_marks; // race marks as symbols on tiles
} AccessibilityPrefs;

enum { MOST_GHOSTS = 100 };
enum {
    AUTHOR_NEVER,
    AUTHOR_AT_FIRST,
    AUTHOR_ALWAYS
}; // stored; "at first" means until there is a best

// Which runs a race shows as ghosts.
typedef struct {
    bool best, record, chosen;
    int32_t author;
    int32_t recent; // how many of the last attempts
} GhostPrefs;

// Client-only mods, in the order in which they were switched on.
typedef struct {
    int32_t count;
    char items[MAX_MODS][MOD_NAME_SIZE];
} ModNames;

typedef struct {
    bool draw_downloaded; // servers' mods draw and play sounds
    ModNames own;
} ModPrefs;

// Who may join a hosted game through the community. The numbers are stored.
enum { INTERNET_NOBODY, INTERNET_FRIENDS, INTERNET_EVERYONE };

enum { QUICK_MATCH_PLAYERS = 5 }; // bots included

// What both Play and hosting let one choose. An empty text stands for the default.
typedef struct {
    char map[MAP_ID_SIZE];
    char mode[PREF_NAME_SIZE]; // or a mod with rules
    char skill[PREF_NAME_SIZE];
    int32_t bots;                      // they fill the match to this many players
    char mutators[MUTATORS_TEXT_SIZE]; // as mutators_parse reads them
} MatchPrefs;

typedef struct {
    MatchPrefs match;             // with no map, the maps vary
    char last_map[MAP_NAME_SIZE]; // of those
} PlayPrefs;

// What was last chosen for hosting.
typedef struct {
    char name[TITLE_SIZE]; // empty for the default
    MatchPrefs match;
    int32_t max_players;
    int32_t score_limit, time_limit; // points, or 0 for the mode's own; minutes, or 0 for none
    bool lobby;
    ModNames mods;
    int32_t internet;
} HostPrefs;

typedef struct {
    char address[SERVER_ADDRESS_SIZE]; // empty for none
} CommunityPrefs;

typedef struct {
    Profile profile;
    KeyBindings keys, pad_buttons;
    PadPrefs pad;
    int32_t mouse_sensitivity; // percent
    SavedGuests guests;
    VideoPrefs video;
    AudioPrefs audio;
    AccessibilityPrefs access;
    char team_colours[PREF_NAME_SIZE]; // the name of a TeamPalette
    CrosshairPrefs crosshair;
    bool chat_bubbles, key_hints, network_overlay, minimap, hook_line;
    bool record_demos;
    HudPositions hud;
    HudValues hud_sizes;  // percent
    HudValues hud_hidden; // 1 for an item that is hidden
    KnownPlayers friends, muted;
    SavedServers recent, favourites;
    PlayPrefs play;
    HostPrefs host;
    GhostPrefs ghosts;
    ModPrefs mods;
    CommunityPrefs community;
    bool tutorial_offered;
} Prefs;

// With no name and no skin.
Prefs prefs_default(void);

// Copies the settings that stay with a machine, and are never synced.
void prefs_copy_machine_settings(Prefs *to, const Prefs *from);

// NULL if it is not listed.
const KeyBinding *key_bindings_find(const KeyBindings *bindings, const char *action);
const HudPosition *hud_positions_find(const HudPositions *positions, const char *item);

// Each replaces the entry with that name. A full list ignores a new entry.
void key_bindings_set(KeyBindings *bindings, const KeyBinding *binding);
void hud_positions_set(HudPositions *positions, const char *item, float x, float y);

void hud_positions_remove(HudPositions *positions, const char *item);

// Setting 0 removes the entry. A full list ignores a new one.
int32_t hud_values_get(const HudValues *values, const char *item);
void hud_values_set(HudValues *values, const char *item, int32_t value);

bool known_players_have(const KnownPlayers *players, PublicKey key);

// Adds or removes a player. A bot has no key, and is never added. A full list raises an alert.
void known_players_set(KnownPlayers *players, PublicKey key, const char *name, bool listed);

bool saved_servers_have(const SavedServers *servers, const char *address);

// Both put it first. A full list raises an alert, but the recent list drops its oldest.
void saved_servers_add(SavedServers *servers, const char *address, const char *name);
void saved_servers_add_recent(SavedServers *servers, const char *address, const char *name);

void saved_servers_remove(SavedServers *servers, const char *address);

// NULL if no guest has that name.
const SavedGuest *saved_guests_find(const SavedGuests *guests, const char *name);

// Puts the guest first, in place of any with that name. A full list drops its oldest.
void saved_guests_add(SavedGuests *guests, const char *name, const char *skin);
void saved_guests_remove(SavedGuests *guests, const char *name);

bool mod_names_have(const ModNames *names, const char *name);

// Adds or removes a name. False if there is no room for it.
bool mod_names_set(ModNames *names, const char *name, bool listed);
