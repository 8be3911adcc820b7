#include "server/online/community_listing.h"

#include "shared/base/log.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/net/community/community_trust.h"
#include "shared/net/transport/reconnecting_link.h"
#include "shared/net/transport/relay_client.h"

#include <string.h>

enum { LIST_REQUEST = 1, NAME_REQUEST };

static const Seconds LONGEST_PAUSE = 8;
static const Seconds UPDATE_PERIOD = 1.1;
static const Seconds RETRY_PERIOD = 5; // after a refusal

struct CommunityListing {
    ListingChoice choice;
    ListedGame game;
    ReconnectingLink *link; // NULL while the host wants no listing
    RelayClient *relay;     // NULL until it is listed
    CommunityTrust *trust;
    bool awaits_verdict, is_trusted, is_listed, awaits_name, is_replaced;
    PeerInfo community;
    OwnerProof owner;
    Packet sent; // the last listing
    Seconds now, list_at, look_up_at;
    Error failure; // empty if there is none
};

static void dial_community(CommunityListing *listing) {
    const Dial dial =
        dial_make(listing->choice.community, SERVICE_COMMUNITY, &listing->game.identity);
    listing->link = reconnecting_link_create(&dial, LONGEST_PAUSE);
}

static void forget_connection(CommunityListing *listing) {
    listing->awaits_verdict = listing->is_trusted = listing->is_listed = false;
    listing->awaits_name = false;
    listing->sent.size = 0;
}

CommunityListing *community_listing_create(const ListingChoice *choice, const ListedGame *game) {
    CommunityListing *listing = NEW(CommunityListing);
    *listing = (CommunityListing){
        *choice, *game, .trust = community_trust_create(choice->community, game->pin_file, true)};
    community_trust_accept(listing->trust, choice->community_key);
    dial_community(listing);
    return listing;
}

void community_listing_destroy(CommunityListing *listing) {
    if (listing != NULL) {
        relay_client_destroy(listing->relay);
        reconnecting_link_destroy(listing->link);
        community_trust_destroy(listing->trust);
        free(listing);
    }
}

void community_listing_close_tunnel(CommunityListing *listing) {
    if (listing->relay != NULL) {
        relay_client_close_tunnel(listing->relay);
    }
}

bool community_listing_change(CommunityListing *listing, const ListingChoice *choice) {
    const ListingChoice *old = &listing->choice;
    if (choice->community[0] == '\0') {
        reconnecting_link_destroy(listing->link);
        listing->link = NULL;
        listing->is_replaced = false;
        listing->failure.text[0] = '\0';
        forget_connection(listing);
        return true;
    }
    if (!text_equal(old->community, choice->community) ||
        !keys_equal(old->community_key, choice->community_key) ||
        !keys_equal(old->owner.key, choice->owner.key)) {
        return false;
    }
    listing->choice.visibility = choice->visibility;
    if (listing->link == NULL) {
        dial_community(listing);
    }
    return true;
}

// The same failure is not logged for each attempt.
static void fail(CommunityListing *listing, const char *cause) {
    if (!text_equal(listing->failure.text, cause)) {
        error_set(&listing->failure, "%s", cause);
        log_warning("not listed on the community at %s: %s", listing->choice.community, cause);
    }
}

static void trust(CommunityListing *listing) {
    listing->is_trusted = true;
    if (!key_is_zero(listing->choice.owner.key)) {
        listing->owner = owner_proof_create(&listing->choice.owner, listing->game.identity.key,
                                            listing->community.key);
    }
}

static void refuse_key(CommunityListing *listing, const char *reason) {
    Error cause;
    error_set(&cause, "%s", reason);
    if (listing->choice.hosting == HOSTING_DEDICATED) {
        text_append(cause.text, sizeof cause.text, ". To accept it, add --community-key %s",
                    key_text(listing->community.key).text);
    }
    fail(listing, cause.text);
}

// A key that the host has named is the only one to trust, and replaces the pin.
static void check_key(CommunityListing *listing) {
    const PublicKey named = listing->choice.community_key;
    Error why = {"its key is another: it was set up anew, or someone is posing as it"};
    const TrustVerdict verdict =
        key_is_zero(named) || keys_equal(named, listing->community.key)
            ? community_trust_check(listing->trust, &listing->community, &why)
            : TRUST_REFUSED;
    listing->awaits_verdict = verdict == TRUST_CHECKING;
    if (verdict == TRUST_GRANTED) {
        trust(listing);
    } else if (verdict == TRUST_REFUSED) {
        refuse_key(listing, why.text);
    }
}

static void on_listed(CommunityListing *listing) {
    listing->failure.text[0] = '\0';
    if (!listing->is_listed) {
        listing->is_listed = true;
        log_info("listed on the community at %s", listing->choice.community);
    }
    if (listing->relay == NULL) {
        listing->relay = relay_client_create(
            &(RelayClientSetup){address_text(listing->community.address).text, NULL,
                                listing->community.key, listing->game.identity, listing->game.net});
    }
}

static void on_result(CommunityListing *listing, uint16_t request, const CommunityResult *result) {
    const bool is_refused = result->refusal != REFUSAL_NONE;
    if (request == NAME_REQUEST) {
        listing->awaits_name = false;
        listing->look_up_at = listing->now + (is_refused ? RETRY_PERIOD : 0);
    } else if (!is_refused) {
        on_listed(listing);
    } else {
        listing->sent.size = 0;
        if (result->refusal != REFUSAL_TOO_FAST) {
            listing->list_at = listing->now + RETRY_PERIOD;
            fail(listing, result->reason);
        }
    }
}

static DecodeResult on_event(void *context, const TransportEvent *event) {
    CommunityListing *listing = context;
    CommunityMessage message;
    const DecodeResult result = community_message_from_event(event, &message);
    if (result == DECODED_MALFORMED) {
        return result;
    }
    if (message.kind == COMMUNITY_CONNECTED) {
        listing->community = message.connected;
        listing->awaits_verdict = true;
    } else if (message.kind == COMMUNITY_DISCONNECTED || message.kind == COMMUNITY_GOODBYE) {
        listing->is_replaced = listing->is_trusted && message.result.refusal == REFUSAL_REPLACED;
        forget_connection(listing);
        fail(listing, message.result.reason);
    } else if (listing->is_trusted && message.kind == COMMUNITY_RESULT) {
        on_result(listing, message.request, &message.result);
    } else if (listing->is_trusted && message.kind == COMMUNITY_NAME) {
        listing->game.set_account_name(listing->game.context, message.player.key,
                                       message.player.name);
    }
    return result;
}

static void send_listing_if_changed(CommunityListing *listing, const ServerInfo *info) {
    const ListingChoice *choice = &listing->choice;
    const CommunityMessage message = {
        COMMUNITY_LIST_ME, LIST_REQUEST,
        .listing = {{*info, PROTOCOL_VERSION, choice->visibility, choice->hosting},
                    net_thread_address(listing->game.net).port,
                    choice->hides_address,
                    listing->owner}};
    Packet packet;
    community_message_encode(&message, &packet);
    if (packet.size != listing->sent.size ||
        memcmp(packet.data, listing->sent.data, (size_t)packet.size) != 0) {
        listing->sent = packet;
        listing->list_at = listing->now + UPDATE_PERIOD;
        const PacketSink sink = reconnecting_link_sink(listing->link);
        sink.send(sink.context, 0, &packet);
    }
}

static void look_up_next_player(CommunityListing *listing) {
    CommunityMessage message = {COMMUNITY_LOOK_UP_NAME, .request = NAME_REQUEST};
    if (listing->game.next_unknown_player(listing->game.context, &message.player.key)) {
        listing->awaits_name = true;
        community_message_send(reconnecting_link_sink(listing->link), 0, &message);
    }
}

void community_listing_update(CommunityListing *listing, const ServerInfo *info, Seconds now) {
    listing->now = now;
    if (listing->link != NULL && !listing->is_replaced) {
        reconnecting_link_poll(listing->link, now, on_event, listing);
    }
    if (listing->awaits_verdict) {
        check_key(listing);
    }
    if (listing->is_trusted && now >= listing->list_at) {
        send_listing_if_changed(listing, info);
    }
    if (listing->is_listed && !listing->awaits_name && now >= listing->look_up_at) {
        look_up_next_player(listing);
    }
    if (listing->relay == NULL) {
        return;
    }
    relay_client_update(listing->relay, now);
    if (!listing->is_listed && !relay_client_has_tunnel(listing->relay)) {
        relay_client_destroy(listing->relay);
        listing->relay = NULL;
    }
}

ListingStatus community_listing_status(const CommunityListing *listing) {
    const bool is_reachable =
        listing->is_listed && listing->relay != NULL && relay_client_is_registered(listing->relay);
    ListingStatus status = {.state = listing->link == NULL              ? LISTING_OFF
                                     : listing->failure.text[0] != '\0' ? LISTING_FAILED
                                     : is_reachable                     ? LISTING_LISTED
                                                                        : LISTING_CONNECTING};
    text_copy(status.reason, sizeof status.reason, listing->failure.text);
    return status;
}
