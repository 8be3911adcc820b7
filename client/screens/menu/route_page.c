// /route: the route editor, over any other page or match, and the storing of what it makes.
#include "client/screens/menu/page.h"

#include "shared/base/clock.h"
#include "shared/map/map_load.h"

#include <stdio.h>

// Failing its own version of the map, any other still shows roughly where the track goes.
static Map *map_for(Menu *menu, const Run *run) {
    Error error;
    Map *map = run_library_load_map(menu->library, run, &error);
    const ListedMap *shelved =
        map == NULL ? map_list_find_version(menu_shelf(menu), run->map_name, run->map_hash) : NULL;
    return shelved != NULL ? map_load(shelved->source, &error) : map;
}

void menu_edit_route(Menu *menu, const Run *run) {
    route_editor_destroy(menu->route_editor);
    menu->route_editor = route_editor_create(&menu->art, run, map_for(menu, run));
}

bool menu_may_quit(Menu *menu) {
    RouteEditor *editor = menu->route_editor;
    if (editor == NULL || menu->quits_after_route ||
        !route_is_unsaved(route_editor_route(editor))) {
        return true;
    }
    route_editor_ask(editor);
    menu->quits_after_route = true;
    return false;
}

static void begin_save(Menu *menu, Route *route, bool then_leave) {
    Error error;
    Run *run = route_export(route, clock_date(), &error);
    if (run != NULL &&
        run_library_save(menu->library, run, route_editor_map(menu->route_editor), &error)) {
        route_begin_save(route, (RouteSave){run->id, run->map_hash, then_leave});
    } else {
        menu->ui.sound = UI_SOUND_ERROR;
        menu_tell(menu, error.text);
    }
    run_destroy(run);
}

// A route is only called saved, and only left, once it is on the disk. Returns whether to leave.
static bool follow_save(Menu *menu, Route *route) {
    run_library_update(menu->library);
    const RouteSave *save = route_pending_save(route);
    if (save == NULL || run_library_is_saving(menu->library, save->map_hash, save->id)) {
        return false;
    }
    const bool saved = run_library_find(menu->library, save->map_hash, save->id) != NULL;
    route_end_save(route, saved);
    if (!saved) {
        menu->ui.sound = UI_SOUND_ERROR; // the logbook's alert says why
        return false;
    }
    const bool chosen = runs_choose(menu, save->map_hash, save->id);
    char text[CHAT_SIZE];
    snprintf(text, sizeof text, "Saved as the ghost %.8s, which %s", run_id_text(save->id).text,
             chosen ? "will race with you" : "is under Runs");
    menu_tell(menu, text);
    return save->then_leave && !route_is_unsaved(route);
}

void route_page(Menu *menu, Rect body) {
    (void)body;
    const EditorResult wish = route_editor_run(menu->route_editor, &menu->ui);
    Route *route = route_editor_route(menu->route_editor);
    if (wish.save) {
        begin_save(menu, route, wish.leave);
    }
    if (follow_save(menu, route) || (wish.leave && !wish.save)) {
        route_editor_destroy(menu->route_editor);
        menu->route_editor = NULL;
        menu->ui.sound = UI_SOUND_BACK;
        menu->wish.kind = menu->quits_after_route ? APP_QUIT : APP_NONE;
    }
    menu->quits_after_route &=
        menu->route_editor != NULL &&
        (route_editor_is_asking(menu->route_editor) || route_pending_save(route) != NULL);
}
