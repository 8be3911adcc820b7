#include "client/view/hud/split_timer.h"

#include "client/view/world/split_colour.h"
#include "shared/base/text.h"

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

static void draw_pair(const UiPainter *painter, Rect row, const char *name, const char *value,
                      Colour colour) {
    const float middle = rect_centre(row).y;
    const float taken = painter_text(painter, value, (Vec2){rect_right(row), middle},
                                     (TextStyle){13, colour, .align = ALIGN_RIGHT});
    painter_text(painter, name, (Vec2){row.x, middle},
                 (TextStyle){13, COLOUR_MUTED, .max_width = row.width - taken - 8});
}

static void draw_head(const HudContext *hud, Rect row, const LapTimer *timer) {
    char title[2 * MAP_NAME_SIZE] = "";
    char attempt[NAME_SIZE] = "";
    text_append(title, sizeof title, "%s", map_title(hud->seat_context->model->map));
    if (timer->board.runners > 1) {
        text_append(title, sizeof title, " ×%d", timer->board.runners);
    }
    const Model *model = hud->seat_context->model;
    if (timer->is_practice) {
        text_append(attempt, sizeof attempt, "Practice");
    } else if (model->recorded) {
        text_append(attempt, sizeof attempt, "%s", model_name(model, hud->seat_context->self));
    } else {
        text_append(attempt, sizeof attempt, "Attempt %d", timer->bests.attempts + 1);
    }
    draw_pair(hud->painter, row, title, attempt, timer->is_practice ? COLOUR_GOLD : COLOUR_WHITE);
}

static void draw_row(const UiPainter *painter, Rect row, const SplitRow *split) {
    const float middle = rect_centre(row).y;
    if (split->next) {
        painter_panel(painter, (Rect){row.x - 5, row.y, row.width + 10, row.height}, 5,
                      colour_fade(COLOUR_WHITE, 0.14F));
    }
    char name[24] = "Finish";
    if (split->waypoint != FINISH_LINE) {
        name[0] = '\0';
        text_append(name, sizeof name, "Waypoint %d", split->waypoint);
    }
    const Colour colour = split->passed ? COLOUR_WHITE : COLOUR_MUTED;
    painter_text(painter, name, (Vec2){row.x, middle}, (TextStyle){13, .colour = colour});
    painter_text(painter, split->time_ns >= 0 ? lap_time_text(split->time_ns).text : "–",
                 (Vec2){rect_right(row), middle},
                 (TextStyle){13, split->comparison == SPLIT_GOLD ? COLOUR_GOLD : colour,
                             .align = ALIGN_RIGHT});
    if (split->compared) {
        painter_digits(
            painter, delta_text(split->delta_ns).text,
            (Vec2){rect_right(row) - TIME_COLUMN, middle},
            (TextStyle){13, split_comparison_colour(split->comparison), .align = ALIGN_RIGHT});
    }
}

// If not all rows fit, shows those around the next waypoint, and the finish.
static void draw_rows(const UiPainter *painter, Rect row, const SplitRows *rows, int32_t passed,
                      int32_t shown) {
    const int32_t first = CLAMP(passed + 2 - shown, 0, rows->count - shown);
    for (int32_t i = 0; i < shown; i++) {
        draw_row(painter, row, &rows->items[i == shown - 1 ? rows->count - 1 : first + i]);
        row.y += row.height;
    }
}

static Colour clock_colour(const LapTimer *timer, const SplitRows *rows) {
    if (timer->state == TIMER_READY || timer->state == TIMER_REJECTED) {
        return COLOUR_MUTED;
    }
    if (lap_timer_is_best(timer)) {
        return COLOUR_GOLD;
    }
    SplitComparison comparison = SPLIT_UNKNOWN;
    for (const SplitRow *row = rows->items; row < rows->items + rows->count; row++) {
        comparison = !row->compared ? comparison : row->delta_ns > 0 ? SPLIT_BEHIND : SPLIT_AHEAD;
    }
    return split_comparison_colour(comparison);
}

static void draw_lap_status(const HudContext *hud, Rect row, const LapTimer *timer) {
    const InputState *input = hud->frame->input;
    const KeyName own = input_state_key_label(input, ACTION_RESTART);
    const KeyName key = own.text[0] != '\0' ? own : input_state_key_label(input, ACTION_KILL);
    const bool is_best = timer->state == TIMER_VERIFIED && lap_timer_is_best(timer);
    const char *const words[] = {[TIMER_READY] = "Cross the start line",
                                 [TIMER_RUNNING] = "",
                                 [TIMER_FINISHED] =
                                     timer->is_practice ? "Practice lap" : "Verifying…",
                                 [TIMER_VERIFIED] = is_best ? "New personal best" : "Verified",
                                 [TIMER_REJECTED] = "Not accepted"};
    const Colour colour = is_best                          ? COLOUR_GOLD
                          : timer->state == TIMER_REJECTED ? COLOUR_ALARM
                                                           : COLOUR_WHITE;
    const float middle = rect_centre(row).y;
    const float taken =
        painter_text(hud->painter, words[timer->state], (Vec2){rect_right(row), middle},
                     (TextStyle){13, colour, .align = ALIGN_RIGHT});
    char tip[64] = "";
    text_append(tip, sizeof tip, "%s: restart", key.text);
    const TextStyle style = {13, .colour = COLOUR_MUTED};
    if (timer->state != TIMER_READY && key.text[0] != '\0' && hud->frame->prefs->key_hints &&
        painter_measure(hud->painter, tip, style) + taken + 8 <= row.width) {
        painter_text(hud->painter, tip, (Vec2){row.x, middle}, style);
    }
}

// A demo knows neither the server's verdict nor the best segments.
static void draw_recorded_status(const UiPainter *painter, Rect row, const LapTimer *timer) {
    const Split *best = bests_split(&timer->bests, FINISH_LINE);
    const char *status = timer->state != TIMER_FINISHED             ? ""
                         : timer->is_practice                       ? "Practice lap"
                         : best != NULL && lap_timer_is_best(timer) ? "New best"
                                                                    : "Finished";
    draw_pair(painter, row, "", status, COLOUR_WHITE);
    row.y += row.height;
    draw_pair(painter, row, "Best before", best != NULL ? lap_time_text(best->time_ns).text : "–",
              COLOUR_WHITE);
}

static Rect next_row(Rect *rest, float height) {
    const Rect row = {rest->x, rest->y, rest->width, height};
    rest->y += height;
    return row;
}

void time_change_draw(const HudContext *hud, Vec2 left_middle) {
    const RaceFeedback *feedback = hud->race_feedback;
    const Colour colour = split_comparison_colour(feedback->added > 0 ? SPLIT_BEHIND : SPLIT_AHEAD);
    painter_text(
        hud->painter, race_feedback_time_change(feedback).text, left_middle,
        (TextStyle){17, colour_fade(colour, opacity_at(0, feedback->added_left)), .outline = true});
}

void split_timer_draw(const HudContext *hud, Rect place) {
    if (hud->racer == NULL) {
        return;
    }
    const UiPainter *painter = hud->painter;
    const LapTimer *timer = &hud->racer->timer;
    const SplitRows rows = lap_timer_rows(timer);
    const int32_t shown = MIN(rows.count, floor_to_int((place.height - TRIM) / ROW_HEIGHT));
    place.height = TRIM + (float)shown * ROW_HEIGHT;
    painter_panel(painter, place, 12, colour_fade(COLOUR_SHEET, 0.88F));

    Rect rest = {place.x + PADDING, place.y, place.width - 2 * PADDING, 0};
    draw_head(hud, next_row(&rest, HEAD_HEIGHT), timer);
    draw_rows(painter, (Rect){rest.x, rest.y, rest.width, ROW_HEIGHT}, &rows, timer->split_count,
              shown);
    rest.y += (float)shown * ROW_HEIGHT;
    const Rect clock = next_row(&rest, CLOCK_HEIGHT);
    painter_digits(painter, lap_time_text(timer->time_ns).text,
                   (Vec2){rect_right(clock), rect_centre(clock).y},
                   (TextStyle){32, clock_colour(timer, &rows), .align = ALIGN_RIGHT});
    if (hud->camera_controller->target == hud->seat_context->self) {
        time_change_draw(hud, (Vec2){clock.x, rect_centre(clock).y});
    }
    if (hud->seat_context->model->recorded) {
        draw_recorded_status(painter, next_row(&rest, FOOT_ROW), timer);
        return;
    }
    draw_lap_status(hud, next_row(&rest, FOOT_ROW), timer);
    const int64_t sum_ns = lap_timer_sum_of_best_ns(timer);
    draw_pair(painter, next_row(&rest, FOOT_ROW), "Sum of best",
              sum_ns > 0 ? lap_time_text(sum_ns).text : "–", COLOUR_WHITE);
}
