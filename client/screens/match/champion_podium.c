#include "client/screens/match/champion_podium.h"

#include "client/screens/match/bracket_card.h"
#include "shared/base/text.h"

static const struct {
    const char *label;
    int32_t column;
    float height; // of its block, as a share of the page's
    uint32_t colour;
    Aura aura;
} PLACES[TOURNAMENT_PLACES] = {
    {"Champion", 1, 0.36F, 0xFFD23F, AURA_WINNER},
    {"Second", 0, 0.28F, 0xC9D1E3, AURA_SECOND},
    {"Third", 2, 0.22F, 0xE09A62, AURA_THIRD},
};

static void paint_text(const Ui *ui, Rect line, const char *text, Colour colour) {
    TextStyle style = {0.8F * line.height, colour, .align = ALIGN_CENTRE};
    const float width = painter_measure(&ui->painter, text, style);
    style.size = floorf(style.size * CLAMP(0.97F * line.width / width, 0.45F, 1));
    ui_label(ui, line, text, style);
}

static void paint_tees(PreviewTee *tees, const PageContext *context, Rect block, int32_t place,
                       const Entrant *entrant) {
    const float pitch = block.width / (float)MAX(entrant->member_count, 1);
    const float zoom = fminf(block.height / 58, pitch / 50);
    Auras auras = {0};
    auras_add(&auras, PLACES[place].aura);
    for (int32_t i = 0; i < entrant->member_count; i++) {
        const TeeMotion motion = {.position = {0, -15},
                                  .aim = place == 2 ? HALF_TURN : 0,
                                  .weapon = WEAPON_HAMMER,
                                  .grounded = true};
        preview_tee_move(&tees[i], &motion, (uint32_t)(place * MAX_TEAM_SIZE + i), context->now);
        tee_animator_set_auras(&tees[i].animator, auras);
        tee_animator_show_face(&tees[i].animator, FACE_HAPPY, 1);
        const TeeSkin skin = bracket_member_skin(context, &entrant->members[i]);
        preview_tee_paint(&tees[i], &context->ui->painter, context->art, &skin,
                          (Vec2){block.x + pitch * ((float)i + 0.5F), block.y}, zoom, false);
    }
}

void champion_podium_paint(ChampionPodium *podium, const PageContext *context, Rect area) {
    const Ui *ui = context->ui;
    const TournamentView *view = &context->match->model->tournament;
    const Rect headline = cut_top(&area, 0.14F * area.height);
    const Rect blocks = inset(area, 0.08F * area.width);
    for (int32_t place = 0; place < TOURNAMENT_PLACES; place++) {
        const int32_t entrant = ranking_podium(&view->bracket, place);
        if (entrant < 0) {
            continue;
        }
        const EntrantName name = tournament_entrant_name(view, entrant);
        const Colour colour = colour_rgb(PLACES[place].colour);
        Rect column = column_of(blocks, PLACES[place].column, TOURNAMENT_PLACES);
        const Rect block = cut_bottom(&column, 1.2F * PLACES[place].height * area.height);
        painter_panel(&ui->painter, block, UI_RADIUS, COLOUR_TILE);
        painter_panel(&ui->painter, (Rect){block.x, block.y, block.width, 12}, 6, colour);
        Rect lines = inset(block, 12);
        cut_top(&lines, 16);
        paint_text(ui, cut_top(&lines, 0.2F * block.height), PLACES[place].label, colour);
        const int32_t members = view->entrants[entrant].member_count;
        if (members > 2) {
            ui_paragraph(ui, &lines, name.text,
                         (TextStyle){20, COLOUR_WHITE, .align = ALIGN_CENTRE});
        } else {
            paint_text(ui, cut_top(&lines, 0.1F * area.height), name.text, COLOUR_WHITE);
        }
        paint_tees(podium->tees[place], context, block, place, &view->entrants[entrant]);
        if (place == 0) {
            char text[ENTRANT_NAME_SIZE + 32] = "";
            text_append(text, sizeof text, "%s %s the tournament", name.text,
                        members > 1 ? "win" : "wins");
            paint_text(ui, headline, members > 4 ? "The champions" : text, colour);
        }
    }
}
