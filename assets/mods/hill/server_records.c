#include "server_records.h"

enum { RECORD_COUNT = 5, NAME_SIZE = 96, KEY_SIZE = 64 };

// As it is stored: a new layout needs new keys.
typedef struct {
    int32_t seconds; // 0 for none
    char key[KEY_SIZE];
    char name[NAME_SIZE];
} Record;

static Record records[RECORD_COUNT]; // the longest first

static const char *const STORE_KEYS[RECORD_COUNT] = {"reign-1", "reign-2", "reign-3", "reign-4",
                                                     "reign-5"};

void records_load(void) {
    for (int32_t i = 0; i < RECORD_COUNT; i++) {
        hl_store_get(STORE_KEYS[i], &records[i], sizeof records[i]);
    }
}

static bool is_same_person(const Record *a, const Record *b) {
    for (int32_t i = 0; i < KEY_SIZE; i++) {
        if (a->key[i] != b->key[i]) {
            return false;
        }
    }
    return true;
}

void records_add(int32_t player, int32_t seconds) {
    Record record = {.seconds = seconds};
    if (hl_player_key(player, record.key, KEY_SIZE) == 0) {
        return;
    }
    hl_player_name(player, record.name, NAME_SIZE - 1);
    // It replaces that person's own record, or else the last one.
    int32_t place = 0;
    while (place < RECORD_COUNT - 1 && !is_same_person(&records[place], &record)) {
        place++;
    }
    if (seconds <= records[place].seconds) {
        return;
    }
    const int32_t last_changed = place;
    for (; place > 0 && records[place - 1].seconds < seconds; place--) {
        records[place] = records[place - 1];
    }
    records[place] = record;
    for (int32_t i = place; i <= last_changed; i++) {
        hl_store_set(STORE_KEYS[i], &records[i], sizeof records[i]);
    }
}

void records_show(int32_t player) {
    hl_begin_page(player, "Longest reigns");
    hl_page_text("The most seconds in a row that anyone has had the hill to themselves here.");
    if (records[0].seconds == 0) {
        hl_page_text("Nobody has yet.");
        return;
    }
    hl_page_columns("Player\tSeconds");
    for (int32_t i = 0; i < RECORD_COUNT && records[i].seconds > 0; i++) {
        hl_page_row(hl_format("{1}\t{2}", records[i].name, hl_number(records[i].seconds)));
    }
}
