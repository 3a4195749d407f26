#include "rank/features.h"

#include <math.h>
#include <string.h>

#include "model/policy.h"
#include "patch/paths.h"
#include "text/pattern.h"
#include "text/requests.h"
#include "text/rules.h"

enum {
    SHORTEST_WORD = 3,
    LONGEST_WORD = 30,
    DEEPEST_FOLDER = 3,
};

typedef enum {
    PLACE_TITLE,
    PLACE_BODY,
    PLACE_LABEL,
    PLACE_AUTHOR,
} Place;

const Belief BELIEFS[TRAIT_COUNT] = {
    [TRAIT_ANY] = {"any", NULL, 1.0 / 6, false},
    [TRAIT_SECURITY_LABEL] = {"security label", "security label", 30, false},
    [TRAIT_SECURITY] = {"security", "mentions", 10, true},
    [TRAIT_CRASH] = {"crash", "mentions", 4, true},
    [TRAIT_REGRESSION] = {"regression", "mentions", 4, true},
    [TRAIT_BUG_LABEL] = {"bug label", "bug label", 2, false},
    [TRAIT_FIX] = {"fix", "a fix", 3, false},
    [TRAIT_CLOSES_BUG] = {"closes a bug", "closes a bug report", 2, false},
    [TRAIT_FEATURE] = {"feature", "looks like a feature", 1.0 / 3, false},
    [TRAIT_REMOVAL] = {"removal", "removes or deprecates something", 1.0 / 3, false},
    [TRAIT_CHORE] = {"chore", "looks like a chore", 1.0 / 3, false},
    [TRAIT_BOT] = {"bot", "made by a bot", 1.0 / 3, false},
    [TRAIT_MENDS_BACKPORT] = {"mends a backport", "edits what a backported change added", 2, false},
    [TRAIT_MENDS_WHAT_IS_ABSENT] = {"mends what is absent", NULL, 1.0 / 5, false},
};

#define WORDS(words)                                                                               \
    {                                                                                              \
        .source = "(?i)\\b(?:" words ")\\b"                                                        \
    }
/* "feat(ui): x", "[DOC] x" and "Add x" start with their kind, and "ui: add x" nearly does. */
#define FIRST_WORD(words)                                                                          \
    {                                                                                              \
        .source = "(?i)^\\W*(?:[\\w./-]+[:\\]]\\s*)?(?:" words ")\\b"                              \
    }

#define ADVISORY "CVE-\\d{4}-\\d{4,9}|GHSA(?:-\\w{4}){3}|vulnerab\\w+"
#define CRASH                                                                                      \
    "crash\\w*|seg(?:mentation )?faults?|SIGSEGV|panic\\w*|deadlock\\w*|hang(?:s|ing)?|"           \
    "infinite (?:loop|recursion)|(?:data )?races?|use.after.free|double.free|out.of.bounds|"       \
    "(?:over|under)flows?|null pointer|undefined behaviou?r|corrupt\\w*|data loss|leak\\w*"
#define CHORE                                                                                      \
    "chores?|ci|docs?|documentation|tests?|style|lint\\w*|refactor\\w*|clean.?up|typos?|bump|"     \
    "deps|dependencies"

static struct {
    Place place;
    Trait trait;
    FixedPattern pattern;
} signs[] = {
    {PLACE_LABEL, TRAIT_SECURITY_LABEL, WORDS("security|CVE|vulnerab\\w+")},
    {PLACE_LABEL, TRAIT_CRASH, WORDS(CRASH)},
    {PLACE_LABEL, TRAIT_REGRESSION, WORDS("regression")},
    {PLACE_LABEL, TRAIT_BUG_LABEL, WORDS("bug(?:s|fix)?|fix|defect")},
    {PLACE_LABEL, TRAIT_FEATURE, WORDS("feat(?:ure)?|enhancement")},
    {PLACE_LABEL, TRAIT_REMOVAL, WORDS("breaking|deprecation")},
    {PLACE_LABEL, TRAIT_CHORE, WORDS(CHORE)},
    {PLACE_TITLE, TRAIT_SECURITY,
     WORDS(ADVISORY "|security|XSS|CSRF|SSRF|(?:SQL|code|command) injection|path traversal|"
                    "denial.of.service")},
    {PLACE_TITLE, TRAIT_CRASH, WORDS(CRASH)},
    {PLACE_TITLE, TRAIT_REGRESSION, WORDS("regress(?:ion|ions|ed)(?! tests?)")},
    {PLACE_TITLE, TRAIT_FIX,
     WORDS("(?:bug|hot)?fix(?:e[sd]|ing)?|bugs?|correct(?:s|ed|ly)?|incorrect(?:ly)?|wrong|broken|"
           "prevent(?:s|ed)?|avoid(?:s|ed)?")},
    {PLACE_TITLE, TRAIT_FEATURE,
     FIRST_WORD("feat(?:ure)?|add(?:s|ed)?|implement(?:s|ed)?|introduce[sd]?|support")},
    {PLACE_TITLE, TRAIT_REMOVAL, FIRST_WORD("remove[sd]?|drop(?:s|ped)?|deprecate[sd]?|breaking")},
    {PLACE_TITLE, TRAIT_CHORE, FIRST_WORD(CHORE)},
    {PLACE_TITLE, TRAIT_CHORE, WORDS("typos|release notes|in (?:the )?docs")},
    /* A description speaks of much in passing, so only the plainest signs count there. */
    {PLACE_BODY, TRAIT_SECURITY, WORDS(ADVISORY "|security (?:fix|issue|advisory)")},
    {PLACE_BODY, TRAIT_CRASH,
     WORDS("crash(?:e[sd])?|seg(?:mentation )?fault|deadlock|data race|use.after.free")},
    {PLACE_BODY, TRAIT_REGRESSION,
     WORDS("(?:a|the|this) \\Kregression(?! tests?)|regression(?= in)")},
    {PLACE_TITLE, TRAIT_BOT, FIRST_WORD("automated")},
    {PLACE_AUTHOR, TRAIT_BOT, WORDS("bot")},
};

/* For each Trait that `text` shows, sets its element to the words that show it. */
static void prior_find_traits(Place place, Span text, Span words[TRAIT_COUNT])
{
    PatternMatch match;

    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++)
        if (signs[i].place == place && pattern_in(&signs[i].pattern, text, &match))
            words[signs[i].trait] = match.groups[0];
}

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

bool features_show_a_chore(const GArray *features)
{
    unsigned traits = 0;

    for (guint i = 0; i < features->len; i++)
        if (g_array_index(features, Feature, i).kind == FEATURE_TRAIT)
            traits |= 1U << g_array_index(features, Feature, i).trait;
    return (traits & (1U << TRAIT_CHORE | 1U << TRAIT_BOT)) &&
           !(traits & (1U << TRAIT_SECURITY | 1U << TRAIT_SECURITY_LABEL));
}

static void add_traits(Features *features, Place place, Span text)
{
    Span words[TRAIT_COUNT] = {0};

    prior_find_traits(place, text, words);
    /* An update's description is another project's changelog. */
    if (place == PLACE_BODY && features_show_a_chore(features->list))
        return;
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
    static FixedPattern bug = WORDS("bugs?|defect|regression|crash");

    add_prose(features, PLACE_TITLE, FEATURE_TITLE_WORD, text->title);
    if (text->author) {
        add_traits(features, PLACE_AUTHOR, span_of(text->author));
        add(features, FEATURE_AUTHOR, span_of(text->author));
    }
    if (text->body)
        add_prose(features, PLACE_BODY, FEATURE_BODY_WORD, text->body);
    if (text->head)
        add_words(features, FEATURE_HEAD_WORD, span_of(text->head));
    if (text->issue_labels && pattern_in(&bug, span_of(text->issue_labels), NULL))
        features_add_trait(features, TRAIT_CLOSES_BUG);
}

static void features_add_label(Features *features, const char *label)
{
    add_traits(features, PLACE_LABEL, span_of(label));
    add(features, FEATURE_LABEL, span_of(label));
}

static void features_add_file(Features *features, const PatchedFile *file)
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

/* What the policy has already said of a change. What it waives is not suggested, and a label that
 * speaks of backports is not learned from. */
typedef struct {
    bool is_about_backports; /* it asks for one, waives one, records one, or names a version */
    BranchSet skipped;       /* the branches on which it waives */
} LabelMeaning;

typedef struct {
    RequestScope scope;
    ReleaseBranch lines[MOST_RANKED_BRANCHES];
    GHashTable *meanings; /* from a label to its LabelMeaning; owns both */
} BranchRules;

/* Borrows its arguments. */
static BranchRules *branch_rules_new(const Policy *policy, const char *default_branch,
                                     const Past *past)
{
    static const BranchRule NO_RULE;
    BranchRules *rules = g_new0(BranchRules, 1);

    for (guint i = 0; i < past->branches->len; i++) {
        const char *name = past_branch(past, i)->name;
        const BranchRule *rule = rule_for_branch(policy, name);

        rules->lines[i] = (ReleaseBranch){
            .name = name, .version = version_of_branch(name), .rule = rule ? rule : &NO_RULE};
    }
    rules->scope = (RequestScope){.policy = policy,
                                  .default_branch = default_branch,
                                  .lines = rules->lines,
                                  .n_lines = past->branches->len};
    rules->meanings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return rules;
}

static void branch_rules_free(BranchRules *rules)
{
    if (!rules)
        return;
    g_hash_table_unref(rules->meanings);
    g_free(rules);
}

static LabelMeaning interpret(const BranchRules *rules, const char *label)
{
    /* These ask for nothing, and still give the answer away: backported, picked, released-in-1.4 */
    static FixedPattern aftermath = {
        .source = "(?i)back.?port|\\b(?:port|pick)(?:ed)?\\b|cherry|\\bstable\\b|\\d\\.[\\dx]"};
    /* no-backport, "backport: skip". One with a version is left to `skip_labels`. */
    static FixedPattern refusal = {
        .source =
            "(?i)^(?=.*back.?port)(?=.*\\b(?:no|not|don'?t|never|none|skip|declined)\\b)\\D*$"};
    g_autoptr(Request) request = request_from_label(&rules->scope, label);
    LabelMeaning meaning = {request->strays || pattern_in(&aftermath, span_of(label), NULL),
                            pattern_in(&refusal, span_of(label), NULL) ? ~(BranchSet)0 : 0};

    for (size_t i = 0; i < rules->scope.n_lines; i++) {
        meaning.is_about_backports |= request->effects[i] != EFFECT_NOTHING;
        meaning.skipped |= request->effects[i] == EFFECT_SKIP ? BRANCH_BIT(i) : 0;
    }
    return meaning;
}

static LabelMeaning branch_rules_read_label(BranchRules *rules, const char *label)
{
    const LabelMeaning *known = g_hash_table_lookup(rules->meanings, label);

    if (known)
        return *known;

    const LabelMeaning meaning = interpret(rules, label);
    g_hash_table_insert(rules->meanings, g_strdup(label), g_memdup2(&meaning, sizeof meaning));
    return meaning;
}

/* `author` may be NULL. */
static BranchSet branch_rules_skipping_author(const BranchRules *rules, const char *author)
{
    BranchSet skipped = 0;

    for (size_t i = 0; author && i < rules->scope.n_lines; i++)
        for (char **login = rules->lines[i].rule->skip_authors; login && *login; login++)
            skipped |= g_ascii_strcasecmp(*login, author) == 0 ? BRANCH_BIT(i) : 0;
    return skipped;
}

static BranchSet branch_rules_skipping_path(const BranchRules *rules, const char *path)
{
    BranchSet skipped = 0;

    for (size_t i = 0; i < rules->scope.n_lines; i++) {
        const BranchRule *rule = rules->lines[i].rule;

        if (globs_match(rule->skip_paths, path) || !rule_covers_path(rule, path))
            skipped |= BRANCH_BIT(i);
    }
    return skipped;
}

struct FeatureReader {
    Store *store;
    const Past *past;
    bool has_mirror;
    Policy *policy;
    BranchRules *rules;
    Origin *origins; /* one for each change */
};

static bool visit_patch(const FeatureReader *reader, guint change, FileVisitor *visit,
                        void *context, GError **error)
{
    return !reader->has_mirror ||
           store_visit_patch(reader->store, past_change(reader->past, change)->id, visit, context,
                             error);
}

typedef struct {
    Origins *origins;
    guint change;
} OriginSearch;

static void watch_file(const PatchedFile *file, void *origins)
{
    origins_watch_file(origins, file);
}

static void read_file(const PatchedFile *file, void *context)
{
    const OriginSearch *search = context;

    origins_read_file(search->origins, search->change, file);
}

static bool find_origins(FeatureReader *reader, GError **error)
{
    const Past *past = reader->past;
    g_autoptr(Origins) origins = origins_new(past);

    reader->origins = g_new(Origin, past->changes->len);
    for (guint i = 0; i < past->changes->len; i++)
        if (past_change(past, i)->needs_score &&
            !visit_patch(reader, i, watch_file, origins, error))
            return false;
    for (guint i = 0; i < past->changes->len; i++) {
        if (!visit_patch(reader, i, read_file, &(OriginSearch){origins, i}, error))
            return false;
        reader->origins[i] = origins_finish_change(origins, i);
    }
    return true;
}

FeatureReader *feature_reader_new(Store *store, const RankingStatus *status, const Past *past,
                                  GError **error)
{
    g_autoptr(FeatureReader) reader = g_new(FeatureReader, 1);

    *reader = (FeatureReader){.store = store,
                              .past = past,
                              .has_mirror = status->has_mirror,
                              .policy = policy_from_json(status->policy, error)};
    if (!reader->policy || !find_origins(reader, error))
        return NULL;
    reader->rules = branch_rules_new(reader->policy, status->default_branch, past);
    return g_steal_pointer(&reader);
}

void feature_reader_free(FeatureReader *reader)
{
    if (!reader)
        return;
    branch_rules_free(reader->rules);
    policy_free(reader->policy);
    g_free(reader->origins);
    g_free(reader);
}

void change_reading_clear(ChangeReading *reading)
{
    g_clear_pointer(&reading->features, features_free);
}

static void add_file(const PatchedFile *file, void *features)
{
    features_add_file(features, file);
}

bool feature_reader_read(FeatureReader *reader, guint change, ChangeReading *reading,
                         GError **error)
{
    g_autoptr(Description) text =
        store_read_description(reader->store, past_change(reader->past, change)->id, error);
    if (!text)
        return false;

    *reading = (ChangeReading){features_new(), reader->origins[change],
                               branch_rules_skipping_author(reader->rules, text->author)};
    for (char **label = text->labels; *label; label++) {
        const LabelMeaning meaning = branch_rules_read_label(reader->rules, *label);

        reading->skipped |= meaning.skipped;
        if (!meaning.is_about_backports)
            features_add_label(reading->features, *label);
    }
    features_add_text(reading->features, text);
    if (reading->origin.mends_backport)
        features_add_trait(reading->features, TRAIT_MENDS_BACKPORT);

    /* Nothing is learned from these, so they are read with no mirror too. */
    g_auto(GStrv) paths =
        store_list_touched_paths(reader->store, past_change(reader->past, change)->id, error);
    if (!paths)
        return false;

    BranchSet skipping_all = *paths ? ~(BranchSet)0 : 0;
    for (char **path = paths; *path; path++)
        skipping_all &= branch_rules_skipping_path(reader->rules, *path);
    reading->skipped |= skipping_all;
    return visit_patch(reader, change, add_file, reading->features, error);
}
