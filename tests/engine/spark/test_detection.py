"""Every test for groups flags the same users on Spark."""

import pandas as pd

from tests.defending import campaigns
from tests.engine.spark.comparing import on_both_engines


def test_four_campaigns_at_once(on_spark):
    people = campaigns.people()
    bloc = campaigns.copies(campaigns.people(seed=5), segment=range(10, 18), fakes=60, target=210)
    fakes = [
        campaigns.crowd(people),
        campaigns.copies(people, target=220),
        bloc,
        campaigns.burst(),
    ]
    apart = [each.assign(user_id=each.user_id + 100 * place) for place, each in enumerate(fakes)]
    pd.concat([people, *apart]).to_parquet("ratings.parquet", index=False)

    run = on_both_engines("detect", "ratings.parquet", on_spark)

    assert set(run.table("group_members").test) >= {"crowd", "copy", "bloc", "burst"}
