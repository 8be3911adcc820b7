// King of the hill's rules: every second in the zone scores, and the zone moves.
#include "server_places.h"
#include "server_records.h"

enum { ZONE = 0, POINTS_SHARED = 1, POINTS_ALONE = 3, USUAL_SCORE_LIMIT = 120 };

typedef struct {
    bool is_on_hill;
    int32_t seconds, reign, longest_reign;
} Contender;

static Hill hill;
static Place first_place;
static Contender contenders[HL_MAX_PLAYERS];
static int32_t tick;
static bool has_changed;

static void settle_at(Place place) {
    hill.place = place;
    hill.next_place = places_choose_after(place);
    hill.moves_at = hl_match_time() + hl_setting("stay");
    has_changed = true;
}

static void find_king(void) {
    hill.holders = 0;
    HL_FOR_EACH_PLAYER (player) {
        if (contenders[player].is_on_hill) {
            hill.holders++;
            hill.king = (int16_t)player;
        }
    }
    if (hill.holders != 1) {
        hill.king = HL_NOBODY;
    }
}

static void give_points(void) {
    HL_FOR_EACH_PLAYER (player) {
        Contender *contender = &contenders[player];
        const bool is_king = player == hill.king;
        contender->reign = is_king ? contender->reign + 1 : 0;
        if (contender->is_on_hill) {
            contender->seconds++;
            hl_set_score(player,
                         hl_player_score(player) + (is_king ? POINTS_ALONE : POINTS_SHARED));
        }
        if (contender->reign > contender->longest_reign) {
            contender->longest_reign = contender->reign;
            records_add(player, contender->reign);
        }
    }
}

// An insertion sort that keeps the best few.
static void update_standings(void) {
    int32_t scores[STANDINGS_ROWS + 1];
    Standing rows[STANDINGS_ROWS + 1];
    int32_t count = 0;
    HL_FOR_EACH_PLAYER (player) {
        if (!hl_is_playing(player)) {
            continue;
        }
        const int32_t score = hl_player_score(player);
        int32_t row = count;
        for (; row > 0 && scores[row - 1] < score; row--) {
            scores[row] = scores[row - 1];
            rows[row] = rows[row - 1];
        }
        scores[row] = score;
        rows[row] = (Standing){(int16_t)player, (int16_t)contenders[player].seconds,
                               (int16_t)contenders[player].longest_reign};
        count += count < STANDINGS_ROWS;
    }
    hill.row_count = (int16_t)count;
    for (int32_t row = 0; row < count; row++) {
        hill.rows[row] = rows[row];
    }
}

// Bots set off shortly before the hill does. Off the hill, a good pickup on the way can tempt them.
static void order_bots(void) {
    const Place goal = hl_match_time() > hill.moves_at - 1 ? hill.next_place : hill.place;
    HL_FOR_EACH_PLAYER (player) {
        hl_set_bot_goal(player, goal.x, goal.y - HL_TILE_SIZE / 2.0F, HILL_WIDTH / 2.0F - 16,
                        contenders[player].is_on_hill ? 2.5F : 1.5F);
    }
}

void on_start(void) {
    hl_tune("kill_points", 0);
    if (hl_tuning("score_limit") == 0) {
        hl_tune("score_limit", USUAL_SCORE_LIMIT);
    }
    hl_add_command("reigns", "the longest times alone on the hill");
    records_load();
    first_place = places_find();
    settle_at(first_place);
}

void on_round_start(int32_t round) {
    HL_FOR_EACH_PLAYER (player) {
        contenders[player] = (Contender){.is_on_hill = contenders[player].is_on_hill};
    }
    settle_at(first_place);
}

void on_zone_enter(int32_t player, int32_t zone) {
    contenders[player].is_on_hill = true;
    has_changed = true;
}

void on_zone_leave(int32_t player, int32_t zone) {
    contenders[player].is_on_hill = false;
    has_changed = true;
}

void on_leave(int32_t player) {
    contenders[player] = (Contender){0};
    has_changed = true;
}

void on_command(int32_t player, int32_t command) {
    records_show(player);
}

void on_button(int32_t player, int32_t button) {
    if (button == BUTTON_RECORDS) {
        records_show(player);
    }
}

void on_tick(void) {
    const int32_t tick_of_second = tick++ % HL_TICKS_PER_SECOND;
    if (hl_match_time() >= hill.moves_at + HILL_TRAVEL_SECONDS) {
        settle_at(hill.next_place);
    }
    const Place place = hill_place(&hill, hl_match_time());
    hl_set_zone(ZONE, place.x - HILL_WIDTH / 2.0F, place.y - HILL_HEIGHT, HILL_WIDTH, HILL_HEIGHT);
    if (tick_of_second == 0 && hl_is_in_play()) {
        find_king();
        give_points();
    } else if (tick_of_second == 1) {
        update_standings();
        has_changed = true;
    } else if (tick_of_second == 2) {
        order_bots();
    }
    // A crowd at the edge changes it in every tick, and six times a second is enough to send.
    if (has_changed && tick_of_second % 5 == 1) {
        find_king();
        hl_set_shared(&hill, sizeof hill);
        has_changed = false;
    }
}
