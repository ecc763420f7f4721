-- One row per edge of the Frequent Itemset Graph: from the antecedent, an itemset at this depth, to
-- the itemset that adds the consequent. Depth 0 is the root, which every profile reaches.
select len(antecedent) as depth, antecedent, consequent, count, support, confidence, lift, strength
from {{ named_edges }}
