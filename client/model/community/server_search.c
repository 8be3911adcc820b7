#include "client/model/community/server_search.h"

#include "shared/base/name.h"
#include "shared/base/text.h"

#include <string.h>

int32_t listed_server_people(const ListedServer *server) {
    return MAX(server->description.info.players - server->description.info.bots, 0);
}

bool contact_plays_on(const Contact *contact, PublicKey server) {
    return contact_can_be_joined(contact) && keys_equal(contact->presence.server, server);
}

// In any letter case.
static bool contains(const char *text, const Skeleton *word) {
    Skeleton whole;
    skeleton_make(&whole, text);
    for (int32_t start = 0; start + word->count <= whole.count; start++) {
        int32_t same = 0;
        while (same < word->count &&
               whole.letters[start + same].lower == word->letters[same].lower) {
            same++;
        }
        if (same == word->count) {
            return true;
        }
    }
    return false;
}

static bool has_words(const ListedServer *server, const char *words) {
    static const char SEPARATORS[] = " \"";
    const ServerInfo *info = &server->description.info;
    bool has_all = true;
    while (has_all && *words != '\0') {
        const size_t length = strcspn(words, SEPARATORS);
        char text[TITLE_SIZE] = "";
        text_append(text, sizeof text, "%.*s", (int)length, words);
        words += length + strspn(words + length, SEPARATORS);
        Skeleton word;
        skeleton_make(&word, text);
        has_all = contains(info->name, &word) || contains(info->map, &word) ||
                  contains(info->mode, &word) || contains(server->owner.name, &word);
    }
    return has_all;
}

static bool has_friends(const ListedServer *server, const CommunityModel *model) {
    bool found = community_relation(model, server->owner.key) == RELATION_FRIEND;
    for (int32_t i = 0; !found && i < model->contacts.count; i++) {
        found = contact_plays_on(&model->contacts.items[i], server->key);
    }
    return found;
}

// Bots give their places to people.
static bool passes(const ServerSearch *search, const ListedServer *server,
                   const CommunityModel *model) {
    const ServerInfo *info = &server->description.info;
    const int32_t people = listed_server_people(server);
    return (!search->has_people || people > 0) &&
           (!search->has_room || people < info->max_players) &&
           (!search->has_no_password || !info->has_password) &&
           (search->mode[0] == '\0' || text_equal(search->mode, info->mode)) &&
           (!search->has_friends || has_friends(server, model)) && has_words(server, search->words);
}

typedef struct {
    const ListedServer *server;
    ServerSort sort;
} SortItem;

static int compare_items(const void *first, const void *second) {
    const ServerSort sort = ((const SortItem *)first)->sort;
    const ListedServer *a = ((const SortItem *)first)->server;
    const ListedServer *b = ((const SortItem *)second)->server;
    const ServerInfo *x = &a->description.info;
    const ServerInfo *y = &b->description.info;
    int order = (a->description.protocol != PROTOCOL_VERSION) -
                (b->description.protocol != PROTOCOL_VERSION);
    if (order == 0) {
        order = sort == SORT_BY_PEOPLE ? listed_server_people(b) - listed_server_people(a)
                : sort == SORT_BY_MAP  ? compare_names(x->map, y->map)
                : sort == SORT_BY_MODE ? compare_names(x->mode, y->mode)
                                       : 0;
    }
    order = order != 0 ? order : compare_names(x->name, y->name);
    return order != 0 ? order : memcmp(a->key.bytes, b->key.bytes, KEY_BYTES);
}

int32_t server_search_run(const ServerSearch *search, const CommunityModel *model,
                          int32_t found[MAX_LISTED_SERVERS]) {
    SortItem items[MAX_LISTED_SERVERS];
    int32_t count = 0;
    for (int32_t i = 0; i < model->servers.count; i++) {
        if (passes(search, &model->servers.items[i], model)) {
            items[count++] = (SortItem){&model->servers.items[i], search->sort};
        }
    }
    qsort(items, (size_t)count, sizeof items[0], compare_items);
    for (int32_t i = 0; i < count; i++) {
        found[i] = (int32_t)(items[i].server - model->servers.items);
    }
    return count;
}

typedef enum { MATCH_NAME, MATCH_NAME_IN_ANY_CASE, MATCH_COUNT } MatchKind;

static bool matches(const ListedServer *server, const char *text, MatchKind kind) {
    const char *name = server->description.info.name;
    PublicKey key;
    // A server that is named after another's key must not stand in for it.
    if (key_parse(text, &key)) {
        return keys_equal(key, server->key);
    }
    return kind == MATCH_NAME ? text_equal(name, text) : text_equal_ignoring_case(name, text);
}

const ListedServer *listed_servers_find(const ListedServers *servers, const char *name_or_key,
                                        Error *error) {
    for (MatchKind kind = 0; kind < MATCH_COUNT; kind++) {
        const ListedServer *found = NULL;
        int32_t count = 0;
        error_set(error, "several servers are called \"%s\"; give one of their keys:", name_or_key);
        for (int32_t i = 0; i < servers->count; i++) {
            if (matches(&servers->items[i], name_or_key, kind)) {
                found = &servers->items[i];
                count++;
                text_append(error->text, sizeof error->text, " %s", key_text(found->key).text);
            }
        }
        if (count > 0) {
            return count == 1 ? found : NULL;
        }
    }
    error_set(error, "the community lists no server \"%s\"; --list-servers shows those it has",
              name_or_key);
    return NULL;
}
