#include "rank/features.h"

#include <math.h>
#include <string.h>

#include "patch/paths.h"

enum {
    SHORTEST_WORD = 3,
    LONGEST_WORD = 30,
    DEEPEST_FOLDER = 3
};

/* The features of one kind share its `length` as a vector, so that a long description weighs no
 * more than a short one. */
static const struct {
    const char *prefix;
    double length;
    guint most;
} KINDS[FEATURE_KIND_COUNT] = {
    [FEATURE_TRAIT] = {"trait:", 0, TRAIT_COUNT}, [FEATURE_AUTHOR] = {"author:", 0.7, 1},
    [FEATURE_LABEL] = {"label:", 1, 20},          [FEATURE_TITLE_WORD] = {"title:", 1.5, 30},
    [FEATURE_FIRST_WORD] = {"first:", 1, 1},      [FEATURE_BODY_WORD] = {"body:", 1, 60},
    [FEATURE_HEAD_WORD] = {"head:", 1, 10},       [FEATURE_PATH] = {"path:", 1.5, 40},
    [FEATURE_FILE_WORD] = {"file:", 1.5, 30},     [FEATURE_SHAPE] = {"shape:", 1.5, 10},
};

struct Features {
    GArray *list;             /* of Feature */
    GHashTable *names;        /* those of the list; owned */
    char *signs[TRAIT_COUNT]; /* owned: the words that showed each trait */
    guint counts[FEATURE_KIND_COUNT];
    size_t files, code_files, new_code_files, lines;
};

/* Returns NULL for one that it has already, or has no room for. */
static Feature *add(Features *features, FeatureKind kind, Span text)
{
    if (features->counts[kind] >= KINDS[kind].most)
        return NULL;

    const size_t prefix_length = strlen(KINDS[kind].prefix);
    char *name =
        memcpy(g_malloc(prefix_length + text.length + 1), KINDS[kind].prefix, prefix_length);
    for (size_t i = 0; i < text.length; i++)
        name[prefix_length + i] = g_ascii_tolower(text.start[i]);
    name[prefix_length + text.length] = '\0';
    if (g_hash_table_contains(features->names, name)) {
        g_free(name);
        return NULL;
    }

    const Feature feature = {.name = name, .text = name + prefix_length, .kind = kind};
    g_hash_table_add(features->names, name);
    features->counts[kind]++;
    g_array_append_val(features->list, feature);
    return &g_array_index(features->list, Feature, features->list->len - 1);
}

char *feature_name_of_trait(Trait trait)
{
    return g_strconcat(KINDS[FEATURE_TRAIT].prefix, BELIEFS[trait].name, NULL);
}

static Feature *add_trait(Features *features, Trait trait)
{
    Feature *feature = add(features, FEATURE_TRAIT, span_of(BELIEFS[trait].name));

    if (feature)
        feature->trait = trait;
    return feature;
}

void features_add_trait(Features *features, Trait trait)
{
    add_trait(features, trait);
}

static void add_traits(Features *features, Place place, Span text)
{
    Span words[TRAIT_COUNT] = {0};

    prior_find_traits(place, text, words);
    for (Trait trait = 0; trait < TRAIT_COUNT; trait++) {
        Feature *feature = words[trait].start ? add_trait(features, trait) : NULL;

        if (feature)
            feature->text = features->signs[trait] = span_dup(words[trait]);
    }
}

Features *features_new(void)
{
    Features *features = g_new0(Features, 1);

    features->list = g_array_new(FALSE, FALSE, sizeof(Feature));
    features->names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    features_add_trait(features, TRAIT_ANY);
    return features;
}

void features_free(Features *features)
{
    if (!features)
        return;
    for (Trait trait = 0; trait < TRAIT_COUNT; trait++)
        g_free(features->signs[trait]);
    g_array_unref(features->list);
    g_hash_table_unref(features->names);
    g_free(features);
}

static bool is_in_word(char byte)
{
    return g_ascii_isalnum(byte) || (unsigned char)byte >= 0x80;
}

/* A word with a digit is a number, a version or a hash, and says nothing of the next change. */
static void add_words(Features *features, FeatureKind kind, Span text)
{
    for (const char *at = text.start; at < span_end(text); at++) {
        const char *start = at;
        bool has_digit = false;

        for (; at < span_end(text) && is_in_word(*at); at++)
            has_digit = has_digit || g_ascii_isdigit(*at);
        if (!has_digit && at - start >= SHORTEST_WORD && at - start <= LONGEST_WORD)
            add(features, kind, span_between(start, at));
    }
}

static void add_prose(Features *features, Place place, FeatureKind kind, const char *text)
{
    /* A template's comments and empty boxes are not the author's words. */
    static FixedPattern template = {.source = "(?ms)<!--.*?(?:-->|\\z)|^\\s*[-*] \\[ \\]\\N*"};
    static FixedPattern request_line = {
        .source = "(?im)^.*(?:back.?port|cherry.?pick|\\bcc:.*\\bstable).*"};
    static FixedPattern request_word = {.source = "(?i)back.?port\\w*|cherry.?pick\\w*"};
    g_autoptr(GString) prose = g_string_new(text);

    pattern_replace(pattern_fixed(&template), prose, "");
    pattern_replace(pattern_fixed(place == PLACE_BODY ? &request_line : &request_word), prose, "");
    add_traits(features, place, span_of(prose->str));
    add_words(features, kind, span_of(prose->str));
    if (place == PLACE_TITLE)
        add_words(features, FEATURE_FIRST_WORD, span_of(prose->str));
}

void features_add_text(Features *features, const Description *text)
{
    add_prose(features, PLACE_TITLE, FEATURE_TITLE_WORD, text->title);
    if (text->body)
        add_prose(features, PLACE_BODY, FEATURE_BODY_WORD, text->body);
    if (text->head)
        add_words(features, FEATURE_HEAD_WORD, span_of(text->head));
    if (text->author) {
        add_traits(features, PLACE_AUTHOR, span_of(text->author));
        add(features, FEATURE_AUTHOR, span_of(text->author));
    }
}

void features_add_label(Features *features, const char *label)
{
    add_traits(features, PLACE_LABEL, span_of(label));
    add(features, FEATURE_LABEL, span_of(label));
}

void features_add_file(Features *features, const PatchedFile *file)
{
    const char *slash = file->path;
    const bool is_code = path_is_code(file->path);

    for (int depth = 0; depth < DEEPEST_FOLDER && (slash = strchr(slash, '/')); depth++)
        add(features, FEATURE_PATH, span_between(file->path, ++slash));
    add(features, FEATURE_PATH, span_of(file->path));
    add_words(features, FEATURE_FILE_WORD, span_of(path_file_name(file->path)));
    features->files++;
    features->code_files += is_code;
    features->new_code_files += is_code && file->is_new;
    features->lines += file->n_lines;
}

static void add_shape(Features *features)
{
    const struct {
        bool holds;
        const char *words;
    } shapes[] = {
        {features->lines <= 5, "of up to 5 lines"},
        {features->lines <= 20, "of up to 20 lines"},
        {features->lines > 50, "of over 50 lines"},
        {features->lines > 200, "of over 200 lines"},
        {features->files == 1, "to one file"},
        {features->files > 5, "to over 5 files"},
        {features->code_files == 0, "to tests and docs alone"},
        {features->code_files == 1, "to one file of code"},
        {features->code_files == features->files, "to code alone"},
        {features->new_code_files > 0, "with a new file of code"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++)
        if (shapes[i].holds)
            add(features, FEATURE_SHAPE, span_of(shapes[i].words));
}

const GArray *features_finish(Features *features)
{
    if (features->files)
        add_shape(features);
    for (guint i = 0; i < features->list->len; i++) {
        Feature *feature = &g_array_index(features->list, Feature, i);
        const FeatureKind kind = feature->kind;

        feature->value =
            kind == FEATURE_TRAIT ? 1 : KINDS[kind].length / sqrt(features->counts[kind]);
    }
    return features->list;
}
