#include "client/app/community_client.h"

#include "client/storage/account_key.h"
#include "shared/base/log.h"
#include "shared/base/text.h"

// Signing in or out, on the worker.
typedef struct {
    bool signs_in;
    Identity identity; // the key that becomes the active one
    bool succeeded;
    Error error;
} KeyChange;

struct CommunityClient {
    CommunityClientSetup setup;
    void *link;                // NULL without a community
    CommunitySession *session; // likewise
    PublicKey session_key;
    bool awaits_name; // the player has asked for an account name
    Worker *worker;
    KeyChange key_change; // the worker's, while `is_changing_key`
    bool is_changing_key;
    bool needs_own_settings; // back, after a sign-out
};

static void change_key(void *job, void *folder) {
    KeyChange *change = job;
    change->succeeded = change->signs_in
                            ? account_key_sign_in(folder, &change->identity, &change->error)
                            : account_key_sign_out(folder, &change->identity, &change->error);
}

CommunityClient *community_client_create(const CommunityClientSetup *setup) {
    CommunityClient *client = NEW(CommunityClient);
    client->setup = *setup;
    client->worker =
        worker_create(setup->threaded ? "account key" : NULL, change_key, setup->user_data->folder);
    // The game may have ended between the two halves of a sign-out.
    client->needs_own_settings = setup->prefs_file != NULL && !setup->user_data->is_signed_in &&
                                 setup->prefs_file->had_sign_in_backup;
    return client;
}

static void close_session(CommunityClient *client) {
    if (client->session != NULL) {
        community_session_destroy(client->session);
        client->setup.link_type->close(client->link);
    }
    client->session = client->link = NULL;
    client->awaits_name = false;
}

void community_client_destroy(CommunityClient *client) {
    if (client != NULL) {
        close_session(client);
        worker_finish(client->worker);
        worker_take(client->worker);
        worker_destroy(client->worker);
        free(client);
    }
}

static const CommunityModel *model_of(const CommunityClient *client) {
    static const CommunityModel NONE = {0};
    return client->session != NULL ? community_session_model(client->session) : &NONE;
}

static void follow_address_and_key(CommunityClient *client) {
    const CommunityClientSetup *setup = &client->setup;
    const UserData *user_data = setup->user_data;
    const char *address = setup->prefs->community.address;
    if (!text_equal(address, model_of(client)->address) ||
        !keys_equal(client->session_key, user_data->identity.key)) {
        close_session(client);
    }
    if (client->session != NULL || address[0] == '\0') {
        return;
    }
    const CommunityLinkType *type = setup->link_type;
    client->session_key = user_data->identity.key;
    client->link = type->open(type->context, address, &user_data->identity);
    client->session = community_session_create(&(CommunitySessionSetup){
        address, user_data->identity, type->sink(client->link), user_data_pin_file(user_data),
        setup->threaded, user_data->key_is_kept ? setup->prefs_file : NULL, setup->prefs,
        user_data->is_signed_in});
}

// --- Signing in and out

static void start_key_change(CommunityClient *client, const KeyChange *change) {
    if (!client->is_changing_key) {
        client->is_changing_key = true;
        client->key_change = *change;
        worker_post(client->worker, &client->key_change);
    }
}

static void take_key_change(CommunityClient *client, Toasts *toasts) {
    const KeyChange *change = worker_take(client->worker);
    if (change == NULL) {
        return;
    }
    client->is_changing_key = false;
    if (!change->succeeded) {
        log_alert("not signed %s: %s", change->signs_in ? "in" : "out", change->error.text);
        return;
    }
    UserData *user_data = client->setup.user_data;
    user_data->identity = change->identity;
    user_data->key_is_kept = true;
    user_data->is_signed_in = change->signs_in;
    client->needs_own_settings = !change->signs_in && client->setup.prefs_file != NULL;
    toasts_add(toasts,
               change->signs_in ? "Signed in" : "Signed out. This computer has its own key again");
}

static void restore_own_settings(CommunityClient *client) {
    SettingsMerge *merge =
        client->needs_own_settings ? prefs_file_prepare_merge(client->setup.prefs_file) : NULL;
    if (merge != NULL) {
        client->needs_own_settings = false;
        merge->account = client->setup.user_data->identity.key;
        prefs_file_start_merge(client->setup.prefs_file, client->setup.prefs);
    }
}

// --- Actions

void community_client_apply(CommunityClient *client, const AppAction *action, Seconds now) {
    CommunitySession *session = client->session;
    if (action->kind == APP_SIGN_OUT) {
        start_key_change(client, &(KeyChange){.signs_in = false});
    }
    if (session == NULL) {
        return;
    }
    switch (action->kind) {
    case APP_ASK_COMMUNITY:
        community_session_request(session, &action->community_request, now);
        client->awaits_name = action->community_request.kind == COMMUNITY_REGISTER ||
                              action->community_request.kind == COMMUNITY_RENAME;
        break;
    case APP_CANCEL_REQUEST:
        community_session_cancel(session);
        break;
    case APP_LIST_SERVERS:
        community_session_list_servers(session);
        break;
    case APP_TRUST_COMMUNITY:
        community_session_trust(session, action->key);
        client->setup.link_type->retry_now(client->link);
        break;
    case APP_RETRY_COMMUNITY:
        client->setup.link_type->retry_now(client->link);
        break;
    case APP_DISMISS_INVITATION:
        community_session_dismiss_invitation(session, action->key);
        break;
    case APP_SIGN_IN:
        client->awaits_name = false;
        community_session_look_up_code(session, action->text, now);
        break;
    default:
        break;
    }
}

// --- Each frame

// The key of a match on this computer alone is of no use to anyone.
static Presence presence_in(const ActiveSession *active) {
    if (!active->log.joined || active->log.state == CONNECTION_CLOSED) {
        return (Presence){.state = PRESENCE_MENU};
    }
    Presence presence = {.state = PRESENCE_PLAYING};
    if (active->host == NULL || active->on_lan) {
        presence.server = session_model(active->session)->server_key;
    }
    return presence;
}

// A name that the player has chosen for the account is the one to play under, too.
static void adopt_account_name(CommunityClient *client) {
    const CommunityModel *model = model_of(client);
    if (client->awaits_name && model->request.progress.state == PROGRESS_DONE) {
        client->awaits_name = false;
        text_copy(client->setup.prefs->profile.name, NAME_SIZE, model->account.name);
    }
}

static void update_session(CommunityClient *client, const ActiveSession *active, Toasts *toasts,
                           Seconds now) {
    CommunitySession *session = client->session;
    community_session_set_presence(session, presence_in(active));
    client->setup.link_type->poll(client->link, now, community_session_receive, session);
    community_session_update(session, now);
    adopt_account_name(client);
    for (char notice[CHAT_SIZE]; community_session_take_notice(session, notice);) {
        toasts_add(toasts, notice);
    }
    KeyChange change = {.signs_in = true};
    if (community_session_take_account_key(session, &change.identity)) {
        start_key_change(client, &change);
    }
}

// While the community is unreachable the server keeps its choice, and dials again by itself.
static void update_listing(const CommunityClient *client, ActiveSession *active, OnlineInfo *info) {
    const CommunityModel *model = model_of(client);
    const int32_t audience = client->setup.prefs->host.internet;
    ListingChoice choice = {0};
    if (audience != INTERNET_NOBODY && !key_is_zero(model->key) && model->account.registered) {
        choice = (ListingChoice){.community_key = model->key,
                                 .visibility = audience == INTERNET_EVERYONE ? VISIBLE_TO_EVERYONE
                                                                             : VISIBLE_TO_FRIENDS,
                                 .hosting = HOSTING_HOME,
                                 .owner = client->setup.user_data->identity};
        text_copy(choice.community, sizeof choice.community, model->address);
    }
    const ListingStatus status = active_session_list(active, &choice);
    static const ProgressState STATES[] = {[LISTING_OFF] = PROGRESS_NONE,
                                           [LISTING_CONNECTING] = PROGRESS_WAITING,
                                           [LISTING_LISTED] = PROGRESS_DONE,
                                           [LISTING_FAILED] = PROGRESS_FAILED};
    progress_set(&info->listing, STATES[status.state], status.reason);
}

OnlineInfo community_client_update(CommunityClient *client, ActiveSession *active, Toasts *toasts,
                                   Seconds now) {
    take_key_change(client, toasts);
    follow_address_and_key(client);
    restore_own_settings(client);
    if (client->session != NULL) {
        update_session(client, active, toasts, now);
    }
    OnlineInfo info = {model_of(client), .is_signed_in = client->setup.user_data->is_signed_in};
    if (active->host != NULL && active->on_lan) {
        update_listing(client, active, &info);
    }
    return info;
}
