#include "server/game/unsupported_notice.h"

#include "server/net/notify.h"
#include "shared/base/log.h"
#include "shared/base/text.h"

#include <stdio.h>
#include <string.h>

enum { MOST_NAMED = 3, ROOM_FOR_COUNT = sizeof "; and 99 more" };

// Returns how many of the list it names. The first always fits.
static int32_t summarise(const Map *map, char line[CHAT_SIZE]) {
    const MapNote *notes = map->unsupported.items;
    const int32_t count = map->unsupported.count;
    snprintf(line, CHAT_SIZE, "The map %s may not play as intended. Not supported: %s", map->name,
             notes[0].text);
    int32_t named = 1;
    while (named < MIN(count, MOST_NAMED) &&
           strlen(line) + strlen("; ") + strlen(notes[named].text) + ROOM_FOR_COUNT <= CHAT_SIZE) {
        text_append(line, CHAT_SIZE, "; %s", notes[named++].text);
    }
    if (named < count) {
        text_append(line, CHAT_SIZE, "; and %d more", count - named);
    }
    return named;
}

void unsupported_notice_log(const Map *map) {
    if (map->unsupported.count == 0) {
        return;
    }
    char line[CHAT_SIZE];
    const int32_t named = summarise(map, line);
    log_alert("%s", line);
    for (int32_t i = named; i < map->unsupported.count; i++) {
        log_warning("also not supported in %s: %s", map->name, map->unsupported.items[i].text);
    }
}

void unsupported_notice_send(const ClientTable *clients, const Client *client, const Map *map) {
    if (map->unsupported.count > 0) {
        char line[CHAT_SIZE];
        summarise(map, line);
        notify_on_channel(clients, client, CHANNEL_SERVER, line);
    }
}
