#include "server/community/community_state.h"

#include "shared/base/log.h"
#include "shared/base/text.h"

#include <stdarg.h>
#include <stdio.h>

static const Seconds WARNING_PERIOD = 10;

bool community_refuse(CommunityResult *result, Refusal refusal, const char *format, ...) {
    char reason[2 * REASON_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    result->refusal = refusal;
    text_copy(result->reason, sizeof result->reason, reason);
    return false;
}

void community_send(Community *community, PeerId to, const CommunityMessage *message) {
    if (community_store_has_failed(community->store) && message->kind != COMMUNITY_GOODBYE) {
        return;
    }
    Packet packet;
    community_message_encode(message, &packet);
    outbox_add(&community->outbox, to, &packet);
    community->packets_sent++;
    community->bytes_sent += packet.size;
}

void community_push(Community *community, PublicKey to, const CommunityMessage *message) {
    const ConnectionRange range = connection_table_with_key(&community->connections, to);
    for (int32_t i = 0; i < range.count; i++) {
        if (range.items[i].connection->wants_pushes) {
            community_send(community, range.items[i].peer, message);
        }
    }
}

bool community_can_push(const Community *community, PublicKey to) {
    const ConnectionRange range = connection_table_with_key(&community->connections, to);
    for (int32_t i = 0; i < range.count; i++) {
        if (range.items[i].connection->wants_pushes) {
            return true;
        }
    }
    return false;
}

bool community_report_failure(Community *community) {
    Error error;
    const bool failed = community_store_take_failure(community->store, &error);
    if (failed &&
        rate_limiter_allow(&community->failure_warnings, community->now, WARNING_PERIOD, 1)) {
        log_error("%s; requests that need it are refused", error.text);
    }
    return failed;
}
