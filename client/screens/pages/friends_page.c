// /friends: invitations, requests, and friends on the community and on the LAN.
#include "client/screens/page_stack.h"

#include "client/screens/community_setup.h"
#include "client/screens/request_status.h"
#include "shared/base/name.h"
#include "shared/base/text.h"

#include <stdio.h>

#define PERSON_ROW 46.0F
#define BUTTON_WIDTH 104.0F

typedef struct {
    CommunitySetupCard setup;
    char name[NAME_SIZE]; // to add
    bool awaits_added;    // that name has been sent
    PublicKey selected;   // whose row has its further buttons open
} FriendsPage;

typedef struct {
    NamedKey player;
    const char *detail;
    Colour colour; // of the dot and the detail
} Person;

// Its id ends with the player's name.
static bool run_button(Ui *ui, Rect *row, const char *label, const char *name, ButtonKind kind) {
    const Rect cell = cut_right(row, BUTTON_WIDTH);
    const bool activated =
        ui_button(ui, (Rect){cell.x, rect_centre(cell).y - 19, cell.width, 38}, label, kind);
    char id[2 * NAME_SIZE];
    snprintf(id, sizeof id, "%s %s", label, name);
    ui_set_id(ui, id);
    return activated;
}

static void paint_person(const Ui *ui, Rect row, const Person *person) {
    if (!ui_is_visible(ui, row)) {
        return;
    }
    row = inset(row, 14);
    painter_panel(&ui->painter, rect_around(rect_centre(cut_left(&row, 12)), 10, 10), 5,
                  person->colour);
    const char *name = person->player.name;
    const float width = ui_label(ui, (Rect){row.x, row.y, row.width * 0.6F, row.height},
                                 name[0] != '\0' ? name : "Unknown player", TEXT_BODY);
    cut_left(&row, width + 6);
    ui_label(ui, row, person->detail, coloured(TEXT_NOTE, person->colour));
}

static void paint_plain_row(const Ui *ui, Rect row, const Person *person) {
    painter_panel(&ui->painter, row, UI_RADIUS, COLOUR_WELL);
    paint_person(ui, row, person);
}

// Returns whether the row is open.
static bool run_openable_row(const PageContext *context, Rect row, const Person *person) {
    Ui *ui = context->ui;
    FriendsPage *page = context->state;
    const bool was_open = keys_equal(page->selected, person->player.key);
    if (ui_tile(ui, row, person->player.name, COLOUR_TILE).activated) {
        page->selected = was_open ? (PublicKey){0} : person->player.key;
    }
    ui_label(ui, cut_right(&row, 56), was_open ? "Less" : "More", TEXT_NOTE);
    paint_person(ui, row, person);
    return was_open;
}

static bool is_namesake(const NamedKey *player, PublicKey key, const char *name) {
    return !keys_equal(player->key, key) && names_equal(player->name, name);
}

static bool has_namesake(const PageContext *context, const NamedKey *player) {
    bool found = false;
    for (int32_t i = 0; i < context->community->contacts.count; i++) {
        const NamedKey *other = &context->community->contacts.items[i].player;
        found |= is_namesake(player, other->key, other->name);
    }
    const KnownPlayers *friends = &context->prefs->friends;
    for (int32_t i = 0; i < friends->count; i++) {
        found |= is_namesake(player, friends->items[i].key, friends->items[i].name);
    }
    return found;
}

// The row under an open one. It shows the key if the name does not tell who this is.
static Rect cut_further_row(const PageContext *context, Rect *rest, const NamedKey *player) {
    Rect row = cut_top(rest, UI_ROW);
    if (player->name[0] == '\0' || has_namesake(context, player)) {
        char text[sizeof(KeyText) + 8];
        snprintf(text, sizeof text, "Key %s", key_fingerprint(player->key).text);
        ui_label(context->ui, inset(row, 34), text, TEXT_NOTE);
    }
    return row;
}

static bool is_here(const PageContext *context, PublicKey server) {
    return context->match != NULL && keys_equal(context->match->model->server_key, server);
}

static void run_join_button(const PageContext *context, Rect *row, const char *friend,
                            PublicKey server, const char *server_name) {
    if (run_button(context->ui, row, "Join", friend, BUTTON_MAIN)) {
        join_request_set_listed(&page_add_action(context, APP_JOIN)->request, server, server_name);
    }
    if (context->match == NULL) {
        ui_prefer_last(context->ui);
    }
}

static void run_invitations(const PageContext *context, Rect *rest) {
    Ui *ui = context->ui;
    const CommunityModel *community = context->community;
    for (int32_t i = 0; i < community->invitation_count; i++) {
        const Invitation *invitation = &community->invitations[i].invitation;
        if (i == 0) {
            ui_heading(ui, rest, "Invitations");
        }
        Rect row = cut_top(rest, PERSON_ROW);
        run_join_button(context, &row, invitation->from.name, invitation->server,
                        invitation->server_name);
        if (run_button(ui, &row, "Dismiss", invitation->from.name, BUTTON_PLAIN)) {
            page_add_action(context, APP_DISMISS_INVITATION)->key = invitation->from.key;
        }
        char detail[CHAT_SIZE];
        snprintf(detail, sizeof detail, "invites you to %s", invitation->server_name);
        paint_plain_row(ui, row, &(Person){invitation->from, detail, COLOUR_GOLD});
    }
}

static void run_contact_button(const PageContext *context, Rect *row, const char *label,
                               ButtonKind kind, ContactAction action, const NamedKey *player) {
    if (run_button(context->ui, row, label, player->name, kind)) {
        page_change_contact(context, action, *player);
        // Whoever is removed or blocked is no friend on the LAN either.
        if (action == CONTACT_REMOVE || action == CONTACT_BLOCK) {
            known_players_set(&context->prefs->friends, player->key, player->name, false);
        }
    }
}

static void run_request(const PageContext *context, Rect *rest, const Contact *contact) {
    const NamedKey *player = &contact->player;
    Rect row = cut_top(rest, PERSON_ROW);
    run_contact_button(context, &row, "Accept", BUTTON_MAIN, CONTACT_ACCEPT, player);
    run_contact_button(context, &row, "Decline", BUTTON_PLAIN, CONTACT_DECLINE, player);
    run_contact_button(context, &row, "Block", BUTTON_PLAIN, CONTACT_BLOCK, player);
    paint_plain_row(context->ui, row, &(Person){*player, "wants to be your friend", COLOUR_GOLD});
}

// Returns whether they are on the LAN, and if so says where.
static bool run_lan_join_button(const PageContext *context, Rect *row, const NamedKey *player,
                                char detail[CHAT_SIZE]) {
    const FoundServer *server = lan_browser_find(context->lan, player->key);
    if (server == NULL) {
        return false;
    }
    snprintf(detail, CHAT_SIZE, "Playing on %s, on your network", server->info.name);
    if (run_button(context->ui, row, "Join", player->name, BUTTON_MAIN)) {
        text_copy(page_add_action(context, APP_JOIN)->request.address, SERVER_ADDRESS_SIZE,
                  address_text(server->address).text);
    }
    ui_prefer_last(context->ui);
    return true;
}

static void run_invite_button(const PageContext *context, Rect *row, const NamedKey *player) {
    const MatchInfo *match = context->match;
    if (match != NULL && (match->hosted_port == 0 || match->on_lan) &&
        run_button(context->ui, row, "Invite", player->name, BUTTON_PLAIN)) {
        page_ask_community(context,
                           (CommunityMessage){COMMUNITY_INVITE,
                                              .invite = {player->key, match->model->server_key}});
    }
}

static void run_friend(const PageContext *context, Rect *rest, const Contact *contact) {
    static const char *const STATES[] = {[PRESENCE_OFFLINE] = "Offline",
                                         [PRESENCE_MENU] = "In the menu",
                                         [PRESENCE_PLAYING] = "In a match"};
    const NamedKey *player = &contact->player;
    const Presence presence = contact->presence;
    const bool is_with_me = contact_can_be_joined(contact) && is_here(context, presence.server);
    bool is_online = presence.state != PRESENCE_OFFLINE;
    char detail[CHAT_SIZE];
    text_copy(detail, sizeof detail,
              context->community->status != STATUS_ONLINE ? ""
              : is_with_me                                ? "In this match"
                                                          : STATES[presence.state]);
    Rect row = cut_top(rest, PERSON_ROW);
    if (contact_can_be_joined(contact) && !is_with_me) {
        snprintf(detail, sizeof detail, "Playing on %s", contact->server_name);
        run_join_button(context, &row, player->name, presence.server, contact->server_name);
    } else if (known_players_have(&context->prefs->friends, player->key)) {
        is_online |= run_lan_join_button(context, &row, player, detail);
    }
    if (presence.state != PRESENCE_OFFLINE && !is_with_me) {
        run_invite_button(context, &row, player);
    }
    if (run_openable_row(context, row,
                         &(Person){*player, detail, is_online ? COLOUR_MINT : COLOUR_MUTED})) {
        row = cut_further_row(context, rest, player);
        run_contact_button(context, &row, "Block", BUTTON_DANGER, CONTACT_BLOCK, player);
        run_contact_button(context, &row, "Remove", BUTTON_DANGER, CONTACT_REMOVE, player);
    }
}

static void run_sent_request(const PageContext *context, Rect *rest, const Contact *contact) {
    Rect row = cut_top(rest, PERSON_ROW);
    if (run_button(context->ui, &row, "Withdraw", contact->player.name, BUTTON_PLAIN)) {
        page_change_contact(context, CONTACT_REMOVE, contact->player);
    }
    paint_plain_row(context->ui, row,
                    &(Person){contact->player, "has not answered yet", COLOUR_MUTED});
}

static void run_blocked(const PageContext *context, Rect *rest, const Contact *contact) {
    Rect row = cut_top(rest, PERSON_ROW);
    run_contact_button(context, &row, "Unblock", BUTTON_PLAIN, CONTACT_UNBLOCK, &contact->player);
    paint_plain_row(context->ui, row, &(Person){contact->player, "", COLOUR_ALARM});
}

// Returns how many there are.
static int32_t run_contacts(const PageContext *context, Rect *rest, Relation relation,
                            const char *heading,
                            void (*run)(const PageContext *, Rect *, const Contact *)) {
    const CommunityModel *community = context->community;
    int32_t count = 0;
    for (int32_t i = 0; i < community->contacts.count; i++) {
        if (community->contacts.items[i].relation == relation) {
            if (count++ == 0) {
                ui_heading(context->ui, rest, heading);
            }
            run(context, rest, &community->contacts.items[i]);
        }
    }
    return count;
}

// Those who were marked in a match, and are not friends on the community too.
static void run_lan_friends(const PageContext *context, Rect *rest, bool has_account) {
    Ui *ui = context->ui;
    KnownPlayers *friends = &context->prefs->friends;
    int32_t count = 0;
    for (int32_t i = 0; i < friends->count; i++) {
        NamedKey player = {.key = friends->items[i].key};
        text_copy(player.name, sizeof player.name, friends->items[i].name);
        const Relation relation = community_relation(context->community, player.key);
        if (relation == RELATION_FRIEND) {
            continue;
        }
        if (count++ == 0) {
            ui_heading(ui, rest, "Friends on your network");
        }
        Rect row = cut_top(rest, PERSON_ROW);
        char detail[CHAT_SIZE] = "";
        const bool is_playing = run_lan_join_button(context, &row, &player, detail);
        if (has_account && relation == RELATION_NONE) {
            run_contact_button(context, &row, "Add", BUTTON_PLAIN, CONTACT_REQUEST, &player);
        }
        if (run_openable_row(context, row,
                             &(Person){player, detail, is_playing ? COLOUR_MINT : COLOUR_MUTED})) {
            row = cut_further_row(context, rest, &player);
            if (run_button(ui, &row, "Remove", player.name, BUTTON_DANGER)) {
                known_players_set(friends, player.key, player.name, false);
            }
        }
    }
}

static void paint_no_friends(const PageContext *context, Rect *rest) {
    const Ui *ui = context->ui;
    Rect card = cut_top(rest, 112);
    painter_panel(&ui->painter, card, UI_RADIUS, COLOUR_WELL);
    card = rect_around(rect_centre(card), 600, card.height - 32);
    ui_label(ui, cut_top(&card, 26), "No friends here yet",
             (TextStyle){20, COLOUR_WHITE, .align = ALIGN_CENTRE});
    char advice[2 * CHAT_SIZE];
    snprintf(advice, sizeof advice,
             "Give them the address %s, then add them by name below. In a match, you can also add "
             "someone under Players.",
             context->community->address);
    ui_paragraph(ui, &card, advice, aligned(TEXT_NOTE, ALIGN_CENTRE));
}

static void paint_hosting_warning(const PageContext *context, Rect *rest) {
    const CommunityModel *community = context->community;
    bool can_join = community->invitation_count > 0;
    for (int32_t i = 0; i < community->contacts.count; i++) {
        const Contact *contact = &community->contacts.items[i];
        can_join |= contact_can_be_joined(contact) && !is_here(context, contact->presence.server);
    }
    if (can_join && context->match != NULL && context->match->on_lan) {
        ui_paragraph(context->ui, rest, "Joining a friend ends the game that you host.",
                     coloured(TEXT_NOTE, COLOUR_ALERT));
    }
}

static void run_lists(const PageContext *context, Rect area, bool has_account) {
    Rect rest = ui_scroll_begin(context->ui, context->scroll, area);
    paint_hosting_warning(context, &rest);
    run_invitations(context, &rest);
    run_contacts(context, &rest, RELATION_REQUEST_RECEIVED, "Friend requests", run_request);
    if (run_contacts(context, &rest, RELATION_FRIEND, "Friends", run_friend) == 0 && has_account) {
        paint_no_friends(context, &rest);
    }
    run_lan_friends(context, &rest, has_account);
    run_contacts(context, &rest, RELATION_REQUEST_SENT, "Requests you sent", run_sent_request);
    run_contacts(context, &rest, RELATION_BLOCKED, "Blocked", run_blocked);
    ui_scroll_end(context->ui, rest);
}

static void run_add_friend(const PageContext *context, Rect row) {
    Ui *ui = context->ui;
    FriendsPage *page = context->state;
    // A name that was refused stays, to be corrected.
    const PlayerRequest *request = page_request(context);
    if (page->awaits_added && request != NULL && request->progress.state != PROGRESS_WAITING) {
        page->awaits_added = false;
        if (request->progress.state == PROGRESS_DONE) {
            page->name[0] = '\0';
        }
    }
    const Rect button = cut_right(&row, 150);
    const bool entered =
        ui_text_box(ui, row, (TextBox){page->name, NAME_SIZE, .hint = "A friend's name"});
    if (context->community->contacts.count == 0) {
        ui_prefer_last(ui);
    }
    if (!ui_button(ui, button, "Add friend", BUTTON_PLAIN) && !entered) {
        return;
    }
    if (name_is_blank(page->name)) {
        ui->sound = UI_SOUND_ERROR;
        toasts_add(context->toasts, "Type your friend's name first");
    } else {
        NamedKey player = {0};
        text_copy(player.name, sizeof player.name, page->name);
        text_trim(player.name);
        page_change_contact(context, CONTACT_REQUEST, player);
        page->awaits_added = true;
    }
}

static void run_account_bar(const PageContext *context, Rect row) {
    const CommunityModel *community = context->community;
    const AccountInfo *account = &community->account;
    page_link(context, cut_right(&row, 150), "Account", "/account");
    if (!account->registered) {
        return;
    }
    const bool is_online = community->status == STATUS_ONLINE;
    char detail[2 * CHAT_SIZE];
    snprintf(detail, sizeof detail, "You are %s on %s",
             !is_online           ? "offline"
             : account->invisible ? "invisible"
                                  : "online",
             community->address);
    Person self = {.detail = detail,
                   .colour = is_online && !account->invisible ? COLOUR_MINT : COLOUR_MUTED};
    text_copy(self.player.name, sizeof self.player.name, account->name);
    paint_plain_row(context->ui, row, &self);
}

static void run_friends_page(const PageContext *context, Rect body) {
    FriendsPage *page = context->state;
    const bool has_bar = context->community->account.registered || context->online->is_signed_in;
    const Rect bar = has_bar ? cut_top(&body, UI_ROW) : body;
    page->setup.leaves_room =
        context->community->contacts.count + context->prefs->friends.count > 0;
    const bool has_account = community_setup(context, &page->setup, &body, true);
    if (has_account) {
        const Rect add = cut_bottom(&body, UI_ROW);
        const Rect status = cut_bottom(&body, 36);
        run_lists(context, body, true);
        request_status(context, status);
        run_add_friend(context, add);
    } else if (page->setup.leaves_room) {
        run_lists(context, body, false);
    }
    if (has_bar) {
        run_account_bar(context, bar);
    }
}

const Page FRIENDS_PAGE = {.path = "/friends",
                           .title = "Friends",
                           .size = {860, 600},
                           .run = run_friends_page,
                           .state_size = sizeof(FriendsPage)};
