"""Basket analysis: the itemsets and rules that an analyst asks for, and no others."""

from robustsql.mining.analysis import Findings, Request, RuleRequest, Side, analyse
from robustsql.mining.top_k import count_for_top

__all__ = ["Findings", "Request", "RuleRequest", "Side", "analyse", "count_for_top"]
