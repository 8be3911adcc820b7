// Gun game's HUD: the ladder of weapons, with the viewer and the leaders beside their levels.
#include "ladder.h"

enum { MAX_LEVELS = 18, PORTRAITS_PER_LEVEL = 3 };
enum { SMALL_MATCH = 6, PORTRAITS_IN_A_CROWD = 3 };

static const float LEFT = 22;
static const float WIDTH = 104;
static const float ROW = 38;
static const float PADDING = 8;
static const float MIDDLE = 580;
static const uint32_t GOLD = 0xFFD23FFF;
static const uint32_t RED = 0xFF6B7DFF;

typedef struct {
    int32_t count;
    int32_t portraits; // how many of them are shown
    int32_t players[PORTRAITS_PER_LEVEL];
} Level;

static int32_t levels;
static int32_t sounds[2];
static LevelChange last_change;
static double changed_at = -1;

void on_start(void) {
    levels = level_count();
    sounds[LEVEL_GAINED] = hl_load_sound("level-up.json");
    sounds[LEVEL_LOST] = hl_load_sound("level-down.json");
}

void on_message(void) {
    uint8_t change = LEVEL_GAINED;
    hl_event_data(&change, sizeof change);
    last_change = change == LEVEL_GAINED ? LEVEL_GAINED : LEVEL_LOST;
    changed_at = hl_time();
    hl_play_sound(sounds[last_change], 1);
}

static int32_t level_of(int32_t player) {
    return (int32_t)hl_clamp((float)hl_player_score(player), 0, (float)levels - 1);
}

static float level_y(int32_t level) {
    return MIDDLE + ((float)(levels - 1) / 2 - (float)level) * ROW;
}

static void add_player(Level *ladder, int32_t player) {
    Level *level = &ladder[level_of(player)];
    if (level->count < PORTRAITS_PER_LEVEL) {
        level->players[level->count] = player;
    }
    level->count++;
}

// Portraits are the slowest to draw. In a crowd only the viewer and the leaders have one.
static void share_portraits(Level *ladder, int32_t own_level) {
    int32_t players = 0;
    for (int32_t i = 0; i < levels; i++) {
        players += ladder[i].count;
    }
    int32_t left = players <= SMALL_MATCH ? players : PORTRAITS_IN_A_CROWD;
    if (own_level >= 0) {
        ladder[own_level].portraits = 1;
        left--;
    }
    for (int32_t i = levels - 1; i >= 0; i--) {
        Level *level = &ladder[i];
        for (;
             left > 0 && level->portraits < level->count && level->portraits < PORTRAITS_PER_LEVEL;
             left--) {
            level->portraits++;
        }
    }
}

static void draw_panel(int32_t own_level) {
    hl_fill_rounded_rect(LEFT, level_y(levels - 1) - ROW / 2 - PADDING, WIDTH,
                         (float)levels * ROW + 2 * PADDING, 16, 0x101828B0);
    if (own_level < 0) {
        return;
    }
    const float flash = hl_clamp(1 - (float)(hl_time() - changed_at) * 2, 0, 1);
    const float grown = 5 * flash;
    hl_fill_rounded_rect(LEFT + 5 - grown, level_y(own_level) - ROW / 2 - grown,
                         WIDTH - 10 + 2 * grown, ROW + 2 * grown, 11,
                         flash > 0 && last_change == LEVEL_LOST ? RED : GOLD);
}

// Each kind of picture is drawn in one go, which costs less than changing between them.
static void draw_levels(const Level *ladder, int32_t own_level) {
    for (int32_t i = 0; i < levels; i++) {
        hl_draw_weapon(level_weapon(i, levels), LEFT + 68, level_y(i), 30,
                       i < own_level ? 0xFFFFFF55 : 0xFFFFFFFF);
    }
    for (int32_t i = 0; i < levels; i++) {
        const uint32_t colour = i == own_level ? 0x101828FF : 0xFFFFFFFF;
        hl_draw_text(hl_number(i + 1), LEFT + 24, level_y(i), 19, HL_ALIGN_CENTRE,
                     hl_fade(colour, i < own_level ? 0.35F : 1));
    }
}

// A bar for the players without a portrait, which grows with their number.
static void draw_others(const Level *ladder) {
    for (int32_t i = 0; i < levels; i++) {
        const int32_t others = ladder[i].count - ladder[i].portraits;
        if (others > 0) {
            const float x = LEFT + WIDTH + 6 +
                            (ladder[i].portraits > 0 ? 12 + 27 * (float)ladder[i].portraits : 0);
            const float length = 12 * hl_sqrt((float)others);
            hl_fill_rect(x, level_y(i) - 7.5F, length + 6, 15, 0x101828B0);
            hl_fill_rect(x + 3, level_y(i) - 4.5F, length, 9, 0xFFFFFFE0);
        }
    }
}

static void draw_portraits(const Level *ladder) {
    for (int32_t i = 0; i < levels; i++) {
        for (int32_t place = ladder[i].portraits - 1; place >= 0; place--) {
            hl_draw_tee(ladder[i].players[place], LEFT + WIDTH + 24 + 27 * (float)place, level_y(i),
                        34);
        }
    }
}

void draw_hud(void) {
    const int32_t viewer = hl_viewer();
    Level ladder[MAX_LEVELS] = {0};
    if (hl_is_playing(viewer)) {
        add_player(ladder, viewer);
    }
    HL_FOR_EACH_PLAYER (player) {
        if (player != viewer && hl_is_playing(player)) {
            add_player(ladder, player);
        }
    }
    const int32_t own_level = hl_is_playing(viewer) ? level_of(viewer) : -1;
    share_portraits(ladder, own_level);
    draw_panel(own_level);
    draw_others(ladder);
    draw_levels(ladder, own_level);
    draw_portraits(ladder);
}
