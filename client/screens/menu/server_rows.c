#include "client/screens/menu/server_rows.h"

#include "client/view/hud/hud_sprites.h"
#include "shared/base/text.h"

void join_tabs(const PageContext *context, Rect row) {
    static const struct {
        const char *label, *path;
    } TABS[] = {{"Your network", "/join"}, {"Internet", "/join/internet"}};
    for (int32_t i = 0; i < COUNT_OF(TABS); i++) {
        if (ui_toggle_button(context->ui, column_of(row, i, COUNT_OF(TABS)), TABS[i].label,
                             text_equal(context->path, TABS[i].path))) {
            page_stack_replace(context->stack, TABS[i].path);
        }
    }
}

Rect server_row_run(const PageContext *context, Rect row, const SavedServer *server) {
    Ui *ui = context->ui;
    SavedServers *favourites = &context->prefs->favourites;
    const Rect star = cut_right(&row, 44);
    const bool is_listed = address_is_key(server->address);
    if (ui_tile(ui, row, is_listed ? server->name : server->address, COLOUR_TILE).activated) {
        JoinRequest *request = &page_add_action(context, APP_JOIN)->request;
        text_copy(request->address, sizeof request->address, server->address);
        text_copy(request->listed_name, sizeof request->listed_name, is_listed ? server->name : "");
    }
    const bool liked = saved_servers_have(favourites, server->address);
    if (ui_icon_button(ui, star, "favourite", UI_ICON_STAR, liked ? COLOUR_GOLD : COLOUR_LILAC)) {
        if (liked) {
            saved_servers_remove(favourites, server->address);
        } else {
            saved_servers_add(favourites, server->address, server->name);
        }
    }
    return inset(row, 14);
}

static Rect upper_line(Rect area) {
    return (Rect){area.x, area.y + 7, area.width, 24};
}

static Rect lower_line(Rect area) {
    return (Rect){area.x, area.y + 30, area.width, 20};
}

void server_row_paint_figure(const Ui *ui, Rect *rest, float width, const char *figure,
                             const char *unit) {
    const Rect area = cut_right(rest, width);
    ui_label(ui, upper_line(area), figure, aligned(TEXT_BODY, ALIGN_RIGHT));
    ui_label(ui, lower_line(area), unit, aligned(TEXT_NOTE, ALIGN_RIGHT));
}

void server_row_paint_marks(const PageContext *context, Rect *rest, bool has_password,
                            const char *friends) {
    const Ui *ui = context->ui;
    if (has_password) {
        painter_ui_icon(&ui->painter, UI_ICON_LOCK, rect_centre(cut_right(rest, 22)), 18,
                        COLOUR_GOLD);
    }
    if (friends[0] != '\0') {
        const TextStyle style = coloured(TEXT_NOTE, COLOUR_MINT);
        ui_label(ui, cut_right(rest, fminf(painter_measure(&ui->painter, friends, style) + 2, 130)),
                 friends, style);
        hud_icon(&ui->painter, context->art, ICON_HEART, rect_centre(cut_right(rest, 16)), 20,
                 COLOUR_WHITE);
    }
}

void server_row_paint_text(const PageContext *context, Rect rest, const ServerInfo *info,
                           const char *place, bool is_compatible) {
    char text[CHAT_SIZE];
    text_copy(text, sizeof text, mod_list_title(context->mod_list, info->mode));
    for (int32_t i = 0; i < info->mod_count; i++) {
        if (!text_equal(info->mods[i], info->mode)) {
            text_append(text, sizeof text, " + %s",
                        mod_list_title(context->mod_list, info->mods[i]));
        }
    }
    text_append(text, sizeof text, " on %s%s%s", map_list_title(context->maps, info->map),
                place[0] != '\0' ? "  ·  " : "", place);
    ui_label(context->ui, upper_line(rest), info->name, TEXT_BODY);
    ui_label(context->ui, lower_line(rest),
             is_compatible ? text : "Runs another version of Hookline",
             coloured(TEXT_NOTE, is_compatible ? COLOUR_MUTED : COLOUR_ALARM));
}
