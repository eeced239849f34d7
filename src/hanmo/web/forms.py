"""What the page may ask for. Nothing here can name a file."""

from typing import Annotated, Literal

from fastapi import Path
from pydantic import BaseModel, ConfigDict, Field, StringConstraints

Key = Annotated[str, Path(pattern=r"^[0-9a-f]{8,32}(-\d{1,6})?$")]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=31)]
Words = Annotated[str, StringConstraints(max_length=100_000)]
Short = Annotated[str, StringConstraints(max_length=200)]


class Form(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class Naming(Form):
    name: Name
    seen: str = ""


class Setting(Form):
    setting: Literal["weight", "slant", "neatness"]
    value: float
    seen: float


class Written(Form):
    """From the pad. With `swap`, it becomes its character's pick."""

    pad: dict[str, object]
    swap: bool = False


class Mending(Form):
    seen: int
    character: Short
    edges: tuple[int, int, int, int]


class Picking(Form):
    character: Short
    number: int | None
    stamp: str


class Look(Form):
    text: Words
    preset: Short = "card"
    vertical: bool = False
    signature: Short = ""
    seal: Short = ""
    ink: Short | None = None
    paper: Short | None = None
    convert: Literal["simplified", "traditional"] | None = None
    seed: int = 0


class Preview(Look):
    weight: float | None = None
    slant: float | None = None
    neatness: float | None = None


class Page(Look):
    kind: Literal["page"]
    format: Literal["png", "pdf", "svg", "svg-animated", "svg-plotter"]


class Read(Form):
    """With `page`, that page is read again."""

    kind: Literal["read"]
    text: Words = ""
    page: Short | None = None


class Template(Form):
    kind: Literal["template"]
    count: int = 24
    traditional: bool = False
    brush: bool = False
    punctuation: bool = False


class Font(Form):
    kind: Literal["font"]
    format: Literal["ttf", "otf", "woff2"] = "ttf"
    chars: Literal["gb2312", "tgh", "big5", "gbk"] | None = None


class Survey(Form):
    kind: Literal["survey"]


class Score(Form):
    kind: Literal["score"]
    survey: Short


class Verify(Form):
    kind: Literal["verify"]
    text: Words = ""


class Tutor(Form):
    kind: Literal["tutor"]
    master: Short | None = None
    text: Words = ""


class Beautify(Form):
    kind: Literal["beautify"]
    name: Name
    master: Short | None = None
    amount: float


Work = Annotated[
    Page | Read | Template | Font | Survey | Score | Verify | Tutor | Beautify,
    Field(discriminator="kind"),
]
