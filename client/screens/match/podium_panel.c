#include "client/screens/match/podium_panel.h"

#include "client/view/hud/hud_sprites.h"
#include "shared/base/hash.h"
#include "shared/base/text.h"

#define STEP_WIDTH 172.0F
#define RISE_SECONDS 0.45F
#define AWARD_HEIGHT 52.0F
#define AWARD_INTERVAL 0.25

enum { CONFETTI_COUNT = 90 };

static const struct {
    float height, tee_size;
    uint32_t rgb;
} STEPS[MATCH_PODIUM_PLACES] = {{132, 92, 0xFFC83C}, {100, 76, 0xC9D2E3}, {76, 72, 0xDB9058}};

static const struct {
    const char *title, *unit, *units;
} AWARDS[AWARD_KIND_COUNT] = {
    [AWARD_CAPTURES] = {"Flag runner", " capture", " captures"},
    [AWARD_ACCURACY] = {"Sharpshooter", "% hit", "% hit"},
    [AWARD_STREAK] = {"Kill streak", " in a row", " in a row"},
    [AWARD_HAMMER] = {"Hammerer", " hit", " hits"},
    [AWARD_HOOKS] = {"Hook master", " hook", " hooks"},
    [AWARD_DISTANCE] = {"Marathon runner", " tile", " tiles"},
    [AWARD_AIR_TIME] = {"High flyer", " s in the air", " s in the air"},
    [AWARD_JUMPS] = {"Jumper", " jump", " jumps"},
    [AWARD_EMOTES] = {"Entertainer", " emote", " emotes"},
};

// From 0 to 1, and slowing down.
static float risen(Seconds age) {
    const float left = 1 - saturate((float)age / RISE_SECONDS);
    return 1 - left * left * left;
}

static void paint_step(const UiPainter *painter, Rect step, Colour colour) {
    painter_panel(painter, rect_grow(step, 3), 13, COLOUR_OUTLINE);
    painter_panel(painter, step, 10, colour_mix(colour, COLOUR_OUTLINE, 0.22F));
    painter_panel(painter, (Rect){step.x, step.y, step.width, fminf(16, step.height)}, 8, colour);
}

// Winners jump. `feet` is on the top of the step.
static void paint_tee(const PageContext *context, int32_t index, Vec2 feet, float size,
                      float name_width, Seconds age) {
    const UiPainter *painter = &context->ui->painter;
    const EndingModel *ending = &context->match->model->ending;
    const Profile *profile = &ending->podium_profiles[index];
    const bool has_won = ending->podium.entries[index].place == 1;
    const float jump = has_won ? 0.2F * size * fabsf(sinf((float)age * 4 + (float)index)) : 0;
    const TeeSkin skin = page_skin(context, profile, TEAM_NONE);
    hud_portrait(painter, context->art, &skin, has_won ? FACE_HAPPY : FACE_NORMAL,
                 (Vec2){feet.x, feet.y - 0.53F * size - jump}, size);
    painter_text(
        painter, profile->name, (Vec2){feet.x, feet.y + 32},
        (TextStyle){name_width < 110 ? 14 : 19, COLOUR_WHITE, ALIGN_CENTRE, true, name_width});
}

static void paint_first_three(const PageContext *context, Rect area, Seconds age) {
    static const float COLUMNS[MATCH_PODIUM_PLACES] = {0, -1, 1};
    static const char *const PLACES[MATCH_PODIUM_PLACES] = {"1st", "2nd", "3rd"};
    const UiPainter *painter = &context->ui->painter;
    const PodiumMessage *podium = &context->match->model->ending.podium;
    for (int32_t i = 0; i < podium->count && i < MATCH_PODIUM_PLACES; i++) {
        const int32_t place = podium->entries[i].place - 1;
        const float x = rect_centre(area).x + COLUMNS[i] * (STEP_WIDTH + 4);
        const float lowest = STEPS[MATCH_PODIUM_PLACES - 1].height;
        const float height = lowest + (STEPS[place].height - lowest) * risen(age);
        const Rect step = {x - STEP_WIDTH / 2, rect_bottom(area) - height, STEP_WIDTH, height};
        paint_step(painter, step, colour_rgb(STEPS[place].rgb));
        paint_tee(context, i, (Vec2){x, step.y}, STEPS[place].tee_size, STEP_WIDTH - 12, age);
        char text[TITLE_SIZE] = "";
        text_append(text, sizeof text, "%s · score %d", PLACES[place], podium->entries[i].score);
        painter_text(painter, text, (Vec2){x, step.y + 58},
                     (TextStyle){16, COLOUR_OUTLINE, .align = ALIGN_CENTRE});
    }
}

static void paint_team(const PageContext *context, const SeatContext *seat_context, Rect area,
                       Seconds age) {
    const UiPainter *painter = &context->ui->painter;
    const PodiumMessage *podium = &seat_context->model->ending.podium;
    const Stage *stage = seat_context->stage;
    const float pitch = fminf(STEP_WIDTH, (area.width - 24) / (float)MAX(podium->count, 1));
    const float width = fmaxf(pitch * (float)podium->count, 280);
    const float height = 96 + 28 * risen(age);
    const Rect step = {rect_centre(area).x - width / 2, rect_bottom(area) - height, width, height};
    paint_step(painter, step, team_colour(context->art, stage->winning_team));
    for (int32_t i = 0; i < podium->count; i++) {
        const float column = (float)i - (float)(podium->count - 1) / 2;
        paint_tee(context, i, (Vec2){rect_centre(step).x + column * pitch, step.y},
                  fminf(84, 0.8F * pitch), pitch - 6, age);
    }
    const Team loser = stage->winning_team == TEAM_RED ? TEAM_BLUE : TEAM_RED;
    char text[TITLE_SIZE] = "";
    text_append(text, sizeof text, "%d : %d",
                seat_context_team_score(seat_context, stage->winning_team),
                seat_context_team_score(seat_context, loser));
    if (seat_context_counts_captures(seat_context) &&
        seat_context_team_score(seat_context, TEAM_RED) ==
            seat_context_team_score(seat_context, TEAM_BLUE)) {
        painter_text(painter, "Won on flags taken",
                     (Vec2){rect_centre(step).x, rect_bottom(step) - 10},
                     (TextStyle){13, COLOUR_WHITE, ALIGN_CENTRE, .outline = true});
    }
    painter_text(painter, text, (Vec2){rect_centre(step).x, rect_bottom(step) - 34},
                 (TextStyle){36, COLOUR_WHITE, ALIGN_CENTRE, .outline = true});
}

void podium_paint(const PageContext *context, const SeatContext *seat_context, Rect area,
                  Seconds age) {
    if (seat_context->mode->teams && seat_context->stage->winning_team != TEAM_NONE) {
        paint_team(context, seat_context, area, age);
    } else {
        paint_first_three(context, area, age);
    }
}

// From 0 to 1.
static float chance(int32_t piece, int32_t purpose) {
    return (float)(hash_add(hash_add(1, (uint64_t)piece), (uint64_t)purpose) >> 40) / (1 << 24);
}

void podium_confetti_paint(const UiPainter *painter, Seconds age) {
    static const uint32_t COLOURS[] = {0xFFD23F, 0xFF6B6B, 0x68DC96, 0x5AB4FF, 0xD98CFF};
    const float time = (float)age;
    for (int32_t i = 0; i < CONFETTI_COUNT; i++) {
        const float turn = time * (3 + 4 * chance(i, 0)) + (float)i;
        const Vec2 at = {painter->area.width * chance(i, 1) + 18 * sinf(turn / 2),
                         time * (150 + 130 * chance(i, 2)) - 620 * chance(i, 3) + 80};
        if (at.y > -10 && at.y < painter->area.height + 10) {
            const Vec2 half = {7 * cosf(turn), 7 * sinf(0.7F * turn)};
            painter_line(painter, vec2_sub(at, half), vec2_add(at, half), 6,
                         colour_rgb(COLOURS[i % COUNT_OF(COLOURS)]));
        }
    }
}

static void paint_award(const PageContext *context, Rect card, const Award *award,
                        const Profile *profile) {
    const Ui *ui = context->ui;
    const bool is_local = model_seat_of(context->match->model, award->player) != NO_SEAT;
    painter_panel(&ui->painter, card, 14, is_local ? COLOUR_LILAC : COLOUR_SHEET);
    const TeeSkin skin = page_skin(context, profile, TEAM_NONE);
    hud_portrait(&ui->painter, context->art, &skin, FACE_HAPPY,
                 vec2_add(rect_centre(cut_left(&card, 52)), (Vec2){3, 1}), 32);
    card.width -= 12;
    ui_label(ui, (Rect){card.x, card.y + 5, card.width, 22}, AWARDS[award->kind].title,
             (TextStyle){.size = 17, .colour = COLOUR_GOLD});
    Rect line = {card.x, card.y + 27, card.width, 20};
    char value[TITLE_SIZE] = "";
    text_append(value, sizeof value, "%d%s", award->value,
                award->value == 1 ? AWARDS[award->kind].unit : AWARDS[award->kind].units);
    cut_right(&line, ui_label(ui, line, value, aligned(TEXT_NOTE, ALIGN_RIGHT)));
    ui_label(ui, line, profile->name, (TextStyle){.size = 15, .colour = COLOUR_WHITE});
}

void podium_awards_paint(const PageContext *context, Rect area, Seconds age) {
    const EndingModel *ending = &context->match->model->ending;
    for (int32_t i = 0; i < ending->podium.award_count && age >= i * AWARD_INTERVAL; i++) {
        Rect card = cut_top(&area, AWARD_HEIGHT);
        card.x -= card.width * (1 - risen(age - i * AWARD_INTERVAL));
        paint_award(context, card, &ending->podium.awards[i], &ending->award_profiles[i]);
    }
}
