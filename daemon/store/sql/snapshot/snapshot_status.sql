SELECT revision, judged_revision, judged_rules, parsed_rules,
       (SELECT count(*) + count(forgotten_at) FROM decision WHERE repo_id = :repo),
       horizon, judge_again_at, github_time
FROM repo
WHERE id = :repo;
