#include "server/community/accounts.h"

#include "server/community/access.h"
#include "server/community/presence.h"
#include "shared/base/log.h"
#include "shared/base/text.h"

static CommunityMessage account_message(Community *community, PublicKey key) {
    return (CommunityMessage){COMMUNITY_ACCOUNT, .account = stored_account(community->store, key)};
}

// Returns true.
static bool push_account(Community *community, PublicKey key) {
    const CommunityMessage message = account_message(community, key);
    community_push(community, key, &message);
    return true;
}

bool handle_hello(const Request *request) {
    Community *community = request->community;
    const PublicKey key = request->from->key;
    const CommunityMessage account = account_message(community, key);
    const ContactRows rows = stored_contacts(community->store, key);
    community_send(community, request->from->peer, &account);
    for (const ContactRow *row = rows.items; row < rows.items + rows.count; row++) {
        if (relation_of(row->choices) != RELATION_NONE) {
            const CommunityMessage contact = presence_contact_message(community, key, row);
            community_send(community, request->from->peer, &contact);
        }
    }
    free(rows.items);
    const bool answered = !community_store_has_failed(community->store);
    request->from->wants_pushes = request->from->wants_pushes || answered;
    return answered;
}

// Fills in the name of `player`, whose key is set.
static bool choose_name(const Community *community, const char *wanted, NamedKey *player,
                        CommunityResult *result) {
    text_copy(player->name, sizeof player->name, wanted);
    text_trim(player->name);
    if (name_is_blank(player->name)) {
        return community_refuse(result, REFUSAL_NAME,
                                "the name is empty: type one that can be seen");
    }
    const NamedKey *holder = name_index_find(&community->names, player->name, player->key);
    return holder == NULL ||
           community_refuse(
               result, REFUSAL_NAME,
               "another player is called %s: choose a different name, or if that is you, sign "
               "in with your code",
               holder->name);
}

static bool check_room(const Request *request) {
    const Community *community = request->community;
    if (community->names.count >= community->limits.max_accounts) {
        return community_refuse(
            request->result, REFUSAL_LIMIT,
            "this community takes no more accounts: ask its host to raise max-accounts");
    }
    return stored_accounts_count_from(community->store, request->from->address.host) <
               community->limits.accounts_per_address ||
           community_refuse(
               request->result, REFUSAL_LIMIT,
               "too many accounts were made from your address: ask the community's host to "
               "raise accounts-per-address");
}

bool handle_register(const Request *request) {
    Community *community = request->community;
    AccountRow row = {.player.key = request->from->key, .host = request->from->address.host};
    const AccountInfo existing = stored_account(community->store, row.player.key);
    if (existing.registered) {
        return community_refuse(request->result, REFUSAL_OTHER,
                                "you already have the account %s: rename it instead",
                                existing.name);
    }
    if (!check_room(request) ||
        !choose_name(community, request->message->name, &row.player, request->result) ||
        !stored_account_add(community->store, &row)) {
        return false;
    }
    name_index_add(&community->names, &row.player);
    log_info("registered the account %s: %s", key_fingerprint(row.player.key).text,
             row.player.name);
    return push_account(community, row.player.key);
}

// For those among `rows` who had the player on their list.
static void push_to_contacts(Community *community, PublicKey key, const ContactRows *rows) {
    for (const ContactRow *row = rows->items; row < rows->items + rows->count; row++) {
        if (relation_of((ContactChoices){row->choices.theirs, row->choices.mine}) !=
            RELATION_NONE) {
            presence_push_contact(community, row->other.key, key);
        }
    }
}

bool account_rename(Community *community, PublicKey key, const char *name,
                    CommunityResult *result) {
    NamedKey player = {.key = key};
    if (!choose_name(community, name, &player, result) ||
        !stored_account_rename(community->store, &player)) {
        return false;
    }
    name_index_remove(&community->names, key);
    name_index_add(&community->names, &player);
    log_info("renamed the account %s: %s", key_fingerprint(key).text, player.name);
    const ContactRows rows = stored_contacts(community->store, key);
    push_to_contacts(community, key, &rows);
    free(rows.items);
    return push_account(community, key);
}

bool handle_rename(const Request *request) {
    return account_rename(request->community, request->from->key, request->message->name,
                          request->result);
}

bool account_delete(Community *community, PublicKey key) {
    const ContactRows rows = stored_contacts(community->store, key);
    const bool deleted = stored_account_delete(community->store, key);
    if (deleted) {
        name_index_remove(&community->names, key);
        log_info("deleted the account %s", key_fingerprint(key).text);
        push_account(community, key);
        push_to_contacts(community, key, &rows);
        for (int32_t i = 0; i < rows.count; i++) {
            presence_push_hosted_by(community, rows.items[i].other.key, key);
        }
    }
    free(rows.items);
    return deleted;
}

bool handle_delete_account(const Request *request) {
    return account_delete(request->community, request->from->key);
}

bool handle_set_invisible(const Request *request) {
    Community *community = request->community;
    const PublicKey key = request->from->key;
    if (!stored_account_set_invisible(community->store, key, request->message->invisible)) {
        return false;
    }
    if (request->message->invisible != request->account.invisible &&
        presence_of(community, key).state != PRESENCE_OFFLINE) {
        presence_push_to_friends(community, key);
    }
    return push_account(community, key);
}

bool handle_store_code(const Request *request) {
    CommunityStore *store = request->community->store;
    const CodeLookup *lookup = &request->message->code.lookup;
    if (stored_code_find(store, lookup, &(SealedIdentity){0})) {
        return community_refuse(request->result, REFUSAL_OTHER,
                                "that code is in use: make a new one");
    }
    return stored_code_put(store, request->from->key, lookup, &request->message->code.sealed) &&
           push_account(request->community, request->from->key);
}

bool handle_revoke_code(const Request *request) {
    return stored_code_delete(request->community->store, request->from->key) &&
           push_account(request->community, request->from->key);
}

bool handle_look_up_code(const Request *request) {
    CommunityMessage answer = {COMMUNITY_SEALED_IDENTITY, .code.sealed = {{0}}};
    if (!stored_code_find(request->community->store, &request->message->code.lookup,
                          &answer.code.sealed)) {
        return community_refuse(
            request->result, REFUSAL_NOT_FOUND,
            "this community does not know that code: make a new one on the machine that "
            "is signed in");
    }
    community_send(request->community, request->from->peer, &answer);
    return true;
}

bool handle_get_settings(const Request *request) {
    SealedSettings *sealed = NEW(SealedSettings);
    stored_settings(request->community->store, request->from->key, sealed);
    for (int32_t i = 0; i < settings_chunk_count(sealed); i++) {
        const SettingsChunk chunk = settings_chunk(sealed, request->account.settings_revision, i);
        community_send(request->community, request->from->peer,
                       &(CommunityMessage){COMMUNITY_SETTINGS, .settings = chunk});
    }
    free(sealed);
    return !community_store_has_failed(request->community->store);
}

bool handle_put_settings(const Request *request) {
    const SettingsReceiver *upload = request->from->upload;
    if (upload->revision != request->account.settings_revision) {
        return community_refuse(request->result, REFUSAL_STALE,
                                "another machine has changed the settings: sync them again");
    }
    return stored_settings_put(request->community->store, request->from->key, upload->revision + 1,
                               &upload->sealed) &&
           push_account(request->community, request->from->key);
}
