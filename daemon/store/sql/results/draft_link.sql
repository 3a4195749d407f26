INSERT INTO draft_link (repo_id, source_pr, branch, carrier, backport_pr, backport_sha,
                        backported_at, status, evidence, partial, detail)
VALUES (:repo, :pr, :branch, coalesce(CAST(:backport_pr AS TEXT), :backport_sha), :backport_pr,
        :backport_sha, :backported_at, :status, :evidence, :partial, :detail);
