"""`gridhold replay`."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gridhold_shared.errors import GridholdError
from gridhold_shared.text import printable

if TYPE_CHECKING:
    from gridhold_server.recording.rerun import Rerun
    from gridhold_server.recording.worlds import TrustedWorlds

_ENDINGS = {"whole": "", "cut": " The file is cut short there."}


def replay(
    recording: Annotated[Path, typer.Argument(metavar="RECORDING_OR_DIR", help="What --record wrote.")],
    world: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="WORLD",
            help="The world to re-run it in, whose code will be run. DIR/worlds means all the copies in that folder.",
            show_default="the starter world",
        ),
    ] = None,
    verify: Annotated[bool, typer.Option("--verify", help="Re-run it with no window, and compare each tick.")] = False,
) -> None:
    """Watch a recording, and see what its monsters were thinking."""
    from gridhold_server.recording.rerun import Rerun
    from gridhold_server.recording.thoughts import Thoughts
    from gridhold_server.recording.worlds import TrustedWorlds, sounds_of
    from gridhold_shared.recording_reader import Recording, find_recordings

    paths, worlds = find_recordings(recording), TrustedWorlds(world or [])
    if verify:
        latest: dict[str, Rerun] = {}
        passed = sum(_verify(path, worlds, latest) for path in paths)
        if len(paths) > 1:
            print(f"{passed} of {len(paths)} recordings verified.")
        raise typer.Exit(0 if passed == len(paths) else 1)

    from gridhold_client.window.replay import run_replay

    def rerun(shown: Recording) -> Thoughts:
        try:
            return Thoughts(Rerun(shown, worlds))
        except GridholdError as error:  # the window says so too, but here the cure can be copied
            print(printable(f"{shown.path.name} plays without gizmos. {error}"), file=sys.stderr)
            raise

    run_replay(paths, rerun, sounds_of)


def _verify(path: Path, worlds: TrustedWorlds, latest: dict[str, Rerun]) -> bool:
    """`latest` has each zone's last re-run that agreed, from which a sequel goes on."""
    from gridhold_server.recording.rerun import Rerun
    from gridhold_shared.recording_reader import Recording

    try:
        recording = Recording(path)
        zone = recording.header.scene.zone
        rerun = Rerun(recording, worlds, latest.pop(zone, None))
        while rerun.step():
            pass
        latest[zone] = rerun
    except GridholdError as error:
        print(f"FAILED {printable(path.name)}: {printable(str(error))}")
        return False
    passed, agreed = (
        recording.ending in _ENDINGS,
        f"{rerun.tick_count} ticks and {rerun.hash_count} state hashes agree.",
    )
    ending = _ENDINGS.get(recording.ending, " The rest of the file is damaged.")
    hung = " In the last tick a brain or script hung, which cannot be re-run." if rerun.met_hung_tick else ""
    print(f"{'ok' if passed else 'FAILED'} {printable(path.name)}: {agreed}{hung}{ending}")
    return passed
