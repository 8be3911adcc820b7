// Pages that the server lays out and the client shows.
#include "server/core.h"

#include "shared/base/text.h"

#include <stdio.h>
#include <string.h>

enum { MOST_ROWS = 64 };

typedef struct {
    Server *server;
    const Client *client;
} Page;

static void add(Page page, PageItemKind kind, const char *text, const char *command) {
    Message message = {MESSAGE_PAGE, .page.kind = kind};
    text_copy(message.page.text, sizeof message.page.text, text);
    text_copy(message.page.command, sizeof message.page.command, command);
    client_send(page.server, page.client, &message);
}

// Cells that are NULL are left off the end.
static void add_cells(Page page, PageItemKind kind, const char *const cells[PAGE_CELLS],
                      const char *command) {
    Message message = {MESSAGE_PAGE, .page.kind = kind};
    for (int32_t i = 0; i < PAGE_CELLS && cells[i] != NULL; i++) {
        text_copy(message.page.cells[message.page.cell_count++], CELL_SIZE, cells[i]);
    }
    text_copy(message.page.command, sizeof message.page.command, command);
    client_send(page.server, page.client, &message);
}

static void add_columns(Page page, const char *const heads[PAGE_CELLS]) {
    add_cells(page, PAGE_COLUMNS, heads, "");
}

// A name, one figure of the page's choosing, and the usual four.
static void add_row(Page page, const PlayerResult *player, int64_t first) {
    Message message = {MESSAGE_PAGE, .page = {PAGE_ROW, .cell_count = PAGE_CELLS}};
    const LifetimeStats *career = &player->stats;
    const int64_t figures[] = {first, career->kills, career->deaths, career->captures};
    text_copy(message.page.cells[0], CELL_SIZE, player->name);
    for (int32_t i = 0; i < COUNT_OF(figures); i++) {
        snprintf(message.page.cells[1 + i], CELL_SIZE, "%lld", (long long)figures[i]);
    }
    snprintf(message.page.cells[5], CELL_SIZE, "%.0f%%",
             100 * (double)career->hits / (double)MAX(career->shots, 1));
    client_send(page.server, page.client, &message);
}

static void finish(Page page, const char *name) {
    static const char *const LINKS[][2] = {
        {"welcome", "Welcome"}, {"leaderboard", "Leaderboard"}, {"match", "Last match"}};
    for (int32_t i = 0; i < COUNT_OF(LINKS); i++) {
        char command[32];
        snprintf(command, sizeof command, "/page %s", LINKS[i][0]);
        if (!text_equal(LINKS[i][0], name)) {
            add(page, PAGE_BUTTON, LINKS[i][1], command);
        }
    }
    add(page, PAGE_END, "", "");
}

// A long paragraph goes in several pieces, cut at spaces.
static void add_paragraphs(Page page, const char *text) {
    while (*text != '\0') {
        size_t length = strcspn(text, "\r\n");
        if (length >= CHAT_SIZE) {
            for (length = CHAT_SIZE - 1; length > CHAT_SIZE / 2 && text[length] != ' ';) {
                length--;
            }
            while (length > 1 && (text[length] & 0xC0) == 0x80) {
                length--;
            }
        }
        char piece[CHAT_SIZE];
        snprintf(piece, sizeof piece, "%.*s", (int)length, text);
        add(page, PAGE_TEXT, piece, "");
        text += length + strspn(text + length, " \r\n");
    }
}

void page_welcome(Server *server, const Client *client) {
    const Page page = {server, client};
    const ServerConfig *config = &server->config;
    add(page, PAGE_BEGIN, config->name, "welcome");
    add_paragraphs(page, config->welcome[0] != '\0' ? config->welcome
                                                    : "Type /help in the chat for commands.");
    if (config->votes && config->vote_options.count > 0) {
        add(page, PAGE_HEADING, "Call a vote", "");
    }
    for (int32_t i = 0; config->votes && i < config->vote_options.count; i++) {
        char command[TITLE_SIZE];
        snprintf(command, sizeof command, "/vote %s", config->vote_options.items[i].name);
        add(page, PAGE_BUTTON, config->vote_options.items[i].name, command);
    }
    finish(page, "welcome");
}

void page_leaderboard(Server *server, const Client *client, const StoreQuery *leaders) {
    const Page page = {server, client};
    add(page, PAGE_BEGIN, "Leaderboard", "leaderboard");
    if (leaders->count == 0) {
        add(page, PAGE_TEXT, "Nobody is on record yet.", "");
    } else {
        add_columns(page, (const char *const[]){"Player", "Wins", "Kills", "Deaths", "Captures",
                                                "Accuracy"});
    }
    for (int32_t i = 0; i < leaders->count; i++) {
        add_row(page, &leaders->rows[i], leaders->rows[i].stats.wins);
    }
    finish(page, "leaderboard");
}

static void add_lap(Page page, const LapRow *lap) {
    char names[2 * CELL_SIZE] = "";
    text_append(names, sizeof names, "%d. %s%s%s", lap->place, lap->name,
                lap->runners > 1 ? ", " : "", lap->teammates);
    char command[TITLE_SIZE];
    snprintf(command, sizeof command, "/ghost %s", run_id_text(lap->id).text);
    const LapText time = lap_time_text(lap->time_ns);
    add_cells(page, PAGE_ROW, (const char *const[PAGE_CELLS]){names, time.text}, command);
}

void page_laps(Server *server, const Client *client, const StoreQuery *leaders) {
    const Page page = {server, client};
    add(page, PAGE_BEGIN, "Fastest laps", "leaderboard");
    add(page, PAGE_TEXT,
        leaders->count > 0 ? "Choose a lap to race against its ghost."
                           : "No lap of this map is on record yet.",
        "");
    for (int32_t i = 0; i < leaders->count; i++) {
        const LapRow *lap = &leaders->laps[i];
        if (i == 0 || lap->runners != lap[-1].runners) {
            char head[CELL_SIZE];
            snprintf(head, sizeof head, "Teams of %d", lap->runners);
            add_columns(
                page, (const char *const[PAGE_CELLS]){lap->runners > 1 ? head : "Player", "Time"});
        }
        add_lap(page, lap);
    }
    finish(page, "leaderboard");
}

void page_match(Server *server, const Client *client, const MatchResult *match) {
    const Page page = {server, client};
    add(page, PAGE_BEGIN, "Last match", "match");
    if (match == NULL) {
        add(page, PAGE_TEXT, "No match has ended on this stage yet.", "");
    } else {
        char summary[CHAT_SIZE];
        snprintf(summary, sizeof summary, "%s on %s, in %d:%02d", match->mode, match->map,
                 match->seconds / 60, match->seconds % 60);
        if (match->count > 0 && match->players[0].team != TEAM_NONE) {
            text_append(summary, sizeof summary, ": red %d, blue %d", match->red_score,
                        match->blue_score);
        }
        add(page, PAGE_TEXT, summary, "");
        add_columns(page, (const char *const[]){"Player", "Score", "Kills", "Deaths", "Captures",
                                                "Accuracy"});
        for (int32_t i = 0; i < MIN(match->count, MOST_ROWS); i++) {
            add_row(page, &match->players[i], match->players[i].score);
        }
    }
    finish(page, "match");
}
