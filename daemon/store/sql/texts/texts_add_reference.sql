INSERT INTO reference (repo_id, from_pr, from_sha, to_repo, to_number, to_sha, kind, form,
                       found_in, partial, tentative, excerpt)
VALUES (:repo, :pr, :sha, :to_repo, :to_number, :to_sha, :kind, :form, :found_in, :partial,
        :tentative, :excerpt);
