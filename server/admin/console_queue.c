// Runs console lines in order, without ever making the tick wait. A line that needs a map stays at
// the front until the map is loaded, and a change to bans or roles is confirmed once it is on disk.
#include "server/admin/console_context.h"

#include "shared/base/text.h"

#include <string.h>

enum { MOST_WAITING = 1024 }; // from clients; the host's lines are always taken

typedef struct {
    ConsoleContext context;
    PlayerId voter; // NOBODY unless the line is a request for a vote
    char *line;
} QueuedLine;

typedef struct {
    ConsoleContext context;
    Confirmation confirmation;
    bool delayed; // the database cannot be written at present, and whoever asked has been told
} PendingWrite;

struct ConsoleQueue {
    LIST(QueuedLine) lines;
    LIST(PendingWrite) writes;
};

ConsoleQueue *console_queue_create(void) {
    return NEW(ConsoleQueue);
}

void console_queue_destroy(ConsoleQueue *queue) {
    for (int32_t i = 0; i < queue->lines.count; i++) {
        free(queue->lines.items[i].line);
    }
    free(queue->lines.items);
    free(queue->writes.items);
    free(queue);
}

static void expel(Server *server, const Confirmation *confirmation) {
    for (int32_t i = server->clients.count - 1; i >= 0 && confirmation->reason[0] != '\0'; i--) {
        Client *client = server->clients.items[i];
        if (keys_equal(client->key, confirmation->expelled) && client_has_joined(client)) {
            client_drop(server, client, DISCONNECT_REFUSED, confirmation->reason);
        }
    }
}

// Returns whether that was the last to say about it.
static bool report_write(Server *server, PendingWrite *write) {
    const WriteId id = write->confirmation.write;
    const WriteState state = store_write_state(server->services.store, id);
    if (state == WRITE_PENDING || (state == WRITE_DELAYED && write->delayed)) {
        return false;
    }
    console_answer(&write->context, "%s",
                   state == WRITE_SAVED ? write->confirmation.answer
                   : state == WRITE_DELAYED
                       ? "that holds from now, but the database cannot be written: it will be "
                         "confirmed when it is saved"
                       : "that holds only until the server stops, because the database refused it");
    if (!write->delayed) {
        expel(server, &write->confirmation);
    }
    write->delayed = true;
    return state != WRITE_DELAYED;
}

void console_confirm(const ConsoleContext *context, const Confirmation *confirmation) {
    PendingWrite write = {*context, *confirmation, false};
    if (!report_write(context->server, &write)) {
        *LIST_ADD(context->server->console->writes) = write;
    }
}

// Changes to the database may overlap, so that a list of bans takes one sync of the disk and not
// one each. Anything else sees their effects and follows their answers.
static bool may_run(Server *server, const QueuedLine *next) {
    const ConsoleQueue *queue = server->console;
    const bool is_saving =
        queue->writes.count > 0 && !queue->writes.items[queue->writes.count - 1].delayed;
    return map_loader_poll(server->map_loader) &&
           (!is_saving || next->voter != NOBODY || console_saves(next->line));
}

// Returns whether it is done with. The sender's role and seat are those of this moment.
static bool run_line(Server *server, QueuedLine *queued) {
    ConsoleContext context = queued->context;
    queued->context.is_retry = true;
    const Client *client = context.from_host ? NULL : clients_find(server, context.peer);
    if (!context.from_host && client == NULL) {
        return true;
    }
    if (queued->voter != NOBODY) {
        return server->members[queued->voter].client != client ||
               !server_state(server)->players[queued->voter].present ||
               votes_call(server, queued->voter, queued->line);
    }
    context.role = client != NULL ? permissions_role(server, client) : ROLE_ADMIN;
    context.rest = queued->line;
    return console_execute(&context);
}

static void run_lines(Server *server) {
    ConsoleQueue *queue = server->console;
    int32_t done = 0;
    while (done < queue->lines.count && may_run(server, &queue->lines.items[done]) &&
           run_line(server, &queue->lines.items[done])) {
        map_loader_forget(server->map_loader);
        free(queue->lines.items[done++].line);
    }
    if (done > 0) {
        queue->lines.count -= done;
        memmove(queue->lines.items, queue->lines.items + done,
                (size_t)queue->lines.count * sizeof(QueuedLine));
    }
}

void console_queue_update(Server *server) {
    ConsoleQueue *queue = server->console;
    int32_t kept = 0;
    for (int32_t i = 0; i < queue->writes.count; i++) {
        if (!report_write(server, &queue->writes.items[i])) {
            queue->writes.items[kept++] = queue->writes.items[i];
        }
    }
    queue->writes.count = kept;
    run_lines(server);
}

static void enqueue(Server *server, const Client *client, ChatChannel channel, PlayerId voter,
                    const char *line) {
    ConsoleQueue *queue = server->console;
    const ConsoleContext context = {.server = server,
                                    .peer = client != NULL ? client->peer : 0,
                                    .from_host = client == NULL,
                                    .channel = channel};
    if (client != NULL && queue->lines.count >= MOST_WAITING) {
        console_answer(&context, "the server is busy: try again in a moment");
        return;
    }
    char *copy = NEW_ARRAY(char, strlen(line) + 1);
    memcpy(copy, line, strlen(line) + 1);
    *LIST_ADD(queue->lines) = (QueuedLine){context, voter, copy};
    if (queue->lines.count == 1) {
        run_lines(server);
    }
}

void console_run(Server *server, const Client *client, ChatChannel channel, const char *line) {
    enqueue(server, client, channel, NOBODY, line + (line[0] == '/'));
}

void console_queue_vote(Server *server, PlayerId caller, const char *request) {
    enqueue(server, server->members[caller].client, CHANNEL_SERVER, caller, request);
}

void server_command(Server *server, const char *line) {
    char trimmed[PATH_SIZE];
    text_copy(trimmed, sizeof trimmed, line);
    text_trim(trimmed);
    console_run(server, NULL, CHANNEL_CONSOLE, trimmed);
}
