INSERT INTO lookup (repo_id, kind, subject, version, outcome, answer, answer_at, tries, retry_at,
                    saved_at)
VALUES (:repo, :kind, :subject, :version, :outcome, :answer, :answer_at, :tries, :retry_at,
        (SELECT github_time FROM repo WHERE id = :repo));
