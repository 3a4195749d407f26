/* service/mirror_task.h: what the steps that use the mirror share.
 *
 * Their work runs on a Worker of its own, so that a long fetch holds up neither the loop nor the
 * analysis of other repositories. It never touches the database: a step reads what the
 * work needs, and saves what it has found, as it would for a request. */
#pragma once
#include "git/mirror.h"
#include "github/steps/step.h"

/* On the other thread. It may use `mirror` and `data`, and nothing else. */
typedef bool MirrorWork(Mirror *mirror, void *data, GError **error);

/* The hashes of the branches whose history is read. The caller owns the result. */
MUST_USE GStrv mirror_task_list_heads(const PollState *poll, GError **error);

/* Makes the task the step's scratch, and gives it zeroed data. When the step ends, the work is
 * stopped; once it has, `clear` is called and the data freed. */
MUST_USE void *mirror_task_begin(PollState *poll, size_t size, GDestroyNotify clear,
                                 GError **error);
void *mirror_task_data(PollState *poll);
/* The step is resumed when the work has ended. Returns STEP_WAITING. */
StepResult mirror_task_run(PollState *poll, MirrorWork *work);

/* Records how the work went. If it failed, that is logged, and `poll->has_mirror` is false for the
 * rest of the poll. This itself fails only if the database does. */
MUST_USE bool mirror_task_record(PollState *poll, GError **error);
/* Whether to leave the mirror alone in this poll, as it has failed again and again of late. */
bool mirror_task_is_paused(PollState *poll);
/* For a poll in which nothing went wrong with it. */
void mirror_task_end_pauses(const PollState *poll);
