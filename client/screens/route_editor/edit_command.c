#include "client/screens/route_editor/edit_command.h"

void commands_add(EditCommands *commands, EditCommand command) {
    assert(commands->count < COUNT_OF(commands->items));
    commands->items[commands->count++] = command;
}

void commands_add_kind(EditCommands *commands, EditKind kind) {
    commands_add(commands, (EditCommand){.kind = kind});
}

void commands_add_go_to_press(EditCommands *commands, const EditorView *view, PressId id) {
    const Press *press = &route_presses(view->route, id.track)->items[id.index];
    commands_add(commands, (EditCommand){EDIT_SELECT, .press = id});
    commands_add_kind(commands, EDIT_PAUSE);
    commands_add(commands, (EditCommand){EDIT_SEEK, .value = press->start});
}

void commands_add_go_to_step(EditCommands *commands, const EditorView *view, int32_t step) {
    commands_add_kind(commands, EDIT_DROP);
    commands_add_kind(commands, EDIT_PAUSE);
    commands_add(commands, (EditCommand){EDIT_SEEK, .value = step});
    commands_add(commands,
                 (EditCommand){EDIT_SELECT_AT_PLAYHEAD, .track = view->selection->id.track});
}
