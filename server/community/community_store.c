#include "server/community/community_store.h"

#include "server/sql/database_file.h"
#include "server/sql/sql.h"
#include "shared/base/file.h"
#include "shared/base/file_write.h"

#include <string.h>

enum { APPLICATION_ID = 0x484F4F43 }; // "HOOC", which tells the file from a game server's

// Keys are blobs. An address is its four bytes as a number, the first highest.
static const char *const MIGRATIONS[] = {
    "PRAGMA application_id = 0x484F4F43;"
    "CREATE TABLE accounts (key BLOB NOT NULL UNIQUE, name TEXT NOT NULL,"
    "  address INTEGER NOT NULL, invisible INTEGER NOT NULL DEFAULT 0);"
    "CREATE INDEX accounts_by_address ON accounts (address);"
    "CREATE TABLE codes (account BLOB PRIMARY KEY, lookup BLOB NOT NULL UNIQUE,"
    "  sealed BLOB NOT NULL);"
    "CREATE TABLE settings (account BLOB PRIMARY KEY, revision INTEGER NOT NULL,"
    "  sealed BLOB NOT NULL);"
    "CREATE TABLE contacts (account BLOB NOT NULL, other BLOB NOT NULL, choice INTEGER NOT NULL,"
    "  PRIMARY KEY (account, other)) WITHOUT ROWID;"
    "CREATE INDEX contacts_by_other ON contacts (other, choice);"
    "CREATE TABLE bans (key BLOB NOT NULL, address INTEGER NOT NULL, name TEXT NOT NULL,"
    "  reason TEXT NOT NULL, PRIMARY KEY (key, address));",
};
_Static_assert(CHOICE_ASKED == 1 && CHOICE_BLOCKED == 2, "as in the statements below");

struct CommunityStore {
    Database *database;
    bool needs_sync, failed;
    Error failure;
};

#define BLOB(value)                                                                                \
    { .blob = (value).bytes, .number = sizeof(value).bytes }

static int64_t stored_host(uint32_t host) {
    uint8_t bytes[4];
    memcpy(bytes, &host, sizeof bytes);
    return (int64_t)bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
}

static uint32_t read_host(sqlite3_stmt *row, int column) {
    const uint32_t number = (uint32_t)sqlite3_column_int64(row, column);
    const uint8_t bytes[4] = {(uint8_t)(number >> 24), (uint8_t)(number >> 16),
                              (uint8_t)(number >> 8), (uint8_t)number};
    uint32_t host = 0;
    memcpy(&host, bytes, sizeof host);
    return host;
}

// Copies what fits, and returns how much that is.
static int32_t read_blob(sqlite3_stmt *row, int column, uint8_t *bytes, int32_t size) {
    const void *blob = sqlite3_column_blob(row, column);
    const int32_t length = MIN(sqlite3_column_bytes(row, column), size);
    if (blob != NULL) {
        memcpy(bytes, blob, (size_t)length);
    }
    return length;
}

// From two columns.
static NamedKey read_named_key(sqlite3_stmt *row, int column) {
    NamedKey player = {0};
    read_blob(row, column, player.key.bytes, KEY_BYTES);
    sql_read_text(row, column + 1, player.name, sizeof player.name);
    return player;
}

static void read_problem(sqlite3_stmt *row, void *error) {
    sql_read_text(row, 0, ((Error *)error)->text, REASON_SIZE);
}

// Writes nothing.
static bool check_file(Database *database, Error *error) {
    int64_t id = 0;
    int64_t tables = 0;
    int64_t version = 0;
    Error problem = {""};
    if (!sql_query(database, "PRAGMA application_id", NULL, 0, sql_read_number, &id, error) ||
        !sql_query(database, "SELECT count(*) FROM sqlite_master", NULL, 0, sql_read_number,
                   &tables, error)) {
        return false;
    }
    return (id == APPLICATION_ID || tables == 0 ||
            FAIL(error, "it is not a community's database")) &&
           database_read_version(database, &version, error) &&
           sql_query(database, "PRAGMA quick_check(1)", NULL, 0, read_problem, &problem, error) &&
           (strcmp(problem.text, "ok") == 0 ||
            FAIL(error, "it is damaged, so restore a backup: %s", problem.text));
}

static void set_checkpoint_on_close(const Database *database, bool on) {
    sqlite3_db_config(database->handle, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, !on, NULL);
}

// The lock keeps a second community out, whose names and bans in memory would differ from ours.
static bool open_checked(Database *database, Error *error) {
    if (!database_open(database, error)) {
        return false;
    }
    set_checkpoint_on_close(database, false);
    if (sql_script(database, "PRAGMA locking_mode = EXCLUSIVE; PRAGMA secure_delete = ON", error) &&
        check_file(database, error)) {
        set_checkpoint_on_close(database, true);
        return true;
    }
    return database->failure == SQLITE_BUSY ? FAIL_IN(error, "another program is using it")
           : database->failure == SQLITE_CORRUPT || database->failure == SQLITE_NOTADB
               ? FAIL_IN(error, "it is damaged, so restore a backup")
               : false;
}

CommunityStore *community_store_open(const char *path, Error *error) {
    static const Schema SCHEMA = {MIGRATIONS, COUNT_OF(MIGRATIONS)};
    Database *database = database_create_with(path, &SCHEMA);
    if (!(open_checked(database, error) || FAIL_IN(error, "%s", path)) ||
        !database_prepare(database, error) ||
        !sql_script(database, "PRAGMA synchronous = NORMAL", error)) {
        database_destroy(database);
        return NULL;
    }
    database->keeps_statements = true;
    CommunityStore *store = NEW(CommunityStore);
    store->database = database;
    return store;
}

void community_store_close(CommunityStore *store) {
    database_destroy(store->database);
    free(store);
}

bool community_store_has_failed(const CommunityStore *store) {
    return store->failed;
}

bool community_store_take_failure(CommunityStore *store, Error *error) {
    if (!store->failed) {
        return false;
    }
    store->failed = false;
    error_set(error, "%s: %s", store->database->path, store->failure.text);
    return true;
}

static bool query(CommunityStore *store, const char *sql, const SqlValue *values, int32_t count,
                  RowReader *read, void *context) {
    store->failed = store->failed ||
                    !sql_query(store->database, sql, values, count, read, context, &store->failure);
    return !store->failed;
}

static bool change(CommunityStore *store, const char *sql, const SqlValue *values, int32_t count) {
    store->needs_sync = true;
    return query(store, sql, values, count, NULL, NULL);
}

static bool end_transaction(CommunityStore *store) {
    store->failed = !sql_end_transaction(store->database, !store->failed, &store->failure);
    return !store->failed;
}

// What "PRAGMA synchronous = FULL" would do at each commit.
void community_store_sync(CommunityStore *store) {
    sqlite3_file *log = NULL;
    if (store->needs_sync) {
        sqlite3_file_control(store->database->handle, "main", SQLITE_FCNTL_JOURNAL_POINTER, &log);
    }
    if (log != NULL && log->pMethods != NULL &&
        log->pMethods->xSync(log, SQLITE_SYNC_NORMAL) != SQLITE_OK) {
        store->failed = true;
        error_set(&store->failure, "the disk has not confirmed the last changes");
    }
    store->needs_sync = false;
}

bool community_store_back_up(CommunityStore *store, const char *path) {
    if (!file_write_new(path, "", 0, FILE_PRIVATE, &store->failure)) {
        store->failed = true;
    } else if (!change(store, "VACUUM INTO ?", VALUES(TEXT(path)))) {
        file_remove(path, &(Error){""});
    }
    return !store->failed;
}

typedef struct {
    AccountVisitor *visit;
    void *context;
} AccountVisit;

static void visit_account(sqlite3_stmt *row, void *context) {
    const AccountVisit *visit = context;
    visit->visit(visit->context, &(AccountRow){read_named_key(row, 0), read_host(row, 2)});
}

void stored_accounts_visit(CommunityStore *store, AccountVisitor *visit, void *context) {
    query(store, "SELECT key, name, address FROM accounts ORDER BY rowid", NULL, 0, visit_account,
          &(AccountVisit){visit, context});
}

int32_t stored_accounts_count_from(CommunityStore *store, uint32_t host) {
    int64_t count = 0;
    query(store, "SELECT count(*) FROM accounts WHERE address = ?",
          VALUES(NUMBER(stored_host(host))), sql_read_number, &count);
    return (int32_t)count;
}

static void read_account(sqlite3_stmt *row, void *context) {
    AccountInfo *account = context;
    account->registered = true;
    sql_read_text(row, 0, account->name, sizeof account->name);
    account->invisible = sqlite3_column_int(row, 1) != 0;
    account->has_code = sqlite3_column_int(row, 2) != 0;
    account->settings_revision = CLAMP(sqlite3_column_int(row, 3), 0, INT32_MAX - 1);
}

AccountInfo stored_account(CommunityStore *store, PublicKey key) {
    AccountInfo account = {0};
    query(store,
          "SELECT name, invisible, (SELECT 1 FROM codes WHERE account = ?1),"
          "  (SELECT revision FROM settings WHERE account = ?1) FROM accounts WHERE key = ?1",
          VALUES(BLOB(key)), read_account, &account);
    return account;
}

bool stored_account_add(CommunityStore *store, const AccountRow *row) {
    return change(
        store, "INSERT INTO accounts (key, name, address) VALUES (?, ?, ?)",
        VALUES(BLOB(row->player.key), TEXT(row->player.name), NUMBER(stored_host(row->host))));
}

bool stored_account_rename(CommunityStore *store, const NamedKey *player) {
    return change(store, "UPDATE accounts SET name = ? WHERE key = ?",
                  VALUES(TEXT(player->name), BLOB(player->key)));
}

bool stored_account_set_invisible(CommunityStore *store, PublicKey key, bool invisible) {
    return change(store, "UPDATE accounts SET invisible = ? WHERE key = ?",
                  VALUES(NUMBER(invisible), BLOB(key)));
}

bool stored_account_delete(CommunityStore *store, PublicKey key) {
    change(store, "BEGIN", NULL, 0);
    change(store, "DELETE FROM accounts WHERE key = ?", VALUES(BLOB(key)));
    change(store, "DELETE FROM codes WHERE account = ?", VALUES(BLOB(key)));
    change(store, "DELETE FROM settings WHERE account = ?", VALUES(BLOB(key)));
    change(store, "DELETE FROM contacts WHERE account = ?1 OR (other = ?1 AND choice = 1)",
           VALUES(BLOB(key)));
    return end_transaction(store);
}

typedef struct {
    SealedIdentity *sealed;
    bool found;
} CodeSearch;

static void read_code(sqlite3_stmt *row, void *context) {
    CodeSearch *search = context;
    read_blob(row, 0, search->sealed->bytes, sizeof search->sealed->bytes);
    search->found = true;
}

bool stored_code_find(CommunityStore *store, const CodeLookup *lookup, SealedIdentity *sealed) {
    CodeSearch search = {sealed, false};
    query(store, "SELECT sealed FROM codes WHERE lookup = ?", VALUES(BLOB(*lookup)), read_code,
          &search);
    return search.found;
}

bool stored_code_put(CommunityStore *store, PublicKey key, const CodeLookup *lookup,
                     const SealedIdentity *sealed) {
    return change(store,
                  "INSERT INTO codes VALUES (?1, ?2, ?3)"
                  "  ON CONFLICT (account) DO UPDATE SET lookup = ?2, sealed = ?3",
                  VALUES(BLOB(key), BLOB(*lookup), BLOB(*sealed)));
}

bool stored_code_delete(CommunityStore *store, PublicKey key) {
    return change(store, "DELETE FROM codes WHERE account = ?", VALUES(BLOB(key)));
}

static void read_settings(sqlite3_stmt *row, void *context) {
    SealedSettings *sealed = context;
    sealed->size = read_blob(row, 0, sealed->bytes, sizeof sealed->bytes);
}

void stored_settings(CommunityStore *store, PublicKey key, SealedSettings *sealed) {
    sealed->size = 0;
    query(store, "SELECT sealed FROM settings WHERE account = ?", VALUES(BLOB(key)), read_settings,
          sealed);
}

bool stored_settings_put(CommunityStore *store, PublicKey key, int32_t revision,
                         const SealedSettings *sealed) {
    return change(
        store, "INSERT OR REPLACE INTO settings VALUES (?, ?, ?)",
        VALUES(BLOB(key), NUMBER(revision), {.blob = sealed->bytes, .number = sealed->size}));
}

// Completes a statement that starts with the table `others (key)`.
#define SELECT_CONTACTS                                                                            \
    " SELECT key, name, invisible,"                                                                \
    "  (SELECT choice FROM contacts WHERE account = ?1 AND other = key),"                          \
    "  (SELECT choice FROM contacts WHERE account = key AND other = ?1)"                           \
    " FROM others LEFT JOIN accounts USING (key)"

static ContactChoice read_choice(sqlite3_stmt *row, int column) {
    return (ContactChoice)CLAMP(sqlite3_column_int(row, column), CHOICE_NONE, CHOICE_BLOCKED);
}

static void read_contact(sqlite3_stmt *row, void *contact) {
    *(ContactRow *)contact = (ContactRow){read_named_key(row, 0),
                                          sqlite3_column_int(row, 2) != 0,
                                          {read_choice(row, 3), read_choice(row, 4)}};
}

static void append_contact(sqlite3_stmt *row, void *context) {
    ContactRows *rows = context;
    read_contact(row, LIST_ADD(*rows));
}

ContactRows stored_contacts(CommunityStore *store, PublicKey key) {
    ContactRows rows = {0};
    query(store,
          "WITH others (key) AS (SELECT other FROM contacts WHERE account = ?1"
          "  UNION SELECT account FROM contacts WHERE other = ?1)" SELECT_CONTACTS,
          VALUES(BLOB(key)), append_contact, &rows);
    return rows;
}

ContactRow stored_contact(CommunityStore *store, PublicKey key, PublicKey other) {
    ContactRow row = {.other.key = other};
    query(store, "WITH others (key) AS (SELECT ?2)" SELECT_CONTACTS, VALUES(BLOB(key), BLOB(other)),
          read_contact, &row);
    return row;
}

static void put_choice(CommunityStore *store, PublicKey by, PublicKey about, ContactChoice choice) {
    if (choice == CHOICE_NONE) {
        change(store, "DELETE FROM contacts WHERE account = ? AND other = ?",
               VALUES(BLOB(by), BLOB(about)));
    } else {
        change(store, "INSERT OR REPLACE INTO contacts VALUES (?, ?, ?)",
               VALUES(BLOB(by), BLOB(about), NUMBER(choice)));
    }
}

bool stored_contact_put(CommunityStore *store, PublicKey key, PublicKey other,
                        ContactChoices choices) {
    change(store, "BEGIN", NULL, 0);
    put_choice(store, key, other, choices.mine);
    put_choice(store, other, key, choices.theirs);
    return end_transaction(store);
}

static void read_counts(sqlite3_stmt *row, void *counts) {
    *(ContactCounts *)counts = (ContactCounts){
        sqlite3_column_int(row, 0), sqlite3_column_int(row, 1), sqlite3_column_int(row, 2)};
}

ContactCounts stored_contact_counts(CommunityStore *store, PublicKey key, PublicKey asker) {
    ContactCounts counts = {0};
    query(store,
          "SELECT (SELECT count(*) FROM contacts WHERE account = ?1), count(*),"
          "  sum(address = (SELECT address FROM accounts WHERE key = ?2))"
          " FROM contacts JOIN accounts ON key = account WHERE other = ?1 AND choice = 1"
          "  AND account NOT IN (SELECT other FROM contacts WHERE account = ?1)",
          VALUES(BLOB(key), BLOB(asker)), read_counts, &counts);
    return counts;
}

static void append_ban(sqlite3_stmt *row, void *context) {
    Bans *bans = context;
    Ban ban = {.host = read_host(row, 1)};
    read_blob(row, 0, ban.key.bytes, KEY_BYTES);
    sql_read_text(row, 2, ban.name, sizeof ban.name);
    sql_read_text(row, 3, ban.reason, sizeof ban.reason);
    *LIST_ADD(*bans) = ban;
}

Bans stored_bans(CommunityStore *store) {
    Bans bans = {0};
    query(store, "SELECT key, address, name, reason FROM bans ORDER BY rowid", NULL, 0, append_ban,
          &bans);
    return bans;
}

bool stored_ban_put(CommunityStore *store, const Ban *ban) {
    return change(
        store, "INSERT OR REPLACE INTO bans VALUES (?, ?, ?, ?)",
        VALUES(BLOB(ban->key), NUMBER(stored_host(ban->host)), TEXT(ban->name), TEXT(ban->reason)));
}

bool stored_ban_delete(CommunityStore *store, const Ban *ban) {
    return change(store, "DELETE FROM bans WHERE key = ? AND address = ?",
                  VALUES(BLOB(ban->key), NUMBER(stored_host(ban->host))));
}
