-- For PostgreSQL. The driver does the waiting, so that it can say for whom.
-- noqa: disable=PRS
set local lock_timeout = '1s';
lock table {{ table }} in exclusive mode
