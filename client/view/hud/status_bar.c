#include "client/view/hud/status_bar.h"

#include "shared/base/text.h"

#define TAG_HEIGHT 22.0F
#define TEXT_SIZE 14.0F
#define PADDING 8.0F
#define GAP 2.0F

// Tags go from left to right, and on to a second row if the place has one.
typedef struct {
    const UiPainter *painter;
    Rect place;
    Vec2 next;
} Tags;

// The tag may be narrower than `width`.
static Rect add_tag(Tags *tags, float width, Colour colour) {
    const Rect place = tags->place;
    if (tags->next.x > place.x && tags->next.x + width > rect_right(place) &&
        tags->next.y + 2 * TAG_HEIGHT <= rect_bottom(place)) {
        tags->next = (Vec2){place.x, tags->next.y + TAG_HEIGHT + GAP};
    }
    const Rect tag = {tags->next.x, tags->next.y, fminf(width, rect_right(place) - tags->next.x),
                      TAG_HEIGHT};
    tags->next.x = rect_right(tag) + GAP;
    painter_panel(tags->painter, tag, 8, colour);
    return tag;
}

static float width_for(const Tags *tags, const char *text) {
    return painter_measure(tags->painter, text, (TextStyle){.size = TEXT_SIZE}) + 2 * PADDING;
}

static void draw_label(const Tags *tags, Rect tag, const char *text, Colour colour) {
    painter_text(
        tags->painter, text, (Vec2){tag.x + PADDING, rect_centre(tag).y},
        (TextStyle){TEXT_SIZE, colour, .max_width = fmaxf(tag.width - 2 * PADDING, 0) + 1});
}

static void add_text(Tags *tags, const char *text, Colour colour) {
    draw_label(tags, add_tag(tags, width_for(tags, text), COLOUR_PANEL), text, colour);
}

static void add_recording(Tags *tags) {
    const Rect tag = add_tag(tags, 56, COLOUR_PANEL);
    const float middle = rect_centre(tag).y;
    painter_panel(tags->painter, rect_around((Vec2){tag.x + 12, middle}, 10, 10), 5, COLOUR_ALARM);
    painter_text(tags->painter, "REC", (Vec2){tag.x + 22, middle},
                 (TextStyle){13, .colour = COLOUR_WHITE});
}

// It has a white border, as the player's team has in the score bar.
static void add_team(Tags *tags, const HudContext *hud, Team team) {
    const Colour colour = colour_mix(team_colour(hud->entity_art, team), COLOUR_OUTLINE, 0.1F);
    char text[CHAT_SIZE] = "";
    text_append(text, sizeof text,
                seat_context_team_is_renamed(hud->seat_context, team) ? "%s" : "%s team",
                seat_context_team_name(hud->seat_context, hud->entity_art, team));
    const Rect tag = add_tag(tags, width_for(tags, text), COLOUR_WHITE);
    painter_panel(tags->painter, rect_grow(tag, -1.5F), 6.5F, colour);
    draw_label(tags, tag, text, colour_for_text_on(colour));
}

void status_bar_draw(const HudContext *hud, Rect place) {
    const SeatContext *seat_context = hud->seat_context;
    const Player *player = seat_context->player;
    Tags tags = {hud->painter, place, {place.x, place.y}};
    if (seat_context->model->recording != RECORDING_OFF) {
        add_recording(&tags);
    }
    if (player->team == TEAM_RED || player->team == TEAM_BLUE) {
        add_team(&tags, hud, player->team);
    } else if (player->team == TEAM_NONE && hud->frame->has_split_bar) {
        // The bar has room only for the two leaders.
        char score[32] = "";
        text_append(score, sizeof score, "Score %d", player->score);
        add_text(&tags, score, COLOUR_GOLD);
    }
    if (hud->frame->status[0] != '\0') {
        add_text(&tags, hud->frame->status,
                 seat_context_name_colour(seat_context, hud->entity_art, seat_context->self));
    }
}
