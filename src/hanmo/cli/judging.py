"""The commands that judge writing. Their docstrings are the help text."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

import hanmo
from hanmo.cli.display import progress_bars, say, warn, warn_of_skipped

OptionalOutput = Annotated[Path | None, Parameter(name=["--output", "-o"])]
Json = Annotated[bool, Parameter(name="--json")]


def survey(
    sources: list[Path],
    /,
    *,
    output: OptionalOutput = None,
    text: str | None = None,
    seed: int | None = None,
    score: Annotated[list[Path] | None, Parameter(consume_multiple=True)] = None,
    as_json: Json = False,
) -> None:
    """Make a page that asks people to tell imitations from real writing, or score their answers.

    Parameters
    ----------
    sources
        Samples of one person's writing, best of 70 characters or more. With --score, the key.
    output
        The page to write, as .html. With --score, a .png of the histogram.
    text
        What the pages say, or a .txt file of it.
    seed
        Another seed gives another survey.
    score
        The files that judges saved, or folders of them.
    as_json
        With --score, print JSON.
    """
    if score is not None:
        if len(sources) != 1 or text is not None or seed is not None:
            raise hanmo.HanmoError(
                "--score takes one key, and no --text or --seed; "
                "use hanmo survey NAME-key.json --score ANSWERS."
            )
        with progress_bars() as progress:
            scores = hanmo.score_survey(sources[0], score, output, progress=progress)
        warn_of_skipped(scores.skipped)
        print(json.dumps(asdict(scores), default=str)) if as_json else _say_scores(scores)
        return
    if output is None or as_json:
        raise hanmo.HanmoError(
            "Give -o PAGE.html to make a survey, or --score ANSWERS to score one; "
            "--json goes only with --score."
        )
    with progress_bars() as progress:
        report = hanmo.survey(sources, output, text=text, seed=seed or 0, progress=progress)
    warn_of_skipped(report.skipped)
    if report.scaled_down:
        warn(
            "Scaled down: the full test, of 20 shown and 50 judged, needs 70 different characters."
        )
    say(
        f"Page: {report.path} ({report.shown} shown and {report.judged} to judge; "
        f"imitations learned from {report.learned} samples)"
    )
    say(f"Key: {report.key} (keep it from the judges)")


def _say_scores(scores: "hanmo.SurveyScores") -> None:
    low, high = scores.interval
    say(f"Accuracy: {scores.accuracy:.1%} (95% interval {low:.1%} to {high:.1%}; guessing is 50%)")
    say("By judge:")
    for name, share in scores.people.items():
        say(f"  {share:4.0%}  {name}")
    say("By character:")
    for character, share in sorted(scores.characters.items(), key=lambda item: -item[1]):
        kind = "imitation" if character in scores.imitations else "genuine"
        say(f"  {share:4.0%}  {character}  {kind}")
    say("Judges, by right answers:")
    for right, count in enumerate(scores.histogram):
        if count:
            say(f"  {right:4}  {'#' * -(-count * 40 // max(40, *scores.histogram))} {count}")
    if scores.path:
        say(f"Histogram: {scores.path}")


def verify(
    hand: Path,
    questioned: list[Path],
    /,
    *,
    also: list[Path] | None = None,
    text: str | None = None,
    output: OptionalOutput = None,
    as_json: Json = False,
) -> None:
    """Weigh whether a writer wrote some characters. It is not forensic proof.

    Parameters
    ----------
    hand
        Samples known to be the writer's: a saved hand, a page, a folder or zip, or a font.
    questioned
        The writing in question, in any of those forms. It need share no character with the hand.
    also
        More samples known to be the writer's; repeat it for more.
    text
        What the questioned pages say, or a .txt file of it.
    output
        A .png of the evidence.
    as_json
        Print JSON.
    """
    with progress_bars() as progress:
        known = [hand, *(also or ())]
        report = hanmo.verify(known, questioned, text=text, output=output, progress=progress)
    warn_of_skipped(report.skipped)
    if as_json:
        print(json.dumps(asdict(report), default=str))
        return
    say(f"{report.verdict}: {report.probability:.1%} that it is the same writer, from even odds")
    say(f"Compared {report.characters} questioned with {report.known} known characters.")
    say("Evidence (log likelihood ratio; above 0 is for the same writer):")
    for item in report.evidence:
        say(f"  {item.log_ratio:+5.2f}  {item.trait:<11} {item.meaning}")
    say("This is not forensic proof: a good imitation, such as hanmo's own, can pass.")
    if report.path:
        say(f"Picture: {report.path}")
