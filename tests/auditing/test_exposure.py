import random
from collections import Counter
from fractions import Fraction
from itertools import combinations, combinations_with_replacement, product

import pandas as pd
import pytest

import robustsql
from tests.data.ratings import frame, random_ratings

ITEMS = (1, 2, 3)
# Every way to like, dislike or skip each item: more profiles than ratings can express.
PROFILES = [
    tuple((item, likes) for item, likes in zip(ITEMS, verdicts, strict=True) if likes is not None)
    for verdicts in product((None, False, True), repeat=len(ITEMS))
]
SUBSETS = {
    profile: [part for size in range(4) for part in combinations(profile, size)]
    for profile in PROFILES
}
LARGEST_SEARCH = 3


def recommendable(baskets, min_support=0, min_count=1, min_confidence=0, top_rules=6000):
    """The items that the paper's rule recommender gives a positive score for some profile."""
    counts = Counter(part for basket in baskets for part in SUBSETS[basket])
    rules = []
    for itemset, count in counts.items():
        if count >= max(min_count, min_support * len(baskets)):
            for token in itemset:
                left = tuple(each for each in itemset if each != token)
                confidence = Fraction(count, counts[left])
                if confidence >= min_confidence:
                    rules.append((-confidence / counts[token,], -count, left, token, confidence))
    edges = sorted(rule for rule in rules if rule[2])[:top_rules]
    edges += [rule for rule in rules if not rule[2]]
    found = set()
    for profile in PROFILES:
        best = Counter()
        for *_, left, token, confidence in edges:
            if left in SUBSETS[profile]:
                best[token] = max(best[token], confidence)
        unrated = set(ITEMS) - {item for item, _ in profile}
        found |= {item for item in unrated if best[item, True] > best[item, False]}
    return found


def tiny_case(seed):
    draw = random.Random(seed)
    profiles = [{item: draw.randint(1, 5) for item in ITEMS}] + [
        {item: draw.randint(1, 5) for item in draw.sample(ITEMS, draw.randint(1, 3))}
        for _ in range(draw.randint(4, 8))
    ]
    options = draw.choice(
        [{"min_support": Fraction(draw.randint(2, 5), 10)}, {"min_count": draw.randint(2, 4)}]
    ) | draw.choice([{}, {}, {"top_rules": 1}, {"min_confidence": Fraction(1, 2)}])
    baskets = [
        tuple((item, each[item] * len(each) > sum(each.values())) for item in sorted(each))
        for each in profiles
    ]
    rows = [(user, *rating) for user, each in enumerate(profiles) for rating in each.items()]
    return pd.DataFrame(rows, columns=["user_id", "item_id", "rating"]), baskets, options


def bounds_of(ratings, **options):
    return robustsql.exposure(ratings, search=False, **options).table("exposure")


def test_no_attack_below_the_bound_works_and_a_tight_bound_is_reached():
    seen = Counter()
    for seed in range(16):
        ratings, baskets, options = tiny_case(seed)
        bounds = bounds_of(ratings, **options)
        reached = [
            set().union(
                *(
                    recommendable([*baskets, *fakes], **options)
                    for fakes in combinations_with_replacement(PROFILES[1:], size)
                )
            )
            for size in range(min(bounds.safe_below.max() + 1, LARGEST_SEARCH))
        ]
        for item, bound, is_tight in bounds[["item_id", "safe_below", "is_tight"]].to_numpy():
            assert (bound == 0) == (item in reached[0]), (seed, item)
            assert not any(item in items for items in reached[:bound]), (seed, item)
            if is_tight and bound:
                assert item in recommendable([*baskets, *[((item, True),)] * bound], **options)
            seen[min(bound, 2), is_tight] += 1
    assert {(0, True), (1, True), (2, True), (1, False)} <= set(seen)


def liked_by(likers, users):
    rows = [(user, "plain", 1) for user in range(users)]
    rows += [(user, "rare", 5) for user in range(likers)]
    return pd.DataFrame(rows, columns=["user_id", "item_id", "rating"])


@pytest.mark.parametrize(
    ("likers", "users", "support", "bound"),
    # 7 of 100 reach 0.07 exactly, although 0.07 * 100 is above 7 in floating point.
    [(7, 100, 0.07, 0), (1, 94, 0.07, 6), (1, 95, 0.07, 7), (1, 10, 1, None)],
)
def test_the_bound_is_exact(likers, users, support, bound):
    found = bounds_of(liked_by(likers, users), min_support=support).set_index("item_id")
    assert found.safe_below["rare"] == bound if bound is not None else found.safe_below.isna().all()


def test_data_too_thin_for_an_audit_still_gets_its_bounds():
    run = robustsql.exposure(liked_by(1, 20))
    assert run.table("exposure").item_id.tolist() == ["rare", "plain"]
    assert any("No attack was measured" in note for note in run.summary.notes)
    with pytest.raises(robustsql.RobustSQLError, match="recommend nothing"):
        robustsql.exposure(liked_by(1, 20), model="rules")


@pytest.mark.parametrize(("support", "has_rules"), [(0.1, True), (0.25, False), (0.6, False)])
def test_the_bounds_of_a_model_without_rules_are_not_called_robust(support, has_rules):
    sparse = frame(random_ratings(1, users=60, items=30, density=0.4))
    summary = robustsql.exposure(sparse, min_support=support, search=False).summary
    assert ("no sign of robustness" not in summary.finding) == has_rules
    assert all("try --min-support" not in note for note in summary.notes) == has_rules


def test_a_nuke_is_refused():
    with pytest.raises(robustsql.RobustSQLError, match="use audit"):
        robustsql.exposure(liked_by(1, 20), intent="nuke")


def test_the_audit_agrees_with_the_smallest_attack():
    ratings = robustsql.generate("ratings", users=250, items=120, mean_length=25).table("ratings")
    shared = {"model": "knn", "attack": "average", "filler_size": 0.2, "target": 100}
    (found,) = robustsql.exposure(ratings, **shared).table("smallest_attacks").itertuples()
    sizes = [Fraction(int(found.profiles) - fewer, 200) for fewer in (1, 0)]
    results = robustsql.audit(ratings, attack_size=sizes, **shared).table("results")
    one_fewer, enough = results.sort_values("attack_size").hit_ratio
    assert one_fewer < 0.5 <= enough == found.hit_ratio


def test_a_simulated_attack_on_movielens_starts_to_work_at_the_bound(data):
    source = data / "ml-100k" / "u.data"
    bounds = bounds_of(source)
    target = bounds[(bounds.safe_below > 50) & bounds.is_tight].iloc[0]
    for profiles in (target.safe_below - 1, target.safe_below):
        attacked = robustsql.inject(
            source,
            attack="segment",
            target=target.item_id,
            attack_size=Fraction(int(profiles), 943),
        ).table("ratings")
        lists = robustsql.recommend(attacked, top=2000, explain=False).table("recommendations")
        assert (lists.item_id == target.item_id).any() == (profiles == target.safe_below)
