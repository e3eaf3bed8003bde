"""This module answers the Fight page's questions about actions.

Python keeps nothing, so each message carries the fight as it stands. `fighters` gives each one's `inputs` and
`counters`, by id. The `actor` and the `targets` also have their `character`, which is its `sheet` with its `inputs` or
`sample`. With no `action`, the answer lists the actor's actions. With one, the answer is that action's card.
"""

from collections.abc import Callable
from typing import Any

from calculators.actions.card import Card
from calculators.actions.declare import FightAction, FightActions
from calculators.actions.odds import Odds, odds_of
from calculators.actions.outcome import Outcome
from calculators.actions.parties import Count, Party
from calculators.actions.playthrough import Playthrough
from calculators.actions.scene import Scene
from calculators.actions.steps import Given, NotDice, Pass
from calculators.actions.wording import log_lines
from calculators.browser import declared, language_of, links
from calculators.door import Json, refusal
from calculators.language import UNSTATED, Language
from calculators.markup import Links, escape
from calculators.rolled import as_json
from calculators.sheets import Caution, Fight, Sheet
from calculators.sheets.filled_forms import filled_form
from rules_core import InputError
from rules_core.errors import DeclarationError
from rules_core.names import book_of


def handle(sent: Json) -> Json:
    book = book_of(sent["actions"])
    addresses, language = links(book, sent["root"]), language_of(book)
    try:
        return answer(declared("actions", sent["actions"]), lambda id: declared("sheet", id), sent, addresses, language)
    except InputError as error:
        return refusal(error)
    except Exception as error:  # An author's bug must not reach a player as a traceback.
        return refusal(InputError(f"This action has a fault ({type(error).__name__}: {error})."))


def answer(
    actions: FightActions, sheets: Callable[[str], Sheet], sent: Json, addresses: Links, language: Language = UNSTATED
) -> Json:
    fight, cautions = sheets(sent["sheet"]).fight, list[Caution]()
    parties = {}
    for id, each in sent["fighters"].items():
        parties[id], left_out = _party(id, each, fight, sheets, language)
        if left_out and id in (sent["actor"], *sent.get("targets", ())):
            cautions.append(Caution(f"{parties[id].name}: {', '.join(left_out)} cannot be read, and is not counted."))
    listing = Pass(Given({}, language), _no_steps)
    scene = Scene(fight, actions.harms, list(parties.values()), parties[sent["actor"]], sent["rulings"], listing)
    offered = list(actions.listing(scene))
    if "action" not in sent:
        return {"ok": True, "actions": [_button(each, scene) for each in offered]}
    place, label = sent["action"]
    if label not in (each.label for each in offered[place : place + 1]):
        raise InputError(f"{scene.actor.name} can no longer do this.")
    action, button = offered[place], _button(offered[place], scene)
    fewest = 1 if action.most else 0
    if not (set(sent["targets"]) <= set(button["targets"]) and fewest <= len(sent["targets"]) <= action.most):
        raise InputError("Choose a target.")
    scene.targets = [parties[id] for id in sent["targets"]]
    return {"ok": True, **_card(actions, action, scene, fight, cautions, sent, addresses, language)}


def _no_steps(_: object) -> None:
    raise DeclarationError("steps belong in the function that resolves an action, not in the one that lists them")


def _party(
    id: str, sent: Json, fight: Fight, sheets: Callable[[str], Sheet], language: Language
) -> tuple[Party[Any, Any], list[str]]:
    """Read one fighter of the message. Return them, and the label of each of their fields that cannot be read."""
    fighter, character = filled_form(fight.form, sent["inputs"], language), None
    left_out, described = fighter.left_out, sent.get("character") or {}
    if "inputs" in described:
        filled = filled_form(sheets(described["sheet"]).form, described["inputs"], language)
        character, left_out = filled.record, left_out + filled.left_out
    elif described and (sample := sheets(described["sheet"]).samples.get(described["sample"])):
        character = sample.character
    counts = {name: Count(int(each["now"]), each.get("full")) for name, each in sent["counters"].items()}
    return Party(id, fighter.record, character, counts, described.get("rulings") or {}), left_out


def _button(action: FightAction, scene: Scene[Any, Any]) -> Json:
    targets = [who.id for who in (scene.others if action.targets is None else action.targets)]
    return {"label": action.label, "says": action.says, "targets": targets, "most": action.most}


def _card(
    actions: FightActions,
    action: FightAction,
    scene: Scene[Any, Any],
    fight: Fight,
    cautions: list[Caution],
    sent: Json,
    addresses: Links,
    language: Language,
) -> Json:
    """Play an action as far as its dice go. Give the `entry` for the log if that is to the end, and else the odds."""

    def resolve(scene: Scene[Any, Any]) -> None:
        for caution in cautions:
            scene.say(caution)
        action.resolve(scene)
        if action.ends_turn and scene.ask(f"Uses up {scene.actor.name}'s action", True):
            scene.mark(scene.actor, "", acted=scene.actor.fighter.acted + 1)

    def play(passed: Pass) -> None:
        scene.play(resolve, passed)

    given, seed = Given(sent.get("given", {}), language), sent.get("seed")
    played = Playthrough(play, given, None if seed is None else int(seed))
    passed, odds, entry, lines = played.passed, None, None, []
    if played.is_through and not (passed.missing or given.faults):
        inputs = {id: each["inputs"] for id, each in sent["fighters"].items()}
        outcome = Outcome(passed, fight, inputs, actions.harms, actions.drops_at)
        names = " and ".join(who.name for who in scene.targets)
        title = f"{scene.actor.name}: {action.label}" + (names and f" on {names}")
        verdicts = [step.name(result) for step, result in passed.results.items() if step.name]
        text = ". ".join(filter(None, (title, ", ".join(verdicts), *outcome.events)))
        entry = {"text": text, "changes": outcome.changes, "details": list(log_lines(passed, fight))}
        lines = list(map(escape, outcome.lines))
        if verdicts:
            lines.insert(0, f"<b>{escape(', '.join(verdicts))}</b>")
    elif not played.fault:
        try:
            odds = odds_of(play, given, actions.harms, actions.drops_at)
        except InputError as error:
            played.fault = error
    card = Card(fight, played, odds, addresses, f"action-{book_of(actions.id)}")
    headline = card.headline(scene.actor, scene.targets if action.hurts else (), actions.drops_at)
    wanted = f"First give {', '.join(card.missing)}." if card.missing else ""
    return {
        "headline": "".join(f"<p>{line}</p>" for line in lines or ["No counter changes."]) if entry else headline,
        "body": card.body(),
        "status": played.fault.message if played.fault else next(iter(given.faults.values()), wanted),
        "is_misprinted": isinstance(played.fault, NotDice),
        "rolled": as_json(passed.rolled()),
        "entry": entry,
        "odds": _figures(odds) if odds and not card.missing else None,
    }


def _figures(odds: Odds) -> Json:
    risks = {who.id: {name: float(each) for name, each in risk._asdict().items()} for who, risk in odds.risks.items()}
    return {"exact": odds.is_exact, "risks": risks}
