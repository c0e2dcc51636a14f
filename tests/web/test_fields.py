import pytest
from django.http import QueryDict

from rules.core.errors import Unreadable
from rules.registry import read_order
from tabletop.web.forms import nested


@pytest.mark.parametrize(
    ("query", "fields"),
    [
        ("armor.CT=3&shots.4=2", {"armor": {"CT": "3"}, "shots": {"4": "2"}}),
        ("weapons.10.mount=1&weapons.2.mount=5", {"weapons": [{"mount": "5"}, {"mount": "1"}]}),
        ("units[]=1&units[]=2", {"units": ["1", "2"]}),
        ("cover=false&cover=true&range=", {"cover": "true"}),
    ],
)
def test_form_fields_nest(query, fields):
    assert nested(QueryDict(query)) == fields


@pytest.mark.parametrize(
    ("amount", "message"),
    [("0", "Amount must be 1 or more."), ("5000", "Amount must be 1000 or less."), ("x", "Amount must be a whole")],
)
def test_a_bad_field_is_explained_in_plain_words(amount, message):
    with pytest.raises(Unreadable, match=message):
        read_order({"order": "damage", "unit": "1", "amount": amount}, "classic")
