// The demos in the data folder, the newest first. A worker lists, reads, renames and deletes
// the files.
#pragma once

#include "client/storage/file_title.h"
#include "shared/base/clock.h"
#include "shared/base/path.h"
#include "shared/base/worker.h"
#include "shared/replay/demo/demo_io.h"

typedef enum { DEMO_UNREAD, DEMO_READING, DEMO_READABLE, DEMO_UNREADABLE } DemoCondition;

typedef struct {
    DemoCategory category;
    char name[256];
    DateText sort_key;
    DemoCondition condition;
    DemoLabel label; // if it is readable
} ListedDemo;

// A zeroed one is empty.
typedef struct {
    ListedDemo *items;
    int32_t count;
    bool scanning;
    bool threaded;  // set it before the first scan; if false, jobs run at once
    Worker *worker; // NULL until then
    int32_t jobs;   // posted, and not yet collected
} DemoList;

// Waits for the worker.
void demo_list_release(DemoList *list);

// Empties the list, which a later update fills. It opens no file, so a long list costs little.
void demo_list_scan(DemoList *list, const char *data_folder);

// Collects the worker's results. Returns whether the items have moved.
bool demo_list_update(DemoList *list);

void demo_list_path(char path[PATH_SIZE], const ListedDemo *demo, const char *data_folder);

// Call each frame for a visible demo. It requests the label, if that is still unread.
void demo_list_request_label(DemoList *list, ListedDemo *demo, const char *data_folder);

// It leaves the list once its file is gone. A failure raises an alert.
void demo_list_delete(DemoList *list, const ListedDemo *demo, const char *data_folder);

// Its row changes once its file has. A failure raises an alert.
void demo_list_rename(DemoList *list, const ListedDemo *demo, const FileTitle *title,
                      const char *data_folder);
