// Pages that the server lays out and the client shows. Each item is sent as it is added.
#pragma once

#include "server/config/config.h"
#include "server/net/client_table.h"
#include "shared/net/protocol/game_command.h"

typedef enum {
    PAGE_NAME_WELCOME,
    PAGE_NAME_LEADERBOARD,
    PAGE_NAME_MATCH,
    PAGE_NAME_COUNT
} PageName;

typedef struct {
    const ClientTable *clients;
    const Client *client;
    PageName name;
} PageBuilder;

// As typed after /page. Any other text means the welcome page.
PageName page_name_parse(const char *text);

PageBuilder page_begin(const ClientTable *clients, const Client *client, PageName name,
                       const char *title);
void page_add_text(PageBuilder page, const char *text);
void page_add_heading(PageBuilder page, const char *text);
void page_add_button(PageBuilder page, const char *label, GameCommand command);

// A row may end early, at a NULL cell. Choosing it sends `command`, unless that is NULL.
void page_add_columns(PageBuilder page, const char *const headings[PAGE_CELLS]);
void page_add_row(PageBuilder page, const char *const cells[PAGE_CELLS],
                  const GameCommand *command);

// Adds buttons for the other pages.
void page_end(PageBuilder page);

void page_send_welcome(const ClientTable *clients, const Client *client,
                       const ServerConfig *config);
