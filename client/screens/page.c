#include "client/screens/page.h"

#include "client/view/world/tee_views.h"

#define SCREEN_MARGIN 14.0F
#define SHEET_PADDING 20.0F

AppAction *page_add_action(const PageContext *context, AppActionKind kind) {
    AppAction *action = app_actions_add(context->actions, kind);
    action->seat = context->seat;
    return action;
}

Rect page_sheet(const PageContext *context, Vec2 size) {
    const UiPainter *painter = &context->ui->painter;
    const Rect room = rect_grow(painter->area, -SCREEN_MARGIN);
    const Rect sheet =
        rect_around(rect_centre(room), fminf(size.x, room.width), fminf(size.y, room.height));
    painter_panel(painter, sheet, 22, COLOUR_PAGE);
    return rect_grow(sheet, -SHEET_PADDING);
}

TeeSkin page_skin(const PageContext *context, const Profile *profile, Team team) {
    const TeeLook look = tee_look_from_profile(profile);
    return skin_resolve(context->art, &look, team);
}
