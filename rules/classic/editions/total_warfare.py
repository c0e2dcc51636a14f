from rules.core.edition import Edition


class TotalWarfare(Edition):
    key = "total-warfare"
    name = "Total Warfare"
