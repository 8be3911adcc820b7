#include "server/community/connection_table.h"

#include <string.h>

// The index of the first entry whose key is not less.
static int32_t lower_bound(const ConnectionTable *table, PublicKey key) {
    int32_t low = 0;
    for (int32_t high = table->count; low < high;) {
        const int32_t middle = (low + high) / 2;
        if (memcmp(table->items[middle].connection->key.bytes, key.bytes, KEY_BYTES) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

CommunityConnection *connection_table_add(ConnectionTable *table, PeerId peer,
                                          const PeerInfo *info) {
    CommunityConnection *connection = NEW(CommunityConnection);
    *connection = (CommunityConnection){peer, info->address, .key = info->key};
    const int32_t at = lower_bound(table, info->key);
    LIST_RESERVE(*table, table->count + 1);
    memmove(&table->items[at + 1], &table->items[at],
            (size_t)(table->count++ - at) * sizeof *table->items);
    table->items[at] = (ConnectionEntry){peer, connection};
    return connection;
}

static void destroy(CommunityConnection *connection) {
    free(connection->listing);
    free(connection->upload);
    free(connection);
}

void connection_table_remove(ConnectionTable *table, CommunityConnection *connection) {
    int32_t at = lower_bound(table, connection->key);
    while (table->items[at].connection != connection) {
        at++;
    }
    memmove(&table->items[at], &table->items[at + 1],
            (size_t)(--table->count - at) * sizeof *table->items);
    destroy(connection);
}

void connection_table_release(ConnectionTable *table) {
    for (int32_t i = 0; i < table->count; i++) {
        destroy(table->items[i].connection);
    }
    free(table->items);
}

ConnectionRange connection_table_with_key(const ConnectionTable *table, PublicKey key) {
    const int32_t first = lower_bound(table, key);
    int32_t end = first;
    while (end < table->count && keys_equal(table->items[end].connection->key, key)) {
        end++;
    }
    return (ConnectionRange){table->items + first, end - first};
}

CommunityConnection *connection_table_find(const ConnectionTable *table, PeerId peer) {
    for (int32_t i = 0; i < table->count; i++) {
        if (table->items[i].peer == peer) {
            return table->items[i].connection;
        }
    }
    return NULL;
}

CommunityConnection *connection_table_find_server(const ConnectionTable *table, PublicKey key) {
    const ConnectionRange range = connection_table_with_key(table, key);
    for (int32_t i = 0; i < range.count; i++) {
        if (range.items[i].connection->listing != NULL) {
            return range.items[i].connection;
        }
    }
    return NULL;
}
