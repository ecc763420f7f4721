"""Basket analysis: the itemsets and rules that an analyst asks for, and no others."""

from robustsql.mining.analysis import Findings, Request, RuleRequest, Side, analyse
from robustsql.mining.top_k import analyse_top

__all__ = ["Findings", "Request", "RuleRequest", "Side", "analyse", "analyse_top"]
