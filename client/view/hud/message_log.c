#include "client/view/hud/message_log.h"

#include "client/view/entities/entity_art.h"
#include "shared/base/text.h"
#include "shared/sim/zone_events.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MAX_ZONE_LINES = 16 };

static PlayerName player_name(const MessageLog *messages, PlayerId id) {
    const Model *model = messages->model;
    const bool has_team = id != NOBODY && model->state == CONNECTION_PLAYING;
    PlayerName result = {.team = has_team ? model->now->players[id].team : TEAM_NONE};
    text_copy(result.text, sizeof result.text, model_name(messages->model, id));
    return result;
}

static void add_chat(MessageLog *messages, ChatEntry entry, const char *text) {
    memmove(&messages->chat[1], messages->chat, sizeof messages->chat - sizeof messages->chat[0]);
    messages->chat_count = MIN(messages->chat_count + 1, MESSAGE_LOG_CHAT_LINES);
    text_copy(entry.text, sizeof entry.text, text);
    messages->chat[0] = entry;
}

static void on_chat(void *context, const ModelEvent *model_event) {
    MessageLog *messages = context;
    const Model *model = messages->model;
    const ChatMessage *chat = &model_event->chat;
    if (chat->channel == CHANNEL_CONSOLE ||
        (chat->from != NOBODY && known_players_have(messages->muted, model->keys[chat->from]))) {
        return;
    }
    const bool whisper = chat->channel == CHANNEL_WHISPER;
    const bool outgoing = whisper && model_seat_of(model, chat->to) == NO_SEAT;
    const PlayerId other = outgoing ? chat->to : chat->from;
    messages->last_whisper_partner = whisper ? other : messages->last_whisper_partner;
    add_chat(messages,
             (ChatEntry){.from_id = chat->from,
                         .outgoing = outgoing,
                         .from = player_name(messages, other),
                         .channel = chat->channel},
             chat->text);
}

// Returns what follows the line.
static const char *take_line(const char *text, char line[ZONE_TEXT_SIZE]) {
    const size_t length = strcspn(text, "\n");
    snprintf(line, ZONE_TEXT_SIZE, "%.*s", (int)length, text);
    return text + length + (text[length] != '\0');
}

static void remove_zone_line(MessageLog *messages, const char *line) {
    int32_t kept = 0;
    for (int32_t i = 0; i < messages->chat_count; i++) {
        if (!messages->chat[i].is_zone_text || !text_equal(messages->chat[i].text, line)) {
            messages->chat[kept++] = messages->chat[i];
        }
    }
    messages->chat_count = kept;
}

// A text that comes again replaces its earlier copy, so that a tee on a border cannot fill the log.
static void on_zone(void *context, const ModelEvent *model_event) {
    MessageLog *messages = context;
    const Model *model = messages->model;
    if (model->state != CONNECTION_PLAYING ||
        model_event->event.tee != model->seats[messages->seat].player) {
        return;
    }
    char lines[MAX_ZONE_LINES][ZONE_TEXT_SIZE];
    int32_t count = 0;
    for (const char *rest = zone_event_text(&model_event->event, model->map);
         *rest != '\0' && count < MAX_ZONE_LINES; count++) {
        rest = take_line(rest, lines[count]);
        remove_zone_line(messages, lines[count]);
    }
    for (int32_t i = 0; i < count; i++) {
        add_chat(messages,
                 (ChatEntry){.from_id = NOBODY, .channel = CHANNEL_SERVER, .is_zone_text = true},
                 lines[i]);
    }
}

static void on_banner(void *context, const ModelEvent *model_event) {
    MessageLog *messages = context;
    const PlayerId to = model_event->chat.to;
    if (to == NOBODY || to == messages->model->seats[messages->seat].player) {
        messages->announcement.age = 0;
        text_copy(messages->announcement.text, CHAT_SIZE, model_event->chat.text);
    }
}

static void on_player_left(void *context, const ModelEvent *model_event) {
    MessageLog *messages = context;
    messages->last_whisper_partner = model_event->scope == messages->last_whisper_partner
                                         ? NOBODY
                                         : messages->last_whisper_partner;
}

static void on_kill(void *context, const ModelEvent *model_event) {
    MessageLog *messages = context;
    const Event *event = &model_event->event;
    SeatContext seat_context;
    if (!seat_context_get_for_event(messages->model, messages->seat, event, &seat_context)) {
        return;
    }
    const PlayerId killer = event->other != event->tee ? event->other : NOBODY;
    memmove(&messages->kills[1], messages->kills,
            sizeof messages->kills - sizeof messages->kills[0]);
    messages->kill_count = MIN(messages->kill_count + 1, MESSAGE_LOG_KILLS);
    messages->kills[0] =
        (KillEntry){.killer_id = killer,
                    .victim_id = event->tee,
                    .killer = player_name(messages, killer),
                    .victim = player_name(messages, event->tee),
                    .weapon = event->weapon,
                    .summary = kill_tracker_add(&messages->kill_tracker, messages->model, event),
                    .details = event->kill};
    if (event->tee == seat_context.self) {
        messages->own_death = messages->kills[0];
        messages->has_respawned = false;
    } else if (killer == seat_context.self) {
        messages->own_kill = messages->kills[0];
    }
}

static void on_spawn(void *context, const ModelEvent *model_event) {
    MessageLog *messages = context;
    messages->has_respawned |=
        model_event->event.tee == messages->model->seats[messages->seat].player;
}

static void forget_kills(MessageLog *messages) {
    messages->kill_count = 0;
    messages->kill_tracker = (KillTracker){0};
    messages->own_kill = messages->own_death =
        (KillEntry){.killer_id = NOBODY, .victim_id = NOBODY};
}

static void on_map(void *context, const ModelEvent *model_event) {
    (void)model_event;
    forget_kills(context);
}

// Whether "you" can mean only this seat's player.
static bool plays_alone(const MessageLog *messages) {
    bool is_alone = !messages->model->recorded;
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        is_alone &= seat == messages->seat || messages->model->seats[seat].player == NOBODY;
    }
    return is_alone;
}

static void on_flag(void *context, const ModelEvent *model_event) {
    MessageLog *messages = context;
    const Event *event = &model_event->event;
    SeatContext seat_context;
    if (!seat_context_get_for_event(messages->model, messages->seat, event, &seat_context)) {
        return;
    }
    const Team team = messages->model->map->flags.items[event->amount].team;
    char flag[16] = "flag";
    if (team != TEAM_NONE) {
        snprintf(flag, sizeof flag, "%s flag", team_colour_info(messages->art, team)->word);
    }
    const char *verb = event->kind == EVENT_FLAG_TAKEN      ? "took"
                       : event->kind == EVENT_FLAG_DROPPED  ? "dropped"
                       : event->kind == EVENT_FLAG_RETURNED ? "returned"
                                                            : "captured";
    NewsEntry *news = &messages->news;
    *news = (NewsEntry){.colour =
                            seat_context_flag_colour(&seat_context, messages->art, event->amount)};
    if (event->tee == NOBODY) {
        snprintf(news->text, sizeof news->text, "The %s is back home", flag);
    } else {
        snprintf(news->text, sizeof news->text, "%s %s the %s",
                 event->tee == seat_context.self && plays_alone(messages)
                     ? "You"
                     : model_name(messages->model, event->tee),
                 verb, flag);
    }
}

static void on_team_forced(void *context, const ModelEvent *model_event) {
    MessageLog *messages = context;
    if (model_event->event.tee == messages->model->seats[messages->seat].player) {
        messages->news = (NewsEntry){.colour = COLOUR_WHITE, .is_personal = true};
        text_copy(messages->news.text, sizeof messages->news.text,
                  model_event->event.kind == EVENT_BENCHED ? "You were idle, and now spectate"
                                                           : "You changed sides to even the teams");
    }
}

void message_log_init(MessageLog *messages, const Model *model, int32_t seat,
                      const KnownPlayers *muted, const EntityArt *art, EventBus *bus,
                      const Listener *parent) {
    *messages = (MessageLog){.model = model,
                             .seat = seat,
                             .muted = muted,
                             .art = art,
                             .last_whisper_partner = NOBODY,
                             .listener = {parent, messages}};
    forget_kills(messages);
    const Listener *listener = &messages->listener;
    event_bus_subscribe(bus, listener, SCOPE_GLOBAL, MODEL_EVENT_CHAT, on_chat);
    event_bus_subscribe(bus, listener, SCOPE_GLOBAL, MODEL_EVENT_BANNER, on_banner);
    event_bus_subscribe(bus, listener, SCOPE_ANY, MODEL_EVENT_PLAYER_LEFT, on_player_left);
    event_bus_subscribe(bus, listener, SCOPE_ANY, EVENT_KILL, on_kill);
    event_bus_subscribe(bus, listener, SCOPE_ANY, EVENT_SPAWN, on_spawn);
    event_bus_subscribe(bus, listener, SCOPE_GLOBAL, MODEL_EVENT_MAP, on_map);
    event_bus_subscribe(bus, listener, SCOPE_ANY, EVENT_REBALANCED, on_team_forced);
    event_bus_subscribe(bus, listener, SCOPE_ANY, EVENT_BENCHED, on_team_forced);
    event_bus_subscribe(bus, listener, SCOPE_ANY, EVENT_ZONE_LEFT, on_zone);
    event_bus_subscribe(bus, listener, SCOPE_ANY, EVENT_ZONE_ENTERED, on_zone);
    for (int32_t kind = EVENT_FLAG_TAKEN; kind <= EVENT_FLAG_CAPTURED; kind++) {
        event_bus_subscribe(bus, listener, SCOPE_ANY, kind, on_flag);
    }
}

void message_log_clear(MessageLog *messages) {
    messages->chat_count = 0;
    forget_kills(messages);
    messages->news = (NewsEntry){0};
    messages->announcement = (Announcement){0};
}

void message_log_update(MessageLog *messages, Seconds passed) {
    for (int32_t i = 0; i < messages->chat_count; i++) {
        messages->chat[i].age += passed;
    }
    for (int32_t i = 0; i < messages->kill_count; i++) {
        messages->kills[i].age += passed;
    }
    messages->own_kill.age += passed;
    messages->own_death.age += passed;
    messages->news.age += passed;
    messages->announcement.age += passed;
}

void message_log_print(MessageLog *messages, const char *format, ...) {
    char text[CHAT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    add_chat(messages, (ChatEntry){.from_id = NOBODY, .channel = CHANNEL_SERVER}, text);
}

bool chat_entry_is_on(const ChatEntry *entry, ChatChannel channel) {
    return entry->channel == channel ||
           (entry->channel == CHANNEL_SERVER && channel == CHANNEL_ALL);
}

Colour channel_colour(ChatChannel channel) {
    return channel == CHANNEL_SERVER    ? colour_rgb(0xFFE9A0)
           : channel == CHANNEL_TEAM    ? colour_rgb(0x8FF0A4)
           : channel == CHANNEL_WHISPER ? colour_rgb(0xF5A8FF)
                                        : COLOUR_WHITE;
}
