import sys
from pathlib import Path

from commtrust.simulation import example_files

for name, table in example_files().items():
    table.to_csv(Path(sys.argv[1]) / name, index=False, encoding="utf-8", lineterminator="\n")
