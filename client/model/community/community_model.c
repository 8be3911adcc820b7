#include "client/model/community/community_model.h"

#include "shared/base/text.h"

#include <ctype.h>
#include <string.h>

void progress_set(Progress *progress, ProgressState state, const char *reason) {
    progress->state = state;
    text_copy(progress->reason, sizeof progress->reason, reason);
}

void community_model_release(CommunityModel *model) {
    free(model->contacts.items);
    free(model->servers.items);
}

int compare_names(const char *a, const char *b) {
    while (*a != '\0' && tolower((unsigned char)*a) == tolower((unsigned char)*b)) {
        a++;
        b++;
    }
    return tolower((unsigned char)*a) - tolower((unsigned char)*b);
}

const Contact *community_find_contact(const CommunityModel *model, PublicKey key) {
    for (int32_t i = 0; i < model->contacts.count; i++) {
        if (keys_equal(model->contacts.items[i].player.key, key)) {
            return &model->contacts.items[i];
        }
    }
    return NULL;
}

Relation community_relation(const CommunityModel *model, PublicKey key) {
    const Contact *contact = community_find_contact(model, key);
    return contact != NULL ? contact->relation : RELATION_NONE;
}

static int rank(const Contact *contact) {
    return (int)contact->presence.state + contact_can_be_joined(contact);
}

static int compare_contacts(const void *first, const void *second) {
    const Contact *a = first;
    const Contact *b = second;
    const int order =
        rank(a) != rank(b) ? rank(b) - rank(a) : compare_names(a->player.name, b->player.name);
    return order != 0 ? order : memcmp(a->player.key.bytes, b->player.key.bytes, KEY_BYTES);
}

void community_set_contact(CommunityModel *model, const Contact *contact) {
    const Contact *old = community_find_contact(model, contact->player.key);
    if (old != NULL) {
        Contact *gap = model->contacts.items + (old - model->contacts.items);
        model->contacts.count--;
        memmove(gap, gap + 1,
                (size_t)(model->contacts.items + model->contacts.count - gap) * sizeof *gap);
    }
    if (contact->relation != RELATION_FRIEND) {
        community_remove_invitation(model, contact->player.key);
    }
    if (contact->relation == RELATION_NONE ||
        model->contacts.count == MAX_CONTACTS + MAX_FRIEND_REQUESTS) {
        return;
    }
    Contact *place = LIST_ADD(model->contacts);
    for (; place > model->contacts.items && compare_contacts(place - 1, contact) > 0; place--) {
        *place = place[-1];
    }
    *place = *contact;
}

void community_clear_presence(CommunityModel *model) {
    for (int32_t i = 0; i < model->contacts.count; i++) {
        model->contacts.items[i].presence = (Presence){.state = PRESENCE_OFFLINE};
    }
    if (model->contacts.count > 0) {
        qsort(model->contacts.items, (size_t)model->contacts.count, sizeof(Contact),
              compare_contacts);
    }
}

void community_remove_invitation(CommunityModel *model, PublicKey from) {
    int32_t kept = 0;
    for (int32_t i = 0; i < model->invitation_count; i++) {
        if (!keys_equal(model->invitations[i].invitation.from.key, from)) {
            model->invitations[kept++] = model->invitations[i];
        }
    }
    model->invitation_count = kept;
}

void community_add_invitation(CommunityModel *model, const Invitation *invitation, Seconds now) {
    community_remove_invitation(model, invitation->from.key);
    model->invitation_count = MIN(model->invitation_count + 1, MAX_INVITATIONS);
    memmove(model->invitations + 1, model->invitations,
            (size_t)(model->invitation_count - 1) * sizeof(ReceivedInvitation));
    model->invitations[0] = (ReceivedInvitation){*invitation, now};
}
