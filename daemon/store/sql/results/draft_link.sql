INSERT INTO draft_link (repo_id, source_id, branch, backport_id, backport_sha, backported_at,
                        status, evidence, partial, detail)
VALUES (:repo, (SELECT id FROM change WHERE repo_id = :repo AND pr = :pr), :branch,
        (SELECT id FROM change WHERE repo_id = :repo AND pr = :backport_pr), :backport_sha,
        :backported_at, :status, :evidence, :partial, :detail);
