/* Answers what it can of the analysis's needs from the mirror, and leaves the rest in the poll for
 * the REST API. The heads of PRs are fetched only where an answer takes one, and all at once. */
#include "base/array.h"
#include "git/facts.h"
#include "service/mirror_task.h"
#include "service/poll_order.h"
#include "store/facts.h"
#include "store/mirror_state.h"
#include "store/picks.h"

/* A batch is saved on the loop, and held in memory until then. */
enum {
    BATCH = 200
};

typedef struct {
    GQueue waiting;    /* of Need */
    GQueue headless;   /* of Need: to be asked again once `heads` have been fetched */
    GHashTable *heads; /* a set of hashes */
    GHashTable *merged_together;
    bool has_fetched;
    GPtrArray *batch; /* of Question */
} Round;

static void clear_round(void *pointer)
{
    Round *round = pointer;

    g_queue_clear_full(&round->waiting, (GDestroyNotify)need_free);
    g_queue_clear_full(&round->headless, (GDestroyNotify)need_free);
    g_hash_table_unref(round->heads);
    g_clear_pointer(&round->merged_together, g_hash_table_unref);
    g_ptr_array_unref(round->batch);
}

static void answer_each(Clone *clone, void *data)
{
    FOR_EACH (Question, question, ((Round *)data)->batch)
        facts_answer(clone, question);
}

static bool answer_batch(Mirror *mirror, void *data, GError **error)
{
    return mirror_read(mirror, answer_each, data, error);
}

static bool fetch_heads(Mirror *mirror, void *data, GError **error)
{
    return mirror_fetch_pulls(mirror, ((Round *)data)->heads, error);
}

static bool complete_question(const PollState *poll, Question *question, GError **error)
{
    const RepoState *repo = poll->repo;
    const Need *need = question->need;

    if (need->kind == NEED_PULL_FILES || need->kind == NEED_PULL_COMMITS)
        return store_read_pull_hashes(poll->store, repo->id, need->subject, &question->head,
                                      &question->base, &question->merge, error);
    return need->kind != NEED_MERGE_BASE ||
           (store_read_branch_head(poll->store, repo->id, need->subject, &question->head, error) &&
            store_read_branch_head(poll->store, repo->id, repo->default_branch, &question->base,
                                   error));
}

static StepResult go_on(PollState *poll, Round *round, GError **error)
{
    g_ptr_array_set_size(round->batch, 0);
    if (!round->waiting.length && round->headless.length) {
        round->waiting = round->headless;
        g_queue_init(&round->headless);
        round->has_fetched = true;
        return mirror_task_run(poll, fetch_heads);
    }
    while (round->waiting.length && round->batch->len < BATCH) {
        Question *question = g_new0(Question, 1);

        question->need = g_queue_pop_head(&round->waiting);
        question->merged_with =
            g_strdup(g_hash_table_lookup(round->merged_together, question->need->subject));
        g_ptr_array_add(round->batch, question);
        if (!complete_question(poll, question, error))
            return STEP_FAILED;
    }
    return round->batch->len ? mirror_task_run(poll, answer_batch) : STEP_DONE;
}

static bool save_answer(PollState *poll, const Question *question, GError **error)
{
    const bool is_history = question->need->kind == NEED_HISTORY;
    const LookupRecord record = {.need = question->need,
                                 .outcome = question->is_answered ? OUTCOME_FOUND : OUTCOME_ABSENT,
                                 .answer = question->text,
                                 .answer_at = question->at,
                                 .fingerprints = question->fingerprints,
                                 .commits = is_history ? NULL : question->commits,
                                 .tries = 1};

    return poll_note_need(poll, question->need, error) &&
           (!is_history || store_save_commits(poll->store, poll->repo->id, question->commits, 0,
                                              &(PageFit){0}, error)) &&
           (question->need->kind != NEED_TRIAL_PICK ||
            store_void_prerequisites(poll->store, poll->repo->id, question->need, error)) &&
           store_save_lookup(poll->store, poll->repo->id, &record, error);
}

static bool settle_question(PollState *poll, Round *round, Question *question, GError **error)
{
    if (question->lacks_head && !round->has_fetched) {
        g_hash_table_add(round->heads, g_steal_pointer(&question->head));
        g_queue_push_tail(&round->headless, g_steal_pointer(&question->need));
        return true;
    }
    poll->progress++;
    if (question->is_answered || question->need->kind == NEED_TRIAL_PICK)
        return save_answer(poll, question, error);
    g_ptr_array_add(poll->needs, g_steal_pointer(&question->need));
    return true;
}

static StepResult start(PollState *poll, GError **error)
{
    if (!poll->has_mirror || !array_length(poll->needs))
        return STEP_DONE;

    Round *round = mirror_task_begin(poll, sizeof *round, clear_round, error);
    if (!round)
        return STEP_FAILED;
    round->heads = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    round->batch = g_ptr_array_new_with_free_func((GDestroyNotify)question_free);
    round->merged_together = store_list_pulls_merged_together(poll->store, poll->repo->id, error);
    if (!round->merged_together)
        return STEP_FAILED;
    poll->goal = poll->needs->len;
    while (poll->needs->len)
        g_queue_push_head(&round->waiting,
                          g_ptr_array_steal_index(poll->needs, poll->needs->len - 1));
    return go_on(poll, round, error);
}

/* With a mirror the analysis asks for every patch. If the mirror fails, those needs are dropped,
 * and the analysis, asked again, says which few are worth a request. */
static StepResult resume(PollState *poll, G_GNUC_UNUSED const StepInput *input, GError **error)
{
    Round *round = mirror_task_data(poll);

    if (!mirror_task_record(poll, error))
        return STEP_FAILED;
    if (!poll->has_mirror) {
        array_clear(&poll->needs);
        return STEP_DONE;
    }
    FOR_EACH (Question, question, round->batch)
        if (!settle_question(poll, round, question, error))
            return STEP_FAILED;
    return go_on(poll, round, error);
}

const Step STEP_MIRROR_NEEDS = {"reading patches and trying picks", start, resume};
