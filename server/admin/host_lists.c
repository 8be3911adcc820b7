#include "server/admin/host_lists.h"

#include "server/admin/host_actions.h"
#include "server/admin/rotation_commands.h"
#include "shared/base/hash.h"
#include "shared/base/text.h"
#include "shared/base/worker.h"
#include "shared/mod/mod_folder.h"

#include <string.h>

enum { TICKS_BETWEEN_SENDS = 3 };

typedef LIST(HostListItem) Items;

// What the server's folders hold.
typedef struct {
    char folder[PATH_SIZE];
    Items maps, mods;
} FolderSearch;

struct HostLists {
    HostListsContext context;
    Worker *worker;
    FolderSearch *search; // the worker's; NULL unless one is under way
    FolderSearch found;
    uint64_t found_maps_hash;
    Items scratch;
    LogLine log[LOG_KEPT_LINES]; // a ring buffer
    int64_t logged;
};

// Zeroed with its padding, since lists are compared by a hash of their bytes. NULL if it is full.
static HostListItem *add_item(Items *items, const char *id, const char *title) {
    if (items->count == HOST_LIST_MOST_ITEMS) {
        return NULL;
    }
    HostListItem *item = LIST_ADD(*items);
    memset(item, 0, sizeof *item);
    text_copy(item->id, sizeof item->id, id);
    text_copy(item->title, sizeof item->title, title);
    return item;
}

static bool has_id(const Items *items, const char *id) {
    for (int32_t i = 0; i < items->count; i++) {
        if (text_equal(items->items[i].id, id)) {
            return true;
        }
    }
    return false;
}

static uint64_t hash_items(const Items *items) {
    return hash_bytes(0, items->items, (size_t)items->count * sizeof(HostListItem)) | 1;
}

static void add_found_map(const FoundMap *map, void *context) {
    Items *maps = context;
    HostListItem *item = has_id(maps, map->id) ? NULL : add_item(maps, map->id, map->name);
    if (item != NULL) {
        item->shipped = map->shipped;
    }
}

static void add_found_mod(const char *folder, void *context) {
    add_item(context, path_file_name(folder), path_file_name(folder));
}

static void search_folders(void *job, void *context) {
    (void)context;
    FolderSearch *search = job;
    map_search_all(search->folder, add_found_map, &search->maps);
    mod_folders_visit(search->folder, add_found_mod, &search->mods);
}

static void take_search(HostLists *lists) {
    FolderSearch *search = worker_take(lists->worker);
    if (search != NULL) {
        free(lists->found.maps.items);
        free(lists->found.mods.items);
        lists->found = *search;
        lists->found_maps_hash = hash_items(&search->maps);
        free(search);
        lists->search = NULL;
    }
}

HostLists *host_lists_create(const HostListsContext *context, bool threaded) {
    HostLists *lists = NEW(HostLists);
    lists->context = *context;
    lists->worker = worker_create(threaded ? "host lists" : NULL, search_folders, NULL);
    return lists;
}

void host_lists_destroy(HostLists *lists) {
    worker_cancel(lists->worker);
    take_search(lists);
    worker_destroy(lists->worker);
    free(lists->found.maps.items);
    free(lists->found.mods.items);
    free(lists->scratch.items);
    free(lists);
}

void host_lists_subscribe(HostLists *lists, Client *client) {
    const Role role = permissions_role(lists->context.permissions, client->key);
    client->staff.wants_lists = true;
    if (lists->search == NULL && host_action_is_allowed(HOST_ACTION_MAP, role)) {
        lists->search = NEW(FolderSearch);
        memcpy(lists->search->folder, config_content_folder(lists->context.config), PATH_SIZE);
        worker_post(lists->worker, lists->search);
    }
}

static void list_mods(const HostLists *lists, Items *items) {
    const Game *game = lists->context.game;
    const ModLibrary *library = &game->rotation.mods;
    for (int32_t i = 0; i < library->count; i++) {
        const Mod *mod = library->items[i].mod;
        HostListItem *item = add_item(items, mod->manifest.name, mod->manifest.title);
        if (item != NULL) {
            item->has_rules = mod->server != NULL;
            item->active = ruleset_find_mod(&game->ruleset, mod->manifest.name) >= 0 &&
                           !(item->has_rules && game_mod_has_failed(game));
        }
    }
    // Those that are not loaded yet are known only by their folders' names.
    for (int32_t i = 0; i < lists->found.mods.count; i++) {
        const char *name = lists->found.mods.items[i].id;
        if (mod_library_find(library, name) == NULL) {
            add_item(items, name, name);
        }
    }
}

static void list_rotation(const HostLists *lists, Items *items) {
    const Rotation *rotation = &lists->context.game->rotation;
    const ServerConfig *config = lists->context.config;
    int32_t indexes[MAX_ROTATION];
    const int32_t count = rotation_list_indexes(rotation, config, indexes);
    for (int32_t i = 0; i < count; i++) {
        const Map *map = rotation->maps[indexes[i]];
        const RuleChanges *changes = &rotation->changes[indexes[i]];
        HostListItem *item = add_item(items, map->name, map->name);
        item->active = indexes[i] == rotation->current;
        if (changes->text[0] != '\0') {
            const Ruleset ruleset = rotation_ruleset(rotation, config, changes, map);
            text_copy(item->detail, sizeof item->detail, ruleset_title(&ruleset));
        }
    }
}

// The newest first.
static void list_bans(const HostLists *lists, Items *items) {
    const Permissions *permissions = lists->context.permissions;
    for (int32_t i = permissions->sanctions.count - 1; i >= 0; i--) {
        const Sanction *ban = &permissions->sanctions.items[i];
        const int64_t seconds = permissions_seconds_left(permissions, ban);
        HostListItem *item =
            ban->kind == SANCTION_BAN && seconds > 0 ? add_item(items, "", ban->name) : NULL;
        if (item != NULL) {
            item->key = ban->key;
            item->minutes = (int32_t)MIN((seconds + 59) / 60, INT32_MAX);
            text_copy(item->detail, sizeof item->detail, ban->reason);
        }
    }
}

static const struct {
    HostActionKind needs;                               // the action that the list is for
    void (*fill)(const HostLists *lists, Items *items); // NULL for the maps that were found
} LISTS[] = {
    [HOST_LIST_MAPS] = {HOST_ACTION_MAP, NULL},
    [HOST_LIST_MODS] = {HOST_ACTION_MOD, list_mods},
    [HOST_LIST_ROTATION] = {HOST_ACTION_ROTATION_ADD, list_rotation},
    [HOST_LIST_BANS] = {HOST_ACTION_UNBAN, list_bans},
};
ASSERT_ROWS(LISTS, HOST_LIST_COUNT);

// A list that the role has no use for is empty, and has the hash 0.
static void send_list(HostLists *lists, Client *client, Role role, HostListKind kind) {
    const Items *items = &lists->scratch;
    lists->scratch.count = 0;
    uint64_t hash = 0;
    if (host_action_is_allowed(LISTS[kind].needs, role) && LISTS[kind].fill == NULL) {
        items = &lists->found.maps;
        hash = lists->found_maps_hash;
    } else if (host_action_is_allowed(LISTS[kind].needs, role)) {
        LISTS[kind].fill(lists, &lists->scratch);
        hash = hash_items(items);
    }
    if (hash == client->staff.list_hashes[kind]) {
        return;
    }
    client->staff.list_hashes[kind] = hash;
    Message message = {MESSAGE_HOST_LIST, .host_list = {.kind = kind, .count = items->count}};
    for (int32_t i = 0; i < MAX(items->count, 1); i++) {
        message.host_list.index = i;
        message.host_list.item = i < items->count ? items->items[i] : (HostListItem){0};
        client_table_send(lists->context.clients, client, &message);
    }
}

// The log has team chat and the host's folders, which moderators are not shown.
static void send_log(const HostLists *lists) {
    const ClientTable *clients = lists->context.clients;
    for (int32_t i = 0; i < clients->list.count; i++) {
        Client *client = clients->list.items[i];
        if (!client->staff.wants_lists ||
            permissions_role(lists->context.permissions, client->key) != ROLE_ADMIN) {
            continue;
        }
        int64_t *sent = &client->staff.log_lines;
        for (*sent = MAX(*sent, lists->logged - LOG_KEPT_LINES); *sent < lists->logged; (*sent)++) {
            client_table_send(
                clients, client,
                &(Message){MESSAGE_HOST_LOG, .host_log = lists->log[*sent % LOG_KEPT_LINES]});
        }
    }
}

// It is sent at once, so that a command's line comes before its answers.
static void keep_log_line(void *context, const LogLine *line) {
    HostLists *lists = context;
    lists->log[lists->logged++ % LOG_KEPT_LINES] = *line;
    send_log(lists);
}

LogListener host_lists_log_listener(HostLists *lists) {
    return (LogListener){keep_log_line, lists};
}

void host_lists_send(HostLists *lists) {
    if (game_last_tick(lists->context.game) % TICKS_BETWEEN_SENDS != 0) {
        return;
    }
    take_search(lists);
    const ClientTable *clients = lists->context.clients;
    for (int32_t i = 0; i < clients->list.count; i++) {
        Client *client = clients->list.items[i];
        if (!client->staff.wants_lists) {
            continue;
        }
        const Role role = permissions_role(lists->context.permissions, client->key);
        for (HostListKind kind = 0; kind < HOST_LIST_COUNT; kind++) {
            send_list(lists, client, role, kind);
        }
    }
    send_log(lists);
}
