// /match/stages: the stages and race teams, who is on them, and opening, joining and locking one.
#include "client/screens/page_stack.h"

#include "client/view/world/seat_context.h"
#include "shared/base/text.h"

#define CHIP_WIDTH 92.0F
#define STAGE_HEIGHT 62.0F

typedef struct {
    const Mode *mode; // for a new stage; NULL until the player chooses
} StagesPage;

static void send_command(const PageContext *context, GameCommandKind kind, int32_t number) {
    page_add_action(context, APP_GAME_COMMAND)->command = (GameCommand){kind, .number = number};
}

static void go_to(const PageContext *context, GameCommandKind kind, StageId stage) {
    send_command(context, kind, stage);
    page_stack_close_all(context->stack);
}

// Snapshots tell who spectates on the main stage, but only to those who are on it.
static bool is_spectating(const Model *model, PlayerId id) {
    const Player *player = &model->now->players[id];
    return model->stages.players[id].stage != MAIN_STAGE
               ? model->stages.players[id].spectating
               : player->present && player->team == TEAM_SPECTATORS;
}

static void append_names(const Model *model, StageId stage, bool spectators, char *out,
                         size_t size) {
    const char *separator = !spectators ? "" : out[0] == '\0' ? "Watching: " : ". Watching: ";
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        if (model->known[id] && model->stages.players[id].stage == stage &&
            is_spectating(model, id) == spectators) {
            text_append(out, size, "%s%s", separator, model_name(model, id));
            separator = ", ";
        }
    }
}

static void describe_stage(const Model *model, StageId id, char *out, size_t size) {
    const ListedStage *stage = &model->stages.stages[id];
    const Mode *mode = mode_with_id(stage->mode);
    if (id == MAIN_STAGE) {
        text_append(out, size, "Main stage");
    } else if (stage->practice == PRACTICE_OWN_CLOCKS) {
        text_append(out, size, "Practice stage %d", id);
    } else if (mode->race) {
        text_append(out, size, "Race team %d", id);
    } else {
        text_append(out, size, "Stage %d: %s", id, mode->title);
    }
    text_append(out, size, "%s%s%s", stage->practice == PRACTICE_TEAM ? ", practising" : "",
                stage->lock != STAGE_UNLOCKED ? ", locked" : "",
                stage->under_way ? ", under way" : "");
}

// Cuts its buttons from the right of `row`.
static void run_stage_buttons(const PageContext *context, Rect *row, const SeatContext *seat,
                              StageId id) {
    Ui *ui = context->ui;
    const ListedStage *stage = &seat->model->stages.stages[id];
    const bool is_here = id == seat->stage_id;
    const bool plays_here = is_here && seat->player->team != TEAM_SPECTATORS;
    const bool has_place = is_here && !seat->model->stages.players[seat->self].visitor;
    const bool is_locked = stage->lock != STAGE_UNLOCKED;
    if ((plays_here || !is_here) &&
        ui_toggle_button(ui, cut_right(row, CHIP_WIDTH), "Watch", false)) {
        go_to(context, GAME_COMMAND_WATCH, id);
    }
    if (!plays_here && !stage->under_way && (!is_locked || has_place) &&
        ui_toggle_button(ui, cut_right(row, CHIP_WIDTH), "Join", false)) {
        go_to(context, GAME_COMMAND_JOIN, id);
    }
    if (!is_here || id == MAIN_STAGE) {
        return;
    }
    if (ui_toggle_button(ui, cut_right(row, CHIP_WIDTH), "Leave", false)) {
        go_to(context, GAME_COMMAND_JOIN, MAIN_STAGE);
    }
    if (has_place && stage->lock != STAGE_LOCKED_BY_SERVER &&
        ui_toggle_button(ui, cut_right(row, CHIP_WIDTH), is_locked ? "Unlock" : "Lock",
                         is_locked)) {
        send_command(context, is_locked ? GAME_COMMAND_UNLOCK : GAME_COMMAND_LOCK, 0);
    }
}

static void run_stage(const PageContext *context, Rect area, const SeatContext *seat, StageId id) {
    const Ui *ui = context->ui;
    const bool is_here = id == seat->stage_id;
    painter_panel(&ui->painter, area, UI_RADIUS, COLOUR_WELL);
    area = inset(area, 12);
    Rect buttons = {area.x, area.y + (area.height - 36) / 2, area.width, 36};
    run_stage_buttons(context, &buttons, seat, id);
    char title[CHAT_SIZE] = "";
    describe_stage(seat->model, id, title, sizeof title);
    ui_label(ui, (Rect){area.x, area.y + 8, buttons.width, 24}, title,
             coloured(TEXT_BODY, is_here ? COLOUR_MINT : COLOUR_WHITE));
    char names[CHAT_SIZE] = "";
    append_names(seat->model, id, false, names, sizeof names);
    append_names(seat->model, id, true, names, sizeof names);
    ui_label(ui, (Rect){area.x, area.y + 34, buttons.width, 20},
             names[0] != '\0' ? names : "Nobody", TEXT_NOTE);
}

static bool can_open(const Mode *mode, const Map *map) {
    return mode_fits(mode, map) && !(mode->race && map->settings.teams == TEAMS_NONE);
}

static const Mode *next_mode(const Mode *mode, const Map *map, int32_t direction) {
    for (int32_t step = 1; step < MODE_ID_LIMIT; step++) {
        const Mode *other =
            mode_with_id((mode->id + step * direction + MODE_ID_LIMIT) % MODE_ID_LIMIT);
        if (other != NULL && can_open(other, map)) {
            return other;
        }
    }
    return mode;
}

static void run_open(const PageContext *context, Rect row, const SeatContext *seat) {
    StagesPage *page = context->state;
    const Map *map = seat->model->map;
    if (page->mode == NULL || !can_open(page->mode, map)) {
        page->mode = can_open(seat->mode, map) ? seat->mode : next_mode(seat->mode, map, 1);
    }
    const Rect button = cut_right(&row, 240);
    const int32_t step = ui_stepper(context->ui, row, "Mode", page->mode->title);
    if (step != 0) {
        page->mode = next_mode(page->mode, map, step);
    }
    if (ui_button(context->ui, button, page->mode->race ? "Open a race team" : "Open a stage",
                  BUTTON_MAIN)) {
        send_command(context, GAME_COMMAND_OPEN, page->mode->id);
    }
}

static void run_stages_page(const PageContext *context, Rect body) {
    const Model *model = context->match->model;
    SeatContext seat;
    if (!seat_context_get(model, context->match->seat, &seat)) {
        return;
    }
    ui_paragraph(context->ui, &body,
                 seat.mode->race ? "A race team has the course to itself, and one clock."
                                 : "A stage is a match of its own on this map.",
                 TEXT_NOTE);
    run_open(context, cut_top(&body, UI_ROW), &seat);
    Rect rest = ui_scroll_begin(context->ui, context->scroll, body);
    for (StageId id = 0; id < MAX_STAGES; id++) {
        if (id == MAIN_STAGE || model->stages.stages[id].open) {
            run_stage(context, cut_top(&rest, STAGE_HEIGHT), &seat, id);
        }
    }
    ui_scroll_end(context->ui, rest);
}

static const char *title_of_stages_page(const PageContext *context) {
    return context->match->racing ? "Race teams" : "Stages";
}

const Page STAGES_PAGE = {.path = "/match/stages",
                          .title_of = title_of_stages_page,
                          .size = {860, 520},
                          .run = run_stages_page,
                          .state_size = sizeof(StagesPage)};
