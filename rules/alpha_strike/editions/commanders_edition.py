from rules.core.edition import Edition


class CommandersEdition(Edition):
    key = "commanders-edition"
    name = "Commander’s Edition"
