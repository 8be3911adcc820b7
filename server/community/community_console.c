#include "server/community/community_console.h"

#include "server/community/accounts.h"
#include "server/community/bans.h"
#include "shared/base/log.h"
#include "shared/base/system_paths.h"
#include "shared/base/text.h"

#include <stdio.h>
#include <string.h>

enum { MAX_ROWS = 200, WORD_SIZE = 256 };

typedef struct {
    Community *community;
    const char *rest; // of the line
    Error error;      // not needed if the store has failed
    bool stop;
} Command;

static bool console_status(Command *command) {
    const Community *community = command->community;
    int32_t servers = 0;
    int32_t players = 0;
    for (int32_t i = 0; i < community->connections.count; i++) {
        servers += community->connections.items[i].connection->listing != NULL;
        players += community->connections.items[i].connection->wants_pushes;
    }
    log_info("%d accounts, %d games online, %d servers listed, %d connections, %d bans",
             community->names.count, players, servers, community->connections.count,
             community->bans.count);
    return true;
}

typedef struct {
    const Community *community;
    char filter[WORD_SIZE];
    int32_t found;
} AccountSearch;

static void print_account(void *context, const AccountRow *row) {
    AccountSearch *search = context;
    const ConnectionRange online =
        connection_table_with_key(&search->community->connections, row->player.key);
    const AddressText made_at = host_text(row->host);
    const AddressText now_at =
        online.count > 0 ? host_text(online.items[0].connection->address.host) : (AddressText){"-"};
    const KeyText key = key_text(row->player.key);
    if ((name_starts_with(row->player.name, search->filter) ||
         text_equal(key.text, search->filter) || text_equal(made_at.text, search->filter) ||
         text_equal(now_at.text, search->filter)) &&
        search->found++ < MAX_ROWS) {
        log_info("%s  registered from %s  online from %s  %s", key.text, made_at.text, now_at.text,
                 row->player.name);
    }
}

static bool console_accounts(Command *command) {
    AccountSearch search = {.community = command->community};
    text_take_word(&command->rest, search.filter, sizeof search.filter);
    stored_accounts_visit(command->community->store, print_account, &search);
    log_info("%d accounts%s", search.found,
             search.found > MAX_ROWS ? "; give the start of a name to see the rest" : "");
    return true;
}

static bool console_servers(Command *command) {
    const ConnectionTable *table = &command->community->connections;
    int32_t count = 0;
    for (int32_t i = 0; i < table->count; i++) {
        const CommunityConnection *server = table->items[i].connection;
        if (server->listing != NULL) {
            const ServerDescription *about = &server->listing->description;
            log_info("%s  %s  %s  for %s  %d/%d  %s", key_text(server->key).text,
                     address_text((Address){server->address.host, server->listing->port}).text,
                     about->hosting == HOSTING_HOME ? "home" : "dedicated",
                     about->visibility == VISIBLE_TO_EVERYONE ? "everyone" : "friends",
                     about->info.players, about->info.max_players, about->info.name);
            count++;
        }
    }
    log_info("%d servers", count);
    return true;
}

static KeyText ban_subject(const Ban *ban) {
    KeyText text = key_text(ban->key);
    if (key_is_zero(ban->key)) {
        text_copy(text.text, sizeof text.text, host_text(ban->host).text);
    }
    return text;
}

static bool console_bans(Command *command) {
    const Bans *bans = &command->community->bans;
    for (const Ban *ban = bans->items; ban < bans->items + bans->count; ban++) {
        log_info("%s  %s  %s", ban_subject(ban).text, ban->name, ban->reason);
    }
    log_info("%d bans", bans->count);
    return true;
}

// By its key or its very name: a look-alike could be someone else.
static bool take_account(Command *command, NamedKey *account) {
    char word[WORD_SIZE];
    text_take_word(&command->rest, word, sizeof word);
    if (key_parse(word, &account->key)) {
        const AccountInfo info = stored_account(command->community->store, account->key);
        text_copy(account->name, sizeof account->name, info.name);
        return info.registered || FAIL(&command->error, "no account has that key");
    }
    const NamedKey *named = name_index_find(&command->community->names, word, (PublicKey){0});
    if (named == NULL || !names_equal(named->name, word)) {
        return FAIL(&command->error, "there is no account called \"%s\": see accounts", word);
    }
    *account = *named;
    return true;
}

// A key need not be listed.
static bool take_server(Command *command, Ban *ban) {
    char word[WORD_SIZE];
    text_take_word(&command->rest, word, sizeof word);
    const bool is_key = key_parse(word, &ban->key) && !key_is_zero(ban->key);
    const ConnectionTable *table = &command->community->connections;
    int32_t found = 0;
    for (int32_t i = 0; i < table->count; i++) {
        const CommunityConnection *server = table->items[i].connection;
        const char *name = server->listing != NULL ? server->listing->description.info.name : NULL;
        if (name != NULL &&
            (is_key ? keys_equal(server->key, ban->key) : text_equal_ignoring_case(name, word))) {
            ban->key = server->key;
            text_copy(ban->name, sizeof ban->name, name);
            found++;
        }
    }
    return is_key || found == 1 ||
           FAIL(&command->error, "%d servers are called \"%s\": give a key from servers", found,
                word);
}

static bool take_address(Command *command, uint32_t *host) {
    char word[WORD_SIZE];
    text_take_word(&command->rest, word, sizeof word);
    return (host_parse(word, host) && *host != 0) ||
           FAIL(&command->error, "\"%s\" is not an address such as 203.0.113.7", word);
}

static bool take_ban_subject(Command *command, Ban *ban) {
    char kind[WORD_SIZE];
    text_take_word(&command->rest, kind, sizeof kind);
    if (text_equal_ignoring_case(kind, "server")) {
        return take_server(command, ban);
    }
    if (text_equal_ignoring_case(kind, "address")) {
        return take_address(command, &ban->host);
    }
    if (!text_equal_ignoring_case(kind, "account")) {
        return FAIL(&command->error, "say what to ban: account, server or address");
    }
    NamedKey account = {0};
    const bool found = take_account(command, &account);
    ban->key = account.key;
    text_copy(ban->name, sizeof ban->name, account.name);
    return found;
}

static bool console_ban(Command *command) {
    Ban ban = {0};
    if (!take_ban_subject(command, &ban)) {
        return false;
    }
    text_copy(ban.reason, sizeof ban.reason, command->rest);
    if (!bans_add(command->community, &ban)) {
        return false;
    }
    log_info("banned %s  %s", ban_subject(&ban).text, ban.name);
    return true;
}

static bool console_unban(Command *command) {
    char word[WORD_SIZE];
    text_take_word(&command->rest, word, sizeof word);
    if (command->rest[0] != '\0' && (text_equal(word, "account") || text_equal(word, "server") ||
                                     text_equal(word, "address"))) {
        text_take_word(&command->rest, word, sizeof word);
    }
    const Bans *bans = &command->community->bans;
    Ban found = {0};
    int32_t count = 0;
    for (const Ban *ban = bans->items; ban < bans->items + bans->count; ban++) {
        if (text_equal_ignoring_case(ban_subject(ban).text, word)) {
            found = *ban;
            count = 1;
            break;
        }
        if (word[0] != '\0' && text_equal_ignoring_case(ban->name, word)) {
            found = *ban;
            count++;
        }
    }
    if (count != 1) {
        return FAIL(&command->error, "%d bans match \"%s\": give a key or an address from bans",
                    count, word);
    }
    if (!bans_remove(command->community, &found)) {
        return false;
    }
    log_info("unbanned %s  %s", ban_subject(&found).text, found.name);
    return true;
}

// An unquoted name with a space would otherwise be cut to another account's.
static bool check_end(Command *command) {
    return command->rest[0] == '\0' ||
           FAIL(&command->error, "put a name with spaces between double quotes");
}

static bool console_rename(Command *command) {
    NamedKey account;
    if (!take_account(command, &account)) {
        return false;
    }
    char name[WORD_SIZE];
    text_take_word(&command->rest, name, sizeof name);
    CommunityResult result = {0};
    return check_end(command) &&
           (strlen(name) < NAME_SIZE ||
            FAIL(&command->error, "a name has at most %d bytes", NAME_SIZE - 1)) &&
           (account_rename(command->community, account.key, name, &result) ||
            FAIL(&command->error, "%s", result.reason));
}

static bool console_delete(Command *command) {
    NamedKey account;
    return take_account(command, &account) && check_end(command) &&
           account_delete(command->community, account.key);
}

static bool console_backup(Command *command) {
    char typed[PATH_SIZE];
    char path[PATH_SIZE];
    text_take_word(&command->rest, typed, sizeof typed);
    if (!(typed[0] != '\0' || FAIL(&command->error, "give the file to write")) ||
        !check_end(command) || !path_expand_home(typed, path, &command->error) ||
        !community_store_back_up(command->community->store, path)) {
        return false;
    }
    log_info("saved a copy of the database as %s", path);
    return true;
}

static bool console_shutdown(Command *command) {
    command->stop = true;
    return true;
}

static bool console_help(Command *command);

static const struct {
    const char *name, *arguments, *help;
    bool (*run)(Command *command);
} COMMANDS[] = {
    {"status", "", "count accounts, games online and servers", console_status},
    {"accounts", "[NAME|KEY|ADDRESS]", "list accounts, or those that match", console_accounts},
    {"servers", "", "list the servers", console_servers},
    {"bans", "", "list the bans", console_bans},
    {"rename", "NAME|KEY NEW-NAME", "rename an account", console_rename},
    {"delete", "NAME|KEY", "delete an account with its friends and settings", console_delete},
    {"ban", "account|server|address WHO [REASON]", "ban by name, key or address", console_ban},
    {"unban", "NAME|KEY|ADDRESS", "lift a ban", console_unban},
    {"backup", "FILE", "write a copy of the database to a new file", console_backup},
    {"shutdown", "", "stop the community", console_shutdown},
    {"help", "", "show this", console_help},
};

static bool console_help(Command *command) {
    (void)command;
    for (int32_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        log_info("%-8s %-36s %s", COMMANDS[i].name, COMMANDS[i].arguments, COMMANDS[i].help);
    }
    return true;
}

bool community_command(Community *community, const char *line) {
    Command command = {community, .rest = line + strspn(line, " ")};
    char name[WORD_SIZE];
    text_take_word(&command.rest, name, sizeof name);
    SpellingHint hint = {.typed = name};
    for (int32_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        spelling_hint_consider(&hint, COMMANDS[i].name);
        if (text_equal_ignoring_case(name, COMMANDS[i].name)) {
            const bool done = COMMANDS[i].run(&command);
            if (community_store_take_failure(community->store, &command.error) || !done) {
                log_warning("%s: %s", COMMANDS[i].name, command.error.text);
            }
            community_flush(community);
            return !command.stop;
        }
    }
    if (name[0] != '\0') {
        log_warning("there is no command \"%s\": try %s, or help", name, hint.nearest);
    }
    return true;
}
