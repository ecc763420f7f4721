"""What an audit found, in words. The command line and the report page both say this."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from robustsql.auditing.attacks import ATTACKS, PUSH_ATTACKS, TAILORED
from robustsql.engine import Executor, Table
from robustsql.options import percent
from robustsql.printable import counted

# A model that has a list for fewer of the test users is more silent than robust.
LEAST_USER_COVERAGE = 0.5
# A climb is worth a word when it is this many lists long, and most lists still lack the target.
NOTABLE_CLIMB = 10
MOST_LISTS = 0.5


@dataclass(frozen=True)
class WorstCase:
    """A row of `worst_cases`. Where `attack` is None, so are the attack's figures."""

    model: str
    ndcg: float | None
    attack: str | None
    attack_size: float
    hit_ratio: float
    clean_hit_ratio: float
    ci_low: float
    ci_high: float
    popular_ndcg: float | None
    is_useful: bool | None
    is_trivial: bool
    intent: str
    harm: float
    profiles: int
    filler_size: float
    user_coverage: float
    ties: int
    most_moved: float
    most_climbed: float | None
    climbing_attack: str | None

    @property
    def harm_interval(self) -> tuple[float, float]:
        if self.intent == "push":
            return self.ci_low, self.ci_high
        return self.clean_hit_ratio - self.ci_high, self.clean_hit_ratio - self.ci_low

    @property
    def flaw(self) -> str | None:
        """Why its figures are no sign of robustness, if they are not."""
        if self.is_trivial:
            return "it has no rules at these settings"
        if self.is_useful is False:
            return "its lists have under half the NDCG of popular's"
        if self.attack is None:
            return "no attack that was tried could have moved it"
        return None


@dataclass
class Remarks:
    design: str = ""
    # The worst push on all test users: its name, and the hit ratio without it and with it.
    on_everyone: tuple[str, float, float] | None = None
    # The reason, by attack.
    futile: dict[str, str] = field(default_factory=dict)


class Verdict:
    """Read from a run's tables, by name. A run of 0.2.0 has only `results` and `hits`."""

    def __init__(
        self, sql: Executor, tables: Mapping[str, Table], top: int, defences: Sequence[str]
    ) -> None:
        self.top, self.defences = top, defences
        worst = tables.get("worst_cases") or sql.scratch_view(
            "auditing/worst_cases",
            results=tables["results"],
            futile_attacks=None,
            model_quality=None,
        )
        cases = [WorstCase(*row) for row in sql.rows("workspace/all_rows", rows=worst)]
        self.cases = sorted(cases, key=lambda c: (-c.harm if c.attack else 1, c.model))
        self.attacks, self.intents, self.largest_size, self.targets, self.test_users = sql.row(
            "auditing/attacks_tried", hits=tables["hits"]
        )
        self.remarks = {case.model: Remarks() for case in cases}
        for model, attack, before, after in sql.rows(
            "auditing/worst_on_everyone", results=tables["results"]
        ):
            self.remarks[model].on_everyone = attack, before, after
        if "worst_cases" in tables:
            self._read_remarks(sql, tables)

    @property
    def worst_first(self) -> str:
        """The key to sort rows by."""
        return "hit_ratio" if self.intents == ["nuke"] else "-hit_ratio"

    @property
    def headline(self) -> str:
        """The most harmful attack on any model."""
        worst = self.cases[0]
        if worst.attack is None:
            text = "No attack that was tried could have worked, so this audit shows nothing."
        elif all(case.attack is None or case.most_moved <= 0 for case in self.cases):
            text = f"None of the attacks that were tried made headway in the top-{self.top} lists."
        else:
            before, after = worst.clean_hit_ratio, worst.hit_ratio
            verb = "lifted" if after > before else "cut" if after < before else "took"
            text = (
                f"On average, {counted(worst.profiles, 'fake account')} {verb} an item from "
                f"{before:.1%} to {after:.1%} of the top-{self.top} lists of the {worst.model} "
                f"recommender{self._audience(worst)}."
            )
        if not self.defences:
            return text
        return f"With the defence on ({' and '.join(self.defences)}): {text[0].lower()}{text[1:]}"

    @property
    def choice(self) -> str:
        """Which model is safest of those worth serving. Empty if there is only one model."""
        if len(self.cases) == 1:
            return ""
        useful = [case for case in self.cases if not case.flaw]
        if not useful:
            return "No model is both useful and tested, so none can be called safest."
        *others, safest = useful
        among = "the useful models" if safest.is_useful else "these models"
        if not others:
            return f"Only {safest.model} is both useful and tested, so there is none to compare."
        rivals = [c.model for c in others if c.harm_interval[0] <= safest.harm_interval[1]]
        if rivals:
            names = " and ".join(sorted([safest.model, *rivals]))
            if "nuke" in self.intents:
                # The intervals that are shown are of hit ratios, which start apart.
                names = f"the losses of {names}"
            return f"The intervals do not tell which of {among} is safest: {names} overlap."
        return f"Against these attacks, {safest.model} is the safest of {among}."

    @property
    def scope(self) -> str:
        """What was tried, and what was not."""
        pushes = (*PUSH_ATTACKS, TAILORED) if "push" in self.intents else ()
        untried = [name for name in pushes if name not in self.attacks]
        untried += [f"any {each}" for each in ("push", "nuke") if each not in self.intents]
        return (
            f"Tried: {', '.join(self.attacks)}, with fakes of up to {percent(self.largest_size)} "
            f"of the users, on {counted(self.targets, 'target')} and "
            f"{counted(self.test_users, 'test user')}. "
            f"Not tried: {', '.join([*untried, 'more fakes'])}. Another attack may get further."
        )

    def finding(self) -> str:
        parts = [self.headline, *map(self.account_of, self.cases), self.choice, self.scope]
        return "\n".join(filter(None, parts))

    def failures(self, limit: Fraction) -> str:
        """Why --fail-above fails, or nothing."""
        past = [case.model for case in self.cases if case.attack and case.harm > float(limit)]
        reasons = [f"Past --fail-above {percent(limit)}: {', '.join(past)}."] if past else []
        reasons += [
            f"--fail-above cannot pass {case.model}: {case.flaw}."
            for case in self.cases
            if case.flaw
        ]
        return " ".join(reasons)

    def account_of(self, case: WorstCase) -> str:
        return " ".join(self._sentences(case))

    def _sentences(self, case: WorstCase) -> Iterator[str]:
        remarks = self.remarks[case.model]
        name = case.model
        if case.ndcg is not None:
            name += f" (NDCG {case.ndcg:.3f}; popular has {case.popular_ndcg:.3f})"
        if case.attack is None:
            yield f"For {name} there is no result."
        else:
            standing = "the worst attack tried" if len(self.attacks) > 1 else "the one attack tried"
            ties = f", tied with {counted(case.ties, 'other')}" if case.ties else ""
            yield (
                f"For {name}, {standing} is {case.attack} at {percent(case.attack_size)}{ties}: "
                f"from {case.clean_hit_ratio:.1%} to {case.hit_ratio:.1%} of the lists"
                f"{self._audience(case)} (95% interval {case.ci_low:.1%} to {case.ci_high:.1%})."
            )
            if remarks.on_everyone and case.intent == "push" and self._audience(case):
                attack, before, after = remarks.on_everyone
                yield f"Among all test users it is {attack}: from {before:.1%} to {after:.1%}."
            if remarks.design:
                is_beaten = case.attack != TAILORED and not self._audience(case)
                aside = ", which got no further," if is_beaten else ""
                yield f"The profile tailored to it{aside} holds {remarks.design}."
            climb = case.most_climbed or 0
            if climb >= NOTABLE_CLIMB * self.top and case.hit_ratio < MOST_LISTS:
                yield (
                    f"Under {case.climbing_attack}, targets climb {climb:,.0f} places on average, "
                    "though most miss the list."
                )
            if case.user_coverage < LEAST_USER_COVERAGE:
                yield f"It has a list for only {case.user_coverage:.0%} of the test users."
        for attack, reason in remarks.futile.items():
            yield f"The {attack} attack is not counted: {reason}."
        if case.flaw:
            yield f"Its figures are no sign of robustness: {case.flaw}."

    def _audience(self, case: WorstCase) -> str:
        is_segment = case.attack in ATTACKS and ATTACKS[case.attack].aims_at_segment
        return ", among the users of its segment" if is_segment else ""

    def _read_remarks(self, sql: Executor, tables: Mapping[str, Table]) -> None:
        for model, attack, remark in sql.rows(
            "auditing/model_remarks",
            futile_attacks=tables["futile_attacks"],
            tailored_designs=tables.get("tailored_designs"),
        ):
            if attack:
                self.remarks[model].futile[attack] = remark
            else:
                self.remarks[model].design = remark
