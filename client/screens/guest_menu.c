#include "client/screens/guest_menu.h"

#include "client/screens/guest_page.h"

void guest_menu_release(GuestMenu *menu) {
    page_runner_release(&menu->runner);
    ui_release(&menu->ui);
}

static void prepare(GuestMenu *menu, PageOwner *owner) {
    menu->runner.ui = &menu->ui;
    menu->ui.player = owner->seat;
    owner->stack = &menu->pages;
}

void guest_menu_load(GuestMenu *menu, const EventsPipe *pipe, PageOwner owner) {
    prepare(menu, &owner);
    EventsPipe own = *pipe;
    own.pages = &menu->runner;
    page_runner_load(&own, page_stack_top(&menu->pages), owner);
}

// The guest's page needs less room than the others, and is drawn larger.
static UiPainter painter_for(const Page *page, const InputPipe *pipe, Rect area) {
    const UiPainter *whole = &pipe->painter;
    if (page != &GUEST_PAGE) {
        return painter_make(whole->list, whole->font, area, pipe->prefs->video.ui_scale);
    }
    const float largest = fminf(area.width / GUEST_PAGE_SIZE.x, area.height / GUEST_PAGE_SIZE.y);
    return painter_with_unit(whole->list, whole->font, area, fminf(largest, whole->unit));
}

void guest_menu_run(GuestMenu *menu, const InputPipe *pipe, Rect area, PageOwner owner) {
    prepare(menu, &owner);
    const Guest *guest = &owner.party->guests[owner.seat];
    if (!guest->present || guest->pad == NO_GAMEPAD) {
        page_stack_close_all(&menu->pages);
    } else if (guest->is_choosing) {
        guest_page_open(&menu->pages);
    }
    const Page *page = page_stack_top(&menu->pages);
    for (int32_t i = 0; i < pipe->events->count && page != NULL && menu->has_run; i++) {
        const SDL_Event *event = &pipe->events->items[i];
        if (gamepad_of_event(event) == guest->pad || event->type == SDL_WINDOWEVENT) {
            ui_input_add(&menu->ui.input, event);
        }
    }
    menu->has_run = page != NULL;
    menu->ui.input.device = DEVICE_GAMEPAD;
    menu->ui.logs_controls = pipe->ui->logs_controls;
    InputPipe own = *pipe;
    own.ui = &menu->ui;
    own.pages = &menu->runner;
    own.painter = page != NULL ? painter_for(page, pipe, area) : pipe->painter;
    page_runner_run(&own, page, owner);
    pipe->ui->sound = MAX(pipe->ui->sound, menu->ui.sound);
}
