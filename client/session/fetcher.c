#include "session/fetcher.h"

#include "session/map_shelf.h"

#include <string.h>

enum { REPORT_EVERY = 8 * MAP_CHUNK };

void fetcher_release(Fetcher *fetcher) {
    free(fetcher->data.items);
    fetcher->data.items = NULL;
    fetcher->data.count = fetcher->data.capacity = 0;
    fetcher->active = false;
}

static void report(const Fetcher *fetcher, Connection *connection) {
    connection_send(connection, &(Message){MESSAGE_FETCH, .fetch = {fetcher->welcome.first_tick,
                                                                    fetcher->data.count}});
}

Map *fetcher_begin(Fetcher *fetcher, Connection *connection, const WelcomeMessage *welcome) {
    fetcher_release(fetcher);
    fetcher->welcome = *welcome;
    Map *map = map_shelf_find(fetcher->cache, welcome->map_name, welcome->map_digest);
    if (map == NULL) {
        fetcher->active = true;
        report(fetcher, connection);
    }
    return map;
}

static Map *finish(Fetcher *fetcher, Connection *connection) {
    const MapOffer offer = {fetcher->welcome.map_digest,
                            {fetcher->data.items, (size_t)fetcher->data.count}};
    Error error;
    Map *map = map_offer_open(&offer, &error);
    if (map != NULL) {
        map_shelf_keep(fetcher->cache, &offer);
    } else {
        error_add_context(&error, "the server's map \"%s\" is broken", fetcher->welcome.map_name);
        connection_close(connection, PARTING_REFUSED, error.text);
    }
    fetcher_release(fetcher);
    return map;
}

Map *fetcher_take(Fetcher *fetcher, Connection *connection, const ChunkMessage *chunk) {
    if (!fetcher->active || chunk->first_tick != fetcher->welcome.first_tick) {
        return NULL; // of a map that has since been changed
    }
    const int32_t before = fetcher->data.count;
    LIST_RESERVE(fetcher->data, before + chunk->size);
    memcpy(&fetcher->data.items[before], chunk->data, (size_t)chunk->size);
    fetcher->data.count += chunk->size;
    if (fetcher->data.count >= fetcher->welcome.map_size) {
        return finish(fetcher, connection);
    }
    if (fetcher->data.count / REPORT_EVERY != before / REPORT_EVERY) {
        report(fetcher, connection);
    }
    return NULL;
}
