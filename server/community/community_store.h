// What a community keeps in SQLite. Each change is one transaction, which outlasts a killed program
// once it has returned true, and a power cut once the store has been synced.
//
// A failure is remembered until community_store_take_failure. Meanwhile reads give nothing and
// changes fail, so that no decision rests on a read that failed.
#pragma once

#include "shared/base/memory.h"
#include "shared/net/community/community_message.h"

typedef struct CommunityStore CommunityStore;

CommunityStore *community_store_open(const char *path, Error *error);
void community_store_close(CommunityStore *store);

bool community_store_has_failed(const CommunityStore *store);
bool community_store_take_failure(CommunityStore *store, Error *error);

void community_store_sync(CommunityStore *store);

// Writes a copy of the database. There must be no such file.
bool community_store_back_up(CommunityStore *store, const char *path);

// --- Accounts

typedef struct {
    NamedKey player;
    uint32_t host; // that it was registered from
} AccountRow;

typedef void AccountVisitor(void *context, const AccountRow *row);

// Oldest first.
void stored_accounts_visit(CommunityStore *store, AccountVisitor *visit, void *context);
int32_t stored_accounts_count_from(CommunityStore *store, uint32_t host);

AccountInfo stored_account(CommunityStore *store, PublicKey key);
bool stored_account_add(CommunityStore *store, const AccountRow *row);
bool stored_account_rename(CommunityStore *store, const NamedKey *player);
bool stored_account_set_invisible(CommunityStore *store, PublicKey key, bool invisible);

// With its code, settings and contacts. Other players' blocks of the key stay.
bool stored_account_delete(CommunityStore *store, PublicKey key);

// --- Sign-in codes and settings

bool stored_code_find(CommunityStore *store, const CodeLookup *lookup, SealedIdentity *sealed);
bool stored_code_put(CommunityStore *store, PublicKey key, const CodeLookup *lookup,
                     const SealedIdentity *sealed);
bool stored_code_delete(CommunityStore *store, PublicKey key);

void stored_settings(CommunityStore *store, PublicKey key, SealedSettings *sealed);
bool stored_settings_put(CommunityStore *store, PublicKey key, int32_t revision,
                         const SealedSettings *sealed);

// --- Contacts

// One player's choice about another. Two who have both asked are friends. The numbers are stored.
typedef enum { CHOICE_NONE, CHOICE_ASKED, CHOICE_BLOCKED } ContactChoice;

typedef struct {
    ContactChoice mine, theirs;
} ContactChoices;

typedef struct {
    NamedKey other;
    bool invisible; // the other
    ContactChoices choices;
} ContactRow;

// Release it with free(rows.items).
typedef LIST(ContactRow) ContactRows;

// Everyone about whom this key has made a choice, or who has made one about it.
ContactRows stored_contacts(CommunityStore *store, PublicKey key);
ContactRow stored_contact(CommunityStore *store, PublicKey key, PublicKey other);
bool stored_contact_put(CommunityStore *store, PublicKey key, PublicKey other,
                        ContactChoices choices);

typedef struct {
    int32_t choices;                    // that the key has made
    int32_t requests;                   // that wait for its answer
    int32_t requests_from_same_address; // of those, by accounts registered where `asker` was
} ContactCounts;

ContactCounts stored_contact_counts(CommunityStore *store, PublicKey key, PublicKey asker);

// --- Bans

// Of a key, or with a zero key of an address.
typedef struct {
    PublicKey key;
    uint32_t host;
    char name[TITLE_SIZE], reason[TITLE_SIZE];
} Ban;

typedef LIST(Ban) Bans;

Bans stored_bans(CommunityStore *store);
bool stored_ban_put(CommunityStore *store, const Ban *ban);
bool stored_ban_delete(CommunityStore *store, const Ban *ban);
