"""A run: the folder that the notebooks fill, one step after another.

steps      which notebooks there are, what each is given, and the key that says whether its files are up to date
folder     the record of what commtrust wrote, which is all that it may delete or replace
notebook   `Run` and `Outputs`, through which a notebook reads and writes
hooks      what happens around a notebook's cells: its figures are kept as files
tables     Parquet and CSV
manifest   a finished run, and `load`
upgrade    the formats of earlier releases, which no other file knows
kernel, engine   papermill, with one kernel for all of a run's notebooks
"""

from commtrust.runs.folder import store
from commtrust.runs.manifest import load
from commtrust.runs.notebook import Outputs, Run
from commtrust.runs.tables import to_csv

__all__ = ["Outputs", "Run", "load", "store", "to_csv"]
