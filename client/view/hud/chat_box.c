#include "client/view/hud/chat_box.h"

#include "client/view/hud/text_line.h"
#include "shared/base/text.h"

#define CHAT_SECONDS 12.0
#define TEXT_SIZE 14.0F
#define LINE_PITCH 20.0F
#define PADDING 8.0F

enum { MOST_LINES = 8 }; // of one message

// The channel is also named in words, for colour-blind players.
static const char *after_name(const ChatEntry *entry) {
    if (entry->from_id == NOBODY) {
        return "";
    }
    return entry->channel == CHANNEL_TEAM                          ? " (team): "
           : entry->channel == CHANNEL_WHISPER && !entry->outgoing ? " whispers: "
                                                                   : ": ";
}

// Draws upward from the bottom of `room`, and returns the height taken. A message that does not fit
// whole is left out, unless it is the newest.
static float draw_entry(const HudContext *hud, Rect room, const ChatEntry *entry, bool newest,
                        float opacity) {
    const UiPainter *painter = hud->painter;
    const Colour team = team_name_colour(hud->entity_art, entry->from.team);
    const char *from = entry->from.text;
    const char *colon = after_name(entry);
    const char *to = entry->outgoing ? "To " : "";
    const float width = room.width - 2 * PADDING;
    const TextStyle name = {TEXT_SIZE, colour_fade(colour_mix(team, COLOUR_MUTED, 0.4F), opacity),
                            .max_width = width / 2.5F};
    TextStyle style = {TEXT_SIZE, .colour = colour_fade(channel_colour(entry->channel), opacity)};
    const float indent = painter_measure(painter, to, name) + painter_measure(painter, from, name) +
                         painter_measure(painter, colon, name);

    char lines[MOST_LINES][CHAT_SIZE];
    const int32_t most = MIN(floor_to_int(room.height / LINE_PITCH), MOST_LINES);
    int32_t count = 0;
    float widest = 0;
    const char *rest = entry->text;
    for (; *rest != '\0' && count < most; count++) {
        const float start = count == 0 ? indent : 0;
        style.max_width = width - start;
        rest = painter_wrap(painter, rest, style, lines[count], sizeof lines[count]);
        widest = fmaxf(widest, start + painter_measure(painter, lines[count], style));
    }
    if (*rest != '\0' && !newest) {
        return room.height;
    }
    const float height = (float)count * LINE_PITCH;
    const Rect panel = {room.x, rect_bottom(room) - height, widest + 2 * PADDING, height};
    painter_panel(painter, panel, 7, colour_fade(COLOUR_PANEL, opacity));
    style.max_width = width;
    for (int32_t i = 0; i < count; i++) {
        Vec2 at = {room.x + PADDING, panel.y + ((float)i + 0.5F) * LINE_PITCH};
        if (i == 0) {
            at.x += painter_text(painter, to, at, name);
            at.x += painter_text(painter, from, at, name);
            at.x += painter_text(painter, colon, at, name);
        }
        painter_text(painter, lines[i], at, style);
    }
    return height + 2;
}

static void draw_field(const HudContext *hud, Rect place) {
    const ChatInput *chat = hud->frame->chat;
    char prompt[NAME_SIZE + 8] = "";
    if (chat->channel == CHANNEL_WHISPER) {
        text_append(prompt, sizeof prompt, "To %s", chat->to_name);
    } else {
        text_copy(prompt, sizeof prompt, chat->channel == CHANNEL_TEAM ? "Team" : "All");
    }
    text_line_draw(hud->painter, text_line_box(place), prompt, &chat->field,
                   channel_colour(chat->channel), hud->time);
}

// A viewport without the chat shows only what the map tells its own player.
static float opacity_of(const ChatEntry *entry, const ChatInput *chat) {
    if (chat != NULL && chat->open) {
        return (float)chat_entry_is_on(entry, chat->channel);
    }
    return chat != NULL || entry->is_zone_text ? opacity_at(entry->age, CHAT_SECONDS) : 0;
}

void chat_box_draw(const HudContext *hud, Rect place) {
    const ChatInput *chat = hud->frame->chat;
    if (chat != NULL && chat->open) {
        draw_field(hud, place);
        place.height -= TEXT_LINE_HEIGHT + 2;
    }
    bool newest = true;
    for (int32_t i = 0; i < hud->messages->chat_count && place.height >= LINE_PITCH; i++) {
        const ChatEntry *entry = &hud->messages->chat[i];
        const float opacity = opacity_of(entry, chat);
        if (opacity > 0) {
            place.height -= draw_entry(hud, place, entry, newest, opacity);
            newest = false;
        }
    }
}
