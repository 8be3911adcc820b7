#include "server/net/page_builder.h"

#include "shared/base/text.h"
#include "shared/net/protocol/game_command.h"

#include <stdio.h>
#include <string.h>

static const struct {
    const char *name, *label;
} PAGES[PAGE_NAME_COUNT] = {
    [PAGE_NAME_WELCOME] = {"welcome", "Welcome"},
    [PAGE_NAME_LEADERBOARD] = {"leaderboard", "Leaderboard"},
    [PAGE_NAME_MATCH] = {"match", "Last match"},
};

PageName page_name_parse(const char *text) {
    for (PageName name = 0; name < PAGE_NAME_COUNT; name++) {
        if (text_equal_ignoring_case(text, PAGES[name].name)) {
            return name;
        }
    }
    return PAGE_NAME_WELCOME;
}

static Message item_message(PageItemKind kind, const GameCommand *command) {
    Message message = {MESSAGE_PAGE, .page = {.kind = kind, .has_command = command != NULL}};
    if (command != NULL) {
        message.page.command = *command;
    }
    return message;
}

static void add_item(PageBuilder page, PageItemKind kind, const char *text,
                     const GameCommand *command) {
    Message message = item_message(kind, command);
    text_copy(message.page.text, sizeof message.page.text, text);
    client_table_send(page.clients, page.client, &message);
}

static void add_cells(PageBuilder page, PageItemKind kind, const char *const cells[PAGE_CELLS],
                      const GameCommand *command) {
    Message message = item_message(kind, command);
    for (int32_t i = 0; i < PAGE_CELLS && cells[i] != NULL; i++) {
        text_copy(message.page.cells[message.page.cell_count++], CELL_SIZE, cells[i]);
    }
    client_table_send(page.clients, page.client, &message);
}

void page_add_button(PageBuilder page, const char *label, GameCommand command) {
    add_item(page, PAGE_BUTTON, label, &command);
}

PageBuilder page_begin(const ClientTable *clients, const Client *client, PageName name,
                       const char *title) {
    const PageBuilder page = {clients, client, name};
    const GameCommand opens = game_command_with(GAME_COMMAND_PAGE, PAGES[name].name);
    add_item(page, PAGE_BEGIN, title, &opens);
    return page;
}

void page_add_text(PageBuilder page, const char *text) {
    add_item(page, PAGE_TEXT, text, NULL);
}

void page_add_heading(PageBuilder page, const char *text) {
    add_item(page, PAGE_HEADING, text, NULL);
}

void page_add_columns(PageBuilder page, const char *const headings[PAGE_CELLS]) {
    add_cells(page, PAGE_COLUMNS, headings, NULL);
}

void page_add_row(PageBuilder page, const char *const cells[PAGE_CELLS],
                  const GameCommand *command) {
    add_cells(page, PAGE_ROW, cells, command);
}

void page_end(PageBuilder page) {
    for (PageName name = 0; name < PAGE_NAME_COUNT; name++) {
        if (name != page.name) {
            page_add_button(page, PAGES[name].label,
                            game_command_with(GAME_COMMAND_PAGE, PAGES[name].name));
        }
    }
    add_item(page, PAGE_END, "", NULL);
}

// A long paragraph goes in several pieces, cut at spaces.
static void add_paragraphs(PageBuilder page, const char *text) {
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
        page_add_text(page, piece);
        text += length + strspn(text + length, " \r\n");
    }
}

void page_send_welcome(const ClientTable *clients, const Client *client,
                       const ServerConfig *config) {
    const PageBuilder page = page_begin(clients, client, PAGE_NAME_WELCOME, config->name);
    add_paragraphs(page, config->welcome[0] != '\0' ? config->welcome
                                                    : "Type /help in the chat for commands.");
    if (config->votes && config->vote_options.count > 0) {
        page_add_heading(page, "Call a vote");
    }
    for (int32_t i = 0; config->votes && i < config->vote_options.count; i++) {
        const char *name = config->vote_options.items[i].name;
        page_add_button(page, name, game_command_vote(VOTE_KIND_OPTION, name));
    }
    page_end(page);
}
