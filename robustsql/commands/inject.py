"""The `inject` command."""

from dataclasses import dataclass
from pathlib import Path

from robustsql.auditing.attacks import AttackOptions, item_keys, plan_campaigns, study
from robustsql.auditing.attacks.injection import inject_campaigns
from robustsql.commands.base import RunOptions, command
from robustsql.data.reading import RatingSource, load_ratings
from robustsql.data.writing.output import check_output, write_table
from robustsql.engine import Executor
from robustsql.errors import RobustSQLError
from robustsql.options import PATH, Option, optional, switch
from robustsql.printable import counted
from robustsql.workspace.run import Summary


@dataclass(kw_only=True)
class InjectOptions(RatingSource, AttackOptions, RunOptions):
    out: Option[Path | None] = optional(
        PATH, "Write the attacked ratings here, and their labels beside them."
    )
    shuffle_ids: Option[bool] = switch(
        "Deal all user ids out anew, so that none gives a fake away. `accounts` maps them back."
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
    """Add labelled fake profiles to a copy of the ratings, to test a system that lives elsewhere.

    Example:
      robustsql inject ratings.csv --attack bandwagon --target 42 --out attacked.csv
    """
    ratings = load_ratings(sql, options)
    attacker = study(sql, ratings, options.seed, item_keys(sql, ratings, options.segment_item))
    campaigns = plan_campaigns(sql, attacker, options, default_targets=1)
    injection = inject_campaigns(sql, ratings, campaigns, options.seed, options.shuffle_ids)
    added = counted(injection.fake_accounts, "fake profile")
    finding = f"Added {added} to {counted(ratings.users.rows, 'real one')}."
    if injection.telling_ids:
        finding += (
            f" The real ids leave too few gaps, so {injection.telling_ids:,} of the fakes can be "
            "told by id: to test a detector, add --shuffle-ids."
        )
    if options.out and options.labels_out:
        labels = sql.scratch_view("auditing/attacks/label_file", labels=injection.labels)
        write_table(sql, injection.ratings, options.out)
        write_table(sql, labels, options.labels_out, "labels")
        finding += f" Wrote the ratings to {options.out}, and the labels to {options.labels_out}."
    return Summary(finding, "injections", order=("attack", "target_id"))
