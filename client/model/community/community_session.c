#include "client/model/community/community_session.h"

#include "client/model/community/settings_sync.h"
#include "shared/base/log.h"
#include "shared/base/text.h"
#include "shared/net/community/community_trust.h"

#include <stdarg.h>
#include <string.h>

// The session has at most one of each of its own requests under way. The player's are numbered on.
enum { HELLO_REQUEST = 1, PRESENCE_REQUEST, LIST_REQUEST, SYNC_REQUEST, FIRST_PLAYER_REQUEST };
enum { MAX_NOTICES = 4 };

static const Seconds PRESENCE_PERIOD = 0.5;
static const Seconds RETRY_PERIOD = 5;
static const Seconds INVITATION_LIFE = 600;

typedef enum {
    PHASE_DISCONNECTED,
    PHASE_CHECKING_KEY,
    PHASE_KEY_REFUSED,
    PHASE_TRUSTED, // and the hello is due
    PHASE_GREETING,
    PHASE_ONLINE,
} SessionPhase;

struct CommunitySession {
    CommunityModel model;
    Identity identity;
    PacketSink sink;
    CommunityTrust *trust;
    SettingsSync *sync; // may be NULL
    SessionPhase phase;
    PeerInfo community;
    Seconds hello_at, presence_at;
    Presence presence, presence_sent;
    bool awaits_list;
    ListedServers arriving; // the list so far
    uint16_t player_requests;
    Identity account_key; // that a code has opened; zero if none has
    char notices[MAX_NOTICES][CHAT_SIZE];
    int32_t notice_count;
};

CommunitySession *community_session_create(const CommunitySessionSetup *setup) {
    CommunitySession *session = NEW(CommunitySession);
    session->model.status = STATUS_CONNECTING;
    text_copy(session->model.address, sizeof session->model.address, setup->address);
    session->identity = setup->identity;
    session->sink = setup->sink;
    session->trust = community_trust_create(setup->address, setup->pin_file, setup->threaded);
    if (setup->prefs_file != NULL) {
        session->sync = settings_sync_create(
            &(SettingsSyncSetup){setup->prefs_file, setup->prefs, setup->identity,
                                 setup->is_signed_in, setup->sink, SYNC_REQUEST});
    }
    return session;
}

void community_session_destroy(CommunitySession *session) {
    if (session == NULL) {
        return;
    }
    if (session->sync != NULL) {
        settings_sync_destroy(session->sync);
    }
    community_trust_destroy(session->trust);
    community_model_release(&session->model);
    free(session->arriving.items);
    free(session);
}

const CommunityModel *community_session_model(const CommunitySession *session) {
    return &session->model;
}

// --- Notices

PRINTF_LIKE(2, 3) static void notify(CommunitySession *session, const char *format, ...) {
    if (session->notice_count < MAX_NOTICES) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(session->notices[session->notice_count++], CHAT_SIZE, format, arguments);
        va_end(arguments);
    }
}

bool community_session_take_notice(CommunitySession *session, char text[CHAT_SIZE]) {
    if (session->notice_count == 0) {
        return false;
    }
    memcpy(text, session->notices[0], CHAT_SIZE);
    memmove(session->notices, session->notices + 1, (size_t)--session->notice_count * CHAT_SIZE);
    return true;
}

static void announce_contact(CommunitySession *session, const Contact *contact) {
    const Contact *known = community_find_contact(&session->model, contact->player.key);
    const Contact old = known != NULL ? *known : (Contact){0};
    const char *name = contact->player.name;
    const PublicKey server = contact->presence.server;
    if (contact->relation == RELATION_REQUEST_RECEIVED && old.relation != contact->relation) {
        notify(session, "%s wants to be your friend. Answer under Friends", name);
    } else if (contact->relation != RELATION_FRIEND) {
        return;
    } else if (old.relation != RELATION_FRIEND) {
        notify(session, "%s is now your friend", name);
    } else if (contact_can_be_joined(contact) && !keys_equal(server, old.presence.server) &&
               !keys_equal(server, session->presence.server)) {
        notify(session, "Your friend %s is playing on %s", name, contact->server_name);
    } else if (old.presence.state == PRESENCE_OFFLINE &&
               contact->presence.state != PRESENCE_OFFLINE) {
        notify(session, "Your friend %s is online", name);
    }
}

// --- The connection

static void send(const CommunitySession *session, const CommunityMessage *message) {
    community_message_send(session->sink, 0, message);
}

// Each attempt that fails in the same way is logged once.
static void set_status(CommunitySession *session, CommunityStatus status, const char *reason) {
    CommunityModel *model = &session->model;
    char shown[REASON_SIZE];
    text_copy(shown, sizeof shown, reason);
    if (status == STATUS_ONLINE) {
        log_info("connected to the community at %s", model->address);
    } else if (status != model->status || !text_equal(shown, model->reason)) {
        log_warning("not connected to the community at %s: %s", model->address, shown);
    }
    if (status == STATUS_UNTRUSTED && model->status != status) {
        notify(session, "The community's key has changed. See Friends");
    }
    model->status = status;
    memcpy(model->reason, shown, sizeof shown);
}

static void stop_sync(CommunitySession *session) {
    if (session->sync != NULL) {
        settings_sync_reset(session->sync);
    }
    session->model.sync = (Progress){0};
}

static void on_disconnected(CommunitySession *session, const char *reason) {
    CommunityModel *model = &session->model;
    if (model->status != STATUS_UNTRUSTED) {
        set_status(session, STATUS_UNREACHABLE, reason);
    }
    session->phase = PHASE_DISCONNECTED;
    session->awaits_list = false;
    community_clear_presence(model);
    model->invitation_count = 0;
    stop_sync(session);
    if (model->request.progress.state == PROGRESS_WAITING) {
        progress_set(&model->request.progress, PROGRESS_FAILED,
                     "the connection to the community ended: try again once it is back");
    }
}

static void check_key(CommunitySession *session) {
    Error why;
    const TrustVerdict verdict = community_trust_check(session->trust, &session->community, &why);
    if (verdict == TRUST_GRANTED) {
        session->phase = PHASE_TRUSTED;
        session->hello_at = 0;
        session->model.key = session->community.key;
    } else if (verdict == TRUST_REFUSED) {
        session->phase = PHASE_KEY_REFUSED;
        session->model.untrusted_key = session->community.key;
        set_status(session, STATUS_UNTRUSTED, why.text);
    }
}

void community_session_trust(CommunitySession *session, PublicKey key) {
    if (session->model.status == STATUS_UNTRUSTED) {
        community_trust_accept(session->trust, key);
        session->model.status = STATUS_CONNECTING;
        session->phase = session->phase == PHASE_KEY_REFUSED ? PHASE_CHECKING_KEY : session->phase;
    }
}

// --- What the community sends

static void on_hello_result(CommunitySession *session, const CommunityResult *result, Seconds now) {
    if (result->refusal == REFUSAL_NONE) {
        session->phase = PHASE_ONLINE;
        session->presence_sent = (Presence){.state = PRESENCE_OFFLINE};
        set_status(session, STATUS_ONLINE, "");
    } else {
        session->phase = PHASE_TRUSTED;
        session->hello_at = now + RETRY_PERIOD;
        set_status(session, STATUS_UNREACHABLE, result->reason);
    }
}

static void finish(Progress *progress, const CommunityResult *result) {
    progress_set(progress, result->refusal == REFUSAL_NONE ? PROGRESS_DONE : PROGRESS_FAILED,
                 result->reason);
}

static void on_list_result(CommunitySession *session, const CommunityResult *result) {
    CommunityModel *model = &session->model;
    session->awaits_list = false;
    finish(&model->server_list, result);
    if (result->refusal == REFUSAL_NONE) {
        const ListedServers old = model->servers;
        model->servers = session->arriving;
        session->arriving = old;
        model->servers_revision++;
    }
}

static void on_player_result(CommunitySession *session, const CommunityMessage *message) {
    PlayerRequest *request = &session->model.request;
    if (message->request != request->message.request) {
        if (message->result.refusal != REFUSAL_NONE) {
            notify(session, "Not done: %s", message->result.reason);
        }
        return;
    }
    if (request->progress.state != PROGRESS_WAITING) {
        return;
    }
    finish(&request->progress, &message->result);
    if (request->message.kind != COMMUNITY_LOOK_UP_CODE ||
        request->progress.state != PROGRESS_DONE) {
        return;
    }
    Identity account;
    if (!sign_in_code_open(&request->code, &request->message.code.sealed, &account)) {
        progress_set(&request->progress, PROGRESS_FAILED,
                     "the community's copy of the key is damaged: make a new code");
    } else if (keys_equal(account.key, session->identity.key)) {
        progress_set(&request->progress, PROGRESS_FAILED,
                     "this computer has that account already: type the code on the other one");
    } else {
        session->account_key = account;
    }
}

static void on_result(CommunitySession *session, const CommunityMessage *message, Seconds now) {
    if (message->request == HELLO_REQUEST && session->phase == PHASE_GREETING) {
        on_hello_result(session, &message->result, now);
    } else if (message->request == PRESENCE_REQUEST && message->result.refusal != REFUSAL_NONE) {
        session->presence_sent = (Presence){.state = PRESENCE_OFFLINE};
        session->presence_at = now + RETRY_PERIOD;
    } else if (message->request == LIST_REQUEST && session->awaits_list) {
        on_list_result(session, &message->result);
    } else if (message->request == SYNC_REQUEST && session->sync != NULL) {
        settings_sync_receive(session->sync, message, now);
    } else if (message->request >= FIRST_PLAYER_REQUEST) {
        on_player_result(session, message);
    }
}

static void on_account(CommunitySession *session, const AccountInfo *account) {
    CommunityModel *model = &session->model;
    model->account = *account;
    if (!account->registered) {
        model->contacts.count = model->invitation_count = 0;
        stop_sync(session);
    }
}

static void on_invitation(CommunitySession *session, const Invitation *invitation, Seconds now) {
    if (community_relation(&session->model, invitation->from.key) == RELATION_FRIEND) {
        community_add_invitation(&session->model, invitation, now);
        notify(session, "%s invites you to %s. Join under Friends", invitation->from.name,
               invitation->server_name);
    }
}

static void on_message(CommunitySession *session, const CommunityMessage *message, Seconds now) {
    PlayerRequest *request = &session->model.request;
    switch (message->kind) {
    case COMMUNITY_RESULT:
        on_result(session, message, now);
        break;
    case COMMUNITY_ACCOUNT:
        on_account(session, &message->account);
        break;
    case COMMUNITY_CONTACT:
        if (session->phase == PHASE_ONLINE) {
            announce_contact(session, &message->contact);
        }
        community_set_contact(&session->model, &message->contact);
        break;
    case COMMUNITY_INVITATION:
        on_invitation(session, &message->invitation, now);
        break;
    case COMMUNITY_SEALED_IDENTITY:
        if (request->message.kind == COMMUNITY_LOOK_UP_CODE) {
            request->message.code.sealed = message->code.sealed;
        }
        break;
    case COMMUNITY_SETTINGS:
        if (session->sync != NULL) {
            settings_sync_receive(session->sync, message, now);
        }
        break;
    case COMMUNITY_SERVER:
        if (session->awaits_list && session->arriving.count < MAX_LISTED_SERVERS) {
            *LIST_ADD(session->arriving) = message->server;
        }
        break;
    default:
        break;
    }
}

DecodeResult community_session_receive(void *context, const TransportEvent *event) {
    CommunitySession *session = context;
    CommunityMessage message;
    const DecodeResult result = community_message_from_event(event, &message);
    if (result == DECODED_MALFORMED) {
        return result;
    }
    if (message.kind == COMMUNITY_CONNECTED) {
        session->community = message.connected;
        session->phase = PHASE_CHECKING_KEY;
    } else if (message.kind == COMMUNITY_DISCONNECTED || message.kind == COMMUNITY_GOODBYE) {
        on_disconnected(session, message.result.reason);
    } else if (session->phase >= PHASE_GREETING) {
        on_message(session, &message, event->at);
    }
    return result;
}

// --- What the session sends by itself

static void send_presence_if_changed(CommunitySession *session, Seconds now) {
    const Presence presence = session->presence;
    if (now >= session->presence_at &&
        (presence.state != session->presence_sent.state ||
         !keys_equal(presence.server, session->presence_sent.server))) {
        session->presence_sent = presence;
        session->presence_at = now + PRESENCE_PERIOD;
        send(session,
             &(CommunityMessage){COMMUNITY_SET_PRESENCE, PRESENCE_REQUEST, .presence = presence});
    }
}

// An invitation lapses, or is used up by playing on its server.
static void remove_spent_invitations(CommunitySession *session, Seconds now) {
    CommunityModel *model = &session->model;
    for (int32_t i = model->invitation_count - 1; i >= 0; i--) {
        const ReceivedInvitation *received = &model->invitations[i];
        if (now - received->received_at > INVITATION_LIFE ||
            keys_equal(received->invitation.server, session->presence.server)) {
            community_remove_invitation(model, received->invitation.from.key);
        }
    }
}

void community_session_update(CommunitySession *session, Seconds now) {
    CommunityModel *model = &session->model;
    if (session->phase == PHASE_CHECKING_KEY) {
        check_key(session);
    }
    if (session->phase == PHASE_TRUSTED && now >= session->hello_at) {
        session->phase = PHASE_GREETING;
        model->contacts.count = 0;
        send(session, &(CommunityMessage){COMMUNITY_HELLO, .request = HELLO_REQUEST});
    }
    if (session->phase != PHASE_ONLINE) {
        return;
    }
    send_presence_if_changed(session, now);
    remove_spent_invitations(session, now);
    if (model->server_list.state == PROGRESS_WAITING && !session->awaits_list) {
        session->awaits_list = true;
        session->arriving.count = 0;
        send(session, &(CommunityMessage){COMMUNITY_LIST_SERVERS, .request = LIST_REQUEST});
    }
    if (session->sync != NULL && model->account.registered) {
        model->sync = settings_sync_update(session->sync, model, now);
    }
}

// --- Player actions

void community_session_set_presence(CommunitySession *session, Presence presence) {
    session->presence = presence;
}

void community_session_list_servers(CommunitySession *session) {
    progress_set(&session->model.server_list, PROGRESS_WAITING, "");
}

static PlayerRequest *begin_request(CommunitySession *session, const CommunityMessage *message,
                                    Seconds now) {
    PlayerRequest *request = &session->model.request;
    *request = (PlayerRequest){*message, now, .progress.state = PROGRESS_WAITING};
    request->message.request =
        (uint16_t)(FIRST_PLAYER_REQUEST + session->player_requests++ % (UINT16_MAX / 2));
    return request;
}

static void send_request(CommunitySession *session, PlayerRequest *request) {
    if (session->phase == PHASE_ONLINE) {
        send(session, &request->message);
    } else {
        progress_set(&request->progress, PROGRESS_FAILED,
                     "the community cannot be reached: try again once it is back");
    }
}

void community_session_request(CommunitySession *session, const CommunityMessage *request,
                               Seconds now) {
    PlayerRequest *begun = begin_request(session, request, now);
    if (request->kind == COMMUNITY_STORE_CODE) {
        begun->code = sign_in_code_create();
        begun->message.code.lookup = sign_in_code_lookup(&begun->code);
        begun->message.code.sealed = sign_in_code_seal(&begun->code, &session->identity);
    }
    send_request(session, begun);
}

void community_session_cancel(CommunitySession *session) {
    Progress *progress = &session->model.request.progress;
    if (progress->state == PROGRESS_WAITING) {
        progress->state = PROGRESS_NONE;
    }
}

void community_session_look_up_code(CommunitySession *session, const char *typed, Seconds now) {
    PlayerRequest *request =
        begin_request(session, &(CommunityMessage){.kind = COMMUNITY_LOOK_UP_CODE}, now);
    Error error;
    if (sign_in_code_parse(typed, &request->code, &error)) {
        request->message.code.lookup = sign_in_code_lookup(&request->code);
        send_request(session, request);
    } else {
        progress_set(&request->progress, PROGRESS_FAILED, error.text);
    }
}

bool community_session_take_account_key(CommunitySession *session, Identity *account) {
    *account = session->account_key;
    session->account_key = (Identity){0};
    return !key_is_zero(account->key);
}

void community_session_dismiss_invitation(CommunitySession *session, PublicKey from) {
    community_remove_invitation(&session->model, from);
}
