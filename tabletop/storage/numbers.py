"""The rules know forces, battles and units by number, and rows refer to them by id."""

from collections import defaultdict

from tabletop.models import Campaign, NumberedRow


class RowIds:
    """The ids behind one campaign's numbers. Those that were loaded with a table cost no query."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self._ids: defaultdict[type[NumberedRow], dict[int, int]] = defaultdict(dict)

    def learn(self, model: type[NumberedRow], ids: dict[int, int]) -> None:
        self._ids[model].update(ids)

    def of(self, model: type[NumberedRow], number: int) -> int:
        """An imported log can tell of something that its campaign has lost. That is given a row, as removed."""
        if number not in self._ids[model]:
            row, _ = model.with_removed.get_or_create(campaign=self.campaign, number=number, defaults={"removed": True})
            self._ids[model][number] = row.pk
        return self._ids[model][number]

    def of_any(self, model: type[NumberedRow], number: int | None) -> int | None:
        return None if number is None else self.of(model, number)
