#include "client/storage/demo_list.h"

#include "shared/base/folder.h"
#include "shared/base/log.h"
#include "shared/base/text.h"
#include "shared/replay/demo/demo_folder.h"

#include <stdio.h>
#include <string.h>

// Few, so that rows that have scrolled out of view do not delay the rest.
enum { MOST_READS = 16 };

typedef enum { JOB_SCAN, JOB_READ, JOB_RENAME, JOB_DELETE } JobKind;

typedef struct {
    JobKind kind;
    const char *data_folder;
    ListedDemo demo; // for a scan, only its category
    LIST(ListedDemo) found;
    FileTitle title;
    char new_name[sizeof((ListedDemo){0}.name)]; // once it has been renamed
    bool deleted;
} Job;

void demo_list_path(char path[PATH_SIZE], const ListedDemo *demo, const char *data_folder) {
    demo_category_folder(path, data_folder, demo->category);
    text_append(path, PATH_SIZE, "/%s", demo->name);
}

static void add_file(const char *name, void *context) {
    Job *job = context;
    if (path_has_extension(name, DEMO_SUFFIX)) {
        ListedDemo *demo = LIST_ADD(job->found);
        *demo = (ListedDemo){.category = job->demo.category};
        snprintf(demo->name, sizeof demo->name, "%s", name);
        char path[PATH_SIZE];
        demo_list_path(path, demo, job->data_folder);
        // A name's date outlasts a copy of the folder, which a file's does not.
        if (!demo_name_date(name, &demo->sort_key)) {
            demo->sort_key = date_text(file_saved_date(path));
        }
    }
}

static int newest_first(const void *first, const void *second) {
    const ListedDemo *a = first;
    const ListedDemo *b = second;
    const int by_date = strcmp(b->sort_key.text, a->sort_key.text);
    return by_date != 0 ? by_date : strcmp(b->name, a->name);
}

static void scan(Job *job) {
    for (DemoCategory category = 0; category < DEMO_CATEGORY_COUNT && job->data_folder[0] != '\0';
         category++) {
        char folder[PATH_SIZE];
        demo_category_folder(folder, job->data_folder, category);
        job->demo.category = category;
        folder_visit(folder, add_file, job);
    }
    if (job->found.count > 0) {
        qsort(job->found.items, (size_t)job->found.count, sizeof(ListedDemo), newest_first);
    }
}

static void run_job(void *posted, void *context) {
    (void)context;
    Job *job = posted;
    if (job->kind == JOB_SCAN) {
        scan(job);
        return;
    }
    char path[PATH_SIZE];
    demo_list_path(path, &job->demo, job->data_folder);
    Error error;
    if (job->kind == JOB_READ) {
        job->demo.condition =
            demo_read_label(path, &job->demo.label, &error) ? DEMO_READABLE : DEMO_UNREADABLE;
    } else if (job->kind == JOB_RENAME) {
        if (!file_title_rename(path, &job->title, job->new_name, sizeof job->new_name, &error)) {
            log_alert("%s", error.text);
        }
    } else {
        job->deleted = !file_exists(path) || file_remove(path, &error);
        if (!job->deleted) {
            log_alert("%s", error.text);
        }
    }
}

static void post(DemoList *list, Job job) {
    if (list->worker == NULL) {
        list->worker = worker_create(list->threaded ? "demo list" : NULL, run_job, NULL);
    }
    Job *posted = NEW(Job);
    *posted = job;
    list->jobs++;
    worker_post(list->worker, posted);
}

// Returns whether the items have moved.
static bool take_result(DemoList *list, const Job *job) {
    if (job->kind == JOB_SCAN) {
        free(list->items);
        list->items = job->found.items;
        list->count = job->found.count;
        list->scanning = false;
        return true;
    }
    for (int32_t i = 0; i < list->count; i++) {
        ListedDemo *demo = &list->items[i];
        if (demo->category != job->demo.category || !text_equal(demo->name, job->demo.name)) {
            continue;
        }
        if (job->deleted) {
            memmove(demo, demo + 1, (size_t)(--list->count - i) * sizeof *demo);
        } else if (job->kind == JOB_READ) {
            *demo = job->demo;
        } else if (job->new_name[0] != '\0') {
            memcpy(demo->name, job->new_name, sizeof demo->name);
        }
        break;
    }
    return job->deleted;
}

bool demo_list_update(DemoList *list) {
    bool moved = false;
    for (Job *job = NULL; list->jobs > 0 && (job = worker_take(list->worker)) != NULL;
         list->jobs--) {
        moved |= take_result(list, job);
        free(job);
    }
    return moved;
}

void demo_list_release(DemoList *list) {
    if (list->worker != NULL) {
        worker_finish(list->worker);
        demo_list_update(list);
        worker_destroy(list->worker);
    }
    free(list->items);
}

void demo_list_scan(DemoList *list, const char *data_folder) {
    list->count = 0;
    list->scanning = true;
    post(list, (Job){JOB_SCAN, .data_folder = data_folder});
}

void demo_list_request_label(DemoList *list, ListedDemo *demo, const char *data_folder) {
    if (demo->condition == DEMO_UNREAD && list->jobs < MOST_READS) {
        demo->condition = DEMO_READING;
        post(list, (Job){JOB_READ, data_folder, .demo = *demo});
    }
}

void demo_list_delete(DemoList *list, const ListedDemo *demo, const char *data_folder) {
    post(list, (Job){JOB_DELETE, data_folder, .demo = *demo});
}

void demo_list_rename(DemoList *list, const ListedDemo *demo, const FileTitle *title,
                      const char *data_folder) {
    post(list, (Job){JOB_RENAME, data_folder, .demo = *demo, .title = *title});
}
