import pytest

from rules_core.dbzx.turns import Fighter, Forfeit, abort_forfeit, aim_bonus, turn_order


def order(*fighters):
    turns = turn_order(fighters)
    return " ".join("=".join(fighters[place].name for place in turn.places) + str(turn.action) for turn in turns)


def test_mental_then_combat_then_together():
    assert order(Fighter("A", 5, 10), Fighter("B", 5, 15), Fighter("C", 7, 1), Fighter("D", 5, 15)) == "C1 B=D1 A1"


def test_those_who_waited_go_first_in_their_own_order():
    waiters = Fighter("B", 1, 1, acts_first=True), Fighter("C", 2, 1, acts_first=True)
    assert order(Fighter("A", 9, 9, bonus=50), *waiters) == "C1 B1 A1"


def test_a_bonus_adds_to_mental():
    assert order(Fighter("A", 7, 1), Fighter("B", 3, 2, bonus=4)) == "B1 A1"


def test_extra_actions_interleave_as_printed():
    fighters = [Fighter(name, extra, 0, extra_actions=extra) for name, extra in zip("ABCD", (4, 2, 1, 0), strict=True)]
    assert order(*fighters) == "A1 B1 C1 D1 A2 B2 C2 A3 B3 A4 A5"


def test_an_abort_takes_the_earliest_action():
    assert order(Fighter("A", 9, 9, acts_first=True, forfeited=1), Fighter("B", 1, 1)) == "B1"
    assert order(Fighter("A", 9, 9, extra_actions=1, forfeited=1), Fighter("B", 1, 1)) == "B1 A2"


def test_nobody_means_no_turns():
    assert turn_order([]) == []


def test_what_an_abort_costs():
    assert (abort_forfeit(1), abort_forfeit(0)) == (Forfeit.THIS_PHASE, Forfeit.NEXT_PHASE)


@pytest.mark.parametrize(("phases", "bonus"), [(0, 0), (3, 3), (7, 7), (23, 7)])
def test_aiming_stops_at_the_skill(phases, bonus):
    assert aim_bonus(phases, 7) == bonus
