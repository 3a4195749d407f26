/* publish/writer.h: the step of a poll that writes the posts that are owed.
 *
 * GitHub has no way to make a create idempotent. So each one follows a look for our marker in the
 * same poll, and is sent once; and before any write the database says that its outcome is unknown.
 * A kill, a lost reply and a lost database then all end in the same look. What fails is tried at
 * the next poll, and never fails this one. */
#pragma once
#include "github/steps/step.h"

enum {
    MOST_NEW_COMMENTS_OF_A_POLL = 10 /* replies included: these are the writes that notify people */
};

extern const Step STEP_WRITE;
