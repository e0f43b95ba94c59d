"""Where ontology/, mappings/, queries/ and data/ are: inside a wheel, or at a checkout's root."""

from pathlib import Path

_PACKAGED = Path(__file__).parent / "assets"
ROOT = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parents[2]

MAPPINGS = ROOT / "mappings"
MODEL = ROOT / "data" / "model"
ONTOLOGY = ROOT / "ontology"
QUERIES = ROOT / "queries"
SAMPLES = ROOT / "data" / "samples"
VOCABULARIES = ROOT / "data" / "vocabularies"
