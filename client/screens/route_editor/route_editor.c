#include "client/screens/route_editor/route_editor.h"

#include "client/screens/route_editor/hint_bar.h"
#include "client/screens/route_editor/panels.h"
#include "client/screens/route_editor/timeline_keys.h"
#include "client/screens/route_editor/timeline_painter.h"
#include "client/ui/widgets.h"

#define TIMELINE_HEIGHT 162.0F
#define MAX_FRAME_SECONDS 0.1

typedef struct {
    Rect header, map, side, toolbar, timeline, hints;
} EditorLayout;

RouteEditor *route_editor_create(const RenderAssets *art, const Run *run, Map *map) {
    RouteEditor *editor = NEW(RouteEditor);
    editor->art = *art;
    editor->map = map;
    editor->route = route_open(run, map);
    editor->selection.id = (PressId){TRACK_LEFT, NO_PRESS};
    const EditorView view = route_editor_view(editor);
    editor->map_pane = map_pane_make(&view);
    editor->timeline = timeline_pane_make();
    return editor;
}

void route_editor_destroy(RouteEditor *editor) {
    if (editor != NULL) {
        selection_release(&editor->selection);
        map_scene_release(&editor->scene);
        route_close(editor->route);
        map_destroy(editor->map);
        free(editor);
    }
}

Route *route_editor_route(const RouteEditor *editor) {
    return editor->route;
}

const Map *route_editor_map(const RouteEditor *editor) {
    return editor->map;
}

EditorView route_editor_view(const RouteEditor *editor) {
    return (EditorView){editor->route, &editor->playhead, &editor->selection};
}

static bool is_dragging(const RouteEditor *editor) {
    return editor->map_pane.drag != MAP_DRAG_NONE || editor->timeline.drag != TIMELINE_DRAG_NONE;
}

static void end_drag(RouteEditor *editor) {
    editor->map_pane.drag = MAP_DRAG_NONE;
    editor->timeline.drag = TIMELINE_DRAG_NONE;
    selection_drop(&editor->selection, editor->route);
}

void route_editor_ask(RouteEditor *editor) {
    end_drag(editor);
    editor->playhead.playing = false;
    editor->asking = true;
}

bool route_editor_is_asking(const RouteEditor *editor) {
    return editor->asking;
}

// --- Commands

// An edit pauses playback. One that is not possible plays the error sound.
static bool begin_edit(RouteEditor *editor, Ui *ui, bool possible) {
    if (!possible || !route_is_editable(editor->route)) {
        ui->sound = UI_SOUND_ERROR;
        return false;
    }
    editor->playhead.playing = false;
    return true;
}

// The playhead follows a press's start or end as it moves.
static void set_handle_value(RouteEditor *editor, int32_t value) {
    Route *route = editor->route;
    const EditHandle handle = editor->selection.handle;
    if (selection_set_value(&editor->selection, route, value) && handle <= HANDLE_END) {
        const int32_t step =
            handle_value(handle, selection_press(&editor->selection, route), route);
        playhead_seek(&editor->playhead, route, step - (handle == HANDLE_END));
    }
}

// For a change that replaces the key tracks, after which the selection would be stale.
static void replace_tracks(RouteEditor *editor, void (*change)(Route *route)) {
    end_drag(editor);
    change(editor->route);
    editor->playhead.step = MIN(editor->playhead.step, route_span(editor->route));
    selection_pick(&editor->selection, editor->route, editor->selection.id.track,
                   editor->playhead.step);
}

static void apply_command(RouteEditor *editor, Ui *ui, EditCommand command, EditorResult *result) {
    const EditorView view = route_editor_view(editor);
    Route *route = editor->route;
    Playhead *playhead = &editor->playhead;
    Selection *selection = &editor->selection;
    switch (command.kind) {
    case EDIT_PAUSE:
        playhead->playing = false;
        break;
    case EDIT_TOGGLE_PLAY:
        playhead_toggle(playhead, route);
        break;
    case EDIT_CYCLE_SPEED:
        playhead->slowdown = (playhead->slowdown + 1) % SPEED_COUNT;
        break;
    case EDIT_SEEK:
        playhead_seek(playhead, route, command.value);
        break;
    case EDIT_ADVANCE:
        playhead_advance(playhead, route, command.amount);
        break;
    case EDIT_SELECT:
        selection->id = command.press;
        break;
    case EDIT_SELECT_AT_PLAYHEAD:
        selection_pick(selection, route, command.track, playhead->step);
        break;
    case EDIT_NEXT_PLAYER:
        replace_tracks(editor, route_select_next_player);
        map_pane_show_tee(&editor->map_pane, &view);
        break;
    case EDIT_ADD:
        selection_drop(selection, route);
        if (begin_edit(editor, ui, true) &&
            !selection_add(selection, route, playhead->step, command.value)) {
            ui->sound = UI_SOUND_ERROR;
        }
        break;
    case EDIT_DELETE:
        selection_drop(selection, route);
        if (begin_edit(editor, ui, selection->id.index != NO_PRESS)) {
            selection_delete(selection, route);
        }
        break;
    case EDIT_GRAB:
        if (begin_edit(editor, ui, selection->id.index != NO_PRESS)) {
            selection_grab(selection, route, command.handle);
        }
        break;
    case EDIT_SET_VALUE:
        set_handle_value(editor, command.value);
        break;
    case EDIT_DROP:
        selection_drop(selection, route);
        break;
    case EDIT_TOGGLE_MOVE_LATER:
        selection->moves_later = !selection->moves_later;
        break;
    case EDIT_UNDO:
        replace_tracks(editor, route_undo);
        break;
    case EDIT_REDO:
        replace_tracks(editor, route_redo);
        break;
    case EDIT_ZOOM_MAP:
        map_pane_zoom(&editor->map_pane, command.amount);
        break;
    case EDIT_ZOOM_TIMELINE:
        timeline_pane_zoom(&editor->timeline, route, command.amount, (float)playhead->step);
        break;
    case EDIT_FIT_MAP:
        map_pane_fit_route(&editor->map_pane, &view);
        break;
    case EDIT_SHOW_TEE:
        map_pane_show_tee(&editor->map_pane, &view);
        break;
    case EDIT_SAVE:
        result->save = true;
        break;
    case EDIT_LEAVE:
        if (route_is_unsaved(route)) {
            route_editor_ask(editor);
        } else {
            result->leave = true;
        }
        break;
    }
}

// Scrolls to a playhead that has moved. Whatever the mouse is using stays still under it.
static void follow_playhead(RouteEditor *editor, bool clicked_on_map) {
    const EditorView view = route_editor_view(editor);
    if (editor->playhead.moved && !clicked_on_map) {
        map_pane_show_tee(&editor->map_pane, &view);
    }
    if (editor->playhead.moved && (clicked_on_map || !is_dragging(editor))) {
        timeline_pane_show_playhead(&editor->timeline, &view);
    }
    editor->playhead.moved = false;
}

static void apply(RouteEditor *editor, Ui *ui, EditCommands commands, EditorResult *result) {
    for (int32_t i = 0; i < commands.count; i++) {
        apply_command(editor, ui, commands.items[i], result);
    }
    follow_playhead(editor, ui->input.pressed && editor->map_pane.drag != MAP_DRAG_NONE);
}

// --- The pipelines

void route_editor_load(RouteEditor *editor) {
    if (!editor->loaded) {
        editor->loaded = true;
        map_scene_load(&editor->scene, &editor->art, editor->map,
                       route_original(editor->route)->run);
    }
}

static EditorLayout lay_out(Rect screen) {
    Rect rest = rect_grow(screen, -UI_GAP);
    EditorLayout layout = {.header = cut_top(&rest, 36), .hints = cut_bottom(&rest, 18)};
    layout.timeline = cut_bottom(&rest, TIMELINE_HEIGHT);
    layout.toolbar = cut_bottom(&rest, 34);
    layout.side = cut_right(&rest, SIDE_WIDTH);
    layout.map = rest;
    return layout;
}

static void run_shortcuts(RouteEditor *editor, Ui *ui, EditorResult *result) {
    const EditorView view = route_editor_view(editor);
    Shortcuts *shortcuts = &editor->shortcuts;
    shortcuts_begin_frame(shortcuts, ui);
    for (int32_t i = 0; i < ui->input.taken; i++) {
        apply(editor, ui, shortcuts_read_event(shortcuts, &view, ui, &ui->input.queue.items[i]),
              result);
    }
    if (!ui->disabled) {
        apply(editor, ui, shortcuts_read_triggers(shortcuts, &view, editor->dt), result);
    }
}

static void run_panes(RouteEditor *editor, Ui *ui, EditorResult *result) {
    const EditorView view = route_editor_view(editor);
    if (ui->input.pressed || (is_dragging(editor) && !ui->input.held)) {
        end_drag(editor);
    }
    apply(editor, ui, map_pane_input(&editor->map_pane, &view, ui), result);
    // The keys go first, or the timeline's widget would take Enter as a click.
    if (editor->timeline.has_focus && !is_dragging(editor)) {
        apply(editor, ui, timeline_keys_input(&editor->shortcuts, &view, ui), result);
    }
    apply(editor, ui, timeline_pane_input(&editor->timeline, &view, ui), result);
    timeline_pane_clamp(&editor->timeline, editor->route);

    painter_solid_rect(&ui->painter, ui->painter.area, COLOUR_PAGE);
    if (editor->loaded) {
        map_scene_paint(&editor->scene, &ui->painter);
    }
    if (!route_is_editable(editor->route)) {
        read_only_notice_paint(editor->route, ui, editor->map_pane.area);
    }
    timeline_paint(&editor->timeline, &view, ui, editor->art.entity_art);
}

static void run_panels(RouteEditor *editor, Ui *ui, const EditorLayout *layout,
                       EditorResult *result) {
    const EditorView view = route_editor_view(editor);
    apply(editor, ui, toolbar_input(&view, ui, layout->toolbar), result);
    apply(editor, ui, side_panel_input(&view, ui, layout->side, &editor->splits), result);
    apply(editor, ui, header_panel_input(&view, ui, layout->header), result);
    hint_bar_paint(&view, ui, layout->hints, is_dragging(editor), editor->timeline.has_focus);
    if (ui_take_nav(ui, NAV_BACK)) {
        apply_command(editor, ui, (EditCommand){.kind = EDIT_LEAVE}, result);
    }
}

EditorResult route_editor_input(RouteEditor *editor, Ui *ui) {
    const EditorLayout layout = lay_out(ui->painter.area);
    editor->map_pane.area = layout.map;
    editor->timeline.area = layout.timeline;
    EditorResult result = {0};
    const bool asking = editor->was_asking;
    ui->disabled = asking;
    run_shortcuts(editor, ui, &result);
    run_panes(editor, ui, &result);
    run_panels(editor, ui, &layout, &result);
    ui->disabled = false;
    if (asking) {
        const UnsavedAnswer answer = unsaved_dialog_input(ui);
        result = (EditorResult){answer == UNSAVED_SAVE,
                                answer == UNSAVED_SAVE || answer == UNSAVED_DISCARD};
        editor->asking = answer == UNSAVED_NO_ANSWER;
    }
    result.save |= ui_take_nav(ui, NAV_MENU) && !asking;
    if (editor->asking != asking) {
        editor->was_asking = editor->asking;
        ui_reset_focus(ui);
    }
    return result;
}

float route_editor_update(RouteEditor *editor, Seconds now) {
    editor->dt = (float)fmin(now - editor->now, MAX_FRAME_SECONDS);
    editor->now = now;
    // Until its first input, the editor has no layout and has appended nothing to draw.
    if (!editor->loaded || editor->map_pane.area.width == 0) {
        return 1;
    }
    const EditorView view = route_editor_view(editor);
    playhead_update(&editor->playhead, editor->route, editor->dt);
    follow_playhead(editor, false);
    map_pane_update(&editor->map_pane, editor->map,
                    shortcuts_pan(&editor->shortcuts, &editor->selection), editor->dt);
    entity_layer_update(&editor->scene.entities, editor->route, editor->map, editor->playhead.step,
                        now);
    map_scene_update(&editor->scene, &editor->map_pane, &view, now);
    return camera_scaling_factor(&editor->map_pane.camera);
}
