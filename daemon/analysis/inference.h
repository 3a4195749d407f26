/* analysis/inference.h: what a branch should have though nobody asked: a fix that an older line
 * got, the follow-up to a backported change, and the revert of a change that the branch has. */
#pragma once
#include "analysis/inquiry.h"

/* Runs once it is known what each branch has. */
void inference_ask(Inquiry *inquiry);
