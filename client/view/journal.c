#include "view/journal.h"

#include "base/text.h"
#include "figures/figures.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static Mention mention(const Journal *journal, PlayerId id) {
    Outlook outlook;
    const bool in_match = outlook_take(journal->model, journal->seat, &outlook);
    Mention result = {.colour = in_match ? outlook_name_colour(&outlook, id) : COLOUR_WHITE};
    text_copy(result.text, sizeof result.text, model_name(journal->model, id));
    return result;
}

static void file_chat(Journal *journal, ChatEntry entry, const char *text) {
    memmove(&journal->chat[1], journal->chat, sizeof journal->chat - sizeof journal->chat[0]);
    journal->chat_count = MIN(journal->chat_count + 1, JOURNAL_CHAT_LINES);
    text_copy(entry.text, sizeof entry.text, text);
    journal->chat[0] = entry;
}

static void on_chat(void *context, const Notice *notice) {
    Journal *journal = context;
    const Model *model = journal->model;
    const ChatMessage *chat = &notice->chat;
    if (chat->channel == CHANNEL_CONSOLE ||
        (chat->from != NOBODY && acquaintances_have(journal->muted, model->keys[chat->from]))) {
        return;
    }
    const bool whisper = chat->channel == CHANNEL_WHISPER;
    const bool outgoing = whisper && model_seat_of(model, chat->to) == NO_SEAT;
    const PlayerId other = outgoing ? chat->to : chat->from;
    journal->confidant = whisper ? other : journal->confidant;
    file_chat(journal,
              (ChatEntry){.from_id = chat->from,
                          .outgoing = outgoing,
                          .from = mention(journal, other),
                          .channel = chat->channel},
              chat->text);
}

static void on_went(void *context, const Notice *notice) {
    Journal *journal = context;
    journal->confidant = notice->scope == journal->confidant ? NOBODY : journal->confidant;
}

static void on_kill(void *context, const Notice *notice) {
    Journal *journal = context;
    const Event *event = &notice->event;
    Outlook outlook;
    if (!outlook_take_for(journal->model, journal->seat, event, &outlook)) {
        return;
    }
    const PlayerId killer = event->other != event->tee ? event->other : NOBODY;
    memmove(&journal->kills[1], journal->kills, sizeof journal->kills - sizeof journal->kills[0]);
    journal->kill_count = MIN(journal->kill_count + 1, JOURNAL_KILLS);
    journal->kills[0] =
        (KillEntry){.killer_id = killer,
                    .killer = mention(journal, killer),
                    .victim = mention(journal, event->tee),
                    .weapon = event->weapon,
                    .involves_self = event->tee == outlook.self || killer == outlook.self};
    if (event->tee == outlook.self) {
        journal->own_death = journal->kills[0];
    }
}

static void on_flag(void *context, const Notice *notice) {
    Journal *journal = context;
    const Event *event = &notice->event;
    Outlook outlook;
    if (!outlook_take_for(journal->model, journal->seat, event, &outlook)) {
        return;
    }
    const Team team = journal->model->map->flags.items[event->amount].team;
    const char *flag = team == TEAM_RED ? "red flag" : team == TEAM_BLUE ? "blue flag" : "flag";
    const char *deed = event->kind == EVENT_FLAG_TAKEN      ? "took"
                       : event->kind == EVENT_FLAG_DROPPED  ? "dropped"
                       : event->kind == EVENT_FLAG_RETURNED ? "returned"
                                                            : "captured";
    News *news = &journal->news;
    *news = (News){.colour = outlook_flag_colour(&outlook, event->amount)};
    if (event->tee == NOBODY) {
        snprintf(news->text, sizeof news->text, "The %s is back home", flag);
    } else {
        snprintf(news->text, sizeof news->text, "%s %s the %s",
                 event->tee == outlook.self && !journal->model->recorded
                     ? "You"
                     : model_name(journal->model, event->tee),
                 deed, flag);
    }
}

static void on_moved(void *context, const Notice *notice) {
    Journal *journal = context;
    if (notice->event.tee == journal->model->seats[journal->seat].player) {
        journal->news = (News){.colour = COLOUR_WHITE};
        text_copy(journal->news.text, sizeof journal->news.text,
                  notice->event.kind == EVENT_BENCHED ? "You were idle, and now spectate"
                                                      : "You changed sides to even the teams");
    }
}

void journal_init(Journal *journal, const Model *model, int32_t seat, const Acquaintances *muted,
                  Bus *bus, const Listener *parent) {
    *journal = (Journal){.model = model,
                         .seat = seat,
                         .muted = muted,
                         .confidant = NOBODY,
                         .listener = {parent, journal},
                         .own_death = {.killer_id = NOBODY}};
    const Listener *listener = &journal->listener;
    bus_subscribe(bus, listener, SCOPE_GLOBAL, NOTICE_CHAT, on_chat);
    bus_subscribe(bus, listener, SCOPE_ANY, NOTICE_WENT, on_went);
    bus_subscribe(bus, listener, SCOPE_ANY, EVENT_KILL, on_kill);
    bus_subscribe(bus, listener, SCOPE_ANY, EVENT_REBALANCED, on_moved);
    bus_subscribe(bus, listener, SCOPE_ANY, EVENT_BENCHED, on_moved);
    for (int32_t kind = EVENT_FLAG_TAKEN; kind <= EVENT_FLAG_CAPTURED; kind++) {
        bus_subscribe(bus, listener, SCOPE_ANY, kind, on_flag);
    }
}

void journal_clear(Journal *journal) {
    journal->chat_count = journal->kill_count = 0;
    journal->news = (News){0};
}

void journal_update(Journal *journal, Seconds passed) {
    for (int32_t i = 0; i < journal->chat_count; i++) {
        journal->chat[i].age += passed;
    }
    for (int32_t i = 0; i < journal->kill_count; i++) {
        journal->kills[i].age += passed;
    }
    journal->news.age += passed;
}

void journal_remark(Journal *journal, const char *format, ...) {
    char text[CHAT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    file_chat(journal, (ChatEntry){.from_id = NOBODY, .channel = CHANNEL_SERVER}, text);
}

bool chat_entry_is_on(const ChatEntry *entry, ChatChannel channel) {
    return entry->channel == channel ||
           (entry->channel == CHANNEL_SERVER && channel == CHANNEL_ALL);
}
