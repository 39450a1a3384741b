"""Gathers the lines of an MPS file into tables, checking the form of each line."""

from __future__ import annotations

from collections import defaultdict
from typing import Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from milpkit import ModelFile

from .mps_fields import (
    ROW_SECTIONS,
    UNSUPPORTED_SECTIONS,
    Fields,
    among,
    numbers,
    sections,
)
from .reading import quoted
from .text_blocks import mask

VALUED_BOUNDS = ("UP", "LO", "FX", "LI", "UI", "SC", "SI")
PLAIN_BOUNDS = ("FR", "MI", "PL", "BV")
SENSES: dict[str, Literal["min", "max"]] = {
    **dict.fromkeys(("MIN", "MINIMIZE", "MINIMISE"), "min"),
    **dict.fromkeys(("MAX", "MAXIMIZE", "MAXIMISE"), "max"),
}
# PuLP records the sense in a comment only.
SENSE_COMMENTS: dict[str, Literal["min", "max"]] = {"*SENSE:MAXIMIZE": "max", "*SENSE:MINIMIZE": "min"}
ANY_SECTION = pa.schema(
    {"line": pa.int64(), "value": pa.float64(), "opens": pa.bool_()}
    | dict.fromkeys(("kind", "name", "owner", "row", "column"), pa.string())
)


class Records:
    """What an MPS file says, before any name is looked up. Every table has the column `line`."""

    def __init__(self, file: ModelFile, fixed: bool) -> None:
        self.file = file
        self.sense: Literal["min", "max"] = "min"
        self.objective_name: Fields | None = None
        self.comments: list[str] = []
        self.nonlinear_rows: list[pa.Array] = []
        self._tables: dict[str, list[pa.Table]] = defaultdict(list)
        self._rows_start_with_dollar = False
        self._gather(fixed)

    def pop(self, name: str) -> pa.Table:
        """Hand over a section's table, which is empty if the file lacks that section."""
        return pa.concat_tables(self._tables.pop(name, None) or [ANY_SECTION.empty_table()])

    def _gather(self, fixed: bool) -> None:
        section, ended, last_line = "", False, 0
        for section, fields in sections(self.file, fixed):
            if len(fields):
                last_line = fields.line[-1]
                if ended and section != "ENDATA":
                    raise self.file.error_at(fields.line[0], "the model goes on after ENDATA.")
                self._add(section, fields)
            ended |= section == "ENDATA"
        if not section:
            raise self.file.error("it is empty.")
        if not ended:
            raise self.file.error_at(last_line, "the file ends here without ENDATA. Was it cut short?")

    def _add(self, section: str, fields: Fields) -> None:
        if section in ROW_SECTIONS:
            self._add_rows(fields.without_remarks(2))
        elif section in ("COLUMNS", "RHS", "RANGES"):
            fields = fields if self._rows_start_with_dollar else fields.without_remarks(2)
            self._add_entries(section, self._without_markers(fields) if section == "COLUMNS" else fields)
        elif section == "BOUNDS":
            self._add_bounds(fields.without_remarks(3))
        elif section in UNSUPPORTED_SECTIONS:
            self.file.unsupported(fields.line[0], UNSUPPORTED_SECTIONS[section])
            if section == "INDICATORS":
                self.nonlinear_rows.append(fields.word(1))
            elif section in ("QCMATRIX", "QSECTION"):
                self.nonlinear_rows.append(fields[fields.count == 1].word(0))
        elif section in ("OBJSENSE", "OBJSENS"):
            words = pc.ascii_upper(fields.word(0))
            self._expect(fields, among(words, *SENSES), "MAX or MIN")
            self.sense = SENSES[words[-1].as_py()]
        elif section == "OBJNAME":
            self.objective_name = fields
        elif section == "*":
            self.comments += map(fields.text, range(len(fields)))
            for word in pc.ascii_upper(fields.word(0)).unique().to_pylist():
                self.sense = SENSE_COMMENTS.get(word, self.sense)
        elif section == "ENDATA":
            self.file.warn(fields.line[0], "ignored the text after ENDATA.")
        else:
            self._expect(fields, np.zeros(len(fields), bool), "ROWS, as at the start of an MPS file")

    def _expect(self, fields: Fields, valid: np.ndarray, form: str) -> None:
        if not valid.all():
            first = int(valid.argmin())
            raise self.file.error_at(
                fields.line[first], f"expected {form}, found {quoted(fields.text(first))}."
            )

    def _keep(self, table: str, **columns: np.ndarray | pa.Array) -> None:
        self._tables[table].append(pa.table(columns))
        count = sum(map(len, self._tables[table]))
        self.file.check_nonzeros(count if table == "COLUMNS" else count / 2)  # A column may have two bounds.

    def _add_rows(self, fields: Fields) -> None:
        kind, name = pc.ascii_upper(fields.word(0)), fields.word(1)
        weighted = among(kind, "N") & (fields.count == 6)  # Priority, weight and two tolerances follow.
        if weighted.sum() > 1:
            self.file.unsupported(fields.line[weighted][1], "multiple objectives")
        valid = among(kind, "N", "L", "G", "E") & (fields.count == 2)
        self._expect(fields, valid | weighted, "a row type (N, L, G or E) and a name")
        self._rows_start_with_dollar |= bool(mask(pc.starts_with(name, "$")).any())
        self._keep("ROWS", line=fields.line, kind=kind, name=name)

    def _without_markers(self, fields: Fields) -> Fields:
        is_marker = among(fields.word(1), "'MARKER'") | among(fields.word(2), "'MARKER'")
        if not is_marker.any():
            return fields
        markers = fields[is_marker]
        kind = markers.word(markers.count - 1)
        sos = among(kind, "'SOSORG'", "'SOSEND'")
        if sos.any():
            self.file.unsupported(markers.line[sos][0], "SOS constraints")
        self._expect(markers, sos | among(kind, "'INTORG'", "'INTEND'"), "the marker 'INTORG' or 'INTEND'")
        self._keep("MARKERS", line=markers.line[~sos], opens=among(kind, "'INTORG'")[~sos])
        return fields[~is_marker]

    def _add_entries(self, section: str, fields: Fields) -> None:
        """A line is its owner (a column, or a set whose name may be left out) and one or two entries."""
        named = fields.count % 2
        valid = (fields.count >= 2) & (fields.count <= 5)
        if section == "COLUMNS":
            self._expect(fields, valid & (named == 1), "a column name and one or two pairs of row and value")
        else:
            self._expect(fields, valid, "a set name and one or two pairs of row and value")
        origin = np.repeat(np.arange(len(fields)), fields.count // 2)
        entries, named = fields[origin], named[origin]
        position = named + 2 * (np.diff(origin, prepend=-1) == 0)
        self._keep(
            section,
            line=entries.line,
            owner=entries.words.take(pa.array(entries.start, mask=named == 0)),
            row=entries.word(position),
            value=numbers(self.file, entries.word(position + 1), entries.line),
        )

    def _add_bounds(self, fields: Fields) -> None:
        kind = pc.ascii_upper(fields.word(0))
        valued = among(kind, *VALUED_BOUNDS)
        self._expect(fields, valued | among(kind, *PLAIN_BOUNDS), "a bound type such as UP, LO, FX, FR or BV")
        valid = (fields.count >= 2 + valued) & (fields.count <= 4)
        self._expect(fields, valid, "a bound type, a set name, a column name and a value")
        named = fields.count >= 3 + valued
        value = np.zeros(len(fields))
        value[valued] = numbers(self.file, fields[valued].word(3), fields.line[valued])
        owner = fields.words.take(pa.array(fields.start + 1, mask=~named))
        self._keep(
            "BOUNDS", line=fields.line, kind=kind, owner=owner, column=fields.word(1 + named), value=value
        )
