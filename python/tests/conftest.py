import os
import tempfile
from pathlib import Path

import pytest

# The user's own tables and variants must not change a result.
os.environ["TWOFOLD_TABLES"] = ""
os.environ["TWOFOLD_DATA"] = str(Path(tempfile.gettempdir(), "twofold-no-data"))


@pytest.fixture
def repository():
    return Path(__file__).parents[2]
