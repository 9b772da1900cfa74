"""Toys, driven through the controls that their HTML offers."""

from bs4 import BeautifulSoup

from dojin_learn._base.text import plain, speaking
from dojin_learn._hosts.mount import Mount
from dojin_learn._parts import toys
from dojin_learn._parts.part import Event
from dojin_learn._work.work import Work

OTHER_FORMS = {
    "number_line": "opposites",
    "jumps": "taking_away",
    "counters": "taking_away",
    "stretch": "any_times",
}
EVERY = [
    *((name, {}) for name in toys.names()),
    *((name, {form: True}) for name, form in OTHER_FORMS.items()),
]


class Player:
    def __init__(self, name, code="en", **options):
        self.toy = toys.make(name, Work(), code, **options)
        self.mount = Mount(self.toy)

    @property
    def html(self):
        html = self.mount.html()
        assert not self.mount.error
        return html

    def select(self, selector):
        return BeautifulSoup(self.html, "html.parser").select(selector)

    def words(self, selector="[role=status]"):
        element = self.select(selector)[0]
        for fraction in element.select(".dj-fraction"):
            fraction.replace_with(fraction.get_text())
        return " ".join(plain(element.get_text(" ")).split())

    def still(self):
        with speaking(self.toy.language):
            return self.toy.still()

    def do(self, actions):
        """Click buttons, such as "pick -7, at 7", and tick as the page does."""
        for action, _, value in (one.partition(" ") for one in actions.split(", ")):
            assert f'data-do="{action}"' + (f' data-value="{value}"' if value else "") in self.html
            self.mount.handle(Event(action, value))
            while 'data-tick="run"' in self.html:
                self.mount.handle(Event("run"))
        return self.words()

    def slide(self, **values):
        for name, value in values.items():
            assert f'data-change="{name}"' in self.html
            self.mount.handle(Event(name, str(self.toy.sliders[name].values.index(value))))
        return self.words()
