// The demos in the data folder, the newest first.
#pragma once

#include "replay/demo_disk.h"

typedef struct {
    DemoDrawer drawer;
    char name[256];
    // From demo_list_look on:
    bool looked, readable;
    DemoLabel label;
} ListedDemo;

// A zeroed one is empty. Release its items with free().
typedef LIST(ListedDemo) DemoList;

// Opens no file, so that a long list costs little.
void demo_list_scan(DemoList *list, const char *data_folder);

void demo_list_path(char path[PATH_SIZE], const ListedDemo *demo, const char *data_folder);

// Reads the label, the first time.
void demo_list_look(ListedDemo *demo, const char *data_folder);
