"""What has changed at a server's table, apart from the cards."""

from __future__ import annotations

from tresgatos.terminal.render.house_rules import house_rule
from tresgatos.terminal.render.scene import Scene
from tresgatos.terminal.render.table_pages import SETTINGS, setting


def news(before: Scene, now: Scene) -> list[str]:
    return [*_people(before, now), *_settings(before, now)]


def _people(before: Scene, now: Scene) -> list[str]:
    old, new = ({person["id"]: person for person in scene.people} for scene in (before, now))
    moving = {each["person"] for each in now.state["hand_overs"]}
    lines = [now.about(old[each], "terminal.news.left") for each in old if each not in new]
    if lines and moving - {each["person"] for each in before.state["hand_overs"]}:
        lines = []  # A newcomer has been given their old place back, and hasn't gone anywhere.
    for number, person in new.items():
        if number not in old:
            lines.append(now.about(person, "terminal.news.joined"))
        elif person["sitting_out"] != old[number]["sitting_out"]:
            key = "terminal.news.sits-out" if person["sitting_out"] else "terminal.news.sits-in"
            lines.append(now.about(person, key))
        elif (
            person["hints"] != old[number]["hints"] and now.state["hints"] == before.state["hints"]
        ):
            key = "terminal.news.hints" if person["hints"] else "terminal.news.no-hints"
            lines.append(now.about(person, key))
        elif person["stand_in"] and not old[number]["stand_in"]:
            lines += [] if now.is_you(person) else [now.about(person, "terminal.news.stand-in")]
        elif number in now.state["timed_out"] and number not in before.state["timed_out"]:
            lines.append(now.about(person, "terminal.news.timed-out"))
    if now.state["host"] not in (None, before.state["host"]):
        lines.append(now.about(new[now.state["host"]], "terminal.news.host"))
    return lines


def _settings(before: Scene, now: Scene) -> list[str]:
    old, new, translator = before.state, now.state, now.translator
    names = [name for name in SETTINGS if old[name] != new[name]]
    if not before.phase == now.phase == "lobby":  # Otherwise it only follows who is dealt in.
        names = [name for name in names if name != "players"]
    changes = [setting(translator, name, new[name]) for name in names]
    if old["game"] != new["game"]:
        changes += [house_rule(translator, *rule) for rule in new["changed_rules"].items()]
    else:
        rules = [
            (rule, value) for rule, value in new["rules"].items() if old["rules"][rule] != value
        ]
        changes += [house_rule(translator, *rule) for rule in rules]
        if old["seats"] != new["seats"] and not changes:
            changes.append(setting(translator, "players", new["seats"]))
    lines = [translator.say("terminal.news.set-up"), *changes] if changes else []
    if old["locked"] != new["locked"]:
        key = "terminal.news.locked" if new["locked"] else "terminal.news.unlocked"
        lines.append(translator.say(key))
    return lines
