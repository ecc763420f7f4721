select count(*) > 0 as has_inserts from {{ edits }} where action = 'insert'
