from django.db import models

from tabletop.models.campaigns import Campaign


class CatalogEntry(models.Model):
    """A design in the shared catalogue, or in one campaign's own library.

    A row is replaced, never edited, so the newest row tells whether anything has changed.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, related_name="library")
    key = models.TextField()  # its kind and its name
    game = models.CharField(max_length=20)
    kind = models.CharField(max_length=20)
    name = models.TextField()
    imported = models.DateTimeField(auto_now_add=True)
    listing = models.TextField()  # what a search shows and filters by, as JSON
    blueprint = models.TextField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "key"], name="one_design_to_a_name_in_a_library"),
            models.UniqueConstraint(fields=["key"], condition=models.Q(campaign=None), name="one_design_to_a_name"),
        ]

    def __str__(self) -> str:
        return self.name


class AvailabilityTable(models.Model):
    """Who fields which designs in one year, or with no year, the list of factions. Replaced, never edited."""

    year = models.PositiveSmallIntegerField(null=True, unique=True)
    imported = models.DateTimeField(auto_now_add=True)
    content = models.TextField()  # JSON
