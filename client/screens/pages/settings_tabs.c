#include "client/screens/pages/settings_tabs.h"

#include "shared/base/text.h"

void settings_tabs(const PageContext *context, Rect *body) {
    static const struct {
        const char *label, *path;
    } TABS[] = {{"Player", "/settings/player"},
                {"Controls", "/settings/controls"},
                {"Pad", "/settings/pad"},
                {"Video", "/settings/video"},
                {"HUD", "/settings/hud"},
                {"Audio", "/settings/audio"},
                {"Accessibility", "/settings/accessibility"},
                {"Mods", "/settings/mods"},
                {"Friends", "/settings/friends"},
                {"Problems", "/settings/problems"}};
    Rect row = cut_top(body, 36);
    cut_top(body, 0);
    // Each is as wide as its label, and they share the rest of the row equally.
    float widths[COUNT_OF(TABS)];
    float spare = row.width + UI_GAP;
    for (int32_t i = 0; i < COUNT_OF(TABS); i++) {
        widths[i] = painter_measure(&context->ui->painter, TABS[i].label, TEXT_NOTE);
        spare -= widths[i] + UI_GAP;
    }
    for (int32_t i = 0; i < COUNT_OF(TABS); i++) {
        const bool shown = text_equal(context->path, TABS[i].path);
        const Rect tab = cut_left(&row, widths[i] + spare / (float)COUNT_OF(TABS));
        if (ui_toggle_button(context->ui, tab, TABS[i].label, shown)) {
            page_stack_replace(context->stack, TABS[i].path);
        }
        if (shown) {
            ui_prefer_last(context->ui);
        }
    }
}
