#include "client/view/hud/lesson_list.h"

#include "client/view/hud/hud_shapes.h"
#include "client/view/hud/lesson_text.h"

#define COLUMN_WIDTH 210.0F
#define ROW_PITCH 28.0F
#define TITLE_HEIGHT 56.0F
#define PADDING 24.0F

enum { COLUMNS = 2, ROWS = (LESSON_COUNT + COLUMNS - 1) / COLUMNS };

void lesson_list_draw(const HudContext *hud, Rect place) {
    const UiPainter *painter = hud->painter;
    const LessonId open = hud->seat_context->stage->lesson.id;
    const Rect panel = rect_around(rect_centre(place), COLUMNS * COLUMN_WIDTH + 2 * PADDING,
                                   TITLE_HEIGHT + ROWS * ROW_PITCH + PADDING / 2);
    painter_panel(painter, panel, 16, COLOUR_SHEET);
    painter_text(painter, seat_context_title(hud->seat_context),
                 (Vec2){rect_centre(panel).x, panel.y + 28},
                 (TextStyle){26, COLOUR_GOLD, .align = ALIGN_CENTRE});
    for (LessonId id = 0; id < LESSON_COUNT; id++) {
        const int32_t column = (int32_t)id / ROWS;
        const Vec2 at = {panel.x + PADDING + 8 + (float)column * COLUMN_WIDTH,
                         panel.y + TITLE_HEIGHT + ((float)(id % ROWS) + 0.5F) * ROW_PITCH};
        const Colour colour = id < open ? COLOUR_AHEAD : id == open ? COLOUR_GOLD : COLOUR_MUTED;
        if (id < open) {
            const Vec2 foot = {at.x - 2, at.y + 5};
            painter_line(painter, (Vec2){at.x - 7, at.y}, foot, 3, colour);
            painter_line(painter, foot, (Vec2){at.x + 7, at.y - 6}, 3, colour);
        } else {
            hud_circle(painter, at, id == open ? 6 : 3, colour);
        }
        painter_text(painter, lesson_title(id), (Vec2){at.x + 20, at.y},
                     (TextStyle){17, .colour = colour});
    }
}
