#include "client/model/world/host_model.h"
#include "shared/base/text.h"

#include <string.h>

// Keys are left out: they fill a line, and the panel names players instead.
static void add_log_line(HostModel *host, LogLevel level, const char *text) {
    if (host->log.count == LOG_KEPT_LINES) {
        memmove(host->log.items, host->log.items + 1, (size_t)--host->log.count * sizeof(LogLine));
    }
    LogLine *line = LIST_ADD(host->log);
    char shortened[CHAT_SIZE] = "";
    for (const char *rest = text; *rest != '\0';) {
        const size_t length = MAX(strspn(rest, "0123456789abcdefABCDEF"), 1);
        if (length == 2 * sizeof(PublicKey)) {
            text_append(shortened, sizeof shortened, "…");
        } else {
            text_append(shortened, sizeof shortened, "%.*s", (int)length, rest);
        }
        rest += length;
    }
    line->level = level;
    text_copy(line->text, sizeof line->text, shortened);
    host->logged++;
}

// A list shows only once all of it has arrived.
static void on_list_item(HostModel *host, const HostListMessage *message) {
    HostList *draft = &host->draft;
    draft->count = message->index == 0 ? 0 : draft->count;
    if (message->index == draft->count && message->count > 0) {
        *LIST_ADD(*draft) = message->item;
    }
    if (draft->count == message->count) {
        const HostList shown = host->lists[message->kind];
        host->lists[message->kind] = *draft;
        *draft = shown;
        draft->count = 0;
    }
}

bool host_model_receive(HostModel *host, const Message *message, Seconds now) {
    switch (message->kind) {
    case MESSAGE_HOST_SETTINGS:
        host->settings = message->host_settings;
        return true;
    case MESSAGE_HOST_ANSWER:
        host->answer = message->host_answer;
        host->answered_at = now;
        if (host->answer.action == HOST_ACTION_COMMAND) {
            add_log_line(host, host->answer.refused ? LOG_WARNING : LOG_INFO, host->answer.text);
        }
        return true;
    case MESSAGE_HOST_LIST:
        on_list_item(host, &message->host_list);
        return true;
    case MESSAGE_HOST_LOG:
        add_log_line(host, message->host_log.level, message->host_log.text);
        return true;
    default:
        return false;
    }
}

void host_model_release(HostModel *host) {
    for (HostListKind kind = 0; kind < HOST_LIST_COUNT; kind++) {
        free(host->lists[kind].items);
    }
    free(host->draft.items);
    free(host->log.items);
}
