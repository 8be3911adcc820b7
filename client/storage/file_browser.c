#include "client/storage/file_browser.h"

#include "shared/base/file.h"
#include "shared/base/folder.h"
#include "shared/base/log.h"
#include "shared/base/text.h"
#include "shared/replay/demo/demo_file.h"
#include "shared/replay/run/run_file.h"

#include <string.h>

typedef struct {
    BrowsedFolder folder;   // to read, or to export to
    char source[PATH_SIZE]; // empty unless it is an export
    FileTitle title;
    Installed copy;
    bool is_exported;
} BrowserJob;

static void add_entry(const char *name, void *context) {
    BrowsedFolder *folder = context;
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", folder->path, name);
    const bool is_folder = folder_exists(path);
    if (is_folder || path_has_extension(name, DEMO_SUFFIX) ||
        path_has_extension(name, RUN_SUFFIX)) {
        BrowserEntry *entry = LIST_ADD(folder->entries);
        *entry = (BrowserEntry){.is_folder = is_folder, .saved = file_saved_date(path)};
        snprintf(entry->name, sizeof entry->name, "%s", name);
    }
}

static int in_listed_order(const void *first, const void *second) {
    const BrowserEntry *a = first;
    const BrowserEntry *b = second;
    if (a->is_folder != b->is_folder) {
        return a->is_folder ? 1 : -1;
    }
    if (!a->is_folder && a->saved != b->saved) {
        return a->saved < b->saved ? 1 : -1;
    }
    char folded[2][sizeof a->name];
    text_fold_case(folded[0], sizeof folded[0], a->name);
    text_fold_case(folded[1], sizeof folded[1], b->name);
    return strcmp(folded[0], folded[1]);
}

static void read_folder(BrowsedFolder *folder) {
    folder_visit(folder->path, add_entry, folder);
    if (folder->entries.count > 0) {
        qsort(folder->entries.items, (size_t)folder->entries.count, sizeof(BrowserEntry),
              in_listed_order);
    }
    folder->left_out = MAX(folder->entries.count - BROWSER_MAX_ENTRIES, 0);
    folder->entries.count -= folder->left_out;
}

static void run_job(void *posted, void *context) {
    (void)context;
    BrowserJob *job = posted;
    if (job->source[0] == '\0') {
        read_folder(&job->folder);
        return;
    }
    Error error;
    job->is_exported =
        file_install_as(job->source, job->folder.path, job->title.text, &job->copy, &error);
    if (!job->is_exported) {
        log_alert("\"%s\" is not exported: %s", job->title.text, error.text);
    }
}

static BrowserJob *job_in_open_folder(const FileBrowser *browser) {
    BrowserJob *job = NEW(BrowserJob);
    memcpy(job->folder.path, browser->folder.path, PATH_SIZE);
    return job;
}

static void post(FileBrowser *browser, BrowserJob *job) {
    if (browser->worker == NULL) {
        browser->worker = worker_create(browser->threaded ? "file browser" : NULL, run_job, NULL);
    }
    browser->jobs++;
    worker_post(browser->worker, job);
}

void file_browser_open(FileBrowser *browser, const char *folder) {
    BrowsedFolder opened = {0};
    snprintf(opened.path, PATH_SIZE, "%s", folder);
    free(browser->folder.entries.items);
    browser->folder = opened;
    browser->is_reading = true;
    post(browser, job_in_open_folder(browser));
}

void file_browser_refresh(FileBrowser *browser) {
    const char *folder = browser->folder.path;
    for (UserFolder place = 0; place < USER_FOLDER_COUNT; place++) {
        if (!path_of_user_folder(place, browser->places[place])) {
            browser->places[place][0] = '\0';
        }
    }
    folder = folder[0] != '\0' ? folder : browser->places[USER_DOWNLOADS];
    folder = folder[0] != '\0' ? folder : browser->places[USER_HOME];
    file_browser_open(browser, folder[0] != '\0' ? folder : "/");
}

void file_browser_export(FileBrowser *browser, const FileTitle *title) {
    BrowserJob *job = job_in_open_folder(browser);
    memcpy(job->source, browser->export_source, PATH_SIZE);
    job->title = *title;
    post(browser, job);
}

bool file_browser_update(FileBrowser *browser, Installed *exported) {
    bool has_exported = false;
    for (BrowserJob *job = NULL;
         !has_exported && browser->jobs > 0 && (job = worker_take(browser->worker)) != NULL;
         free(job)) {
        browser->jobs--;
        has_exported = job->is_exported;
        *exported = job->copy;
        if (job->source[0] == '\0' && text_equal(job->folder.path, browser->folder.path)) {
            free(browser->folder.entries.items);
            browser->folder = job->folder;
            browser->is_reading = false;
        } else {
            free(job->folder.entries.items);
        }
    }
    return has_exported;
}

void file_browser_release(FileBrowser *browser) {
    if (browser->worker != NULL) {
        worker_finish(browser->worker);
        for (Installed exported; browser->jobs > 0;) {
            file_browser_update(browser, &exported);
        }
        worker_destroy(browser->worker);
    }
    free(browser->folder.entries.items);
}
