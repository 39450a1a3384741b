"""Draws new data like the targets': the sets' members, then the relations, and then the tables.

template    The target that one draw takes after.
donor       The template's member, or entry, that a new one takes after.
place       A member's position in its set, within one file.
to stay     To be the same in every target.
to last     To keep its character from target to target, as a plant's cost does though it varies.
held        Kept at the template's values, and not drawn.
listed      Of a relation: a pattern of nonzeros that no rule explains.

`generator` has the parameters that users set, `sampler` makes one draw, and `table` models a table's numbers.
"""
