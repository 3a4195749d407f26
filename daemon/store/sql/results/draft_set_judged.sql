UPDATE repo
SET judged_revision = :revision, judged_rules = :rules, judge_again_at = :again_at
WHERE id = :repo;
