// What the two tabs of Join a game share.
#pragma once

#include "client/screens/page_stack.h"

#define SERVER_ROW 56.0F
#define JOIN_TABS_HEIGHT 36.0F

// The first members of such a page.
#define JOIN_TAB(tab_path) .path = (tab_path), .title = "Join a game", .size = {860, 600}

// Lay them out after the page's own controls, so that they are not the first to get the focus.
void join_tabs(const PageContext *context, Rect row);

// A row that joins, and a star beside it. Returns the room inside the row.
Rect server_row_run(const PageContext *context, Rect row, const SavedServer *server);

// These two cut what they need from the right of `rest`.
void server_row_paint_figure(const Ui *ui, Rect *rest, float width, const char *figure,
                             const char *unit);
void server_row_paint_marks(const PageContext *context, Rect *rest, bool has_password,
                            const char *friends);

// The name, and under it the mode, the mods, the map and `place`, which may be empty.
void server_row_paint_text(const PageContext *context, Rect rest, const ServerInfo *info,
                           const char *place, bool is_compatible);
