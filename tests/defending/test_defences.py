import pandas as pd
import pytest

import robustsql

SEGMENT_ATTACK = {"attack": "segment", "attack_size": 0.15, "target": 300}


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    db = tmp_path_factory.mktemp("clean") / "work.duckdb"
    run = robustsql.generate("ratings", users=500, items=400, mean_length=30, db=db)
    return run.table("ratings")[["user_id", "item_id", "rating"]]


def test_a_defended_model_is_the_plain_one_without_the_users_set_aside(clean):
    injected = robustsql.inject(clean, **SEGMENT_ATTACK)
    attacked, labels = injected.table("ratings"), injected.table("labels")
    run = robustsql.recommend(attacked, defence="filter", user=[1, 2, 3])
    set_aside, fakes = set(run.table("set_aside").user_id), set(labels.user_id[labels.is_fake])
    assert fakes <= set_aside
    assert len(set_aside - fakes) <= 5
    plain = robustsql.recommend(attacked[~attacked.user_id.isin(set_aside)], user=[1, 2, 3])
    pd.testing.assert_frame_equal(run.table("recommendations"), plain.table("recommendations"))
    assert any("NMAE from" in note and "coverage from" in note for note in run.summary.notes)


def test_an_audit_shows_the_gain_beside_the_cost(clean):
    shared = SEGMENT_ATTACK | {"model": "knn", "attack_size": [0.12, 0.15]}
    run = robustsql.audit(clean, defence="filter", **shared)
    plain = robustsql.audit(clean, **shared).table("results")
    gains = run.table("defence_gains").sort_values("attack_size")
    assert gains.undefended_hit_ratio.tolist() == plain.hit_ratio.tolist()
    assert gains.hit_ratio.tolist() == run.table("results").hit_ratio.tolist()
    (effects,) = run.table("defence_effects").itertuples()
    assert effects.undefended_hit_ratio > 0.3
    assert effects.hit_ratio <= plain.clean_hit_ratio.max() + 0.1
    assert (effects.nmae, effects.coverage) == (
        effects.undefended_nmae,
        effects.undefended_coverage,
    )


def test_the_undefended_side_meets_an_attack_that_is_tailored_to_it(clean):
    shared = {"model": "knn", "attack": "tailored", "targets": 2, "search_budget": 3}
    run = robustsql.audit(clean, defence="filter", **shared)
    plain = robustsql.audit(clean, **shared)
    designs = [each.table("tailored_designs").query("is_chosen") for each in (run, plain)]
    assert designs[0].description.item() != designs[1].description.item()
    undefended = run.table("defence_effects").undefended_hit_ratio.item()
    assert undefended == plain.table("worst_cases").hit_ratio.item()


def test_evaluate_compares_with_the_undefended_model_on_the_same_folds(clean):
    attacked = robustsql.inject(clean, **SEGMENT_ATTACK).table("ratings")
    run = robustsql.evaluate(attacked, model="rules", folds=2, defence="filter")
    plain = robustsql.evaluate(attacked, model="rules", folds=2).table("accuracy")
    (plain,) = plain[plain.model == "rules"].itertuples()
    effects = run.table("defence_effects").set_index("model").loc["rules"]
    assert (effects.undefended_nmae, effects.undefended_coverage) == (plain.nmae, plain.coverage)
    assert effects.nmae == run.table("accuracy").set_index("model").nmae["rules"] != plain.nmae


def test_purchases_are_defended(clean):
    injected = robustsql.inject(clean[["user_id", "item_id"]], **SEGMENT_ATTACK)
    run = robustsql.recommend(injected.table("ratings"), defence="filter", user=[1])
    labels = injected.table("labels")
    assert set(labels.user_id[labels.is_fake]) <= set(run.table("set_aside").user_id)


def test_copies_of_real_users_gain_nothing_and_cost_nothing(data):
    run = robustsql.audit(
        data / "ml-100k" / "u.data",
        model="rules",
        attack="bandwagon",
        filler_source="copied",
        selected_items=10,
        selected_share=0.9,
        attack_size=0.15,
        targets=3,
        defence="filter",
    )
    (effects,) = run.table("defence_effects").itertuples()
    assert effects.undefended_hit_ratio > 0.3
    assert effects.hit_ratio <= run.table("results").clean_hit_ratio[0] + 0.1
    assert effects.nmae <= effects.undefended_nmae + 0.005
    assert effects.coverage >= 0.9 * effects.undefended_coverage
