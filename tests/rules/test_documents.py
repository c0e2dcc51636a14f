import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.core.documents import Change, Conflict, differences, patched

keys = st.sampled_from("abc")
documents = st.dictionaries(
    keys, st.recursive(st.none() | st.integers(0, 3) | st.lists(keys), lambda inner: st.dictionaries(keys, inner))
)


def with_changes(document, changes):
    for change in changes:
        document = patched(document, change, change.path)
    return document


@given(documents, documents)
def test_differences_lead_from_one_document_to_the_other_and_back(before, after):
    changes = list(differences(before, after))
    assert with_changes(before, changes) == after
    assert with_changes(after, [change.reversed() for change in changes]) == before


def test_a_change_applies_only_to_the_value_that_it_started_from():
    with pytest.raises(Conflict):
        with_changes({"armor": 4}, [Change(("armor",), 5, 10)])
