"""Choose a page's format by its suffix."""

from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from hanmo.core.errors import HanmoError
from hanmo.core.files import replacing, require_writable
from hanmo.core.progress import Progress
from hanmo.pages.book import Book
from hanmo.pages.png import save_png
from hanmo.pages.svg import save_plot, save_svg

MOST_FILES = 500


@dataclass(frozen=True, slots=True)
class Output:
    path: Path
    dpi: float | None = None
    plotter: bool = False
    animate: bool = False

    def __post_init__(self) -> None:
        if self._suffix not in (".png", ".svg", ".pdf"):
            raise HanmoError(f"{self.path} names no page format; end it in .png, .svg or .pdf.")
        if self.plotter + self.animate > (self._suffix == ".svg"):
            raise HanmoError("--plotter and --animate each make an SVG; give one, and a .svg name.")
        require_writable(self.path)

    @property
    def _suffix(self) -> str:
        return self.path.suffix.lower()

    def paths(self, book: Book) -> list[Path]:
        """A PDF holds every page. Otherwise each after the first is a file of its own."""
        later = range(2, book.count + 1) if self._suffix != ".pdf" else ()
        if len(later) >= MOST_FILES:
            raise HanmoError(f"The text takes {book.count:,} pages; end {self.path} in .pdf.")
        return [self.path, *(self.path.with_stem(f"{self.path.stem}-page{n}") for n in later)]

    def save(self, book: Book, progress: Progress) -> None:
        """No file is replaced until all are made."""
        paths = self.paths(book)
        for path in paths[1:]:
            require_writable(path)
        with ExitStack() as stack:
            drafts = [stack.enter_context(replacing(path)) for path in paths]
            if self._suffix == ".pdf":
                from hanmo.pages.pdf import save_pdf  # ReportLab is slow to load

                save_pdf(book, drafts[0], progress)
                return
            for number, draft in enumerate(drafts):
                progress("Setting", number, book.count)
                if self._suffix == ".png":
                    save_png(book.page(number), draft, self.dpi)
                elif self.plotter:
                    save_plot(book.page(number), draft)
                else:
                    save_svg(book.page(number), draft, self.animate)
            progress("Setting", book.count, book.count)
