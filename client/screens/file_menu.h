// The row of buttons that opens under a demo or a run: rename, export, show in folder and delete.
#pragma once

#include "client/screens/page.h"
#include "client/storage/file_title.h"

typedef enum { MENU_CLOSED, MENU_CHOOSING, MENU_RENAMING, MENU_DELETING } FileMenuStep;

// A zeroed one is closed. A list has one, and remembers for which of its rows.
typedef struct {
    FileMenuStep step;
    bool takes_focus; // in its next frame
    FileTitle title;  // as typed so far
} FileMenu;

typedef enum { FILE_NO_CHOICE, FILE_RENAME, FILE_EXPORT, FILE_SHOW, FILE_DELETE } FileChoice;

// The button at the end of a row, which opens and closes the menu. `is_open` is whether that is
// open for this row. Returns whether it has just been opened, so that the caller sets its title.
bool file_menu_button(const PageContext *context, FileMenu *menu, Rect area, bool is_open);

// Cuts its row from `rest`. After FILE_RENAME, `menu->title` is a valid title. Any choice closes
// it.
FileChoice file_menu_run(const PageContext *context, FileMenu *menu, Rect *rest,
                         const char *extension);

// Makes what was typed a valid title, or else tells the player why it is none.
bool file_menu_accept_title(const PageContext *context, FileTitle *title, const char *extension);

// These two carry out FILE_EXPORT and FILE_SHOW for the file at `path`.
void file_menu_export(const PageContext *context, const char *path, FileTitle suggested);
void file_menu_show(const PageContext *context, const char *path, FileTitle title);
