#include "server/admin/console_queue.h"

#include "server/admin/console.h"
#include "server/admin/host_actions.h"

#include <string.h>

enum { MAX_WAITING = 1024 }; // from clients; the host's lines are always taken

typedef struct {
    ConsoleSender sender;
    PlayerId voter; // NOBODY unless the line calls a vote
    VoteKind vote;  // then `line` is its argument
    bool is_retry;
    char *line;
} QueuedLine;

typedef struct {
    ConsoleSender sender;
    Confirmation confirmation;
    bool delayed; // the database cannot be written at present, and the sender has been told
} PendingWrite;

struct ConsoleQueue {
    LIST(QueuedLine) lines;
    LIST(PendingWrite) writes;

    ConsoleContext context;
    Votes *votes;
    Store *store;
};

ConsoleQueue *console_queue_create(const ConsoleContext *context, Votes *votes, Store *store) {
    ConsoleQueue *queue = NEW(ConsoleQueue);
    *queue = (ConsoleQueue){.context = *context, .votes = votes, .store = store};
    return queue;
}

void console_queue_destroy(ConsoleQueue *queue) {
    for (int32_t i = 0; i < queue->lines.count; i++) {
        free(queue->lines.items[i].line);
    }
    free(queue->lines.items);
    free(queue->writes.items);
    free(queue);
}

static void kick_key(ClientTable *clients, PublicKey key, const char *reason) {
    for (int32_t i = clients->list.count - 1; i >= 0; i--) {
        Client *client = clients->list.items[i];
        if (keys_equal(client->key, key) && client_has_joined(client)) {
            client_table_drop(clients, client, DISCONNECT_REFUSED, reason);
        }
    }
}

// Answers the sender if the write's state has changed. Returns whether that state is final.
static bool report_write(ConsoleQueue *queue, PendingWrite *write) {
    const Confirmation *confirmation = &write->confirmation;
    const WriteState state = store_write_state(queue->store, confirmation->write);
    if (state == WRITE_PENDING || (state == WRITE_DELAYED && write->delayed)) {
        return false;
    }
    console_send_answer(
        queue->context.clients, write->sender,
        state == WRITE_SAVED ? confirmation->answer
        : state == WRITE_DELAYED
            ? "that holds from now, but the database cannot be written: it will be "
              "confirmed when it is saved"
            : "that holds only until the server stops, because the database refused it");
    if (!write->delayed && confirmation->kick_reason[0] != '\0') {
        kick_key(queue->context.clients, confirmation->kicked_key, confirmation->kick_reason);
    }
    write->delayed = true;
    return state != WRITE_DELAYED;
}

// Changes to the database may overlap, so that a list of bans takes one sync of the disk and not
// one each. Anything else sees their effects and follows their answers.
static bool may_run(const ConsoleQueue *queue, const QueuedLine *next) {
    const bool is_saving =
        queue->writes.count > 0 && !queue->writes.items[queue->writes.count - 1].delayed;
    return rotation_loader_poll(queue->context.live_config->loader) &&
           (!is_saving || next->voter != NOBODY || console_line_saves(next->line));
}

// False if it has to wait. The sender's role and seat are looked up now, not when it was queued.
static bool run_line(ConsoleQueue *queue, QueuedLine *queued) {
    ConsoleContext context = queue->context;
    context.sender = queued->sender;
    context.is_retry = queued->is_retry;
    queued->is_retry = true;
    const Client *client =
        context.sender.is_host ? NULL : client_table_find(context.clients, context.sender.peer);
    if (!context.sender.is_host && client == NULL) {
        return true;
    }
    if (queued->voter != NOBODY) {
        return context.roster->slots[queued->voter].client != client ||
               !game_state(context.game)->players[queued->voter].present ||
               votes_call(queue->votes, queued->voter, queued->vote, queued->line);
    }
    context.role = client != NULL ? permissions_role(context.permissions, client->key) : ROLE_ADMIN;
    context.rest = queued->line;
    if (!console_execute(&context)) {
        return false;
    }
    PendingWrite write = {context.sender, context.confirmation, false};
    if (write.confirmation.answer[0] != '\0' && !report_write(queue, &write)) {
        *LIST_ADD(queue->writes) = write;
    }
    return true;
}

static void run_lines(ConsoleQueue *queue) {
    int32_t done = 0;
    while (done < queue->lines.count && may_run(queue, &queue->lines.items[done]) &&
           run_line(queue, &queue->lines.items[done])) {
        rotation_loader_forget(queue->context.live_config->loader);
        free(queue->lines.items[done++].line);
    }
    if (done > 0) {
        queue->lines.count -= done;
        memmove(queue->lines.items, queue->lines.items + done,
                (size_t)queue->lines.count * sizeof(QueuedLine));
    }
}

void console_queue_update(ConsoleQueue *queue) {
    int32_t kept = 0;
    for (int32_t i = 0; i < queue->writes.count; i++) {
        if (!report_write(queue, &queue->writes.items[i])) {
            queue->writes.items[kept++] = queue->writes.items[i];
        }
    }
    queue->writes.count = kept;
    run_lines(queue);
}

static ConsoleSender sender_of(const Client *client, ChatChannel channel) {
    return (ConsoleSender){
        .is_host = client == NULL, .peer = client != NULL ? client->peer : 0, .channel = channel};
}

static void enqueue(ConsoleQueue *queue, ConsoleSender sender, PlayerId voter, VoteKind vote,
                    const char *line) {
    if (!sender.is_host && queue->lines.count >= MAX_WAITING) {
        console_send_refusal(queue->context.clients, sender,
                             "the server is busy: try again in a moment");
        return;
    }
    char *copy = NEW_ARRAY(char, strlen(line) + 1);
    memcpy(copy, line, strlen(line) + 1);
    *LIST_ADD(queue->lines) = (QueuedLine){sender, voter, vote, .line = copy};
    if (queue->lines.count == 1) {
        run_lines(queue);
    }
}

void console_queue_add(ConsoleQueue *queue, const Client *client, ChatChannel channel,
                       const char *line) {
    enqueue(queue, sender_of(client, channel), NOBODY, VOTE_KIND_COUNT, line + (line[0] == '/'));
}

void console_queue_add_action(ConsoleQueue *queue, const Client *client, const HostAction *action) {
    const ConsoleSender sender = {.peer = client->peer, .is_action = true, .action = action->kind};
    const ConsoleLine line = host_action_line(action);
    enqueue(queue, sender, NOBODY, VOTE_KIND_COUNT, line.text + (line.text[0] == '/'));
}

void console_queue_add_vote(ConsoleQueue *queue, PlayerId caller, VoteKind kind,
                            const char *argument) {
    enqueue(queue, sender_of(queue->context.roster->slots[caller].client, CHANNEL_SERVER), caller,
            kind, argument);
}
