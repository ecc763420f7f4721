#!/usr/bin/env bash
# Recommends from a table of purchases, and publishes the lists to the same database.
# Usage: nightly.sh postgresql://user@host/database [NAME_OF_THE_RUN]
set -euo pipefail

shop=$1
tonight=${2:-night_$(date -u +%Y%m%d)}
data=("$shop" --table purchases --user-col customer_id --item-col sku --model rules)

last_night=""
if [ -e robustsql.duckdb ]; then
    last_night=$(robustsql sql --format csv "
        select run from _robustsql.runs where command = 'recommend' and status = 'finished'
        order by position desc limit 1" | tail -n +2)
fi

robustsql evaluate "${data[@]}"
robustsql recommend "${data[@]}" --run "$tonight"
robustsql export "$tonight" --out "$shop" --as recommendations

if [ -n "$last_night" ]; then
    robustsql runs "$last_night" "$tonight"
fi
robustsql drop --keep 30
