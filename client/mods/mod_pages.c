#include "client/mods/mod_pages.h"

#include "shared/base/text.h"
#include "shared/mod/mod_manifest.h"
#include "shared/mod/mod_text.h"

#include <string.h>

void mod_pages_add(ModPages *pages, ModCall *call) {
    const char *name = call->arguments[0].text;
    if (!mod_name_is_valid(name, MOD_NAME_SIZE)) {
        mod_call_trap(call, "the name must be 1 to %d letters, digits, - and _", MOD_NAME_SIZE - 1);
    } else if (mod_pages_find(pages, name) != NO_MOD_PAGE) {
        mod_call_trap(call, "there is already a page \"%s\"", name);
    } else if (pages->count == MOD_MAX_PAGES) {
        mod_call_trap(call, "a mod may add at most %d pages", MOD_MAX_PAGES);
    } else {
        call->result.i32 = pages->count;
        ModPage *page = &pages->added[pages->count++];
        text_copy(page->name, sizeof page->name, name);
        mod_text_format(page->title, sizeof page->title, call->arguments[1].text);
    }
}

bool mod_pages_add_item(ModPages *pages, const ModCall *call) {
    if (pages->items.count == MOD_MAX_PAGE_ITEMS) {
        return false;
    }
    const ModData data = mod_call_page_data(call);
    PageItem *item = LIST_ADD(pages->items);
    *item = mod_page_item(data.kind, (const char *)data.data, data.number);
    size_t length = strlen(item->text);
    for (int32_t i = 0; i < item->cell_count; i++) {
        length += strlen(item->cells[i]);
    }
    mod_call_charge(call, MOD_GLYPH_FUEL * (int64_t)length);
    return true;
}

int32_t mod_pages_find(const ModPages *pages, const char *name) {
    for (int32_t i = 0; i < pages->count; i++) {
        if (name[0] == '\0' || text_equal_ignoring_case(pages->added[i].name, name)) {
            return i;
        }
    }
    return NO_MOD_PAGE;
}
