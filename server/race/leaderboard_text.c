#include "server/race/leaderboard_text.h"

#include "server/game/query_purpose.h"
#include "server/net/notify.h"
#include "server/net/page_builder.h"
#include "shared/base/clock.h"
#include "shared/base/text.h"

#include <stdio.h>
#include <string.h>

static const char OLD[] = "old";
static const char NO_COURSE[] = "This map has no course, so laps are not timed.";
static const char NO_SUCH_VERSION[] = "No such old version of this map has records.";

int32_t old_version_take(const char **text) {
    const char *rest = *text;
    char word[16];
    text_take_word(&rest, word, sizeof word);
    char stem[sizeof OLD];
    text_copy(stem, sizeof stem, word);
    if (!text_equal_ignoring_case(stem, OLD)) {
        return 0;
    }
    const char *digits = word + strlen(OLD);
    int64_t number = 1;
    if (*digits != '\0' && (!text_to_int(digits, &number) || number < 1 || number >= INT32_MAX)) {
        return 0;
    }
    *text = rest;
    return (int32_t)number;
}

static LapText version_word(int32_t version) {
    LapText word = {""};
    text_append(word.text, sizeof word.text, "%s", OLD);
    if (version > 1) {
        text_append(word.text, sizeof word.text, "%d", version);
    }
    return word;
}

static int32_t old_version_of(const StoreQuery *answer) {
    return MAX(answer->old_version, 1);
}

static void describe_old_version(const StoreQuery *answer, char text[CHAT_SIZE]) {
    snprintf(text, CHAT_SIZE, "On an old version of this map, until %.10s",
             date_text(answer->old.date).text);
}

// --- In the chat

// Returns whether there were any.
static bool send_rows(const ClientTable *clients, const Client *client, const LapRow *laps,
                      int32_t count, int32_t runners) {
    int32_t shown = 0;
    for (const LapRow *row = laps; row < laps + count; row++) {
        if (row->runners == runners && shown++ < TOP_IN_CHAT) {
            notify_client(clients, client, "%d. %s %s%s%s", row->place,
                          lap_time_text(row->time_ns).text, row->name, row->runners > 1 ? ", " : "",
                          row->teammates);
        }
    }
    if (shown == 0) {
        notify_client(clients, client, "No lap is on record here for a team of %d.", runners);
    }
    return shown > 0;
}

static void send_old_top(const ClientTable *clients, const Client *client,
                         const StoreQuery *answer) {
    const int32_t version = old_version_of(answer);
    char heading[CHAT_SIZE];
    describe_old_version(answer, heading);
    notify_client(clients, client, "%s (/ghost %s PLACE):", heading, version_word(version).text);
    send_rows(clients, client, answer->old.laps, answer->old.count, answer->board.runners);
    if (version < answer->old.version_count) {
        notify_client(clients, client, "/top %s shows the version before that.",
                      version_word(version + 1).text);
    }
}

void leaderboard_send_top(const ClientTable *clients, const Client *client,
                          const StoreQuery *answer, bool has_course) {
    bool has_rows = false;
    if (answer->old_version == 0 && has_course) {
        has_rows = send_rows(clients, client, answer->laps, answer->count, answer->board.runners);
    } else if (answer->old_version == 0) {
        notify_client(clients, client, "%s", NO_COURSE);
    }
    // The chat has no room for two lists.
    if (answer->old.count > 0 && has_rows) {
        notify_client(clients, client, "/top old shows the records on an old version of this map.");
    } else if (answer->old.count > 0) {
        send_old_top(clients, client, answer);
    } else if (answer->old_version > 0) {
        notify_client(clients, client, "%s", NO_SUCH_VERSION);
    }
}

// --- On a page

static void add_lap_row(PageBuilder page, const LapRow *lap) {
    char names[2 * CELL_SIZE] = "";
    text_append(names, sizeof names, "%d. %s%s%s", lap->place, lap->name,
                lap->runners > 1 ? ", " : "", lap->teammates);
    const GameCommand ghost = game_command_with(GAME_COMMAND_GHOST, run_id_text(lap->id).text);
    const LapText time = lap_time_text(lap->time_ns);
    page_add_row(page, (const char *const[PAGE_CELLS]){names, time.text}, &ghost);
}

static void add_tables(PageBuilder page, const LapRow *laps, int32_t count) {
    for (const LapRow *lap = laps; lap < laps + count; lap++) {
        if (lap == laps || lap->runners != lap[-1].runners) {
            char heading[CELL_SIZE];
            snprintf(heading, sizeof heading, "Teams of %d", lap->runners);
            page_add_columns(page, (const char *const[PAGE_CELLS]){
                                       lap->runners > 1 ? heading : "Player", "Time"});
        }
        add_lap_row(page, lap);
    }
}

// The page of the current version has the first old one too.
static void add_version_link(PageBuilder page, const char *label, int32_t version) {
    char argument[TITLE_SIZE];
    snprintf(argument, sizeof argument, "leaderboard %s",
             version > 1 ? version_word(version).text : "");
    page_add_button(page, label, game_command_with(GAME_COMMAND_PAGE, argument));
}

static void add_old_version(PageBuilder page, const StoreQuery *answer) {
    const int32_t version = old_version_of(answer);
    char heading[CHAT_SIZE];
    describe_old_version(answer, heading);
    page_add_heading(page, heading);
    page_add_text(page, "The map has changed since, so these laps are ranked apart. Choose one to "
                        "race against its ghost.");
    if (answer->old_version > 0) {
        add_version_link(page, "Newer version", version - 1);
    }
    if (version < answer->old.version_count) {
        add_version_link(page, "Older version", version + 1);
    }
    add_tables(page, answer->old.laps, answer->old.count);
}

void leaderboard_send_page(const ClientTable *clients, const Client *client,
                           const StoreQuery *answer, bool has_course) {
    const PageBuilder page = page_begin(clients, client, PAGE_NAME_LEADERBOARD, "Fastest laps");
    if (answer->old_version == 0) {
        page_add_text(page, !has_course         ? NO_COURSE
                            : answer->count > 0 ? "Choose a lap to race against its ghost."
                            : answer->old.count > 0
                                ? "No lap of this version of the map is on record yet."
                                : "No lap of this map is on record yet.");
        add_tables(page, answer->laps, answer->count);
    }
    if (answer->old.count > 0) {
        add_old_version(page, answer);
    } else if (answer->old_version > 0) {
        page_add_text(page, NO_SUCH_VERSION);
    }
    page_end(page);
}
