import sys

from catalogues import ROOT, all_updated
from catalogues.unmarked import unmarked

sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
for path, result in all_updated().items():
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(result.data)
    print(f"{path.relative_to(ROOT)}: {result.total} texts, {len(result.untranslated)} to translate")
    for source in result.untranslated:
        print(f"    {source}")
for place in unmarked():
    print(place)
