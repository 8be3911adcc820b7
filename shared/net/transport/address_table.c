#include "shared/net/transport/address_table.h"

static const Seconds LIFETIME = 20;

static bool is_live(const AddressEntry *entry, Seconds now) {
    return now - entry->heard_at < LIFETIME;
}

int32_t address_table_find(const AddressTable *table, Address address, Seconds now) {
    for (int32_t i = 0; i < table->count; i++) {
        if (addresses_equal(table->items[i].address, address) && is_live(&table->items[i], now)) {
            return i;
        }
    }
    return NO_ADDRESS_ENTRY;
}

int32_t address_table_put(AddressTable *table, Address address, Seconds now) {
    int32_t index = address_table_find(table, address, now);
    if (index != NO_ADDRESS_ENTRY) {
        table->items[index].heard_at = now;
        return index;
    }
    index = table->count;
    int32_t of_host = 0;
    for (int32_t i = table->count - 1; i >= 0; i--) {
        index = is_live(&table->items[i], now) ? index : i;
        of_host += is_live(&table->items[i], now) && table->items[i].address.host == address.host;
    }
    if (index == ADDRESS_TABLE_SIZE || of_host == ADDRESS_TABLE_PER_HOST) {
        return NO_ADDRESS_ENTRY;
    }
    *(index < table->count ? &table->items[index] : LIST_ADD(*table)) =
        (AddressEntry){address, .heard_at = now};
    return index;
}
