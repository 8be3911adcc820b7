#include "menu/demo_list.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    DemoList *list;
    DemoDrawer drawer;
} Scan;

static void add_file(const char *name, void *context) {
    const Scan *scan = context;
    const char *dot = strrchr(name, '.');
    if (dot != NULL && text_equal(dot, DEMO_SUFFIX)) {
        ListedDemo *demo = LIST_ADD(*scan->list);
        *demo = (ListedDemo){.drawer = scan->drawer};
        snprintf(demo->name, sizeof demo->name, "%s", name);
    }
}

// A name starts with its date.
static int newest_first(const void *a, const void *b) {
    return strcmp(((const ListedDemo *)b)->name, ((const ListedDemo *)a)->name);
}

void demo_list_scan(DemoList *list, const char *data_folder) {
    list->count = 0;
    for (DemoDrawer drawer = 0; drawer < DEMO_DRAWER_COUNT && data_folder[0] != '\0'; drawer++) {
        char folder[PATH_SIZE];
        demo_drawer_path(folder, data_folder, drawer);
        folder_visit(folder, add_file, &(Scan){list, drawer});
    }
    if (list->count > 0) {
        qsort(list->items, (size_t)list->count, sizeof *list->items, newest_first);
    }
}

void demo_list_path(char path[PATH_SIZE], const ListedDemo *demo, const char *data_folder) {
    demo_drawer_path(path, data_folder, demo->drawer);
    text_append(path, PATH_SIZE, "/%s", demo->name);
}

void demo_list_look(ListedDemo *demo, const char *data_folder) {
    if (!demo->looked) {
        char path[PATH_SIZE];
        demo_list_path(path, demo, data_folder);
        Error error;
        demo->looked = true;
        demo->readable = demo_read_label(path, &demo->label, &error);
    }
}
