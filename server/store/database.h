// The SQLite database. Calls block, so once the server runs only the store's thread makes them.
#pragma once

#include "server/sql/database_file.h"
#include "server/store/database_laps.h"
#include "server/store/rows.h"

// The file is opened when it is first needed.
Database *database_create(const char *path);

typedef enum {
    FAULT_TEMPORARY, // a lock, a full disk, permissions: the same call may work later
    FAULT_PERMANENT, // a constraint, damage, a newer schema
} DatabaseFault;

// Why the last call that failed did.
DatabaseFault database_fault(const Database *database);

// Appends to the lists, and writes nothing. Expired sanctions are left out.
bool database_read_access_lists(Database *database, int64_t date,
                                KeyPermissionsList *permissions_list, Sanctions *sanctions,
                                Error *error);

// Call database_prepare before the rest. Each is one transaction, and on disk when it returns.
bool database_put_permissions(Database *database, const KeyPermissions *permissions, Error *error);
bool database_put_sanction(Database *database, const Sanction *sanction, Error *error);
bool database_add_lifetime_stats(Database *database, int64_t date, const PlayerResult *player,
                                 Error *error);
bool database_add_match(Database *database, int64_t date, const MatchResult *match, int64_t *number,
                        Error *error);

// That key's row, or with a NULL key those with the most kills.
bool database_read_lifetime_stats(Database *database, const PublicKey *key,
                                  PlayerResult rows[TOP_ROWS], int32_t *count, Error *error);
