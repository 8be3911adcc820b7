#include "shared/base/name.h"

#include "shared/base/confusables.h"
#include "shared/base/text.h"

#include <string.h>
#include <utf8proc.h>

enum {
    COMBINING_DOT_ABOVE = 0x307,
    ZERO_WIDTH_SPACE = 0x200B,
    BLACK_FLAG = 0x1F3F4,
    UNUSUAL_SPACE = '\t', // represents all of them, since text_copy leaves no tab in a name
};

static bool is_space(int32_t c) {
    const bool hangul_filler = c == 0x115F || c == 0x1160 || c == 0x3164 || c == 0xFFA0;
    // The blank Braille pattern, the object replacement character and the null notehead.
    const bool blank_symbol = c == 0x2800 || c == 0xFFFC || c == 0x1D159;
    const bool blank_hieroglyph = c == 0x13441 || c == 0x13442;
    return utf8proc_category(c) == UTF8PROC_CATEGORY_ZS || hangul_filler || blank_symbol ||
           blank_hieroglyph;
}

static bool is_invisible(int32_t c) {
    // Unicode reserves these for invisible characters, and utf8proc knows only the assigned ones.
    const bool reserved =
        c == 0x2065 || (c >= 0xFFF0 && c <= 0xFFF8) || (c >= 0xE0000 && c <= 0xE0FFF);
    return utf8proc_get_property(c)->ignorable || utf8proc_category(c) == UTF8PROC_CATEGORY_CF ||
           reserved;
}

static bool is_mark(int32_t c) {
    const utf8proc_category_t category = utf8proc_category(c);
    return category >= UTF8PROC_CATEGORY_MN && category <= UTF8PROC_CATEGORY_ME;
}

static bool is_visible_alone(int32_t c) {
    return !is_space(c) && !is_invisible(c) && !is_mark(c);
}

static const char *skip_blank_start(const char *name) {
    for (const char *next = name; *next != '\0' && !is_visible_alone((int32_t)text_next(&next));) {
        name = next;
    }
    return name;
}

bool name_is_blank(const char *name) {
    return *skip_blank_start(name) == '\0';
}

// The flags of England, Scotland and Wales are a black flag and invisible tag characters. Writes
// the tags of those three as letters, so that they stay three different names.
static void spell_out_flag_tags(char *name) {
    static const char *const TAGS[][2] = {
        {"\U000E0067\U000E0062\U000E0065\U000E006E\U000E0067\U000E007F", "gbeng"},
        {"\U000E0067\U000E0062\U000E0073\U000E0063\U000E0074\U000E007F", "gbsct"},
        {"\U000E0067\U000E0062\U000E0077\U000E006C\U000E0073\U000E007F", "gbwls"},
    };
    for (const char *next = name; *next != '\0';) {
        const bool flag = text_next(&next) == BLACK_FLAG;
        for (int32_t i = 0; flag && i < COUNT_OF(TAGS); i++) {
            const size_t tags = strlen(TAGS[i][0]);
            const size_t letters = strlen(TAGS[i][1]);
            if (strncmp(next, TAGS[i][0], tags) == 0) {
                char *at = name + (next - name);
                memmove(at + letters, at + tags, strlen(at + tags) + 1);
                memcpy(at, TAGS[i][1], letters);
            }
        }
    }
}

static int32_t before_decomposition(int32_t c, void *unused) {
    (void)unused;
    if (c != ' ' && is_space(c)) {
        return UNUSUAL_SPACE;
    }
    // Greek's lunate sigmas look like a C, and would decompose into sigmas that do not.
    return is_invisible(c) ? ZERO_WIDTH_SPACE : c == 0x3F2 ? 'c' : c == 0x3F9 ? 'C' : c;
}

// A repeated mark is drawn over itself, and a dot above replaces the one that a letter has.
static bool adds_nothing(int32_t c, const SkeletonLetter *before) {
    return (is_mark(c) && c == before->lower) ||
           (c == COMBINING_DOT_ABOVE && (before->shape == 'i' || before->shape == 'j'));
}

void skeleton_make(Skeleton *skeleton, const char *name) {
    char clean[MAX_COMPARED_NAME_BYTES + 1];
    text_copy(clean, sizeof clean, skip_blank_start(name));
    spell_out_flag_tags(clean);
    int32_t characters[SKELETON_LETTERS];
    const utf8proc_ssize_t count = utf8proc_decompose_custom(
        (const uint8_t *)clean, (utf8proc_ssize_t)strlen(clean), characters, SKELETON_LETTERS,
        UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_IGNORE, before_decomposition, NULL);
    assert(count >= 0 && count <= SKELETON_LETTERS);
    skeleton->count = 0;
    SkeletonGap gap = GAP_NONE;
    for (const int32_t *c = characters; c < characters + count; c++) {
        if (*c == ' ' || *c == UNUSUAL_SPACE) {
            gap = *c == ' ' || gap == GAP_SPACE ? GAP_SPACE : GAP_UNUSUAL;
        } else if (skeleton->count == 0 ||
                   !adds_nothing(*c, &skeleton->letters[skeleton->count - 1])) {
            skeleton->letters[skeleton->count++] = (SkeletonLetter){
                utf8proc_tolower(utf8proc_toupper(*c)), confusable_prototype(*c), gap};
            gap = GAP_NONE;
        }
    }
}

static bool gaps_match(const SkeletonLetter *a, const SkeletonLetter *b) {
    return a->gap == b->gap || a->gap == GAP_UNUSUAL || b->gap == GAP_UNUSUAL;
}

bool skeleton_starts_with(const Skeleton *name, const Skeleton *start) {
    int32_t same = 0;
    while (same < MIN(name->count, start->count) &&
           name->letters[same].lower == start->letters[same].lower &&
           gaps_match(&name->letters[same], &start->letters[same])) {
        same++;
    }
    return same == start->count;
}

bool skeletons_equal(const Skeleton *a, const Skeleton *b) {
    return a->count == b->count && skeleton_starts_with(a, b);
}

// Not transitive: "i" is like "I" and "I" is like "l", but "Mia" is not like "Mla".
static bool letters_look_alike(const SkeletonLetter *a, const SkeletonLetter *b) {
    const bool strokes =
        (a->shape == 'I' && b->shape == 'l') || (a->shape == 'l' && b->shape == 'I');
    return gaps_match(a, b) && (a->lower == b->lower || strokes ||
                                utf8proc_tolower(a->shape) == utf8proc_tolower(b->shape));
}

// A letter, and the two that look like it together.
static const char PAIRS[][4] = {"mrn", "wvv", "WVV"};

// Whether `one` looks like the two letters of `name` that end before `end`.
static bool looks_like_pair(const SkeletonLetter *one, const Skeleton *name, int32_t end) {
    const SkeletonLetter *pair = &name->letters[MAX(end - 2, 0)];
    for (int32_t i = 0; end >= 2 && i < COUNT_OF(PAIRS); i++) {
        if (one->shape == PAIRS[i][0] && pair[0].shape == PAIRS[i][1] &&
            pair[1].shape == PAIRS[i][2]) {
            return gaps_match(one, &pair[0]) && pair[1].gap != GAP_SPACE;
        }
    }
    return false;
}

// From the end, where names that were given a number differ.
bool skeletons_look_alike(const Skeleton *a, const Skeleton *b) {
    int32_t i = a->count;
    int32_t j = b->count;
    for (; i > 0 && j > 0; i--, j--) {
        if (letters_look_alike(&a->letters[i - 1], &b->letters[j - 1])) {
            continue;
        }
        if (looks_like_pair(&a->letters[i - 1], b, j)) {
            j--;
        } else if (looks_like_pair(&b->letters[j - 1], a, i)) {
            i--;
        } else {
            return false;
        }
    }
    return i == 0 && j == 0;
}

static uint64_t bit_of(int32_t letter) {
    return (uint64_t)1 << (uint32_t)utf8proc_tolower(letter) % 64;
}

// It follows letters_look_alike and looks_like_pair.
static uint64_t letter_bits(const SkeletonLetter *letter) {
    uint64_t bits = bit_of(letter->lower) | bit_of(letter->shape);
    bits |= letter->shape == 'I' ? bit_of('l') : 0;
    for (int32_t i = 0; i < COUNT_OF(PAIRS); i++) {
        bits |= letter->shape == PAIRS[i][0] ? bit_of(PAIRS[i][1]) | bit_of(PAIRS[i][2]) : 0;
    }
    return bits;
}

SkeletonEnds skeleton_ends(const Skeleton *skeleton) {
    return skeleton->count == 0
               ? (SkeletonEnds){1, 1}
               : (SkeletonEnds){letter_bits(&skeleton->letters[0]),
                                letter_bits(&skeleton->letters[skeleton->count - 1])};
}

static bool compare(const char *a, const char *b,
                    bool (*relation)(const Skeleton *, const Skeleton *)) {
    Skeleton skeletons[2];
    skeleton_make(&skeletons[0], a);
    skeleton_make(&skeletons[1], b);
    return relation(&skeletons[0], &skeletons[1]);
}

bool names_equal(const char *a, const char *b) {
    return compare(a, b, skeletons_equal);
}

bool name_starts_with(const char *name, const char *start) {
    return compare(name, start, skeleton_starts_with);
}

bool names_look_alike(const char *a, const char *b) {
    return compare(a, b, skeletons_look_alike);
}
