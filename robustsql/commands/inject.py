"""The `inject` command."""

from dataclasses import dataclass
from pathlib import Path

from robustsql.auditing.attacks import AttackOptions, Planner, item_keys, study
from robustsql.auditing.attacks.injection import inject_campaigns
from robustsql.commands.base import RunOptions, command
from robustsql.data.reading import EitherSource, load_profiles
from robustsql.data.writing.output import check_output, write_table
from robustsql.engine import Executor
from robustsql.errors import RobustSQLError
from robustsql.options import PATH, SWITCH, Option, optional, switch
from robustsql.printable import counted
from robustsql.workspace.run import Summary


@dataclass(kw_only=True)
class InjectOptions(EitherSource, AttackOptions, RunOptions):
    out: Option[Path | None] = optional(
        PATH, "Write the attacked ratings here, and their labels beside them."
    )
    spread: Option[bool] = switch("Share one attack's fake profiles out among all the targets.")
    shuffle_ids: Option[bool | None] = optional(
        SWITCH,
        "Deal all user ids out anew; `accounts` maps them back. By default, only where the real "
        "ids leave no gaps to hide the fakes in.",
    )

    @property
    def labels_out(self) -> Path | None:
        """attacked.csv.gz has its labels in attacked.labels.csv.gz."""
        if self.out is None:
            return None
        is_compressed = self.out.suffix.lower() in (".gz", ".zst")
        ending = "".join(self.out.suffixes[-2 if is_compressed else -1 :])
        return self.out.with_name(f"{self.out.name.removesuffix(ending)}.labels{ending}")

    def check(self) -> None:
        super().check()
        self.check_attacks()
        if len(self.attack_size) > 1:
            raise RobustSQLError("inject takes one --attack-size. To compare several, use audit.")
        for path in filter(None, (self.out, self.labels_out)):
            check_output(path, self)


@command(InjectOptions)
def inject(sql: Executor, options: InjectOptions) -> Summary:
    """Add labelled fake profiles to a copy of the data, to test a system that lives elsewhere.

    Example:
      robustsql inject ratings.csv --attack bandwagon --target 42 --out attacked.csv
    """
    ratings = load_profiles(sql, options)
    segment_items = item_keys(sql, ratings, options.segment_item)
    attacker = study(sql, ratings, options.seed, segment_items, ratings.table, ratings.users.rows)
    injection = inject_campaigns(
        sql,
        ratings,
        Planner(sql, attacker, options, default_targets=1).campaigns(),
        options.seed,
        is_spread=options.spread,
        shuffles_ids=options.shuffle_ids,
    )
    added = counted(injection.fake_accounts, "fake profile")
    finding = f"Added {added} to {counted(ratings.users.rows, 'real one')}."
    if injection.are_ids_shuffled:
        finding += " All user ids were dealt out anew: the table accounts maps them back."
    elif injection.telling_ids:
        finding += (
            f" The real ids leave too few gaps, so {injection.telling_ids:,} of the fakes can be "
            "told by id."
        )
    if options.out and options.labels_out:
        rows, noun = injection.ratings, "ratings"
        if attacker.is_purchases:
            rows = sql.scratch_view("auditing/attacks/purchase_file", ratings=rows)
            noun = "purchases"
        labels = sql.scratch_view("auditing/attacks/label_file", labels=injection.labels)
        write_table(sql, rows, options.out)
        write_table(sql, labels, options.labels_out, "labels")
        finding += f" Wrote the {noun} to {options.out}, and the labels to {options.labels_out}."
    return Summary(finding, "injections", order=("attack", "target_id"))
