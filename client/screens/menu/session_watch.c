// What the menu does during a visit, whether or not it is open.
#include "client/screens/menu/page.h"

#include "shared/base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static void on_page(void *context, const ModelEvent *model_event) {
    (void)model_event;
    menu_open(context, "/server/");
}

// A friend's dummy and split-screen players share their key, and are no news.
static void on_passage(void *context, const ModelEvent *model_event) {
    Menu *menu = context;
    const Model *model = session_model(menu->stay.session);
    const PlayerId id = (PlayerId)model_event->scope;
    const bool came = model_event->name == MODEL_EVENT_PLAYER_JOINED;
    bool is_news = known_players_have(&menu->prefs->friends, model->keys[id]);
    for (PlayerId other = 0; is_news && other < (came ? id : MAX_PLAYERS); other++) {
        is_news = !model->known[other] || !keys_equal(model->keys[other], model->keys[id]);
    }
    if (is_news) {
        char text[CHAT_SIZE];
        snprintf(text, sizeof text, "Your friend %s %s", model->profiles[id].name,
                 came ? "is here" : "has left");
        toasts_add(&menu->toasts, text);
    }
}

void menu_begin_stay(Menu *menu, const SessionHandle *stay) {
    menu->stay = *stay;
    menu->joined = false;
    memcpy(&menu->announced, &menu->prefs->profile, sizeof(Profile));
    menu->shown = NULL; // a second try starts the doorway afresh
    menu->listener = (Listener){.context = menu};
    EventBus *bus = session_bus(stay->session);
    event_bus_subscribe(bus, &menu->listener, SCOPE_GLOBAL, MODEL_EVENT_PAGE, on_page);
    event_bus_subscribe(bus, &menu->listener, SCOPE_ANY, MODEL_EVENT_PLAYER_JOINED, on_passage);
    event_bus_subscribe(bus, &menu->listener, SCOPE_ANY, MODEL_EVENT_PLAYER_LEFT, on_passage);
}

void menu_end_stay(Menu *menu) {
    event_bus_detach(session_bus(menu->stay.session), &menu->listener);
    menu->stay = (SessionHandle){0};
    menu->awaited[0] = '\0';
    menu_close(menu);
}

void menu_say(const Menu *menu, const char *format, ...) {
    char text[CHAT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    session_say(menu->stay.session, local_match_seat(menu->stay.match), CHANNEL_ALL, text);
}

void stay_update(Menu *menu) {
    const SessionHandle *stay = &menu->stay;
    Prefs *prefs = menu->prefs;
    if (!menu->joined && stay->host == NULL) {
        saved_servers_add_recent(&prefs->recent, stay->request->address,
                                 session_model(stay->session)->server_name);
    }
    menu->joined = true;
    if (menu->awaited[0] != '\0') {
        menu_say(menu, "/page %s", menu->awaited);
        menu->awaited[0] = '\0';
    }
    // Not while it is being edited: the server would announce every letter.
    const bool editing = menu->shown != NULL && menu->shown->run == player_page;
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): one is a copy of the other
    if (!editing && memcmp(&menu->announced, &prefs->profile, sizeof(Profile)) != 0) {
        memcpy(&menu->announced, &prefs->profile, sizeof(Profile));
        session_set_seat(stay->session, 0, &prefs->profile);
    }
}
