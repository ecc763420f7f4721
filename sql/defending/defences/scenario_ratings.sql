-- One row per training rating of one scenario.
select user_key, item_key, points from {{ ratings }} where scenario = {{ scenario }}
