#include "client/screens/route_editor/hint_bar.h"

#include "client/platform/input/keys.h"

typedef struct {
    const char *key, *pad, *meaning; // a NULL label hides it on that device
} Hint;

static void paint_hints(const Ui *ui, Rect area, const Hint *hints, int32_t count) {
    const UiPainter *painter = &ui->painter;
    const TextStyle style = {.size = 13};
    Vec2 at = {area.x + 4, rect_centre(area).y};
    for (const Hint *hint = hints; hint < hints + count; hint++) {
        const char *label = ui->input.device == DEVICE_GAMEPAD ? hint->pad : hint->key;
        if (label != NULL && at.x + painter_measure(painter, label, style) + 18 +
                                     painter_measure(painter, hint->meaning, style) <
                                 rect_right(area)) {
            at.x += painter_key_hint(painter, label, hint->meaning, at);
        }
    }
}

void hint_bar_paint(const EditorView *view, const Ui *ui, Rect area, bool dragging,
                    bool timeline_focused) {
    static const char *const HANDLES[] = {[HANDLE_WHOLE] = "move the press",
                                          [HANDLE_START] = "move its start",
                                          [HANDLE_END] = "move its end",
                                          [HANDLE_AIM] = "turn its aim",
                                          [HANDLE_WEAPON] = "change the weapon"};
    static const Hint MOUSE[] = {{"Drag a bar", NULL, "move or resize"},
                                 {"Drag in a gap", NULL, "add"},
                                 {"Drag the ring", NULL, "aim"},
                                 {"Wheel", NULL, "zoom"},
                                 {"Del", NULL, "delete"},
                                 {"Space", NULL, "play"},
                                 {"Ctrl+Z", NULL, "undo"},
                                 {"Drag the ruler", NULL, "scrub"},
                                 {"Drag the map", NULL, "pan"}};
    static const Hint BUTTONS[] = {{"Arrows", "D-pad", "choose a button"},
                                   {"Enter", "A", "press it"},
                                   {"Down", "Down", "to the timeline"},
                                   {"Space", "Y", "play"},
                                   {"Esc", "B", "leave"}};
    const EditHandle handle = view->selection->handle;
    const KeyName pan = key_labels("W A S D", "");
    const KeyName zoom = key_labels("Q E", " ");
    const Hint cursor[] = {{"Arrows", "D-pad", "step, lane"},
                           {"Enter", "A", view->selection->id.index != NO_PRESS ? "change" : "add"},
                           {"Tab", "LB RB", "next press"},
                           {"Del", "X", "delete"},
                           {"Space", "Y", "play"},
                           {"Ctrl+Z", "Back", "undo"},
                           {"Ctrl+S", "Start", "save"},
                           {"Shift", NULL, "10 steps"},
                           {NULL, "LT RT", "scrub"},
                           {pan.text, "Right stick", "pan"},
                           {zoom.text, NULL, "zoom"},
                           {"Esc", "B", "leave"}};
    const Hint changing[] = {{"Left Right", "Left Right", HANDLES[handle]},
                             {"Up Down", "Up Down", "change something else"},
                             {"Shift", NULL, "ten times as far"},
                             {NULL, handle == HANDLE_AIM ? "Right stick" : NULL, "point"},
                             {"Enter", "A", "done"}};
    const Hint read_only[] = {{"Arrows", "D-pad", "step"},
                              {"Space", "Y", "play"},
                              {pan.text, "Right stick", "pan"},
                              {zoom.text, NULL, "zoom"},
                              {"Esc", "B", "leave"}};
    if (!route_is_editable(view->route)) {
        paint_hints(ui, area, read_only, COUNT_OF(read_only));
    } else if (handle != HANDLE_NONE && !dragging) {
        paint_hints(ui, area, changing, COUNT_OF(changing));
    } else if (ui->input.device == DEVICE_MOUSE) {
        paint_hints(ui, area, MOUSE, COUNT_OF(MOUSE));
    } else if (timeline_focused) {
        paint_hints(ui, area, cursor, COUNT_OF(cursor));
    } else {
        paint_hints(ui, area, BUTTONS, COUNT_OF(BUTTONS));
    }
}
