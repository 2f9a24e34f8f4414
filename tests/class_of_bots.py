"""Eight students' bots, of which one crashes, one loops and one plays illegally."""

CHOICES = {
    "ana": "return new_bot('normal', 1).choose(view)",
    "boris": "return view.legal_moves[0]",
    "cleo": "return str(view.legal_moves[0]).lower()",
    "dima": "return new_bot('random', 1).choose(view)",
    "maría josé": "print('hmm'); return random.choice(view.legal_moves)",
    "crash": "return {}['oops']",
    "loop": "while True: pass",
    "illegal": "return 'announce'",
}


def write_class(folder):
    folder.mkdir()
    start = "import random\nfrom tresgatos import new_bot\nclass Bot:\n  def choose(self, view):\n"
    for name, choice in CHOICES.items():  # As Notepad saves them.
        (folder / f"{name}.py").write_text(f"{start}    {choice}\n", "utf-8-sig", newline="\r\n")
