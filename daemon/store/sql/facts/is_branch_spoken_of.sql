-- Every text that a request is read from, and all that remembers a branch by its name.
SELECT 1 FROM branch WHERE repo_id = :repo AND name = :name
UNION ALL
SELECT 1 FROM request WHERE repo_id = :repo AND branch = :name
UNION ALL
SELECT 1 FROM pull WHERE repo_id = :repo AND base = :name
UNION ALL
SELECT 1
FROM (SELECT name AS words FROM pull_mark WHERE repo_id = :repo
      UNION ALL
      SELECT value FROM issue, json_each(labels) WHERE repo_id = :repo
      UNION ALL
      SELECT milestone FROM issue WHERE repo_id = :repo
      UNION ALL
      SELECT body FROM comment WHERE repo_id = :repo
      UNION ALL
      SELECT request_text FROM pull WHERE repo_id = :repo
      UNION ALL
      SELECT request_text FROM git_commit WHERE repo_id = :repo)
WHERE instr(lower(words), lower(:name))
LIMIT 1;
