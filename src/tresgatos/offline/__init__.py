"""The game with no server: rooms that run in the browser, and the static site that carries them.

``driver.py``, ``routes.py`` and ``store.py`` run under Pyodide, called by the page's worker.
``site.py`` and ``runtime.py`` build the site. None of this is public.
"""
