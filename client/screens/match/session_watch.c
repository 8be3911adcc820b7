#include "client/screens/match/session_watch.h"

#include "client/screens/match/bracket_page.h"
#include "client/screens/match/friend_check.h"
#include "shared/base/text.h"

#include <stdio.h>

static void on_page(void *context, const ModelEvent *model_event) {
    (void)model_event;
    const SessionWatch *watch = context;
    if (page_stack_top(watch->pages) == &BRACKET_PAGE) {
        return; // it may be on a projector, which nobody attends to
    }
    char path[2 * PAGE_NAME_SIZE];
    snprintf(path, sizeof path, "/server/%s", session_model(watch->session)->page.name);
    page_stack_open(watch->pages, path);
}

// A friend's dummy and split-screen players share their key, and are no news.
static void on_player_joined_or_left(void *context, const ModelEvent *model_event) {
    const SessionWatch *watch = context;
    const Model *model = session_model(watch->session);
    const PlayerId id = (PlayerId)model_event->scope;
    const bool came = model_event->name == MODEL_EVENT_PLAYER_JOINED;
    bool is_news = friends_have((Friends){&watch->prefs->friends, watch->online}, model->keys[id]);
    for (PlayerId other = 0; is_news && other < (came ? id : MAX_PLAYERS); other++) {
        is_news = !model->known[other] || !keys_equal(model->keys[other], model->keys[id]);
    }
    if (is_news) {
        char text[CHAT_SIZE];
        snprintf(text, sizeof text, "Your friend %s %s", model->profiles[id].name,
                 came ? "is here" : "has left");
        toasts_add(watch->toasts, text);
    }
}

void session_watch_begin(SessionWatch *watch) {
    memcpy(&watch->announced, &watch->prefs->profile, sizeof(Profile));
    watch->listener = (Listener){.context = watch};
    EventBus *bus = session_bus(watch->session);
    event_bus_subscribe(bus, &watch->listener, SCOPE_GLOBAL, MODEL_EVENT_PAGE, on_page);
    event_bus_subscribe(bus, &watch->listener, SCOPE_ANY, MODEL_EVENT_PLAYER_JOINED,
                        on_player_joined_or_left);
    event_bus_subscribe(bus, &watch->listener, SCOPE_ANY, MODEL_EVENT_PLAYER_LEFT,
                        on_player_joined_or_left);
}

void session_watch_end(SessionWatch *watch) {
    event_bus_detach(session_bus(watch->session), &watch->listener);
}

void session_watch_update(SessionWatch *watch) {
    const Profile *profile = &watch->prefs->profile;
    const Page *page = page_stack_top(watch->pages);
    // Not while it is being edited: the server would announce every letter.
    const bool editing = page != NULL && text_equal(page->path, "/settings/player");
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): one is a copy of the other
    if (!editing && memcmp(&watch->announced, profile, sizeof(Profile)) != 0) {
        memcpy(&watch->announced, profile, sizeof(Profile));
        session_set_seat(watch->session, 0, profile);
    }
}
