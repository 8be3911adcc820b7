#include "client/screens/page_stack.h"

#include "shared/base/text.h"

bool page_takes_name(const Page *page) {
    return page->path[strlen(page->path) - 1] == '/';
}

const Page *page_table_find(PageTable table, const char *path) {
    const char *meant = text_equal(path, "/")           ? "/play"
                        : text_equal(path, "/settings") ? "/settings/player"
                                                        : path;
    for (; *table != NULL; table++) {
        const Page *page = *table;
        if (page_takes_name(page) ? strncmp(meant, page->path, strlen(page->path)) == 0
                                  : text_equal(meant, page->path)) {
            return page;
        }
    }
    return NULL;
}

static const Page *find(const PageStack *stack, const char *path) {
    const Page *page = page_table_find(stack->tables[0], path);
    page = page != NULL ? page : page_table_find(stack->tables[1], path);
    assert(page != NULL);
    return page;
}

const Page *page_stack_top(const PageStack *stack) {
    return stack->count > 0 ? stack->pages[stack->count - 1] : NULL;
}

const char *page_stack_top_name(const PageStack *stack) {
    return stack != NULL && stack->count > 0 ? stack->names[stack->count - 1] : "";
}

void page_stack_open(PageStack *stack, const char *path) {
    const Page *page = find(stack, path);
    int32_t at = 0;
    while (at < MIN(stack->count, MAX_OPEN_PAGES - 1) && stack->pages[at] != page) {
        at++;
    }
    stack->count = at + 1;
    page_stack_replace(stack, path);
}

void page_stack_replace(PageStack *stack, const char *path) {
    const Page *page = stack->pages[stack->count - 1] = find(stack, path);
    text_copy(stack->names[stack->count - 1], PAGE_NAME_SIZE,
              page_takes_name(page) ? path + strlen(page->path) : "");
}

bool page_stack_back(PageStack *stack) {
    const bool closes = stack->count > stack->min_depth;
    stack->count -= closes;
    return closes;
}

void page_stack_close_all(PageStack *stack) {
    stack->count = stack->min_depth;
}

void page_link(const PageContext *context, Rect area, const char *label, const char *path) {
    if (ui_button(context->ui, area, label, BUTTON_PLAIN)) {
        page_stack_open(context->stack, path);
    }
}
