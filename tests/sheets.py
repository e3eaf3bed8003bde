"""Ask a bundled sheet what the page would."""

from calculators.language import UNSTATED
from calculators.markup import Links
from calculators.sheets import tracker
from calculators.sheets.door import answer
from calculators.sheets.markup import sample_inputs, shown
from tests.books import DECLARED

LINKS = Links(
    {id: ("page/", id) for id in DECLARED.rules}
    | {f"calculator:{id}": ("page/#it", "") for id in DECLARED.calculators},
    "/",
)


def sample(id, key):
    return sample_inputs(DECLARED.sheets[id], key)


def show(id, inputs, rulings=None, sample=""):
    return shown(DECLARED.sheets[id], inputs, rulings or {}, LINKS, sample)


def ask(id, task, **question):
    return answer(DECLARED.sheets[id], {"do": task, **question})


def patched(inputs, changes):
    return {path: text for path, text in (inputs | changes).items() if text}


def act(id, action, inputs, rulings=None):
    reply = ask(id, "act", action=action, inputs=inputs, rulings=rulings or {})
    assert reply["ok"], reply
    return patched(inputs, reply["changes"])


class Table:
    """A fight, whose fighters' ids are their names."""

    def __init__(self, sheet, **fighters):
        self.sheet, self.round = sheet, 1
        self.fighters = {name: {"name": name, **inputs} for name, inputs in fighters.items()}

    @property
    def order(self):
        turns = tracker.order(DECLARED.sheets[self.sheet].fight, self.fighters, LINKS, UNSTATED)["turns"]
        return " ".join("+".join(turn["fighters"]) for turn in turns)

    def next(self, times=1):
        for _ in range(times):
            self._record(ask(self.sheet, "next", fighters=self.fighters, round=self.round))
        return self

    def move(self, place, *names, seed=0):
        return self._record(
            ask(self.sheet, "move", fighters={n: self.fighters[n] for n in names}, move=place, seed=seed)
        )

    def _record(self, reply):
        for change in reply["changes"]:
            self.round = change.get("round", self.round)
            if "set" in change:
                self.fighters[change["fighter"]] = patched(self.fighters[change["fighter"]], change["set"])
        return self
