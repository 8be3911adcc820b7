#include "client/view/hud/console_overlay.h"

#include "client/view/hud/text_line.h"
#include "shared/base/text.h"

#define DROP_SECONDS 0.15F
#define LINE_PITCH 18.0F
#define PADDING 10.0F

enum { SCROLL_LINES = 5, MOST_ROWS = 6 }; // the rows of one line

static void write_line(ConsoleOverlay *terminal, const char *text, bool typed) {
    ConsoleLine *line = &terminal->lines[terminal->written++ % CONSOLE_LINES];
    text_copy(line->text, sizeof line->text, text);
    line->typed = typed;
    terminal->scrolled = 0;
}

static void on_chat(void *context, const ModelEvent *model_event) {
    if (model_event->chat.channel == CHANNEL_CONSOLE) {
        write_line(context, model_event->chat.text, false);
    }
}

void console_overlay_init(ConsoleOverlay *terminal, EventBus *bus) {
    *terminal = (ConsoleOverlay){.listener = {.context = terminal}};
    write_line(terminal, "The server's console. Type help for its commands.", false);
    event_bus_subscribe(bus, &terminal->listener, SCOPE_GLOBAL, MODEL_EVENT_CHAT, on_chat);
}

static int32_t scroll_of(const SDL_Event *event) {
    if (event->type == SDL_KEYDOWN) {
        const SDL_Scancode key = event->key.keysym.scancode;
        return (key == SDL_SCANCODE_PAGEUP) - (key == SDL_SCANCODE_PAGEDOWN);
    }
    return event->type == SDL_MOUSEWHEEL ? CLAMP(event->wheel.y, -1, 1) : 0;
}

const char *console_overlay_read(ConsoleOverlay *terminal, const SDL_Event *event,
                                 const Model *model) {
    const int32_t scrolled = terminal->scrolled + SCROLL_LINES * scroll_of(event);
    terminal->scrolled = CLAMP(scrolled, 0, MIN(terminal->written, CONSOLE_LINES) - 1);
    const char *line = chat_input_read(&terminal->input, event, model);
    if (line != NULL) {
        write_line(terminal, line, true);
        chat_input_open(&terminal->input, CHANNEL_CONSOLE);
    }
    return line;
}

void console_overlay_update(ConsoleOverlay *terminal, float dt) {
    terminal->slide = saturate(terminal->slide + (terminal->input.open ? dt : -dt) / DROP_SECONDS);
}

static Rect sheet_of(const UiPainter *painter, float drop) {
    const float height = painter->area.height / 2;
    return (Rect){0, height * (drop - 1), painter->area.width, height};
}

Rect console_overlay_field(const UiPainter *painter) {
    return text_line_box(rect_grow(sheet_of(painter, 1), -PADDING));
}

// Upward from `at`. Returns the height taken.
static float draw_line(const UiPainter *painter, const ConsoleLine *line, Vec2 at, float width) {
    const TextStyle style = {14, line->typed ? COLOUR_GOLD : COLOUR_WHITE, .max_width = width};
    char rows[MOST_ROWS][CHAT_SIZE];
    int32_t count = 0;
    for (const char *rest = line->text; *rest != '\0' && count < MOST_ROWS; count++) {
        rest = painter_wrap(painter, rest, style, rows[count], sizeof rows[count]);
    }
    for (int32_t i = 0; i < count; i++) {
        painter_text(painter, rows[i],
                     (Vec2){at.x, at.y - ((float)(count - i) - 0.5F) * LINE_PITCH}, style);
    }
    return (float)count * LINE_PITCH;
}

void console_overlay_draw(const ConsoleOverlay *terminal, const UiPainter *painter, Seconds time) {
    if (terminal->slide == 0) {
        return;
    }
    const Rect sheet = sheet_of(painter, terminal->slide);
    const Rect box = text_line_box(rect_grow(sheet, -PADDING));
    painter_push_clip(painter, painter->area);
    painter_panel(painter, sheet, 0, COLOUR_OUTLINE);
    text_line_draw(painter, box, ">", &terminal->input.field, COLOUR_GOLD, time);
    Vec2 at = {box.x + 8, box.y - 4};
    const int32_t kept = MIN(terminal->written, CONSOLE_LINES);
    for (int32_t ago = terminal->scrolled; ago < kept && at.y > 0; ago++) {
        at.y -= draw_line(painter, &terminal->lines[(terminal->written - 1 - ago) % CONSOLE_LINES],
                          at, box.width - 16);
    }
    painter_pop_clip(painter);
}
