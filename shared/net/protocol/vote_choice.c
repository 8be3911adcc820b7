#include "shared/net/protocol/vote_choice.h"

#include "shared/net/transport/bit_stream_members.h"

void vote_choice_code(BitStream *stream, VoteChoiceMessage *message) {
    CODE(int, message->index, 0, MAX_VOTE_CHOICES - 1);
    CODE_ENUM(VoteKind, message->choice.kind, VOTE_KIND_COUNT - 1);
    CODE_TEXT(message->choice.name);
    CODE_TEXT(message->choice.title);
}
