from collections import Counter

import pytest

from rules.core.dice import AnswerNeeded, AskingDice, Dice, ScriptedDice, answer
from rules.core.errors import Refused
from rules.core.log import Roll


def test_the_apps_dice_are_fair():
    faces = Counter(Dice(seed=1).roll("slot", "a handful", count=60_000, about=()).faces)
    assert sorted(faces) == [1, 2, 3, 4, 5, 6]
    assert all(abs(count - 10_000) < 400 for count in faces.values())  # over four standard deviations


def test_scripted_faces_are_used_by_kind_and_then_the_rest():
    dice = ScriptedDice({"to_hit": [6, 5, 4], "location": [1, 2]}, rest=3)
    assert [dice.roll(kind, "", about=()).faces for kind in ("to_hit", "location", "to_hit")] == [
        (6, 5),
        (1, 2),
        (4, 3),
    ]


def test_a_face_left_over_is_an_error():
    with pytest.raises(Refused, match="left over for cluster"):
        ScriptedDice({"cluster": [4]}).check_all_thrown()


def test_a_scripted_face_must_be_on_the_die():
    with pytest.raises(Refused, match="cannot show 7"):
        ScriptedDice({"to_hit": [7, 1]}).roll("to_hit", "", about=())


def asking(answers=()):
    dice = AskingDice({1}, answers)
    dice.force = 2
    return dice


def test_the_apps_rolls_are_not_made_again_when_an_order_resumes():
    first = asking()
    faces = first.roll("slot", "a handful", count=20, about=()).faces
    assert asking(first.answers).roll("slot", "a handful", count=20, about=()).faces == faces


def test_an_answer_to_another_question_is_not_used():
    dice = asking([answer(Roll("critical", "check on the left arm"), [9])])
    dice.force = 1
    with pytest.raises(AnswerNeeded):
        dice.roll("critical", "check on the left torso", about=())
    assert dice.roll("critical", "check on the left arm", about=()).total == 9


@pytest.mark.parametrize(("each", "numbers"), [(False, [1]), (False, [13]), (False, [0, 6]), (True, [7]), (True, [])])
def test_an_impossible_throw_is_refused(each, numbers):
    with pytest.raises(Refused):
        answer(Roll("to_hit", "", each=each), numbers)
