#include "client/screens/match/bracket_card.h"

#include "client/view/hud/hud_sprites.h"
#include "shared/base/text.h"

#define COLOUR_FAINT ((Colour){132, 126, 160, 255})
#define LARGEST_NAME 38.0F

TeeSkin bracket_member_skin(const PageContext *context, const EntrantMember *member) {
    if (member->player != NOBODY) {
        return page_skin(context, &context->match->model->profiles[member->player], TEAM_NONE);
    }
    Profile profile = {0};
    text_copy(profile.name, sizeof profile.name, member->name);
    return page_skin(context, &profile, TEAM_NONE);
}

bool bracket_entrant_is_local(const Model *model, int32_t entrant) {
    for (int32_t seat = 0; entrant >= 0 && seat < MAX_SEATS; seat++) {
        if (tournament_entrant_of(&model->tournament, model->seats[seat].player) == entrant) {
            return true;
        }
    }
    return false;
}

static float text_size_for(Rect row) {
    return fminf(fmaxf(0.5F * row.height, fminf(0.64F * row.height, 19)), LARGEST_NAME);
}

// The size at which the text fits, but at least `least` of the wanted one.
static float fitted_size(const Ui *ui, const char *text, float size, float width, float least) {
    const float full = painter_measure(&ui->painter, text, (TextStyle){.size = size});
    return full <= width ? size : floorf(size * fmaxf(0.97F * width / full, least));
}

// Half of the members on each line.
static void paint_two_lines(const Ui *ui, Rect area, const Entrant *entrant, Colour colour) {
    char lines[2][ENTRANT_NAME_SIZE] = {"", ""};
    for (int32_t i = 0; i < entrant->member_count; i++) {
        char *line = lines[2 * i >= entrant->member_count];
        text_append(line, ENTRANT_NAME_SIZE, "%s%s", line[0] != '\0' ? " & " : "",
                    entrant->members[i].name);
    }
    for (int32_t i = 0; i < 2; i++) {
        const Rect half = {area.x, area.y + area.height * (0.06F + 0.44F * (float)i), area.width,
                           0.44F * area.height};
        const float size =
            fitted_size(ui, lines[i], fminf(0.4F * area.height, 28), area.width, 0.7F);
        ui_label(ui, half, lines[i], (TextStyle){size, .colour = colour});
    }
}

void bracket_paint_entrant(const PageContext *context, Rect area, int32_t index, Colour colour) {
    const Ui *ui = context->ui;
    const TournamentView *view = &context->match->model->tournament;
    const Entrant *entrant = &view->entrants[index];
    const float size = text_size_for(area);
    const float pitch = 1.15F * size;
    if ((pitch + 2 * size) * (float)entrant->member_count + 4 * size < area.width) {
        for (int32_t i = 0; i < entrant->member_count; i++) {
            const TeeSkin skin = bracket_member_skin(context, &entrant->members[i]);
            hud_portrait(&ui->painter, context->art, &skin, FACE_NORMAL,
                         (Vec2){area.x + pitch * ((float)i + 0.55F), rect_centre(area).y}, size);
        }
        cut_left(&area, pitch * (float)entrant->member_count + 0.25F * size - 2);
    }
    const EntrantName name = tournament_entrant_name(view, index);
    const bool is_team = entrant->member_count > 1;
    const float fitted = fitted_size(ui, name.text, size, area.width, is_team ? 0 : 0.7F);
    if (is_team && fitted < 0.36F * area.height) {
        paint_two_lines(ui, area, entrant, colour);
    } else {
        ui_label(ui, area, name.text, (TextStyle){fitted, .colour = colour});
    }
}

// Cuts it from the right of `row`.
static void paint_figure(const Ui *ui, Rect *row, const char *text, float size, Colour colour) {
    if (text[0] != '\0') {
        cut_right(row, ui_label(ui, *row, text, (TextStyle){size, colour, .align = ALIGN_RIGHT}));
    }
}

static void paint_number(const Ui *ui, Rect *row, int32_t number, float size, Colour colour) {
    char text[16] = "";
    text_append(text, sizeof text, "%d", number);
    paint_figure(ui, row, text, size, colour);
}

// A dot for each game that the side needs, lit for those that it has won.
static void paint_games(const Ui *ui, Rect *row, int32_t won, int32_t needed) {
    const float pitch = fminf(0.8F * row->height / (float)needed, 0.55F * text_size_for(*row));
    const Vec2 middle = rect_centre(cut_right(row, pitch));
    for (int32_t i = 0; i < needed; i++) {
        const Vec2 at = {middle.x, middle.y + pitch * ((float)(needed - 1) / 2 - (float)i)};
        painter_panel(&ui->painter, rect_around(at, 0.8F * pitch, 0.8F * pitch), pitch,
                      i < won ? COLOUR_GOLD : COLOUR_FAINT);
    }
}

// The games won in a series or the score of a single game, and left of that the running game's.
static void paint_scores(const PageContext *context, Rect *row, int32_t index, int32_t side,
                         Colour colour) {
    static const char *const LOSER_NOTES[OUTCOME_COUNT] = {"", "", "", "absent", "withdrew", ""};
    const Ui *ui = context->ui;
    const TournamentView *view = &context->match->model->tournament;
    const BracketMatch *match = &view->bracket.matches[index];
    const LiveMatch *live =
        match->outcome == OUTCOME_OPEN ? tournament_live_match(view, index) : NULL;
    const float size = text_size_for(*row);
    const float small = fmaxf(0.62F * size, 12);
    if (match->outcome > OUTCOME_PLAYED) {
        if (side != match->winner) {
            paint_figure(ui, row, LOSER_NOTES[match->outcome], small, COLOUR_FAINT);
        } else if (match->outcome != OUTCOME_BYE) {
            painter_ui_icon(&ui->painter, UI_ICON_TICK, rect_centre(cut_right(row, 0.7F * size)),
                            0.7F * size, colour);
        }
        return;
    }
    const bool is_series = view->bracket.best_of > 1;
    if (is_series && match_is_playable(match)) {
        paint_games(ui, row, match_games_won(match, side), bracket_games_to_win(&view->bracket));
    } else if (is_series && match->game_count > 0) {
        paint_number(ui, row, match_games_won(match, side), size, colour);
    } else if (match->game_count > 0) {
        paint_number(ui, row, match->games[0].scores[side], size, colour);
    }
    if (live != NULL && live->phase == LIVE_WAITING && live->missing_side == side) {
        char text[32] = "";
        text_append(text, sizeof text, "%s%d s", row->width > 200 ? "away, " : "",
                    live->seconds_left);
        paint_figure(ui, row, text, small, COLOUR_ALARM);
    } else if (live != NULL && live->phase != LIVE_CALLED) {
        paint_number(ui, row, live->scores[side], size, COLOUR_MINT);
    }
}

static void paint_side(const PageContext *context, Rect row, int32_t index, int32_t side) {
    const Model *model = context->match->model;
    const BracketMatch *match = &model->tournament.bracket.matches[index];
    const int32_t entrant = match->sides[side];
    if (bracket_entrant_is_local(model, entrant)) {
        painter_panel(&context->ui->painter, rect_grow(row, -2), UI_RADIUS - 2, COLOUR_LILAC);
    }
    row = inset(row, fmaxf(7, 0.18F * row.height));
    if (entrant < 0) {
        ui_label(context->ui, row, entrant == BYE ? "bye" : "",
                 (TextStyle){0.8F * text_size_for(row), .colour = COLOUR_FAINT});
        return;
    }
    const bool is_decided = match->outcome != OUTCOME_OPEN && match->outcome != OUTCOME_BYE;
    const Colour colour = !is_decided             ? COLOUR_WHITE
                          : side == match->winner ? COLOUR_GOLD
                                                  : COLOUR_MUTED;
    paint_scores(context, &row, index, side, colour);
    bracket_paint_entrant(context, row, entrant, colour);
}

static void watch(const PageContext *context, StageId stage) {
    const Model *model = context->match->model;
    const PlayerId self = model->seats[context->match->seat].player;
    if (model->now->players[self].stage != stage) {
        page_add_action(context, APP_GAME_COMMAND)->command =
            (GameCommand){GAME_COMMAND_STAGE, .number = stage};
    }
    page_stack_close_all(context->stack);
}

static bool can_watch(const PageContext *context, const LiveMatch *live) {
    const Model *model = context->match->model;
    const PlayerId self = model->seats[context->match->seat].player;
    return live != NULL && live->phase == LIVE_PLAYING && model->state == CONNECTION_PLAYING &&
           self != NOBODY && model->now->players[self].team == TEAM_SPECTATORS;
}

void bracket_card_run(const PageContext *context, Rect area, int32_t index) {
    Ui *ui = context->ui;
    const TournamentView *view = &context->match->model->tournament;
    const LiveMatch *live = tournament_live_match(view, index);
    const BracketMatch *match = &view->bracket.matches[index];
    if (live != NULL && match->outcome == OUTCOME_OPEN) {
        painter_panel(&ui->painter, rect_grow(area, 2), UI_RADIUS + 2,
                      live->phase == LIVE_WAITING ? COLOUR_ALARM : COLOUR_MINT);
    }
    if (can_watch(context, live)) {
        char id[UI_ID_SIZE] = "";
        text_append(id, sizeof id, "watch match %d", index + 1);
        if (ui_tile(ui, area, id, COLOUR_TILE).activated) {
            watch(context, live->stage);
        }
    } else {
        painter_panel(&ui->painter, area, UI_RADIUS,
                      match_has_both_sides(match) ? COLOUR_TILE
                                                  : colour_mix(COLOUR_PAGE, COLOUR_TILE, 0.4F));
    }
    const float half = area.height / 2;
    painter_panel(&ui->painter, (Rect){area.x, area.y + half - 0.5F, area.width, 1}, 0,
                  COLOUR_WELL);
    for (int32_t side = 0; side < 2; side++) {
        paint_side(context, (Rect){area.x, area.y + half * (float)side, area.width, half}, index,
                   side);
    }
}
