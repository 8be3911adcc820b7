#include "shared/net/protocol/player_list.h"

#include "shared/base/memory.h"
#include "shared/base/name.h"
#include "shared/base/text.h"

#include <stdio.h>
#include <string.h>

enum { MAX_CHOICES_SHOWN = 4 };
_Static_assert(NAME_SIZE - 1 <= MAX_COMPARED_NAME_BYTES, "all of a name is compared");

typedef enum { MATCH_NONE, MATCH_PREFIX, MATCH_LOOK_ALIKE, MATCH_EXACT } MatchKind;

// A candidate name at the start of the line: its first few words, or what is in quotes.
typedef struct {
    size_t length; // in the line
    Skeleton skeleton;
} TypedName;

typedef LIST(TypedName) TypedNames;

// How well one player matches the line, and how many of its bytes.
typedef struct {
    MatchKind kind;
    size_t length;
} Candidate;

// Returns the length of the quotation that starts the line, or 0 if none does.
static size_t unquote(const char *line, char text[CHAT_SIZE]) {
    size_t used = 0;
    for (size_t i = 1; line[0] == '"' && line[i] != '\0' && used + 1 < CHAT_SIZE; i++) {
        if (line[i] == '"' && line[++i] != '"') {
            text[used] = '\0';
            return line[i] == ' ' || line[i] == '\0' ? i : 0;
        }
        text[used++] = line[i];
    }
    return 0;
}

static bool may_end_at(const char *line, size_t length, bool whole_line) {
    const char *rest = line + length;
    return length > 0 && line[length - 1] != ' ' &&
           (whole_line ? rest[strspn(rest, " ")] == '\0' : *rest == ' ' || *rest == '\0');
}

static void add_typed_name(TypedNames *typed_names, const char *text, size_t length) {
    if (!name_is_blank(text) && strlen(text) <= MAX_COMPARED_NAME_BYTES) {
        TypedName *name = LIST_ADD(*typed_names);
        name->length = length;
        skeleton_make(&name->skeleton, text);
    }
}

static TypedNames typed_names_of(const char *line, bool whole_line) {
    TypedNames typed_names = {0};
    char text[CHAT_SIZE];
    const size_t quotation = unquote(line, text);
    if (may_end_at(line, quotation, whole_line)) {
        add_typed_name(&typed_names, text, quotation);
    }
    for (size_t length = MAX(quotation, 1);
         length <= MAX_COMPARED_NAME_BYTES && line[length - 1] != '\0'; length++) {
        if (may_end_at(line, length, whole_line)) {
            snprintf(text, sizeof text, "%.*s", (int)length, line);
            add_typed_name(&typed_names, text, length);
        }
    }
    return typed_names;
}

static Candidate best_match(const TypedNames *typed_names, const char *name) {
    Skeleton skeleton;
    skeleton_make(&skeleton, name);
    Candidate best = {MATCH_NONE, 0};
    for (int32_t i = 0; i < typed_names->count; i++) {
        const Skeleton *typed = &typed_names->items[i].skeleton;
        const MatchKind kind = skeletons_equal(&skeleton, typed)        ? MATCH_EXACT
                               : skeletons_look_alike(&skeleton, typed) ? MATCH_LOOK_ALIKE
                               : skeleton_starts_with(&skeleton, typed) ? MATCH_PREFIX
                                                                        : MATCH_NONE;
        // The longest prefix match counts, since it may reach past another player's whole name.
        if (kind > best.kind || (kind == MATCH_PREFIX && kind == best.kind)) {
            best = (Candidate){kind, typed_names->items[i].length};
        }
    }
    return best;
}

// An exact match hides weaker matches of the same words: "Ann" is Ann, even if Annie is here.
static void drop_weaker_matches(Candidate candidates[MAX_PLAYERS]) {
    size_t longest_exact = 0;
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        if (candidates[id].kind == MATCH_EXACT) {
            longest_exact = MAX(longest_exact, candidates[id].length);
        }
    }
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        if (candidates[id].kind != MATCH_EXACT && candidates[id].length <= longest_exact) {
            candidates[id].kind = MATCH_NONE;
        }
    }
}

static PlayerId first_with_key(const PlayerList *list, PublicKey key) {
    for (PlayerId id = 0; id < MAX_PLAYERS && !key_is_zero(key); id++) {
        if (list->names[id][0] != '\0' && keys_equal(list->keys[id], key)) {
            return id;
        }
    }
    return NOBODY;
}

// Returns how many players the line can mean.
static int32_t find_candidates(const PlayerList *list, const char *line, bool whole_line,
                               Candidate candidates[MAX_PLAYERS]) {
    char word[CHAT_SIZE];
    size_t first = unquote(line, word);
    const bool quoted = first > 0;
    if (!quoted) {
        first = strcspn(line, " ");
        snprintf(word, sizeof word, "%.*s", (int)first, line);
    }
    int64_t number = NOBODY;
    PublicKey key;
    const bool by_number = !quoted && word[0] == '#' && text_to_int(word + 1, &number);
    if (!by_number) {
        number = key_parse(word, &key) ? first_with_key(list, key) : NOBODY;
    }
    const TypedNames typed_names = typed_names_of(line, whole_line);
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        Candidate *candidate = &candidates[id];
        const bool present = list->names[id][0] != '\0';
        *candidate =
            present ? best_match(&typed_names, list->names[id]) : (Candidate){MATCH_NONE, 0};
        if (by_number && candidate->kind == MATCH_PREFIX && candidate->length == first) {
            candidate->kind = MATCH_NONE; // an unused number is not matched as a prefix of a name
        }
        if (present && id == number && candidate->kind != MATCH_EXACT &&
            may_end_at(line, first, whole_line)) {
            *candidate = (Candidate){MATCH_EXACT, first};
        }
    }
    free(typed_names.items);
    drop_weaker_matches(candidates);
    int32_t count = 0;
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        count += candidates[id].kind != MATCH_NONE;
        if (candidates[id].kind == MATCH_PREFIX && !whole_line) {
            candidates[id].length = first; // later words are the command's
        }
    }
    return count;
}

// Whether the text means this player, and no other name continues it after a space.
static bool is_unambiguous(const PlayerList *list, PlayerId id, const char *text) {
    Candidate candidates[MAX_PLAYERS];
    if (find_candidates(list, text, false, candidates) != 1 || candidates[id].kind != MATCH_EXACT ||
        candidates[id].length != strlen(text)) {
        return false;
    }
    Skeleton start;
    Skeleton name;
    skeleton_make(&start, text);
    for (PlayerId other = 0; other < MAX_PLAYERS; other++) {
        skeleton_make(&name, other != id ? list->names[other] : "");
        if (skeleton_starts_with(&name, &start) && name.count > start.count &&
            name.letters[start.count].gap != GAP_NONE) {
            return false;
        }
    }
    return true;
}

PlayerReference player_list_reference(const PlayerList *list, PlayerId id) {
    PlayerReference forms[] = {{""}, {"\""}, {""}};
    text_copy(forms[0].text, sizeof forms[0].text, list->names[id]);
    for (const char *byte = list->names[id]; *byte != '\0'; byte++) {
        text_append(forms[1].text, sizeof forms[1].text, *byte == '"' ? "\"%c" : "%c", *byte);
    }
    text_append(forms[1].text, sizeof forms[1].text, "\"");
    text_append(forms[2].text, sizeof forms[2].text, "#%d", id);
    // A name with spaces is quoted at once, so that it cannot come to mean someone who joins later.
    for (int32_t i = strchr(list->names[id], ' ') != NULL; i < COUNT_OF(forms); i++) {
        if (is_unambiguous(list, id, forms[i].text)) {
            return forms[i];
        }
    }
    if (first_with_key(list, list->keys[id]) == id) {
        text_copy(forms[2].text, sizeof forms[2].text, key_text(list->keys[id]).text);
    }
    return forms[2];
}

static void list_choices(const PlayerList *list, const Candidate candidates[MAX_PLAYERS],
                         int32_t count, Error *error) {
    error_set(error, "that can mean more than one player: type");
    int32_t shown = 0;
    for (PlayerId id = 0; id < MAX_PLAYERS && shown < MAX_CHOICES_SHOWN; id++) {
        if (candidates[id].kind != MATCH_NONE) {
            const PlayerReference reference = player_list_reference(list, id);
            text_append(error->text, sizeof error->text, "%s %s", shown++ > 0 ? " or" : "",
                        reference.text);
            if (strstr(reference.text, list->names[id]) == NULL) {
                text_append(error->text, sizeof error->text, " for %s", list->names[id]);
            }
        }
    }
    if (count > shown) {
        text_append(error->text, sizeof error->text, " (%d more fit)", count - shown);
    }
}

static PlayerMatch match(const PlayerList *list, const char **cursor, bool whole_line,
                         Error *error) {
    const char *line = *cursor + strspn(*cursor, " ");
    Candidate candidates[MAX_PLAYERS];
    const int32_t count = find_candidates(list, line, whole_line, candidates);
    for (PlayerId id = 0; id < MAX_PLAYERS && count == 1; id++) {
        if (candidates[id].kind != MATCH_NONE) {
            line += candidates[id].length;
            *cursor = line + strspn(line, " ");
            return (PlayerMatch){id, candidates[id].kind == MATCH_EXACT};
        }
    }
    char name[CHAT_SIZE];
    if (count > 1) {
        list_choices(list, candidates, count, error);
    } else if (line[0] == '\0') {
        error_set(error, "name a player");
    } else {
        if (unquote(line, name) == 0) {
            text_copy(name, MIN(sizeof name, strcspn(line, whole_line ? "" : " ") + 1), line);
        }
        error_set(error, "nobody here is called \"%s\"", name);
    }
    return (PlayerMatch){NOBODY, false};
}

PlayerMatch player_list_take(const PlayerList *list, const char **line, Error *error) {
    return match(list, line, false, error);
}

PlayerMatch player_list_find(const PlayerList *list, const char *text, Error *error) {
    return match(list, &text, true, error);
}

bool player_text_is_name(const char *text, const char *name) {
    char unquoted[CHAT_SIZE] = "";
    return names_equal(unquote(text, unquoted) == strlen(text) ? unquoted : text, name);
}
