"""The page lists names, and words a reason for an onlooker, as Python does."""

from tresgatos.locales import for_onlooker, language

SCRIPT = """async ([lists, reason]) => {
  const { setLanguage, t, forOnlooker } = await import("./web/texts.js");
  await setLanguage("es");
  const listed = lists.map((names) => t("terminal.plain.here", { names }));
  await setLanguage("en"); // The tests share one page.
  return [listed, forOnlooker(reason)];
}"""


def test_spanish_lists_and_onlookers_reasons_are_pythons(page):
    lists = [["Ana", name] for name in ("Isabel", "Hilda", "Íñigo", "Hierro", "Yolanda")]
    inner = {"key": "coach.cats.shed", "values": {"count": 2}}
    other = {"key": "coach.move.draw", "values": {}}
    reason = {"key": "coach.tied", "values": {"reason": inner, "other": other}}
    assert page.evaluate(SCRIPT, [lists, reason]) == [
        [language("es").say("terminal.plain.here", names=names) for names in lists],
        for_onlooker(reason),
    ]
