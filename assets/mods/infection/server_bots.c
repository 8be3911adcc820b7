#include "server_bots.h"

#include "round.h"

enum { TICKS_BETWEEN_ORDERS = 10 };

static const float DANGER_DISTANCE = 260;

typedef struct {
    float x, y;
} Point;

typedef struct {
    int32_t count;
    Point places[HL_MAX_PLAYERS];
} Side;

static Point refuge;
static Side infected, survivors;
static int32_t bots[HL_MAX_PLAYERS];
static int32_t bot_count, tick;

static Point spawn_point(int32_t index) {
    return (Point){hl_spawn_x(index), hl_spawn_y(index)};
}

static float distance(Point a, Point b) {
    return hl_distance(a.x, a.y, b.x, b.y);
}

void bots_begin_round(void) {
    refuge = spawn_point(hl_random(hl_spawn_count()));
}

static void note_places(void) {
    infected.count = survivors.count = 0;
    HL_FOR_EACH_PLAYER (player) {
        if (hl_player_is_alive(player)) {
            Side *side = hl_player_team(player) == INFECTED ? &infected : &survivors;
            side->places[side->count++] = (Point){hl_player_x(player), hl_player_y(player)};
        }
    }
}

// Of a side that is not empty. In a crowd, it looks at a sample.
static Point nearest(const Side *side, Point from) {
    Point best = side->places[0];
    float least = distance(best, from);
    for (int32_t i = 1; i < side->count; i += 1 + side->count / 64) {
        const float away = distance(side->places[i], from);
        if (away < least) {
            least = away;
            best = side->places[i];
        }
    }
    return best;
}

// A spawn point that is near for the bot, and far for the threat.
static Point escape_from(Point threat, Point place) {
    Point best = refuge;
    float most = distance(best, threat) - distance(best, place);
    for (int32_t i = 0; i < 8; i++) {
        const Point point = spawn_point(hl_random(hl_spawn_count()));
        const float lead = distance(point, threat) - distance(point, place);
        if (lead > most && distance(point, place) > DANGER_DISTANCE) {
            most = lead;
            best = point;
        }
    }
    return best;
}

static void give_order(int32_t bot) {
    const Point place = {hl_player_x(bot), hl_player_y(bot)};
    if (hl_player_team(bot) == INFECTED) {
        // A survivor in sight matters more than this order.
        const Point prey = survivors.count > 0 ? nearest(&survivors, place) : refuge;
        hl_set_bot_goal(bot, prey.x, prey.y, 48, 0.7F);
        return;
    }
    const Point threat = infected.count > 0 ? nearest(&infected, place) : place;
    if (infected.count > 0 && distance(threat, place) < DANGER_DISTANCE) {
        const Point exit = escape_from(threat, place);
        hl_set_bot_goal(bot, exit.x, exit.y, 96, 2);
    } else {
        hl_set_bot_goal(bot, refuge.x, refuge.y, 260, 0.6F);
    }
}

// The bots take turns, so that no tick does much.
void bots_tick(void) {
    const int32_t turn = tick++ % TICKS_BETWEEN_ORDERS;
    if (turn == 0) {
        bot_count = 0;
        HL_FOR_EACH_PLAYER (player) {
            if (hl_player_is_bot(player)) {
                bots[bot_count++] = player;
            }
        }
        if (bot_count > 0) {
            note_places();
        }
    }
    for (int32_t i = turn; i < bot_count; i += TICKS_BETWEEN_ORDERS) {
        if (hl_player_is_alive(bots[i])) {
            give_order(bots[i]);
        }
    }
}
