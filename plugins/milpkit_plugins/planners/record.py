"""What became of each offer, for run.json and for messages."""

from __future__ import annotations

import logging
from dataclasses import asdict
from typing import Any

from milpkit import MilpkitError

from .offers import Offer
from .probing.prober import Prober

log = logging.getLogger("milpkit")


class OfferRecord:
    def __init__(self, prober: Prober) -> None:
        self.prober = prober
        self.notes: dict[tuple[str, str | None], dict[str, Any]] = {}
        """By library and formulation."""

    def note(self, offer: Offer, outcome: str, why: str = "") -> None:
        entry = self.notes.setdefault((offer.library, offer.formulation.name), {})
        entry |= {"outcome": outcome, "why": why or entry.get("why", "")}
        if offer.vetted:
            entry["broken"] = len(offer.vetted.examination.broken)
            entry["shared"] = round(offer.vetted.examination.shared.generated, 3)
        if offer.formulation.explained:
            entry["explained"] = float(offer.formulation.explained)
        if offer.quality:
            entry["sample"] = {name: round(figure, 3) for name, figure in asdict(offer.quality).items()}
        if offer.behaviour and self.prober.wanted:
            entry["probes"] = {"sample": offer.behaviour.figures(), "targets": self.prober.wanted.figures()}

    def refuse(self, library: str, error: Exception, offer: Offer | None = None) -> None:
        expected = isinstance(error, MilpkitError)
        why = str(error) if expected else f"{type(error).__name__}: {error}"
        entry = self.notes.setdefault((library, offer.formulation.name if offer else None), {})
        if entry.get("why") != why:
            log.log(logging.INFO if expected else logging.WARNING, "Not using %s: %s", library, why)
        entry |= {"outcome": "refused", "why": why}

    def refusals(self) -> str:
        refused = ((key[0], entry) for key, entry in self.notes.items() if entry["outcome"] == "refused")
        return "".join(f"\n  {library}: {entry['why']}" for library, entry in refused)
