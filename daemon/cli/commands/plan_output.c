#include "cli/commands/plan_output.h"

#include <stdio.h>
#include <string.h>

#include "base/array.h"
#include "base/escape.h"
#include "base/text.h"
#include "cli/output/data.h"
#include "cli/output/table.h"
#include "model/git_lines.h"

enum {
    MOST_PATHS_FOR_PEOPLE = 2
};

static const char *const RESULT_NAMES[PICK_RESULT_COUNT] = {"clean", "empty", "conflict"};
static const Tone RESULT_TONES[PICK_RESULT_COUNT] = {TONE_GOOD, TONE_FAINT, TONE_BAD};
static const char *const CONFLICT_WORDS[CONFLICT_KIND_COUNT] = {
    [CONFLICT_CONTENT] = "",
    [CONFLICT_NOT_THERE] = " (not on the branch)",
    [CONFLICT_MOVED_FOLDER] = " (its folder has moved)",
    [CONFLICT_UNREADABLE] = " (not in the clone)",
};

static ChangeText name_of(const LandedChange *change)
{
    return change_key_format(landed_change_key(change));
}

/* The caller owns each of the results below. */
static GPtrArray *list_conflicts(const PlanStep *step)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);

    FOR_EACH (const PlanConflict, conflict, step->conflicts)
        g_ptr_array_add(paths, g_strconcat(conflict->path, CONFLICT_WORDS[conflict->kind], NULL));
    return paths;
}

static char *describe_cause(const PlanView *plan, const PlanStep *step)
{
    const ChangeText other = step->other ? name_of(step->other) : (ChangeText){""};

    switch (step->cause) {
    case CAUSE_REVERTED_BY:
        return g_strdup_printf("left out, as %s reverts it", other.text);
    case CAUSE_REVERTS:
        return g_strdup_printf("left out with %s, which it reverts", other.text);
    case CAUSE_LANDED_AGAIN:
        return g_strdup_printf("left out, as it landed again in %s", other.text);
    case CAUSE_CODE_IS_THERE:
        return g_strdup("the branch has its code already");
    case CAUSE_NEEDS_TOO_MANY:
        return g_strdup_printf("it needs %u prerequisites, and --prerequisites allows %u",
                               step->needs, plan->most_prerequisites);
    case CAUSE_NOTHING_HELPS:
        return g_strdup_printf("up to %d prerequisites will not do", MOST_PREREQUISITES);
    case CAUSE_GAVE_UP:
        return g_strdup("the search for prerequisites gave up");
    case CAUSE_NONE:
        break;
    }
    return step->result == PICK_EMPTY ? g_strdup("it would change nothing") : NULL;
}

/* Takes `part`, which may be NULL. */
static void add_part(GString *text, char *part)
{
    if (part)
        g_string_append_printf(text, "%s%s", text->len ? "; " : "", part);
    g_free(part);
}

/* NULL if there is nothing to say. */
static char *describe_step(const PlanView *plan, const PlanStep *step)
{
    const LandedChange *change = step->change;
    GString *note = g_string_new(NULL);

    if (step->result == PICK_CONFLICT && step->other)
        add_part(note, g_strconcat("it builds on ", name_of(step->other).text, NULL));
    add_part(note, describe_cause(plan, step));
    if (change->state == STATE_WAIVED || change->state == STATE_PENDING ||
        change->state == STATE_LIKELY || change->state == STATE_DONE)
        add_part(note, g_strconcat("its state is ", STATE_NAMES[change->state], NULL));
    if (change->is_reverted && step->result != PICK_EMPTY)
        add_part(note, g_strconcat("it was reverted on ", change->origin, NULL));
    if (change->may_be_part)
        add_part(note, g_strdup("if it was rebased, this is only its last commit"));
    return g_string_free(note, !note->len);
}

/* The same with what the fields of the data say; `most_paths` of the conflicts. */
static char *describe_for_people(const PlanView *plan, const PlanStep *step, guint most_paths)
{
    g_autoptr(GPtrArray) paths = list_conflicts(step);
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < MIN(paths->len, most_paths); i++)
        g_string_append_printf(text, "%s%s", i ? ", " : "in ", (const char *)paths->pdata[i]);
    if (paths->len > most_paths)
        g_string_append_printf(text, " and %u more", paths->len - most_paths);
    if (step->needed_by)
        add_part(text, g_strconcat("needed by ", name_of(step->needed_by).text, NULL));
    add_part(text, describe_step(plan, step));
    return g_string_free(text, FALSE);
}

/* ---- Commands ---- */

/* git cannot pick a part of a commit, so this picks all of it and puts the rest back. That would
 * undo the user's own edits, so there must be none. CHERRY_PICK_HEAD keeps the author, and makes a
 * conflict inside the scope an ordinary one, for --continue or --abort. The scissors take git's
 * list of conflicts out of the message, and spare its own lines that begin with #. */
#define PICK_IN_SCOPE                                                                              \
    "pick_in_scope() (\n"                                                                          \
    "  outside() { git \"$@\" -- :/%s; }\n"                                                        \
    "  for commit; do\n"                                                                           \
    "    git diff --stat --exit-code HEAD && git diff --stat --exit-code --cached &&\n"            \
    "    { git cherry-pick -x -n -m 1 --cleanup=scissors \"$commit\" || test $? = 1; } &&\n"       \
    "    git update-ref CHERRY_PICK_HEAD \"$commit\" &&\n"                                         \
    "    outside add --update && outside restore --source=HEAD --staged --worktree &&\n"           \
    "    GIT_EDITOR=: git commit --cleanup=scissors && shift ||\n"                                 \
    "    { echo \"Not committed: $*\" >&2; exit 1; }\n"                                            \
    "  done\n"                                                                                     \
    ")\n"

/* The lines that the commands rely on, if any. */
static char *define_commands(const PlanView *plan)
{
    g_autoptr(GString) pathspecs = g_string_new(NULL);

    for (char **glob = plan->scope; glob && *glob; glob++) {
        /* To git, a name with no special character also means all that lies under it. */
        g_autofree char *pathspec =
            g_strconcat(":(top,exclude)", strpbrk(*glob, "*?[\\") ? "" : "\\", *glob, NULL);
        g_autofree char *word = escape_shell(pathspec);

        g_string_append_printf(pathspecs, " %s", word);
    }
    return plan->scope ? g_strdup_printf(PICK_IN_SCOPE, pathspecs->str) : g_strdup("");
}

static char *pick_command(const PlanView *plan, const PlanStep *step)
{
    if (!plan->scope)
        return git_pick_command(step->arguments);

    GString *command = g_string_new("pick_in_scope");
    FOR_EACH (const char, sha, step->commits)
        g_string_append_printf(command, " %s", sha);
    return g_string_free(command, FALSE);
}

static char *pick_line(const PlanView *plan, const PlanStep *step)
{
    g_autofree char *command = pick_command(plan, step);
    g_autofree char *comment =
        git_line_comment(landed_change_key(step->change), step->change->title);

    return g_strconcat(command, "  ", comment, NULL);
}

/* ---- For programs ---- */

typedef struct {
    int pr, needed_by;
    const char *sha, *title, *commits, *role, *needed_by_sha, *conflicts, *note, *cherry_pick;
    PickResult result;
    int64_t files, added, removed;
} StepRow;

static const Field STEP_FIELDS[] = {
    FIELD(StepRow, pr, FIELD_PR),
    FIELD(StepRow, sha, FIELD_TEXT),
    FIELD(StepRow, title, FIELD_TEXT),
    FIELD(StepRow, commits, FIELD_LIST),
    FIELD(StepRow, role, FIELD_TEXT),
    FIELD(StepRow, needed_by, FIELD_PR),
    FIELD(StepRow, needed_by_sha, FIELD_TEXT),
    ENUM_FIELD(StepRow, result, RESULT_NAMES),
    FIELD(StepRow, conflicts, FIELD_LIST),
    FIELD(StepRow, note, FIELD_TEXT),
    FIELD(StepRow, files, FIELD_INTEGER),
    FIELD(StepRow, added, FIELD_INTEGER),
    FIELD(StepRow, removed, FIELD_INTEGER),
    FIELD(StepRow, cherry_pick, FIELD_TEXT),
};
static const RecordType STEP_ROW = {sizeof(StepRow), STEP_FIELDS, G_N_ELEMENTS(STEP_FIELDS), 0};

/* Takes `text`, which may be NULL. */
static const char *keep(Records *rows, char *text)
{
    g_autofree char *taken = text;

    return taken ? g_string_chunk_insert(rows->strings, taken) : NULL;
}

static const char *keep_list(Records *rows, const GPtrArray *texts)
{
    json_auto_t *array = json_from_texts(texts);

    return keep(rows, json_dumps(array, 0));
}

static void print_data(const PlanView *plan, Format format)
{
    g_autoptr(Records) rows = records_new(&STEP_ROW);
    g_autofree char *definitions = define_commands(plan);

    FOR_EACH (const PlanStep, step, plan->steps) {
        g_autoptr(GPtrArray) conflicts = list_conflicts(step);
        g_autofree char *command = pick_command(plan, step);

        *(StepRow *)records_add(rows) = (StepRow){
            .pr = step->change->pr,
            .sha = step->change->sha,
            .title = step->change->title,
            .commits = keep_list(rows, step->commits),
            .role = step->needed_by ? "prerequisite" : "wanted",
            .needed_by = step->needed_by ? step->needed_by->pr : 0,
            .needed_by_sha = step->needed_by ? step->needed_by->sha : NULL,
            .result = step->result,
            .conflicts = keep_list(rows, conflicts),
            .note = keep(rows, describe_step(plan, step)),
            .files = (int64_t)step->size.files,
            .added = (int64_t)step->size.added,
            .removed = (int64_t)step->size.removed,
            .cherry_pick = keep(rows, g_strconcat(definitions, command, NULL)),
        };
    }
    data_print(format, rows);
}

/* ---- For a shell ---- */

static void print_comment(const char *label, const char *text)
{
    g_autofree char *printable = text_printable(text);

    printf("# %s: %s\n", label, printable);
}

/* A command that says `text` on standard error. Takes `text`. Some shells' echo reads escapes. */
static void print_message(const char *indent, char *text)
{
    g_autofree char *taken = text;
    g_autofree char *printable = text_printable(taken);
    g_autofree char *word = escape_shell(printable);

    printf("%sprintf '%%s\\n' %s >&2\n", indent, word);
}

/* The picks were tried on that commit alone. */
static void print_guard(const PlanView *plan)
{
    g_autofree char *head = escape_shell(plan->head);

    printf("if [ \"$(git rev-parse HEAD)\" != %s ]; then\n", head);
    print_message("  ", g_strdup_printf("Nothing was picked: this plan is for %s at %.*s, which is "
                                        "not what is checked out.",
                                        plan->branch, SHORT_SHA_LENGTH, plan->head));
    print_message("  ", g_strdup("Check out that commit. If the branch has moved on, push it, run "
                                 "`backportd sync` and plan again."));
    puts("  exit 1\nfi");
}

/* Last, so that git's output does not bury it. */
static void print_skipped(const PlanView *plan)
{
    FOR_EACH (const PlanStep, step, plan->steps) {
        g_autofree char *words = describe_for_people(plan, step, MOST_PATHS_FOR_PEOPLE);

        if (step->result != PICK_CLEAN)
            print_message("", g_strdup_printf("Skipped %s: %s%s", name_of(step->change).text,
                                              step->result == PICK_CONFLICT ? "it conflicts " : "",
                                              words));
    }
    FOR_EACH (const char, branch, plan->merges) {
        g_autofree char *line = git_merge_line(branch);

        print_message("", g_strconcat("Skipped what comes with a merge: ", line, NULL));
    }
}

static void print_script(const PlanView *plan)
{
    g_autofree char *start = g_strdup_printf("%s at %s", plan->branch, plan->head);
    g_autofree char *definitions = define_commands(plan);

    puts("#!/bin/sh");
    print_comment("Picks for", start);
    puts("set -e");
    print_guard(plan);
    (void)fputs(definitions, stdout);
    FOR_EACH (const PlanStep, step, plan->steps) {
        g_autofree char *line = pick_line(plan, step);
        g_autofree char *words = describe_for_people(plan, step, G_MAXUINT);

        if (*words)
            print_comment(RESULT_NAMES[step->result], words);
        printf("%s%s\n", step->result == PICK_CLEAN ? "" : "#   ", line);
    }
    print_skipped(plan);
}

/* ---- For people ---- */

static void print_steps(const PlanView *plan, Page *page)
{
    static const Column COLUMNS[] = {
        {"PR", .fit = FIT_NUMBER},
        {"Pick", .fit = FIT_KEEP},
        {"Files", .fit = FIT_NUMBER, .expendable = 1},
        {"Lines", .fit = FIT_KEEP},
        {"Title", .fit = FIT_CUT},
        {"Note", .fit = FIT_WRAP},
    };
    g_autoptr(Table) table = table_new(COLUMNS, G_N_ELEMENTS(COLUMNS));

    FOR_EACH (const PlanStep, step, plan->steps) {
        g_autofree char *files = g_strdup_printf("%zu", step->size.files);
        g_autofree char *lines = g_strdup_printf("+%zu -%zu", step->size.added, step->size.removed);
        g_autofree char *note = describe_for_people(plan, step, MOST_PATHS_FOR_PEOPLE);

        table_add_change(table, landed_change_key(step->change), step->change->url);
        table_add(table, RESULT_TONES[step->result], RESULT_NAMES[step->result]);
        table_add(table, TONE_PLAIN, files);
        table_add(table, TONE_PLAIN, lines);
        table_add(table, TONE_PLAIN, step->change->title);
        table_add(table, step->needed_by ? TONE_DOUBTFUL : TONE_PLAIN, *note ? note : NULL);
    }
    table_print(table, page);
}

static void print_heading(const PlanView *plan, Page *page)
{
    unsigned counts[PICK_RESULT_COUNT] = {0}, prerequisites = 0;
    g_autoptr(GString) text = g_string_new(NULL);

    FOR_EACH (const PlanStep, step, plan->steps)
        *(step->needed_by ? &prerequisites : &counts[step->result]) += 1;
    g_string_printf(text, "%u of %u %s", counts[PICK_CLEAN], plan->steps->len - prerequisites,
                    text_plural(counts[PICK_CLEAN], "applies", "apply"));
    if (prerequisites)
        g_string_append_printf(text, ", with %u %s", prerequisites,
                               text_plural(prerequisites, "prerequisite", "prerequisites"));
    if (counts[PICK_EMPTY])
        g_string_append_printf(text, "; %u %s empty", counts[PICK_EMPTY],
                               text_plural(counts[PICK_EMPTY], "is", "are"));
    if (counts[PICK_CONFLICT])
        g_string_append_printf(text, "; %u %s", counts[PICK_CONFLICT],
                               text_plural(counts[PICK_CONFLICT], "conflicts", "conflict"));
    page_heading(page, counts[PICK_CONFLICT] ? TONE_BAD : TONE_GOOD, "%s at %.*s: %s", plan->branch,
                 SHORT_SHA_LENGTH, plan->head, text->str);
}

/* Takes `lines`. */
static void print_lines(Page *page, const char *heading, GPtrArray *lines)
{
    g_autoptr(GPtrArray) taken = lines;

    if (!taken->len)
        return;
    page_paragraph(page, TONE_STRONG, "%s", heading);
    page_commands(page, taken);
}

static GPtrArray *list_picks(const PlanView *plan, PickResult result)
{
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);

    FOR_EACH (const PlanStep, step, plan->steps)
        if (step->result == result && step->cause != CAUSE_CODE_IS_THERE)
            g_ptr_array_add(lines, pick_line(plan, step));
    return lines;
}

static GPtrArray *list_definitions(const PlanView *plan)
{
    g_autofree char *definitions = define_commands(plan);
    g_auto(GStrv) parts = g_strsplit(g_strchomp(definitions), "\n", -1);
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);

    for (char **part = parts; *part; part++)
        g_ptr_array_add(lines, g_strdup(*part));
    return lines;
}

static void print_page(const PlanView *plan, Format format)
{
    Page page = page_start(format);
    GPtrArray *merges = g_ptr_array_new_with_free_func(g_free);

    if (plan->steps->len) {
        print_heading(plan, &page);
        print_steps(plan, &page);
        print_lines(&page,
                    "This picks only what is in the branch's scope:", list_definitions(plan));
    } else {
        page_paragraph(&page, TONE_PLAIN, "There is nothing to pick onto %s.", plan->branch);
    }
    FOR_EACH (const char, branch, plan->merges)
        g_ptr_array_add(merges, git_merge_line(branch));
    print_lines(&page, "These apply, in this order:", list_picks(plan, PICK_CLEAN));
    print_lines(&page, "These need a person:", list_picks(plan, PICK_CONFLICT));
    print_lines(&page, "What waits for a merge comes with:", merges);
}

void plan_print(const PlanView *plan, Format format)
{
    if (format == FORMAT_SH)
        print_script(plan);
    else if (format_is_data(format))
        print_data(plan, format);
    else
        print_page(plan, format);
}
