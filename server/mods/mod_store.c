#include "server/mods/mod_store.h"

#include "shared/base/log.h"
#include "shared/base/text.h"

#include <math.h>
#include <string.h>

static const Seconds FLUSH_PERIOD = 1;
static const Seconds RETRY_PERIOD = 2;

typedef struct {
    ModValue value; // an empty one is waiting to be deleted
    bool has_changed;
} Entry;

struct ModStore {
    Store *database;
    char mod[MOD_NAME_SIZE];
    bool is_loaded, has_failed;
    Seconds ask_at, flush_at;
    LIST(Entry *) entries; // by key
    int32_t changed_count;
    RateLimiter writes;
};

ModStore *mod_store_create(Store *database, const char *mod) {
    ModStore *store = NEW(ModStore);
    *store = (ModStore){database, .is_loaded = database == NULL};
    text_copy(store->mod, sizeof store->mod, mod);
    return store;
}

static void write_changes(ModStore *store) {
    if (store->changed_count == 0) {
        return;
    }
    ModValues *changes =
        memory_new(1, sizeof *changes + (size_t)store->changed_count * sizeof(ModValue));
    memcpy(changes->mod, store->mod, sizeof changes->mod);
    int32_t kept = 0;
    for (int32_t i = 0; i < store->entries.count; i++) {
        Entry *entry = store->entries.items[i];
        if (entry->has_changed) {
            changes->items[changes->count++] = entry->value;
            entry->has_changed = false;
        }
        if (entry->value.size > 0) {
            store->entries.items[kept++] = entry;
        } else {
            free(entry);
        }
    }
    store->entries.count = kept;
    store->changed_count = 0;
    store_put_mod_values(store->database, changes);
    free(changes);
}

void mod_store_destroy(ModStore *store) {
    write_changes(store);
    for (int32_t i = 0; i < store->entries.count; i++) {
        free(store->entries.items[i]);
    }
    free(store->entries.items);
    free(store);
}

bool mod_store_is_for(const ModStore *store, const char *mod) {
    return text_equal_ignoring_case(store->mod, mod);
}

bool mod_store_load(ModStore *store, Seconds now) {
    if (!store->is_loaded && now >= store->ask_at) {
        StoreQuery query = {.kind = QUERY_MOD_VALUES};
        memcpy(query.mod, store->mod, sizeof query.mod);
        store->ask_at = store_post_query(store->database, &query) ? HUGE_VAL : now + RETRY_PERIOD;
    }
    return store->is_loaded;
}

// Starting without its values, the mod would write over them.
void mod_store_take_answer(ModStore *store, const StoreQuery *answer, Seconds now) {
    store->is_loaded = answer->answered;
    if (!answer->answered) {
        if (!store->has_failed) {
            log_warning("the mod %s waits, because its stored values cannot be read", store->mod);
        }
        store->has_failed = true;
        store->ask_at = now + RETRY_PERIOD;
        return;
    }
    for (size_t at = 0; at < answer->file.size; at += sizeof(ModValue)) {
        Entry *entry = *LIST_ADD(store->entries) = NEW(Entry);
        memcpy(&entry->value, answer->file.data + at, sizeof(ModValue));
    }
}

// Gives the index that the key has, or would have.
static Entry *find(const ModStore *store, const char *key, int32_t *index) {
    int32_t low = 0;
    for (int32_t high = store->entries.count; low < high;) {
        const int32_t middle = (low + high) / 2;
        if (strcmp(store->entries.items[middle]->value.key, key) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    *index = low;
    Entry *entry = low < store->entries.count ? store->entries.items[low] : NULL;
    return entry != NULL && text_equal(entry->value.key, key) ? entry : NULL;
}

static Entry *insert(ModStore *store, const char *key, int32_t index) {
    LIST_RESERVE(store->entries, store->entries.count + 1);
    Entry **slot = &store->entries.items[index];
    memmove(slot + 1, slot, (size_t)(store->entries.count++ - index) * sizeof(Entry *));
    *slot = NEW(Entry);
    memcpy((*slot)->value.key, key, strlen(key));
    return *slot;
}

static void set(ModStore *store, const ModContext *mod, const char *key, const ModArgument *value) {
    const size_t size = (size_t)value->bytes.size;
    int32_t index = 0;
    Entry *entry = find(store, key, &index);
    const bool is_same = entry == NULL
                             ? size == 0
                             : (size_t)entry->value.size == size &&
                                   memcmp(entry->value.data, value->bytes.data, size) == 0;
    if (is_same) {
        return;
    }
    if (entry == NULL && store->entries.count >= MOD_STORE_MAX_KEYS) {
        mod_instance_warn_of_drop(mod->instance, "stored keys");
        return;
    }
    // A key that changes many times between two writes is written once.
    if (entry == NULL || !entry->has_changed) {
        if (!mod_context_allow(mod, &store->writes, 1, MOD_STORE_WRITES_PER_SECOND,
                               MOD_STORE_WRITE_BURST, "writes to the store")) {
            return;
        }
        entry = entry != NULL ? entry : insert(store, key, index);
        entry->has_changed = true;
        store->changed_count++;
    }
    entry->value.size = (int32_t)size;
    memcpy(entry->value.data, value->bytes.data, size);
}

static void read_player_key(const ModContext *mod, ModCall *call) {
    const Client *client = mod_context_client(mod, call->arguments[0].number);
    if (client != NULL) {
        const KeyText key = key_text(client->key);
        mod_call_return_bytes(call, 1, key.text, strlen(key.text));
    }
}

void mod_store_handle(ModStore *store, const ModContext *mod, ModCall *call) {
    if (!mod_call_charge(call, MOD_STORE_FUEL)) {
        return;
    }
    if (call->import == MOD_IMPORT_player_key) {
        read_player_key(mod, call);
        return;
    }
    const char *key = call->arguments[0].text;
    int32_t index = 0;
    if (key[0] == '\0' || strlen(key) >= MOD_STORE_KEY_SIZE) {
        mod_call_trap(call, "a key has 1 to %d bytes", MOD_STORE_KEY_SIZE - 1);
    } else if (call->import == MOD_IMPORT_store_set) {
        set(store, mod, key, &call->arguments[1]);
    } else {
        const Entry *entry = find(store, key, &index);
        if (entry != NULL) {
            mod_call_return_bytes(call, 1, entry->value.data, (size_t)entry->value.size);
        }
    }
}

void mod_store_flush(ModStore *store, Seconds now) {
    if (now >= store->flush_at && store->changed_count > 0) {
        store->flush_at = now + FLUSH_PERIOD;
        write_changes(store);
    }
}
