// The split overlay: a speedrunner's timer.
#include "view/hud/items.h"

#include "base/text.h"

#include <string.h>

#define PADDING 10.0F
#define HEAD_HEIGHT 26.0F
#define ROW_HEIGHT 19.0F
#define CLOCK_HEIGHT 38.0F
#define FOOT_ROW 17.0F
#define TIME_COLUMN 68.0F
#define TRIM (HEAD_HEIGHT + CLOCK_HEIGHT + 2 * FOOT_ROW + 6)

static LapText delta_text(int64_t delta_ns) {
    const LapText whole = lap_time_text(llabs(delta_ns));
    const char *digits = whole.text;
    if (strncmp(digits, "0:", 2) == 0) {
        digits += digits[2] == '0' ? 3 : 2;
    }
    LapText delta = {""};
    text_append(delta.text, sizeof delta.text, "%s%s", delta_ns > 0 ? "+" : "−", digits);
    return delta;
}

static void draw_pair(const Pen *pen, Rect row, const char *name, const char *figure,
                      Colour colour) {
    const float middle = rect_centre(row).y;
    const float taken = pen_text(pen, figure, (Vec2){rect_right(row), middle},
                                 (TextStyle){13, colour, .align = ALIGN_RIGHT});
    pen_text(pen, name, (Vec2){row.x, middle},
             (TextStyle){13, COLOUR_MUTED, .max_width = row.width - taken - 8});
}

static void draw_head(const Hud *hud, Rect row, const Stopwatch *watch) {
    char title[2 * MAP_NAME_SIZE] = "";
    char attempt[32] = "";
    text_append(title, sizeof title, "%s", hud->outlook->model->map->name);
    if (watch->board.runners > 1) {
        text_append(title, sizeof title, " ×%d", watch->board.runners);
    }
    text_append(attempt, sizeof attempt, "Attempt %d", watch->bests.attempts + 1);
    draw_pair(hud->pen, row, title, attempt, COLOUR_WHITE);
}

static void draw_row(const Pen *pen, Rect row, const SplitRow *split) {
    const float middle = rect_centre(row).y;
    if (split->next) {
        pen_panel(pen, (Rect){row.x - 5, row.y, row.width + 10, row.height}, 5,
                  colour_fade(COLOUR_WHITE, 0.14F));
    }
    char name[24] = "Finish";
    if (split->waypoint != FINISH_LINE) {
        name[0] = '\0';
        text_append(name, sizeof name, "Waypoint %d", split->waypoint);
    }
    const Colour colour = split->passed ? COLOUR_WHITE : COLOUR_MUTED;
    pen_text(pen, name, (Vec2){row.x, middle}, (TextStyle){13, .colour = colour});
    pen_text(
        pen, split->time_ns >= 0 ? lap_time_text(split->time_ns).text : "–",
        (Vec2){rect_right(row), middle},
        (TextStyle){13, split->pace == PACE_GOLD ? COLOUR_GOLD : colour, .align = ALIGN_RIGHT});
    if (split->compared) {
        pen_digits(pen, delta_text(split->delta_ns).text,
                   (Vec2){rect_right(row) - TIME_COLUMN, middle},
                   (TextStyle){13, pace_colour(split->pace), .align = ALIGN_RIGHT});
    }
}

// With too many rows, those around the next line show, and the finish.
static void draw_rows(const Pen *pen, Rect row, const SplitRows *rows, int32_t passed,
                      int32_t shown) {
    const int32_t first = CLAMP(passed + 2 - shown, 0, rows->count - shown);
    for (int32_t i = 0; i < shown; i++) {
        draw_row(pen, row, &rows->items[i == shown - 1 ? rows->count - 1 : first + i]);
        row.y += row.height;
    }
}

static Colour clock_colour(const Stopwatch *watch, const SplitRows *rows) {
    if (watch->state == WATCH_READY || watch->state == WATCH_REJECTED) {
        return COLOUR_MUTED;
    }
    if (stopwatch_is_best(watch)) {
        return COLOUR_GOLD;
    }
    Pace pace = PACE_UNKNOWN;
    for (const SplitRow *row = rows->items; row < rows->items + rows->count; row++) {
        pace = !row->compared ? pace : row->delta_ns > 0 ? PACE_BEHIND : PACE_AHEAD;
    }
    return pace_colour(pace);
}

static void draw_verdict(const Hud *hud, Rect row, const Stopwatch *watch) {
    const Hands *hands = hud->surroundings->hands;
    const KeyWords own = hands_label(hands, ACTION_RESTART);
    const KeyWords key = own.text[0] != '\0' ? own : hands_label(hands, ACTION_KILL);
    const bool is_best = watch->state == WATCH_VERIFIED && stopwatch_is_best(watch);
    const char *const words[] = {[WATCH_READY] = "Cross the start line",
                                 [WATCH_RUNNING] = "",
                                 [WATCH_FINISHED] = "Verifying…",
                                 [WATCH_VERIFIED] = is_best ? "New personal best" : "Verified",
                                 [WATCH_REJECTED] = "Not accepted"};
    const Colour colour = is_best                          ? COLOUR_GOLD
                          : watch->state == WATCH_REJECTED ? COLOUR_ALARM
                                                           : COLOUR_WHITE;
    const float middle = rect_centre(row).y;
    const float taken = pen_text(hud->pen, words[watch->state], (Vec2){rect_right(row), middle},
                                 (TextStyle){13, colour, .align = ALIGN_RIGHT});
    char tip[64] = "";
    text_append(tip, sizeof tip, "%s: restart", key.text);
    const TextStyle style = {13, .colour = COLOUR_MUTED};
    if (watch->state != WATCH_READY && key.text[0] != '\0' && hud->surroundings->prefs->key_hints &&
        pen_measure(hud->pen, tip, style) + taken + 8 <= row.width) {
        pen_text(hud->pen, tip, (Vec2){row.x, middle}, style);
    }
}

static Rect next_row(Rect *rest, float height) {
    const Rect row = {rest->x, rest->y, rest->width, height};
    rest->y += height;
    return row;
}

void splits_draw(const Hud *hud, Rect place) {
    if (hud->racer == NULL) {
        return;
    }
    const Pen *pen = hud->pen;
    const Stopwatch *watch = &hud->racer->watch;
    const SplitRows rows = stopwatch_rows(watch);
    const int32_t shown = MIN(rows.count, floor_to_int((place.height - TRIM) / ROW_HEIGHT));
    place.height = TRIM + (float)shown * ROW_HEIGHT;
    pen_panel(pen, place, 12, colour_fade(COLOUR_SHEET, 0.88F));

    Rect rest = {place.x + PADDING, place.y, place.width - 2 * PADDING, 0};
    draw_head(hud, next_row(&rest, HEAD_HEIGHT), watch);
    draw_rows(pen, (Rect){rest.x, rest.y, rest.width, ROW_HEIGHT}, &rows, watch->split_count,
              shown);
    rest.y += (float)shown * ROW_HEIGHT;
    const Rect clock = next_row(&rest, CLOCK_HEIGHT);
    pen_digits(pen, lap_time_text(watch->time_ns).text,
               (Vec2){rect_right(clock), rect_centre(clock).y},
               (TextStyle){32, clock_colour(watch, &rows), .align = ALIGN_RIGHT});
    draw_verdict(hud, next_row(&rest, FOOT_ROW), watch);
    const int64_t sum_ns = stopwatch_sum_of_best_ns(watch);
    draw_pair(pen, next_row(&rest, FOOT_ROW), "Sum of best",
              sum_ns > 0 ? lap_time_text(sum_ns).text : "–", COLOUR_WHITE);
}
