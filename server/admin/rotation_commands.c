#include "server/admin/rotation_commands.h"

#include "shared/base/text.h"
#include "shared/map/map_load.h"
#include "shared/map/map_search.h"

#include <string.h>

// The rotation as it is to be: each entry is an index of the present one, or ADDED_MAP.
enum { ADDED_MAP = -1 };
typedef struct {
    int32_t count;
    int32_t indexes[MAX_ROTATION];
    Rotation added; // its first map, if any
} RotationEdit;

int32_t rotation_list_indexes(const Rotation *rotation, const ServerConfig *config,
                              int32_t indexes[MAX_ROTATION]) {
    if (rotation->count == 1 && !config_has_rotation(config)) {
        indexes[0] = rotation->current;
        return 1;
    }
    for (int32_t i = 0; i < rotation->count; i++) {
        indexes[i] = i;
    }
    return rotation->count;
}

// What loads that map again: a shipped map's name, or a path.
static const char *source_of(const Rotation *rotation, int32_t index) {
    const char *name = rotation->maps[index]->name;
    const char *path = rotation->files[index].paths.items;
    char shipped[PATH_SIZE];
    Error error;
    const bool has_name =
        path == NULL || (map_locate_shipped(name, shipped, &error) && text_equal(shipped, path));
    return has_name ? name : path;
}

static bool keeps_current_map(const Rotation *rotation, const RotationEdit *edit) {
    bool keeps = false;
    for (int32_t i = 0; i < edit->count; i++) {
        keeps = keeps || edit->indexes[i] == rotation->current;
    }
    return keeps;
}

// Writes the edit as the settings `map` and `rotation`. One map that is being played is no
// rotation.
static bool describe(const Rotation *rotation, const RotationEdit *edit, ServerConfig *config,
                     Error *error) {
    char list[2 * PATH_SIZE] = "";
    bool has_changes = false;
    for (int32_t i = 0; i < edit->count; i++) {
        const bool is_added = edit->indexes[i] == ADDED_MAP;
        const Rotation *from = is_added ? &edit->added : rotation;
        const int32_t index = is_added ? 0 : edit->indexes[i];
        const char *changes = from->changes[index].text;
        has_changes = has_changes || changes[0] != '\0';
        text_append(list, sizeof list, "%s%s%s%s", i > 0 ? "," : "", source_of(from, index),
                    changes[0] != '\0' ? ":" : "", changes);
    }
    if (strlen(list) >= PATH_SIZE) {
        return FAIL(error, "the rotation's paths are over %d bytes in all", PATH_SIZE - 1);
    }
    const bool is_one_map = edit->count == 1 && !has_changes && keeps_current_map(rotation, edit);
    config->map[0] = config->rotation[0] = '\0';
    memcpy(is_one_map ? config->map : config->rotation, list, strlen(list) + 1);
    return true;
}

static void take_map(Rotation *to, int32_t place, Rotation *from, int32_t index) {
    to->maps[place] = from->maps[index];
    to->files[place] = from->files[index];
    to->changes[place] = from->changes[index];
    from->maps[index] = NULL;
    from->files[index] = (MapFile){0};
}

// The map being played stays loaded, as the extra map if it has been removed.
static void rearrange(Rotation *rotation, RotationEdit *edit) {
    Rotation *old = NEW(Rotation);
    *old = *rotation;
    *rotation = (Rotation){.current_changes = old->current_changes,
                           .mods = old->mods,
                           .count = edit->count,
                           .current = EXTRA_MAP,
                           .turn = (old->turn + edit->count - 1) % edit->count};
    old->mods = (ModLibrary){0};
    for (int32_t place = 0; place < edit->count; place++) {
        const int32_t index = edit->indexes[place];
        take_map(rotation, place, index == ADDED_MAP ? &edit->added : old,
                 index == ADDED_MAP ? 0 : index);
        rotation->current = index == old->current ? place : rotation->current;
        rotation->turn = index == old->current || index == old->turn ? place : rotation->turn;
    }
    if (rotation->current == EXTRA_MAP) {
        take_map(rotation, EXTRA_MAP, old, old->current);
        rotation->changes[EXTRA_MAP] = (RuleChanges){0};
    }
    rotation_release(old);
    free(old);
}

static bool apply_edit(ConsoleContext *context, RotationEdit *edit) {
    LiveConfig *live = context->live_config;
    if (!describe(live->rotation, edit, live->config, &context->error)) {
        return false;
    }
    rearrange(live->rotation, edit);
    // Matches that ended before there was a rotation do not move it on.
    Game *game = context->game;
    game->matches_to_stay =
        MAX(game->matches_to_stay, game_state(game)->stages[MAIN_STAGE].matches);
    return true;
}

static bool add(ConsoleContext *context, RotationEdit *edit) {
    LiveConfig *live = context->live_config;
    if (edit->count == MAX_ROTATION) {
        return FAIL(&context->error, "a rotation has at most %d maps", MAX_ROTATION);
    }
    char id[PATH_SIZE];
    char source[PATH_SIZE];
    if (!console_take_value(context, id)) {
        return false;
    }
    map_source_of_id(id, config_content_folder(live->config), source);
    const int32_t loaded = rotation_find(live->rotation, source);
    const RotationNames names =
        rotation_names_of_one(loaded >= 0 ? source_of(live->rotation, loaded) : source);
    edit->indexes[edit->count++] = ADDED_MAP;
    if (!rotation_loader_take(live->loader, &names, &edit->added, &context->error)) {
        return false;
    }
    // A map that does not suit the host's mode brings its own, as a race course does.
    const Map *map = edit->added.maps[0];
    const Mode *hosts =
        rotation_ruleset(live->rotation, live->config, &(RuleChanges){""}, map).mode;
    const Mode *suited = mode_for_map(hosts, map);
    text_copy(edit->added.changes[0].text, sizeof(RuleChanges),
              suited != hosts && !suited->tutorial ? suited->name : "");
    return rotation_check_rules(&edit->added, &live->rotation->mods, live->config, &context->error);
}

// People count from 1.
static bool take_place(ConsoleContext *context, const RotationEdit *edit, int32_t *place) {
    char word[32];
    text_take_word(&context->rest, word, sizeof word);
    int64_t number = 0;
    if (!text_to_int(word, &number) || number < 1 || number > edit->count) {
        return FAIL(&context->error, "give a place in the rotation, from 1 to %d", edit->count);
    }
    *place = (int32_t)number - 1;
    return true;
}

static void move_entry(RotationEdit *edit, int32_t from, int32_t to) {
    const int32_t moved = edit->indexes[from];
    for (const int32_t step = to > from ? 1 : -1; from != to; from += step) {
        edit->indexes[from] = edit->indexes[from + step];
    }
    edit->indexes[to] = moved;
}

static bool take_edit(ConsoleContext *context, RotationEdit *edit) {
    char verb[16];
    text_take_word(&context->rest, verb, sizeof verb);
    int32_t from = 0;
    int32_t to = edit->count - 1;
    if (text_equal_ignoring_case(verb, "add")) {
        return add(context, edit);
    }
    const bool removes = text_equal_ignoring_case(verb, "remove");
    if (!removes && !text_equal_ignoring_case(verb, "move")) {
        return FAIL(&context->error, "rotation takes add MAP, remove PLACE or move PLACE PLACE");
    }
    if (!take_place(context, edit, &from) || (!removes && !take_place(context, edit, &to))) {
        return false;
    }
    move_entry(edit, from, to);
    edit->count -= removes;
    return edit->count > 0 || FAIL(&context->error, "the last map cannot be removed");
}

bool console_rotation(ConsoleContext *context) {
    const LiveConfig *live = context->live_config;
    const Rotation *rotation = live->rotation;
    RotationEdit *edit = NEW(RotationEdit);
    edit->count = rotation_list_indexes(rotation, live->config, edit->indexes);
    const bool done =
        context->rest[0] == '\0' || (take_edit(context, edit) && apply_edit(context, edit));
    if (done) {
        char list[CHAT_SIZE] = "";
        const int32_t count = rotation_list_indexes(rotation, live->config, edit->indexes);
        for (int32_t i = 0; i < count; i++) {
            text_append(list, sizeof list, "%s%d %s", i > 0 ? ", " : "", i + 1,
                        rotation->maps[edit->indexes[i]]->name);
        }
        console_answer(context, "the rotation is: %s", list);
    }
    rotation_release(&edit->added);
    free(edit);
    return done;
}
