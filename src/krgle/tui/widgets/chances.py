"""The review beside the board: the graph of winning chances under its caption."""

from dataclasses import dataclass

from textual import events
from textual.app import ComposeResult
from textual.containers import VerticalGroup
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from krgle.analysis.story import chances_through
from krgle.play.controllers.review import ReviewController
from krgle.text.language import _
from krgle.text.review import describe_chances
from krgle.tui.drawing.graph import Graph
from krgle.tui.drawing.look import Look
from krgle.tui.widgets.controls import Label


class ChancesGraph(Widget):
    @dataclass
    class Clicked(Message):
        turn_count: int

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look, self.graph = look, Graph(0)

    def show(self, graph: Graph, look: Look) -> None:
        if (graph, look) != (self.graph, self._look):
            self.graph, self._look = graph, look
            self.refresh()

    def on_click(self, event: events.Click) -> None:
        self.post_message(self.Clicked(self.graph.turn_clicked(event.x, self.size.width)))

    def render_line(self, y: int) -> Strip:
        line = self.graph.line(y, *self.size, self._look)
        return Strip(line).simplify().apply_style(self.visual_style.rich_style)


class Chances(VerticalGroup):
    HEIGHT = 6

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._text_styles, self._graph = look.styles, ChancesGraph(look)
        self._caption = Label(id="caption")
        self.styles.height = self.HEIGHT

    def compose(self) -> ComposeResult:
        yield from (self._caption, self._graph)

    def show(self, review: ReviewController, look: Look) -> None:
        study, story, verdicts = review.study, review.story, review.verdicts
        chances, total = chances_through(verdicts), review.session.game.turn_count
        shown = story.verdicts if story else []
        marks = {verdict.index + 1: verdict.mark for verdict in shown if verdict.mark}
        self._graph.show(Graph(total, chances, marks, study.on_view), look)
        if not story:
            caption = _("Reviewing: {done} of {count}").format(done=len(verdicts), count=total)
        elif study.is_scratch or review.turning_point or not chances:
            # At a turning point the text is about what follows the turn, and this about before.
            caption = ""
        else:
            caption = _("Chances: {chances}").format(
                chances=describe_chances(chances[study.on_view], review.names)
            )
        self._caption.show((caption, self._text_styles.strong))
