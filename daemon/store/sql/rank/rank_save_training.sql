INSERT OR REPLACE INTO ranking (repo_id, rules, basis, changes, links, examples, backported, tested,
                                tested_backported, top, top_backported, average_precision)
VALUES (:repo, :rules, :basis, :changes, :links, :examples, :backported, :tested,
        :tested_backported, :top, :top_backported, iif(:tested, round(:average_precision, 2), NULL));
