"""Where the page's files are."""

from pathlib import Path


def top_folder() -> Path:
    """Where static/, templates/ and catalogues/ are: in an installed package, or at the top of a checkout."""
    package = Path(__file__).parent
    return package if (package / "static").is_dir() else package.parents[1]
