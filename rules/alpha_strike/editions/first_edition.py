from rules.alpha_strike.editions.commanders_edition import CommandersEdition


class FirstEdition(CommandersEdition):
    key = "first-edition"
    name = "First edition"
